use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::failure::{Failure, Result};
use crate::schemes::{SCHEMES, Scheme};
use crate::terminal::Align::{Left, Right};
use crate::terminal::{self, bytes, grid};

/// List the named parameter sets, with their sizes and security
#[derive(Args)]
#[command(after_help = "\
The statistics commands plan their own parameters; `quintet inspect` on a schema shows those.
The schemes over the integers are listed only in a build with `--features gmp`.

Example:
  quintet params --scheme bv-rlwe")]
pub(crate) struct Params {
    /// List this scheme only
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(SCHEMES.iter().map(|scheme| scheme.name)))]
    scheme: Option<String>,
}

impl Params {
    pub(super) fn run(&self) -> Result<()> {
        let wanted = |scheme: &&Scheme| {
            self.scheme.as_ref().map_or(scheme.is_built, |it| it.eq_ignore_ascii_case(scheme.name))
        };
        let mut rows = Vec::new();
        for scheme in SCHEMES.iter().filter(wanted) {
            rows.extend((scheme.named_sets)().map_err(Failure::new)?.into_iter().map(|set| {
                [
                    scheme.name.into(),
                    set.name.into(),
                    set.slots.to_string(),
                    set.depth.map_or("any".into(), |depth| depth.to_string()),
                    bytes(set.sizes.secret_key),
                    bytes(set.sizes.public_key),
                    bytes(set.sizes.evaluation_key),
                    bytes(set.sizes.ciphertext),
                    set.space.to_string(),
                    set.security.to_string(),
                ]
            }));
        }
        let columns = [
            ("scheme", Left),
            ("set", Left),
            ("slots", Right),
            ("depth", Right),
            ("secret key", Right),
            ("public key", Right),
            ("evaluation key", Right),
            ("ciphertext", Right),
            ("values", Left),
            ("security", Left),
        ];
        terminal::print(&grid(columns, rows))
    }
}
