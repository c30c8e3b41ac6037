//! Tests of the public interface.

mod disclosure;
mod figures;
mod files;
mod fits;
mod groups;
mod guard_model;
mod holders;
mod keys;
mod malformed;
mod merging;
mod packing;
mod reference;
mod roles;
mod schema;
mod scores;
mod study;
