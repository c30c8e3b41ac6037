//! Arrow's record batches, a row at a time.

use arrow_array::cast::AsArray;
use arrow_array::types::{self, ArrowPrimitiveType};
use arrow_array::{Array, ArrayAccessor, RecordBatch};
use arrow_schema::{DataType, Field, TimeUnit};
use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;

use super::Frame;
use super::decoder::{Decoder, Outlet};
use super::typed::{NANOSECONDS_A_DAY, decimal, integer, moment, opaque, truth};
use crate::cell::Entry;
use crate::settings::Settings;
use crate::{Batch, DecimalMark, Error, Result, limits};

const FORMAT: &str = "Arrow";
const NANOSECONDS_A_SECOND: i128 = 1_000_000_000;

/// Stores one column's cell in a row.
type Cells<'a> = Box<dyn Fn(&mut Batch, usize) -> Entry + 'a>;

pub(crate) fn frame(
    names: Vec<String>,
    batches: impl Iterator<Item = Result<RecordBatch>> + Send + Sync + 'static,
) -> Frame {
    Frame(Box::new(|settings: &Settings| {
        let mark = settings.decimal_mark;
        match names.len() {
            0 => Err(Error::NoRows),
            found if found > limits::TABLE_COLUMNS => Err(Error::TooWide { found }),
            _ => Decoder::start(FORMAT, move |outlet| read(&names, batches, mark, outlet)),
        }
    }))
}

fn read(
    names: &[String],
    batches: impl Iterator<Item = Result<RecordBatch>>,
    mark: Option<DecimalMark>,
    outlet: &mut Outlet,
) -> Result<()> {
    let mut line = 1;
    add_row(&mut outlet.batch, line, names, |batch, name| batch.store(name.as_bytes(), None))?;
    for records in batches {
        let records = records?;
        if records.num_columns() != names.len() {
            return Err(Error::unreadable(FORMAT, "its batches differ in their columns"));
        }
        let columns = records.schema_ref().fields().iter().zip(records.columns());
        let columns = columns.map(|(field, array)| column(field, array, mark));
        let columns = columns.collect::<Result<Vec<_>>>()?;
        for row in 0..records.num_rows() {
            line += 1;
            add_row(&mut outlet.batch, line, &columns, |batch, cells| cells(batch, row))?;
            if !outlet.pass_on() {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn add_row<T>(
    batch: &mut Batch,
    line: u64,
    columns: &[T],
    store: impl Fn(&mut Batch, &T) -> Entry,
) -> Result<()> {
    for column in columns {
        let entry = store(batch, column);
        batch.entries.push(entry);
        if batch.text.len() as u64 > limits::UNPACKED_BYTES {
            return Err(Error::RowTooLong { line });
        }
    }
    batch.keep_row(line);
    Ok(())
}

/// An extension gives the stored values a meaning of its own, as pandas' periods do to integers.
fn column<'a>(field: &Field, array: &'a dyn Array, mark: Option<DecimalMark>) -> Result<Cells<'a>> {
    let is_extension = field.extension_type_name().is_some();
    Ok(nullable(array, if is_extension { unread() } else { values(array, mark)? }))
}

fn nullable<'a>(array: &'a dyn Array, cells: Cells<'a>) -> Cells<'a> {
    let Some(nulls) = array.logical_nulls().filter(|it| it.null_count() > 0) else { return cells };
    Box::new(move |batch, row| if nulls.is_null(row) { Entry::EMPTY } else { cells(batch, row) })
}

fn unread<'a>() -> Cells<'a> {
    Box::new(|batch, _| opaque(batch))
}

fn each<'a, T: ArrowPrimitiveType>(
    array: &'a dyn Array,
    store: impl Fn(&mut Batch, T::Native) -> Entry + 'a,
) -> Cells<'a> {
    let values: &[T::Native] = array.as_primitive::<T>().values();
    Box::new(move |batch, row| store(batch, values[row]))
}

fn text<'a>(
    array: impl ArrayAccessor<Item: AsRef<[u8]>> + 'a,
    mark: Option<DecimalMark>,
) -> Cells<'a> {
    Box::new(move |batch, row| batch.store(array.value(row).as_ref(), mark))
}

