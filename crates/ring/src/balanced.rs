//! Vectors of signed integers of any size, in a form that the kernels reduce modulo any prime.

use zeroize::Zeroize;

use crate::{Field, NARROW_BITS, Row, modular};

const DIGIT_MASK: u64 = (1 << NARROW_BITS) - 1;

/// Mixed-radix digits, the least significant first. Changing modulus through them is exact, so it
/// adds no noise and takes no big integers.
#[derive(Clone, Default)]
pub struct Balanced {
    digits: Vec<Digit>,
}

#[derive(Clone)]
struct Digit {
    /// Each word is the digit plus `offset`, and is below 2^30.
    words: Row,
    offset: u32,
    radix: u64,
}

impl Balanced {
    /// Appends a most significant digit, whose values are `words - offset`.
    pub fn with_digit(mut self, words: Row, offset: u32, radix: u64) -> Self {
        self.digits.push(Digit { words, offset, radix });
        self
    }

    /// The integers `value(0)`, `value(1)` and so on: at most `magnitude`, which is below 2^59.
    #[inline]
    pub fn from_fn(length: usize, magnitude: u64, value: impl Fn(usize) -> i64) -> Self {
        let shifted = |index| (value(index) + magnitude as i64) as u64;
        let mut low = Row::scratch(length);
        if 2 * magnitude <= DIGIT_MASK {
            low.narrow_mut().iter_mut().enumerate().for_each(|(at, low)| *low = shifted(at) as u32);
            return Self::default().with_digit(low, magnitude as u32, 1 << NARROW_BITS);
        }
        let mut high = Row::scratch(length);
        for (at, (low, high)) in low.narrow_mut().iter_mut().zip(high.narrow_mut()).enumerate() {
            let word = shifted(at);
            (*low, *high) = ((word & DIGIT_MASK) as u32, (word >> NARROW_BITS) as u32);
        }
        Self::default()
            .with_digit(low, (magnitude & DIGIT_MASK) as u32, 1 << NARROW_BITS)
            .with_digit(high, (magnitude >> NARROW_BITS) as u32, 1 << NARROW_BITS)
    }

