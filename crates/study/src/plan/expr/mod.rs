//! SQL's expressions over a row's variables: compiled once, and worked out a column at a time.

mod compile;
mod eval;
mod fraction;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod types;

use num_bigint::BigInt;
use quintet_analysis::MISSING;

use self::compile::Compiler;
use self::eval::Rows;
pub(crate) use self::fraction::Gap;
use self::tree::Term;
use self::types::Type;
use super::spellings::Spellings;
use super::variable::Variable;

/// Two are equal if they differ only in spacing, letter case or parentheses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expression {
    term: Term,
    /// The slots of its variables, sorted.
    slots: Vec<usize>,
}

impl Expression {
    /// The `from` of the variable in `slot`, whose levels have these `spellings`.
    pub(super) fn value(
        text: &str,
        variables: &[Variable],
        slot: usize,
        spellings: &Spellings,
    ) -> Result<Self, String> {
        let compiler = Compiler::new(variables, Some((slot, spellings)));
        Self::compile(text, compiler, Type::of(variables, slot))
    }

    pub(super) fn condition(text: &str, variables: &[Variable]) -> Result<Self, String> {
        Self::compile(text, Compiler::new(variables, None), Type::Truth)
    }

    fn compile(text: &str, mut compiler: Compiler, wanted: Type) -> Result<Self, String> {
        let term = compiler.term(&syntax::parse(text)?, wanted)?;
        Ok(Self { term, slots: compiler.slots.into_iter().collect() })
    }

    pub(super) fn uses(&self, slot: usize) -> bool {
        self.slots.binary_search(&slot).is_ok()
    }

    /// The slot of the variable that is all of it.
    pub(super) fn as_variable(&self) -> Option<usize> {
        if let Term::Variable { slot, .. } = self.term { Some(slot) } else { None }
    }

    /// Appends the value of `target` in each of `rows` to `values`. A row that has none, for another
    /// cause than a missing cell, is `refused` and counts as missing.
    pub(crate) fn evaluate(
        &self,
        (columns, rows): (&[Vec<i64>], usize),
        target: &Variable,
        values: &mut Vec<i64>,
        mut refused: impl FnMut(usize, Gap),
    ) {
        let settle = |(row, outcome): (usize, Result<i64, Gap>)| {
            let exactly = |gap| match gap {
                Gap::Overflow => {
                    Rows::new(columns, row..row + 1).scaled::<BigInt>(&self.term, target)[0]
                }
                other => Err(other),
            };
            outcome.or_else(exactly).unwrap_or_else(|gap| {
                if gap != Gap::Null {
                    refused(row, gap);
                }
                MISSING
            })
        };
        let outcomes = Rows::new(columns, 0..rows).scaled::<i128>(&self.term, target);
        values.extend(outcomes.into_iter().enumerate().map(settle));
    }
}
