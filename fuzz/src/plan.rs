//! A study's plan file.

use quintet_study::{Plan, check, draft};
use quintet_table::Table;

use crate::target::{allowed, show};
use crate::{Target, parts};

const SMALL_PLAN: &str = include_str!("../../crates/study/src/samples/small.toml");
const FULL_PLAN: &str = include_str!("../../crates/study/src/samples/full.toml");
const TABLE: &str = include_str!("../../crates/study/src/samples/table.csv");

struct Plans;

/// Loads the first part of an input as a plan, and checks the second against it as a table.
pub fn plan() -> Box<dyn Target> {
    Box::new(Plans)
}

impl Target for Plans {
    fn seeds(&self) -> Vec<Vec<u8>> {
        vec![SMALL_PLAN.into(), FULL_PLAN.into(), parts::join(&[FULL_PLAN.into(), TABLE.into()])]
    }

    fn run(&self, input: &[u8]) -> bool {
        let parts = parts::split(input);
        let Some(Ok(text)) = parts.first().map(|it| str::from_utf8(it)) else { return false };
        let plan = match Plan::parse(text) {
            Ok(plan) => plan,
            Err(error) => {
                let lines = 1..=text.split('\n').count();
                assert!(error.mistakes().next().is_some(), "a refusal names no mistake");
                assert!(error.mistakes().all(|it| lines.contains(&it.0)), "a line is not there");
                show(error);
                return false;
            }
        };
        plan.design().check().expect("a plan's design is sound");
        plan.allowances().into_iter().for_each(show);
        let table = parts.get(1).copied();
        let rows = table.unwrap_or(TABLE.as_bytes());
        allowed(check(&plan, None, Table::new(rows))).into_iter().for_each(show);
        if let Some(text) = table.and_then(|it| allowed(draft(Table::new(it)))) {
            let drafted = Plan::parse(&text).expect("a draft is a plan");
            check(&drafted, None, Table::new(rows)).expect("a table fits its draft");
        }
        true
    }
}
