use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Plan;
use crate::samples::{NA, assert_says, declaring, plan, values};

const VARIABLES: &str = "a = { type = 'number', min = -1e9, max = 1e9, decimals = 2 }
b = { type = 'number', min = -1e9, max = 1e9 }
p = { type = 'boolean' }
q = { type = 'boolean' }
race = { type = 'category', levels = ['white', 'black', 'other'] }
stage = { type = 'category', levels = [1, 2, 3] }
start = { type = 'date' }
end = { type = 'date' }
time = { type = 'number', column = 'b', min = -1e9, max = 1e9 }
case = { type = 'boolean', column = 'p' }
'wt.loss' = { type = 'number', from = 'b', min = -1e9, max = 1e9 }
'größe in m' = { type = 'number', from = 'wt.loss + 1', min = -1e10, max = 1e10 }";

const TABLE: &str = "a,b,p,q,race,stage,start,end
0.25,4,yes,NA,white,1,2020-02-28,2020-03-01
-1.5,0,no,NA,black,2,2019-12-31,2020-12-31
NA,-3,NA,yes,other,3,2020-01-01,NA
";

const NUMBER: &str = "type = 'number', min = -1e12, max = 1e12, decimals = 3";
const ROUNDED: &str = "type = 'number', min = -1e12, max = 1e12, decimals = 3, round = true";
const BOOLEAN: &str = "type = 'boolean'";

fn text(keys: &str, from: &str) -> String {
    declaring(&format!("x = {{ {keys}, from = {from:?} }}\n{VARIABLES}"))
}

fn evaluate(keys: &str, from: &str) -> Result<Vec<i64>, String> {
    values(&plan(&text(keys, from)), "", TABLE)
}

#[test]
fn arithmetic_is_exact_and_rounds_half_to_even() {
    let cases = [
        (NUMBER, "a + 0.1 + 0.2 - b", [-3450, -1200, NA]),
        (NUMBER, "b / 3 * 3", [4000, 0, -3000]),
        (NUMBER, "-b * 1e60 / 7e60 * 7", [-4000, 0, 3000]),
        (NUMBER, "sqrt(abs(a * a)) + power(b, 2)", [16250, 1500, NA]),
        (NUMBER, "floor(a) + 10 * ceil(a)", [10000, -12000, NA]),
        (NUMBER, "coalesce(a, nullif(b, 4), 9)", [250, -1500, -3000]),
        (NUMBER, "least(a, b) + greatest(a, 1)", [1250, -500, -2000]),
        (NUMBER, "p + (b > 0)", [2000, 0, NA]),
        (NUMBER, "TIME + wt.loss + \"größe in m\"", [13000, 1000, -8000]),
        (NUMBER, "CASE stage WHEN 1 THEN 5 WHEN '2' THEN 6 END", [5000, 6000, NA]),
        (ROUNDED, "a / 100", [2, -15, NA]),
        (ROUNDED, "(b + 3) / 2000", [4, 2, 0]),
        (ROUNDED, "(b - 5) / 2000", [0, -2, -4]),
        (ROUNDED, "ln(abs(b) + 1) + sqrt(2)", [3024, 1414, 2801]),
    ];
    for (keys, from, expected) in cases {
        assert_eq!(evaluate(keys, from), Ok(expected.into()), "{from}");
    }
}

#[test]
fn dates_are_days_apart() {
    let spellings = [
        "end - start",
        "datediff(end, start)",
        "DATEDIFF(day, start, end)",
        "date_diff('day', start, end)",
        "date_diff(end, start, DAY)",
        "(1 + end) - (start + 2) + 1",
    ];
    for from in spellings {
        assert_eq!(evaluate(NUMBER, from), Ok(vec![2000, 366_000, NA]), "{from}");
    }
    let censored = "least(end, DATE '2020-06-30') - '2020-01-01'";
    assert_eq!(evaluate(NUMBER, censored), Ok(vec![60_000, 181_000, 181_000]));
}

#[test]
fn logic_has_three_values() {
    let cases = [
        ("p AND q", [NA, 0, NA]),
        ("p OR q", [1, NA, 1]),
        ("NOT p", [0, 1, NA]),
        ("case = 1", [1, 0, NA]),
        ("p = 'no' OR q IS NULL", [1, 1, NA]),
        ("p IS NOT TRUE", [0, 1, 1]),
        ("a IS NOT NULL", [1, 1, 0]),
        ("a NOT IN (0.25, 7)", [0, 1, NA]),
        ("a > 0.249 AND 0.251 >= a", [1, 0, NA]),
        ("b NOT BETWEEN -3 AND 0", [1, 0, 0]),
        ("race <> 'other' AND stage IN (2, '3')", [0, 1, 0]),
        ("start >= '2020-01-01'", [1, 0, 1]),
        ("CASE WHEN a > 0 THEN 1 ELSE 0 END", [1, 0, 0]),
        ("CASE WHEN end > start THEN case END", [1, 0, NA]),
    ];
    for (from, expected) in cases {
        assert_eq!(evaluate(BOOLEAN, from), Ok(expected.into()), "{from}");
    }
}

#[test]
fn levels_can_be_joined() {
    let keys = "type = 'category', levels = ['other', 'white']";
    let kept = "CASE WHEN race = 'black' THEN 'other' ELSE race END";
    assert_eq!(evaluate(keys, kept), Ok(vec![1, 0, 0]));
    let aliased = format!("{keys}, aliases = {{ other = ['black'] }}");
    assert_eq!(evaluate(&aliased, "race"), Ok(vec![1, 0, 0]));
    assert_says(&evaluate(keys, "race").unwrap_err(), &["line 3: ", "none of its `levels`"]);
}

