use crate::exact::Unfit;
use crate::{Error, Failure, FailureKind, limits};

/// Why a fit ends with no coefficients.
pub(crate) enum Stop {
    /// The model fails, and the study goes on.
    Failure(Failure),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Unfit> for Stop {
    fn from(unfit: Unfit) -> Self {
        let Unfit::Collinear(relations) = unfit else { return Error::Inconsistent.into() };
        let list = |names: &[String]| {
            names.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(", ")
        };
        Self::collinear(&relations.iter().map(|it| it.words(list)).collect::<Vec<_>>().join("; "))
    }
}

impl Stop {
    fn new(kind: FailureKind, message: String) -> Self {
        Self::Failure(Failure { kind, message })
    }

    pub(super) fn too_few_rows(rows: u64, coefficients: usize) -> Self {
        Self::new(
            FailureKind::TooFewRows,
            format!(
                "There are too few rows: {rows} for {coefficients} coefficients, and each needs three. Use fewer terms."
            ),
        )
    }

    pub(crate) fn constant_outcome(share: &str) -> Self {
        Self::new(
            FailureKind::ConstantOutcome,
            format!("{share} row has the event, so there is nothing to fit."),
        )
    }

    pub(crate) fn collinear(relations: &str) -> Self {
        Self::new(
            FailureKind::Collinear,
            format!("The terms are collinear: {relations}. Leave one out."),
        )
    }

    pub(crate) fn separation(term: Option<&str>) -> Self {
        let term = term.map_or("the terms predict".into(), |name| format!("{name:?} predicts"));
        Self::new(
            FailureKind::Separation,
            format!(
                "There is separation: {term} the outcome of some rows perfectly, or nearly, so the fit \
             cannot converge. Join rare levels, or use fewer terms."
            ),
        )
    }

    pub(super) fn not_converged() -> Self {
        Self::new(
            FailureKind::NotConverged,
            format!(
                "The fit has not converged in {} rounds. Look for extreme values, and for terms that \
             come close to separation.",
                limits::NEWTON_ROUNDS
            ),
        )
    }
}
