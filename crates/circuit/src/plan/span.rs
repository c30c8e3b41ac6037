//! Which bits are sums of bits that are already quiet: linear algebra over GF(2).

use std::collections::HashMap;
use std::rc::Rc;

use crate::gate::Wire;

/// A sum of wires, in falling order, and of a constant.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub(super) wires: Rc<[Wire]>,
    pub(super) constant: bool,
}

impl Sum {
    pub(super) fn of(wire: Wire) -> Self {
        Self { wires: [wire].into(), constant: false }
    }

    /// Wires on both sides cancel.
    pub(super) fn plus(&self, other: &Self) -> Self {
        let (mut a, mut b) = (&self.wires[..], &other.wires[..]);
        let mut wires = Vec::with_capacity(a.len() + b.len());
        while let (Some(&x), Some(&y)) = (a.first(), b.first()) {
            wires.extend((x != y).then_some(x.max(y)));
            (a, b) = (&a[usize::from(x >= y)..], &b[usize::from(y >= x)..]);
        }
        wires.extend(a.iter().chain(b));
        Self { wires: wires.into(), constant: self.constant ^ other.constant }
    }
}

/// The span of the quiet wires' values, in echelon form.
#[derive(Default)]
pub(super) struct Span {
    /// By its highest wire: a value, and the quiet wires that sum to it.
    rows: HashMap<Wire, (Sum, Sum)>,
}

impl Span {
    /// What is left of `value` outside the span, and the quiet wires that make up the difference.
    fn reduce(&self, value: &Sum) -> (Sum, Sum) {
        let (mut rest, mut quiet) = (value.clone(), Sum::default());
        while let Some((row, wires)) = rest.wires.first().and_then(|highest| self.rows.get(highest))
        {
            (rest, quiet) = (rest.plus(row), quiet.plus(wires));
        }
        (rest, quiet)
    }

    /// Quiet wires that sum to `value`, if there are any.
    pub(super) fn express(&self, value: &Sum) -> Option<Sum> {
        let (rest, quiet) = self.reduce(value);
        rest.wires.is_empty().then(|| quiet.plus(&rest))
    }

    /// Records that the quiet `wire` holds `value`.
    pub(super) fn insert(&mut self, value: &Sum, wire: Wire) {
        let (rest, quiet) = self.reduce(value);
        if let Some(&highest) = rest.wires.first() {
            self.rows.insert(highest, (rest, quiet.plus(&Sum::of(wire))));
        }
    }
}
