//! A study's findings as one HTML page, CSV tables, SVG plots, plain text and JSON.
//!
//! Names and levels stay text in all of them. Control characters are spelled out, and in a CSV file
//! an apostrophe goes before any text that a spreadsheet would take for a formula.

mod content;
mod files;
mod html;
mod numbers;
mod plots;
mod report;
mod sheets;
mod terminal;
mod text;

pub use report::Report;
