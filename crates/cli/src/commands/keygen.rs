use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Plan, Schema};

use super::generator;
use crate::failure::{About, Result};
use crate::files::{self, KeyFolder};
use crate::terminal::{Step, bytes, note, shown, warn};

/// Make the analyst's secret key, the owners' public key and the server's evaluation key
#[derive(Args)]
#[command(after_help = "\
Only its owner can read the secret key, and no command overwrites a key.

Example:
  quintet keygen --schema schema.toml --out keys")]
pub(crate) struct Keygen {
    /// The schema, from `quintet schema` or written by hand
    #[arg(long, value_name = "SCHEMA")]
    schema: PathBuf,

    /// The folder for secret.key, public.key and evaluation.key; made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Keygen {
    pub(super) fn run(&self) -> Result<()> {
        let schema = Schema::read(files::open(&self.schema)?).about(&self.schema)?;
        let folder = KeyFolder::reserve(&self.out)?;
        let step = Step::start("Making keys", None);
        let plan = Plan::new(&schema).about(&self.schema)?;
        let sizes = plan.key_sizes().about(&self.schema)?;
        let keys = plan.generate_keys(&mut generator()?).about(&self.schema)?;
        folder.write(&keys)?;
        step.finish(format_args!("Made keys with a security of {}", plan.security()));

        let holders = [
            (sizes.secret, "keep it to yourself"),
            (sizes.public, "give it to the owners"),
            (sizes.evaluation, "give it to the server"),
        ];
        for (path, (size, advice)) in folder.paths().iter().zip(holders) {
            note(format_args!("Wrote {} ({}): {advice}", shown(path), bytes(size)));
        }
        note(format_args!("Fingerprint {}: read it to each owner", keys.1.fingerprint()));
        if schema.max_rows() < schema.min_rows() {
            warn(format_args!(
                "no table can be encrypted, since `max_rows` is {} and `min_rows` is {}; change one \
                 and make new keys",
                schema.max_rows(),
                schema.min_rows()
            ));
        }
        Ok(())
    }
}
