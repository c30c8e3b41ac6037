//! Ciphertexts, totals and replies come back as they were, and only under a bound that can be true.

use quintet_traits::{BigInt, Interval, KeyOptions, KeyUse};

use super::*;
use crate::rlwe::content::Encoding;
use crate::{Bound, Ciphertext, Reply, Total};

type Edit = fn(&mut Bound);

fn encrypted(scheme: &BvRlwe) -> Ciphertext {
    keys(scheme).1.encrypt(&scheme.encode(&[2]).unwrap(), &mut rng()).unwrap()
}

/// Stores `value` under an edited bound, with as many parts as that claims, and opens it again.
fn reopened(scheme: &BvRlwe, value: &Ciphertext, edit: Edit) -> Result<Ciphertext> {
    let mut value = value.clone();
    edit(&mut value.bound);
    value.parts.resize(value.bound.parts, value.parts[0].clone());
    let opened = scheme.open_ciphertext(&value.to_envelope())?;
    assert_eq!(opened.bound, value.bound);
    Ok(opened)
}

fn integer_of(bits: usize) -> Encoding {
    Encoding::Binary(Interval::new(0, BigInt::from(1) << (bits - 1)))
}

#[test]
fn each_field_of_a_bound_is_taken_up_to_its_limit_and_refused_past_it() {
    let last_and_next: [(Edit, Edit); 9] = [
        (|it| it.parts = 2, |it| it.parts = 1),
        (|it| it.parts = 33, |it| it.parts = 34),
        (|it| it.factor = T - 1, |it| it.factor = T + 1),
        (|it| it.noise.canonical = 0.0, |it| it.noise.canonical = -0.1),
        (|it| it.noise.coefficient = 118.9, |it| it.noise.coefficient = 119.0),
        (|it| it.content.count = 1, |it| it.content.count = 0),
        (|it| it.content.count = DEGREE, |it| it.content.count = DEGREE + 1),
        (
            |it| it.content.range = Some((1..=T).into()),
            |it| it.content.range = Some((0..=T).into()),
        ),
        // One digit of 64 bits could make this much.
        (|it| it.content.encoding = integer_of(65), |it| it.content.encoding = integer_of(66)),
    ];
    let scheme = exact();
    let value = encrypted(&scheme);
    for (case, (last, next)) in last_and_next.into_iter().enumerate() {
        assert!(reopened(&scheme, &value, last).is_ok(), "case {case}");
        assert!(is_damage(reopened(&scheme, &value, next)), "case {case}");
    }
    assert!(reopened(&scheme, &value, |it| it.content.clean = false).is_ok());
    assert!(is_damage(reopened(&scheme, &value, |it| it.noise.euclidean = f64::INFINITY)));
    for level in [0, 5] {
        assert!(is_damage(scheme.open_ciphertext(&edited(&value, |it| it[0] = level))));
    }
}

#[test]
fn without_slots_there_are_no_stray_values_and_a_factor_must_be_a_unit() -> Result<()> {
    let scheme = small(10).build_insecure()?;
    let value = encrypted(&scheme);
    assert!(reopened(&scheme, &value, |it| it.factor = 3).is_ok());
    let edits: [Edit; 3] = [
        |it| it.factor = 4,
        |it| it.content.clean = false,
        |it| it.content.encoding = Encoding::Slots,
    ];
    for (case, edit) in edits.into_iter().enumerate() {
        assert!(is_damage(reopened(&scheme, &value, edit)), "case {case}");
    }
    Ok(())
}

#[test]
fn a_seed_stands_for_the_second_of_exactly_two_parts() -> Result<()> {
    let scheme = modular();
    let secret = keys(&scheme).0;
    let value = secret.encrypt(&scheme.encode(&[2, 7])?, &mut rng())?;
    assert_eq!(secret.decrypt(&reopened(&scheme, &value, |_| ())?)?.values(), [2, 7]);
    let with_a_third = edited(&value, |payload| {
        payload[1] = 3;
        payload.extend([0; 4 * DEGREE * 30 / 8]);
    });
    assert!(is_damage(scheme.open_ciphertext(&with_a_third)));
    Ok(())
}

#[test]
fn a_ciphertext_has_its_stated_size_and_only_reduced_residues() -> Result<()> {
    let scheme = modular();
    let value = encrypted(&scheme);
    // The envelope, the bound, the seed's flag, and two parts of four rows of 30-bit words.
    let size = 120 + 40 + 1 + 2 * 4 * 240;
    assert_eq!(
        (value.to_bytes().len(), scheme.ciphertext_size(value.bound())?),
        (size, size as u64)
    );
    assert!(is_damage(scheme.open_ciphertext(&edited(&value, |it| it[41..45].fill(255)))));
    Ok(())
}

#[test]
fn a_total_holds_one_coefficient_with_reduced_residues() -> Result<()> {
    let scheme = exact();
    let (secret, _, evaluator) = keys(&scheme);
    let value = secret.encrypt(&scheme.encode(&[2, -3, 9])?, &mut rng())?;
    let total = evaluator.total(&value, 1, &mut rng())?;
    let reopened = |edit: &dyn Fn(&mut Total)| {
        let mut total = total.clone();
        edit(&mut total);
        scheme.open_total(&total.to_envelope())
    };
    assert_eq!(secret.decrypt_total(&reopened(&|_| ())?)?, 8);
    assert_eq!(scheme.rehearsal().total_size(value.bound(), 1)?, total.to_bytes().len() as u64);
    assert!(is_damage(reopened(&|it| it.bound.content.count = 2)));
    assert!(is_damage(reopened(&|it| it.bound.content.encoding = Encoding::Slots)));
    assert!(is_damage(reopened(&|it| it.body[0] = scheme.primes()[0])));
    Ok(())
}

#[test]
fn a_reply_must_fit_the_smaller_ring() -> Result<()> {
    let scheme = with_replies(KeyOptions::none().with(KeyUse::ShortReply));
    let (secret, public, evaluator) = keys(&scheme);
    let clear: Vec<_> = (0..16).collect();
    let value = public.encrypt(&scheme.encode(&clear)?, &mut rng())?;
    let reply = evaluator.short_reply(&value)?;
    let reopened = |edit: &dyn Fn(&mut Ciphertext)| {
        let mut inner = reply.0.clone();
        edit(&mut inner);
        scheme.open_reply(&Reply(inner).to_envelope())
    };
    assert_eq!(secret.decrypt_reply(&reopened(&|_| ())?)?.values(), clear);
    // The envelope, the bound, and two parts of one row of 32 words.
    let size = 120 + 40 + 2 * 120;
    assert_eq!(
        (reply.to_bytes().len(), scheme.rehearsal().reply_size(value.bound())?),
        (size, size as u64)
    );
    assert!(is_damage(reopened(&|it| it.bound.content.count = 17)));
    assert!(is_damage(reopened(&|it| it.bound.parts = 3)));
    assert!(is_damage(reopened(&|it| (it.bound.level, it.parts) = (4, value.parts.clone()))));
    Ok(())
}
