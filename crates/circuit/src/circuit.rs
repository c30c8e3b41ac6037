//! A finished circuit, and what follows from its gates alone.

use std::fmt;
use std::sync::Arc;

use quintet_traits::{BigInt, Bounded, Interval, PlaintextSpace};

use crate::Result;
use crate::error::expect_length;
use crate::gate::{Gate, Wire};

/// The most gates in a circuit, its inputs included, and the most wires in a Bristol file.
pub const MOST_GATES: usize = 1 << 22;

/// The most bits of an integer's magnitude, anywhere in a circuit.
const MOST_INTEGER_BITS: u64 = 1 << 16;

/// A value that goes in or comes out.
#[derive(Clone, Debug)]
pub(crate) enum Port {
    /// An unsigned number on this many wires, the least significant first.
    Bits(usize),
    /// One wire. An input has its declared range.
    Integer(Option<Interval>),
}

impl Port {
    pub(crate) fn width(&self) -> usize {
        match self {
            Self::Bits(width) => *width,
            Self::Integer(_) => 1,
        }
    }
}

/// A computation on bits or on exact integers. Cloning it is cheap.
#[derive(Clone)]
pub struct Circuit(pub(crate) Arc<Netlist>);

pub(crate) struct Netlist {
    pub(crate) gates: Vec<Gate>,
    pub(crate) results: Vec<Wire>,
    pub(crate) inputs: Vec<Port>,
    pub(crate) outputs: Vec<Port>,
}

impl Circuit {
    /// How many wires each input takes. An integer takes one.
    pub fn input_widths(&self) -> Vec<usize> {
        self.0.inputs.iter().map(Port::width).collect()
    }

    /// How many wires each output takes.
    pub fn output_widths(&self) -> Vec<usize> {
        self.0.outputs.iter().map(Port::width).collect()
    }

    /// How many products there are; for bits, AND gates.
    pub fn products(&self) -> usize {
        self.0.gates.iter().filter(|gate| matches!(gate, Gate::Mul(..))).count()
    }

    /// The longest chain of products.
    pub fn depth(&self) -> u32 {
        self.greatest(0, |a, b| a.max(b) + 1)
    }

    /// The degree of the outputs as polynomials in the inputs, up to `u32::MAX`.
    pub fn degree(&self) -> u32 {
        self.greatest(1, u32::saturating_add)
    }

    fn greatest(&self, of_input: u32, of_product: impl Fn(u32, u32) -> u32) -> u32 {
        let mut measures: Vec<u32> = Vec::with_capacity(self.0.gates.len());
        for gate in &self.0.gates {
            measures.push(match *gate {
                Gate::Mul(a, b) => of_product(measures[a as usize], measures[b as usize]),
                _ => gate.operands().map(|wire| measures[wire as usize]).max().unwrap_or(of_input),
            });
        }
        measures.into_iter().max().unwrap_or(of_input)
    }

    /// Bits, or exact integers from a range that holds every input's.
    pub fn space(&self) -> PlaintextSpace {
        let hull = self.input_ranges().flatten().cloned().reduce(|a, b| a.hull(&b));
        hull.map_or(PlaintextSpace::bits(), PlaintextSpace::Exact)
    }

    /// For each input wire, its declared range. A bit has none.
    pub(crate) fn input_ranges(&self) -> impl Iterator<Item = Option<&Interval>> {
        self.0.inputs.iter().flat_map(|port| match port {
            Port::Integer(range) => std::iter::repeat_n(range.as_ref(), 1),
            Port::Bits(width) => std::iter::repeat_n(None, *width),
        })
    }

    /// The widest range of any wire, unless the wires are bits or it is absurdly wide.
    pub(crate) fn widest_range(&self) -> Option<Interval> {
        let mut inputs = self.input_ranges();
        let mut ranges: Vec<Interval> = Vec::with_capacity(self.0.gates.len());
        for gate in &self.0.gates {
            let of = |wire: Wire| &ranges[wire as usize];
            let range = match *gate {
                Gate::Input => inputs.next()??.clone(),
                Gate::Add(a, b) => of(a) + of(b),
                Gate::Sub(a, b) => of(a) - of(b),
                Gate::Mul(a, b) => of(a) * of(b),
                Gate::AddConstant(a, constant) => of(a) + &Interval::point(constant),
                Gate::MulConstant(a, constant) => of(a).times(constant),
                Gate::Permute(a, _) | Gate::Recrypt(a) => of(a).clone(),
            };
            ranges.push(Some(range).filter(|it| it.magnitude().bits() <= MOST_INTEGER_BITS)?);
        }
        ranges.into_iter().max_by_key(Interval::count)
    }

