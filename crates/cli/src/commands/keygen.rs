use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Plan, Schema};

use super::generator;
use super::holders::Holders;
use crate::failure::{About, Result};
use crate::files::{self, KeyFolder};
use crate::terminal::{Step, bytes, note, shown, warn};

/// Make keys: shared among several holders, or a single one for an analyst
#[derive(Args)]
#[command(after_help = "\
To pool several owners' rows, share the key: nobody can then read an upload alone. Each holder
runs the same command, with its own --as and --out, until it exits with 0 and not with 3.
A single key opens every upload, so it is for someone who may see all the rows anyway.

Only its owner can read a secret key or a share, and no command overwrites a key.

Examples, for a shared key:
  quintet keygen --schema schema.toml --holders north,south,east --as north --folder exchange --out keys
  quintet keygen --schema schema.toml --holders north,south,east --as north --folder exchange --out keys --approve FINGERPRINT --wait

Example, for a single key:
  quintet keygen --schema schema.toml --out keys")]
pub(crate) struct Keygen {
    /// The schema, from `quintet schema` or written by hand
    #[arg(long, value_name = "SCHEMA")]
    schema: PathBuf,

    /// The folder for secret.key or share.key, public.key and evaluation.key; made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    holders: Option<Holders>,
}

impl Keygen {
    pub(super) fn run(&self) -> Result<()> {
        let schema = Schema::read(files::open(&self.schema)?).about(&self.schema)?;
        match &self.holders {
            Some(holders) => holders.make_keys(&schema, &self.schema, &self.out)?,
            None => self.make_single_key(&schema)?,
        }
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

    fn make_single_key(&self, schema: &Schema) -> Result<()> {
        let folder = KeyFolder::reserve(&self.out)?;
        let step = Step::start("Making keys", None);
        let plan = Plan::new(schema).about(&self.schema)?;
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
        note(
            "A single key opens every upload, so it is for someone who may see all the rows anyway; \
             to pool several owners' rows, share it with --holders",
        );
        Ok(())
    }
}
