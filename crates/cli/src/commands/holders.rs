//! `keygen` for a key that several holders share.

use std::path::{Path, PathBuf};

use clap::Args;
use quintet_folder::{Error, Fingerprint, Folder, Party, State};
use quintet_stats::{Committee, Plan, Schema, ShareKey};

use super::generator;
use crate::exchange::take_turns;
use crate::failure::{About, Failure, Result};
use crate::files::{self, HolderFolder};
use crate::terminal::{self, bytes, note, shown, warn};

#[derive(Args)]
#[command(next_help_heading = "For a shared key")]
#[group(requires_all = ["holders", "name", "folder"])]
pub(super) struct Holders {
    /// Share the key among these holders
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', required = false)]
    holders: Vec<String>,

    /// How many holders it takes to decrypt [default: all]
    #[arg(long, value_name = "K")]
    threshold: Option<usize>,

    /// Which of the holders you are
    #[arg(long = "as", value_name = "A", required = false)]
    name: String,

    /// The folder through which the holders exchange files; --out must lie outside it
    #[arg(long, value_name = "DIR", required = false)]
    folder: PathBuf,

    /// Accept the fingerprint that an earlier run printed, once all holders have seen the same
    #[arg(long, value_name = "FINGERPRINT")]
    approve: Option<Fingerprint>,

    /// Wait for the other holders' files, in place of exiting with status 3
    #[arg(long)]
    wait: bool,
}

impl Holders {
    /// `source` is the schema's file.
    pub(super) fn make_keys(&self, schema: &Schema, source: &Path, out: &Path) -> Result<()> {
        let names: Vec<_> = self.holders.iter().map(|it| it.trim()).collect();
        let committee = Committee::new(names.len(), self.threshold.unwrap_or(names.len()));
        let committee = committee.map_err(Failure::from_cause)?;
        let (folder, own) = (Folder::new(&self.folder), HolderFolder::reserve(out)?);
        if folder.contains(out)? {
            return Err(Error::StateInFolder(out.into()).into());
        }
        let plan = Plan::shared(schema, committee).about(source)?;
        let (making, mut rng) = (plan.key_making().about(source)?, generator()?);
        let (terms, name) = (plan.terms(&names, &mut rng)?, self.name.trim());

        let mut is_shown = false;
        let mut show = |fingerprint: Fingerprint| match std::mem::replace(&mut is_shown, true) {
            true => Ok(()),
            false => terminal::print(&format!("fingerprint: {fingerprint}")),
        };
        take_turns(&folder, self.wait, || {
            let party = Party::enter(&folder, &own.state(), name, Some(&terms), &mut rng);
            let party = party.map_err(explain)?;
            if let Some(key) = own.finished(party.state())? {
                let found = key.roster().fingerprint();
                show(found)?;
                if let Some(given) = self.approve.filter(|&it| it != found) {
                    return Err(Error::OtherFingerprint { given, found }.into());
                }
                return finish(&own, party.state(), &key);
            }
            let joined = making.join(party, &[], 0)?;
            show(joined.fingerprint())?;
            if !joined.party().has_approved() {
                describe(committee, &names, source);
            }
            let (session, keys) = joined.make_keys(self.approve)?;
            let key = ShareKey::new(&plan, session.member(), keys).about(source)?;
            finish(&own, session.state(), &key)
        })
    }
}

fn explain(error: Error) -> Failure {
    match error {
        Error::OtherTerms { .. } => Failure::new(error).with_hint(
            "every holder needs the same schema, --holders and --threshold, and the same release of \
             Quintet",
        ),
        error => error.into(),
    }
}

/// What approving the fingerprint agrees to.
fn describe(committee: Committee, names: &[&str], source: &Path) {
    let (threshold, names) = (committee.threshold(), names.join(", "));
    note(format_args!(
        "All have joined. It will take {threshold} of {names} to decrypt, under the schema in {}",
        shown(source)
    ));
    if 2 * threshold <= committee.holders() {
        warn(
            "two groups of holders with nobody in common could each release a result, and neither \
             would know of the other; a --threshold above half of the holders rules that out",
        );
    }
}

fn finish(own: &HolderFolder, state: &State, key: &ShareKey) -> Result<()> {
    let written = own.complete(state, key)?;
    state.erase_seed()?;
    note(format_args!("The shared keys are made, with a security of {}", key.plan().security()));
    let advice = ["keep it to yourself", "give it to the owners", "give it to the server"];
    for ((path, is_new), advice) in own.paths().iter().zip(written).zip(advice) {
        let (verb, size) = (if is_new { "Wrote" } else { "Kept" }, files::length(path)?);
        note(format_args!("{verb} {} ({}): {advice}", shown(path), bytes(size.unwrap_or(0))));
    }
    let fingerprint = key.public_key().fingerprint();
    note(format_args!("Fingerprint {fingerprint} is the public key's: read it to each owner"));
    Ok(())
}
