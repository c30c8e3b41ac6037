//! A Parquet file, a few rows of every column at a time.

use std::fs::File;

use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;

use super::decoder::{Decoder, Outlet};
use super::typed::{NANOSECONDS_A_DAY, decimal, integer, moment, opaque, truth};
use super::unpack::Allowance;
use crate::cell::Entry;
use crate::{Batch, DecimalMark, Error, Result, limits};

const FORMAT: &str = "Parquet";
const CELLS_AT_ONCE: usize = 1 << 15;

fn unreadable(reason: impl std::fmt::Display) -> Error {
    Error::unreadable(FORMAT, reason)
}

/// The names come as a first row.
pub(super) fn decode(file: File, mark: Option<DecimalMark>) -> Result<Decoder> {
    let allowance = Allowance::for_size(file.metadata()?.len());
    Decoder::start(FORMAT, move |outlet| {
        let file = SerializedFileReader::new(file).map_err(unreadable)?;
        check_size(&file, allowance)?;
        read(&file, Cells { outlet, mark, allowance })
    })
}

/// A run of equal cells takes next to no bytes, so each cell counts as at least one.
fn check_size(file: &impl FileReader, mut allowance: Allowance) -> Result<()> {
    let found = file.metadata().file_metadata().schema_descr().num_columns();
    if found > limits::TABLE_COLUMNS {
        return Err(Error::TooWide { found });
    }
    file.metadata().row_groups().iter().try_for_each(|group| {
        let sizes = group.columns().iter().map(|it| it.uncompressed_size().max(group.num_rows()));
        sizes.map(i64::unsigned_abs).try_for_each(|size| allowance.spend(size))
    })
}

fn read(file: &impl FileReader, mut cells: Cells) -> Result<()> {
    let columns = file.metadata().file_metadata().schema_descr().columns();
    for column in columns {
        let name = cells.outlet.batch.store(column.path().string().as_bytes(), None);
        cells.outlet.batch.entries.push(name);
    }
    let mut line = 1;
    cells.outlet.end_row(line);
    let Some(step) = CELLS_AT_ONCE.checked_div(columns.len()) else { return Ok(()) };
    for group in 0..file.num_row_groups() {
        let group = file.get_row_group(group).map_err(unreadable)?;
        let readers = (0..columns.len()).map(|at| group.get_column_reader(at).map_err(unreadable));
        let mut readers = readers.collect::<Result<Vec<_>>>()?;
        let total = usize::try_from(group.metadata().num_rows()).map_err(unreadable)?;
        for rows in (0..total).step_by(step).map(|done| step.min(total - done)) {
            let read =
                readers.iter_mut().zip(columns).map(|(it, column)| cells.read(it, column, rows));
            let read = read.collect::<Result<Vec<_>>>()?;
            for row in 0..rows {
                line += 1;
                cells.outlet.batch.entries.extend(read.iter().map(|column| column[row]));
                cells.outlet.end_row(line);
            }
            if !cells.outlet.pass_on() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// What a column's stored values stand for.
#[derive(Clone, Copy)]
enum Meaning {
    Plain,
    Unsigned,
    Decimal { scale: i32 },
    Moment { nanoseconds: i128 },
    Opaque,
}

impl Meaning {
    fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(it)), _) if it.unit == TimeUnit::NANOS => {
                Self::Moment { nanoseconds: 1 }
            }
            (_, Old::TIMESTAMP_MICROS) => Self::Moment { nanoseconds: 1000 },
            (_, Old::TIMESTAMP_MILLIS) => Self::Moment { nanoseconds: 1_000_000 },
            (_, Old::DATE) => Self::Moment { nanoseconds: NANOSECONDS_A_DAY },
            (_, Old::DECIMAL) => Self::Decimal { scale: column.type_scale() },
            (_, Old::UINT_8 | Old::UINT_16 | Old::UINT_32 | Old::UINT_64) => Self::Unsigned,
            (_, Old::INT_8 | Old::INT_16 | Old::INT_32 | Old::INT_64)
            | (_, Old::UTF8 | Old::ENUM | Old::JSON)
            | (None | Some(LogicalType::Unknown), Old::NONE) => Self::Plain,
            _ => Self::Opaque,
        }
    }

    fn integer(self, batch: &mut Batch, signed: i128, unsigned: u64) -> Entry {
        match self {
            Self::Plain => integer(batch, signed),
            Self::Unsigned => integer(batch, unsigned),
            Self::Decimal { scale } => decimal(batch, Some(signed), scale),
            Self::Moment { nanoseconds } => moment(batch, signed * nanoseconds),
            Self::Opaque => opaque(batch),
        }
    }

    fn bytes(self, batch: &mut Batch, bytes: &[u8], mark: Option<DecimalMark>) -> Entry {
        let Self::Decimal { scale } = self else {
            return if let Self::Plain = self { batch.store(bytes, mark) } else { opaque(batch) };
        };
        let sign = bytes.first().map_or(0, |&first| i128::from(first.cast_signed() >> 7));
        let shift = |value: i128, &byte: &u8| Some(value.checked_mul(256)? + i128::from(byte));
        decimal(batch, bytes.iter().try_fold(sign, shift), scale)
    }
}

