//! Describes a stored file from its public parts.

use std::fmt;
use std::io::Read;

use bv_rlwe::envelope::{Envelope, kind};
use bv_rlwe::{Bounded, Id};

use crate::files::{Body, Contents, Head, Piece};
use crate::format::kinds::{self, APPLICATION};
use crate::format::section::SectionReader;
use crate::{EvaluationKey, Job, Plan, PublicKey, Result, SecretKey, ShareKey, holders};

/// What a file is. It holds no secret, even where the file does.
#[derive(Clone, Debug)]
pub struct Description {
    kind: String,
    size: u64,
    facts: Vec<(&'static str, String)>,
}

impl Description {
    /// The kind of file, such as `upload` or `public key`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The file's size in bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Further labels and values, for people to read. Labels may repeat; values are escaped.
    pub fn facts(&self) -> &[(&'static str, String)] {
        &self.facts
    }

    fn note(&mut self, label: &'static str, value: impl fmt::Display) {
        self.facts.push((label, value.to_string()));
    }

    fn note_plan(&mut self, plan: &Plan, key: Id) {
        let schema = plan.schema();
        self.note("key", key);
        plan.committee().into_iter().for_each(|committee| self.note("shared", committee));
        self.note("security", plan.security());
        if let Err(refusal) = plan.check_security() {
            self.note("refused", refusal);
        }
        plan.parameter_sets().for_each(|lane| self.note("parameters", lane));
        self.note("jobs", schema.jobs().map(Job::name).collect::<Vec<_>>().join(", "));
        self.note("max rows", schema.max_rows());
        self.note("min rows", schema.min_rows());
        self.note("max uploads", schema.max_uploads());
        if schema.complete_rows() {
            self.note("incomplete rows", "dropped");
        }
        schema.groups().into_iter().for_each(|groups| self.note("groups", groups));
        if schema.serves(Job::Score) {
            self.note("weights", schema.weights());
        }
        schema.columns().iter().for_each(|column| self.note("column", column));
    }

    fn note_run(&mut self, first: Envelope, reader: SectionReader<impl Read>) -> Result<()> {
        let known = [kinds::UPLOAD, kinds::PARTIAL, kinds::RESULT, kinds::SCORES];
        kinds::check_kind(first.header(), &known, "a file that this release knows")?;
        let mut body = Body::new(Head::open(first, None)?, reader, None);
        let (mut chunk_rows, mut totals, mut budgets) = (0, 0, None::<f64>);
        while let Some(piece) = body.next()? {
            let ciphertexts = match piece {
                Piece::Chunk { rows, ciphertexts } => {
                    chunk_rows += rows;
                    ciphertexts
                }
                Piece::Sums(sums) => sums.into_iter().map(|(_, sum)| sum).collect(),
                Piece::Totals(finished) => {
                    totals += finished.iter().map(|(pack, _)| pack.len()).sum::<usize>();
                    continue;
                }
            };
            budgets = ciphertexts.iter().map(Bounded::budget_bits).chain(budgets).reduce(f64::min);
        }
        self.size = body.size();
        let head = body.head();
        match &head.contents {
            Contents::Scores { upload, is_logistic } => {
                self.note("model", if *is_logistic { "logistic" } else { "linear" });
                self.note("of upload", upload);
                self.note("rows", chunk_rows);
            }
            Contents::Upload => {
                self.note("upload", head.id);
                self.note("rows", chunk_rows);
            }
            Contents::Partial { job, rows, uploads } => {
                self.note("rows", rows);
                self.note("figures", job_names(*job));
                let ids = quintet_table::quoting::list_some(uploads.iter().map(Id::to_string));
                self.note("uploads", format!("{} ({ids})", uploads.len()));
            }
            Contents::Result { job, rows } => {
                self.note("rows", rows);
                self.note("figures", job_names(*job));
                self.note("totals", totals);
            }
        }
        if let Some(least) = budgets {
            self.note("noise budget", format!("{} bits", least.floor()));
        }
        self.note_plan(&head.plan, head.key);
        Ok(())
    }
}

fn job_names(widest: Job) -> String {
    let jobs = Job::TOTALS.into_iter().filter(|&job| widest.includes(job));
    jobs.map(Job::name).collect::<Vec<_>>().join(", ")
}

/// Reads a key, an upload, a partial result, a result, a release or scores to its end, checks it and
/// describes it. This takes no key. Of a scheme's own file it gives what the envelope says.
///
/// A file that is too weak for any other step is still described, with the fact `refused`.
pub fn inspect(file: impl Read) -> Result<Description> {
    let (mut reader, first) = SectionReader::start(file)?;
    let header = first.header().clone();
    let mut description = Description { kind: header.kind().into(), size: 0, facts: Vec::new() };
    let plan = match (header.scheme(), header.kind()) {
        (APPLICATION, kind::SECRET_KEY) => Some(SecretKey::open(&first)?.plan().clone()),
        (APPLICATION, kind::PUBLIC_KEY) => {
            let key = PublicKey::open(&first)?;
            description.note("fingerprint", key.fingerprint());
            Some(key.plan().clone())
        }
        (APPLICATION, kind::EVALUATION_KEY) => Some(EvaluationKey::open(&first)?.plan().clone()),
        (APPLICATION, kind::KEY_SHARE) => {
            let key = ShareKey::open(&first)?;
            description.note("fingerprint", key.public_key().fingerprint());
            description.note("holder", key.holder());
            description.note("holders", key.roster().names().join(", "));
            Some(key.plan().clone())
        }
        (APPLICATION, kinds::RELEASE) => Some(holders::plan_of_release(&first)?),
        (APPLICATION, _) => return description.note_run(first, reader).map(|()| description),
        _ => None,
    };
    description.size = reader.finish()?;
    if let Some(plan) = plan {
        description.note_plan(&plan, header.key());
    } else {
        description.note("scheme", header.scheme());
        description.note("parameters", header.parameters());
        description.note("key", header.key());
    }
    Ok(description)
}
