//! The values of the plan's TOML, each with its place.

use std::ops::RangeInclusive;

use quintet_table::Number;
use quintet_table::quoting::is_active;
use toml::de::{DeTable, DeValue};

use super::error::Mistake;
use super::limits;
use crate::nearest::{quote, suggest};

pub(super) type Result<T> = std::result::Result<T, Mistake>;

/// A key and its value. The items of a list have the list's key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) key: &'a str,
    pub(super) offset: usize,
    value: &'a DeValue<'a>,
}

/// The entries of a table, in the order of the file.
pub(super) struct Section<'a> {
    pub(super) entries: Vec<Entry<'a>>,
    offset: usize,
}

impl<'a> Entry<'a> {
    pub(super) fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { offset: self.offset, message: message.into() }
    }

    fn expected(self, what: &str) -> Mistake {
        self.mistake(format!("{} takes {what}", quote(self.key)))
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// A number exactly as it is written, with quotes or without.
    pub(super) fn number(self) -> Result<Number> {
        let written = match self.value {
            DeValue::Integer(whole) if whole.radix() == 10 => whole.as_str(),
            DeValue::Float(float) => float.as_str(),
            other => other.as_str().unwrap_or_default(),
        };
        Number::parse(written).ok_or_else(|| self.expected("a number such as -12.5 or 1e6"))
    }

    pub(super) fn count(self, range: RangeInclusive<u64>) -> Result<u64> {
        let whole = self.number().ok().and_then(|it| u64::try_from(it.scaled(0)?).ok());
        whole.filter(|it| range.contains(it)).ok_or_else(|| {
            self.expected(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// How a cell may be written: as text, or as a number with no quotes.
    pub(super) fn spelling(self) -> Result<String> {
        match self.value {
            DeValue::Integer(_) | DeValue::Float(_) => Ok(self.number()?.to_string()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            _ => Ok(self.text()?.trim().to_owned()),
        }
    }

    /// Holds `text` to what a report or a terminal can show as a name.
    pub(super) fn name(self, text: &str) -> Result<String> {
        if text.trim().is_empty() || text.len() > limits::NAME_BYTES {
            Err(self.mistake(format!("a name needs 1 to {} bytes", limits::NAME_BYTES)))
        } else if text.contains(is_active) {
            Err(self.mistake(format!("{} has a control character in it", quote(text))))
        } else {
            Ok(text.to_owned())
        }
    }

    /// The one of `choices` that this names. They are each a `what`.
    pub(super) fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        choices.iter().find(|it| it.0 == text).map(|it| it.1).ok_or_else(|| {
            let hint = suggest(text, choices.iter().map(|it| it.0));
            self.mistake(format!("{} is no {what}; {hint}", quote(text)))
        })
    }

    /// The items of a list. Any other value stands for a list of itself.
    pub(super) fn list(self, most: usize) -> Result<Vec<Self>> {
        let Some(items) = self.value.as_array() else { return Ok(vec![self]) };
        self.limit(items.len(), most)?;
        let items = items.iter();
        Ok(items.map(|it| Self { offset: it.span().start, value: it.get_ref(), ..self }).collect())
    }

    pub(super) fn section(self) -> Result<Section<'a>> {
        let table = self.value.as_table();
        Ok(Section::new(table.ok_or_else(|| self.expected("a table of keys"))?, self.offset))
    }

    pub(super) fn limit(self, found: usize, most: usize) -> Result<()> {
        if found > most { Err(self.expected(&format!("at most {most} entries"))) } else { Ok(()) }
    }
}

impl<'a> Section<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, offset: usize) -> Self {
        let entries = table.iter().map(|(key, value)| Entry {
            key: key.get_ref(),
            offset: key.span().start,
            value: value.get_ref(),
        });
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|it| it.offset);
        Self { entries, offset }
    }

    /// Refuses any key but those that this `owner` has.
    pub(super) fn allow(&self, owner: &str, keys: &[&str]) -> Result<()> {
        self.entries.iter().find(|it| !keys.contains(&it.key)).map_or(Ok(()), |entry| {
            let (key, hint) = (quote(entry.key), suggest(entry.key, keys));
            Err(entry.mistake(format!("{key} is no key of {owner}; {hint}")))
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.entries.iter().copied().find(|it| it.key == key)
    }

    /// Reads the value of `key`, if there is one.
    pub(super) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Entry<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(super) fn need(&self, owner: &str, key: &str) -> Result<Entry<'a>> {
        let lack = || Mistake { offset: self.offset, message: format!("{owner} needs `{key}`") };
        self.get(key).ok_or_else(lack)
    }
}
