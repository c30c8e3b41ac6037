//! Parameters and keys come back as they were, and only if the noise bounds still hold for them.

use quintet_traits::envelope::Header;
use quintet_traits::{KeyOptions, KeyUse};

use super::*;
use crate::{Evaluator, PublicKey, SecretDistribution, SecretKey};

fn assert_comes_back<T: Save + Load>(object: &T, size: u64) {
    let bytes = object.to_bytes();
    assert_eq!(bytes.len() as u64, size);
    assert_eq!(T::from_bytes_insecure(&bytes).unwrap().to_bytes(), bytes);
    assert!(is_damage(T::from_envelope_insecure(&edited(object, |it| it.push(0)))));
}

#[test]
fn every_setting_comes_back() -> Result<()> {
    let paper = small(10).digit_base(16).secret(SecretDistribution::Gaussian).build_insecure()?;
    let least = BvRlwe::custom(32, 2).primes_of(2, 30.0).special_primes_of(1, 20.0);
    for scheme in [exact(), paper, least.build_insecure()?, with_replies(KeyOptions::none())] {
        let loaded = BvRlwe::from_bytes_insecure(&scheme.to_bytes())?;
        assert_eq!(loaded.params.settings, scheme.params.settings);
        assert_eq!(loaded.key_options(), scheme.key_options());
    }
    Ok(())
}

#[test]
fn parameters_must_be_those_that_the_header_names() {
    let envelope = modular().to_envelope();
    let (header, payload) = (envelope.header(), envelope.payload().into());
    let renamed = Header::new(header.scheme(), header.kind(), exact().id(), header.key());
    assert!(is_damage(BvRlwe::from_envelope_insecure(&Envelope::new(renamed, payload))));
}

#[test]
fn keys_have_their_stated_sizes_and_work_after_loading() -> Result<()> {
    let uses = [KeyUse::Multiply, KeyUse::Rotate(1), KeyUse::SwapRows, KeyUse::ShortReply];
    let scheme = with_replies(uses.into_iter().collect());
    let ((secret, public, evaluator), sizes) =
        (keys(&scheme), scheme.sizes(&scheme.key_options())?);
    assert_comes_back(&secret, sizes.secret_key);
    assert_comes_back(&public, sizes.public_key);
    assert_comes_back(&evaluator, sizes.evaluation_key);

    let secret = SecretKey::from_bytes_insecure(&secret.to_bytes())?;
    let evaluator = Evaluator::from_bytes_insecure(&evaluator.to_bytes())?;
    let x = PublicKey::from_bytes_insecure(&public.to_bytes())?
        .encrypt(&scheme.encode(&[3, 5])?, &mut rng())?;
    let square = evaluator.mul(&x, &x)?;
    assert_eq!(secret.decrypt(&square)?.values(), [9, 25]);
    assert_eq!(secret.decrypt_reply(&evaluator.short_reply(&square)?)?.values(), [9, 25]);
    Ok(())
}

#[test]
fn a_secret_that_key_generation_would_have_drawn_again_is_refused() {
    let scheme = modular();
    let (secret, start) = (keys(&scheme).0, scheme.to_envelope().payload().len());
    let load = |coefficients: &[u8]| {
        SecretKey::from_envelope_insecure(&edited(&secret, |payload| {
            payload[start..][..DEGREE].fill(0);
            payload[start..][..coefficients.len()].copy_from_slice(coefficients);
        }))
    };
    // A ternary secret's squared length may reach 53, and its squared value at a root 211.
    assert!(load(&[7]).is_ok());
    assert!(is_damage(load(&[8])) && is_damage(load(&[1; 20])) && is_damage(load(&[128])));
}

#[test]
fn switching_keys_come_in_order_and_only_for_odd_powers_that_move_something() -> Result<()> {
    let uses = [KeyUse::Rotate(1), KeyUse::SwapRows];
    let (_, public, evaluator) = keys(&small(T).keys(uses.into_iter().collect()).build_insecure()?);
    // Past the count and the first tag lies the rotation's power, 5. The swap's is 127.
    let at = public.to_envelope().payload().len() + 4 + 1;
    let load = |power| Evaluator::from_envelope_insecure(&edited(&evaluator, |it| it[at] = power));
    assert!(load(3).is_ok() && load(125).is_ok());
    for power in [1, 4, 127] {
        assert!(is_damage(load(power)), "{power}");
    }
    let second = at + (evaluator.to_envelope().payload().len() - (at - 1)) / 2;
    assert!(is_damage(Evaluator::from_envelope_insecure(
        &edited(&evaluator, |it| it[second] = 129)
    )));
    Ok(())
}
