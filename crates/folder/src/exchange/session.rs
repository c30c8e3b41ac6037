//! The rounds that follow approval.

use std::path::PathBuf;

use super::error::{Error, Result};
use super::member::Member;
use super::names::{FIRST_ROUND, check_label};
use super::outbox::Outbox;
use super::state::State;

/// A party that has approved the roster. A round is named by up to 64 small letters, digits and hyphens.
#[derive(Debug)]
pub struct Session {
    pub(super) outbox: Outbox,
    pub(super) member: Member,
}

impl Session {
    /// The party's private side, with the terms.
    pub fn state(&self) -> &State {
        &self.outbox.state
    }

    /// The party's keys and the roster, for sealing.
    pub fn member(&self) -> &Member {
        &self.member
    }

    /// Whether this party's message in `round` is sent, so that it need not be made again.
    pub fn has_sent(&self, round: &str) -> bool {
        check_round(round).is_ok() && self.outbox.has_sent(round)
    }

    /// Signs and sends `payload`. The same again is fine, and any other is [`Error::Changed`].
    pub fn send(&self, round: &str, payload: &[u8]) -> Result<()> {
        check_round(round)?;
        let Member { identity, index, .. } = &self.member;
        self.outbox.send(round, &self.member.place(round, *index).envelope(identity, payload))
    }

    /// The payloads of `senders`, in their order, or who of them is awaited. A file too large for a
    /// payload of `limit` bytes is refused unread.
    pub fn collect(
        &self,
        round: &str,
        senders: impl IntoIterator<Item = usize>,
        limit: u64,
    ) -> Result<Vec<Vec<u8>>> {
        check_round(round)?;
        self.outbox.folder.gather(self.state().terms(), round, senders, limit, |sender, file| {
            let message = self.member.place(round, sender).find(file)?;
            message.verify(&self.member.roster.keys[sender])?;
            Ok(message.body.to_vec())
        })
    }

    /// The file of `sender`'s message in `round`, to name when its payload is refused.
    ///
    /// # Panics
    /// If `sender` is not a position in the roster.
    pub fn message_path(&self, round: &str, sender: usize) -> PathBuf {
        self.outbox.folder.message_path(self.state().terms(), round, sender)
    }
}

fn check_round(round: &str) -> Result<()> {
    match round {
        FIRST_ROUND => {
            Err(Error::Invalid(format!("the round {FIRST_ROUND:?} comes before approval")))
        }
        _ => check_label(round),
    }
}
