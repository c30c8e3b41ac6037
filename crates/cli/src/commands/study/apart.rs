//! A study among parties who share only a folder.

use std::path::PathBuf;

use clap::Args;
use quintet_study::{Error, Event, Fingerprint, Folder, Participant, Site};

use super::{read_plan, tell};
use crate::commands::generator;
use crate::commands::layout::Layout;
use crate::commands::table::Stored;
use crate::exchange::take_turns;
use crate::failure::{About, Result};
use crate::terminal::{self, note, shown};

const FOLDER: &str = "The folder through which the parties exchange files";

/// Propose a study, by putting its plan and its parties in a shared folder
#[derive(Args)]
pub(crate) struct Init {
    /// The study's plan
    #[arg(value_name = "PLAN")]
    plan: PathBuf,

    /// Every site, and every analyst who has no table
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', required = true)]
    parties: Vec<String>,

    #[arg(long, value_name = "DIR", help = FOLDER)]
    folder: PathBuf,
}

impl Init {
    pub(super) fn run(&self) -> Result<()> {
        let (plan, folder) = (read_plan(&self.plan)?, Folder::new(&self.folder));
        let parties = Vec::from_iter(self.parties.iter().map(|it| it.trim()));
        quintet_study::init(&plan, &parties, &folder, &mut generator()?, &mut tell)?;
        note(format_args!(
            "The study is in {}. Each of {} now runs `quintet study run`",
            shown(&self.folder),
            parties.join(", ")
        ));
        Ok(())
    }
}

/// Do every step of one party that can be done now
#[derive(Args)]
#[command(after_help = "\
It exits with 0 once this party has the report, and with 3 while others are awaited. Running it \
again is always safe.")]
pub(crate) struct Run {
    #[arg(long, value_name = "DIR", help = FOLDER)]
    folder: PathBuf,

    /// Which of the parties you are
    #[arg(long = "as", value_name = "A")]
    name: String,

    /// This party's private folder, outside the shared one
    #[arg(long, value_name = "DIR")]
    state: PathBuf,

    /// This site's table, the same in every run; an analyst has none
    #[arg(long, value_name = "TABLE")]
    table: Option<PathBuf>,

    /// Accept the fingerprint that an earlier run printed, once all parties have seen the same
    #[arg(long, value_name = "FINGERPRINT")]
    approve: Option<Fingerprint>,

    /// Wait for the other parties' files, in place of exiting with status 3
    #[arg(long)]
    wait: bool,

    #[command(flatten)]
    layout: Layout,
}

impl Run {
    pub(super) fn run(&self) -> Result<()> {
        let (folder, name, mut rng) = (Folder::new(&self.folder), self.name.trim(), generator()?);
        let stored =
            self.table.as_ref().map(|path| Stored::open(path, &self.layout)).transpose()?;
        let party = match &stored {
            Some(it) => {
                Participant::site(folder.clone(), &self.state, Site::opened_by(name, || it.table()))
            }
            None => Participant::analyst(folder.clone(), &self.state, name),
        };
        let mut party = self.approve.into_iter().fold(party, Participant::approve);

        let mut printed = None;
        let mut watch = |event: Event<'_>| match event {
            Event::Joined(fingerprint) => {
                printed
                    .get_or_insert_with(|| terminal::print(&format!("fingerprint: {fingerprint}")));
            }
            other => tell(other),
        };
        take_turns(&folder, self.wait, || match (party.run(&mut rng, &mut watch), &self.table) {
            (Err(Error::Table { error, .. }), Some(path)) => Err(error).about(path),
            (outcome, _) => Ok(outcome?),
        })?;
        let state = shown(&self.state);
        note(format_args!("The study is finished: see `quintet study report --state {state}`"));
        printed.unwrap_or(Ok(()))
    }
}

/// Say which round a study is in, and who is awaited
#[derive(Args)]
pub(crate) struct Status {
    #[arg(long, value_name = "DIR", help = FOLDER)]
    folder: PathBuf,
}

impl Status {
    pub(super) fn run(&self) -> Result<()> {
        terminal::print(&quintet_study::status(&Folder::new(&self.folder))?.to_string())
    }
}
