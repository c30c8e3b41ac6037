//! Reading Bristol Fashion, and the older Bristol Format.

mod lines;

use std::io::BufRead;

use crate::{Bit, Builder, Circuit, Error, MOST_GATES, Result, Word};
use lines::{Line, Lines};

/// An input costs a file nothing to declare, and costs a plan as much as a gate. Past this many, the
/// file must be long enough to use them.
const FREE_INPUT_WIRES: usize = 1 << 16;

impl Circuit {
    /// Reads a circuit in Bristol Fashion or the older Bristol Format, telling them apart by the header.
    ///
    /// A value's first wire is its least significant bit. Counts past [`MOST_GATES`] are refused before
    /// anything is allocated, and so are more than 65,536 input wires unless the gates' lines have a byte
    /// for each. A line may have 16 MiB. Lines end in LF, CR LF or CR.
    ///
    /// ```
    /// use quintet_circuit::Circuit;
    ///
    /// let half_adder = Circuit::from_bristol("2 4\n2 1 1\n1 2\n2 1 0 1 2 XOR\n2 1 0 1 3 AND".as_bytes())?;
    /// assert_eq!(half_adder.evaluate(&[[1, 1]])?, [[2.into()]]);
    /// # Ok::<(), quintet_circuit::Error>(())
    /// ```
    pub fn from_bristol(reader: impl BufRead) -> Result<Self> {
        let mut lines = Lines::new(reader);
        let first = lines.expect("its header")?;
        let [gates, wire_count] = first.numbers()?[..] else {
            return Err(first.problem("expected the number of gates and the number of wires"));
        };
        if gates.max(wire_count) > MOST_GATES {
            return Err(first.problem(format!(
                "a circuit may have at most {MOST_GATES} gates, and as many wires"
            )));
        }
        let (second, third) =
            (lines.expect("its inputs")?, lines.expect("its outputs or its first gate")?);
        let is_older = third.parse()?.1.is_some();
        let (inputs, outputs) = match second.numbers()?[..] {
            [a, b, output] if is_older => {
                ([a, b].into_iter().filter(|&width| width > 0).collect(), vec![output])
            }
            _ if is_older => {
                return Err(third.problem("expected the outputs' widths before the first gate"));
            }
            _ => (second.widths()?, third.widths()?),
        };
        let input_wires = second.total(&inputs, wire_count)?;
        let (mut lines, is_long_enough) = lines.look_ahead(input_wires)?;
        if input_wires > FREE_INPUT_WIRES && !is_long_enough {
            return Err(second.problem(format!(
                "{input_wires} input wires are more than the gates can read; past \
                 {FREE_INPUT_WIRES}, declare only those that are used"
            )));
        }
        let output_line = if is_older { &second } else { &third };
        let mut next_output = wire_count - output_line.total(&outputs, wire_count)?;

        let builder = Builder::new();
        let mut wires: Vec<_> = inputs
            .iter()
            .flat_map(|&width| builder.word(width).bits().to_vec())
            .map(Some)
            .collect();
        wires.resize(wire_count, None);
        if is_older {
            read_gate(&third, &mut wires)?;
        }
        for read in usize::from(is_older)..gates {
            read_gate(&lines.expect(&format!("gate {} of {gates}", read + 1))?, &mut wires)?;
        }
        let surplus = if is_older && gates == 0 {
            Some(third.number)
        } else {
            lines.next()?.map(|it| it.number)
        };
        if let Some(line) = surplus {
            return Err(Error::Bristol {
                line,
                problem: format!("the header promises only {gates} gates"),
            });
        }
        for width in outputs {
            let unset = |wire| output_line.problem(format!("no gate sets output wire {wire}"));
            builder.output(
                (next_output..next_output + width)
                    .map(|it| wires[it].ok_or_else(|| unset(it)))
                    .collect::<Result<Word>>()?,
            );
            next_output += width;
        }
        builder.finish()
    }
}

fn read_gate(line: &Line, wires: &mut [Option<Bit<'_>>]) -> Result<()> {
    let (numbers, name) = line.parse()?;
    let (inputs, outputs, name) = match (&numbers[..], name) {
        ([inputs, outputs, rest @ ..], Some(name))
            if inputs.checked_add(*outputs) == Some(rest.len()) =>
        {
            (&rest[..*inputs], &rest[*inputs..], name)
        }
        _ => {
            return Err(line.problem(
                "expected two counts, as many input and output wires, and a gate's name",
            ));
        }
    };
    let past_the_end = |wire| line.problem(format!("there is no wire {wire}"));
    let get = |wire: usize| {
        let bit = wires.get(wire).ok_or_else(|| past_the_end(wire))?;
        bit.ok_or_else(|| line.problem(format!("wire {wire} is used before it is set")))
    };
    let bits = match (name.as_str(), inputs, outputs.len()) {
        ("XOR", &[a, b], 1) => vec![get(a)? ^ get(b)?],
        ("AND", &[a, b], 1) => vec![get(a)? & get(b)?],
        ("INV" | "NOT", &[a], 1) => vec![!get(a)?],
        ("EQW", &[a], 1) => vec![get(a)?],
        ("EQ", &[constant @ (0 | 1)], 1) => vec![(constant == 1).into()],
        ("EQ", [_], 1) => return Err(line.problem("EQ takes the constant 0 or 1")),
        ("MAND", _, count) if inputs.len() == 2 * count => inputs
            .iter()
            .zip(&inputs[count..])
            .map(|(&a, &b)| Ok(get(a)? & get(b)?))
            .collect::<Result<_>>()?,
        ("XOR" | "AND" | "INV" | "NOT" | "EQW" | "EQ" | "MAND", _, count) => {
            return Err(line.problem(format!(
                "{name} cannot have {} inputs and {count} outputs",
                inputs.len()
            )));
        }
        _ => {
            return Err(
                line.problem(format!("{name:?} is none of XOR, AND, INV, NOT, EQ, EQW and MAND"))
            );
        }
    };
    for (&wire, bit) in outputs.iter().zip(bits) {
        if wires.get_mut(wire).ok_or_else(|| past_the_end(wire))?.replace(bit).is_some() {
            return Err(line.problem(format!("wire {wire} is set twice")));
        }
    }
    Ok(())
}
