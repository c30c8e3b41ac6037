use batch_dghv::BatchDghv;
use bv_rlwe::BvRlwe;
use dghv::Dghv;
use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_circuit::aes::Layout;
use quintet_circuit::{Bit, Builder, Circuit, Error, Plan, Planner, Word};
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, KeyOptions};
use rand::RngExt;

use crate::{outside_circuit, run, seeded};

fn weak() -> Planner {
    Planner::new().security(12)
}

/// Mostly sums of recent wires, so that factors overlap and depend on each other.
/// `depth` products in a row that no rewriting shortens, and `width` more side by side.
pub(crate) fn horner(depth: usize, width: usize) -> Circuit {
    let builder = Builder::new();
    builder.output((0..depth).fold(builder.bit(), |x, _| (x & builder.bit()) ^ builder.bit()));
    (0..width).for_each(|_| builder.output(builder.bit() & builder.bit()));
    builder.finish().unwrap()
}

pub(crate) fn random_circuit(gates: usize, rng: &mut impl RngExt) -> Circuit {
    let builder = Builder::new();
    let mut wires = builder.word(8).bits().to_vec();
    for _ in 0..gates {
        let [a, b] = [(); 2].map(|()| wires[wires.len() - rng.random_range(1..=8)]);
        wires.push(
            [
                a ^ b,
                a ^ b,
                !a ^ b,
                (a & b) ^ wires[wires.len() - 8],
                (a | b) ^ wires[wires.len() - 7],
            ][rng.random_range(0..5)],
        );
    }
    builder.output(Word::from_iter(wires.split_off(gates)));
    builder.finish().unwrap()
}

#[test]
fn rewriting_and_recrypting_keep_random_circuits_right() {
    let (rng, mut recrypts) = (&mut seeded(), 0);
    for _ in 0..40 {
        let circuit = random_circuit(150, rng);
        let instances: Vec<_> = (0..5).map(|_| [rng.random::<u8>()]).collect();
        let plan = weak()
            .instances(5)
            .plan_on(&circuit, &BatchDghv::named("insecure-test").unwrap())
            .unwrap();
        assert_eq!(run(&plan, &instances), circuit.evaluate(&instances).unwrap());
        recrypts += plan.counts().recrypts;
    }
    assert!(recrypts > 400);
}

#[test]
fn one_circuit_is_planned_for_every_scheme_on_bits() {
    fn check<S: HomomorphicScheme>(circuit: &Circuit) {
        let plan = weak().plan::<S>(circuit).unwrap();
        assert_eq!(run(&plan, &[[11, 7]]), [[13.into(), 0.into()]], "{plan:?}");
    }
    let builder = Builder::new();
    let (a, b) = (builder.word(4), builder.word(4));
    builder.output(&a * &b);
    builder.output(a.less_than(&b));
    let circuit = builder.finish().unwrap();
    check::<BvRlwe>(&circuit);
    check::<Dghv>(&circuit);
    check::<BatchDghv>(&circuit);
    check::<LeveledInteger>(&circuit);
    check::<ScaleInvariant>(&circuit);
}

#[test]
fn integers_run_side_by_side_in_slots() {
    let builder = Builder::new();
    let (x, y) = (builder.int(-100..=100), builder.int(0..=50));
    builder.output((x * x - y) * (y + 3));
    let circuit = builder.finish().unwrap();
    let instances: Vec<_> = (0..50).map(|it| [4 * it - 100, it]).collect();
    let expected = circuit.evaluate(&instances).unwrap();
    assert_eq!(
        run(&Planner::new().instances(50).plan::<BvRlwe>(&circuit).unwrap(), &instances),
        expected
    );
    assert_eq!(run(&weak().plan::<BatchDghv>(&circuit).unwrap(), &instances[..1]), expected[..1]);
    assert!(weak().plan::<Dghv>(&circuit).unwrap_err().to_string().contains("one bit"));
}

#[test]
fn mixed_bits_cost_no_more_recrypts_than_their_rank() {
    let builder = Builder::new();
    let inputs = builder.word(4);
    let mix = |mask: usize| {
        (0..4)
            .filter(|it| mask >> it & 1 == 1)
            .fold(Bit::from(mask > 9), |sum, it| sum ^ inputs.bits()[it])
    };
    builder.output((1..15).map(|mask| mix(mask) & mix(mask + 1)).collect::<Word>());
    // In this set, every public-key input is too noisy to multiply.
    let plan = weak()
        .plan_on(&builder.finish().unwrap(), &BatchDghv::named("insecure-small").unwrap())
        .unwrap();
    assert_eq!(plan.counts().recrypts, 4);
}

