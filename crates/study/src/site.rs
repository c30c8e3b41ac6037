//! A site's table, and its answers.

use std::fmt;
use std::fs::File;
use std::path::PathBuf;

use bv_rlwe::rand_core::CryptoRng;
use quintet_analysis::{Answer, Batch, Inquiry};
use quintet_table::Table;

use crate::error::{Error, Result};
use crate::kept::Kept;
use crate::{Plan, Reading, RowsError, rows};

type Open<'a> = dyn Fn() -> quintet_table::Result<Table<File>> + Send + Sync + 'a;

/// A party that has a table.
pub struct Site<'a> {
    pub(crate) name: String,
    open: Box<Open<'a>>,
}

impl<'a> Site<'a> {
    /// A site whose table is the file at `path`. The plan's `sites` go by its name.
    pub fn new(name: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::opened_by(name, move || Table::from_file(File::open(&path)?))
    }

    /// A site whose table `open` gives from its start, with whatever must be declared about it.
    pub fn opened_by(
        name: impl Into<String>,
        open: impl Fn() -> quintet_table::Result<Table<File>> + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), open: Box::new(open) }
    }

    fn read<T>(&self, pass: impl FnOnce(Table<File>) -> Result<T, RowsError>) -> Result<T> {
        let outcome = (self.open)().map_err(RowsError::from).and_then(pass);
        outcome.map_err(|error| Error::Table { site: self.name.clone(), error })
    }

    /// Finds any mistake in the table.
    pub(crate) fn check(&self, plan: &Plan) -> Result<Reading> {
        Ok(self
            .read(|table| rows::fold(plan, &self.name, table, || (), |(), _| (), |(), ()| ()))?
            .1)
    }

    /// Reads the table, and keeps its values for every round that this process answers.
    pub(crate) fn load<R: CryptoRng + ?Sized>(&self, plan: &Plan, rng: &mut R) -> Result<Loaded> {
        let kept = Kept::new(plan.design().variables.len(), rng);
        let (mut pending, reading) = self.read(|table| {
            let add = |pending: &mut Batch, batch: &Batch| kept.gather(pending, batch);
            rows::fold(plan, &self.name, table, Batch::default, add, |_, mut other| {
                kept.write(&mut other)
            })
        })?;
        kept.write(&mut pending);
        Ok(Loaded { kept, reading })
    }
}

/// A site's values, as they were when its table was read.
pub(crate) struct Loaded {
    kept: Kept,
    pub(crate) reading: Reading,
}

impl Loaded {
    /// Answers the inquiry's present question.
    pub(crate) fn answer(&self, inquiry: &Inquiry) -> Result<Answer> {
        let tallies = self.kept.fold(|| inquiry.tally(), |tally, batch| inquiry.add(tally, batch));
        let tallies =
            tallies.map_err(|error| Error::Io { path: tempfile::env::temp_dir(), error })?;
        let mut tally = inquiry.tally();
        tallies.into_iter().for_each(|other| tally.merge(other));
        Ok(inquiry.answer(tally)?)
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Loaded(..)")
    }
}

impl fmt::Debug for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Site({:?})", self.name)
    }
}
