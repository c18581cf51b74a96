//! What the threads of a search have in common, and how one of them stops the rest.

use super::options::Cache;
use super::seat::Seat;
use super::table::TranspositionTable;
use crate::{Control, Error, Result};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Why the threads must come back.
pub(crate) enum Halt {
    Decided,
    Paused,
    Full,
    Failed(Error),
}

/// When a run is to end, if it has no answer by then.
#[derive(Clone, Copy)]
pub(crate) enum Pause {
    Never,
    /// A reading of the [`Control`]'s clock.
    AtTime(Duration),
    AtNodes(u64),
}

/// What the threads have in common during one run.
pub(crate) struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub seat: Seat,
    cache: &'a Mutex<Cache>,
    control: &'a Control,
    nodes: &'a AtomicU64,
    pause: Pause,
    halted: AtomicBool,
    reason: Mutex<Option<Halt>>,
}

impl<'a> Shared<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        seat: Seat,
        cache: &'a Mutex<Cache>,
        control: &'a Control,
        nodes: &'a AtomicU64,
        pause: Pause,
    ) -> Self {
        Self {
            table,
            seat,
            cache,
            control,
            nodes,
            pause,
            halted: AtomicBool::new(false),
            reason: Mutex::new(None),
        }
    }

    /// A run on the same table, that pauses after so many more positions.
    pub fn another_run(&self, nodes: u64) -> Self {
        let pause = Pause::AtNodes(self.nodes.load(Relaxed) + nodes);
        Self::new(
            self.table,
            self.seat,
            self.cache,
            self.control,
            self.nodes,
            pause,
        )
    }

    /// Why the run ended.
    pub fn into_reason(self) -> Option<Halt> {
        lock(&self.reason).take()
    }

    pub fn halt(&self, reason: Halt) {
        lock(&self.reason).get_or_insert(reason);
        self.halted.store(true, Relaxed);
    }

    pub fn halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    pub fn cache(&self) -> MutexGuard<'_, Cache> {
        lock(self.cache)
    }

    /// Counts a part whose moves are about to be made, and now and then looks at the clock.
    pub fn count_node(&self) -> Result<()> {
        let nodes = self.nodes.fetch_add(1, Relaxed);
        if nodes.is_multiple_of(64) {
            self.control.advance("positions searched", nodes, None)?;
            let is_due = match self.pause {
                Pause::Never => false,
                Pause::AtTime(time) => self.control.now() >= Some(time),
                Pause::AtNodes(most) => nodes >= most,
            };
            if is_due {
                self.halt(Halt::Paused);
            }
        }
        Ok(())
    }

    /// Fails if a list of so many options, of about `symbols` each, is too large to make.
    pub fn reserve_options(&self, options: f64, symbols: usize) -> Result<()> {
        if options < 1000.0 {
            return Ok(());
        }
        // Every thread holds such a list for each couple on its path.
        let bytes = options * (2.0 * symbols as f64 + 32.0) * 32.0;
        self.control
            .reserve(bytes, "listing the moves", "use a smaller position")?;
        self.control.check()
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
