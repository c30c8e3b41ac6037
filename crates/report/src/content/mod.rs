//! What the report says, apart from its plots. The page and the terminal both lay this out.

mod baseline;
mod methods;
mod model;
mod overview;
mod survival;
mod table;

use quintet_analysis::{Figures, Finding, Withheld};

pub(crate) use methods::methods;
pub(crate) use model::{effect_name, term_name};
pub(crate) use overview::{overview, subtitle};
pub(crate) use survival::{marked_times, span};
pub(crate) use table::{Row, Table};

/// A heading and what stands under it. Its text is not yet escaped.
#[derive(Default)]
pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) paragraphs: Vec<String>,
    pub(crate) tables: Vec<Table>,
    pub(crate) notices: Vec<Notice>,
    /// Tables that follow the plots.
    pub(crate) details: Vec<Table>,
}

/// Why figures are absent.
pub(crate) struct Notice {
    pub(crate) heading: String,
    pub(crate) reason: String,
    pub(crate) small_cells: Vec<String>,
    pub(crate) remedy: Option<String>,
}

impl Notice {
    fn withheld(what: &str, withheld: &Withheld) -> Self {
        let Withheld { reason, small_cells, remedy } = withheld.clone();
        Self { heading: format!("Withheld: {what}"), reason, small_cells, remedy: Some(remedy) }
    }
}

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

/// Such as " by arm", or nothing.
pub(crate) fn by_clause(by: &Option<String>) -> String {
    by.as_ref().map_or(String::new(), |by| format!(" by {by}"))
}
