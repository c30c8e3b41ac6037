//! Cargo needs a target to resolve the manifest. Nothing builds it.
