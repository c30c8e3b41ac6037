use std::fmt;

/// How hard a parameter set is to break, by the cheapest attack known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Security {
    bits: f64,
    attack: &'static str,
}

impl Security {
    /// A rating of 2^`bits` steps, set by `attack`.
    pub fn new(bits: f64, attack: &'static str) -> Self {
        Self { bits, attack }
    }

    /// The base-2 logarithm of the attack's estimated cost.
    pub fn bits(&self) -> f64 {
        self.bits
    }

    /// The name of the attack that limits the rating.
    pub fn attack(&self) -> &'static str {
        self.attack
    }
}

impl fmt::Display for Security {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bits ({})", self.bits.floor(), self.attack)
    }
}
