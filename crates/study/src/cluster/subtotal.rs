//! What a site's machines answer.

use std::fmt;

use quintet_analysis::Tally;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::check::Levels;
use crate::error::{Error, Result};
use crate::rows::Counts;
use crate::{RELEASE, RowsError};

/// The totals of some partitions, for one [`Task`](super::Task). The default is that of none.
///
/// It must stay inside the site. It holds no row, but the totals of few rows say much about them.
#[derive(Default, Serialize, Deserialize)]
pub struct Subtotal(State);

#[derive(Default, Serialize, Deserialize)]
enum State {
    #[default]
    Empty,
    Added(Sums, Counts),
    Refused(u64, String),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Sums {
    Levels(Levels),
    Tally(Tally),
}

impl Subtotal {
    pub(super) fn of(partition: u64, outcome: Result<(Sums, Counts), RowsError>) -> Self {
        Self(match outcome {
            Ok((sums, counts)) => State::Added(sums, counts),
            Err(error) => State::Refused(partition, error.to_string()),
        })
    }

    pub(super) fn open(self) -> Result<(Sums, Counts), RowsError> {
        match self.0 {
            State::Empty => Err(quintet_table::Error::NoRows.into()),
            State::Added(sums, counts) => Ok((sums, counts)),
            State::Refused(partition, message) => {
                Err(RowsError::InPartition { partition, message })
            }
        }
    }

    /// That of both sets of partitions. Every order gives the same figures, to the bit.
    pub fn merge(self, other: Self) -> Result<Self> {
        Ok(Self(match (self.0, other.0) {
            (State::Added(mut sums, mut counts), State::Added(more_sums, more_counts)) => {
                match (&mut sums, more_sums) {
                    (Sums::Levels(ours), Sums::Levels(theirs)) => ours.merge(theirs),
                    (Sums::Tally(ours), Sums::Tally(theirs)) => ours.merge(theirs),
                    _ => return Err(super::mismatch()),
                }
                counts.merge(more_counts);
                State::Added(sums, counts)
            }
            (State::Refused(later, _), first @ State::Refused(at, _)) if at < later => first,
            (refused @ State::Refused(..), _) | (_, refused @ State::Refused(..)) => refused,
            (only, State::Empty) | (State::Empty, only) => only,
        }))
    }

    /// For the way to another of the site's machines.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Refuses the subtotal of another release, and trusts its contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes)
    }
}

impl fmt::Debug for Subtotal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Subtotal(..)")
    }
}

/// This is no stored format, so it starts with the release.
pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(&(RELEASE, message)).expect("every length is known")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let damaged = |_| Error::Cluster("a message between its machines is damaged".into());
    match postcard::take_from_bytes::<&str>(bytes).map_err(damaged)? {
        (RELEASE, rest) => postcard::from_bytes(rest).map_err(damaged),
        (other, _) => Err(Error::Cluster(format!(
            "its machines run releases {other:?} and {RELEASE:?} of Quintet; all need the same"
        ))),
    }
}
