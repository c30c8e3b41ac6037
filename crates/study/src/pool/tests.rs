use bv_rlwe::BigInt;
use bv_rlwe::rand_core::SeedableRng;
use quintet_analysis::{Answer, Pooled, Question};
use quintet_holders::Keys;
use rand::rngs::StdRng;

use super::*;

fn pool_for(question: &Question, min_cell: u32, parties: usize) -> (Pool, Load) {
    let bits = || question.totals.iter().map(|it| (it.end() - it.start()).bits());
    let load = Load {
        cells: question.cells,
        totals: question.totals.len(),
        bits: bits().sum(),
        widest: bits().max().unwrap_or(0),
    };
    let outlook = Outlook { general: Vec::new(), analyses: Vec::new(), rounds: vec![load] };
    (Pool::plan(&outlook, min_cell, parties).unwrap(), load)
}

fn uploads(round: &Round, keys: &Keys, answers: &[Answer]) -> Vec<Vec<u8>> {
    let rng = &mut StdRng::seed_from_u64(2);
    answers
        .iter()
        .enumerate()
        .map(|(site, it)| round.upload(keys, site, it, rng).unwrap())
        .collect()
}

fn pooled(question: &Question, answers: &[Answer], min_cell: u32, parties: usize) -> Pooled {
    let (pool, load) = pool_for(question, min_cell, parties);
    assert!(pool.security_bits() >= 128);
    let keys = pool.making.in_one_process(&mut StdRng::seed_from_u64(1)).unwrap();
    let round = Round::new(&pool, question, answers.len()).unwrap();
    let uploads = uploads(&round, &keys[0], answers);
    let sums = round.add_up(&keys[0], &uploads).unwrap();
    let releases = Vec::from_iter(keys.iter().map(|it| round.release(it, &sums).unwrap()));
    let sizes = [uploads[0].len() as u64, releases[0].len() as u64];
    let most = pool.most_bytes(load, answers.len()).unwrap();
    assert!(sizes[0] <= most[0] && sizes[1] <= most[1], "{sizes:?} against {most:?}");
    assert!(sizes.iter().all(|&it| it <= round.message_limit().unwrap()));
    assert!(round.open(&sums, &releases[1..]).is_err());
    round.open(&sums, &releases).unwrap()
}

#[test]
fn every_split_of_rows_over_three_sites_gets_the_verdict_of_the_clear_test() {
    for (min_cell, parties) in [(1, 3), (2, 3), (5, 4), (16, 3)] {
        let m = u64::from(min_cell);
        let rows = [0, 1, m / 2, m - 1, m, m + 1, 65537, 65538, u64::from(u32::MAX)];
        let cells = rows.len().pow(3);
        let answer = |site: u32| Answer {
            counts: (0..cells).map(|cell| rows[cell / rows.len().pow(site) % rows.len()]).collect(),
            totals: vec![1.into()],
        };
        let answers = [0, 1, 2].map(answer);
        let question =
            Question { cells, totals: vec![0.into()..=3.into()], purpose: String::new() };
        let expected = Pooled::in_clear(&answers, min_cell);
        assert_eq!(expected.small.contains(&true), min_cell > 1);
        assert_eq!(pooled(&question, &answers, min_cell, parties), expected);
    }
}

#[test]
fn every_min_cell_and_the_largest_committee_can_be_planned() {
    let question =
        Question { cells: 9, totals: vec![0.into()..=u128::MAX.into()], purpose: String::new() };
    for (min_cell, parties) in (3..=15).map(|it| (it, 3)).chain([(16, 128)]) {
        assert!(pool_for(&question, min_cell, parties).0.security_bits() >= 128);
    }
}

#[test]
fn totals_of_every_width_come_out_exactly_at_the_ends_of_their_ranges() {
    let widths = || (0..9000u32).map(|at| if at < 400 { at / 2 } else { 20 });
    let limit = |bits: u32| (BigInt::from(1) << bits) - 1;
    let ranges = widths().map(|bits| -2 * limit(bits)..=2 * limit(bits));
    let question = Question { cells: 0, totals: ranges.collect(), purpose: String::new() };
    let totals = widths().zip([1, -1].into_iter().cycle()).map(|(bits, sign)| limit(bits) * sign);
    let answers = vec![Answer { counts: Vec::new(), totals: totals.collect() }; 2];
    assert_eq!(pooled(&question, &answers, 1, 2), Pooled::in_clear(&answers, 1));
}

#[test]
fn an_upload_for_another_question_or_key_is_blamed() {
    let ask = |count| Question {
        cells: 0,
        totals: vec![0.into()..=9.into(); count],
        purpose: String::new(),
    };
    let (question, longer, rng) = (ask(2), ask(3), &mut StdRng::seed_from_u64(1));
    let (pool, _) = pool_for(&longer, 1, 2);
    let [keys, foreign] = [(); 2].map(|()| pool.making.in_one_process(rng).unwrap().remove(0));
    let [round, other] = [&question, &longer].map(|it| Round::new(&pool, it, 2).unwrap());
    let answers = vec![Answer { counts: Vec::new(), totals: vec![1.into(); 3] }; 2];
    let good = uploads(&round, &keys, &answers);
    assert!(round.add_up(&keys, &good).is_ok() && round.add_up(&keys, &good[..1]).is_err());
    let doubled = [&good[1][..], &good[1]].concat();
    for bad in [
        uploads(&other, &keys, &answers).remove(1),
        uploads(&round, &foreign, &answers).remove(1),
        doubled,
    ] {
        assert!(matches!(round.add_up(&keys, &[good[0].clone(), bad]), Err(Blamed(Some(1), _))));
    }
}
