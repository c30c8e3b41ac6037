//! Reads a table as people save it, and gives exact typed cells with their places.
//!
//! The formats are delimited text, `.xlsx` and Parquet, each with or without gzip, and
//! with the feature `arrow`, record batches in memory. The separator,
//! the header and the decimal mark are worked out from the contents. Where a table allows two
//! readings, reading stops with an [`Error`], and a method of [`Table`] settles the matter.
//!
//! ```
//! use quintet_table::{Number, Table, Value};
//!
//! let text = "Synthetic weights\n\nName;Mass\nA;70,5\nB;NA\n";
//! let mut reader = Table::new(text.as_bytes()).read(&["mass"])?;
//! let mass = reader.header().find_all(&["mass"])?[0];
//! let mut found = Vec::new();
//! while reader.advance()? {
//!     for row in reader.batches().iter().flat_map(|batch| batch.rows()) {
//!         found.push((row.line(), row.cell(mass).value()));
//!     }
//! }
//! reader.finish(&[mass], &[])?;
//! assert_eq!(found, [(4, Value::Number(Number::new(705, -1))), (5, Value::Missing)]);
//! # Ok::<(), quintet_table::Error>(())
//! ```
//!
//! Some doubts show only at the end, so trust no row until [`Reader::finish`] has passed. Text is
//! split on the caller's rayon pool; the other formats are decoded on a thread of their own.

mod batch;
mod cancellation;
mod cell;
mod error;
mod extent;
mod formats;
mod header;
mod layout;
mod level;
pub mod limits;
pub mod names;
pub mod quoting;
mod reader;
mod rules;
mod settings;
mod table;

#[cfg(feature = "arrow")]
pub use arrow_array;
pub use batch::{Batch, Cell, Row};
pub use cancellation::Cancellation;
pub use cell::{Date, Number, Value};
pub use error::{Error, Place, Problem, Result};
pub use extent::Extent;
pub use formats::{DECODER_THREAD, spool};
pub use header::Header;
pub use level::{LevelKey, Spelling};
pub use reader::Reader;
pub use rules::{Census, Kind, Spot};
pub use settings::{DecimalMark, Encoding, Quotes, Separator, UnknownChoice, UnknownEncoding};
pub use table::Table;
