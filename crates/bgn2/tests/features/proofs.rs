//! Proofs hold for what they were made for, and for nothing else.

use bgn2::Group::{Both, G1, G2, Gt};
use bgn2::envelope::{Envelope, Header};
use bgn2::prelude::*;
use bgn2::{Bgn2, Bls12_381, Bn254, Curve, Error, Result};

use crate::{Party, builder};

/// The proof with each of its scalars changed in turn.
fn alterations<P: Save + Load>(proof: &P) -> Vec<P> {
    let envelope = proof.to_envelope();
    let alter = |position: usize| {
        let mut payload = envelope.payload().to_vec();
        payload[position] ^= 1;
        P::from_envelope(&Envelope::new(envelope.header().clone(), payload)).unwrap()
    };
    (0..envelope.payload().len()).step_by(32).map(alter).collect()
}

/// The object, labelled as if it were `owner`'s.
fn relabelled<C: Curve>(object: &impl Save, owner: &Party<C>) -> Envelope {
    let envelope = object.to_envelope();
    let (kind, key) = (envelope.header().kind(), owner.public.key_id());
    Envelope::new(Header::new("bgn2", kind, owner.scheme.id(), key), envelope.payload().into())
}

#[track_caller]
fn assert_false(outcome: Result<()>) {
    assert!(matches!(outcome, Err(Error::Damaged(_))), "{outcome:?}");
}

fn parties<C: Curve>() -> [Party<C>; 2] {
    [1, 2].map(|seed| Party::new(Bgn2::builder().inputs(-50..=50), seed))
}

fn check_bits<C: Curve>() -> Result<()> {
    let [mut own, other] = parties::<C>();
    for (group, bit) in [G1, G2, Both].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let (ballot, proof) = own.public.encrypt_bit(group, bit, b"a", &mut own.rng)?;
        let ballot = own.scheme.open_ciphertext(&ballot.to_envelope())?;
        own.public.verify_bit(&ballot, &Load::from_bytes(&proof.to_bytes())?, b"a")?;
        assert_eq!(own.decrypt(&ballot), i64::from(bit));

        assert_false(own.public.verify_bit(&ballot, &proof, b"b"));
        for altered in alterations(&proof) {
            assert_false(own.public.verify_bit(&ballot, &altered, b"a"));
        }
        let copy = own.evaluator.refresh(&ballot, &mut own.rng)?;
        let opposite = own.evaluator.add_constant(&own.evaluator.neg(&ballot)?, 1)?;
        let elsewhere = if group == Both { G1 } else { Both };
        let (elsewhere, _) = own.public.encrypt_bit(elsewhere, bit, b"a", &mut own.rng)?;
        for statement in [copy, opposite, elsewhere] {
            assert_false(own.public.verify_bit(&statement, &proof, b"a"));
        }

        let outcome = other.public.verify_bit(&ballot, &proof, b"a");
        assert!(matches!(outcome, Err(Error::KeyMismatch { .. })));
        let ballot = other.scheme.open_ciphertext(&relabelled(&ballot, &other))?;
        let proof = Load::from_envelope(&relabelled(&proof, &other))?;
        assert_false(other.public.verify_bit(&ballot, &proof, b"a"));
    }
    Ok(())
}

fn check_decryptions<C: Curve>() -> Result<()> {
    let [mut own, other] = parties::<C>();
    let mut results = [G1, G2, Both, Gt].map(|group| (own.encrypt(group, -6), -6)).to_vec();
    results.push((own.evaluator.mul(&results[0].0, &results[1].0)?, 36));
    results.push((own.evaluator.mul_constant(&results[4].0, 0)?, 0));
    for (result, expected) in results {
        let (value, proof) = own.secret.prove_decryption(&result, b"a", &mut own.rng)?;
        assert_eq!(value, expected);
        own.public.verify_decryption(
            &result,
            value,
            &Load::from_bytes(&proof.to_bytes())?,
            b"a",
        )?;

        assert_false(own.public.verify_decryption(&result, value, &proof, b""));
        for claim in [value + 1, i64::MIN] {
            assert_false(own.public.verify_decryption(&result, claim, &proof, b"a"));
        }
        for altered in alterations(&proof) {
            assert_false(own.public.verify_decryption(&result, value, &altered, b"a"));
        }
        let copy = own.evaluator.refresh(&result, &mut own.rng)?;
        assert_false(own.public.verify_decryption(&copy, value, &proof, b"a"));
        // The shifted statement is true and has the same algebra, so only the hash tells it apart.
        let shifted = own.evaluator.add_constant(&result, 1)?;
        assert_false(own.public.verify_decryption(&shifted, value + 1, &proof, b"a"));

        let result = other.scheme.open_ciphertext(&relabelled(&result, &other))?;
        let proof = Load::from_envelope(&relabelled(&proof, &other))?;
        assert_false(other.public.verify_decryption(&result, value, &proof, b"a"));
    }
    Ok(())
}

#[test]
fn a_proof_of_a_bit_is_bound_to_its_statement_key_and_context() -> Result<()> {
    check_bits::<Bn254>().and(check_bits::<Bls12_381>())
}

#[test]
fn a_proof_of_decryption_is_bound_to_its_statement_key_and_context() -> Result<()> {
    check_decryptions::<Bn254>().and(check_decryptions::<Bls12_381>())
}

#[test]
fn proofs_are_refused_under_masks_and_for_bits_in_gt() {
    let (mut masked, [exact, _]) = (Party::new(builder(), 3), parties::<Bn254>());
    let (bit, rng) = (masked.encrypt(G1, 1), &mut masked.rng);
    let errors = [
        masked.public.encrypt_bit(G1, true, b"", rng).err(),
        masked.secret.prove_decryption(&bit, b"", rng).err(),
        exact.public.encrypt_bit(Gt, true, b"", rng).err(),
    ];
    assert!(errors.iter().all(|it| matches!(it, Some(Error::Unsupported { .. }))), "{errors:?}");
}
