//! Inputs as lists of parts. A mark stands between them, so a mutation can change a part's length
//! without having to mend a count.

use quintet_traits::Id;
use quintet_traits::envelope::{Envelope, Header};

const MARK: &[u8] = b"\xf5part\xf5";

/// Lengths, counts and bounds lie this close to the start of a part.
const FIELD_BYTES: usize = 96;

pub(crate) fn split(mut input: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(at) = memchr::memmem::find(input, MARK) {
        parts.push(&input[..at]);
        input = &input[at + MARK.len()..];
    }
    parts.push(input);
    parts
}

pub(crate) fn join(parts: &[Vec<u8>]) -> Vec<u8> {
    parts.join(MARK)
}

/// A part whose first byte says what it is.
pub(crate) fn tagged(tag: usize, body: &[u8]) -> Vec<u8> {
    [&[u8::try_from(tag).expect("a tag is one byte")], body].concat()
}

/// Each object's payload, tagged with its place.
pub(crate) fn tagged_payloads(honest: &[Envelope]) -> Vec<Vec<u8>> {
    honest.iter().enumerate().map(|(tag, it)| tagged(tag, it.payload())).collect()
}

/// Such a tagged payload under the header of the object at that place, and the place.
pub(crate) fn in_place_of(honest: &[Envelope], input: &[u8]) -> Option<(usize, Envelope)> {
    let (&tag, payload) = input.split_first()?;
    let place = usize::from(tag) % honest.len();
    Some((place, Envelope::new(honest[place].header().clone(), payload.into())))
}

/// `payload` in its stored form, with the length and both hashes to match.
pub(crate) fn seal(
    scheme: &str,
    kind: &str,
    [parameters, key]: [Id; 2],
    payload: &[u8],
) -> Vec<u8> {
    let mut stored = Vec::new();
    let envelope = Envelope::new(Header::new(scheme, kind, parameters, key), payload.into());
    envelope.write(&mut stored).expect("writing to a Vec cannot fail");
    stored
}

/// A payload as the settings that its parameter identity hashes, and the rest. A ciphertext has
/// no settings.
pub(crate) fn split_settings(envelope: &Envelope) -> (&[u8], &[u8]) {
    let (header, payload) = (envelope.header(), envelope.payload());
    let is_settings =
        |&end: &usize| Id::of(header.scheme(), &payload[..end]) == header.parameters();
    payload.split_at((0..=payload.len().min(512)).find(is_settings).unwrap_or(0))
}

/// Applies libFuzzer's `mutate` to the `size` bytes in `buffer`, and gives their new number. Half
/// of the time it keeps to the start of one part, since the bulk of a key is residues, any of
/// which will do.
pub fn mutate(
    buffer: &mut [u8],
    size: usize,
    most: usize,
    seed: u32,
    mutate: fn(&mut [u8], usize, usize) -> usize,
) -> usize {
    let lengths: Vec<_> = split(&buffer[..size]).iter().map(|part| part.len()).collect();
    let chosen = seed as usize / 2 % lengths.len();
    let length = lengths[chosen].min(FIELD_BYTES);
    if seed.is_multiple_of(2) || lengths.len() == 1 || length == 0 || size > most {
        return mutate(buffer, size, most);
    }
    let start = lengths[..chosen].iter().sum::<usize>() + chosen * MARK.len();
    mutate(&mut buffer[start..start + length], length, length);
    size
}
