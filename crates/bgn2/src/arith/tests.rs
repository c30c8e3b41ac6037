//! Every set of kernels against arkworks' own scalar products and pairing.

use ark_ec::pairing::{Pairing, PairingOutput};
use ark_ec::{AffineRepr, PrimeGroup, ScalarMul};
use ark_ff::{Field, PrimeField, Zero};
use ark_serialize::CanonicalSerialize;
use chacha20::ChaCha8Rng;
use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::internal::Kernels;
use rand::SeedableRng;

use super::scalar::{self, Lattice};
use super::{Arithmetic, Engine, Family, PRODUCTS_PER_TASK, Recipe};
use crate::curve::{bls12_381, bn254};

/// The ends of the signed range, and then random scalars.
fn scalars<F: PrimeField>() -> Vec<F> {
    let half = F::from(F::MODULUS_MINUS_ONE_DIV_TWO);
    let mut all = vec![F::ZERO, F::ONE, -F::ONE, half, half + F::ONE, 512.into(), 513.into()];
    all.extend(scalar::random::<F, _>(9, &mut ChaCha8Rng::seed_from_u64(1)).iter());
    all
}

fn check_group<G: ScalarMul>(tools: &dyn Arithmetic<G>) {
    let (scalars, g) = (scalars::<G::ScalarField>(), tools.generator());
    let elements: Vec<_> = scalars.iter().map(|k| g * k).collect();
    let table = tools.generator_table();
    for count in 1..=4 {
        for (scalars, elements) in scalars.chunks(count).zip(elements.chunks(count)) {
            let lists: Vec<_> = scalars.iter().map(|k| vec![(table, k)]).collect();
            assert_eq!(tools.fixed_sums(&lists), elements);
        }
    }
    let (k, minus_k) = (scalars[9], -scalars[9]);
    let meeting = [vec![(table, &k); 2], vec![(table, &k), (table, &minus_k)]];
    assert_eq!(tools.fixed_sums(&meeting), [elements[9].double(), G::zero()]);

    let reversed: Vec<_> = scalars.iter().rev().copied().collect();
    for count in [1, 3] {
        for (elements, scalars) in elements.chunks(count).zip(reversed.chunks(count)) {
            let expected: G = elements.iter().zip(scalars).map(|(it, k)| *it * k).sum();
            assert_eq!(tools.combine(g, elements, scalars), g + expected);
        }
    }

    let mut fields = FieldWriter::default();
    tools.write(&elements, &mut fields);
    let bytes = fields.into_bytes();
    assert_eq!(tools.read(elements.len(), &mut FieldReader::new(&bytes)).unwrap(), elements);
}

fn check_engine<E: Pairing>(engine: &Engine<E>) {
    check_group(&*engine.g1);
    check_group(&*engine.g2);
    check_group(&*engine.gt);

    let scalars = scalars::<E::ScalarField>();
    let left: Vec<_> = scalars.iter().map(|k| E::G1::generator() * k).collect();
    let right: Vec<_> = scalars.iter().map(|k| E::G2::generator() * k).collect();
    for count in [1, 2, 3, PRODUCTS_PER_TASK + 1] {
        let starts: Vec<_> = (0..count).map(|i| ((count + 7 * i) % 15, 4 * i % 15)).collect();
        let products: Vec<_> =
            starts.iter().map(|&(i, j)| (&left[i..i + 2], &right[j..j + 2])).collect();
        let expected = [0, 1, 2, 3].map(|k| {
            let terms = starts.iter().map(|(i, j)| scalars[i + k / 2] * scalars[j + k % 2]);
            PairingOutput::<E>::generator() * terms.sum::<E::ScalarField>()
        });
        assert_eq!(engine.tensor.sum(&products), expected, "{count} products");
    }
}

#[test]
fn plain_kernels_agree_with_arkworks() {
    check_engine(&bn254(Kernels::Plain));
    check_engine(&bls12_381(Kernels::Plain));
}

#[test]
fn vector_kernels_agree_with_arkworks() {
    for cap in [Kernels::Avx2, Kernels::Avx512] {
        check_engine(&bn254(cap));
        check_engine(&bls12_381(cap));
    }
}

