//! The keywords that say how a table is written.

use std::fmt::Display;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use quintet_table::Table;

pub(crate) type AnyTable = Table<Box<dyn Read>>;
type Declare = Arc<dyn Fn(AnyTable) -> AnyTable + Send + Sync>;

#[pyclass(frozen, skip_from_py_object, module = "quintet._native")]
#[derive(Clone)]
pub(crate) struct Layout(Vec<Declare>);

#[pymethods]
impl Layout {
    #[new]
    fn new(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let given = keywords.iter().filter(|(_, value)| !value.is_none());
        let read = |(key, value): (Bound<PyAny>, Bound<PyAny>)| {
            let key: String = key.extract()?;
            let named = |error: PyErr| {
                let message = format!("{key}: {}", error.value(value.py()));
                PyErr::from_type(error.get_type(value.py()), message)
            };
            declaration(&key, &value).map_err(named)
        };
        given.map(read).collect::<PyResult<_>>().map(Self)
    }
}

impl Layout {
    pub(crate) fn declare(&self, table: Table<impl Read + 'static>) -> AnyTable {
        let table = table.watched(|bytes| Box::new(bytes) as Box<dyn Read>);
        self.0.iter().fold(table, |table, declare| declare(table))
    }
}

fn declaration(key: &str, value: &Bound<'_, PyAny>) -> PyResult<Declare> {
    let flag = |set: fn(AnyTable) -> AnyTable| -> PyResult<Declare> {
        Ok(if value.extract()? { Arc::new(set) } else { Arc::new(|table| table) })
    };
    Ok(match key {
        "sheet" => with(value.str()?.to_string(), Table::sheet),
        "encoding" => with(parsed(value)?, Table::encoding),
        "separator" => with(parsed(value)?, Table::separator),
        "quotes" => with(parsed(value)?, Table::quotes),
        "decimal_mark" => with(parsed(value)?, Table::decimal_mark),
        "header_line" => with(value.extract::<std::num::NonZeroU64>()?.get(), Table::header_line),
        "row_names" => with(value.extract()?, Table::row_names),
        "skip_rows" => with(value.extract()?, Table::skip_rows),
        "skip_lines" => with(value.extract::<Vec<u64>>()?, Table::skip_lines),
        "missing" => with(value.extract::<Vec<String>>()?, Table::missing),
        "round" => with(value.extract()?, Table::round),
        "skip_comments" => flag(Table::skip_comments)?,
        "all_rows" => flag(Table::all_rows)?,
        "join_spellings" => flag(Table::join_spellings)?,
        _ => return Err(PyTypeError::new_err("there is no such keyword argument")),
    })
}

fn with<T: Clone + Send + Sync + 'static>(value: T, set: fn(AnyTable, T) -> AnyTable) -> Declare {
    Arc::new(move |table| set(table, value.clone()))
}

fn parsed<T: FromStr<Err: Display>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    value.extract::<String>()?.parse().map_err(|it: T::Err| PyValueError::new_err(it.to_string()))
}
