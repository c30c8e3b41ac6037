//! Reading a result from decryption shares.

use std::collections::BTreeSet;

use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Result};

use super::share::{DecryptionShare, Subject, coefficient_words};
use crate::params::Params;
use crate::params::committee::{Committee, Piece};
use crate::ring::{Balanced, Poly, UNIT, modular};
use crate::rlwe::{Bound, Ciphertext, Plaintext, Total};

const OPERATION: &str = "decrypting with shares";

impl Ciphertext {
    /// Decrypts with the shares of enough holders, in any order. It takes no key.
    ///
    /// Where two holders have the same piece, their answers must agree.
    pub fn decrypt_with(&self, shares: &[DecryptionShare]) -> Result<Plaintext> {
        let (bound, phase) = self.released_phase(shares)?;
        check_within(&bound, &phase)?;
        bound.read_phase(&self.params, &phase)
    }

    pub(super) fn released_phase(&self, shares: &[DecryptionShare]) -> Result<(Bound, Balanced)> {
        let Self { params, key, bound, parts, .. } = self;
        let count = bound.coefficients_read(params);
        let body = |index: usize| {
            coefficient_words(&params.fields()[index], parts[0][index].clone(), None, count)
        };
        phase(params, *key, bound, &parts[1], body, shares)
    }
}

impl Total {
    /// Decrypts with the shares of enough holders, like [`Ciphertext::decrypt_with`].
    pub fn decrypt_with(&self, shares: &[DecryptionShare]) -> Result<i64> {
        self.check_single()?;
        Ok(self.decrypt_packed_with(shares)?[0])
    }

    /// The same for each of [several totals](crate::Evaluator::bare_packed_total), or a single one.
    pub fn decrypt_packed_with(&self, shares: &[DecryptionShare]) -> Result<Vec<i64>> {
        let Self { params, key, bound, mask, .. } = self;
        let body = |index: usize| {
            let word = |&residue: &u64| modular::mul(residue, UNIT, params.primes()[index]) as u32;
            self.body_under(index).iter().map(word).collect()
        };
        let (bound, phase) = phase(params, *key, bound, mask, body, shares)?;
        check_within(&bound, &phase)?;
        self.read_phase(&phase)
    }
}

fn check_within(bound: &Bound, phase: &Balanced) -> Result<()> {
    let is_within = phase.magnitude_bits() <= bound.noise.coefficient;
    ensure(is_within, "the shares do not add up: one is false, or the stated bound is")
}

/// The first part, whose words `body` gives for each prime, plus one term for each piece.
fn phase(
    params: &Params,
    key: Id,
    bound: &Bound,
    mask: &Poly,
    body: impl Fn(usize) -> Vec<u32>,
    shares: &[DecryptionShare],
) -> Result<(Bound, Balanced)> {
    let (committee, subject) = (params.committee(OPERATION)?, Subject::of(params, bound, mask));
    let refuse = |reason| Err(Error::Unsupported { operation: OPERATION, reason });
    let mut holders = BTreeSet::new();
    for share in shares {
        Error::check_parameters(params.id, share.params.id)?;
        Error::check_key(key, share.key)?;
        if share.subject != subject || bound.parts > 2 {
            return refuse("a share is for another ciphertext");
        }
        if share.flood_bits != shares[0].flood_bits {
            return refuse("the holders expected different bounds, or counts of coefficients");
        }
        if !holders.insert(share.holder) {
            return refuse("two shares are from one holder");
        }
    }
    let (found, least, most) = (shares.len(), committee.threshold(), committee.holders());
    if found < least {
        return Err(Error::WrongLength {
            what: "the list of decryption shares",
            found,
            least,
            most,
        });
    }
    let bound = bound.released(params, shares[0].flood_bits)?;
    let (terms, count) = (one_term_a_piece(committee, shares)?, subject.count);
    let rows = params.fields()[..bound.level].iter().enumerate().map(|(index, field)| {
        let (prime, mut row) = (field.prime() as u32, field.scratch());
        let (sums, unused) = row.narrow_mut().split_at_mut(count);
        sums.copy_from_slice(&body(index));
        unused.fill(0);
        for term in &terms {
            for (sum, word) in sums.iter_mut().zip(&term[index * count..]) {
                *sum = (*sum + word).min((*sum + word).wrapping_sub(prime));
            }
        }
        (field, row, 1)
    });
    Ok((bound, Balanced::from_residues(rows)))
}

fn one_term_a_piece(committee: Committee, shares: &[DecryptionShare]) -> Result<Vec<&[u32]>> {
    let length = shares[0].subject.level * shares[0].subject.count;
    let mut unread: Vec<_> = shares.iter().map(|it| (it.holder, it.words.chunks(length))).collect();
    let term = |piece: Piece| {
        let held = unread.iter_mut().filter(|(holder, _)| piece.is_held_by(*holder));
        let mut answers = held.filter_map(|(_, terms)| terms.next());
        let first = answers.next().expect("a quorum has every piece");
        let agree = answers.all(|other| other == first);
        ensure(agree, "two holders of one piece disagree, so a share is false").map(|()| first)
    };
    committee.pieces().map(term).collect()
}
