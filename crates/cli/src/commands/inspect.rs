use std::io::Seek;
use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Job, Model, Options, Plan, Schema};
use quintet_traits::Error;
use quintet_traits::envelope::Envelope;

use crate::failure::{About, Failure, Result};
use crate::files::{self, OBJECT_LIMIT};
use crate::schemes::{Facts, SCHEMES};
use crate::terminal::{self, Step, bytes, counted, escape};

/// Check a key, upload, result, schema or other Quintet file, and describe it
#[derive(Args)]
#[command(after_help = "\
It needs no key, and shows nothing secret.

Examples:
  quintet inspect north.upload
  quintet inspect schema.toml")]
pub(crate) struct Inspect {
    /// The file to describe
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

impl Inspect {
    pub(super) fn run(&self) -> Result<()> {
        let facts = self.facts()?;
        let width = facts.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let lines = facts.iter().map(|(label, value)| format!("{label:width$}  {}", escape(value)));
        terminal::print(&lines.collect::<Vec<_>>().join("\n"))
    }

    fn facts(&self) -> Result<Facts> {
        let path = &self.file;
        files::require_file(path)?;
        let mut file = files::open(path)?;
        let first = match Envelope::read(&file, OBJECT_LIMIT) {
            Err(Error::NotQuintet) => return self.schema_facts(),
            first => first.map_err(quintet_stats::Error::from).about(path)?,
        };
        file.rewind().about(path)?;
        let step = Step::start("Checking", files::length(path)?);
        let description = quintet_stats::inspect(step.reading(file)).about(path)?;
        let mut facts = vec![
            ("kind", description.kind().into()),
            ("size", counted(description.size(), "byte")),
        ];
        facts.extend_from_slice(description.facts());
        if let Some(scheme) = SCHEMES.iter().find(|it| it.name == first.header().scheme()) {
            facts.extend((scheme.describe)(&first).about(path)?);
        }
        Ok(facts)
    }

    fn schema_facts(&self) -> Result<Facts> {
        let path = &self.file;
        if Model::read(files::open(path)?).is_ok() {
            return Ok(vec![("kind", "model".into())]);
        }
        let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        match Schema::read(files::open(path)?) {
            Err(_) if !is_toml => {
                Err(Failure::at(path, "this is not a Quintet file or a valid schema"))
            }
            schema => schema.and_then(|it| plan_facts(&it)).about(path),
        }
    }
}

/// What the keys and files for `schema` will be like, before any is made.
fn plan_facts(schema: &Schema) -> quintet_stats::Result<Facts> {
    let plan = Plan::new(schema)?;
    let keys = plan.key_sizes()?;
    let options = Options::new().covariance(schema.serves(Job::Covariance));
    let mut facts = vec![("kind", "schema".to_string())];
    facts.extend(plan.parameter_sets().map(|set| ("parameters", set.to_string())));
    let upload = |rows| format!("{} for {}", bytes(plan.upload_size(rows)), counted(rows, "row"));
    facts.extend([
        ("security", plan.security().to_string()),
        ("secret key", bytes(keys.secret)),
        ("public key", bytes(keys.public)),
        ("evaluation key", bytes(keys.evaluation)),
        ("upload", upload(1)),
        ("upload", upload(schema.max_rows())),
        ("result", format!("at most {}", bytes(plan.result_size(&options)?))),
    ]);
    let (rows, uploads) = (schema.max_rows(), schema.max_uploads().min(schema.max_rows()));
    let mut memory = |options: &Options, job: &str| -> quintet_stats::Result<()> {
        let least = bytes(plan.server_memory(options, 1, 1)?);
        let most = bytes(plan.server_memory(options, rows, uploads)?);
        facts.push(("server memory", format!("about {least} for 1 row, and up to {most}{job}")));
        if let disk @ 1.. = plan.server_disk(options, rows, uploads)? {
            facts.push(("server disk", format!("up to {} of temporary files{job}", bytes(disk))));
        }
        Ok(())
    };
    if schema.serves(Job::Covariance) {
        memory(&options, ", with --covariance")?;
    }
    memory(&Options::new(), if schema.serves(Job::Covariance) { ", without" } else { "" })?;
    Ok(facts)
}