#[test]
fn split_scalars_are_short() {
    fn longest<F: PrimeField>(lattice: Lattice<F>) -> usize {
        let parts = scalars::<F>().into_iter().flat_map(|k| lattice.split(&k).to_vec());
        parts.map(|part| scalar::digits(&part, 4).len()).max().unwrap()
    }
    let recipe = |family, seed| Recipe { family, seed, steps: Vec::new() };
    let (bn, bls) =
        (recipe(Family::Bn, 0x44e9_92b4_4a69_09f1), recipe(Family::Bls, 0xd201 << 48 | 1 << 16));
    assert!(longest(Lattice::of_cube_root::<ark_bn254::g1::Config>()) <= 33);
    assert!(longest(Lattice::of_cube_root::<ark_bls12_381::g1::Config>()) <= 33);
    assert!(longest(Lattice::<ark_bn254::Fr>::of_frobenius(&bn)) <= 17);
    assert!(longest(Lattice::<ark_bls12_381::Fr>::of_frobenius(&bls)) <= 17);
}

fn check_logarithms<G: ScalarMul>(tools: &dyn Arithmetic<G>, ranges: &[(i64, i64)]) {
    for &(start, end) in ranges {
        let seams = [0, 1024, 1025, 2048, 2049, 65_536, 65_537, 131_073, (end - start) / 3];
        let inside = seams.into_iter().flat_map(|it| [start + it, end - it, it, -it]);
        for x in inside.chain([start - 1, end + 1]) {
            let found = tools.logarithm(tools.shift(G::zero(), x.into()), start..=end);
            assert_eq!(found, (start..=end).contains(&x).then_some(x), "in {start}..={end}");
        }
    }
}

#[test]
fn logarithms_are_found_inside_the_range_and_nowhere_else() {
    let far = 1 << 62;
    let ranges = [
        (0, 0),
        (0, 1),
        (-7, -3),
        (0, 2049),
        (-9000, 9000),
        (far - 5000, far),
        (-1 << 27, 1 << 20),
    ];
    let engine = bn254(Kernels::Avx512);
    check_logarithms(&*engine.g1, &ranges);
    check_logarithms(&*engine.g2, &ranges);
    check_logarithms(&*engine.gt, &ranges);
}

#[test]
#[ignore = "builds the largest table of every group"]
fn the_largest_tables_work() {
    fn check<G: ScalarMul>(tools: &dyn Arithmetic<G>) {
        for x in [1 << 35, (1 << 20) + 1, 77] {
            assert_eq!(tools.logarithm(tools.shift(G::zero(), x.into()), 0..=1 << 35), Some(x));
        }
    }
    fn check_all<E: Pairing>(engine: Engine<E>) {
        check(&*engine.g1);
        check(&*engine.g2);
        check(&*engine.gt);
    }
    check_all(bn254(Kernels::Avx512));
    check_all(bls12_381(Kernels::Avx512));
}

#[test]
fn elements_outside_the_subgroup_are_refused() {
    fn refuses<G: ScalarMul>(tools: &dyn Arithmetic<G>, outsider: impl CanonicalSerialize) {
        let mut bytes = Vec::new();
        outsider.serialize_compressed(&mut bytes).unwrap();
        assert_eq!(bytes.len(), tools.stored_bytes());
        assert!(tools.read(1, &mut FieldReader::new(&bytes)).is_err());
    }
    fn on_curve<A: AffineRepr>() -> A {
        (1..=255).find_map(|x| A::from_random_bytes(&[[x].as_slice(), &[0; 95]].concat())).unwrap()
    }
    let (bn, bls) = (bn254(Kernels::Plain), bls12_381(Kernels::Plain));
    refuses(&*bn.g2, on_curve::<ark_bn254::G2Affine>());
    refuses(&*bls.g1, on_curve::<ark_bls12_381::G1Affine>());
    refuses(&*bls.g2, on_curve::<ark_bls12_381::G2Affine>());

    // Of norm one, and then also cyclotomic, but of the wrong order.
    let (half, one) = (ark_bn254::Fq6::from(5), ark_bn254::Fq6::ONE);
    refuses(&*bn.gt, half);
    let unitary = ark_bn254::Fq12::new(half, one) / ark_bn254::Fq12::new(half, -one);
    let cyclotomic = unitary.frobenius_map(2) * unitary;
    assert!(!cyclotomic.c1.is_zero());
    refuses(&*bn.gt, (cyclotomic.c0 + one) / cyclotomic.c1);
}
