//! That a ciphertext holds 0 or 1: one branch is real and the other simulated, after Cramer,
//! Damgård and Schoenmakers. G1 and G2 share each branch's challenge, so they hold the same bit.

use ark_ec::ScalarMul;
use ark_ff::AdditiveGroup;
use quintet_traits::envelope::{Envelope, FieldWriter};
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Error, Interval, Key, Load, Result, Save, Security};

use super::{FALSE, Scalars, challenge, transcript};
use crate::arith::scalar;
use crate::cipher::Cipher;
use crate::curve::Scalar;
use crate::keys::ElGamal;
use crate::value::{Group, Part, Value};
use crate::{Ciphertext, Curve, PublicKey};

const KIND: &str = "bit proof";

/// Shows that a ciphertext holds 0 or 1, and not which. See [`PublicKey::encrypt_bit`].
#[derive(Clone, Debug)]
pub struct BitProof<C: Curve>(Scalars<C>);

impl<C: Curve> PublicKey<C> {
    /// Encrypts `bit` at level 1, as an exact integer from 0 to 1, with a proof that it is one.
    ///
    /// The proof holds only under this key and `context`. Put the sender and the occasion in the
    /// context, so that nobody can pass off a copy as their own.
    ///
    /// ```
    /// use bgn2::prelude::*;
    /// use bgn2::{Bgn2, Bls12_381, Group};
    ///
    /// let mut rng = rand::rng();
    /// let scheme = Bgn2::<Bls12_381>::named("insecure-bls12-381-integers")?;
    /// let (_, public, _) = scheme.generate_keys(&mut rng)?;
    /// let (ballot, proof) = public.encrypt_bit(Group::G1, true, b"voter 17", &mut rng)?;
    /// assert!(public.verify_bit(&ballot, &proof, b"voter 17").is_ok());
    /// assert!(public.verify_bit(&ballot, &proof, b"voter 18").is_err());
    /// # Ok::<(), bgn2::Error>(())
    /// ```
    pub fn encrypt_bit<R: CryptoRng + ?Sized>(
        &self,
        group: Group,
        bit: bool,
        context: &[u8],
        rng: &mut R,
    ) -> Result<(Ciphertext<C>, BitProof<C>)> {
        let nonces = scalar::random(self.bit_groups(group)?, rng);
        let (exponent, first, last) = (bit.into(), &nonces[..1], &nonces[nonces.len() - 1..]);
        let payload = Cipher {
            g1: if group.has(Group::G1) {
                self.g1().encrypt_with(&exponent, first)
            } else {
                vec![]
            },
            g2: if group.has(Group::G2) { self.g2().encrypt_with(&exponent, last) } else { vec![] },
            gt: Vec::new(),
        };
        let ciphertext = self.wrap(Value::simple(0, Part { range: Interval::new(0, 1), payload }));

        // Under a challenge of zero, the verifier's formula gives the real branch's commitment.
        let real = usize::from(bit);
        let mut scalars = scalar::random(2 + 2 * nonces.len(), rng);
        scalars[real] = Scalar::<C>::ZERO;
        let real_challenge = self.bit_challenge(&ciphertext, &scalars, context) - scalars[1 - real];
        scalars[real] = real_challenge;
        for (responses, nonce) in scalars[2..].chunks_mut(2).zip(nonces.iter()) {
            responses[real] += real_challenge * nonce;
        }
        Ok((ciphertext, BitProof(Scalars { header: self.header(KIND), scalars: scalars.to_vec() })))
    }

    /// Succeeds only if `ciphertext` holds 0 or 1, the same in each of its groups, and its bound
    /// says just that. A false proof is [`Error::Damaged`].
    ///
    /// The sender chose the [group](Ciphertext::group): check it too if you will multiply.
    pub fn verify_bit(
        &self,
        ciphertext: &Ciphertext<C>,
        proof: &BitProof<C>,
        context: &[u8],
    ) -> Result<()> {
        let is_declared = self.open(ciphertext)?.head.range == Interval::new(0, 1);
        let scalars = proof.0.under(self, 2 + 2 * self.bit_groups(ciphertext.group())?)?;
        let holds = self.bit_challenge(ciphertext, scalars, context) == scalars[0] + scalars[1];
        if is_declared && holds { Ok(()) } else { Err(FALSE) }
    }

