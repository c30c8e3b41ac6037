//! One invocation: which cases it covers, where its files go, and its CSV.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// Repeats a comparison this many times, and prints each row from its median run.
const RUNS: &str = "QUINTET_RUNS";

struct Row {
    case: String,
    threads: usize,
    ours: f64,
    peer: String,
    theirs: f64,
}

impl Row {
    fn speedup(&self) -> f64 {
        self.theirs / self.ours
    }
}

pub(super) struct Run {
    scratch: PathBuf,
    filters: Vec<String>,
    cases: Vec<String>,
    header_printed: bool,
    /// The rows so far, while a comparison is being repeated.
    held: Option<Vec<Row>>,
}

impl Run {
    pub(super) fn new(scratch: PathBuf, filters: Vec<String>) -> Self {
        Self { scratch, filters, cases: Vec::new(), header_printed: false, held: None }
    }

    /// Runs `compare` as often as the environment asks, which by default is once.
    pub(super) fn repeat(&mut self, compare: fn(&mut Self) -> Result<()>) -> Result<()> {
        let Ok(runs) = std::env::var(RUNS) else { return compare(self) };
        let runs: NonZeroUsize =
            runs.parse().with_context(|| format!("{RUNS} must be 1 or more, not {runs:?}"))?;
        self.held = Some(Vec::new());
        (0..runs.get()).try_for_each(|_| compare(self))?;
        for rows in by_speedup(self.held.take().unwrap_or_default()) {
            // Of two middle runs, the one that is worse for us.
            let median = &rows[(rows.len() - 1) / 2];
            let all: Vec<_> = rows.iter().map(Row::speedup).collect();
            eprintln!("{} beside {}: {all:.2?}", median.case, median.peer);
            self.write(median)?;
        }
        Ok(())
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
        let row = Row { case: case.to_owned(), threads, ours, peer: peer.to_owned(), theirs };
        let Some(held) = &mut self.held else { return self.write(&row) };
        held.push(row);
        Ok(())
    }

    fn write(&mut self, row: &Row) -> Result<()> {
        let Row { case, threads, ours, peer, theirs } = row;
        let mut out = std::io::stdout();
        if !std::mem::replace(&mut self.header_printed, true) {
            writeln!(out, "case,threads,ours_seconds,peer,peer_seconds,speedup")?;
        }
        Ok(writeln!(out, "{case},{threads},{ours:.9},{peer},{theirs:.9},{:.3}", row.speedup())?)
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

/// The rows of each case and peer, in order of first appearance, and sorted within.
fn by_speedup(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let mut groups: Vec<Vec<Row>> = Vec::new();
    for row in rows {
        match groups.iter_mut().find(|it| it[0].case == row.case && it[0].peer == row.peer) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups.iter_mut().for_each(|rows| rows.sort_by(|a, b| a.speedup().total_cmp(&b.speedup())));
    groups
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
    fn repeated_rows_are_grouped_by_case_and_peer() {
        let rows = [("b", "x", 3.0), ("b", "y", 9.0), ("a", "x", 5.0), ("b", "x", 2.0)].map(
            |(case, peer, theirs)| Row {
                case: case.into(),
                threads: 1,
                ours: 1.0,
                peer: peer.into(),
                theirs,
            },
        );
        let speedups = |rows: &Vec<Row>| rows.iter().map(Row::speedup).collect::<Vec<_>>();
        let groups: Vec<_> = by_speedup(rows.into()).iter().map(speedups).collect();
        assert_eq!(groups, [vec![2.0, 3.0], vec![9.0], vec![5.0]]);
    }

    #[test]
    fn a_filter_that_selects_nothing_lists_the_cases() {
        assert_eq!(
            select(&["mul", "add"]).unwrap_err().to_string(),
            "no case matches \"add\"; the cases are mul/4, mul/8, mul_wide/8"
        );
    }
}
