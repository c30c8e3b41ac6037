//! What only bv-rlwe has: operations on levels, vectors and coefficients, totals and short replies.

use bv_rlwe::{BvRlwe, Ciphertext, Evaluator, Operand};
use chacha20::ChaCha8Rng;
use quintet_conformance::checked::Checked;
use quintet_conformance::operation::Operation;
use quintet_conformance::suite::{Party, seeded};
use quintet_traits::envelope::{Envelope, FieldWriter, kind};
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Id, KeyUse, Result, Sizes};

use super::Subject;
use crate::input::Choices;
use crate::parts;
use crate::target::{allowed, show};

const TOTAL: &str = "total";
const COMPACT: &str = "compact upload";
const MATRIX: &str = "matrix";

/// An operation that gives a ciphertext.
enum Step {
    ModSwitch,
    Relinearize,
    Shrink,
    Tensor,
    SwapRows,
    SumSlots,
    Dot,
    /// Packs both operands, and unpacks the second's first value.
    Repack,
    Polynomial(Vec<i64>),
    Replicate(usize),
    /// From this place to the end.
    Slice(usize),
    Pad(usize),
    Equals,
    Min,
    Pow(u32),
    Matrix(Vec<Vec<BigInt>>),
}

impl Step {
    const COUNT: usize = 16;

    fn new(code: usize, scheme: &BvRlwe, length: usize, choices: &mut Choices) -> Self {
        match code {
            0 => Self::ModSwitch,
            1 => Self::Relinearize,
            2 => Self::Shrink,
            3 => Self::Tensor,
            4 => Self::SwapRows,
            5 => Self::SumSlots,
            6 => Self::Dot,
            7 => Self::Repack,
            8 => Self::Polynomial((0..=choices.below(9)).map(|_| choices.constant()).collect()),
            9 => Self::Replicate(choices.below(9)),
            10 => Self::Slice(choices.below(length)),
            11 => Self::Pad(length + choices.below(9)),
            12 => Self::Equals,
            13 => Self::Min,
            14 => Self::Pow(choices.below(9) as u32),
            _ => {
                let length = length.min(scheme.slots());
                Self::Matrix(
                    (0..=choices.below(4)).map(|_| choices.inputs(scheme, length)).collect(),
                )
            }
        }
    }

    fn run<V: Operand>(&self, evaluator: &Evaluator<V>, a: &V, b: &V) -> Result<V> {
        match self {
            Self::ModSwitch => evaluator.mod_switch(a),
            Self::Relinearize => evaluator.relinearize(a),
            Self::Shrink => evaluator.shrink(a),
            Self::Tensor => evaluator.tensor(a, b),
            Self::SwapRows => evaluator.swap_rows(a),
            Self::SumSlots => evaluator.sum_slots(a),
            Self::Dot => evaluator.dot(a, b),
            Self::Repack => {
                let packed = evaluator.pack(&[a.clone(), b.clone()])?;
                Ok(evaluator.unpack(&packed)?.swap_remove(a.value_count()))
            }
            Self::Polynomial(coefficients) => evaluator.polynomial(a, coefficients),
            Self::Replicate(copies) => evaluator.replicate(a, *copies),
            Self::Slice(start) => evaluator.slice(a, *start..a.value_count()),
            // Slicing refuses coefficients, a list of which would multiply as a polynomial.
            Self::Pad(count) => evaluator.pad(&evaluator.slice(a, 0..a.value_count())?, *count),
            Self::Equals => evaluator.equals(a, b),
            Self::Min => evaluator.min(a, b),
            Self::Pow(exponent) => evaluator.pow(a, (*exponent).into()),
            Self::Matrix(rows) => {
                let rows = rows.iter().map(|row| evaluator.scheme().encode_big(row));
                evaluator.matrix_vector(&rows.collect::<Result<Vec<_>>>()?, a)
            }
        }
    }

