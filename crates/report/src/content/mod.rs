//! What the report says, apart from its plots. The page and the terminal both lay this out.

mod baseline;
mod methods;
mod model;
mod overview;
mod section;
mod survival;
mod table;

use quintet_analysis::{Figures, Finding};

pub(crate) use methods::methods;
pub(crate) use model::{effect_name, term_name};
pub(crate) use overview::{overview, subtitle};
pub(crate) use section::{Notice, Section};
pub(crate) use survival::{marked_times, span};
pub(crate) use table::{Row, Table};

pub(crate) fn analysis(finding: &Finding) -> Section {
    let mut section = match &finding.figures {
        Figures::Describe(description) => baseline::section(description),
        Figures::Survival(curves) => survival::section(curves),
        Figures::Linear(it) | Figures::Logistic(it) | Figures::Cox(it) => {
            model::section(finding, it)
        }
    };
    section.heading = finding.name.clone();
    section.paragraphs.extend(finding.condition.iter().map(|it| format!("Only rows where {it}.")));
    section.paragraphs = vec![section.paragraphs.join(" ")];
    if let Some(withheld) = &finding.withheld {
        section.tables.clear();
        section.notices = vec![Notice::withheld("the whole analysis", withheld)];
    }
    section
}
