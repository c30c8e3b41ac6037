//! The mistakes in a plan, and their lines.

use std::fmt;

use quintet_table::quoting::line_at;

/// Past so many, more mistakes help nobody.
const SHOWN: usize = 20;

/// Why a plan was refused. It prints each mistake on a line of its own, with the user's text escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PlanError(Vec<(usize, String)>);

impl PlanError {
    pub(super) fn new(text: &str, mistakes: Mistakes) -> Self {
        let lined = mistakes.0.into_iter().map(|it| (line_at(text, it.offset), it.message));
        let mut lined = Vec::from_iter(lined);
        lined.sort_by_key(|it| it.0);
        Self(lined)
    }

    /// Each mistake's line, counting from 1, and what is wrong there.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &str)> {
        self.0.iter().map(|(line, message)| (*line, message.as_str()))
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.mistakes().map(|(line, message)| format!("line {line}: {message}"));
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}

/// What is wrong at one byte of the plan.
pub(super) struct Mistake {
    pub(super) offset: usize,
    pub(super) message: String,
}

/// Gathers the mistakes that do not follow from each other.
#[derive(Default)]
pub(super) struct Mistakes(Vec<Mistake>);

impl Mistakes {
    pub(super) fn note<T>(&mut self, outcome: Result<T, Mistake>) -> Option<T> {
        outcome.map_err(|it| self.0.extend((self.0.len() < SHOWN).then_some(it))).ok()
    }

    /// Ends a stage on which the next one builds.
    pub(super) fn stop(&mut self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(std::mem::take(self)) }
    }
}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Self {
        Self(vec![mistake])
    }
}
