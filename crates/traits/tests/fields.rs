//! Fields are laid out as `docs/formats.md` says, and senseless ones are refused.

use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{Error, Interval, KeyOptions, KeyUse, Result};

type Writer = FieldWriter<'static>;

fn written(write: impl FnOnce(&mut Writer) -> &mut Writer) -> Vec<u8> {
    let mut fields = FieldWriter::default();
    write(&mut fields);
    fields.into_bytes()
}

fn is_damage<T>(outcome: Result<T>) -> bool {
    matches!(outcome, Err(Error::Damaged(_)))
}

#[test]
fn small_fields_are_little_endian() -> Result<()> {
    let bytes = written(|it| it.u8(9).bool(true).bool(false).u32(0x0403_0201));
    assert_eq!(bytes, [9, 1, 0, 1, 2, 3, 4]);
    let mut fields = FieldReader::new(&bytes);
    assert_eq!((fields.u8()?, fields.bool()?, fields.bool()?), (9, true, false));
    assert_eq!(fields.remaining(), 4);
    assert_eq!(fields.u32()?, 0x0403_0201);
    fields.finish()
}

#[test]
fn filled_bytes_follow_what_was_written_and_start_as_zeros() {
    let bytes = written(|fields| fields.raw(&[1, 2]).fill(3, |bytes| bytes[1] = 7));
    assert_eq!(bytes, [1, 2, 0, 7, 0]);
}

/// Growing would leave a copy of a secret behind.
#[test]
fn the_room_that_was_asked_for_is_there_from_the_start() {
    assert!(FieldWriter::with_capacity(100).into_bytes().capacity() >= 100);
}

#[test]
fn each_use_of_a_key_has_its_documented_tag() -> Result<()> {
    let tags: [(KeyUse, &[u8]); 8] = [
        (KeyUse::Multiply, &[0]),
        (KeyUse::Rotate(-2), &[1, 254, 255, 255, 255, 255, 255, 255, 255]),
        (KeyUse::SwapRows, &[2]),
        (KeyUse::MoveSlots, &[3]),
        (KeyUse::Permute(vec![1, 0]), &[4, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]),
        (KeyUse::Unpack(258), &[5, 2, 1, 0, 0]),
        (KeyUse::ShortReply, &[6]),
        (KeyUse::Recrypt, &[7]),
    ];
    for (key_use, tag) in tags {
        let (options, bytes) = (KeyOptions::none().with(key_use), [&[1, 0, 0, 0], tag].concat());
        assert_eq!(written(|it| it.key_options(&options)), bytes);
        assert_eq!(FieldReader::new(&bytes).key_options()?, options);
    }
    assert!(is_damage(FieldReader::new(&[1, 0, 0, 0, 8]).key_options()));
    Ok(())
}

#[test]
fn a_range_may_be_one_point_but_may_not_run_backwards() -> Result<()> {
    let ending_at = |end: i32| written(|it| it.big(&5.into()).big(&end.into()));
    assert_eq!(FieldReader::new(&ending_at(5)).interval()?, Interval::point(5));
    assert!(is_damage(FieldReader::new(&ending_at(4)).interval()));
    Ok(())
}

#[test]
fn a_third_truth_value_a_nan_and_a_spare_byte_are_damage() {
    assert!(is_damage(FieldReader::new(&[2]).bool()));
    assert!(is_damage(FieldReader::new(&f64::NAN.to_le_bytes()).f64()));
    assert!(is_damage(FieldReader::new(&[0]).finish()));
}
