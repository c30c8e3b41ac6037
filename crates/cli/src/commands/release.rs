use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Options, ShareKey};

use crate::failure::{About, Result};
use crate::files::{self, Output, Product, Replacing};
use crate::terminal::{Step, bytes, counted, note, shown, warn};

/// As a holder of a shared key, check a result against its uploads and agree to its decryption
#[derive(Args)]
#[command(after_help = "\
Take each upload from its owner: whoever can forge one can have any total opened.
An upload is released in one set only. The folder `released`, beside the key, records the sets.

Example:
  quintet release totals.result --key keys/share.key --from north.upload south.upload east.upload --out north.release")]
pub(crate) struct Release {
    /// A result from `quintet aggregate`
    #[arg(value_name = "RESULT")]
    result: PathBuf,

    /// Your share of the key
    #[arg(long, value_name = "DIR/share.key")]
    key: PathBuf,

    /// Every upload that the result adds up, in any order
    #[arg(long, value_name = "UPLOAD", num_args = 1.., required = true)]
    from: Vec<PathBuf>,

    /// Where to write the release, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    replacing: Replacing,
}

impl Release {
    pub(super) fn run(&self) -> Result<()> {
        let record = files::record_beside(&self.key)?;
        let key = ShareKey::read(files::open(&self.key)?).about(&self.key)?;
        let read = || self.from.iter().chain([&self.result]);
        let lengths: Vec<_> = read().map(|path| files::length(path)).collect::<Result<_>>()?;
        let inputs: Vec<_> = read().chain([&self.key]).map(PathBuf::as_path).collect();
        let output = Output::create(&self.out, Product::Release, self.replacing, &inputs)?;

        let step = Step::start("Repeating the aggregation", lengths.into_iter().sum());
        let follow = |progress| step.follow(progress);
        let (result, options) = (&self.result, Options::new().progress(&follow));
        let mut repeat = key.repeat(step.reading(files::open(result)?), &options).about(result)?;
        for path in &self.from {
            repeat = repeat.add(step.reading(files::open(path)?)).about(path)?;
        }
        let uploads = repeat.uploads().to_vec();
        let ((), size) = output.fill(|out| repeat.release(&record, out).about(result))?;
        step.finish(format_args!("Checked that {} is the sum of these uploads", shown(result)));
        for (path, (id, rows)) in self.from.iter().zip(&uploads) {
            note(format_args!("  {}: {}, upload {id}", shown(path), counted(*rows, "row")));
        }
        if uploads.len() == 2 {
            warn("of two owners, each can work out the other's totals from the figures");
        }
        note(format_args!(
            "Wrote {} ({}): give it to the holder who decrypts",
            Output::shown(&self.out),
            bytes(size)
        ));
        Ok(())
    }
}
