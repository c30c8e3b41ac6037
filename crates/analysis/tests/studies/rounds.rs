//! The contract between an inquiry and its caller.

use quintet_analysis::{Batch, Error, Inquiry, Kind, Pooled, Tally};

use crate::study::{Study, noise};

fn all_kinds(rows: usize) -> Study {
    let mut study = Study::guarded(rows);
    let x = study.number("x", -1 << 40, 1 << 40, |row| noise(1, row, 1 << 30) - (1 << 29));
    let time = study
        .stepped("time", 300, 20, |row| noise(2, row, 200 + noise(1, row, 1 << 30) / (1 << 24)));
    let (event, arm) = (
        study.boolean("died", |row| noise(3, row, 3) > 0),
        study.category("arm", 2, |row| row % 2),
    );
    let terms = || vec![vec![x], vec![arm], vec![x, arm]];
    study.describe(None, &[x, time, event], Some(arm));
    study.analyse(None, Kind::Linear { outcome: time, terms: terms() });
    study.analyse(None, Kind::Logistic { outcome: event, terms: terms() });
    study.analyse(None, Kind::Survival { time, event, by: Some(arm) });
    study.analyse(None, Kind::Cox { time, event, terms: terms() });
    study
}

#[test]
fn an_answer_does_not_depend_on_how_rows_are_split() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Inquiry, Tally)>();
    let mut study = all_kinds(5000);
    study.sites = 1;
    let mut inquiry = Inquiry::new(&study.design, 1).unwrap();
    while inquiry.question().is_some() {
        let (whole, mut merged) = (study.answer(&inquiry, 0).unwrap(), inquiry.tally());
        for part in (0..7).rev() {
            let mut tally = inquiry.tally();
            let share =
                |column: &Vec<i64>| column.iter().rev().skip(part).step_by(7).copied().collect();
            inquiry.add(
                &mut tally,
                &Batch { columns: study.columns.iter().map(share).collect(), dropped: 0 },
            );
            merged.merge(tally);
        }
        assert_eq!(inquiry.answer(merged).unwrap(), whole);
        inquiry.accept(&Pooled::in_clear(&[whole], 5)).unwrap();
    }
    let json = serde_json::to_value(inquiry.findings()).unwrap();
    assert!([1, 2, 4].iter().all(|&at| json["analyses"][at]["terms"]["x:arm[b]"]["p"].is_f64()));
}

#[test]
fn a_site_with_no_rows_changes_nothing() {
    let study = all_kinds(600);
    let mut inquiry = Inquiry::new(&study.design, 4).unwrap();
    while inquiry.question().is_some() {
        let mut answers: Vec<_> =
            (0..3).map(|site| study.answer(&inquiry, site).unwrap()).collect();
        answers.push(inquiry.answer(inquiry.tally()).unwrap());
        inquiry.accept(&Pooled::in_clear(&answers, 5)).unwrap();
    }
    assert_eq!(inquiry.findings().analyses, study.run().findings.analyses);
}

#[test]
fn no_rows_at_all_give_no_figures() {
    let run = all_kinds(0).run();
    assert_eq!((run.findings.rows, run.withheld()), (Some(0), vec![false; 5]));
    assert_eq!(run.json[4]["failure"]["kind"], "too_few_rows");
}

#[test]
fn what_breaks_the_contract_is_an_error() {
    let mut study = all_kinds(600);
    study.design.min_cell = 1;
    let mut inquiry = Inquiry::new(&study.design, 3).unwrap();
    let mut broken = study.clone();
    broken.columns[3][0] = 2;
    assert_eq!(broken.answer(&inquiry, 0), Err(Error::BadBatch));
    broken.columns.pop();
    assert_eq!(broken.answer(&inquiry, 0), Err(Error::BadBatch));

    let (stale, pooled) =
        (inquiry.tally(), Pooled::in_clear(&[study.answer(&inquiry, 0).unwrap()], 1));
    let mut wrong = pooled.clone();
    wrong.totals[0] = (-1).into();
    assert_eq!(inquiry.accept(&wrong), Err(Error::Inconsistent));
    wrong.totals.pop();
    assert_eq!(inquiry.accept(&wrong), Err(Error::WrongQuestion));
    inquiry.accept(&pooled).unwrap();
    assert_eq!(inquiry.answer(stale), Err(Error::WrongQuestion));
}

#[test]
fn too_many_rows_are_refused_at_one_site_or_in_all() {
    let mut study = all_kinds(600);
    (study.design.min_cell, study.design.max_rows) = (1, 199);
    let inquiry = Inquiry::new(&study.design, 3).unwrap();
    assert_eq!(study.answer(&inquiry, 0), Err(Error::TooManyRows { max_rows: 199 }));
    study.design.max_rows = 599;
    let mut inquiry = Inquiry::new(&study.design, 3).unwrap();
    let answers: Vec<_> = (0..3).map(|site| study.answer(&inquiry, site).unwrap()).collect();
    assert_eq!(
        inquiry.accept(&Pooled::in_clear(&answers, 1)),
        Err(Error::TooManyRows { max_rows: 599 })
    );
}
