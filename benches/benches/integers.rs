//! Every operation of the schemes over the integers, on sets that make their keys in a second or so.

use batch_dghv::{BatchDghv, RecryptMethod};
use criterion::Criterion;
use dghv::Dghv;
use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_agcd::{Construction, Scheme};
use quintet_benches::operations::{Fixture, Group, criterion};
use quintet_benches::seeded_rng;
use quintet_traits::prelude::*;
use quintet_traits::{KeyUse, Result};

fn main() -> Result<()> {
    let criterion = &mut criterion();
    time_set(criterion, "toy", Dghv::named("insecure-toy")?)?;

    let weak = || BatchDghv::builder().security(26);
    let reversal = KeyUse::Permute((0..8).rev().collect());
    let bits = || weak().slots(8).key(KeyUse::Rotate(1)).key(reversal.clone());
    time_set(criterion, "carry-save", bits().key(KeyUse::MoveSlots).build_insecure()?)?;
    time_set(
        criterion,
        "five-products",
        bits().recrypt(RecryptMethod::FiveProducts).build_insecure()?,
    )?;
    time_set(criterion, "exact", weak().inputs(0..=u128::MAX).depth(1).terms(8).build_insecure()?)?;

    time_set(criterion, "depth-4", LeveledInteger::named("insecure-depth-4")?)?;
    time_set(criterion, "depth-10", ScaleInvariant::named("insecure-depth-10")?)?;
    criterion.final_summary();
    Ok(())
}

fn time_set<C: Construction>(
    criterion: &mut Criterion,
    set: &str,
    scheme: Scheme<C>,
) -> Result<()> {
    let (options, rng) = (scheme.key_options(), &mut seeded_rng());
    let mut fixture = Fixture::new(scheme, options)?;
    // A public-key encryption may be too noisy to multiply.
    fixture.x = fixture.secret.encrypt(&fixture.plain, rng)?;
    fixture.y = fixture.secret.encrypt(&fixture.plain, rng)?;
    let group = &mut Group::new::<Scheme<C>>(criterion, set);
    fixture.time_all(group);

    let Fixture { scheme, options, secret, evaluator, plain, x, y, .. } = &fixture;
    group.time("encrypt_with_secret", || secret.encrypt(plain, rng));
    group.time("select_plain", || evaluator.select_plain(plain, x, y));
    if options.contains(&KeyUse::Recrypt) {
        let expanded = evaluator.expand(x)?;
        group.time("select", || evaluator.select(x, x, y));
        group.time("expand", || evaluator.expand(x));
        group.time("decrypt_expanded", || secret.decrypt_expanded(&expanded));
        group.time("recrypt_8", || evaluator.recrypt_all(&[x; 8]));
    }
    if options.contains(&KeyUse::MoveSlots) {
        let tripling: Vec<_> =
            (0..scheme.slots()).map(|slot| (3 * slot + 1) % scheme.slots()).collect();
        group.time("permute_by_network", || evaluator.permute(x, &tripling));
    }
    Ok(())
}
