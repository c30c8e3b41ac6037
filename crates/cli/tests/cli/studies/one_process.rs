use super::*;
use crate::harness::assert_has;

const SIMULATE: &str = "study simulate plan.toml a.csv b.csv c.csv";

#[test]
fn a_draft_passes_its_check_and_a_mistake_is_named_with_its_line() {
    let folder = small_study();
    folder.ok("study draft a.csv --out draft.toml");
    assert_has(&folder.ok("study check draft.toml a.csv").stdout, &["12"]);
    folder.refuses("study draft a.csv --out plan.toml", &["--force"]);

    let utf16 =
        format!("\u{feff}{PLAN}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    folder.write("notepad.toml", utf16);
    folder.ok("study check notepad.toml a.csv");
    folder.write("latin.toml", [PLAN.as_bytes(), b"# caf\xe9"].concat());
    folder.refuses("study check latin.toml a.csv", &["line 13", "UTF-8"]);

    folder.write("typo.toml", PLAN.replace(r#"by = "arm""#, r#"by = "amr""#));
    folder.refuses("study check typo.toml a.csv", &["typo.toml", "line 12", "\"arm\""]);
    folder.write("c.csv", "dose,arm\n1,old\n2,nwe\n");
    folder.refuses("study check plan.toml c.csv", &["c.csv", "line 3", "\"new\""]);
    folder.refuses(SIMULATE, &["c.csv", "line 3"]);
}

#[test]
fn a_report_replaces_its_own_files_and_nobody_elses() {
    let folder = small_study();
    let simulate = format!("{SIMULATE} --out report");
    folder.ok(&simulate);
    folder.write("report/notes.csv", "mine");
    let names = || {
        Vec::from_iter(fs::read_dir(folder.path("report")).unwrap().map(|it| it.unwrap().path()))
    };
    let first = names();

    folder.write("plan.toml", PLAN.replace("Baseline", "Doses"));
    folder.ok(&simulate);
    assert!(names().len() == first.len() && first.iter().any(|it| !it.exists()));
    assert_eq!(folder.read("report/notes.csv"), b"mine");

    folder.write("report/report.html", "edited");
    folder.refuses(&simulate, &["report.html", "--force"]);
    folder.ok(&format!("{simulate} --force"));
    assert!(folder.read("report/report.html").len() > 1000);
}
