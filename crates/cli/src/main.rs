//! The `quintet` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    quintet::run(std::env::args_os()).into()
}
