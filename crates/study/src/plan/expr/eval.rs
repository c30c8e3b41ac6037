//! Works out an expression for many rows at once.
//!
//! Every part is worked out for every row, and a fault is a value like any other. So one counts
//! only if it reaches the result, and `CASE`, `AND` and `OR` can guard against it.

use std::cmp::Ordering;
use std::ops::Range;

use quintet_analysis::MISSING;
use quintet_table::Number;

use super::fraction::{Fraction, Gap, Outcome, Whole};
use super::tree::{Binary, Term, Test, Unary};
use crate::plan::variable::Variable;

type Values<W> = Vec<Outcome<Fraction<W>>>;

pub(super) struct Rows<'a> {
    columns: &'a [Vec<i64>],
    range: Range<usize>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(columns: &'a [Vec<i64>], range: Range<usize>) -> Self {
        Self { columns, range }
    }

    /// Each row's value, as `target` holds it.
    pub(super) fn scaled<W: Whole>(&self, term: &Term, target: &Variable) -> Vec<Outcome<i64>> {
        if let (Term::Truth(test), (0, 1, 0)) = (term, (target.min, target.max, target.decimals)) {
            return self.test::<W>(test).into_iter().map(|it| it.map(i64::from)).collect();
        }
        let unit = W::from(Number::power_of_ten(target.decimals));
        let scale = |value: &Outcome<Fraction<W>>| {
            let scaled = value.as_ref().map_err(|&gap| gap)?.scaled(&unit, target.rounds)?;
            (target.min..=target.max).contains(&scaled).then_some(scaled).ok_or(Gap::OutOfRange)
        };
        self.term::<W>(term).iter().map(scale).collect()
    }

    #[inline(always)]
    fn column<T>(&self, slot: usize, read: impl Fn(i64) -> T) -> Vec<Outcome<T>> {
        let cells = self.columns[slot][self.range.clone()].iter();
        cells.map(|&cell| if cell == MISSING { Err(Gap::Null) } else { Ok(read(cell)) }).collect()
    }

    fn term<W: Whole>(&self, term: &Term) -> Values<W> {
        match term {
            Term::Null => vec![Err(Gap::Null); self.range.len()],
            Term::Constant(number) => vec![Fraction::of_number(*number); self.range.len()],
            Term::Variable { slot, decimals } => {
                let unit = Number::power_of_ten(*decimals);
                self.column(*slot, |cell| Fraction(i128::from(cell).into(), unit.into()))
            }
            Term::Recoded { slot, places } => {
                self.column(*slot, |level| Fraction::whole(places[level as usize]))
            }
            Term::Truth(test) => {
                let truths = self.test::<W>(test).into_iter();
                truths.map(|it| it.map(|truth| Fraction::whole(truth.into()))).collect()
            }
            Term::Unary(operation, term) => unary(*operation, self.term(term)),
            Term::Binary(operation, sides) => {
                binary(*operation, self.term(&sides[0]), &self.term(&sides[1]))
            }
            Term::Case(branches, otherwise) => {
                let mut values = self.term(otherwise);
                for (test, term) in branches.iter().rev() {
                    let choices = self.test::<W>(test).into_iter().zip(self.term(term));
                    for (value, choice) in values.iter_mut().zip(choices) {
                        match choice {
                            (Ok(true), chosen) => *value = chosen,
                            (Ok(false) | Err(Gap::Null), _) => {}
                            (Err(gap), _) => *value = Err(gap),
                        }
                    }
                }
                values
            }
        }
    }

    fn test<W: Whole>(&self, test: &Test) -> Vec<Outcome<bool>> {
        match test {
            Test::Plain(comparison, slot, constant) => {
                self.column(*slot, |cell| comparison.holds(cell.cmp(constant)))
            }
            Test::Compare(comparison, sides) => {
                let (left, right) = (self.term::<W>(&sides[0]), self.term(&sides[1]));
                let holds = |(a, b)| both(a, b, Fraction::compare).map(|it| comparison.holds(it));
                left.iter().zip(&right).map(holds).collect()
            }
            Test::IsNull(term) => {
                let is_null = |value| match value {
                    Err(Gap::Null) => Ok(true),
                    other => Result::map(other, |_| false),
                };
                self.term::<W>(term).into_iter().map(is_null).collect()
            }
            Test::Not(test) => {
                self.test::<W>(test).into_iter().map(|it| it.map(|it| !it)).collect()
            }
            Test::Join { decisive, tests } => {
                let mut truths = vec![Ok(!decisive); self.range.len()];
                for test in tests {
                    for (truth, next) in truths.iter_mut().zip(self.test::<W>(test)) {
                        let is_decided = (*truth == Ok(*decisive)) | (next == Ok(*decisive));
                        *truth = if is_decided { Ok(*decisive) } else { next.max(*truth) };
                    }
                }
                truths
            }
        }
    }
}

#[inline(always)]
fn both<A, T>(a: &Outcome<A>, b: &Outcome<A>, work: impl Fn(&A, &A) -> Outcome<T>) -> Outcome<T> {
    match (a, b) {
        (Ok(a), Ok(b)) => work(a, b),
        (Err(a), Err(b)) => Err(*a.max(b)),
        (Err(gap), _) | (_, Err(gap)) => Err(*gap),
    }
}

fn unary<W: Whole>(operation: Unary, mut values: Values<W>) -> Values<W> {
    for value in &mut values {
        let Ok(it) = value else { continue };
        *value = match operation {
            Unary::Negate => Ok(it.negated()),
            Unary::Abs => Ok(Fraction(it.0.abs(), it.1.clone())),
            Unary::Floor => Ok(it.floor()),
            Unary::Ceil => Ok(it.negated().floor().negated()),
            Unary::Ln => it.ln(),
            Unary::Sqrt => it.sqrt(),
            Unary::Power(exponent) => it.power(exponent),
        };
    }
    values
}

fn binary<W: Whole>(operation: Binary, mut left: Values<W>, right: &Values<W>) -> Values<W> {
    let pairs = left.iter_mut().zip(right);
    match operation {
        Binary::Add => pairs.for_each(|(a, b)| *a = both(a, b, Fraction::add)),
        Binary::Subtract => pairs.for_each(|(a, b)| *a = both(a, b, |a, b| a.add(&b.negated()))),
        Binary::Multiply => pairs.for_each(|(a, b)| *a = both(a, b, Fraction::multiply)),
        Binary::Divide => {
            pairs.for_each(|(a, b)| *a = both(a, b, |a, b| a.multiply(&b.inverse()?)))
        }
        Binary::Coalesce => {
            pairs.filter(|(a, _)| matches!(a, Err(Gap::Null))).for_each(|(a, b)| *a = b.clone());
        }
        Binary::Least => pairs.for_each(|(a, b)| *a = extreme(a, b, Ordering::Less)),
        Binary::Greatest => pairs.for_each(|(a, b)| *a = extreme(a, b, Ordering::Greater)),
    }
    left
}

fn extreme<W: Whole>(
    a: &Outcome<Fraction<W>>,
    b: &Outcome<Fraction<W>>,
    side: Ordering,
) -> Outcome<Fraction<W>> {
    match (a, b) {
        (Err(Gap::Null), other) | (other, Err(Gap::Null)) => other.clone(),
        _ => both(a, b, |a, b| Ok(if a.compare(b)? == side { a } else { b }.clone())),
    }
}
