//! Words and limits for a study as a whole.

use crate::probe::Asking;
use crate::{Design, Flaw, Load, limits};

pub(crate) fn general(design: &Design) -> Vec<String> {
    let counts = "How many rows there are, how many were dropped as incomplete, and how many each \
                  analysis loses to its condition and to missing values";
    if design.min_cell == 1 {
        return vec![
            format!("{counts}."),
            "No cell is tested, so a total may be of one row.".into(),
        ];
    }
    let tests = format!(
        "Before any total, whether each cell is small: whether it has from 1 to {} rows, in all or \
         at all the sites but one.",
        design.min_cell - 1
    );
    match design.allow_overlaps {
        true => vec![tests, format!("{counts}, however few.")],
        false => vec![
            tests,
            "Whether two sets of rows that are added up or counted differ by a small cell.".into(),
            format!("{counts}, unless that is a small cell."),
        ],
    }
}

/// `asked` has each analysis's part, or none while the guards ask.
pub(crate) fn purpose(design: &Design, asked: &[Asking]) -> String {
    let names = |wants: fn(&Asking) -> bool| {
        let analyses = design.analyses.iter().zip(asked).filter(|(_, it)| wants(it));
        analyses.map(|(it, _)| format!("{:?}", it.name)).collect::<Vec<_>>().join(", ")
    };
    match (names(|it| !it.totals.is_empty()).as_str(), names(|it| !it.tests.is_empty()).as_str()) {
        ("", "") => "tests for small cells".into(),
        (totals, "") => format!("totals for {totals}"),
        ("", tests) => format!("tests for small bins in {tests}"),
        (totals, tests) => format!("totals for {totals}, and tests for small bins in {tests}"),
    }
}

pub(crate) fn check(forecast: &[Load]) -> Result<(), Flaw> {
    let refuse = |count: usize, what: &str, limit: usize| match count <= limit {
        true => Ok(()),
        false => Err(Flaw::new(format!(
            "one round could take {count} {what}, and the limit is {limit}; ask for fewer analyses, \
             variables or groups, or for wider steps"
        ))),
    };
    forecast.iter().try_for_each(|round| {
        refuse(round.cells, "cells", limits::CELLS)?;
        refuse(round.totals, "totals", limits::TOTALS)
    })
}
