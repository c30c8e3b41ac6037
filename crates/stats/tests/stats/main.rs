//! Tests of the public interface.

mod figures;
mod files;
mod reference;
mod roles;
mod schema;
mod study;
