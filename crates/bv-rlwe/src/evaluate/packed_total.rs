//! Many totals under one mask, by the merging tree of Chen, Dai, Kim and Song (ePrint 2020/015).
//!
//! The tree runs here on the maps that unpacking uses, so total i lands in coefficient i. The other
//! coefficients are never cleared, since a [`Total`] leaves them out.

use quintet_traits::{Error, KeyUse, Result};
use rand_core::CryptoRng;

use super::total::{Flooded, OPERATION};
use super::{Evaluator, Operand, Rehearsal};
use crate::keys::KeyName;
use crate::noise::Noise;
use crate::ring::{Field, Poly, Row, modular};
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Ciphertext, Total};

/// The public facts of one packing.
struct Route {
    /// At the level where the tree runs.
    merged: Bound,
    /// At the level where the result is stored.
    bare: Bound,
    weights: Vec<u64>,
}

impl Rehearsal {
    /// The bound of a [bare packed total](Evaluator::bare_packed_total), which a committee's
    /// holders expect.
    pub fn bare_packed_total(&self, values: &[Bound], revealed: u64) -> Result<Bound> {
        match values {
            [only] => self.bare_total(only, revealed),
            _ => Ok(self.route(values, revealed, Flooded::Later)?.bare),
        }
    }

    /// The bound of a [packed total](Evaluator::packed_total).
    pub fn packed_total(&self, values: &[Bound], revealed: u64) -> Result<Bound> {
        if let [only] = values {
            return self.total(only, revealed);
        }
        let bare = self.route(values, revealed, Flooded::Now)?.bare;
        Ok(self.flooded_total_bound(&bare, revealed)?.0)
    }
}

impl<V: Operand> Evaluator<V> {
    /// Stores at the lowest level that has room for the floods, and merges as low as that allows.
    fn route(&self, values: &[V], revealed: u64, flooded: Flooded) -> Result<Route> {
        let (params, count, t) = (self.params(), values.len(), self.params().t());
        Error::check_length("the list of totals", count, params.degree())?;
        // A run of equal bounds is worked out once.
        let mut runs = Vec::new();
        for run in values.chunk_by(|a, b| a.bound() == b.bound()) {
            run.iter().try_for_each(|it| self.accept(it)?.check_modulus(t, OPERATION))?;
            let rehearsal = Rehearsal::new(self.scheme());
            let from = rehearsal.padded(run[0].bound(), params.degree())?.into_owned();
            if from.parts > 2 {
                self.require([KeyName::Square], KeyUse::Multiply)?;
            }
            runs.push((self.summed_bound(&from)?, from, run.len()));
        }
        self.require(KeyName::unpacking(count, params.degree()), KeyUse::Unpack(count))?;

        let top = runs.iter().map(|(sum, ..)| sum.level).min().unwrap_or(1);
        let merged_at = |level| {
            let sums = runs.iter().map(|(sum, from, _)| self.settled_bound(sum, from, level));
            self.merged_bound(&Vec::from_iter(sums), count)
        };
        let merged: Vec<_> = (1..=top).map(merged_at).collect();
        let stored_at = |level| {
            merged[level - 1..].iter().map(move |it| (it, it.divided(params, level, false)))
        };
        let has_room = |(_, bare): &(_, Bound)| self.has_room_for_floods(bare, revealed, flooded);
        let (merged, bare) = ((1..=top).flat_map(stored_at).find(has_room))
            .unwrap_or_else(|| (&merged[top - 1], merged[top - 1].clone()));
        self.check_bare(&bare, revealed, flooded)?;

        let weights = runs.iter().flat_map(|(sum, _, length)| {
            let own = sum.factor_at(params, merged.level);
            std::iter::repeat_n(modular::div(merged.factor, own, t), *length)
        });
        Ok(Route { weights: weights.skip(1).collect(), merged: merged.clone(), bare })
    }

