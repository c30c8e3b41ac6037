use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quintet_circuit::{Builder, Error};
use quintet_traits::BigInt;

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn words_compute_as_unsigned_numbers(widths in [1..20usize, 1..20], x: u64, y: u64, constant: u64, same: bool) {
        let mask = |width: usize| (1u64 << width) - 1;
        let (x, y) = (x & mask(widths[0]), if same { x } else { y } & mask(widths[0].min(widths[1])));
        let (builder, wrap) = (Builder::new(), mask(widths[0].max(widths[1])));
        let (a, b) = (builder.word(widths[0]), builder.word(widths[1]));
        let public = builder.constant(widths[0], constant);
        for word in [&a + &b, &a - &b, &a * &b, &a ^ &b, &a & &b, &a | &b, !&a, &a * &public, &a - &a, a.less_than(&b).select(&a, &b)] {
            builder.output(word);
        }
        builder.output(b.less_than(&a));
        builder.output(a.equals(&b));
        let expected = [
            (x + y) & wrap, x.wrapping_sub(y) & wrap, (x * y) & wrap, x ^ y, x & y, x | y, !x & mask(widths[0]),
            x.wrapping_mul(constant) & mask(widths[0]), 0, x.min(y), (y < x).into(), (x == y).into(),
        ];
        prop_assert_eq!(builder.finish().unwrap().evaluate(&[[x, y]]).unwrap(), [expected.map(BigInt::from)]);
    }
}

#[test]
fn words_of_64_bits_have_low_depth() {
    let depth = |operation: usize| {
        let builder = Builder::new();
        let (a, b) = (builder.word(64), builder.word(64));
        match operation {
            0 => builder.output(&a + &b),
            1 => builder.output(&a - &b),
            2 => builder.output(a.less_than(&b)),
            3 => builder.output(a.equals(&b)),
            _ => builder.output(&a * &b),
        }
        builder.finish().unwrap().depth()
    };
    assert_eq!([0, 1, 2, 3].map(depth), [7, 7, 7, 6]);
    assert!(depth(4) <= 18);
}

#[test]
fn integers_are_exact_and_their_inputs_checked() {
    let builder = Builder::new();
    let (x, y) = (builder.int(-9..=9), builder.int(0..=3));
    builder.output(-(x * x - y) * 3 + 1 - i64::MIN);
    let circuit = builder.finish().unwrap();
    assert_eq!(circuit.evaluate(&[[-4, 2]]).unwrap(), [[BigInt::from(-41) - i64::MIN]]);
    assert!(circuit.evaluate(&[[0, 4]]).unwrap_err().to_string().contains("index 1"));
    assert!(circuit.evaluate(&[[0]]).unwrap_err().to_string().contains("exactly 2"));
}

#[test]
fn mistakes_come_out_at_the_end() {
    type Mistake = fn(&Builder, &Builder);
    let mistakes: [(Mistake, &str); 7] = [
        (|_, _| (), "an input and an output"),
        (|it, _| it.output(it.word(0)), "at least one bit"),
        (|it, _| it.output(it.word(usize::MAX)), "at least one bit"),
        (|it, other| it.output(it.bit() & other.word(9).bits()[8]), "another builder"),
        (|it, _| it.output(it.bit().permute(&[1, 1])), "no permutation"),
        (|it, _| it.output([it.bit(); 2].map(|_| it.int(0..=1))[0]), "mixes"),
        (|it, _| it.output((0..30).fold(it.int(0..=9), |x, _| x * x)), "65,536 bits"),
    ];
    for (make, expected) in mistakes {
        let builder = Builder::new();
        make(&builder, &Builder::new());
        assert!(
            matches!(builder.finish(), Err(Error::Invalid(found)) if found.contains(expected)),
            "{expected}"
        );
    }
}
