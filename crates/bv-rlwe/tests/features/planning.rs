//! Planned, named and hand-made parameter sets.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, KeyOptions, KeyUse};
use chacha20::ChaCha8Rng;
use rand::SeedableRng;

use crate::support::Bench;

/// Squares until refused, checking each step, and returns how often it could.
fn squarings(scheme: BvRlwe) -> u32 {
    let (bench, t) = (Bench::new(scheme.clone()), scheme.plaintext_modulus() as i64);
    let mut clear: Vec<_> = (0..scheme.slots() as i64).map(|slot| (slot * 7919 + 3) % t).collect();
    let (mut value, mut count) = (bench.encrypt(&clear), 0);
    while let Ok(square) = bench.evaluator.mul(&value, &value) {
        clear.iter_mut().for_each(|it| *it = *it * *it % t);
        assert!(bench.open(&square).values() == clear, "wrong after {count} squarings");
        (value, count) = (square, count + 1);
    }
    assert_eq!(Some(count), scheme.depth());
    count
}

#[test]
fn unequal_primes_reach_a_depth_that_equal_ones_miss() {
    let scheme = BvRlwe::builder().modulus(65_537).depth(10).build().unwrap();
    assert!(scheme.ring_degree() == 16_384 && scheme.security().bits() >= 128.0);
    assert_eq!(squarings(scheme), 10);
}

#[test]
fn the_named_sets_are_secure_deep_and_small() {
    // SEAL's default moduli, and the bytes of its uncompressed ciphertexts.
    let sets = [
        ("n4096", 1, 72.0, 131_185),
        ("n8192", 3, 174.0, 524_401),
        ("n16384", 9, 389.0, 2_097_265),
    ];
    for (name, depth, seal_bits, seal_bytes) in sets {
        let bench = Bench::new(BvRlwe::named(name).unwrap());
        assert_eq!(bench.scheme.security().bits(), 128.0);
        assert!((bench.scheme.modulus_bits() - seal_bits).abs() <= 10.0);
        assert_eq!(squarings(bench.scheme.clone()), depth);

        let plaintext = bench.scheme.encode(&[1, 2, 3]).unwrap();
        let seeded = bench.secret.encrypt(&plaintext, &mut *bench.rng.borrow_mut()).unwrap();
        assert!(bench.seal(Ok(plaintext)).to_bytes().len() * 100 <= seal_bytes * 80);
        assert!(seeded.to_bytes().len() * 100 <= seal_bytes * 40);
        assert_eq!(bench.open(&seeded).values(), [1, 2, 3]);
        let mut doubled = seeded.clone();
        bench.evaluator.add_assign(&mut doubled, &seeded).unwrap();
        assert_eq!(bench.open(&doubled).values(), [2, 4, 6]);
    }
}

#[test]
fn every_level_is_planned_at_every_depth() {
    for (security, deepest) in [(128, 32), (192, 22), (256, 16)] {
        let mut last = (0, 0);
        for depth in [0, 1, 2, 5, 9, deepest] {
            let scheme = BvRlwe::builder()
                .modulus(65_537)
                .slots(1)
                .depth(depth)
                .security(security)
                .build()
                .unwrap();
            assert!(scheme.security().bits() >= security.into() && scheme.depth() >= Some(depth));
            // No more than the job needs.
            assert!(scheme.depth() <= Some(depth + 1), "{scheme} for depth {depth}");
            let size = (scheme.ring_degree(), scheme.primes().len());
            assert!(size >= last);
            last = size;
        }
        assert_eq!(last.0, 65_536);
    }
    let builder = BvRlwe::builder().modulus(65_537);
    for impossible in [builder.clone().depth(60), builder.security(257)] {
        assert!(matches!(impossible.build(), Err(Error::NothingFits(_))));
    }
}

