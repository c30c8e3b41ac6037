//! Widens several owners' schemas into one.

mod doubts;

use quintet_table::Spelling;

use super::{Column, Groups, Schema, Weights};
use crate::{Decimal, Error, Job, Result, SchemaError, Warning, limits, names};
use quintet_table::quoting::list_some;

/// What [`Schema::merge`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// A schema that all the owners' tables fit together.
    pub schema: Schema,
    /// For people to read: each setting on which the schemas differed, and what it became.
    pub differences: Vec<String>,
    /// Spellings that were taken as one level.
    pub warnings: Vec<Warning>,
}

/// Settings for [`Schema::merge_with`], which settle its doubts.
#[derive(Clone, Copy, Debug, Default)]
pub struct MergeOptions {
    allows_differences: bool,
    joins_spellings: bool,
}

impl MergeOptions {
    /// Stops wherever owners may code a column differently.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the schemas as written: far ranges widen, and levels that differ stay apart.
    #[must_use]
    pub fn allow_differences(self) -> Self {
        Self { allows_differences: true, ..self }
    }

    /// Takes levels as one where only letter case, or zeros at either end, tell them apart.
    #[must_use]
    pub fn join_spellings(self) -> Self {
        Self { joins_spellings: true, ..self }
    }
}

impl Schema {
    /// One schema that fits whatever any of `schemas` fits. Each comes with a label for messages.
    ///
    /// Ranges, decimals and levels widen, and the row limits add up. Of the safeguards, `jobs`,
    /// `min_rows` and `complete_rows`, the strictest holds. Schemas with other columns, or another
    /// column for their groups, conflict. Ranges a hundred times apart are refused too, as are
    /// levels that look like two codings of one thing.
    pub fn merge<'a>(schemas: impl IntoIterator<Item = (&'a str, &'a Self)>) -> Result<Merged> {
        Self::merge_with(schemas, MergeOptions::new())
    }

    /// As [`merge`](Self::merge), with its doubts settled.
    pub fn merge_with<'a>(
        schemas: impl IntoIterator<Item = (&'a str, &'a Self)>,
        options: MergeOptions,
    ) -> Result<Merged> {
        let labelled: Vec<_> = schemas.into_iter().collect();
        let Some(&first) = labelled.first() else {
            return Err(Error::schema("there is none to merge".into()));
        };
        let conflicts: Vec<_> = labelled.iter().flat_map(|&it| conflicts(first, it)).collect();
        if !conflicts.is_empty() {
            return Err(Error::Schema(SchemaError::Conflict { conflicts }));
        }
        let schemas: Vec<_> = labelled.iter().map(|&(_, schema)| schema).collect();
        if !options.allows_differences {
            let labels: Vec<_> = labelled.iter().map(|&(label, _)| label).collect();
            let ranges =
                versions(&schemas).into_iter().filter_map(|it| doubts::ranges(&labels, &it));
            let doubts: Vec<_> =
                ranges.chain(doubts::levels(&labelled, options.joins_spellings)).collect();
            if !doubts.is_empty() {
                return Err(Error::Schema(SchemaError::Differ { doubts }));
            }
        }
        let schema = widen(&schemas, options.joins_spellings).map_err(|error| match error {
            Error::Schema(SchemaError::Invalid(reason)) => Error::Schema(SchemaError::Conflict {
                conflicts: vec![format!("once widened, {reason}")],
            }),
            other => other,
        })?;
        let warnings = schema.groups().map_or(vec![], |merged| {
            let levels = schemas.iter().filter_map(|it| it.groups()).flat_map(Groups::levels);
            merged.respellings(levels.map(String::as_str))
        });
        Ok(Merged { differences: differences(&schemas, &schema), warnings, schema })
    }
}

/// For each column of `first`, its match in `other`.
fn matches(first: &Schema, other: &Schema) -> Vec<Option<usize>> {
    let is_mutual = |own, at: usize| first.find_column(other.columns[at].name()) == Some(own);
    let find = |(own, column): (usize, &Column)| {
        other.find_column(column.name()).filter(|&at| is_mutual(own, at))
    };
    first.columns.iter().enumerate().map(find).collect()
}

fn conflicts(first: (&str, &Schema), other: (&str, &Schema)) -> Vec<String> {
    let lacking = |(has, schema): (&str, &Schema), (lacks, other): (&str, &Schema)| {
        let unmatched = schema.columns.iter().zip(matches(schema, other));
        let unmatched = unmatched.filter(|(_, found)| found.is_none());
        let names: Vec<_> = unmatched.map(|(column, _)| format!("{:?}", column.name())).collect();
        (!names.is_empty())
            .then(|| format!("{has} has {}, which {lacks} lacks", list_some(names.into_iter())))
    };
    let mut conflicts: Vec<_> =
        [lacking(first, other), lacking(other, first)].into_iter().flatten().collect();
    let by = [first, other].map(|(_, schema)| schema.groups().map(Groups::column));
    if by[0].map(names::fold) != by[1].map(names::fold) {
        let [own, others] =
            by.map(|by| by.map_or("has no groups".into(), |name| format!("groups by {name:?}")));
        conflicts.push(format!("{} {own}, but {} {others}", first.0, other.0));
    }
    conflicts
}

