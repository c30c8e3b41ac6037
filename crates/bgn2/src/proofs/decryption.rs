//! That a ciphertext decrypts to a value: Chaum and Pedersen's proof, for one secret or three.

use ark_ec::ScalarMul;
use ark_ff::AdditiveGroup;
use quintet_traits::envelope::{Envelope, FieldWriter};
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Decrypt, Key, Load, Result, Save, Security};
use zeroize::Zeroizing;

use super::{FALSE, Scalars, challenge, transcript};
use crate::arith::scalar;
use crate::curve::Scalar;
use crate::keys::ElGamal;
use crate::{Ciphertext, Curve, Group, PublicKey, SecretKey};

const KIND: &str = "decryption proof";
const OPERATION: &str = "a proof of decryption";

/// Shows what a ciphertext decrypts to, and nothing of the key. See [`SecretKey::prove_decryption`].
#[derive(Clone, Debug)]
pub struct DecryptionProof<C: Curve>(Scalars<C>);

impl<C: Curve> SecretKey<C> {
    /// Decrypts an exact integer of level 1 or 2, with a proof that holds under `context` alone.
    pub fn prove_decryption<R: CryptoRng + ?Sized>(
        &self,
        ciphertext: &Ciphertext<C>,
        context: &[u8],
        rng: &mut R,
    ) -> Result<(i64, DecryptionProof<C>)> {
        self.scheme().settings.require_exact(OPERATION)?;
        let (value, secrets) =
            (self.decrypt(ciphertext)?.value(), self.secrets(ciphertext.group()));
        // Under a challenge of zero, the verifier's formula gives the commitments.
        let mut scalars = scalar::random(1 + secrets.len(), rng);
        scalars[0] = Scalar::<C>::ZERO;
        let challenge = self.public.decryption_challenge(ciphertext, value, &scalars, context);
        scalars[0] = challenge;
        scalars[1..].iter_mut().zip(secrets).for_each(|(it, secret)| *it += challenge * secret);
        let header = self.public.header(KIND);
        Ok((value, DecryptionProof(Scalars { header, scalars: scalars.to_vec() })))
    }
}

impl<C: Curve> PublicKey<C> {
    /// Succeeds only if `ciphertext` decrypts to `value`. A false proof is
    /// [`Error::Damaged`](crate::Error::Damaged).
    pub fn verify_decryption(
        &self,
        ciphertext: &Ciphertext<C>,
        value: i64,
        proof: &DecryptionProof<C>,
        context: &[u8],
    ) -> Result<()> {
        self.scheme().settings.require_exact(OPERATION)?;
        let is_in_range = self.open(ciphertext)?.head.ends().contains(&value);
        let scalars = proof.0.under(self, if ciphertext.group() == Group::Gt { 4 } else { 2 })?;
        let holds = self.decryption_challenge(ciphertext, value, scalars, context) == scalars[0];
        if is_in_range && holds { Ok(()) } else { Err(FALSE) }
    }

    fn decryption_challenge(
        &self,
        ciphertext: &Ciphertext<C>,
        value: i64,
        scalars: &[Scalar<C>],
        context: &[u8],
    ) -> Scalar<C> {
        let cipher = &ciphertext.value.head.payload;
        let mut fields = transcript(self, ciphertext, context);
        fields.u64(value as u64);
        match ciphertext.group() {
            Group::G1 | Group::Both => commit(self.g1(), &cipher.g1, value, scalars, &mut fields),
            Group::G2 => commit(self.g2(), &cipher.g2, value, scalars, &mut fields),
            Group::Gt => commit(self.gt(), &cipher.gt, value, scalars, &mut fields),
        }
        challenge::<C>(KIND, fields)
    }
}

/// For a ciphertext (S, T_1, ...), writes each z_i g - c A_i, and the sum of z_i T_i - c (S - x g).
fn commit<G: ScalarMul>(
    key: &ElGamal<G>,
    elements: &[G],
    value: i64,
    scalars: &[G::ScalarField],
    fields: &mut FieldWriter,
) {
    let (tools, challenge) = (key.tools, scalars[0]);
    for (point, response) in key.points.iter().zip(&scalars[1..]) {
        let weights = Zeroizing::new([*response, -challenge]);
        tools.write(&[tools.combine(G::ZERO, &[tools.generator(), *point], &*weights)], fields);
    }
    let mut elements = elements.to_vec();
    elements[0] = -tools.shift(elements[0], -i128::from(value));
    tools.write(&[tools.combine(G::ZERO, &elements, scalars)], fields);
}

impl<C: Curve> Save for DecryptionProof<C> {
    fn to_envelope(&self) -> Envelope {
        self.0.store()
    }
}

impl<C: Curve> Load for DecryptionProof<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        Scalars::load(envelope, KIND, [2, 4]).map(Self)
    }

    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}
