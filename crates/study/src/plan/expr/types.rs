//! What a part of an expression stands for, judged by itself.

use quintet_table::names;
use sqlparser::ast::{BinaryOperator, Expr, UnaryOperator, Value};

use super::syntax::{self, Function};
use crate::nearest::quote;
use crate::plan::variable::{self, Kind, Variable};

/// Parts that must agree are all read as the last of their types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Type {
    Null,
    /// What is in quotes is a level or a date, as its neighbour says.
    Text,
    Truth,
    Number,
    Date,
    /// A level of the variable in this slot.
    Level(usize),
}

impl Type {
    pub(super) fn of(variables: &[Variable], slot: usize) -> Self {
        match variables[slot].kind {
            Kind::Number => Self::Number,
            Kind::Category => Self::Level(slot),
            Kind::Boolean => Self::Truth,
            Kind::Date => Self::Date,
        }
    }

    pub(super) fn described(self, variables: &[Variable]) -> String {
        match self {
            Self::Null => "NULL".into(),
            Self::Text => "text".into(),
            Self::Truth => "a condition".into(),
            Self::Number => "a number".into(),
            Self::Date => "a date".into(),
            Self::Level(slot) => format!("a level of {}", quote(&variables[slot].name)),
        }
    }
}

/// As in SQL, letter case counts only where it tells two variables apart.
pub(super) fn slot(variables: &[Variable], name: &str) -> Result<usize, String> {
    let found = names::only(
        (0..variables.len()).filter(|&at| variables[at].name.eq_ignore_ascii_case(name)),
    );
    found.map_or_else(|| variable::find(variables, name), Ok).map_err(|unknown| {
        match variables.iter().any(|it| it.levels.iter().any(|level| level == name)) {
            true => format!("{} is no variable; a level goes in single quotes", quote(name)),
            false => unknown,
        }
    })
}

pub(super) fn infer(variables: &[Variable], tree: &Expr) -> Result<Type, String> {
    use BinaryOperator::{Divide, Minus, Multiply, Plus};
    Ok(match tree {
        Expr::Identifier(name) => Type::of(variables, slot(variables, &name.value)?),
        Expr::Nested(inner) => infer(variables, inner)?,
        Expr::TypedString(_) => Type::Date,
        Expr::Value(it) => match it.value {
            Value::Null => Type::Null,
            Value::Boolean(_) => Type::Truth,
            Value::Number(..) => Type::Number,
            _ => Type::Text,
        },
        Expr::UnaryOp { op: UnaryOperator::Minus | UnaryOperator::Plus, .. }
        | Expr::BinaryOp { op: Multiply | Divide, .. } => Type::Number,
        Expr::BinaryOp { left, op: op @ (Plus | Minus), right } => {
            match sides(infer(variables, left)?, op, infer(variables, right)?) {
                [a, b] if a == b => Type::Number,
                _ => Type::Date,
            }
        }
        Expr::Case { conditions, else_result, .. } => {
            common(variables, conditions.iter().map(|it| &it.result).chain(else_result.as_deref()))?
        }
        Expr::Function(call) => match syntax::call(call)? {
            (
                Function::Coalesce | Function::NullIf | Function::Least | Function::Greatest,
                parts,
            ) => common(variables, parts)?,
            _ => Type::Number,
        },
        _ => Type::Truth,
    })
}

pub(super) fn common<'a>(
    variables: &[Variable],
    parts: impl IntoIterator<Item = &'a Expr>,
) -> Result<Type, String> {
    parts.into_iter().try_fold(Type::Null, |last, it| Ok(last.max(infer(variables, it)?)))
}

/// How the sides of a sum or difference are read: days may be added to a date or taken from it,
/// and two dates are some days apart.
pub(super) fn sides(left: Type, operator: &BinaryOperator, right: Type) -> [Type; 2] {
    match (left, operator, right) {
        (Type::Date, BinaryOperator::Minus, Type::Date | Type::Text)
        | (Type::Text, BinaryOperator::Minus, Type::Date) => [Type::Date; 2],
        (Type::Date, BinaryOperator::Plus | BinaryOperator::Minus, _) => [Type::Date, Type::Number],
        (_, BinaryOperator::Plus, Type::Date) => [Type::Number, Type::Date],
        _ => [Type::Number; 2],
    }
}
