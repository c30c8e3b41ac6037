//! Makes [shared keys](bv_rlwe::committee) among parties who have only a [folder](quintet_folder)
//! in common.
//!
//! One exchange serves several parameter sets, called *lanes*. A holder goes through all the steps
//! each time that it runs, until one gives [`Error::Waiting`]. It may be stopped at any point.
//!
//! ```
//! use bv_rlwe::BvRlwe;
//! use bv_rlwe::committee::Committee;
//! use bv_rlwe::prelude::*;
//! use quintet_folder::{Fingerprint, Folder, Party, Terms, Wait};
//! use quintet_holders::{Error, KeyMaking, Keys, Result};
//!
//! # let root = tempfile::tempdir().unwrap();
//! let scheme = BvRlwe::builder().inputs(0..=9).committee(Committee::new(2, 2)?).build()?;
//! let making = KeyMaking::new([(scheme.clone(), scheme.key_options())])?;
//! let folder = Folder::new(root.path().join("exchange"));
//!
//! let run = |name: &str, approved: Option<Fingerprint>| -> Result<Keys> {
//!     let (state, mut rng) = (root.path().join(name), rand::rng());
//!     let terms = Terms::new("example", &["Ada", "Ben"], &scheme.to_bytes(), &mut rng)?;
//!     let party = Party::enter(&folder, &state, name, Some(&terms), &mut rng)?;
//!     let (_session, keys) = making.join(party, b"", 0)?.make_keys(approved)?;
//!     Ok(keys)
//! };
//!
//! assert!(run("Ada", None).is_err());
//! let Err(Error::Waiting(Wait::Approval(seen))) = run("Ben", None) else { panic!() };
//! let turns = ["Ada", "Ben", "Ada", "Ben"].into_iter();
//! let keys: Vec<_> = turns.filter_map(|name| run(name, Some(seen)).ok()).collect();
//! assert_eq!(keys[0].shares[0].key_id(), keys[1].shares[0].key_id());
//! # Ok::<(), Error>(())
//! ```

mod error;
mod joined;
mod lane;
mod making;
mod payload;
mod rounds;

pub use error::{Error, Result};
pub use joined::Joined;
pub use making::{KeyMaking, Keys, ROUNDS};
pub use {bv_rlwe, quintet_folder};
