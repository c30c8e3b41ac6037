//! Where a matrix's entries lie in its diagonals, and which moves carry each product to its row.
//!
//! A product has three stages. The vector is *spread* into copies, so that one diagonal does the
//! work of several. The diagonals meet it in baby and giant steps (Halevi and Shoup). A *fold* then
//! adds up the slots that belong to one row (the hybrid method of Juvekar, Vaikuntanathan and
//! Chandrakasan).

/// Costs, in products with a diagonal. Dividing a sum and splitting it into digits is a step.
const STEP: usize = 16;
/// A move on digits that are there already.
const MOVE: usize = 5;
/// What a further key must save to be worth its size.
const KEY: usize = 3;

/// A rotation to the left, and an exchange of the rows or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Move {
    pub(super) steps: i64,
    pub(super) swap: bool,
}

impl Move {
    pub(super) const STAY: Self = Self { steps: 0, swap: false };
    pub(super) const SWAP: Self = Self { steps: 0, swap: true };

    pub(super) fn right(steps: usize) -> Self {
        Self { steps: -(steps as i64), swap: false }
    }

    /// Where the value of `slot` lands, in rows of `row` slots.
    fn carry(self, slot: usize, row: usize) -> usize {
        let column = (slot as i64 - self.steps).rem_euclid(row as i64) as usize;
        column + if self.swap == (slot < row) { row } else { 0 }
    }

    fn cost(self) -> usize {
        let switches = usize::from(self.steps != 0) + usize::from(self.swap);
        switches * (MOVE + KEY) + switches.saturating_sub(1) * STEP
    }
}

/// The sum of one value's images under these moves, which share its digits.
pub(super) type Round = Vec<Move>;

/// The rounds that add up `count` images, `steps` apart. `count` is a power of two.
fn rounds(steps: i64, count: usize) -> Vec<Round> {
    // Four to a round halves the steps, and eight would take more in moves than it saves.
    let round = |bit: u32| {
        let multiples = 0..(count as i64 >> bit).min(4);
        multiples.map(|it| Move { steps: (it * steps) << bit, swap: false }).collect()
    };
    (0..count.ilog2()).step_by(2).map(round).collect()
}

/// Diagonal `giant * babies + baby` meets the spread vector once that has moved right by `baby`.
/// The product then moves right by `giant * babies`.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// The matrix's rows and columns.
    shape: [usize; 2],
    /// The length of a row of slots.
    row: usize,
    pub(super) spread: Vec<Round>,
    pub(super) babies: usize,
    pub(super) giants: usize,
    /// Whether each diagonal has a twin, for the vector with its rows exchanged.
    pub(super) crosses: bool,
    pub(super) fold: Vec<Round>,
    /// Slots this far apart are added up, if any are.
    period: Option<usize>,
}

impl Layout {
    /// The cheapest layout. Only a vector that is padded with zeros can be spread.
    pub(super) fn new(shape: [usize; 2], degree: usize, is_padded: bool) -> Self {
        let (row, period) = (degree / 2, shape[0].next_power_of_two());
        let copies = (0..=if is_padded { period.ilog2() } else { 0 }).map(|bit| 1 << bit);
        let choices = copies.flat_map(|copies| [(copies, false), (copies, true)]);
        let hybrids = choices.filter_map(|(copies, both)| Self::hybrid(shape, row, copies, both));
        // A fold leaves partial sums, which a later move would have to clear at a cost in noise.
        let price = |it: &Self| it.cost() * if it.is_clean() { 2 } else { 3 };
        let band = Self::band(shape, row);
        hybrids.min_by_key(price).filter(|it| price(it) < price(&band)).unwrap_or(band)
    }

    /// One diagonal for each distance between a row and a column. It serves any shape.
    fn band(shape: [usize; 2], row: usize) -> Self {
        let [height, width] = shape.map(|it| it.min(row));
        let back = Move { steps: width as i64 - 1, swap: false };
        let diagonals = (height + width - 1).min(row);
        Self {
            fold: if width > 1 && diagonals < row { vec![vec![back]] } else { Vec::new() },
            ..Self::plain(shape, row, diagonals, shape != [height, width])
        }
    }

