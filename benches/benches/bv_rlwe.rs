//! Every operation of `bv-rlwe`: the basic ones at three sizes, and the composite ones at one.

use std::cell::LazyCell;

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, KeyOptions, KeyUse, Result, applications, pasta};
use criterion::Criterion;
use quintet_benches::operations::{Fixture, Group, criterion};
use quintet_benches::seeded_rng;

/// How many values the composite operations work on.
const WIDTH: usize = 16;

fn main() -> Result<()> {
    let mut criterion = criterion();
    for set in ["n4096", "n8192", "n16384"] {
        let options = [KeyUse::Multiply, KeyUse::Rotate(1), KeyUse::SwapRows];
        let fixture = Fixture::new(BvRlwe::named(set)?, options.into_iter().collect())?;
        let group = &mut Group::new::<BvRlwe>(&mut criterion, set);
        fixture.time_all(group);
        basics(&fixture, group)?;
    }
    composites(&mut criterion)?;
    comparisons(&mut Group::new::<BvRlwe>(&mut criterion, "exact16384"))?;
    recrypting(&mut Group::new::<BvRlwe>(&mut criterion, "n32768"));
    planning(&mut Group::new::<BvRlwe>(&mut criterion, "planning"));
    criterion.final_summary();
    Ok(())
}

fn basics(fixture: &Fixture<BvRlwe>, group: &mut Group) -> Result<()> {
    let Fixture { scheme, secret, public, evaluator, values, plain, x, y, .. } = fixture;
    let rng = &mut seeded_rng();
    // A plaintext is transformed on its first use, which `encode` and `encrypt` both miss.
    group.time("encode_and_encrypt", || public.encrypt(&scheme.encode(values)?, rng));
    group.time("encrypt_with_secret", || secret.encrypt(plain, rng));
    let further = KeyOptions::from_iter([KeyUse::Rotate(2)]);
    group.time("generate_evaluator", || secret.generate_evaluator(&further, rng));
    let more = secret.generate_evaluator(&further, rng)?;
    group.time_in_place("add_keys", evaluator, |evaluator| evaluator.add_keys(&more));
    let seeded = secret.encrypt(plain, rng)?.to_bytes();
    group.time("load_seeded_ciphertext", || scheme.load_ciphertext(&seeded[..], u64::MAX));

    let product = evaluator.tensor(x, y)?;
    group.time("tensor", || evaluator.tensor(x, y));
    group.time("tensor_sum_of_4", || evaluator.tensor_sum(&[(x, y); 4]));
    group.time_in_place("tensor_accumulate", &product, |sum| {
        evaluator.tensor_accumulate(sum, &[(x, y)])
    });
    group.time_in_place("add_assign", x, |sum| evaluator.add_assign(sum, y));
    group.time("relinearize", || evaluator.relinearize(&product));
    group.time("mod_switch", || evaluator.mod_switch(x));
    group.time("shrink", || evaluator.shrink(x));
    group.time("swap_rows", || evaluator.swap_rows(x));
    Ok(())
}

fn composites(criterion: &mut Criterion) -> Result<()> {
    let uses = [KeyUse::Multiply, KeyUse::MoveSlots, KeyUse::Unpack(WIDTH), KeyUse::ShortReply];
    let fixture = Fixture::new(BvRlwe::named("n8192")?, KeyOptions::from_iter(uses))?;
    let group = &mut Group::new::<BvRlwe>(criterion, "n8192");
    slots(&fixture, group)?;
    coefficients(&fixture, group)?;
    replies(&fixture, group)?;
    many_ciphertexts(&fixture, group);
    Ok(())
}

