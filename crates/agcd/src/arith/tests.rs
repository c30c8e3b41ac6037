use chacha20::ChaCha8Rng;
use rand_core::SeedableRng;
use rug::Integer;
use rug::integer::{IsPrime, Order};
use rug::ops::RemRounding;

use super::*;
use crate::Progress;

fn source() -> Source {
    Source::new(&mut ChaCha8Rng::seed_from_u64(2))
}

fn ones(bits: u32) -> Integer {
    (Integer::from(1) << bits) - 1
}

fn random(bits: u32, source: &mut Source) -> Integer {
    Integer::clone(&source.bits(bits.into())) | (Integer::from(1) << (bits - 1))
}

/// Numbers whose signed digits all have the greatest magnitude, at one width or another.
fn extreme_digits(bits: u32) -> impl Iterator<Item = Integer> {
    [22, 37, 38, 39, 40, 53, 54, 55, 56].into_iter().map(move |width| {
        let repunit = ones(bits / width * width) / ones(width);
        repunit * ones(width - 1)
    })
}

#[test]
fn modular_products_match_gmp_on_random_and_extreme_operands() {
    let source = &mut source();
    for bits in [300, 12_000, 13_700, 27_000, 50_001, 160_000, 860_000] {
        for value in [random(bits, source), ones(bits), ones(bits - 1) + 2] {
            let modulus = Modulus::new(value.clone());
            let mut operands =
                vec![Integer::new(), 1.into(), ones(bits), value.clone() - 1, ones(bits + 256)];
            operands.extend([
                random(bits, source),
                -random(bits + 256, source),
                random(bits + 300, source),
            ]);
            operands.extend(extreme_digits(bits + 256));
            let pairs = operands
                .iter()
                .zip(&operands)
                .chain(operands.iter().zip(operands.iter().cycle().skip(3)));
            let pairs: Vec<_> = pairs.collect();
            let products: Vec<Integer> = pairs.iter().map(|&(a, b)| (a * b).into()).collect();
            let stride = if bits > 200_000 { 3 } else { 1 };
            for (&(a, b), product) in pairs.iter().zip(&products).step_by(stride) {
                assert!(modulus.mul(a, b) == product.clone().rem_euc(&value), "{bits} bits");
            }
            assert!(
                modulus.sum_of_products(&pairs) == products.iter().sum::<Integer>().rem_euc(&value)
            );
        }
    }
}

#[test]
fn long_sums_of_extreme_products_do_not_wrap() {
    for bits in [20_000, 160_000] {
        let modulus = Modulus::new(ones(bits));
        for operand in extreme_digits(bits) {
            assert!(
                modulus.unreduced(&[(&operand, &operand); 70]) == operand.clone().square() * 70
            );
        }
    }
}

#[test]
fn division_by_a_word_is_undone_by_the_product() {
    let modulus = Modulus::new(ones(521));
    let value = random(500, &mut source());
    let quotient = modulus.divide(value.clone(), 20_922_789_888_000).unwrap();
    assert_eq!(modulus.reduce(quotient * 20_922_789_888_000u64), value);
    assert_eq!(Modulus::new(ones(520)).divide(value, 6), None);
}

#[test]
fn folded_remainders_match_gmp() {
    let source = &mut source();
    for bits in [100, 8_000, 57_646] {
        let value = random(bits, source);
        let divisor = Divisor::new(Secret::new(&value), 900_000);
        let dividends =
            [0.into(), ones(900_000), -random(900_000, source), random(2_000_000, source)];
        for dividend in dividends.into_iter().chain(extreme_digits(900_000)) {
            assert!(*divisor.remainder(&dividend) == dividend.rem_euc(&value));
        }
    }
}

#[test]
fn blocked_sums_match_gmp() {
    let source = &mut source();
    let blocks = Blocks::new(200_000, 1400, 40).unwrap();
    for (long, weight) in extreme_digits(200_000)
        .zip(extreme_digits(1400))
        .chain([(random(200_000, source), -random(1400, source))])
    {
        let (split, weight, mut sums) = (blocks.split(&long), Secret::new(weight), Vec::new());
        (0..2).for_each(|_| blocks.accumulate(&mut sums, &[(&split[..], &weight); 20]));
        assert!(blocks.recover(sums) == long * &*weight * 40);
    }
}