    /// The integers of least magnitude that are `weight * row` in each field, by Garner's method.
    /// A wide field must be the only one.
    pub fn from_residues<'a>(rows: impl IntoIterator<Item = (&'a Field, Row, u64)>) -> Self {
        Self::default().with_residues(rows)
    }

    fn with_residues<'a>(self, rows: impl IntoIterator<Item = (&'a Field, Row, u64)>) -> Self {
        rows.into_iter().fold(self, |known, (field, mut row, weight)| {
            let (prime, weight) = (field.prime(), field.plain_weight(weight));
            if !field.is_narrow() {
                let value =
                    |at| modular::centre(modular::mul(row.wide()[at], weight, prime), prime);
                let integers = Self::from_fn(field.degree(), prime / 2, value);
                row.zeroize();
                return integers;
            }
            let place = modular::product(known.digits.iter().map(|digit| digit.radix), prime);
            let over_place = modular::inverse(place, prime);
            let mut lower = Vec::new();
            let constant = known.expand(prime - over_place, prime, &mut lower) + prime / 2;
            let keep = modular::mul(weight, over_place, prime);
            field.update_narrow(&mut row, keep, constant, &lower, &[]);
            known.with_digit(row, (prime / 2) as u32, prime)
        })
    }

    /// The coefficients of least magnitude of a polynomial given by weighted, transformed rows.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = (&'a Field, Row, u64)>) -> Self {
        Self::from_residues(rows.into_iter().map(|(field, mut row, weight)| {
            let factor = field.untransform(&mut row);
            (field, row, modular::mul(weight, factor, field.prime()))
        }))
    }

    /// The same where each field's row is a weighted sum of rows that must be left as they are.
    pub fn from_sums<'a>(sums: impl IntoIterator<Item = (&'a Field, Vec<(&'a Row, u64)>)>) -> Self {
        let mut sums = sums.into_iter().peekable();
        let first = sums.next_if(|(field, _)| field.is_narrow()).map(|(field, terms)| {
            let (words, prime) = (field.centred_coefficients(&terms), field.prime());
            Self::default().with_digit(words, (prime / 2) as u32, prime)
        });
        first.unwrap_or_default().with_residues(sums.map(|(field, terms)| {
            let mut row = field.combine(&terms);
            let factor = field.untransform(&mut row);
            (field, row, factor)
        }))
    }

    /// Writes `weight * self` as weighted rows, and returns the constant that goes with them.
    pub(crate) fn expand<'a>(
        &'a self,
        mut weight: u64,
        modulus: u64,
        rows: &mut Vec<(&'a Row, u64)>,
    ) -> u64 {
        let mut offset = 0;
        for digit in &self.digits {
            rows.push((&digit.words, weight));
            offset = (offset + modular::mul(digit.offset.into(), weight, modulus)) % modulus;
            weight = modular::mul(weight, digit.radix, modulus);
        }
        modular::neg(offset, modulus)
    }

    /// One of the integers, which must fit in 64 bits.
    #[inline]
    pub fn get(&self, index: usize) -> i64 {
        self.digits.iter().rev().fold(0, |high, digit| high * digit.radix as i64 + digit.at(index))
    }

    /// All the integers, which must fit in 64 bits. It is fastest where they have one digit.
    #[inline]
    pub fn small_values(&self) -> impl Iterator<Item = i64> {
        let (first, is_whole) = (&self.digits[0], self.digits.len() == 1);
        let (words, offset) = (first.words.narrow().iter().enumerate(), i64::from(first.offset));
        words.map(move |(at, &word)| if is_whole { i64::from(word) - offset } else { self.get(at) })
    }

    /// All the integers, which must have from two to four digits.
    #[inline]
    pub fn wide_values(&self) -> impl Iterator<Item = i128> {
        assert!((2..=4).contains(&self.digits.len()));
        // An absent digit is the first one again, at a weight of zero.
        let digit = |index: usize| self.digits.get(index).unwrap_or(&self.digits[0]);
        let radix =
            |index: usize| if index + 1 < self.digits.len() { digit(index).radix } else { 0 };
        let (low, middle, high) = (radix(0), u128::from(radix(0) * radix(1)), radix(2));
        let join = move |[a, b, c, d]: [u32; 4]| {
            let pair =
                |first: u32, second: u32, radix| u64::from(first) + u64::from(second) * radix;
            (u128::from(pair(a, b, low)) + u128::from(pair(c, d, high)) * middle) as i128
        };
        let offset = join([0, 1, 2, 3].map(|index| digit(index).offset));
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| digit(index).words.narrow());
        (a.iter().zip(b).zip(c.iter().zip(d)))
            .map(move |((&a, &b), (&c, &d))| join([a, b, c, d]) - offset)
    }

    /// One of the integers, modulo `modulus`.
    pub fn residue(&self, index: usize, modulus: u64) -> u64 {
        self.digits.iter().rev().fold(0, |high, digit| {
            modular::reduce(
                modular::mul(high, digit.radix, modulus) as i64 + digit.at(index),
                modulus,
            )
        })
    }

    /// The base-2 logarithm of the greatest magnitude, or 0 if all are zero.
    pub fn magnitude_bits(&self) -> f64 {
        let is_used = |digit: &Digit| digit.words.narrow().iter().any(|&word| word != digit.offset);
        let Some(top) = self.digits.iter().rposition(is_used) else { return 0.0 };
        // Five digits hold more than a double can tell apart, and far less than overflows it.
        let (low, high) = self.digits[..=top].split_at(top.saturating_sub(4));
        let value = |index| {
            high.iter()
                .rev()
                .fold(0.0, |sum, digit| sum * digit.radix as f64 + digit.at(index) as f64)
        };
        let length = high[0].words.narrow().len();
        let greatest = (0..length).map(|index| value(index).abs()).fold(1.0, f64::max);
        greatest.log2() + low.iter().map(|digit| (digit.radix as f64).log2()).sum::<f64>()
    }
}

impl Digit {
    #[inline]
    fn at(&self, index: usize) -> i64 {
        i64::from(self.words.narrow()[index]) - i64::from(self.offset)
    }
}

impl Zeroize for Balanced {
    fn zeroize(&mut self) {
        self.digits.iter_mut().for_each(|digit| digit.words.zeroize());
    }
}
