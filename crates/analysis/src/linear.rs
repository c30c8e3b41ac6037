//! Ordinary least squares, solved exactly from one round of products.

use num_bigint::BigInt;

use crate::distributions::{t_95, t_p};
use crate::model::{Family, Products, Sample, Stop};
use crate::probe::Asking;
use crate::{Coefficient, Figures, Load, Model, Test};

pub(crate) struct Linear;

impl Family for Linear {
    const HAS_EVENTS: bool = false;
    const METHOD: &str = "A linear model was fitted by ordinary least squares, with t intervals.";
    const OPENS: &[&str] =
        &["The sum of the outcome, of each term, and of the product of every two of them."];

    fn figures(model: Model) -> Figures {
        Figures::Linear(model)
    }

    fn ask(&self, sample: &Sample, asking: &mut Asking) {
        asking.open(Products::all(sample));
    }

    fn accept(
        &mut self,
        sample: &Sample,
        totals: &[BigInt],
        model: &mut Model,
    ) -> Result<(), Stop> {
        let fit = Products::gram(sample, totals).fit()?;
        let freedom = (sample.rows - fit.coefficients.len() as u64) as f64;
        let critical = t_95(freedom);
        let names = [Coefficient::INTERCEPT]
            .into_iter()
            .chain(sample.columns.iter().map(|it| it.name.as_str()));
        let term = |(name, (estimate, std_error)): (_, (_, Option<f64>))| {
            Coefficient::new(name, estimate, std_error.unwrap_or(f64::NAN), critical, |t| {
                t_p(t, freedom)
            })
        };
        model.terms = names.zip(fit.coefficients).map(term).collect();
        model.r_squared = fit.r_squared;
        model.test =
            fit.f_statistic.map(|f| Test::f("F test", f, sample.columns.len() as f64, freedom));
        Ok(())
    }

    fn forecast(&self, sample: &Sample, rows: u64) -> Vec<Load> {
        vec![Load::of(Products::all(sample), rows)]
    }
}
