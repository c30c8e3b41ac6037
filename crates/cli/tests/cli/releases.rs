//! Releasing a result under a shared key, and decrypting it.

use crate::committee::{Committee, HOLDERS};
use crate::harness::assert_has;

#[test]
fn two_of_three_and_three_of_three_give_the_figures_of_a_single_key() {
    for (threshold, quorums) in
        [(2, &["r.a r.b", "r.c r.a", "r.b r.c r.a"][..]), (3, &["r.c r.a r.b"])]
    {
        let committee = Committee::with_uploads(threshold);
        let folder = &committee.folder;
        folder.ok("keygen --schema schema.toml --out one");
        (0..3).for_each(|it| {
            drop(folder.ok(&format!("encrypt {it}.csv --key one/public.key --out s{it}")))
        });
        folder.ok("aggregate s0 s1 s2 --key one/evaluation.key --out s");
        let expected = folder.json("decrypt s --key one/secret.key");
        assert_eq!(expected["columns"][0]["sum"], "39.1");

        committee.aggregate("2 0 --partial", "early");
        committee.aggregate("1 early", "r");
        HOLDERS.iter().for_each(|it| drop(folder.ok(&committee.release(it, "r", "0 1 2"))));
        for releases in quorums {
            assert_eq!(
                folder.json(&format!("decrypt r --key b/share.key --release {releases}")),
                expected
            );
        }

        let too_few = if threshold == 2 { "r.a" } else { "r.a r.c" };
        let decrypt = format!("decrypt r --key b/share.key --release {too_few}");
        folder.refuses(&decrypt, &[&format!("releases of {threshold} holders"), "none from b"]);
        folder.write("copy", folder.read("r.a"));
        folder.refuses(&format!("{decrypt} copy"), &["copy: ", "of a was given twice"]);
        folder.refuses("decrypt r --key b/share.key", &["key share", "--release"]);
        folder.refuses("decrypt s --key one/secret.key --release r.a", &["needs no releases"]);
        folder.refuses("decrypt 0 --key b/share.key --release r.a r.b r.c", &["an upload"]);
    }
}

#[test]
fn a_holder_releases_only_the_sum_of_several_uploads_and_each_upload_in_one_set() {
    let committee = Committee::with_uploads(2);
    let folder = &committee.folder;
    let refuses = |result, uploads, phrases: &[&str]| {
        folder.refuses(&committee.release("a", result, uploads), phrases);
    };
    assert_has(&committee.aggregate("0", "alone").stderr, &["no holder releases"]);
    for (uploads, result) in [
        ("0 1", "r"),
        ("0 1 2", "more"),
        ("1 2", "shifted"),
        ("2 3", "apart"),
        ("0 1 --partial", "p"),
    ] {
        committee.aggregate(uploads, result);
    }
    refuses("alone", "0", &["one upload"]);
    refuses("alone", "0 0", &["given twice"]);
    refuses("alone", "0 1", &["not the sum"]);
    refuses("r", "0 3", &["not the sum"]);
    refuses("r", "0 1 2", &["not the sum"]);
    refuses("r", "p", &["p: expected an upload"]);
    refuses("0", "0 1", &["expected a result"]);

    assert_has(
        &folder.ok(&committee.release("a", "r", "0 1")).stderr,
        &["0: 3 rows", "of two owners"],
    );
    let first = folder.read("r.a");
    folder.ok(&committee.release("a", "r", "1 0"));
    assert!(folder.read("r.a") == first);
    refuses("more", "0 1 2", &["already released"]);
    refuses("shifted", "1 2", &["already released"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a/share.key", folder.path("link")).unwrap();
        folder.refuses("release more --key link --from 0 1 2 --out x", &["already released"]);
    }

    folder.ok(&committee.release("a", "apart", "2 3"));
    folder.ok(&committee.release("b", "r", "0 1"));
    let decrypt = "decrypt r --key c/share.key --release r.b";
    folder.refuses(&format!("{decrypt} apart.a"), &["apart.a: ", "for another result"]);
    assert_eq!(folder.json(&format!("{decrypt} r.a"))["columns"][0]["sum"], "15");

    // A corrected table keeps its name, so only its contents tell.
    folder.write("1.csv", "mass\n-1.5\n8\n");
    committee.encrypt(1);
    refuses("r", "0 1", &["already released"]);
    folder.refuses(&committee.release("c", "r", "0 1"), &["not the sum", "encrypted again"]);
    committee.aggregate("0 1", "corrected");
    refuses("corrected", "0 1", &["already released"]);

    folder.write("a/released/1", "damaged");
    refuses("apart", "2 3", &["record of releases", "nothing is released"]);
}
