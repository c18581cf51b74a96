//! The moves from a part, listed once and kept for as long as there is room.

use super::evaluator::{BATCH, Estimate, Evaluator};
use super::rules::Rules;
use super::table::{self, Record, TranspositionTable};
use crate::combinatorial::sprouts::position::land::{Lands, Span, Symbol};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A part whose nimber was not known when its option was listed.
pub(crate) struct Part {
    pub hash: u64,
    pub estimate: Estimate,
    key: Span,
    /// Its record, once one has been seen.
    record: AtomicU32,
}

impl Part {
    /// Its record, if that has been seen.
    #[inline]
    pub fn record(&self) -> Option<Record> {
        Record::new(self.record.load(Relaxed))
    }

    /// Its record, made if need be, unless the table is full.
    #[inline]
    pub fn insert(&self, key: &[Symbol], table: &TranspositionTable) -> Option<Record> {
        self.record_or(|| table.insert(key, self.hash))
    }

    #[inline]
    fn record_or(&self, seek: impl FnOnce() -> Option<Record>) -> Option<Record> {
        let keep = |record: &Record| self.record.store(record.get(), Relaxed);
        self.record().or_else(|| seek().inspect(keep))
    }
}

/// The positions that one move can leave, other than those whose nimbers were known.
#[derive(Default)]
pub(crate) struct Options {
    symbols: Vec<Symbol>,
    parts: Vec<Part>,
    /// For each option its parts, the hardest last, and the nimber of the rest of it.
    sums: Vec<(Span, u8)>,
}

impl Options {
    pub fn iter(&self) -> impl Iterator<Item = (&[Part], u8)> {
        (0..self.len()).map(|place| self.get(place))
    }

    pub fn len(&self) -> usize {
        self.sums.len()
    }

    #[inline]
    pub fn get(&self, place: usize) -> (&[Part], u8) {
        let (parts, heap) = self.sums[place];
        (&self.parts[parts.range()], heap)
    }

    pub fn key(&self, part: &Part) -> &[Symbol] {
        &self.symbols[part.key.range()]
    }

    #[inline]
    pub fn record(&self, part: &Part, table: &TranspositionTable) -> Option<Record> {
        part.record_or(|| table.find(self.key(part), part.hash))
    }

    /// Starts to fetch from memory what the table has on each part.
    pub fn prefetch(&self, table: &TranspositionTable) {
        for part in &self.parts {
            table.prefetch(part.hash, part.record());
        }
    }

    /// Gives each part its estimate, and puts the hardest of each option last.
    pub fn evaluate(
        &mut self,
        evaluator: &mut Evaluator,
        rules: &impl Rules,
        table: &TranspositionTable,
    ) {
        for parts in self.parts.chunks_mut(BATCH) {
            let keys = parts.iter().map(|part| &self.symbols[part.key.range()]);
            evaluator.prepare(rules, table, keys);
            for (place, part) in parts.iter_mut().enumerate() {
                table.prefetch(part.hash, None);
                part.estimate = evaluator.evaluate(table, place, &self.symbols[part.key.range()]);
            }
        }
        for (parts, _) in self.sums.iter().filter(|sum| sum.0.len() > 1) {
            self.parts[parts.range()]
                .sort_unstable_by(|a, b| a.estimate.difficulty.total_cmp(&b.estimate.difficulty));
        }
    }

    fn bytes(&self) -> usize {
        let lists = self.symbols.capacity() * size_of::<Symbol>()
            + self.parts.capacity() * size_of::<Part>();
        lists + self.sums.capacity() * size_of::<(Span, u8)>() + 2 * size_of::<Self>()
    }

    fn clear(&mut self) {
        self.symbols.clear();
        self.parts.clear();
        self.sums.clear();
    }
}

/// Gathers options. Most lists end early, at a winning move, so costly work waits for the end.
#[derive(Default)]
pub(crate) struct OptionsBuilder {
    found: Options,
    /// The first option with each hash.
    seen: FxHashMap<u64, usize>,
    /// A bit for the nimber of each option that was known in full.
    pub nimbers: u32,
}

