//! One thread's depth-first proof-number search over couples.
//!
//! The couple of a part and a heap of k counters is lost exactly when the part has nimber k. Its
//! options are a move in the part, or a smaller heap. Each open couple has two numbers, which guess
//! at the work left to prove it won and to prove it lost. The search follows the option that looks
//! easiest to prove lost, and stays below it until another looks clearly easier.

use super::evaluator::Evaluator;
use super::journal::Journal;
use super::network::{exp2, log2};
use super::options::{Options, OptionsBuilder, Part};
use super::rules::Rules;
use super::scan::{Choice, OptionScan};
use super::shared::{Halt, Shared};
use super::status::{Candidate, Status, status};
use super::table::{self, NIMBERS, ProofNumbers, Record, TranspositionTable};
use crate::combinatorial::sprouts::position::Position;
use crate::combinatorial::sprouts::position::land::{Lands, Symbol};
use crate::{Error, Result};
use std::sync::Arc;

/// The search leaves an option once it looks this many times as hard as the next best.
const SWITCH_FACTOR: f32 = 1.065;
/// How far an option may overrun its share of the work to prove its parent lost.
const SLACK: f32 = 1.1;
/// A couple that has taken much work is likely to take more. The work, in thousands of positions, is
/// raised to this power; then one share of it is added to the estimate for a loss, and another is the
/// least estimate for a win.
const WORK_POWER: f32 = 1.23;
const WORK_LOSS: f32 = 0.094;
const WORK_WIN: f32 = 0.034;
/// With more options there are more ways to win. The work falls by this power of their number, from
/// what it is with the usual number.
const CHOICE_POWER: f32 = 0.12;
const USUAL_OPTIONS: f32 = 22.0;
/// Proof numbers are capped here, so that their sums stay finite.
const HUGE: f32 = 1e30;
/// After this many steps that learn nothing, limits are ignored until one does. Proof numbers are only
/// guesses, shared among threads and heaps, so this is what makes sure that the search ends.
const MOST_IDLE: u32 = 4096;

pub(crate) struct Worker<R> {
    pub rules: R,
    /// It is kept only in a search that other processes share.
    pub journal: Option<Journal>,
    builder: OptionsBuilder,
    /// The couples on the way down from the root.
    path: Vec<(Record, u8)>,
    /// The place in `path` of a couple that another thread has settled.
    settled_above: Option<usize>,
    idle: u32,
    nodes: u64,
    evaluator: Evaluator,
}

impl<R: Rules> Worker<R> {
    pub fn new(rules: R, evaluator: Evaluator) -> Self {
        Self {
            rules,
            journal: None,
            builder: OptionsBuilder::default(),
            path: Vec::new(),
            settled_above: None,
            idle: 0,
            nodes: 0,
            evaluator,
        }
    }

    /// Whether `parts` and a heap are a win for the player to move; `None` if the search is halted.
    pub fn decide(&mut self, shared: &Shared, parts: &Lands, heap: u8) -> Option<bool> {
        if let Some(journal) = &mut self.journal {
            journal.path.clear();
        }
        self.builder.start();
        if self.builder.add(parts, shared.table, heap).is_break() {
            return Some(false);
        }
        let root = self.finish_options(shared);
        let Some((parts, known)) = root.iter().next() else {
            return Some(true);
        };
        loop {
            match status(shared.table, &root, parts, heap ^ known) {
                Status::Won => return Some(true),
                Status::Lost => return Some(false),
                Status::Open(_) if shared.halted() => return None,
                Status::Open(Candidate { part, heap, .. }) => {
                    self.search(
                        shared,
                        root.key(part?),
                        part?,
                        heap,
                        ProofNumbers::UNLIMITED,
                    );
                }
            }
        }
    }

    /// Trains this thread's network on so many results that the table has taken on trust.
    pub fn rehearse(&mut self, table: &TranspositionTable, results: u64) {
        self.evaluator.rehearse(&self.rules, table, results);
    }

    /// Searches a couple until it is settled, or one of its numbers reaches its limit.
    fn search(
        &mut self,
        shared: &Shared,
        key: &[Symbol],
        part: &Part,
        heap: u8,
        limit: ProofNumbers,
    ) {
        if heap >= NIMBERS {
            let message = "this position needs a nimber past the limit of 31";
            return shared.halt(Halt::Failed(Error::invalid(message)));
        }
        let cached = part.record().and_then(|record| shared.cache().get(record));
        if cached.is_none() {
            shared.table.prefetch_slot(part.hash);
            if let Err(error) = self.list_options(shared, key, heap) {
                return shared.halt(Halt::Failed(error));
            }
        }
        let Some(record) = part.insert(key, shared.table) else {
            return shared.halt(Halt::Full);
        };
        match cached.or_else(|| self.keep_options(shared, record, heap)) {
            Some(options) => {
                self.path.push((record, heap));
                shared.table.set_busy(record, true);
                self.descend(shared, key, part, &options, limit);
                shared.table.set_busy(record, false);
                self.path.pop();
                self.settled_above
                    .take_if(|place| *place >= self.path.len());
            }
            None => {
                self.idle = 0;
                (self.evaluator).looked_at(&self.rules, shared.table, key, (record, heap), None);
            }
        }
        if shared.table.state(record).wins(heap).is_some() {
            self.evaluator.train(&self.rules, shared.table, key, record);
        }
    }