    /// Each coefficient of the result is one of an input's, plus one switch's noise from each
    /// round, which every later round doubles.
    fn merged_bound(&self, sums: &[Bound], count: usize) -> Bound {
        let (first, degree) = (&sums[0], self.params().degree());
        let every = |bits| Noise::bounded(1.0, degree, degree).shifted(bits);
        let loudest = sums.iter().map(|it| it.noise.coefficient).fold(0.0, f64::max);
        let switches = self.switch_noise(first).scaled(count.next_power_of_two() as u64 - 1);
        // A flood allows for a message under the bound's factor. These are under others too.
        let message = Noise::bounded((first.t / 2) as f64, degree, degree);
        let ranges = sums.iter().map(|it| it.content.range.clone());
        let range = ranges.reduce(|a, b| Some(a?.hull(&b?))).flatten();
        Bound {
            content: Content::new(Encoding::Coefficients, count, range),
            noise: every(loudest).plus(every(switches.coefficient)).plus(message),
            ..*first
        }
    }
}

impl Evaluator {
    /// The [total](Self::total) of each of up to n ciphertexts, in hardly more bytes than one takes.
    /// The key holder learns those totals, and nothing else.
    ///
    /// It takes the keys of [`KeyUse::Unpack`] for their number, and a key switch for each but the
    /// first. The ciphertexts may differ in level and in length. `revealed` counts every total,
    /// and is taken as their number here if it is less.
    pub fn packed_total<R: CryptoRng + ?Sized>(
        &self,
        values: &[Ciphertext],
        revealed: u64,
        rng: &mut R,
    ) -> Result<Total> {
        self.flood_total(&self.pack_for(values, revealed, Flooded::Now)?, revealed, rng)
    }

    /// The same with no flood. Like [`bare_total`](Self::bare_total), it repeats to the byte and
    /// **hides nothing**.
    pub fn bare_packed_total(&self, values: &[Ciphertext], revealed: u64) -> Result<Total> {
        self.pack_for(values, revealed, Flooded::Later)
    }

    fn pack_for(&self, values: &[Ciphertext], revealed: u64, flooded: Flooded) -> Result<Total> {
        if let [only] = values {
            return self.sum_for(only, revealed, flooded);
        }
        let Route { merged, bare, weights } = self.route(values, revealed, flooded)?;
        let round = |(round, name): (usize, _)| (name, self.monomial(1 << round));
        let names = KeyName::unpacking(values.len(), self.params().degree());
        let rounds: Vec<_> = names.enumerate().map(round).collect();
        let parts = Tree { evaluator: self, values, level: merged.level, rounds }.merge(0, 0)?;
        let merged = self.finish(OPERATION, merged, || parts)?;
        let lowered = self.lower(&merged, bare.level, 1, OPERATION)?;
        Ok(Total::of(&lowered, bare, weights))
    }
}

struct Tree<'a> {
    evaluator: &'a Evaluator,
    values: &'a [Ciphertext],
    level: usize,
    /// For each depth d, the map that negates `x^(2^d)`, and that monomial.
    rounds: Vec<(KeyName, Poly)>,
}

impl Tree<'_> {
    /// With w = 2^depth, a ciphertext whose coefficient m w is the total of value `first + m w`,
    /// divided by w. Each round doubles, and dividing modulo q beforehand cancels that exactly.
    fn merge(&self, first: usize, depth: usize) -> Result<Vec<Poly>> {
        let (evaluator, width) = (self.evaluator, 1 << depth);
        let (params, fields) = (evaluator.params(), evaluator.params().fields());
        if first + width >= self.values.len() {
            let value = evaluator.padded(&self.values[first], params.degree())?;
            let value = evaluator.settle(&value, self.level, OPERATION)?;
            let divide = |(row, field): (&Row, &Field)| {
                field.combine(&[(row, modular::inverse(width as u64, field.prime()))])
            };
            let part = |part: &Poly| part.iter().zip(fields).map(divide).collect();
            return Ok(value.parts.iter().map(part).collect());
        }
        let (name, monomial) = &self.rounds[depth];
        let even = self.merge(first, depth + 1)?;
        let odd = evaluator.times_rows(&self.merge(first + width, depth + 1)?, |at| &monomial[at]);
        // Of the multiples of x^w, the sum keeps `even`'s even ones and `odd`'s odd ones.
        let difference = evaluator.add_parts(&even, &odd, true);
        let image = evaluator.automorphisms(&difference, params.t(), &[*name]).remove(0);
        Ok(evaluator.add_parts(&evaluator.add_parts(&even, &odd, false), &image, false))
    }
}
