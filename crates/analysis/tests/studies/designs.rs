use quintet_analysis::Kind;

use crate::study::Study;

#[test]
fn a_flaw_names_its_analysis_and_what_to_change() {
    let mut study = Study::guarded(0);
    let (fine, wide) =
        (study.stepped("fine", 330, 10, |_| 0), study.number("wide", 0, 1 << 40, |_| 0));
    let (other, many) =
        (study.number("other", 0, 1 << 40, |_| 0), study.category("many", 20, |_| 0));
    let (more, event) = (study.category("more", 20, |_| 0), study.boolean("event", |_| true));
    study.describe(None, &[wide], None);
    assert_eq!(study.design.check(), Ok(()));
    let cases = [
        (Kind::Describe { variables: vec![fine], by: None }, "has 33 bins", Some(fine)),
        (Kind::Describe { variables: vec![wide], by: Some(fine) }, "as a category", None),
        (Kind::Describe { variables: vec![99], by: None }, "no variable", None),
        (Kind::Survival { time: fine, event, by: None }, "step of 11 or more", Some(fine)),
        (Kind::Survival { time: many, event, by: None }, "must be a number", None),
        (Kind::Cox { time: wide, event, terms: vec![vec![fine]] }, "lower max_rows", Some(wide)),
        (Kind::Logistic { outcome: many, terms: vec![] }, "two levels", None),
        (
            Kind::Linear { outcome: fine, terms: vec![vec![fine]] },
            "both an outcome and a term",
            None,
        ),
        (Kind::Linear { outcome: fine, terms: vec![vec![wide, other]] }, "over 18 digits", None),
        (Kind::Linear { outcome: fine, terms: vec![vec![many, more]] }, "401 coefficients", None),
    ];
    for (kind, words, variable) in cases {
        let flaw = study.clone().analyse(None, kind).design.check().unwrap_err();
        assert!(flaw.message.contains(words), "{flaw}");
        assert_eq!((flaw.analysis, flaw.variable), (Some(1), variable));
    }
}

#[test]
fn a_round_of_too_many_totals_is_refused() {
    let mut study = Study::unguarded(0);
    let (x, by) = (study.stepped("x", 99_999, 1, |_| 0), study.category("by", 11, |_| 0));
    let flaw = study.describe(None, &[x], Some(by)).design.check().unwrap_err();
    assert!(flaw.message.contains("totals, and the limit is 1048576"), "{flaw}");
}
