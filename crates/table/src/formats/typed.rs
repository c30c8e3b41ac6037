//! Stored values as cells. Each is spelt as it would be in text, and then read like text.

use jiff::SignedDuration;
use jiff::civil::date;

use crate::Batch;
use crate::cell::Entry;

pub(super) const NANOSECONDS_A_DAY: i128 = 86_400_000_000_000;

pub(super) fn integer(batch: &mut Batch, value: impl itoa::Integer) -> Entry {
    batch.store_number(itoa::Buffer::new().format(value))
}

/// There are no `units` where they do not fit their type.
pub(super) fn decimal(batch: &mut Batch, units: Option<i128>, scale: i32) -> Entry {
    match units {
        Some(units) => batch.store_number(&spell_decimal(units, scale)),
        None => batch.store(b"(a number of over 38 digits)", None),
    }
}

/// `nanoseconds` count from the start of 1970.
pub(super) fn moment(batch: &mut Batch, nanoseconds: i128) -> Entry {
    // Unlike a timestamp, this reaches 9999-12-31, which warehouses write for "not yet".
    let since = SignedDuration::try_from_nanos_i128(nanoseconds);
    let moment = since.and_then(|it| date(1970, 1, 1).at(0, 0, 0, 0).checked_add(it).ok());
    let Some(moment) = moment else { return opaque(batch) };
    batch.store(format!("{moment}Z").trim_end_matches("T00:00:00Z").as_bytes(), None)
}

pub(super) fn truth(batch: &mut Batch, value: bool) -> Entry {
    batch.store(if value { b"TRUE" } else { b"FALSE" }, None)
}

pub(super) fn opaque(batch: &mut Batch) -> Entry {
    batch.store(b"(a type that is not read)", None)
}

fn spell_decimal(units: i128, scale: i32) -> String {
    let Ok(decimals @ 1..=100) = usize::try_from(scale) else {
        return if scale == 0 {
            units.to_string()
        } else {
            format!("{units}e{}", -i64::from(scale))
        };
    };
    let digits = format!("{:01$}", units.unsigned_abs(), decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let text = format!("{}{whole}.{fraction}", if units < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').into()
}
