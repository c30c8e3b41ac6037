//! Reads one cell as an exact number.

use super::{Cell, DecimalMark, Form};
use crate::limits;

/// `10^i` for every `i` up to the limit on digits.
pub(crate) const POWERS_OF_TEN: [i128; limits::DIGITS as usize + 1] = {
    let mut powers = [1; limits::DIGITS as usize + 1];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = 10 * powers[i - 1];
        i += 1;
    }
    powers
};

/// No column can hold a number whose exponent is further from zero.
const MAX_EXPONENT: i64 = (limits::DECIMALS + limits::DIGITS) as i64;

/// Spaces and apostrophes, which can only set off thousands.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '\u{2019}'];

/// The fast path: a minus sign and up to 18 digits around one of `marks`, at the start of `text`.
/// Also gives their length. It agrees with [`parse`] if the cell ends there.
#[inline(always)]
pub(super) fn parse_prefix(text: &[u8], marks: [u8; 2]) -> Option<(Cell, usize)> {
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
        form = Form::marked(mark, (decimals == 3) & (whole <= 3) & (text[start] != b'0'));
    }
    if whole == 0 || whole + decimals > 18 {
        return None;
    }
    let digits = if negative { -(digits as i64) } else { digits as i64 };
    Some((Cell { digits: digits.into(), exponent: -(decimals as i32), form }, end))
}

#[inline(always)]
fn append_digits(text: &[u8], mut at: usize, digits: &mut u64) -> usize {
    while let Some(byte @ b'0'..=b'9') = text.get(at) {
        *digits = digits.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
        at += 1;
    }
    at
}

/// A cell without the white space around it, or the quotes that follow such space, as in `a, "b"`.
pub(super) fn trim(padded: &[u8]) -> &[u8] {
    let cell = match padded.trim_ascii() {
        [b'"', inside @ .., b'"'] if padded[0] != b'"' => inside.trim_ascii(),
        cell => cell,
    };
    if cell.is_ascii() {
        return cell;
    }
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    str::from_utf8(cell).map_or(cell, |text| text.trim_matches(is_padding).as_bytes())
}

/// Reads any cell. Without a `declared` mark, the cell's own spelling decides.
pub(crate) fn parse(cell: &[u8], declared: Option<DecimalMark>) -> Cell {
    let cell = trim(cell);
    if cell.is_empty() {
        return Cell::without_value(Form::Empty);
    }
    if cell.eq_ignore_ascii_case(b"NA") || cell.eq_ignore_ascii_case(b"NaN") {
        return Cell::without_value(Form::Missing);
    }
    parse_number(cell, declared).unwrap_or(Cell::without_value(Form::Word))
}

/// Digits and exponent of a number as programs write it: a decimal point, and no grouping.
pub(crate) fn parse_plain(text: &[u8]) -> Option<(i128, i32)> {
    text.iter().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).then_some(())?;
    let cell = parse_number(text, Some(DecimalMark::Point))?;
    (cell.form != Form::TooLong).then_some((cell.digits, cell.exponent))
}

fn parse_number(cell: &[u8], declared: Option<DecimalMark>) -> Option<Cell> {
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
    let form = if body.iter().any(|byte| matches!(byte, b'.' | b',')) {
        let may_group = fraction.len() == 3 && is_plain && is_first_group(whole);
        Form::marked(mark, may_group && exponent.is_none())
    } else {
        Form::Unmarked
    };
    let digits = whole.iter().chain(fraction).copied().filter(u8::is_ascii_digit);
    Some(match significand(digits, exponent.unwrap_or(0) - fraction.len() as i64) {
        Some((digits, exponent)) => {
            Cell { digits: if negative { -digits } else { digits }, exponent, form }
        }
        None => Cell::without_value(Form::TooLong),
    })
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
        byte.is_ascii_digit().then(|| (10 * size + i64::from(byte - b'0')).min(1 << 40))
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

/// Drops the zeros at both ends, which do not count towards the limit on digits.
fn significand(digits: impl Iterator<Item = u8>, exponent: i64) -> Option<(i128, i32)> {
    let (mut value, mut length, mut zeros) = (0, 0, 0);
    for digit in digits.skip_while(|&digit| digit == b'0') {
        length += 1;
        if digit == b'0' {
            zeros += 1;
        } else if length > limits::DIGITS {
            return None;
        } else {
            value = value * POWERS_OF_TEN[zeros + 1] + i128::from(digit - b'0');
            zeros = 0;
        }
    }
    let exponent = if value == 0 { 0 } else { exponent + zeros as i64 };
    (exponent.abs() <= MAX_EXPONENT).then_some((value, exponent as i32))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_fast_path_agrees_with_the_general_one(
            text in "-?[0-9]{0,11}[.,]?[0-9]{0,10}[-.,;e/:°ÿ]?[0-9;]{0,20}",
        ) {
            if let Some((fast, length)) = parse_prefix(text.as_bytes(), [b'.', b',']) {
                prop_assert_eq!(fast.reduced(), parse(&text.as_bytes()[..length], None));
            }
        }
    }
}
