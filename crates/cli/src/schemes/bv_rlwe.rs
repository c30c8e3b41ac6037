use bv_rlwe::{BvRlwe, pasta};
use quintet_traits::envelope::Envelope;
use quintet_traits::{Error, Load, Result};

use super::Listed;

impl Listed for BvRlwe {
    fn check_own_kind(&self, envelope: &Envelope) -> Result<()> {
        let openers: [&dyn Fn() -> Result<()>; 6] = [
            &|| self.open_reply(envelope).map(drop),
            &|| self.open_compact(envelope).map(drop),
            &|| self.open_matrix(envelope).map(drop),
            &|| pasta::Key::from_envelope_insecure(envelope).map(drop),
            &|| pasta::EncryptedKey::from_envelope_insecure(envelope).map(drop),
            &|| pasta::Upload::from_envelope(envelope).map(drop),
        ];
        let mut outcomes = openers.iter().map(|open| open());
        let own = outcomes.find(|outcome| !matches!(outcome, Err(Error::WrongObject { .. })));
        own.unwrap_or_else(|| self.open_total(envelope).map(drop))
    }
}
