//! The kinds of key switching that the planner tries, and their prices.

/// A way to switch keys.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// Primes to a digit.
    pub(super) group: usize,
    pub(super) special: usize,
    /// How many bits narrower than the others the special primes are, where bits are short.
    pub(super) discount: f64,
}

impl Shape {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let bare = [1, 2, 3].map(|group| Self { group, special: 0, discount: 0.0 });
        let special = [1, 2, 3, 4, 6, 8].into_iter().flat_map(|group| {
            [(group - 1, 0.0), (group, 0.0), (group, 5.0)].map(|(special, discount)| Self {
                group,
                special,
                discount,
            })
        });
        bare.into_iter().chain(special.filter(|shape| shape.special > 0))
    }

    /// Whether it adds the least noise for the bits that it takes. Such a shape gets furthest in a
    /// computation, so its refusal names the step that is truly out of reach.
    pub(super) fn is_quietest(self) -> bool {
        (self.group, self.special) == (1, 1)
    }

    /// What the planner minimises. Every ciphertext and operation pays for one more prime, so that
    /// must buy a much cheaper key switch: four times the share that it adds. A key that
    /// `is_shared` is also made and sent by every dealer, three times over, so its size counts.
    pub(super) fn price(self, levels: usize, is_shared: bool) -> u64 {
        let (rows, digits) = (levels + self.special, levels.div_ceil(self.group));
        // A transform counts five, and each pass over a row one.
        let switch = rows * (digits * (7 + self.group) + 2 * (6 + self.special));
        let making = if is_shared { 3 * 7 * rows * digits } else { 0 };
        (switch + making) as u64 * (levels as u64).pow(4)
    }
}