/// Each column of the first schema, with its match in every schema.
fn versions<'a>(schemas: &[&'a Schema]) -> Vec<Vec<&'a Column>> {
    let mut versions = vec![Vec::new(); schemas[0].columns.len()];
    for schema in schemas {
        for (versions, at) in versions.iter_mut().zip(matches(schemas[0], schema)) {
            versions.extend(at.map(|at| &schema.columns[at]));
        }
    }
    versions
}

type Extent = (Decimal, Decimal, u32);

fn hull(a: Extent, b: Extent) -> Extent {
    (a.0.min(b.0), a.1.max(b.1), a.2.max(b.2))
}

fn widen(schemas: &[&Schema], joins_spellings: bool) -> Result<Schema> {
    let column = |versions: Vec<&Column>| {
        let extent = |it: &&Column| (it.min(), it.max(), it.decimals());
        let (min, max, decimals) = versions.iter().map(extent).fold(extent(&versions[0]), hull);
        let column = Column::new(versions[0].name(), min, max, decimals)?;
        Ok(column.allow_missing(versions.iter().any(|it| it.allows_missing())))
    };
    let columns = versions(schemas).into_iter().map(column).collect::<Result<_>>()?;
    let most = |setting: fn(&Schema) -> u64| schemas.iter().map(|it| setting(it)).fold(1, u64::max);
    let rows = schemas.iter().fold(0, |rows, it| limits::ROWS.min(rows + it.max_rows));
    let extent = |it: &&Schema| (it.weights.min(), it.weights.max(), it.weights.decimals());
    let (min, max, decimals) = schemas.iter().map(extent).fold(extent(&schemas[0]), hull);
    let mut schema = Schema::new(columns, rows)?
        .with_min_rows(most(Schema::min_rows))?
        .with_max_uploads(most(Schema::max_uploads).max(schemas.len() as u64))?
        .with_jobs(schemas[0].jobs().filter(|&job| schemas.iter().all(|it| it.serves(job))))?
        .with_weights(Weights::new(min, max, decimals)?);
    let mut groups = schemas.iter().filter_map(|it| it.groups());
    if let Some(first) = groups.next() {
        schema =
            schema
                .with_groups(groups.try_fold(first.clone(), |known, other| {
                    unite(known, other, joins_spellings)
                })?)?;
    }
    Ok(if schemas.iter().any(|it| it.complete_rows) { schema.with_complete_rows() } else { schema })
}

/// Spellings that are alike are one level, unless either schema tells them apart.
fn unite(known: Groups, other: &Groups, joins_spellings: bool) -> Result<Groups> {
    let is_known = |level: &&String| {
        let spelling = Spelling::of_level(level);
        let twin = other.with_key(&spelling.key()).and(known.with_key(&spelling.key()));
        let is_one = |at: usize| joins_spellings || spelling.is_like(&known.levels()[at]);
        known.levels().contains(level) || twin.is_some_and(is_one)
    };
    let mut levels = known.levels().to_vec();
    levels.extend(other.levels().iter().filter(|level| !is_known(level)).cloned());
    if levels.len() > known.levels().len() {
        levels.sort_by_cached_key(|level| Spelling::of_level(level).key());
    }
    let allows_missing = known.allows_missing() || other.allows_missing();
    Ok(Groups::new(known.column(), levels)?.allow_missing(allows_missing))
}

fn differences(schemas: &[&Schema], merged: &Schema) -> Vec<String> {
    type Setting = (&'static str, fn(&Schema) -> String);
    let settings: [Setting; 6] = [
        ("min_rows", |it| it.min_rows.to_string()),
        ("max_uploads", |it| it.max_uploads.to_string()),
        ("complete_rows", |it| it.complete_rows.to_string()),
        ("jobs", |it| it.jobs().map(Job::name).collect::<Vec<_>>().join(", ")),
        ("weights", |it| it.weights.to_string()),
        ("groups", |it| it.groups().map(ToString::to_string).unwrap_or_default()),
    ];
    let settings = settings
        .into_iter()
        .filter(|(_, value)| schemas.iter().any(|it| value(it) != value(schemas[0])))
        .map(|(name, value)| format!("{name}: {}", value(merged)));
    let columns = versions(schemas).into_iter().zip(&merged.columns);
    let columns = columns.filter(|(versions, _)| versions.iter().any(|it| *it != versions[0]));
    settings.chain(columns.map(|(_, column)| column.to_string())).collect()
}
