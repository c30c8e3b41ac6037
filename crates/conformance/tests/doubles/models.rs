use quintet_traits::{Error, Interval, PlaintextSpace, Result};

use crate::double::Model;

/// Bits in two rows of four slots, with noise, recrypt and permutations.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SlottedBits;

impl Model for SlottedBits {
    const NAME: &'static str = "slotted bits";
    const SLOTS: usize = 8;
    const NOISE: u32 = 30;
    const RECRYPTS_AND_MOVES: bool = true;

    fn space() -> PlaintextSpace {
        PlaintextSpace::bits()
    }

    fn admit(cells: &Interval, _degree: u64, limit_bits: u8) -> Result<()> {
        let needed_bits = cells.magnitude().bits();
        if needed_bits <= limit_bits.into() {
            return Ok(());
        }
        Err(Error::NoiseExceeded {
            operation: "this",
            needed_bits: needed_bits as f64,
            limit_bits: limit_bits.into(),
            advice: "recrypt first",
        })
    }
}

/// One exact integer, in polynomials of degree four at most.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FourLevels;

impl Model for FourLevels {
    const NAME: &'static str = "four levels";
    const SLOTS: usize = 1;
    const NOISE: u32 = 0;
    const RECRYPTS_AND_MOVES: bool = false;

    fn space() -> PlaintextSpace {
        PlaintextSpace::exact(-20..=50)
    }

    fn admit(cells: &Interval, degree: u64, limit_bits: u8) -> Result<()> {
        let (operation, advice) = ("this", "compute less");
        if degree > 4 {
            Err(Error::DegreeExceeded { operation, needed: degree, limit: 4, advice })
        } else if cells.magnitude().bits() > limit_bits.into() {
            let capacity = (2i128 << limit_bits).into();
            Err(Error::RangeExceeded { operation, range: cells.clone().into(), capacity, advice })
        } else {
            Ok(())
        }
    }
}
