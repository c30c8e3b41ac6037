//! The plan's analyses, and the conditions that they add to its variables.

use quintet_analysis::{Analysis, Kind as Method, Term};

use super::entry::{Entry, Result, Section};
use super::expr::Expression;
use super::formula::Formula;
use super::limits;
use super::variable::{self, Kind, Variable};
use crate::nearest::quote;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Describe,
    Linear,
    Logistic,
    Survival,
    Cox,
}

const SORTS: [(&str, Sort); 5] = [
    ("describe", Sort::Describe),
    ("linear", Sort::Linear),
    ("logistic", Sort::Logistic),
    ("survival", Sort::Survival),
    ("cox", Sort::Cox),
];

impl Sort {
    fn keys(self) -> Vec<&'static str> {
        let own: &[_] = match self {
            Self::Describe => &["variables", "by"],
            Self::Linear | Self::Logistic => &["formula"],
            Self::Survival => &["time", "event", "by"],
            Self::Cox => &["time", "event", "formula"],
        };
        [&["name", "kind", "where"], own].concat()
    }
}

pub(super) struct Analyses<'a> {
    variables: &'a [Variable],
    /// How many variables are dates. They come first, and analyses do not count them.
    dates: usize,
    names: Vec<String>,
    /// Each distinct condition, to follow the variables.
    pub(super) conditions: Vec<(Variable, Expression)>,
}

impl<'a> Analyses<'a> {
    pub(super) fn new(variables: &'a [Variable], dates: usize) -> Self {
        Self { variables, dates, names: Vec::new(), conditions: Vec::new() }
    }

    pub(super) fn load(&mut self, entry: Entry) -> Result<Analysis> {
        let section = entry.section()?;
        if section.get("kind").is_none() {
            section.allow("an analysis", &SORTS.map(|it| it.1.keys()).concat())?;
        }
        let kind = section.need("an analysis", "kind")?;
        let (sort, owner) = (kind.choice("kind", &SORTS)?, format!("a {} analysis", kind.text()?));
        section.allow(&owner, &sort.keys())?;
        let name = self.name(section.need(&owner, "name")?)?;
        let condition = section.read("where", |it| self.condition(it))?;
        Ok(Analysis { name, condition, kind: self.method(sort, &section, &owner)? })
    }

    fn name(&mut self, entry: Entry) -> Result<String> {
        let name = entry.name(entry.text()?.trim())?;
        if self.names.contains(&name) {
            return Err(entry.mistake(format!("two analyses are named {}", quote(&name))));
        }
        self.names.push(name.clone());
        Ok(name)
    }

    fn method(&mut self, sort: Sort, section: &Section, owner: &str) -> Result<Method> {
        let need = |key| section.need(owner, key);
        let by = section.read("by", |it| self.named(it, &[Kind::Category, Kind::Boolean]))?;
        Ok(match sort {
            Sort::Describe => Method::Describe { variables: self.list(need("variables")?)?, by },
            Sort::Linear | Sort::Logistic => match self.model(need("formula")?, sort)? {
                (outcome, terms) if sort == Sort::Linear => Method::Linear { outcome, terms },
                (outcome, terms) => Method::Logistic { outcome, terms },
            },
            Sort::Survival | Sort::Cox => {
                let time = self.named(need("time")?, &[Kind::Number])?;
                let event = self.condition(need("event")?)?;
                match sort {
                    Sort::Cox => Method::Cox { time, event, terms: self.hazard(need("formula")?)? },
                    _ => Method::Survival { time, event, by },
                }
            }
        })
    }

    /// The place in the design of a variable that `entry` names.
    fn find(&self, entry: Entry, name: &str) -> Result<usize> {
        let slot = variable::find(self.variables, name).map_err(|it| entry.mistake(it))?;
        slot.checked_sub(self.dates).ok_or_else(|| {
            entry.mistake(format!(
                "{} is a date, which only expressions can use; declare a number with `from`, such \
                 as the days between two dates",
                quote(name)
            ))
        })
    }

    fn named(&self, entry: Entry, kinds: &[Kind]) -> Result<usize> {
        let at = self.find(entry, entry.text()?)?;
        let Variable { name, kind, .. } = &self.variables[self.dates + at];
        if kinds.contains(kind) {
            return Ok(at);
        }
        let wanted = Vec::from_iter(kinds.iter().map(|it| it.described())).join(" or ");
        let (key, name, kind) = (entry.key, quote(name), kind.described());
        Err(entry.mistake(format!("`{key}` needs {wanted}, but {name} is {kind}")))
    }

    fn list(&self, entry: Entry) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for item in entry.list(limits::VARIABLES)? {
            let (name, at) = (item.text()?, self.find(item, item.text()?)?);
            if found.contains(&at) {
                return Err(item.mistake(format!("{} is listed twice", quote(name))));
            }
            found.push(at);
        }
        if found.is_empty() { Err(entry.mistake("`variables` lists none")) } else { Ok(found) }
    }

    fn formula(&self, entry: Entry) -> Result<(Option<usize>, Vec<Term>)> {
        let Formula { outcome, terms } =
            Formula::parse(entry.text()?).map_err(|it| entry.mistake(it))?;
        let term = |names: Vec<&str>| names.into_iter().map(|it| self.find(entry, it)).collect();
        let outcome = outcome.map(|it| self.find(entry, it)).transpose()?;
        Ok((outcome, terms.into_iter().map(term).collect::<Result<_>>()?))
    }

    fn model(&self, entry: Entry, sort: Sort) -> Result<(usize, Vec<Term>)> {
        let (Some(at), terms) = self.formula(entry)? else {
            return Err(entry.mistake("the formula needs an outcome, as in \"y ~ a + b\""));
        };
        let outcome = &self.variables[self.dates + at];
        let fault = match sort {
            _ if terms.iter().any(|it| it.contains(&at)) => "is among the terms too",
            Sort::Logistic if !outcome.is_binary() => {
                "is not binary; it must be a boolean, a category of two levels or a whole number \
                 from 0 to 1"
            }
            Sort::Linear if outcome.kind == Kind::Category && !outcome.is_binary() => {
                "must be a number, or have two levels"
            }
            _ => return Ok((at, terms)),
        };
        Err(entry.mistake(format!("the outcome {} {fault}", quote(&outcome.name))))
    }

    fn hazard(&self, entry: Entry) -> Result<Vec<Term>> {
        match self.formula(entry)? {
            (None, terms) if !terms.is_empty() => Ok(terms),
            _ => Err(entry.mistake(
                "a cox formula has terms and no outcome, as in \"a + b\"; `time` and `event` give \
                 the outcome",
            )),
        }
    }

    fn condition(&mut self, entry: Entry) -> Result<usize> {
        let text = entry.text()?;
        let name = Vec::from_iter(text.split_whitespace()).join(" ");
        let variable = Variable::boolean(name, entry.offset);
        let expression =
            Expression::condition(text, self.variables).map_err(|it| entry.mistake(it))?;
        // An event may be a number from 0 to 1, but the rows of an analysis are a boolean's.
        let suits =
            |&slot: &usize| entry.key == "event" || self.variables[slot].kind == Kind::Boolean;
        if let Some(slot) = expression.as_variable().filter(suits) {
            return Ok(slot - self.dates);
        }
        let at = self.conditions.iter().position(|it| it.1 == expression).unwrap_or_else(|| {
            self.conditions.push((variable, expression));
            self.conditions.len() - 1
        });
        Ok(self.variables.len() - self.dates + at)
    }
}
