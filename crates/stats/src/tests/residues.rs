//! A value comes back from its residues, if its range holds it.

use bv_rlwe::Interval;
use num_bigint::BigInt;
use num_integer::Integer;

use crate::crt::Crt;
use crate::{Column, Plan, Schema};

#[test]
fn the_first_lanes_give_back_any_value_in_range_and_no_other() {
    let column = Column::new("x", 0.into(), "1e30".parse().unwrap(), 0).unwrap();
    let plan = Plan::new(&Schema::new(vec![column], 1000).unwrap()).unwrap();
    let moduli: Vec<_> =
        plan.parameter_sets().map(|it| BigInt::from(it.plaintext_modulus())).collect();
    assert!(moduli.len() >= 3, "two lanes would not test the running product");
    let crt = Crt::new(&plan);
    for lanes in (1..=moduli.len()).map(|count| &moduli[..count]) {
        let third: BigInt = lanes.iter().product::<BigInt>() / 3;
        let range = Interval::new(-&third, third.clone());
        let join = |value: &BigInt| {
            crt.join(lanes.iter().map(|it| value.mod_floor(it).try_into().unwrap()), &range)
        };
        for value in [-&third, (-1).into(), 0.into(), &third / 7, third.clone()] {
            assert_eq!(join(&value), Some(value));
        }
        assert_eq!([join(&(&third + 1)), join(&(-&third - 1))], [None, None]);
    }
}
