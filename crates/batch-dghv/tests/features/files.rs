//! Parameter sets that no builder gives, in files whose hashes are right.

use batch_dghv::envelope::{Envelope, FieldWriter, Header, kind};
use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, Error, Id, KeyOptions, KeyUse, Result};

use crate::seeded;

fn load(slots: u32, eta: u64, box_size: u64, alpha: u64) -> Result<BatchDghv> {
    let write_settings = || {
        let mut fields = FieldWriter::default();
        fields.u32(slots).u64(8).u64(eta).u64(u64::from(slots) * eta + 256).u8(2).u64(box_size);
        fields.u64(50).u64(alpha).u64(16);
        (0..slots).fold(&mut fields, |fields, _| fields.big(&2.into())).bool(false);
        fields
    };
    let id = Id::of(BatchDghv::NAME, &write_settings().into_bytes());
    let mut fields = write_settings();
    fields.key_options(&KeyOptions::none().with(KeyUse::Recrypt));
    let header = Header::new(BatchDghv::NAME, kind::PARAMETERS, id, Id::NONE);
    BatchDghv::from_envelope_insecure(&Envelope::new(header, fields.into_bytes()))
}

#[test]
fn sizes_saturate_at_the_largest_settings() {
    let scheme = load(1 << 14, 1 << 24, 1 << 28, 64).unwrap();
    let rotations = (0..1 << 14).map(KeyUse::Rotate).collect();
    for options in [scheme.key_options(), rotations] {
        assert_eq!(scheme.sizes(&options).unwrap().evaluation_key, u64::MAX);
    }
    assert!(matches!(scheme.generate_keys(&mut seeded()), Err(Error::TooLarge { .. })));
}

#[test]
fn settings_that_cannot_work_do_not_load() {
    assert!(load(5, 400, 3, 64).is_ok());
    // Too noisy to encrypt, too noisy to recrypt, and boxes whose indices pass 32 bits.
    for refused in [load(5, 400, 3, 400), load(5, 150, 3, 64), load(5, 4000, 1 << 29, 64)] {
        assert!(matches!(refused, Err(Error::Damaged(_))));
    }
}
