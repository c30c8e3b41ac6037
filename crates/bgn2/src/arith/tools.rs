//! What the scheme asks of a group.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use ark_ec::ScalarMul;
use ark_ff::PrimeField;
use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{Error, Result};

use super::element::Element;
use super::logarithm::Logarithms;
use super::scalar::{FIXED_WINDOW, Lattice, digits};
use super::{Entry, Kernel, plain};

/// A base's multiples by every positive digit, at every place.
pub(crate) struct Table<G: ScalarMul>(Vec<G::MulBase>);

/// A base with a table, and its scalar.
type Fixed<'a, G> = (&'a Table<G>, &'a <G as ark_ec::PrimeGroup>::ScalarField);

pub(crate) trait Arithmetic<G: ScalarMul>: Send + Sync {
    fn generator(&self) -> G;

    fn generator_table(&self) -> &Table<G>;

    fn table(&self, base: G) -> Table<G>;

    /// Element by element, as far as the shorter list goes.
    fn add(&self, a: &[G], b: &[G]) -> Vec<G>;

    /// Each element times `factor`.
    fn scale(&self, elements: &[G], factor: i64) -> Vec<G>;

    /// `element` plus `amount` times the generator.
    fn shift(&self, element: G, amount: i128) -> G;

    /// The sum of the multiples in each of up to four lists.
    fn fixed_sums(&self, lists: &[Vec<Fixed<G>>]) -> Vec<G>;

    /// `start` plus each element times its scalar.
    fn combine(&self, start: G, elements: &[G], scalars: &[G::ScalarField]) -> G;

    /// The multiple of the generator that `element` is, if that lies in `range`.
    fn logarithm(&self, element: G, range: RangeInclusive<i64>) -> Option<i64>;

    fn stored_bytes(&self) -> usize;

    fn write(&self, elements: &[G], fields: &mut FieldWriter);

    /// Accepts only members of the group, each in the one form that `write` gives it.
    fn read(&self, count: usize, fields: &mut FieldReader) -> Result<Vec<G>>;
}

pub(super) struct Tools<G: Element> {
    generator: G,
    table: OnceLock<Table<G>>,
    logarithms: Logarithms<G>,
    kernel: Box<dyn Kernel<G>>,
    lattice: Lattice<G::ScalarField>,
    endomorphism: Box<dyn Fn(&G) -> G + Send + Sync>,
}

impl<G: Element> Tools<G> {
    pub(super) fn boxed(
        generator: G,
        kernel: Box<dyn Kernel<G>>,
        lattice: Lattice<G::ScalarField>,
        endomorphism: impl Fn(&G) -> G + Send + Sync + 'static,
    ) -> Box<dyn Arithmetic<G>> {
        let (table, logarithms) = (OnceLock::new(), Logarithms::new());
        let endomorphism = Box::new(endomorphism);
        Box::new(Self { generator, table, logarithms, kernel, lattice, endomorphism })
    }

    fn entries<'a>(terms: &[Fixed<'a, G>]) -> Vec<Entry<'a, G>> {
        let mut entries = Vec::with_capacity(32 * terms.len());
        for (table, scalar) in terms {
            let digits = digits(*scalar, FIXED_WINDOW);
            let places = table.0.chunks(1 << (FIXED_WINDOW - 1)).zip(digits.iter());
            entries.extend(places.filter_map(|(multiples, digit)| {
                Some((&multiples[usize::from(digit.unsigned_abs()).checked_sub(1)?], *digit < 0))
            }));
        }
        entries
    }

    /// A short scalar has too few digits to fill a vector.
    fn multiple(&self, amount: i128) -> G {
        plain::sum(&Self::entries(&[(self.generator_table(), &amount.into())]))
    }
}

impl<G: Element> Arithmetic<G> for Tools<G> {
    fn generator(&self) -> G {
        self.generator
    }

    fn generator_table(&self) -> &Table<G> {
        self.table.get_or_init(|| self.table(self.generator))
    }

    fn table(&self, mut base: G) -> Table<G> {
        let mut entries = Vec::new();
        for _ in (0..G::ScalarField::MODULUS_BIT_SIZE).step_by(FIXED_WINDOW) {
            let multiples = plain::multiples(base, 1 << (FIXED_WINDOW - 1));
            base = multiples[multiples.len() - 1].double();
            entries.extend(G::batch_convert_to_mul_base(&multiples));
        }
        Table(entries)
    }

    fn add(&self, a: &[G], b: &[G]) -> Vec<G> {
        a.iter().zip(b).map(|(a, b)| *a + b).collect()
    }

    fn scale(&self, elements: &[G], factor: i64) -> Vec<G> {
        let scale = |element: &G| match factor.unsigned_abs() {
            1 => *element,
            magnitude => element.mul_bigint([magnitude]),
        };
        elements.iter().map(scale).map(|it| if factor < 0 { -it } else { it }).collect()
    }

    fn shift(&self, element: G, amount: i128) -> G {
        if amount == 0 { element } else { element + self.multiple(amount) }
    }

    fn fixed_sums(&self, lists: &[Vec<Fixed<G>>]) -> Vec<G> {
        self.kernel.sums(&lists.iter().map(|terms| Self::entries(terms)).collect::<Vec<_>>())
    }

    fn combine(&self, start: G, elements: &[G], scalars: &[G::ScalarField]) -> G {
        let splits: Vec<_> =
            scalars.iter().take(elements.len()).map(|it| self.lattice.split(it)).collect();
        let mut images = Vec::new();
        for (element, split) in elements.iter().zip(&splits) {
            images.push(*element);
            for _ in 1..split.len() {
                images.push((self.endomorphism)(&images[images.len() - 1]));
            }
        }
        start + self.kernel.combine(&images, &splits)
    }

    fn logarithm(&self, element: G, range: RangeInclusive<i64>) -> Option<i64> {
        self.logarithms.find(element, range, |amount| self.multiple(amount.into()))
    }

    fn stored_bytes(&self) -> usize {
        G::stored_bytes()
    }

    fn write(&self, elements: &[G], fields: &mut FieldWriter) {
        for element in elements {
            fields.fill(G::stored_bytes(), |bytes| element.write(bytes));
        }
    }

    fn read(&self, count: usize, fields: &mut FieldReader) -> Result<Vec<G>> {
        let mut rewritten = vec![0; G::stored_bytes()];
        let read = |_| {
            let bytes = fields.raw(rewritten.len())?;
            let element = G::read(bytes).filter(|element| {
                element.write(&mut rewritten);
                rewritten == bytes
            });
            element.ok_or(Error::Damaged("it holds an element that is not in its group"))
        };
        (0..count).map(read).collect()
    }
}
