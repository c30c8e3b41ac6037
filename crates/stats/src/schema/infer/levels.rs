//! The levels that a table's grouping column holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::error::excerpt;
use crate::schema::groups::LevelKey;
use crate::table::{Cell, Form};
use crate::{CellProblem, Error, Groups, Result, Warning, WarningKind, limits};

/// Each level may be spelled in a few ways before the column is given up on.
const SPELLINGS: usize = 16 * limits::LEVELS;

/// How often a spelling occurs, and which level it is. A missing cell has none.
struct Spelling {
    key: Option<LevelKey>,
    rows: u64,
}

#[derive(Default)]
pub(super) struct Levels(BTreeMap<Vec<u8>, Spelling>);

impl Levels {
    /// Counts a cell, and gives its level.
    pub(super) fn add(
        &mut self,
        text: &[u8],
        cell: &Cell,
    ) -> Result<&Option<LevelKey>, CellProblem> {
        if !self.0.contains_key(text) {
            self.0.insert(text.into(), Spelling { key: key(text, cell)?, rows: 0 });
        }
        let spelling = self.0.get_mut(text).expect("it is there by now");
        spelling.rows += 1;
        Ok(&spelling.key)
    }

    pub(super) fn merge(&mut self, other: Self, column: &str) -> Result<()> {
        for (text, Spelling { key, rows }) in other.0 {
            self.0.entry(text).or_insert(Spelling { key, rows: 0 }).rows += rows;
        }
        if self.0.len() > SPELLINGS || self.spellings().len() > limits::LEVELS {
            return Err(Error::TooManyLevels { name: excerpt(column.as_bytes()) });
        }
        Ok(())
    }

    /// Each level's spellings, the most frequent first.
    fn spellings(&self) -> BTreeMap<&LevelKey, Vec<String>> {
        let mut all: Vec<_> = self.0.iter().collect();
        all.sort_by_key(|(_, spelling)| Reverse(spelling.rows));
        let mut levels = BTreeMap::<_, Vec<_>>::new();
        for (text, spelling) in all {
            if let Some(key) = &spelling.key {
                levels.entry(key).or_default().push(String::from_utf8_lossy(text).into_owned());
            }
        }
        levels
    }

    /// The groups, and a warning wherever their cells could be read another way.
    pub(super) fn groups(&self, column: &str, warnings: &mut Vec<Warning>) -> Result<Groups> {
        if let Some((text, _)) =
            self.0.iter().find(|(text, it)| it.key.is_none() && !text.is_empty())
        {
            let text = format!(
                "{:?} in {column:?} counts as missing; if it names a group, rename it or list it \
                 in the schema's `levels`",
                excerpt(text)
            );
            warnings.push(Warning::new(WarningKind::Reading, text));
        }
        let name = |(key, spellings): (&LevelKey, Vec<String>)| {
            if spellings.len() > 1 {
                warnings.push(Warning::one_level(column, &spellings));
            }
            match key {
                LevelKey::Number(number) => number.to_string(),
                LevelKey::Text(_) => spellings[0].clone(),
            }
        };
        let levels: Vec<_> = self.spellings().into_iter().map(name).collect();
        if levels.is_empty() {
            return Err(Error::Schema(format!("{column:?} has no values to group by")));
        }
        Ok(Groups::new(column, levels)?.allow_missing(self.0.values().any(|it| it.key.is_none())))
    }
}

fn key(text: &[u8], cell: &Cell) -> Result<Option<LevelKey>, CellProblem> {
    if matches!(cell.form, Form::Empty | Form::Missing) {
        return Ok(None);
    }
    let text = Some(str::from_utf8(text).map_err(|_| CellProblem::NotText)?);
    let text = text.filter(|text| text.len() <= limits::NAME_BYTES);
    text.and_then(|text| LevelKey::of(text, cell)).map(Some).ok_or(CellProblem::NotALevel)
}
