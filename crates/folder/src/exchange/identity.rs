//! A party's two key pairs.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use hpke::{Deserializable, Kem as _, Serializable};
use quintet_traits::envelope::{FieldReader, FieldWriter};
use zeroize::Zeroizing;

use super::error::Fault;

/// Pieces of a lattice key are sealed in the folder, so the seal must outlast a quantum computer too.
pub(super) type Kem = hpke::kem::XWing;
pub(super) type SealingKey = <Kem as hpke::Kem>::PublicKey;
pub(super) type OpeningKey = <Kem as hpke::Kem>::PrivateKey;

pub(super) const SIGNATURE_BYTES: usize = Signature::BYTE_SIZE;

/// The secret from which both pairs follow.
#[derive(Clone)]
pub(super) struct Identity(pub(super) Zeroizing<[u8; 32]>);

impl Identity {
    fn signing_key(&self) -> SigningKey {
        SigningKey::from_bytes(&self.derive("quintet folder 1 signing key"))
    }

    pub(super) fn sealing_pair(&self) -> (OpeningKey, SealingKey) {
        Kem::derive_keypair(&*self.derive("quintet folder 1 sealing key"))
    }

    fn derive(&self, context: &str) -> Zeroizing<[u8; 32]> {
        blake3::derive_key(context, &*self.0).into()
    }

    pub(super) fn public(&self) -> PublicKeys {
        PublicKeys { verifying: self.signing_key().verifying_key(), sealing: self.sealing_pair().1 }
    }

    pub(super) fn sign(&self, digest: &[u8; 32]) -> [u8; SIGNATURE_BYTES] {
        self.signing_key().sign(digest).to_bytes()
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct PublicKeys {
    verifying: VerifyingKey,
    pub(super) sealing: SealingKey,
}

impl PublicKeys {
    pub(super) fn stored_size() -> usize {
        ed25519_dalek::PUBLIC_KEY_LENGTH + SealingKey::size()
    }

    pub(super) fn verify(
        &self,
        digest: &[u8; 32],
        signature: &[u8; SIGNATURE_BYTES],
    ) -> Result<(), Fault> {
        self.verifying.verify_strict(digest, &signature.into()).map_err(|_| Fault::Forged)
    }

    pub(super) fn write(&self, fields: &mut FieldWriter<'_>) {
        fields.raw(self.verifying.as_bytes()).raw(&self.sealing.to_bytes());
    }

    pub(super) fn read(fields: &mut FieldReader<'_>) -> Result<Self, Fault> {
        let verifying = VerifyingKey::from_bytes(&fields.array()?).ok();
        let sealing = SealingKey::from_bytes(fields.raw(SealingKey::size())?).ok();
        let keys = verifying.zip(sealing).map(|(verifying, sealing)| Self { verifying, sealing });
        keys.ok_or_else(|| Fault::damaged("a public key is not valid"))
    }
}
