use crate::exact::decimal;
use crate::{Design, Scale};

/// A number's range, cut into steps from its `min`. A step holds its start, and not its end.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) variable: usize,
    pub(crate) min: i64,
    pub(crate) max: i64,
    pub(crate) width: i64,
    pub(crate) decimals: u32,
}

impl Grid {
    /// With no `step` declared, a step is one unit of the last decimal.
    pub(crate) fn new(design: &Design, variable: usize) -> Self {
        let (min, max) = design.range(variable);
        let width = Self::declared_step(design, variable).unwrap_or(1);
        Self { variable, min, max, width, decimals: design.decimals(variable) }
    }

    pub(crate) fn declared_step(design: &Design, variable: usize) -> Option<i64> {
        match design.variables[variable].scale {
            Scale::Number { step, .. } => step,
            Scale::Levels(_) => None,
        }
    }

    pub(crate) fn steps(&self) -> usize {
        self.step_of(self.max) + 1
    }

    pub(crate) fn step_of(&self, units: i64) -> usize {
        ((units - self.min) / self.width) as usize
    }

    /// Where a step starts. The one after the last starts just past `max`.
    pub(crate) fn start(&self, step: usize) -> i64 {
        if step < self.steps() { self.min + step as i64 * self.width } else { self.max + 1 }
    }

    pub(crate) fn value(&self, units: i64) -> f64 {
        decimal(units, self.decimals)
    }
}
