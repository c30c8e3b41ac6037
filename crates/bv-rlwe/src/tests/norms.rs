//! The norm inequalities, against every small polynomial.

use super::*;
use crate::noise::Squares;

/// The three norms, straight from their definitions.
fn measure(polynomial: &[i64], degree: usize) -> Noise {
    norms([
        greatest_square_at_a_root(polynomial, degree).sqrt(),
        (polynomial.iter().map(|it| it * it).sum::<i64>() as f64).sqrt(),
        polynomial.iter().map(|it| it.abs()).max().unwrap() as f64,
    ])
}

#[test]
fn bounded_coefficients_reach_their_bound_and_never_pass_it() {
    for count in 1..=8 {
        let bound = Noise::bounded(3.0, count, 8);
        let signs = every_list(&[-3, 3], count);
        assert!(signs.iter().all(|it| bound.shifted(1e-9).covers(measure(it, 8))), "{count}");
        let reached = measure(&vec![3; count], 8);
        // Only one term, or all eight, can line up as well as the canonical bound supposes.
        let canonical = if matches!(count, 1 | 8) { reached.canonical } else { bound.canonical };
        assert_close(bound, Noise { canonical, ..reached });
    }
}

#[test]
fn sums_and_products_of_any_two_polynomials_stay_within_their_bounds() {
    let all = every_list(&[-2, 1, 3], 4).into_iter().map(|it| (measure(&it, 4), it));
    let all: Vec<_> = all.step_by(2).collect();
    for (a_norms, a) in &all {
        for (b_norms, b) in &all {
            let sum: Vec<_> = a.iter().zip(b).map(|(x, y)| x + y).collect();
            let holds = |bound: Noise, it: &[i64]| bound.shifted(1e-9).covers(measure(it, 4));
            assert!(holds(a_norms.plus(*b_norms), &sum), "{a:?} + {b:?}");
            assert!(holds(a_norms.times(*b_norms), &product(a, b, 4)), "{a:?} * {b:?}");
        }
    }
}

#[test]
fn sums_products_and_multiples_give_the_figures_of_the_manual() {
    let (a, b) = (norms([20.0, 6.0, 3.0]), norms([11.0, 7.0, 5.0]));
    assert_close(a.plus(b), norms([31.0, 13.0, 8.0]));
    // The length is the lesser of 20 * 7 and 6 * 11, and a coefficient at most 6 * 7.
    assert_close(a.times(b), norms([220.0, 66.0, 42.0]));
    assert_close(b.times(a), norms([220.0, 66.0, 42.0]));
    assert_close(a.scaled(5), norms([100.0, 30.0, 15.0]));
}

#[test]
fn one_smaller_norm_is_enough_not_to_cover() {
    assert!(norms([4.0; 3]).covers(norms([4.0, 3.0, 2.0])));
    for larger in [[5.0, 4.0, 4.0], [4.0, 5.0, 4.0], [4.0, 4.0, 5.0]] {
        assert!(!norms([4.0; 3]).covers(norms(larger)));
    }
}

#[test]
fn squared_limits_multiply_as_the_norms_do() {
    let a = Squares { euclidean: 9.0, canonical: 25.0 };
    let b = Squares { euclidean: 16.0, canonical: 49.0 };
    assert_close(a.noise(), norms([5.0, 3.0, 3.0]));
    assert_close(a.times(b).noise(), norms([35.0, 21.0, 21.0]));
}
