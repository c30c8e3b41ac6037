//! The public key's material (section 3.1).

use quintet_agcd::arith::{Modulus, Source};
use quintet_agcd::{Compressed, Progress, SlotSecret};

use crate::Settings;

/// x0, and the two vectors of near multiples whose quadratic form hides a message.
pub struct QuadraticForm {
    pub(crate) modulus: Modulus,
    pub(crate) vectors: [Compressed; 2],
}

impl QuadraticForm {
    pub(crate) fn generate(
        settings: &Settings,
        secret: &SlotSecret,
        modulus: &Modulus,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> Self {
        let (layout, count) = (settings.layout, settings.beta as usize);
        let noise = |_, source: &mut Source| source.signed(layout.rho);
        let vectors = [(); 2].map(|()| {
            Compressed::generate(
                layout.lengths(),
                secret.primes.divisor(),
                count,
                source,
                progress,
                noise,
            )
        });
        Self { modulus: Modulus::new(modulus.value().clone()), vectors }
    }
}
