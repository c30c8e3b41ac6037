//! Dates as days since 1970, and the formats in which tables write them.

use std::ops::RangeInclusive;

use jiff::civil::{Date, date};
use jiff::fmt::strtime;

use super::limits::YEARS;

/// What spreadsheets write for the parts of a format. Longer ones come first.
const PLACEHOLDERS: [(&str, &str); 5] =
    [("YYYY", "%Y"), ("YY", "%y"), ("MMM", "%b"), ("MM", "%m"), ("DD", "%d")];

/// The spellings that leave no doubt, given a year of four digits.
const PLAIN_FORMATS: [&str; 8] = [
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d %b %Y",
    "%d-%b-%Y",
    "%d%b%Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
];

/// A date that needs no declared format.
pub(crate) fn read_plain(text: &[u8]) -> Option<i64> {
    let read = |format| strtime::parse(format, text).ok()?.to_date().ok();
    PLAIN_FORMATS.into_iter().filter_map(read).find(|day| day.year() >= 1000).map(days)
}

fn days(day: Date) -> i64 {
    day.duration_since(date(1970, 1, 1)).as_hours() / 24
}

pub(crate) fn range() -> RangeInclusive<i64> {
    days(date(*YEARS.start(), 1, 1))..=days(date(*YEARS.end(), 12, 31))
}

/// Whether `text` is three numbers with marks between them, whose order nothing tells.
pub(crate) fn is_ambiguous(text: &str) -> bool {
    let parts = Vec::from_iter(text.split(' ').next().unwrap_or(text).split(['/', '.', '-']));
    parts.len() == 3 && parts[0].len() <= 2 && parts.iter().all(|it| it.parse::<u16>().is_ok())
}

/// A format of `strptime` that has a year, a month and a day.
#[derive(Clone, Debug)]
pub(crate) struct Format(pub(crate) String);

impl Format {
    pub(super) fn iso() -> Self {
        Self("%Y-%m-%d".into())
    }

    pub(super) fn new(written: &str) -> Result<Self, &'static str> {
        let spelled = |text: String, (from, to): (&str, &str)| text.replace(from, to);
        let format = Self(match written.contains('%') {
            true => written.to_owned(),
            false => PLACEHOLDERS.into_iter().fold(written.to_uppercase(), spelled),
        });
        let probe = date(2011, 10, 12);
        let moment = jiff::Timestamp::from_second(days(probe) * 86_400).ok();
        let text = moment.and_then(|it| strtime::format(&format.0, it).ok());
        if text.and_then(|it| format.read(it.as_bytes())) != Some(days(probe)) {
            return Err("`format` needs a day, a month and a year, as \"%d/%m/%Y\" has");
        }
        // Stored dates are spelled in the usual order, and text cannot be told from them.
        match format.read(b"2011-10-12") {
            Some(day) if day != days(probe) => Err("a date such as 2011-10-12 is always read as \
                 year, month and day; write this column in another way"),
            _ => Ok(format),
        }
    }

    pub(crate) fn read(&self, text: &[u8]) -> Option<i64> {
        strtime::parse(&self.0, text).ok()?.to_date().ok().map(days)
    }
}
