//! Zero-knowledge proofs about ciphertexts of exact integers: sigma protocols under Fiat and Shamir.

mod bit;
mod decryption;

use quintet_traits::envelope::{Envelope, FieldWriter, Header};
use quintet_traits::{Error, Result, Save};

pub use bit::BitProof;
pub use decryption::DecryptionProof;

use crate::arith::scalar;
use crate::curve::{Scalar, plain_data};
use crate::{Ciphertext, Curve, NAME, PublicKey};

const FALSE: Error = Error::Damaged("the proof does not hold for this statement and context");

/// What every challenge hashes first. The ciphertext's stored form includes its bound.
fn transcript<C: Curve>(
    public: &PublicKey<C>,
    ciphertext: &Ciphertext<C>,
    context: &[u8],
) -> FieldWriter<'static> {
    let mut fields = FieldWriter::default();
    fields.bytes(public.payload()).bytes(ciphertext.to_envelope().payload()).bytes(context);
    fields
}

fn challenge<C: Curve>(kind: &str, transcript: FieldWriter) -> Scalar<C> {
    let mut hasher = blake3::Hasher::new_derive_key(&format!("Quintet {NAME} {kind} 1"));
    let mut stream = hasher.update(&transcript.into_bytes()).finalize_xof();
    scalar::sample(|bytes| stream.fill(bytes))
}

/// A proof of either kind: its challenges, and then its responses.
#[derive(Clone, Debug)]
struct Scalars<C: Curve> {
    header: Header,
    scalars: Vec<Scalar<C>>,
}

plain_data!(Scalars);

impl<C: Curve> Scalars<C> {
    /// The scalars, if the proof was made under `public` and has `count` of them.
    fn under(&self, public: &PublicKey<C>, count: usize) -> Result<&[Scalar<C>]> {
        public.check_owner(self.header.parameters(), self.header.key())?;
        if self.scalars.len() == count { Ok(&self.scalars) } else { Err(FALSE) }
    }

    fn store(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        scalar::write(&self.scalars, &mut fields);
        Envelope::new(self.header.clone(), fields.into_bytes())
    }

    fn load(envelope: &Envelope, kind: &str, counts: [usize; 2]) -> Result<Self> {
        let mut fields = envelope.open(NAME, kind)?;
        let count = counts.into_iter().find(|count| count * scalar::BYTES == fields.remaining());
        let count = count.ok_or(Error::Damaged("no proof has its length"))?;
        let scalars = (0..count).map(|_| scalar::read(&mut fields)).collect::<Result<_>>()?;
        Ok(Self { header: envelope.header().clone(), scalars })
    }
}
