//! Polynomials modulo one prime.

use std::sync::OnceLock;

use crate::automorphism::exponent_at;
use crate::kernels::{self, MOST_TERMS, Modulus, Sum};
use crate::ntt::Transform;
use crate::{Automorphism, Balanced, NARROW_BITS, Row, modular};

/// Rows hold each value times this, so that a product needs one Montgomery reduction.
pub const UNIT: u64 = 1 << 32;

/// One prime and its tables.
///
/// Narrow primes take the vector kernels. A wide one, such as the paper's, takes plain loops.
pub struct Field {
    prime: u64,
    degree: usize,
    narrow: Option<Modulus>,
    transform: Transform,
    over_unit: u64,
    over_degree: u64,
    /// The transformed row that adds half the prime to every word of an inverse transform.
    centring: OnceLock<Row>,
    /// To the stored order, and back.
    reorder: OnceLock<[Automorphism; 2]>,
}

impl Field {
    /// Builds the tables. `prime` must be 1 modulo twice `degree`, a power of two from 32 on.
    pub fn new(degree: usize, prime: u64) -> Self {
        Self {
            prime,
            degree,
            narrow: (prime >> NARROW_BITS == 0).then(|| Modulus::new(prime as u32)),
            transform: Transform::new(degree, prime),
            over_unit: modular::inverse(UNIT, prime),
            over_degree: modular::inverse(degree as u64, prime),
            centring: OnceLock::new(),
            reorder: OnceLock::new(),
        }
    }

    /// The prime.
    pub fn prime(&self) -> u64 {
        self.prime
    }

    /// The degree n.
    pub fn degree(&self) -> usize {
        self.degree
    }

    /// Whether the prime is below 2^30.
    pub fn is_narrow(&self) -> bool {
        self.narrow.is_some()
    }

    /// A row of arbitrary words, to be overwritten.
    pub fn scratch(&self) -> Row {
        Row::scratch(if self.is_narrow() { self.degree } else { 2 * self.degree })
    }

    /// The row whose words are `word(0)`, `word(1)` and so on.
    pub fn row_from(&self, mut word: impl FnMut(usize) -> u64) -> Row {
        let mut row = self.scratch();
        if self.is_narrow() {
            row.narrow_mut().iter_mut().enumerate().for_each(|(at, out)| *out = word(at) as u32);
        } else {
            row.wide_mut().iter_mut().enumerate().for_each(|(at, out)| *out = word(at));
        }
        row
    }

    /// One word of a row, as it is held.
    pub fn word(&self, row: &Row, index: usize) -> u64 {
        if self.is_narrow() { row.narrow()[index].into() } else { row.wide()[index] }
    }

    /// Sets `out` to `keep * out + scaled rows + products of rows`.
    pub fn update(
        &self,
        out: &mut Row,
        keep: u64,
        scaled: &[(&Row, u64)],
        products: &[(&Row, &Row)],
    ) {
        if self.is_narrow() {
            return self.update_narrow(out, keep, 0, scaled, products);
        }
        let mul = |a, b| u128::from(modular::mul(a, b, self.prime));
        for (at, out) in out.wide_mut().iter_mut().enumerate() {
            let dot: u128 = products.iter().map(|(a, b)| mul(a.wide()[at], b.wide()[at])).sum();
            let rest: u128 = scaled.iter().map(|(row, weight)| mul(row.wide()[at], *weight)).sum();
            let dot = mul((dot % u128::from(self.prime)) as u64, self.over_unit);
            *out = ((dot + rest + mul(*out, keep)) % u128::from(self.prime)) as u64;
        }
    }

    /// [`update`](Self::update) plus a constant word, in as many passes as the kernel needs.
    pub(crate) fn update_narrow(
        &self,
        out: &mut Row,
        keep: u64,
        constant: u64,
        scaled: &[(&Row, u64)],
        products: &[(&Row, &Row)],
    ) {
        let modulus = self.narrow.expect("only narrow fields come here");
        let weigh = |weight| modular::mul(weight, UNIT, self.prime) as u32;
        let scaled: Vec<_> = scaled.iter().map(|(row, by)| (row.narrow(), weigh(*by))).collect();
        let products: Vec<_> = products.iter().map(|(a, b)| (a.narrow(), b.narrow())).collect();
        let (mut scaled, mut products) = (&scaled[..], &products[..]);
        let (mut keep, mut constant) = (weigh(keep), weigh(constant));
        loop {
            let room = MOST_TERMS - usize::from(keep != 0);
            let (rows, pairs);
            (rows, scaled) = scaled.split_at(room.min(scaled.len()));
            (pairs, products) = products.split_at((room - rows.len()).min(products.len()));
            let sum = Sum { keep, constant, scaled: rows, products: pairs };
            kernels::multiply_add(out.narrow_mut(), sum, modulus);
            if scaled.is_empty() && products.is_empty() {
                return;
            }
            (keep, constant) = (weigh(1), 0);
        }
    }

    /// The sum of the rows, each times its weight.
    pub fn combine(&self, scaled: &[(&Row, u64)]) -> Row {
        let mut out = self.scratch();
        self.update(&mut out, 0, scaled, &[]);
        out
    }

    /// The sum of the pairs' products.
    pub fn dot(&self, products: &[(&Row, &Row)]) -> Row {
        let mut out = self.scratch();
        self.update(&mut out, 0, &[], products);
        out
    }

