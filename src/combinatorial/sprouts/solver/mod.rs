//! The solvers as users meet them, and the steps that the two have in common.

mod guides;
mod misere;
mod normal;
mod peer;

pub use misere::MisereSolver;
pub use normal::Solver;
pub use peer::{News, Peer};

use super::position::Position;
use super::position::land::Lands;
use super::search::engine::Engine;
use super::search::rules::Rules;
use super::search::shared::Pause;
use crate::combinatorial::Winner;
use crate::{Control, Error, Result};
use std::time::Duration;

/// The search runs at least this many times as long as the last save took, before the next.
const WORK_PER_SAVE: u32 = 20;

/// Before a proof, a search without the database may take this many positions for each of its results.
/// That takes about as long as reading them did.
const FRESH_NODES_PER_RESULT: u64 = 3;

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// [`Winner::First`] if the player to move wins.
    pub winner: Winner,
    /// The position that a winning move leaves. There is none if the player to move loses, or has
    /// won at misère play by having no move.
    pub winning_move: Option<Position>,
}

/// When the next save is due, by the clock of a [`Control`].
#[derive(Default)]
struct Schedule {
    interval: Duration,
    due: Option<Duration>,
}

impl Schedule {
    fn new(interval: Duration, control: &Control) -> Self {
        let due = control.now().and_then(|now| now.checked_add(interval));
        Self { interval, due }
    }
}

/// A search that stops now and then to save its work.
trait Resumable: Sized {
    type Rules: Rules;

    /// A solver with the same settings, that knows nothing yet.
    fn blank(&self, control: &Control) -> Self;
    fn engine(&mut self) -> &mut Engine<Self::Rules>;
    fn schedule(&mut self) -> &mut Schedule;
    fn save(&mut self) -> Result<()>;

    /// Whether `parts` and a heap are a win for the player to move.
    fn decide(&mut self, parts: &Lands, heap: u8) -> Result<bool> {
        loop {
            let due = self.schedule().due.map_or(Pause::Never, Pause::AtTime);
            if let Some(wins) = self.engine().decide(parts, heap, due)? {
                return Ok(wins);
            }
            let started = self.engine().control().now().unwrap_or_default();
            self.save()?;
            let now = self.engine().control().now().unwrap_or_default();
            let least = now.saturating_sub(started).saturating_mul(WORK_PER_SAVE);
            let schedule = self.schedule();
            schedule.due = now.checked_add(schedule.interval.max(least));
        }
    }

    /// Another solver that has solved `position` from nothing, if that is quick beside the size of the
    /// database. A database does not say which of its results were easy to prove, so a proof that is
    /// picked out of a needlessly large one comes out longer.
    fn solved_afresh(&mut self, position: &Position) -> Result<Option<Self>> {
        let nodes = FRESH_NODES_PER_RESULT * self.engine().trusted;
        if nodes == 0 || position.lives() == 0 {
            return Ok(None);
        }
        let control = self.engine().control().clone();
        let mut fresh = self.blank(&control.clone().with_max_memory(control.max_memory() / 4));
        let parts = fresh.engine().rules().parts(position);
        match parts.and_then(|parts| fresh.engine().decide(&parts, 0, Pause::AtNodes(nodes))) {
            Ok(Some(_)) => fresh.solution(position).map(|_| Some(fresh)),
            Ok(None) | Err(Error::Memory { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn solution(&mut self, position: &Position) -> Result<Solution> {
        let parts = self.engine().rules().parts(position)?;
        if !self.decide(&parts, 0)? {
            return Ok(Solution {
                winner: Winner::Second,
                winning_move: None,
            });
        }
        // The parts may have left out moves of the real position, and one of those is wanted.
        self.decide(&position.root(), 0)?;
        won(self.engine(), position)
    }
}

/// The solution of a position whose root the engine has found to be a win.
fn won(engine: &mut Engine<impl Rules>, position: &Position) -> Result<Solution> {
    let child = engine.views()[0].known_move(position, 0)?.ok_or_else(|| {
        Error::Check(format!(
            "the database is wrong: by its results {position} is a win, yet no move wins; \
             solve it again without the database"
        ))
    })?;
    Ok(Solution {
        winner: Winner::First,
        winning_move: Some(child),
    })
}

/// The failure of a proof whose search took something false on trust.
fn wrong_database(but: impl std::fmt::Display) -> Error {
    Error::Check(format!(
        "the database is wrong: {but}, but the moves say otherwise, so no proof was made; \
         solve it again without the database"
    ))
}
