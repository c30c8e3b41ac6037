//! A report in the shape in which it is shown.

use serde::{Serialize, Serializer};

use super::{ColumnReport, Fit, PairReport, Report};
use crate::{FitError, names};

/// A [`Report`] with the parts that were asked for. It serialises as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View<'a> {
    /// The figures of all rows.
    #[serde(flatten)]
    pub overall: Figures<'a>,
    /// Those of each group.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupFigures<'a>>,
}

/// The figures of all rows, or of one group.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures<'a> {
    /// As [`Report::columns`].
    pub columns: &'a [ColumnReport],
    /// As [`Report::pairs`].
    pub pairs: &'a [PairReport],
    /// The fit if one was asked for, or why this group has none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "fit_or_null")]
    pub fit: Option<Result<Fit, FitError>>,
}

/// One group of a [`View`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupFigures<'a> {
    /// The level, or `None` for the rows that have none.
    pub level: Option<&'a str>,
    /// Its figures.
    #[serde(flatten)]
    pub figures: Figures<'a>,
}

fn fit_or_null<S: Serializer>(
    fit: &Option<Result<Fit, FitError>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    fit.iter().flatten().next().serialize(to)
}

impl Report {
    /// The figures, with or without the pairs, and with the fit of `response` if there is one. That is on
    /// `predictors`, or on all other columns if none is listed.
    ///
    /// One small or degenerate group does not cost the others their fits.
    pub fn view(
        &self,
        with_pairs: bool,
        response: Option<&str>,
        predictors: &[String],
    ) -> Result<View<'_>, FitError> {
        let all = self.columns.iter().map(|column| column.name.as_str());
        let listed = names::rejoin(all.clone(), predictors);
        let predictors = if listed.is_empty() { all.map(String::from).collect() } else { listed };
        let figures = |columns, pairs, fit| Figures {
            columns,
            pairs: if with_pairs { pairs } else { &[] },
            fit,
        };
        let fit = response.map(|it| self.fit_on(it, &predictors)).transpose()?;
        let groups = self.groups.iter().map(|group| GroupFigures {
            level: group.level.as_deref(),
            figures: figures(
                &group.columns,
                &group.pairs,
                response.map(|it| group.fit_on(it, &predictors)),
            ),
        });
        Ok(View {
            groups: groups.collect(),
            overall: figures(&self.columns, &self.pairs, fit.map(Ok)),
        })
    }
}
