//! Files that appear whole or not at all.

mod draft;
mod set;
mod signals;
mod staged;
mod system;

pub use draft::Draft;
pub use set::FileSet;
pub use signals::defer_signals;
pub use system::Readers;
