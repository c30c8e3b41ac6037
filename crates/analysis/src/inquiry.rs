//! The rounds of a study: first the guards' tests, then all analyses side by side.

use std::sync::Arc;

use crate::guard::{Gate, Ledger, check_binned};
use crate::method::{Method, share_rounds};
use crate::probe::Asking;
use crate::{
    Answer, Batch, Design, Error, Finding, Findings, Flaw, Load, Outlook, Pooled, Question, Tally,
    bins, kinds, limits, outlook,
};

/// What is known so far. Every party holds one, and all hold the same bits.
pub struct Inquiry {
    design: Arc<Design>,
    sites: usize,
    gate: Gate,
    ledger: Ledger,
    methods: Vec<Box<dyn Method>>,
    forecast: Vec<Load>,
    /// The gate's part of the question, or else the ledger's and then each method's.
    asked: Vec<Asking>,
    question: Option<Question>,
    opened: Vec<Pooled>,
    fault: Option<Error>,
}

impl Design {
    /// Finds the first flaw.
    pub fn check(&self) -> Result<(), Flaw> {
        Inquiry::unasked(self, 1, &[]).map(drop)
    }
}

impl Inquiry {
    /// Starts a study of this many tables.
    pub fn new(design: &Design, sites: usize) -> Result<Self, Flaw> {
        Self::with_sources(design, sites, &[])
    }

    /// The same, where `sources` lists for each variable those that it is derived from. The guard
    /// on overlaps then takes two variables with a common source, such as pounds and kilograms, as one.
    pub fn with_sources(
        design: &Design,
        sites: usize,
        sources: &[Vec<usize>],
    ) -> Result<Self, Flaw> {
        let mut inquiry = Self::unasked(design, sites, sources)?;
        inquiry.pass_gate();
        inquiry.pose();
        Ok(inquiry)
    }

    fn unasked(design: &Design, sites: usize, sources: &[Vec<usize>]) -> Result<Self, Flaw> {
        design.check_parts()?;
        if !(1..=limits::SITES).contains(&sites) {
            return Err(Flaw::new(format!("a study must have from 1 to {} tables", limits::SITES)));
        }
        let design = Arc::new(design.clone());
        let mut methods: Vec<_> =
            design.analyses.iter().map(|it| kinds::method(&design, it)).collect();
        let binned = methods.iter_mut().flat_map(|it| it.binnings()).map(|it| it.grid.variable);
        check_binned(&design, sources, binned)?;
        let gate = Gate::new(&design, methods.iter().map(|it| it.needs()).collect(), sources);
        let (ledger, rows) = (gate.ledger(), capacity(&design, sites));
        let later = methods
            .iter()
            .map(|it| it.forecast(rows))
            .fold(vec![ledger.ask().load(rows)], share_rounds);
        let forecast = [gate.forecast(), later].concat();
        outlook::check(&forecast)?;
        let (asked, question, fault) = (Vec::new(), None, None);
        Ok(Self {
            design,
            sites,
            gate,
            ledger,
            methods,
            forecast,
            asked,
            question,
            opened: Vec::new(),
            fault,
        })
    }

    /// The most that the study can open, for the sites to approve.
    pub fn outlook(&self) -> Outlook {
        let names = self.design.analyses.iter().map(|it| it.name.clone());
        Outlook {
            general: outlook::general(&self.design),
            analyses: names.zip(self.methods.iter().map(|it| it.opens())).collect(),
            rounds: self.forecast.clone(),
        }
    }

    /// What this round asks, or `None` when all is done.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// How many tables the study has.
    pub fn sites(&self) -> usize {
        self.sites
    }

    /// What each round has opened. A new inquiry that accepts these asks the same question.
    pub fn opened(&self) -> &[Pooled] {
        &self.opened
    }

    /// The totals of no rows, for this question.
    pub fn tally(&self) -> Tally {
        Tally::new(self.opened.len(), &self.asked)
    }

    /// Adds rows. A batch that breaks its contract makes [`answer`](Self::answer) fail.
    pub fn add(&self, tally: &mut Tally, batch: &Batch) {
        tally.add(self.opened.len(), &self.asked, &self.design, batch);
    }