#[test]
fn a_chain_of_products_with_inputs_goes_deeper_than_squarings() {
    let mut chain = bv_rlwe::Requirements::new(bv_rlwe::PlaintextSpace::bits()).with_depth(63);
    assert!(BvRlwe::plan(&chain).is_err());
    chain.degree = 64;
    let rehearsal = BvRlwe::plan(&chain).unwrap()[0].rehearsal();
    let input = rehearsal.input();
    assert!((0..63).try_fold(input.clone(), |product, _| rehearsal.mul(&product, &input)).is_ok());
}

#[test]
fn planned_sets_compute() {
    for security in [128, 192, 256] {
        let scheme = BvRlwe::builder().modulus(65_537).depth(2).security(security).build();
        assert!(squarings(scheme.unwrap()) >= 2);
    }
    assert!(squarings(BvRlwe::builder().modulus(2).depth(6).build().unwrap()) >= 6);
}

#[test]
#[ignore = "takes a ring of degree 65536"]
fn the_largest_ring_computes() {
    let scheme = BvRlwe::builder().modulus(786_433).slots(65_536).depth(30).build().unwrap();
    assert!(squarings(scheme) >= 30);
}

#[test]
fn a_long_sum_makes_no_evaluation_keys() {
    let scheme = BvRlwe::builder().inputs(0..=65_535).terms(1_000_000).build().unwrap();
    assert_eq!(scheme.key_options(), KeyOptions::none());
    let bench = Bench::new(scheme);
    let x = bench.encrypt(&[65_535]);
    assert_eq!(bench.values(bench.evaluator.mul_constant(&x, 1_000_000)), [65_535_000_000]);
    assert!(matches!(bench.evaluator.mul(&x, &x), Err(Error::MissingKey(KeyUse::Multiply))));
}

#[test]
fn a_larger_modulus_is_not_more_secure() {
    let custom = BvRlwe::custom(1024, 65_537).primes_of(8, 25.0);
    assert!(matches!(custom.clone().build(), Err(Error::Insecure { required_bits: 128, .. })));
    assert!(custom.build_insecure().unwrap().security().bits() < 50.0);
}

#[test]
fn senseless_settings_are_refused() {
    let sound = || BvRlwe::custom(1024, 17).primes_of(2, 30.0);
    let customs = [
        BvRlwe::custom(1000, 17).primes_of(1, 26.0),
        BvRlwe::custom(0, 17).primes_of(1, 26.0),
        BvRlwe::custom(1024, 1).primes_of(1, 26.0),
        BvRlwe::custom(1024, u64::MAX).primes_of(1, 26.0),
        BvRlwe::custom(1024, 17),
        BvRlwe::custom(1024, 12_289).primes(&[12_289]),
        sound().primes(&[12_289, 12_289]),
        sound().primes(&[2049]),
        sound().primes(&[0]),
        sound().primes(&[12_289, 144_115_188_076_060_673]),
        sound().primes_of(usize::MAX, 30.0),
        sound().primes_of(1, f64::NAN),
        sound().primes_of(1, 31.0),
        sound().primes_of(9, 14.0),
        sound().special_primes_of(9, 30.0),
        sound().primes_per_digit(0),
        sound().digit_base(1),
        sound().digit_base(4).primes_per_digit(2),
        sound().inputs(0..=17),
    ];
    for custom in customs {
        let outcome = custom.clone().build_insecure();
        assert!(matches!(outcome, Err(Error::InvalidParameters(_))), "{custom:?}: {outcome:?}");
    }
    assert!(matches!(BvRlwe::builder().depth(1).build(), Err(Error::InvalidParameters(_))));
    assert!(BvRlwe::named("n4097").unwrap_err().to_string().contains("n4096"));
    let no_slots = sound().keys(KeyOptions::none().with(KeyUse::Rotate(1))).build_insecure();
    assert!(matches!(no_slots, Err(Error::Unsupported { .. })));
}

#[test]
fn a_range_of_nearly_64_bits_is_refused() {
    let builder = BvRlwe::builder().inputs(-1..=1);
    let rehearsed =
        builder.clone().build_for(|it| it.mul_constant(&it.input(), i64::MAX).map(drop));
    for outcome in [rehearsed, builder.results(-i64::MAX..=i64::MAX).build()] {
        assert!(matches!(outcome, Err(Error::NothingFits(_))), "{outcome:?}");
    }
}

