//! Runs the binary as its users do: each command is a process, and they share only files.

mod arguments;
mod committee;
mod describing;
#[cfg(unix)]
mod drop_folder;
mod exact;
mod exports;
mod guide;
mod harness;
mod holders;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod mishaps;
mod outputs;
mod privacy;
mod refusals;
mod releases;
mod roles;
mod standard_output;
mod studies;
mod tables;
mod terminal;
