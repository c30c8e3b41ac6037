use quintet_analysis::{Kind, Scale};

use super::formula::Formula;
use super::{Plan, limits};
use crate::samples::{FULL_PLAN, SMALL_PLAN, assert_says, declaring, plan};

#[test]
fn every_key_reaches_the_design() {
    let plan = plan(FULL_PLAN);
    let design = plan.design();
    let names = Vec::from_iter(design.variables.iter().map(|it| it.name.as_str()));
    assert_eq!(names[..7], ["age", "kg", "arm", "died", "days", "log.kg", "band"]);
    // The two spellings of the event are one condition, and a boolean needs none.
    assert_eq!(
        names[7..],
        ["age BETWEEN 30 AND 90 AND kg IS NOT NULL", "died AND end < DATE '2022-01-01'"]
    );
    let kg = Scale::Number { min: 200, max: 2505, decimals: 1, step: None };
    assert_eq!(design.variables[1].scale, kg);
    assert_eq!(design.variables[8].scale, Scale::Levels(vec!["no".into(), "yes".into()]));
    assert_eq!(
        Vec::from_iter(design.analyses.iter().map(|it| (it.kind.clone(), it.condition))),
        [
            (Kind::Describe { variables: vec![0, 1, 6], by: Some(2) }, None),
            (Kind::Linear { outcome: 5, terms: vec![vec![0], vec![2], vec![0, 2]] }, Some(7)),
            (Kind::Logistic { outcome: 3, terms: vec![vec![6], vec![2]] }, None),
            (Kind::Survival { time: 4, event: 8, by: Some(2) }, None),
            (Kind::Cox { time: 4, event: 8, terms: vec![vec![2], vec![0]] }, Some(3)),
        ]
    );
    assert_eq!((design.min_cell, design.max_rows, design.allow_overlaps), (3, 1_000_000, true));
    assert_eq!((plan.title(), plan.text()), ("A synthetic trial", FULL_PLAN));
    assert_eq!(Vec::from_iter(plan.named_sites()), ["north"]);
    assert_says(&plan.allowances().join("\n"), &["(overlaps)", "as few as 3"]);
}

#[test]
fn by_default_nothing_is_allowed() {
    let plan = plan(&format!("\u{feff}{}", SMALL_PLAN.replace('\n', "\r\n")));
    let design = plan.design();
    assert_eq!((design.min_cell, design.max_rows), (5, 1_000_000_000));
    assert!(!design.allow_overlaps && !design.allow_small_bins && !plan.allows_two_sites());
    assert_eq!(plan.allowances(), [""; 0]);
}

#[test]
fn each_mistake_has_its_line_and_the_nearest_name() {
    let cases = [
        ("version = 1", "version = 2", 1, "this release reads version 1"),
        ("min_cell = 3", "min_cel = 3", 3, "did you mean \"min_cell\"?"),
        ("min_cell = 3", "min_cell = 17", 3, "from 1 to 16"),
        ("\"overlaps\"", "\"overlap\"", 4, "did you mean \"overlaps\"?"),
        ("\"unknown\"", "\"DRUG\"", 12, "in `missing` too"),
        ("= false", "= ", 7, "not TOML"),
        ("= false", "= \"no\"", 7, "true or false"),
        ("A synthetic", "\\u001b[2J", 2, "control character"),
        ("min = 18, max = 100", "min = 180, max = 100", 10, "`min` (180) above `max` (100)"),
        ("min = 18, ", "", 10, "needs `min`"),
        ("step = 5", "step = 0", 10, "above zero"),
        ("step = 5", "step = 1", 10, "bins"),
        ("step = 5", "levels = [1]", 10, "no key of a number"),
        ("250.5", "250.55", 11, "raise `decimals`"),
        ("250.5", "1e18", 11, "18 digits"),
        ("250.5", "inf", 11, "takes a number"),
        ("decimals = 1", "decimal = 1", 11, "did you mean \"decimals\"?"),
        ("drug = [2] }", "drug = [1] }", 12, "\"1\" stands for both \"placebo\" and \"drug\""),
        ("drug = [2] }", "drug = [\"placebo\"] }", 12, "stands for both"),
        ("drug = [2] }", "drugs = [2] }", 12, "did you mean \"drug\"?"),
        ("\"boolean\"", "\"bool\"", 13, "did you mean \"boolean\"?"),
        ("type = \"boolean\"", "typ = \"boolean\"", 13, "did you mean \"type\"?"),
        ("%d/%m/%Y", "%d/%m", 15, "a day, a month and a year"),
        ("%d/%m/%Y", "%Y-%d-%m", 15, "year, month and day"),
        ("end - start", "end - strat", 16, "did you mean \"start\"?"),
        ("end - start", "end + start", 16, "\"start\" is a date, where a number is needed"),
        ("end - start", "days + 1", 16, "\"days\" needs \"days\""),
        ("ln(kg)", "sqr(kg)", 17, "did you mean \"sqrt\"?"),
        ("ln(kg)\"", "ln(kg)\", column = \"kg\"", 17, "has no `column`"),
        ("\"young\", \"old\"", "\"old\", \"old\"", 21, "listed twice"),
        ("ELSE 'old'", "ELSE 'odl'", 22, "did you mean \"old\"?"),
        ("arm = { column", "ram = { column", 25, "did you mean \"arm\"?"),
        ("end = { format", "days = { format", 26, "no site reads it"),
        ("end = { format", "end = { aliases", 26, "no key of a date at one site"),
        ("\"describe\"", "\"descrbe\"", 30, "did you mean \"describe\"?"),
        ("\"kg\", \"band\"", "\"kg\",\n\"bnad\"", 32, "did you mean \"band\"?"),
        ("\"kg\", \"band\"", "\"start\"", 31, "is a date"),
        ("by = \"arm\"", "by = \"age\"", 32, "needs a category or a boolean"),
        ("\"Weight\"", "\"Baseline\"", 35, "two analyses are named"),
        ("log.kg ~", "log(kg) ~", 37, "no functions"),
        ("log.kg ~", "", 37, "needs an outcome"),
        ("log.kg ~", "age ~", 37, "among the terms"),
        ("kg IS NOT NULL", "arm <> 'drgu'", 38, "did you mean \"drug\"?"),
        ("died ~", "age ~", 43, "not binary"),
        ("time = \"days\"\n", "", 45, "needs `time`"),
        ("\"arm + age\"", "\"days ~ arm\"", 57, "no outcome"),
        ("where = \"died\"", "were = \"died\"", 58, "did you mean \"where\"?"),
    ];
    for (right, wrong, line, part) in cases {
        assert!(FULL_PLAN.contains(right), "{right}");
        let error = Plan::parse(&FULL_PLAN.replacen(right, wrong, 1)).expect_err(wrong);
        let mistakes = Vec::from_iter(error.mistakes());
        assert!(
            matches!(mistakes[..], [(at, it)] if at == line && it.contains(part)),
            "{wrong}: {error}"
        );
    }
}

