//! The table reader beside the `csv` crate, on one thread. Both add up every number exactly.
//!
//! Ours also finds the layout and checks its rules, and the `csv` side does neither.

use std::fmt::Write;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quintet_benches::seeded_rng;
use quintet_stats::quintet_table::{Table, Value};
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

fn ours(text: &[u8]) -> i128 {
    let (mut reader, mut sum) = (Table::new(text).read(&[]).unwrap(), 0);
    while reader.advance().unwrap() {
        for row in reader.batches().iter().flat_map(|batch| batch.rows()) {
            for column in 0..COLUMNS {
                if let Value::Number(number) = row.cell(column).value() {
                    sum += number.digits;
                }
            }
        }
    }
    sum
}

/// The least that could read these cells: it takes every byte but the point for a digit.
fn with_csv(text: &[u8]) -> i128 {
    let (mut reader, mut record, mut sum) =
        (csv::Reader::from_reader(text), csv::ByteRecord::new(), 0);
    while reader.read_byte_record(&mut record).unwrap() {
        for cell in &record {
            let digits = cell.iter().filter(|&&byte| byte != b'.');
            sum += i128::from(digits.fold(0, |value, byte| 10 * value + i64::from(byte - b'0')));
        }
    }
    sum
}

fn bench(criterion: &mut Criterion) {
    let text = table().into_bytes();
    assert_eq!(ours(&text), with_csv(&text));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("table");
    group.throughput(Throughput::Bytes(text.len() as u64)).sample_size(20);
    group.bench_function("quintet", |it| it.iter(|| pool.install(|| ours(&text))));
    group.bench_function("csv", |it| it.iter(|| pool.install(|| with_csv(&text))));
    group.finish();
}

criterion_group!(benches, bench);
criterion_main!(benches);
