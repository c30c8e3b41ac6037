//! The suite against two test doubles, which pass it, and against faulty ones, which must not.

mod double;
mod faults;
mod models;

use double::Double;
use models::{FourLevels, SlottedBits};

quintet_conformance::conformance!(bits: Double<SlottedBits>, Double::new(40), Double::new(48), cases = 64);
quintet_conformance::conformance!(levels: Double<FourLevels>, Double::new(36), Double::new(20));
