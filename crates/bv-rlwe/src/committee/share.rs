//! A holder's answer for one ciphertext.

use std::fmt;
use std::sync::Arc;

use quintet_traits::{Error, Id, Result};
use zeroize::Zeroizing;

use super::KeyShare;
use super::digest::{Digest, Hash};
use crate::params::{MARGIN_BITS, Params};
use crate::ring::sample::{Sampler, Seed};
use crate::ring::{Balanced, Field, LEAST_DEGREE, Poly, Row, UNIT, modular};
use crate::rlwe::{Bound, Ciphertext, Total};

/// One holder's part of a decryption: `c1 s + t f` for each of its pieces s, with a flood f.
///
/// Enough of them give the result to anyone who has the ciphertext, so send them sealed.
#[derive(Clone)]
pub struct DecryptionShare {
    pub(super) params: Arc<Params>,
    pub(super) key: Id,
    pub(super) holder: usize,
    pub(super) subject: Subject,
    pub(super) flood_bits: u32,
    /// For each piece, for each prime, the words of the coefficients.
    pub(super) words: Vec<u32>,
}

/// What a share answers: the first coefficients of the product with one mask.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject {
    pub(super) mask: Digest,
    pub(super) level: usize,
    pub(super) count: usize,
}

impl Subject {
    pub(super) fn of(params: &Params, bound: &Bound, mask: &Poly) -> Self {
        let mask = Hash::new("mask of a release").number(bound.level).poly(params, mask).finish();
        Self { mask, level: bound.level, count: bound.coefficients_read(params) }
    }
}

/// The words of the first `count` coefficients of a transformed row, with `flood` times t added.
pub(super) fn coefficient_words(
    field: &Field,
    row: Row,
    flood: Option<(&Balanced, u64)>,
    count: usize,
) -> Vec<u32> {
    let (prime, row) = (field.prime(), Zeroizing::new(row));
    if count == 1 {
        let flood = flood.map_or(0, |(flood, t)| modular::mul(flood.residue(0, prime), t, prime));
        return vec![modular::mul(field.constant_coefficient(&row) + flood, UNIT, prime) as u32];
    }
    let coefficients = Zeroizing::new(Balanced::from_sums([(field, vec![(&*row, 1)])]));
    let terms: Vec<_> = flood.into_iter().chain([(&*coefficients, 1)]).collect();
    Zeroizing::new(field.reduce(&terms)).narrow()[..count].to_vec()
}

impl KeyShare {
    /// This holder's answer for a ciphertext from [`for_release`](crate::Evaluator::for_release).
    /// It covers only the coefficients that hold values, and asking again gives the same bytes.
    ///
    /// The flood's width follows from `expected`. Take that bound from a rehearsal, **never from a
    /// ciphertext that you were sent**: its sender could understate the noise, and read the key
    /// through the thin flood. A result inherits the stated bounds of its inputs, so your own will do
    /// only if you checked those. All who answer must give the same bound and the same `revealed`.
    pub fn share(
        &self,
        ciphertext: &Ciphertext,
        expected: &Bound,
        revealed: u64,
    ) -> Result<DecryptionShare> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        self.answer(&ciphertext.bound, &ciphertext.parts[1], expected, revealed)
    }

    /// The same for a [total](crate::Evaluator::bare_total): one number for each piece, and for
    /// each total that it packs.
    pub fn share_total(
        &self,
        total: &Total,
        expected: &Bound,
        revealed: u64,
    ) -> Result<DecryptionShare> {
        total.check_origin(&self.scheme.params, self.id)?;
        self.answer(&total.bound, &total.mask, expected, revealed)
    }

    fn answer(
        &self,
        stated: &Bound,
        mask: &Poly,
        expected: &Bound,
        revealed: u64,
    ) -> Result<DecryptionShare> {
        let params = &self.scheme.params;
        Error::check_parameters(params.id, expected.parameters)?;
        let flood_bits = expected.holders_flood(params, revealed)?;
        let is_expected = (stated.level, stated.parts) == (expected.level, expected.parts)
            && stated.content.clean
            && stated.content.encoding == expected.content.encoding
            && stated.content.count <= expected.content.count
            && expected.noise.shifted(MARGIN_BITS).covers(stated.noise);
        if !is_expected {
            let reason = "its bound is not the one that this holder expects";
            return Err(Error::Unsupported { operation: "releasing", reason });
        }
        let subject = Subject::of(params, stated, mask);
        let length = if subject.count == 1 { LEAST_DEGREE } else { params.degree() };
        let mut words = Vec::with_capacity(self.seeds.len() * subject.level * subject.count);
        for (seed, piece) in self.pieces() {
            let flood = derive_flood(seed, &subject, flood_bits, length);
            for ((mask, piece), field) in mask.iter().zip(piece.iter()).zip(params.fields()) {
                let (product, flood) = (field.dot(&[(mask, piece)]), Some((&*flood, params.t())));
                words.extend(coefficient_words(field, product, flood, subject.count));
            }
        }
        let (params, key, holder) = (params.clone(), self.id, self.holder);
        Ok(DecryptionShare { params, key, holder, subject, flood_bits, words })
    }
}

/// A piece's flood for each coefficient, which all its holders derive alike.
fn derive_flood(piece: &Seed, subject: &Subject, bits: u32, length: usize) -> Zeroizing<Balanced> {
    let key = Hash::new("flood").bytes(piece).bytes(&subject.mask).number(bits as usize).finish();
    Sampler::flood_by_index(&Zeroizing::new(key), length, bits)
}

impl DecryptionShare {
    /// Whose it says it is. Compare that with who signed it.
    pub fn holder(&self) -> usize {
        self.holder
    }
}

impl fmt::Debug for DecryptionShare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DecryptionShare({}, holder {})", self.key, self.holder)
    }
}
