//! One invocation: which cases it covers, where its files go, and its CSV.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

pub(super) struct Run {
    scratch: PathBuf,
    filters: Vec<String>,
    cases: Vec<String>,
    header_printed: bool,
}

impl Run {
    pub(super) fn new(scratch: PathBuf, filters: Vec<String>) -> Self {
        Self { scratch, filters, cases: Vec::new(), header_printed: false }
    }

    /// A folder under the target directory, kept between runs.
    pub(super) fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Whether to run `case`. A comparison asks this about each of its cases.
    pub(super) fn selects(&mut self, case: &str) -> bool {
        if !self.cases.iter().any(|known| known == case) {
            self.cases.push(case.to_owned());
        }
        self.filters.is_empty() || self.filters.iter().any(|filter| matches(filter, case))
    }

    /// The same for a long case, which runs only when it is named in full.
    pub(super) fn selects_by_name(&mut self, case: &str) -> bool {
        self.selects(case) && self.filters.iter().any(|filter| filter == case)
    }

    pub(super) fn print_row(
        &mut self,
        case: &str,
        threads: usize,
        ours: f64,
        peer: &str,
        theirs: f64,
    ) -> Result<()> {
        let mut out = std::io::stdout();
        if !std::mem::replace(&mut self.header_printed, true) {
            writeln!(out, "case,threads,ours_seconds,peer,peer_seconds,speedup")?;
        }
        Ok(writeln!(out, "{case},{threads},{ours:.9},{peer},{theirs:.9},{:.3}", theirs / ours)?)
    }

    /// Fails if a filter selected nothing.
    pub(super) fn finish(self) -> Result<()> {
        for filter in &self.filters {
            if !self.cases.iter().any(|case| matches(filter, case)) {
                bail!("no case matches {filter:?}; the cases are {}", self.cases.join(", "));
            }
        }
        Ok(())
    }
}

fn matches(filter: &str, case: &str) -> bool {
    case == filter || case.split('/').any(|part| part == filter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select(filters: &[&str]) -> Result<Vec<&'static str>> {
        let mut run = Run::new(PathBuf::new(), filters.iter().map(|&f| f.to_owned()).collect());
        let mut cases = vec!["mul/4", "mul/8", "mul_wide/8"];
        cases.retain(|case| run.selects(case));
        run.finish().map(|()| cases)
    }

    #[test]
    fn a_filter_is_a_case_or_one_of_its_parts() {
        assert_eq!(select(&[]).unwrap().len(), 3);
        assert_eq!(select(&["mul"]).unwrap(), ["mul/4", "mul/8"]);
        assert_eq!(select(&["8"]).unwrap(), ["mul/8", "mul_wide/8"]);
        assert_eq!(select(&["mul/4", "mul_wide"]).unwrap(), ["mul/4", "mul_wide/8"]);
    }

    #[test]
    fn a_filter_that_selects_nothing_lists_the_cases() {
        assert_eq!(
            select(&["mul", "add"]).unwrap_err().to_string(),
            "no case matches \"add\"; the cases are mul/4, mul/8, mul_wide/8"
        );
    }
}
