//! The schema file.

use quintet_stats::{Options, Plan, Schema};

use super::study::FULL_SCHEMA;
use crate::input::one_in;
use crate::target::allowed;
use crate::{Target, parts};

struct Schemas;

/// Reads a schema from each part of an input, writes it again, merges them and plans the result.
pub fn schema() -> Box<dyn Target> {
    Box::new(Schemas)
}

impl Target for Schemas {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let wide = "version = 1\nmax_rows = 1_000_000_000_000\nmin_rows = 5\ncomplete_rows = true\n\
            jobs = ['sum', 'variance', 'covariance', 'score']\n\
            columns = [{ name = 'é', min = '-1e30', max = 2.5e-3, decimals = 7 }]\n";
        let other = FULL_SCHEMA.replace("100", "0.5").replace("\"a\"", "\"B\"");
        let utf16 = "\u{feff}".encode_utf16().chain(wide.encode_utf16());
        vec![
            FULL_SCHEMA.into(),
            wide.into(),
            utf16.flat_map(u16::to_le_bytes).collect(),
            parts::join(&[FULL_SCHEMA.into(), other.into()]),
        ]
    }

    fn run(&self, input: &[u8]) -> bool {
        let schemas = parts::split(input).into_iter().map(Schema::read);
        let Some(schemas) = allowed(schemas.collect::<Result<Vec<_>, _>>()) else { return false };
        schemas.iter().for_each(check_round_trip);
        let Some(merged) = allowed(Schema::merge(schemas.iter().map(|it| ("owner", it)))) else {
            return true;
        };
        check_round_trip(&merged.schema);
        if one_in(64, input)
            && let Some(plan) = allowed(Plan::new(&merged.schema))
        {
            plan.key_sizes().expect("a plan knows its keys' sizes");
            plan.result_size(&Options::new()).expect("a plan's totals fit");
        }
        true
    }
}

pub(super) fn check_round_trip(schema: &Schema) {
    let again = Schema::from_toml(&schema.to_toml()).expect("a written schema reads");
    assert_eq!(&again, schema, "writing a schema changed it");
}