    fn in_the_clear(&self, a: &[BigInt], b: &[BigInt], degree: usize) -> Vec<BigInt> {
        let dot = |other: &[BigInt]| a.iter().zip(other).map(|(x, y)| x * y).sum();
        match self {
            Self::ModSwitch | Self::Relinearize | Self::Shrink => a.to_vec(),
            Self::Tensor => Operation::Mul.in_the_clear(&[a, b], degree),
            Self::SwapRows => Operation::Rotate(degree as i64 / 2).in_the_clear(&[a], degree),
            Self::SumSlots => vec![a.iter().sum()],
            Self::Dot => vec![dot(b)],
            Self::Repack => b[..1].to_vec(),
            Self::Polynomial(coefficients) => {
                let at = |x| coefficients.iter().rfold(BigInt::ZERO, |high, low| high * x + low);
                a.iter().map(at).collect()
            }
            Self::Replicate(copies) => vec![a; *copies].concat(),
            Self::Slice(start) => a[*start..].to_vec(),
            Self::Pad(count) => [a, &vec![BigInt::ZERO; count - a.len()]].concat(),
            Self::Equals => a.iter().zip(b).map(|(x, y)| u8::from(x == y).into()).collect(),
            Self::Min => a.iter().zip(b).map(|(x, y)| x.min(y).clone()).collect(),
            Self::Pow(exponent) => a.iter().map(|x| x.pow(*exponent)).collect(),
            Self::Matrix(rows) => rows.iter().map(|row| dot(row)).collect(),
        }
    }
}

impl Subject for BvRlwe {
    const OWN_KINDS: &[&str] = &[TOTAL, "short reply", MATRIX, COMPACT];

    fn is_quick(&self, sizes: Sizes) -> bool {
        sizes.keys() <= 400_000 && self.ring_degree() <= 256
    }

    fn own_objects(party: &Party<Self>) -> Vec<Envelope> {
        let (Party { scheme, secret, public, evaluator, .. }, rng) = (party, &mut seeded(6));
        let value = party.encrypt(&Choices(&[]).inputs(scheme, 1), rng).ciphertext;
        let plaintexts =
            [scheme.encode_integer(-5, -9..=9), scheme.encode_coefficients(&[1, 0, 1])];
        let mut ciphertexts = vec![evaluator.tensor(&value, &value), evaluator.shrink(&value)];
        for plaintext in plaintexts.iter().flatten() {
            ciphertexts.extend([public.encrypt(plaintext, rng), secret.encrypt(plaintext, rng)]);
        }
        let mut objects: Vec<_> = ciphertexts.iter().flatten().map(Save::to_envelope).collect();
        objects.extend(evaluator.total(&value, 1, rng).map(|it| it.to_envelope()));
        objects.extend(evaluator.short_reply(&value).map(|it| it.to_envelope()));
        let rows = [[1, 0, 1], [0, 1, 1]].iter().map(|row| scheme.encode(row));
        let matrix = rows.collect::<Result<Vec<_>>>().and_then(|it| scheme.prepare_matrix(&it));
        objects.extend(matrix.map(|it| it.to_envelope()));
        let compact = scheme.encode(&[1, 0, 1]).and_then(|it| secret.encrypt_compact(&it, rng));
        objects.extend(compact.map(|it| it.to_envelope()));
        objects
    }

    fn use_own_object(party: &Party<Self>, envelope: &Envelope) -> Result<()> {
        let stored = if envelope.header().kind() == TOTAL {
            let total = party.scheme.open_total(envelope)?;
            allowed(party.secret.decrypt_total(&total));
            show(format_args!("{total:?}"));
            total.to_envelope()
        } else if envelope.header().kind() == MATRIX {
            let matrix = party.scheme.open_matrix(envelope)?;
            let values = Choices(&[]).inputs(&party.scheme, matrix.columns());
            let vector = party.encrypt(&values, &mut seeded(8)).ciphertext;
            if let Some(product) = allowed(party.evaluator.mul_matrix(&matrix, &vector)) {
                party.secret.decrypt(&product).expect("a product with a loaded matrix decrypts");
            }
            show(format_args!("{matrix:?}"));
            matrix.to_envelope()
        } else if envelope.header().kind() == COMPACT {
            let compact = party.scheme.open_compact(envelope)?;
            allowed(party.evaluator.expand(&compact).and_then(|it| party.secret.decrypt(&it)));
            show(format_args!("{compact:?}"));
            compact.to_envelope()
        } else {
            let reply = party.scheme.open_reply(envelope)?;
            allowed(party.secret.decrypt_reply(&reply));
            show(format_args!("{reply:?}"));
            reply.to_envelope()
        };
        assert!(stored.payload().len() <= envelope.payload().len(), "an object grew in loading");
        Ok(())
    }

