//! Making a shared key through a folder.

use std::fs;
use std::process::Stdio;

use crate::committee::{Committee, HOLDERS, approval};
use crate::harness::assert_has;

fn count(committee: &Committee, folder: &str) -> usize {
    let entries = fs::read_dir(committee.folder.path(folder)).into_iter().flatten().flatten();
    entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b".")).count()
}

#[test]
fn nothing_is_dealt_before_approval_and_a_finished_run_can_be_repeated() {
    let committee = Committee::new(2);
    let run = |status, holder, more: &str| {
        committee.folder.exits(status, &committee.keygen(holder, more))
    };
    let first = run(3, "b", "");
    assert_has(&first.stderr, &["waiting for a, c"]);
    assert_eq!(first.stdout, "");
    let reordered = committee.keygen("c", "").replace("a,b,c", "c,b,a");
    committee.folder.exits(3, &reordered);
    let last = run(3, "a", "--wait");
    assert_has(&last.stderr, &["2 of a, b, c", "--approve"]);
    assert_eq!(run(3, "b", "").stdout, last.stdout);
    let wrong = format!("--approve {}", "0".repeat(64));
    assert_has(&run(1, "a", &wrong).stderr, &["fingerprint is"]);
    run(2, "a", "--approve 00");
    assert_eq!(count(&committee, "exchange"), 4);

    let approval = approval(&last);
    assert_has(&run(3, "a", &approval).stderr, &["waiting for b"]);
    assert_has(&run(3, "b", &approval).stderr, &["waiting for a"]);
    run(0, "a", "");
    run(0, "b", "");
    run(0, "c", &approval);
    let [a, b, c] = HOLDERS.map(|it| committee.folder.read(&format!("{it}/public.key")));
    assert!(a == b && b == c);

    let before = committee.folder.contents();
    assert_eq!(run(0, "a", &approval).stdout, last.stdout);
    run(1, "a", &wrong);
    assert!(committee.folder.contents() == before);
    assert!(!committee.folder.path("a/state/seed").exists());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let share = fs::metadata(committee.folder.path("a/share.key")).unwrap();
        assert_eq!(share.permissions().mode() & 0o777, 0o600);
    }
    assert_has(
        &committee.folder.ok("inspect b/share.key").stdout,
        &["key share", "2 of 3", "a, b, c"],
    );
    committee
        .folder
        .refuses("encrypt 0.csv --key a/public.key --out b/share.key --force", &["never"]);
}

#[test]
fn holders_who_are_killed_after_each_file_lose_nothing() {
    let committee = Committee::new(3);
    let mut kills = 0;
    // Each run is killed as soon as it has written anything, until one ends by itself.
    let mut run = |holder: &str, more: &str| loop {
        let files = || {
            ["exchange", holder, &format!("{holder}/state")]
                .map(|it| count(&committee, it))
                .iter()
                .sum::<usize>()
        };
        let (before, mut command) =
            (files(), committee.folder.command(&committee.keygen(holder, more)));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if files() > before {
                child.kill().unwrap();
            }
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        match child.wait().unwrap().code() {
            Some(status) if files() == before => return assert!([0, 3].contains(&status)),
            status => kills += usize::from(status.is_none()),
        }
    };
    HOLDERS.iter().for_each(|holder| run(holder, ""));
    let approval = approval(&committee.folder.exits(3, &committee.keygen("a", "")));
    ["a", "b", "c", "a", "b", "c", "a"].iter().for_each(|holder| run(holder, &approval));
    assert!(kills > 0 || cfg!(not(unix)));
    committee.assert_keys_work();

    // What a kill between two files leaves, whether or not one fell there above.
    let whole = committee.folder.contents();
    for lost in [
        &["exchange/keys-3.1-a.quintet"][..],
        &["a/evaluation.key"],
        &["a/share.key", "a/public.key"],
    ] {
        lost.iter().for_each(|file| fs::remove_file(committee.folder.path(file)).unwrap());
        committee.folder.ok(&committee.keygen("a", ""));
        assert!(committee.folder.contents() == whole, "{lost:?}");
    }
}

#[test]
fn an_altered_or_foreign_message_is_named_and_a_half_written_one_awaited() {
    let (committee, other) = (Committee::new(2), Committee::new(2));
    let (approval, folder) = (committee.join(), &committee.folder);
    other.finish(&other.join());
    ["a", "b", "a"]
        .iter()
        .for_each(|it| drop(folder.command(&committee.keygen(it, &approval)).output()));
    folder.write("exchange/keys-2.2-b (conflicted copy).quintet", "stray");

    for name in ["join.2-b.quintet", "keys-2.2-b.quintet", "keys-3.2-b.quintet"] {
        let (file, command) = (format!("exchange/{name}"), committee.keygen("c", &approval));
        let whole = folder.read(&file);
        let mut altered = whole.clone();
        altered[whole.len() / 2] ^= 1;
        for (bytes, status, phrases) in [
            (&altered[..], 1, [name, "damaged"]),
            (&other.folder.read(&file), 1, [name, "another run"]),
            (&folder.read(&file.replace("2-b", "1-a")), 1, [name, "another party's"]),
            (&whole[..whole.len() / 2], 3, ["waiting for b", "--wait"]),
        ] {
            folder.write(&file, bytes);
            assert_has(&folder.exits(status, &command).stderr, &phrases);
        }
        folder.write(&file, whole);
    }
    assert!(!folder.path("c/share.key").exists());
    committee.finish(&approval);
    committee.assert_keys_work();
}

#[test]
fn what_cannot_give_a_sound_key_is_refused_before_anything_is_written() {
    let committee = Committee::new(3);
    let (folder, command) = (&committee.folder, committee.keygen("a", ""));
    folder.write(
        "scores.toml",
        String::from_utf8(folder.read("schema.toml"))
            .unwrap()
            .replace("'variance'", "'variance', 'score'"),
    );
    assert_has(
        &folder.ok("keygen --schema schema.toml --out single").stderr,
        &["may see all the rows", "--holders"],
    );
    for (from, to, phrase) in [
        ("--as a", "--as a --threshold 1", "nobody decrypts alone"),
        ("--as a", "--as a --threshold 4", "from 2 to 3"),
        ("a,b,c", "a,b,B", "two parties"),
        ("--as a", "--as d", "not one of a, b, c"),
        ("--out a", "--out exchange/a", "inside the shared folder"),
        ("--out a", "--out single", "never overwritten"),
        ("schema.toml", "scores.toml", "cannot serve scores"),
    ] {
        folder.refuses(&command.replace(from, to), &[phrase]);
    }
    for partial in ["--holders a,b", "--as a --folder x", "--wait", "--threshold 2"] {
        folder.exits(2, &format!("keygen --schema schema.toml --out x {partial}"));
    }

    folder.exits(3, &command);
    folder.refuses(&committee.keygen("b", "--threshold 2"), &["other settings", "--threshold"]);
    folder.refuses(&command.replace("--out a", "--out again"), &["joined already"]);
    folder.refuses(&command.replace("--as a", "--as b"), &["belongs to a"]);
}
