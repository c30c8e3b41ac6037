//! Logistic regression by maximum likelihood.

mod step;

use num_bigint::BigInt;
use num_traits::Zero;

use crate::algebra::{Matrix, Vector};
use crate::exact::{Gram, Moments, joint, ratio};
use crate::limits::NEWTON_ROUNDS;
use crate::model::{Evaluation, Family, Newton, Products, Progress, Sample, Standard, Stop, Trend};
use crate::probe::{Asking, Replies};
use crate::{Coefficient, Figures, Load, Model, Test};
use step::Step;

pub(crate) struct Logistic {
    min_cell: u32,
    /// `None` until the first step. The intercept comes first.
    newton: Option<Newton>,
}

impl Logistic {
    pub(crate) fn new(min_cell: u32) -> Self {
        Self { min_cell, newton: None }
    }
}

impl Family for Logistic {
    const HAS_EVENTS: bool = true;
    const METHOD: &str = "A logistic model was fitted by maximum likelihood, with Wald intervals.";
    const OPENS: &[&str] = &[
        "The sum of the outcome, of each term, and of the product of every two of them.",
        "In each further round of Newton's method, those sums with weights from the fit so far, the \
         likelihood, and how many sites have rows that speak for or against separation.",
    ];

    fn figures(model: Model) -> Figures {
        Figures::Logistic(model)
    }

    fn begin(&mut self, sample: &Sample, _: &mut Replies) -> Result<(), Stop> {
        if sample.events == sample.rows { Err(Stop::constant_outcome("Every")) } else { Ok(()) }
    }

    fn ask(&self, sample: &Sample, asking: &mut Asking) {
        match &self.newton {
            None => asking.open(Products::all(sample)),
            Some(newton) => asking.open(Step::new(sample, newton)),
        }
    }

    fn accept(
        &mut self,
        sample: &Sample,
        totals: &[BigInt],
        model: &mut Model,
    ) -> Result<(), Stop> {
        *model.rounds.get_or_insert(0) += 1;
        let null = null_log_likelihood(sample);
        let (newton, now) = match &mut self.newton {
            None => {
                let (newton, now) = start(sample, &Products::gram(sample, totals))?;
                (self.newton.insert(newton), now)
            }
            Some(newton) => {
                let (now, has_misses) =
                    Step::new(sample, newton).evaluation(sample.rows, newton, totals);
                // A row weighs at most a quarter. Each further round would be of fewer rows still.
                let rests_on_few =
                    4.0 * now.weight < self.min_cell.into() && !newton.has_overshot(&now);
                if now.log_likelihood > null / 2.0 && (!has_misses || rests_on_few) {
                    return Err(Stop::separation(None));
                }
                (newton, now)
            }
        };
        let collinear = |at: usize| {
            let name = sample
                .columns
                .get(at.wrapping_sub(1))
                .map_or(Coefficient::INTERCEPT, |it| &it.name);
            Stop::collinear(&format!("{name:?} very nearly follows from those before it"))
        };
        let Progress::Done(covariance) = newton.advance(&now, collinear)? else { return Ok(()) };
        let slopes = sample
            .columns
            .iter()
            .enumerate()
            .map(|(at, it)| newton.coefficient(at + 1, it, &covariance));
        model.terms = [intercept(newton, &covariance)].into_iter().chain(slopes).collect();
        model.log_likelihood = Some(now.log_likelihood);
        model.deviance = Some(-2.0 * now.log_likelihood);
        model.aic = Some(2.0 * (model.terms.len() as f64 - now.log_likelihood));
        let test = |freedom| {
            Test::chi_squared("likelihood-ratio test", 2.0 * (now.log_likelihood - null), freedom)
        };
        model.test = Some(sample.columns.len()).filter(|&it| it > 0).map(test);
        Ok(())
    }

