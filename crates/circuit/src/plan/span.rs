//! Which bits are sums of bits that are already quiet: linear algebra over GF(2).

use std::collections::HashMap;
use std::rc::Rc;

use crate::gate::Wire;

/// The most terms that a sum is followed through, which keeps planning linear.
pub(super) const MOST_TERMS: usize = 256;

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
    /// How many terms those have in all.
    pub(super) terms: usize,
}

impl Span {
    /// What is left of `value` outside the span, and the quiet wires that make up the difference.
    /// It gives up on a long search, which at worst costs a recrypt.
    fn reduce(&self, value: &Sum) -> Option<(Sum, Sum)> {
        let (mut rest, mut quiet) = (value.clone(), Sum::default());
        for _ in 0..=MOST_TERMS {
            let Some((row, wires)) = rest.wires.first().and_then(|highest| self.rows.get(highest))
            else {
                return Some((rest, quiet));
            };
            (rest, quiet) = (rest.plus(row), quiet.plus(wires));
            if quiet.wires.len() > MOST_TERMS {
                break;
            }
        }
        None
    }

    /// Quiet wires that sum to `value`, if a short search finds any.
    pub(super) fn express(&self, value: &Sum) -> Option<Sum> {
        let (rest, quiet) = self.reduce(value)?;
        rest.wires.is_empty().then(|| quiet.plus(&rest))
    }

    /// Records that the quiet `wire` holds `value`.
    pub(super) fn insert(&mut self, value: &Sum, wire: Wire) {
        if let Some((rest, quiet)) = self.reduce(value)
            && let Some(&highest) = rest.wires.first()
        {
            self.terms += rest.wires.len() + quiet.wires.len() + 1;
            self.rows.insert(highest, (rest, quiet.plus(&Sum::of(wire))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_differences_is_followed_only_so_far() {
        let mut span = Span::default();
        span.insert(&Sum::of(0), 1000);
        (1..1000).for_each(|it| span.insert(&Sum::of(it).plus(&Sum::of(it - 1)), 1000 + it));
        assert_eq!(*span.express(&Sum::of(2)).unwrap().wires, [1002, 1001, 1000]);
        assert!(span.express(&Sum::of(999)).is_none());
    }
}
