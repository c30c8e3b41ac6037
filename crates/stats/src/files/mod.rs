//! Uploads, partial results, results and scores: a head, a run of ciphertexts or totals, and an end.

mod body;
mod head;

pub(crate) use body::{Body, Piece};
pub(crate) use head::{Contents, Head};
