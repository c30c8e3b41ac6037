use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::avx2::Avx2;
use super::avx512::Avx512;
use super::*;

const LENGTH: usize = 128;
const PRIMES: [u32; 4] = [193, 65_537, 94_887_937, (1 << 30) - 35];

fn vectors() -> Option<(Avx2, ChaCha8Rng)> {
    let found = Avx2::detect();
    if found.is_none() {
        eprintln!("skipped: this processor has no AVX2");
    }
    if Avx512::detect(LENGTH).is_none() {
        eprintln!("skipped in part: this processor has no AVX-512");
    }
    Some((found?, ChaCha8Rng::seed_from_u64(1)))
}

/// The first words are the largest allowed, so that every sum meets its worst case.
fn words(limit: u32, rng: &mut ChaCha8Rng) -> Vec<u32> {
    (0..LENGTH)
        .map(|index| if index < 2 { limit - 1 } else { rng.random_range(0..limit) })
        .collect()
}

#[test]
fn sums_of_every_shape_match_wide_arithmetic() {
    let Some((avx2, mut rng)) = vectors() else { return };
    for prime in PRIMES {
        let digits: Vec<_> = (0..MOST_TERMS).map(|_| words(1 << 30, &mut rng)).collect();
        let residues: Vec<_> = (0..MOST_TERMS).map(|_| words(prime, &mut rng)).collect();
        let scaled: Vec<_> = digits.iter().map(|row| (&row[..], prime - 1)).collect();
        let products: Vec<_> =
            digits.iter().zip(&residues).map(|(a, b)| (&a[..], &b[..])).collect();
        for keep in [0, prime - 1] {
            let room = MOST_TERMS - usize::from(keep != 0);
            for (rows, pairs) in (0..=room).flat_map(|a| (0..=room - a).map(move |b| (a, b))) {
                let (scaled, products) = (&scaled[..rows], &products[..pairs]);
                let sum = Sum { keep, constant: prime - 1, scaled, products };
                let before = words(1 << 30, &mut rng);
                let (mut slow, mut fast) = (before.clone(), before.clone());
                plain::multiply_add(&mut slow, sum, Modulus::new(prime));
                avx2.multiply_add(&mut fast, sum, Modulus::new(prime));
                assert_eq!(slow, fast);
                if let Some(avx512) = Avx512::detect(LENGTH) {
                    fast.clone_from(&before);
                    avx512.multiply_add(&mut fast, sum, Modulus::new(prime));
                    assert_eq!(slow, fast);
                }
                for (index, &found) in slow.iter().enumerate() {
                    let factors = (scaled.iter().map(|(row, weight)| (row[index], *weight)))
                        .chain(products.iter().map(|(a, b)| (a[index], b[index])))
                        .chain([(before[index], keep), (sum.constant, 1)]);
                    let exact: u128 = factors.map(|(a, b)| u128::from(a) * u128::from(b)).sum();
                    assert!(found < prime);
                    assert_eq!((u128::from(found) << 32) % prime as u128, exact % prime as u128);
                }
            }
        }
    }
}

#[test]
fn transforms_match_at_every_degree() {
    let Some((avx2, mut rng)) = vectors() else { return };
    for (degree, bits) in (5..=16).flat_map(|log| [(1 << log, 21), (1 << log, 30)]) {
        let prime = crate::primes_below(degree, 1 << bits).next().unwrap();
        let [forward, backward] = &crate::ntt::twiddles(degree, prime);
        let random = Vec::from_iter((0..degree).map(|_| rng.random_range(0..prime as u32)));
        for row in [random, vec![prime as u32 - 1; degree]] {
            let after = |transform: &dyn Fn(&mut [u32])| {
                let mut row = row.clone();
                transform(&mut row);
                row
            };
            let slow = [
                after(&|it| plain::forward(it, forward)),
                after(&|it| plain::backward(it, backward)),
            ];
            assert!(
                slow == [
                    after(&|it| avx2.forward(it, forward)),
                    after(&|it| avx2.backward(it, backward))
                ]
            );
            if let Some(wide) = Avx512::detect(degree) {
                assert!(
                    slow == [
                        after(&|it| wide.forward(it, forward)),
                        after(&|it| wide.backward(it, backward))
                    ]
                );
            }
        }
    }
}

#[test]
fn additions_match() {
    let Some((avx2, mut rng)) = vectors() else { return };
    for (prime, subtract) in PRIMES.into_iter().flat_map(|prime| [(prime, false), (prime, true)]) {
        let (a, b) = (words(prime, &mut rng), words(prime, &mut rng));
        let exact = |(a, b): (&u32, &u32)| if subtract { a + prime - b } else { a + b } % prime;
        let expected: Vec<_> = a.iter().zip(&b).map(exact).collect();
        let (mut slow, mut fast) = (a.clone(), vec![0; LENGTH]);
        plain::add(&mut slow, None, &b, subtract, Modulus::new(prime));
        avx2.add(&mut fast, Some(&a), &b, subtract, Modulus::new(prime));
        assert_eq!([&slow, &fast], [&expected; 2]);
    }
}

#[test]
fn permutations_match() {
    let Some((avx2, mut rng)) = vectors() else { return };
    let shuffle = Shuffle {
        firsts: (0..LENGTH / LANES).map(|_| rng.random_range(0..LENGTH as u32)).collect(),
        lanes: [(); LANES].map(|()| [(); LANES].map(|()| rng.random_range(0..LANES as u32))),
    };
    let row = words(1 << 30, &mut rng);
    let (mut slow, mut fast) = (vec![0; LENGTH], vec![1; LENGTH]);
    plain::permute(&mut slow, &row, &shuffle);
    avx2.permute(&mut fast, &row, &shuffle);
    assert_eq!(slow, fast);
}

#[test]
fn tail_counts_match() {
    let Some((avx2, mut rng)) = vectors() else { return };
    let tails = [i64::MAX / 2, i64::MAX / 8, 5];
    let mut draws: Vec<u64> = (0..LENGTH).map(|_| rng.random()).collect();
    draws[..5].copy_from_slice(&[0, 1 << 63, 4, 5, u64::MAX]);
    let (mut slow, mut fast) = (vec![0; LENGTH], vec![9; LENGTH]);
    plain::count_tails(&mut slow, &draws, &tails);
    avx2.count_tails(&mut fast, &draws, &tails);
    assert_eq!(slow, fast);
    if let Some(avx512) = Avx512::detect(LENGTH) {
        fast.fill(9);
        avx512.count_tails(&mut fast, &draws, &tails);
        assert_eq!(slow, fast);
    }
    assert_eq!(slow[..5], [6, 0, 6, 5, 3]);
}
