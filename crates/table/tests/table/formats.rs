//! Workbooks, Parquet and gzip.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use parquet::basic::Compression as Codec;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FloatType, Int32Type, Int64Type,
};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Each sheet is a name and rows of cells. `=` starts a formula with no result, `@` a date, and
/// `'` text. A last row such as `A2:A3` merges those cells.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.split_at_checked(1) {
        None => "<c/>".into(),
        Some(("=", formula)) => format!("<c><f>{formula}</f><v/></c>"),
        Some(("@", serial)) => format!("<c s=\"1\"><v>{serial}</v></c>"),
        _ if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        _ => format!("<c t=\"inlineStr\"><is><t>{}</t></is></c>", text.trim_start_matches('\'')),
    };
    let (mut parts, mut list, mut links) = (Vec::new(), String::new(), String::new());
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (at, (name, rows)) in sheets.iter().enumerate() {
        let row =
            |row: &str| format!("<row>{}</row>", row.split(';').map(cell).collect::<String>());
        let (rows, range) =
            rows.rsplit_once('\n').filter(|it| it.1.contains(':')).unwrap_or((rows, "A1"));
        let rows: String = rows.lines().map(row).collect();
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData><mergeCells><mergeCell ref=\"{range}\"/></mergeCells></worksheet>"),
        ));
        list += &format!("<sheet name=\"{name}\" sheetId=\"{at}\" r:id=\"r{at}\"/>");
        links += &format!(
            "<Relationship Id=\"r{at}\" Type=\"{kinds}/worksheet\" Target=\"worksheets/{at}.xml\"/>"
        );
    }
    let root = format!(
        "<Relationship Id=\"r\" Type=\"{kinds}/officeDocument\" Target=\"xl/workbook.xml\"/>"
    );
    let styles =
        "<styleSheet><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"14\"/></cellXfs></styleSheet>";
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r=\"{kinds}\"><sheets>{list}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

type Group<'a, 'b> = SerializedRowGroupWriter<'a, &'b mut Vec<u8>>;

fn parquet(columns: &str, codec: Codec, groups: usize, fill: impl Fn(&mut Group)) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message table {{ {columns} }}")).unwrap());
    let (mut bytes, settings) =
        (Vec::new(), WriterProperties::builder().set_compression(codec).build());
    let mut file = SerializedFileWriter::new(&mut bytes, schema, settings.into()).unwrap();
    for _ in 0..groups {
        let mut group = file.next_row_group().unwrap();
        fill(&mut group);
        group.close().unwrap();
    }
    file.close().unwrap();
    bytes
}

fn put<T: DataType>(group: &mut Group, values: &[T::T], levels: Option<&[i16]>) {
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<T>().write_batch(values, levels, None).unwrap();
    column.close().unwrap();
}

fn every_type(codec: Codec) -> Vec<u8> {
    let columns = "optional double d; required float f; required int64 money (DECIMAL(12,2)); \
        required int32 u (INTEGER(32,false)); required binary text (STRING); required boolean flag; \
        required int32 day (DATE); required int64 moment (TIMESTAMP(NANOS,false));";
    parquet(columns, codec, 1, |group| {
        put::<DoubleType>(group, &[0.1, f64::NAN], Some(&[1, 0, 1]));
        put::<FloatType>(group, &[0.1, 1.234, 16.0], None);
        put::<Int64Type>(group, &[-5, 1200, 12_345], None);
        put::<Int32Type>(group, &[1, -1, 0], None);
        put::<ByteArrayType>(group, &["a".into(), "07".into(), "b".into()], None);
        put::<BoolType>(group, &[true, false, true], None);
        put::<Int32Type>(group, &[31, 0, -1], None);
        put::<Int64Type>(group, &[86_460_000_000_000, 0, 5], None);
    })
}

fn first_row(bytes: &[u8]) -> Vec<(String, Value)> {
    let mut reader = Table::new(bytes).read(&[]).unwrap();
    reader.advance().unwrap();
    let row = reader.batches()[0].rows().next().unwrap();
    (0..reader.header().names().len())
        .map(|at| (row.cell(at).excerpt(), row.cell(at).value()))
        .collect()
}

#[test]
fn parquet_cells_keep_their_types() {
    let level = Default::default;
    for codec in [
        Codec::SNAPPY,
        Codec::LZ4_RAW,
        Codec::ZSTD(level()),
        Codec::GZIP(Default::default()),
        Codec::BROTLI(Default::default()),
    ] {
        let expected =
            "d: 0.1 NA NA | f: 0.1 1.234 16 | money: -0.05 12 123.45 | u: 1 4294967295 0";
        assert_eq!(read(every_type(codec)).unwrap(), expected);
    }
    let row = first_row(&every_type(Codec::UNCOMPRESSED));
    assert_eq!(row[0].1, Value::Number(Number::new(1, -1)));
    assert_eq!(row[5].1, Value::Boolean(true));
    assert!(
        matches!(&row[6], (text, Value::Date(day)) if text == "1970-02-01" && day.days() == 31)
    );
    assert!(
        matches!(&row[7], (text, Value::Date(day)) if text == "1970-01-02T00:01:00Z" && day.days() == 1)
    );
}