impl OptionsBuilder {
    pub fn start(&mut self) {
        self.found.clear();
        self.nimbers = 0;
    }

    /// Adds an option, and stops the listing if it is known to have the nimber `wanted`.
    #[inline]
    pub fn add(
        &mut self,
        parts: &Lands,
        table: &TranspositionTable,
        wanted: u8,
    ) -> ControlFlow<()> {
        let found = &mut self.found;
        let (first, mut heap) = (found.parts.len(), parts.heap);
        for key in parts.iter() {
            let hash = table::hash(key);
            let twin = |part: &Part| part.hash == hash && found.key(part) == key;
            if let Some(nimber) = table.nimber(key, hash) {
                heap ^= nimber;
            } else if let Some(twin) = found.parts[first..].iter().position(twin) {
                // Equal parts cancel, whatever their nimber.
                found.parts.swap_remove(first + twin);
            } else {
                let start = found.symbols.len();
                found.symbols.extend_from_slice(key);
                found.parts.push(Part {
                    hash,
                    estimate: Estimate::default(),
                    key: Span::new(start, found.symbols.len()),
                    record: AtomicU32::new(0),
                });
            }
        }
        if found.parts.len() > first {
            found.sums.push((Span::new(first, found.parts.len()), heap));
            return ControlFlow::Continue(());
        }
        self.nimbers |= 1 << heap;
        if heap == wanted {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The options added, without repeats.
    pub fn finish(&mut self) -> Options {
        let found = &self.found;
        let mut options = Options {
            symbols: Vec::with_capacity(found.symbols.len()),
            parts: Vec::with_capacity(found.parts.len()),
            sums: Vec::with_capacity(found.sums.len()),
        };
        // A map is slow to clear once one long list has made it large.
        self.seen.clear();
        self.seen.shrink_to(1024);
        for (parts, heap) in found.iter() {
            let hash = parts
                .iter()
                .fold(heap.into(), |hash, part| hash ^ part.hash);
            let same = |(others, other_heap): (&[Part], u8)| {
                let has = |part: &Part| {
                    let equal = |other: &Part| {
                        other.hash == part.hash && options.key(other) == found.key(part)
                    };
                    others.iter().any(equal)
                };
                other_heap == heap && others.len() == parts.len() && parts.iter().all(has)
            };
            let twin = *self.seen.entry(hash).or_insert(options.sums.len());
            if options
                .sums
                .get(twin)
                .is_some_and(|&(others, heap)| same((&options.parts[others.range()], heap)))
            {
                continue;
            }
            let first = options.parts.len();
            for part in parts {
                let start = options.symbols.len();
                options.symbols.extend_from_slice(found.key(part));
                options.parts.push(Part {
                    hash: part.hash,
                    estimate: Estimate::default(),
                    key: Span::new(start, options.symbols.len()),
                    record: AtomicU32::new(0),
                });
            }
            options
                .sums
                .push((Span::new(first, options.parts.len()), heap));
        }
        options
    }
}

/// The lists used lately. When the newer half is full, the older half is dropped.
#[derive(Default)]
pub(crate) struct Cache {
    newer: FxHashMap<Record, Arc<Options>>,
    older: FxHashMap<Record, Arc<Options>>,
    newer_bytes: usize,
    most_bytes: usize,
}

impl Cache {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            ..Self::default()
        }
    }

    pub fn get(&mut self, record: Record) -> Option<Arc<Options>> {
        if let Some(options) = self.newer.get(&record) {
            return Some(options.clone());
        }
        let options = self.older.remove(&record)?;
        self.insert(record, options.clone());
        Some(options)
    }

    pub fn insert(&mut self, record: Record, options: Arc<Options>) {
        if self.newer_bytes + options.bytes() > self.most_bytes / 2 {
            self.older = std::mem::take(&mut self.newer);
            self.newer_bytes = 0;
        }
        self.newer_bytes += options.bytes();
        self.newer.insert(record, options);
    }

    pub fn remove(&mut self, record: Record) {
        self.newer_bytes -= self
            .newer
            .remove(&record)
            .map_or(0, |options| options.bytes());
    }
}
