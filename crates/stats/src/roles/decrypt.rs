//! The analyst's part.

use std::collections::BTreeMap;
use std::io::Read;

use bv_rlwe::Total;
use rayon::prelude::*;

use crate::files::{Body, Contents, Head, Piece};
use crate::format::kinds::{RESULT, SCORES};
use crate::plan::packs::Pack;
use crate::plan::work::Place;
use crate::report::{self, INCONSISTENT};
use crate::terms::Term;
use crate::{Job, Plan, Report, Result, Scores, SecretKey};

/// A term's value modulo one lane's plaintext modulus.
pub(super) type Residue = (Place<Term>, i64);

/// What a file for the analyst turned out to hold.
#[derive(Debug)]
#[non_exhaustive]
pub enum Decrypted<'a, R> {
    /// The figures of an [aggregation](crate::Aggregator::finish).
    Report(Report),
    /// The rows' [scores](crate::EvaluationKey::score).
    Scores(Box<Scores<'a, R>>),
}

impl SecretKey {
    /// Decrypts a result. It refuses uploads and partial results, which hold more than totals.
    pub fn decrypt(&self, result: impl Read) -> Result<Report> {
        self.read_report(self.start(result, &[RESULT], "a result")?)
    }

    /// Starts to decrypt a file of scores.
    pub fn decrypt_scores<R: Read>(&self, scores: R) -> Result<Scores<'_, R>> {
        Ok(Scores::new(self, self.start(scores, &[SCORES], "scores")?))
    }

    /// Decrypts a result or starts on scores, whichever `file` holds.
    pub fn decrypt_any<R: Read>(&self, file: R) -> Result<Decrypted<'_, R>> {
        let body = self.start(file, &[RESULT, SCORES], "a result")?;
        match body.head().contents {
            Contents::Scores { .. } => Ok(Decrypted::Scores(Scores::new(self, body).into())),
            _ => self.read_report(body).map(Decrypted::Report),
        }
    }

    fn start<R: Read>(&self, file: R, kinds: &[&str], expected: &'static str) -> Result<Body<R>> {
        let (head, reader) = Head::read(file, kinds, expected, (self.plan(), self.id()))?;
        Ok(Body::new(head, reader, Some(self.lane_ids())))
    }

    fn read_report(&self, mut body: Body<impl Read>) -> Result<Report> {
        let Contents::Result { job, rows } = body.head().contents else { return Err(INCONSISTENT) };
        let mut residues = Vec::new();
        while let Some(piece) = body.next()? {
            let Piece::Totals(totals) = piece else { return Err(INCONSISTENT) };
            let decrypted = totals.par_iter().map(|(pack, total)| self.residues(pack, total));
            residues.extend(decrypted.collect::<Result<Vec<_>>>()?.concat());
        }
        self.plan().report(job, rows, residues)
    }

    pub(super) fn residues(&self, pack: &Pack, total: &Total) -> Result<Vec<Residue>> {
        Ok(pack.iter().copied().zip(self.lane(pack[0].lane).decrypt_packed_total(total)?).collect())
    }
}

impl Plan {
    /// `residues` are in a result's order, so that each term's are by lane.
    pub(crate) fn report(&self, job: Job, rows: u64, residues: Vec<Residue>) -> Result<Report> {
        let (schema, lanes) = (self.schema(), self.lanes());
        let mut groups = vec![BTreeMap::<_, Vec<_>>::new(); schema.group_count()];
        for (sum, residue) in residues {
            groups[sum.group].entry(sum.what).or_default().push(residue);
        }
        let join = |(term, residues): (Term, Vec<i64>)| {
            Ok((term, lanes.join(residues, &term.range(schema, rows)).ok_or(INCONSISTENT)?))
        };
        let groups = groups.into_iter().map(|terms| terms.into_iter().map(join).collect());
        report::from_totals(schema, job, rows, groups.collect::<Result<_>>()?)
    }
}
