//! Which column of one table holds each variable.

use quintet_table::{Error, Header};

use crate::nearest::{quote, suggest};
use crate::plan::{Column, Kind, Plan};

pub(super) struct Source<'a> {
    pub(super) column: &'a Column,
    pub(super) position: usize,
}

pub(super) struct Mapping<'a> {
    pub(super) plan: &'a Plan,
    /// The named site whose settings apply.
    pub(super) site: Option<&'a str>,
    pub(super) sources: Vec<Source<'a>>,
    /// A message for each column that the table lacks.
    pub(super) lacks: Vec<String>,
}

/// The columns that a table must have, whichever of `sites` it is from.
pub(super) fn shared_names<'a>(plan: &'a Plan, sites: &[Option<&str>]) -> Vec<&'a str> {
    let lists = sites.iter().map(|&site| names(&plan.columns(site)));
    let shared = lists.reduce(|a, b| a.into_iter().filter(|it| b.contains(it)).collect());
    shared.unwrap_or_default()
}

/// Two variables may read one column.
fn names<'a>(columns: &[&'a Column]) -> Vec<&'a str> {
    let mut names = Vec::from_iter(columns.iter().map(|it| it.name.as_str()));
    names.sort_unstable();
    names.dedup();
    names
}

impl<'a> Mapping<'a> {
    /// That of the first of `sites` whose columns come nearest to the header's.
    pub(super) fn best(
        plan: &'a Plan,
        sites: &[Option<&'a str>],
        header: &Header,
    ) -> Result<Self, Error> {
        let mut best = Self::new(plan, sites[0], header)?;
        for &site in &sites[1..] {
            if !best.lacks.is_empty() {
                let other = Self::new(plan, site, header)?;
                best = if other.lacks.len() < best.lacks.len() { other } else { best };
            }
        }
        Ok(best)
    }

    fn new(plan: &'a Plan, site: Option<&'a str>, header: &Header) -> Result<Self, Error> {
        let columns = plan.columns(site);
        let (mut present, mut absent) = (names(&columns), Vec::new());
        let is_absent = |name| matches!(header.find_all(&[name]), Err(Error::MissingColumn { .. }));
        let positions = header.find_all(&present).or_else(|_| {
            (absent, present) = present.iter().partition(|&&name| is_absent(name));
            header.find_all(&present)
        })?;
        let lack = |name: &&str| {
            let free = (0..header.names().len()).filter(|it| !positions.contains(it));
            let free = free.filter(|&at| header.is_named(at)).map(|at| &header.names()[at]);
            format!(
                "line {}: no column is named {}, so rename one or give the variable a `column`; {}",
                header.line(),
                quote(name),
                suggest(name, free).replace("there are", "the other columns are")
            )
        };
        let source = |column: &'a Column| {
            let at = present.iter().position(|&it| it == column.name)?;
            Some(Source { column, position: positions[at] })
        };
        let sources = columns.into_iter().filter_map(source).collect();
        Ok(Self { plan, site, sources, lacks: absent.iter().map(lack).collect() })
    }

    pub(super) fn source(&self, slot: usize) -> Option<&Source<'a>> {
        self.sources.iter().find(|it| it.column.slot == slot)
    }

    /// The columns that are read as numbers, and the others.
    pub(super) fn positions(&self) -> [Vec<usize>; 2] {
        let is_number = |it: &Source| self.plan.variables[it.column.slot].kind == Kind::Number;
        let mut all = Vec::from_iter(self.sources.iter().map(|it| (it.position, !is_number(it))));
        all.sort_unstable();
        all.dedup_by_key(|it| it.0);
        [false, true].map(|side| all.iter().filter(|it| it.1 == side).map(|it| it.0).collect())
    }
}
