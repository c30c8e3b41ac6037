use crate::exact::decimal;
use crate::probe::{Census, Filter, RowSet};
use crate::{Design, Withheld};

/// The most small cells that are named for one table.
const NAMED: usize = 20;

/// What the guards must know of an analysis.
pub(crate) struct Needs {
    /// The rows that it uses. They hold those of each part.
    pub(crate) used: RowSet,
    pub(crate) parts: Vec<Part>,
}

/// Totals that are opened or withheld together: a model, some curves, or one variable's table.
pub(crate) struct Part {
    /// The rows that are added up, in each group.
    pub(crate) rows: Census,
    /// The variables that are added up over them.
    pub(crate) variables: Vec<usize>,
    /// The cells within those rows.
    pub(crate) cells: Vec<Census>,
    /// For a table, the rows of each group that lack its variable.
    pub(crate) missing: Option<Census>,
}

/// The cells of a variable, within each cell of `rows`.
pub(crate) fn variable_cells(design: &Design, rows: &Census, variable: usize) -> Vec<Census> {
    if !design.levels(variable).is_empty() {
        let axes = rows.axes.iter().map(|axis| axis.variable).filter(|&it| it != variable);
        return vec![Census::new(design, &rows.set, axes.chain([variable]))];
    }
    let (min, max) = design.range(variable);
    let values = [min, max].into_iter().chain((min < 0 && 0 < max).then_some(0));
    values.map(|value| rows.clone().only(Filter::IsNot(variable, value))).collect()
}

/// Names the cells of a census that are small.
pub(super) fn small_cells(design: &Design, census: &Census, small: &[bool]) -> Vec<String> {
    let is = |variable: usize, verb: &str, value: i64| {
        let level = design.levels(variable).get(value as usize).cloned();
        let value = level.unwrap_or_else(|| decimal(value, design.decimals(variable)).to_string());
        format!("{} {verb} {value}", design.name(variable))
    };
    let name = |mut cell: usize| {
        let mut clauses = Vec::new();
        for axis in census.axes.iter().rev() {
            clauses.insert(0, is(axis.variable, "is", (cell % axis.len) as i64));
            cell /= axis.len;
        }
        clauses.extend(census.filters.iter().map(|&filter| match filter {
            Filter::Is(variable, value) => is(variable, "is", value),
            Filter::IsNot(variable, value) => is(variable, "is not", value),
        }));
        match clauses.is_empty() {
            true => "all the rows that it would use".into(),
            false => format!("rows where {}", clauses.join(" and ")),
        }
    };
    (0..small.len()).filter(|&cell| small[cell]).take(NAMED + 1).map(name).collect()
}

pub(super) fn few(design: &Design) -> String {
    format!("fewer than {} rows, in all or at all the sites but one", design.min_cell)
}

/// The verdict on a part with these small cells.
pub(super) fn verdict(design: &Design, mut small_cells: Vec<String>) -> Option<Withheld> {
    let reason = match small_cells.len() {
        0 => return None,
        1 => "A cell has".into(),
        2..=NAMED => format!("{} cells each have", small_cells.len()),
        _ => format!("Over {NAMED} cells each have"),
    };
    small_cells.truncate(NAMED);
    Some(Withheld {
        reason: format!("{reason} {}.", few(design)),
        small_cells,
        remedy: "Join rare levels or groups, widen the condition, or leave the variable out."
            .into(),
    })
}
