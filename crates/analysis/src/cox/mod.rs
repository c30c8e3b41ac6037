//! Cox's proportional hazards, stratified by site, with Efron's ties.

mod efron;
mod step;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::exact::{Moments, mean};
use crate::limits::NEWTON_ROUNDS;
use crate::model::{Column, Family, Newton, Products, Progress, Sample, Standard, Stop};
use crate::probe::{Asking, Replies};
use crate::{Design, Error, Figures, Load, Model, Test};
use step::Step;

pub(crate) struct Cox {
    time: usize,
    newton: Newton,
    /// For each column, the most that a row can be from its centre.
    reaches: Vec<f64>,
    null_log_likelihood: Option<f64>,
}

impl Cox {
    pub(crate) fn new(time: usize) -> Self {
        Self {
            time,
            newton: Newton::new(Vec::new()),
            reaches: Vec::new(),
            null_log_likelihood: None,
        }
    }
}

impl Family for Cox {
    const HAS_EVENTS: bool = true;
    const METHOD: &str = "A Cox proportional hazards model was fitted, stratified by site, with \
                          Efron's method for tied times and Wald intervals.";
    const OPENS: &[&str] = &[
        "The sum and the sum of squares of each term's numbers.",
        "In each round of Newton's method, the partial likelihood, one gradient, one Hessian, and how \
         many sites have rows that speak for or against separation. No time leaves a site.",
    ];

    fn figures(model: Model) -> Figures {
        Figures::Cox(model)
    }

    fn time(&self) -> Option<usize> {
        Some(self.time)
    }

    /// The sum and squares of each term, less its levels, which are not yet known.
    fn survey(&self, design: &Design, sample: &Sample, asking: &mut Asking) {
        let numbers = |term: &Vec<usize>| {
            Column::product(design, term.iter().copied().filter(|&it| design.levels(it).is_empty()))
        };
        let columns =
            [Column::ones()].into_iter().chain(sample.terms.iter().map(numbers)).collect();
        let pairs = (1..=sample.terms.len()).flat_map(|at| [(0, at), (at, at)]).collect();
        asking.open(Products { set: sample.set.clone(), columns, pairs });
    }

    fn begin(&mut self, sample: &Sample, replies: &mut Replies) -> Result<(), Stop> {
        let (totals, mut standards) = (replies.totals()?, Vec::new());
        for column in &sample.columns {
            let (sum, squares) =
                (totals[2 * column.term].clone(), totals[2 * column.term + 1].clone());
            let moments = Moments { count: sample.rows, sum, squares };
            if moments.spread().is_negative() {
                return Err(Error::Inconsistent.into());
            }
            let standard = match column.has_levels() {
                true => {
                    Standard::new(column, 0, mean(&moments.squares, sample.rows, 0).unwrap_or(0.0))
                }
                false => Standard::centred(column, &moments),
            };
            let centre = BigInt::from(standard.centre);
            let squares = moments.squares - 2 * &centre * moments.sum + centre.pow(2) * sample.rows;
            let reach = mean(&squares, 1, 0)
                .unwrap_or(0.0)
                .sqrt()
                .min(column.reach(standard.centre) as f64);
            self.reaches.push(reach.max(1.0));
            standards.push(standard);
        }
        self.newton = Newton::new(standards);
        Ok(())
    }

    fn ask(&self, sample: &Sample, asking: &mut Asking) {
        asking.open(Step::new(sample, self.time, &self.newton, &self.reaches));
    }

    fn accept(
        &mut self,
        sample: &Sample,
        totals: &[BigInt],
        model: &mut Model,
    ) -> Result<(), Stop> {
        *model.rounds.get_or_insert(0) += 1;
        let now = step::evaluation(sample, &self.newton, &self.reaches, totals);
        let null = *self.null_log_likelihood.get_or_insert(now.log_likelihood);
        let collinear = |at: usize| {
            let name = &sample.columns[at].name;
            Stop::collinear(&format!(
                "{name:?} is constant within each site, or follows from those before it"
            ))
        };
        let Progress::Done(covariance) = self.newton.advance(&now, collinear)? else {
            return Ok(());
        };
        model.terms = sample
            .columns
            .iter()
            .enumerate()
            .map(|(at, it)| self.newton.coefficient(at, it, &covariance))
            .collect();
        model.log_likelihood = Some(now.log_likelihood);
        model.test = Some(Test::chi_squared(
            "likelihood-ratio test",
            2.0 * (now.log_likelihood - null),
            model.terms.len(),
        ));
        Ok(())
    }

    fn forecast(&self, sample: &Sample, rows: u64) -> Vec<Load> {
        let size = sample.columns.len();
        let step = Step::new(
            sample,
            self.time,
            &Newton::new(vec![Standard::PLAIN; size]),
            &vec![1.0; size],
        );
        vec![Load::of(step, rows); NEWTON_ROUNDS]
    }
}
