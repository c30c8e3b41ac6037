//! Key switching: rewriting `c * from` as a pair under another secret.
//!
//! The part is split into digits, which meet a key that hides each digit's weight times `from`.
//! The paper's relinearization (section 3.2) is the case of base-T digits and no special primes.

use std::ops::Range;

use super::sample::{body_row, expand_mask};
use crate::noise::{Noise, Spread};
use crate::params::Params;
use crate::params::settings::{Settings, bits_of};
use crate::ring::sample::{Sampler, Seed, uniform};
use crate::ring::threads::transposed;
use crate::ring::{Balanced, Field, Poly, Rescale, Row, modular};

/// How parts are split into digits, and which primes divide the noise afterwards.
#[derive(Clone)]
pub(crate) struct Gadget {
    /// The special primes. Those before them are the ciphertext's.
    pub(crate) special: Range<usize>,
    pub(crate) group: usize,
    pub(crate) base: Option<u64>,
}

/// One encryption for each digit, under every prime up to the last special one.
pub(crate) struct SwitchingKey {
    /// What the masks expand from, if they do.
    pub(crate) seed: Option<Seed>,
    /// The body `b` and the uniform mask `a` of each digit.
    pub(crate) digits: Vec<[Poly; 2]>,
}

impl Params {
    pub(crate) fn gadget(&self) -> Gadget {
        let Settings { levels, group, base, .. } = self.settings;
        Gadget { special: levels..self.primes().len(), group, base }
    }
}

impl Gadget {
    fn groups(&self, level: usize) -> impl Iterator<Item = Range<usize>> {
        (0..level).step_by(self.group).map(move |start| start..level.min(start + self.group))
    }

    /// How many digits the residue modulo `prime` is split into.
    fn places(&self, prime: u64) -> u32 {
        self.base.map_or(1, |base| prime.ilog(base) + 1)
    }

    /// Each digit's primes, and its power of the base.
    pub(crate) fn digits(&self, params: &Params, level: usize) -> Vec<(Range<usize>, u32)> {
        let places = |group: Range<usize>| {
            (0..self.places(params.primes()[group.start])).map(move |place| (group.clone(), place))
        };
        self.groups(level).flat_map(places).collect()
    }

    /// The noise that a switch at `level` and modulo `t` adds, the rounding of its division aside,
    /// with a key whose errors are like `error`.
    pub(crate) fn noise(&self, params: &Params, error: Spread, t: u64, level: usize) -> Noise {
        let (degree, primes) = (params.degree(), params.primes());
        let undivided = if let Some(base) = self.base {
            // The top digit is not uniform, so digits are taken at their worst.
            let digit = Noise::bounded((base / 2 + 1) as f64, degree, degree);
            digit.times(error.noise(degree)).scaled(self.digits(params, level).len() as u64)
        } else {
            let widest = bits_of(&primes[..self.group.min(level)]);
            let weight = |group: Range<usize>| libm::exp2(2.0 * (bits_of(&primes[group]) - widest));
            let weights: Vec<_> = self.groups(level).map(weight).collect();
            let errors = error.weighted_sum(&weights, degree);
            Spread::default().with(1.0 / 12.0, errors).noise(degree).shifted(widest)
        };
        undivided.scaled(t).shifted(-bits_of(&primes[self.special.clone()]))
    }

