//! One envelope streams others, and fields that are longer than its buffer.

use bv_rlwe::{BvRlwe, Evaluator};
use quintet_traits::envelope::{Envelope, FieldWriter, Header, read_streamed, write_streamed};
use quintet_traits::prelude::*;
use quintet_traits::{Error, Id, Result};

fn header() -> Header {
    Header::new("demo", "keys", Id::NONE, Id::NONE)
}

fn long() -> Vec<u8> {
    (0..300_000u32).map(|it| (it % 251) as u8).collect()
}

/// A file, and the stored form of the key that it holds twice.
fn nested() -> Result<(Vec<u8>, Vec<u8>)> {
    let (.., key) = BvRlwe::named("n4096")?.generate_keys(&mut rand::rng())?;
    let mut file = Vec::new();
    write_streamed(&mut file, &header(), |it| _ = it.object(&key).bytes(&long()).object(&key))?;
    Ok((file, key.to_bytes()))
}

fn read(file: &[u8]) -> Result<[Vec<u8>; 3]> {
    read_streamed(file, u64::MAX, |_, fields| {
        let (first, middle) = (fields.object_insecure::<Evaluator>()?, fields.lend_bytes()?.into());
        Ok([first.to_bytes(), middle, fields.object_insecure::<Evaluator>()?.to_bytes()])
    })
}

#[test]
fn an_object_inside_is_its_length_and_its_stored_form() -> Result<()> {
    let ((file, key), mut fields, mut whole) = (nested()?, FieldWriter::default(), Vec::new());
    fields.bytes(&key).bytes(&long()).bytes(&key);
    Envelope::new(header(), fields.into_bytes()).write(&mut whole)?;
    assert!(file == whole);
    assert!(read(&file)? == [key.clone(), long(), key]);
    Ok(())
}

#[test]
fn damage_anywhere_is_reported_by_the_outer_envelope() -> Result<()> {
    let (file, _) = nested()?;
    // The first of these hit the inner length, magic number and version.
    for position in (88..110).chain((110..file.len()).step_by(50_000)).chain([file.len() - 1]) {
        let mut flipped = file.clone();
        flipped[position] ^= 4;
        assert!(matches!(read(&flipped), Err(Error::Damaged("its checksum does not match"))));
        assert!(matches!(read(&file[..position]), Err(Error::Damaged("it ends too early"))));
    }
    Ok(())
}

#[test]
fn a_length_that_is_only_claimed_allocates_nothing() -> Result<()> {
    let mut file = Vec::new();
    Envelope::new(header(), Vec::new()).write(&mut file)?;
    file.truncate(74);
    file.extend((1u64 << 60).to_le_bytes());
    file.extend(&blake3::hash(&file).as_bytes()[..6]);
    file.extend([&(1u64 << 59).to_le_bytes()[..], &long()].concat());
    let read = |limit| read_streamed(&file[..], limit, |_, fields| fields.lend_bytes().map(drop));
    assert!(matches!(read(u64::MAX), Err(Error::Damaged("it ends too early"))));
    assert!(matches!(read(1 << 40), Err(Error::TooLarge { .. })));
    Ok(())
}
