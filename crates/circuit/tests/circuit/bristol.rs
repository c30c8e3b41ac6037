use quintet_circuit::{Circuit, Error};
use quintet_traits::BigInt;

use crate::outside_circuit;

const HALF_ADDER: &str = "2 4\n2 1 1\n1 2\n\n2 1 0 1 2 XOR\n2 1 0 1 3 AND\n";

fn table(text: &str) -> Vec<Vec<BigInt>> {
    Circuit::from_bristol(text.as_bytes())
        .unwrap()
        .evaluate(&[[0, 0], [0, 1], [1, 0], [1, 1]])
        .unwrap()
}

#[test]
fn files_read_alike_however_they_were_saved() {
    assert_eq!(table(HALF_ADDER), [0, 1, 1, 2].map(|sum| [sum.into()]));
    let variants = [
        HALF_ADDER.replace('\n', " \r\n"),
        HALF_ADDER.replace(' ', "\t  "),
        HALF_ADDER.to_lowercase(),
        format!("\u{feff}\n\n{HALF_ADDER}\n\n"),
        HALF_ADDER.replace("2 1 1\n1 2", "1 1 2"),
        "7 10\n2 1 1\n1 2\n1 1 1 2 EQ\n4 2 0 1 1 2 3 4 MAND\n1 1 0 5 INV\n1 1 5 6 NOT\n2 1 6 4 7 XOR\n1 1 7 8 EQW\n1 1 3 9 EQW".into(),
    ];
    variants.iter().for_each(|text| assert_eq!(table(text), table(HALF_ADDER), "{text:?}"));
}

#[test]
fn every_kind_of_line_end_counts_once() {
    for end in ["\r", "\r\n", "\n"] {
        assert_eq!(table(&HALF_ADDER.replace('\n', end)), table(HALF_ADDER), "{end:?}");
        let faulty = HALF_ADDER.replace("AND", "NAND").replace('\n', end);
        // A buffer of one byte parts every CR from its LF.
        for capacity in [1, 64] {
            let reader = std::io::BufReader::with_capacity(capacity, faulty.as_bytes());
            let error = Circuit::from_bristol(reader).unwrap_err();
            assert!(matches!(error, Error::Bristol { line: 6, .. }), "{end:?}: {error}");
        }
    }
}

#[test]
fn a_malformed_file_gets_its_line() {
    let cases = [
        ("2 4\n", "2 4 9\n", 1, "number of gates"),
        ("2 4\n", "99999999999 4\n", 1, "at most"),
        ("2 4\n", "2 -4\n", 1, "\"-4\""),
        ("2 1 1\n", "3 1 1\n", 2, "as many widths"),
        ("2 1 1\n", "2 1 18446744073709551615\n", 2, "together at most"),
        ("1 2\n\n", "1 0\n\n", 3, "1 or more"),
        ("2 4\n", "2 5\n", 3, "output wire 4"),
        ("0 1 2 XOR", "0 3 2 XOR", 5, "used before"),
        ("0 1 2 XOR", "0 9 2 XOR", 5, "no wire 9"),
        ("0 1 2 XOR", "0 1 1 XOR", 5, "set twice"),
        ("0 1 2 XOR", "0 1 XOR", 5, "two counts"),
        ("2 XOR", "2 INV", 5, "cannot have 2 inputs"),
        ("AND", "NAND", 6, "\"NAND\""),
        ("2 4\n", "1 4\n", 6, "only 1 gates"),
        ("2 4\n", "3 4\n", 7, "gate 3 of 3"),
    ];
    for (old, new, expected_line, expected) in cases {
        let error = Circuit::from_bristol(HALF_ADDER.replacen(old, new, 1).as_bytes()).unwrap_err();
        assert!(
            matches!(&error, Error::Bristol { line, problem, .. } if *line == expected_line && problem.contains(expected)),
            "{new:?}: {error}"
        );
    }
    assert!(matches!(
        Circuit::from_bristol(&b"2 4\n\xff\xfe"[..]),
        Err(Error::Bristol { line: 2, .. })
    ));
    let endless = std::io::BufReader::new(std::io::repeat(b'1'));
    assert!(matches!(Circuit::from_bristol(endless), Err(Error::Bristol { line: 1, .. })));
}

#[test]
fn many_inputs_need_a_file_that_could_read_them() {
    let one_gate =
        |inputs: usize| format!("1 {}\n1 {inputs}\n1 1\n\n2 1 0 1 {inputs} AND\n", inputs + 1);
    assert!(Circuit::from_bristol(one_gate(65_536).as_bytes()).is_ok());
    for text in [
        &one_gate(65_537),
        &one_gate(4_194_303),
        "0 4194304\n1 4194304\n1 4194304\n",
        "4000000 4194304\n2 2000000 2000000\n1 1\n2 1 0 1 4194303 AND\n",
        "1 4194304\n4194302 1 1\n2 1 0 1 4194303 AND\n",
    ] {
        let error = Circuit::from_bristol(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("line 2: ") && error.contains("65536"), "{error}");
    }
    let gate = |at: usize| format!("2 1 {at} {} {} XOR\n", at + 35_000, at + 70_000);
    let gates: String = (0..35_000).map(gate).collect();
    let wide = Circuit::from_bristol(format!("35000 105000\n1 70000\n1 35000\n{gates}").as_bytes());
    assert_eq!(wide.unwrap().input_widths(), [70_000]);
}

#[test]
fn the_published_circuits_compute_what_they_say() {
    let (x, y) = (0xfedc_ba98_7654_3210u128, 0x8765_4321_0fed_cba9u128);
    let aes = [0x000102030405060708090a0b0c0d0e0f, 0x00112233445566778899aabbccddeeff];
    let cases = [
        ("zero_equal", vec![0], 1, (63, 6)),
        ("adder64", vec![x, y], (x + y) % (1 << 64), (63, 63)),
        ("mult64", vec![x, y], x * y % (1 << 64), (4033, 63)),
        ("aes_128", aes.into(), 0x69c4e0d86a7b0430d8cdb78070b4c55a, (6400, 60)),
    ];
    for (name, inputs, output, shape) in cases {
        let Some(circuit) = outside_circuit(name) else { return };
        assert_eq!(circuit.evaluate(&[inputs]).unwrap(), [[BigInt::from(output)]]);
        assert_eq!((circuit.products(), circuit.depth()), shape, "{name}");
    }
}
