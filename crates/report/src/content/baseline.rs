//! The baseline table, with a column for each group.

use quintet_analysis::{Described, Description, Quantile, Summary};

use super::section::{Notice, Section};
use super::table::{Row, Table};
use crate::numbers::{self, NONE, count, fixed, guarded, percent};
use crate::text::{by_clause, group, list, parts};

/// More columns of figures than this would not fit across a printed page.
const MOST_COLUMNS: usize = 4;

/// A group's place, or `None` for all groups together.
type Column = Option<usize>;

pub(super) fn section(description: &Description) -> Section {
    let Description { by, groups, variables } = description;
    let has_overall = groups.len() > 1 && variables.iter().any(|it| it.overall.is_some());
    let columns: Vec<_> =
        has_overall.then_some(None).into_iter().chain((0..groups.len()).map(Some)).collect();
    let is_compared =
        variables.iter().any(|it| it.test.is_some() || it.standardised_difference.is_some());
    let table = |(part, these): (String, &[Column])| {
        let is_last = these.last() == columns.last();
        let mut table =
            Table::new(format!("Characteristics{}{part}", by_clause(by)), &["Variable"]);
        table.head.extend(these.iter().map(|&column| title(description, column)));
        if is_last && is_compared {
            table.head.extend([vec!["p".into()], vec!["SMD".into()]]);
        }
        table.bodies = variables.iter().map(|it| rows(it, these, is_last && is_compared)).collect();
        table.notes = if is_last { notes(description) } else { Vec::new() };
        table
    };

    let names: Vec<_> = variables.iter().map(|it| &it.name).collect();
    let mut paragraphs = vec![format!("A description of {}{}.", list(&names), by_clause(by))];
    if groups.is_empty() && variables.iter().all(|it| it.withheld.is_none()) {
        paragraphs.push("There are no figures to show.".into());
    }
    let withheld = |it: &Described| Some(Notice::withheld(&it.name, it.withheld.as_ref()?));
    Section {
        paragraphs,
        tables: parts(&columns, MOST_COLUMNS).into_iter().map(table).collect(),
        notices: variables.iter().filter_map(withheld).collect(),
        ..Section::default()
    }
}

fn title(description: &Description, column: Column) -> Vec<String> {
    let (name, rows) = match column.map(|at| &description.groups[at]) {
        Some(it) => (group(&it.level), it.count),
        None => (
            "Overall",
            description.groups.iter().try_fold(0u64, |sum, it| sum.checked_add(it.count?)),
        ),
    };
    [name.into()].into_iter().chain(rows.map(|rows| format!("n = {}", count(rows)))).collect()
}

fn rows(variable: &Described, columns: &[Column], is_compared: bool) -> Vec<Row> {
    let name = &variable.name;
    if variable.withheld.is_some() {
        return vec![Row::new(name, columns.iter().map(|_| "withheld".into()))];
    }
    let summary =
        |column: &Column| column.map_or(variable.overall.as_ref(), |at| variable.groups.get(at));
    let row = |label: &str, cell: &dyn Fn(&Summary) -> Option<String>| {
        let cells = columns.iter().map(|it| summary(it).and_then(cell).unwrap_or(NONE.into()));
        Row::new(label, cells).indented()
    };

    let mut rows = Vec::new();
    if let Some(decimals) = variable.decimals {
        let places = mean_places(variable, decimals);
        rows.push(Row::new(name, columns.iter().map(|_| String::new())));
        rows.push(row("Mean (SD)", &|it| {
            Some(format!(
                "{} ({})",
                fixed(it.mean?, places),
                fixed(it.std_dev.unwrap_or(f64::NAN), places)
            ))
        }));
        if variable.groups.iter().any(|it| it.quartiles.is_some()) {
            rows.push(row("Median [IQR]", &|it| {
                let [lower, median, upper] = it.quartiles?.map(numbers::quantile);
                Some(format!("{median} [{lower}, {upper}]"))
            }));
        }
    } else {
        rows.push(Row::new(format!("{name}, n (%)"), columns.iter().map(|_| String::new())));
        let levels = variable.groups.iter().map(|it| &it.counts).max_by_key(|it| it.len());
        for (at, (level, _)) in levels.into_iter().flatten().enumerate() {
            rows.push(row(level, &|it| {
                let (_, rows) = it.counts.get(at)?;
                Some(format!("{} ({})", count(*rows), percent(*rows, it.count)))
            }));
        }
    }
    if variable.groups.iter().any(|it| it.missing.is_none()) {
        rows.push(row("Rows with a value", &|it| Some(count(it.count))));
    } else if variable.groups.iter().any(|it| it.missing != Some(0)) {
        rows.push(row("Missing, n", &|it| Some(guarded(it.missing))));
    }
    if is_compared {
        rows[0].cells.push(variable.test.as_ref().map_or(NONE.into(), |it| numbers::p_value(it.p)));
        rows[0].cells.push(fixed(variable.standardised_difference.unwrap_or(f64::NAN), 2));
    }
    rows
}

/// One place more than the values have, but no more than three digits of the deviation.
fn mean_places(variable: &Described, decimals: u32) -> usize {
    let deviations = variable.groups.iter().filter_map(|it| it.std_dev);
    let needed = deviations.map(|it| numbers::places(it / 10.0)).max();
    needed.unwrap_or(usize::MAX).min(decimals as usize + 1)
}

fn notes(description: &Description) -> Vec<String> {
    let variables = &description.variables;
    let summaries = || variables.iter().flat_map(|it| &it.groups);
    let mut tests: Vec<_> =
        variables.iter().filter_map(|it| Some(&it.test.as_ref()?.name)).collect();
    tests.sort();
    tests.dedup();
    let tests_note = format!("p is from {}.", list(&tests));
    let mut quartiles = summaries().flat_map(|it| it.quartiles).flatten();
    let is_standardised = variables.iter().any(|it| it.standardised_difference.is_some());
    let notes = [
        (summaries().any(|it| it.mean.is_some()), "SD is the standard deviation."),
        (summaries().any(|it| it.quartiles.is_some()), "IQR gives the lower and upper quartiles."),
        (
            quartiles.any(|it| matches!(it, Quantile::Within { .. })),
            "A median or quartile is given as the bin that holds it.",
        ),
        (summaries().any(|it| !it.counts.is_empty()), "Percentages are of the rows with a value."),
        (
            summaries().any(|it| it.missing.is_none()),
            "Missing rows are not counted where that could give a few rows away.",
        ),
        (!tests.is_empty(), &tests_note),
        (
            is_standardised,
            match description.groups.len() {
                2 => "SMD is the absolute standardised difference.",
                _ => {
                    "SMD is the absolute standardised difference, averaged over all pairs of groups."
                }
            },
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()).collect()
}
