use std::io::BufReader;
use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use quintet_circuit::Circuit;
use quintet_traits::BigInt;

use crate::failure::{About, Failure, Result};
use crate::files;
use crate::schemes::{Choice, Planned, SCHEMES, Scheme, Summary};
use crate::terminal::Align::{Left, Right};
use crate::terminal::{self, Step, bytes, grid};

/// Plan a Bristol circuit on a scheme, and run it on encrypted inputs
#[derive(Args)]
#[command(after_help = "\
One process plays every role. Each output is printed in hexadecimal, on a line of its own.

Example:
  quintet circuit adder8.txt --plan --insecure
  quintet circuit adder8.txt --scheme bv-rlwe --input 2a --input 0x11")]
pub(crate) struct RunCircuit {
    /// A circuit in Bristol Fashion or the older Bristol Format
    file: PathBuf,
    /// The scheme. With --plan, leave it out to compare them all
    #[arg(long, value_name = "NAME", ignore_case = true, required_unless_present = "plan")]
    #[arg(value_parser = PossibleValuesParser::new(SCHEMES.iter().map(|scheme| scheme.name)))]
    scheme: Option<String>,
    /// One for each input value, in order
    #[arg(long, value_name = "HEX", value_parser = hexadecimal, num_args = 1..)]
    #[arg(required_unless_present = "plan")]
    input: Vec<BigInt>,
    /// A set that `quintet params` lists, in place of the planner's choice
    #[arg(long, value_name = "SET", requires = "scheme")]
    params: Option<String>,
    /// Print the plan and stop, before any key is made
    #[arg(long)]
    plan: bool,
    /// Allow parameters rated below 100 bits, and plan the cheapest set that fits
    #[arg(long)]
    insecure: bool,
    /// Keep planning and the run within this many gibibytes of memory, or refuse them
    #[arg(long, value_name = "GIB", default_value_t = 16)]
    memory: u32,
}

fn hexadecimal(text: &str) -> std::result::Result<BigInt, &'static str> {
    let lower = text.trim().to_ascii_lowercase();
    let digits =
        Some(lower.strip_prefix("0x").unwrap_or(&lower)).filter(|it| !it.starts_with(['-', '+']));
    digits
        .and_then(|it| BigInt::parse_bytes(it.as_bytes(), 16))
        .ok_or("expected hexadecimal digits")
}

impl RunCircuit {
    pub(super) fn run(&self) -> Result<()> {
        let circuit =
            Circuit::from_bristol(BufReader::new(files::open(&self.file)?)).about(&self.file)?;
        let is_wanted =
            |it: &&Scheme| self.scheme.iter().any(|name| name.eq_ignore_ascii_case(it.name));
        let Some(scheme) = SCHEMES.iter().find(is_wanted) else { return self.compare(&circuit) };
        if !self.plan {
            self.check_inputs(&circuit)?;
        }
        let step = Step::start("Planning", None);
        let planned = self.planned(scheme, &circuit)?;
        step.finish("Planned");
        let summary = planned.summary();
        if self.plan {
            return terminal::print(&describe(&[(scheme.name, summary)]));
        }
        terminal::note(format_args!(
            "{}: {}, rated at {}",
            scheme.name, summary.settings, summary.security
        ));
        let outputs = planned.run(&self.input, &mut super::generator()?)?;
        let padded = |(value, width): (&BigInt, usize)| {
            format!("{:0>1$}", value.to_str_radix(16), width.div_ceil(4).min(u16::MAX.into()))
        };
        terminal::print(
            &outputs.iter().zip(circuit.output_widths()).map(padded).collect::<Vec<_>>().join("\n"),
        )
    }

    fn planned(&self, scheme: &Scheme, circuit: &Circuit) -> Result<Box<dyn Planned>> {
        let (set, memory) = (self.params.as_deref(), u64::from(self.memory) << 30);
        (scheme.plan)(circuit, Choice { set, insecure: self.insecure, memory })
    }

    fn check_inputs(&self, circuit: &Circuit) -> Result<()> {
        let widths = circuit.input_widths();
        if widths.len() != self.input.len() {
            let (wanted, given) = (widths.len(), self.input.len());
            return Err(Failure::at(
                &self.file,
                format_args!("it takes {wanted} --input, not {given}"),
            ));
        }
        let is_too_wide = |(value, &width): (&BigInt, &usize)| value.bits() > width as u64;
        self.input.iter().zip(&widths).position(is_too_wide).map_or(Ok(()), |index| {
            Err(Failure::new(format_args!(
                "input {} has more than its {} bits",
                index + 1,
                widths[index]
            )))
        })
    }

    fn compare(&self, circuit: &Circuit) -> Result<()> {
        let (mut fitting, mut refusals) = (Vec::new(), Vec::new());
        for scheme in SCHEMES {
            match self.planned(scheme, circuit) {
                Ok(planned) => fitting.push((scheme.name, planned.summary())),
                Err(refusal) => refusals.push(format!("{}: {refusal}", scheme.name)),
            }
        }
        let table = (!fitting.is_empty()).then(|| describe(&fitting) + "\n");
        terminal::print(
            table.into_iter().chain(refusals).collect::<Vec<_>>().join("\n").trim_end(),
        )?;
        if fitting.is_empty() {
            Err(Failure::at(&self.file, "no scheme can run it"))
        } else {
            Ok(())
        }
    }
}

fn describe(plans: &[(&str, Summary)]) -> String {
    let row = |(name, Summary { settings, security, sizes, counts, memory }): &(&str, Summary)| {
        [
            name.to_string(),
            format!("{} bits", security.bits().floor()),
            bytes(sizes.public_key),
            bytes(sizes.evaluation_key),
            bytes(sizes.ciphertext),
            counts.additions.to_string(),
            counts.products.to_string(),
            counts.recrypts.to_string(),
            counts.width.to_string(),
            bytes(*memory),
            settings.clone(),
        ]
    };
    let columns = [
        ("scheme", Left),
        ("rating", Right),
        ("public key", Right),
        ("evaluation key", Right),
        ("ciphertext", Right),
        ("additions", Right),
        ("products", Right),
        ("recrypts", Right),
        ("width", Right),
        ("memory", Right),
        ("settings", Left),
    ];
    grid(columns, plans.iter().map(row).collect::<Vec<_>>())
}
