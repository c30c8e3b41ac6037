use super::*;
use crate::committee::{Ceremony, Commitment, Dealer, FirstShare};

struct Run {
    ceremony: Ceremony,
    dealers: Vec<Dealer>,
    commitments: Vec<Commitment>,
    first: Vec<FirstShare>,
}

/// The first two rounds of 2 of 3, with every message stored and opened again.
fn begin(nonce: u8, seeds: [u64; 2]) -> Result<Run> {
    let scheme = small(3, 2);
    let ceremony = Ceremony::new(&scheme, &scheme.key_options(), &[nonce; 32])?;
    let dealers =
        vec![ceremony.dealer(0, &mut rng(seeds[0]))?, ceremony.dealer(1, &mut rng(seeds[1]))?];
    let commit = |it: &Dealer| ceremony.open_commitment(&it.commitment().to_envelope());
    let commitments = dealers.iter().map(commit).collect::<Result<Vec<_>>>()?;
    let reveal =
        |it: &Dealer| ceremony.open_first_share(&it.first_share(&commitments)?.to_envelope());
    let first = dealers.iter().map(reveal).collect::<Result<_>>()?;
    Ok(Run { ceremony, dealers, commitments, first })
}

#[test]
fn stored_messages_make_keys_that_work_in_any_order() -> Result<()> {
    let Run { ceremony, dealers, commitments, mut first } = begin(0, [1, 2])?;
    first.reverse();
    let joint = ceremony.join(&commitments, &first)?;
    let answer =
        |it: &Dealer| ceremony.open_second_share(&it.second_share(&joint)?.unwrap().to_envelope());
    let second = [answer(&dealers[1])?, answer(&dealers[0])?];
    let evaluator = joint.finish(&second)?;
    let (scheme, public) = (ceremony.scheme(), evaluator.public_key());
    let key = |holder| {
        let dealt = |it: &Dealer| ceremony.open_pieces(&it.pieces_for(holder)?.to_envelope());
        ceremony.key_share(
            holder,
            public,
            &commitments,
            &[dealt(&dealers[1])?, dealt(&dealers[0])?],
        )
    };
    let x = public.encrypt(&scheme.encode(&[2, 3, 4])?, &mut rng(3))?;
    let value = evaluator.for_release(&evaluator.rotate(&evaluator.mul(&x, &x)?, 1)?, REVEALED)?;
    assert_eq!(value.decrypt_with(&shares_of(&[key(2)?, key(1)?], &value))?.values()[..2], [9, 16]);

    let [commitment, first_round, last] = ceremony.bytes_sent();
    assert_eq!([commitment, last], [commitments[0].stored_size(), second[0].stored_size()]);
    assert!((0..1000).contains(&(first_round - first[0].stored_size())));
    let dealt = [dealers[0].pieces_for(1)?, dealers[1].pieces_for(2)?];
    assert_refused(ceremony.key_share(1, public, &commitments, &dealt), "another holder's");
    let dealt = [dealers[0].pieces_for(1)?, ceremony.dealer(1, &mut rng(7))?.pieces_for(1)?];
    assert_refused(
        ceremony.key_share(1, public, &commitments, &dealt),
        "not those that it committed",
    );
    Ok(())
}

#[test]
fn a_seed_repeats_its_messages_within_a_run_and_no_secret_across_runs() -> Result<()> {
    let [run, again, later] = [0, 0, 1].map(|nonce| begin(nonce, [1, 1]).unwrap());
    assert_eq!(run.first[0].to_bytes(), again.first[0].to_bytes());
    let seeds =
        |run: &Run, dealer: usize| run.dealers[dealer].pieces_for(2).unwrap().seeds.to_vec();
    assert_ne!(seeds(&run, 0), seeds(&later, 0));
    assert_ne!(seeds(&run, 0), seeds(&run, 1));
    let masks = |run: &Run| {
        let names = run.ceremony.names.iter().copied().map(Some).chain([None]);
        Vec::from_iter(names.map(|name| run.ceremony.mask_seed(name)))
    };
    let all = [masks(&run), masks(&later)].concat();
    assert_eq!(std::collections::BTreeSet::from_iter(&all).len(), all.len());
    Ok(())
}