#[test]
fn a_fault_names_its_row_unless_it_is_guarded() {
    let cases = [
        ("1 / b", "line 3: \"x\" divides by zero"),
        ("ln(b)", "line 3, and 1 more like it: \"x\" takes ln"),
        ("sqrt(b)", "line 4: \"x\" takes sqrt"),
        ("b * 1e12", "line 2, and 1 more like it: \"x\" is outside its range"),
        ("b * 1e100", "outside its range"),
        ("power(power(b * 1e100, 16), 16)", "too long"),
    ];
    for (from, part) in cases {
        assert_says(&evaluate(ROUNDED, from).unwrap_err(), &[part]);
    }
    assert_says(&evaluate(NUMBER, "b / 3").unwrap_err(), &["line 2: ", "round = true"]);
    assert_eq!(evaluate(ROUNDED, "CASE WHEN b > 0 THEN ln(b) END"), Ok(vec![1386, NA, NA]));
    assert_eq!(evaluate(BOOLEAN, "b <> 0 AND 1 / b > 0"), Ok(vec![1, 0, 0]));
    assert_eq!(evaluate(NUMBER, "a / (b + 3) * 7"), Ok(vec![250, -3500, NA]));
}

#[test]
fn what_makes_no_sense_is_refused() {
    let cases = [
        ("race = 1", "is a category, and \"1\" is a number"),
        ("race = b", "\"b\" is a number, where a level of \"race\" is needed"),
        ("race = stage", "share no level"),
        ("race = \"white\"", "single quotes"),
        ("race > 'black'", "not less or greater"),
        ("race", "compare it with a level"),
        ("b", "compare it with a number"),
        ("b = 'four'", "is text"),
        ("0 < a < 1", "BETWEEN"),
        ("p = 2", "TRUE or FALSE"),
        ("a = NULL", "IS NULL"),
        ("start > 2020", "where a date is needed"),
        ("start > '03/04/2020'", "is no date"),
        ("start * 2 > 0", "is a date"),
        ("a ^ 2 > 1", "power(x, 2)"),
        ("p & q", "AND"),
        ("a --b > 0", "comments"),
        ("a > 1 b", "cannot go on"),
        ("race LIKE 'w%'", "cannot go on"),
        ("log(a) > 1", "\"ln\""),
        ("ln(a, b) > 1", "takes one number"),
        ("a IN (SELECT 1)", "not SQL"),
        ("", "not SQL"),
    ];
    for (from, part) in cases {
        let message = Plan::parse(&text(BOOLEAN, from)).expect_err(from).to_string();
        assert_says(&message, &["line 3: ", part]);
    }
}

#[test]
fn deep_and_long_expressions_are_refused_within_the_stack() {
    let nested = |open: &str, close: &str, times| open.repeat(times) + "b" + &close.repeat(times);
    assert_eq!(evaluate(NUMBER, &nested("abs(", ")", 16)), Ok(vec![4000, 0, 3000]));
    assert_eq!(evaluate(NUMBER, &nested("", " + b", 99)), Ok(vec![400_000, 0, -300_000]));
    let cases = [
        nested("(", ")", 10_000),
        nested("(", ")", 500),
        nested("- ", "", 1000),
        nested("NOT ", "", 1000),
        nested("", " + b", 500),
        nested("", " IS NULL", 500),
        nested("CASE WHEN p THEN ", " END", 200),
        nested("CASE ", "", 1000),
        nested("nullif(", ", 1)", 16),
    ];
    for from in cases {
        assert!(Plan::parse(&text(NUMBER, &from)).is_err(), "{from}");
    }
}

/// An expression, and its value unless it divides by zero.
fn arithmetic(a: i64, b: i64) -> impl Strategy<Value = (String, Option<BigRational>)> {
    let ratio = |a: i64, b: i64| Some(BigRational::new(a.into(), b.into()));
    let constant = (0..i64::MAX, 0..19u32)
        .prop_map(move |(digits, it)| (format!("{digits}e-{it}"), ratio(digits, 10i64.pow(it))));
    let leaf =
        prop_oneof![Just(("a".into(), ratio(a, 100))), Just(("b".into(), ratio(b, 1))), constant];
    leaf.prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), 0..4usize, inner).prop_map(|((left, x), sign, (right, y))| {
            let value = x.zip(y).and_then(|(x, y)| match sign {
                0 => Some(x + y),
                1 => Some(x - y),
                2 => Some(x * y),
                _ => (!y.is_zero()).then(|| x / y),
            });
            (format!("({left} {} {right})", ["+", "-", "*", "/"][sign]), value)
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn arithmetic_agrees_with_rationals(
        (a, b, (from, value)) in (-99_999_999_999..99_999_999_999i64, -9..9i64)
            .prop_flat_map(|(a, b)| (Just(a), Just(b), arithmetic(a, b)))
    ) {
        // The fraction keeps every result in range, and shows an error in any digit.
        let plan = plan(&text(ROUNDED, &format!("({from} - floor({from})) * 1e9")));
        let table = format!("a,b,p,q,race,stage,start,end\n{a}e-2,{b},0,0,white,1,,\n");
        match (values(&plan, "", &table), value) {
            (Ok(found), Some(value)) => {
                let exact = (&value - value.floor()) * BigRational::from_integer(10i64.pow(12).into());
                let error = exact - BigRational::from_integer(found[0].into());
                prop_assert!(error.abs().to_f64().unwrap() <= 0.5);
            }
            (Err(message), None) => prop_assert!(message.contains("divides by zero"), "{message}"),
            other => prop_assert!(false, "{other:?}"),
        }
    }
}
