//! One ciphertext, with its key wrapped for each reader.

use chacha20::ChaCha20Rng;
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use hpke::{Deserializable, OpModeR, OpModeS, Serializable};
use quintet_traits::envelope::{FieldReader, FieldWriter};
use rand_core::{CryptoRng, SeedableRng};
use zeroize::Zeroizing;

use super::error::Fault;
use super::identity::{Kem, OpeningKey, SealingKey};

type Wrap = hpke::aead::ChaCha20Poly1305;
type Kdf = hpke::kdf::HkdfSha256;
type Capsule = <Kem as hpke::Kem>::EncappedKey;

const KEY_BYTES: usize = 32;
const TAG_BYTES: usize = 16;

fn wrapping_bytes() -> usize {
    Capsule::size() + KEY_BYTES + TAG_BYTES
}

pub(super) fn overhead(readers: usize) -> usize {
    4 + readers * (4 + wrapping_bytes()) + blake3::OUT_LEN + 8 + TAG_BYTES
}

/// Poly1305 alone would let one ciphertext open differently under the keys of two readers.
fn commitment(key: &[u8]) -> [u8; 32] {
    blake3::derive_key("quintet folder 1 seal commitment", key)
}

/// `None` if a reader's key cannot be sealed to, or the payload is too long for the cipher.
pub(super) fn seal<R: CryptoRng + ?Sized>(
    context: &[u8],
    readers: &[(usize, &SealingKey)],
    payload: &[u8],
    rng: &mut R,
) -> Option<Vec<u8>> {
    // A caller's generator may repeat, so the key depends on what it seals as well.
    let mut secret = Zeroizing::new([0; KEY_BYTES]);
    rng.fill_bytes(&mut *secret);
    let mut hasher = Zeroizing::new(blake3::Hasher::new_keyed(&secret));
    hasher.update(blake3::hash(context).as_bytes()).update(payload);
    let key = Zeroizing::new(<[u8; KEY_BYTES]>::from(hasher.finalize()));

    let mut fields = FieldWriter::with_capacity(overhead(readers.len()) + payload.len());
    fields.u32(readers.len() as u32);
    for &(reader, public) in readers {
        // Never from the key, which other readers learn.
        let mut own = hasher.clone();
        own.update(&*key).update(&public.to_bytes());
        let mut rng = ChaCha20Rng::from_seed(own.finalize().into());
        let (capsule, wrapped) = hpke::single_shot_seal_with_rng::<Wrap, Kdf, Kem>(
            &OpModeS::Base,
            public,
            context,
            &*key,
            &[],
            &mut rng,
        )
        .ok()?;
        fields.u32(reader as u32).raw(&capsule.to_bytes()).raw(&wrapped);
    }
    let ciphertext = ChaCha20Poly1305::new((&*key).into()).encrypt(&Nonce::default(), payload);
    fields.raw(&commitment(&*key)).bytes(&ciphertext.ok()?);
    Some(fields.into_bytes())
}

pub(super) fn unseal(
    context: &[u8],
    reader: usize,
    secret: &OpeningKey,
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Fault> {
    let (mut fields, mut ours) = (FieldReader::new(sealed), None);
    for _ in 0..fields.u32()? {
        let (addressee, wrapping) = (fields.u32()? as usize, fields.raw(wrapping_bytes())?);
        ours = ours.or((addressee == reader).then_some(wrapping));
    }
    let (committed, ciphertext) = (fields.array::<32>()?, fields.bytes()?);
    fields.finish()?;

    let (capsule, wrapped) = ours.ok_or(Fault::NotAddressed)?.split_at(Capsule::size());
    let open = || {
        let capsule = Capsule::from_bytes(capsule).ok()?;
        let mode = OpModeR::Base;
        let key = hpke::single_shot_open::<Wrap, Kdf, Kem>(
            &mode,
            secret,
            &capsule,
            context,
            wrapped,
            &[],
        );
        let key = key.map(Zeroizing::new).ok().filter(|key| commitment(key) == committed)?;
        ChaCha20Poly1305::new_from_slice(&key).ok()?.decrypt(&Nonce::default(), ciphertext).ok()
    };
    open().map(Zeroizing::new).ok_or(Fault::BrokenSeal)
}
