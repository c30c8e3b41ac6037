//! What a table's owner can declare, where its contents leave doubt.

use std::collections::BTreeSet;
use std::str::FromStr;

use crate::Cancellation;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) sheet: Option<String>,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) separator: Option<Separator>,
    pub(crate) quotes: Option<Quotes>,
    pub(crate) decimal_mark: Option<DecimalMark>,
    pub(crate) header_line: Option<u64>,
    pub(crate) row_names: Option<bool>,
    pub(crate) skipped_rows: Option<usize>,
    pub(crate) skipped_lines: BTreeSet<u64>,
    pub(crate) skips_comments: bool,
    pub(crate) takes_all_rows: bool,
    /// The names come apart from the rows, so no row is a header.
    pub(crate) is_frame: bool,
    pub(crate) missing: Vec<String>,
    pub(crate) rounding: Option<u32>,
    pub(crate) joins_spellings: bool,
    pub(crate) is_part: bool,
    pub(crate) cancellation: Cancellation,
}

impl Settings {
    pub(crate) fn skips_any_row(&self) -> bool {
        self.skipped_rows.is_some_and(|it| it > 0)
            || !self.skipped_lines.is_empty()
            || self.skips_comments
    }
}

/// A word that names no [`DecimalMark`], [`Separator`] or [`Quotes`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {0}")]
pub struct UnknownChoice(String);

/// Gives a setting its names, and parses them.
macro_rules! choices {
    ($type:ty: $($value:ident = $name:literal | $alias:literal),+) => {
        impl $type {
            /// Each choice's name, and another word for it. Both parse, in any letter case.
            pub const NAMES: &[[&str; 2]] = &[$([$name, $alias]),+];
        }

        impl FromStr for $type {
            type Err = UnknownChoice;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                match &*word.to_ascii_lowercase() {
                    $($name | $alias => Ok(Self::$value),)+
                    _ => Err(UnknownChoice([$($name),+].join(", "))),
                }
            }
        }
    };
}

choices!(DecimalMark: Point = "point" | ".", Comma = "comma" | ",");
choices!(Quotes: Enclose = "enclose" | "csv", Text = "text" | "none");
choices!(Separator: Comma = "comma" | ",", Semicolon = "semicolon" | ";", Tab = "tab" | "\t",
    Bar = "bar" | "|", Spaces = "spaces" | " ", None = "none" | "");

/// What stands between a number's whole part and its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in `1,234.5`.
    Point,
    /// As in `1.234,5`.
    Comma,
}

impl DecimalMark {
    pub(crate) fn byte(self) -> u8 {
        match self {
            Self::Point => b'.',
            Self::Comma => b',',
        }
    }
}

/// What stands between the cells of a row of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// A tab.
    Tab,
    /// `|`
    Bar,
    /// A run of spaces.
    Spaces,
    /// Nothing: the table has one column.
    None,
}

impl Separator {
    pub(crate) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Bar => b'|',
            Self::Spaces => b' ',
            Self::None => b'\n',
        }
    }
}

/// What a double quote at the start of a cell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    /// It opens a cell that runs to the closing quote, over any number of lines.
    Enclose,
    /// Nothing: it is text.
    Text,
}

/// An encoding of text, parsed from a label such as `windows-1252` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an encoding such as utf-8, windows-1252, utf-16le, macintosh or shift_jis")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or(UnknownEncoding)
    }
}
