//! The tables that go with survival curves.

use quintet_analysis::{Curve, Point, Quantile, Survival};

use super::section::Section;
use super::table::{Row, Table};
use crate::numbers::{self, NONE, count, fixed, percent, plain, round_values};
use crate::text::{by_clause, group};

const MOST_MARKS: usize = 8;

/// The times at which numbers at risk are given. A life table has them only where its bins start.
pub(crate) fn marked_times(survival: &Survival) -> Vec<f64> {
    let (start, end) = span(survival);
    if !survival.life_table {
        return round_values(start, end, MOST_MARKS);
    }
    let mut starts: Vec<_> =
        survival.groups.iter().flat_map(|it| &it.at_risk).map(|it| it.time).collect();
    starts.retain(|it| it.is_finite());
    starts.sort_by(f64::total_cmp);
    starts.dedup_by(|next, kept| *next - *kept <= (end - start) / (MOST_MARKS + 4) as f64);
    starts
}

/// From where the first curve starts to where the last one ends.
pub(crate) fn span(survival: &Survival) -> (f64, f64) {
    let firsts = survival.groups.iter().filter_map(|it| Some(it.at_risk.first()?.time));
    let ends = survival.groups.iter().map(|it| it.end);
    let start = firsts.filter(|it| it.is_finite()).fold(0.0, f64::min);
    (start, ends.filter(|it| it.is_finite()).fold(start, f64::max))
}

pub(super) fn section(survival: &Survival) -> Section {
    let Survival { time, event, by, .. } = survival;
    let kind =
        if survival.life_table { "An actuarial life table" } else { "A Kaplan-Meier estimate" };
    let paragraphs = vec![format!(
        "{kind}{}, with “{time}” as the time and “{event}” as the event.",
        by_clause(by)
    )];
    if survival.groups.is_empty() {
        return Section {
            paragraphs: [paragraphs, vec!["There are no figures to show.".into()]].concat(),
            ..Section::default()
        };
    }
    let details =
        if survival.life_table { life_table(survival) } else { at_marked_times(survival) };
    Section {
        paragraphs,
        tables: vec![medians(survival)],
        details: vec![details],
        ..Section::default()
    }
}

fn medians(survival: &Survival) -> Table {
    let title =
        format!("Median {}{}", survival.time, if survival.life_table { "" } else { " (95% CI)" });
    let caption = format!("Events and median survival{}", by_clause(&survival.by));
    let mut table = Table::new(
        caption,
        &[survival.by.as_deref().unwrap_or("Group"), "Rows", "Events, n (%)", &title],
    );
    let row = |curve: &Curve| {
        let mut median = curve.median.map_or("not reached".into(), numbers::quantile);
        if !survival.life_table && curve.median_low.or(curve.median_high).is_some() {
            let [low, high] = [curve.median_low, curve.median_high]
                .map(|it| it.map_or("not reached".into(), plain));
            median += &format!(" ({low} to {high})");
        }
        let events = format!("{} ({})", count(curve.events), percent(curve.events, curve.count));
        Row::new(group(&curve.level), [count(curve.count), events, median])
    };
    table.bodies = vec![survival.groups.iter().map(row).collect()];
    table.notes.extend(survival.test.as_ref().map(numbers::test));
    if survival.groups.iter().any(|it| matches!(it.median, Some(Quantile::Within { .. }))) {
        table.notes.push("A median is given as the bin that holds it.".into());
    }
    table
}

const SURVIVAL: &str = "Survival, % (95% CI)";

fn share(point: &Point) -> String {
    let [survival, low, high] =
        [point.survival, point.low, point.high].map(|it| fixed(100.0 * it, 1));
    format!("{survival} ({low} to {high})")
}

fn under_level(curve: &Curve, rows: impl Iterator<Item = Row>) -> Vec<Row> {
    match &curve.level {
        Some(level) => [Row::new(level, [])].into_iter().chain(rows.map(Row::indented)).collect(),
        None => rows.collect(),
    }
}

fn life_table(survival: &Survival) -> Table {
    let caption = format!("Life table{}", by_clause(&survival.by));
    let mut table = Table::new(caption, &[&survival.time, "At risk", "Events", SURVIVAL]);
    let row = |point: &Point| {
        let bin =
            format!("{} to under {}", point.start.map_or(NONE.into(), plain), plain(point.time));
        Row::new(bin, [count(point.at_risk), count(point.events), share(point)])
    };
    table.bodies =
        survival.groups.iter().map(|it| under_level(it, it.curve.iter().map(row))).collect();
    table
        .notes
        .push("The number at risk is at the start of each bin, and survival is at its end.".into());
    table
}

fn at_marked_times(survival: &Survival) -> Table {
    let caption = format!("Survival over time{}", by_clause(&survival.by));
    let mut table = Table::new(caption, &[&survival.time, "At risk", "Events so far", SURVIVAL]);
    let times = marked_times(survival);
    for curve in &survival.groups {
        let row = |&time: &f64| {
            let past = &curve.curve[..curve.curve.partition_point(|it| it.time <= time)];
            let at_risk = curve.at_risk_at(time).map_or(NONE.into(), count);
            let events = count(past.iter().map(|it| it.events).sum());
            Row::new(plain(time), [at_risk, events, past.last().map_or("100.0".into(), share)])
        };
        table.bodies.push(under_level(curve, times.iter().filter(|&&it| it <= curve.end).map(row)));
    }
    table
}
