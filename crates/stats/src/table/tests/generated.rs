use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use quintet_table::Quotes;

use super::*;
use crate::DecimalMark;

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Up to 30 digits with a last decimal that is not zero, so that each prints as it was written.
fn cell() -> impl Strategy<Value = String> {
    prop_oneof![
        "-?[1-9][0-9]{0,5}",
        "-?(0|[1-9][0-9]{0,13})\\.[0-9]{0,15}[1-9]",
        Just("NA".to_owned())
    ]
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn what_a_csv_writer_wrote_is_read_back(
        rows in prop::collection::vec((cell(), "[a-z][a-z,;\t\"\r\n ]{0,9}", cell()), 1..30),
        copies in select(vec![1, 1, 1, 300]),
        separator in select(vec![b',', b';', b'\t']),
        line_end in select(vec![csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]),
        quoting in select(vec![csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]),
        mark in select(vec![".", ","]),
        title in select(vec!["", "\u{feff}", "Synthetic table\n", "A title, with a comma\n\n"]),
        batch in 1..5000usize,
    ) {
        let first = ("0.5".to_owned(), "first".to_owned(), "1".to_owned());
        let rows = [&first].into_iter().chain(rows.iter().cycle().take(copies * rows.len()));
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .terminator(line_end)
            .quote_style(quoting)
            .from_writer(title.as_bytes().to_vec());
        writer.write_record(["x", "note", "y"]).unwrap();
        let mut expected: Columns = vec![("x".into(), vec![]), ("y".into(), vec![])];
        for (x, note, y) in rows {
            writer.write_record([&x.replace('.', mark), note, &y.replace('.', mark)]).unwrap();
            expected[0].1.push(x.clone());
            expected[1].1.push(y.clone());
        }
        let text = writer.into_inner().unwrap();
        // A declared mark, since a decimal comma between commas is in doubt without one.
        let mark = if mark == "." { DecimalMark::Point } else { DecimalMark::Comma };
        // And declared quotes, since a note's lines may each look like a row.
        let table = || Table::new(&text[..]).decimal_mark(mark).quotes(Quotes::Enclose);
        let schema = Schema::infer(table(), &InferOptions::new()).unwrap().schema;
        prop_assert_eq!(read_under(table(), &schema, batch).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn a_table_fits_the_schema_inferred_from_it(text in "(x,y\n)?[-0-9.,,;e\"\n\n\r xé]{0,40}") {
        let table = || Table::new(text.as_bytes());
        if let Ok(inference) = Schema::infer(table(), &InferOptions::new()) {
            let columns = read_under(table(), &inference.schema, 3).unwrap();
            prop_assert_eq!(columns[0].1.len() as u64, inference.table.rows());
        }
    }
}
