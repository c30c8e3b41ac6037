use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use quintet_stats::{Job, Options, PublicKey, Schema};

use super::generator;
use super::layout::Layout;
use super::table::{TABLE, extent, note_dropped, note_omissions, read_once};
use crate::failure::{About, Result};
use crate::files::{self, Output, Product, Replacing};
use crate::terminal::{bytes, note, shown};

/// Encrypt one owner's table for the server
#[derive(Args)]
#[command(after_help = "\
A single secret key can open an upload, so under one send it to the server alone.
Under a shared key, send it to the server and to each holder.

Example:
  quintet encrypt north.csv --key keys/public.key --out north.upload")]
pub(crate) struct Encrypt {
    #[arg(value_name = "TABLE", help = TABLE)]
    table: PathBuf,

    /// The public key, which also holds the schema
    #[arg(long, value_name = "DIR/public.key")]
    key: PathBuf,

    /// Where to write the upload, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    replacing: Replacing,

    /// The upload's name: `aggregate` takes just one of each [default: the table's full path]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,

    #[command(flatten)]
    layout: Layout,
}

impl Encrypt {
    pub(super) fn run(&self) -> Result<()> {
        let key = PublicKey::read(files::open(&self.key)?).about(&self.key)?;
        let inputs = [&*self.table, &self.key];
        let output = Output::create(&self.out, Product::Upload, self.replacing, &inputs)?;
        let (keeper, receivers) = match key.plan().committee() {
            Some(_) => ("the holders", "the server and to each holder"),
            None => ("the analyst", "the server alone"),
        };
        note(format_args!("Fingerprint {}: check it with {keeper}", key.fingerprint()));
        let (step, table) = read_once(&self.table, &self.layout, "Encrypting")?;
        let (summary, size) = output.fill(|out| {
            key.encrypt(table, out, &Options::new().name(&self.upload_name()), &mut generator()?)
                .about(&self.table)
        })?;
        let extent = extent(&summary, key.plan().schema());
        step.finish(format_args!("Encrypted {extent} of {}", shown(&self.table)));
        note_omissions(&summary, |_| true);
        if key.plan().schema().complete_rows() {
            note_dropped(summary.dropped_rows());
        }
        let least = key.plan().schema().min_rows();
        if least < Schema::DEFAULT_MIN_ROWS {
            note(format_args!(
                "This key's schema has `min_rows = {least}`, so totals may single out that few rows"
            ));
        }
        if key.plan().schema().serves(Job::Score) {
            note("This key's schema lets the server send the analyst a score for each row");
        }
        note(format_args!(
            "Wrote {} ({}): give it to {receivers}",
            Output::shown(&self.out),
            bytes(size)
        ));
        Ok(())
    }

    /// Nothing tells one unnamed pipe from another, so they share a name.
    fn upload_name(&self) -> Vec<u8> {
        if let Some(name) = &self.name {
            return name.as_bytes().into();
        }
        let is_standard = files::is_standard_stream(&self.table);
        let path =
            if is_standard { Path::new("/dev/stdin") } else { &self.table }.canonicalize().ok();
        let path = path.filter(|path| !path.starts_with("/dev") || path.starts_with("/dev/shm"));
        path.map_or(b"-".into(), |path| path.into_os_string().into_encoded_bytes())
    }
}