#[test]
fn windows_fall_short_by_no_more_than_stated() {
    let source = &mut source();
    for (short, long) in [(1u32, 5u32), (30, 31), (30, 40), (40, 30)] {
        for (a, b) in [
            (random(64 * short, source), random(64 * long, source)),
            (ones(64 * short), ones(64 * long)),
        ] {
            let product = Integer::from(&a * &b).keep_bits(64 * long);
            let check = |window: &[u64]| {
                let limbs = window.len() as u32;
                let exact = Integer::from(&product >> (64 * (long - limbs)));
                let shortfall =
                    (exact - Integer::from_digits(window, Order::Lsf)).keep_bits(64 * limbs);
                assert!(shortfall <= 2 * short + 1);
            };
            check(&[top_of_product(a.as_limbs(), b.as_limbs())]);
            for mut window in [1, 4, long as usize].map(|limbs| vec![0; limbs]) {
                product_window(a.as_limbs(), b.as_limbs(), &mut window);
                check(&window);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_vector_fermat_test_matches_its_plain_twin() {
    let source = &mut source();
    let mersenne = [61, 107, 109, 521, 1279, 2281, 2348].map(ones);
    let primes = [32, 109, 110, 1000, 1005].map(|bits| Integer::clone(&random_prime(bits, source)));
    for number in mersenne.into_iter().chain(primes).chain([341.into()]) {
        let candidates = [0, 2, -2, 0].map(|step| Secret::new(&number + step));
        let Some(found) = super::fermat::test(&candidates) else {
            assert!(
                !is_x86_feature_detected!("avx2")
                    || !quintet_traits::internal::Kernels::Avx2.is_allowed()
            );
            return eprintln!("skipped: this processor has no AVX2");
        };
        let plain =
            candidates.chunks(1).map(|it| super::primes::first_fermat_plainly(it).is_some());
        assert!(plain.eq(found), "{number}");
    }
    assert!(super::fermat::test(&[Secret::new(ones(2350))]).is_none());
}

#[test]
fn moduli_have_their_length_and_no_small_factor() {
    let source = &mut source();
    let prime = random_prime(200, source);
    assert!(prime.significant_bits() == 200 && prime.is_probably_prime(40) != IsPrime::No);
    for bits in [264, 2199, 2200, 9000] {
        let multiple = rough_multiple(&prime, bits, source, &Progress::new(1, &|_, _| ()));
        assert!(u64::from(multiple.significant_bits()) == bits && multiple.is_divisible(&prime));
        assert_eq!(multiple.gcd(&Integer::primorial(1_000_000).into()), 1);
    }
}

#[test]
fn random_integers_fill_their_range() {
    let source = &mut source();
    let mut counts = [0; 8];
    (0..8000).for_each(|_| counts[(source.signed(2).to_i32().unwrap() + 4) as usize] += 1);
    assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
    for bits in [1, 63, 64, 65] {
        assert_eq!((0..64).map(|_| source.bits(bits.into()).significant_bits()).max(), Some(bits));
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_secret_is_wiped_even_where_it_has_shrunk() {
    use quintet_conformance::freed::{BUFFER_BYTES, left_behind};

    let bits = 8 * BUFFER_BYTES as u32;
    let plain = ones(bits);
    let address = plain.as_limbs().as_ptr().addr();
    assert_eq!(left_behind(plain, address), [0xff; BUFFER_BYTES / 2]);
    for kept_bits in [bits, 64] {
        let mut secret = Secret::new(ones(bits));
        secret.keep_bits_mut(kept_bits);
        let address = secret.as_limbs().as_ptr().addr();
        assert_eq!(left_behind(secret, address), [0; BUFFER_BYTES / 2], "{kept_bits}");
    }
}
