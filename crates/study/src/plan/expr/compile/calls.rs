//! Functions and their arguments.

use quintet_table::Number;
use sqlparser::ast::{self, Expr, Value};

use super::{Compiler, Result};
use crate::plan::expr::syntax::{self, Function};
use crate::plan::expr::tree::{Binary, Comparison, Term, Unary};
use crate::plan::expr::types::Type;
use crate::plan::limits;

const MOST_EXPONENT: i128 = 16;

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &ast::Function, wanted: Type) -> Result<Term> {
        let (function, arguments) = syntax::call(call)?;
        let takes = |what: &str| Err(format!("{} takes {what}", call.name));
        let (argument, operation) = match (function, &arguments[..]) {
            (Function::Ln, [it]) => (it, Unary::Ln),
            (Function::Sqrt, [it]) => (it, Unary::Sqrt),
            (Function::Abs, [it]) => (it, Unary::Abs),
            (Function::Floor, [it]) => (it, Unary::Floor),
            (Function::Ceil, [it]) => (it, Unary::Ceil),
            (Function::Power, parts) => match parts.get(1).and_then(|it| exponent(it)) {
                Some(exponent) if parts.len() == 2 => (&parts[0], Unary::Power(exponent)),
                _ => return takes(&format!("a number and a whole exponent up to {MOST_EXPONENT}")),
            },
            (Function::NullIf, [value, code]) => {
                let branch = (self.compare(value, Comparison::EQUAL, code)?, Term::Null);
                return Ok(Term::Case(vec![branch], Box::new(self.term(value, wanted)?)));
            }
            (Function::NullIf, _) => return takes("two values"),
            (Function::Coalesce | Function::Least | Function::Greatest, parts) => {
                return match parts.len() {
                    2..=limits::NESTING => self.choice(function, parts, wanted),
                    _ => takes(&format!("2 to {} values", limits::NESTING)),
                };
            }
            // Databases agree on the order, once the place of the unit is known.
            (Function::DateDiff, [unit, start, end] | [end, start, unit]) if is_day(unit) => {
                return self.days(start, end, wanted);
            }
            (Function::DateDiff, [end, start]) => return self.days(start, end, wanted),
            (Function::DateDiff, _) => return takes("'day' and two dates; or write end - start"),
            _ => return takes("one number"),
        };
        self.expect(Type::Number, wanted)?;
        Ok(self.term(argument, Type::Number)?.unary(operation))
    }

    fn choice(&mut self, function: Function, parts: &[&Expr], wanted: Type) -> Result<Term> {
        let operation = match function {
            Function::Least => self.check_order(wanted).map(|()| Binary::Least)?,
            Function::Greatest => self.check_order(wanted).map(|()| Binary::Greatest)?,
            _ => Binary::Coalesce,
        };
        let first = self.term(parts[0], wanted)?;
        parts[1..]
            .iter()
            .try_fold(first, |all, it| Ok(all.binary(operation, self.term(it, wanted)?)))
    }

    fn days(&mut self, start: &Expr, end: &Expr, wanted: Type) -> Result<Term> {
        self.expect(Type::Number, wanted)?;
        Ok(self.term(end, Type::Date)?.binary(Binary::Subtract, self.term(start, Type::Date)?))
    }
}

fn exponent(tree: &Expr) -> Option<u32> {
    let Value::Number(text, _) = syntax::literal(tree)? else { return None };
    let whole = Number::parse(text)?.scaled(0).filter(|it| (0..=MOST_EXPONENT).contains(it))?;
    Some(whole as u32)
}

fn is_day(unit: &Expr) -> bool {
    let word = match (unit, syntax::literal(unit)) {
        (Expr::Identifier(name), _) => &name.value,
        (_, Some(Value::SingleQuotedString(text))) => text,
        _ => return false,
    };
    ["day", "days"].iter().any(|it| word.eq_ignore_ascii_case(it))
}
