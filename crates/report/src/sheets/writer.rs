//! CSV in which numbers keep every digit, and text is never a formula.

use csv::{QuoteStyle, WriterBuilder};

use crate::text::visible_but;

/// One cell, as it is written.
#[derive(Clone, Default)]
pub(super) struct Field(String);

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        let text = visible_but(&['\t', '\n'], text);
        // Text that starts with an apostrophe gets one too, so that a program can take one off.
        let is_formula = text.starts_with(['\t', '\n', '\''])
            || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        Self(if is_formula { format!("'{text}") } else { text })
    }
}

impl From<&String> for Field {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<f64> for Field {
    /// A spreadsheet has no infinity, and would take `-inf` for a formula.
    fn from(value: f64) -> Self {
        Self(if value.is_finite() { format!("{value:?}") } else { String::new() })
    }
}

impl From<u64> for Field {
    fn from(count: u64) -> Self {
        Self(count.to_string())
    }
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map(T::into).unwrap_or_default()
    }
}

/// One row of a sheet, as `column: value` pairs.
macro_rules! record {
    ($($column:ident: $value:expr),* $(,)?) => {
        vec![$((stringify!($column), $crate::sheets::writer::Field::from($value))),*]
    };
}
pub(super) use record;

pub(super) type Record = Vec<(&'static str, Field)>;

/// The first record names the columns. With no records there is no sheet.
pub(super) fn sheet(records: impl IntoIterator<Item = Record>) -> Option<String> {
    let mut records = records.into_iter().peekable();
    let columns: Vec<_> = records.peek()?.iter().map(|(column, _)| *column).collect();
    let write = || -> Result<String, Box<dyn std::error::Error>> {
        // Quoted text stays in its cell where a spreadsheet also splits at semicolons or tabs.
        let mut writer =
            WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
        writer.write_record(columns)?;
        for record in records {
            writer.write_record(record.iter().map(|(_, field)| &field.0))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    };
    Some(write().expect("records of one shape can be written to memory"))
}
