//! The options that say how a table is written.

use std::str::FromStr;

use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use quintet_stats::quintet_table::{Encoding, Quotes, Separator, UnknownChoice, limits};
use quintet_stats::{DecimalMark, Table};

#[derive(Args)]
#[command(next_help_heading = "Table layout, where it is in doubt")]
pub(super) struct Layout {
    /// The sheet of a workbook, by name or number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The encoding of text, such as windows-1252 or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// What separates the cells
    #[arg(long, value_name = "SIGN", ignore_case = true, value_parser = choice::<Separator>(Separator::NAMES))]
    separator: Option<Separator>,

    /// Whether double quotes enclose cells, or are plain text
    #[arg(long, value_name = "ROLE", ignore_case = true, value_parser = choice::<Quotes>(Quotes::NAMES))]
    quotes: Option<Quotes>,

    /// The decimal mark; the other mark then sets off thousands
    #[arg(long, value_name = "MARK", ignore_case = true, value_parser = choice::<DecimalMark>(DecimalMark::NAMES))]
    decimal_mark: Option<DecimalMark>,

    /// The line that holds the column names
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    header_line: Option<u64>,

    /// Whether each row starts with a name that the header has no cell for
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    row_names: Option<bool>,

    /// Skip this many rows below the header, such as units
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=100))]
    skip_rows: Option<u8>,

    /// Skip the rows on these lines, such as totals and notes
    #[arg(long, value_name = "N,M", value_delimiter = ',', value_parser = value_parser!(u64).range(1..))]
    skip_lines: Vec<u64>,

    /// Skip the rows that start with #
    #[arg(long)]
    skip_comments: bool,

    /// Take rows that look like summaries, comments or headers as data
    #[arg(long)]
    all_rows: bool,

    /// More codes for a missing cell, such as -99
    #[arg(long, value_name = "A,B", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Vec<String>,

    /// Round every number to this many decimals, half to even
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(limits::DECIMALS)))]
    round: Option<u32>,

    /// Take levels as one where only letter case or zeros tell them apart, as with Aa and aa
    #[arg(long)]
    pub(super) join_spellings: bool,
}

/// Takes a name or its alias.
fn choice<T: FromStr<Err = UnknownChoice> + Clone + Send + Sync + 'static>(
    names: &'static [[&str; 2]],
) -> impl TypedValueParser<Value = T> {
    let values = names.iter().map(|&[name, alias]| PossibleValue::new(name).alias(alias));
    PossibleValuesParser::new(values).try_map(|typed| typed.parse())
}

impl Layout {
    /// The options that mean nothing without a table.
    pub(super) const OPTIONS: [&str; 13] = [
        "sheet",
        "encoding",
        "separator",
        "quotes",
        "decimal_mark",
        "header_line",
        "row_names",
        "skip_rows",
        "skip_lines",
        "skip_comments",
        "all_rows",
        "missing",
        "round",
    ];

    pub(super) fn declare<R: std::io::Read>(&self, mut table: Table<R>) -> Table<R> {
        table = self.sheet.iter().fold(table, Table::sheet);
        table = self.encoding.into_iter().fold(table, Table::encoding);
        table = self.separator.into_iter().fold(table, Table::separator);
        table = self.quotes.into_iter().fold(table, Table::quotes);
        table = self.decimal_mark.into_iter().fold(table, Table::decimal_mark);
        table = self.header_line.into_iter().fold(table, Table::header_line);
        table = self.row_names.into_iter().fold(table, Table::row_names);
        table = self.skip_rows.map(usize::from).into_iter().fold(table, Table::skip_rows);
        table = self.round.into_iter().fold(table, Table::round);
        table = if self.skip_comments { table.skip_comments() } else { table };
        table = if self.all_rows { table.all_rows() } else { table };
        table = if self.join_spellings { table.join_spellings() } else { table };
        table.skip_lines(self.skip_lines.iter().copied()).missing(&self.missing)
    }
}
