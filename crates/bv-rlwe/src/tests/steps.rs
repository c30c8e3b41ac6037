//! The steps of key generation and decryption, run by two parties that never join their secrets.

use quintet_traits::Id;

use super::*;
use crate::keys::{EvaluationKeys, KeyName};
use crate::noise::Squares;
use crate::params::{KeyLimits, Params};
use crate::ring::sample::Sampler;
use crate::ring::{Balanced, Poly};
use crate::rlwe::secret::Screen;
use crate::{Evaluator, SecretKey};

#[test]
fn shares_under_common_masks_add_up_to_keys_that_keep_the_joint_limits() -> Result<()> {
    let single = small(T).special_primes_of(1, 30.0).build_insecure()?;
    let own = single.params.limits;
    let twice = Squares { euclidean: 4.0, canonical: 4.0 };
    let joint = KeyLimits {
        secret: own.secret.times(twice),
        public_error: own.public_error.times(twice),
        switching_variance: 2.0 * own.switching_variance,
    };
    let params = Params::new(single.params.settings.clone(), joint).into();
    let scheme = BvRlwe { params, ..single.clone() };
    let params = &scheme.params;
    assert!(params.public_noise().coefficient > single.params.public_noise().coefficient + 0.9);

    let (screen, sampler) = (Screen::new(DEGREE), &mut Sampler::new(&mut rng()));
    let turn = KeyName::rotation(1, DEGREE);
    let [(first, mut public, mut key), (second, public_share, key_share)] = [(); 2].map(|()| {
        let secret = SecretKey::draw(&scheme, Id::NONE, &screen, own.secret, sampler);
        let public = secret.make_public_key([1; 32], &screen, own.public_error, sampler);
        let key = secret.make_switching_key(turn, [2; 32], sampler);
        (secret, public, key)
    });
    let add = |sum: &mut Poly, share: &Poly| {
        let rows = sum.iter_mut().zip(share).zip(params.fields());
        rows.for_each(|((sum, share), field)| field.add_assign(sum, share));
    };
    add(&mut public.parts[0], &public_share.parts[0]);
    key.digits.iter_mut().zip(&key_share.digits).for_each(|(sum, it)| add(&mut sum[0], &it[0]));

    let x = public.encrypt(&scheme.encode(&[5, 6, 7])?, &mut rng())?;
    let switching = [(turn, key.into())].into();
    let moved = Evaluator::with_keys(EvaluationKeys { public, switching }).rotate(&x, 1)?;
    let rows = params.fields()[..moved.bound.level].iter().enumerate().map(|(at, field)| {
        let terms = [&first, &second].map(|it| (&moved.parts[1][at], &it.main.rows[at]));
        (field, field.add(&moved.parts[0][at], &field.dot(&terms), false), 1)
    });
    let phase = Balanced::from_rows(rows);
    assert_eq!(moved.bound.read_phase(params, &phase)?.values()[..3], [6, 7, 0]);
    assert!(phase.magnitude_bits() <= moved.noise_bits());
    Ok(())
}
