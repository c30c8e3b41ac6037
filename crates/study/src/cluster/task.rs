//! What a site's machines are asked. It holds nothing that the other parties do not know, but for
//! the names of the site's columns.

use std::io::Read;

use num_bigint::BigInt;
use quintet_analysis::{Inquiry, Pooled, Tally};
use quintet_table::Table;
use serde::{Deserialize, Serialize};

use super::subtotal::{Subtotal, Sums, decode, encode};
use crate::check::Levels;
use crate::error::Result;
use crate::rows::{self, Rows};
use crate::setting::begin_inquiry;
use crate::{Plan, RowsError};

/// One pass over a cluster's table: to check it, or to answer one round's question.
#[derive(Debug, Serialize, Deserialize)]
pub struct Task {
    plan: String,
    /// The plan's named site whose settings apply.
    site: Option<String>,
    columns: Vec<(usize, String)>,
    history: Option<History>,
}

/// Each machine works out the question itself, as each party does.
#[derive(Debug, Serialize, Deserialize)]
struct History {
    sites: usize,
    opened: Vec<(Vec<bool>, Vec<Vec<u8>>)>,
}

impl History {
    fn of(inquiry: &Inquiry) -> Self {
        let round = |it: &Pooled| {
            (it.small.clone(), it.totals.iter().map(BigInt::to_signed_bytes_le).collect())
        };
        Self { sites: inquiry.sites(), opened: inquiry.opened().iter().map(round).collect() }
    }

    fn replay(&self, plan: &Plan) -> Result<Inquiry> {
        let mut inquiry = begin_inquiry(plan, self.sites)?;
        for (small, totals) in &self.opened {
            let totals = totals.iter().map(|it| BigInt::from_signed_bytes_le(it)).collect();
            inquiry.accept(&Pooled { small: small.clone(), totals })?;
        }
        Ok(inquiry)
    }
}

impl Task {
    pub(super) fn new(
        plan: &Plan,
        site: Option<&str>,
        names: &[String],
        inquiry: Option<&Inquiry>,
    ) -> Result<Self, RowsError> {
        let used = rows::columns_used(plan, site, names)?;
        Ok(Self {
            plan: plan.text().into(),
            site: site.map(String::from),
            columns: used.into_iter().map(|at| (at, names[at].clone())).collect(),
            history: inquiry.map(History::of),
        })
    }

    /// The position and name of each column that is read. A partition needs no others.
    pub fn columns(&self) -> &[(usize, String)] {
        &self.columns
    }

    /// For the way to another machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Refuses the task of another release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes)
    }

    /// Adds up the rows of one partition, in flat memory and on the caller's rayon pool.
    ///
    /// A mistake in the rows is no error here. It travels in the subtotal, since to try again would
    /// not help, and an engine's logs are no place for a message that may quote a cell.
    pub fn add_up(&self, partition: u64, table: Table<impl Read>) -> Result<Subtotal> {
        let plan = Plan::parse(&self.plan)?;
        let inquiry = self.history.as_ref().map(|it| it.replay(&plan)).transpose()?;
        let rows = Rows::open(&plan, &[self.site.as_deref()], table.part());
        let outcome = rows.and_then(|rows| match &inquiry {
            Some(inquiry) => rows
                .fold_part(|| inquiry.tally(), |sum, batch| inquiry.add(sum, batch), Tally::merge)
                .map(|(tally, counts)| (Sums::Tally(tally), counts)),
            None => rows
                .fold_part(|| Levels::new(&plan), Levels::add, Levels::merge)
                .map(|(levels, counts)| (Sums::Levels(levels), counts)),
        });
        Ok(Subtotal::of(partition, outcome))
    }
}
