//! Holds one site's table to a plan, before anything is sent.

use std::fmt;
use std::io::Read;

use quintet_analysis::{Batch, MISSING};
use quintet_table::Table;
use quintet_table::quoting::list_some;
use serde::{Deserialize, Serialize};

use crate::nearest::quote;
use crate::plan::Plan;
use crate::rows::{Reading, Rows, RowsError};

/// What [`check`] found in a table that fits its plan. It prints as a few lines for that site,
/// without the reading's warnings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The rows, and the missing cells.
    pub reading: Reading,
    /// The name of each category, boolean and condition, and the rows kept at each of its levels.
    pub levels: Vec<(String, Vec<(String, u64)>)>,
}

/// Reads `table` as a study would, and sends nothing. If the plan does not name `site`, and the
/// table lacks some of the usual columns, it takes the settings of the site whose columns it has.
pub fn check(
    plan: &Plan,
    site: Option<&str>,
    table: Table<impl Read>,
) -> Result<Checked, RowsError> {
    let named = site.and_then(|it| plan.named_site(it));
    let mut sites = vec![named];
    sites.extend(plan.named_sites().filter(|_| named.is_none()).map(Some));
    let rows = Rows::open(plan, &sites, table)?;
    let taken = rows.site();
    let outcome = rows.fold(|| Levels::new(plan), Levels::add, Levels::merge);
    let (levels, reading) = outcome.map_err(|mut error| {
        if let (RowsError::Mistakes(mistakes), 2..) = (&mut error, sites.len()) {
            mistakes.messages.push(format!(
                "the table was read with {}; if it is from one of the sites {}, name it so",
                taken.map_or("no site's own settings".into(), |it| format!(
                    "those of {}",
                    quote(it)
                )),
                list_some(plan.named_sites().map(quote))
            ));
        }
        error
    })?;
    Ok(levels.checked(plan, reading))
}

/// The rows at each level of each of the design's variables.
#[derive(Serialize, Deserialize)]
pub(crate) struct Levels(Vec<Vec<u64>>);

impl Levels {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self(plan.variables[plan.dates()..].iter().map(|it| vec![0; it.levels.len()]).collect())
    }

    pub(crate) fn add(&mut self, batch: &Batch) {
        for (counts, values) in self.0.iter_mut().zip(&batch.columns).filter(|it| !it.0.is_empty())
        {
            values.iter().filter(|&&it| it != MISSING).for_each(|&it| counts[it as usize] += 1);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.0.iter_mut().flatten().zip(other.0.into_iter().flatten()).for_each(|(a, b)| *a += b);
    }

    pub(crate) fn checked(self, plan: &Plan, reading: Reading) -> Checked {
        let counted =
            plan.variables[plan.dates()..].iter().zip(self.0).filter(|it| !it.1.is_empty());
        let levels = counted
            .map(|(it, counts)| (it.name.clone(), it.levels.iter().cloned().zip(counts).collect()));
        Checked { reading, levels: levels.collect() }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Reading { site, rows, dropped, missing, .. } = &self.reading;
        write!(f, "The table fits the plan: {rows} row(s)")?;
        if *dropped > 0 {
            write!(f, ", of which {dropped} lack a variable and are dropped")?;
        }
        if let Some(site) = site {
            write!(f, ", read with the settings of site {}", quote(site))?;
        }
        f.write_str(".")?;
        let width = missing.iter().map(|it| it.0.chars().count()).max().unwrap_or(0);
        let digits = missing.iter().map(|it| it.1.to_string().len()).max().unwrap_or(0);
        let mut levels = self.levels.iter().peekable();
        for (name, count) in missing {
            write!(f, "\n  {name:width$}  {count:digits$} missing")?;
            if let Some((_, counts)) = levels.next_if(|it| it.0 == *name) {
                let counts = counts.iter().map(|(level, rows)| format!("{level:?} {rows}"));
                write!(f, "; {}", Vec::from_iter(counts).join(", "))?;
            }
        }
        levels.try_for_each(|(text, counts)| {
            write!(f, "\n  {text}: true in {} row(s)", counts.last().map_or(0, |it| it.1))
        })
    }
}
