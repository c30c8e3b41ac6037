//! How the files are laid out, whatever their plan.

pub(crate) mod kinds;
pub(crate) mod section;
pub(crate) mod sizes;
