//! Refuses a design that makes no sense, or whose sums could outgrow their accumulators.

use std::collections::HashSet;

use crate::limits::{self, MAGNITUDE};
use crate::model::has_contrasts;
use crate::{Analysis, Design, Flaw, Kind, Scale, Term, Variable};

type Checked<T = ()> = Result<T, Flaw>;

fn require(holds: bool, flaw: impl FnOnce() -> Flaw) -> Checked {
    if holds { Ok(()) } else { Err(flaw()) }
}

fn at_most(count: usize, limit: usize, what: &str) -> Checked {
    require(count <= limit, || Flaw::new(format!("there are {count} {what}; the limit is {limit}")))
}

impl Design {
    /// Finds the first flaw in any one variable or analysis.
    pub(crate) fn check_parts(&self) -> Checked {
        let range = |name, most: u64| Flaw::new(format!("{name} must be from 1 to {most}"));
        let (cell, rows) = (limits::MIN_CELL, limits::ROWS);
        require((1..=cell).contains(&self.min_cell), || range("min_cell", cell.into()))?;
        require((1..=rows).contains(&self.max_rows), || range("max_rows", rows))?;
        at_most(self.variables.len(), limits::VARIABLES, "variables and conditions")?;
        at_most(self.analyses.len(), limits::ANALYSES, "analyses")?;
        require(!self.analyses.is_empty(), || Flaw::new("there is no analysis; add one"))?;
        let tables = self.analyses.iter().map(|analysis| match &analysis.kind {
            Kind::Describe { variables, .. } => variables.len(),
            _ => 0,
        });
        at_most(tables.sum(), limits::TABLES, "variables to describe, over all analyses")?;
        for (at, variable) in self.variables.iter().enumerate() {
            if let Some(fault) = fault(&variable.scale) {
                return Err(Flaw::of_variable(at, format!("{:?} {fault}", variable.name)));
            }
        }
        for (at, analysis) in self.analyses.iter().enumerate() {
            self.check_analysis(analysis).map_err(|flaw| Flaw { analysis: Some(at), ..flaw })?;
        }
        Ok(())
    }

    fn check_analysis(&self, analysis: &Analysis) -> Checked {
        if let Some(condition) = analysis.condition {
            self.check_binary(condition, "a condition")?;
        }
        match &analysis.kind {
            Kind::Describe { variables, by } => {
                require(!variables.is_empty(), || Flaw::new("name a variable to describe"))?;
                self.check_distinct(variables, "is described twice")?;
                self.check_groups(*by)?;
                let has_step = |&&at: &&usize| {
                    matches!(self.variables[at].scale, Scale::Number { step: Some(_), .. })
                };
                variables.iter().filter(has_step).try_for_each(|&at| self.check_bins(at))
            }
            Kind::Linear { outcome, terms } => {
                let Variable { name, scale } = self.variable(*outcome)?;
                require(!matches!(scale, Scale::Levels(levels) if levels.len() != 2), || {
                    Flaw::new(format!("the outcome {name:?} must be a number, or have two levels"))
                })?;
                self.check_terms(terms, &[*outcome]).map(drop)
            }
            Kind::Logistic { outcome, terms } => {
                self.check_binary(*outcome, "the outcome of a logistic model")?;
                self.check_terms(terms, &[*outcome]).map(drop)
            }
            Kind::Survival { time, event, by } => {
                let groups = self.check_groups(*by)?;
                self.check_binary(*event, "an event")?;
                self.check_times(*time, 2 * groups)?;
                self.check_bins(*time)
            }
            Kind::Cox { time, event, terms } => {
                require(!terms.is_empty(), || Flaw::new("a Cox model needs a term"))?;
                self.check_binary(*event, "an event")?;
                let width = self.check_terms(terms, &[*time, *event])?;
                self.check_times(*time, width * (width + 1))
            }
        }
    }

    fn variable(&self, at: usize) -> Checked<&Variable> {
        self.variables.get(at).ok_or_else(|| Flaw::new(format!("there is no variable {at}")))
    }

    fn check_distinct(&self, variables: &[usize], fault: &str) -> Checked {
        let mut seen = HashSet::new();
        variables.iter().try_for_each(|&at| {
            let name = &self.variable(at)?.name;
            require(seen.insert(at), || Flaw::new(format!("{name:?} {fault}")))
        })
    }

    fn check_binary(&self, at: usize, role: &str) -> Checked {
        let Variable { name, scale } = self.variable(at)?;
        let is_binary = match scale {
            Scale::Levels(levels) => levels.len() == 2,
            Scale::Number { min, max, decimals, .. } => (*min, *max, *decimals) == (0, 1, 0),
        };
        require(is_binary, || {
            Flaw::new(format!(
                "{name:?} cannot be {role}: that must have two levels, or be a whole number from 0 to 1"
            ))
        })
    }

