//! The keys of a study, on a ring far smaller than the planner would choose, so that a whole run
//! takes milliseconds.

use bv_rlwe::{BvRlwe, slot_primes};
use quintet_conformance::suite::seeded;
use quintet_stats::{
    EvaluationKey, Job, Model, Options, Plan, PublicKey, Report, Result, Schema, Score, SecretKey,
    Table,
};
use quintet_traits::envelope::{Envelope, FieldReader};
use quintet_traits::prelude::*;

use super::layout::{KEYS, Outline};
use crate::parts::split_settings;

/// The least that has a slot for the count of each group.
pub(super) const RING_DEGREE: usize = 128;

/// Two columns with gaps and two groups, for every job.
pub(super) const FULL_SCHEMA: &str = r#"version = 1
max_rows = 500
min_rows = 1
jobs = ["covariance", "score"]
max_uploads = 4
[groups]
column = "g"
levels = ["a", 7]
[weights]
min = -10
max = 10
decimals = 2
[[columns]]
name = "x"
min = -100
max = 100
decimals = 1
missing = true
[[columns]]
name = "y"
min = 0
max = 50
"#;

pub(super) struct Roles {
    pub(super) secret: SecretKey,
    pub(super) public: PublicKey,
    pub(super) evaluation: EvaluationKey,
}

pub(super) struct Study {
    pub(super) outline: Outline,
    /// For each kind of key, what each lane's holds after its parameters.
    pub(super) materials: [Vec<Vec<u8>>; 3],
    pub(super) roles: Roles,
}

impl Study {
    /// Takes as many lanes as `lanes`, each with `primes` primes.
    pub(super) fn new(schema: &str, lanes: usize, primes: usize) -> Self {
        let schema = stored_schema(&Schema::from_toml(schema).expect("a valid schema"));
        let mut outline = Outline { schema: schema.expect("a schema with a plan"), lanes: vec![] };
        let mut materials = [const { Vec::new() }; 3];
        for modulus in slot_primes(RING_DEGREE, 20).take(lanes) {
            let lane = BvRlwe::custom(RING_DEGREE, modulus).primes_of(primes, 30.0);
            let lane = lane.special_primes_of(3, 30.0).primes_per_digit(3).build_insecure();
            let lane = lane.expect("a valid set");
            let parameters = lane.to_envelope();
            outline.lanes.push(<[_; 2]>::from(split_settings(&parameters)).map(Vec::from));
            let (secret, public, evaluator) = lane.generate_keys(&mut seeded(1)).expect("keys");
            let keys = [secret.to_envelope(), public.to_envelope(), evaluator.to_envelope()];
            for (all, key) in materials.iter_mut().zip(keys) {
                all.push(key.payload()[parameters.payload().len()..].into());
            }
        }
        let roles =
            Roles::read(&key_files(&outline, &materials)).expect("the lanes fit the schema");
        Self { outline, materials, roles }
    }
}

pub(super) fn key_files(outline: &Outline, materials: &[Vec<Vec<u8>>; 3]) -> [Vec<u8>; 3] {
    [0, 1, 2].map(|key| outline.key_file(KEYS[key], materials[key].iter().map(Vec::as_slice)))
}

/// The fields of a stored plan that come before its lanes.
pub(super) fn stored_schema(schema: &Schema) -> Result<Vec<u8>> {
    let (plan, mut file) = (Plan::new(schema)?, Vec::new());
    plan.generate_keys(&mut seeded(1))?.0.write(&mut file)?;
    let envelope = Envelope::read(&file[..], u64::MAX)?;
    let stored = FieldReader::new(envelope.payload()).bytes()?;
    let lanes = plan.parameter_sets().map(|lane| size_of::<u64>() + lane.to_bytes().len());
    Ok(stored[..stored.len() - size_of::<u32>() - lanes.sum::<usize>()].into())
}

impl Roles {
    pub(super) fn read([secret, public, evaluation]: &[Vec<u8>; 3]) -> Result<Self> {
        Ok(Self {
            secret: SecretKey::read_insecure(&secret[..])?,
            public: PublicKey::read_insecure(&public[..])?,
            evaluation: EvaluationKey::read_insecure(&evaluation[..])?,
        })
    }

    pub(super) fn schema(&self) -> &Schema {
        self.public.plan().schema()
    }

    pub(super) fn options(&self) -> Options<'static> {
        Options::new().covariance(self.schema().serves(Job::Covariance))
    }

    /// The upload, and its rows.
    pub(super) fn upload(&self, table: Table<&[u8]>) -> Result<(Vec<u8>, u64)> {
        let mut upload = Vec::new();
        let summary = self.public.encrypt(table, &mut upload, &self.options(), &mut seeded(2))?;
        Ok((upload, summary.rows()))
    }

    pub(super) fn partial(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (aggregator, mut partial) = (self.evaluation.aggregator(&self.options())?, Vec::new());
        aggregator.add(file)?.finish_partial(&mut partial, &mut seeded(3)).map(|()| partial)
    }

    pub(super) fn result(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (aggregator, mut result) = (self.evaluation.aggregator(&self.options())?, Vec::new());
        aggregator.add(file)?.finish(&mut result, &mut seeded(4)).map(|()| result)
    }

    pub(super) fn report(&self, file: &[u8]) -> Result<Report> {
        self.secret.decrypt(&self.result(file)?[..])
    }

    pub(super) fn score(&self, upload: &[u8], model: &Model) -> Result<Vec<u8>> {
        let mut scores = Vec::new();
        self.evaluation.score(upload, model, &mut scores, &self.options(), &mut seeded(5))?;
        Ok(scores)
    }

    pub(super) fn read_scores(&self, scores: &[u8]) -> Result<Vec<Score>> {
        self.secret.decrypt_scores(scores)?.collect()
    }
}
