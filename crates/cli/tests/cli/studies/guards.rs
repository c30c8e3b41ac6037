use super::*;

#[test]
fn two_sites_need_the_plans_leave_and_one_of_them_again_is_no_third() {
    let folder = small_study();
    folder.refuses("study simulate plan.toml a.csv b.csv", &["three tables", "two_sites"]);
    folder.refuses("study init plan.toml --parties a,b --folder exchange", &["two_sites"]);
    folder.write("copy.csv", folder.read("a.csv"));
    assert!(folder.ok("study simulate plan.toml a.csv b.csv copy.csv").stderr.contains("a copy"));
    folder.refuses("study simulate plan.toml a.csv b.csv ./a.csv", &["given twice"]);

    folder.ok("study init plan.toml --parties a,b,reader --folder exchange");
    folder.exits(3, &run_of("a", "a.csv"));
    folder.exits(3, &run_of("b", "b.csv"));
    assert!(folder.exits(1, &run_of("reader", "")).stderr.contains("two_sites"));

    folder.write("plan.toml", format!("allow = [\"two_sites\"]\n{PLAN}"));
    let groups = &folder.json("study simulate plan.toml a.csv b.csv")["analyses"][0]["variables"]
        [0]["groups"];
    assert_eq!([&groups[0]["mean"], &groups[1]["mean"]], [11.0, 12.0]);
    folder.refuses("study simulate plan.toml a.csv", &["has 1"]);
}

#[test]
fn a_level_that_is_rare_outside_one_site_is_withheld() {
    let folder = small_study();
    // Site a could subtract its own six rows, and read the dose of the one other.
    folder.write("b.csv", "dose,arm\n97,new\n1,old\n2,old\n3,old\n");
    folder.write("c.csv", "dose,arm\n4,old\n5,old\n6,old\n");
    let report = folder.json("study simulate plan.toml a.csv b.csv c.csv");
    let dose = &report["analyses"][0]["variables"][0];
    assert_eq!(dose["withheld"], true);
    assert!(!dose.to_string().contains("mean"), "{dose}");
}
