//! The switch that caps every crate's vector kernels.

use std::sync::LazyLock;

use crate::{Error, Result};

const VARIABLE: &str = "QUINTET_KERNELS";

/// The kinds of kernel, from the plainest. All give the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kernels {
    /// No vector instructions of our own.
    Plain,
    /// Vectors of 256 bits.
    Avx2,
    /// Vectors of 512 bits, with IFMA where the processor has it.
    Avx512,
}

impl Kernels {
    /// The widest kind that `QUINTET_KERNELS` allows, which by default is any.
    pub fn from_environment() -> Result<Self> {
        Self::parse(&std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy())
    }

    fn parse(value: &str) -> Result<Self> {
        match &*value.trim().to_lowercase() {
            "plain" => Ok(Self::Plain),
            "avx2" => Ok(Self::Avx2),
            "avx512" | "" => Ok(Self::Avx512),
            _ => Err(Error::InvalidParameters(format!(
                "{VARIABLE} must be plain, avx2 or avx512, not {value:?}"
            ))),
        }
    }

    /// Whether this kind may run, if the processor has it. An unknown cap allows the plain kind only.
    #[inline]
    pub fn is_allowed(self) -> bool {
        static CAP: LazyLock<Kernels> =
            LazyLock::new(|| Kernels::from_environment().unwrap_or(Kernels::Plain));
        self <= *CAP
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_caps_the_kinds_above_it() {
        let caps = ["plain", " AVX2", "avx512", ""].map(|name| Kernels::parse(name).unwrap());
        assert_eq!(caps.map(|cap| Kernels::Avx2 <= cap), [false, true, true, true]);
        assert_eq!(caps.map(|cap| Kernels::Avx512 <= cap), [false, false, true, true]);
        assert!(Kernels::parse("1").unwrap_err().to_string().contains("plain, avx2 or avx512"));
    }
}
