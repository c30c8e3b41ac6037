//! An expression whose types have been checked.

use std::cmp::Ordering;

use quintet_table::Number;

/// A number, or what stands for one: a date's days, a level's place, or 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Null,
    Constant(Number),
    Variable {
        slot: usize,
        decimals: u32,
    },
    /// The place that each level of a variable has among other levels.
    Recoded {
        slot: usize,
        places: Vec<i64>,
    },
    Truth(Box<Test>),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
    Case(Vec<(Test, Term)>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Abs,
    Floor,
    Ceil,
    Ln,
    Sqrt,
    Power(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// These three pass over a side that is missing.
    Coalesce,
    Least,
    Greatest,
}

/// True, false or unknown.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    /// A variable against a constant, which needs no fractions.
    Plain(Comparison, usize, i64),
    Compare(Comparison, Box<[Term; 2]>),
    IsNull(Box<Term>),
    Not(Box<Test>),
    /// `AND` if one false test decides, and `OR` if a true one does.
    Join {
        decisive: bool,
        tests: Vec<Test>,
    },
}

/// Whether it holds of a left side that is less, equal or greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparison(pub(super) [bool; 3]);

impl Comparison {
    pub(super) const LESS: Self = Self([true, false, false]);
    pub(super) const AT_MOST: Self = Self([true, true, false]);
    pub(super) const EQUAL: Self = Self([false, true, false]);
    pub(super) const UNEQUAL: Self = Self([true, false, true]);
    pub(super) const AT_LEAST: Self = Self([false, true, true]);
    pub(super) const GREATER: Self = Self([false, false, true]);

    #[inline(always)]
    pub(super) fn holds(self, order: Ordering) -> bool {
        self.0[(order as i8 + 1) as usize]
    }

    pub(super) fn needs_order(self) -> bool {
        self.0[0] != self.0[2]
    }
}

impl Term {
    pub(super) fn whole(value: i64) -> Self {
        Self::Constant(Number::new(value.into(), 0))
    }

    pub(super) fn unary(self, operation: Unary) -> Self {
        match (operation, self) {
            (Unary::Negate, Self::Constant(it)) => {
                Self::Constant(Number::new(-it.digits, it.exponent))
            }
            (_, term) => Self::Unary(operation, Box::new(term)),
        }
    }

    pub(super) fn binary(self, operation: Binary, other: Self) -> Self {
        Self::Binary(operation, Box::new([self, other]))
    }

    pub(super) fn compared(self, comparison: Comparison, other: Self) -> Test {
        if let (&Self::Variable { slot, decimals }, Self::Constant(number)) = (&self, &other)
            && let Some(Ok(scaled)) = number.scaled(decimals).map(i64::try_from)
        {
            return Test::Plain(comparison, slot, scaled);
        }
        Test::Compare(comparison, Box::new([self, other]))
    }

    /// For a term that is 0 or 1.
    pub(super) fn into_test(self) -> Test {
        match self {
            Self::Truth(test) => *test,
            term => term.compared(Comparison::EQUAL, Self::whole(1)),
        }
    }
}

impl Test {
    pub(super) fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { Self::Not(Box::new(self)) } else { self }
    }

    /// False where this is unknown.
    pub(super) fn surely(self) -> Self {
        Term::Case(vec![(self, Term::whole(1))], Box::new(Term::whole(0))).into_test()
    }
}
