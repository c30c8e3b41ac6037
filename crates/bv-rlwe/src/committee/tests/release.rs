use super::*;
use crate::{Evaluator, PublicKey};

fn keys(scheme: &BvRlwe) -> (Vec<KeyShare>, PublicKey, Evaluator) {
    scheme.generate_shared_keys(&mut rng(1)).unwrap()
}

fn ready(evaluator: &Evaluator, values: &[i64], seed: u64) -> Ciphertext {
    let plain = evaluator.scheme().encode(values).unwrap();
    let fresh = evaluator.public_key().encrypt(&plain, &mut rng(seed)).unwrap();
    evaluator.for_release(&fresh, REVEALED).unwrap()
}

#[test]
fn every_quorum_decrypts_and_no_smaller_set_does() -> Result<()> {
    for (holders, threshold) in [(2, 2), (3, 2), (3, 3), (5, 3), (7, 4)] {
        let (keys, _, evaluator) = keys(&small(holders, threshold));
        let value = ready(&evaluator, &[5, 0, 256], 2);
        let shares = shares_of(&keys, &value);
        for set in 0..1u32 << holders {
            let chosen = shares.iter().rev().filter(|it| set >> it.holder() & 1 == 1).cloned();
            let outcome = value.decrypt_with(&Vec::from_iter(chosen));
            match set.count_ones() as usize >= threshold {
                true => assert_eq!(outcome?.values(), [5, 0, 256]),
                false => assert_refused(outcome, "the list of decryption shares has"),
            }
        }
    }
    Ok(())
}

#[test]
fn repeated_foreign_and_false_shares_are_refused() -> Result<()> {
    for threshold in [2, 3] {
        let scheme = small(3, threshold);
        let (keys, _, evaluator) = keys(&scheme);
        let [value, other] = [2, 3].map(|seed| ready(&evaluator, &[1], seed));
        let with = |first: DecryptionShare| {
            value.decrypt_with(&[vec![first], shares_of(&keys[1..], &value)].concat())
        };
        assert_refused(with(shares_of(&keys, &value).remove(1)), "from one holder");
        assert_refused(with(shares_of(&keys, &other).remove(0)), "another ciphertext");
        assert_refused(
            with(keys[0].share(&value, value.bound(), 2 * REVEALED)?),
            "different bounds",
        );
        let strangers = scheme.generate_shared_keys(&mut rng(9))?.0;
        assert_refused(strangers[0].share(&value, value.bound(), REVEALED), "under key");

        let mut false_share = shares_of(&keys, &value).remove(0);
        false_share.words.reverse();
        false_share.words.iter_mut().for_each(|word| *word /= 2);
        assert_refused(with(false_share), "is false");
    }
    Ok(())
}

#[test]
fn the_flood_follows_the_holders_bound_and_not_the_stated_one() -> Result<()> {
    let (keys, _, evaluator) = keys(&small(2, 2));
    let value = ready(&evaluator, &[1], 2);
    let stating = |bits| {
        let bound = value.bound.with_noise(value.bound.noise.shifted(bits));
        keys[0].share(&Ciphertext { bound, ..value.clone() }, value.bound(), REVEALED)
    };
    assert_eq!(stating(-5.0)?.to_bytes(), stating(0.0)?.to_bytes());
    assert!(stating(1e-9).is_ok(), "the bounds' own rounding is no reason to refuse");
    assert_refused(stating(0.01), "not the one that this holder expects");
    // Understating what is revealed cannot thin the flood below this share's own coefficients.
    assert_eq!(keys[0].share(&value, value.bound(), 1)?.to_bytes(), stating(0.0)?.to_bytes());
    Ok(())
}

#[test]
fn a_bound_can_be_loosened_and_never_tightened() -> Result<()> {
    let scheme = small(2, 2);
    let ((_, public, evaluator), rehearsal) = (keys(&scheme), scheme.rehearsal());
    let x = public.encrypt(&scheme.encode(&[1])?, &mut rng(2))?;
    let wider = rehearsal.sum_of_copies(x.bound(), 8)?;
    let loose = evaluator.loosen(&x, &wider)?;
    assert_eq!(loose.bound(), &wider);
    assert_refused(evaluator.loosen(&loose, x.bound()), "narrower");
    assert_refused(evaluator.loosen(&evaluator.mod_switch(&x)?, &wider), "another kind");
    Ok(())
}

#[test]
fn a_share_covers_only_the_coefficients_with_values() -> Result<()> {
    let scheme = small(3, 2);
    let ((keys, public, evaluator), rehearsal) = (keys(&scheme), scheme.rehearsal());
    let few = public.encrypt(&scheme.encode_coefficients(&[7, 8, 9])?, &mut rng(2))?;
    let few = evaluator.for_release(&few, REVEALED)?;
    let shares = shares_of(&keys[1..], &few);
    assert_eq!(few.decrypt_with(&shares)?.values(), [7, 8, 9]);
    assert_eq!(shares[0].words.len(), 2 * 3 * few.bound.level);
    assert_eq!(shares[0].stored_size(), rehearsal.share_size(few.bound(), REVEALED)?);

    let plain = scheme.encode(&[7, 8, 9])?;
    let x = public.encrypt(&plain, &mut rng(2))?;
    let total = evaluator.bare_total(&evaluator.tensor(&x, &x)?, 1)?;
    let input = rehearsal.input_like(&plain)?;
    let expected = rehearsal.bare_total(&rehearsal.tensor(&input, &input)?, 1)?;
    let shares =
        [keys[0].share_total(&total, &expected, 1)?, keys[2].share_total(&total, &expected, 1)?];
    assert_eq!(total.decrypt_with(&shares)?, 49 + 64 + 81);
    assert_eq!(shares[0].words.len(), 2 * total.bound.level);

    let flooded = evaluator.total(&x, 1, &mut rng(3))?;
    let shares = keys.iter().map(|key| key.share_total(&flooded, &rehearsal.total(&input, 1)?, 1));
    assert_eq!(flooded.decrypt_with(&shares.collect::<Result<Vec<_>>>()?)?, 24);
    Ok(())
}

