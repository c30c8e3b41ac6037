use quintet_analysis::{Figures, Finding, Withheld};

use super::table::Table;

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
    pub(super) fn withheld(what: &str, withheld: &Withheld) -> Self {
        let Withheld { reason, small_cells, remedy } = withheld.clone();
        Self { heading: format!("Withheld: {what}"), reason, small_cells, remedy: Some(remedy) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// Some variables of a description may still be withheld.
    Shown,
    Withheld,
    NotFitted,
}

impl Outcome {
    pub(super) fn of(finding: &Finding) -> Self {
        match &finding.figures {
            _ if finding.withheld.is_some() => Self::Withheld,
            Figures::Describe(it) if it.variables.iter().all(|it| it.withheld.is_some()) => {
                Self::Withheld
            }
            Figures::Linear(it) | Figures::Logistic(it) | Figures::Cox(it)
                if it.failure.is_some() =>
            {
                Self::NotFitted
            }
            _ => Self::Shown,
        }
    }
}
