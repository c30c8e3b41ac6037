//! Stored moduli must be able to hold the exact integers that they claim to.

use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{Error, Interval, Result};

use crate::values::Values;

fn reload(moduli: [u64; 2], inputs: Option<Interval>) -> Result<Values> {
    let mut fields = FieldWriter::default();
    Values { moduli: moduli.map(Into::into).into(), inputs }.write(&mut fields);
    Values::read(&mut FieldReader::new(&fields.into_bytes()), moduli.len())
}

#[test]
fn moduli_that_just_suffice_load() {
    for (moduli, inputs) in [
        ([5, 7], Some(Interval::new(-17, 17))),
        ([5, (1 << 32) - 5], Some(Interval::new(0, 1))),
        ([6, 1 << 40], None),
    ] {
        let values = reload(moduli, inputs.clone()).unwrap();
        assert_eq!(*values.moduli, moduli);
        assert_eq!(values.inputs, inputs);
    }
}

#[test]
fn each_fault_alone_is_refused() {
    for (fault, moduli, inputs) in [
        ("one value too many", [5, 7], Some(Interval::new(-17, 18))),
        ("a common factor", [6, 9], Some(Interval::new(0, 1))),
        ("a prime of 33 bits", [5, (1 << 32) + 15], Some(Interval::new(0, 1))),
        ("a modulus of one", [1, 7], None),
    ] {
        assert!(matches!(reload(moduli, inputs), Err(Error::Damaged(_))), "{fault}");
    }
}