#[test]
fn mistakes_that_do_not_follow_from_each_other_come_together() {
    let text = FULL_PLAN.replace("ln(kg)", "ln(g)").replace("\"cox\"", "\"Cox\"");
    let error = Plan::parse(&text.replace("group\", aliases", "group\", alias")).unwrap_err();
    assert_eq!(Vec::from_iter(error.mistakes().map(|it| it.0)), [17, 25, 54]);
}

#[test]
fn a_derived_level_may_be_spelled_as_a_code_for_missing() {
    let plan = plan(&FULL_PLAN.replace("old", "unknown"));
    let levels = Scale::Levels(vec!["young".into(), "unknown".into()]);
    assert_eq!(plan.design().variables[6].scale, levels);
}

#[test]
fn a_cycle_is_named_whole() {
    let derived = |name, from| format!("{name} = {{ type = 'boolean', from = '{from}' }}\n");
    let text = [("x", "a"), ("a", "b"), ("b", "NOT c"), ("c", "a")].map(|it| derived(it.0, it.1));
    let message = Plan::parse(&declaring(&text.concat())).unwrap_err().to_string();
    assert_says(&message, &["line 4: ", r#""a" needs "b" needs "c" needs "a""#]);
}

#[test]
fn a_plan_past_its_limits_is_refused() {
    let long = format!("{SMALL_PLAN}#{}", "x".repeat(limits::PLAN_BYTES));
    let variable = |at| format!("v{at} = {{ type = 'boolean' }}\n");
    let wide = declaring(&String::from_iter((0..=limits::VARIABLES).map(variable)));
    let deep = format!("version = {}", "[".repeat(100_000));
    for (text, part) in [(long, "past the limit"), (wide, "at most 256"), (deep, "not TOML")] {
        assert_says(&Plan::parse(&text).unwrap_err().to_string(), &[part]);
    }
}

#[test]
fn terms_are_in_the_order_of_r() {
    let cases = [
        ("y ~ a * b + c", "a b c a:b"),
        ("y ~ a*b*c", "a b c a:b a:c b:c a:b:c"),
        ("y ~ b:a + a + b + a:b", "a b b:a"),
        ("y ~ (a + b):(c + d)", "a:c a:d b:c b:d"),
        ("y ~ a * b:c", "a b:c a:b:c"),
        ("y ~ a:a + 1", "a"),
        ("`y 1` ~ `a + b` + wt.loss", "a + b wt.loss"),
        ("~ a", "a"),
        ("y ~ 1", ""),
    ];
    for (text, expected) in cases {
        let terms = Formula::parse(text).unwrap().terms;
        assert_eq!(Vec::from_iter(terms.iter().map(|it| it.join(":"))).join(" "), expected);
    }
    let deep = "(".repeat(100_000);
    for text in ["y ~ a - 1", "y ~ a +", "y ~ (a", "y ~ a ~ b", "y ~ `a", "a*b*c*d*e*f*g", &deep] {
        assert!(Formula::parse(text).is_err(), "{text}");
    }
}

#[test]
fn variables_that_share_a_column_or_derive_from_one_are_related() {
    let plan = plan(
        r#"version = 1
        analyses = [{ name = "All", kind = "describe", variables = ["a"] }]
        sites.north.c.column = "B"
        [variables]
        a = { type = "number", min = 0, max = 9 }
        b = { type = "number", min = 0, max = 9 }
        c = { type = "number", min = 0, max = 9 }
        day = { type = "date" }
        d = { type = "number", min = 0, max = 9, from = "a + (day - DATE '2020-01-01')" }"#,
    );
    assert_eq!(plan.sources(), [vec![], vec![], vec![1], vec![4, 0], vec![]]);
}
