//! Who shares a key.

use std::fmt;

use quintet_traits::{Error, Result};

/// Holders of one key, numbered from 0, and how many of them it takes to decrypt.
///
/// The secret is a sum of *pieces*, one for each set of `threshold - 1` holders. Everyone outside
/// that set has the piece, so such a set lacks exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Committee {
    holders: usize,
    threshold: usize,
}

/// The holders who have one piece, a bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Piece(u128);

impl Piece {
    pub(crate) fn is_held_by(self, holder: usize) -> bool {
        self.0 >> holder & 1 == 1
    }

    /// Its first holder, who draws it.
    pub(crate) fn dealer(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

impl Committee {
    /// The most pieces: enough for 128 of 128, 2 of 128, 3 of 16 or 5 of 9.
    pub const MOST_PIECES: usize = 128;

    /// Any `threshold` of `holders` can decrypt, and fewer learn nothing.
    pub fn new(holders: usize, threshold: usize) -> Result<Self> {
        let refuse = |rule: String| Err(Error::InvalidParameters(rule));
        if !(2..=Self::MOST_PIECES).contains(&holders) {
            return refuse(format!("a key has from 2 to {} holders", Self::MOST_PIECES));
        }
        if !(2..=holders).contains(&threshold) {
            return refuse(format!(
                "the threshold must be from 2 to {holders}, the number of holders, so that nobody \
                 decrypts alone"
            ));
        }
        let committee = Self { holders, threshold };
        if committee.piece_count() > Self::MOST_PIECES {
            return refuse(format!(
                "{committee} splits the key into more than {} pieces; take fewer holders, or a \
                 threshold nearer to 2 or to {holders}",
                Self::MOST_PIECES
            ));
        }
        Ok(committee)
    }

    /// How many hold a share.
    pub fn holders(self) -> usize {
        self.holders
    }

    /// How many must take part to decrypt. The first holders, this many, are also the dealers.
    pub fn threshold(self) -> usize {
        self.threshold
    }

    pub(crate) fn piece_count(self) -> usize {
        self.pieces().take(Self::MOST_PIECES + 1).count()
    }

    /// Every piece, by its holders in dictionary order. Stored shares depend on that order.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        let (all, size) = (self.holders, self.holders - self.threshold + 1);
        let next = move |set: &Vec<usize>| {
            let moved = (0..size).rfind(|&at| set[at] + size - at < all)?;
            Some(set[..moved].iter().copied().chain(set[moved] + 1..).take(size).collect())
        };
        std::iter::successors(Some((0..size).collect()), next)
            .map(|set| Piece(set.iter().map(|holder| 1 << holder).sum()))
    }

    pub(crate) fn pieces_of(self, holder: usize) -> impl Iterator<Item = Piece> {
        self.pieces().filter(move |piece| piece.is_held_by(holder))
    }

    pub(crate) fn pieces_from(self, dealer: usize) -> impl Iterator<Item = Piece> {
        self.pieces().filter(move |piece| piece.dealer() == dealer)
    }
}

impl fmt::Display for Committee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.threshold, self.holders)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quorum_has_every_piece_and_one_holder_fewer_lacks_exactly_one() {
        for (holders, threshold) in (2..=9).flat_map(|all| (2..=all).map(move |k| (all, k))) {
            let committee = Committee::new(holders, threshold).unwrap();
            assert!(committee.pieces().all(|piece| piece.dealer() < threshold));
            for set in 0..1u128 << holders {
                let lacking = committee.pieces().filter(|piece| piece.0 & set == 0).count();
                match set.count_ones() as usize {
                    size if size >= threshold => assert_eq!(lacking, 0),
                    size if size + 1 == threshold => assert_eq!(lacking, 1),
                    _ => assert!(lacking > 1),
                }
            }
        }
    }

    #[test]
    fn the_pieces_are_limited() {
        for (holders, threshold, pieces) in [(128, 128, 128), (128, 2, 128), (16, 3, 120)] {
            assert_eq!(Committee::new(holders, threshold).unwrap().piece_count(), pieces);
        }
        for (holders, threshold) in [(3, 1), (3, 4), (1, 1), (129, 2), (17, 3), (10, 5), (128, 64)]
        {
            assert!(Committee::new(holders, threshold).is_err(), "{threshold} of {holders}");
        }
    }
}
