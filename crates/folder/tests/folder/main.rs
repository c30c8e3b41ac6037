//! Whole files, and the messages that are made of them.

mod harness;
mod joining;
mod rounds;
mod sealing;
mod states;
mod writes;
