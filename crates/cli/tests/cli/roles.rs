use crate::exact::assert_exact;
use crate::harness::{CLINIC, Folder};

#[test]
fn two_owners_a_server_and_an_analyst_agree_with_stats() {
    let [analyst, north, south, server] = [(); 4].map(|()| Folder::new());
    analyst.write("clinic.csv", CLINIC);
    let expected = analyst.json("stats clinic.csv --covariance");
    assert_exact(&expected, CLINIC);

    // The second owner has the columns in reverse, with semicolons and decimal commas.
    let lines: Vec<_> = CLINIC.lines().collect();
    north.write("own.csv", lines[..26].join("\n"));
    let reversed = |line: &&str| line.rsplit(',').collect::<Vec<_>>().join(";").replace('.', ",");
    let rest: Vec<_> = lines[..1].iter().chain(&lines[26..]).map(reversed).collect();
    south.write("own.csv", rest.join("\r\n"));

    analyst.ok("schema clinic.csv --min-rows 1 --out schema.toml");
    analyst.ok("keygen --schema schema.toml --out keys");
    analyst.send("keys/evaluation.key", &server);
    for (owner, upload) in [(&north, "north.upload"), (&south, "south.upload")] {
        analyst.send("keys/public.key", owner);
        owner.ok(&format!("encrypt own.csv --key public.key --out {upload}"));
        owner.send(upload, &server);
    }

    let aggregate =
        |files| server.ok(&format!("aggregate --key evaluation.key --covariance {files}"));
    aggregate("north.upload south.upload --out direct.result");
    aggregate("north.upload --partial --out north.partial");
    aggregate("south.upload --partial --out south.partial");
    aggregate("south.upload north.partial --out mixed.result");
    aggregate("north.partial south.partial --partial --out both.partial");
    aggregate("both.partial --out merged.result");
    for result in ["direct.result", "mixed.result", "merged.result"] {
        server.send(result, &analyst);
        assert_eq!(analyst.json(&format!("decrypt {result} --key keys/secret.key")), expected);
    }
    assert_eq!(
        analyst.ok("decrypt direct.result --key keys/secret.key").stdout,
        analyst.ok("stats clinic.csv --covariance").stdout
    );
}

#[test]
fn a_handwritten_schema_serves_up_to_its_row_limit() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload b.upload --key keys/evaluation.key --out result");
    let expected = "\
column  count  sum  mean  variance    std_dev
mass        5   20   4      14.125  3.7583241
length      4   50  12.5    31      5.5677644
";
    assert_eq!(folder.ok("decrypt result --key keys/secret.key").stdout, expected);
    assert_eq!(folder.json("decrypt result --key keys/secret.key")["pairs"], serde_json::json!([]));
}

#[test]
fn keys_and_uploads_are_new_each_time() {
    let folder = Folder::with_uploads();
    folder.ok("keygen --schema schema.toml --out again");
    folder.ok("encrypt a.csv --key keys/public.key --out again.upload");
    assert!(folder.read("keys/secret.key") != folder.read("again/secret.key"));
    assert!(folder.read("a.upload") != folder.read("again.upload"));
}