    /// Evaluates in the clear, for checking: one list of outputs for each list of inputs.
    ///
    /// Like encrypted instances they lie side by side in slots, which matters only to [`Bit::permute`](crate::Bit::permute).
    pub fn evaluate<T: Clone + Into<BigInt>>(
        &self,
        instances: &[impl AsRef<[T]>],
    ) -> Result<Vec<Vec<BigInt>>> {
        let (mut inputs, space) = (self.spread(instances)?.into_iter(), self.space());
        let mut values: Vec<Vec<BigInt>> = Vec::with_capacity(self.0.gates.len());
        for gate in &self.0.gates {
            if let Gate::Permute(_, sources) = gate {
                expect_length("the list of instances", instances.len(), sources.len())?;
            }
            let of = |wire: Wire, slot: usize| &values[wire as usize][slot];
            let compute = |slot| match *gate {
                Gate::Input => unreachable!("inputs are given, not computed"),
                Gate::Add(a, b) => of(a, slot) + of(b, slot),
                Gate::Sub(a, b) => of(a, slot) - of(b, slot),
                Gate::Mul(a, b) => of(a, slot) * of(b, slot),
                Gate::AddConstant(a, constant) => of(a, slot) + constant,
                Gate::MulConstant(a, constant) => of(a, slot) * constant,
                Gate::Permute(a, ref sources) => of(a, sources[slot]).clone(),
                Gate::Recrypt(a) => of(a, slot).clone(),
            };
            let computed =
                || (0..instances.len()).map(|slot| space.reduce(slot, &compute(slot))).collect();
            values.push(
                (*gate == Gate::Input).then(|| inputs.next()).flatten().unwrap_or_else(computed),
            );
        }
        Ok(self.gather(
            &self.0.results.iter().map(|&wire| values[wire as usize].clone()).collect::<Vec<_>>(),
        ))
    }

    /// Refuses anything but a value for each input wire, all with as many instances. A sum would pad
    /// a shorter one with zeros, which constants do not reach, so a NOT there would be lost.
    pub(crate) fn check_input_wires(&self, wires: &[impl Bounded]) -> Result<()> {
        expect_length("the list of input wires", wires.len(), self.input_widths().iter().sum())?;
        wires.iter().try_for_each(|wire| {
            expect_length("a wire's list of instances", wire.value_count(), wires[0].value_count())
        })
    }

    /// Checks the instances, and gives each input wire's values across them.
    pub(crate) fn spread<T: Clone + Into<BigInt>>(
        &self,
        instances: &[impl AsRef<[T]>],
    ) -> Result<Vec<Vec<BigInt>>> {
        quintet_traits::Error::check_length("the list of instances", instances.len(), usize::MAX)?;
        let ports = &self.0.inputs;
        instances.iter().try_for_each(|it| {
            expect_length("the list of inputs", it.as_ref().len(), ports.len())
        })?;
        let mut wires = Vec::new();
        for (index, port) in ports.iter().enumerate() {
            let values: Vec<BigInt> =
                instances.iter().map(|it| it.as_ref()[index].clone().into()).collect();
            let range = match port {
                Port::Integer(Some(range)) => range.clone(),
                _ => Interval::new(0, (BigInt::from(1) << port.width()) - 1),
            };
            if !values.iter().all(|value| range.contains(value)) {
                return Err(quintet_traits::Error::ValueOutOfRange { index, range }.into());
            }
            match port {
                Port::Integer(_) => wires.push(values),
                Port::Bits(width) => wires.extend(
                    (0..*width as u64)
                        .map(|bit| values.iter().map(|it| it.bit(bit).into()).collect()),
                ),
            }
        }
        Ok(wires)
    }

    /// From each output wire's values across the instances, each instance's outputs.
    pub(crate) fn gather(&self, wires: &[Vec<BigInt>]) -> Vec<Vec<BigInt>> {
        let instance = |slot: usize| {
            let mut values = wires.iter().map(|wire| &wire[slot]);
            let port = |port: &Port| {
                values.by_ref().take(port.width()).enumerate().map(|(place, it)| it << place).sum()
            };
            self.0.outputs.iter().map(port).collect()
        };
        (0..wires.iter().map(Vec::len).min().unwrap_or(0)).map(instance).collect()
    }
}

impl fmt::Debug for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Circuit")
            .field("inputs", &self.input_widths())
            .field("outputs", &self.output_widths())
            .field("products", &self.products())
            .field("depth", &self.depth())
            .finish_non_exhaustive()
    }
}
