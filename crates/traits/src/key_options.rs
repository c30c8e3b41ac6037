use std::collections::BTreeSet;
use std::fmt;

/// An operation that may need a key of its own in the evaluator.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum KeyUse {
    /// Products of two ciphertexts.
    Multiply,
    /// [Recrypting](crate::Recrypt).
    Recrypt,
    /// A [rotation](crate::MoveSlots::rotate) by this many slots, in one step.
    Rotate(i64),
    /// Exchanging the rows of slots, in a scheme that has two.
    SwapRows,
    /// This [permutation](crate::MoveSlots::permute), at the least cost that the scheme offers.
    Permute(Vec<usize>),
    /// Every rotation and permutation, each put together from several steps.
    MoveSlots,
    /// Splitting a ciphertext that packs up to this many values.
    Unpack(usize),
    /// Shrinking a result to a smaller ring before it is sent.
    ShortReply,
}

impl fmt::Display for KeyUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Permute(sources) if sources.len() > 16 => {
                write!(f, "KeyUse::Permute(a list of {})", sources.len())
            }
            other => write!(f, "KeyUse::{other:?}"),
        }
    }
}

/// Which evaluation keys to make. Each costs time and space, so ask only for those in use.
///
/// ```
/// use quintet_traits::{KeyOptions, KeyUse};
///
/// let options = KeyOptions::none().with(KeyUse::Multiply).with(KeyUse::Rotate(1));
/// assert!(!options.contains(&KeyUse::Recrypt));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyOptions {
    uses: BTreeSet<KeyUse>,
}

impl KeyOptions {
    /// No keys: enough for sums and for operations with plaintexts.
    pub fn none() -> Self {
        Self { uses: BTreeSet::new() }
    }

    /// These options and the keys for `key_use`.
    #[must_use]
    pub fn with(mut self, key_use: KeyUse) -> Self {
        self.uses.insert(key_use);
        self
    }

    /// Whether `key_use` was asked for.
    pub fn contains(&self, key_use: &KeyUse) -> bool {
        self.uses.contains(key_use)
    }

    /// Everything asked for, in a fixed order.
    pub fn uses(&self) -> impl Iterator<Item = &KeyUse> {
        self.uses.iter()
    }
}

impl FromIterator<KeyUse> for KeyOptions {
    fn from_iter<I: IntoIterator<Item = KeyUse>>(uses: I) -> Self {
        Self { uses: uses.into_iter().collect() }
    }
}
