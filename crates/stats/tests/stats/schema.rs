use quintet_stats::{Column, Decimal, InferOptions, Job, Schema, Table, limits};

fn jobs(schema: &Schema) -> [bool; 3] {
    [Job::Sum, Job::Variance, Job::Covariance].map(|job| schema.serves(job))
}

fn infer(text: &str, options: &InferOptions) -> quintet_stats::Result<Schema> {
    Ok(Schema::infer(Table::new(text.as_bytes()), options)?.schema)
}

fn describe(column: &Column) -> String {
    let missing = if column.allows_missing() { ", missing" } else { "" };
    format!("{} to {}, {}{missing}", column.min(), column.max(), column.decimals())
}

#[test]
fn inferred_ranges_are_rounded_outward_to_powers_of_ten() {
    let cases = [
        ("39.1 59.6", "0 to 100, 1"),
        ("100 3", "0 to 100, 0"),
        ("100.01 3", "0 to 1000, 2"),
        ("-3 250 NA", "-10 to 1000, 0, missing"),
        ("-1 -0.5", "-1 to 0, 1"),
        ("0.0031 0.02", "0 to 0.1, 4"),
        ("1.5000 2e3", "0 to 10000, 1"),
        ("0 0.00", "0 to 1, 0"),
    ];
    for (cells, expected) in cases {
        let schema = infer(&format!("x\n{}", cells.replace(' ', "\n")), &InferOptions::new());
        assert_eq!(describe(&schema.unwrap().columns()[0]), expected, "{cells}");
    }
}

#[test]
fn the_row_limit_leaves_room_for_other_owners() {
    let limits = |rows: usize, options: InferOptions| {
        let schema = infer(&format!("x\n{}", "1\n".repeat(rows)), &options).unwrap();
        (schema.max_rows(), schema.max_uploads())
    };
    assert_eq!(limits(3, InferOptions::new()), (1_000_000, 1000));
    assert_eq!(limits(100_001, InferOptions::new()), (10_000_000, 1000));
    assert_eq!(limits(3, InferOptions::new().max_rows(7)), (7, 1000));
    assert_eq!(limits(3, InferOptions::new().single_table()), (3, 1));
}

#[test]
fn wide_tables_lose_covariance_and_then_are_refused() {
    let table = |columns: usize| {
        let names: Vec<_> = (0..columns).map(|column| format!("c{column}")).collect();
        format!("{}\n{}", names.join(","), vec!["1"; columns].join(","))
    };
    let serves = |columns| infer(&table(columns), &InferOptions::new()).map(|it| jobs(&it));
    assert_eq!(serves(limits::COVARIANCE_COLUMNS).unwrap(), [true, true, true]);
    assert_eq!(serves(limits::COLUMNS).unwrap(), [true, true, false]);
    assert!(serves(limits::COLUMNS + 1).unwrap_err().to_string().contains("from 1 to 256"));
    let asked = infer(&table(65), &InferOptions::new().jobs([Job::Covariance]));
    assert!(asked.unwrap_err().to_string().contains("at most 64 columns"));
}

#[test]
fn a_handwritten_schema_is_read_exactly() {
    let text = "\u{feff}version = 1\r\nmax_rows = 5_000\r\njobs = ['Variance']\r\n\
        columns = [{ name = 'a', min = -0.123456789012345678901, max = 1e3, decimals = 21 },\n\
        { name = 'b', min = 0, max = \"100000000000000000000000\", missing = true }]";
    let schema = Schema::read(text.as_bytes()).unwrap();
    let columns: Vec<_> = schema.columns().iter().map(describe).collect();
    assert_eq!(
        columns,
        ["-0.123456789012345678901 to 1000, 21", "0 to 100000000000000000000000, 0, missing"]
    );
    assert_eq!((schema.max_rows(), jobs(&schema)), (5000, [true, true, false]));
    assert_eq!(Schema::from_toml(&schema.to_toml()).unwrap(), schema);
}

#[test]
fn names_stay_text_in_a_schema_file() {
    let column = Column::new("a\"\nmax = 5 # \u{1b}'''\\", 0.into(), 1.into(), 0).unwrap();
    let schema = Schema::new(vec![column], 1).unwrap();
    assert_eq!(Schema::from_toml(&schema.to_toml()).unwrap(), schema);
}

