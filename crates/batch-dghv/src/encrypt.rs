//! Public-key encryption (sections 3.1 and 4.1).

use quintet_agcd::arith::Source;
use quintet_agcd::{Budget, Integer};
use quintet_traits::BigInt;

use crate::Settings;
use crate::keys::Public;

impl Public {
    pub(crate) fn encrypt(
        &self,
        settings: &Settings,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        let mut sum = self.units.weighted_sum(&settings.values.spread(values), budget)
            + self.zeros.wide_sum(settings.alpha, source, budget);
        if let Some((spikes, margin)) = self.spikes.as_ref().zip(settings.margin) {
            sum += spikes.wide_sum(settings.alpha + margin, source, budget);
        }
        self.modulus.reduce(sum)
    }
}
