use quintet_analysis::{Description, Figures, Finding, Model, Quantile, Survival, Test};

use super::writer::{Record, record, sheet};

/// Each sheet, with the last word of its file's name. The main one has none.
pub(crate) fn analysis(finding: &Finding) -> Vec<(&'static str, String)> {
    let sheets = match &finding.figures {
        Figures::Describe(it) => description(it),
        Figures::Linear(it) | Figures::Logistic(it) | Figures::Cox(it) => model(finding, it),
        Figures::Survival(it) => survival(it),
    };
    sheets.into_iter().filter_map(|(name, records)| Some((name, sheet(records)?))).collect()
}

fn test(test: Option<&Test>) -> Record {
    let degrees = |at: usize| test.and_then(|it| it.degrees_of_freedom.get(at).copied());
    record!(
        test: test.map(|it| &it.name), statistic: test.map(|it| it.statistic),
        df: degrees(0), df_denominator: degrees(1), p: test.map(|it| it.p),
    )
}

/// The figure itself, or the two ends of its bin.
fn quantile(columns: [&'static str; 3], quantile: Option<Quantile>) -> Record {
    let values = match quantile {
        Some(Quantile::Exact(value)) => [Some(value), None, None],
        Some(Quantile::Within { low, high }) => [None, Some(low), Some(high)],
        None => [None; 3],
    };
    columns.into_iter().zip(values.map(Into::into)).collect()
}

const MEDIAN: [&str; 3] = ["median", "median_bin_low", "median_bin_high"];

/// All groups together have a blank `group`.
fn description(description: &Description) -> Vec<(&'static str, Vec<Record>)> {
    let (mut table, mut histograms) = (Vec::new(), Vec::new());
    for variable in &description.variables {
        for it in variable.overall.iter().chain(&variable.groups) {
            let key = record!(variable: &variable.name, group: it.level.as_ref());
            let quartile = |at: usize| it.quartiles.map(|quartiles| quartiles[at]);
            let row = |level: Option<&(String, u64)>| {
                let figures = record!(
                    count: it.count, missing: it.missing,
                    level: level.map(|(name, _)| name), level_count: level.map(|&(_, rows)| rows),
                    percent: level.map(|&(_, rows)| 100.0 * rows as f64 / it.count as f64),
                    mean: it.mean, std_dev: it.std_dev,
                );
                [
                    key.clone(),
                    figures,
                    quantile(["q1", "q1_bin_low", "q1_bin_high"], quartile(0)),
                    quantile(MEDIAN, quartile(1)),
                    quantile(["q3", "q3_bin_low", "q3_bin_high"], quartile(2)),
                    test(variable.test.as_ref()),
                    record!(standardised_difference: variable.standardised_difference),
                ]
                .concat()
            };
            table.extend(it.counts.is_empty().then(|| row(None)));
            table.extend(it.counts.iter().map(Some).map(row));
            histograms.extend(it.histogram.iter().map(|bin| {
                [key.clone(), record!(low: bin.low, high: bin.high, count: bin.count)].concat()
            }));
        }
    }
    vec![("", table), ("histograms", histograms)]
}

fn model(finding: &Finding, model: &Model) -> Vec<(&'static str, Vec<Record>)> {
    let terms = model.terms.iter().map(|it| {
        let mut row = record!(
            term: &it.name, estimate: it.estimate, std_error: it.std_error,
            statistic: it.statistic, p: it.p, low: it.low, high: it.high,
        );
        if !matches!(finding.figures, Figures::Linear(_)) {
            row.extend(record!(
                ratio: it.ratio.map(|it| it.estimate),
                ratio_low: it.ratio.map(|it| it.low), ratio_high: it.ratio.map(|it| it.high),
            ));
        }
        row
    });
    let mut fit = record!(
        formula: &model.formula, count: finding.count, events: model.events, r_squared: model.r_squared,
        deviance: model.deviance, aic: model.aic, log_likelihood: model.log_likelihood,
    );
    fit.extend(test(model.test.as_ref()));
    vec![
        ("", terms.collect()),
        ("fit", if model.terms.is_empty() { Vec::new() } else { vec![fit] }),
    ]
}

fn survival(survival: &Survival) -> Vec<(&'static str, Vec<Record>)> {
    let (mut groups, mut curves, mut at_risk) = (Vec::new(), Vec::new(), Vec::new());
    for curve in &survival.groups {
        let group = curve.level.as_ref();
        let figures = [
            record!(group: group, count: curve.count, events: curve.events),
            quantile(MEDIAN, curve.median),
            record!(median_low: curve.median_low, median_high: curve.median_high),
            test(survival.test.as_ref()),
        ];
        groups.push(figures.concat());
        curves.extend(curve.curve.iter().map(|it| {
            record!(
                group: group, start: it.start, time: it.time, at_risk: it.at_risk, events: it.events,
                survival: it.survival, low: it.low, high: it.high,
            )
        }));
        at_risk.extend(
            curve.at_risk.iter().map(|it| record!(group: group, time: it.time, at_risk: it.rows)),
        );
    }
    vec![("", groups), ("curves", curves), ("at-risk", at_risk)]
}
