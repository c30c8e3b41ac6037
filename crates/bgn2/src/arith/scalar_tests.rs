//! The distribution of secrets and nonces.

use ark_ff::PrimeField;
use chacha20::ChaCha8Rng;
use num_bigint::BigUint;
use quintet_conformance::distribution::assert_uniform;
use rand::SeedableRng;

use super::scalar;

fn check_uniform<F: PrimeField>() {
    let scalars = scalar::random::<F, _>(1 << 15, &mut ChaCha8Rng::seed_from_u64(3));
    let numbers: Vec<BigUint> = scalars.iter().map(|&it| it.into()).collect();
    let part = |cut: &dyn Fn(&BigUint) -> BigUint| -> Vec<i64> {
        numbers.iter().map(|it| cut(it).try_into().unwrap()).collect()
    };
    // Reducing a draw, in place of rejecting it, would crowd the first of these.
    let order: BigUint = F::MODULUS.into();
    assert_uniform(&part(&|it| it * 32u8 / &order), 0..32);
    for shift in (0..240u32).step_by(4) {
        assert_uniform(&part(&|it| (it >> shift) % 16u8), 0..16);
    }
}

/// The greatest scalar and zero are kept, and the order itself is drawn again.
fn check_ends<F: PrimeField>() {
    let order: BigUint = F::MODULUS.into();
    let first_kept = |draws: [BigUint; 2]| {
        let mut draws = draws.into_iter();
        scalar::sample::<F>(|bytes| {
            let draw = draws.next().unwrap().to_bytes_le();
            bytes.fill(0);
            bytes[..draw.len()].copy_from_slice(&draw);
        })
    };
    assert_eq!(first_kept([order.clone(), &order - 1u8]), -F::ONE);
    assert_eq!(first_kept([0u8.into(), 1u8.into()]), F::ZERO);
}

#[test]
fn scalars_are_uniform() {
    check_uniform::<ark_bn254::Fr>();
    check_uniform::<ark_bls12_381::Fr>();
}

#[test]
fn scalars_reach_both_ends_and_no_further() {
    check_ends::<ark_bn254::Fr>();
    check_ends::<ark_bls12_381::Fr>();
}