#[test]
fn a_faulty_schema_names_the_fault() {
    let sound = "version = 1\nmax_rows = 9\n[[columns]]\nname = 'x'\nmin = 0\nmax = 5\n";
    let cases = [
        ("version = 1", "version = 2\nnew = 1", "version 2, but this release reads version 1"),
        ("version = 1", "", "missing field `version`"),
        ("max_rows = 9", "max_rows = 0", "`max_rows` is 0"),
        ("max_rows = 9", "max_rows = 9\njobs = []", "`jobs` is empty"),
        ("max_rows = 9", "max_rows = 9\njobs = ['median']", "\"median\" is not a job"),
        ("min = 0", "minimum = 0", "line 5: unknown field `minimum`"),
        ("min = 0", "min = 6", "`min` (6) above `max` (5)"),
        ("min = 0", "min = 0.5", "`decimals = 0`, too few"),
        ("min = 0", "min = '1,000'", "line 5: expected a number"),
        ("min = 0", "min = -inf", "line 5: expected a number"),
        ("min = 0", "min = 0\ndecimals = 38", "more than 38 digits"),
        ("min = 0", "min = 0\ndecimals = 4000000000", "more than 100 decimals"),
        ("name = 'x'", "name = ' '", "needs a name"),
        ("max = 5", "max = 5\n[[columns]]\nname = 'x'\nmin = 0\nmax = 5", "listed twice"),
    ];
    for (old, new, message) in cases {
        let error = Schema::from_toml(&sound.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(message), "{new}: {error}");
    }
    let endless = Schema::read(std::io::repeat(b' ')).unwrap_err();
    assert!(endless.to_string().contains("over 1048576 bytes"));
}

#[test]
fn decimals_print_in_full() {
    for (text, printed) in [("-0.050", "-0.05"), ("12e2", "1200"), ("-0", "0"), ("1e-3", "0.001")] {
        assert_eq!(text.parse::<Decimal>().unwrap().to_string(), printed);
    }
}

#[test]
fn by_default_five_rows_are_the_least_and_scores_are_not_served() {
    let file = "version = 1\nmax_rows = 3\ncolumns = [{ name = 'x', min = 0, max = 5 }]";
    let built = Schema::new(vec![Column::new("x", 0.into(), 5.into(), 0).unwrap()], 99);
    for schema in [built, Schema::from_toml(file), infer("x\n1\n", &InferOptions::new())] {
        let schema = schema.unwrap();
        assert_eq!((schema.min_rows(), schema.serves(Job::Score)), (5, false));
        assert_eq!(Schema::from_toml(&schema.to_toml()).unwrap(), schema);
    }
    assert_eq!(infer("x\n1\n", &InferOptions::new().single_table()).unwrap().min_rows(), 1);
}

#[test]
fn control_and_direction_characters_are_escaped_in_a_schema_file() {
    let name = "é\u{202e}b\u{9b}\u{2066}\n\u{7f}c";
    let groups = quintet_stats::Groups::new(format!("g{name}"), [name]).unwrap();
    let schema = Schema::new(vec![Column::new(name, 0.into(), 1.into(), 0).unwrap()], 9).unwrap();
    let schema = schema.with_groups(groups).unwrap();
    assert_eq!(schema.to_toml().matches(r"é\u202Eb\u009B\u2066\u000A\u007Fc").count(), 3);
    assert_eq!(Schema::from_toml(&schema.to_toml()).unwrap(), schema);
}

#[test]
fn a_byte_order_mark_does_not_excuse_broken_text() {
    let schema =
        "\u{feff}version = 1\nmax_rows = 9\ncolumns = [{ name = 'x', min = 0, max = 5 }] #";
    let wide: Vec<_> = schema.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Schema::read(&wide[..]).unwrap(), Schema::from_toml(schema).unwrap());
    let model = "\u{feff}intercept = 1\nweights = { x = 1 } #";
    for (error, encoding) in [
        (Schema::read(&[schema.as_bytes(), b"\xfc"].concat()[..]).err(), "not UTF-8"),
        (Schema::read(&[&wide[..], b"\x00\xd8"].concat()[..]).err(), "not UTF-16"),
        (quintet_stats::Model::read(&[model.as_bytes(), b"\xfc"].concat()[..]).err(), "not UTF-8"),
    ] {
        assert!(error.unwrap().to_string().contains(encoding));
    }
}
