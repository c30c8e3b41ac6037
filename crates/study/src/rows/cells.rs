//! From one cell to the integer that stands for it.

use quintet_analysis::MISSING;
use quintet_table::{Cell, Number, Spelling, Value};
use rustc_hash::FxHashMap;

use super::fault::Fault;
use crate::plan::{Column, Gap, Variable, dates};

/// More spellings than these are looked up each time, so that memory stays flat.
const REMEMBERED: usize = 4096;
const REMEMBERED_BYTES: usize = 256;

/// What the table's owner has declared.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub(super) knows_decimal_mark: bool,
    pub(super) joins_spellings: bool,
}

#[inline(always)]
pub(super) fn number(cell: Cell, variable: &Variable, declared: Declared) -> Result<i64, Fault> {
    let number = match cell.value() {
        Value::Number(number) => number,
        Value::Empty | Value::Missing => return Ok(MISSING),
        Value::Boolean(truth) => Number::new(truth.into(), 0),
        Value::Overlong => return Err(Fault::TooManyDigits),
        Value::Date(_) | Value::Text => return Err(Fault::NotANumber),
    };
    let number = if variable.rounds { number.rounded(variable.decimals) } else { number };
    let gap = match number.scaled(variable.decimals).map(i64::try_from) {
        Some(Ok(value)) if (variable.min..=variable.max).contains(&value) => return Ok(value),
        Some(_) => Gap::OutOfRange,
        None => Gap::TooManyDecimals,
    };
    let is_odd = variable.decimals == 0 || cell.spelling().contains(&b',');
    let is_ambiguous = cell.may_be_thousands() && is_odd && !declared.knows_decimal_mark;
    Err(if is_ambiguous { Fault::Ambiguous } else { Fault::Value(gap) })
}

#[inline(always)]
pub(super) fn date(cell: Cell, variable: &Variable, column: &Column) -> Result<i64, Fault> {
    let day = match (cell.unrounded(), &column.format) {
        (Value::Empty | Value::Missing, _) => return Ok(MISSING),
        (Value::Date(date), _) => date.days().into(),
        (_, Some(format)) => format.read(cell.spelling()).ok_or(Fault::NotADate)?,
        (_, None) => dates::read_plain(cell.spelling()).ok_or(Fault::NotADate)?,
    };
    let is_within = (variable.min..=variable.max).contains(&day);
    if is_within { Ok(day) } else { Err(Fault::Value(Gap::OutOfRange)) }
}

/// The spellings that one thread has met in one column.
#[derive(Default)]
pub(super) struct Met(FxHashMap<Box<[u8]>, Result<i64, Fault>>);

impl Met {
    #[inline(always)]
    pub(super) fn level(
        &mut self,
        cell: Cell,
        column: &Column,
        declared: Declared,
    ) -> Result<i64, Fault> {
        self.0.get(cell.spelling()).copied().unwrap_or_else(|| self.meet(cell, column, declared))
    }

    #[cold]
    fn meet(&mut self, cell: Cell, column: &Column, declared: Declared) -> Result<i64, Fault> {
        let level = Spelling::of_cell(cell).map_err(|_| Fault::NotText).and_then(|spelling| {
            let level = column.spellings.find(&spelling, declared.joins_spellings);
            Ok(level.map_err(Fault::Level)?.map_or(MISSING, |it| it as i64))
        });
        if self.0.len() < REMEMBERED && cell.spelling().len() <= REMEMBERED_BYTES {
            self.0.insert(cell.spelling().into(), level);
        }
        level
    }

    /// The spellings that were taken for a level, and that level.
    pub(super) fn levels(&self) -> impl Iterator<Item = (usize, &str)> {
        self.0.iter().filter_map(|(text, level)| {
            Some((usize::try_from(level.ok()?).ok()?, str::from_utf8(text).ok()?))
        })
    }
}
