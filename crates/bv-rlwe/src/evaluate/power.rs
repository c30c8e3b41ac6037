//! Powers with a public exponent.

use quintet_traits::{BigInt, Error, Evaluate, Interval, Result};

use super::{Evaluator, Operand};
use crate::ring::is_prime;

const OPERATION: &str = "a power";

impl<V: Operand> Evaluator<V> {
    /// Each value to the power `exponent`, in the least depth: `ceil(log2 exponent)`. Zero to the
    /// power of zero is one.
    pub fn pow(&self, x: &V, exponent: u64) -> Result<V> {
        let (from, t) = (&self.accept(x)?.content, x.bound().t);
        if from.is_an_integer() {
            return self.repeated_product(x, exponent);
        }
        from.require_separate_values(OPERATION)?;
        // Powers repeat: those of bits at once, those of signs in twos, and others as Fermat says.
        let period = match &from.range {
            _ if from.holds_bits(t) => Some(1),
            Some(range) if range.magnitude() <= BigInt::from(1) => Some(2),
            Some(_) if exponent >= u64::BITS.into() => {
                let reason = "a value could pass 64 bits";
                return Err(Error::Unsupported { operation: OPERATION, reason });
            }
            _ => is_prime(t).then(|| t - 1),
        };
        let least = period.filter(|_| exponent > 0).map_or(exponent, |it| (exponent - 1) % it + 1);
        let range = from.range.as_ref().map(|range| {
            let exponent = if exponent < u64::BITS.into() { exponent } else { least } as u32;
            let ends = Interval::new(range.start().pow(exponent), range.end().pow(exponent));
            if exponent > 0 && range.contains(&BigInt::ZERO) { ends.with_zero() } else { ends }
        });
        // Checked first, so that a range too wide is not reported as noise.
        let x = self.with_range(x.clone(), range.clone(), OPERATION)?;
        self.with_range(self.repeated_product(&self.wrapping(x), least)?, range, OPERATION)
    }

    /// Takes in the squares from the lowest on, so that none waits for a deeper product.
    fn repeated_product(&self, x: &V, exponent: u64) -> Result<V> {
        let (mut square, mut product) = (x.clone(), None);
        for bit in 0..u64::BITS - exponent.leading_zeros() {
            if bit > 0 {
                square = self.mul(&square, &square)?;
            }
            if exponent >> bit & 1 == 1 {
                product = Some(product.map_or(Ok(square.clone()), |it| self.mul(&it, &square))?);
            }
        }
        product.map_or_else(|| self.polynomial(x, &[1]), Ok)
    }
}
