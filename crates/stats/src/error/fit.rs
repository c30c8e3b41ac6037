/// Why a fit does not follow from some totals.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum FitError {
    /// The column to fit has no totals.
    #[error("cannot fit {name:?}: there is no such column; the columns are {columns}")]
    #[non_exhaustive]
    UnknownResponse { name: String, columns: String },

    /// A column to fit on has no totals.
    #[error("cannot fit on {name:?}: there is no such column; the columns are {columns}")]
    #[non_exhaustive]
    UnknownPredictor { name: String, columns: String },

    /// A fit was asked of totals that lack the pairs' products.
    #[error("a fit needs the totals for covariance, and this result was made without them")]
    NeedsCovariance,

    /// Each pair's totals cover other rows, so that no fit follows from them.
    #[error("a fit needs complete rows, but cells are missing in {columns}")]
    #[non_exhaustive]
    IncompleteRows { columns: String },

    /// There are fewer rows than unknowns.
    #[error("a fit of {coefficients} coefficient(s) needs as many rows, but there are {rows}")]
    #[non_exhaustive]
    TooFewRows { rows: u64, coefficients: usize },

    /// The coefficients of a fit are not unique, or hang on how the cells were rounded.
    #[error("columns are collinear: {relations}; leave out one column of each relation")]
    #[non_exhaustive]
    Collinear { relations: String },

    /// The totals were altered.
    #[error("these totals cannot come from any table")]
    Inconsistent,
}
