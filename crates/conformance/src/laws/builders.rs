use quintet_traits::prelude::*;
use quintet_traits::{Error, PlaintextSpace, Requirements, Result};

use super::planning::check_fit;

/// `security`, `depth`, `terms` and `memory` mean what they do in [`Requirements`], and `build` gives what
/// `build_insecure` does unless that is weak. The flag tells `build` which of the two to end in.
pub fn builders_meet_their_outline<S: HomomorphicScheme>(
    security_bits: u32,
    build: impl Fn(&Requirements, bool) -> Result<S>,
) {
    for (depth, terms) in [(0, 1000), (1, 2), (1, 100)] {
        let any = Requirements::new(PlaintextSpace::bits()).with_security(security_bits);
        let mut job = any.with_depth(depth).with_terms(terms);
        let set = build(&job, false).expect("a small job");
        job.space = set.space();
        check_fit(&set, &job);
        assert!(set.depth() >= Some(depth), "the depth is {:?} for {job:?}", set.depth());

        match build(&job, true) {
            Ok(secure) => assert!(secure.id() == set.id() && set.security().bits() >= 128.0),
            Err(Error::Insecure { .. }) => assert!(set.security().bits() < 128.0),
            Err(error) => panic!("`build` gave {error:?} for {job:?}"),
        }

        let bytes = set.sizes(&set.key_options()).expect("the planned keys").keys();
        for limit in [bytes, bytes - 1] {
            let job = job.clone().with_memory(limit);
            match build(&job, false) {
                Ok(set) => check_fit(&set, &job),
                Err(error) => assert!(limit < bytes, "keys within the limit gave {error:?}"),
            }
        }
    }
}
