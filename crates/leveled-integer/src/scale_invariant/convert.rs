//! Convert, which brings a product's bit from `p^2 / 2` back down to `p / 2`.
//!
//! A secret selection of public fractions `z_i` sums to `1 / p^2`. The same selection of the
//! `c z_i` modulo 1 then sums to half an integer of the bit's parity, plus the noise over p. The key
//! encrypts each selection bit times p, at the weight of each word of those fractions.

use quintet_agcd::arith::{Secret, Source, product_window};
use quintet_agcd::{
    Budget, Compressed, Construction, FractionShape, Fractions, Integer, Magnitude, Material,
    Progress,
};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};
use rayon::prelude::*;

use super::noise::Noise;
use super::{ScaleInvariantSettings, WORD_BITS};
use crate::secret::{SecretSquare, rounded_quotient};

/// The key for products.
pub struct Conversion {
    fractions: Fractions,
    /// For each fraction, an element for each word, the least significant first.
    selection: Compressed,
}

impl ScaleInvariantSettings {
    /// How many words of each `c z_i` are used. The key's noise is a word wide, and would drown more.
    fn words(&self) -> u64 {
        self.eta().saturating_sub(WORD_BITS + self.rho() / 2).div_ceil(WORD_BITS).max(1)
    }

    pub(super) fn conversion_elements(&self) -> u64 {
        self.theta * self.words()
    }

    pub(super) fn fraction_shape(&self) -> FractionShape {
        let bits = self.gamma().next_multiple_of(WORD_BITS) + self.words() * WORD_BITS;
        FractionShape { bits, count: self.theta as usize, solved: 1 }
    }

    /// What conversion adds to the error, and the multiple that it leaves.
    pub(super) fn conversion_noise(&self) -> Noise {
        // A window's missing carries, and the precision of the fractions, in units of its last bit.
        let shortfall =
            Magnitude::of(2 * self.gamma().div_ceil(WORD_BITS) + 2) * Magnitude::of(self.theta);
        let unit = Magnitude::power(self.eta().saturating_sub(self.words() * WORD_BITS) + 1);
        let element = Magnitude::power(self.rho()) + Magnitude::ONE;
        let key =
            Magnitude::of(self.conversion_elements()) * Magnitude::power(WORD_BITS + 2) * element;
        Noise { error: shortfall * unit + key, multiple: Magnitude::of(2 * self.theta + 1) }
    }
}

impl Conversion {
    pub(super) fn generate(
        settings: &ScaleInvariantSettings,
        secret: &SecretSquare,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> Self {
        let mut chosen = source.bits(settings.theta);
        chosen.set_bit(0, true);
        let is_chosen = |index: usize| chosen.get_bit(index as u32);
        let others = || (1..settings.theta as usize).filter(|&index| is_chosen(index));
        let fractions = Fractions::generate(settings.fraction_shape(), source, |_| {
            (Secret::new(secret.square.value()), others())
        });
        let words = settings.words() as usize;
        let selection = secret.samples(settings.conversion_elements(), source, progress, |index| {
            let scale = Integer::from(2) << ((words - index % words) as u32 * WORD_BITS as u32);
            rounded_quotient(
                &Secret::new(&*secret.prime * u32::from(is_chosen(index / words))),
                &scale,
            )
        });
        Self { fractions, selection }
    }

    /// Converts a non-negative integer of up to gamma bits.
    pub(super) fn convert(
        &self,
        settings: &ScaleInvariantSettings,
        product: &Integer,
        budget: &Budget,
    ) -> Integer {
        let words = settings.words() as usize;
        let mut windows = vec![0; settings.conversion_elements() as usize];
        // A task should be worth handing to another thread.
        let least_task = (1usize << 22).div_ceil(words * settings.gamma() as usize);
        windows.par_chunks_mut(words).enumerate().with_min_len(least_task).for_each(
            |(index, window)| {
                product_window(product.as_limbs(), &self.fractions.get(index, budget), window);
            },
        );
        self.selection.word_sum(|index| windows[index], budget) * 2u32
    }
}

impl Material<ScaleInvariantSettings> for Conversion {
    fn write(&self, _: &ScaleInvariantSettings, fields: &mut FieldWriter) {
        self.selection.write(fields);
        self.fractions.write(fields);
    }

    fn read(settings: &ScaleInvariantSettings, fields: &mut FieldSource<'_>) -> Result<Self> {
        // This comes first, since its length in the file vouches for the number of fractions.
        let selection =
            Compressed::read(fields, settings.lengths(), settings.conversion_elements() as usize)?;
        Ok(Self { selection, fractions: Fractions::read(fields, settings.fraction_shape())? })
    }
}
