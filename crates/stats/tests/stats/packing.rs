//! Results that pack their totals, and aggregations that outgrow the memory.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use quintet_stats::{
    Column, Committee, Groups, Options, Plan, Progress, Schema, Table, inspect, summarize,
};
use rand::RngExt;

use crate::reference::{check, check_groups};
use crate::study::{Study, rng, written};

/// Seven columns, five with missing cells and the last with 15 decimals.
fn seven(max_rows: u64) -> Schema {
    let column = |at: usize| {
        let decimals = [0, 0, 1, 1, 2, 2, 15][at];
        let column = Column::new(format!("c{at}"), 0.into(), 1000.into(), decimals).unwrap();
        column.allow_missing(at > 1)
    };
    Schema::new((0..7).map(column).collect(), max_rows).unwrap().with_min_rows(1).unwrap()
}

const HEADER: &str = "c0,c1,c2,c3,c4,c5,c6\n";

fn rows(count: usize, seed: u64) -> String {
    let mut rng = rng(seed);
    let mut cell = |at: usize| match at {
        2.. if rng.random_ratio(1, 6) => "NA".into(),
        0 | 1 => rng.random_range(0..=1000).to_string(),
        6 => format!("{}.{:015}", rng.random_range(0..1000), rng.random_range(0..10u64.pow(15))),
        _ => format!("{}.{}", rng.random_range(0..1000), rng.random_range(0..10)),
    };
    (0..count).map(|_| Vec::from_iter((0..7).map(&mut cell)).join(",") + "\n").collect()
}

pub(crate) fn wide(columns: usize, max_rows: u64) -> Schema {
    let column =
        |at| Column::new(format!("c{at}"), 0.into(), 1000.into(), 2).unwrap().allow_missing(true);
    Schema::new((0..columns).map(column).collect(), max_rows).unwrap()
}

static COVARIANCE: LazyLock<Options> = LazyLock::new(|| Options::new().covariance(true));

#[test]
fn a_result_for_seven_columns_takes_at_most_four_megabytes() {
    let (study, table) = (Study::new(&seven(100_000), 1), HEADER.to_string() + &rows(40, 2));
    let upload = study.encrypt(&table, 3).unwrap();
    for covariance in [true, false] {
        let result = study.result(&[&upload], covariance).unwrap();
        let promised = study.public.plan().result_size(&Options::new().covariance(covariance));
        assert!((result.len() as u64..=4_000_000).contains(&promised.unwrap()));
        check(&study.secret.decrypt(&result[..]).unwrap(), &table, covariance);
        assert_eq!(inspect(&result[..]).unwrap().size(), result.len() as u64);
    }
    for max_rows in [1000, 1_000_000, 1_000_000_000] {
        let shared = Plan::shared(&seven(max_rows), Committee::new(3, 3).unwrap());
        for plan in [Plan::new(&seven(max_rows)).unwrap(), shared.unwrap()] {
            let size = plan.result_size(&COVARIANCE).unwrap();
            assert!(size <= 4_000_000, "{size} for {plan:?}");
        }
    }
}

#[test]
fn a_small_job_has_no_keys_for_packing_and_no_temporary_files() {
    let plan = Plan::new(&wide(2, 1_000_000)).unwrap();
    assert_eq!(plan.totals_per_ciphertext(), 1);
    assert_eq!(plan.server_disk(&COVARIANCE, 1_000_000, 100).unwrap(), 0);
    let sums = wide(200, 1000).with_jobs([quintet_stats::Job::Sum]).unwrap();
    assert_eq!(Plan::new(&sums).unwrap().totals_per_ciphertext(), 1);
}

#[test]
fn sums_alone_pack_where_a_product_picks_out_the_groups_counts() {
    let column = |at| Column::new(format!("c{at}"), 0.into(), 1000.into(), 2).unwrap();
    let schema = Schema::new((0..200).map(column).collect(), 1000).unwrap();
    let schema = schema.with_jobs([quintet_stats::Job::Sum]).unwrap();
    let schema = schema.with_groups(Groups::new("arm", ["a", "b"]).unwrap()).unwrap();
    assert!(Plan::new(&schema).unwrap().totals_per_ciphertext() > 1);
}

