//! Hiding how a result was computed, by drowning its noise.

use quintet_traits::{Rerandomize, Result};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::{Evaluator, Operand};
use crate::ring::sample::Sampler;
use crate::rlwe::Bound;
use crate::rlwe::content::Encoding;
use crate::rlwe::flood::{flood_bits, flood_noise};

const OPERATION: &str = "re-randomising";

impl<V: Operand> Evaluator<V> {
    /// The bound after adding an encryption of zero and t times uniform noise, and that noise's bits.
    /// `revealed` counts the coefficients of all that the key holder will see.
    pub(crate) fn flooded_bound(&self, from: &Bound, revealed: u64) -> (Bound, u32) {
        let params = self.params();
        let mut hidden = from.noise.plus(params.public_noise());
        if !from.content.clean {
            hidden = hidden.plus(from.content.message_noise(params, from.t, 1));
        }
        let bits = flood_bits(hidden, from.t, revealed);
        (from.with_noise(hidden.plus(flood_noise(params, from.t, bits))), bits)
    }

    /// Whether the key holder could decrypt, or a committee could after adding its floods.
    pub(super) fn can_be_read(&self, bound: &Bound, revealed: u64) -> bool {
        match self.params().settings.committee {
            Some(_) => bound.holders_flood(self.params(), revealed).is_ok(),
            None => bound.fits(),
        }
    }

    /// The [flooded bound](Self::flooded_bound) at the level that re-randomising takes.
    pub(crate) fn rerandomized_bound(&self, from: &Bound) -> Result<(Bound, u32)> {
        from.check_modulus(self.params().t(), OPERATION)?;
        let (params, relinearized) = (self.params(), self.relinearized_bound(from));
        let at = |level| {
            self.flooded_bound(
                &self.settled_bound(&relinearized, from, level),
                params.degree() as u64,
            )
        };
        // The encryption of zero is noisier than a rounding, so the lowest level may not be the best.
        let levels = relinearized.lowest_free_level(params)..from.level;
        let flooded = levels
            .map(at)
            .find(|(bound, _)| self.can_be_read(bound, params.degree() as u64))
            .unwrap_or_else(|| at(from.level));
        flooded.0.check(OPERATION)?;
        Ok(flooded)
    }
}

/// It takes 40 bits of budget, and one more for each doubling of n. Slots that held partial sums
/// come out uniform. An [integer](crate::BvRlwe::encode_integer) still shows its uncarried digits.
impl<V: Operand> Rerandomize<V> for Evaluator<V> {
    fn rerandomize(&self, value: &V, rng: &mut dyn CryptoRng) -> Result<V> {
        let (bound, bits) = self.rerandomized_bound(self.accept(value)?)?;
        let value = self.settle(value, bound.level, OPERATION)?;
        self.finish(OPERATION, bound, || {
            let (params, from, mut sampler) = (self.params(), value.bound(), Sampler::new(rng));
            let flood = sampler.flood(params.degree(), bits);
            let filler =
                (from.content.encoding == Encoding::Slots && !from.content.clean).then(|| {
                    let slot = |index| {
                        if index < from.content.count { 0 } else { sampler.below(from.t) as i64 }
                    };
                    let values = Zeroizing::new((0..params.degree()).map(slot).collect::<Vec<_>>());
                    Zeroizing::new(params.slots().encode(&values))
                });
            let extra: Vec<_> =
                filler.iter().map(|it| (&**it, 1)).chain([(&*flood, from.t)]).collect();
            let mut parts = self.held().public.mask(&extra, from.level, &mut sampler);
            for (part, own) in parts.iter_mut().zip(value.polys()) {
                let rows = part.iter_mut().zip(own).zip(params.fields());
                rows.for_each(|((row, own), field)| field.add_assign(row, own));
            }
            parts.into()
        })
    }
}
