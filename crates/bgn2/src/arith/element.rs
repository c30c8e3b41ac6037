//! Where points and elements of GT differ: their stored forms and their fingerprints.

use ark_ec::pairing::{Pairing, PairingOutput};
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, ScalarMul};
use ark_ff::{
    AdditiveGroup, BigInt, CyclotomicMultSubgroup, Field, Fp, Fp2, Fp2Config, Fp6, Fp12,
    Fp12Config, MontBackend, MontConfig, One, PrimeField, Zero, batch_inversion,
};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};

use super::Prime;

/// A residue's words in Montgomery form, as arkworks keeps them.
pub(crate) trait Words: PrimeField {
    #[cfg(target_arch = "x86_64")]
    const WORDS: usize = <Self::BigInt as ark_ff::BigInteger>::NUM_LIMBS;

    fn words(&self) -> &[u64];

    /// From the words of a number below twice the prime.
    #[cfg(target_arch = "x86_64")]
    fn from_words(word: impl FnMut(usize) -> u64) -> Self;
}

impl<P: MontConfig<M>, const M: usize> Words for Fp<MontBackend<P, M>, M> {
    fn words(&self) -> &[u64] {
        &self.0.0
    }

    #[cfg(target_arch = "x86_64")]
    fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        let mut number = BigInt::new(std::array::from_fn(word));
        if number >= P::MODULUS {
            ark_ff::BigInteger::sub_with_borrow(&mut number, &P::MODULUS);
        }
        Self::new_unchecked(number)
    }
}

/// The prime field or its quadratic extension, as residues.
pub(crate) trait Parts: Field<BasePrimeField: Words> {
    fn part(&self, index: usize) -> &Self::BasePrimeField;
}

impl<F: Words> Parts for F {
    fn part(&self, _: usize) -> &F {
        self
    }
}

impl<P: Fp2Config<Fp: Words>> Parts for Fp2<P> {
    fn part(&self, index: usize) -> &P::Fp {
        [&self.c0, &self.c1][index]
    }
}

pub(super) trait Element: ScalarMul {
    fn stored_bytes() -> usize;

    fn write(&self, bytes: &mut [u8]);

    /// `None` unless the bytes give a member of the group of prime order.
    fn read(bytes: &[u8]) -> Option<Self>;

    /// A word for each of `self`, `self + step` and so on, which an element shares with its negative.
    fn fingerprints(self, step: Self::MulBase, count: usize) -> Vec<u64>;
}

impl<P: SWCurveConfig<BaseField: Parts>> Element for Projective<P> {
    fn stored_bytes() -> usize {
        P::GENERATOR.compressed_size()
    }

    fn write(&self, bytes: &mut [u8]) {
        self.into_affine().serialize_compressed(bytes).expect("a point fits its bytes");
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        Affine::deserialize_compressed(bytes).ok().map(Self::from)
    }

    fn fingerprints(self, step: Affine<P>, count: usize) -> Vec<u64> {
        let mut points = vec![self; count];
        for index in 1..count {
            points[index] = points[index - 1] + step;
        }
        let mut inverses: Vec<_> = points.iter().map(|point| point.z).collect();
        batch_inversion(&mut inverses);
        points
            .iter()
            .zip(inverses)
            .map(|(point, it)| (point.x * it.square()).part(0).words()[0])
            .collect()
    }
}

/// An element c0 + c1 w has norm one, so t = (1 + c0) / c1 determines it: it is (t + w) / (t - w).
/// That would make t = 0 stand for -1, which is outside the group, so it stands for the identity.
impl<E: Pairing<TargetField = Fp12<T>>, T: Fp12Config> Element for PairingOutput<E>
where
    Prime<T>: Words,
{
    fn stored_bytes() -> usize {
        Fp6::<T::Fp6Config>::ZERO.compressed_size()
    }

    fn write(&self, bytes: &mut [u8]) {
        let half = self.0.c1.inverse().unwrap_or_default() * (self.0.c0 + Fp6::ONE);
        half.serialize_compressed(bytes).expect("half an element fits its bytes");
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let half = Fp6::deserialize_compressed(bytes).ok()?;
        if half.is_zero() {
            return Some(Self::zero());
        }
        let value = Fp12::<T>::new(half, Fp6::ONE) * Fp12::new(half, -Fp6::ONE).inverse()?;
        // The quick exponentiation is right only within the cyclotomic subgroup.
        let is_cyclotomic = value.frobenius_map(4) * value == value.frobenius_map(2);
        (is_cyclotomic && value.cyclotomic_exp(E::ScalarField::MODULUS).is_one())
            .then_some(Self(value))
    }

    /// The halves c0 form a Lucas sequence, whose step costs a third of a product.
    fn fingerprints(self, step: Self, count: usize) -> Vec<u64> {
        let trace = step.0.c0.double();
        let mut halves = vec![self.0.c0; count];
        for index in 1..count {
            halves[index] = match index {
                1 => (self + step).0.c0,
                _ => halves[index - 1] * trace - halves[index - 2],
            };
        }
        halves.iter().map(|half| half.c0.c0.words()[0]).collect()
    }
}
