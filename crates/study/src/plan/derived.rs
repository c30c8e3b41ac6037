//! The variables that have `from`, in an order in which they can be worked out.

use super::column::Column;
use super::entry::{Entry, Result, Section};
use super::error::Mistake;
use super::expr::Expression;
use super::variable::Variable;
use crate::nearest::quote;

#[derive(Clone, Debug)]
pub(crate) struct Derived {
    pub(crate) slot: usize,
    pub(crate) expression: Expression,
    pub(super) offset: usize,
}

impl Derived {
    /// `column` is what the variable's other keys say.
    pub(super) fn load(
        from: Entry,
        section: &Section,
        column: &Column,
        variables: &[Variable],
    ) -> Result<Self> {
        if let Some(other) = section.get("column").or(section.get("format")) {
            return Err(other.mistake(format!("a variable with `from` has no `{}`", other.key)));
        }
        let expression = Expression::value(from.text()?, variables, column.slot, &column.spellings);
        let expression = expression.map_err(|it| from.mistake(it))?;
        Ok(Self { slot: column.slot, expression, offset: from.offset })
    }

    /// The first of `others` that this needs.
    fn awaited(&self, others: &[Self]) -> Option<usize> {
        others.iter().position(|it| self.expression.uses(it.slot))
    }
}

/// Puts each after those that it uses.
pub(super) fn order(mut waiting: Vec<Derived>, variables: &[Variable]) -> Result<Vec<Derived>> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let mut path = vec![0];
        while let Some(next) = waiting[path[path.len() - 1]].awaited(&waiting) {
            if let Some(start) = path.iter().position(|&it| it == next) {
                let name = |&at: &usize| quote(&variables[waiting[at].slot].name);
                let cycle = Vec::from_iter(path[start..].iter().chain([&next]).map(name));
                let message = format!(
                    "{} is derived from itself: {}; to work on a column of that name, read it as \
                     another variable with `column`",
                    cycle[0],
                    cycle.join(" needs ")
                );
                return Err(Mistake { offset: waiting[next].offset, message });
            }
            path.push(next);
        }
        ordered.push(waiting.remove(path[path.len() - 1]));
    }
    Ok(ordered)
}
