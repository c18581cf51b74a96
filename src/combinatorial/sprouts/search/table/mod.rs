//! What the search knows, in one table that every thread reads without a lock.
//!
//! A record holds a land's whole string, so no result rests on a hash. Records lie one after another
//! in an array of atomic words, and an open-addressed index points into it. The table changes size
//! only while the threads are stopped.

mod bloom;
mod numbers;
mod upkeep;

pub(crate) use numbers::ProofNumbers;

use crate::combinatorial::sprouts::position::land::Symbol;
use bloom::BloomFilter;
use numbers::KEPT_HEAPS;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

/// Nimbers are below this. None over a dozen has been seen.
pub(crate) const NIMBERS: u8 = 32;

/// The words of a record before its string are the state, the proof numbers, and this one for the work.
const WORK: usize = 1 + KEPT_HEAPS as usize / 2;
const HEAD: usize = WORK + 1;
const WORDS_PER_SLOT: usize = 6;
/// A word of records, and its share of the rest.
const BYTES_PER_WORD: f64 = 9.7;
const FIRST_WORDS: usize = 1 << 15;

/// The nimbers from which on a search counts as long.
const MATURE: u64 = 10_000;

const SOLVED: u64 = 1 << 32;
const NIMBER_SHIFT: u32 = 33;
const EXPORTED: u64 = 1 << 38;
const BUSY_SHIFT: u32 = 39;
const LEN_SHIFT: u32 = 50;

pub(crate) fn hash(key: &[Symbol]) -> u64 {
    FxBuildHasher
        .hash_one(key)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Where a land's record starts.
pub(crate) type Record = NonZeroU32;

/// Which of the solved lands are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Results {
    All,
    /// Those that were solved by work, not taken on trust.
    Searched,
    /// The same, less those that have been asked for in this way before.
    New,
}

/// What is certain about a land. The low bits mark the nimbers that it does not have.
#[derive(Clone, Copy, Default)]
pub(crate) struct State(u64);

impl State {
    pub fn nimber(self) -> Option<u8> {
        (self.0 & SOLVED != 0).then_some((self.0 >> NIMBER_SHIFT) as u8 % NIMBERS)
    }

    /// Whether the land and a heap are together a win for the player to move.
    pub fn wins(self, heap: u8) -> Option<bool> {
        match self.nimber() {
            Some(nimber) => Some(nimber != heap),
            None => (u64::from(self.0 as u32) >> heap & 1 == 1).then_some(true),
        }
    }

    /// A bit for each nimber that has been ruled out.
    pub fn ruled_out(self) -> u32 {
        self.0 as u32
    }

    /// Whether no nimber has been ruled out.
    pub fn is_blank(self) -> bool {
        self.0 as u32 == 0
    }

    /// The least nimber that has not been ruled out.
    pub fn least_possible(self) -> u8 {
        (self.0 as u32).trailing_ones() as u8
    }

    /// How many threads are searching below the land.
    pub fn busy(self) -> u32 {
        (self.0 >> BUSY_SHIFT) as u32 % (1 << (LEN_SHIFT - BUSY_SHIFT))
    }

    fn len(self) -> usize {
        (self.0 >> LEN_SHIFT) as usize
    }

    /// A record takes up the greater of its share of the words and its share of the slots.
    fn weight(self) -> usize {
        self.words().max(WORDS_PER_SLOT * 5 / 3)
    }

    fn words(self) -> usize {
        HEAD + self.len().div_ceil(4)
    }
}

pub(crate) struct TranspositionTable {
    words: Vec<AtomicU64>,
    /// The low half of a hash, over a record.
    slots: Vec<AtomicU64>,
    /// The solved lands. They are few, and this is small enough to stay in the cache, so most questions
    /// about nimbers end here.
    known: BloomFilter,
    /// All the lands. Most that are looked for are not there.
    present: BloomFilter,
    /// The words and the slots in use. Whoever inserts holds the lock.
    used: Mutex<(usize, usize)>,
    most_words: usize,
    solved: AtomicU64,
    /// The solved records, or as many as there is room for.
    solved_records: Vec<AtomicU32>,
    can_mature: bool,
}

