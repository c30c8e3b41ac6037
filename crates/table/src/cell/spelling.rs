//! The ways in which people write a number.

use super::{Entry, Form, Number};
use crate::{DecimalMark, limits};

/// No column can hold a number whose exponent is further from zero.
const MAX_EXPONENT: i64 = (limits::DECIMALS + limits::DIGITS) as i64;

/// Spaces and apostrophes, which can only set off thousands.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '\u{2019}'];

/// The fast path: a minus sign and up to 18 digits around one of `marks`, at the start of `text`.
/// Also gives their length. It agrees with [`parse`] if the cell ends there.
#[inline(always)]
pub(crate) fn parse_prefix(text: &[u8], marks: [u8; 2]) -> Option<(Entry, usize)> {
    let negative = *text.first()? == b'-';
    let start = usize::from(negative);
    let mut digits = 0;
    let mut end = append_digits(text, start, &mut digits);
    let whole = end - start;
    let (mut decimals, mut form) = (0, Form::Unmarked);
    if let Some(&mark) = text.get(end).filter(|&&byte| byte == marks[0] || byte == marks[1]) {
        let fraction = end + 1;
        end = append_digits(text, fraction, &mut digits);
        decimals = end - fraction;
        form = marked(mark, (decimals == 3) & (whole <= 3) & (text[start] != b'0'));
    }
    if whole == 0 || whole + decimals > 18 {
        return None;
    }
    let digits = if negative { -(digits as i64) } else { digits as i64 };
    Some((Entry::new(form, digits.into(), -(decimals as i32)), end))
}

#[inline(always)]
fn append_digits(text: &[u8], mut at: usize, digits: &mut u64) -> usize {
    while let Some(byte @ b'0'..=b'9') = text.get(at) {
        *digits = digits.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
        at += 1;
    }
    at
}

#[inline(always)]
fn marked(mark: u8, may_group: bool) -> Form {
    match (mark == b'.', may_group) {
        (true, false) => Form::Point,
        (true, true) => Form::MaybePoint,
        (false, false) => Form::Comma,
        (false, true) => Form::MaybeComma,
    }
}

pub(super) fn parse(cell: &[u8], declared: Option<DecimalMark>) -> Option<Entry> {
    let (negative, unsigned) = split_sign(cell);
    if !matches!(unsigned.first()?, b'0'..=b'9' | b'.' | b',') {
        return None;
    }
    let (body, exponent) = match unsigned.iter().position(|byte| matches!(byte, b'e' | b'E')) {
        Some(at) => (&unsigned[..at], Some(parse_exponent(&unsigned[at + 1..])?)),
        None => (unsigned, None),
    };
    let mark = declared.map_or_else(|| evident_mark(body), DecimalMark::byte);
    let (whole, fraction) = match body.iter().position(|&byte| byte == mark) {
        Some(at) => (&body[..at], &body[at + 1..]),
        None => (body, &[][..]),
    };
    let is_plain = whole.iter().all(u8::is_ascii_digit);
    let is_sound = (is_plain || is_grouped(whole)) && fraction.iter().all(u8::is_ascii_digit);
    if !is_sound || whole.len() + fraction.len() == 0 {
        return None;
    }
    let form = if whole.contains(&b',') {
        Form::CommaGroups
    } else if whole.contains(&b'.') {
        Form::PointGroups
    } else if whole.len() < body.len() {
        let may_group = fraction.len() == 3 && is_plain && is_first_group(whole);
        marked(mark, may_group && exponent.is_none())
    } else {
        Form::Unmarked
    };
    let digits = whole.iter().chain(fraction).copied().filter(u8::is_ascii_digit);
    let (digits, dropped, is_cut) = significand(digits);
    let exponent =
        if digits == 0 { 0 } else { exponent.unwrap_or(0) - fraction.len() as i64 + dropped };
    let entry = Entry::new(form, if negative { -digits } else { digits }, exponent as i32);
    Some(Entry { is_overlong: is_cut || exponent.abs() > MAX_EXPONENT, ..entry })
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        // The second is the typographic minus, U+2212.
        [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    }
}

fn parse_exponent(text: &[u8]) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let size = digits.iter().try_fold(0, |size: i64, byte| {
        byte.is_ascii_digit().then(|| (10 * size + i64::from(byte - b'0')).min(1 << 30))
    })?;
    (!digits.is_empty()).then_some(if negative { -size } else { size })
}

/// The last mark sets off the decimals, unless it repeats.
fn evident_mark(body: &[u8]) -> u8 {
    let mut marks = body.iter().rev().filter(|byte| matches!(byte, b'.' | b','));
    match (marks.next(), marks.next()) {
        (Some(b'.'), Some(b'.')) => b',',
        (Some(b','), Some(b',')) | (None, _) => b'.',
        (Some(&last), _) => last,
    }
}

fn is_first_group(digits: &[u8]) -> bool {
    (1..=3).contains(&digits.len()) && digits[0] != b'0'
}

/// Whether `whole` is digits in threes, with one kind of mark between them.
fn is_grouped(whole: &[u8]) -> bool {
    let Ok(whole) = str::from_utf8(whole) else { return false };
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return false };
    let mut groups = whole.split(mark).map(str::as_bytes);
    (matches!(mark, '.' | ',') || GROUP_MARKS.contains(&mark))
        && groups.next().is_some_and(is_first_group)
        && groups.all(|group| group.len() == 3 && group.iter().all(u8::is_ascii_digit))
}

/// The digits without the zeros at both ends, and how many were dropped from the end. Of too many,
/// it gives the first ones and then a 1, and says so.
fn significand(digits: impl Iterator<Item = u8>) -> (i128, i64, bool) {
    let (mut value, mut kept, mut length, mut is_cut) = (0, 0, 0, false);
    for digit in digits.skip_while(|&digit| digit == b'0') {
        length += 1;
        if digit != b'0' && length <= limits::DIGITS {
            value = value * Number::power_of_ten(length - kept) + i128::from(digit - b'0');
            kept = length;
        }
        is_cut |= digit != b'0' && length > limits::DIGITS;
    }
    if is_cut {
        value = value * Number::power_of_ten(limits::DIGITS - kept) / 10 * 10 + 1;
        kept = limits::DIGITS;
    }
    (value, (length - kept).into(), is_cut)
}