struct Cells<'a> {
    outlet: &'a mut Outlet,
    mark: Option<DecimalMark>,
    allowance: Allowance,
}

impl Cells<'_> {
    fn read(
        &mut self,
        reader: &mut ColumnReader,
        column: &ColumnDescriptor,
        rows: usize,
    ) -> Result<Vec<Entry>> {
        if column.max_rep_level() > 0 {
            return Ok(vec![opaque(&mut self.outlet.batch); rows]);
        }
        let (meaning, mark, wanted) =
            (Meaning::of(column), self.mark, (rows, column.max_def_level()));
        match reader {
            ColumnReader::BoolColumnReader(it) => {
                self.typed(it, wanted, |batch, &value| truth(batch, value))
            }
            ColumnReader::Int32ColumnReader(it) => self.typed(it, wanted, |batch, &value| {
                meaning.integer(batch, value.into(), value.cast_unsigned().into())
            }),
            ColumnReader::Int64ColumnReader(it) => self.typed(it, wanted, |batch, &value| {
                meaning.integer(batch, value.into(), value.cast_unsigned())
            }),
            ColumnReader::Int96ColumnReader(it) => self.typed(it, wanted, |batch, value| {
                Meaning::Moment { nanoseconds: 1000 }.integer(batch, value.to_micros().into(), 0)
            }),
            ColumnReader::FloatColumnReader(it) => {
                self.typed(it, wanted, |batch, &value| batch.store_float(value))
            }
            ColumnReader::DoubleColumnReader(it) => {
                self.typed(it, wanted, |batch, &value| batch.store_float(value))
            }
            ColumnReader::ByteArrayColumnReader(it) => {
                self.typed(it, wanted, |batch, value| meaning.bytes(batch, value.data(), mark))
            }
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                self.typed(it, wanted, |batch, value| meaning.bytes(batch, value.data(), mark))
            }
        }
    }

    /// A cell is present where its level is `present`.
    fn typed<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        (rows, present): (usize, i16),
        store: impl Fn(&mut Batch, &T::T) -> Entry,
    ) -> Result<Vec<Entry>> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        let read = reader.read_records(rows, Some(&mut levels), None, &mut values);
        if read.map_err(unreadable)?.0 != rows {
            return Err(unreadable("a column ends early"));
        }
        let mut values = values.iter();
        let entry = |row: usize| {
            if levels.get(row).is_some_and(|&level| level < present) {
                return Ok(Entry::EMPTY);
            }
            let value = values.next().ok_or_else(|| unreadable("a column ends early"))?;
            let entry = store(&mut self.outlet.batch, value);
            // One long text in a dictionary may fill many cells.
            self.allowance.spend(u64::from(entry.end - entry.start) / 16)?;
            if self.outlet.batch.text.len() as u64 > limits::UNPACKED_BYTES {
                return Err(Error::UnpacksTooFar);
            }
            Ok(entry)
        };
        (0..rows).map(entry).collect()
    }
}
