//! The table of a linear, logistic or Cox model.

use quintet_analysis::{Coefficient, Figures, Finding, Model};

use super::section::{Notice, Section};
use super::table::{Row, Table};
use crate::numbers::{self, NONE, coefficient_places, counted, fixed};
use crate::text::list;

/// What the model's table and plot show of each term.
pub(crate) fn effect_name(figures: &Figures) -> &'static str {
    match figures {
        Figures::Logistic(_) => "Odds ratio",
        Figures::Cox(_) => "Hazard ratio",
        _ => "Coefficient",
    }
}

/// Spells `race[black]` as "race: black vs white". Any other term keeps its name.
pub(crate) fn term_name(model: &Model, term: &Coefficient) -> String {
    let contrast = |(variable, reference): &(String, String)| {
        let level = term.name.strip_prefix(variable)?.strip_prefix('[')?.strip_suffix(']')?;
        let is_alone = !model.formula.contains(&format!("{variable}:")) || !level.contains("]:");
        (is_alone && level != reference).then(|| format!("{variable}: {level} vs {reference}"))
    };
    model.references.iter().find_map(contrast).unwrap_or_else(|| term.name.clone())
}

pub(super) fn section(finding: &Finding, model: &Model) -> Section {
    let Model { formula, outcome, .. } = model;
    let mut paragraphs = vec![match (&finding.figures, &model.time) {
        (Figures::Cox(_), Some(time)) => format!(
            "Cox regression on {}, stratified by site, with “{time}” as the time and “{outcome}” as the event.",
            formula.trim_start_matches(['~', ' '])
        ),
        (Figures::Logistic(_), _) => format!("Logistic regression: {formula}."),
        _ => format!("Linear regression: {formula}."),
    }];
    let sizes = [(finding.count, "row"), (model.events, "event")];
    let sizes: Vec<_> =
        sizes.iter().filter_map(|&(count, noun)| Some(counted(count?, noun))).collect();
    if !sizes.is_empty() {
        paragraphs.push(format!("It has {}.", list(&sizes)));
    }
    let failure = model.failure.iter().map(|failure| Notice {
        heading: "This model could not be fitted".into(),
        reason: failure.message.clone(),
        small_cells: Vec::new(),
        remedy: None,
    });
    Section {
        paragraphs,
        tables: (!model.terms.is_empty()).then(|| table(finding, model)).into_iter().collect(),
        notices: failure.collect(),
        ..Section::default()
    }
}

fn table(finding: &Finding, model: &Model) -> Table {
    let is_linear = matches!(finding.figures, Figures::Linear(_));
    let effect = effect_name(&finding.figures);
    let (caption, interval) =
        (format!("{effect}s for {}", model.outcome), format!("{effect} (95% CI)"));
    let mut table = match is_linear {
        true => Table::new(caption, &["Term", &interval, "SE", "t", "p"]),
        false => Table::new(caption, &["Term", &interval, "Coefficient", "SE", "p"]),
    };
    let row = |term: &Coefficient| {
        let [estimate, error] =
            [term.estimate, term.std_error].map(|it| fixed(it, coefficient_places(term)));
        let [first, second, third] = match term.ratio {
            _ if is_linear => [numbers::effect(term), error, fixed(term.statistic, 2)],
            Some(_) => [numbers::effect(term), estimate, error],
            None => [NONE.into(), estimate, error],
        };
        Row::new(term_name(model, term), [first, second, third, numbers::p_value(term.p)])
    };
    table.bodies = vec![model.terms.iter().map(row).collect()];
    table.notes = notes(model);
    table
}

fn notes(model: &Model) -> Vec<String> {
    let fit = [("R²", model.r_squared, 3), ("Deviance", model.deviance, 1), ("AIC", model.aic, 1)];
    let fit = fit
        .iter()
        .filter_map(|&(name, value, places)| Some(format!("{name} = {}.", fixed(value?, places))));
    let mut notes: Vec<_> = fit.chain(model.test.as_ref().map(numbers::test)).collect();
    if !model.references.is_empty() {
        let levels: Vec<_> =
            model.references.iter().map(|(name, level)| format!("{name} is {level}")).collect();
        notes.push(format!("At the reference, {}.", list(&levels)));
    }
    notes.push("A number's effect is for one unit more. CI is the confidence interval, and SE the coefficient's standard error.".into());
    notes
}
