use num_traits::Signed;

use super::{Gram, Unfit, power_of_ten, ratio};

/// The ordinary least-squares fit of one column on others, with an intercept.
#[derive(Clone, Debug, PartialEq)]
pub struct LeastSquares {
    /// The intercept and then each predictor's coefficient. Each has its standard error, if there
    /// are more rows than coefficients.
    pub coefficients: Vec<(f64, Option<f64>)>,
    /// The share of the response's variance that the fit explains, if it varies.
    pub r_squared: Option<f64>,
    /// The F statistic of all predictors against none, if it is finite.
    pub f_statistic: Option<f64>,
}

impl Gram {
    /// The fit of the last column on those before it.
    pub fn fit(&self) -> Result<LeastSquares, Unfit> {
        let (rows, y) = (self.rows, self.columns.len());
        if y == 0
            || self.products.len() != y + 1
            || self.products.iter().any(|it| it.len() != y + 1)
        {
            return Err(Unfit::Inconsistent);
        }
        let spare = rows.checked_sub(y as u64).ok_or(Unfit::TooFewRows)?;
        if self.products[0][0] != rows.into() {
            return Err(Unfit::Inconsistent);
        }
        let (swept, divisor) = self.solve()?;
        let residual = &swept[y][y];
        if residual.is_negative() {
            return Err(Unfit::Inconsistent);
        }
        let unit = |at: usize| power_of_ten(if at == 0 { 0 } else { self.columns[at - 1].1 });
        let estimate = |at: usize| {
            let below = &divisor * unit(y);
            let variance = ratio(residual * &swept[at][at] * unit(at).pow(2), below.pow(2) * spare);
            let value = ratio(&swept[at][y] * unit(at), below).ok_or(Unfit::Inconsistent)?;
            Ok((value, variance.map(f64::sqrt)))
        };
        let spread = self.spread(y) * &divisor;
        let explained = &spread - residual * rows;
        Ok(LeastSquares {
            coefficients: (0..y).map(estimate).collect::<Result<_, _>>()?,
            f_statistic: ratio(&explained * spare, residual * rows * (y - 1)),
            r_squared: ratio(explained, spread),
        })
    }
}
