//! Runs the binary as its users do: each command is a process, and they share only files.

mod arguments;
mod describing;
mod exact;
mod harness;
mod outputs;
mod refusals;
mod roles;
mod study;
mod tables;
mod terminal;
