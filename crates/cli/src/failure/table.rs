//! The option that settles each doubt about a table.

use quintet_stats::quintet_table::{Error, Problem};

use super::Cause;

impl Cause for Error {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Cell(_, Problem::Ambiguous(_) | Problem::MixedMarks(..)) => {
                "add `--decimal-mark point` or `--decimal-mark comma`"
            }
            Self::Cell(_, Problem::NumberOrList(_) | Problem::ColumnsDisagree(..)) => {
                "add `--decimal-mark point` or `--decimal-mark comma`; `stats` and `schema` take the \
                 columns to use in `--columns`"
            }
            Self::Cell(_, Problem::NotANumber(_)) => {
                "`--missing` adds a code, `--skip-rows N` skips rows below the header, and \
                 `--header-line N` gives its line; `stats` and `schema` take the columns to use in `--columns`"
            }
            Self::Cell(_, Problem::Dressed(_)) => {
                "`stats` and `schema` take the columns to use in `--columns`"
            }
            Self::Cell(_, Problem::TooManyDigits) => {
                "`--round N` rounds every number to N decimals"
            }
            Self::Cell(_, Problem::NotText) | Self::NotText { .. } => {
                "add `--encoding`, as in `--encoding windows-1252` or `--encoding utf-16le`"
            }
            Self::RaggedRow { line, .. } => {
                return Some(format!(
                    "`--skip-lines {line}` leaves it out; `--separator`, `--quotes` and `--row-names` say how rows are written"
                ));
            }
            Self::SummaryRow { line, .. } | Self::SecondHeader { line, .. } => {
                return Some(format!(
                    "`--skip-lines {line}` leaves it out, and `--all-rows` takes it as data"
                ));
            }
            Self::RowNames { .. } => "add `--row-names yes` or `--row-names no`",
            Self::CommentRow { .. } => {
                "`--skip-comments` leaves them out, and `--all-rows` takes them as data"
            }
            Self::HeaderGoesOn { .. } => {
                "`--skip-rows N` skips them, and `--skip-rows 0` takes them as data"
            }
            Self::UnclosedQuote { .. } => "`--quotes text` takes quotes as plain text",
            Self::QuotedRows { .. } => {
                "`--quotes text` takes quotes as plain text, and `--quotes enclose` trusts them"
            }
            Self::DoubtfulSeparator { .. } => {
                "add `--separator none` for one column, or `--separator spaces` or `--separator comma`"
            }
            Self::NoHeader { .. } | Self::DoubtfulHeader { .. } => {
                "`--header-line N` gives the header's line, and `--skip-rows N` skips rows below it"
            }
            Self::SeveralSheets { .. } | Self::MissingSheet { .. } => {
                "`--sheet` takes a sheet's name or number"
            }
            _ => return None,
        };
        Some(hint.into())
    }
}
