//! Exact numbers and their residues, each on its own.

mod decimals;
mod residues;
