//! The steps between text, exact numbers and residues, each on its own.

mod cells;
mod decimals;
mod residues;
