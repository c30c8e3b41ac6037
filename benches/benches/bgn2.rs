//! Every operation of `bgn2`, on both curves.

use bgn2::Group::{G1, G2, Gt};
use bgn2::prelude::*;
use bgn2::{Bgn2, Bls12_381, Bn254, Curve, KeyOptions, PlaintextSpace, Result};
use criterion::Criterion;
use quintet_benches::operations::{Fixture, Group, criterion};
use quintet_benches::seeded_rng;

fn main() -> Result<()> {
    let mut criterion = criterion();
    on_curve::<Bn254>(&mut criterion)?;
    on_curve::<Bls12_381>(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}

fn on_curve<C: Curve>(criterion: &mut Criterion) -> Result<()> {
    for (name, scheme) in Bgn2::<C>::named_sets() {
        let (space, fixture) = (scheme.space(), Fixture::new(scheme, KeyOptions::none())?);
        let group = &mut Group::new::<Bgn2<C>>(criterion, name);
        if let PlaintextSpace::Exact(_) = space {
            fixture.time_all(group);
            proofs(&fixture, group)?;
        } else {
            levels(&fixture, group)?;
        }
    }
    Ok(())
}

fn levels<C: Curve>(fixture: &Fixture<Bgn2<C>>, group: &mut Group) -> Result<()> {
    let Fixture { secret, public, evaluator, plain, x, y, .. } = fixture;
    let rng = &mut seeded_rng();
    for (name, place) in [("G1", G1), ("G2", G2), ("GT", Gt)] {
        group.time(&format!("encrypt_in_{name}"), || public.encrypt_in(place, plain, rng));
    }
    let square = evaluator.mul(x, y)?;
    let cube = evaluator.mul(x, &square)?;
    for (a, b) in [(x, y), (x, &square), (&square, &square), (x, &cube)] {
        let (levels, product) = (format!("{}x{}", a.level(), b.level()), evaluator.mul(a, b)?);
        group.time(&format!("mul_{levels}"), || evaluator.mul(a, b));
        group.time(&format!("add_{levels}"), || evaluator.add(&product, &product));
        group.time(&format!("refresh_{levels}"), || evaluator.refresh(&product, rng));
        group.time(&format!("decrypt_{levels}"), || secret.decrypt(&product));
    }
    Ok(())
}

fn proofs<C: Curve>(fixture: &Fixture<Bgn2<C>>, group: &mut Group) -> Result<()> {
    let Fixture { secret, public, evaluator, x, y, .. } = fixture;
    let rng = &mut seeded_rng();
    let (bit, proof) = public.encrypt_bit(G1, true, b"", rng)?;
    group.time("encrypt_bit", || public.encrypt_bit(G1, true, b"", rng));
    group.time("verify_bit", || public.verify_bit(&bit, &proof, b""));
    for (name, result) in [("G1", bit), ("GT", evaluator.mul(x, y)?)] {
        let (value, proof) = secret.prove_decryption(&result, b"", rng)?;
        group.time(&format!("prove_in_{name}"), || secret.prove_decryption(&result, b"", rng));
        group.time(&format!("verify_in_{name}"), || {
            public.verify_decryption(&result, value, &proof, b"")
        });
    }
    Ok(())
}
