//! What bv-rlwe offers beyond the shared traits.

mod comparisons;
mod formats;
mod integers;
mod keys;
mod lengths;
mod matrices;
mod paper;
mod planning;
mod recrypt;
mod refusals;
mod replies;
mod support;
mod vectors;
