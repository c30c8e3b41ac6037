//! The library's errors as the exceptions of `quintet.errors`, with the same messages.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};
use quintet_study::RowsError;
use quintet_table::Problem;

import_exception!(quintet.errors, MissingKeyError);
import_exception!(quintet.errors, NoiseError);
import_exception!(quintet.errors, PlanError);
import_exception!(quintet.errors, RangeError);
import_exception!(quintet.errors, SchemeError);
import_exception!(quintet.errors, StatsError);
import_exception!(quintet.errors, StoredDataError);
import_exception!(quintet.errors, StudyError);
import_exception!(quintet.errors, TableError);

/// Messages may hold what other parties wrote.
pub(crate) fn shown(text: impl Display) -> String {
    quintet::escape_lines(&text.to_string())
}

/// Python picks the subclass, such as `FileNotFoundError`, by the number.
pub(crate) fn of_file(path: &Path, error: &io::Error) -> PyErr {
    let reason = error.to_string();
    let reason = reason.split(" (os error").next().unwrap_or_default().to_owned();
    match error.raw_os_error() {
        Some(number) => PyOSError::new_err((number, reason, path.as_os_str().to_owned())),
        None => {
            io::Error::new(error.kind(), shown(format_args!("{}: {reason}", path.display()))).into()
        }
    }
}

/// `place` is the table's file or site, and `cause` what the reader found, if that is the fault.
pub(crate) fn of_table(
    place: Option<&str>,
    error: impl Display,
    cause: Option<&quintet_table::Error>,
) -> PyErr {
    let place = place.map_or(String::new(), |it| format!("{it}: "));
    let hint = cause.and_then(keywords).map_or(String::new(), |it| format!("\n hint: see {it}"));
    TableError::new_err(shown(format_args!("{place}{error}{hint}")))
}

/// Those of `quintet.Layout` that settle a doubt.
fn keywords(error: &quintet_table::Error) -> Option<&'static str> {
    use quintet_table::Error::*;
    Some(match error {
        Cell(_, Problem::NotANumber(_)) => "missing=, skip_rows= and header_line=",
        Cell(_, Problem::TooManyDigits) => "round=",
        Cell(_, Problem::NotText) | NotText { .. } => "encoding=",
        Cell(_, Problem::Dressed(_)) => return None,
        Cell(..) => "decimal_mark=",
        RaggedRow { .. } => "skip_lines=, separator=, quotes= and row_names=",
        SummaryRow { .. } | SecondHeader { .. } => "skip_lines= and all_rows=",
        RowNames { .. } => "row_names=",
        CommentRow { .. } => "skip_comments= and all_rows=",
        UnclosedQuote { .. } | QuotedRows { .. } => "quotes=",
        DoubtfulSeparator { .. } => "separator=",
        HeaderGoesOn { .. } | NoHeader { .. } | DoubtfulHeader { .. } => {
            "header_line= and skip_rows="
        }
        SeveralSheets { .. } | MissingSheet { .. } => "sheet=",
        _ => return None,
    })
}

pub(crate) fn of_stats(place: Option<&str>, error: quintet_stats::Error) -> PyErr {
    match &error {
        quintet_stats::Error::Table(cause) => of_table(place, &error, Some(cause)),
        quintet_stats::Error::Rows(quintet_stats::RowsError::ColumnTooWide(_)) => {
            of_table(place, format_args!("{error}\n hint: see round="), None)
        }
        quintet_stats::Error::Rows(_) => of_table(place, error, None),
        _ => StatsError::new_err(shown(error)),
    }
}

pub(crate) fn of_rows(place: Option<&str>, error: &RowsError) -> PyErr {
    let cause = match error {
        RowsError::Table(cause) => Some(cause),
        RowsError::Mistakes(mistakes) => mistakes.table_error(),
        _ => None,
    };
    of_table(place, error, cause)
}

pub(crate) fn of_study(error: quintet_study::Error) -> PyErr {
    use quintet_study::Error;
    match &error {
        Error::Table { site, error } => of_rows(Some(&format!("the table of {site:?}")), error),
        Error::Plan(_) | Error::Design(_) => PlanError::new_err(shown(error)),
        Error::Io { path, error } => of_file(path, error),
        Error::WouldReplace(_) => {
            StudyError::new_err(shown(format_args!("{error}\n hint: force=True replaces it")))
        }
        _ => StudyError::new_err(shown(error)),
    }
}

pub(crate) fn of_scheme(error: &bv_rlwe::Error) -> PyErr {
    use bv_rlwe::Error::*;
    const PLAN: &str = "hint: give the computation itself to `plan`";
    match error {
        NoiseExceeded { .. } => NoiseError::new_err(shown(error)),
        RangeExceeded { .. } | ValueOutOfRange { .. } => RangeError::new_err(shown(error)),
        MissingKey(_) => MissingKeyError::new_err(shown(format_args!("{error}\n {PLAN}"))),
        NotQuintet | NewerFormat { .. } | WrongObject { .. } | Damaged(_) => {
            StoredDataError::new_err(shown(error))
        }
        _ => SchemeError::new_err(shown(error)),
    }
}
