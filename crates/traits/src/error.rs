use num_bigint::BigInt;

use crate::{Id, Interval, KeyUse};

/// The result of any operation of a scheme.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation was refused. Every figure in it is public; none derives from a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum Error {
    /// The result might not decrypt correctly.
    #[error(
        "{operation} could raise the noise to {needed_bits:.1} bits, but only {limit_bits:.1} \
         bits are safe; {advice}"
    )]
    NoiseExceeded {
        operation: &'static str,
        needed_bits: f64,
        limit_bits: f64,
        advice: &'static str,
    },

    /// An exact result might wrap around.
    #[error(
        "{operation} could give any value in {range}, but the parameters tell only {capacity} \
         values apart; {advice}"
    )]
    RangeExceeded {
        operation: &'static str,
        range: Box<Interval>,
        capacity: BigInt,
        advice: &'static str,
    },

    /// A product's degree is beyond the scheme.
    #[error("{operation} would reach degree {needed}, but the limit is {limit}; {advice}")]
    DegreeExceeded { operation: &'static str, needed: u64, limit: u64, advice: &'static str },

    /// An input breaks its declaration. The value itself is left out, since it may be secret.
    #[error(
        "the value at index {index} is outside the declared range {range}; declare a wider one"
    )]
    ValueOutOfRange { index: usize, range: Interval },

    /// A list has too many or too few entries.
    #[error("{what} has {found} entries, but needs {}", wanted(*least, *most))]
    WrongLength { what: &'static str, found: usize, least: usize, most: usize },

    /// A list of slots does not name each one exactly once.
    #[error("the list is no permutation: entry {index} is past the end or repeats an earlier one")]
    NotAPermutation { index: usize },

    /// The evaluator was made without a key that the operation needs.
    #[error(
        "the evaluator lacks a key; generate the keys with {0}, or in bv-rlwe make that one with \
         the secret key's `generate_evaluator` and pass it to `add_keys`"
    )]
    MissingKey(KeyUse),

    /// Objects of two parameter sets were mixed.
    #[error("this was made under parameter set {found}, but is being used with {expected}")]
    ParameterMismatch { expected: Id, found: Id },

    /// Objects of two keys were mixed.
    #[error("this was made under key {found}, but is being used with key {expected}")]
    KeyMismatch { expected: Id, found: Id },

    /// The scheme, or this parameter set, does not offer the operation on these operands.
    #[error("{operation} is not possible here: {reason}")]
    Unsupported { operation: &'static str, reason: &'static str },

    /// The settings contradict each other or the scheme.
    #[error("invalid parameters: {0}")]
    InvalidParameters(String),

    /// The parameters are weaker than was asked for.
    #[error(
        "these parameters give about {} bits of security, not {required_bits}; {advice}",
        rated_bits.floor()
    )]
    Insecure { rated_bits: f64, required_bits: u32, advice: String },

    /// No parameter set serves the computation.
    #[error("no parameters fit: {0}")]
    NothingFits(String),

    /// An object is larger than the caller allows.
    #[error(
        "{what} takes {bytes} bytes, past the limit of {limit}; raise the limit if you expect that"
    )]
    TooLarge { what: &'static str, bytes: u64, limit: u64 },

    /// The bytes do not start as Quintet's files do.
    #[error("this is not a Quintet file")]
    NotQuintet,

    /// The file is from a later release.
    #[error(
        "the file has format version {found}, but this release reads up to {supported}; upgrade Quintet"
    )]
    NewerFormat { found: u16, supported: u16 },

    /// The file is sound, but holds something else.
    #[error("expected a {expected}, but found a {found}")]
    WrongObject { expected: String, found: String },

    /// The stored object is cut short, altered or inconsistent.
    #[error("the data is damaged: {0}")]
    Damaged(&'static str),

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

fn wanted(least: usize, most: usize) -> String {
    match most {
        usize::MAX => format!("at least {least}"),
        _ if most == least => format!("exactly {least}"),
        _ => format!("from {least} to {most}"),
    }
}

impl Error {
    /// Whether a bound refused the operation, so that larger parameters or a recrypt may help.
    pub fn is_out_of_budget(&self) -> bool {
        matches!(
            self,
            Self::NoiseExceeded { .. } | Self::RangeExceeded { .. } | Self::DegreeExceeded { .. }
        )
    }
}

/// The checks that Quintet's own crates share.
#[doc(hidden)]
impl Error {
    /// Refuses a list of `found` entries unless that is `count`.
    pub fn check_count(what: &'static str, found: usize, count: usize) -> Result<()> {
        let wrong = || Self::WrongLength { what, found, least: count, most: count };
        if found == count { Ok(()) } else { Err(wrong()) }
    }

    /// Refuses keys that take more than `limit` bytes.
    pub fn check_key_bytes(bytes: u64, limit: u64) -> Result<()> {
        let what = "the set of keys";
        if bytes <= limit { Ok(()) } else { Err(Self::TooLarge { what, bytes, limit }) }
    }

    /// Refuses a list of `found` entries unless that is from 1 to `most`.
    pub fn check_length(what: &'static str, found: usize, most: usize) -> Result<()> {
        if (1..=most).contains(&found) {
            Ok(())
        } else {
            Err(Self::WrongLength { what, found, least: 1, most })
        }
    }

    /// Refuses a range with more members than a plaintext modulus of `capacity` tells apart.
    #[doc(hidden)]
    pub fn check_range(
        range: &Interval,
        capacity: &BigInt,
        operation: &'static str,
        advice: &'static str,
    ) -> Result<()> {
        if range.count() <= *capacity {
            return Ok(());
        }
        let (range, capacity) = (range.clone().into(), capacity.clone());
        Err(Self::RangeExceeded { operation, range, capacity, advice })
    }

    /// Refuses an object of another parameter set.
    pub fn check_parameters(expected: Id, found: Id) -> Result<()> {
        if expected == found { Ok(()) } else { Err(Self::ParameterMismatch { expected, found }) }
    }

    /// Refuses an object of another key.
    pub fn check_key(expected: Id, found: Id) -> Result<()> {
        if expected == found { Ok(()) } else { Err(Self::KeyMismatch { expected, found }) }
    }

    /// Refuses a list that does not hold each of `0..sources.len()` once.
    pub fn check_permutation(sources: &[usize]) -> Result<()> {
        let mut seen = vec![false; sources.len()];
        let is_bad =
            |&source: &usize| seen.get_mut(source).is_none_or(|seen| std::mem::replace(seen, true));
        sources.iter().position(is_bad).map_or(Ok(()), |index| Err(Self::NotAPermutation { index }))
    }
}
