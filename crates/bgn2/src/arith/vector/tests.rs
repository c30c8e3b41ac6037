//! The field's operations against arkworks', on the limbs that leave the least room.

use std::array::from_fn;

use ark_ff::{Fp2, Fp2Config};
use quintet_traits::internal::Kernels;

use super::field::{Ext, Field};
use super::lanes::Lanes;
use super::limbs::carry;
use super::{Avx2, Ifma};
use crate::arith::element::Words;

fn limbs<L: Lanes>(value: &L::Fp, lane: usize) -> Vec<u64> {
    let limb = |index| bytemuck::cast_slice(&[value[index]])[lane];
    (0..L::LIMBS).rev().map(limb).collect()
}

fn check<P: Fp2Config<Fp: Words>, L: Lanes>(lanes: Option<L>) {
    let Some(l) = lanes else { return eprintln!("skipped: the processor lacks the instructions") };
    let f = &Field::new::<P::Fp>(l);
    let (top, last) = (carry(l, f.0.modulus.twice_prime), L::LIMBS - 1);
    let mut full = top;
    (0..last).for_each(|index| full[index] = l.splat(L::LIMB_MASK));
    full[last] = l.sub(top[last], l.splat(1));
    let ordinary: Vec<_> = (2..10).map(|it| P::Fp::from(1) / P::Fp::from(it)).collect();
    let [varied] = f.load(|lane| &ordinary[lane]);
    assert_eq!(f.store::<P::Fp>(&[varied], L::COUNT), ordinary[..L::COUNT]);

    let ends = [l.zero(), top, full, varied];
    let values: [Ext<L, 2>; 16] = from_fn(|index| [ends[index / 4], ends[index % 4]]);
    let plain = |value: &Ext<L, 2>, lane: usize| {
        for part in value.iter().map(|part| limbs::<L>(part, lane)) {
            assert!(part <= limbs::<L>(&top, lane) && part.iter().all(|it| *it <= L::LIMB_MASK));
        }
        f.store::<Fp2<P>>(value, L::COUNT)[lane]
    };
    let small = |real: i64, imaginary: i64| Fp2::<P>::new(real.into(), imaginary.into());
    for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        for lane in 0..L::COUNT {
            let (x, y) = (plain(a, lane), plain(b, lane));
            let real_products = f.sum([(&[a[0]], &[b[0]]), (&[a[1]], &[b[1]])])[0];
            let cases = [
                (f.add(a, b), x + y),
                (f.sub(a, b), x - y),
                (f.neg(a), -x),
                (f.mix([(100, a), (27, b)]), small(100, 0) * x + small(27, 0) * y),
                (f.mix([(-100, a), (-27, b)]), small(-100, 0) * x - small(27, 0) * y),
                (f.turn(a, 9), small(9, 1) * x),
                (f.mul(a, b), x * y),
                (f.sum([(a, b), (b, a)]), small(2, 0) * x * y),
                (f.sum([(a, b); 3]), small(3, 0) * x * y),
                ([real_products, l.zero()], Fp2::new(x.c0 * y.c0 + x.c1 * y.c1, 0.into())),
            ];
            for (index, (found, expected)) in cases.iter().enumerate() {
                assert_eq!(plain(found, lane), *expected, "case {index}");
            }
        }
    }
}

#[test]
fn extreme_residues_stay_right_and_in_range() {
    check::<ark_bn254::Fq2Config, _>(Avx2::<9>::detect(Kernels::Avx2));
    check::<ark_bls12_381::Fq2Config, _>(Avx2::<14>::detect(Kernels::Avx2));
    check::<ark_bn254::Fq2Config, _>(Ifma::<5>::detect(Kernels::Avx512));
    check::<ark_bls12_381::Fq2Config, _>(Ifma::<8>::detect(Kernels::Avx512));
}

#[test]
fn a_cap_turns_wider_kernels_off() {
    assert!(Ifma::<5>::detect(Kernels::Avx2).is_none());
    assert!(Avx2::<9>::detect(Kernels::Plain).is_none());
}
