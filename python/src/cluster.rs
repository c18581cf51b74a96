//! What `ralo.cluster` needs: a shared Sprouts search, its database, and the joining of a sweep.

use crate::errors::exception;
use crate::figure::Figure;
use crate::job::{Limits, lock};
use crate::values::{json, text};
use indexmap::IndexMap;
use pyo3::prelude::*;
use ralo::cli::embedded;
use ralo::combinatorial::sprouts::{self, News, Position};
use ralo::files::{Output, Source, read_nimbers, write_nimbers, write_variation};
use ralo::lab::{Variant, Variation, Vary};
use ralo::model::{Goal, Value};
use ralo::{Error, Result};
use std::path::PathBuf;
use std::sync::Mutex;

#[pyclass(frozen, module = "ralo._native")]
pub struct Peer(Mutex<sprouts::Peer>);

/// The winner, and the position that a winning move leaves.
type Solved = (String, Option<String>);

#[pymethods]
impl Peer {
    #[new]
    fn new(py: Python<'_>, spots: u32, seat: (usize, usize), limits: &Limits) -> PyResult<Self> {
        limits.run(py, |control| {
            let peer = sprouts::Peer::new(&Position::spots(spots)?, control);
            Ok(Self(peer.with_seat(seat.0, seat.1).into()))
        })
    }

    /// Hears `news`, and searches about `nodes` positions away from `paths`. It gives all its nodes so
    /// far, its results, its news, its path, and the answer if it has one.
    fn search(
        &self,
        py: Python<'_>,
        news: &str,
        paths: Option<&str>,
        nodes: u64,
        limits: &Limits,
    ) -> PyResult<(u64, String, String, String, Option<Solved>)> {
        limits.run(py, |_| {
            let peer = &mut *lock(&self.0);
            peer.hear(news)?;
            paths.map_or(Ok(()), |paths| peer.avoid(paths))?;
            let solved = peer.search(nodes)?.map(|solution| {
                let child = solution.winning_move.map(|child| child.to_string());
                (solution.winner.to_string(), child)
            });
            let News {
                results,
                shared,
                path,
            } = peer.news();
            Ok((peer.nodes(), results, shared, path, solved))
        })
    }
}

/// A database's text, once it has been checked as the command would. There may be no file yet.
#[pyfunction]
pub fn database(py: Python<'_>, path: PathBuf, limits: &Limits) -> PyResult<String> {
    limits.run(py, |control| {
        let source = path
            .exists()
            .then(|| Source::open(&path, control))
            .transpose()?;
        let database = source
            .map(|source| read_nimbers(&source, control))
            .transpose()?;
        text(|out| write_nimbers(&database.unwrap_or_default(), out))
    })
}

/// Fails if a file could not be written.
#[pyfunction]
pub fn check_output(path: PathBuf) -> PyResult<()> {
    Output::prepare(path).map(drop).map_err(exception)
}

fn combinations(varied: &[String]) -> Result<Vec<IndexMap<String, Value>>> {
    let varied = varied.iter().map(|text| text.parse());
    Vary::combinations(&varied.collect::<Result<Vec<_>>>()?)
}

/// Each setting of a sweep, with its values as they would be typed.
#[pyfunction]
pub fn split_sweep(varied: Vec<String>) -> PyResult<Vec<Vec<(String, String)>>> {
    let typed = |(name, value): (String, Value)| (name, value.literal());
    let settings = combinations(&varied).map_err(exception)?.into_iter();
    Ok(settings
        .map(|setting| setting.into_iter().map(typed).collect())
        .collect())
}

/// The sweep whose settings have these `values` by seat: its JSON, words, CSV and plot.
#[pyfunction]
pub fn join_sweep(
    py: Python<'_>,
    varied: Vec<String>,
    heading: (String, String, Vec<String>),
    values: Vec<Vec<f64>>,
    limits: &Limits,
) -> PyResult<(String, String, String, Figure)> {
    let (title, goal, strategies) = heading;
    let goal = match &*goal {
        "most" => Goal::Most,
        "fewest" => Goal::Fewest,
        _ => Goal::Win,
    };
    limits.run(py, |control| {
        let settings = combinations(&varied)?;
        if settings.len() != values.len() {
            return Err(Error::Check("a sweep has lost some of its rows".to_owned()));
        }
        let options = settings[0].keys().cloned().collect();
        let rows = settings
            .into_iter()
            .zip(values)
            .map(|(settings, values)| Variant::new(settings, values));
        let found = Variation::of(title, goal, options, strategies, rows.collect());
        let table = text(|out| write_variation(&found, out, control))?;
        let (json, words) = (json(&found)?, embedded::sweep_in_words(&found));
        Ok((
            json,
            words,
            table,
            Figure::new(move |style| style.variation(&found)),
        ))
    })
}
