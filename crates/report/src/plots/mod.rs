//! Plots as SVG. None tells things apart by colour alone, and each fits on a printed page.

mod axis;
mod canvas;
mod curves;
mod forest;
mod histogram;

use quintet_analysis::{Figures, Finding};

pub(crate) use canvas::Plot;

pub(crate) fn plots(finding: &Finding) -> Vec<Plot> {
    match &finding.figures {
        Figures::Describe(it) => histogram::plots(it),
        Figures::Linear(it) | Figures::Logistic(it) | Figures::Cox(it) => {
            forest::plots(&finding.figures, it)
        }
        Figures::Survival(it) => curves::plots(it),
    }
}
