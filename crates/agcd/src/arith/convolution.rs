//! Integer products as convolutions of digits, modulo two to four primes of 30 bits.

use std::ops::Range;

use quintet_ring::{Balanced, Field, NARROW_BITS, Poly, Row, primes_below};
use rug::Integer;
use rug::integer::Order;
use zeroize::Zeroizing;

/// A run of an integer's digits, transformed.
pub(crate) type Spectrum = Poly;

/// The longest transform for which there are still four primes near 2^30.
const MOST_LENGTH_BITS: u32 = 22;

/// A transform length, its primes and a digit width.
#[derive(Clone)]
pub(super) struct Shape {
    pub(super) length: usize,
    pub(super) width: u32,
    primes: Vec<u64>,
}

impl Shape {
    /// The digits that an integer of `bits` takes. They are signed, so the top one may carry.
    pub(super) fn digits(&self, bits: u64) -> usize {
        (bits / u64::from(self.width)) as usize + 1
    }

    /// The memory of one spectrum.
    pub(super) fn bytes(&self) -> u64 {
        (self.length * self.primes.len() * size_of::<u32>()) as u64
    }

    /// How many products of two digits one coefficient can sum without wrapping.
    pub(super) fn room(&self) -> u64 {
        let half: u128 = self.primes.iter().map(|&prime| u128::from(prime)).product::<u128>() / 2;
        u64::try_from(half >> (2 * (self.width - 1))).unwrap_or(u64::MAX)
    }

    /// The cheapest shape of `least_length` or more whose digits `fit`, at the widest that do.
    pub(super) fn cheapest(least_length: usize, fit: impl Fn(&Self) -> bool) -> Option<Self> {
        let best_at = |length: usize| {
            let primes: Vec<_> = primes_below(length, 1 << NARROW_BITS).take(4).collect();
            let widest = |count: usize| {
                let shape = |width| Self { length, width, primes: primes[..count].into() };
                (16..=56).rev().map(shape).find(&fit)
            };
            (2..=primes.len()).find_map(widest)
        };
        // A longer transform over fewer primes never costs less.
        (least_length.ilog2()..=MOST_LENGTH_BITS).find_map(|bits| best_at(1 << bits))
    }
}

/// The tables of a [`Shape`]. Products wrap modulo `2^(width * length) + 1`.
pub(super) struct Convolution {
    pub(super) shape: Shape,
    fields: Vec<Field>,
}

impl Convolution {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            fields: shape.primes.iter().map(|&prime| Field::new(shape.length, prime)).collect(),
            shape,
        }
    }

    /// The same digits at half the length.
    pub(super) fn halved(&self) -> Self {
        Self::new(Shape { length: self.shape.length / 2, ..self.shape.clone() })
    }

    pub(super) fn transform(&self, value: &Integer) -> Spectrum {
        self.transform_digits(value, 0..self.shape.digits(value.significant_bits().into()))
    }

    /// Transforms some of the digits, each of magnitude at most `2^(width - 1)`.
    pub(super) fn transform_digits(&self, value: &Integer, digits: Range<usize>) -> Spectrum {
        assert!(digits.len() <= self.shape.length);
        let (limbs, width) = (value.as_limbs(), self.shape.width);
        let limb = |index: usize| u128::from(limbs.get(index).copied().unwrap_or(0));
        // A digit whose top bit is set counts as negative, and the next one makes up for it.
        let digit = |index: usize| {
            if index >= digits.len() {
                return 0;
            }
            let below = (digits.start + index) * width as usize + 63;
            let pair = limb((below / 64).wrapping_sub(1)) | limb(below / 64) << 64;
            let window = (pair >> (below % 64)) as i64;
            (window << (63 - width) >> (64 - width)) + (window & 1)
        };
        let digits = Zeroizing::new(Balanced::from_fn(self.shape.length, 1 << (width - 1), digit));
        let sign = |field: &Field| if value.is_negative() { field.prime() - 1 } else { 1 };
        self.fields.iter().map(|field| field.lift(&[(&digits, sign(field))])).collect()
    }

    /// Adds the pairs' products to `sum`, for which an empty spectrum stands for zero.
    pub(super) fn accumulate(&self, sum: &mut Spectrum, pairs: &[(&Spectrum, &Spectrum)]) {
        let keep = u64::from(!sum.is_empty());
        for (index, field) in self.fields.iter().enumerate() {
            if keep == 0 {
                sum.push(field.scratch());
            }
            let rows: Vec<(&Row, &Row)> =
                pairs.iter().map(|(a, b)| (&a[index], &b[index])).collect();
            field.update(&mut sum[index], keep, &[], &rows);
        }
    }

    /// The sum of the pairs' products.
    pub(super) fn multiply(&self, pairs: &[(&Spectrum, &Spectrum)]) -> Integer {
        let mut sum = Spectrum::new();
        self.accumulate(&mut sum, pairs);
        self.recover(sum)
    }

    /// The integer whose uncarried digits `spectrum` transforms.
    pub(super) fn recover(&self, spectrum: Spectrum) -> Integer {
        let Shape { length, width, .. } = self.shape;
        let rows = self.fields.iter().zip(spectrum).map(|(field, row)| (field, row, 1));
        let coefficients = Zeroizing::new(Balanced::from_rows(rows));
        let low_limbs = length * width as usize / 64;
        let mut limbs = Zeroizing::new(vec![0u64; low_limbs + 2]);
        let (mut carry, mut pending, mut position) = (0i128, 0u64, 0);
        for coefficient in coefficients.wide_values() {
            carry += coefficient;
            let digit = carry as u64 & ((1 << width) - 1);
            // Both shifts are below 64, and saying so spares the compiler the other case.
            carry >>= width % 64;
            let placed = u128::from(pending) | u128::from(digit) << (position % 64);
            limbs[position / 64] = placed as u64;
            let is_full = position % 64 + width as usize >= 64;
            pending = if is_full { (placed >> 64) as u64 } else { placed as u64 };
            position += width as usize;
        }
        limbs[low_limbs..].copy_from_slice(&[carry as u64, (carry >> 64) as u64]);
        if carry >= 0 {
            return Integer::from_digits(&limbs, Order::Lsf);
        }
        limbs.iter_mut().for_each(|limb| *limb = !*limb);
        !Integer::from_digits(&limbs, Order::Lsf)
    }
}
