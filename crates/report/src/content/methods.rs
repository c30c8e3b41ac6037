//! How the figures came about.

use super::section::{Outcome, Section};
use crate::numbers::counted;
use crate::report::Report;
use crate::text::list;

pub(crate) fn methods(report: &Report) -> Section {
    let mut paragraphs = vec![statistics(report), pooling(report), guards(report)];
    paragraphs.extend(
        report.fingerprint.iter().map(|it| format!("Every party approved the fingerprint {it}.")),
    );
    Section { heading: "Methods".into(), paragraphs, ..Section::default() }
}

/// Each sentence stands once, and only for analyses that gave figures.
fn statistics(report: &Report) -> String {
    let with = |wanted: Outcome| {
        report.findings.analyses.iter().filter(move |it| Outcome::of(it) == wanted)
    };
    let mut sentences = Vec::new();
    for sentence in with(Outcome::Shown).flat_map(|it| it.method.split_inclusive(". ")) {
        let sentence = sentence.trim().to_owned();
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    if !sentences.is_empty() {
        sentences.push(
            "No missing value was imputed, and no p-value is adjusted for multiple tests.".into(),
        );
    }
    for (outcome, words) in [(Outcome::Withheld, "withheld"), (Outcome::NotFitted, "not fitted")] {
        let names: Vec<_> = with(outcome).map(|it| format!("“{}”", it.name)).collect();
        if !names.is_empty() {
            sentences.push(format!("Planned but {words}: {}.", list(&names)));
        }
    }
    sentences.join(" ")
}

fn pooling(report: &Report) -> String {
    let setting = match report.fingerprint {
        Some(_) => "No row left its site.",
        None => {
            "This was a simulation: one process read every table and played every party, with real keys."
        }
    };
    format!(
        "The tables of {} were analysed with Quintet {}. {setting} Each site added up its own rows \
         and encrypted the totals under a homomorphic key, rated at {} bits of security, of which \
         every party held a share. The totals were added while encrypted. Only their sums over all \
         sites were opened, which needed every share. This took {}.",
        counted(report.sites.len() as u64, "site"),
        env!("CARGO_PKG_VERSION"),
        report.security_bits,
        counted(report.findings.rounds as u64, "round"),
    )
}

fn guards(report: &Report) -> String {
    let mut sentences = vec![match report.min_cell {
        ..=1 => "The plan set no least size for a set of rows, so no figure was withheld for being small.".into(),
        least => format!(
            "Before totals were opened, the sets of rows behind them were tested under encryption. \
             A set counted as small if it had some rows but fewer than {least}, in all or at all \
             sites but one, and figures that rested on a small set were withheld."
        ),
    }];
    if !report.allowances.is_empty() {
        sentences.push("The plan made these exceptions.".into());
        sentences.extend(report.allowances.iter().cloned());
    }
    sentences.push("No noise was added to the figures.".into());
    sentences.join(" ")
}
