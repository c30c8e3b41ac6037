//! Parameter sets with names.

use quintet_agcd::{BOXES, Integer, RecryptMethod, SlotLayout, Squashing};
use quintet_traits::KeyOptions;

use crate::values::Values;
use crate::{BatchDghv, Settings};

/// The paper's Table 1. The other lengths are the least that its section 4.2 allows.
pub(crate) fn named_sets() -> Vec<(&'static str, BatchDghv)> {
    let sets = [
        // name, label, l, rho, eta, gamma, tau, Theta
        ("insecure-test", 16, 5, 8, 400, 16_000, 50, 45),
        ("insecure-small", 52, 37, 41, 1558, 900_000, 661, 555),
        ("insecure-medium", 62, 138, 56, 2128, 4_600_000, 2410, 2070),
        ("insecure-large", 72, 531, 71, 2698, 21_000_000, 8713, 7965),
    ];
    let build =
        |(name, label, slots, rho, eta, gamma, tau, theta): (_, u64, _, _, _, u64, _, usize)| {
            let squashing =
                Squashing { slots, box_size: theta / BOXES, rho, method: RecryptMethod::CarrySave };
            let settings = Settings {
                layout: SlotLayout { slots, rho, eta, gamma, squashing: Some(squashing) },
                values: Values { moduli: vec![Integer::from(2); slots].into(), inputs: None },
                tau,
                alpha: (gamma + label).div_ceil(tau),
                margin: Some(label),
            };
            (name, BatchDghv::planned(settings, KeyOptions::none()))
        };
    sets.map(build).into()
}