#[test]
fn a_planned_move_has_room_for_the_zeros_that_it_brings_in() {
    for key_use in [KeyUse::Rotate(1), KeyUse::SwapRows, KeyUse::MoveSlots] {
        let builder = BvRlwe::builder().inputs(1_000_000..=1_000_009).key(key_use.clone());
        let bench = Bench::new(builder.build().unwrap());
        let x = bench.encrypt(&[1_000_001, 1_000_002]);
        let (moved, first) = match key_use {
            KeyUse::SwapRows => (bench.evaluator.swap_rows(&x), [0, 0]),
            _ => (bench.evaluator.rotate(&x, 1), [1_000_002, 0]),
        };
        assert_eq!(bench.values(moved)[..2], first);
    }
}

#[test]
fn a_planned_reply_has_room_for_the_flood_before_it() {
    // Just below a power of two, the flood can fill the modulus to within a fraction of a bit.
    let builder = BvRlwe::builder().modulus(500_000).rerandomize().key(KeyUse::ShortReply);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for terms in (1..32).map(|bits| 1 << bits) {
        let rehearsal = builder.clone().terms(terms).build().unwrap().rehearsal();
        let full = vec![0; rehearsal.scheme().reply_coefficients().unwrap()];
        let input = rehearsal.input_like(&rehearsal.scheme().encode_coefficients(&full).unwrap());
        let sum = rehearsal.sum_of_copies(&input.unwrap(), terms).unwrap();
        let outcome = rehearsal.reply_size(&rehearsal.rerandomize(&sum, &mut rng).unwrap());
        assert!(outcome.is_ok(), "{terms} terms: {outcome:?}");
    }
}

#[test]
fn the_variance_of_569_values_is_planned_from_the_job() {
    const COUNT: usize = 569;
    let scheme = BvRlwe::builder().inputs(0..=30_000).depth(1).terms(COUNT as u64).build().unwrap();
    assert_eq!(scheme.security().bits(), 128.0);
    let sizes = scheme.sizes(&scheme.key_options()).unwrap();
    let bench = Bench::new(scheme);
    assert_eq!(sizes.evaluation_key, bench.evaluator.to_bytes().len() as u64);

    let clear: Vec<_> = (0..COUNT as i64).map(|row| 30_000 - row * row % 997).collect();
    let sealed: Vec<_> = clear.iter().map(|&value| bench.encrypt(&[value])).collect();
    assert_eq!(bench.values(bench.evaluator.sum(&sealed)), [clear.iter().sum::<i64>()]);
    let squares = bv_rlwe::applications::sum_of_squares(&bench.evaluator, &sealed);
    assert_eq!(bench.values(squares), [clear.iter().map(|it| it * it).sum::<i64>()]);

    let cramped = BvRlwe::builder().inputs(0..=30_000).depth(1).terms(COUNT as u64).memory(1000);
    assert!(matches!(cramped.build(), Err(Error::TooLarge { limit: 1000, .. })));
}

#[test]
fn fifty_kilobytes_of_numbers_pack_into_a_size_known_beforehand() {
    let clear: Vec<i64> =
        (0..50_000 / 4).map(|row: i32| row.wrapping_mul(0x2545_f491).into()).collect();
    let scheme = BvRlwe::builder().inputs(i32::MIN..=i32::MAX).build().unwrap();
    let each = scheme.sizes(&scheme.key_options()).unwrap().ciphertext;
    let promised = each * clear.len().div_ceil(scheme.slots()) as u64;
    assert!(promised < 8 * 50_000, "{promised} bytes");

    let bench = Bench::new(scheme);
    let sealed: Vec<_> = clear.chunks(bench.scheme.slots()).map(|it| bench.encrypt(it)).collect();
    assert_eq!(sealed.iter().map(|it| it.to_bytes().len() as u64).sum::<u64>(), promised);
    assert!(sealed.into_iter().flat_map(|it| bench.values(Ok(it))).eq(clear));
}
