//! Totals that share a ciphertext, where nothing but their order says which is which.

use std::fmt::Write;

use bv_rlwe::BvRlwe;
use quintet_stats::{Options, Plan, Schema, Table};
use quintet_traits::KeyUse;
use quintet_traits::prelude::*;

use crate::stats::written;
use crate::{Files, Result, rng};

/// Three totals at two levels, on a set far too weak to use.
pub(crate) fn totals() -> Result<Files> {
    let set = BvRlwe::custom(64, 257).inputs(-5..=5).primes_of(7, 30.0);
    let keys = [KeyUse::Multiply, KeyUse::Unpack(4)].into_iter().collect();
    let (scheme, rng) = (set.keys(keys).build_insecure()?, &mut rng());
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    let x = public.encrypt(&scheme.encode(&[3, -4, 5])?, rng)?;
    let values = [evaluator.mul(&x, &x)?, evaluator.add(&x, &x)?, x];
    let total = evaluator.packed_total(&values, 3, rng)?;
    Ok(vec![("secret.key", secret.to_bytes()), ("total", total.to_bytes())])
}

/// Nine columns, so two blocks, in two groups and under two moduli. The first files are small
/// enough to store, and the result with covariance is not.
pub(crate) fn results() -> Result<[Files; 2]> {
    let mut schema = String::from("version = 1\nmax_rows = 10\nmin_rows = 1\nmax_uploads = 1\n");
    schema += "groups = { column = 'arm', levels = ['a', 'b'] }\n";
    for at in 0..9 {
        let (max, missing) = (if at == 8 { 1_000_000_000 } else { 99 }, at % 8 == 0);
        writeln!(schema, "[[columns]]\nname = 'c{at}'\nmin = 0\nmax = {max}\nmissing = {missing}")?;
    }
    let table = "arm,c0,c1,c2,c3,c4,c5,c6,c7,c8\n\
                 a,1,2,3,4,5,6,7,8,900000000\n\
                 a,NA,12,23,34,45,56,67,78,9\n\
                 b,90,80,70,60,50,40,30,20,NA\n";
    let (plan, rng) = (Plan::new(&Schema::from_toml(&schema)?)?, &mut rng());
    assert!(plan.totals_per_ciphertext() > 1 && plan.parameter_sets().len() > 1, "{plan:?}");
    let (secret, public, evaluation) = plan.generate_keys(rng)?;
    let table = Table::new(table.as_bytes());
    let upload = written(|out| public.encrypt(table, out, &Options::new(), rng).map(drop))?;
    let mut result = |covariance| {
        let options = Options::new().covariance(covariance);
        written(|out| evaluation.aggregator(&options)?.add(&upload[..])?.finish(out, rng))
    };
    Ok([
        vec![("secret.key", written(|out| secret.write(out))?), ("result", result(false)?)],
        vec![
            ("evaluation.key", written(|out| evaluation.write(out))?),
            ("covariance", result(true)?),
        ],
    ])
}