    /// The division that ends a switch at `level`, fused with a drop to `target`.
    pub(crate) fn rescale<'a>(
        &self,
        params: &'a Params,
        t: u64,
        level: usize,
        target: usize,
    ) -> Rescale<'a> {
        let (special, threads) = (self.special.clone(), params.threads());
        Rescale { fields: params.fields(), plaintext_modulus: t, level, target, special, threads }
    }

    /// A ciphertext of two parts under the secret that `key` leads to, at the same level.
    pub(crate) fn switch(
        &self,
        params: &Params,
        t: u64,
        parts: &[Poly],
        key: &SwitchingKey,
    ) -> [Poly; 2] {
        let [body, mask] = self.raise(params, t, &parts[1], &[key]).remove(0);
        let division = self.rescale(params, t, parts[0].len(), parts[0].len());
        [division.apply(Some(&body), Some((&parts[0], 1))), division.apply(Some(&mask), None)]
    }

    /// The key from the secret `from` to the secret whose negation is `minus_to`, with the masks
    /// of `seed`. Its errors are multiples of `t`.
    pub(crate) fn make_key(
        &self,
        params: &Params,
        t: u64,
        from: &[Row],
        minus_to: &[Row],
        seed: Seed,
        sampler: &mut Sampler,
    ) -> SwitchingKey {
        let special = &params.primes()[self.special.clone()];
        let encrypt = |(digit, (group, place)): (usize, (Range<usize>, u32))| {
            let error = sampler.gaussian(params.degree());
            let row = |index: usize| {
                let (field, prime) = (&params.fields()[index], params.primes()[index]);
                let power = modular::pow(self.base.unwrap_or(1), place.into(), prime);
                let weight = modular::product(special.iter().copied().chain([power]), prime);
                let hidden = group.contains(&index).then(|| (&from[index], weight));
                let mask = uniform(field, &seed, digit, index);
                (body_row(field, &mask, &minus_to[index], (&error, t), hidden), mask)
            };
            let rows = params.threads().map(self.special.end, row).into_iter();
            rows.unzip::<_, _, Poly, Poly>().into()
        };
        let digits = self.digits(params, self.special.start).into_iter().enumerate();
        SwitchingKey { seed: Some(seed), digits: digits.map(encrypt).collect() }
    }

    /// The inner products of `part`'s digits with each key, which still await their
    /// [division](Self::rescale). The keys share the digits' transforms.
    pub(crate) fn raise(
        &self,
        params: &Params,
        t: u64,
        part: &[Row],
        keys: &[&SwitchingKey],
    ) -> Vec<[Poly; 2]> {
        let ratio = t / params.t();
        if ratio == 1 {
            return self.inner_products(params, part, keys);
        }
        // The keys' errors are multiples of the parameters' t alone. Dividing the part by the rest,
        // and multiplying the products by it, makes them multiples of this t.
        let scaled = |rows: &[Row], weight: fn(u64, u64) -> u64| -> Poly {
            let fields = (0..part.len()).chain(self.special.clone()).map(|it| &params.fields()[it]);
            let rows = rows.iter().zip(fields);
            rows.map(|(row, field)| field.combine(&[(row, weight(ratio, field.prime()))])).collect()
        };
        let products = self.inner_products(params, &scaled(part, modular::inverse), keys);
        products.into_iter().map(|pair| pair.map(|it| scaled(&it, u64::rem_euclid))).collect()
    }

    fn inner_products(
        &self,
        params: &Params,
        part: &[Row],
        keys: &[&SwitchingKey],
    ) -> Vec<[Poly; 2]> {
        let (fields, level) = (params.fields(), part.len());
        let groups: Vec<_> = self.groups(level).collect();
        let split = |at: usize| self.split(params, part, groups[at].clone());
        let digits: Vec<_> =
            params.threads().map(groups.len(), split).into_iter().flatten().collect();
        // One prime at a time, so that the digits' rows are still in cache for the products.
        let rows = params.threads().map(level + self.special.len(), |row| {
            let index = if row < level { row } else { row - level + self.special.start };
            let field = &fields[index];
            let is_known =
                |digit| self.base.is_none() && index < level && index / self.group == digit;
            let lift = |(digit, integers)| (!is_known(digit)).then(|| field.lift(&[(integers, 1)]));
            let lifted: Vec<_> = digits.iter().enumerate().map(lift).collect();
            let product = |key: &SwitchingKey, half: usize| {
                let rows = lifted.iter().map(|row| row.as_ref().unwrap_or_else(|| &part[index]));
                let pairs = rows.zip(key.digits.iter().map(|digit| &digit[half][index]));
                field.dot(&pairs.collect::<Vec<_>>())
            };
            keys.iter().flat_map(|key| [0, 1].map(|half| product(key, half))).collect()
        });
        let mut polys = transposed(rows).into_iter();
        std::iter::from_fn(|| Some([polys.next()?, polys.next()?])).collect()
    }

    /// The digits of `part` modulo one group of primes.
    fn split(&self, params: &Params, part: &[Row], group: Range<usize>) -> Vec<Balanced> {
        let places = self.places(params.primes()[group.start]);
        let whole =
            Balanced::from_sums(group.map(|it| (&params.fields()[it], vec![(&part[it], 1)])));
        let Some(base) = self.base.map(|base| base as i64) else { return vec![whole] };
        let mut rest: Vec<_> = (0..params.degree()).map(|index| whole.get(index)).collect();
        let next_digit = |place| {
            let carry = |value: i64| {
                if place < places { (value + value.signum() * ((base - 1) / 2)) / base } else { 0 }
            };
            let digit = |index: usize| rest[index] - carry(rest[index]) * base;
            let digit = Balanced::from_fn(rest.len(), base as u64 / 2 + 1, digit);
            rest.iter_mut().for_each(|value| *value = carry(*value));
            digit
        };
        (1..=places).map(next_digit).collect()
    }
}

impl SwitchingKey {
    /// Restores a key from its stored half.
    pub(crate) fn expand(fields: &[Field], seed: Seed, bodies: Vec<Poly>) -> Self {
        let complete = |(digit, body): (usize, Poly)| {
            let mask = expand_mask(&fields[..body.len()], &seed, digit);
            [body, mask]
        };
        Self { seed: Some(seed), digits: bodies.into_iter().enumerate().map(complete).collect() }
    }
}
