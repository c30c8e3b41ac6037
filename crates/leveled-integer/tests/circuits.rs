//! Random circuits to full depth, and sets that cannot be made.

use chacha20::ChaCha8Rng;
use leveled_integer::prelude::*;
use leveled_integer::{Ciphertext, Construction, Error, LeveledInteger, ScaleInvariant, Scheme};
use rand::{RngExt, SeedableRng};

const WIDTH: usize = 8;

/// What dghv's Toy rates.
const TOY_BITS: f64 = 23.3;

/// Each level's gates multiply two sums of up to four wires. Then it squares on until refused.
fn random_circuits<C: Construction>(scheme: Scheme<C>, depth: u32, circuits: usize) {
    assert!(
        (TOY_BITS..TOY_BITS + 2.0).contains(&scheme.security().bits()),
        "{}",
        scheme.security()
    );
    let rng = &mut ChaCha8Rng::seed_from_u64(depth.into());
    let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
    let check = |(bit, value): (bool, Ciphertext<C>)| {
        assert_eq!(secret.decrypt(&value).unwrap().bits(), [bit]);
        assert!(secret.measure_noise_bits(&value).unwrap() <= value.noise_bits());
        (bit, value)
    };
    let mut ones = 0;
    for _ in 0..circuits {
        let input =
            |bit| check((bit, public.encrypt(&scheme.encode_bits(&[bit]).unwrap(), rng).unwrap()));
        let mut wires = [true, false, true, true, false, false, true, false].map(input);
        for _ in 0..depth {
            let mut factor = || {
                let flip: bool = rng.random();
                let (bit, first) = &wires[rng.random_range(0..WIDTH)];
                let (bit, sum) =
                    (0..rng.random_range(0..4)).fold((*bit, first.clone()), |(so_far, sum), _| {
                        let (bit, other) = &wires[rng.random_range(0..WIDTH)];
                        (so_far ^ bit, evaluator.add(&sum, other).unwrap())
                    });
                (bit ^ flip, evaluator.add_constant(&sum, flip.into()).unwrap())
            };
            wires = [(); WIDTH].map(|()| {
                let ((x, a), (y, b)) = (factor(), factor());
                check((x & y, evaluator.mul(&a, &b).unwrap()))
            });
            ones += wires.iter().filter(|(bit, _)| *bit).count();
        }
        let [mut wire, ..] = wires;
        let refusal = (0..depth).find_map(|_| match evaluator.mul(&wire.1, &wire.1) {
            Ok(square) => {
                wire = check((wire.0, square));
                None
            }
            Err(error) => Some(error),
        });
        assert!(matches!(refusal, Some(Error::NoiseExceeded { .. })));
    }
    assert!(ones > circuits * depth as usize);
}

#[test]
fn depth_4_on_the_repaired_scheme() {
    random_circuits(LeveledInteger::named("insecure-depth-4").unwrap(), 4, 6);
}

#[test]
fn depths_10_and_40_on_the_scale_invariant_scheme() {
    for depth in [10, 40] {
        random_circuits(
            ScaleInvariant::named(&format!("insecure-depth-{depth}")).unwrap(),
            depth,
            12,
        );
    }
}

#[test]
fn derived_sets_reach_their_level_and_depth() {
    fn check<C: Construction>(scheme: Scheme<C>, bits: u32, depth: u32) {
        assert!(
            scheme.security().bits() >= f64::from(bits) && scheme.depth() >= Some(depth),
            "{scheme}"
        );
        assert_eq!(Scheme::<C>::from_bytes_insecure(&scheme.to_bytes()).unwrap().id(), scheme.id());
    }
    for (bits, depth) in
        [0, 24, 60, 128].into_iter().flat_map(|bits| [0, 4, 10, 40].map(|depth| (bits, depth)))
    {
        check(
            LeveledInteger::builder().security(bits).depth(depth).build_insecure().unwrap(),
            bits,
            depth,
        );
        check(
            ScaleInvariant::builder().security(bits).depth(depth).build_insecure().unwrap(),
            bits,
            depth,
        );
    }
    assert!(matches!(ScaleInvariant::builder().security(100).build(), Err(Error::Insecure { .. })));
    assert!(matches!(
        ScaleInvariant::builder().depth(u32::MAX).build(),
        Err(Error::NothingFits(_))
    ));
}

#[test]
fn keys_that_cannot_fit_are_refused_with_their_size() {
    let secure = LeveledInteger::builder().depth(4).build().unwrap();
    let size = secure.sizes(&secure.key_options()).unwrap().keys();
    let error = secure.generate_keys(&mut ChaCha8Rng::seed_from_u64(0)).unwrap_err();
    assert!(
        size > 100_000_000_000 && matches!(error, Error::TooLarge { bytes, .. } if bytes == size),
        "{error}"
    );
}

#[test]
fn a_shallow_set_has_a_prime_too_long_to_guess() {
    for depth in [0, 1, 2] {
        let scheme = LeveledInteger::builder().depth(depth).build().unwrap();
        assert!(scheme.settings().eta() >= 120, "{scheme}");
    }
}
