//! Remainders of very long integers by a secret that is long too.

use rug::Integer;
use rug::ops::RemRounding;
use zeroize::Zeroizing;

use super::Secret;
use super::convolution::{Convolution, Shape, Spectrum};

/// Below this many bits, GMP's division is faster.
const CROSSOVER_BITS: u32 = 8_000;

/// A secret divisor, prepared for dividends of up to a given length.
pub struct Divisor {
    value: Secret,
    folding: Option<Folding>,
}

/// A dividend is cut into blocks, and each is multiplied by the residue of its place value.
struct Folding {
    convolution: Convolution,
    block_digits: usize,
    places: Vec<Zeroizing<Spectrum>>,
}

impl Divisor {
    /// Prepares a positive divisor for dividends of `dividend_bits`.
    pub fn new(value: Secret, dividend_bits: u64) -> Self {
        let bits = u64::from(value.significant_bits());
        let fits = |shape: &Shape| {
            shape.digits(bits) <= shape.length / 2
                && 2 * shape.digits(dividend_bits) as u64 <= shape.room()
        };
        let pays = bits >= u64::from(CROSSOVER_BITS) && dividend_bits >= 6 * bits;
        let folding = pays.then(|| Shape::cheapest(256, fits)).flatten().map(|shape| {
            let block_digits = shape.length - shape.digits(bits);
            let blocks = shape.digits(dividend_bits).div_ceil(block_digits);
            let step =
                Secret::new((Integer::from(1) << (block_digits as u32 * shape.width)) % &*value);
            let next =
                |place: &Secret| Some(Secret::new(&*Secret::new(&**place * &*step) % &*value));
            let (convolution, places) =
                (Convolution::new(shape), std::iter::successors(Some(Secret::new(1)), next));
            let places = places
                .take(blocks)
                .map(|place| Zeroizing::new(convolution.transform(&place)))
                .collect();
            Folding { convolution, block_digits, places }
        });
        Self { value, folding }
    }

    /// The divisor itself.
    pub fn value(&self) -> &Integer {
        &self.value
    }

    /// The least non-negative remainder.
    pub fn remainder(&self, dividend: &Integer) -> Secret {
        let folded = self.folding.as_ref().and_then(|folding| folding.fold(dividend));
        Secret::new(folded.as_deref().unwrap_or(dividend).rem_euc(&*self.value))
    }
}

impl Folding {
    /// A short integer with the same remainder, unless the dividend is longer than was prepared for.
    fn fold(&self, dividend: &Integer) -> Option<Secret> {
        let Self { convolution, block_digits, places } = self;
        if convolution.shape.digits(dividend.significant_bits().into())
            > places.len() * block_digits
        {
            return None;
        }
        let mut sum = Spectrum::new();
        for (place, start) in places.iter().zip((0..).step_by(*block_digits)) {
            let block = convolution.transform_digits(dividend, start..start + block_digits);
            convolution.accumulate(&mut sum, &[(&block, place)]);
        }
        Some(Secret::new(convolution.recover(sum)))
    }
}
