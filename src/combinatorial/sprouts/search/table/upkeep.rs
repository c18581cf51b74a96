//! Makes room in a full table, by growing it or by forgetting. No thread may be searching meanwhile.

use super::bloom::BloomFilter;
use super::{LEN_SHIFT, State, TranspositionTable, WORDS_PER_SLOT, WORK, hash};
use std::sync::Mutex;

/// From this size on, a full table first forgets the unsolved lands that have taken less work than
/// this, and then grows to so many times what is left.
const THRIFTY_WORDS: usize = 1 << 25;
const LITTLE_WORK: u64 = 2;
const HEADROOM: f64 = 2.0;

impl TranspositionTable {
    /// Doubles the room of a table that is still small, and says whether it did.
    pub fn double(&mut self) -> bool {
        let words = self.most_words.min(THRIFTY_WORDS).min(2 * self.words.len());
        let grows = words > self.words.len();
        if grows {
            self.resize(words);
        }
        grows
    }

    /// Forgets the unsolved lands that have taken next to no work, which are most of them, and grows
    /// if that frees too little. Records move. Fails if there is then not enough room.
    pub fn compact(&mut self) -> bool {
        self.retain(|_, work| work >= LITTLE_WORK);
        let live: usize = self.records().map(|(_, state)| state.weight()).sum();
        let wanted = (live as f64 * HEADROOM) as usize;
        self.resize(wanted.clamp(self.words.len(), self.most_words));
        live < self.words.len() * 3 / 4
    }

    /// Keeps the solved records and those that pass `keep`, which is shown their state and work. The
    /// index must then be built again.
    fn retain(&mut self, keep: impl Fn(State, u64) -> bool) {
        let (mut from, mut to, end) = (1, 1, self.used().0);
        while from < end {
            let state = State(*self.words[from].get_mut());
            if state.nimber().is_some() || keep(state, *self.words[from + WORK].get_mut()) {
                (0..state.words()).for_each(|word| self.words.swap(to + word, from + word));
                to += state.words();
            }
            from += state.words();
        }
        self.used = Mutex::new((to, 0));
    }

    /// Frees half of the room that nimbers do not need, by forgetting the shortest unsolved lands,
    /// which are the quickest to work out again. Records move. Fails if nimbers leave too little.
    pub fn collect_garbage(&mut self) -> bool {
        let mut room = self.words.len();
        let mut by_length = vec![0; 1 << (64 - LEN_SHIFT)];
        for (_, state) in self.records() {
            match state.nimber() {
                Some(_) => room = room.saturating_sub(state.weight()),
                None => by_length[state.len()] += state.weight(),
            }
        }
        let mut kept = 0;
        let too_short = by_length.iter().rposition(|&weight| {
            kept += weight;
            kept > room / 2
        });
        self.retain(|state, _| Some(state.len()) > too_short);
        self.resize(self.words.len());
        room > self.words.len() / 8
    }

    /// Sets the room for records, and builds the index again.
    pub(super) fn resize(&mut self, words: usize) {
        (self.slots, self.known, self.present) = Default::default();
        (self.solved_records, self.solved) = Default::default();
        let slots = words / WORDS_PER_SLOT;
        extend(&mut self.words, words);
        extend(&mut self.slots, slots);
        extend(&mut self.solved_records, slots.div_ceil(4));
        self.known = BloomFilter::new(2 * slots);
        self.present = BloomFilter::new(8 * slots);
        let (mut key, mut count) = (Vec::new(), 0);
        for (start, state) in self.records() {
            self.unpack(start, &mut key);
            let hash = hash(&key);
            if let Err(slot) = self.probe(&key, hash) {
                self.enter(slot, hash, start);
            }
            if state.nimber().is_some() {
                self.known.insert(hash);
                self.count_solved(start as u32);
            }
            count += 1;
        }
        self.used = Mutex::new((self.used().0, count));
    }
}

fn extend<T: Default>(array: &mut Vec<T>, len: usize) {
    array.reserve_exact(len - array.len());
    array.resize_with(len, T::default);
}
