//! Fheanor's own linear maps, derived once and then read from a folder.

use std::alloc::Global;
use std::cell::LazyCell;
use std::sync::Arc;

use feanor_math::algorithms::convolution::rns::{RNSConvolution, RNSConvolutionZn};
use feanor_math::integer::{BigIntRing, int_cast};
use feanor_math::primitive_int::StaticRing;
use feanor_math::ring::*;
use feanor_math::rings::extension::FreeAlgebraStore;
use feanor_math::rings::zn::ZnRingStore;
use feanor_math::rings::zn::zn_64::{Zn, ZnBase};
use feanor_math::seq::VectorFn;
use fheanor::bgv::{BGVInstantiation, NumberRing, PlaintextRing, Pow2BGV};
use fheanor::circuit::{PlaintextCircuit, create_circuit_cached};
use fheanor::filename_keys;
use fheanor::lin_transform::pow2::{coeffs_to_slots_thin, slots_to_coeffs_thin};
use fheanor::ntt::dyn_convolution::{DynConvolutionAlgorithm, DynConvolutionAlgorithmConvolution};
use fheanor::number_ring::NumberRingQuotientStore;
use fheanor::number_ring::hypercube::isomorphism::HypercubeIsomorphism;
use fheanor::number_ring::hypercube::structure::HypercubeStructure;
use fheanor::number_ring::quotient_by_int::NumberRingQuotientByIntBase;

type Map = PlaintextCircuit<<Pow2BGV as BGVInstantiation>::PlaintextRing>;
type Convolution =
    DynConvolutionAlgorithmConvolution<ZnBase, Arc<dyn DynConvolutionAlgorithm<ZnBase>>>;
/// The scheme's plaintext ring multiplies by Karatsuba's method, and a map takes hundreds of products.
type FastRing = NumberRingQuotientByIntBase<NumberRing<Pow2BGV>, Zn, Global, Convolution>;

/// Slots to coefficients over `narrow`, and back over `wide`, in so many levels each.
pub fn load(
    scheme: &Pow2BGV,
    [narrow, wide]: [&PlaintextRing<Pow2BGV>; 2],
    [levels_there, levels_back]: [usize; 2],
    folder: &str,
) -> [Map; 2] {
    let (n, t, costs) = (narrow.rank(), *narrow.base_ring().modulus(), scheme.cost_model());
    let wide_slots = LazyCell::new(|| {
        eprintln!("deriving Fheanor's linear maps into {folder}, which takes minutes");
        let t = int_cast(t, BigIntRing::RING, StaticRing::<i64>::RING);
        let cube = HypercubeStructure::default_pow2_hypercube(wide.acting_galois_group(), t);
        HypercubeIsomorphism::new(fast_ring(wide), &cube, None)
    });
    let name = filename_keys![to_coefficients, n: n, t: t, levels: levels_there];
    let there = create_circuit_cached(narrow, &name, Some(folder), || {
        let slots = wide_slots.change_modulus(fast_ring(narrow));
        moved(slots_to_coeffs_thin(&slots, levels_there, &costs), slots.ring(), narrow)
    });
    let name = filename_keys![to_slots, n: n, t: t, levels: levels_back];
    let back = create_circuit_cached(wide, &name, Some(folder), || {
        moved(coeffs_to_slots_thin(&*wide_slots, levels_back, &costs), wide_slots.ring(), wide)
    });
    [there, back]
}

fn fast_ring(ring: &PlaintextRing<Pow2BGV>) -> RingValue<FastRing> {
    // Elements are kept modulo x^2n - 1, so a product has 4n terms.
    let transforms = RNSConvolution::new((4 * ring.rank()).ilog2() as usize);
    let convolution = Convolution::new(Arc::new(RNSConvolutionZn::from(transforms)));
    FastRing::create(ring.number_ring().clone(), *ring.base_ring(), Global, convolution)
}

fn moved(
    map: PlaintextCircuit<FastRing>,
    from: &RingValue<FastRing>,
    to: &PlaintextRing<Pow2BGV>,
) -> Map {
    let copy = |x| to.from_canonical_basis(from.wrt_canonical_basis(&x).iter());
    map.change_ring_uniform(|coefficient| coefficient.change_ring(copy))
}
