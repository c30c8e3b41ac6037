//! The keys of a scheme whose slots are the residues modulo secret primes that divide x0.

use std::fmt;

use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{KeyOptions, Result, Security};
use rug::Integer;

use crate::arith::{FACTOR_BITS, Modulus, Source, bytes_for, log2, rough_multiple};
use crate::scheme::recrypt_orders;
use crate::{
    Lengths, Material, Progress, RecryptKey, RecryptMethod, SecretPrimes, Selection, Squashing,
    attacks, least,
};

/// A selection holds its indices in 32 bits.
const MOST_BOX_SIZE: usize = 1 << 28;

/// The shape of such keys.
#[derive(Clone, Copy, Debug)]
pub struct SlotLayout {
    /// The number of primes.
    pub slots: usize,
    /// The bits of the smallest noise in any public integer.
    pub rho: u64,
    /// The bits of each prime.
    pub eta: u64,
    /// The bits of x0.
    pub gamma: u64,
    /// The parameters of recrypt, if there is one.
    pub squashing: Option<Squashing>,
}

/// Settings whose keys have this shape.
pub trait Slotted {
    /// The shape.
    fn layout(&self) -> &SlotLayout;
}

/// The primes, and their selection where there is recrypt.
pub struct SlotSecret {
    /// The primes.
    pub primes: SecretPrimes,
    /// What squashed decryption needs in their place.
    pub selection: Option<Selection>,
}

/// What every such evaluator holds.
pub struct SlotEvaluation {
    /// x0.
    pub modulus: Modulus,
    /// The key for recrypt, if it was asked for.
    pub recrypt: Option<RecryptKey>,
}

impl SlotLayout {
    /// The lengths of ciphertexts and of the primes' product.
    pub fn lengths(&self) -> Lengths {
        Lengths { gamma: self.gamma, secret: self.eta.saturating_mul(self.slots as u64) }
    }

    /// Whether the numbers are in the range that the code handles.
    pub fn is_valid(&self) -> bool {
        (1..=1 << 20).contains(&self.slots)
            && (1..=1 << 12).contains(&self.rho)
            && (64..=1 << 24).contains(&self.eta)
            && (Lengths::least_gamma(self.lengths().secret)..=1 << 44).contains(&self.gamma)
            && self.squashing.is_none_or(|it| (1..=MOST_BOX_SIZE).contains(&it.box_size))
    }

    /// The bits that the noise may reach. With recrypt, every result must stay fit for it.
    pub fn limit_bits(&self) -> f64 {
        self.squashing.map_or(self.eta as f64 - 2.0 - 1e-6, |_| Squashing::limit_bits(self.eta))
    }

    /// The least layout with this noise that resists the lattice attacks at `security` bits, if there is one.
    /// `noise_bits` gives what the caller's ciphertexts need at a length of x0.
    pub fn derive(
        slots: usize,
        rho: u64,
        method: Option<RecryptMethod>,
        security: f64,
        noise_bits: impl Fn(u64) -> f64,
    ) -> Option<Self> {
        let squashing = method.map(|method| Squashing { slots, box_size: 1, rho, method });
        let mut layout = Self { slots, rho, eta: 64, gamma: 0, squashing };
        // Each length calls for the next, round and round, but they soon settle.
        for _ in 0..64 {
            let Self { eta, gamma, squashing, .. } = layout;
            let needed = (noise_bits(gamma) + eta as f64 - layout.limit_bits()).ceil() as u64;
            layout.eta = eta.max(needed).max(squashing.map_or(0, |it| it.least_eta())).min(1 << 30);
            let resists =
                |gamma| attacks::orthogonal_lattice(rho, layout.eta, gamma).bits() >= security;
            layout.gamma = least(
                gamma.max(Lengths::least_gamma(layout.lengths().secret)).min(1 << 50),
                resists,
            )?;
            layout.eta =
                least(layout.eta, |eta| attacks::factoring(eta, layout.gamma).bits() >= security)?;
            if let Some(squashing) = &mut layout.squashing {
                let with = |size: u64| Squashing { box_size: size as usize, ..*squashing };
                *squashing = with(least(squashing.box_size as u64, |it| {
                    with(it).attack(layout.gamma).bits() >= security
                })?);
            }
            if (layout.eta, layout.gamma, layout.squashing) == (eta, gamma, squashing) {
                return layout.is_valid().then_some(layout);
            }
        }
        None
    }

    /// The attacks that recover the secret.
    pub fn attacks(&self) -> impl Iterator<Item = Security> + use<> {
        let Self { slots, rho, eta, gamma, .. } = *self;
        let search = attacks::noise_search(rho, gamma, slots);
        let others = [attacks::orthogonal_lattice(rho, eta, gamma), attacks::splitting(eta, gamma)];
        [search].into_iter().chain(others).chain(self.squashing.map(|it| it.attack(gamma)))
    }

    fn order_count(&self, options: &KeyOptions) -> usize {
        recrypt_orders(self.squashing, options).len()
    }

