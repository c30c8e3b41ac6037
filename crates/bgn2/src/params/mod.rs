//! The settings that make up a parameter set.

mod builder;
mod plan;

use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{Error, Id, Interval, PlaintextSpace, Result};

pub use builder::Builder;

use crate::value::{Group, Part, Value};
use crate::{Bls12_381, Bn254, Curve, NAME};

const MOST_MODULUS: i64 = 1 << 32;
const MOST_SEARCH_BITS: u32 = 44;
const MOST_PAIRS: u32 = 1 << 16;

/// Checked settings.
#[derive(Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) id: Id,
    /// The exact inputs, or every residue.
    pub(crate) inputs: Interval,
    pub(crate) modulus: Option<i64>,
    pub(crate) search_bits: u32,
    pub(crate) most_pairs: u32,
}

impl Settings {
    pub(crate) const STORED_BYTES: usize = 1 + 1 + 8 + 8 + 4 + 4;

    fn new<C: Curve>(space: &PlaintextSpace, search_bits: u32, most_pairs: u32) -> Result<Self> {
        let invalid = |reason: String| Err(Error::InvalidParameters(reason));
        let modulus = match space {
            PlaintextSpace::Exact(_) => None,
            PlaintextSpace::Modular(modulus) => match i64::try_from(modulus) {
                Ok(modulus @ 2..=MOST_MODULUS) => Some(modulus),
                _ => return invalid(format!("the modulus must be from 2 to 2^32, not {modulus}")),
            },
            _ => return invalid(format!("bgn2 holds one value under one modulus, not {space}")),
        };
        if !(1..=MOST_SEARCH_BITS).contains(&search_bits) {
            return invalid(format!("search_bits must be from 1 to {MOST_SEARCH_BITS}"));
        }
        if most_pairs > MOST_PAIRS {
            return invalid(format!("pairs must be at most {MOST_PAIRS}"));
        }
        let settings =
            Self { id: Id::NONE, inputs: space.inputs(), modulus, search_bits, most_pairs };
        let fresh = Value::simple(0, Part { range: space.inputs(), payload: Group::Both });
        if let Err(error) = settings.check("an input", &fresh) {
            return invalid(error.to_string());
        }
        let mut fields = FieldWriter::default();
        settings.write::<C>(&mut fields);
        Ok(Self { id: Id::of(NAME, &fields.into_bytes()), ..settings })
    }

    pub(crate) fn space(&self) -> PlaintextSpace {
        self.modulus
            .map_or_else(|| PlaintextSpace::exact(self.inputs.clone()), PlaintextSpace::modular)
    }

    pub(crate) fn require_exact(&self, operation: &'static str) -> Result<()> {
        let reason = "it needs exact integers, and these parameters have a modulus";
        self.modulus.map_or(Ok(()), |_| Err(Error::Unsupported { operation, reason }))
    }

    pub(crate) fn write<C: Curve>(&self, fields: &mut FieldWriter) {
        let (start, end) =
            Part { range: self.inputs.clone(), payload: Group::Both }.ends().into_inner();
        fields.u8(C::TAG).bool(self.modulus.is_some()).u64(start as u64).u64(end as u64);
        fields.u32(self.search_bits).u32(self.most_pairs);
    }

    /// Reads settings that must have the identity `id`.
    pub(crate) fn read<C: Curve>(fields: &mut FieldReader, id: Id) -> Result<Self> {
        const UNSOUND: Error = Error::Damaged("its parameters are not those that it names");
        let tag = fields.u8()?;
        if tag != C::TAG {
            let curves = [label::<Bn254>(), label::<Bls12_381>()];
            let (_, found) = curves.into_iter().find(|it| it.0 == tag).ok_or(UNSOUND)?;
            return Err(Error::WrongObject { expected: label::<C>().1, found });
        }
        let (is_modular, start, end) = (fields.bool()?, fields.u64()? as i64, fields.u64()? as i64);
        let space = match (is_modular, start) {
            (true, 0) => PlaintextSpace::modular(i128::from(end) + 1),
            (false, _) if start <= end => PlaintextSpace::exact(start..=end),
            _ => return Err(UNSOUND),
        };
        let settings = Self::new::<C>(&space, fields.u32()?, fields.u32()?);
        settings.ok().filter(|it| it.id == id).ok_or(UNSOUND)
    }
}

fn label<C: Curve>() -> (u8, String) {
    (C::TAG, format!("{NAME} object on {}", C::NAME))
}
