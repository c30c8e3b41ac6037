//! From the parser's tree to a typed one.

mod calls;
mod conditions;
mod leaves;

use std::collections::BTreeSet;

use sqlparser::ast::{BinaryOperator, CaseWhen, Expr, UnaryOperator};

use super::syntax::unsupported;
use super::tree::{Binary, Comparison, Term, Unary};
use super::types::{self, Type};
use crate::plan::limits;
use crate::plan::spellings::Spellings;
use crate::plan::variable::Variable;

type Result<T> = std::result::Result<T, String>;

/// `BETWEEN` and `IN` repeat their left side, so a short text can make a large tree.
const MOST_TERMS: usize = 4 * limits::TOKENS;

pub(super) struct Compiler<'a> {
    variables: &'a [Variable],
    /// The variable that is being derived, and its aliases.
    target: Option<(usize, &'a Spellings)>,
    /// The variables that were met.
    pub(super) slots: BTreeSet<usize>,
    depth: usize,
    terms: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(variables: &'a [Variable], target: Option<(usize, &'a Spellings)>) -> Self {
        Self { variables, target, slots: BTreeSet::new(), depth: 0, terms: 0 }
    }

    /// Reads `tree` as the type that its place needs.
    pub(super) fn term(&mut self, tree: &Expr, wanted: Type) -> Result<Term> {
        (self.depth, self.terms) = (self.depth + 1, self.terms + 1);
        if self.depth > limits::CHAIN || self.terms > MOST_TERMS {
            return Err(format!(
                "the expression is too long, as one of over {} operations in a row is; use IN, or \
                 derive it in steps",
                limits::CHAIN
            ));
        }
        let term = match tree {
            Expr::Nested(inner) => self.term(inner, wanted),
            Expr::Identifier(name) => self.variable(&name.value, wanted),
            Expr::Value(it) => self.literal(&it.value, wanted),
            Expr::TypedString(it) => self
                .expect(Type::Date, wanted)
                .and_then(|()| self.literal(&it.value.value, Type::Date)),
            Expr::Function(call) => self.call(call, wanted),
            Expr::Case { operand, conditions, else_result, .. } => {
                self.case(operand.as_deref(), conditions, else_result.as_deref(), wanted)
            }
            _ => self.operation(tree, wanted),
        };
        self.depth -= 1;
        term
    }

    fn operation(&mut self, tree: &Expr, wanted: Type) -> Result<Term> {
        let found = self.infer(tree)?;
        let term = match tree {
            _ if found == Type::Truth => Term::Truth(Box::new(self.condition(tree)?)),
            Expr::UnaryOp { op: UnaryOperator::Minus, expr } => {
                self.term(expr, Type::Number)?.unary(Unary::Negate)
            }
            Expr::UnaryOp { expr, .. } => self.term(expr, Type::Number)?,
            Expr::BinaryOp { left, op, right } => {
                let operation = match op {
                    BinaryOperator::Plus => Binary::Add,
                    BinaryOperator::Minus => Binary::Subtract,
                    BinaryOperator::Multiply => Binary::Multiply,
                    _ => Binary::Divide,
                };
                let [first, second] = types::sides(self.infer(left)?, op, self.infer(right)?);
                self.term(left, first)?.binary(operation, self.term(right, second)?)
            }
            _ => return Err(unsupported()),
        };
        self.expect(found, wanted).map(|()| term)
    }

    fn case(
        &mut self,
        operand: Option<&Expr>,
        branches: &[CaseWhen],
        otherwise: Option<&Expr>,
        wanted: Type,
    ) -> Result<Term> {
        let branch = |CaseWhen { condition, result }: &CaseWhen| {
            let test = match operand {
                Some(operand) => self.compare(operand, Comparison::EQUAL, condition)?,
                None => self.test(condition)?,
            };
            Ok((test, self.term(result, wanted)?))
        };
        let branches = branches.iter().map(branch).collect::<Result<_>>()?;
        let otherwise = otherwise.map_or(Ok(Term::Null), |it| self.term(it, wanted))?;
        Ok(Term::Case(branches, Box::new(otherwise)))
    }

    fn infer(&self, tree: &Expr) -> Result<Type> {
        types::infer(self.variables, tree)
    }

    /// A condition counts as 1 or 0 where a number is wanted.
    fn expect(&self, found: Type, wanted: Type) -> Result<()> {
        if found == wanted || (found, wanted) == (Type::Truth, Type::Number) {
            return Ok(());
        }
        let [found, wanted] = [found, wanted].map(|it| it.described(self.variables));
        Err(format!("the expression gives {found} where {wanted} is needed"))
    }
}