fn slots(fixture: &Fixture<BvRlwe>, group: &mut Group) -> Result<()> {
    let Fixture { scheme, public, evaluator, values, plain, x, y, .. } = fixture;
    group.time("4_rotations", || evaluator.rotations(x, &[1, 2, 4, 8]));
    group.time("sum_slots", || evaluator.sum_slots(x));
    group.time("dot", || evaluator.dot(x, y));
    group.time("dot_plain", || evaluator.dot_plain(x, plain));
    group.time("cubic_polynomial", || evaluator.polynomial(x, &[1, 2, 3, 4]));

    let rows = values.chunks(WIDTH).take(WIDTH).map(|row| scheme.encode(row));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let vector = public.encrypt(&rows[0], &mut seeded_rng())?;
    let reversal: Vec<usize> = (0..WIDTH).rev().collect();
    group.time("matrix_vector_16", || evaluator.matrix_vector(&rows, &vector));
    let matrix = scheme.prepare_matrix(&rows)?;
    let stored = matrix.to_bytes();
    group.time("mul_matrix_16", || evaluator.mul_matrix(&matrix, &vector));
    group.time("load_matrix_16", || scheme.load_matrix(&stored[..], u64::MAX));
    group.time("permute_16", || evaluator.permute(&vector, &reversal));
    group.time("gather_16", || evaluator.gather(x, &reversal));
    group.time("replicate_16", || evaluator.replicate(&vector, WIDTH));
    group.time("slice", || evaluator.slice(x, WIDTH..2 * WIDTH));
    group.time("pad", || evaluator.pad(&vector, 2 * WIDTH));
    Ok(())
}

fn coefficients(fixture: &Fixture<BvRlwe>, group: &mut Group) -> Result<()> {
    let Fixture { scheme, public, evaluator, values, .. } = fixture;
    group.time("encode_coefficients", || scheme.encode_coefficients(values));
    group.time("encode_integer", || scheme.encode_integer(u128::MAX, 0..=u128::MAX));
    let bits = vec![public.encrypt(&scheme.encode_coefficients(&[1])?, &mut seeded_rng())?; WIDTH];
    let packed = evaluator.pack(&bits)?;
    group.time("pack_16", || evaluator.pack(&bits));
    group.time("unpack_16", || evaluator.unpack(&packed));
    group.time("as_integer", || evaluator.as_integer(&packed));
    Ok(())
}

fn replies(fixture: &Fixture<BvRlwe>, group: &mut Group) -> Result<()> {
    let Fixture { scheme, secret, public, evaluator, values, x, .. } = fixture;
    let rng = &mut seeded_rng();
    let total = evaluator.total(x, 1, rng)?;
    group.time("total", || evaluator.total(x, 1, rng));
    let bare = evaluator.bare_total(x, 1)?;
    group.time("bare_total", || evaluator.bare_total(x, 1));
    group.time("flood_total", || evaluator.flood_total(&bare, 1, rng));
    group.time("decrypt_total", || secret.decrypt_total(&total));

    let many = vec![x.clone(); WIDTH];
    let packed = evaluator.packed_total(&many, WIDTH as u64, rng)?;
    group.time("packed_total", || evaluator.packed_total(&many, WIDTH as u64, rng));
    group.time("decrypt_packed_total", || secret.decrypt_packed_total(&packed));
    let mut bytes = Vec::new();
    let parked = x.park(&mut bytes)?;
    group.time("fetch_parked", || parked.fetch(&bytes[..]));
    group.time("park", || x.park(&mut bytes[..]));

    let short = public.encrypt(&scheme.encode(&values[..WIDTH])?, rng)?;
    let reply = evaluator.short_reply(&short)?;
    group.time("short_reply", || evaluator.short_reply(&short));
    group.time("decrypt_reply", || secret.decrypt_reply(&reply));
    Ok(())
}

