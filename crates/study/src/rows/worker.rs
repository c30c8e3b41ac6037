//! What one thread does with a table's batches, in buffers that it keeps.

use std::mem;

use quintet_analysis::{Batch, MISSING};
use quintet_table::Cell;

use super::cells::{self, Declared, Met};
use super::fault::Fault;
use super::faults::Faults;
use super::mapping::{Mapping, Source};
use crate::plan::{Kind, Plan};

pub(super) struct Worker {
    /// These have one entry for each slot, and `missing` for each that is declared.
    columns: Vec<Vec<i64>>,
    pub(super) met: Vec<Met>,
    pub(super) missing: Vec<u64>,
    pub(super) dropped: u64,
    /// The sum of each row's hash, so that their order does not count.
    pub(super) digest: u64,
    hashes: Vec<u64>,
    batch: Batch,
}

impl Worker {
    pub(super) fn new(plan: &Plan) -> Self {
        Self {
            columns: vec![Vec::new(); plan.variables.len()],
            met: plan.variables.iter().map(|_| Met::default()).collect(),
            missing: vec![0; plan.declared],
            dropped: 0,
            digest: 0,
            hashes: Vec::new(),
            batch: Batch { columns: vec![Vec::new(); plan.design().variables.len()], dropped: 0 },
        }
    }

    /// Works out every variable of `rows`. A value that has a fault counts as missing.
    pub(super) fn read(
        &mut self,
        rows: &quintet_table::Batch,
        mapping: &Mapping,
        declared: Declared,
    ) -> Faults {
        let (plan, mut faults) = (mapping.plan, Faults::default());
        self.columns.iter_mut().for_each(Vec::clear);
        for source in &mapping.sources {
            let (column, slot) = (source.column, source.column.slot);
            let (variable, met) = (&plan.variables[slot], &mut self.met[slot]);
            let reader =
                ColumnReader { rows, source, values: &mut self.columns[slot], faults: &mut faults };
            match variable.kind {
                Kind::Number => reader.run(|it| cells::number(it, variable, declared)),
                Kind::Date => reader.run(|it| cells::date(it, variable, column)),
                Kind::Category | Kind::Boolean => reader.run(|it| met.level(it, column, declared)),
            }
        }
        if !mapping.lacks.is_empty() {
            return faults;
        }
        self.hash(rows.len(), &mapping.sources);
        let mut lines = Vec::new();
        for derived in &plan.derived {
            let (slot, mut values) = (derived.slot, mem::take(&mut self.columns[derived.slot]));
            let refuse = |row: usize, gap| {
                if lines.is_empty() {
                    lines.extend(rows.rows().map(|it| it.line()));
                }
                faults.note(slot, lines[row], Fault::Value(gap), String::new);
            };
            let known = (&self.columns[..], rows.len());
            derived.expression.evaluate(known, &plan.variables[slot], &mut values, refuse);
            self.columns[slot] = values;
        }
        faults
    }

    fn hash(&mut self, rows: usize, sources: &[Source]) {
        // Each step can be undone, so a change in one cell always changes its row's hash.
        let mix = |hash: u64| (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.hashes.clear();
        self.hashes.resize(rows, 1);
        for source in sources {
            for (hash, &value) in self.hashes.iter_mut().zip(&self.columns[source.column.slot]) {
                *hash = mix(mix(*hash) ^ value.cast_unsigned());
            }
        }
        self.digest =
            self.hashes.iter().fold(self.digest, |sum, &it| sum.wrapping_add(mix(mix(it))));
    }

    /// The rows that were just read with no fault, as analyses take them.
    pub(super) fn batch(&mut self, plan: &Plan, rows: usize) -> &Batch {
        let mut is_complete = Vec::new();
        for (missing, values) in self.missing.iter_mut().zip(&self.columns) {
            let count = values.iter().filter(|&&it| it == MISSING).count();
            *missing += count as u64;
            if count > 0 && plan.needs_complete_rows() {
                is_complete.resize(rows, true);
                is_complete.iter_mut().zip(values).for_each(|(is, &it)| *is &= it != MISSING);
            }
        }
        self.batch.columns.swap_with_slice(&mut self.columns[plan.dates()..]);
        self.batch.dropped = is_complete.iter().filter(|&&it| !it).count() as u64;
        self.dropped += self.batch.dropped;
        if self.batch.dropped > 0 {
            self.batch.columns.iter_mut().for_each(|values| keep(values, &is_complete));
        }
        &self.batch
    }
}

/// With no branch, since nothing predicts which rows are complete.
fn keep(values: &mut Vec<i64>, is_kept: &[bool]) {
    let mut kept = 0;
    for (row, &is_kept) in is_kept.iter().enumerate() {
        values[kept] = values[row];
        kept += usize::from(is_kept);
    }
    values.truncate(kept);
}

struct ColumnReader<'a> {
    rows: &'a quintet_table::Batch,
    source: &'a Source<'a>,
    values: &'a mut Vec<i64>,
    faults: &'a mut Faults,
}

impl ColumnReader<'_> {
    #[inline(always)]
    fn run(self, mut read: impl FnMut(Cell) -> Result<i64, Fault>) {
        let (slot, position) = (self.source.column.slot, self.source.position);
        self.values.extend(self.rows.rows().map(|row| {
            let cell = row.cell(position);
            read(cell).unwrap_or_else(|fault| {
                self.faults.note(slot, row.line(), fault, || cell.excerpt());
                MISSING
            })
        }));
    }
}
