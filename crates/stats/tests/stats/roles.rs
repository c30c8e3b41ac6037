//! Several parties, partial results, and the mistakes that they can make.

use std::sync::Mutex;

use quintet_stats::{
    Column, Error, EvaluationKey, FileError, Job, Options, Plan, Progress, PublicKey, RunError,
    Schema, SchemaError, SecretKey, Table, limits, summarize,
};

use crate::reference::check;
use crate::study::{HEADER, Study, assert_refused, rng, schema, synthetic_rows, written};

#[test]
fn every_way_of_merging_gives_the_same_report() {
    for has_gaps in [false, true] {
        let study = Study::new(&schema(1000, has_gaps), 1);
        let rows: Vec<_> =
            (0..7).map(|owner| synthetic_rows(5 + owner, has_gaps, owner as u64)).collect();
        let uploads: Vec<_> =
            rows.iter().zip(10..).map(|(rows, seed)| study.upload(rows, seed)).collect();
        let uploads: Vec<_> = uploads.iter().map(Vec::as_slice).collect();
        let direct = study.report(&uploads, true);
        check(&direct, &format!("{HEADER}{}", rows.concat()), true);

        // One upload is passed on as it is, and five are replaced by their sums.
        let small = study.partial(&uploads[..1], true).unwrap();
        let large = study.partial(&uploads[2..], true).unwrap();
        assert!(small.len() < uploads[0].len() + 100 && large.len() < 5 * uploads[0].len());
        assert_eq!(study.report(&[&small, uploads[1], &large], true), direct);
        let nested = study.partial(&[&large, &small], true).unwrap();
        assert_eq!(study.report(&[&nested, uploads[1]], true), direct);

        let columns_only = study.report(&[uploads[1], &nested], false);
        assert_eq!((columns_only.columns, columns_only.pairs), (direct.columns, vec![]));
    }
}

#[test]
fn owners_may_order_and_spell_their_columns_differently() {
    let study = Study::new(&schema(10, false), 2);
    let first = study.upload("1,2.5\n", 3);
    let second = study.encrypt("Site B\nWIDE;note;Narrow\r\n0,25;x;-3\r\n7;y;4\r\n", 4).unwrap();
    check(&study.report(&[&first, &second], true), &format!("{HEADER}1,2.5\n-3,0.25\n4,7\n"), true);
}

#[test]
fn an_upload_counts_once() {
    let study = Study::new(&schema(10, false), 3);
    let (first, second) = (study.upload("1,2\n", 4), study.upload("3,4\n", 5));
    let both = study.partial(&[&first, &second], false).unwrap();
    let one = study.partial(&[&second], false).unwrap();
    for files in [[&first, &first], [&both, &first], [&second, &both], [&one, &both]] {
        let outcome = study.result(&files.map(Vec::as_slice), false);
        assert!(matches!(outcome, Err(Error::Run(RunError::DuplicateUpload { .. }))));
    }
}

#[test]
fn uploads_of_one_name_count_once_whatever_their_rows() {
    let [study, other] = [3, 4].map(|seed| Study::new(&schema(10, false), seed));
    let named = |study: &Study, name: &str, rows: &str, seed| {
        let (table, options) = (format!("{HEADER}{rows}"), Options::new().name(name));
        let table = Table::new(table.as_bytes());
        written(|out| study.public.encrypt(table, out, &options, &mut rng(seed)).map(drop)).unwrap()
    };
    let (first, corrected) = (named(&study, "a", "1,2\n", 1), named(&study, "a", "1,3\n", 2));
    let partial = study.partial(&[&first], false).unwrap();
    for earlier in [&first, &partial] {
        assert_refused(study.result(&[earlier, &corrected], false), &["corrected", "two owners"]);
    }
    assert_eq!(study.report(&[&first, &named(&study, "b", "1,2\n", 3)], false).rows, 2);
    let identity = |upload: &[u8]| quintet_stats::inspect(upload).unwrap().facts()[0].clone();
    assert_eq!(identity(&first), identity(&corrected));
    assert_ne!(identity(&first), identity(&named(&other, "a", "1,2\n", 1)));
}

#[test]
fn the_limits_on_rows_and_uploads_cover_all_owners() {
    let study = Study::new(&schema(4, false).with_max_uploads(2).unwrap(), 4);
    let upload = |rows, seed| study.upload(&"1,2\n".repeat(rows), seed);
    let (one, another, three, two) = (upload(1, 1), upload(1, 2), upload(3, 3), upload(2, 4));
    assert_eq!(study.report(&[&one, &three], false).columns[0].count, 4);

    let partial = study.partial(&[&three], false).unwrap();
    for outcome in [
        study.encrypt(&format!("{HEADER}{}", "1,2\n".repeat(5)), 5),
        study.result(&[&three, &two], false),
        study.result(&[&two, &partial], false),
    ] {
        assert!(matches!(
            outcome,
            Err(Error::Run(RunError::TooManyRows { rows: 5, limit: 4, .. }))
        ));
    }
    let outcome = study.result(&[&one, &another, &two], false);
    assert!(matches!(outcome, Err(Error::Run(RunError::TooManyUploads { limit: 2, .. }))));
    assert!(matches!(study.result(&[], false), Err(Error::Run(RunError::NoUploads))));
}

