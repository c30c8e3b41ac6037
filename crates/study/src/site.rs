//! A site's table, and its answers.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bv_rlwe::rand_core::CryptoRng;
use quintet_analysis::{Answer, Batch, Inquiry};
use quintet_table::{Cancellation, Table};

use crate::error::{Error, Result};
use crate::kept::Kept;
use crate::{Checked, Cluster, Plan, Reading, RowsError, check, cluster, rows};

type AnyTable = Table<Box<dyn Read>>;
type Open<'a> = dyn Fn() -> quintet_table::Result<AnyTable> + Send + Sync + 'a;

/// A party that has a table.
pub struct Site<'a> {
    pub(crate) name: String,
    source: Source<'a>,
    cancellation: Cancellation,
}

enum Source<'a> {
    Here(Box<Open<'a>>),
    Cluster(Box<dyn Cluster + 'a>),
}

impl<'a> Site<'a> {
    /// A site whose table is the file at `path`. The plan's `sites` go by its name.
    pub fn new(name: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::opened_by(name, move || Table::from_file(File::open(&path)?))
    }

    /// A site whose table `open` gives from its start, with whatever must be declared about it.
    pub fn opened_by<R: Read + 'static>(
        name: impl Into<String>,
        open: impl Fn() -> quintet_table::Result<Table<R>> + Send + Sync + 'a,
    ) -> Self {
        let open = move || Ok(open()?.watched(|bytes| Box::new(bytes) as Box<dyn Read>));
        Self::with(name.into(), Source::Here(Box::new(open)))
    }

    /// A site whose rows stay in `cluster`, which goes through them once in each round.
    pub fn on_cluster(name: impl Into<String>, cluster: impl Cluster + 'a) -> Self {
        Self::with(name.into(), Source::Cluster(Box::new(cluster)))
    }

    fn with(name: String, source: Source<'a>) -> Self {
        Self { name, source, cancellation: Cancellation::new() }
    }

    /// Has its work stop with [`Error::Cancelled`] once `cancellation` is used.
    #[must_use]
    pub fn cancellation(self, cancellation: &Cancellation) -> Self {
        Self { cancellation: cancellation.clone(), ..self }
    }

    fn go_on(&self) -> Result<()> {
        if self.cancellation.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn read<T>(
        &self,
        open: &Open<'a>,
        pass: impl FnOnce(AnyTable) -> Result<T, RowsError>,
    ) -> Result<T> {
        let table = open().map(|it| it.cancellation(&self.cancellation));
        let outcome = table.map_err(RowsError::from).and_then(pass);
        self.go_on()?;
        outcome.map_err(|error| Error::Table { site: self.name.clone(), error })
    }

    /// As [`check`]. A cluster's table takes no other settings than those of this site's name.
    pub fn check(&self, plan: &Plan) -> Result<Checked> {
        match &self.source {
            Source::Here(open) => self.read(open, |table| check(plan, Some(&self.name), table)),
            Source::Cluster(it) => cluster::check(&**it, plan, &self.name),
        }
    }

    /// Finds any mistake in the table, read just as a round would read it.
    pub(crate) fn reading(&self, plan: &Plan) -> Result<Reading> {
        let Source::Here(open) = &self.source else { return Ok(self.check(plan)?.reading) };
        let pass = |table| rows::fold(plan, &self.name, table, || (), |(), _| (), |(), ()| ());
        Ok(self.read(open, pass)?.1)
    }

    /// Answers the inquiry's present question, and tells from which rows. A table on this machine
    /// is read once, and `loaded` keeps its values for later rounds.
    pub(crate) fn answer<R: CryptoRng + ?Sized>(
        &self,
        plan: &Plan,
        inquiry: &Inquiry,
        loaded: &OnceLock<Loaded>,
        rng: &mut R,
    ) -> Result<(Answer, Reading)> {
        self.go_on()?;
        let Loaded { kept, reading } = match (&self.source, loaded.get()) {
            (Source::Cluster(it), _) => return cluster::answer(&**it, plan, &self.name, inquiry),
            (_, Some(loaded)) => loaded,
            (Source::Here(open), None) => {
                let fresh = self.load(open, plan, rng)?;
                loaded.get_or_init(|| fresh)
            }
        };
        let add = |tally: &mut _, batch: &Batch| inquiry.add(tally, batch);
        let tallies = kept.fold(|| inquiry.tally(), add, &self.cancellation);
        self.go_on()?;
        let tallies =
            tallies.map_err(|error| Error::Io { path: tempfile::env::temp_dir(), error })?;
        let mut tally = inquiry.tally();
        tallies.into_iter().for_each(|other| tally.merge(other));
        Ok((inquiry.answer(tally)?, reading.clone()))
    }

    fn load<R: CryptoRng + ?Sized>(
        &self,
        open: &Open<'a>,
        plan: &Plan,
        rng: &mut R,
    ) -> Result<Loaded> {
        let kept = Kept::new(plan.design().variables.len(), rng);
        let (mut pending, reading) = self.read(open, |table| {
            let add = |pending: &mut Batch, batch: &Batch| kept.gather(pending, batch);
            rows::fold(plan, &self.name, table, Batch::default, add, |_, mut other| {
                kept.write(&mut other)
            })
        })?;
        kept.write(&mut pending);
        Ok(Loaded { kept, reading })
    }
}

/// The site of a table: its file's name without the extension, or without two if the last is `gz`.
pub fn site_name(path: &Path) -> String {
    let is_packed = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let unpacked = if is_packed { &path.with_extension("") } else { path };
    unpacked.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The same for several. Tables of one name in several folders go by their whole paths, so one file
/// has one name.
pub fn site_names(paths: &[PathBuf]) -> Vec<String> {
    let stems = Vec::from_iter(paths.iter().map(|it| site_name(it)));
    let name =
        |(stem, path): (&String, &PathBuf)| match stems.iter().filter(|it| *it == stem).count() {
            1 => stem.clone(),
            _ => path.canonicalize().unwrap_or_else(|_| path.clone()).to_string_lossy().into(),
        };
    stems.iter().zip(paths).map(name).collect()
}

/// A site's values, as they were when its table was read.
pub(crate) struct Loaded {
    kept: Kept,
    reading: Reading,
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
