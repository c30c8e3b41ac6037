use quintet_analysis::{Figures, Findings, Withheld};

use super::writer::{record, sheet};

/// The rows that the study and each analysis used and lost.
pub(crate) fn rows(findings: &Findings) -> String {
    let row = |analysis: &str, which: &str, rows: Option<u64>| record!(analysis: analysis, rows_that: which, count: rows);
    let mut records = vec![
        row("", "were pooled", findings.rows),
        row("", "were dropped as incomplete", findings.dropped),
    ];
    for finding in &findings.analyses {
        records.push(row(&finding.name, "were used", finding.count));
        records.extend(finding.lost.iter().map(|it| row(&finding.name, &it.reason, it.rows)));
    }
    sheet(records).unwrap_or_default()
}

/// What was withheld or could not be fitted, if anything.
pub(crate) fn absent(findings: &Findings) -> Option<String> {
    let mut records = Vec::new();
    for finding in &findings.analyses {
        let row = |variable: &str, result: &str, reason: &str, cells: &[String], remedy: &str| {
            record!(
                analysis: &finding.name, variable: variable, result: result, reason: reason,
                small_cells: &cells.join("; "), remedy: remedy,
            )
        };
        let withheld = |variable: &str, it: &Withheld| {
            row(variable, "withheld", &it.reason, &it.small_cells, &it.remedy)
        };
        match (&finding.withheld, &finding.figures) {
            (Some(it), _) => records.push(withheld("", it)),
            (_, Figures::Describe(description)) => {
                let variables = description.variables.iter();
                records.extend(
                    variables.filter_map(|it| Some(withheld(&it.name, it.withheld.as_ref()?))),
                );
            }
            (_, Figures::Linear(model) | Figures::Logistic(model) | Figures::Cox(model)) => {
                records.extend(
                    model.failure.iter().map(|it| row("", "not fitted", &it.message, &[], "")),
                );
            }
            (_, Figures::Survival(_)) => {}
        }
    }
    sheet(records)
}
