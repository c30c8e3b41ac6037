//! The sites, and the rows that each analysis used and lost.

use quintet_analysis::{Figures, Finding};

use super::section::{Outcome, Section};
use super::table::{Row, Table};
use crate::numbers::{NONE, counted, guarded};
use crate::report::Report;
use crate::text::list;

pub(crate) fn subtitle(report: &Report) -> String {
    let kind = if report.fingerprint.is_some() { "Pooled study" } else { "Simulated pooled study" };
    let rows = report.findings.rows.map(|rows| format!(" and {}", counted(rows, "row")));
    format!("{kind} of {}{}", counted(report.sites.len() as u64, "site"), rows.unwrap_or_default())
}

pub(crate) fn overview(report: &Report) -> Section {
    let findings = &report.findings;
    let rows = findings.rows.map_or("rows".into(), |rows| counted(rows, "row"));
    let mut sentences = vec![format!("The {rows} came from {}.", list(&report.sites))];
    match findings.dropped {
        Some(0) => {}
        Some(rows) => {
            sentences.push(format!("The sites first dropped {}.", counted(rows, "incomplete row")))
        }
        None => sentences.push("Whether any were first dropped as incomplete is not shown.".into()),
    }
    if !report.analysts.is_empty() {
        sentences.push(format!("Taking part with no table: {}.", list(&report.analysts)));
    }

    let mut table = Table::new("Rows used by each analysis", &["Analysis", "Rows", "Result"]);
    table.ends_in_words = true;
    table.bodies = findings.analyses.iter().map(account).collect();
    let hidden = guarded(None);
    if findings.rows.is_none() || table.bodies.iter().flatten().any(|row| row.cells[0] == hidden) {
        table
            .notes
            .push("A count is not shown if it is small, or would give a small one away.".into());
    }
    Section {
        heading: "Sites and rows".into(),
        paragraphs: vec![sentences.join(" ")],
        tables: vec![table],
        ..Section::default()
    }
}

fn account(finding: &Finding) -> Vec<Row> {
    let result = match (Outcome::of(finding), &finding.figures) {
        (Outcome::Withheld, _) => {
            return vec![Row::new(&finding.name, [NONE.into(), "Withheld".into()])];
        }
        (Outcome::NotFitted, _) => "Not fitted".into(),
        (_, Figures::Describe(it)) if it.variables.iter().any(|it| it.withheld.is_some()) => {
            let withheld = it.variables.iter().filter(|it| it.withheld.is_some()).count();
            format!("{withheld} of {} variables withheld", it.variables.len())
        }
        _ => "Complete".into(),
    };
    let lost = finding.lost.iter().map(|loss| {
        Row::new(format!("Left out: rows that {}", loss.reason), [guarded(loss.rows)]).indented()
    });
    [Row::new(&finding.name, [guarded(finding.count), result])].into_iter().chain(lost).collect()
}