#[test]
fn files_of_another_key_are_refused() {
    let [ours, theirs] = [5, 6].map(|seed| Study::new(&schema(10, false), seed));
    let upload = theirs.upload("1,2\n", 7);
    let is_other_key = |error| {
        matches!(error, Error::File(FileError::OtherKey { expected, found, .. })
            if (expected, found) == (ours.public.id(), theirs.secret.id()))
    };
    assert!(is_other_key(ours.result(&[&upload], false).unwrap_err()));
    let result = theirs.result(&[&upload], false).unwrap();
    assert!(is_other_key(ours.secret.decrypt(&result[..]).unwrap_err()));
}

#[test]
fn each_step_takes_only_its_own_kind_of_file() {
    let study = Study::new(&schema(10, false), 6);
    let upload = study.upload("1,2\n", 7);
    let partial = study.partial(&[&upload], false).unwrap();
    let result = study.result(&[&upload], false).unwrap();
    let [secret, public, evaluation] = study.key_files();
    let cases = [
        (study.secret.decrypt(&upload[..]).err(), "expected a result, but this is an upload"),
        (study.secret.decrypt(&partial[..]).err(), "but this is a partial result"),
        (study.result(&[&result], false).err(), "but this is a finished result"),
        (study.result(&[&public], false).err(), "but this is a public key"),
        (study.result(&[b"narrow,wide\n"], false).err(), "not a Quintet file"),
        (PublicKey::read(&secret[..]).err(), "expected a public key, but this is a secret key"),
        (SecretKey::read(&evaluation[..]).err(), "but this is an evaluation key"),
        (EvaluationKey::read(&upload[..]).err(), "but this is an upload"),
    ];
    for (error, message) in cases {
        let error = error.expect(message).to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn covariance_needs_keys_and_partial_results_that_serve_it() {
    let study = Study::new(&schema(10, false).with_jobs([Job::Variance]).unwrap(), 7);
    assert!(matches!(
        study.result(&[], true),
        Err(Error::Schema(SchemaError::JobNotServed(Job::Covariance)))
    ));

    let study = Study::new(&schema(10, false), 8);
    let partial = study.partial(&[&study.upload("1,2\n", 9)], false).unwrap();
    assert!(matches!(
        study.result(&[&partial], true),
        Err(Error::Run(RunError::PartialLacksJob(Job::Covariance)))
    ));
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let rows = synthetic_rows(9000, false, 9);
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let study = Study::new(&schema(10_000, false), 10);
            let upload = study.upload(&rows, 11);
            (study.key_files(), study.result(&[&upload], true).unwrap(), upload)
        })
    };
    assert!(run(1) == run(3));
}

#[test]
fn progress_runs_through_the_rows_and_then_the_totals() {
    let seen = Mutex::new(Vec::new());
    let record = |progress| seen.lock().unwrap().push(progress);
    let table = format!("{HEADER}1,2\n3,4\n");
    let options = Options::new().progress(&record);
    summarize(Table::new(table.as_bytes()), &schema(2, false), &options, &mut rng(12)).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(matches!(seen[..], [Progress::Rows(2), Progress::Totals { done, of }] if done == of));
}

#[test]
fn the_largest_schemas_get_a_plan_or_a_reason() {
    let schema = |columns: usize, digits: u32, rows: u64| {
        let end = || format!("1e{digits}").parse().unwrap();
        let column =
            |at| Column::new(format!("c{at}"), 0.into(), end(), 0).unwrap().allow_missing(true);
        let schema = Schema::new((0..columns).map(column).collect(), rows).unwrap();
        schema.with_max_uploads(limits::UPLOADS).unwrap()
    };
    let plan = Plan::new(&schema(2, limits::DIGITS, limits::ROWS)).unwrap();
    assert_eq!(plan.security().bits(), 128.0);
    let error = Plan::new(&schema(limits::COVARIANCE_COLUMNS, 9, limits::ROWS)).unwrap_err();
    assert!(error.to_string().contains("the server's sums would take"), "{error}");
    assert!(error.to_string().contains("lower `max_rows`"), "{error}");
}

#[test]
fn a_cancelled_step_stops_and_leaves_nothing_usable() {
    use quintet_stats::{Cancellation, InferOptions, Options, Progress, Schema, Table};
    let study = Study::new(&schema(1_000_000, false), 21);
    let (table, cancellation) =
        (format!("narrow,wide\n{}", synthetic_rows(50_000, false, 1)), Cancellation::new());
    let cancel = |_: Progress| cancellation.cancel();
    let (options, mut upload) =
        (Options::new().progress(&cancel).cancellation(&cancellation), Vec::new());
    let outcome = study.public.encrypt(
        Table::new(table.as_bytes()),
        &mut upload,
        &options,
        &mut crate::study::rng(2),
    );
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert!((upload.len() as u64) < study.public.plan().upload_size(50_000) / 2);
    assert!(matches!(study.result(&[&upload], false), Err(Error::File(_))));

    let whole = study.encrypt(&table, 3).unwrap();
    assert!(matches!(
        study.evaluation.aggregator(&options).unwrap().add(&whole[..]),
        Err(Error::Cancelled)
    ));
    let inferred = Schema::infer(
        Table::new(table.as_bytes()),
        &InferOptions::new().cancellation(&cancellation),
    );
    assert!(matches!(inferred, Err(Error::Cancelled)));
}
