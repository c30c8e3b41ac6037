//! Slots as the outputs of one transform, since Fheanor's own decoding is quadratic in their number.
//! Their order differs from its own, which no step of the comparison can tell.

use feanor_math::homomorphism::Homomorphism;
use feanor_math::ring::*;
use feanor_math::rings::extension::FreeAlgebraStore;
use feanor_math::rings::zn::ZnRingStore;
use feanor_math::rings::zn::zn_64::{Zn, ZnEl};
use feanor_math::seq::VectorFn;
use fheanor::DefaultNegacyclicNTT;
use fheanor::bgv::{PlaintextRing, Pow2BGV};
use fheanor::ntt::FheanorNegacyclicNTT;

pub fn encode(ring: &PlaintextRing<Pow2BGV>, values: &[i64]) -> El<PlaintextRing<Pow2BGV>> {
    let scalars = ring.base_ring();
    let values = values.iter().map(|&value| scalars.int_hom().map(value as i32)).collect();
    ring.from_canonical_basis(transform::<true>(scalars, values))
}

pub fn decode(ring: &PlaintextRing<Pow2BGV>, plain: &El<PlaintextRing<Pow2BGV>>) -> Vec<i64> {
    let scalars = ring.base_ring();
    let values = transform::<false>(scalars, ring.wrt_canonical_basis(plain).iter().collect());
    values.into_iter().map(|value| scalars.smallest_positive_lift(value)).collect()
}

fn transform<const INVERSE: bool>(scalars: &Zn, mut input: Vec<ZnEl>) -> Vec<ZnEl> {
    let table: DefaultNegacyclicNTT =
        FheanorNegacyclicNTT::new(*scalars, input.len().ilog2() as usize);
    let mut output = input.clone();
    table.bitreversed_negacyclic_fft_base::<INVERSE>(&mut input, &mut output);
    output
}
