//! The schema as TOML.

use std::io::Read;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use super::{Column, Job, Schema};
use crate::error::excerpt;
use crate::{Decimal, Error, Result, limits};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SchemaFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    max_rows: u64,
    max_uploads: Option<u64>,
    jobs: Option<Vec<String>>,
    columns: Vec<ColumnFile>,
}

/// The ends of the range are read from the file's own text, since TOML would round them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColumnFile {
    name: String,
    min: Spanned<IgnoredAny>,
    max: Spanned<IgnoredAny>,
    #[serde(default)]
    decimals: u32,
    #[serde(default)]
    missing: bool,
}

impl Schema {
    /// Reads a schema file of at most [`limits::SCHEMA_BYTES`].
    pub fn read(reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let decoder = encoding_rs_io::DecodeReaderBytes::new(reader);
        decoder.take(limits::SCHEMA_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let text = str::from_utf8(&bytes);
        Self::from_toml(text.map_err(|_| Error::Schema("the file is not UTF-8 text".into()))?)
    }

    /// Parses the text of a schema file.
    pub fn from_toml(text: &str) -> Result<Self> {
        if text.len() > limits::SCHEMA_BYTES {
            return Err(Error::Schema(format!("it is over {} bytes", limits::SCHEMA_BYTES)));
        }
        // A later version may have other keys, so its number is read first.
        let Versioned { version } = parse(text)?;
        if version != VERSION {
            return Err(Error::Schema(format!(
                "it has version {version}, but this release reads version {VERSION}"
            )));
        }
        let file: SchemaFile = parse(text)?;
        let columns = file.columns.into_iter().map(|column| {
            let (min, max) = (exact(text, &column.min)?, exact(text, &column.max)?);
            Ok(Column::new(column.name, min, max, column.decimals)?.allow_missing(column.missing))
        });
        let mut schema = Self::new(columns.collect::<Result<_>>()?, file.max_rows)?;
        if let Some(max_uploads) = file.max_uploads {
            schema = schema.with_max_uploads(max_uploads)?;
        }
        match file.jobs {
            Some(names) => schema.with_jobs(names.iter().map(job).collect::<Result<Vec<_>>>()?),
            None => Ok(schema),
        }
    }

    /// The text of a schema file, with every setting spelled out.
    pub fn to_toml(&self) -> String {
        let jobs: Vec<_> = self.jobs.iter().map(|job| format!("\"{job}\"")).collect();
        let mut text = format!(
            "# Every party sees this file. Its limits must cover all owners' tables together.\n\
             version = {VERSION}\nmax_rows = {}\nmax_uploads = {}\njobs = [{}]\n",
            self.max_rows,
            self.max_uploads,
            jobs.join(", ")
        );
        for column in &self.columns {
            text += &format!(
                "\n[[columns]]\nname = {}\nmin = {}\nmax = {}\ndecimals = {}\nmissing = {}\n",
                toml::Value::from(column.name()),
                literal(&column.min()),
                literal(&column.max()),
                column.decimals(),
                column.allows_missing()
            );
        }
        text
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let escape =
            |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
        let message: String = error.message().chars().take(300).map(escape).collect();
        match error.span().filter(|span| span.end > 0) {
            Some(span) => at_line(text, span.start, &message),
            None => Error::Schema(message),
        }
    })
}

fn at_line(text: &str, offset: usize, message: &str) -> Error {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    Error::Schema(format!("line {line}: {message}"))
}

fn exact(text: &str, value: &Spanned<IgnoredAny>) -> Result<Decimal> {
    let written = text.get(value.span()).unwrap_or_default();
    let number = written.trim_matches(['"', '\'']).replace('_', "").parse::<Decimal>();
    number.map_err(|error| at_line(text, value.span().start, &error.to_string()))
}

/// TOML's integers stop at 64 bits, so a larger one goes in quotes.
fn literal(number: &Decimal) -> String {
    let text = number.to_string();
    if text.contains('.') || text.parse::<i64>().is_ok() { text } else { format!("\"{text}\"") }
}

fn job(name: impl AsRef<str>) -> Result<Job> {
    let name = name.as_ref().trim();
    Job::ALL.into_iter().find(|job| job.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let (name, known) = (excerpt(name.as_bytes()), Job::ALL.map(Job::name).join(", "));
        Error::Schema(format!("{name:?} is not a job; the jobs are {known}"))
    })
}
