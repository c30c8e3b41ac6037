//! What a party reads before it approves.

use quintet_analysis::Outlook;
use quintet_folder::Member;

use crate::Plan;
use crate::error::Result;
use crate::pool::Pool;
use crate::setting::{Cast, begin_inquiry};

/// More than the envelope and the signature of one message.
const MESSAGE_BYTES: u64 = 4096;

const OWN_TOTALS: &str = "A site can subtract its own totals. So a figure to which only one or two \
                          sites have rows to give shows those sites' totals.";

fn list(items: &[String]) -> String {
    items.iter().map(|it| format!("  - {it}\n")).collect()
}

/// There is no `cast` until all the `parties` have joined.
pub(super) fn describe(
    plan: &Plan,
    pool: &Pool,
    parties: &[String],
    cast: Option<&Cast>,
    is_site: bool,
) -> Result<String> {
    let sites = cast.map_or(parties.len(), |cast| cast.sites.len());
    let (outlook, design) = (begin_inquiry(plan, sites)?.outlook(), plan.design());
    let mut text = String::from("The plan in the folder reads:\n\n");
    text.extend(plan.text().lines().map(|line| format!("  | {}\n", line.replace('\t', " "))));
    text += &match cast {
        None => format!("\nParties: {}\n", parties.join(", ")),
        Some(cast) => format!("\nSites, with a table each: {}\n", cast.sites.join(", ")),
    };
    if let Some(cast) = cast.filter(|cast| !cast.analysts.is_empty()) {
        text += &format!("Analysts, with no table: {}\n", cast.analysts.join(", "));
    }
    text += "\nEvery party will see the following, pooled over all sites, and nobody else will:\n";
    text += &list(&outlook.general);
    for (analysis, (name, opened)) in design.analyses.iter().zip(&outlook.analyses) {
        let condition = analysis
            .condition
            .map(|it| format!(", on the rows where {}", design.variables[it].name));
        text += &format!("For {name:?}{}:\n{}", condition.unwrap_or_default(), list(opened));
    }
    text += &format!("{OWN_TOTALS}\n\n");
    text += &match &plan.allowances()[..] {
        [] => "The plan keeps every guard.\n".into(),
        allowances => {
            format!("The plan allows more than the default guards do:\n{}", list(allowances))
        }
    };
    let [keys, all] = bytes_sent(pool, &outlook, [parties.len(), sites], is_site)?
        .map(|bytes| bytes.div_ceil(100_000) as f64 / 10.0);
    Ok(format!(
        "{text}\nThis party will send {keys:.1} MB to make the keys, and at most {all:.1} MB in all, \
         if the study takes the most rounds that it can: {}. No row is sent, and totals are sent \
         only encrypted.",
        outlook.rounds.len()
    ))
}

/// For the keys, and at most in all.
fn bytes_sent(
    pool: &Pool,
    outlook: &Outlook,
    [parties, sites]: [usize; 2],
    is_site: bool,
) -> Result<[u64; 2]> {
    let keys: u64 = pool.making.bytes_sent().iter().map(|it| it + MESSAGE_BYTES).sum();
    let mut all = keys;
    for &load in &outlook.rounds {
        let [upload, release] = pool.most_bytes(load, sites)?;
        all += u64::from(is_site) * upload
            + release
            + Member::sealing_overhead(parties)
            + 2 * MESSAGE_BYTES;
    }
    Ok([keys, all])
}
