//! A site's table, which is read again in every round.

use std::fmt;
use std::fs::File;
use std::path::PathBuf;

use quintet_analysis::{Answer, Inquiry, Tally};
use quintet_table::Table;

use crate::error::{Error, Result};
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

    /// Answers the inquiry's present question.
    pub(crate) fn answer(&self, plan: &Plan, inquiry: &Inquiry) -> Result<(Answer, Reading)> {
        let (tally, reading) = self.read(|table| {
            let add = |tally: &mut Tally, batch: &_| inquiry.add(tally, batch);
            rows::fold(plan, &self.name, table, || inquiry.tally(), add, Tally::merge)
        })?;
        Ok((inquiry.answer(tally)?, reading))
    }
}

impl fmt::Debug for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Site({:?})", self.name)
    }
}
