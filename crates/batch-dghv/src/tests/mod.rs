//! Bounds, against figures worked by hand on sets small enough for that.

mod evaluation;
mod noise;
mod stored_values;

use quintet_agcd::{Integer, SlotLayout};

use crate::Settings;
use crate::values::Values;

/// Three slots, with noise of up to 16 in the key and weights of up to 64 on its 11 zeros.
fn tiny(moduli: [u32; 3]) -> Settings {
    Settings {
        layout: SlotLayout { slots: 3, rho: 4, eta: 64, gamma: 4096, squashing: None },
        values: Values { moduli: moduli.map(Integer::from).into(), inputs: None },
        tau: 11,
        alpha: 6,
        margin: None,
    }
}

/// The magnitude that has these bits.
fn size(bits: f64) -> u64 {
    bits.exp2().round() as u64
}
