mod generated;
mod layouts;
mod numbers;
mod refusals;

use quintet_table::{Error as Fault, Problem};

use super::{MISSING, Rows};
use crate::{CellProblem, Decimal, Error, InferOptions, Result, Schema, Table};

/// Each column as its name and its cells, with "NA" for a missing one.
type Columns = Vec<(String, Vec<String>)>;

fn read_under(table: Table<&[u8]>, schema: &Schema, batch: usize) -> Result<Columns> {
    let mut read: Columns = schema.columns().iter().map(|c| (c.name().into(), vec![])).collect();
    let mut rows = Rows::open(table, schema)?;
    loop {
        let batch = rows.next(batch)?;
        if batch.len() == 0 {
            return rows.finish().map(|_| read);
        }
        for (index, column) in schema.columns().iter().enumerate() {
            read[index].1.extend(batch.column(index, 0..batch.len()).flatten().map(|&cell| {
                match cell {
                    MISSING => "NA".into(),
                    _ => Decimal::new(cell + column.centre(), column.decimals()).to_string(),
                }
            }));
        }
    }
}

fn read_with<'a>(table: impl Fn() -> Table<&'a [u8]>) -> Result<String> {
    let schema = Schema::infer(table(), &InferOptions::new())?.schema;
    read_under(table(), &schema, 1000).map(show)
}

/// The numeric columns of a table as `name: cell cell | name: cell cell`.
fn read(text: impl AsRef<[u8]>) -> Result<String> {
    read_with(|| Table::new(text.as_ref()))
}

fn show(columns: Columns) -> String {
    let shown = columns.iter().map(|(name, cells)| format!("{name}: {}", cells.join(" ")));
    shown.collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn fault<T: std::fmt::Debug>(result: Result<T>) -> Fault {
    match result {
        Err(Error::Table(fault)) => fault,
        other => panic!("expected the table to be refused, got {other:?}"),
    }
}

#[track_caller]
fn cell_error<T: std::fmt::Debug>(result: Result<T>) -> (u64, usize, Problem) {
    match fault(result) {
        Fault::Cell(place, problem) => (place.line, place.column, problem),
        other => panic!("expected a cell to be refused, got {other:?}"),
    }
}
