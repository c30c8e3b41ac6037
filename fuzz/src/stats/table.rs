//! The table reader, with an inferred schema and with a given one.
//!
//! An input is a byte of settings and the text. Now and then its second part is repeated, so that
//! a short input can span the reader's blocks and its window.

use quintet_conformance::suite::seeded;
use quintet_stats::{
    DecimalMark, Error, InferOptions, Options, Schema, SchemaError, Table, limits, summarize,
};

use super::schema::check_round_trip;
use super::study::{FULL_SCHEMA, Study};
use crate::input::one_in;
use crate::target::{allowed, show};
use crate::{Target, parts};

/// Keys for more would take seconds.
const MOST_SUMMARIZED_COLUMNS: usize = 4;

struct Tables(Study);

/// Infers a table's schema, and encrypts and adds up the table under that and under a fixed one.
pub fn table() -> Box<dyn Target> {
    Box::new(Tables(Study::new(FULL_SCHEMA, 2, 7)))
}

/// The bits of an input's first byte.
#[derive(Clone, Copy)]
struct Settings(u8);

impl Settings {
    fn has(self, bit: u8) -> bool {
        self.0 >> bit & 1 == 1
    }

    fn table(self, text: &[u8]) -> Table<&[u8]> {
        let table = match (self.has(0), self.has(1)) {
            (true, false) => Table::new(text).decimal_mark(DecimalMark::Point),
            (false, true) => Table::new(text).decimal_mark(DecimalMark::Comma),
            _ => Table::new(text),
        };
        if self.has(2) { table.header_line(1 + u64::from(self.has(3))) } else { table }
    }

    fn inference(self) -> InferOptions {
        let choices: [fn(InferOptions) -> InferOptions; 4] = [
            |it| it.by("g"),
            |it| it.columns(["y", "x"]),
            InferOptions::complete_rows,
            InferOptions::single_table,
        ];
        let chosen = choices.into_iter().zip(4..).filter(|&(_, bit)| self.has(bit));
        chosen.fold(InferOptions::new(), |options, (choose, _)| choose(options))
    }
}

impl Target for Tables {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let tables = [
            (0x00, ["x,y,g\n", "-1.5,2,a\nNA,50,07\n", "1e1,+3,A\n"]),
            (
                0x10,
                ["Title\r\n\r\nX;Y;g;note\r\n", "0,5;1;a;\"two\nlines \"\"\"\r\n", ";4;7.0;\r\n"],
            ),
            (0x25, ["x\ty\tg\tbig\r", "1\t2\ta\t1,234.5\r", "3\t4\t7\t1 234\r"]),
            (0x42, ["\u{feff}x|y|g|\n", "\"1,5\"|2|a|\n||\n", "1'000|1.234,5|Total|\n5|6|a\n"]),
            (0x80, ["x\n", "12345678901234567890.123\n", ".5\n"]),
        ];
        let seed = |(settings, [head, rows, tail]): (usize, [&str; 3])| {
            parts::join(&[parts::tagged(settings, head.as_bytes()), rows.into(), tail.into()])
        };
        let utf16 = "\u{feff}x,y\n1,2\n".encode_utf16().flat_map(u16::to_be_bytes);
        tables.map(seed).into_iter().chain([[0].into_iter().chain(utf16).collect()]).collect()
    }

    fn run(&self, input: &[u8]) -> bool {
        let Some((&settings, text)) = input.split_first() else { return false };
        let (settings, text) = (Settings(settings), stretched(text));
        let roles = &self.0.roles;
        if let Some((upload, rows)) = allowed(roles.upload(settings.table(&text)))
            && one_in(16, &text)
        {
            assert_eq!(roles.report(&upload).expect("an upload adds up").rows, rows);
        }
        let inference = Schema::infer(settings.table(&text), &settings.inference());
        let Some(inference) = allowed(inference) else { return false };
        inference.table.skipped().iter().for_each(show);
        let schema = &inference.schema;
        check_round_trip(schema);
        if text.len() < 1000
            && schema.columns().len() <= MOST_SUMMARIZED_COLUMNS
            && one_in(256, input)
        {
            check_fit(settings.table(&text), schema, inference.table.rows());
        }
        true
    }
}

fn stretched(text: &[u8]) -> Vec<u8> {
    let parts = parts::split(text);
    let [head, middle, tail @ ..] = &parts[..] else { return text.into() };
    let bytes = match [512, 32].map(|count| one_in(count, text)) {
        [true, _] => limits::ROW_BYTES * 5 / 4,
        [_, true] => 70_000,
        _ => 1,
    };
    [head, &middle.repeat(bytes.div_ceil(middle.len().max(1)))[..], &tail.concat()].concat()
}

/// A table fits the schema that was inferred from it.
fn check_fit(table: Table<&[u8]>, schema: &Schema, rows: u64) {
    match summarize(table, schema, &Options::new(), &mut seeded(1)) {
        Ok(report) => assert!(schema.complete_rows() || report.rows == rows, "rows were lost"),
        // No parameters may be wide enough, and no row may be complete.
        Err(Error::Schema(SchemaError::Invalid(_))) => {}
        Err(_) if schema.complete_rows() => {}
        Err(error) => panic!("a table does not fit its own schema: {error}"),
    }
}
