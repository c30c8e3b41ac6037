/// What is wrong with a [`Design`](crate::Design).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    /// The place of the analysis at fault.
    pub analysis: Option<usize>,
    /// The place of the variable whose declaration should change.
    pub variable: Option<usize>,
    /// What is wrong, and what to change.
    pub message: String,
}

impl Flaw {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { analysis: None, variable: None, message: message.into() }
    }

    pub(crate) fn of_variable(variable: usize, message: impl Into<String>) -> Self {
        Self { variable: Some(variable), ..Self::new(message) }
    }
}

/// Why a round cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Error {
    /// A site, or all of them together, has more rows than the design declares.
    #[error("there are more than {max_rows} rows; raise max_rows in the plan")]
    TooManyRows {
        /// The design's limit.
        max_rows: u64,
    },
    /// A batch broke its contract.
    #[error("a batch of rows lacks a variable, or has a value outside its declared range")]
    BadBatch,
    /// A tally or a pooled answer was made for some other question.
    #[error("these totals do not answer the present question")]
    WrongQuestion,
    /// The totals were altered, or a table changed between rounds.
    #[error("these totals cannot come from any table")]
    Inconsistent,
}
