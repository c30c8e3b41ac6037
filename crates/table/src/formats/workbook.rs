//! The sheets of an `.xlsx` workbook.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::{Arc, Mutex, PoisonError};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::decoder::{self, Decoder, Outlet};
use super::merged::Merged;
use super::unpack::Allowance;
use crate::cell::Entry;
use crate::{Batch, DecimalMark, Error, Result, limits};

const FORMAT: &str = "an .xlsx workbook";

type Book = Xlsx<BufReader<File>>;

pub(crate) struct Workbook {
    book: Arc<Mutex<Book>>,
    allowance: Allowance,
    /// Each worksheet's name, and whether it is shown.
    pub(crate) sheets: Vec<(String, bool)>,
}

fn unreadable(reason: impl std::fmt::Display) -> Error {
    Error::unreadable(FORMAT, reason)
}

impl Workbook {
    pub(super) fn open(file: File) -> Result<Self> {
        let allowance = Allowance::for_size(file.metadata()?.len());
        let open = move || {
            check_size(&file, allowance)?;
            Book::new(BufReader::new(file)).map_err(unreadable)
        };
        let book = decoder::join(FORMAT, decoder::spawn(open)?)?;
        let sheets = book.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
        let sheets =
            sheets.map(|it| (it.name.clone(), it.visible == SheetVisible::Visible)).collect();
        Ok(Self { book: Arc::new(Mutex::new(book)), allowance, sheets })
    }

    /// Starts on a sheet, once the decoder of any other has been dropped.
    pub(crate) fn decode(&self, sheet: &str, mark: Option<DecimalMark>) -> Result<Decoder> {
        let (book, sheet, allowance) = (self.book.clone(), sheet.to_owned(), self.allowance);
        Decoder::start(FORMAT, move |outlet| {
            let mut book = book.lock().unwrap_or_else(PoisonError::into_inner);
            read_sheet(&mut book, &sheet, mark, allowance, outlet)
        })
    }
}

/// Goes by the sizes that the archive states, and then holds each part to its word.
fn check_size(file: &File, mut allowance: Allowance) -> Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let (mut held, mut parts) = (Allowance(limits::WORKBOOK_TEXT_BYTES), Vec::new());
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        allowance.spend(part.size())?;
        if ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"]
            .iter()
            .any(|it| name.ends_with(it))
        {
            held.spend(part.size()).map_err(|_| Error::WorkbookTooLarge)?;
        }
        parts.push(part.size());
    }
    for (index, size) in parts.into_iter().enumerate() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(size + 1);
        if io::copy(&mut part, &mut io::sink()).map_err(unreadable)? > size {
            return Err(unreadable("a part is longer than it says"));
        }
    }
    Ok(())
}

fn read_sheet(
    book: &mut Book,
    sheet: &str,
    mark: Option<DecimalMark>,
    mut allowance: Allowance,
    outlet: &mut Outlet,
) -> Result<()> {
    let mut merged = Merged::new(book.merge_cells_by_sheet_name(sheet).map_err(unreadable)?);
    let mut cells = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let (mut line, mut filled) = (1, 0);
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        if cell.value == DataRef::Empty && cell.formula.is_none() {
            continue;
        }
        let (own_line, column) = (u64::from(cell.pos.0) + 1, cell.pos.1 as usize);
        if (own_line, column) < (line, filled) {
            return Err(unreadable("its cells are out of order"));
        } else if column >= limits::TABLE_COLUMNS {
            return Err(Error::TooWide { found: column + 1 });
        } else if own_line > line {
            allowance.spend(merged.fill(line, filled, &mut outlet.batch))?;
            outlet.end_row(line);
            (line, filled) = (own_line, 0);
            if !outlet.pass_on() {
                return Ok(());
            }
        }
        let entry = store(&mut outlet.batch, &cell.value, mark);
        merged.note(line, column, entry, &outlet.batch);
        // One shared string may fill many cells, and one far cell makes a row wide.
        allowance.spend((column - filled) as u64 + u64::from(entry.end - entry.start))?;
        outlet.batch.entries.extend((filled..column).map(|_| Entry::EMPTY).chain([entry]));
        filled = column + 1;
    }
    merged.fill(line, filled, &mut outlet.batch);
    outlet.end_row(line);
    Ok(())
}

fn store(batch: &mut Batch, value: &DataRef, mark: Option<DecimalMark>) -> Entry {
    let text = match value {
        DataRef::Int(value) => return batch.store_number(itoa::Buffer::new().format(*value)),
        DataRef::Float(value) => return batch.store_float(*value),
        DataRef::SharedString(text) => *text,
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::Bool(true) => "TRUE",
        DataRef::Bool(false) => "FALSE",
        DataRef::DateTime(moment) => &spell(moment),
        DataRef::Error(error) => &error.to_string(),
        // Some programs store formulas without working them out, and that is no missing cell.
        DataRef::Empty => "=formula with no stored result",
    };
    batch.store(text.as_bytes(), mark)
}

fn spell(moment: &ExcelDateTime) -> String {
    if moment.is_duration() || moment.as_f64() < 1.0 {
        let seconds = (moment.as_f64() * 86_400.0).round() as i64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
