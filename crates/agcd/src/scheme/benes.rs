//! Routing a permutation of any length through a Benes network (Chang and Melhem, 1997).
//!
//! The outer layers exchange neighbours, and between them the even and the odd slots form two smaller
//! networks. A last slot without a neighbour always belongs to the even one.

/// Exchanges of slots that all lie one distance apart.
pub(super) struct Layer {
    pub(super) distance: usize,
    /// Whether each slot is the lower one of an exchange.
    pub(super) lower: Vec<bool>,
}

/// Layers over `slots` that give slot `i` the value of slot `sources[i]`. None of them is idle.
pub(super) fn route(sources: &[usize], slots: usize) -> Vec<Layer> {
    let depth = sources.len().next_power_of_two().ilog2() as usize;
    let levels = (0..depth).chain((0..depth).rev().skip(1));
    let mut layers: Vec<_> =
        levels.map(|level| Layer { distance: 1 << level, lower: vec![false; slots] }).collect();
    route_part(sources, 0, &mut layers);
    layers.retain(|layer| layer.lower.contains(&true));
    layers
}

/// Routes the part whose slots start at `first` and lie the outer layers' distance apart.
fn route_part(sources: &[usize], first: usize, layers: &mut [Layer]) {
    let [entry, inner @ .., exit] = layers else {
        layers.iter_mut().for_each(|only| only.lower[first] = sources[0] == 1);
        return;
    };
    let goes_odd = choose_halves(sources);
    for low in (0..sources.len() - 1).step_by(2) {
        entry.lower[first + low * entry.distance] = goes_odd[low];
        exit.lower[first + low * exit.distance] = goes_odd[sources[low]];
    }
    for odd in [false, true] {
        let half: Vec<_> =
            sources.iter().filter(|&&it| goes_odd[it] == odd).map(|it| it / 2).collect();
        if half.len() > 1 {
            route_part(&half, first + usize::from(odd) * entry.distance, inner);
        }
    }
}

/// For each source, whether it crosses in the odd half. Neighbours must part, at both ends.
fn choose_halves(sources: &[usize]) -> Vec<bool> {
    let length = sources.len();
    let mut targets = vec![0; length];
    sources.iter().enumerate().for_each(|(target, &source)| targets[source] = target);
    let mut halves = vec![None; length];
    // The constraints form cycles, and for an odd length one path from the last source.
    for start in (length % 2 == 1).then_some(length - 1).into_iter().chain(0..length) {
        let mut even = start;
        while halves[even].is_none() {
            halves[even] = Some(false);
            let Some(&odd) = sources.get(targets[even] ^ 1) else { break };
            halves[odd] = Some(true);
            even = odd ^ 1;
        }
    }
    halves.into_iter().map(|half| half == Some(true)).collect()
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use rand_core::SeedableRng;

    use super::*;
    use crate::arith::Source;

    #[test]
    fn permutations_of_every_length_are_routed() {
        let mut source = Source::new(&mut ChaCha8Rng::seed_from_u64(4));
        for length in (1..70).chain([138, 531]) {
            let mut sources: Vec<_> = (0..length).collect();
            assert!(route(&sources, length).is_empty());
            for _ in 0..60 {
                (1..length).for_each(|last| sources.swap(last, source.below(last + 1)));
                let (layers, mut values) =
                    (route(&sources, length + 1), (0..length).collect::<Vec<_>>());
                assert!(layers.len() < 2 * length.next_power_of_two().ilog2().max(1) as usize);
                for Layer { distance, lower } in layers {
                    (0..=length)
                        .filter(|&slot| lower[slot])
                        .for_each(|slot| values.swap(slot, slot + distance));
                }
                assert_eq!(values, sources);
            }
        }
    }
}