#[test]
fn sixty_four_columns_with_gaps_take_under_a_gigabyte_for_any_number_of_rows() {
    for rows in [200_000, 100_000_000] {
        let plan = Plan::new(&wide(64, rows)).unwrap();
        let memory = plan.server_memory(&COVARIANCE, rows, 100).unwrap();
        assert!(memory < 1_000_000_000, "{memory} for {rows} rows");
        assert!(plan.server_disk(&COVARIANCE, rows, 100).unwrap() > memory);
    }
}

#[test]
fn sums_on_disk_give_the_same_figures_through_folds_and_partial_results() {
    let groups = Groups::new("arm", ["a", "b", "c"]).unwrap();
    let schema = wide(3, 100).with_min_rows(1).unwrap().with_groups(groups).unwrap();
    let study = Study::new(&schema, 4);
    assert!(study.public.plan().totals_per_ciphertext() > 1);
    let row = |at: u64| {
        let (arm, gap) = (["a", "b", "c"][at as usize % 3], ["NA", "7.25"][at as usize % 2]);
        format!("{arm},{at},{gap},{}.5\n", at * at)
    };
    let upload = |at| study.encrypt(&format!("arm,c0,c1,c2\n{}", row(at)), at).unwrap();
    // More chunks than are ever kept before a fold of so few sums.
    let uploads: Vec<_> = (0..18).map(upload).collect();
    let uploads: Vec<_> = uploads.iter().map(Vec::as_slice).collect();
    let expected = study.report(&uploads, true);
    let table = format!("arm,c0,c1,c2\n{}", String::from_iter((0..18).map(row)));
    check_groups(&expected, &table, "arm", true);

    // From the first chunk on, and after a few were held in memory.
    let after_two = study.public.plan().server_memory(&COVARIANCE, 2, 2).unwrap();
    for limit in [0, after_two] {
        let options = COVARIANCE.spill_above(limit);
        assert!(study.public.plan().server_disk(&options, 3, 3).unwrap() > 0);
        let add = |files: &[&[u8]]| {
            let start = study.evaluation.aggregator(&options).unwrap();
            files.iter().fold(start, |all, &file| all.add(file).unwrap())
        };
        let partial = |files| written(|out| add(files).finish_partial(out, &mut rng(5))).unwrap();
        let [chunks, sums] = [&uploads[..1], &uploads[3..]].map(partial);
        assert!(chunks.len() < 2 * uploads[0].len() && sums.len() < 15 * uploads[0].len());
        for files in [&uploads[..], &[&chunks, uploads[1], &sums, uploads[2]]] {
            let result = written(|out| add(files).finish(out, &mut rng(6))).unwrap();
            assert_eq!(study.secret.decrypt(&result[..]).unwrap(), expected);
        }
    }
}

#[test]
fn a_summary_from_chunks_on_disk_is_right_over_several_tiles() {
    let (schema, mut rng) = (wide(10, 20_000), rng(7));
    let mut cell = |_| match rng.random_ratio(1, 6) {
        true => "NA".into(),
        false => rng.random_range(0..=1000).to_string(),
    };
    let mut table = Vec::from_iter((0..10).map(|at| format!("c{at}"))).join(",") + "\n";
    table.extend((0..30).map(|_| Vec::from_iter((0..10).map(&mut cell)).join(",") + "\n"));
    let tiles = AtomicU32::new(0);
    let count = |step| {
        tiles.fetch_add(matches!(step, Progress::Totals { .. }).into(), Ordering::Relaxed);
    };
    let options = COVARIANCE.spill_above(0).progress(&count);
    let report = summarize(Table::new(table.as_bytes()), &schema, &options, &mut rng).unwrap();
    check(&report, &table, true);
    assert!(tiles.into_inner() > 1);
}
