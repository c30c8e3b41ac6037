//! Long computations.

use dghv::prelude::*;
use dghv::{Ciphertext, Dghv, Error, Evaluator, Resources};
use rand::RngExt;

use crate::seeded;

/// Each gate takes the last result and an earlier one. Returns how many recrypts that took.
fn random_chain(name: &str, gates: usize) -> usize {
    let (scheme, rng) = (Dghv::named(name).unwrap(), &mut seeded());
    let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
    let mut encrypt =
        |bit| (bit, public.encrypt(&scheme.encode_bits(&[bit]).unwrap(), rng).unwrap());
    let mut wires: Vec<_> = [true, false, true, true].map(&mut encrypt).into();
    let (mut recrypts, mut ones) = (0, 0);
    for _ in 0..gates {
        let (last, other, kind) =
            (wires.len() - 1, rng.random_range(0..wires.len() - 1), rng.random_range(0..5));
        let gate = |(x, a): &(bool, Ciphertext), (y, b): &(bool, Ciphertext)| match kind {
            0 | 1 => evaluator.and(a, b).map(|it| (x & y, it)),
            2 | 3 => evaluator.xor(a, b).map(|it| (x ^ y, it)),
            _ => evaluator.not(a).map(|it| (!x, it)),
        };
        let (bit, result) = loop {
            match gate(&wires[last], &wires[other]) {
                Ok(result) => break result,
                Err(error) => assert!(matches!(error, Error::NoiseExceeded { .. }), "{error}"),
            }
            let noisier = if wires[last].1.noise_bits() >= wires[other].1.noise_bits() {
                last
            } else {
                other
            };
            wires[noisier].1 = evaluator.recrypt(&wires[noisier].1).unwrap();
            recrypts += 1;
        };
        assert_eq!(secret.decrypt(&result).unwrap().bits(), [bit]);
        assert!(secret.measure_noise_bits(&result).unwrap() <= result.noise_bits());
        ones += usize::from(bit);
        wires.push((bit, result));
        wires.drain(..wires.len().saturating_sub(8));
    }
    assert!((gates / 10..gates * 9 / 10).contains(&ones), "the chain got stuck on one value");
    recrypts
}

#[test]
fn a_thousand_gates_at_toy() {
    assert!(random_chain("insecure-toy", 1000) > 200);
}

#[test]
fn a_hundred_gates_at_small() {
    assert!(random_chain("insecure-small", 100) > 10);
}

#[test]
fn squashed_decryption_and_recrypt_hold_up_to_the_limit() {
    let (scheme, rng) = (Dghv::named("insecure-test").unwrap(), &mut seeded());
    let (secret, _, evaluator) = scheme.generate_keys(rng).unwrap();
    for round in 0..200 {
        let mut bit = round % 3 == 0;
        let fresh = secret.encrypt(&scheme.encode_bits(&[bit]).unwrap(), rng).unwrap();
        // Doubling raises the true noise as fast as its bound, so the last value is near the limit.
        let mut value = fresh.clone();
        while let Ok(double) = evaluator.xor(&value, &value) {
            value = double;
        }
        bit &= round % 2 == 0;
        let value = if bit { evaluator.not(&value).unwrap() } else { value };
        assert!(value.budget_bits() < 1.0);
        assert_eq!(
            secret.decrypt_expanded(&evaluator.expand(&value).unwrap()).unwrap().bits(),
            [bit]
        );
        assert_eq!(secret.decrypt(&evaluator.recrypt(&value).unwrap()).unwrap().bits(), [bit]);
    }
}

#[test]
fn streaming_gives_the_same_bytes_as_keeping() {
    let scheme = Dghv::named("insecure-test").unwrap();
    let stored = scheme.sizes(&scheme.key_options()).unwrap().keys();
    let run = |memory| {
        let (resources, rng) = (Resources::default().memory(memory), &mut seeded());
        let (_, public, evaluator) =
            scheme.generate_keys_within(&scheme.key_options(), resources, rng)?;
        let bit = public.encrypt(&scheme.encode(&[1])?, rng)?;
        let reloaded = Evaluator::from_bytes_insecure(&evaluator.to_bytes())?.with_memory(0);
        assert_eq!(reloaded.recrypt(&bit)?.to_bytes(), evaluator.recrypt(&bit)?.to_bytes());
        Ok(evaluator.recrypt_all(&[&bit; 11])?.iter().map(Save::to_bytes).collect::<Vec<_>>())
    };
    let kept = run(u64::MAX).unwrap();
    assert!(kept.iter().all(|bytes| *bytes == kept[0]) && kept.len() == 11);
    assert!(run(stored).unwrap() == kept && run(stored + 100_000).unwrap() == kept);
    assert!(matches!(run(stored - 1), Err(Error::TooLarge { bytes, .. }) if bytes == stored));
}

#[test]
fn a_secret_key_encryption_is_short_and_quiet() {
    let (scheme, rng) = (Dghv::named("insecure-test").unwrap(), &mut seeded());
    let (secret, _, evaluator) = scheme.generate_keys(rng).unwrap();
    let [one, again] =
        [(); 2].map(|()| secret.encrypt(&scheme.encode(&[1]).unwrap(), rng).unwrap().to_bytes());
    assert!(one.len() < 300 && one != again);
    let one = scheme.load_ciphertext(&one[..], 300).unwrap();
    assert!(secret.measure_noise_bits(&one).unwrap() <= 9.0 && one.noise_bits() == 9.0);
    assert_eq!(
        secret
            .decrypt(&evaluator.select(&one, &evaluator.not(&one).unwrap(), &one).unwrap())
            .unwrap()
            .bits(),
        [false]
    );
    assert!(matches!(scheme.encode(&[2]), Err(Error::ValueOutOfRange { index: 0, .. })));
}

#[test]
fn a_sum_takes_one_term_or_more_of_its_own_key() -> dghv::Result<()> {
    let (scheme, rng) = (Dghv::named("insecure-test")?, &mut seeded());
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    let ones = [(); 3].map(|()| public.encrypt(&scheme.encode(&[1]).unwrap(), rng).unwrap());
    for count in 1..=3 {
        assert_eq!(secret.decrypt(&evaluator.sum(&ones[..count])?)?.bits(), [count % 2 == 1]);
    }
    assert!(matches!(evaluator.sum([]), Err(Error::WrongLength { found: 0, .. })));
    let (_, _, other) = scheme.generate_keys(rng)?;
    assert!(matches!(other.sum(&ones[..1]), Err(Error::KeyMismatch { .. })));
    Ok(())
}
