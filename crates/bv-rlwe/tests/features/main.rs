//! What bv-rlwe offers beyond the shared traits.

mod formats;
mod integers;
mod keys;
mod paper;
mod planning;
mod refusals;
mod replies;
mod support;
mod vectors;
