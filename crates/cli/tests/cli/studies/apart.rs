use std::process::Stdio;
use std::time::Duration;

use super::*;
use crate::harness::assert_has;

const PARTIES: [(&str, &str); 3] = [("a", "a.csv"), ("b", "b.csv"), ("c", "c.csv")];

fn status(folder: &Folder) -> String {
    folder.ok("study status --folder exchange").stdout
}

fn exit_of(folder: &Folder, run: &str) -> i32 {
    let output = folder.command(run).output().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 3)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.status.code().unwrap()
}

/// Takes turns until the status has `words`.
fn advance_to(folder: &Folder, runs: &[String], words: &str) {
    let is_there = |run: &String| exit_of(folder, run) == 3 && status(folder).contains(words);
    assert!(runs.iter().cycle().take(30).any(is_there), "{}", status(folder));
}

fn assert_right_at(folder: &Folder, party: &str) {
    let report = folder.json(&format!("study report --state state-{party}"));
    let groups = &report["analyses"][0]["variables"][0]["groups"];
    assert_eq!([&groups[0]["mean"], &groups[1]["mean"]], [16.0, 17.0]);
}

#[test]
fn parties_take_turns_and_an_analyst_gets_the_same_report() {
    let folder = small_study();
    folder.exits(3, &run_of("a", "a.csv"));
    folder.ok("study init plan.toml --parties reader,a,b,c --folder exchange");
    folder.write("bad.csv", "dose,arm\n101,old\n");
    assert_has(&folder.exits(1, &run_of("a", "bad.csv")).stderr, &["bad.csv", "line 2"]);
    assert_has(&status(&folder), &["Synthetic doses", "waiting for reader, a, b, c to join"]);

    let runs = joined(&folder, &[("reader", ""), PARTIES[0], PARTIES[1], PARTIES[2]]);
    let sent = folder.contents();
    let consent = folder.exits(3, &run_of("a", "a.csv")).stderr;
    assert_has(
        &consent,
        &["Analysts, with no table: reader", "\"Baseline\"", "every guard", " MB", "--approve"],
    );
    assert!(sent == folder.contents(), "something was sent before approval");
    folder.exits(1, &format!("{} --approve {}", run_of("a", "a.csv"), "0".repeat(64)));
    folder.refuses("study report --state state-a", &["has not finished"]);
    folder.refuses(&run_of("reader", "a.csv"), &["joined without a table"]);

    advance_to(&folder, &runs, "round 2: waiting for");
    let turn = |_| runs.iter().filter(|run| exit_of(&folder, run) == 3).count() == 0;
    assert!((0..10).any(turn));
    assert_has(&status(&folder), &["every party has the report"]);
    assert_right_at(&folder, "reader");
    assert_eq!(
        folder.json("study report --state state-reader"),
        folder.json("study report --state state-c")
    );
    let promised: f64 =
        consent.split("at most ").last().unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(most_sent(&folder, &SITES.map(|it| format!("state-{it}"))) as f64 <= promised * 1e6);

    let done = folder.contents();
    folder.ok(&run_of("a", ""));
    assert!(done == folder.contents());
}

#[test]
fn a_changed_table_and_an_altered_message_are_refused_and_a_cut_one_awaited() {
    let folder = small_study();
    let runs = joined(&folder, &PARTIES);
    advance_to(&folder, &runs, "Study round 1: waiting for a to upload");

    let table = folder.read("a.csv");
    folder.write("a.csv", [&table[..], b"50,old\n"].concat());
    assert_has(&folder.exits(1, &runs[0]).stderr, &["has changed"]);
    assert_has(&folder.exits(1, &run_of("a", "")).stderr, &["--table"]);
    folder.write("a.csv", table);

    let is_upload = |name: &String| name.starts_with("upload-1");
    let names = fs::read_dir(folder.path("exchange")).unwrap().map(|it| it.unwrap().file_name());
    let name = names.map(|it| it.into_string().unwrap()).filter(is_upload).min().unwrap();
    let (path, whole) = (format!("exchange/{name}"), folder.read(&format!("exchange/{name}")));
    folder.write(&path, &whole[..whole.len() / 2]);
    assert_has(&folder.exits(3, &runs[0]).stderr, &["waiting for b"]);
    let mut altered = whole.clone();
    altered[whole.len() / 2] ^= 1;
    folder.write(&path, altered);
    assert_has(&folder.exits(1, &runs[0]).stderr, &[&name]);

    fs::remove_file(folder.path(&path)).unwrap();
    finish(&folder, &runs);
    assert_eq!(folder.read(&path), whole);
    assert_right_at(&folder, "c");
}

#[test]
fn killing_a_party_at_any_moment_loses_nothing() {
    let folder = small_study();
    let runs = joined(&folder, &PARTIES);
    let mut delays = [5, 20, 45, 80, 130, 200, 300].into_iter().cycle();
    let mut turn = |run: &&String| {
        for delay in delays.by_ref().take(2) {
            let mut command = folder.command(run);
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(delay));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        exit_of(&folder, run) == 3
    };
    assert!((0..12).any(|_| runs.iter().filter(&mut turn).count() == 0));
    SITES.iter().for_each(|site| assert_right_at(&folder, site));
}
