/// The result of building, planning or running a circuit.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a circuit was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A Bristol file is malformed, or past a limit.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Bristol {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },

    /// What was built cannot be a circuit.
    #[error("invalid circuit: {0}")]
    Invalid(&'static str),

    /// The circuit is too large for [`Planner::memory`](crate::Planner::memory).
    #[error("{what} would take {bytes} bytes or more, past the limit of {limit}")]
    #[non_exhaustive]
    Memory {
        /// Planning, or the encrypted inputs.
        what: &'static str,
        /// The estimate, as far as it got.
        bytes: u64,
        /// The limit.
        limit: u64,
    },

    /// The scheme refused, or the inputs do not fit.
    #[error(transparent)]
    Scheme(#[from] quintet_traits::Error),
}

/// Refuses `bytes` past `limit`.
pub(crate) fn check_memory(what: &'static str, bytes: u64, limit: u64) -> Result<()> {
    if bytes <= limit { Ok(()) } else { Err(Error::Memory { what, bytes, limit }) }
}

/// Refuses a list unless it has exactly `count` entries.
pub(crate) fn expect_length(what: &'static str, found: usize, count: usize) -> Result<()> {
    Ok(quintet_traits::Error::check_count(what, found, count)?)
}
