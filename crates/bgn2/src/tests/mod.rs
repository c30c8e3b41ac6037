//! The rules for ranges and for stored ciphertexts, tested without the cost of a pairing.

mod rules;
mod storage;

use std::sync::Arc;

use quintet_traits::{Error, Interval, Result};

use crate::params::Settings;
use crate::value::{Group, Part, Value};
use crate::{Bgn2, Bn254, Builder};

fn settings(choose: impl FnOnce(Builder<Bn254>) -> Builder<Bn254>) -> Arc<Settings> {
    choose(Bgn2::builder()).build_insecure().unwrap().settings
}
