//! What the schema file and the model file share: TOML whose numbers are read exactly.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use quintet_table::quoting::{line_at, relayed};
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use crate::{Decimal, limits};

pub(crate) const VERSION: u64 = 1;

/// A number that is read from the file's own text, since TOML would round it.
pub(crate) type Number = Spanned<IgnoredAny>;

/// Reads no more than it takes to see that the file is too long.
pub(crate) fn read(reader: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::TOML_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a file of a known version. Errors are reasons, for the caller to wrap.
pub(crate) struct TomlFile<'a>(Cow<'a, str>);

impl<'a> TomlFile<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, String> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: Option<u64>,
        }
        if bytes.len() > limits::TOML_BYTES {
            return Err(format!("it is over {} bytes", limits::TOML_BYTES));
        }
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        let file = Self(text.ok_or_else(|| format!("the file is not {} text", encoding.name()))?);
        // A later version may have other keys, so its number is read first.
        match file.parse::<Versioned>()?.version {
            None | Some(VERSION) => Ok(file),
            Some(other) => {
                Err(format!("it has version {other}, but this release reads version {VERSION}"))
            }
        }
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        toml::from_str(&self.0).map_err(|error| {
            let message = relayed(error.message());
            match error.span().filter(|span| span.end > 0) {
                Some(span) => self.at_line(span.start, &message),
                None => message,
            }
        })
    }

    pub(crate) fn exact(&self, number: &Number) -> Result<Decimal, String> {
        let written = self.0.get(number.span()).unwrap_or_default();
        let parsed = written.trim_matches(['"', '\'']).replace('_', "").parse::<Decimal>();
        parsed.map_err(|error| self.at_line(number.span().start, &error.to_string()))
    }

    fn at_line(&self, offset: usize, message: &str) -> String {
        format!("line {}: {message}", line_at(&self.0, offset))
    }
}

/// TOML's integers stop at 64 bits, so a larger one goes in quotes.
pub(crate) fn literal(number: &Decimal) -> String {
    let text = number.to_string();
    if text.contains('.') || text.parse::<i64>().is_ok() { text } else { format!("\"{text}\"") }
}
