//! Multiples by doubling and adding, one addition at a time, in any representation of a group.

use ark_ff::PrimeField;

use super::scalar::{VARIABLE_WINDOW, sparse_digits};

const TABLE_LENGTH: usize = 1 << (VARIABLE_WINDOW - 2);

/// `base` times 1, 3 and so on, for every digit.
pub(super) fn odd_multiples<T>(base: T, double: T, add: impl Fn(&T, &T) -> T) -> Vec<T> {
    let mut table = Vec::with_capacity(TABLE_LENGTH);
    table.push(base);
    for index in 1..TABLE_LENGTH {
        table.push(add(&table[index - 1], &double));
    }
    table
}

/// The sum of a multiple of each of several bases, from the identity on. `add` is given an index
/// into their [`odd_multiples`], laid end to end, and whether to subtract.
pub(super) fn interleave<T, F: PrimeField>(
    mut sum: T,
    scalars: &[&F],
    double: impl Fn(&mut T),
    add: impl Fn(&mut T, usize, bool),
) -> T {
    let digits: Vec<_> = scalars.iter().map(|it| sparse_digits(*it, VARIABLE_WINDOW)).collect();
    let mut has_begun = false;
    for place in (0..digits.iter().map(|it| it.len()).max().unwrap_or(0)).rev() {
        if has_begun {
            double(&mut sum);
        }
        for (base, digits) in digits.iter().enumerate() {
            if let Some(&digit) = digits.get(place).filter(|it| **it != 0) {
                add(
                    &mut sum,
                    base * TABLE_LENGTH + usize::from(digit.unsigned_abs() / 2),
                    digit < 0,
                );
                has_begun = true;
            }
        }
    }
    sum
}