#[test]
fn a_dealer_is_held_to_its_commitment() -> Result<()> {
    let (run, other, foreign) = (begin(0, [1, 2])?, begin(0, [1, 3])?, begin(1, [1, 2])?);
    let Run { ceremony, dealers, commitments, first } = &run;
    assert_refused(dealers[0].first_share(&commitments[..1]), "the commitments has 1");
    assert_refused(dealers[1].first_share(&other.commitments), "was replaced");
    assert_refused(ceremony.join(commitments, &other.first), "not the one that it committed to");
    assert_refused(ceremony.join(commitments, &foreign.first), "under key");
    assert_refused(ceremony.join(commitments, &[first[0].clone(), first[0].clone()]), "one dealer");
    assert_refused(ceremony.dealer(2, &mut rng(1)), "the first ones");

    let (joint, other_joint) =
        (ceremony.join(commitments, first)?, ceremony.join(&other.commitments, &other.first)?);
    // The first dealer is the same in both runs, and the second has replaced its commitment.
    assert_refused(dealers[0].first_share(&other.commitments), "was replaced after");
    assert_refused(dealers[0].second_share(&other_joint), "was replaced after");
    assert_refused(ceremony.dealer(0, &mut rng(1))?.second_share(&joint), "has not given up");
    let mixed = [other.dealers[0].second_share(&other_joint)?, dealers[1].second_share(&joint)?];
    assert_refused(joint.finish(&mixed.map(Option::unwrap)), "other first shares");
    Ok(())
}

#[test]
fn loaders_refuse_what_no_dealer_of_this_run_made() -> Result<()> {
    let (Run { ceremony, dealers, commitments, first }, foreign) =
        (begin(0, [1, 2])?, begin(1, [1, 2])?);
    assert_refused(ceremony.open_first_share(&foreign.first[0].to_envelope()), "under key");
    assert_refused(ceremony.open_second_share(&first[0].to_envelope()), "expected a");
    assert_refused(
        ceremony.open_commitment(&altered(&commitments[0], |it| it[0] = 2)),
        "no dealer",
    );
    assert_refused(
        ceremony.open_first_share(&altered(&first[0], |it| it[1..9].fill(255))),
        "prime",
    );
    assert_refused(ceremony.open_first_share(&altered(&first[0], |it| it.push(0))), "damaged");
    let pieces = dealers[0].pieces_for(1)?;
    assert_refused(ceremony.open_pieces(&altered(&pieces, |it| it[33] = 3)), "no holder");
    assert_refused(ceremony.open_pieces(&altered(&pieces, |it| it[33] = 0)), "damaged");
    Ok(())
}

#[test]
fn a_second_share_has_an_error_and_other_sums_get_another() -> Result<()> {
    // With sums of zero, a second share is its errors alone.
    let errors = |run: Run| {
        let mut joint = run.ceremony.join(&run.commitments, &run.first)?;
        let fields = run.ceremony.params().fields();
        for poly in &mut joint.sums {
            poly.iter_mut().zip(fields).for_each(|(row, field)| *row = field.constant(0));
        }
        let share = run.dealers[0].second_share(&joint)?.unwrap();
        let error =
            crate::ring::Balanced::from_sums([(&fields[0], vec![(&share.terms.polys[0][0], 1)])]);
        Ok::<_, crate::Error>(Vec::from_iter((0..DEGREE).map(|at| error.get(at))))
    };
    let (first, other) = (errors(begin(0, [1, 2])?)?, errors(begin(0, [1, 3])?)?);
    assert!(first.iter().all(|it| it % 257 == 0) && first.iter().any(|it| it.abs() > 4 * 257));
    assert_ne!(first, other);
    Ok(())
}
