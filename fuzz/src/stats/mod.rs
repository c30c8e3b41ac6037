//! The targets for the statistics job: its stored files, tables, schemas and models.

mod files;
mod layout;
mod model;
mod schema;
mod shares;
mod study;
mod table;

pub use files::stats_files;
pub use model::model;
pub use schema::schema;
pub use shares::stats_shares;
pub use table::table;
