//! What one thread has found out lately, for searches in other processes to hear of.

use super::table::{Record, TranspositionTable};
use crate::combinatorial::sprouts::position::land::Symbol;
use crate::combinatorial::sprouts::position::{Land, Position};
use rustc_hash::FxHashMap;

/// An unsolved part is worth telling of once it has taken this many positions.
const HEAVY: u64 = 100;

#[derive(Default)]
pub(crate) struct Journal {
    pub solved: Vec<Land>,
    /// Heavy parts that have been searched: a bit for each heap, and the work that was added.
    pub searched: FxHashMap<Land, (u32, u64)>,
    /// The heavy parts that the thread was in when it was last stopped.
    pub path: Vec<Land>,
}

impl Journal {
    /// Notes a search below a couple, which has added `work` to its record.
    pub fn note(
        &mut self,
        table: &TranspositionTable,
        key: &[Symbol],
        (record, heap): (Record, u8),
        work: u64,
        halted: bool,
    ) {
        let total = table.work(record);
        if total < HEAVY || Position::is_root(key) {
            return;
        }
        let (heaps, added) = self.searched.entry(key.into()).or_default();
        *heaps |= 1 << heap;
        // Nobody has been told of the work that it took while it was light.
        *added += if total.saturating_sub(work) < HEAVY {
            total
        } else {
            work
        };
        if halted && self.path.last().is_none_or(|last| **last != *key) {
            self.path.push(key.into());
        }
    }
}
