use num_bigint::BigInt;

use super::{Column, Sample};
use crate::algebra::triangle;
use crate::exact::Gram;
use crate::probe::{Bound, Probe, RowSet, Rows, Sums};

/// The exact sum of the products of each of some pairs of columns.
pub(crate) struct Products {
    pub(crate) set: RowSet,
    pub(crate) columns: Vec<Column>,
    pub(crate) pairs: Vec<(usize, usize)>,
}

impl Products {
    /// Every pair of the ones, the predictors and the outcome.
    pub(crate) fn all(sample: &Sample) -> Self {
        let columns =
            [&[Column::ones()], &sample.columns[..], std::slice::from_ref(&sample.outcome)]
                .concat();
        Self { set: sample.set.clone(), pairs: triangle(columns.len()).collect(), columns }
    }

    /// Takes the totals of [`all`](Self::all).
    pub(crate) fn gram(sample: &Sample, totals: &[BigInt]) -> Gram {
        let size = sample.columns.len() + 2;
        let mut products = vec![vec![BigInt::ZERO; size]; size];
        for ((a, b), total) in triangle(size).zip(totals) {
            (products[a][b], products[b][a]) = (total.clone(), total.clone());
        }
        let columns = sample.columns.iter().chain([&sample.outcome]);
        Gram {
            rows: sample.rows,
            columns: columns.map(|it| (it.name.clone(), it.decimals)).collect(),
            products,
        }
    }
}

impl Probe for Products {
    fn bounds(&self) -> Vec<Bound> {
        let range = |at: usize| self.columns[at].range;
        let bound = |&(a, b): &_| {
            if a == b { Bound::square(range(a)) } else { Bound::product(range(a), range(b)) }
        };
        self.pairs.iter().map(bound).collect()
    }

    fn start(&self) -> Sums {
        Sums::new(0, self.pairs.len(), 0)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let places = rows.select(&self.set);
        let values: Vec<_> = self.columns.iter().map(|it| it.values(rows, &places, 0)).collect();
        for (&(a, b), sum) in self.pairs.iter().zip(&mut sums.wide) {
            sum.add_products(&values[a], &values[b]);
        }
    }
}
