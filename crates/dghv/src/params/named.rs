//! Parameter sets with names.

use quintet_agcd::{BOXES, RecryptMethod, SlotLayout, Squashing};
use quintet_traits::KeyOptions;

use crate::{Dghv, Settings};

/// The paper's Table 1. It gives no alpha or rho', so those follow its section 3.2.
pub(crate) fn named_sets() -> Vec<(&'static str, Dghv)> {
    let sets = [
        // name, label, rho, eta, gamma, beta, Theta
        ("insecure-test", 16, 8, 704, 20_000, 4, 45),
        ("insecure-toy", 42, 16, 1088, 160_000, 12, 144),
        ("insecure-small", 52, 24, 1632, 860_000, 23, 533),
        ("insecure-medium", 62, 32, 2176, 4_200_000, 44, 1972),
        ("insecure-large", 72, 39, 2652, 19_000_000, 88, 7897),
    ];
    let build = |(name, label, rho, eta, gamma, beta, theta): (_, u64, _, _, _, _, usize)| {
        let (box_size, method) = (theta.div_ceil(BOXES), RecryptMethod::FiveProducts);
        let squashing = Some(Squashing { slots: 1, box_size, rho, method });
        let layout = SlotLayout { slots: 1, rho, eta, gamma, squashing };
        (
            name,
            Dghv::planned(
                Settings { layout, beta, alpha: label, blinding: 4 * label },
                KeyOptions::none(),
            ),
        )
    };
    sets.map(build).into()
}
