//! The sums over all rows from which every figure follows.

use std::collections::BTreeSet;

use bv_rlwe::Interval;

use crate::{Job, Schema};

/// A quantity that each row has, from the column at the given index. It is zero in a row where
/// that cell is missing, in the slots that pad a chunk, and in every group but the row's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Factor {
    /// The scaled value less its column's centre. Owners encrypt it.
    Value(usize),
    /// One where the cell is present. Owners encrypt it.
    Mask(usize),
    /// The value squared. The server computes it.
    Square(usize),
    /// One in the row's group. Owners encrypt it once for all groups, with each group's count for
    /// the chunk in a slot of its own, and the server picks that slot out at the end.
    Member,
    /// The line of the table that the row is on. Owners encrypt it once for all groups.
    Line,
}

impl Factor {
    /// What an owner must send for the server to have this factor.
    pub(crate) fn source(self) -> Self {
        match self {
            Self::Square(column) => Self::Value(column),
            sent => sent,
        }
    }

    /// The same kind of factor, with the number of its column's block of eight for the column.
    pub(crate) fn block(self) -> Self {
        match self {
            Self::Value(column) => Self::Value(column / 8),
            Self::Mask(column) => Self::Mask(column / 8),
            Self::Square(column) => Self::Square(column / 8),
            shared => shared,
        }
    }

    /// Whether one ciphertext serves all groups.
    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Self::Member | Self::Line)
    }

    /// Picking out a slot adds no more noise than a product does.
    fn degree(self) -> u32 {
        if matches!(self, Self::Square(_) | Self::Member) { 2 } else { 1 }
    }

    pub(crate) fn range(self, schema: &Schema) -> Interval {
        match self {
            Self::Mask(_) | Self::Member => Interval::new(0, 1),
            Self::Line => Interval::new(1, schema.max_line()),
            Self::Square(column) => Self::Value(column).range(schema).squared(),
            Self::Value(column) => {
                let column = &schema.columns()[column];
                let (min, max) = column.scaled_range().into_inner();
                Interval::new(min - column.centre(), max - column.centre())
            }
        }
    }
}

/// The sum over all rows of one factor, or of the product of two. Stored files list totals in the
/// order of this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Term(pub(crate) Factor, pub(crate) Option<Factor>);

impl Term {
    /// Every term that `job` needs.
    pub(crate) fn all(schema: &Schema, job: Job) -> BTreeSet<Self> {
        let columns = 0..schema.columns().len();
        let mut terms = BTreeSet::new();
        for (a, b) in columns.clone().flat_map(|a| columns.clone().map(move |b| (a, b))) {
            if a == b || job.includes(Job::Covariance) {
                terms.extend(Self::count(schema, a, b));
                terms.insert(Self::sum(schema, a, b));
                if job.includes(Job::Variance) {
                    terms.extend([Self::squares(schema, a, b), Self::products(a, b)]);
                }
            }
        }
        terms
    }

    /// The rows in which columns `a` and `b` are both present, or `None` if that is the public
    /// number of rows.
    pub(crate) fn count(schema: &Schema, a: usize, b: usize) -> Option<Self> {
        let (a, b) = (a.min(b), a.max(b));
        match (mask(schema, a), other_mask(schema, a, b)) {
            (Some(first), second) => Some(Self(first, second)),
            (None, Some(second)) => Some(Self(second, None)),
            (None, None) => schema.groups().map(|_| Self(Factor::Member, None)),
        }
    }

    /// The values of `a` in the rows where `b` is present.
    pub(crate) fn sum(schema: &Schema, a: usize, b: usize) -> Self {
        Self(Factor::Value(a), other_mask(schema, a, b))
    }

    /// The squares of `a` in the rows where `b` is present.
    pub(crate) fn squares(schema: &Schema, a: usize, b: usize) -> Self {
        match other_mask(schema, a, b) {
            Some(mask) => Self(Factor::Square(a), Some(mask)),
            None => Self::products(a, a),
        }
    }

    /// The products of `a` and `b`.
    pub(crate) fn products(a: usize, b: usize) -> Self {
        Self(Factor::Value(a.min(b)), Some(Factor::Value(a.max(b))))
    }

    pub(crate) fn factors(self) -> impl Iterator<Item = Factor> {
        [self.0].into_iter().chain(self.1)
    }

    /// How many fresh ciphertexts have a product whose noise covers the term's.
    pub(crate) fn degree(self) -> u32 {
        self.factors().map(Factor::degree).sum()
    }

    /// Every value that the term can take over at most `rows` rows.
    pub(crate) fn range(self, schema: &Schema, rows: u64) -> Interval {
        let first = self.0.range(schema);
        let one_row = match self.1 {
            None => first,
            Some(second) if second == self.0 => first.squared(),
            Some(second) => &first * &second.range(schema),
        };
        one_row.times(rows)
    }
}

fn mask(schema: &Schema, column: usize) -> Option<Factor> {
    schema.columns()[column].allows_missing().then_some(Factor::Mask(column))
}

/// A column's own mask changes none of its factors, so only another's is needed.
fn other_mask(schema: &Schema, own: usize, other: usize) -> Option<Factor> {
    mask(schema, other).filter(|_| own != other)
}
