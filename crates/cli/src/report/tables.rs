use quintet_stats::{ColumnReport, Estimate, Figures, Fit, PairReport, View};

use super::figure::figure;
use super::group_name;
use crate::terminal::Align::{Left, Point, Right};
use crate::terminal::{counted, grid};

/// The tables that `quintet stats` prints.
pub fn statistics_as_text(shown: &View) -> String {
    if shown.groups.is_empty() {
        return figures(&shown.overall);
    }
    let groups = shown.groups.iter().map(|group| (group_name(group.level), &group.figures));
    let sections = [("all rows".to_string(), &shown.overall)].into_iter().chain(groups);
    let sections = sections.map(|(title, it)| format!("== {title} ==\n{}", figures(it)));
    sections.collect::<Vec<_>>().join("\n\n")
}

fn figures(figures: &Figures) -> String {
    let mut tables = vec![columns(figures.columns)];
    tables.extend((!figures.pairs.is_empty()).then(|| pairs(figures.pairs)));
    tables.extend(figures.fit.iter().flatten().map(fit));
    tables.join("\n\n")
}

fn columns(columns: &[ColumnReport]) -> String {
    grid(
        [
            ("column", Left),
            ("count", Right),
            ("sum", Point),
            ("mean", Point),
            ("variance", Point),
            ("std_dev", Point),
        ],
        columns.iter().map(|it| {
            let [mean, variance, std_dev] = [it.mean, it.variance, it.std_dev].map(figure);
            [it.name.clone(), it.count.to_string(), it.sum.to_string(), mean, variance, std_dev]
        }),
    )
}

fn pairs(pairs: &[PairReport]) -> String {
    grid(
        [("a", Left), ("b", Left), ("count", Right), ("covariance", Point), ("correlation", Point)],
        pairs.iter().map(|it| {
            let [covariance, correlation] = [it.covariance, it.correlation].map(figure);
            [it.a.clone(), it.b.clone(), it.count.to_string(), covariance, correlation]
        }),
    )
}

fn fit(fit: &Fit) -> String {
    let row =
        |name: &str, it: &Estimate| [name.into(), figure(Some(it.value)), figure(it.std_error)];
    let rows = fit.coefficients.iter().map(|(name, estimate)| row(name, estimate));
    format!(
        "fit of {:?} on {}, with R squared {}\n{}",
        fit.response,
        counted(fit.count, "row"),
        figure(fit.r_squared),
        grid(
            [("term", Left), ("coefficient", Point), ("std_error", Point)],
            [row("(intercept)", &fit.intercept)].into_iter().chain(rows),
        )
    )
}