    fn forecast(&self, sample: &Sample, rows: u64) -> Vec<Load> {
        let step = Step::new(sample, &Newton::new(vec![Standard::PLAIN; sample.columns.len() + 1]));
        [vec![Load::of(Products::all(sample), rows)], vec![Load::of(step, rows); NEWTON_ROUNDS - 1]]
            .concat()
    }
}

fn null_log_likelihood(sample: &Sample) -> f64 {
    let part = |rows: u64| rows as f64 * libm::log(rows as f64 / sample.rows as f64);
    part(sample.events) + part(sample.rows - sample.events)
}

/// With only an intercept, all rows weigh the same, so plain products give the first step.
fn start(sample: &Sample, gram: &Gram) -> Result<(Newton, Evaluation), Stop> {
    gram.fit()?;
    let (products, size) = (&gram.products, sample.columns.len() + 1);
    if let Some(at) = separating_level(sample, gram) {
        return Err(Stop::separation(Some(&sample.columns[at - 1].name)));
    }
    let moments = |at: usize| Moments {
        count: sample.rows,
        sum: products[0][at].clone(),
        squares: products[at][at].clone(),
    };
    let slopes =
        sample.columns.iter().enumerate().map(|(at, it)| Standard::centred(it, &moments(at + 1)));
    let mut newton = Newton::new([Standard::PLAIN].into_iter().chain(slopes).collect());
    let share = sample.events as f64 / sample.rows as f64;
    newton.at[0] = libm::log(sample.events as f64 / (sample.rows - sample.events) as f64);
    let information = |a: usize, b: usize| {
        let (first, second) = (newton.standards[a], newton.standards[b]);
        let centred = &products[a][b]
            - first.centre * &products[0][b]
            - second.centre * (&products[0][a] - first.centre * &products[0][0]);
        ratio(centred, 1.into()).unwrap_or(0.0) * share * (1.0 - share)
            / (first.spread * second.spread)
    };
    let gradient = |at: usize, _| {
        let joint = joint(sample.rows, &products[at][size], &products[0][at], &products[0][size]);
        ratio(joint, sample.rows.into()).unwrap_or(0.0) / newton.standards[at].spread
    };
    let now = Evaluation {
        log_likelihood: null_log_likelihood(sample),
        gradient: Vector::from_fn(size, gradient),
        information: Matrix::from_fn(size, size, information),
        weight: sample.events as f64 * (1.0 - share),
        noise: 0.0,
        trend: Trend::default(),
    };
    Ok((newton, now))
}

/// A column of 0 and 1 whose rows all have one outcome, or whose term's reference rows do.
fn separating_level(sample: &Sample, gram: &Gram) -> Option<usize> {
    let y = sample.columns.len() + 1;
    let indicators = || (1..y).filter(|&at| sample.columns[at - 1].is_indicator());
    let is_pure =
        |rows: &BigInt, events: &BigInt| !rows.is_zero() && (events.is_zero() || events == rows);
    indicators().find(|&at| {
        let term = || {
            indicators()
                .filter(move |&it| sample.columns[it - 1].term == sample.columns[at - 1].term)
        };
        let rest = |with: usize| {
            &gram.products[0][with] - term().map(|it| &gram.products[it][with]).sum::<BigInt>()
        };
        is_pure(&gram.products[at][0], &gram.products[at][y]) || is_pure(&rest(0), &rest(y))
    })
}

/// The log odds where every column is 0, and not at its centre.
fn intercept(newton: &Newton, covariance: &Matrix) -> Coefficient {
    let origin = |at: usize, _| {
        if at == 0 {
            1.0
        } else {
            -newton.standards[at].centre as f64 / newton.standards[at].spread
        }
    };
    let origin = Vector::from_fn(newton.at.len(), origin);
    let variance: f64 = covariance
        .column_iter()
        .zip(&origin)
        .map(|(column, weight)| column.dot(&origin) * weight)
        .sum();
    Coefficient::wald(Coefficient::INTERCEPT, origin.dot(&newton.at), variance.sqrt())
}
