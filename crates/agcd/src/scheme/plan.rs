//! The checks that every builder and planner shares.

use quintet_traits::{Error, HomomorphicScheme, PlaintextSpace, Requirements, Result, internal};

use super::resources::DEFAULT_MEMORY;
use super::{Construction, Scheme};

/// The greatest depth that is planned without recrypt.
pub const MOST_DEPTH: u32 = 1 << 10;

/// The refusal of a search that passed the range of the parameters.
pub fn nothing_fits() -> Error {
    Error::NothingFits(
        "the integers would be too long; lower the security, the depth or the slots".into(),
    )
}

/// Refuses anything but one bit to a ciphertext.
pub fn require_bits(requirements: &Requirements) -> Result<()> {
    if requirements.space == PlaintextSpace::bits() && requirements.slots <= 1 {
        return Ok(());
    }
    Err(Error::NothingFits("this scheme holds one bit in a ciphertext".into()))
}

/// Refuses a set that rates below 128 bits.
pub fn require_secure<C: Construction>(scheme: Scheme<C>) -> Result<Scheme<C>> {
    internal::require_secure(scheme.security(), "build_insecure").map(|()| scheme)
}

/// Refuses a set whose three keys take more than `memory` bytes when stored, or that lacks one of them.
pub fn require_within<C: Construction>(
    scheme: Scheme<C>,
    memory: Option<u64>,
) -> Result<Scheme<C>> {
    let bytes = scheme.sizes(&scheme.key_options())?.keys();
    Error::check_key_bytes(bytes, memory.unwrap_or(u64::MAX)).map(|()| scheme)
}

/// The candidates whose keys can really be made.
pub(super) fn plan<C: Construction>(requirements: &Requirements) -> Result<Vec<Scheme<C>>> {
    if requirements.rerandomize {
        let reason = "the schemes over the integers cannot re-randomise";
        return Err(Error::Unsupported { operation: "planning", reason });
    }
    let memory = requirements.memory.unwrap_or(DEFAULT_MEMORY);
    let check =
        |scheme: Scheme<C>| scheme.check_cost(&scheme.key_options(), memory).map(|_| scheme);
    let (fit, unfit): (Vec<_>, Vec<_>) =
        C::candidates(requirements)?.into_iter().map(check).partition(Result::is_ok);
    if fit.is_empty() {
        return Err(unfit.into_iter().find_map(Result::err).unwrap_or_else(nothing_fits));
    }
    fit.into_iter().collect()
}
