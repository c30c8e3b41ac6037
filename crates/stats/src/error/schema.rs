use crate::Job;

/// Why a schema or a model was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum SchemaError {
    /// A schema is malformed, or asks for more than the [`limits`](crate::limits).
    #[error("invalid schema: {0}")]
    Invalid(String),

    /// Schemas cannot be merged.
    #[error("the schemas conflict: {}", conflicts.join("; "))]
    #[non_exhaustive]
    Conflict { conflicts: Vec<String> },

    /// Schemas differ as they would if their owners coded a column differently.
    #[error("the owners may code a column differently: {}", doubts.join("; "))]
    #[non_exhaustive]
    Differ { doubts: Vec<String> },

    /// A model is malformed, or does not fit the schema.
    #[error("invalid model: {0}")]
    Model(String),

    /// A holder could not tell scores from any other reading of an upload.
    #[error(
        "a shared key cannot serve scores, which holders could not check without the server's \
         model; take \"score\" out of `jobs`"
    )]
    SharedScores,

    /// The keys were not made for this job.
    #[error("the schema does not list the job \"{0}\"; add it to `jobs` and make new keys")]
    JobNotServed(Job),
}
