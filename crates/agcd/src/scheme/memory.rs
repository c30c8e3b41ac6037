//! What keys and ciphertexts take in memory.

use quintet_traits::{HomomorphicScheme, KeyOptions, KeyUse, Memory, Result};

use super::resources::{DEFAULT_MEMORY, cache_share};
use super::{Ciphertext, Construction, Scheme};
use crate::RecryptKey;
use crate::arith::{Modulus, bytes_for};

/// An element's handle, and its places in the caches.
const ELEMENT_OVERHEAD: u64 = 128;
/// How much larger an element of a public key is when it is kept transformed.
const TRANSFORMED: u64 = 4;
/// The tables of the public key's modulus and the evaluator's, in transformed factors.
const TABLE_SPECTRA: u64 = 16;
/// What a product holds at once.
const WORKING_SPECTRA: u64 = 6;
const WORKING_INTEGERS: u64 = 16;
/// The freed rows that a thread keeps.
const SPARE_BYTES: u64 = 12 << 20;

pub(super) fn of_keys<C: Construction>(scheme: &Scheme<C>, options: &KeyOptions) -> Result<Memory> {
    let (settings, stored) = (scheme.settings(), scheme.sizes(options)?.keys());
    let gamma = settings.lengths().gamma;
    let (each, spectrum) = (bytes_for(gamma), Modulus::spectrum_bytes(gamma));
    let [public, all] = [&KeyOptions::none(), options].map(|it| settings.footprint(it).elements);
    let share = cache_share(DEFAULT_MEMORY.saturating_sub(stored));
    let kept = |elements: u64| elements.saturating_mul(each).min(share);
    let cache = kept(public.saturating_mul(TRANSFORMED)) + kept(all.saturating_sub(public));

    // Recrypts share one pass, but each move of slots makes its own.
    let pass = if all > public && settings.squashing().is_some() {
        RecryptKey::pass_bytes(gamma)
    } else {
        0
    };
    let moves = options.uses().any(|it| !matches!(it, KeyUse::Multiply | KeyUse::Recrypt));
    let keys = [
        stored,
        all.saturating_mul(ELEMENT_OVERHEAD),
        spectrum.saturating_mul(TABLE_SPECTRA),
        pass,
    ];
    let working = [
        spectrum.saturating_mul(WORKING_SPECTRA),
        each.saturating_mul(WORKING_INTEGERS),
        if moves { pass } else { 0 },
        SPARE_BYTES,
    ];
    let total = |parts: [u64; 4]| parts.into_iter().fold(0, u64::saturating_add);
    Ok(Memory::new(total(keys), cache, total(working)))
}

/// A reduced product keeps the room that it had before.
pub(super) fn of_ciphertext<C: Construction>(scheme: &Scheme<C>) -> u64 {
    size_of::<Ciphertext<C>>() as u64 + 2 * bytes_for(scheme.settings().lengths().gamma)
}
