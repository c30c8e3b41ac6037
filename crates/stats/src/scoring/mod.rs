//! Each row's score under a linear model that only the server knows.

mod model;
mod reader;
mod server;

pub use model::Model;
pub use reader::{Score, Scores};
