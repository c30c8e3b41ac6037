//! Computing on ciphertexts, and rehearsing that on their bounds.
//!
//! `traits` puts the basic operations behind the shared traits. The modules that it draws on call
//! each other directly, and those that come after it may use the traits.

mod compare;
mod diagonals;
mod digits;
mod evaluator;
mod kept;
mod keys;
mod lengths;
mod levels;
mod linear;
mod matrix;
mod multiply;
mod operand;
mod packed_total;
mod packing;
mod plain;
mod polynomial;
mod power;
mod recrypt;
mod rehearsal;
mod release;
mod reply;
mod rerandomize;
mod rotate;
mod table;
mod total;
mod traits;

pub use compare::Comparand;
pub use evaluator::Evaluator;
pub use matrix::Matrix;
pub use operand::Operand;
pub use rehearsal::Rehearsal;
