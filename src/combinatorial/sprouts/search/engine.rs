//! Runs the search on every thread, and tends its memory.
//!
//! The threads search the same root through one table, and keep apart because an option looks harder
//! while another thread is at work on it. When the table is full they all come back, it is grown or
//! its garbage is collected, and they set out again: all that they had learnt is in the table.

use super::evaluator::Evaluator;
use super::journal::Journal;
use super::options::Cache;
use super::rules::Rules;
use super::seat::Seat;
use super::shared::{Halt, Pause, Shared, lock};
use super::table::{self, Record, TranspositionTable};
use super::view::View;
use super::worker::Worker;
use crate::combinatorial::sprouts::position::land::{Lands, Symbol};
use crate::{Control, Error, Result};
use crossbeam_utils::CachePadded;
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The shares of the memory limit for the table, for lists of options and for the networks. The
/// rest is left for pendants or misère trees, and for the copy that is made to save a database.
const TABLE_SHARE: f64 = 0.55;
const CACHE_SHARE: f64 = 0.1;
const NETWORK_SHARE: f64 = 0.04;
/// Lists of options get no more than this, or a quarter of what the table has, whatever the limit.
const CACHE_BYTES: usize = 256 << 20;
/// A search that solves nothing over this many collections is taken to be going round for ever.
/// It often recovers from a few, because what it keeps and what it has learnt change its order.
const MOST_STALLED: u32 = 32;

pub(crate) struct Engine<R> {
    pub table: TranspositionTable,
    pub seat: Seat,
    cache: Mutex<Cache>,
    workers: Vec<CachePadded<Worker<R>>>,
    rules: Box<dyn Fn() -> R + Send>,
    control: Control,
    nodes: AtomicU64,
    /// How many results have been taken on trust.
    pub trusted: u64,
    /// How many lands were solved at the last collection, and at how many in a row it has been so.
    stalled: (u64, u32),
}

impl<R: Rules> Engine<R> {
    /// `rules` makes each thread's copy of the rules.
    pub fn new(control: &Control, rules: impl Fn() -> R + Send + 'static) -> Self {
        let table = TranspositionTable::new(control.max_memory() as f64 * TABLE_SHARE, R::REPEATS);
        let mut engine = Self {
            cache: Mutex::new(cache_for(&table, control)),
            table,
            seat: Seat::ALONE,
            workers: Vec::new(),
            rules: Box::new(rules),
            control: control.clone(),
            nodes: AtomicU64::new(0),
            trusted: 0,
            stalled: (0, 0),
        };
        engine.resize_workers();
        engine
    }

    /// Sees to it that there is a worker for each thread.
    fn resize_workers(&mut self) {
        let threads = rayon::current_num_threads();
        let bytes = self.control.max_memory() as f64 * NETWORK_SHARE / threads as f64;
        self.workers.truncate(threads);
        for seed in self.workers.len()..threads {
            self.workers.push(CachePadded::new(Worker::new(
                (self.rules)(),
                Evaluator::new(bytes as usize, seed as u64),
            )));
        }
    }

    pub fn rules(&mut self) -> &mut R {
        &mut self.workers[0].rules
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// A view of the table for each thread, with that thread's rules.
    pub fn views(&mut self) -> Vec<View<'_, R>> {
        self.resize_workers();
        let (table, cache, control) = (&self.table, &self.cache, &self.control);
        let shared = || Shared::new(table, self.seat, cache, control, &self.nodes, Pause::Never);
        let workers = self.workers.iter_mut();
        workers.map(|worker| View::new(shared(), worker)).collect()
    }

    /// How many times the moves of a part have been made.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Takes a nimber on trust, and says whether it agrees with what was known.
    pub fn learn(&mut self, part: &[Symbol], nimber: u8) -> Result<bool> {
        self.trusted += 1;
        for spelling in self.rules().spellings(part) {
            let hash = table::hash(&spelling);
            let record = self.record(&spelling, hash)?;
            self.table.solve(record, hash, nimber);
            if self.table.state(record).nimber() != Some(nimber) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Trains each thread's network on so many results that have just been learnt.
    pub fn rehearse(&mut self, results: usize) {
        self.resize_workers();
        let workers = self.workers.par_iter_mut();
        workers.for_each(|worker| worker.rehearse(&self.table, results as u64));
    }

    /// A part's record, which is made if need be. Other records may move.
    pub fn record(&mut self, key: &[Symbol], hash: u64) -> Result<Record> {
        loop {
            match self.table.insert(key, hash) {
                Some(record) => return Ok(record),
                None => self.make_room()?,
            }
        }
    }

    /// Each thread's journal. They are kept from the first call on.
    pub fn journals(&mut self) -> impl Iterator<Item = &mut Journal> {
        self.resize_workers();
        let workers = self.workers.iter_mut();
        workers.map(|worker| worker.journal.get_or_insert_default())
    }

    /// Whether `parts` and a heap are a win for the player to move; `None` if `pause` comes first.
    pub fn decide(&mut self, parts: &Lands, heap: u8, pause: Pause) -> Result<Option<bool>> {
        self.resize_workers();
        loop {
            let shared = Shared::new(
                &self.table,
                self.seat,
                &self.cache,
                &self.control,
                &self.nodes,
                pause,
            );
            let run = |worker: &mut CachePadded<Worker<R>>| {
                let answer = worker.decide(&shared, parts, heap);
                shared.halt(Halt::Decided);
                answer
            };
            let answers = self.workers.par_iter_mut().with_max_len(1).map(run);
            if let Some(answer) = answers.reduce(|| None, Option::or) {
                return Ok(Some(answer));
            }
            match shared.into_reason() {
                Some(Halt::Failed(error)) => return Err(error),
                Some(Halt::Full) => {}
                _ => return Ok(None),
            }
            self.make_room()?;
        }
    }

    fn make_room(&mut self) -> Result<()> {
        if self.table.double() {
            return Ok(());
        }
        let size = self.table.bytes();
        let has_room = self.table.compact();
        *lock(&self.cache) = cache_for(&self.table, &self.control);
        let solved = self.table.solved();
        let is_stalled = solved == self.stalled.0 && self.table.bytes() == size;
        self.stalled = (solved, if is_stalled { self.stalled.1 + 1 } else { 0 });
        if self.stalled.1 < MOST_STALLED && (has_room || self.table.collect_garbage()) {
            return Ok(());
        }
        let limit = self.control.max_memory();
        Err(Error::Memory {
            job: "the next stage of this search".to_owned(),
            needed: limit.saturating_mul(2),
            limit,
            remedy: "use a smaller position".to_owned(),
        })
    }
}

fn cache_for(table: &TranspositionTable, control: &Control) -> Cache {
    let share = (control.max_memory() as f64 * CACHE_SHARE) as usize;
    Cache::new(share.min(CACHE_BYTES.max(table.bytes() / 4)))
}
