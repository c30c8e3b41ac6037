//! Everything that reaches standard output or standard error.

mod grid;
mod progress;
mod text;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

pub(crate) use grid::{Align, grid};
pub(crate) use progress::Step;
pub(crate) use text::{bytes, counted, escape, escape_json, shown};

use crate::failure::{Failure, Result};

/// Writes a result to standard output.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    printed(writeln!(out, "{}", escape_lines(text)).and_then(|()| out.flush()))
}

/// A reader that has seen enough, such as `head`, is no failure. A full disk is.
pub(crate) fn printed(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a remark to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", escape_lines(&text.to_string()));
}

pub(crate) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// `text` with what a terminal would act on spelled out, but for the ends of lines.
pub fn escape_lines(text: &str) -> String {
    text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}
