//! Row names, headers of several rows, comments, and names.

use super::*;

#[test]
fn row_names_shift_no_column() {
    assert_reads("\"a\",\"b\"\n\"4\",15,\n\"9\",27,\n", "a: 15 27");
    assert_reads("\"a\",\"b\"\n\"Ford Ka\",15,2\n\"Mini\",27,6\n", "a: 15 27 | b: 2 6");
    assert_reads("a\tb\nTP53\t15\t2\nEGFR\t27\t6\n", "a: 15 27 | b: 2 6");
    for table in
        ["id,b\n1,70,5\n2,80,2\n", "id,b\n1,70,\n2,80,\n", "\"id\",\"b\"\n\"x\",70,\n\"y\",80,\n"]
    {
        assert_refused(read(table), "from line 2 on..row's name");
        assert!(read_with(table, |it| it.row_names(true)).unwrap().starts_with("id: 70 80"));
    }
    assert_eq!(
        read_with("id,b\n1,70,\n2,80,\n", |it| it.row_names(false)).unwrap(),
        "id: 1 2 | b: 70 80"
    );
}

#[test]
fn a_saved_index_has_no_name() {
    for name in ["Unnamed: 0", "Unnamed: 0.1", "...1", "__index_level_0__", ""] {
        assert_reads(&format!("{name},x\n0,5\n1,9\n"), "x: 5 9");
    }
}

#[test]
fn a_header_that_comes_again_is_no_data() {
    assert_reads("id,x\na,5\n\u{feff}ID,x\nb,9\n", "x: 5 9");
    let years = |second: &str| {
        read_with(format!("site,2001,2002\na,5,6\n{second}\nb,9,1\n"), |it| it.header_line(1))
    };
    assert_eq!(years("site,2001,2002").unwrap(), "2001: 5 9 | 2002: 6 1");
    assert_refused(years("site,2002,2003"), "line 3 looks like the header of another table");
}

#[test]
fn rows_below_the_header_can_be_skipped() {
    for (table, rows) in [
        ("id,a,b\n,2018,2019\nx,5,6\ny,9,1\n", 1),
        (",a,b\ndose,10,20\nid,,\nx,5,6\ny,9,1\n", 2),
        ("id,a,b\n,\"per\nday\",%\n,mg,%\nx,5,6\ny,9,1\n", 2),
    ] {
        assert_refused(read(table), "line 2");
        assert_eq!(read_with(table, |it| it.skip_rows(rows)).unwrap(), "a: 5 9 | b: 6 1");
    }
    assert_reads("born,x\n1990,4\n1975,9\n2001,2\n", "born: 1990 1975 2001 | x: 4 9 2");
}

#[test]
fn a_commented_row_is_in_doubt() {
    for comment in ["#b,500", "# checked twice"] {
        let table = format!("id,x\na,5\n{comment}\nc,9\n");
        assert_refused(read(&table), "line 3 starts with \"#\"");
        assert_eq!(read_with(&table, |it| it.skip_comments()).unwrap(), "x: 5 9");
    }
    assert_eq!(read_with("id,x\na,5\n#b,500\n", |it| it.all_rows()).unwrap(), "x: 5 500");
    assert_reads("order,x\n#17,5\n#18,9\n", "x: 5 9");
    assert_reads("# made by hand\nid,x\n#N/A,5\nb,9\n", "x: 5 9");
}

#[test]
fn a_name_with_a_comma_is_found_in_a_list() {
    let reader = Table::new("\"Mass, g\",a,b,\"a,b\"\n1,2,3,4\n".as_bytes()).read(&[]).unwrap();
    let rejoin = |list: &str| reader.header().rejoin(&list.split(',').collect::<Vec<_>>());
    for list in ["Mass, g,b", "mass,g, b", "\"Mass, g\",b"] {
        assert_eq!(rejoin(list), ["Mass, g", "b"]);
    }
    assert_eq!(rejoin("a,b"), ["a", "b"]);
    assert_eq!(rejoin("\"a,b\""), ["a,b"]);
}
