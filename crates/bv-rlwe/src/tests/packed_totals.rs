//! Many totals in one, and ciphertexts that are set aside.

use proptest::prelude::*;
use quintet_traits::{Interval, KeyUse};

use super::*;
use crate::committee::Committee;
use crate::ring::modular;
use crate::{Ciphertext, Evaluator, PublicKey, Total};

fn packing(set: Custom) -> Custom {
    set.keys([KeyUse::Multiply, KeyUse::Unpack(DEGREE)].into_iter().collect())
}

fn roomy(t: u64) -> Custom {
    packing(BvRlwe::custom(DEGREE, t).primes_of(7, 30.0))
}

/// Fresh values, squares in three parts and values at a lower level by turns, with their totals.
fn mixed(public: &PublicKey, evaluator: &Evaluator, seeds: &[i64]) -> (Vec<Ciphertext>, Vec<i64>) {
    let rng = &mut rng();
    let one = |(index, &seed): (usize, &i64)| {
        let values = [seed, 2, index as i64];
        let x = public.encrypt(&public.scheme().encode(&values).unwrap(), rng).unwrap();
        let (value, total): (_, i64) = match index % 3 {
            0 => (Ok(x), values.iter().sum()),
            1 => (evaluator.tensor(&x, &x), values.iter().map(|it| it * it).sum()),
            _ => (evaluator.mod_switch(&x), values.iter().sum()),
        };
        (value.unwrap(), total.rem_euclid(public.scheme().plaintext_modulus() as i64))
    };
    seeds.iter().enumerate().map(one).unzip()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_number_of_totals_come_back_in_order(
        seeds in prop::collection::vec(0..T as i64, 1..=DEGREE),
        has_special_prime: bool,
    ) {
        let set = if has_special_prime { roomy(T).special_primes_of(1, 30.0) } else { roomy(T) };
        let scheme = set.build_insecure()?;
        let (secret, public, evaluator) = keys(&scheme);
        let (values, totals) = mixed(&public, &evaluator, &seeds);
        let packed = evaluator.packed_total(&values, 64, &mut rng())?;
        let stored = scheme.load_total(&packed.to_bytes()[..], 1 << 20)?;
        prop_assert_eq!(secret.decrypt_packed_total(&stored)?, totals);

        let bounds: Vec<_> = values.iter().map(|it| it.bound().clone()).collect();
        prop_assert_eq!(&scheme.rehearsal().packed_total(&bounds, 64)?, packed.bound());
        let size = scheme.rehearsal().packed_total_size(&bounds, 64)?;
        prop_assert_eq!(size, packed.to_bytes().len() as u64);
    }
}

#[test]
fn the_noise_keeps_to_its_bound_and_the_flood_covers_every_total() -> Result<()> {
    for set in [roomy(T), roomy(T).special_primes_of(1, 30.0)] {
        let scheme = set.build_insecure()?;
        let (secret, public, evaluator) = keys(&scheme);
        for count in [2, 5, 33, DEGREE] {
            let (values, _) = mixed(&public, &evaluator, &vec![200; count]);
            let slack = |it: &Total| it.noise_bits() - secret.main.total_phase(it).magnitude_bits();
            let bare = evaluator.bare_packed_total(&values, 64)?;
            assert!((0.0..12.0).contains(&slack(&bare)), "{count}: {}", slack(&bare));
            let flooded = evaluator.flood_total(&bare, 64, &mut rng())?;
            assert!(slack(&flooded) >= 0.0 && flooded.noise_bits() >= bare.noise_bits() + 46.0);
            let phase = secret.main.total_phase(&flooded);
            // A number that is small in magnitude has one centred residue under two large moduli.
            let centred = |index, modulus| modular::centre(phase.residue(index, modulus), modulus);
            let wide = 1 << (bare.noise_bits() as u32 + 20);
            let is_small = |index| centred(index, wide - 1) == centred(index, wide - 3);
            assert!(!(0..count).any(is_small), "{count}");
            assert_eq!(flooded.body.len(), count * flooded.bound.level);
            assert!(flooded.mask[0].narrow() != bare.mask[0].narrow());
        }
    }
    Ok(())
}

#[test]
fn the_flood_counts_every_packed_total_though_the_caller_does_not() -> Result<()> {
    // Primes of several widths, so that some level has room for the lesser flood alone.
    for bits in 24..=30 {
        let scheme =
            packing(BvRlwe::custom(DEGREE, T).primes_of(7, bits.into())).build_insecure()?;
        let (_, public, evaluator) = keys(&scheme);
        let values = mixed(&public, &evaluator, &[200; DEGREE]).0;
        let bounds: Vec<_> = values.iter().map(|it| it.bound().clone()).collect();
        let outcome = |revealed| -> Result<_> {
            let bare = evaluator.bare_packed_total(&values, revealed)?;
            let late = evaluator.flood_total(&bare, revealed, &mut rng())?;
            let direct = evaluator.packed_total(&values, revealed, &mut rng())?;
            assert_eq!(&scheme.rehearsal().packed_total(&bounds, revealed)?, direct.bound());
            Ok([bare, late, direct].map(|it| it.to_bytes()))
        };
        let all = outcome(DEGREE as u64)?;
        assert!(outcome(1)? == all && outcome(4 * DEGREE as u64)? != all, "{bits}");
    }
    Ok(())
}