#[test]
fn a_sum_needs_no_keys_and_a_deep_circuit_is_judged_without_making_any() {
    let chain = |length: usize, step: for<'a> fn(Bit<'a>, Bit<'a>) -> Bit<'a>| {
        let builder = Builder::new();
        let (a, _) = (0..length).fold((builder.bit(), builder.bit()), |(a, b), _| (step(a, b), a));
        builder.output(a);
        builder.finish().unwrap()
    };
    assert_eq!(
        Planner::new().plan::<BvRlwe>(&chain(9, |a, b| a ^ b)).unwrap().key_options(),
        KeyOptions::none()
    );
    let deep = chain(300, |a, b| !(a & b));
    assert!(Planner::new().plan::<BvRlwe>(&horner(300, 0)).unwrap().counts().recrypts > 0);
    assert!(matches!(
        Planner::new().security(192).plan::<BvRlwe>(&horner(300, 0)),
        Err(Error::Scheme(quintet_traits::Error::NothingFits(_)))
    ));
    assert!(Planner::new().plan::<Dghv>(&deep).is_err() && weak().plan::<Dghv>(&deep).is_ok());
    assert!(
        weak()
            .plan_on(&deep, &BvRlwe::builder().inputs(0..=1).build().unwrap())
            .unwrap_err()
            .to_string()
            .contains("exact integers")
    );

    let width =
        |length| weak().plan::<Dghv>(&chain(length, |a, b| !(a & b))).unwrap().counts().width;
    assert!(width(30_000) <= width(300) + 1 && width(300) < 8);
}

#[test]
fn inputs_of_unequal_length_are_refused() {
    let builder = Builder::new();
    builder.output(!builder.bit() ^ builder.bit());
    let (circuit, rng) = (builder.finish().unwrap(), &mut seeded());
    let scheme = BatchDghv::named("insecure-test").unwrap();
    let plan = weak().instances(2).plan_on(&circuit, &scheme).unwrap();
    let (_, public, evaluator) = plan.generate_keys(rng).unwrap();
    let inputs = [&[0][..], &[0, 0]].map(|it| public.encrypt(&scheme.encode(it).unwrap(), rng));
    let inputs = inputs.map(Result::unwrap);
    let bounds = inputs.iter().map(|it| scheme.bound(it)).collect();
    let refusals = [
        Plan::for_inputs(&circuit, &scheme, bounds).unwrap_err(),
        plan.run(&evaluator, inputs.into()).unwrap_err(),
    ];
    refusals.iter().for_each(|it| assert!(it.to_string().contains("instances"), "{it}"));

    let mut wires = vec![vec![BigInt::from(1); 2]; 128];
    wires[5].pop();
    assert!(Layout::StateWise.unpack(&wires).unwrap_err().to_string().contains("exactly 2"));
}

#[test]
fn a_set_whose_keys_cannot_be_made_is_not_chosen() {
    let builder = Builder::new();
    builder.output(builder.bit() & builder.bit());
    let circuit = builder.finish().unwrap();
    let keys = |bits| Planner::new().security(bits).plan::<LeveledInteger>(&circuit)?.sizes();
    assert!(keys(12).unwrap().keys() <= 4 << 30);
    assert!(keys(128).ok().is_none_or(|sizes| sizes.keys() <= 4 << 30));
}

#[test]
fn the_published_aes_takes_about_a_recrypt_for_two_products() {
    let Some(aes) = outside_circuit("aes_128") else { return };
    let toy = weak().plan_on(&aes, &Dghv::named("insecure-toy").unwrap()).unwrap();
    let small = weak().plan_on(&aes, &BatchDghv::named("insecure-small").unwrap()).unwrap();
    assert_eq!([toy.counts().recrypts, small.counts().recrypts], [3160, 3400]);
}

#[test]
fn progress_counts_up_to_every_gate() {
    let plan = weak().plan::<Dghv>(&random_circuit(100, &mut seeded())).unwrap();
    let (_, public, evaluator) = plan.generate_keys(&mut seeded()).unwrap();
    let (inputs, mut reports) =
        (plan.encrypt(&public, &[[77]], &mut seeded()).unwrap(), Vec::new());
    assert!(plan.run(&evaluator, inputs[1..].into()).is_err());
    plan.run_with_progress(&evaluator, inputs, |done, total| reports.push((done, total))).unwrap();
    let gates = (plan.counts().additions + plan.counts().products + plan.counts().recrypts) as u64;
    assert!(reports.is_sorted() && reports.len() > 10 && reports.last() == Some(&(gates, gates)));
}

#[test]
fn the_ripple_adder_fits_128_bits_once_its_carries_are_rewritten() {
    let Some(adder) = outside_circuit("adder64") else { return };
    let plan = Planner::new().plan::<BvRlwe>(&adder).unwrap();
    assert!(
        plan.scheme().security().bits() >= 128.0
            && plan.scheme().depth().is_some_and(|depth| depth < adder.depth()),
        "{plan:?}"
    );
    assert_eq!(plan.counts().products, 63);
    let plan = weak().plan::<Dghv>(&adder).unwrap();
    assert_eq!(run(&plan, &[[u64::MAX, 2]]), [[BigInt::from(1)]]);
    assert!(plan.counts().recrypts < 63);
}
