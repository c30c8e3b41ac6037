//! Named and derived parameter sets.

use std::sync::Mutex;

use dghv::prelude::*;
use dghv::{Dghv, Error, PlaintextSpace, RecryptMethod, Requirements, Resources};

use crate::seeded;

#[test]
fn the_published_sets_rate_far_below_their_labels() {
    for ((name, scheme), label) in
        Dghv::named_sets().into_iter().skip(1).zip([42.0, 52.0, 62.0, 72.0])
    {
        let rating = scheme.security().bits();
        assert!(
            name.starts_with("insecure-") && (label - 26.0..label - 15.0).contains(&rating),
            "{name}: {rating}"
        );
        let rehearsal = scheme.rehearsal();
        let recrypted = rehearsal.recrypt(&rehearsal.input()).unwrap();
        assert!(rehearsal.and(&recrypted, &recrypted).is_ok());
    }
}

#[test]
fn the_public_keys_at_small_take_under_a_megabyte() {
    let scheme = Dghv::named("insecure-small").unwrap();
    let sizes = scheme.sizes(&scheme.key_options()).unwrap();
    assert!(sizes.public_key + sizes.evaluation_key < 1_000_000);
}

#[test]
fn derived_sets_just_reach_their_level() {
    let mut gammas = Vec::new();
    for bits in [20, 30, 42, 60, 80, 128, 160] {
        let builder = Dghv::builder().security(bits);
        for builder in
            [builder.clone().depth(2), builder.clone().recrypt(RecryptMethod::CarrySave), builder]
        {
            let scheme = builder.clone().build_insecure().unwrap();
            assert!(
                (0.0..1.5).contains(&(scheme.security().bits() - f64::from(bits))),
                "{scheme:?}"
            );
            assert_eq!(builder.build().is_ok(), bits >= 128);
            assert_eq!(Dghv::from_bytes_insecure(&scheme.to_bytes()).unwrap().id(), scheme.id());
            gammas.push(scheme.settings().gamma());
        }
    }
    assert!(gammas.iter().skip(2).step_by(3).is_sorted());
}

#[test]
fn a_depth_out_of_reach_is_refused() {
    for depth in [40, 1000, 1024, u32::MAX] {
        let builder = Dghv::builder().security(20).depth(depth);
        assert!(matches!(builder.build_insecure(), Err(Error::NothingFits(_))), "{depth}");
    }
    let endless = Requirements::new(PlaintextSpace::bits()).with_security(20).with_depth(u32::MAX);
    assert!(Dghv::plan(&endless).unwrap().iter().all(|set| set.depth().is_none()));
}

#[test]
fn a_prime_too_long_to_find_is_refused_with_its_length() {
    let deep = Dghv::builder().security(20).depth(12).build_insecure().unwrap();
    assert!(deep.sizes(&deep.key_options()).unwrap().keys() < 10_000_000);
    let error = deep.generate_keys(&mut seeded()).unwrap_err().to_string();
    assert!(error.contains(&format!("{} bits", deep.settings().eta())), "{error}");
}

#[test]
fn no_rating_passes_the_cost_of_factoring_the_cofactor() {
    assert!(matches!(Dghv::builder().security(192).depth(0).build(), Err(Error::NothingFits(_))));
}

#[test]
fn a_secure_set_is_refused_with_its_size() {
    let secure = Dghv::builder().build().unwrap();
    let unlimited = Resources::default().memory(u64::MAX);
    let error =
        secure.generate_keys_within(&secure.key_options(), unlimited, &mut seeded()).unwrap_err();
    assert!(
        error.to_string().contains(&secure.settings().gamma().div_ceil(8).to_string()),
        "{error}"
    );
    assert!(Dghv::plan(&Requirements::new(PlaintextSpace::bits()).with_depth(9)).is_err());
}

#[test]
fn key_generation_reports_its_progress() {
    let (scheme, reports) = (Dghv::named("insecure-test").unwrap(), Mutex::new(Vec::new()));
    let report = |done, total| reports.lock().unwrap().push((done, total));
    scheme
        .generate_keys_within(
            &scheme.key_options(),
            Resources::default().progress(&report),
            &mut seeded(),
        )
        .unwrap();
    let reports = reports.into_inner().unwrap();
    let [.., (before, _), (done, total)] = reports[..] else { panic!("no reports") };
    assert!(
        reports.is_sorted() && done == total && (total - 4..total).contains(&before),
        "{reports:?}"
    );
}