    /// One site's answer, from the tally of all its rows.
    pub fn answer(&self, tally: Tally) -> Result<Answer, Error> {
        tally.answer(self.opened.len(), &self.asked, &self.design)
    }

    /// Takes what the round opened, and poses the next question. An answer of the wrong size or
    /// out of range changes nothing. After any other error, the study cannot go on.
    pub fn accept(&mut self, pooled: &Pooled) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let question = self.question.as_ref().ok_or(Error::WrongQuestion)?;
        if (pooled.small.len(), pooled.totals.len()) != (question.cells, question.totals.len()) {
            return Err(Error::WrongQuestion);
        }
        if !question.totals.iter().zip(&pooled.totals).all(|(range, total)| range.contains(total)) {
            return Err(Error::Inconsistent);
        }
        self.advance(pooled).inspect_err(|error| self.fault = Some(error.clone()))?;
        self.opened.push(pooled.clone());
        self.pose();
        Ok(())
    }

    fn advance(&mut self, pooled: &Pooled) -> Result<(), Error> {
        let (mut small, mut totals) = (&pooled.small[..], &pooled.totals[..]);
        let mut replies: Vec<_> =
            self.asked.iter().map(|it| it.replies(&mut small, &mut totals)).collect();
        if !self.gate.is_passed() {
            self.gate.accept(&self.design, &mut replies[0])?;
            self.pass_gate();
            return Ok(());
        }
        self.ledger.accept(&self.design, &mut replies[0])?;
        self.methods
            .iter_mut()
            .zip(&mut replies[1..])
            .try_for_each(|(it, replies)| it.accept(replies))?;
        bins::join(self.methods.iter_mut().flat_map(|it| it.binnings()));
        Ok(())
    }

    fn pass_gate(&mut self) {
        if self.gate.is_passed() {
            self.ledger = self.gate.ledger();
            self.methods
                .iter_mut()
                .zip(&self.gate.verdicts)
                .for_each(|(it, verdicts)| it.admit(verdicts));
        }
    }

    fn pose(&mut self) {
        self.asked = vec![if self.gate.is_passed() { self.ledger.ask() } else { self.gate.ask() }];
        for method in self.methods.iter().filter(|_| self.gate.is_passed()) {
            let mut asking = Asking::default();
            method.ask(&mut asking);
            self.asked.push(asking);
        }
        let rows = capacity(&self.design, self.sites);
        self.question = self.asked.iter().flat_map(Asking::probes).next().map(|_| Question {
            cells: self.asked.iter().map(Asking::cells).sum(),
            totals: self.asked.iter().flat_map(|it| it.ranges(rows)).collect(),
            purpose: outlook::purpose(&self.design, &self.asked[1..]),
        });
    }

    /// The figures, which are complete once there is no [`question`](Self::question).
    pub fn findings(&self) -> Findings {
        let design = &*self.design;
        let finding = |(at, method): (usize, &dyn Method)| {
            let is_shown = self.gate.verdicts[at].iter().any(Option::is_none);
            let (count, lost) =
                if is_shown { self.ledger.account(design, at) } else { Default::default() };
            Finding {
                name: design.analyses[at].name.clone(),
                condition: design.analyses[at].condition.map(|it| design.name(it).into()),
                method: method.method(),
                count,
                lost,
                withheld: self.gate.withheld(at),
                figures: method.figures(&self.ledger.missing[at]),
            }
        };
        Findings {
            sites: self.sites,
            min_cell: design.min_cell,
            rounds: self.opened.len(),
            rows: self.ledger.all_rows(),
            dropped: self.ledger.dropped,
            analyses: self.methods.iter().map(|it| &**it).enumerate().map(finding).collect(),
        }
    }
}

/// A site can check only its own rows against `max_rows`. Ranges leave room for every site to have
/// that many, so that too many in all are refused and never wrap around.
fn capacity(design: &Design, sites: usize) -> u64 {
    design.max_rows * sites as u64
}
