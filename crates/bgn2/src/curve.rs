//! The two curves, as marker types.

use std::fmt::Debug;
use std::sync::LazyLock;

use ark_ec::bls12::Bls12Config;
use ark_ec::bn::BnConfig;
use ark_ec::pairing::{Pairing, PairingOutput};
use ark_ff::{Field, Fp2, MontFp};
use quintet_traits::internal::Kernels;

use crate::arith::{Engine, Family, Recipe};
use sealed::Sealed;

/// A pairing-friendly curve: [`Bn254`] or [`Bls12_381`]. Other crates cannot add one.
pub trait Curve: Sealed + Copy + Debug + Send + Sync + 'static {
    /// The curve's usual name.
    const NAME: &'static str;
}

/// The Barreto-Naehrig curve of 254 bits, of the paper's family. It rates about 100 bits.
#[derive(Clone, Copy, Debug)]
pub enum Bn254 {}

/// The Barreto-Lynn-Scott curve of 381 bits. It rates about 126 bits.
#[derive(Clone, Copy, Debug)]
pub enum Bls12_381 {}

impl Curve for Bn254 {
    const NAME: &'static str = "BN254";
}

impl Curve for Bls12_381 {
    const NAME: &'static str = "BLS12-381";
}

pub(crate) type Scalar<C> = <<C as Sealed>::Pairing as Pairing>::ScalarField;
pub(crate) type G1<C> = <<C as Sealed>::Pairing as Pairing>::G1;
pub(crate) type G2<C> = <<C as Sealed>::Pairing as Pairing>::G2;
pub(crate) type Gt<C> = PairingOutput<<C as Sealed>::Pairing>;

/// States the auto traits of a type that holds plain elements or scalars. Left to inference, they
/// would hang on bounds that name arkworks' types, which callers cannot write.
macro_rules! plain_data {
    ($type:ident) => {
        impl<C: Curve> Unpin for $type<C> {}
        impl<C: Curve> std::panic::UnwindSafe for $type<C> {}
        impl<C: Curve> std::panic::RefUnwindSafe for $type<C> {}
    };
}

pub(crate) use plain_data;

mod sealed {
    use super::{Engine, Pairing};

    pub trait Sealed {
        #[doc(hidden)]
        type Pairing: Pairing;
        /// Stands for the curve in stored parameters.
        #[doc(hidden)]
        const TAG: u8;
        #[doc(hidden)]
        const SECURITY_BITS: f64;
        /// Of the sets for bits, bytes and integers.
        #[doc(hidden)]
        const SET_NAMES: [&'static str; 3];
        /// The engine holds only constants of the curve, so one serves every key.
        #[doc(hidden)]
        fn engine() -> &'static Engine<Self::Pairing>;
    }
}

impl Sealed for Bn254 {
    type Pairing = ark_bn254::Bn254;
    const TAG: u8 = 1;
    const SECURITY_BITS: f64 = 100.0;
    const SET_NAMES: [&'static str; 3] =
        ["insecure-bn254-bits", "insecure-bn254-bytes", "insecure-bn254-integers"];

    fn engine() -> &'static Engine<Self::Pairing> {
        static ENGINE: LazyLock<Engine<ark_bn254::Bn254>> = LazyLock::new(|| bn254(cap()));
        &ENGINE
    }
}

impl Sealed for Bls12_381 {
    type Pairing = ark_bls12_381::Bls12_381;
    const TAG: u8 = 2;
    const SECURITY_BITS: f64 = 126.0;
    const SET_NAMES: [&'static str; 3] =
        ["insecure-bls12-381-bits", "insecure-bls12-381-bytes", "insecure-bls12-381-integers"];

    fn engine() -> &'static Engine<Self::Pairing> {
        static ENGINE: LazyLock<Engine<ark_bls12_381::Bls12_381>> =
            LazyLock::new(|| bls12_381(cap()));
        &ENGINE
    }
}

/// An unknown cap in the environment allows the plain kernels only.
fn cap() -> Kernels {
    Kernels::from_environment().unwrap_or(Kernels::Plain)
}

pub(crate) fn bn254(cap: Kernels) -> Engine<ark_bn254::Bn254> {
    type Config = ark_bn254::Config;
    let steps = Config::ATE_LOOP_COUNT.iter().rev().skip(1).copied().collect();
    let recipe = Recipe { family: Family::Bn, seed: Config::X[0], steps };
    // A sixth root of 82 / 3, which turns the twist's b = 3 / (9 + i) into 9 - i.
    let unit =
        MontFp!("18756500533786159733838619269787850743713495157613827311338546251203191552880");
    Engine::new::<_, _, _, 5, 9>(recipe, Fp2::new(unit, MontFp!("0")), cap)
}

pub(crate) fn bls12_381(cap: Kernels) -> Engine<ark_bls12_381::Bls12_381> {
    let seed = <ark_bls12_381::Config as Bls12Config>::X[0];
    let steps = (0..seed.ilog2()).rev().map(|bit| (seed >> bit & 1) as i8).collect();
    Engine::new::<_, _, _, 8, 14>(Recipe { family: Family::Bls, seed, steps }, Fp2::ONE, cap)
}
