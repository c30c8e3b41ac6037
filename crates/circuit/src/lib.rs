//! Write a computation once, and run it on any scheme.
//!
//! A [`Circuit`] comes from a [`Builder`] or a [Bristol file](Circuit::from_bristol). A [`Planner`]
//! rehearses it on a scheme's public bounds, with no keys, to pick parameters and place recrypts. The
//! resulting [`Plan`] makes the keys and runs it.
//!
//! ```
//! use bv_rlwe::BvRlwe;
//! use quintet_circuit::{Builder, Planner};
//!
//! let builder = Builder::new();
//! let (a, b) = (builder.word(8), builder.word(8));
//! builder.output(a.less_than(&b).select(&b, &a));
//! let maximum = builder.finish()?;
//!
//! let plan = Planner::new().plan::<BvRlwe>(&maximum)?;
//! let mut rng = rand::rng();
//! let (secret, public, evaluator) = plan.generate_keys(&mut rng)?;
//! let inputs = plan.encrypt(&public, &[[17, 200]], &mut rng)?;
//! let outputs = plan.run(&evaluator, inputs)?;
//! assert_eq!(plan.decrypt(&secret, &outputs)?, [[200.into()]]);
//! # Ok::<(), quintet_circuit::Error>(())
//! ```

pub mod aes;
mod bristol;
mod builder;
mod circuit;
mod error;
mod gate;
mod plan;

pub use builder::{Bit, Builder, Int, Output, Word};
pub use circuit::{Circuit, MOST_GATES};
pub use error::{Error, Result};
pub use plan::{Counts, Plan, Planner, RunMemory};
