use bv_rlwe::{Id, Security};

/// Why a stored key, upload or result was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum FileError {
    /// A file is sound, but is not the kind that this step takes.
    #[error("expected {expected}, but this is {found}")]
    #[non_exhaustive]
    WrongFile { expected: &'static str, found: String },

    /// A file belongs to another set of keys.
    #[error("the file was made under another key: {found}, not {expected}")]
    #[non_exhaustive]
    OtherKey { expected: Id, found: Id },

    /// A stored key's parameters are weaker than any that are planned.
    #[error(
        "its parameters are rated at {security}, but statistics need 128 bits; no key is made that \
         weak, so this one was altered: use nothing made with it, and get the key from the analyst"
    )]
    #[non_exhaustive]
    Insecure { security: Security },

    /// A stored file is cut short, altered or inconsistent.
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
}
