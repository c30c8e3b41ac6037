//! The noise that hides a computation, in re-randomising and in totals.

use quintet_traits::Interval;

use super::*;

#[test]
fn a_flood_is_forty_bits_above_what_it_hides_and_one_more_for_each_doubling() {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    // With an encryption of zero, this is 64 short of `2^10 t`.
    let room = (1024 * T - 64) as f64 - scheme.params.public_noise().coefficient.exp2();
    let mut x = rehearsal.input().with_noise(flat(room.log2()));
    for (revealed, bits) in [(0, 50), (1, 50), (8, 53), (9, 54)] {
        let (bound, found) = rehearsal.flooded_bound(&x, revealed);
        assert_eq!(found, bits);
        assert_close(bound.noise, Noise::bounded((T << bits) as f64, DEGREE, DEGREE));
    }
    // What fills stray slots has coefficients of up to 128, and must be hidden too.
    x.content.clean = false;
    assert_eq!(rehearsal.flooded_bound(&x, 1).1, 51);
}

#[test]
fn re_randomising_keeps_the_values_and_fills_its_bound() -> Result<()> {
    let scheme = exact();
    let (secret, public, evaluator) = keys(&scheme);
    let x = public.encrypt(&scheme.encode(&[9, -3])?, &mut rng())?;
    let hidden = evaluator.rerandomize(&x, &mut rng())?;
    assert_eq!(secret.decrypt(&hidden)?.values(), [9, -3]);
    let slack = hidden.noise_bits() - secret.measure_noise_bits(&hidden)?;
    assert!((0.0..0.2).contains(&slack), "{slack}");
    // All 64 coefficients are revealed, and the encryption of zero doubles what is hidden.
    assert!((46.9..48.0).contains(&(hidden.noise_bits() - x.noise_bits())));
    Ok(())
}

#[test]
fn a_flood_that_does_not_fit_is_refused() {
    let rehearsal = modular().rehearsal();
    let with_bits = |bits| rehearsal.input().with_noise(flat(bits));
    // The limit is just under 119 bits.
    assert!(rehearsal.rerandomize(&with_bits(71.0), &mut rng()).is_ok());
    assert!(rehearsal.total_size(&with_bits(71.0), 64).is_ok());
    let refusals = [
        rehearsal.rerandomize(&with_bits(74.0), &mut rng()).map(drop),
        rehearsal.total_size(&with_bits(74.0), 64).map(drop),
    ];
    assert!(refusals.iter().all(|it| matches!(it, Err(Error::NoiseExceeded { .. }))));
}

#[test]
fn a_total_has_the_range_of_all_its_terms() -> Result<()> {
    let scheme = exact();
    let (secret, public, evaluator) = keys(&scheme);
    let total = |plain| evaluator.total(&public.encrypt(&plain, &mut rng())?, 1, &mut rng());
    let cases = [
        (scheme.encode(&[9; 21])?, 189, -63..=189),
        (scheme.encode(&[-3; 5])?, -15, -15..=45),
        (scheme.encode_coefficients(&[7])?, 7, -3..=9),
    ];
    for (plain, sum, range) in cases {
        let total = total(plain)?;
        assert_eq!(total.range(), Some(&Interval::from(range)));
        assert_eq!(secret.decrypt_total(&total)?, sum);
    }
    assert!(matches!(total(scheme.encode(&[0; 22])?), Err(Error::RangeExceeded { .. })));
    assert!(matches!(total(scheme.encode_coefficients(&[1, 2])?), Err(Error::Unsupported { .. })));
    Ok(())
}

#[test]
fn a_bare_total_repeats_exactly_and_needs_no_room_for_a_flood() -> Result<()> {
    let scheme = exact();
    let (secret, public, evaluator) = keys(&scheme);
    let x = public.encrypt(&scheme.encode(&[9, -3])?, &mut rng())?;
    let bare = evaluator.bare_total(&x, 1)?;
    assert_eq!(bare.to_bytes(), evaluator.bare_total(&x, 1)?.to_bytes());
    let flooded = evaluator.flood_total(&scheme.open_total(&bare.to_envelope())?, 1, &mut rng())?;
    assert_eq!(flooded.to_bytes(), evaluator.total(&x, 1, &mut rng())?.to_bytes());
    assert!(flooded.noise_bits() >= bare.noise_bits() + 40.0);

    let cramped = evaluator.bare_total(&evaluator.shrink(&x)?, 1)?;
    for total in [&bare, &flooded, &cramped] {
        assert_eq!(secret.decrypt_total(total)?, 6);
    }
    let outcome = evaluator.flood_total(&cramped, 1, &mut rng());
    assert!(matches!(outcome, Err(Error::NoiseExceeded { .. })));
    let (_, _, stranger) = scheme.generate_keys(&mut ChaCha8Rng::seed_from_u64(2))?;
    assert!(matches!(stranger.flood_total(&bare, 1, &mut rng()), Err(Error::KeyMismatch { .. })));
    Ok(())
}
