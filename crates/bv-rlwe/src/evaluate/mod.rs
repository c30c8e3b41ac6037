//! Computing on ciphertexts, and rehearsing that on their bounds.
//!
//! `traits` puts the basic operations behind the shared traits. The modules that it draws on call
//! each other directly, and those that come after it may use the traits.

mod diagonals;
mod evaluator;
mod keys;
mod levels;
mod linear;
mod multiply;
mod operand;
mod packing;
mod plain;
mod polynomial;
mod rehearsal;
mod reply;
mod rerandomize;
mod rotate;
mod total;
mod traits;

pub use evaluator::Evaluator;
pub use operand::Operand;
pub use rehearsal::Rehearsal;
