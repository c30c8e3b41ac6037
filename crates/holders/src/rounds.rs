//! The messages of the second and third rounds.

use bv_rlwe::committee::{FirstShare, Joint, Pieces, SecondShare};
use bv_rlwe::envelope::FieldReader;
use quintet_folder::{Fault, Session};
use rayon::prelude::*;
use zeroize::Zeroizing;

use crate::error::{Result, blame};
use crate::lane::{Lane, ceremonies, deal, dealers};
use crate::making::{KeyMaking, ROUNDS};
use crate::payload;

const PIECES: &str = "key-pieces";

/// Each lane's first share, and then a seal for each holder. The dealer's own pieces stay in its
/// state, so that a key which takes all its holders has no piece in the folder.
pub(crate) fn send_first_shares(session: &Session, lanes: &mut [Lane]) -> Result<()> {
    let (state, member) = (session.state(), session.member());
    deal(lanes, state)?;
    let shares = dealers(lanes).zip(&*lanes).map(|(it, lane)| it.first_share(&lane.commitments));
    let mut message = payload::write(shares.collect::<bv_rlwe::Result<Vec<_>>>()?);
    let rng = &mut state.rng("seals of pieces")?;
    for holder in 0..member.roster().names().len() {
        let pieces = dealers(lanes).map(|it| it.pieces_for(holder));
        let pieces = Zeroizing::new(payload::write(&pieces.collect::<bv_rlwe::Result<Vec<_>>>()?));
        let sealed = match holder == member.index() {
            true => state.keep_record(PIECES, &pieces).map(|()| Vec::new())?,
            false => member.seal(PIECES, [holder], &pieces, rng)?,
        };
        payload::append(&mut message, &sealed);
    }
    Ok(session.send(ROUNDS[1], &message)?)
}

pub(crate) fn read_first_shares(
    making: &KeyMaking,
    session: &Session,
    lanes: &mut [Lane],
) -> Result<Vec<Joint>> {
    let (member, committee) = (session.member(), making.committee());
    let messages = session.collect(ROUNDS[1], 0..committee.threshold(), making.bytes_sent()[1])?;
    let own_pieces = session.state().record(PIECES)?.unwrap_or_default();
    for (dealer, message) in messages.into_iter().enumerate() {
        let open = || -> Result<(Vec<FirstShare>, Vec<Pieces>), Fault> {
            let mut fields = FieldReader::new(&message);
            let shares: Vec<FirstShare> = payload::read(&mut fields, ceremonies(lanes), dealer)?;
            if !shares.iter().zip(&*lanes).all(|(it, lane)| it.keeps(&lane.commitments[dealer])) {
                return Err(
                    bv_rlwe::Error::Damaged("its share is not the one that it promised").into()
                );
            }
            let seals = (0..committee.holders()).map(|_| fields.bytes());
            let seals = seals.collect::<bv_rlwe::Result<Vec<_>>>()?;
            fields.finish()?;
            let pieces = match dealer == member.index() {
                true => own_pieces.clone(),
                false => member.unseal(PIECES, dealer, seals[member.index()])?,
            };
            Ok((shares, payload::read_all(&pieces, ceremonies(lanes), dealer)?))
        };
        let (shares, pieces) = open().map_err(blame(session.message_path(ROUNDS[1], dealer)))?;
        for ((lane, share), pieces) in lanes.iter_mut().zip(shares).zip(pieces) {
            lane.first_shares.push(share);
            lane.pieces.push(pieces);
        }
    }
    let join =
        |it: &mut Lane| it.ceremony.join(&it.commitments, &std::mem::take(&mut it.first_shares));
    Ok(lanes.par_iter_mut().map(join).collect::<bv_rlwe::Result<_>>()?)
}

pub(crate) fn send_second_shares(
    session: &Session,
    lanes: &mut [Lane],
    joints: &[Joint],
) -> Result<()> {
    deal(lanes, session.state())?;
    let shares = dealers(lanes).zip(&*lanes).zip(joints).map(|((dealer, lane), joint)| {
        // A dealer that was drawn again must first be told which commitments it answered.
        dealer.first_share(&lane.commitments).and_then(|_| dealer.second_share(joint))
    });
    let shares = shares.collect::<bv_rlwe::Result<Vec<_>>>()?;
    Ok(session.send(ROUNDS[2], &payload::write(shares.iter().flatten()))?)
}

pub(crate) fn read_second_shares(
    making: &KeyMaking,
    session: &Session,
    lanes: &[Lane],
    by_lane: &mut [Vec<SecondShare>],
) -> Result<()> {
    let dealers = 0..making.committee().threshold();
    let messages = session.collect(ROUNDS[2], dealers, making.bytes_sent()[2])?;
    for (dealer, message) in messages.into_iter().enumerate() {
        let with_products = ceremonies(lanes).filter(|it| it.has_third_round());
        let shares = payload::read_all(&message, with_products, dealer);
        let shares = shares.map_err(blame(session.message_path(ROUNDS[2], dealer)))?;
        let places = by_lane.iter_mut().zip(lanes).filter(|(_, it)| it.ceremony.has_third_round());
        places.zip(shares).for_each(|((place, _), share)| place.push(share));
    }
    Ok(())
}
