//! Whole studies, pooled in the clear, on small synthetic tables.

mod bins;
mod cells;
mod describe;
mod designs;
mod models;
mod overlaps;
mod rounds;
mod study;
mod survival;
