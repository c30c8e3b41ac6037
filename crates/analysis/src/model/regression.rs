use std::sync::Arc;

use super::columns::columns;
use super::{Column, Family, Sample, Stop};
use crate::guard::{Needs, Part, variable_cells};
use crate::method::Method;
use crate::probe::{Asking, Census, Filter, Replies, RowSet};
use crate::{Design, Error, Figures, Load, Model, Term, Withheld};

const ROWS_PER_COEFFICIENT: u64 = 3;

/// A model of any family, from its cells to its figures.
pub(crate) struct Regression<F> {
    design: Arc<Design>,
    outcome: usize,
    /// The terms' variables that have levels.
    factors: Vec<usize>,
    family: F,
    sample: Sample,
    stage: Stage,
    model: Model,
}

#[derive(Clone, Copy)]
enum Stage {
    Counting,
    Fitting,
    Done,
}

impl<F: Family> Regression<F> {
    pub(crate) fn new(
        design: Arc<Design>,
        condition: Option<usize>,
        outcome: usize,
        terms: &[Term],
        family: F,
    ) -> Self {
        let predictors = RowSet::new(None, terms.concat()).present;
        let factors =
            predictors.iter().copied().filter(|&it| !design.levels(it).is_empty()).collect();
        let sample = Sample {
            set: RowSet::new(
                condition,
                predictors.into_iter().chain([outcome]).chain(family.time()),
            ),
            terms: terms.to_vec(),
            outcome: Column::product(&design, [outcome]),
            columns: columns(&design, terms, |it| (0..design.levels(it).len()).collect()),
            rows: 0,
            events: 0,
        };
        let term =
            |term: &Term| term.iter().map(|&it| design.name(it)).collect::<Vec<_>>().join(":");
        let right = if terms.is_empty() {
            "1".into()
        } else {
            terms.iter().map(term).collect::<Vec<_>>().join(" + ")
        };
        let model = Model {
            formula: if family.time().is_some() {
                right
            } else {
                format!("{} ~ {right}", design.name(outcome))
            },
            outcome: design.name(outcome).into(),
            time: family.time().map(|it| design.name(it).into()),
            ..Model::default()
        };
        Self { design, outcome, factors, family, sample, stage: Stage::Counting, model }
    }

    fn census(&self, variables: impl IntoIterator<Item = usize>) -> Census {
        Census::new(&self.design, &self.sample.set, variables)
    }

    fn count(&self, asking: &mut Asking) {
        asking.open(self.census(F::HAS_EVENTS.then_some(self.outcome)));
        self.factors.iter().for_each(|&factor| asking.open(self.census([factor])));
        self.family.survey(&self.design, &self.sample, asking);
    }

    /// As in R, a level with no rows has no column, and is not the reference.
    fn begin(&mut self, replies: &mut Replies) -> Result<(), Stop> {
        let (design, counts) = (&self.design, replies.counts()?);
        let mut in_use = vec![Vec::new(); design.variables.len()];
        for &factor in &self.factors {
            let counts = replies.counts()?;
            in_use[factor] = (0..counts.len()).filter(|&level| counts[level] > 0).collect();
            let reference =
                |&level: &usize| (design.name(factor).into(), design.levels(factor)[level].clone());
            self.model.references.extend(in_use[factor].first().map(reference));
        }
        self.model.events = counts.get(1).copied();
        (self.sample.rows, self.sample.events) =
            (counts.iter().sum(), self.model.events.unwrap_or(0));
        if self.sample.rows > 0 {
            self.sample.columns = columns(design, &self.sample.terms, |it| in_use[it].clone());
        }
        let coefficients = self.sample.columns.len() + usize::from(self.family.time().is_none());
        if self.sample.rows < ROWS_PER_COEFFICIENT * coefficients as u64 {
            return Err(Stop::too_few_rows(self.sample.rows, coefficients));
        }
        if self.model.events == Some(0) {
            return Err(Stop::constant_outcome("No"));
        }
        self.family.begin(&self.sample, replies)
    }
}

impl<F: Family> Method for Regression<F> {
    fn needs(&self) -> Needs {
        let (design, used, rows) = (&self.design, self.sample.set.clone(), self.census([]));
        let cells_of =
            |&variable: &usize| match variable == self.outcome && self.family.time().is_some() {
                true => vec![rows.clone().only(Filter::Is(variable, 1))],
                false => variable_cells(design, &rows, variable),
            };
        let mut cells: Vec<_> = used.present.iter().flat_map(cells_of).collect();
        // A term that few rows have would show them in its product with every other term.
        for term in self.sample.terms.iter().filter(|term| term.len() > 1) {
            let cross = |cells: Vec<Census>, &variable: &usize| {
                cells.iter().flat_map(|it| variable_cells(design, it, variable)).collect()
            };
            let (factors, numbers): (Vec<_>, Vec<_>) =
                term.iter().partition(|it| self.factors.contains(it));
            cells.extend(numbers.iter().fold(vec![self.census(factors)], cross));
        }
        Needs {
            parts: vec![Part { rows, variables: used.present.clone(), cells, missing: None }],
            used,
        }
    }

    fn admit(&mut self, verdicts: &[Option<Withheld>]) {
        if verdicts[0].is_some() {
            self.stage = Stage::Done;
        }
    }

    fn ask(&self, asking: &mut Asking) {
        match self.stage {
            Stage::Counting => self.count(asking),
            Stage::Fitting => self.family.ask(&self.sample, asking),
            Stage::Done => {}
        }
    }

    fn accept(&mut self, replies: &mut Replies) -> Result<(), Error> {
        let outcome = match self.stage {
            Stage::Counting => self.begin(replies),
            Stage::Fitting => self.family.accept(&self.sample, replies.totals()?, &mut self.model),
            Stage::Done => return Ok(()),
        };
        match outcome {
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Failure(failure)) => self.model.failure = Some(failure),
            Ok(()) => {}
        }
        let is_done = self.model.failure.is_some() || !self.model.terms.is_empty();
        self.stage = if is_done { Stage::Done } else { Stage::Fitting };
        Ok(())
    }

    fn figures(&self, _: &[Option<Vec<u64>>]) -> Figures {
        F::figures(self.model.clone())
    }

    fn method(&self) -> String {
        F::METHOD.into()
    }

    fn opens(&self) -> Vec<String> {
        let (design, model) = (&self.design, &self.model);
        let mut counts = format!(
            "For {}: how many rows have {}",
            model.formula,
            design.list(&self.sample.set.present, "and")
        );
        if F::HAS_EVENTS {
            counts += &format!(", and how many of them the event ({})", model.outcome);
        }
        let levels = (!self.factors.is_empty()).then(|| {
            format!(
                "The number of those rows with each level of {}.",
                design.list(&self.factors, "and")
            )
        });
        [counts + "."]
            .into_iter()
            .chain(levels)
            .chain(F::OPENS.iter().map(|&it| it.into()))
            .collect()
    }

    fn forecast(&self, rows: u64) -> Vec<Load> {
        let mut first = Asking::default();
        self.count(&mut first);
        [vec![first.load(rows)], self.family.forecast(&self.sample, rows)].concat()
    }
}
