//! `quintet stats`.

use pyo3::prelude::*;
use quintet_stats::{InferOptions, Inference, Job, Options, Schema, SkipReason, summarize};

use crate::errors::{self, StatsError, shown};
use crate::source::Source;
use crate::{generator, host};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    columns: Option<Vec<String>>,
    by: Option<String>,
    levels: Option<Vec<String>>,
    covariance: bool,
    fit: Option<String>,
    complete_rows: bool,
}

#[derive(IntoPyObject)]
pub(crate) struct Summary {
    json: String,
    text: String,
    skipped: Vec<String>,
    dropped_rows: u64,
    warnings: Vec<String>,
}

impl Request {
    fn options(&self) -> InferOptions {
        let mut options = InferOptions::new().for_summary(self.covariance, self.fit.as_deref());
        options = self.columns.iter().fold(options, InferOptions::columns);
        options = self.levels.iter().fold(options, InferOptions::levels);
        options = self.by.iter().fold(options, InferOptions::by);
        if self.complete_rows { options.complete_rows() } else { options }
    }
}

#[pyfunction]
pub(crate) fn stats(py: Python<'_>, source: &Source, request: Request) -> PyResult<Summary> {
    host::run(py, |host| {
        let blame = |error| errors::of_stats(source.place().as_deref(), error);
        let Inference { schema, table, warnings, .. } =
            Schema::infer(source.table(host)?, &request.options()).map_err(blame)?;
        let options = Options::new().covariance(schema.serves(Job::Covariance));
        let options = options.cancellation(&host.cancellation);
        let report =
            summarize(source.table(host)?, &schema, &options, &mut generator()?).map_err(blame)?;
        let view = report.view(request.covariance, request.fit.as_deref(), &[]);
        let view = view.map_err(|error| blame(error.into()))?;

        let line = table.header_line();
        let title = (line > 1).then(|| format!("took line {line} as the header"));
        let unfitted = view.groups.iter().filter_map(|group| {
            let error = group.figures.fit.as_ref()?.as_ref().err()?;
            Some(format!("no fit for {}: {error}", quintet::group_name(group.level)))
        });
        let warnings = table.warnings().iter().chain(&warnings).map(ToString::to_string);
        let skipped = table.skipped().iter().filter(|it| it.reason() != SkipReason::NotListed);
        Ok(Summary {
            json: serde_json::to_string(&view).map_err(|it| StatsError::new_err(it.to_string()))?,
            text: shown(quintet::statistics_as_text(&view)),
            skipped: skipped.map(shown).collect(),
            dropped_rows: table.rows().saturating_sub(report.rows),
            warnings: title.into_iter().chain(warnings).chain(unfitted).map(shown).collect(),
        })
    })
}
