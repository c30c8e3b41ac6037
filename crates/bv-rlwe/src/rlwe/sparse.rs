//! The second, sparse secret that keeps recrypt's low digit small (Bossuat, Troncoso-Pastoriza and
//! Hubaux, ePrint 2022/024). It exists only while keys are made.

use zeroize::Zeroizing;

use super::secret::{Screen, Secret};
use super::{Gadget, reply};
use crate::noise::Squares;
use crate::params::Params;
use crate::params::settings::{BOTTOM_LEVEL, SPARSE_WEIGHT};
use crate::ring::Balanced;
use crate::ring::sample::Sampler;

pub(crate) fn limits(degree: usize) -> Squares {
    let weight = SPARSE_WEIGHT as f64;
    Squares { euclidean: weight, ..Squares::screened(weight / degree as f64, degree) }
}

/// For the switch to the sparse secret, which thus never meets more than three primes.
pub(crate) fn gadget_down() -> Gadget {
    reply::gadget_at(BOTTOM_LEVEL)
}

/// For the switch back. What it splits is below the bottom modulus, and so is one digit.
pub(crate) fn gadget_up(params: &Params) -> Gadget {
    Gadget { group: params.levels(), base: None, ..params.gadget() }
}

pub(crate) fn draw(params: &Params, screen: &Screen, sampler: &mut Sampler) -> Secret {
    let degree = params.degree();
    let coefficients = screen.draw(limits(degree), || sample(degree, sampler));
    Secret::new(params, coefficients, params.primes().len())
}

/// Floyd's sampling of distinct places. No branch or address depends on them.
fn sample(degree: usize, sampler: &mut Sampler) -> Zeroizing<Balanced> {
    let mut terms = Zeroizing::new([[0; 2]; SPARSE_WEIGHT]);
    for (count, last) in (degree - SPARSE_WEIGHT..degree).enumerate() {
        let (last, draw) = (last as i64, sampler.below(2 * (last as u64 + 1)) as i64);
        let taken: i64 = terms[..count].iter().map(|it| i64::from(it[0] == draw / 2)).sum();
        terms[count] = [draw / 2 + taken * (last - draw / 2), 2 * (draw % 2) - 1];
    }
    let at = |at| terms.iter().map(|[place, sign]| i64::from(*place == at as i64) * sign).sum();
    Zeroizing::new(Balanced::from_fn(degree, 1, at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_has_the_weight_and_favours_no_place_or_sign() {
        let (mut sampler, mut counts) = (Sampler::from_seed(&[7; 32]), [[0; 3]; 64]);
        for _ in 0..4000 {
            let values: Vec<_> = sample(64, &mut sampler).small_values().collect();
            assert_eq!(values.iter().map(|it| it.abs()).sum::<i64>(), 32);
            counts.iter_mut().zip(values).for_each(|(count, it)| count[(it + 1) as usize] += 1);
        }
        // The standard deviation is 27.
        let is_near = |count| (880..1120).contains(&count);
        assert!(counts.iter().all(|&[minus, _, plus]| is_near(minus) && is_near(plus)));
    }
}
