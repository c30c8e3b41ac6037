//! Finding the least length that is enough.

use crate::Construction;

/// The least number from `start` to about 2^40 that `suffices`, where every larger one does too.
pub fn least(start: u64, mut suffices: impl FnMut(u64) -> bool) -> Option<u64> {
    let reach = (0..=40).find(|&bits| suffices(start + (1 << bits) - 1))?;
    let (mut low, mut high) = (start + (1 << reach >> 1), start + (1 << reach) - 1);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if suffices(middle) { (low, middle) } else { (middle + 1, high) };
    }
    Some(high)
}

/// The settings of the least noise that rates `security` bits. `with_noise` gives `None` once the
/// integers are too long, which ends the search.
pub fn least_noise<C: Construction>(
    security: u32,
    with_noise: impl Fn(u64) -> Option<C>,
) -> Option<C> {
    let resists = |it: &C| it.security().bits() >= f64::from(security);
    let rho = least(1, |rho| with_noise(rho).is_none_or(|it| resists(&it)))?;
    with_noise(rho).filter(resists)
}

#[cfg(test)]
#[test]
fn the_least_is_found() {
    for target in [0, 5, 6, 7, 8, 9, 1000, 1 << 39] {
        assert_eq!(least(5, |it| it >= target), Some(target.max(5)));
    }
    assert_eq!(least(5, |_| false), None);
}
