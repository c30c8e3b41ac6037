//! Builds a design and its table together, and runs it.

use num_bigint::BigInt;
use quintet_analysis::*;
use serde_json::Value;

/// Row `i` is at site `i % sites`.
#[derive(Clone)]
pub(crate) struct Study {
    pub(crate) design: Design,
    pub(crate) columns: Vec<Vec<i64>>,
    pub(crate) sites: usize,
    /// At the first site.
    pub(crate) dropped: u64,
    pub(crate) sources: Vec<Vec<usize>>,
    rows: usize,
}

pub(crate) struct Run {
    pub(crate) findings: Findings,
    pub(crate) json: Value,
    pub(crate) opened: Vec<Pooled>,
}

impl Study {
    /// Under the default guards.
    pub(crate) fn guarded(rows: usize) -> Self {
        let design = Design {
            variables: Vec::new(),
            analyses: Vec::new(),
            min_cell: 5,
            allow_small_bins: false,
            allow_overlaps: false,
            max_rows: 1_000_000_000,
        };
        Self { design, columns: Vec::new(), sites: 3, dropped: 0, sources: Vec::new(), rows }
    }

    pub(crate) fn unguarded(rows: usize) -> Self {
        let mut study = Self::guarded(rows);
        (study.design.min_cell, study.design.allow_small_bins, study.design.allow_overlaps) =
            (1, true, true);
        study
    }

    pub(crate) fn variable(
        &mut self,
        name: &str,
        scale: Scale,
        value: impl Fn(usize) -> i64,
    ) -> usize {
        self.design.variables.push(Variable { name: name.into(), scale });
        self.columns.push((0..self.rows).map(value).collect());
        self.columns.len() - 1
    }

    pub(crate) fn number(
        &mut self,
        name: &str,
        min: i64,
        max: i64,
        value: impl Fn(usize) -> i64,
    ) -> usize {
        self.variable(name, Scale::Number { min, max, decimals: 0, step: None }, value)
    }

    pub(crate) fn stepped(
        &mut self,
        name: &str,
        max: i64,
        step: i64,
        value: impl Fn(usize) -> i64,
    ) -> usize {
        self.variable(name, Scale::Number { min: 0, max, decimals: 0, step: Some(step) }, value)
    }

    /// The levels are `a`, `b`, `c` and so on.
    pub(crate) fn category(
        &mut self,
        name: &str,
        levels: u8,
        level: impl Fn(usize) -> usize,
    ) -> usize {
        let levels = (0..levels).map(|at| char::from(b'a' + at).into()).collect();
        self.variable(name, Scale::Levels(levels), |row| level(row) as i64)
    }

    pub(crate) fn boolean(&mut self, name: &str, holds: impl Fn(usize) -> bool) -> usize {
        self.variable(name, Scale::Levels(vec!["no".into(), "yes".into()]), |row| holds(row).into())
    }

    pub(crate) fn analyse(&mut self, condition: Option<usize>, kind: Kind) -> &mut Self {
        let name = format!("analysis {}", self.design.analyses.len());
        self.design.analyses.push(Analysis { name, condition, kind });
        self
    }

    pub(crate) fn describe(
        &mut self,
        condition: Option<usize>,
        variables: &[usize],
        by: Option<usize>,
    ) -> &mut Self {
        self.analyse(condition, Kind::Describe { variables: variables.into(), by })
    }

    pub(crate) fn batch(&self, site: usize) -> Batch {
        let share =
            |column: &Vec<i64>| column.iter().copied().skip(site).step_by(self.sites).collect();
        Batch {
            columns: self.columns.iter().map(share).collect(),
            dropped: if site == 0 { self.dropped } else { 0 },
        }
    }

    pub(crate) fn answer(&self, inquiry: &Inquiry, site: usize) -> Result<Answer, Error> {
        let mut tally = inquiry.tally();
        inquiry.add(&mut tally, &self.batch(site));
        inquiry.answer(tally)
    }

    /// Also checks each question against the outlook, and each answer against its question.
    pub(crate) fn run(&self) -> Run {
        let mut inquiry = Inquiry::with_sources(&self.design, self.sites, &self.sources).unwrap();
        let (outlook, mut opened) = (inquiry.outlook(), Vec::new());
        while let Some(question) = inquiry.question() {
            let bits = || question.totals.iter().map(|it| (it.end() - it.start()).bits());
            let most = &outlook.rounds[opened.len()];
            assert!(question.cells <= most.cells && question.totals.len() <= most.totals);
            assert!(bits().sum::<u64>() <= most.bits && bits().all(|bits| bits <= most.widest));
            let answers: Vec<_> =
                (0..self.sites).map(|site| self.answer(&inquiry, site).unwrap()).collect();
            for answer in &answers {
                assert!(
                    question
                        .totals
                        .iter()
                        .zip(&answer.totals)
                        .all(|(range, it)| range.contains(it))
                );
            }
            let pooled = Pooled::in_clear(&answers, self.design.min_cell);
            inquiry.accept(&pooled).unwrap();
            opened.push(pooled);
        }
        let findings = inquiry.findings();
        Run { json: serde_json::to_value(&findings).unwrap()["analyses"].take(), findings, opened }
    }

    /// Runs the study, and checks that all it opens would be the same if a row had another value.
    pub(crate) fn run_hiding(&self, variable: usize, row: usize, other: i64) -> Run {
        let mut twin = self.clone();
        assert_ne!(std::mem::replace(&mut twin.columns[variable][row], other), other);
        let run = self.run();
        assert_eq!(run.opened, twin.run().opened);
        run
    }
}

impl Run {
    pub(crate) fn totals(&self) -> Vec<BigInt> {
        self.opened.iter().flat_map(|round| round.totals.clone()).collect()
    }

    pub(crate) fn opens(&self, total: i64) -> bool {
        self.totals().contains(&total.into())
    }

    pub(crate) fn opens_few(&self) -> bool {
        (1..5).any(|count| self.opens(count))
    }

    pub(crate) fn withheld(&self) -> Vec<bool> {
        self.findings.analyses.iter().map(|it| it.withheld.is_some()).collect()
    }
}

/// A fixed number below `end` for each row, which differs with the seed.
pub(crate) fn noise(seed: u64, row: usize, end: i64) -> i64 {
    let mix = |it: u64| (it ^ (it >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(mix(seed << 32 | row as u64))) >> 33) as i64 % end
}

#[track_caller]
pub(crate) fn assert_near(found: &Value, expected: f64) {
    let found = found.as_f64().unwrap_or(f64::NAN);
    assert!((found - expected).abs() <= 1e-8 * expected.abs(), "{found} is not {expected}");
}