    /// Gives the number of groups.
    fn check_groups(&self, by: Option<usize>) -> Checked<usize> {
        let Some(by) = by else { return Ok(1) };
        match self.variable(by)? {
            Variable { scale: Scale::Levels(levels), .. } => {
                at_most(levels.len(), limits::GROUPS, "groups").map(|()| levels.len())
            }
            Variable { name, .. } => Err(Flaw::new(format!(
                "{name:?} is a number, so it cannot give groups; declare it as a category"
            ))),
        }
    }

    fn check_bins(&self, at: usize) -> Checked {
        let Variable { name, scale } = &self.variables[at];
        let Scale::Number { min, max, decimals, step } = *scale else { return Ok(()) };
        let (span, width) = (max.abs_diff(min), step.unwrap_or(1).unsigned_abs());
        let bins = if width == 1 { span + 1 } else { span.div_ceil(width) };
        let (limit, other) = match self.allow_small_bins {
            true => (limits::BINS, ""),
            false => (limits::GUARDED_BINS, ", or allow \"small_bins\""),
        };
        require(bins <= limit, || {
            let least = span.div_ceil(limit).max(2) as f64 / 10u64.pow(decimals) as f64;
            let advice = format!("give it a step of {least} or more{other}");
            Flaw::of_variable(
                at,
                format!("{name:?} has {bins} bins, and the limit is {limit}; {advice}"),
            )
        })
    }

    /// A site keeps `sums` for each distinct time.
    fn check_times(&self, at: usize, sums: usize) -> Checked {
        let Variable { name, scale } = self.variable(at)?;
        let Scale::Number { min, max, .. } = *scale else {
            return Err(Flaw::new(format!("the time {name:?} must be a number")));
        };
        let (times, limit) = (max.abs_diff(min) + 1, limits::TIMED_SUMS / sums as u64);
        require(times.min(self.max_rows) <= limit, || {
            Flaw::of_variable(
                at,
                format!(
                    "{name:?} can take {times} values, and this analysis has room for {limit} distinct \
                 times; give it fewer decimals with round = true, or lower max_rows to {limit}"
                ),
            )
        })
    }

    /// Gives the number of coefficients, with the intercept.
    fn check_terms(&self, terms: &[Term], outcomes: &[usize]) -> Checked<usize> {
        at_most(terms.len(), limits::COEFFICIENTS, "terms")?;
        let mut width = 1;
        for (place, term) in terms.iter().enumerate() {
            require(!term.is_empty(), || Flaw::new("a term has no variable"))?;
            at_most(term.len(), limits::FACTORS, "variables in a term")?;
            self.check_distinct(
                &[outcomes, term].concat(),
                "is both an outcome and a term, or twice in a term",
            )?;
            let (mut columns, mut size) = (1usize, 1i64);
            for &at in term {
                match &self.variables[at].scale {
                    Scale::Levels(levels) => {
                        let dropped = usize::from(has_contrasts(terms, place, at));
                        columns = columns.saturating_mul((levels.len() - dropped).max(1));
                    }
                    Scale::Number { min, max, .. } => {
                        size = size.saturating_mul(max.abs().max(min.abs()).max(1))
                    }
                }
            }
            require(size <= MAGNITUDE, || {
                let names: Vec<_> =
                    term.iter().map(|&at| self.variables[at].name.as_str()).collect();
                Flaw::new(format!(
                    "the term {:?} can have over 18 digits; give its variables fewer decimals or narrower ranges",
                    names.join(":")
                ))
            })?;
            width = columns.saturating_add(width);
        }
        at_most(width, limits::COEFFICIENTS, "coefficients").map(|()| width)
    }
}

fn fault(scale: &Scale) -> Option<String> {
    Some(match scale {
        Scale::Levels(levels) if !(1..=limits::LEVELS).contains(&levels.len()) => {
            format!("must have from 1 to {} levels", limits::LEVELS)
        }
        Scale::Levels(levels) => {
            let mut seen = HashSet::new();
            format!("has the level {:?} twice", levels.iter().find(|it| !seen.insert(*it))?)
        }
        Scale::Number { min, max, .. } if min > max => "has a min above its max".into(),
        Scale::Number { decimals, .. } if *decimals > limits::DECIMALS => {
            format!("has more than {} decimals", limits::DECIMALS)
        }
        Scale::Number { min, max, .. } if *min < -MAGNITUDE || *max > MAGNITUDE => {
            "can have over 18 digits; give it fewer decimals or a narrower range".into()
        }
        Scale::Number { step: Some(..=0), .. } => "must have a step above 0".into(),
        Scale::Number { .. } => return None,
    })
}
