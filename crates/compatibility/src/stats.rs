//! The files of the statistics job.

use std::fmt::Write;

use quintet_stats::{Model, Options, Plan, Schema, Table};

use crate::{Files, Result, rng};

const MODEL: &str = "version = 1\nintercept = -1\n\n[weights]\ndose = 1.5\n";

/// About the least that serves both totals and scores.
const SMALL: &str = r#"
version = 1
max_rows = 10
min_rows = 1
max_uploads = 2
jobs = ["sum", "score"]
weights = { min = -2, max = 2, decimals = 1 }
columns = [{ name = "dose", min = 0, max = 3, decimals = 1 }]
"#;

/// Every setting that bears on the order of the stored objects.
const LARGE: &str = r#"
version = 1
max_rows = 100_000
min_rows = 2
jobs = ["covariance", "score"]
groups = { column = "arm", levels = ["a", "b"] }
columns = [
    { name = "dose", min = 0, max = 3, decimals = 1, missing = true },
    { name = "cost", min = -1e12, max = 1e12 },
]
"#;

pub(crate) fn small() -> Result<Files> {
    files(SMALL, MODEL, "dose\n0.5\n\n3\n1.2\n", &Options::new())
}

/// The table fills several chunks.
pub(crate) fn large() -> Result<Files> {
    let mut table = String::from("arm,dose,cost\n");
    for row in 0..40_000i64 {
        let (arm, dose) =
            (["a", "b", "b"][row as usize % 3], ["0.5", "NA", "2", "3"][row as usize % 4]);
        writeln!(table, "{arm},{dose},{}", row * row - 5)?;
    }
    files(LARGE, &format!("logistic = true\n{MODEL}"), &table, &Options::new().covariance(true))
}

fn files(schema: &str, model_file: &str, table: &str, options: &Options) -> Result<Files> {
    let (schema, mut rng) = (Schema::from_toml(schema)?, rng());
    let (secret, public, evaluation) = Plan::new(&schema)?.generate_keys(&mut rng)?;
    let upload = written(|out| {
        public.encrypt(Table::new(table.as_bytes()), out, options, &mut rng).map(drop)
    })?;
    let summed = |file: &[u8]| evaluation.aggregator(options)?.add(file);
    let partial = written(|out| summed(&upload)?.finish_partial(out, &mut rng))?;
    let result = written(|out| summed(&partial)?.finish(out, &mut rng))?;
    let model = Model::from_toml(model_file)?;
    let scores =
        written(|out| evaluation.score(&upload[..], &model, out, options, &mut rng).map(drop))?;
    Ok(vec![
        ("schema.toml", schema.to_toml().into()),
        ("model.toml", model_file.into()),
        ("secret.key", written(|out| secret.write(out))?),
        ("public.key", written(|out| public.write(out))?),
        ("evaluation.key", written(|out| evaluation.write(out))?),
        ("upload", upload),
        ("partial", partial),
        ("result", result),
        ("scores", scores),
    ])
}

pub(crate) fn written(
    write: impl FnOnce(&mut Vec<u8>) -> quintet_stats::Result<()>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(bytes)
}