    /// How many integers of gamma bits the recrypt key stands for.
    pub fn elements(&self, options: &KeyOptions) -> u64 {
        let orders = self.order_count(options) as u64;
        self.squashing.map_or(0, |it| (it.elements() as u64).saturating_mul(orders + orders.min(1)))
    }

    /// About how many steps [`generate`](Self::generate) reports.
    pub fn steps(&self, options: &KeyOptions) -> u64 {
        let elements = self.squashing.map_or(0, |it| it.elements() * self.order_count(options));
        (self.slots + elements) as u64 + (self.gamma - self.lengths().secret) / FACTOR_BITS
    }

    /// The stored bytes of the secret and of the evaluator's part.
    pub fn stored(&self, options: &KeyOptions) -> [u64; 2] {
        let selection = self.squashing.as_ref().map_or(0, Selection::stored);
        let orders = self.order_count(options);
        let recrypt = self.squashing.filter(|_| orders > 0);
        let recrypt = recrypt.map_or(0, |it| RecryptKey::stored(&it, self.lengths(), orders));
        [
            SecretPrimes::stored(self.slots, self.eta) + selection,
            recrypt.saturating_add(bytes_for(self.gamma) + 1),
        ]
    }

    /// Makes the primes, x0 and the recrypt key.
    pub fn generate(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SlotSecret, SlotEvaluation) {
        let primes = SecretPrimes::generate(self.slots, self.eta, self.gamma, source, progress);
        let modulus =
            Modulus::new(rough_multiple(primes.divisor().value(), self.gamma, source, progress));
        let selection = self.squashing.map(|it| Selection::generate(&it, source));
        let orders = recrypt_orders(self.squashing, options);
        let recrypt = self.squashing.zip(selection.as_ref()).filter(|_| !orders.is_empty());
        let recrypt = recrypt.map(|(squashing, selection)| {
            RecryptKey::generate(
                squashing,
                self.lengths(),
                (&primes, selection),
                orders.iter().map(|order| order.sources(self.slots)).collect(),
                source,
                progress,
            )
        });
        (SlotSecret { primes, selection }, SlotEvaluation { modulus, recrypt })
    }

    /// Stores the layout.
    pub fn write(&self, fields: &mut FieldWriter) {
        Squashing::write(
            self.squashing,
            fields.u32(self.slots as u32).u64(self.rho).u64(self.eta).u64(self.gamma),
        );
    }

    /// Reads and checks a layout.
    pub fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let (slots, rho, eta, gamma) =
            (fields.u32()? as usize, fields.u64()?, fields.u64()?, fields.u64()?);
        let layout =
            Self { slots, rho, eta, gamma, squashing: Squashing::read(fields, slots, rho)? };
        crate::ensure(layout.is_valid(), "its parameters are not valid").map(|()| layout)
    }
}

impl SlotSecret {
    /// The bits of the largest residue.
    pub fn noise_bits(&self, ciphertext: &Integer) -> f64 {
        self.primes.residues(ciphertext).iter().map(|residue| log2(residue)).fold(0.0, f64::max)
    }
}

impl<C: Slotted> Material<C> for SlotSecret {
    fn write(&self, _: &C, fields: &mut FieldWriter) {
        self.primes.write(fields);
        self.selection.iter().for_each(|selection| selection.write(fields));
    }

    fn read(settings: &C, fields: &mut FieldSource<'_>) -> Result<Self> {
        let SlotLayout { slots, eta, gamma, squashing, .. } = *settings.layout();
        let primes = SecretPrimes::read(fields, slots, eta, gamma)?;
        let selection = squashing.map(|it| Selection::read(fields, &it)).transpose()?;
        Ok(Self { primes, selection })
    }
}

impl<C: Slotted> Material<C> for SlotEvaluation {
    fn write(&self, _: &C, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        fields.bool(self.recrypt.is_some());
        self.recrypt.iter().for_each(|key| key.write(fields));
    }

    fn read(settings: &C, fields: &mut FieldSource<'_>) -> Result<Self> {
        let layout = settings.layout();
        let (modulus, has_recrypt) = (Modulus::read(fields, layout.gamma)?, fields.bool()?);
        crate::ensure(
            !has_recrypt || layout.squashing.is_some(),
            "it holds a key of no known use",
        )?;
        let read = |it| RecryptKey::read(fields, it, layout.lengths(), &modulus);
        let recrypt = layout.squashing.filter(|_| has_recrypt).map(read).transpose()?;
        Ok(Self { modulus, recrypt })
    }
}

impl fmt::Display for SlotLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rho = {}, eta = {}, gamma = {}", self.rho, self.eta, self.gamma)?;
        match self.squashing.map(|it| it.method) {
            Some(RecryptMethod::FiveProducts) => write!(f, ", five-product recrypt"),
            Some(RecryptMethod::CarrySave) => write!(f, ", carry-save recrypt"),
            None => Ok(()),
        }
    }
}
