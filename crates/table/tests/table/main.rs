//! Tables as people save them. Every one here is synthetic.

mod formats;
mod headers;
mod marks;
mod summaries;
mod text;

use std::fmt::Debug;

use quintet_table::{Kind, Number, Result, Table, Value};

type Bytes<'a> = Table<&'a [u8]>;

fn show(Number { digits, exponent }: Number) -> String {
    format!("{digits}e{exponent}").parse::<f64>().unwrap().to_string()
}

/// The numeric columns as `name: cell cell | name: cell cell`.
fn read_with(bytes: impl AsRef<[u8]>, declare: impl FnOnce(Bytes) -> Bytes) -> Result<String> {
    let mut reader = declare(Table::new(bytes.as_ref())).read(&[])?;
    let mut columns: Vec<_> =
        reader.header().names().iter().map(|name| format!("{name}:")).collect();
    while reader.advance()? {
        for row in reader.batches().iter().flat_map(|batch| batch.rows()) {
            for (at, column) in columns.iter_mut().enumerate() {
                match row.cell(at).value() {
                    Value::Number(number) => *column += &format!(" {}", show(number)),
                    _ => *column += " NA",
                }
            }
        }
    }
    let is_used =
        |&at: &usize| reader.header().is_named(at) && reader.census(at).kind() == Kind::Numbers;
    let used: Vec<_> = (0..columns.len()).filter(is_used).collect();
    reader.finish(&used, &[])?;
    Ok(used.iter().map(|&at| columns[at].as_str()).collect::<Vec<_>>().join(" | "))
}

fn read(bytes: impl AsRef<[u8]>) -> Result<String> {
    read_with(bytes, |table| table)
}

#[track_caller]
fn assert_reads(table: &str, expected: &str) {
    assert_eq!(read(table).map_err(|error| error.to_string()), Ok(expected.into()), "{table:?}");
}

/// The message has each part of `phrases` between `..`.
#[track_caller]
fn assert_refused(outcome: Result<impl Debug>, phrases: &str) {
    let message = outcome.expect_err(phrases).to_string();
    assert!(
        phrases.split("..").all(|phrase| message.contains(phrase)),
        "{phrases:?} is not in: {message}"
    );
}