#[test]
fn partial_sums_are_cleared_before_a_release() -> Result<()> {
    let scheme = small(2, 2);
    let (keys, public, evaluator) = keys(&scheme);
    let sum = evaluator.sum_slots(&public.encrypt(&scheme.encode(&[1, 2, 4, 8])?, &mut rng(2))?)?;
    assert_refused(keys[0].share(&sum, sum.bound(), REVEALED), "`for_release`");
    let mut sum = evaluator.for_release(&sum, REVEALED)?;
    sum.bound.content.count = 4;
    assert_eq!(sum.decrypt_with(&shares_of(&keys, &sum))?.values(), [15, 0, 0, 0]);
    Ok(())
}

#[test]
fn floods_that_do_not_fit_are_refused_by_rehearsal_first() -> Result<()> {
    let committee = Committee::new(3, 3)?;
    let tight = BvRlwe::custom(DEGREE, 257).primes_of(2, 30.0).committee(committee);
    let scheme = tight.build_insecure()?;
    let rehearsal = scheme.rehearsal();
    assert_refused(rehearsal.for_release(&rehearsal.input(), REVEALED), "floods need room");
    assert_refused(rehearsal.bare_total(&rehearsal.input(), 1 << 10), "floods need room");
    assert_refused(rehearsal.total_size(&rehearsal.input(), 1), "floods need room");
    let (keys, public, _) = keys(&scheme);
    let fresh = public.encrypt(&scheme.encode(&[1])?, &mut rng(2))?;
    assert_refused(keys[0].share(&fresh, fresh.bound(), REVEALED), "floods need room");
    Ok(())
}

#[test]
fn a_planned_set_has_room_for_its_committee() -> Result<()> {
    let builder = BvRlwe::builder().inputs(-100..=100).depth(1);
    let scheme = builder.clone().committee(Committee::new(3, 2)?).build()?;
    assert!(scheme.modulus_bits() > builder.build()?.modulus_bits() + 40.0);
    assert!(scheme.security().bits() >= 128.0);
    assert_refused(scheme.generate_keys(&mut rng(1)), "`Ceremony`");
    let (keys, public, evaluator) = keys(&scheme);
    let x = public.encrypt(&scheme.encode(&[-100, 7])?, &mut rng(2))?;
    let square = evaluator.for_release(&evaluator.mul(&x, &x)?, 1)?;
    assert_eq!(square.decrypt_with(&shares_of(&keys[1..], &square))?.values(), [10_000, 49]);
    Ok(())
}

#[test]
fn shares_are_stored_whole_and_checked() -> Result<()> {
    let scheme = small(3, 2);
    let (keys, public, evaluator) = keys(&scheme);
    let sizes = scheme.sizes(&scheme.key_options())?;
    assert_eq!(
        [sizes.secret_key, sizes.public_key, sizes.evaluation_key],
        [keys[2].stored_size(), public.stored_size(), evaluator.stored_size()]
    );
    let evaluator = Evaluator::from_bytes_insecure(&evaluator.to_bytes())?;
    assert_eq!(evaluator.scheme().committee(), scheme.committee());
    let x = public.encrypt(&scheme.encode(&[3])?, &mut rng(2))?;
    let value = evaluator.for_release(&evaluator.mul(&x, &x)?, REVEALED)?;
    let stored = |key: &KeyShare| {
        let key = KeyShare::from_bytes_insecure(&key.to_bytes())?;
        scheme.open_decryption_share(&key.share(&value, value.bound(), REVEALED)?.to_envelope())
    };
    let shares = [stored(&keys[0])?, stored(&keys[2])?];
    assert_eq!(value.decrypt_with(&shares)?.values(), [9]);

    let open =
        |change: fn(&mut Vec<u8>)| scheme.open_decryption_share(&altered(&shares[0], change));
    assert_refused(open(|it| it[0] = 3), "no such holder");
    assert_refused(open(|it| it[1] = 7), "size is not valid");
    assert_refused(open(|it| it[2..6].fill(0)), "size is not valid");
    assert_refused(open(|it| it[6..10].fill(255)), "size is not valid");
    assert_refused(open(|it| it[42..46].fill(255)), "not below its prime");
    assert_refused(open(|it| it.push(0)), "damaged");
    assert_refused(KeyShare::from_bytes(&keys[0].to_bytes()), "bits of security");
    assert!(!format!("{:?}", keys[0]).contains(&format!("{:?}", keys[0].seeds[0])));
    Ok(())
}

#[test]
fn a_setting_from_a_later_release_is_named() {
    let scheme = small(3, 2);
    let end = scheme.params.settings.to_bytes().len() - 1;
    let load =
        |at: usize, byte| BvRlwe::from_envelope_insecure(&altered(&scheme, |it| it[at] = byte));
    assert_refused(load(end, 3), "later release");
    assert_refused(load(end - 1, 1), "not valid");
}