    /// How many curve groups a proved bit in `group` lies in.
    fn bit_groups(&self, group: Group) -> Result<usize> {
        let operation = "a proof of a bit";
        self.scheme().settings.require_exact(operation)?;
        match group {
            Group::G1 | Group::G2 => Ok(1),
            Group::Both => Ok(2),
            Group::Gt => Err(Error::Unsupported { operation, reason: "it works at level 1 only" }),
        }
    }

    fn bit_challenge(
        &self,
        ciphertext: &Ciphertext<C>,
        scalars: &[Scalar<C>],
        context: &[u8],
    ) -> Scalar<C> {
        let (cipher, challenges) = (&ciphertext.value.head.payload, &scalars[..2]);
        let mut fields = transcript(self, ciphertext, context);
        commit(self.g1(), &cipher.g1, challenges, &scalars[2..4], &mut fields);
        commit(self.g2(), &cipher.g2, challenges, &scalars[scalars.len() - 2..], &mut fields);
        challenge::<C>(KIND, fields)
    }
}

/// Writes z (P, g) - c (S - j g, T) for j = 0 and 1, unless the ciphertext is not in this group.
fn commit<G: ScalarMul>(
    key: &ElGamal<G>,
    elements: &[G],
    challenges: &[G::ScalarField],
    responses: &[G::ScalarField],
    fields: &mut FieldWriter,
) {
    for branch in (0..2).filter(|_| !elements.is_empty()) {
        let exponent = challenges[branch] * G::ScalarField::from(branch as u8);
        let fixed = key.encrypt_with(&exponent, &responses[branch..=branch]);
        for (fixed, element) in fixed.into_iter().zip(elements) {
            key.tools
                .write(&[key.tools.combine(fixed, &[*element], &[-challenges[branch]])], fields);
        }
    }
}

impl<C: Curve> Save for BitProof<C> {
    fn to_envelope(&self) -> Envelope {
        self.0.store()
    }
}

impl<C: Curve> Load for BitProof<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        Scalars::load(envelope, KIND, [4, 6]).map(Self)
    }

    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use quintet_traits::HomomorphicScheme;
    use rand::SeedableRng;

    use super::*;
    use crate::{Bgn2, Bn254};

    /// Follows the prover's steps for a claim of 1, on whatever exponents and bound it is given.
    fn is_accepted(exponents: [i64; 2], range: Interval) -> bool {
        let rng = &mut ChaCha8Rng::seed_from_u64(2);
        let scheme = Bgn2::<Bn254>::builder().inputs(0..=9).build_insecure().unwrap();
        let (_, public, _) = scheme.generate_keys(rng).unwrap();
        let nonces = scalar::random(2, rng);
        let g1 = public.g1().encrypt_with(&exponents[0].into(), &nonces[..1]);
        let g2 = public.g2().encrypt_with(&exponents[1].into(), &nonces[1..]);
        let payload = Cipher { g1, g2, gt: Vec::new() };
        let ciphertext = public.wrap(Value::simple(0, Part { range, payload }));
        let mut scalars = scalar::random(6, rng).to_vec();
        scalars[1] = 0.into();
        let real = public.bit_challenge(&ciphertext, &scalars, b"") - scalars[0];
        scalars[1] = real;
        scalars[3] += real * nonces[0];
        scalars[5] += real * nonces[1];
        let proof = BitProof(Scalars { header: public.header(KIND), scalars });
        public.verify_bit(&ciphertext, &proof, b"").is_ok()
    }

    #[test]
    fn only_one_bit_under_a_true_bound_is_accepted() {
        assert!(is_accepted([1, 1], Interval::new(0, 1)));
        for exponents in [[2, 2], [-1, -1], [1, 0], [0, 1], [1, 5]] {
            assert!(!is_accepted(exponents, Interval::new(0, 1)), "{exponents:?}");
        }
        assert!(!is_accepted([1, 1], Interval::new(5, 5)));
        assert!(!is_accepted([1, 1], Interval::new(0, 1i64 << 39)));
    }
}
