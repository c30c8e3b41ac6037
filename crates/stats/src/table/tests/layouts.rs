use super::*;

const CLEAN: &str = "mass: 1.5 -2 NA | length: 10 20 30";

#[test]
fn every_way_of_saving_a_table_reads_alike() {
    let tables = [
        "mass,length\n1.5,10\n-2,20\n,30\n",
        "mass,length\n1.5,10\n-2,20\nNA,30",
        "mass;length\n1,5;10\n-2;20\nnan;30\n",
        "mass\tlength\n1.5\t10\n-2\t20\n\t30\n",
        "mass|length\n1.5|10\n-2|20\n|30\n",
        "\u{feff}mass,length\r\n1.5,10\r\n-2,20\r\nNaN,30\r\n",
        "mass,length\r1.5,10\r-2,20\r,30\r",
        "\"mass\",\"length\"\n\"1.5\",\"10\"\n\"-2\",\"20\"\n\"\",\"30\"\n",
        "\"mass\", \"length\"\n\"1.5\", \"10\"\n\"-2\", \"20\"\n\"\", \"30\"\n",
        "mass,note,length\n1.5,\"\nDear all,\",10\n-2,\",,\",20\n,\"\na,b,c\n\",30\n",
        "id,mass,length\nAnn,1.5,10\nSD,-2,20\nMax,,30\n",
        "mass , length \n 1.5 , 10\n-2,\u{a0}20\n , 30\n",
        "\n\nmass,length\n\n1.5,10\n,\n  \n-2,20\n,30\n,\n\"\",\n\n",
        "mass,length,\n1.5,10,\n-2,20,\n,30,\n",
        "mass,length\n1.5,10,\n-2,20,\n,30,\n",
        "mass,length,\n1.5,10\n-2,20\n,30\n",
        "Weights\nmass,length\n1.5,10\n-2,20\n,30\n",
        "Weights,\n,\nmass,length\n1.5,10\n-2,20\n,30\n",
        "Weights, spring\n\nmass,length\n1.5,10\n-2,20\n,30\n",
        "Weights, spring, site 4\nmass;length\n1,5;10\n-2;20\n;30\n",
        "Weights, 2023, 2024\nmass,length\n1.5,10\n-2,20\n,30\n",
        "sep=;\nmass;length\n1,5;10\n-2;20\n;30\n",
        "Year,2024\nSite,North\nid,mass,length\na,1.5,10\nb,-2,20\nc,,30\n",
        "Year,2024,\nid,mass,length\na,1.5,10\nb,-2,20\nc,,30\n",
        ",Size,\nid,mass,length\na,1.5,10\nb,-2,20\nc,,30\n",
        ",mass,length\n0,1.5,10\n1,-2,20\n2,,30\n",
        "mass,note,length\n1.5,\"a, \"\"b\"\"\n3,4\",10\n-2,5\" pipe,20\n,\"Big\" Jim,30\n",
        "mass,tags,length\n1.5,a;b,10\n-2,c;d,20\n,e;f,30\n",
        "mass,length,nothing\n1.5,10,\n-2,20,NA\n,30,\n",
    ];
    for table in tables {
        assert_eq!(read(table).map_err(|error| error.to_string()), Ok(CLEAN.into()), "{table:?}");
    }
}

#[test]
fn a_byte_order_mark_may_announce_utf_16() {
    let text = "\u{feff}mass\tlength\r\n1.5\t10\r\n-2\t20\r\n\t30\r\n";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(bytes).unwrap(), CLEAN);
}

#[test]
fn skipped_text_may_be_in_any_encoding() {
    assert_eq!(read(b"x,town\n1,K\xf6ln\n2,Ulm\0\n").unwrap(), "x: 1 2");
}

#[test]
fn one_column_needs_no_separator() {
    for table in ["x\n1.5\n2\n", "x\n1,5\n2\n", "x\n1,5\n2,0\n", "\nx\n1.5\n\n2"] {
        assert_eq!(read(table).unwrap(), "x: 1.5 2", "{table:?}");
    }
}

#[test]
fn skipped_columns_are_named() {
    let table = b"Title\n,kind,x,blank\n0,a\x1b,1,\n1,b,2,\n2,7,3,\n";
    let summary = Schema::infer(Table::new(&table[..]), &InferOptions::new()).unwrap().table;
    let skipped: Vec<_> = summary.skipped().iter().map(ToString::to_string).collect();
    let kind = r#""kind" (mostly text, such as "a\u{1b}" on line 3, with 1 number(s))"#;
    assert_eq!(skipped, ["column 1 (no name)", kind, "\"blank\" (no values)"]);
    assert_eq!((summary.rows(), summary.header_line()), (3, 2));
}

#[test]
fn no_column_is_skipped_without_a_word_on_why() {
    let table = b"x,bed,,,on,ok\n1,B5,,,2024-01-31,TRUE\n2,B6,7,,2024-02-01,no\n";
    let summary = Schema::infer(Table::new(&table[..]), &InferOptions::new()).unwrap().table;
    let skipped: Vec<_> = summary.skipped().iter().map(ToString::to_string).collect();
    assert_eq!(
        skipped,
        [
            r#""bed" (text, such as "B5" on line 2)"#,
            "column 3 (no name)",
            r#""on" (dates)"#,
            r#""ok" (true or false; list it to count it)"#
        ]
    );
}

#[test]
fn columns_are_found_in_any_order_and_letter_case() {
    let infer = |text: &str| Schema::infer(Table::new(text.as_bytes()), &InferOptions::new());
    let under = |schema: &Schema, text: &str| read_under(Table::new(text.as_bytes()), schema, 9);
    let schema = infer("body_mass,größe\n9,9\n").unwrap().schema;
    let other = under(&schema, "GRÖßE;extra;Body Mass\n1;x;2\n").unwrap();
    assert_eq!(show(other), "body_mass: 2 | größe: 1");

    let schema = infer("t,T\n9,9\n").unwrap().schema;
    assert_eq!(show(under(&schema, "T,t\n1,2\n").unwrap()), "t: 2 | T: 1");
    assert!(
        matches!(under(&schema, "t,u\n1,2\n"), Err(Error::Table(Fault::MissingColumn { name, .. })) if name == "T")
    );

    let schema = infer("x,_\n9,9\n").unwrap().schema;
    assert!(matches!(
        under(&schema, "x,\n1,2\n3\n"),
        Err(Error::Table(Fault::MissingColumn { .. }))
    ));
}

#[test]
fn numbers_can_be_names_once_that_is_known() {
    let text = &b"Sales\nland,2019,2020\nFrance,1,2\n"[..];
    assert!(matches!(read(text), Err(Error::Table(Fault::NoHeader { line: 2, .. }))));
    let expected = "2019: 1 | 2020: 2";
    assert_eq!(read_with(|| Table::new(text).header_line(2)).unwrap(), expected);
    let past_end = read_with(|| Table::new(text).header_line(4));
    assert!(matches!(past_end, Err(Error::Table(Fault::HeaderPastEnd { line: 4, .. }))));
    let listed = InferOptions::new().columns(["2019", "2020"]);
    let schema = Schema::infer(Table::new(text), &listed).unwrap().schema;
    assert_eq!(show(read_under(Table::new(text), &schema, 9).unwrap()), expected);
}