#[test]
fn the_switches_noise_is_within_its_bound_and_near_it() -> Result<()> {
    let (secret, public, evaluator) = keys(&packing(small(T)).build_insecure()?);
    for count in [8, 33, DEGREE] {
        // No flood for so many fits, so no prime is dropped, and no rounding hides the tree's noise.
        let values = mixed(&public, &evaluator, &vec![200; count]).0;
        let bare = evaluator.bare_packed_total(&values, u64::MAX)?;
        let slack = bare.noise_bits() - secret.main.total_phase(&bare).magnitude_bits();
        assert!(bare.bound.level == 3 && (0.0..5.0).contains(&slack), "{count}: {slack}");
    }
    Ok(())
}

#[test]
fn exact_totals_share_a_range_and_stray_slots_do_not_count() -> Result<()> {
    let scheme = roomy(T)
        .inputs(-3..=9)
        .keys([KeyUse::Unpack(2), KeyUse::MoveSlots].into_iter().collect())
        .build_insecure()?;
    let (secret, public, evaluator) = keys(&scheme);
    let x = public.encrypt(&scheme.encode(&[9, -3, 4])?, &mut rng())?;
    let values = [evaluator.slice(&x, 0..2)?, evaluator.sub(&x, &x)?];
    let packed = evaluator.packed_total(&values, 2, &mut rng())?;
    assert_eq!(secret.decrypt_packed_total(&packed)?, [6, 0]);
    assert_eq!(packed.range(), Some(&Interval::new(-36, 36)));
    assert!(matches!(secret.decrypt_total(&packed), Err(Error::Unsupported { .. })));

    let pack = |count| evaluator.bare_packed_total(&vec![x.clone(); count], 1);
    assert_eq!(pack(1)?.to_bytes(), evaluator.bare_total(&x, 1)?.to_bytes());
    assert!(matches!(pack(0), Err(Error::WrongLength { .. })));
    assert!(matches!(pack(DEGREE + 1), Err(Error::WrongLength { .. })));
    assert!(matches!(pack(DEGREE), Err(Error::MissingKey(KeyUse::Unpack(DEGREE)))));
    Ok(())
}

#[test]
fn a_stored_pack_is_checked() -> Result<()> {
    let scheme = roomy(T).build_insecure()?;
    let (_, public, evaluator) = keys(&scheme);
    let packed = evaluator.bare_packed_total(&mixed(&public, &evaluator, &[1, 2, 3]).0, 3)?;
    let edits: [&dyn Fn(&mut Total); 5] = [
        &|it| it.weights[1] = 0,
        &|it| it.weights[1] = T + 1,
        &|it| it.body[2] = scheme.primes()[0],
        &|it| it.bound.content.count = 2,
        &|it| it.bound.content.count = 4,
    ];
    for edit in edits {
        let mut altered = packed.clone();
        edit(&mut altered);
        assert!(is_damage(scheme.open_total(&altered.to_envelope())));
    }
    Ok(())
}

#[test]
fn a_committee_answers_for_the_totals_alone() -> Result<()> {
    let scheme = roomy(T).committee(Committee::new(3, 2)?).build_insecure()?;
    let (keys, public, evaluator) = scheme.generate_shared_keys(&mut rng())?;
    let (values, totals) = mixed(&public, &evaluator, &[7, 8, 9, 10, 11]);
    let packed = evaluator.bare_packed_total(&values, 5)?;
    assert_eq!(packed.to_bytes(), evaluator.bare_packed_total(&values, 5)?.to_bytes());

    let bounds: Vec<_> = values.iter().map(|it| it.bound().clone()).collect();
    let expected = scheme.rehearsal().bare_packed_total(&bounds, 5)?;
    let share = |holder: usize| keys[holder].share_total(&packed, &expected, 5);
    let shares = [share(2)?, share(0)?];
    assert_eq!(packed.decrypt_packed_with(&shares)?, totals);
    assert!(packed.decrypt_with(&shares).is_err());
    assert_eq!(shares[0].to_bytes().len() as u64, scheme.rehearsal().share_size(&expected, 5)?);
    Ok(())
}

#[test]
fn a_parked_ciphertext_comes_back_only_from_its_own_bytes() -> Result<()> {
    let (_, public, evaluator) = keys(&roomy(T).build_insecure()?);
    for value in mixed(&public, &evaluator, &[1, 2, 3]).0 {
        let mut bytes = Vec::new();
        let parked = value.park(&mut bytes)?;
        assert_eq!(bytes.len() as u64, value.parked_size());
        assert_eq!(parked.fetch(&bytes[..])?.to_bytes(), value.to_bytes());
        assert!(parked.fetch(&bytes[1..]).is_err());
        bytes[100] ^= 1;
        assert!(is_damage(parked.fetch(&bytes[..])));
    }
    Ok(())
}