/// The cells that are not null.
fn values(array: &dyn Array, mark: Option<DecimalMark>) -> Result<Cells<'_>> {
    use DataType as Is;
    Ok(match *array.data_type() {
        Is::Boolean => {
            let truths = array.as_boolean();
            Box::new(|batch, row| truth(batch, truths.value(row)))
        }
        Is::Int8 => each::<types::Int8Type>(array, integer),
        Is::Int16 => each::<types::Int16Type>(array, integer),
        Is::Int32 => each::<types::Int32Type>(array, integer),
        Is::Int64 => each::<types::Int64Type>(array, integer),
        Is::UInt8 => each::<types::UInt8Type>(array, integer),
        Is::UInt16 => each::<types::UInt16Type>(array, integer),
        Is::UInt32 => each::<types::UInt32Type>(array, integer),
        Is::UInt64 => each::<types::UInt64Type>(array, integer),
        Is::Float32 => each::<types::Float32Type>(array, Batch::store_float),
        Is::Float64 => each::<types::Float64Type>(array, Batch::store_float),
        Is::Decimal32(_, scale) => decimals::<types::Decimal32Type>(array, scale),
        Is::Decimal64(_, scale) => decimals::<types::Decimal64Type>(array, scale),
        Is::Decimal128(_, scale) => decimals::<types::Decimal128Type>(array, scale),
        Is::Decimal256(_, scale) => each::<types::Decimal256Type>(array, move |batch, units| {
            decimal(batch, units.to_i128(), scale.into())
        }),
        Is::Date32 => moments::<types::Date32Type>(array, NANOSECONDS_A_DAY, None)?,
        Is::Date64 => moments::<types::Date64Type>(array, 1_000_000, None)?,
        Is::Timestamp(unit, ref zone) => {
            let (cells, unit): (fn(_, _, _) -> _, _) = match unit {
                TimeUnit::Second => (moments::<types::TimestampSecondType>, NANOSECONDS_A_SECOND),
                TimeUnit::Millisecond => (moments::<types::TimestampMillisecondType>, 1_000_000),
                TimeUnit::Microsecond => (moments::<types::TimestampMicrosecondType>, 1000),
                TimeUnit::Nanosecond => (moments::<types::TimestampNanosecondType>, 1),
            };
            cells(array, unit, zone.as_deref())?
        }
        Is::Utf8 => text(array.as_string::<i32>(), mark),
        Is::LargeUtf8 => text(array.as_string::<i64>(), mark),
        Is::Utf8View => text(array.as_string_view(), mark),
        Is::Binary => text(array.as_binary::<i32>(), mark),
        Is::LargeBinary => text(array.as_binary::<i64>(), mark),
        Is::BinaryView => text(array.as_binary_view(), mark),
        Is::Dictionary(..) if !array.as_any_dictionary().values().is_empty() => {
            let dictionary = array.as_any_dictionary();
            let (keys, entries) =
                (dictionary.normalized_keys(), values(dictionary.values(), mark)?);
            Box::new(move |batch, row| entries(batch, keys[row]))
        }
        // That includes durations, whose unit each library picks for itself.
        _ => unread(),
    })
}

fn decimals<T: ArrowPrimitiveType<Native: Into<i128>>>(array: &dyn Array, scale: i8) -> Cells<'_> {
    each::<T>(array, move |batch, units| decimal(batch, Some(units.into()), scale.into()))
}

/// Each is given as its zone's clocks show it, since midnight there may be the day before in UTC.
fn moments<'a, T: ArrowPrimitiveType<Native: Into<i128>>>(
    array: &'a dyn Array,
    nanoseconds: i128,
    zone: Option<&str>,
) -> Result<Cells<'a>> {
    let zone = zone.map(|name| DateTimeParser::new().parse_time_zone(name)).transpose();
    let zone = zone.map_err(|error| Error::unreadable(FORMAT, error))?;
    Ok(each::<T>(array, move |batch, count| {
        let utc = count.into() * nanoseconds;
        let offset = |zone: &jiff::tz::TimeZone| {
            Timestamp::from_nanosecond(utc).map_or(0, |it| zone.to_offset(it).seconds())
        };
        moment(batch, utc + i128::from(zone.as_ref().map_or(0, offset)) * NANOSECONDS_A_SECOND)
    }))
}
