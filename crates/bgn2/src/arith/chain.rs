//! Multiples by doubling and adding, one addition at a time, in any representation of a group.

use ark_ff::PrimeField;

use super::scalar::sparse_digits;

pub(super) enum Step {
    Double,
    /// The entry at `index` among the [`odd_multiples`] of the base of this number.
    Add {
        base: usize,
        index: usize,
        subtract: bool,
    },
}

/// `base` times 1, 3 and so on, for every digit of `width` bits.
pub(super) fn odd_multiples<T>(
    base: T,
    double: T,
    width: usize,
    add: impl Fn(&T, &T) -> T,
) -> Vec<T> {
    let mut table = Vec::with_capacity(1 << (width - 2));
    table.push(base);
    for index in 1..1 << (width - 2) {
        table.push(add(&table[index - 1], &double));
    }
    table
}

/// The steps from the identity to the sum of each scalar times its base. The first is an addition.
pub(super) fn steps<'a, F: PrimeField>(
    scalars: impl Iterator<Item = &'a F>,
    width: usize,
    mut take: impl FnMut(Step),
) {
    let digits: Vec<_> = scalars.map(|it| sparse_digits(it, width)).collect();
    let mut has_begun = false;
    for place in (0..digits.iter().map(|it| it.len()).max().unwrap_or(0)).rev() {
        if has_begun {
            take(Step::Double);
        }
        for (base, digits) in digits.iter().enumerate() {
            if let Some(&digit) = digits.get(place).filter(|it| **it != 0) {
                take(Step::Add {
                    base,
                    index: usize::from(digit.unsigned_abs() / 2),
                    subtract: digit < 0,
                });
                has_begun = true;
            }
        }
    }
}
