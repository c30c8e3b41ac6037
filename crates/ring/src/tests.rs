use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

const PAPERS_WIDE_PRIME: u64 = 144_115_188_076_060_673;

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(7)
}

fn random(degree: usize, magnitude: u64, rng: &mut ChaCha8Rng) -> Vec<i64> {
    (0..degree).map(|_| rng.random_range(-(magnitude as i64)..=magnitude as i64)).collect()
}

fn lift(field: &Field, values: &[i64]) -> Row {
    field.lift(&[(&Balanced::from_fn(values.len(), (1 << 59) - 1, |at| values[at]), 1)])
}

fn coefficients(field: &Field, row: Row) -> Vec<i64> {
    let integers = Balanced::from_rows([(field, row, 1)]);
    (0..field.degree()).map(|at| integers.get(at)).collect()
}

fn fields(degree: usize) -> Vec<Field> {
    let narrow = [20, 27, 30].map(|bits| primes_below(degree, 1 << bits).next().unwrap());
    narrow.into_iter().chain([PAPERS_WIDE_PRIME]).map(|prime| Field::new(degree, prime)).collect()
}

/// Compares `samples` coefficients of a product with the schoolbook's.
fn check_product(degree: usize, prime: u64, samples: usize, rng: &mut ChaCha8Rng) {
    let field = Field::new(degree, prime);
    let [a, b] = [(); 2].map(|()| random(degree, prime / 2, rng));
    let found = coefficients(&field, field.dot(&[(&lift(&field, &a), &lift(&field, &b))]));
    for k in (0..degree).step_by(degree / samples) {
        let term = |i: usize| {
            let product = i128::from(a[i]) * i128::from(b[(k + degree - i) % degree]);
            if i <= k { product } else { -product }
        };
        let exact: i128 = (0..degree).map(term).sum();
        assert_eq!((exact - i128::from(found[k])) % i128::from(prime), 0, "{prime} at {degree}");
    }
}

#[test]
fn products_match_the_schoolbook_at_every_width() {
    let rng = &mut rng();
    for bits in 8..=NARROW_BITS {
        for prime in primes_below(32, 1 << bits).take(3) {
            check_product(32, prime, 32, rng);
        }
    }
    check_product(64, PAPERS_WIDE_PRIME, 64, rng);
    check_product(64, 2_147_483_137, 64, rng);
}

/// The planner takes primes that are 1 modulo 2048 at the least, whatever the degree.
#[test]
fn products_match_the_schoolbook_for_every_prime_that_can_be_planned() {
    let rng = &mut rng();
    primes_below(1024, 1 << NARROW_BITS).for_each(|prime| check_product(32, prime, 4, rng));
    for degree in (10..=16).map(|log| 1 << log) {
        for bits in [22, 26, 30] {
            check_product(degree, primes_below(degree, 1 << bits).next().unwrap(), 4, rng);
        }
    }
}

#[test]
fn long_sums_take_several_passes() {
    for field in fields(32) {
        let minus_one = field.constant(-1);
        let mut row = field.constant(5);
        field.update(&mut row, 2, &[(&minus_one, 3); 17], &[(&minus_one, &minus_one); 30]);
        assert_eq!(field.constant_coefficient(&row), field.prime() - 11);
    }
}

#[test]
fn integers_survive_a_change_of_modulus() {
    let fields = fields(64);
    let values = random(64, (1 << 59) - 1, &mut rng());
    let integers = Balanced::from_rows(fields[..3].iter().map(|it| (it, lift(it, &values), 1)));
    for (at, &value) in values.iter().enumerate() {
        assert_eq!(integers.get(at), value);
        assert_eq!(integers.residue(at, 1000) as i64, value.rem_euclid(1000));
    }
    assert!(integers.wide_values().eq(values.iter().map(|&value| i128::from(value))));
    let greatest = values.iter().map(|value| value.abs()).max().unwrap();
    assert!((integers.magnitude_bits() - (greatest as f64).log2()).abs() < 1e-12);
}

#[test]
fn automorphisms_substitute_a_power_of_x() {
    let values = random(64, 1000, &mut rng());
    for field in fields(64) {
        for g in (1..128).step_by(2) {
            let mut expected = vec![0; 64];
            for (at, value) in values.iter().enumerate() {
                expected[at * g % 64] = if at * g % 128 < 64 { *value } else { -value };
            }
            let moved = Automorphism::new(64, g).apply(&lift(&field, &values));
            assert_eq!(coefficients(&field, moved), expected);
        }
    }
}

#[test]
fn stored_order_follows_the_least_root() {
    let field = Field::new(32, 193);
    let root = (2..193).find(|&root| modular::pow(root, 32, 193) == 192).unwrap();
    let stored = field.to_stored_order(&field.monomial(1));
    for exponent in (1..64).step_by(2) {
        let value = field.plain_weight(field.word(&stored, position_of(exponent, 32)));
        assert_eq!(value, modular::pow(root, exponent as u64, 193));
    }
}
