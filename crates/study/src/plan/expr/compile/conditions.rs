//! Comparisons, and the words that join them.

use sqlparser::ast::{BinaryOperator, Expr, InTarget, UnaryOperator};

use super::{Compiler, Result};
use crate::plan::expr::syntax::unsupported;
use crate::plan::expr::tree::{Comparison, Test};
use crate::plan::expr::types::Type;

impl Compiler<'_> {
    pub(super) fn test(&mut self, tree: &Expr) -> Result<Test> {
        Ok(self.term(tree, Type::Truth)?.into_test())
    }

    /// An operation whose result is true or false.
    pub(super) fn condition(&mut self, tree: &Expr) -> Result<Test> {
        Ok(match tree {
            Expr::BinaryOp { left, op: op @ (BinaryOperator::And | BinaryOperator::Or), right } => {
                let tests = vec![self.test(left)?, self.test(right)?];
                Test::Join { decisive: *op == BinaryOperator::Or, tests }
            }
            Expr::BinaryOp { left, op, right } => self.compare(left, comparison(op)?, right)?,
            Expr::UnaryOp { op: UnaryOperator::Not, expr } => self.test(expr)?.negated_if(true),
            Expr::IsNull(inner) | Expr::IsNotNull(inner) => {
                let term = self.term(inner, self.infer(inner)?)?;
                Test::IsNull(Box::new(term)).negated_if(matches!(tree, Expr::IsNotNull(_)))
            }
            Expr::IsTrue(it) | Expr::IsNotTrue(it) | Expr::IsFalse(it) | Expr::IsNotFalse(it) => {
                let asks_false = matches!(tree, Expr::IsFalse(_) | Expr::IsNotFalse(_));
                let is_negated = matches!(tree, Expr::IsNotTrue(_) | Expr::IsNotFalse(_));
                self.test(it)?.negated_if(asks_false).surely().negated_if(is_negated)
            }
            Expr::In { expr, target: InTarget::List(items), negated, .. } => {
                let tests = items.iter().map(|it| self.compare(expr, Comparison::EQUAL, it));
                Test::Join { decisive: true, tests: tests.collect::<Result<_>>()? }
                    .negated_if(*negated)
            }
            Expr::Between { expr, negated, low, high } => {
                let above = self.compare(expr, Comparison::AT_LEAST, low)?;
                let below = self.compare(expr, Comparison::AT_MOST, high)?;
                Test::Join { decisive: false, tests: vec![above, below] }.negated_if(*negated)
            }
            _ => return Err(unsupported()),
        })
    }

    pub(super) fn compare(&mut self, left: &Expr, how: Comparison, right: &Expr) -> Result<Test> {
        let shared = match (self.infer(left)?, self.infer(right)?) {
            (Type::Null, _) | (_, Type::Null) => {
                return Err("a comparison with NULL is never true; write IS NULL".into());
            }
            (Type::Text, Type::Text) => {
                return Err("two texts are compared; a variable's name goes in double quotes or \
                            none"
                    .into());
            }
            // So that `smoke = 2` is refused.
            (Type::Truth, Type::Number) | (Type::Number, Type::Truth) => Type::Truth,
            (a, b) => a.max(b),
        };
        if how.needs_order() {
            self.check_order(shared)?;
        }
        Ok(self.term(left, shared)?.compared(how, self.term(right, shared)?))
    }

    pub(super) fn check_order(&self, shared: Type) -> Result<()> {
        let hint = match shared {
            Type::Truth => "write = or <>, or for a range BETWEEN",
            Type::Level(_) => "write =, <> or IN",
            _ => return Ok(()),
        };
        Err(format!("{} is not less or greater; {hint}", shared.described(self.variables)))
    }
}

fn comparison(operator: &BinaryOperator) -> Result<Comparison> {
    match operator {
        BinaryOperator::Lt => Ok(Comparison::LESS),
        BinaryOperator::LtEq => Ok(Comparison::AT_MOST),
        BinaryOperator::Eq => Ok(Comparison::EQUAL),
        BinaryOperator::NotEq => Ok(Comparison::UNEQUAL),
        BinaryOperator::GtEq => Ok(Comparison::AT_LEAST),
        BinaryOperator::Gt => Ok(Comparison::GREATER),
        _ => Err(unsupported()),
    }
}
