//! One thread's use of an engine, between the searches that all threads share.

use super::network::{Features, exp2};
use super::options::OptionsBuilder;
use super::rules::Rules;
use super::shared::{Halt, Shared};
use super::status::PER_COUNTER;
use super::table::{self, TranspositionTable};
use super::worker::Worker;
use crate::Result;
use crate::combinatorial::sprouts::position::Position;
use crate::combinatorial::sprouts::position::land::{Lands, Symbol};

/// A search that takes more positions than this is worth sharing among the threads.
const ALONE_NODES: u64 = 2000;

pub(crate) struct View<'a, R> {
    pub table: &'a TranspositionTable,
    pub worker: &'a mut Worker<R>,
    shared: Shared<'a>,
    features: Features,
}

impl<'a, R: Rules> View<'a, R> {
    pub(super) fn new(shared: Shared<'a>, worker: &'a mut Worker<R>) -> Self {
        Self {
            table: shared.table,
            worker,
            shared,
            features: Features::default(),
        }
    }

    /// Whether `parts` and a heap are a win for the player to move; `None` if that takes a long search,
    /// or more room than the table has now.
    pub fn decide(&mut self, parts: &Lands, heap: u8) -> Result<Option<bool>> {
        let shared = self.shared.another_run(ALONE_NODES);
        let wins = self.worker.decide(&shared, parts, heap);
        match shared.into_reason() {
            Some(Halt::Failed(error)) => Err(error),
            _ => Ok(wins),
        }
    }

    /// The first move that the nimbers in the table show to leave this nimber.
    pub fn known_move(&mut self, position: &Position, nimber: u8) -> Result<Option<Position>> {
        let mut builder = OptionsBuilder::default();
        for child in position.children() {
            let parts = self.worker.rules.parts(&child)?;
            if builder.add(&parts, self.table, nimber).is_break() {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// A guess at the work to prove that a part has this nimber, from its shape and from the work
    /// that the search did on it under the string `key`.
    pub fn cost_under(&mut self, part: &[Symbol], key: &[Symbol], nimber: u8) -> f32 {
        let record = self.table.find(key, table::hash(key));
        let work = record.map_or(0, |record| self.table.work(record));
        self.features.clear();
        let shape = self.worker.rules.describe(part, &mut self.features);
        exp2(shape.min(100.0))
            * (1.0 + PER_COUNTER * f32::from(nimber))
            * (1.0 + work as f32).sqrt().sqrt()
    }
}
