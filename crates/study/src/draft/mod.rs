//! A plan to start from, made from one table.

mod judge;
mod survey;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;

use quintet_table::quoting::{excerpt, is_active, list_some};
use quintet_table::{Header, Table};

use self::judge::{Declaration, judge};
use self::text::Declared;
use crate::nearest::quote;
use crate::plan::limits;

/// More would not be a plan to read.
const MOST_VARIABLES: usize = 64;

/// Why no plan was drafted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DraftError {
    /// The file cannot be read, or allows two readings.
    #[error(transparent)]
    Table(#[from] quintet_table::Error),

    /// No column can be declared as a number, a category or a boolean. This says why not.
    #[error("no column can be analysed as it is: {0}")]
    NoVariables(String),
}

/// Reads `table` once, and writes a commented plan that it fits. The plan is for other sites to
/// see, so ranges are rounded outward to powers of ten, and a column is left out if it may identify
/// a patient, holds free text, or has a level that few rows share.
pub fn draft(table: Table<impl Read>) -> Result<String, DraftError> {
    let mut reader = table.read(&[])?;
    let columns = survey::survey(&mut reader)?;
    let header = reader.header().clone();
    let (mut variables, mut left_out) = (Vec::<Declared>::new(), Vec::new());
    let (mut numbers, mut others) = (Vec::new(), Vec::new());
    for (at, seen) in columns.iter().enumerate().filter(|it| header.is_named(it.0)) {
        let column = header.names()[at].as_str();
        let judged = match variables.len() {
            MOST_VARIABLES.. => Err("comes after the most that a draft takes"),
            _ => judge(column, reader.census(at), seen, reader.joins_spellings()),
        };
        match judged.and_then(|it| Ok((variable_name(&header, at, &variables)?, it))) {
            Ok((name, declaration)) => {
                let is_number = matches!(declaration, Declaration::Number { .. });
                if is_number { &mut numbers } else { &mut others }.push(at);
                variables.push(Declared { name, column, declaration });
            }
            Err(reason) => left_out.push((column, reason)),
        }
    }
    reader.finish(&numbers, &others)?;
    if variables.iter().all(|it| matches!(it.declaration, Declaration::Date)) {
        let dates = variables.iter().map(|it| (it.column, "has dates"));
        let reasons =
            left_out.into_iter().chain(dates).map(|it| format!("{} {}", quote(it.0), it.1));
        return Err(DraftError::NoVariables(list_some(Vec::from_iter(reasons).into_iter())));
    }
    Ok(text::write(&variables, &left_out))
}

/// The column's name, on one line and short enough.
fn variable_name(header: &Header, at: usize, earlier: &[Declared]) -> Result<String, &'static str> {
    let column = &header.names()[at];
    let words = column.split(|c: char| c.is_whitespace() || is_active(c));
    let name = Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ");
    let name = if name.len() > limits::NAME_BYTES { excerpt(name.as_bytes()) } else { name };
    if name.is_empty() || name.contains(char::REPLACEMENT_CHARACTER) || column.len() > 512 {
        Err("needs a short name in UTF-8")
    } else if header.find_all(&[column]).is_err() || earlier.iter().any(|it| it.name == name) {
        Err("has the name of another column")
    } else {
        Ok(name)
    }
}
