//! The schema as TOML.

use std::io::Read;

use quintet_table::quoting::toml_string;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Column, Groups, Schema, Weights};
use crate::toml_file::{self, Number, TomlFile, VERSION, literal};
use crate::{Error, Job, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SchemaFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    max_rows: u64,
    min_rows: Option<u64>,
    max_uploads: Option<u64>,
    #[serde(default)]
    complete_rows: bool,
    jobs: Option<Vec<String>>,
    groups: Option<GroupsFile>,
    weights: Option<WeightsFile>,
    columns: Vec<ColumnFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupsFile {
    column: String,
    levels: Vec<Level>,
    #[serde(default)]
    missing: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a level must be text in quotes or a whole number")]
enum Level {
    Text(String),
    Number(i64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WeightsFile {
    min: Option<Number>,
    max: Option<Number>,
    decimals: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColumnFile {
    name: String,
    min: Number,
    max: Number,
    #[serde(default)]
    decimals: u32,
    #[serde(default)]
    missing: bool,
}

impl Schema {
    /// Reads a schema file of at most [`limits::TOML_BYTES`](crate::limits::TOML_BYTES).
    pub fn read(reader: impl Read) -> Result<Self> {
        Self::parse(&toml_file::read(reader)?)
    }

    /// Parses the text of a schema file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse(text.as_bytes())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = TomlFile::open(bytes).map_err(Error::schema)?;
        let file: SchemaFile = text.parse().map_err(Error::schema)?;
        let exact = |number: &Number| text.exact(number).map_err(Error::schema);
        let columns = file.columns.into_iter().map(|column| {
            let (min, max) = (exact(&column.min)?, exact(&column.max)?);
            Ok(Column::new(column.name, min, max, column.decimals)?.allow_missing(column.missing))
        });
        let mut schema = Self::new(columns.collect::<Result<_>>()?, file.max_rows)?;
        if let Some(min_rows) = file.min_rows {
            schema = schema.with_min_rows(min_rows)?;
        }
        if let Some(max_uploads) = file.max_uploads {
            schema = schema.with_max_uploads(max_uploads)?;
        }
        if let Some(names) = file.jobs {
            let jobs = names
                .iter()
                .map(|name| name.parse::<Job>().map_err(|it| Error::schema(it.to_string())));
            schema = schema.with_jobs(jobs.collect::<Result<Vec<_>>>()?)?;
        }
        if let Some(GroupsFile { column, levels, missing }) = file.groups {
            let levels = levels.into_iter().map(|level| match level {
                Level::Text(text) => text,
                Level::Number(number) => number.to_string(),
            });
            schema = schema.with_groups(Groups::new(column, levels)?.allow_missing(missing))?;
        }
        if let Some(WeightsFile { min, max, decimals }) = file.weights {
            let usual = Weights::default();
            let min = min.as_ref().map_or(Ok(usual.min()), exact)?;
            let max = max.as_ref().map_or(Ok(usual.max()), exact)?;
            let decimals = decimals.unwrap_or(usual.decimals());
            schema = schema.with_weights(Weights::new(min, max, decimals)?);
        }
        Ok(if file.complete_rows { schema.with_complete_rows() } else { schema })
    }

    /// The text of a schema file, with every setting spelled out.
    pub fn to_toml(&self) -> String {
        let jobs: Vec<_> = self.jobs().map(Job::name).collect();
        let mut text = format!(
            "# Every party sees this file. Its limits must cover all owners' tables together.\n\
             version = {VERSION}\nmax_rows = {}\nmin_rows = {}\nmax_uploads = {}\n\
             complete_rows = {}\njobs = {}\n",
            self.max_rows,
            self.min_rows,
            self.max_uploads,
            self.complete_rows,
            toml::Value::from(jobs)
        );
        if let Some(groups) = &self.groups {
            text += &format!(
                "\n[groups]\ncolumn = {}\nlevels = [{}]\nmissing = {}\n",
                toml_string(groups.column()),
                groups.levels().iter().map(|it| toml_string(it)).collect::<Vec<_>>().join(", "),
                groups.allows_missing()
            );
        }
        if self.serves_scores || self.weights != Weights::default() {
            text += &format!(
                "\n[weights]\nmin = {}\nmax = {}\ndecimals = {}\n",
                literal(&self.weights.min()),
                literal(&self.weights.max()),
                self.weights.decimals()
            );
        }
        for column in &self.columns {
            text += &format!(
                "\n[[columns]]\nname = {}\nmin = {}\nmax = {}\ndecimals = {}\nmissing = {}\n",
                toml_string(column.name()),
                literal(&column.min()),
                literal(&column.max()),
                column.decimals(),
                column.allows_missing()
            );
        }
        text
    }
}
