use std::cell::OnceCell;

use bv_rlwe::{Builder, BvRlwe, Error, KeyUse, Rehearsal};
use pyo3::prelude::*;

use super::{Evaluator, Scheme};
use crate::errors::{SchemeError, of_scheme};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Outline {
    inputs: Option<(i64, i64)>,
    modulus: Option<u64>,
    results: Option<(i64, i64)>,
    slots: Option<usize>,
    depth: u32,
    terms: u64,
    rotations: Vec<i64>,
    rerandomize: bool,
    security: u32,
}

impl Outline {
    fn builder(&self) -> Builder {
        let mut it = BvRlwe::builder().depth(self.depth).terms(self.terms).security(self.security);
        it = self.inputs.into_iter().fold(it, |it, (low, high)| it.inputs(low..=high));
        it = self.results.into_iter().fold(it, |it, (low, high)| it.results(low..=high));
        it = self.modulus.into_iter().fold(it, Builder::modulus);
        it = self.slots.into_iter().fold(it, Builder::slots);
        it = self.rotations.iter().fold(it, |it, &steps| it.key(KeyUse::Rotate(steps)));
        if self.rerandomize { it.rerandomize() } else { it }
    }
}

/// `rehearse` is called with each candidate's rehearsal.
#[pyfunction]
pub(crate) fn plan(py: Python<'_>, outline: Outline, rehearse: Py<PyAny>) -> PyResult<Scheme> {
    py.detach(|| {
        // Anything but a refusal, Ctrl-C included, fails every later candidate at once.
        let raised = OnceCell::new();
        let planned = outline.builder().build_for(|rehearsal| {
            if raised.get().is_none() {
                match Python::attach(|py| attempt(&rehearse, py, rehearsal)) {
                    Ok(outcome) => return outcome,
                    Err(error) => drop(raised.set(error)),
                }
            }
            Err(Error::InvalidParameters("the computation raised an exception".into()))
        });
        raised.into_inner().map_or(Ok(()), Err)?;
        planned.map(Scheme).map_err(|error| of_scheme(&error))
    })
}

fn attempt(
    rehearse: &Py<PyAny>,
    py: Python<'_>,
    rehearsal: &Rehearsal,
) -> PyResult<bv_rlwe::Result<()>> {
    let evaluator = Py::new(py, Evaluator::rehearsing(rehearsal.clone()))?;
    match rehearse.call1(py, (&evaluator,)) {
        Ok(_) => Ok(Ok(())),
        Err(error) if error.is_instance_of::<SchemeError>(py) => {
            evaluator.get().replace_refusal(None).map(Err).ok_or(error)
        }
        Err(error) => Err(error),
    }
}
