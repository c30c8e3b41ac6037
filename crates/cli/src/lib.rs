//! The `quintet` command: exact statistics over tables that their owners will not show each other.
//!
//! This crate handles arguments, files and progress. The work is done by `quintet-study`,
//! `quintet-stats` and `quintet-circuit`.

mod commands;
mod exchange;
mod failure;
mod files;
mod report;
mod schemes;
mod terminal;

use std::ffi::OsString;
use std::{panic, thread};

use clap::Parser;
use quintet_stats::quintet_table::DECODER_THREAD;
use quintet_traits::internal::Kernels;

use commands::Command;
use failure::Failure;
pub use report::{group_name, statistics_as_text};
pub use terminal::escape_lines;

const BAD_INPUT: u8 = 1;
const BAD_ARGUMENTS: u8 = 2;
const WAITING: u8 = 3;

/// Exact statistics over tables that their owners will not show each other
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Example, a study of three sites' tables:
  quintet study simulate plan.toml north.csv south.csv east.csv --out report

Example, statistics on an encrypted table, with every role in one process:
  quintet stats clinic.csv --covariance

Example, with one key, for an owner who rents a server:
  quintet schema north.csv --complete-rows --out schema.toml
  quintet keygen --schema schema.toml --out keys
  quintet encrypt north.csv --key keys/public.key --out north.upload
  quintet aggregate north.upload --key keys/evaluation.key --out totals.result
  quintet decrypt totals.result --key keys/secret.key

Several owners share a key instead: see `quintet keygen --help`.

Exit status: 0 on success, 1 for bad input, 2 for bad arguments, 3 while others are awaited."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command, and gives its exit status. The first argument is the program's name.
///
/// It takes over the process's signals and its hook for panics, so call it once, before any thread
/// is started.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    quintet_folder::defer_signals();
    silence_decoders();
    let outcome = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => {
            Kernels::from_environment().map_err(Failure::new).and_then(|_| arguments.command.run())
        }
        // These quote the arguments, which a wildcard may have filled with others' file names.
        Err(error) if error.use_stderr() => {
            terminal::note(error.to_string().trim_end());
            return BAD_ARGUMENTS;
        }
        Err(help) => terminal::printed(help.print()),
    };
    match outcome {
        Ok(()) => 0,
        Err(failure) if failure.is_wait() => {
            terminal::note(failure);
            WAITING
        }
        Err(failure) => {
            terminal::note(format_args!("error: {failure}"));
            BAD_INPUT
        }
    }
}

/// A decoder's panic on a damaged table comes back as an error, which is all that users should see.
pub fn silence_decoders() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |details| {
        if thread::current().name() != Some(DECODER_THREAD) {
            report(details);
        }
    }));
}
