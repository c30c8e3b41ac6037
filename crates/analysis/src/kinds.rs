//! The module that serves each kind of analysis.

use std::sync::Arc;

use crate::cox::Cox;
use crate::describe::Describe;
use crate::linear::Linear;
use crate::logistic::Logistic;
use crate::method::Method;
use crate::model::Regression;
use crate::survival::Curves;
use crate::{Analysis, Design, Kind};

pub(crate) fn method(design: &Arc<Design>, analysis: &Analysis) -> Box<dyn Method> {
    let (design, condition, min_cell) = (design.clone(), analysis.condition, design.min_cell);
    match &analysis.kind {
        Kind::Describe { variables, by } => {
            Box::new(Describe::new(design, condition, variables, *by))
        }
        Kind::Survival { time, event, by } => {
            Box::new(Curves::new(design, condition, *time, *event, *by))
        }
        Kind::Linear { outcome, terms } => {
            Box::new(Regression::new(design, condition, *outcome, terms, Linear))
        }
        Kind::Logistic { outcome, terms } => {
            Box::new(Regression::new(design, condition, *outcome, terms, Logistic::new(min_cell)))
        }
        Kind::Cox { time, event, terms } => {
            Box::new(Regression::new(design, condition, *event, terms, Cox::new(*time)))
        }
    }
}
