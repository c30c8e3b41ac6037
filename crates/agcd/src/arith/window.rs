//! A few limbs from the middle of a long product, in linear time.

/// The pairs of limbs whose indices add up to `column`.
fn column<'a>(a: &'a [u64], b: &'a [u64], column: usize) -> impl Iterator<Item = (u64, u64)> + 'a {
    let skipped = (column + 1).saturating_sub(b.len()).min(a.len());
    let partners = &b[..(column + 1).min(b.len())];
    a[skipped..].iter().copied().zip(partners.iter().rev().copied())
}

/// The top limb of `a * fraction` modulo 1, where `fraction` has its point above its last limb.
///
/// The carries from further down are left out, so it falls short by at most `2 * a.len() + 1`.
pub fn top_of_product(a: &[u64], fraction: &[u64]) -> u64 {
    let (mut above, mut low_halves, mut high_halves) = (0, 0u64, 0u64);
    // One pass serves both columns: each limb of the fraction meets two neighbouring limbs of `a`.
    for (&own, &limb) in a.iter().chain(&[0]).zip(fraction.iter().rev()) {
        low_halves = low_halves.wrapping_add(own.wrapping_mul(limb));
        high_halves =
            high_halves.wrapping_add(((u128::from(above) * u128::from(limb)) >> 64) as u64);
        above = own;
    }
    low_halves.wrapping_add(high_halves)
}

/// Fills `window` with the top limbs of `a * fraction` modulo 1, the least significant first.
///
/// They fall short by at most `2 * a.len() + 1` in the first of them.
pub fn product_window(a: &[u64], fraction: &[u64], window: &mut [u64]) {
    let first = fraction.len() - window.len();
    let mut carry = 0u128;
    for index in first.saturating_sub(1)..fraction.len() {
        let mut overflows = 0u64;
        for (a, b) in column(a, fraction, index) {
            let (sum, overflow) = carry.overflowing_add(u128::from(a) * u128::from(b));
            (carry, overflows) = (sum, overflows + u64::from(overflow));
        }
        if let Some(place) = index.checked_sub(first) {
            window[place] = carry as u64;
        }
        carry = carry >> 64 | u128::from(overflows) << 64;
    }
}
