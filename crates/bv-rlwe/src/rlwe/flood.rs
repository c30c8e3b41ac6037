//! How wide the noise must be that drowns another.

use quintet_traits::{Error, Result};

use super::Bound;
use crate::noise::Noise;
use crate::params::Params;

/// Two computations with one result and one bound are within 2^-40 in statistical distance.
const STATISTICAL_BITS: f64 = 40.0;

const RELEASING: &str = "releasing";

/// The bits of a flood, in multiples of `t`, that hides `revealed` coefficients of this noise.
pub(crate) fn flood_bits(hidden: Noise, t: u64, revealed: u64) -> u32 {
    let multiples = hidden.coefficient - libm::log2(t as f64);
    (multiples + STATISTICAL_BITS + libm::log2(revealed.max(1) as f64)).ceil() as u32
}

/// `t` times a flood of `bits`.
pub(crate) fn flood_noise(params: &Params, t: u64, bits: u32) -> Noise {
    Noise::bounded(t as f64, params.degree(), params.degree()).shifted(bits.into())
}

impl Bound {
    /// How many coefficients of the phase it takes to read the values.
    pub(crate) fn coefficients_read(&self, params: &Params) -> usize {
        if self.has_slots() { params.degree() } else { self.content.count }
    }

    /// The bits of the flood on each piece of a decryption share, if those of all pieces fit.
    pub(crate) fn holders_flood(&self, params: &Params, revealed: u64) -> Result<u32> {
        self.check_modulus(params.t(), RELEASING)?;
        if self.parts > 2 || !self.content.clean || self.content.is_an_integer() {
            let reason = "it must first go through the evaluator's `for_release`";
            return Err(Error::Unsupported { operation: RELEASING, reason });
        }
        // The flood must hide the noise once the message is taken from it.
        let hidden = self.noise.plus(self.content.message_noise(params, self.t, self.factor));
        let bits = flood_bits(hidden, self.t, revealed.max(self.coefficients_read(params) as u64));
        self.released(params, bits).map(|_| bits)
    }

    /// The bound on the phase that decryption shares with floods of `bits` add up to.
    pub(crate) fn released(&self, params: &Params, bits: u32) -> Result<Self> {
        let pieces = params.committee(RELEASING)?.piece_count() as u64;
        let bound =
            self.with_noise(self.noise.plus(flood_noise(params, self.t, bits).scaled(pieces)));
        if bound.fits() {
            return Ok(bound);
        }
        Err(Error::NoiseExceeded {
            operation: RELEASING,
            needed_bits: bound.noise.coefficient,
            limit_bits: bound.limit_bits,
            advice: "the holders' floods need room: plan with `build_for`, and rehearse `for_release` there",
        })
    }
}
