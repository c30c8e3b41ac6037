//! The envelope keeps what it is given, and notices every kind of damage.

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, Header, kind};
use quintet_traits::{BigInt, Error, Id, Interval};

fn stored() -> Vec<u8> {
    let header =
        Header::new("demo", kind::CIPHERTEXT, Id::of("demo", b"set"), Id::from_bytes([7; 16]));
    let mut bytes = Vec::new();
    Envelope::new(header, b"payload".to_vec()).write(&mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Result<Envelope, Error> {
    Envelope::read_whole(bytes, 1000)
}

#[test]
fn an_envelope_comes_back_whole() {
    let envelope = read(&stored()).unwrap();
    assert_eq!(envelope.payload(), b"payload");
    assert_eq!(envelope.header().key(), Id::from_bytes([7; 16]));
    assert_eq!(envelope.stored_size(), stored().len() as u64);
}

#[test]
fn every_truncation_and_extension_is_damage() {
    let bytes = stored();
    for length in 0..bytes.len() {
        assert!(matches!(read(&bytes[..length]), Err(Error::Damaged(_))), "length {length}");
    }
    assert!(matches!(read(&[bytes, vec![0]].concat()), Err(Error::Damaged(_))));
}

#[test]
fn a_flipped_bit_past_the_version_is_damage_and_nothing_else() {
    for bit in 80..stored().len() * 8 {
        let mut bytes = stored();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(matches!(read(&bytes), Err(Error::Damaged(_))), "bit {bit}");
    }
}

#[test]
fn a_newer_format_names_both_versions() {
    let mut bytes = stored();
    bytes[8] = 9;
    assert!(matches!(read(&bytes), Err(Error::NewerFormat { found: 9, supported: 1 })));
}

#[test]
fn other_files_and_other_objects_are_named() {
    assert!(matches!(read(b"a,b\n1,2\n"), Err(Error::NotQuintet)));
    let error = read(&stored()).unwrap().open("demo", kind::PUBLIC_KEY).err().unwrap();
    assert_eq!(error.to_string(), "expected a demo public key, but found a demo ciphertext");
}

#[test]
fn the_limit_is_checked_before_the_payload_is_read() {
    let bytes = stored();
    let size = bytes.len() as u64;
    assert!(Envelope::read(&bytes[..], size).is_ok());
    assert!(
        matches!(Envelope::read(&bytes[..88], size - 1), Err(Error::TooLarge { bytes, .. }) if bytes == size)
    );
}

#[test]
fn fields_come_back_and_false_lengths_are_refused() {
    let range = Interval::new(-(BigInt::from(1) << 100u32), 128);
    let mut writer = FieldWriter::default();
    writer.interval(&range).f64(1.5).u64(u64::MAX);
    let bytes = writer.into_bytes();
    let mut reader = FieldReader::new(&bytes);
    assert_eq!(reader.interval().unwrap(), range);
    assert_eq!(reader.f64().unwrap(), 1.5);
    assert!(matches!(reader.bytes(), Err(Error::Damaged(_))));
}
