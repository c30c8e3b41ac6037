//! Public-key encryption (sections 3.1 and 4.1).

use quintet_agcd::arith::Source;
use quintet_agcd::{Budget, Compressed, Integer};
use quintet_traits::BigInt;

use crate::Settings;
use crate::keys::Public;

impl Settings {
    /// The sum of each slot's residue times its unit.
    pub(crate) fn embed_with(
        &self,
        units: &Compressed,
        values: &[BigInt],
        budget: &Budget,
    ) -> Integer {
        units.weighted_sum(&self.values.spread(values), budget)
    }
}

impl Public {
    pub(crate) fn encrypt(
        &self,
        settings: &Settings,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        let mut sum = settings.embed_with(&self.units, values, budget)
            + self.zeros.wide_sum(settings.alpha, source, budget);
        if let Some((spikes, margin)) = self.spikes.as_ref().zip(settings.margin) {
            sum += spikes.wide_sum(settings.alpha + margin, source, budget);
        }
        self.modulus.reduce(sum)
    }
}
