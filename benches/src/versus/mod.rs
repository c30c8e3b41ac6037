//! Times Quintet and its peers in turn, checks every answer, and prints the medians as CSV.

mod bgn2;
mod bv_rlwe;
mod install;
#[cfg(feature = "gmp")]
mod integers;
mod memory;
mod peer;
mod python;
mod race;
mod run;
mod seal;
mod stats;
mod study;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use run::Run;

/// A set of cases that one NAME selects.
struct Comparison {
    name: &'static str,
    /// The Cargo feature that it needs, if this build lacks it.
    missing_feature: Option<&'static str>,
    run: fn(&mut Run) -> Result<()>,
}

#[cfg(feature = "gmp")]
macro_rules! on_gmp {
    ($name:literal, $run:path) => {
        Comparison { name: $name, missing_feature: None, run: $run }
    };
}

#[cfg(not(feature = "gmp"))]
macro_rules! on_gmp {
    ($name:literal, $run:path) => {
        Comparison { name: $name, missing_feature: Some("gmp"), run: |_| Ok(()) }
    };
}

const COMPARISONS: &[Comparison] = &[
    Comparison { name: "study", missing_feature: None, run: study::compare },
    Comparison { name: "stats", missing_feature: None, run: stats::compare },
    Comparison { name: "bv-rlwe", missing_feature: None, run: bv_rlwe::compare },
    Comparison { name: "shared-keys", missing_feature: None, run: bv_rlwe::shared_keys::compare },
    Comparison { name: "python", missing_feature: None, run: python::compare },
    Comparison { name: "bgn2", missing_feature: None, run: bgn2::compare },
    on_gmp!("dghv", integers::dghv::compare),
    on_gmp!("batch-dghv", integers::batch_dghv::compare),
    on_gmp!("leveled-integer", integers::leveled_integer::compare),
];

/// Runs the comparison that the process's arguments name. Peers and tables go under `scratch`.
pub fn main(scratch: &Path) -> ExitCode {
    // Cargo appends `--bench` to the arguments.
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let name = arguments.next().unwrap_or_default();
    let rest: Vec<String> = arguments.collect();
    let outcome = if name == stats::CHILD_COMMAND {
        stats::serve_child()
    } else if name == study::CHILD_COMMAND {
        study::serve_child()
    } else {
        match find(COMPARISONS, &name) {
            Ok(comparison) => {
                let mut run = Run::new(scratch.join("versus"), rest);
                run.repeat(comparison.run).and_then(|()| run.finish())
            }
            Err(error) => {
                eprintln!("error: {error}\nusage: cargo bench --bench versus -- NAME [CASE]...");
                return ExitCode::from(2);
            }
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn find<'a>(comparisons: &'a [Comparison], name: &str) -> Result<&'a Comparison> {
    match comparisons.iter().find(|comparison| comparison.name == name) {
        Some(Comparison { missing_feature: Some(feature), .. }) => {
            Err(anyhow!("{name} needs `--features {feature}`"))
        }
        Some(comparison) => Ok(comparison),
        None => {
            let names: Vec<_> = comparisons.iter().map(|comparison| comparison.name).collect();
            Err(anyhow!("NAME must be one of {}, not {name:?}", names.join(", ")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_or_the_message_says_why_not() {
        let list = [
            Comparison { name: "open", missing_feature: None, run: |_| Ok(()) },
            Comparison { name: "gated", missing_feature: Some("gmp"), run: |_| Ok(()) },
        ];
        let look_up = |name| find(&list, name).map(|found| found.name).map_err(|e| e.to_string());
        assert_eq!(look_up("open"), Ok("open"));
        assert_eq!(look_up("gated").unwrap_err(), "gated needs `--features gmp`");
        assert_eq!(look_up("x").unwrap_err(), "NAME must be one of open, gated, not \"x\"");
    }
}
