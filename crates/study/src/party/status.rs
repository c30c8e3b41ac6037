//! How far a study has come, from the folder alone.

use std::fmt;

use quintet_folder::Folder;
use quintet_holders::ROUNDS;

use super::terms::{DONE, NO_TABLE, plan_of, release_round, upload_round};
use crate::error::Result;

/// A step of a study. Rounds count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Parties make their first run.
    Joining,
    /// They compare the fingerprint, and approve it.
    Approving,
    /// They finish the keys.
    MakingKeys,
    /// Sites send their encrypted totals.
    Uploading(usize),
    /// Every party adds them up, and sends its decryption shares.
    Releasing(usize),
    /// The next party to run learns whether another round is needed.
    Opened(usize),
    /// No round is left. Those who are awaited have yet to take their report.
    Finished,
}

/// Where a study stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The plan's title.
    pub title: String,
    /// Everyone who takes part.
    pub parties: Vec<String>,
    /// The first step that is not complete.
    pub stage: Stage,
    /// Who has yet to do it.
    pub awaited: Vec<String>,
}

/// Looks at which messages are in the folder. Only a party's run checks that they are sound.
pub fn status(folder: &Folder) -> Result<Status> {
    let terms = folder.terms()?;
    let (plan, sent, parties) =
        (plan_of(&terms, folder.path())?, folder.sent(&terms)?, terms.parties());
    let has_sent = |round: &str, party| sent.get(round).is_some_and(|it| it.contains(&party));
    let lacking = |rounds: &[&str]| {
        let late = (0..parties.len()).filter(|&party| !rounds.iter().any(|it| has_sent(it, party)));
        Vec::from_iter(late.map(|party| parties[party].clone()))
    };
    let key_stages = [Stage::Joining, Stage::Approving, Stage::MakingKeys];
    let key_rounds = if plan.design().min_cell > 1 { 3 } else { 2 };
    let keys = key_stages
        .into_iter()
        .zip(ROUNDS)
        .take(key_rounds)
        .map(|(it, round)| (it, lacking(&[round])));
    let rounds = (1..).flat_map(|round: usize| {
        let is_unopened = round > 1 && !sent.contains_key(&upload_round(round));
        let opened = is_unopened.then(|| (Stage::Opened(round - 1), parties.to_vec()));
        opened.into_iter().chain([
            (Stage::Uploading(round), lacking(&[&upload_round(round), NO_TABLE])),
            (Stage::Releasing(round), lacking(&[&release_round(round)])),
        ])
    });
    let unfinished = || keys.chain(rounds).find(|(_, awaited)| !awaited.is_empty());
    let unfinished = (!sent.contains_key(DONE)).then(unfinished).flatten();
    let (stage, awaited) = unfinished.unwrap_or_else(|| (Stage::Finished, lacking(&[DONE])));
    Ok(Status { title: plan.title().into(), parties: parties.into(), stage, awaited })
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let awaited = self.awaited.join(", ");
        writeln!(f, "Study {:?}, among {} parties", self.title, self.parties.len())?;
        match self.stage {
            Stage::Joining => write!(f, "Key round 1: waiting for {awaited} to join"),
            Stage::Approving => {
                write!(f, "Key round 2: waiting for {awaited} to approve the fingerprint")
            }
            Stage::MakingKeys => write!(f, "Key round 3: waiting for {awaited} to finish the keys"),
            Stage::Uploading(round) => {
                write!(f, "Study round {round}: waiting for {awaited} to upload")
            }
            Stage::Releasing(round) => {
                write!(f, "Study round {round}: waiting for {awaited} to release")
            }
            Stage::Opened(round) => {
                write!(f, "Study round {round} is complete: waiting for {awaited} to go on")
            }
            Stage::Finished if self.awaited.is_empty() => {
                write!(f, "Finished: every party has the report")
            }
            Stage::Finished => {
                write!(f, "Finished: {awaited} must run once more to get the report")
            }
        }
    }
}