    fn use_own_operations(party: &Party<Self>, evaluator: &Evaluator, value: &Ciphertext) {
        let (scheme, secret) = (evaluator.scheme(), &party.secret);
        for code in 0..Step::COUNT {
            let step = Step::new(code, scheme, value.value_count(), &mut Choices(&[2, 1, 2, 3]));
            allowed(step.run(evaluator, value, value).and_then(|it| secret.decrypt(&it)));
        }
        allowed(evaluator.as_integer(value).and_then(|it| secret.decrypt(&it)));
        allowed(evaluator.total(value, 1, &mut seeded(7)).and_then(|it| secret.decrypt_total(&it)));
        allowed(evaluator.short_reply(value).and_then(|it| secret.decrypt_reply(&it)));
        show(format_args!("{:?}", scheme.depth().or(scheme.depth_between_recrypts())));
    }

    fn own_step(
        party: &Party<Self>,
        [a, b]: [&Checked<Self>; 2],
        choices: &mut Choices,
        rng: &mut ChaCha8Rng,
    ) -> Option<Checked<Self>> {
        let (scheme, code) = (&party.scheme, choices.below(Step::COUNT + 3));
        match code.checked_sub(Step::COUNT) {
            Some(0) => check_total(party, a, 1 << choices.below(64), rng),
            Some(1) => check_reply(party, a),
            Some(_) => check_integers(party, [choices.constant(), choices.constant()], rng),
            None => {
                let step = Step::new(code, scheme, a.clear.len(), choices);
                let ciphertext = allowed(step.run(&party.evaluator, &a.ciphertext, &b.ciphertext))?;
                let rehearsed = step.run(&scheme.rehearsal(), &a.rehearsed, &b.rehearsed);
                let exact = step.in_the_clear(&a.clear, &b.clear, scheme.ring_degree());
                let clear = scheme.space().reduce_all(&exact);
                return Some(Checked {
                    ciphertext,
                    rehearsed: rehearsed.expect("the rehearsal agrees"),
                    clear,
                });
            }
        }
        None
    }
}

/// A tiny set is given no ring for short replies, since a smaller one would rate lower still. So
/// this writes one into its stored form.
pub(super) fn with_short_replies(scheme: &BvRlwe) -> Result<BvRlwe> {
    let (stored, mut ring, mut keys) =
        (scheme.to_envelope(), FieldWriter::default(), FieldWriter::default());
    ring.u32(scheme.ring_degree() as u32 / 2).u8(2);
    keys.key_options(&scheme.key_options().with(KeyUse::ShortReply));
    let (old, ring) = (parts::split_settings(&stored).0, ring.into_bytes());
    let settings = [&old[..old.len() - ring.len()], &ring].concat();
    let ids = [Id::of(BvRlwe::NAME, &settings), Id::NONE];
    let payload = [settings, keys.into_bytes()].concat();
    BvRlwe::from_bytes_insecure(&parts::seal(BvRlwe::NAME, kind::PARAMETERS, ids, &payload))
}

fn check_total(party: &Party<BvRlwe>, a: &Checked<BvRlwe>, revealed: u64, rng: &mut ChaCha8Rng) {
    let Some(total) = allowed(party.evaluator.total(&a.ciphertext, revealed, rng)) else { return };
    let total = party.scheme.open_total(&total.to_envelope()).expect("a total loads");
    let found = party.secret.decrypt_total(&total).expect("a total decrypts");
    assert_eq!(BigInt::from(found), party.scheme.space().reduce(0, &a.clear.iter().sum()));
}

fn check_reply(party: &Party<BvRlwe>, a: &Checked<BvRlwe>) {
    let Some(reply) = allowed(party.evaluator.short_reply(&a.ciphertext)) else { return };
    let reply = party.scheme.open_reply(&reply.to_envelope()).expect("a reply loads");
    let found = party.secret.decrypt_reply(&reply).expect("a reply decrypts");
    assert_eq!(party.scheme.decode(&found), a.clear, "a wrong reply");
}

/// Computes `x y - x` on integers that are encoded as their binary digits.
fn check_integers(party: &Party<BvRlwe>, [x, y]: [i64; 2], rng: &mut ChaCha8Rng) {
    let Party { scheme, secret, public, evaluator, .. } = party;
    let mut encrypt = |it| public.encrypt(&scheme.encode_integer(it, x.min(y)..=x.max(y))?, rng);
    let result = encrypt(x).and_then(|x| evaluator.sub(&evaluator.mul(&x, &encrypt(y)?)?, &x));
    let Some(result) = allowed(result) else { return };
    let result = scheme.open_ciphertext(&result.to_envelope()).expect("an integer loads");
    let found = secret.decrypt(&result).expect("an integer decrypts").integer();
    assert_eq!(found, BigInt::from(x) * y - x, "a wrong integer");
}