#[test]
fn parquet_streams_through_its_groups_under_the_same_rules() {
    let values: Vec<_> = (0..50_000).map(|at| at % 11).collect();
    let long =
        parquet("required int32 n;", Codec::SNAPPY, 3, |it| put::<Int32Type>(it, &values, None));
    let text: String = values.iter().map(|it| format!(" {it}")).collect();
    assert!(read(long).unwrap() == format!("n:{}", text.repeat(3)));
    let total = parquet("required int32 n;", Codec::SNAPPY, 1, |it| {
        put::<Int32Type>(it, &[14, 22, 9, 45], None)
    });
    assert_refused(read(total), "line 5 ..summary");
}

#[test]
fn a_sheet_is_read_under_the_same_rules() {
    let sheet = |rows: &str| read(workbook(&[("Data", rows)]));
    let titled = "\n;Synthetic table\n\n;id;x;y\n;a;0.1;'7\n\n;b;1.234\n;c;1E-3;9";
    assert_eq!(sheet(titled).unwrap(), "x: 0.1 1.234 0.001 | y: 7 NA 9");
    assert_refused(sheet("id;x\na;14\nb;22\nTotal;36"), "line 4 is labelled \"Total\"");
    assert_refused(sheet("id;x\na;14\nb;=B2*2"), "line 3, column 2..formula with no stored result");
    assert_refused(sheet("id;x\na;14\nb;'1.234"), "line 3, column 2..ambiguous");
    let row = first_row(&workbook(&[("Data", "day;x\n@45322;4")]));
    assert!(matches!(&row[0], (text, Value::Date(_)) if text == "2024-01-31"));
}

#[test]
fn a_merged_label_stands_for_each_of_its_rows_and_a_number_for_one() {
    let book = workbook(&[("Data", "x;arm\n4;a\n9\n2;b\n8\nB2:B3")]);
    let mut reader = Table::new(&book[..]).read(&[]).unwrap();
    reader.advance().unwrap();
    assert_eq!(
        Vec::from_iter(reader.batches()[0].rows().map(|row| row.cell(1).excerpt())),
        ["a", "a", "b", ""]
    );
    assert_eq!(read(workbook(&[("Data", "x;y\n4;5\n9\nB2:B3")])).unwrap(), "x: 4 9 | y: 5 NA");
    assert_refused(read(workbook(&[("Data", "id;x\na;3\nb;1,5")])), "line 3, column 2..or a list");
}

#[test]
fn a_sheet_is_chosen_only_where_one_holds_a_table() {
    let (notes, a, b) =
        (("Notes", "About\nMade up for a test"), ("A", "id;x\na;4"), ("B b", "id;x\na;9"));
    assert_eq!(read(workbook(&[notes, a, ("Empty", "")])).unwrap(), "x: 4");
    let both = workbook(&[notes, a, b]);
    assert_refused(read(&both), "the sheets \"A\", \"B b\" each hold a table");
    for name in ["b B", "3"] {
        assert_eq!(read_with(&both, |it| it.sheet(name)).unwrap(), "x: 9");
    }
    assert_refused(read_with(&both, |it| it.sheet("C")), "no sheet is named \"C\"..\"Notes\"");
    assert_refused(read_with("x\n1\n", |it| it.sheet("A")), "not a workbook");
}

#[test]
fn gzip_wraps_any_format_and_must_be_whole() {
    let parts = [gzip(b"x\n4\n"), gzip(b"9\n")].concat();
    assert_eq!(read(&parts).unwrap(), "x: 4 9");
    assert_eq!(read(gzip(&workbook(&[("A", "id;x\na;4")]))).unwrap(), "x: 4");
    assert_refused(read(&parts[..parts.len() - 3]), "cannot be read as gzip");
    assert_reads("PAR1,x\n5,4\n", "PAR1: 5 | x: 4");
}

#[test]
fn a_file_that_unpacks_too_far_is_refused() {
    let member = gzip(format!("1,{}\n", "a".repeat(1_000_000)).as_bytes());
    assert_refused(
        read([gzip(b"x,note\n"), member.repeat(300)].concat()),
        "unpacks past the limit",
    );

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", SimpleFileOptions::default()).unwrap();
    io::copy(&mut io::repeat(b' ').take(129 << 20), &mut archive).unwrap();
    assert_refused(
        read(archive.finish().unwrap().into_inner()),
        "unpack past the limit of 128 MiB",
    );

    let text = vec!["a".repeat(1 << 20).as_str().into(); 300];
    let shared = parquet("required binary t (STRING);", Codec::ZSTD(Default::default()), 1, |it| {
        put::<ByteArrayType>(it, &text, None)
    });
    assert_refused(read(shared), "unpacks past the limit");
}

#[test]
fn damage_is_an_error_or_leaves_a_table() {
    for sound in [every_type(Codec::UNCOMPRESSED), workbook(&[("A", "id;x\na;4\nb;9")])] {
        assert_refused(read(&sound[..sound.len() / 2]), "cannot be read as");
        let flipped = (8..sound.len()).step_by(3).map(|at| {
            let mut bytes = sound.clone();
            bytes[at] ^= 0x5a;
            read(bytes).is_err()
        });
        assert!(flipped.filter(|&is_refused| is_refused).count() > 20);
    }
    assert_refused(read(b"\xd0\xcf\x11\xe0\xa1\xb1"), "an .xls file");
}
