//! The manual's study, command by command.

use super::*;

const GUIDE: &str = include_str!("../../../../../docs/pooled-study.md");

#[test]
fn the_guide_leads_three_sites_to_the_report_that_simulation_gives() {
    let folder = copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/trial"));
    let blocks = GUIDE.split("```console\n").skip(1).map(|it| it.split("```").next().unwrap());
    let mut fingerprint = String::new();
    std::thread::scope(|scope| {
        for step in blocks.flat_map(|block| block.split("$ quintet ").skip(1)) {
            let (command, shown) = step.split_once('\n').unwrap();
            let (command, folder) = (command.replace("FINGERPRINT", &fingerprint), &folder);
            if command.ends_with('&') {
                scope.spawn(move || folder.ok(command.trim_end_matches('&')));
                continue;
            }
            let is_joining = command.starts_with("study run") && !command.contains("--wait");
            let printed = folder.exits(if is_joining { 3 } else { 0 }, &command);
            if let Some(seen) = printed.stdout.strip_prefix("fingerprint: ") {
                fingerprint = seen.trim().into();
            }
            let mut lines = printed.stderr.lines().chain(printed.stdout.lines());
            for line in shown.lines() {
                assert!(lines.any(|it| it == line), "quintet {command} did not print {line:?}");
            }
        }
    });
    let report = folder.json("study report --state private-south");
    assert!(!report.to_string().contains(r#""withheld":true"#));
    assert_eq!(report["allowances"].as_array().unwrap().len(), 0);
    assert!(GUIDE.contains(&format!("takes {} rounds", report["rounds"])));
    for file in fs::read_dir(folder.path("preview")).unwrap().map(|it| it.unwrap().file_name()) {
        let [simulated, apart] =
            ["preview", "report"].map(|it| fs::read(folder.path(it).join(&file)).unwrap());
        // Only the page, and so the list of hashes, names the fingerprint.
        assert_eq!(
            simulated != apart,
            file == "report.html" || file == ".quintet-report",
            "{file:?}"
        );
    }
    let parties = ["north", "south", "east"].map(|it| format!("private-{it}"));
    assert!(most_sent(&folder, &parties) <= 30_000_000);
}
