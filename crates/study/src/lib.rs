//! Studies over several sites' tables.