    /// `a + b`, or `a - b`.
    pub fn add(&self, a: &Row, b: &Row, subtract: bool) -> Row {
        let Some(modulus) = self.narrow else {
            return self.combine(&[(a, 1), (b, if subtract { self.prime - 1 } else { 1 })]);
        };
        let mut out = self.scratch();
        kernels::add(out.narrow_mut(), Some(a.narrow()), b.narrow(), subtract, modulus);
        out
    }

    /// Adds `row` to `out`.
    pub fn add_assign(&self, out: &mut Row, row: &Row) {
        match self.narrow {
            Some(modulus) => kernels::add(out.narrow_mut(), None, row.narrow(), false, modulus),
            None => self.update(out, 1, &[(row, 1)], &[]),
        }
    }

    /// The transformed row of a constant polynomial.
    pub fn constant(&self, value: i64) -> Row {
        let word = modular::mul(modular::reduce(value, self.prime), UNIT, self.prime);
        self.row_from(|_| word)
    }

    /// The transformed row of `x^exponent`, for an exponent below twice the degree.
    pub fn monomial(&self, exponent: usize) -> Row {
        let one = UNIT % self.prime;
        let word = if exponent < self.degree { one } else { self.prime - one };
        let mut row = self.row_from(|index| if index == exponent % self.degree { word } else { 0 });
        self.transform.forward(&mut row);
        row
    }

    /// The residues of a weighted sum of integer vectors.
    pub fn reduce(&self, terms: &[(&Balanced, u64)]) -> Row {
        let prime = self.prime;
        let mut digits = Vec::new();
        let mut constant = 0;
        for (integers, weight) in terms {
            let weight = modular::mul(*weight, UNIT, prime);
            constant = (constant + integers.expand(weight, prime, &mut digits)) % prime;
        }
        if !self.is_narrow() {
            return self.row_from(|at| {
                digits.iter().fold(constant, |sum, (digit, weight)| {
                    (sum + modular::mul(digit.narrow()[at].into(), *weight, prime)) % prime
                })
            });
        }
        let mut out = self.scratch();
        self.update_narrow(&mut out, 0, constant, &digits, &[]);
        out
    }

    /// The transformed row of a weighted sum of integer polynomials.
    pub fn lift(&self, terms: &[(&Balanced, u64)]) -> Row {
        let mut row = self.reduce(terms);
        self.transform.forward(&mut row);
        row
    }

    /// The weight that turns a row's words into `weight` times its values.
    pub(crate) fn plain_weight(&self, weight: u64) -> u64 {
        modular::mul(weight, self.over_unit, self.prime)
    }

    /// Turns a transformed row into its coefficients, but for the factor that it returns.
    pub(crate) fn untransform(&self, row: &mut Row) -> u64 {
        self.transform.backward(row);
        self.over_degree
    }

    /// The coefficients of a weighted sum of transformed rows, each plus half the prime, as plain words.
    /// Scaling and centring come before the transform, in the pass that sums.
    pub(crate) fn centred_coefficients(&self, terms: &[(&Row, u64)]) -> Row {
        let centring = self.centring.get_or_init(|| {
            let mut row = self.row_from(|_| self.prime / 2);
            self.transform.forward(&mut row);
            row
        });
        let scale = |weight| modular::mul(self.plain_weight(weight), self.over_degree, self.prime);
        let terms = terms.iter().map(|&(row, weight)| (row, scale(weight)));
        let mut row =
            self.combine(&terms.chain([(centring, self.over_degree)]).collect::<Vec<_>>());
        self.transform.backward(&mut row);
        row
    }

    /// The constant coefficient, which is the mean of a transformed row.
    pub fn constant_coefficient(&self, row: &Row) -> u64 {
        let sum = if self.is_narrow() {
            row.narrow().iter().map(|&word| u64::from(word)).sum()
        } else {
            row.wide().iter().fold(0, |sum, word| (sum + word) % self.prime)
        };
        modular::mul(sum, self.plain_weight(self.over_degree), self.prime)
    }

    /// Keeps the terms in `x^stride`, by averaging over the roots that agree on that power.
    pub fn keep_powers_of(&self, stride: usize, row: &Row) -> Row {
        let over_stride = modular::inverse(stride as u64, self.prime);
        let mut mean = 0;
        self.row_from(|at| {
            if at.is_multiple_of(stride) {
                let sum =
                    (at..at + stride).fold(0, |sum, at| (sum + self.word(row, at)) % self.prime);
                mean = modular::mul(sum, over_stride, self.prime);
            }
            mean
        })
    }

    /// Reorders a transformed row to follow the least primitive root, as files and slots do,
    /// whichever root the transform chose.
    pub fn to_stored_order(&self, row: &Row) -> Row {
        self.reorder()[0].apply(row)
    }

    /// Undoes [`to_stored_order`](Self::to_stored_order).
    pub fn to_working_order(&self, row: &Row) -> Row {
        self.reorder()[1].apply(row)
    }

    fn reorder(&self) -> &[Automorphism; 2] {
        self.reorder.get_or_init(|| {
            let mut roots = self.row_from(|index| u64::from(index == 1));
            self.transform.forward(&mut roots);
            let least = (0..self.degree).min_by_key(|&at| self.word(&roots, at)).unwrap_or(0);
            let g = exponent_at(least, self.degree);
            let undo = modular::inverse(g as u64, 2 * self.degree as u64) as usize;
            [g, undo].map(|g| Automorphism::new(self.degree, g))
        })
    }
}
