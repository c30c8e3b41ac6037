//! Decryption.

use std::fmt;

use ark_ff::Zero;
use quintet_traits::envelope::{Envelope, FieldWriter, kind};
use quintet_traits::{Decrypt, Error, Id, Key, Load, Result, Save};
use rayon::prelude::*;
use zeroize::Zeroizing;

use super::elgamal::decrypt;
use crate::arith::scalar;
use crate::cipher::Cipher;
use crate::curve::Scalar;
use crate::params::Settings;
use crate::value::{Clear, Group, Part, Payload};
use crate::{Bgn2, Ciphertext, Curve, NAME, Plaintext, PublicKey};

/// Decrypts, and proves that it did so rightly. It is wiped on drop.
///
/// A decryption takes longer the larger the value is, and fails if the value lies outside the
/// ciphertext's bound. Do not let whoever made the ciphertext see either.
pub struct SecretKey<C: Curve> {
    pub(crate) public: PublicKey<C>,
    /// s2, s1 and -s1 s2.
    secrets: Zeroizing<Vec<Scalar<C>>>,
}

impl<C: Curve> SecretKey<C> {
    /// From s1 and s2.
    pub(crate) fn new(scheme: Bgn2<C>, pair: &[Scalar<C>]) -> Result<Self> {
        let engine = C::engine();
        let first = engine.g1.combine(Zero::zero(), &[engine.g1.generator()], &pair[..1]);
        let second = engine.g2.combine(Zero::zero(), &[engine.g2.generator()], &pair[1..]);
        let secrets = Zeroizing::new(vec![pair[1], pair[0], -pair[0] * pair[1]]);
        Ok(Self { public: PublicKey::new(scheme, first, second)?, secrets })
    }

    /// The secrets that decrypt a ciphertext in `group`. One in both groups is read in G1.
    pub(crate) fn secrets(&self, group: Group) -> &[Scalar<C>] {
        match group {
            Group::G1 | Group::Both => &self.secrets[1..2],
            Group::G2 => &self.secrets[..1],
            Group::Gt => &self.secrets,
        }
    }

    fn exponent(&self, part: &Part<Cipher<C>>) -> Result<i64> {
        let (engine, cipher, range) = (C::engine(), &part.payload, part.ends());
        let secrets = self.secrets(cipher.group());
        let found = match cipher.group() {
            Group::G1 | Group::Both => decrypt(&*engine.g1, &cipher.g1, secrets, range),
            Group::G2 => decrypt(&*engine.g2, &cipher.g2, secrets, range),
            Group::Gt => decrypt(&*engine.gt, &cipher.gt, secrets, range),
        };
        found.ok_or(Error::Damaged("the ciphertext holds no value within its bound"))
    }
}

impl<C: Curve> Decrypt<Bgn2<C>> for SecretKey<C> {
    fn decrypt(&self, ciphertext: &Ciphertext<C>) -> Result<Plaintext> {
        let (value, settings) = (self.public.open(ciphertext)?, &ciphertext.settings);
        let head = self.exponent(&value.head)?;
        if settings.modulus.is_none() {
            let range = value.head.range.clone();
            return Ok(Plaintext::new(settings, Clear { value: head, range }));
        }
        let product = |[u, v]: &[Part<Cipher<C>>; 2]| {
            let product = i128::from(self.exponent(u)?) * i128::from(self.exponent(v)?);
            Ok(i128::from(settings.mask(product).value))
        };
        let products: i128 = value.pairs.par_iter().map(product).sum::<Result<_>>()?;
        Ok(Plaintext::new(settings, settings.mask(products + i128::from(head + value.mask))))
    }

    /// How far into its range the farthest exponent lies.
    fn measure_noise_bits(&self, ciphertext: &Ciphertext<C>) -> Result<f64> {
        self.public.open(ciphertext)?.parts().try_fold(0.0, |most: f64, part| {
            let depth = self.exponent(part)? - part.ends().start() + 1;
            Ok(most.max((depth as f64).log2()))
        })
    }
}

impl<C: Curve> Key<Bgn2<C>> for SecretKey<C> {
    fn scheme(&self) -> &Bgn2<C> {
        self.public.scheme()
    }

    fn key_id(&self) -> Id {
        self.public.key_id()
    }
}

impl<C: Curve> Save for SecretKey<C> {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::with_capacity(Settings::STORED_BYTES + 2 * scalar::BYTES);
        self.scheme().settings.write::<C>(&mut fields);
        for group in [Group::G1, Group::G2] {
            scalar::write(self.secrets(group), &mut fields);
        }
        Envelope::new(self.public.header(kind::SECRET_KEY), fields.into_bytes())
    }
}

impl<C: Curve> Load for SecretKey<C> {
    fn from_envelope(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(NAME, kind::SECRET_KEY)?;
        let scheme = Bgn2::new(Settings::read::<C>(&mut fields, envelope.header().parameters())?);
        let pair = Zeroizing::new([scalar::read(&mut fields)?, scalar::read(&mut fields)?]);
        fields.finish()?;
        let secret = Self::new(scheme, &*pair)?;
        secret.public.check_identity(envelope).map(|()| secret)
    }
}

impl<C: Curve> fmt::Debug for SecretKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("id", &self.key_id()).finish_non_exhaustive()
    }
}
