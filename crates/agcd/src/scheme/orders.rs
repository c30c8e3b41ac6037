//! The orders of slots that a recrypt key serves.

use std::collections::BTreeSet;

use quintet_traits::{KeyOptions, KeyUse};

use crate::Squashing;

pub(super) fn rotation(steps: i64, slots: usize) -> Vec<usize> {
    let steps = steps.rem_euclid(slots as i64) as usize;
    (0..slots).map(|slot| (slot + steps) % slots).collect()
}

/// The slots past `sources` stay where they are.
pub(super) fn extended(sources: &[usize], slots: usize) -> Vec<usize> {
    sources.iter().copied().chain(sources.len()..slots).collect()
}

/// The rotations from which any order is put together: by nothing, and by signed powers of two.
pub(super) fn basic_steps(slots: usize) -> impl Iterator<Item = i64> {
    (0..slots.next_power_of_two().ilog2()).flat_map(|bit| [1 << bit, -1 << bit]).chain([0])
}

/// An order's one short form, so that counting keys takes no more memory than naming them did.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Order<'a> {
    /// By fewer steps than there are slots.
    Rotation(i64),
    /// The sources, up to the last slot that moves.
    Other(&'a [usize]),
}

impl<'a> Order<'a> {
    fn of(sources: &'a [usize], slots: usize) -> Self {
        let last_moved = (0..sources.len()).rfind(|&slot| sources[slot] != slot);
        let Some(last) = last_moved else { return Self::Rotation(0) };
        let steps = sources[0] as i64;
        if last + 1 == slots && sources == rotation(steps, slots) {
            return Self::Rotation(steps);
        }
        Self::Other(&sources[..=last])
    }

    /// The source of every slot.
    pub(crate) fn sources(&self, slots: usize) -> Vec<usize> {
        match *self {
            Self::Rotation(steps) => rotation(steps, slots),
            Self::Other(sources) => extended(sources, slots),
        }
    }
}

/// The orders that keys with these options can recrypt under.
pub(crate) fn recrypt_orders(
    squashing: Option<Squashing>,
    options: &KeyOptions,
) -> BTreeSet<Order<'_>> {
    let Some(Squashing { slots, .. }) = squashing else { return BTreeSet::new() };
    let turn = |steps: i64| Order::Rotation(steps.rem_euclid(slots as i64));
    let orders = options.uses().flat_map(|key_use| match key_use {
        KeyUse::Recrypt => vec![turn(0)],
        KeyUse::Rotate(steps) => vec![turn(*steps)],
        KeyUse::Permute(sources) => vec![Order::of(sources, slots)],
        KeyUse::MoveSlots => basic_steps(slots).map(turn).collect(),
        _ => Vec::new(),
    });
    orders.collect()
}

#[cfg(test)]
#[test]
fn equal_orders_count_once() {
    let method = crate::RecryptMethod::CarrySave;
    let squashing = Squashing { slots: 4, box_size: 1, rho: 1, method };
    let lists = [&[0, 1][..], &[1, 0], &[1, 0, 2], &[1, 2, 0], &[3, 0, 1, 2], &[3, 2, 1, 0]];
    let others = [KeyUse::Recrypt, KeyUse::Rotate(-1), KeyUse::Rotate(7)];
    let options = lists.map(|it| KeyUse::Permute(it.into())).into_iter().chain(others).collect();
    let orders = recrypt_orders(Some(squashing), &options);
    assert_eq!(
        orders.iter().map(|order| order.sources(4)).collect::<Vec<_>>(),
        [[0, 1, 2, 3], [3, 0, 1, 2], [1, 0, 2, 3], [1, 2, 0, 3], [3, 2, 1, 0]]
    );
}