fn many_ciphertexts(fixture: &Fixture<BvRlwe>, group: &mut Group) {
    let Fixture { evaluator, plain, x, y, .. } = fixture;
    let (xs, ys, plains) =
        (vec![x.clone(); WIDTH], vec![y.clone(); WIDTH], vec![plain.clone(); WIDTH]);
    group.time("sum_of_16", || evaluator.sum(&xs));
    group.time("mean_of_16", || applications::mean(evaluator, &xs));
    group.time("sum_of_16_squares", || applications::sum_of_squares(evaluator, &xs));
    group.time("variance_of_16", || applications::variance(evaluator, &xs));
    group.time("score_with_16_clear_weights", || {
        applications::score_with_clear_model(evaluator, &xs, &plains, plain)
    });
    group.time("score_with_16_encrypted_weights", || {
        applications::score_with_encrypted_model(evaluator, &xs, &ys, y)
    });
}

fn comparisons(group: &mut Group) -> Result<()> {
    let (scheme, rng) =
        (BvRlwe::builder().inputs(0..=1).depth(6).results(0..=1), &mut seeded_rng());
    let scheme = scheme.slots(16384).build()?;
    let (_, public, evaluator) = scheme.generate_keys(rng)?;
    let mut encrypt = |most: i64| public.encrypt(&scheme.encode_in(&[1; WIDTH], 0..=most)?, rng);
    let (a, b, x, y) = (encrypt(1)?, encrypt(1)?, encrypt(7)?, encrypt(7)?);
    let (first, second) = (vec![a.clone(); WIDTH], vec![b.clone(); WIDTH]);
    group.time("xor", || evaluator.xor(&a, &b));
    group.time("select", || evaluator.select(&a, &x, &y));
    group.time("equals_of_8", || evaluator.equals(&x, &y));
    group.time("less_than_of_8", || evaluator.less_than(&x, &y));
    group.time("min_of_8", || evaluator.min(&x, &y));
    group.time("max_of_8", || evaluator.max(&x, &y));
    group.time("lookup_of_8", || evaluator.lookup(&x, &[3, 1, 4, 1, 5, 9, 2, 6]));
    group.time("fifth_power", || evaluator.pow(&x, 5));
    group.time("equals_16_bits", || evaluator.equals_digits(&first, &second));
    group.time("less_than_16_bits", || evaluator.less_than_digits(&first, &second));
    Ok(())
}

/// The keys take seconds and gigabytes, so they wait for a case that the filter lets through.
fn recrypting(group: &mut Group) {
    let fixture = LazyCell::new(|| {
        let (keys, rng) = (pasta::keys().with(KeyUse::Recrypt), &mut seeded_rng());
        let mut make = || -> Result<_> {
            let it = Fixture::new(BvRlwe::named("n32768")?, keys.clone())?;
            let key = pasta::Key::generate(&it.scheme, rng)?;
            let sent = (key.encrypted(&it.public, rng)?, key.encrypt(&it.values.repeat(32), rng)?);
            Ok((it.secret.encrypt_compact(&it.plain, rng)?, key, sent, it))
        };
        make().expect("the named set has room for all of these")
    });
    let rng = &mut seeded_rng();
    group.time_with("mul", &fixture, |(.., it)| it.evaluator.mul(&it.x, &it.y));
    group.time_with("recrypt", &fixture, |(.., it)| it.evaluator.recrypt(&it.x));
    group.time_with("encrypt_compact", &fixture, |(.., it)| {
        it.secret.encrypt_compact(&it.plain, rng)
    });
    group.time_with("expand", &fixture, |(compact, .., it)| it.evaluator.expand(compact));
    group.time_with("pasta_encrypt", &fixture, |(_, key, _, it)| {
        key.encrypt(&it.values.repeat(32), rng)
    });
    group.time_with("transcipher", &fixture, |(.., (key, upload), it)| {
        it.evaluator.transcipher(key, upload)
    });
}

fn planning(group: &mut Group) {
    group.time("named", || BvRlwe::named("n8192"));
    group.time("build", || BvRlwe::builder().inputs(-100..=100).depth(2).build());
    group.time("build_for", || {
        BvRlwe::builder().modulus(65537).slots(8192).build_for(|rehearsal| {
            let input = rehearsal.input();
            rehearsal.dot(&input, &input).map(drop)
        })
    });
}