    /// One diagonal for each `copies` rows of the matrix. With `both_rows`, half the copies lie in
    /// the second row of slots.
    fn hybrid(shape: [usize; 2], row: usize, copies: usize, both_rows: bool) -> Option<Self> {
        let (period, width) = (shape[0].next_power_of_two(), shape[1]);
        let (diagonals, to_a_row) = (period / copies, copies >> u32::from(both_rows));
        // Modulo the period, each copy starts where the diagonals of the one before it end.
        let stride = width.saturating_sub(diagonals).next_multiple_of(period) + diagonals;
        let length = to_a_row.checked_sub(1)? * stride + width;
        if period > row || (copies > 1 && length > row) {
            return None;
        }
        let shift = if both_rows { period / 2 } else { 0 };
        let blocks = (length + shift + diagonals - 1).div_ceil(period).next_power_of_two();
        let mut spread = rounds(-(stride as i64), to_a_row);
        spread
            .extend(both_rows.then(|| vec![Move::STAY, Move { swap: true, ..Move::right(shift) }]));
        let mut fold = rounds(period as i64, blocks.min(row / period));
        fold.extend((both_rows || width > row).then(|| vec![Move::STAY, Move::SWAP]));
        let period = (!fold.is_empty()).then_some(period);
        Some(Self { spread, fold, period, ..Self::plain(shape, row, diagonals, false) })
    }

    /// The cheapest split of `diagonals` into baby and giant steps, with no other stage.
    fn plain(shape: [usize; 2], row: usize, diagonals: usize, crosses: bool) -> Self {
        let split = |bit: u32| Self {
            shape,
            row,
            spread: Vec::new(),
            babies: 1 << bit,
            giants: diagonals.div_ceil(1 << bit),
            crosses,
            fold: Vec::new(),
            period: None,
        };
        let splits = (0..=diagonals.next_power_of_two().ilog2()).map(split);
        splits.min_by_key(Self::cost).expect("there is a split with no baby steps")
    }

    fn cost(&self) -> usize {
        let round = |moves: &Round| STEP + moves.iter().map(|it| it.cost()).sum::<usize>();
        let rounds: usize = self.spread.iter().chain(&self.fold).map(round).sum();
        let babies = self.halves() * (STEP + (self.babies - 1) * MOVE) + (self.babies - 1) * KEY;
        // Horner's rule takes every giant step with one key.
        let giants = (self.giants - 1) * (STEP + MOVE) + usize::from(self.giants > 1) * KEY;
        rounds + babies + giants + self.diagonals()
    }

    fn halves(&self) -> usize {
        1 + usize::from(self.crosses)
    }

    /// Whether the result's unused slots are zero.
    pub(super) fn is_clean(&self) -> bool {
        self.period.is_none()
    }

    pub(super) fn diagonals(&self) -> usize {
        self.giants * self.halves() * self.babies
    }

    /// The slots of one diagonal. They are counted by giant step, then by half, then by baby step.
    pub(super) fn diagonal(&self, index: usize, entry: impl Fn(usize, usize) -> i64) -> Vec<i64> {
        let (row, to_a_giant) = (self.row, self.halves() * self.babies);
        let swap = index % to_a_giant >= self.babies;
        let baby = Move { swap, ..Move::right(index % self.babies) };
        let giant = Move::right(index / to_a_giant * self.babies);
        let mut places: Vec<_> = (0..self.shape[1]).map(|column| (column, column)).collect();
        for round in &self.spread {
            let images = |&(column, slot): &(usize, usize)| {
                round.iter().map(move |it| (column, it.carry(slot, row)))
            };
            places = places.iter().flat_map(images).collect();
        }
        let mut values = vec![0; 2 * row];
        for (column, slot) in places {
            let slot = baby.carry(slot, row);
            let moved = giant.carry(slot, row);
            let result = match self.period {
                Some(period) => moved % period,
                None => self.fold.iter().flatten().fold(moved, |slot, it| it.carry(slot, row)),
            };
            if result < self.shape[0] {
                values[slot] = entry(result, column);
            }
        }
        values
    }
}
