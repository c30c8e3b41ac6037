//! A Bristol file as lines of numbers and names.

use std::io::{self, BufRead, Cursor, Read};

use crate::{Error, Result};

const MOST_LINE_BYTES: usize = 1 << 24;

/// The non-blank lines of a file, as words.
pub(super) struct Lines<R> {
    reader: R,
    number: usize,
    /// Whether the last line ended in CR, so that an LF next is part of that ending.
    after_return: bool,
}

/// One of them.
pub(super) struct Line {
    pub(super) number: usize,
    text: String,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, number: 0, after_return: false }
    }

    /// The same lines, and whether at least `count` bytes of them are left.
    pub(super) fn look_ahead(mut self, count: usize) -> Result<(Lines<impl BufRead>, bool)> {
        let mut ahead = Vec::new();
        let read = self.reader.by_ref().take(count as u64).read_to_end(&mut ahead);
        let Self { reader, number, after_return } = self;
        let read = read.map_err(|it| Error::Bristol { line: number, problem: it.to_string() })?;
        Ok((
            Lines { reader: Cursor::new(ahead).chain(reader), number, after_return },
            read == count,
        ))
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>> {
        loop {
            self.number += 1;
            let mut line = Line { number: self.number, text: String::new() };
            let bytes = self.read_line().map_err(|error| line.problem(error))?;
            if bytes.is_empty() {
                return Ok(None);
            }
            if bytes.len() > MOST_LINE_BYTES {
                return Err(line.problem("it is longer than 16 MiB"));
            }
            line.text =
                String::from_utf8(bytes).map_err(|_| line.problem("it is not UTF-8 text"))?;
            if line.words().next().is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// The bytes up to and with the next CR or LF, or the first one past the limit.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        for byte in Read::bytes(&mut self.reader) {
            let byte = byte?;
            if std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n' {
                continue;
            }
            line.push(byte);
            if matches!(byte, b'\r' | b'\n') || line.len() > MOST_LINE_BYTES {
                break;
            }
        }
        Ok(line)
    }

    pub(super) fn expect(&mut self, what: &str) -> Result<Line> {
        self.next()?.ok_or(Error::Bristol {
            line: self.number,
            problem: format!("the file ends before {what}"),
        })
    }
}

impl Line {
    pub(super) fn problem(&self, problem: impl ToString) -> Error {
        Error::Bristol { line: self.number, problem: problem.to_string() }
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.trim_start_matches('\u{feff}').split_whitespace()
    }

    /// The numbers, and the name after them if there is one.
    pub(super) fn parse(&self) -> Result<(Vec<usize>, Option<String>)> {
        let mut words = self.words();
        let name = self
            .words()
            .next_back()
            .filter(|it| it.starts_with(|first: char| first.is_ascii_alphabetic()));
        name.inspect(|_| _ = words.next_back());
        let number = |word: &str| {
            let shown: String = word.chars().take(24).collect();
            word.parse().map_err(|_| {
                self.problem(format!("expected a count or a wire, but found {shown:?}"))
            })
        };
        Ok((
            words.map(number).collect::<Result<_>>()?,
            name.map(|it| it.chars().take(24).collect::<String>().to_uppercase()),
        ))
    }

    pub(super) fn numbers(&self) -> Result<Vec<usize>> {
        let (numbers, name) = self.parse()?;
        name.map_or(Ok(numbers), |name| {
            Err(self.problem(format!("expected only counts here, but found {name:?}")))
        })
    }

    /// The widths after a count of them.
    pub(super) fn widths(&self) -> Result<Vec<usize>> {
        match self.numbers()?.split_first() {
            Some((&count, widths)) if count == widths.len() => Ok(widths.into()),
            _ => Err(self.problem("expected a number of values, and then as many widths")),
        }
    }

    /// The sum of the widths, if it is from 1 to the number of wires.
    pub(super) fn total(&self, widths: &[usize], wires: usize) -> Result<usize> {
        let total = widths
            .iter()
            .try_fold(0, |total: usize, &width| total.checked_add(width).filter(|_| width > 0));
        let problem = || {
            self.problem(format!(
                "each width must be 1 or more, and together at most the {wires} wires"
            ))
        };
        total.filter(|total| (1..=wires).contains(total)).ok_or_else(problem)
    }
}
