//! Payloads, which are stored objects one after the other.

use bv_rlwe::Save;
use bv_rlwe::committee::{Ceremony, Commitment, FirstShare, Pieces, SecondShare};
use bv_rlwe::envelope::{Envelope, FieldReader};
use bv_rlwe::{Error, Result};

/// What precedes each object.
pub(crate) const LENGTH_BYTES: u64 = 8;

/// What a dealer sends for one lane.
pub(crate) trait Message: Save + Sized {
    fn open(ceremony: &Ceremony, envelope: &Envelope) -> Result<Self>;

    fn sender(&self) -> usize;
}

macro_rules! message {
    ($($type:ty, $open:ident;)*) => {$(
        impl Message for $type {
            fn open(ceremony: &Ceremony, envelope: &Envelope) -> Result<Self> {
                ceremony.$open(envelope)
            }

            fn sender(&self) -> usize {
                self.dealer()
            }
        }
    )*};
}

message! {
    Commitment, open_commitment;
    FirstShare, open_first_share;
    SecondShare, open_second_share;
    Pieces, open_pieces;
}

/// Takes all its room at once, since growing would leave copies of a secret behind.
pub(crate) fn write<'a, M: Message + 'a>(messages: impl IntoIterator<Item = &'a M>) -> Vec<u8> {
    let envelopes: Vec<_> = messages.into_iter().map(M::to_envelope).collect();
    let size: u64 = envelopes.iter().map(|it| LENGTH_BYTES + it.stored_size()).sum();
    let mut payload = Vec::with_capacity(size as usize);
    for envelope in envelopes {
        payload.extend(envelope.stored_size().to_le_bytes());
        envelope.write(&mut payload).expect("writing to a Vec cannot fail");
    }
    payload
}

/// Appends a string of bytes in the same form.
pub(crate) fn append(payload: &mut Vec<u8>, bytes: &[u8]) {
    payload.extend((bytes.len() as u64).to_le_bytes());
    payload.extend(bytes);
}

/// Reads one message for each of `ceremonies`, which must be `dealer`'s own.
pub(crate) fn read<'a, M: Message>(
    fields: &mut FieldReader<'_>,
    ceremonies: impl IntoIterator<Item = &'a Ceremony>,
    dealer: usize,
) -> Result<Vec<M>> {
    let next = |ceremony| {
        let stored = fields.bytes()?;
        let message = M::open(ceremony, &Envelope::read_whole(stored, stored.len() as u64)?)?;
        let is_own = message.sender() == dealer;
        is_own.then_some(message).ok_or(Error::Damaged("it holds another dealer's share"))
    };
    ceremonies.into_iter().map(next).collect()
}

/// The same, where nothing else follows.
pub(crate) fn read_all<'a, M: Message>(
    payload: &[u8],
    ceremonies: impl IntoIterator<Item = &'a Ceremony>,
    dealer: usize,
) -> Result<Vec<M>> {
    let mut fields = FieldReader::new(payload);
    let messages = read(&mut fields, ceremonies, dealer)?;
    fields.finish().map(|()| messages)
}
