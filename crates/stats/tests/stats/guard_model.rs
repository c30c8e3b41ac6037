//! The guard against a plain statement of its rule, on random tables.

use std::collections::BTreeMap;

use quintet_stats::{Column, Error, Groups, Job, Plan, RowsError, Schema, Table};
use rand::RngExt;

use crate::study::rng;

const COLUMNS: usize = 3;
const LEAST: usize = 3;

type Row = (usize, [Option<u8>; COLUMNS]);

fn is_too_few(values: impl Iterator<Item = u8>) -> bool {
    let mut counts = BTreeMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let (cells, commonest) = (counts.values().sum(), *counts.values().max().unwrap_or(&0));
    (1..LEAST).contains(&cells) || (commonest > 1 && (1..LEAST).contains(&(cells - commonest)))
}

fn singles_out(rows: &[Row], has_pairs: bool) -> bool {
    // The sets that a column is totalled over: no row, every row, and those with or without a cell.
    let mut sets = vec![(None, false), (None, true)];
    sets.extend(
        (0..COLUMNS).filter(|_| has_pairs).flat_map(|b| [(Some(b), false), (Some(b), true)]),
    );
    let holds =
        |(b, has): (Option<usize>, bool), row: &Row| b.is_none_or(|b| row.1[b].is_some()) == has;
    (0..2).any(|group| {
        let rows = || rows.iter().filter(move |row| row.0 == group);
        let differ = |first, second| {
            let rows = || rows().filter(move |row| holds(first, row) != holds(second, row));
            (0..COLUMNS).any(|a| is_too_few(rows().filter_map(|row| row.1[a])))
        };
        let are_twins = |(a, b, sign): (usize, usize, i8)| {
            let joint: Vec<_> =
                rows().filter_map(|row| Some(row.1[a]? as i8 + sign * row.1[b]? as i8)).collect();
            let most = (-2..=4)
                .map(|value| joint.iter().filter(|&&it| it == value).count())
                .max()
                .unwrap();
            most >= LEAST && (1..LEAST).contains(&(joint.len() - most))
        };
        let pairs = [(0, 1), (0, 2), (1, 2)].into_iter().flat_map(|(a, b)| [(a, b, -1), (a, b, 1)]);
        (1..LEAST).contains(&rows().count())
            || pairs.filter(|_| has_pairs).any(are_twins)
            || sets.iter().any(|&first| sets.iter().any(|&second| differ(first, second)))
    })
}

/// A few kinds of row, each repeated, so that verdicts hang on single rows.
fn random_rows(seed: u64) -> Vec<Row> {
    let (mut rng, mut rows) = (rng(seed), Vec::new());
    for _ in 0..rng.random_range(1..7) {
        let cells = [(); COLUMNS].map(|()| rng.random_ratio(3, 4).then(|| rng.random_range(0..3)));
        let longest = if seed.is_multiple_of(40) { 9000 } else { 70 };
        let copies = [1, 2, 3, 3, 4, 64, longest][rng.random_range(0..7)];
        rows.extend(std::iter::repeat_n((rng.random_range(0..2), cells), copies));
    }
    rows
}

#[test]
fn the_guard_refuses_just_the_tables_that_its_rule_does() {
    let column = |name| Column::new(name, 0.into(), 2.into(), 0).unwrap().allow_missing(true);
    let schema = Schema::new(["a", "b", "c"].map(column).into(), 100_000).unwrap();
    let schema = schema.with_groups(Groups::new("g", ["0", "1"]).unwrap()).unwrap();
    for job in [Job::Variance, Job::Covariance] {
        let schema = schema.clone().with_jobs([job]).unwrap().with_min_rows(LEAST as u64);
        let (plan, mut refused) = (Plan::new(&schema.unwrap()).unwrap(), 0);
        for seed in 0..600 {
            let rows = random_rows(seed);
            let line = |(group, cells): &Row| {
                let cells = cells.map(|cell| cell.map_or("NA".into(), |it| it.to_string()));
                format!("{group},{}\n", cells.join(","))
            };
            let text = format!("g,a,b,c\n{}", rows.iter().map(line).collect::<String>());
            let is_refused = match plan.check_table(
                Table::new(text.as_bytes()).header_line(1),
                &quintet_stats::Options::new(),
            ) {
                Ok(_) => false,
                Err(
                    Error::Rows(RowsError::Disclosure(_))
                    | Error::Rows(RowsError::SmallGroup { .. })
                    | Error::Rows(RowsError::TooFewRows { .. }),
                ) => true,
                Err(other) => panic!("{other}"),
            };
            assert_eq!(is_refused, singles_out(&rows, job == Job::Covariance), "seed {seed}");
            refused += usize::from(is_refused);
        }
        assert!((100..500).contains(&refused), "{refused} refusals do not test both verdicts");
    }
}
