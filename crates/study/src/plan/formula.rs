//! R's formulas, with `+`, `:`, `*` and parentheses.

use super::limits;
use crate::nearest::quote;

type Result<T> = std::result::Result<T, String>;

/// The places of some names, rising. The intercept has none.
type Term = Vec<usize>;

pub(super) struct Formula<'a> {
    pub(super) outcome: Option<&'a str>,
    /// In R's order: by how many names they have, and then as they are written.
    pub(super) terms: Vec<Vec<&'a str>>,
}

struct Parser<'a> {
    rest: &'a str,
    /// In the order in which they first stand.
    names: Vec<&'a str>,
}

impl<'a> Formula<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self> {
        let mut parser = Parser { rest: text, names: Vec::new() };
        let mut outcome = if parser.take('~') { None } else { parser.name().ok() };
        if outcome.is_none() || !parser.take('~') {
            (outcome, parser.rest) = (None, text);
            parser.take('~');
        }
        let mut terms = parser.sum(0)?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.unexpected("+, : or *"));
        }
        terms.retain(|it| !it.is_empty());
        terms.sort_by_key(Vec::len);
        let named = |term: Term| term.into_iter().map(|at| parser.names[at]).collect();
        Ok(Self { outcome, terms: terms.into_iter().map(named).collect() })
    }
}

impl<'a> Parser<'a> {
    fn sum(&mut self, depth: usize) -> Result<Vec<Term>> {
        let mut terms = self.crossing(depth)?;
        while self.take('+') {
            terms = distinct(terms.into_iter().chain(self.crossing(depth)?))?;
        }
        Ok(terms)
    }

    fn crossing(&mut self, depth: usize) -> Result<Vec<Term>> {
        let mut terms = self.interaction(depth)?;
        while self.take('*') {
            let others = self.interaction(depth)?;
            let both = products(&terms, &others)?;
            terms = distinct([terms, others, both].into_iter().flatten())?;
        }
        Ok(terms)
    }

    fn interaction(&mut self, depth: usize) -> Result<Vec<Term>> {
        let mut terms = self.atom(depth)?;
        while self.take(':') {
            terms = products(&terms, &self.atom(depth)?)?;
        }
        Ok(terms)
    }

    fn atom(&mut self, depth: usize) -> Result<Vec<Term>> {
        if self.take('(') {
            if depth == limits::NESTING {
                return Err(format!("parentheses nest more than {depth} deep"));
            }
            let terms = self.sum(depth + 1)?;
            return if self.take(')') { Ok(terms) } else { Err(self.unexpected(")")) };
        }
        let is_quoted = self.rest.trim_start().starts_with('`');
        let name = self.name()?;
        if self.take('(') {
            return Err(format!(
                "a formula has no functions such as {}; declare a variable with `from`, and name \
                 that",
                quote(name)
            ));
        } else if name == "1" && !is_quoted {
            return Ok(vec![Term::new()]);
        }
        let at = self.names.iter().position(|&it| it == name).unwrap_or(self.names.len());
        self.names.extend((at == self.names.len()).then_some(name));
        if at >= limits::TERMS { Err(too_many()) } else { Ok(vec![vec![at]]) }
    }

    fn name(&mut self) -> Result<&'a str> {
        let name;
        if self.take('`') {
            (name, self.rest) = self.rest.split_once('`').ok_or("a backquote is not closed")?;
        } else {
            let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"._".contains(c));
            (name, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        }
        if name.is_empty() { Err(self.unexpected("a variable")) } else { Ok(name) }
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.rest.trim() {
            "" => format!("the formula ends where it needs {wanted}"),
            rest => format!(
                "the formula needs {wanted} at {}; a name with spaces or signs goes in backquotes",
                quote(rest)
            ),
        }
    }
}

fn products(left: &[Term], right: &[Term]) -> Result<Vec<Term>> {
    let product = |a: &Term, b: &Term| {
        let mut term = [&a[..], b].concat();
        term.sort_unstable();
        term.dedup();
        term
    };
    distinct(left.iter().flat_map(|a| right.iter().map(move |b| product(a, b))))
}

fn distinct(terms: impl Iterator<Item = Term>) -> Result<Vec<Term>> {
    let mut kept = Vec::new();
    for term in terms {
        if !kept.contains(&term) {
            kept.push(term);
        }
        if kept.len() > limits::TERMS {
            return Err(too_many());
        }
    }
    Ok(kept)
}

fn too_many() -> String {
    format!("the formula has more than {} terms", limits::TERMS)
}