impl TranspositionTable {
    /// An empty table that will never grow past `bytes`.
    pub fn new(bytes: f64, can_mature: bool) -> Self {
        let most_words = ((bytes / BYTES_PER_WORD) as usize).clamp(64, u32::MAX as usize);
        let mut table = Self {
            words: Vec::new(),
            slots: Vec::new(),
            known: BloomFilter::default(),
            present: BloomFilter::default(),
            solved_records: Vec::new(),
            used: Mutex::new((1, 0)),
            most_words,
            solved: AtomicU64::new(0),
            can_mature,
        };
        table.resize(FIRST_WORDS.min(most_words));
        table
    }

    #[inline]
    pub fn find(&self, key: &[Symbol], hash: u64) -> Option<Record> {
        (self.present.may_have(hash)).then(|| self.probe(key, hash).ok())?
    }

    /// Starts to fetch from memory a land's record, or else what [`find`](Self::find) reads first.
    #[inline]
    pub fn prefetch(&self, hash: u64, record: Option<Record>) {
        match record {
            Some(record) => prefetch_index(&self.words, record.get() as usize),
            None => self.present.prefetch(hash),
        }
    }

    /// Starts to fetch from memory what [`insert`](Self::insert) reads first.
    #[inline]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch_index(&self.slots, self.home(hash));
    }

    /// The land's nimber, if that is known.
    #[inline]
    pub fn nimber(&self, key: &[Symbol], hash: u64) -> Option<u8> {
        if !self.known.may_have(hash) {
            return None;
        }
        self.state(self.probe(key, hash).ok()?).nimber()
    }

    /// The land's record, made if need be, unless the table is full.
    pub fn insert(&self, key: &[Symbol], hash: u64) -> Option<Record> {
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = match self.probe(key, hash) {
            Ok(record) => return Some(record),
            Err(slot) => slot,
        };
        let (start, state) = (used.0, State((key.len() as u64) << LEN_SHIFT));
        let words = self.words.get(start..start + state.words())?;
        if used.1 >= self.slots.len() * 3 / 5 {
            return None;
        }
        let head = std::iter::once(state.0).chain([0; HEAD - 1]);
        for (word, value) in words.iter().zip(head.chain(packed(key))) {
            word.store(value, Relaxed);
        }
        self.enter(slot, hash, start);
        *used = (start + state.words(), used.1 + 1);
        Record::new(start as u32)
    }

    #[inline]
    pub fn state(&self, record: Record) -> State {
        State(self.word(record, 0).load(Acquire))
    }

    /// Records that the land has none of the nimbers whose bits are set.
    pub fn rule_out(&self, record: Record, nimbers: u32) {
        self.word(record, 0).fetch_or(nimbers.into(), Release);
    }

    /// Records the land's nimber. The first one recorded stands.
    pub fn solve(&self, record: Record, hash: u64, nimber: u8) {
        let solved = SOLVED | u64::from(nimber) << NIMBER_SHIFT;
        let update = |state| (state & SOLVED == 0).then_some(state | solved);
        self.known.insert(hash);
        if self
            .word(record, 0)
            .fetch_update(Release, Relaxed, update)
            .is_ok()
        {
            self.count_solved(record.get());
        }
    }

    fn count_solved(&self, record: u32) {
        let place = self.solved.fetch_add(1, Relaxed) as usize;
        self.solved_records[place % self.solved_records.len()].store(record, Release);
    }

    /// Counts this thread in to the search below a land, or out of it.
    pub fn set_busy(&self, record: Record, busy: bool) {
        let change = if busy { 1u64 } else { u64::MAX };
        self.word(record, 0)
            .fetch_add(change << BUSY_SHIFT, Relaxed);
    }

    #[inline]
    pub fn numbers(&self, record: Record, heap: u8) -> Option<ProofNumbers> {
        let (word, shift) = self.place_of_numbers(record, heap);
        ProofNumbers::unpack((word.load(Relaxed) >> shift) as u32, heap)
    }

    /// Another thread's numbers for the other half of the word may be lost, which can only cost time.
    pub fn set_numbers(&self, record: Record, heap: u8, numbers: ProofNumbers) {
        let (word, shift) = self.place_of_numbers(record, heap);
        let other = word.load(Relaxed) & !(u64::from(u32::MAX) << shift);
        word.store(other | u64::from(numbers.pack(heap)) << shift, Relaxed);
    }

    #[inline]
    fn place_of_numbers(&self, record: Record, heap: u8) -> (&AtomicU64, u32) {
        let word = self.word(record, 1 + usize::from(heap % KEPT_HEAPS / 2));
        (word, u32::BITS * u32::from(heap % 2))
    }

    /// How many positions have been searched below a land.
    pub fn work(&self, record: Record) -> u64 {
        self.word(record, WORK).load(Relaxed)
    }

    pub fn add_work(&self, record: Record, work: u64) {
        self.word(record, WORK).fetch_add(work, Relaxed);
    }

    /// The solved record that `random` falls on, which starts to be fetched from memory.
    pub fn sample(&self, random: u64) -> Option<Record> {
        let count = self.solved().min(self.solved_records.len() as u64);
        let place = ((random >> 32) * count) >> 32;
        let record = Record::new(self.solved_records[place as usize].load(Acquire))?;
        for line in [0, 8] {
            prefetch_index(&self.words, record.get() as usize + line);
        }
        Some(record)
    }

    /// Puts a record's string in `key`.
    pub fn read_key(&self, record: Record, key: &mut Vec<Symbol>) {
        self.unpack(record.get() as usize, key);
    }

    /// Whether so much is solved that the network has learnt the game, and analogues are common.
    #[inline]
    pub fn is_mature(&self) -> bool {
        self.can_mature && self.solved() >= MATURE
    }

    /// How many records have a nimber.
    pub fn solved(&self) -> u64 {
        self.solved.load(Relaxed)
    }

    /// Solved lands, with their nimbers.
    pub fn results(&self, which: Results) -> impl Iterator<Item = (Vec<Symbol>, u8)> {
        self.records().filter_map(move |(start, state)| {
            let nimber = state.nimber()?;
            let is_trusted = self.words[start + WORK].load(Relaxed) == 0;
            let was_exported = || self.words[start].fetch_or(EXPORTED, Relaxed) & EXPORTED != 0;
            if which != Results::All && is_trusted || which == Results::New && was_exported() {
                return None;
            }
            let mut key = Vec::new();
            self.unpack(start, &mut key);
            Some((key, nimber))
        })
    }

    pub fn bytes(&self) -> usize {
        (self.words.len() as f64 * BYTES_PER_WORD) as usize
    }

    fn records(&self) -> impl Iterator<Item = (usize, State)> {
        let (mut next, end) = (1, self.used().0);
        std::iter::from_fn(move || {
            let state = State(self.words[..end].get(next)?.load(Acquire));
            next += state.words();
            Some((next - state.words(), state))
        })
    }

    fn unpack(&self, start: usize, key: &mut Vec<Symbol>) {
        let state = State(self.words[start].load(Relaxed));
        key.clear();
        for word in &self.words[start + HEAD..start + state.words()] {
            key.extend([0, 16, 32, 48].map(|shift| (word.load(Relaxed) >> shift) as Symbol));
        }
        key.truncate(state.len());
    }

    /// The key's record, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, key: &[Symbol], hash: u64) -> Result<Record, usize> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.slots[slot].load(Acquire);
            let record = Record::new(entry as u32).ok_or(slot)?;
            if (entry >> 32) as u32 == hash as u32 && self.state(record).len() == key.len() {
                let mut words = packed(key).zip(&self.words[record.get() as usize + HEAD..]);
                if words.all(|(wanted, word)| wanted == word.load(Relaxed)) {
                    return Ok(record);
                }
            }
            slot = if slot + 1 == self.slots.len() {
                0
            } else {
                slot + 1
            };
        }
    }

    /// Points a slot to a record. Only one thread does so at a time.
    fn enter(&self, slot: usize, hash: u64, start: usize) {
        self.present.insert(hash);
        self.slots[slot].store(hash << 32 | start as u64, Release);
    }

    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    fn word(&self, record: Record, word: usize) -> &AtomicU64 {
        &self.words[record.get() as usize + word]
    }

    fn used(&self) -> (usize, usize) {
        *self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn packed(key: &[Symbol]) -> impl Iterator<Item = u64> {
    let pack = |four: &[Symbol]| four.iter().rfold(0, |word, &s| word << 16 | u64::from(s));
    key.chunks(4).map(pack)
}
