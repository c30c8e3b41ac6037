//! Stored sizes, and what loading refuses.

use bgn2::Group::{Both, G1, G2, Gt};
use bgn2::envelope::Envelope;
use bgn2::prelude::*;
use bgn2::{Bgn2, Bls12_381, Bn254, Curve, Error, Id, PublicKey, Result, SecretKey};

use crate::{Party, builder};

/// The bytes before a ciphertext's first part, and before each part's elements.
const HEAD: usize = 9;
const PART: usize = 17;

fn edited(object: &impl Save, edit: impl FnOnce(&mut [u8])) -> Envelope {
    let envelope = object.to_envelope();
    let mut payload = envelope.payload().to_vec();
    edit(&mut payload);
    Envelope::new(envelope.header().clone(), payload)
}

/// Stores and loads a ciphertext of each shape. Gives the bytes of each one's elements, and a
/// digest of those files, of the keys and of the proofs.
fn every_shape<C: Curve>() -> Result<(Vec<usize>, String)> {
    let mut party = Party::<C>::new(Bgn2::builder().modulus(5), 1);
    let mut values = [G1, G2, Both, Gt].map(|group| (party.encrypt(group, 3), 3)).to_vec();
    for (left, right, expected) in [(0, 3, 4), (3, 3, 4), (1, 4, 2)] {
        values.push((party.evaluator.mul(&values[left].0, &values[right].0)?, expected));
    }
    let (mut sizes, mut files) =
        (Vec::new(), vec![party.secret.to_bytes(), party.public.to_bytes()]);
    for (value, expected) in values {
        let envelope = value.to_envelope();
        assert_eq!(party.decrypt(&party.scheme.open_ciphertext(&envelope)?), expected);
        sizes.push(envelope.payload().len() - HEAD - PART * (1 + 2 * value.pairs()));
        files.push(value.to_bytes());
    }
    let mut exact = Party::<C>::new(Bgn2::builder().inputs(-3..=3), 1);
    let (bit, proof) = exact.public.encrypt_bit(Both, true, b"context", &mut exact.rng)?;
    let (_, opening) = exact.secret.prove_decryption(&bit, b"context", &mut exact.rng)?;
    files.extend([proof.to_bytes(), opening.to_bytes()]);
    Ok((sizes, Id::of("digest", &files.concat()).to_string()))
}

/// The digests pin the format, whichever kernels this processor takes.
#[test]
fn every_shape_is_compressed_and_keeps_its_format() -> Result<()> {
    let (bn, bls) = (every_shape::<Bn254>()?, every_shape::<Bls12_381>()?);
    assert_eq!(bn.0, [64, 128, 192, 768, 1600, 2304, 3200]);
    assert_eq!(bls.0, [96, 192, 288, 1152, 2400, 3456, 4800]);
    assert_eq!([bn.1, bls.1], ["b2bd7109b317f020", "ff6d1624333c5cb0"]);
    Ok(())
}

#[test]
fn a_false_bound_ends_in_an_error() -> Result<()> {
    let mut party = Party::new(builder().inputs(0..=5000), 2);
    for group in [G1, G2, Gt] {
        let value = party.encrypt(group, 4000);
        let ending_at = |end: i64| {
            let edit = |it: &mut [u8]| it[HEAD + 9..][..8].copy_from_slice(&end.to_le_bytes());
            party.scheme.open_ciphertext(&edited(&value, edit))
        };
        assert_eq!(party.decrypt(&ending_at(4000)?), 4000);
        assert!(matches!(party.secret.decrypt(&ending_at(3999)?), Err(Error::Damaged(_))));
        for end in [-1, 1 << 40, i64::MAX] {
            assert!(matches!(ending_at(end), Err(Error::Damaged(_))));
        }
    }
    Ok(())
}

#[test]
fn a_false_level_is_refused() -> Result<()> {
    let mut party = Party::new(builder(), 3);
    let (low, high) = (party.encrypt(Both, 1), party.encrypt(Gt, 1));
    let fourth = party.evaluator.mul(&high, &high)?;
    for value in [low, high, fourth] {
        for level in (0..=5).filter(|level| u32::from(*level) != value.level()) {
            let outcome = party.scheme.open_ciphertext(&edited(&value, |it| it[0] = level));
            assert!(matches!(outcome, Err(Error::Damaged(_))), "{level} for {}", value.level());
        }
    }
    Ok(())
}

#[test]
fn unsound_keys_are_refused() {
    let party = Party::new(builder(), 4);
    let blank = |it: &mut [u8]| {
        it[26..58].fill(0);
        it[57] = 0x40;
    };
    let error = PublicKey::<Bn254>::from_envelope(&edited(&party.public, blank)).unwrap_err();
    assert!(error.to_string().contains("holds the identity"), "{error}");
    let error = SecretKey::<Bn254>::from_envelope(&edited(&party.secret, |it| it[26] ^= 1));
    assert!(error.unwrap_err().to_string().contains("not the one that it names"));
    assert_eq!(
        PublicKey::<Bls12_381>::from_bytes(&party.public.to_bytes()).unwrap_err().to_string(),
        "expected a bgn2 object on BLS12-381, but found a bgn2 object on BN254"
    );
}

#[test]
fn a_refreshed_mask_tells_nothing_of_the_old_one() -> Result<()> {
    let mut party = Party::<Bn254>::new(Bgn2::builder().modulus(5), 2);
    for group in [G1, Gt] {
        let (old, mut masks) = (party.encrypt(group, 3), [0; 5]);
        let predicted =
            party.scheme.rehearsal().refresh(&party.scheme.bound(&old), &mut party.rng)?;
        for _ in 0..100 {
            let envelope = party.evaluator.refresh(&old, &mut party.rng)?.to_envelope();
            masks[usize::from(envelope.payload()[1])] += 1;
            let new = party.scheme.open_ciphertext(&envelope)?;
            assert_eq!((party.decrypt(&new), &party.scheme.bound(&new)), (3, &predicted));
        }
        assert!(masks.iter().all(|count| (8..=34).contains(count)), "{masks:?}");
    }
    Ok(())
}

#[test]
fn a_stored_mask_is_uniform_whatever_the_value() {
    let mut party = Party::new(builder().modulus(6), 5);
    for value in [0, 5] {
        let mask = |_| party.encrypt(G1, value).to_envelope().payload()[1].into();
        let masks: Vec<i64> = (0..2048).map(mask).collect();
        quintet_conformance::distribution::assert_uniform(&masks, 0..6);
    }
}
