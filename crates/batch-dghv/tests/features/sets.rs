//! Named and derived parameter sets.

use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, Error, KeyUse, RecryptMethod};

use crate::seeded;

#[test]
fn the_published_sets_rate_far_below_their_labels() {
    for ((name, scheme), label) in
        BatchDghv::named_sets().into_iter().skip(1).zip([52.0, 62.0, 72.0])
    {
        let rating = scheme.security().bits();
        assert!(
            name.starts_with("insecure-") && (label - 26.0..label - 15.0).contains(&rating),
            "{name}: {rating}"
        );
        let (rehearsal, fresh) = (scheme.rehearsal(), scheme.rehearsal().input());
        assert!(fresh.budget_bits() > 16.0 && rehearsal.and(&fresh, &fresh).is_err());
        let recrypted = rehearsal.recrypt(&fresh).unwrap();
        assert!(rehearsal.and(&recrypted, &recrypted).is_ok());
    }
}

#[test]
fn the_large_set_is_past_the_default_memory() {
    let scheme = BatchDghv::named("insecure-large").unwrap();
    let error = scheme.generate_keys(&mut seeded()).unwrap_err();
    assert!(
        matches!(error, Error::TooLarge { bytes: 4_000_000_000..5_600_000_000, .. }),
        "{error}"
    );
}

#[test]
fn derived_sets_reach_their_level_and_load_again() {
    for bits in [0, 20, 34, 60, 128] {
        let builder = BatchDghv::builder().security(bits);
        let builders = [
            builder.clone().slots(37),
            builder.clone().slots(37).recrypt(RecryptMethod::FiveProducts),
            builder.clone().slots(500).depth(1),
            builder.clone().moduli([3, 1000]).depth(2),
            builder.inputs(0..=u128::MAX).depth(1).terms(100),
        ];
        for builder in builders {
            let scheme = builder.clone().build_insecure().unwrap();
            assert!(scheme.security().bits() >= f64::from(bits));
            assert_eq!(builder.build().is_ok(), bits >= 128);
            assert_eq!(
                BatchDghv::from_bytes_insecure(&scheme.to_bytes()).unwrap().id(),
                scheme.id()
            );
        }
    }
}

#[test]
fn senseless_settings_are_refused() {
    let weak = || BatchDghv::builder().security(12);
    for builder in [
        weak().moduli([2, 1]),
        weak().moduli([0; 0]),
        weak().slots(usize::MAX),
        weak().moduli([3]).recrypt(RecryptMethod::CarrySave),
    ] {
        assert!(matches!(builder.build_insecure(), Err(Error::InvalidParameters(_))));
    }
    for builder in [
        weak().inputs(0..=9).slots(2),
        weak().inputs(0..=9).depth(30),
        weak().inputs(0..=1).depth(u32::MAX),
        weak().depth(30),
        weak().depth(u32::MAX),
    ] {
        assert!(matches!(builder.build_insecure(), Err(Error::NothingFits(_))));
    }
    let moves_without_recrypt = weak().slots(4).depth(1).key(KeyUse::Rotate(1));
    assert!(matches!(moves_without_recrypt.build_insecure(), Err(Error::Unsupported { .. })));
}
