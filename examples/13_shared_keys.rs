//! Three clinics make one key with no dealer to trust, and any two of them open a result.
//!
//! All three run here. Apart, they would sign each message, and seal pieces and decryption shares:
//! `quintet-holders` does that through a folder.

use bv_rlwe::committee::{Ceremony, Committee, Dealer};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Result};
use rand::RngExt;

/// Synthetic counts of cases in four districts.
const CASES: [[i64; 4]; 3] = [[12, 0, 7, 31], [3, 9, 0, 14], [25, 4, 6, 2]];

/// The square of each district's total, ready to be opened.
fn compute<V: Operand>(evaluator: &Evaluator<V>, uploads: &[V]) -> Result<V> {
    let total = evaluator.sum(uploads)?;
    evaluator.for_release(&evaluator.mul(&total, &total)?, revealed(evaluator.scheme()))
}

/// The one result is a ciphertext of slots, so all its coefficients are released.
fn revealed(scheme: &BvRlwe) -> u64 {
    scheme.ring_degree() as u64
}

fn main() -> Result<()> {
    let scheme = BvRlwe::builder().inputs(0..=100).committee(Committee::new(3, 2)?).build_for(
        |rehearsal| compute(rehearsal, &[(); 3].map(|()| rehearsal.input())).map(drop),
    )?;
    println!("{scheme}");

    // The first two holders deal. Each round's messages go to everyone.
    let mut rng = rand::rng();
    let ceremony = Ceremony::new(&scheme, &scheme.key_options(), &rng.random())?;
    let dealers = [ceremony.dealer(0, &mut rng)?, ceremony.dealer(1, &mut rng)?];
    let commitments = dealers.each_ref().map(Dealer::commitment);
    let first = dealers.iter().map(|dealer| dealer.first_share(&commitments).cloned());
    let joint = ceremony.join(&commitments, &first.collect::<Result<Vec<_>>>()?)?;
    let second = dealers.iter().filter_map(|dealer| dealer.second_share(&joint).transpose());
    let second = second.collect::<Result<Vec<_>>>()?;
    let evaluator = joint.finish(&second)?;
    let public = evaluator.public_key();

    let uploads = CASES.iter().map(|cases| public.encrypt(&scheme.encode(cases)?, &mut rng));
    let uploads = uploads.collect::<Result<Vec<_>>>()?;

    // A holder answers only for what it has worked out itself. Otherwise it could be asked to open
    // one clinic's upload. It takes the bound from a rehearsal, since an upload could understate its own.
    let rehearsal = scheme.rehearsal();
    let expected = compute(&rehearsal, &[(); 3].map(|()| rehearsal.input()))?;
    let answer = |holder| {
        let dealt = [dealers[0].pieces_for(holder)?, dealers[1].pieces_for(holder)?];
        let (key, own) = (
            ceremony.key_share(holder, public, &commitments, &dealt)?,
            compute(&evaluator, &uploads)?,
        );
        key.share(&own, &expected, revealed(&scheme))
    };
    let result = compute(&evaluator, &uploads)?;
    println!("one holder: {}", result.decrypt_with(&[answer(2)?]).unwrap_err());
    let squares = result.decrypt_with(&[answer(2)?, answer(0)?])?;
    println!("two holders: {:?}", squares.values());
    assert_eq!(squares.values(), [40 * 40, 13 * 13, 13 * 13, 47 * 47]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
