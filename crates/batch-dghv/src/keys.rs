//! The keys' material (sections 3.1 and 4.1).

use std::sync::Arc;

use quintet_agcd::arith::{Modulus, Secret, Source};
use quintet_agcd::{Compressed, Integer, Progress, SlotEvaluation, SlotSecret};
use quintet_traits::KeyOptions;

use crate::Settings;

/// The public key's material.
pub struct Public {
    pub(crate) modulus: Modulus,
    /// The `x'_i`: encryptions of a one in each slot.
    pub(crate) units: Arc<Compressed>,
    /// The `x_i`: encryptions of zero.
    pub(crate) zeros: Compressed,
    /// Section 4's `Pi_i`, whose multiples make each slot's noise independent of the others'.
    pub(crate) spikes: Option<Compressed>,
}

/// The evaluator's material. The units let clear vectors enter a computation.
pub struct Evaluation {
    pub(crate) shared: SlotEvaluation,
    pub(crate) units: Arc<Compressed>,
}

impl Settings {
    /// An integer that is `offset(slot)` plus noise of `bits` times the slot's modulus, in every slot.
    pub(crate) fn noisy(
        &self,
        secret: &SlotSecret,
        bits: u64,
        source: &mut Source,
        offset: impl Fn(usize) -> Secret,
    ) -> Secret {
        secret.primes.combine(|slot| {
            Secret::new(&*offset(slot) + &*source.signed(bits) * &self.values.moduli[slot])
        })
    }

    pub(crate) fn generate_keys(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SlotSecret, Public, Evaluation) {
        let (secret, shared) = self.layout.generate(options, source, progress);
        let mut array = |count: usize, bits: u64, diagonal: Integer| {
            let offset =
                |on_diagonal| if on_diagonal { Secret::new(&diagonal) } else { Secret::default() };
            let residue = |index, source: &mut Source| {
                self.noisy(&secret, bits, source, |slot| offset(slot == index))
            };
            Compressed::generate(
                self.layout.lengths(),
                secret.primes.divisor(),
                count,
                source,
                progress,
                residue,
            )
        };
        let units = Arc::new(array(self.primes(), self.rho(), 1.into()));
        let zeros = array(self.tau as usize, self.zero_noise_bits(), 0.into());
        let spikes = self.margin.map(|margin| {
            array(self.primes(), self.rho(), Integer::from(2) << (self.rho() + margin) as u32)
        });
        let public = Public {
            modulus: Modulus::new(shared.modulus.value().clone()),
            units: units.clone(),
            zeros,
            spikes,
        };
        (secret, public, Evaluation { shared, units })
    }
}
