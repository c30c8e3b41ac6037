//! What a party reads before it approves.

use quintet_analysis::Outlook;
use quintet_folder::Member;

use crate::Plan;
use crate::error::Result;
use crate::pool::Pool;
use crate::setting::Cast;

/// More than the envelope and the signature of one message.
const MESSAGE_BYTES: u64 = 4096;

pub(super) fn describe(
    plan: &Plan,
    pool: &Pool,
    cast: &Cast,
    outlook: &Outlook,
    is_site: bool,
) -> Result<String> {
    let list = |items: &[String]| String::from_iter(items.iter().map(|it| format!("  - {it}\n")));
    let mut text =
        format!("Study: {:?}\nSites, with a table each: {}\n", plan.title(), cast.sites.join(", "));
    if !cast.analysts.is_empty() {
        text += &format!("Analysts, with no table: {}\n", cast.analysts.join(", "));
    }
    text += "\nEvery party will see the following, pooled over all sites, and nobody else will:\n";
    text += &list(&outlook.general);
    for (name, opened) in &outlook.analyses {
        text += &format!("For {name:?}:\n{}", list(opened));
    }
    text += &match &plan.allowances()[..] {
        [] => "\nThe plan keeps every guard.\n".into(),
        allowances => {
            format!("\nThe plan allows more than the default guards do:\n{}", list(allowances))
        }
    };

    let sealing = Member::sealing_overhead(cast.sites.len() + cast.analysts.len());
    let mut bytes: u64 = pool.making.bytes_sent().iter().map(|it| it + MESSAGE_BYTES).sum();
    let keys = bytes;
    for &load in &outlook.rounds {
        let [upload, release] = pool.most_bytes(load, cast.sites.len())?;
        bytes += u64::from(is_site) * upload + release + sealing + 2 * MESSAGE_BYTES;
    }
    let megabytes = |bytes: u64| format!("{:.1} MB", bytes.div_ceil(100_000) as f64 / 10.0);
    Ok(format!(
        "{text}\nThis party will send {} to make the keys, and at most {} in all, if the study takes \
         the most rounds that it can: {}. No row is sent, and totals are sent only encrypted.",
        megabytes(keys),
        megabytes(bytes),
        outlook.rounds.len()
    ))
}
