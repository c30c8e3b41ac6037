//! Variables and literals.

use quintet_table::Number;
use sqlparser::ast::Value;

use super::{Compiler, Result};
use crate::nearest::quote;
use crate::plan::dates::{self, Format};
use crate::plan::expr::syntax::unsupported;
use crate::plan::expr::tree::Term;
use crate::plan::expr::types::{self, Type};
use crate::plan::limits::YEARS;
use crate::plan::spellings::Spellings;
use crate::plan::variable::Variable;

impl Compiler<'_> {
    pub(super) fn variable(&mut self, name: &str, wanted: Type) -> Result<Term> {
        let slot = types::slot(self.variables, name)?;
        let (variable, found) = (&self.variables[slot], Type::of(self.variables, slot));
        self.slots.insert(slot);
        let hint = match (found, wanted) {
            (Type::Level(_), Type::Level(other)) if other != slot => {
                return self.recoded(slot, other);
            }
            (Type::Number, Type::Truth) if !variable.is_binary() => "; compare it with a number",
            (Type::Level(_), Type::Truth) => "; compare it with a level",
            (Type::Number, Type::Truth) => return Ok(Term::Variable { slot, decimals: 0 }),
            _ if self.expect(found, wanted).is_err() => "",
            _ => return Ok(Term::Variable { slot, decimals: variable.decimals }),
        };
        let (kind, wanted) = (variable.kind.described(), wanted.described(self.variables));
        Err(format!("{} is {kind}, where {wanted} is needed{hint}", quote(name)))
    }

    /// A level that `other` lacks gets a place past its last, which no variable can take.
    fn recoded(&self, slot: usize, other: usize) -> Result<Term> {
        let (from, to) = (&self.variables[slot], &self.variables[other]);
        let aliases = self.target.filter(|it| it.0 == other).map(|it| it.1);
        let place = |level: &String| aliases.map_or(to.level(level).ok(), |it| it.listed(level));
        if from.levels.iter().all(|it| place(it).is_none()) {
            return Err(format!("{} and {} share no level", quote(&from.name), quote(&to.name)));
        }
        let places = from.levels.iter().enumerate();
        let places = places.map(|(at, level)| place(level).unwrap_or(to.levels.len() + at) as i64);
        Ok(Term::Recoded { slot, places: places.collect() })
    }

    pub(super) fn literal(&self, value: &Value, wanted: Type) -> Result<Term> {
        let truth = |text: &str| {
            let level = Spellings::of_truths().listed(text).map(|it| Term::whole(it as i64));
            level.ok_or_else(|| {
                format!("{} stands where a condition is needed; write TRUE or FALSE", quote(text))
            })
        };
        match (value, wanted) {
            (Value::Null, _) => Ok(Term::Null),
            (&Value::Boolean(it), _) => {
                self.expect(Type::Truth, wanted).map(|()| Term::whole(it.into()))
            }
            (Value::Number(text, _) | Value::SingleQuotedString(text), Type::Truth) => {
                truth(&text.to_lowercase()).or_else(|_| truth(text))
            }
            (Value::Number(text, _), Type::Level(slot)) => {
                let Variable { name, levels, .. } = &self.variables[slot];
                self.level(slot, text).map_err(|_| {
                    format!(
                        "{} is a category, and {} is a number; write a level in single quotes, \
                         such as {}",
                        quote(name),
                        quote(text),
                        quote(&levels[0])
                    )
                })
            }
            (Value::Number(text, _), _) => {
                self.expect(Type::Number, wanted)?;
                let number = Number::parse(text).map(Term::Constant);
                number.ok_or_else(|| format!("{} is not a number within the limits", quote(text)))
            }
            (Value::SingleQuotedString(text), Type::Level(slot)) => self.level(slot, text),
            (Value::SingleQuotedString(text), Type::Date) => date(text),
            (Value::SingleQuotedString(text), _) => Err(format!(
                "{} is text, where {} is needed; a variable's name goes in double quotes or none",
                quote(text),
                wanted.described(self.variables)
            )),
            _ => Err(unsupported()),
        }
    }

    fn level(&self, slot: usize, name: &str) -> Result<Term> {
        self.variables[slot].level(name).map(|it| Term::whole(it as i64))
    }
}

fn date(text: &str) -> Result<Term> {
    let day = Format::iso().read(text.as_bytes()).filter(|it| dates::range().contains(it));
    day.map(Term::whole).ok_or_else(|| {
        let (first, last) = YEARS.into_inner();
        format!("{} is no date from {first} to {last}, written as in '2020-04-30'", quote(text))
    })
}
