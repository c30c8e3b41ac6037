//! The envelope against files that are put together by hand from `docs/formats.md`.

use quintet_traits::envelope::{Envelope, Header};
use quintet_traits::{Error, Id, Load, Result, Save, Security};

const SCHEME: &[u8; 16] = b"sixteen letters!";

/// A file whose two hashes are right, whatever else is wrong with it.
fn file(version: u8, scheme: &[u8; 16], payload: &[u8]) -> Vec<u8> {
    let (kind, length) = (b"note\0\0\0\0\0\0\0\0\0\0\0\0", (payload.len() as u64).to_le_bytes());
    let header = [&b"QUINTET\0"[..], &[version, 0], scheme, kind, &[3; 16], &[4; 16], &length];
    let header = header.concat();
    let body = [&header, &blake3::hash(&header).as_bytes()[..6], payload].concat();
    [&body[..], blake3::hash(&body).as_bytes()].concat()
}

#[derive(Debug, PartialEq)]
struct Note(Vec<u8>);

impl Save for Note {
    fn to_envelope(&self) -> Envelope {
        let (parameters, key) = (Id::from_bytes([3; 16]), Id::from_bytes([4; 16]));
        Envelope::new(Header::new("sixteen letters!", "note", parameters, key), self.0.clone())
    }
}

impl Load for Note {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        Ok(Self(envelope.payload().into()))
    }

    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}

#[test]
fn an_object_is_saved_and_loaded_in_the_documented_layout() -> Result<()> {
    let (note, bytes, mut saved) = (Note(b"abc".into()), file(1, SCHEME, b"abc"), Vec::new());
    note.save(&mut saved)?;
    assert_eq!([&saved, &note.to_bytes()], [&bytes; 2]);
    assert_eq!(Note::from_bytes(&bytes)?, note);
    assert_eq!(Envelope::read_whole(&bytes[..], 1000)?.header().version(), 1);
    Ok(())
}

#[test]
fn version_zero_and_unprintable_names_are_refused_though_the_hashes_match() {
    let names = [&[0; 16], b"a line\nand more.", b"a zero\0and more."];
    for bytes in names.map(|name| file(1, name, b"")).into_iter().chain([file(0, SCHEME, b"")]) {
        assert!(matches!(Note::from_bytes(&bytes), Err(Error::Damaged(_))), "{bytes:?}");
    }
}

/// The missing byte would be read as zero, so only its absence tells.
#[test]
fn a_file_that_lost_a_final_zero_is_cut_short() {
    let mut files = (0u32..).map(|payload| file(1, SCHEME, &payload.to_le_bytes()));
    let bytes = files.find(|bytes| bytes.ends_with(&[0])).unwrap();
    assert!(matches!(Note::from_bytes(&bytes[..bytes.len() - 1]), Err(Error::Damaged(_))));
}
