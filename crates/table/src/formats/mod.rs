//! Each format as a source of batches. None of them knows of headers.

#[cfg(feature = "arrow")]
pub(crate) mod arrow;
mod decoder;
mod merged;
mod parquet;
mod text;
mod typed;
mod unpack;
mod workbook;

use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};

pub use decoder::DECODER_THREAD;
pub(crate) use decoder::Decoder;
pub(crate) use text::{Shape, Text};
pub use unpack::spool;
pub(crate) use workbook::Workbook;

use crate::quoting::excerpt;
use crate::settings::Settings;
use crate::{Error, Result};

type Bytes<'a> = Box<dyn Read + 'a>;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
/// With the byte that follows, since text may start with these letters.
const PARQUET: &[u8] = b"PAR1\x15";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) enum Source<'a> {
    Text(Box<Text<'a>>),
    Workbook(Workbook),
    /// Columns that have types, with their names as a first row.
    Typed(Decoder),
}

type Start = dyn FnOnce(&Settings) -> Result<Decoder> + Send + Sync;

/// Typed columns in memory, which wait for the settings.
pub(crate) struct Frame(Box<Start>);

impl Frame {
    pub(crate) fn start<'a>(self, settings: &Settings) -> Result<Source<'a>> {
        self.0(settings).map(Source::Typed)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Frame(..)")
    }
}

impl<'a> Source<'a> {
    /// Tells the format by the first bytes. `file` holds the same as `bytes`.
    pub(crate) fn open(
        bytes: Bytes<'a>,
        mut file: Option<File>,
        settings: &Settings,
    ) -> Result<Self> {
        let (mut magic, mut bytes) = peek(bytes)?;
        if magic.starts_with(GZIP) {
            (magic, bytes) = peek(Box::new(unpack::Gzip::new(bytes)))?;
            file = None;
        }
        let stored = |bytes| file.map_or_else(|| spool(bytes), Ok);
        if magic.starts_with(ZIP) {
            Workbook::open(stored(bytes)?).map(Self::Workbook)
        } else if magic.starts_with(OLD_OFFICE) {
            let reason =
                "it is an .xls file, or has a password; save it as a plain .xlsx or as CSV";
            Err(Error::unreadable("a table", reason))
        } else if let Some(name) = &settings.sheet {
            let found = "this file is not a workbook".into();
            Err(Error::MissingSheet { name: excerpt(name.as_bytes()), found })
        } else if magic.starts_with(PARQUET) {
            parquet::decode(stored(bytes)?, settings.decimal_mark).map(Self::Typed)
        } else {
            Text::open(bytes, settings).map(|text| Self::Text(text.into()))
        }
    }
}

fn peek(mut bytes: Bytes) -> Result<(Vec<u8>, Bytes)> {
    let mut magic = Vec::new();
    bytes.by_ref().take(PARQUET.len() as u64).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(bytes))))
}
