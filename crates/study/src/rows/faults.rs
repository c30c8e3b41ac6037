//! Gathers a table's faults, in memory that does not grow with them.

use quintet_table::{Error, Header, Problem};

use super::error::{Mistakes, RowsError};
use super::fault::Fault;
use super::mapping::Mapping;

/// How many different faults of one variable are told.
const EACH: usize = 4;
const SHOWN: usize = 30;

/// A fault, the line of its first cell, and how many have it.
struct Found {
    slot: usize,
    fault: Fault,
    text: String,
    line: u64,
    cells: u64,
}

#[derive(Default)]
pub(super) struct Faults {
    found: Vec<Found>,
    /// The faults past those that are told.
    others: u64,
}

impl Faults {
    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    #[cold]
    pub(super) fn note(&mut self, slot: usize, line: u64, fault: Fault, text: impl Fn() -> String) {
        let text = if fault.is_of_spelling() { text() } else { String::new() };
        self.add(Found { slot, fault, text, line, cells: 1 });
    }

    /// Takes in those of the rows that follow.
    pub(super) fn append(&mut self, later: Self) {
        self.others += later.others;
        later.found.into_iter().for_each(|it| self.add(it));
    }

    fn add(&mut self, new: Found) {
        let mut siblings = 0;
        for old in self.found.iter_mut().filter(|it| it.slot == new.slot) {
            // Each unknown level needs its own remedy, but one serves all of a column's dates.
            let is_distinct = matches!(new.fault, Fault::Level(_) | Fault::NotANumber);
            if old.fault == new.fault && (old.text == new.text || !is_distinct) {
                old.cells += new.cells;
                return;
            }
            siblings += 1;
        }
        if siblings < EACH { self.found.push(new) } else { self.others += new.cells }
    }

    /// Passes if neither these, nor the columns, nor the `table` itself has a fault.
    pub(super) fn verdict(
        mut self,
        mut table: Option<Error>,
        mapping: &Mapping,
        header: &Header,
    ) -> Result<(), RowsError> {
        // Each cause is told once, by whichever knows it better.
        let position = |it: &Found| mapping.source(it.slot).map(|it| it.position);
        match &table {
            Some(Error::Cell(_, Problem::NotANumber(_)))
                if self.found.iter().any(|it| it.fault == Fault::NotANumber) =>
            {
                table = None;
            }
            Some(Error::Cell(place, _)) => {
                self.found.retain(|it| position(it) != Some(place.column - 1));
                self.others = 0;
            }
            Some(Error::SummaryRow { line, .. } | Error::CommentRow { line, .. }) => {
                self.found.retain(|it| it.line < *line);
            }
            _ => {}
        }
        self.found.sort_by_key(|it| it.line);
        self.others += self.found.iter().skip(SHOWN).map(|it| it.cells).sum::<u64>();
        let told = self.found.iter().take(SHOWN).map(|it| it.message(mapping, header));
        let mut messages = Vec::from_iter(mapping.lacks.iter().cloned().chain(told));
        if messages.is_empty() {
            return table.map_or(Ok(()), |it| Err(it.into()));
        } else if self.others > 0 {
            messages.push(format!("{} more cell(s) have other mistakes", self.others));
        }
        Err(RowsError::Mistakes(Box::new(Mistakes { messages, table })))
    }
}

impl Found {
    fn message(&self, mapping: &Mapping, header: &Header) -> String {
        let (variable, source) = (&mapping.plan.variables[self.slot], mapping.source(self.slot));
        let mut place = match source {
            Some(source) => header.place(self.line, source.position).to_string(),
            None => format!("line {}", self.line),
        };
        if self.cells > 1 {
            place += &format!(", and {} more like it", self.cells - 1);
        }
        format!("{place}: {}", self.fault.message(&self.text, variable, source.map(|it| it.column)))
    }
}
