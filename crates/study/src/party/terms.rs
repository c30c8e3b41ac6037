//! What the folder says that the study is, and the names of its rounds.

use std::path::Path;

use bv_rlwe::rand_core::CryptoRng;
use quintet_folder::{Folder, Terms};

use crate::Plan;
use crate::error::{Error, Result};
use crate::setting::{Watch, plan_pool, warn_of_absent_sites};

const PURPOSE: &str = "study";

/// Empty messages, which tell [`status`](super::status) what only the parties could know.
pub(super) const NO_TABLE: &str = "no-table";
pub(super) const DONE: &str = "done";

pub(super) fn upload_round(round: usize) -> String {
    format!("upload-{round}")
}

pub(super) fn release_round(round: usize) -> String {
    format!("release-{round}")
}

/// Proposes a study by writing its plan and its parties to `folder`. The same again changes nothing.
pub fn init<R: CryptoRng + ?Sized>(
    plan: &Plan,
    parties: &[impl AsRef<str>],
    folder: &Folder,
    rng: &mut R,
    watch: Watch<'_>,
) -> Result<()> {
    let terms = Terms::new(PURPOSE, parties, plan.text().as_bytes(), rng)?;
    plan_pool(plan, parties.len())?;
    warn_of_absent_sites(plan, terms.parties(), watch);
    Ok(folder.propose(&terms).map(drop)?)
}

/// `place` is where the terms were read.
pub(super) fn plan_of(terms: &Terms, place: &Path) -> Result<Plan> {
    let text = str::from_utf8(terms.content()).ok().filter(|_| is_a_study(terms));
    Ok(Plan::parse(text.ok_or_else(|| Error::NotAStudy(place.into()))?)?)
}

pub(super) fn is_a_study(terms: &Terms) -> bool {
    terms.purpose() == PURPOSE
}
