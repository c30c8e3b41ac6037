//! What people should know of a step that succeeded.

use std::fmt;

use quintet_table::quoting::list_some;

/// Something to check before going on. It prints as a sentence, with the user's text escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    text: String,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// The text allows another reading than the one taken.
    Reading,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, text: String) -> Self {
        Self { kind, text }
    }

    pub(crate) fn one_level(column: &str, spellings: &[impl AsRef<str>]) -> Self {
        let quoted = list_some(spellings.iter().map(|it| format!("{:?}", it.as_ref())));
        let text = format!(
            "{quoted} count as one level of {column:?}; if they differ, rename them or list each \
             in the schema's `levels`"
        );
        Self::new(WarningKind::Reading, text)
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
