//! A study among parties who share only a folder.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use quintet_study::{Error, Event, Fingerprint, Folder, Participant, Stage, Wait};

use super::{Listener, Plan, Publication};
use crate::errors::{of_study, shown};
use crate::source::Source;
use crate::{generator, host};

#[pyfunction]
pub(crate) fn init(
    py: Python<'_>,
    plan: &Plan,
    parties: Vec<String>,
    folder: PathBuf,
    listener: Py<PyAny>,
) -> PyResult<()> {
    let listener = Listener(listener.into());
    host::run(py, |host| {
        let (folder, mut rng) = (Folder::new(&folder), generator()?);
        let mut watch = |event: Event<'_>| listener.watch(host, event);
        quintet_study::init(&plan.0, &parties, &folder, &mut rng, &mut watch).map_err(of_study)
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    folder: PathBuf,
    name: String,
    state: PathBuf,
    table: Option<Py<Source>>,
    approve: Option<String>,
    wait: bool,
}

#[derive(Default, IntoPyObject)]
pub(crate) struct Turn {
    fingerprint: Option<String>,
    report: Option<Publication>,
    waiting: Option<String>,
    needs_approval: bool,
}

#[pyfunction]
pub(crate) fn run(py: Python<'_>, request: Request, listener: Py<PyAny>) -> PyResult<Turn> {
    let Request { folder, name, state, table, approve, wait } = request;
    let approved = approve.map(|it| it.parse::<Fingerprint>()).transpose();
    let approved = approved.map_err(|error| PyValueError::new_err(format!("approve: {error}")))?;
    let (folder, listener) = (Folder::new(&folder), Listener(listener.into()));
    host::run(py, |host| {
        let party = match &table {
            Some(it) => Participant::site(folder.clone(), &state, it.get().site(&name, host)),
            None => Participant::analyst(folder.clone(), &state, &name),
        };
        let mut party = approved.into_iter().fold(party, Participant::approve);
        let (mut turn, mut rng) = (Turn::default(), generator()?);
        let is_cancelled = || host.cancellation.is_cancelled();
        while !is_cancelled() {
            let stamp =
                wait.then(|| folder.stamp()).transpose().map_err(|it| of_study(it.into()))?;
            let outcome = party.run(&mut rng, &mut |event| match event {
                Event::Joined(fingerprint) => turn.fingerprint = Some(fingerprint.to_string()),
                other => listener.watch(host, other),
            });
            let awaited = match outcome {
                Ok(report) => {
                    let report = Some(Publication(report));
                    return Ok(Turn { report, fingerprint: turn.fingerprint, ..Turn::default() });
                }
                Err(Error::Waiting(awaited)) => awaited,
                Err(error) => return Err(of_study(error)),
            };
            let is_news = turn.waiting.replace(shown(&awaited)) != turn.waiting;
            turn.needs_approval = matches!(awaited, Wait::Approval(_));
            let Some(stamp) = stamp.filter(|_| awaited.is_for_files()) else { break };
            if is_news {
                listener.tell(host, "progress", awaited);
            }
            folder.await_change(&stamp, is_cancelled).map_err(|it| of_study(it.into()))?;
        }
        Ok(turn)
    })
}

#[derive(IntoPyObject)]
pub(crate) struct Status {
    text: String,
    title: String,
    parties: Vec<String>,
    awaited: Vec<String>,
    finished: bool,
}

#[pyfunction]
pub(crate) fn status(py: Python<'_>, folder: PathBuf) -> PyResult<Status> {
    let status = py.detach(|| quintet_study::status(&Folder::new(&folder))).map_err(of_study)?;
    let (text, quintet_study::Status { title, parties, stage, awaited, .. }) =
        (shown(&status), status);
    Ok(Status { text, title, parties, awaited, finished: stage == Stage::Finished })
}

#[pyfunction]
pub(crate) fn report(py: Python<'_>, state: PathBuf) -> PyResult<Publication> {
    py.detach(|| quintet_study::report(&state)).map(Publication).map_err(of_study)
}
