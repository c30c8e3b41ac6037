//! An envelope wipes a secret key, and spends no time on anything else.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use quintet_conformance::freed::{BUFFER_BYTES, left_behind};
use quintet_traits::Id;
use quintet_traits::envelope::{Envelope, Header, kind};

#[test]
fn only_a_secret_key_is_wiped_from_its_envelope() {
    for (kind, left) in [(kind::SECRET_KEY, 0), (kind::PUBLIC_KEY, 7)] {
        let id = Id::from_bytes([1; 16]);
        let envelope = Envelope::new(Header::new("demo", kind, id, id), vec![7; BUFFER_BYTES]);
        let address = envelope.payload().as_ptr().addr();
        assert_eq!(left_behind(envelope, address), [left; BUFFER_BYTES / 2], "{kind}");
    }
}
