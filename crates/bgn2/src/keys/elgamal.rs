//! Lifted ElGamal in one group, under one secret on a curve or three in GT.
//!
//! With secrets s_i and public points A_i = s_i g, the exponent x becomes
//! (x g + sum of k_i A_i, k_1 g, k_2 g, ...).

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use ark_ec::ScalarMul;
use quintet_traits::rand_core::CryptoRng;
use zeroize::Zeroizing;

use crate::arith::{Arithmetic, Table, scalar};

pub(crate) struct ElGamal<G: ScalarMul> {
    pub(crate) tools: &'static dyn Arithmetic<G>,
    pub(crate) points: Vec<G>,
    /// Built at the first encryption, so that a key that only decrypts does without.
    tables: OnceLock<Vec<Table<G>>>,
}

impl<G: ScalarMul> ElGamal<G> {
    pub(super) fn new(tools: &'static dyn Arithmetic<G>, points: Vec<G>) -> Self {
        Self { tools, points, tables: OnceLock::new() }
    }

    pub(crate) fn encrypt<R: CryptoRng + ?Sized>(&self, exponent: i64, rng: &mut R) -> Vec<G> {
        self.encrypt_with(&exponent.into(), &scalar::random(self.points.len(), rng))
    }

    pub(crate) fn encrypt_with(
        &self,
        exponent: &G::ScalarField,
        nonces: &[G::ScalarField],
    ) -> Vec<G> {
        let build = || self.points.iter().map(|point| self.tools.table(*point)).collect();
        let (tables, generator) = (self.tables.get_or_init(build), self.tools.generator_table());
        let terms: Vec<_> = tables.iter().zip(nonces).chain([(generator, exponent)]).collect();
        // Lists that share a call take as long as the longest, so in GT the first is summed in two.
        let (first, rest) = terms.split_at(if nonces.len() > 1 { 1 } else { terms.len() });
        let mut lists = vec![first.to_vec()];
        lists.extend(nonces.iter().map(|nonce| vec![(generator, nonce)]));
        let mut sums = self.tools.fixed_sums(&lists);
        if !rest.is_empty() {
            sums[0] = self.tools.add(&sums, &self.tools.fixed_sums(&[rest.to_vec()]))[0];
        }
        sums
    }
}

/// The exponent, if it lies in `range`.
pub(crate) fn decrypt<G: ScalarMul>(
    tools: &dyn Arithmetic<G>,
    elements: &[G],
    secrets: &[G::ScalarField],
    range: RangeInclusive<i64>,
) -> Option<i64> {
    let negatives = Zeroizing::new(secrets.iter().map(|secret| -*secret).collect::<Vec<_>>());
    tools.logarithm(tools.combine(elements[0], &elements[1..], &negatives), range)
}
