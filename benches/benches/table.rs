//! The table reader beside the `csv` crate, on one thread. Every case adds up every number exactly.
//!
//! `quintet_all_rows` and `csv` compare the tokenisers: both give numbers by the reader's grammar,
//! and neither looks for summary rows. `quintet` does that too, and `csv_unchecked` checks nothing.

use std::fmt::Write;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quintet_benches::seeded_rng;
use quintet_stats::quintet_table::{Number, Table, Value};
use rand::RngExt;

const ROWS: usize = 200_000;
const COLUMNS: usize = 8;

fn table() -> String {
    let (mut rng, mut text) = (seeded_rng(), "a,b,c,d,e,f,g,h".to_owned());
    for cell in 0..ROWS * COLUMNS {
        let (start, decimals) = (if cell % COLUMNS == 0 { '\n' } else { ',' }, cell % COLUMNS % 3);
        write!(text, "{start}{:.decimals$}", rng.random_range(0.0..500.0)).unwrap();
    }
    text
}

fn hundredths(number: Number) -> i128 {
    number.digits * Number::power_of_ten((number.exponent + 2) as u32)
}

fn ours(table: Table<&[u8]>) -> i128 {
    let (mut reader, mut sum) = (table.read(&[]).unwrap(), 0);
    while reader.advance().unwrap() {
        for row in reader.batches().iter().flat_map(|batch| batch.rows()) {
            for column in 0..COLUMNS {
                if let Value::Number(number) = row.cell(column).value() {
                    sum += hundredths(number);
                }
            }
        }
    }
    sum
}

fn with_csv(text: &[u8], parse: impl Fn(&str) -> Number) -> i128 {
    let (mut reader, mut record, mut sum) =
        (csv::Reader::from_reader(text), csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).unwrap() {
        sum += record.iter().map(&parse).map(hundredths).sum::<i128>();
    }
    sum
}

fn checked(cell: &str) -> Number {
    Number::parse(cell).unwrap()
}

/// Takes every byte but the point for a digit.
fn unchecked(cell: &str) -> Number {
    let (mut digits, mut decimals) = (0, 0);
    for (at, byte) in cell.bytes().enumerate() {
        match byte {
            b'.' => decimals = cell.len() - at - 1,
            _ => digits = 10 * digits + i64::from(byte - b'0'),
        }
    }
    Number::new(digits.into(), -(decimals as i32))
}

fn bench(criterion: &mut Criterion) {
    let text = &table().into_bytes()[..];
    let cases: [(_, &(dyn Fn() -> i128 + Sync)); 4] = [
        ("quintet", &|| ours(Table::new(text))),
        ("quintet_all_rows", &|| ours(Table::new(text).all_rows())),
        ("csv", &|| with_csv(text, checked)),
        ("csv_unchecked", &|| with_csv(text, unchecked)),
    ];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("table");
    group.throughput(Throughput::Bytes(text.len() as u64)).sample_size(20);
    for (name, read) in cases {
        assert_eq!(read(), with_csv(text, checked), "{name}");
        group.bench_function(name, |it| it.iter(|| pool.install(read)));
    }
    group.finish();
}

criterion_group!(benches, bench);
criterion_main!(benches);
