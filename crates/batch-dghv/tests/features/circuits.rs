//! Long computations, and moves between slots.

use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, Ciphertext, Error, KeyUse, PublicKey};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::seeded;

/// Each gate takes the last result and an earlier one.
fn random_chain(scheme: &BatchDghv, gates: usize) {
    let rng = &mut seeded();
    let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
    let mut encrypt = |()| {
        let bits: Vec<bool> = (0..scheme.slots()).map(|_| rng.random()).collect();
        let encrypted = public.encrypt(&scheme.encode_bits(&bits).unwrap(), rng).unwrap();
        (bits, encrypted)
    };
    let mut wires: Vec<_> = [(); 6].map(&mut encrypt).into();
    let (mut recrypts, mut ones) = (0, 0);
    for _ in 0..gates {
        let (last, other, kind) =
            (wires.len() - 1, rng.random_range(0..wires.len() - 1), rng.random_range(0..5));
        let mask: Vec<bool> = (0..scheme.slots()).map(|_| rng.random()).collect();
        let gate = |a: &Ciphertext, b: &Ciphertext| match kind {
            0 | 1 => evaluator.and(a, b),
            2 => evaluator.xor(a, b),
            3 => evaluator.select_plain(&scheme.encode_bits(&mask)?, a, b),
            _ => evaluator.add_plain(a, &scheme.encode_bits(&mask)?),
        };
        let result = gate(&wires[last].1, &wires[other].1).unwrap_or_else(|_| {
            let mut fresh = evaluator.recrypt_all(&[&wires[last].1, &wires[other].1]).unwrap();
            (wires[other].1, wires[last].1, recrypts) =
                (fresh.remove(1), fresh.remove(0), recrypts + 2);
            gate(&wires[last].1, &wires[other].1).unwrap()
        });
        let clear = |slot: usize| {
            let (x, y, mask) = (wires[last].0[slot], wires[other].0[slot], mask[slot]);
            [x & y, x & y, x ^ y, if mask { x } else { y }, x ^ mask][kind]
        };
        let bits: Vec<_> = (0..scheme.slots()).map(clear).collect();
        assert_eq!(secret.decrypt(&result).unwrap().bits(), bits);
        assert!(secret.measure_noise_bits(&result).unwrap() <= result.noise_bits());
        ones += bits.iter().filter(|&&bit| bit).count();
        wires.push((bits, result));
        wires.remove(0);
    }
    assert!(recrypts > gates / 10 && ones > gates * scheme.slots() / 10, "{recrypts}, {ones}");
}

/// One named permutation, `others` through the network, and a rotation without a key of its own.
fn random_moves(scheme: &BatchDghv, others: usize) {
    let (rng, slots) = (&mut seeded(), scheme.slots());
    let mut sources: Vec<_> = (0..slots).collect();
    sources.shuffle(rng);
    let options =
        scheme.key_options().with(KeyUse::MoveSlots).with(KeyUse::Permute(sources.clone()));
    let (secret, public, evaluator) = scheme.generate_keys_with(&options, rng).unwrap();
    for _ in 0..=others {
        let mut bits: Vec<bool> = (0..slots).map(|_| rng.random()).collect();
        let value = public.encrypt(&scheme.encode_bits(&bits).unwrap(), rng).unwrap();
        let moved = evaluator.permute(&value, &sources).unwrap();
        assert_eq!(
            secret.decrypt(&moved).unwrap().bits(),
            sources.iter().map(|&it| bits[it]).collect::<Vec<_>>()
        );
        assert_eq!(
            secret.decrypt_expanded(&evaluator.expand(&value).unwrap()).unwrap().bits(),
            bits
        );
        let steps = rng.random_range(0..slots);
        bits.rotate_right(steps);
        assert_eq!(
            secret.decrypt(&evaluator.rotate(&value, -(steps as i64)).unwrap()).unwrap().bits(),
            bits
        );
        sources.shuffle(rng);
    }
}

#[test]
fn gates_and_moves_on_a_small_set() {
    random_chain(&BatchDghv::named("insecure-test").unwrap(), 200);
    random_moves(&BatchDghv::builder().security(12).slots(11).build_insecure().unwrap(), 8);
}

#[test]
#[ignore = "takes about a minute"]
fn two_hundred_gates_at_small() {
    random_chain(&BatchDghv::named("insecure-small").unwrap(), 200);
}

#[test]
#[ignore = "takes about a minute"]
fn random_permutations_at_small() {
    random_moves(&BatchDghv::named("insecure-small").unwrap(), 4);
}

#[test]
fn each_mistake_has_its_own_error() {
    let (scheme, rng) = (BatchDghv::named("insecure-test").unwrap(), &mut seeded());
    let (secret, _, evaluator) = scheme.generate_keys(rng).unwrap();
    let value = secret.encrypt(&scheme.encode(&[1, 0, 1]).unwrap(), rng).unwrap();
    assert!(matches!(scheme.encode(&[0; 6]), Err(Error::WrongLength { found: 6, most: 5, .. })));
    assert!(matches!(scheme.encode(&[0, 2]), Err(Error::ValueOutOfRange { index: 1, .. })));
    assert!(matches!(evaluator.permute(&value, &[0, 1]), Err(Error::WrongLength { found: 2, .. })));
    assert!(matches!(
        evaluator.permute(&value, &[0, 2, 2]),
        Err(Error::NotAPermutation { index: 2 })
    ));
    assert!(matches!(
        evaluator.permute(&value, &[2, 0, 1]),
        Err(Error::MissingKey(KeyUse::Permute(_)))
    ));
    let no_permutation = scheme.key_options().with(KeyUse::Permute(vec![1, 1]));
    assert!(matches!(
        scheme.generate_keys_with(&no_permutation, rng),
        Err(Error::NotAPermutation { .. })
    ));

    let residues = BatchDghv::builder().security(12).moduli([2, 10]).build_insecure().unwrap();
    assert!(matches!(residues.encode(&[1, 10]), Err(Error::ValueOutOfRange { index: 1, .. })));
    let (secret, _, evaluator) = residues.generate_keys(rng).unwrap();
    let value = secret.encrypt(&residues.encode(&[1, 9]).unwrap(), rng).unwrap();
    assert_eq!(
        secret.decrypt(&evaluator.add(&value, &value).unwrap()).unwrap().values(),
        [0.into(), 8.into()]
    );
    assert!(matches!(evaluator.xor(&value, &value), Err(Error::Unsupported { .. })));
    assert!(matches!(evaluator.recrypt(&value), Err(Error::Unsupported { .. })));
}

#[test]
fn wide_weights_give_the_same_bytes_kept_or_streamed() {
    let scheme = BatchDghv::builder().security(26).slots(3).build_insecure().unwrap();
    assert!(scheme.settings().gamma() / scheme.settings().tau() > 512);
    let (secret, public, _) = scheme.generate_keys(&mut seeded()).unwrap();
    let encrypt = |memory| {
        let public =
            PublicKey::from_bytes_insecure(&public.to_bytes()).unwrap().with_memory(memory);
        let value = public.encrypt(&scheme.encode(&[1, 0, 1]).unwrap(), &mut seeded()).unwrap();
        assert_eq!(secret.decrypt(&value).unwrap().bits(), [true, false, true]);
        value.to_bytes()
    };
    assert!(encrypt(0) == encrypt(u64::MAX) && encrypt(0) == encrypt(300_000));
}