    fn descend(
        &mut self,
        shared: &Shared,
        key: &[Symbol],
        part: &Part,
        options: &Options,
        limit: ProofNumbers,
    ) {
        let table = shared.table;
        let (record, heap) = self.path[self.path.len() - 1];
        let mut scan = OptionScan::new(table, part, (record, heap), options, shared.seat);
        let choice = exp2(CHOICE_POWER * log2(USUAL_OPTIONS / (options.len() + 1) as f32));
        while table.state(record).wins(heap).is_none() {
            let (candidate, second, total) = match scan.choose() {
                Choice::Search {
                    best,
                    second,
                    total,
                } => (best, second, total),
                Choice::Won => {
                    self.idle = 0;
                    return table.rule_out(record, 1 << heap);
                }
                Choice::Lost => {
                    self.idle = 0;
                    if let Some(journal) = self.journal.as_mut().filter(|_| !Position::is_root(key))
                    {
                        journal.solved.push(key.into());
                    }
                    return solve(&mut self.rules, shared, key, record, heap);
                }
            };
            if table.numbers(record, heap).is_none() {
                let (win, loss) = (candidate.numbers.loss, total);
                let seen = Some(ProofNumbers { win, loss });
                (self.evaluator).looked_at(&self.rules, table, key, (record, heap), seen);
            }
            let doubt = candidate.doubt * choice;
            let thousands = table.work(record) as f32 / 1000.0;
            let sunk = match R::REPEATS {
                true => 1000.0 * (exp2(WORK_POWER * log2(1.0 + thousands)) - 1.0),
                false => 0.0,
            };
            let numbers = ProofNumbers {
                win: (candidate.numbers.loss * doubt)
                    .max(WORK_WIN * sunk)
                    .min(HUGE),
                loss: (total + WORK_LOSS * sunk).min(HUGE),
            };
            table.set_numbers(record, heap, numbers);
            self.idle += 1;
            let spent = numbers.win >= limit.win || numbers.loss >= limit.loss;
            if spent && self.idle < MOST_IDLE || shared.halted() || self.settled_above.is_some() {
                return;
            }
            let below = candidate.limits(ProofNumbers {
                win: (limit.loss - numbers.loss + candidate.numbers.win) * SLACK,
                loss: (limit.win / doubt).min(SWITCH_FACTOR * second / candidate.penalty),
            });
            let before = self.nodes;
            match candidate.part {
                Some(child) => {
                    self.search(shared, options.key(child), child, candidate.heap, below)
                }
                None => self.search(shared, key, part, candidate.heap, below),
            }
            let work = candidate.part.map_or(0, |_| self.nodes - before);
            table.add_work(record, work);
            if let Some(journal) = &mut self.journal {
                journal.note(table, key, (record, heap), work, shared.halted());
            }
        }
    }

    /// Lists the options of a part in the builder, as far as one that is known to win.
    fn list_options(&mut self, shared: &Shared, key: &[Symbol], heap: u8) -> Result<()> {
        shared.count_node()?;
        self.nodes += 1;
        let settled =
            |&(record, heap): &(Record, u8)| shared.table.state(record).wins(heap).is_some();
        self.settled_above = self.path.iter().position(settled);
        let builder = &mut self.builder;
        builder.start();
        let mut add = |parts: &Lands| builder.add(parts, shared.table, heap);
        if let Some(position) = Position::from_root(key) {
            for child in position.children() {
                let _ = add(&self.rules.parts(&child)?);
            }
        } else {
            shared.reserve_options(R::breadth(key), key.len())?;
            self.rules.moves(key, &mut add)?;
        }
        Ok(())
    }

    /// Takes in the options just listed, and gives them unless one wins.
    fn keep_options(&mut self, shared: &Shared, record: Record, heap: u8) -> Option<Arc<Options>> {
        shared.table.rule_out(record, self.builder.nimbers);
        if self.builder.nimbers >> heap & 1 == 1 {
            return None;
        }
        if shared.table.numbers(record, heap).is_none() {
            self.idle = 0;
        }
        let options = Arc::new(self.finish_options(shared));
        shared.cache().insert(record, options.clone());
        Some(options)
    }

    fn finish_options(&mut self, shared: &Shared) -> Options {
        let mut options = self.builder.finish();
        options.evaluate(&mut self.evaluator, &self.rules, shared.table);
        options
    }
}

/// Records a nimber, under every string that a move might give for the part.
fn solve(rules: &mut impl Rules, shared: &Shared, key: &[Symbol], record: Record, nimber: u8) {
    shared.table.add_work(record, 1);
    shared.table.solve(record, table::hash(key), nimber);
    shared.cache().remove(record);
    if Position::is_root(key) {
        return;
    }
    for spelling in rules.spellings(key) {
        let hash = table::hash(&spelling);
        if let Some(record) = shared.table.insert(&spelling, hash) {
            shared.table.solve(record, hash, nimber);
        }
    }
}
