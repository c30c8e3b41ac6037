use bv_rlwe::rand_core::SeedableRng;
use chacha20::ChaCha20Rng;

use super::*;
use crate::{Column, Groups, Plan, Schema, Table};

/// Keys of earlier releases have such a plan, as `summarize` does.
#[test]
fn single_totals_come_from_chunks_on_disk_in_order_with_no_sum_stored() -> Result<()> {
    let column = |at| Ok(Column::new(format!("c{at}"), 0.into(), 9.into(), 0)?.allow_missing(true));
    let schema = Schema::new((0..9).map(column).collect::<Result<_>>()?, 10)?.with_min_rows(1)?;
    let plan = Plan::unpacked(&schema.with_groups(Groups::new("arm", ["a", "b"])?)?)?;
    let rng = || ChaCha20Rng::seed_from_u64(1);
    let (secret, public, evaluation) = plan.generate_keys(&mut rng())?;
    let table = "arm,c0,c1,c2,c3,c4,c5,c6,c7,c8\n\
                 a,1,2,3,4,5,6,7,8,9\na,9,NA,2,7,0,3,NA,1,8\nb,NA,5,8,1,6,2,9,0,3\n";
    let run = |options: Options| -> Result<_> {
        let (mut sums, mut sections) =
            (Sums::new(&evaluation, Job::Covariance, &options, 0)?, vec![]);
        let (table, add) =
            (Table::new(table.as_bytes()), |rows, chunk| sums.add_chunk(rows, chunk));
        public.encrypt_chunks(table, &options, &mut rng(), |ciphertext| ciphertext, add)?;
        let spill = sums.spill.clone();
        let keep = |section: Vec<Vec<_>>| {
            sections.push(section.concat());
            Ok(())
        };
        sums.finish(&mut rng(), |pack: &Pack, total| secret.residues(pack, &total), keep)?;
        Ok((sections, spill.map(|it| it.size()).transpose()?))
    };
    let (options, work) = (Options::new().covariance(true), plan.work(Job::Covariance));
    let (expected, none) = run(options)?;
    let (found, stored) = run(options.spill_above(0))?;
    assert_eq!((none, stored), (None, Some(0)));
    assert!(work.sums.len() > plan.sums_per_tile());
    let order = found.iter().map(|it| Vec::from_iter(it.iter().map(|(sum, _)| *sum)));
    assert!(order.eq(work.sums.chunks(SECTION_OBJECTS)) && found == expected);
    assert!(plan.server_disk(&options.spill_above(0), 3, 1)? < plan.sums_size(&work) / 2);
    Ok(())
}
