//! The roles as the tests play them: everything passes through bytes.

use chacha20::ChaCha20Rng;
use quintet_stats::{
    Column, EvaluationKey, InferOptions, Inference, Job, Options, Plan, PublicKey, Report, Result,
    Schema, SecretKey, Table, summarize,
};
use rand::{RngExt, SeedableRng};

pub(crate) fn rng(seed: u64) -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(seed)
}

/// What `quintet stats --covariance` does.
pub(crate) fn summary(table: &str) -> Report {
    summary_with(table, InferOptions::new()).unwrap()
}

/// What `quintet stats --covariance` does, with further options.
pub(crate) fn summary_with(table: &str, options: InferOptions) -> Result<Report> {
    let table = || Table::new(table.as_bytes());
    let schema = Schema::infer(table(), &options.single_table())?.schema;
    summarize(table(), &schema, &Options::new().covariance(true), &mut rng(0))
}

pub(crate) fn infer(table: &str, options: InferOptions) -> Result<Inference> {
    Schema::infer(Table::new(table.as_bytes()), &options)
}

/// A table of the outside test material, if that is at hand.
pub(crate) fn outside(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("QUINTET_TEST_DATA") else {
        eprintln!("skipped: set QUINTET_TEST_DATA to a folder that holds tables/{name}");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join("tables").join(name)).unwrap())
}

#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(
    outcome: Result<T, impl std::fmt::Display + std::fmt::Debug>,
    phrases: &[&str],
) {
    let message = outcome.unwrap_err().to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{phrases:?} in {message:?}");
}

pub(crate) const HEADER: &str = "narrow,wide\n";

/// Fits [`synthetic_rows`], however few, and serves every job.
/// The wide column's squares take two plaintext moduli.
pub(crate) fn schema(max_rows: u64, has_gaps: bool) -> Schema {
    let narrow = Column::new("narrow", (-5).into(), 20.into(), 0).unwrap().allow_missing(has_gaps);
    let wide = Column::new("wide", 0.into(), 10_000_000.into(), 2).unwrap();
    open(Schema::new(vec![narrow, wide], max_rows).unwrap())
}

/// With every job and no guard.
pub(crate) fn open(schema: Schema) -> Schema {
    schema.with_min_rows(1).unwrap().with_jobs([Job::Covariance, Job::Score]).unwrap()
}

pub(crate) fn synthetic_rows(rows: usize, has_gaps: bool, seed: u64) -> String {
    let mut rng = rng(seed);
    let mut row = || {
        let narrow = match has_gaps && rng.random_ratio(1, 5) {
            true => String::new(),
            false => rng.random_range(-5..=20).to_string(),
        };
        format!("{narrow},{}.{:02}\n", rng.random_range(0..10_000_000), rng.random_range(0..100))
    };
    (0..rows).map(|_| row()).collect()
}

pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| bytes)
}

pub(crate) struct Study {
    pub(crate) secret: SecretKey,
    pub(crate) public: PublicKey,
    pub(crate) evaluation: EvaluationKey,
}

impl Study {
    pub(crate) fn new(schema: &Schema, seed: u64) -> Self {
        let keys = Plan::new(schema).unwrap().generate_keys(&mut rng(seed)).unwrap();
        let [secret, public, evaluation] =
            Self { secret: keys.0, public: keys.1, evaluation: keys.2 }.key_files();
        Self {
            secret: SecretKey::read(&secret[..]).unwrap(),
            public: PublicKey::read(&public[..]).unwrap(),
            evaluation: EvaluationKey::read(&evaluation[..]).unwrap(),
        }
    }

    pub(crate) fn key_files(&self) -> [Vec<u8>; 3] {
        [
            written(|out| self.secret.write(out)),
            written(|out| self.public.write(out)),
            written(|out| self.evaluation.write(out)),
        ]
        .map(Result::unwrap)
    }

    pub(crate) fn encrypt(&self, table: &str, seed: u64) -> Result<Vec<u8>> {
        let table = Table::new(table.as_bytes());
        written(|out| self.public.encrypt(table, out, &Options::new(), &mut rng(seed)).map(drop))
    }

    /// An upload of `rows` under the usual header.
    pub(crate) fn upload(&self, rows: &str, seed: u64) -> Vec<u8> {
        self.encrypt(&format!("{HEADER}{rows}"), seed).unwrap()
    }

    pub(crate) fn warnings(&self, table: &str) -> Vec<quintet_stats::Warning> {
        let table = Table::new(table.as_bytes());
        let read = self.public.encrypt(table, std::io::sink(), &Options::new(), &mut rng(0));
        read.unwrap().warnings().to_vec()
    }

    pub(crate) fn result(&self, files: &[&[u8]], covariance: bool) -> Result<Vec<u8>> {
        written(|out| self.add_all(files, covariance)?.finish(out, &mut rng(100)))
    }

    pub(crate) fn partial(&self, files: &[&[u8]], covariance: bool) -> Result<Vec<u8>> {
        written(|out| self.add_all(files, covariance)?.finish_partial(out, &mut rng(101)))
    }

    pub(crate) fn report(&self, files: &[&[u8]], covariance: bool) -> Report {
        self.secret.decrypt(&self.result(files, covariance).unwrap()[..]).unwrap()
    }

    fn add_all(&self, files: &[&[u8]], covariance: bool) -> Result<quintet_stats::Aggregator<'_>> {
        let aggregator = self.evaluation.aggregator(&Options::new().covariance(covariance))?;
        files.iter().try_fold(aggregator, |aggregator, &file| aggregator.add(file))
    }
}
