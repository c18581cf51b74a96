//! The values of pendants in normal play.
//!
//! A pendant is a part of a land that hangs from the rest by one shared spot, its pivot. Whatever the
//! rest may be, play depends on just three things: the pendant's nimber once the rest has used the
//! pivot, the nimbers that it can leave by using the pivot itself, and the values that its other moves
//! lead to. Many pendants have the same value, or the same but for a heap: `0.A` is `2A`, and `22A` is
//! `2A` and one counter.
//!
//! Two pendants are equal when their first two things agree, and each other move of either leads to a
//! value that is sure to differ from the other pendant. Then the second player wins the sum of the
//! two, each hung from its own copy of the same rest, by copying moves in the rest and at the pivot.

use crate::combinatorial::sprouts::position::Land;
use crate::combinatorial::sprouts::position::land::{INNER, Key, Symbol, TWO, members};
use crate::combinatorial::sprouts::search::shared::lock;
use crossbeam_utils::CachePadded;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, OnceLock};

/// Marks the pivot, in a pendant that is being valued.
pub(crate) const PIVOT: Symbol = TWO + 1;
/// Set in the heap that a move leaves, if it used the [`PIVOT`].
pub(crate) const PIVOT_USED: u8 = 0x80;

/// A kind of pendant, by the mark that stands for it on a boundary, and a heap beside it.
pub(crate) type Value = (Symbol, u8);

/// The three things that make a pendant's value.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Behaviour {
    /// Its nimber once the rest has used the pivot.
    pub cut_off: u8,
    /// A bit for each nimber that it can leave by using the pivot.
    pub takes: u32,
    /// What its other moves lead to, sorted.
    pub options: Vec<Value>,
}

#[derive(Default)]
pub(crate) struct Kind {
    pub behaviour: Behaviour,
    /// Its nimber once the rest can no longer reach the pivot.
    pub alone: u8,
    /// A bit for each nimber that it can leave by using the pivot, less the one when it is cut off.
    pub gist: u32,
    /// One more than its longest run of moves: the lives that it might as well have.
    pub lives: usize,
    /// A pendant of this kind, whose own marks are all of earlier kinds.
    pub example: Land,
}

#[derive(Default)]
struct Index {
    marks: FxHashMap<Behaviour, Symbol>,
    /// The value of each pendant met, and the nimber of each land met inside one.
    values: FxHashMap<Key<16>, Value>,
    bytes: usize,
}

/// Every kind met so far. Threads read it without a lock.
pub(crate) struct Kinds {
    kinds: Box<[OnceLock<Kind>]>,
    /// It is kept off the cache line of `kinds`, which every move reads.
    index: CachePadded<Mutex<Index>>,
    most_bytes: usize,
}

impl Kinds {
    /// Once `bytes` are used, further pendants are left as they are.
    pub fn new(bytes: usize) -> Self {
        let room = (bytes / 1024).clamp(2, usize::from(INNER - TWO));
        let mut kinds: Vec<_> = (0..room).map(|_| OnceLock::new()).collect();
        // A plain `2` is a pendant with nothing in it.
        kinds[0] = OnceLock::from(Kind {
            lives: 1,
            ..Kind::default()
        });
        let mut pivot = Kind {
            lives: 1 << 16,
            ..Kind::default()
        };
        pivot.behaviour.cut_off = PIVOT_USED;
        let marks = [
            (Behaviour::default(), TWO),
            (pivot.behaviour.clone(), PIVOT),
        ];
        kinds[1] = OnceLock::from(pivot);
        Self {
            kinds: kinds.into(),
            index: CachePadded::new(Mutex::new(Index {
                marks: marks.into_iter().collect(),
                ..Index::default()
            })),
            most_bytes: bytes / 2,
        }
    }

    #[inline]
    pub fn get(&self, mark: Symbol) -> &Kind {
        let kind = &self.kinds[usize::from(mark - TWO)];
        kind.get().unwrap_or_else(|| kind.wait())
    }

    /// What was remembered of a pendant or a land; or else whether there is room to work it out.
    pub fn recall(&self, string: &[Symbol]) -> Result<Value, bool> {
        let index = lock(&self.index);
        index
            .values
            .get(string)
            .copied()
            .ok_or(index.bytes < self.most_bytes)
    }

    pub fn remember(&self, string: &[Symbol], value: Value) {
        let mut index = lock(&self.index);
        index.bytes += size_of_val(string) + 80;
        index.values.insert(string.into(), value);
    }

    /// The value of a pendant that behaves so, unless it is of a new kind and there is no room.
    pub fn value(&self, mut behaviour: Behaviour, pendant: &[Symbol]) -> Option<Value> {
        behaviour.options.sort_unstable();
        behaviour.options.dedup();
        if let Some(value) = self.simpler(&behaviour) {
            return Some(value);
        }
        let mut index = lock(&self.index);
        if let Some(&mark) = index.marks.get(&behaviour) {
            return Some((mark, 0));
        }
        let options = || {
            behaviour
                .options
                .iter()
                .map(|&(mark, heap)| (self.get(mark), heap))
        };
        let reached = options().fold(behaviour.takes, |set, (kind, heap)| {
            set | 1 << (kind.alone ^ heap)
        });
        let longest = options().map(|(kind, _)| kind.lives).max();
        let kind = Kind {
            behaviour: behaviour.clone(),
            alone: reached.trailing_ones() as u8,
            gist: nimbers(behaviour.takes)
                .fold(0, |set, taken| set | 1 << (taken ^ behaviour.cut_off)),
            lives: 1 + longest.unwrap_or(1),
            example: pendant.into(),
        };
        self.kinds.get(index.marks.len())?.set(kind).ok()?;
        let mark = TWO + index.marks.len() as Symbol;
        index.bytes += 2 * size_of_val(&*behaviour.options) + size_of_val(pendant) + 160;
        index.marks.insert(behaviour, mark);
        Some((mark, 0))
    }

    /// A known kind, with a heap, that lacks some of these options and is equal all the same.
    fn simpler(&self, behaviour: &Behaviour) -> Option<Value> {
        let Behaviour {
            cut_off,
            takes,
            options,
        } = behaviour;
        let has = |options: &[Value], value: Value| options.binary_search(&value).is_ok();
        let equal = |&(mark, heap): &Value| {
            let simple = &self.get(mark).behaviour;
            // A move from one value to another makes them differ wherever they hang.
            let differs = |&(other, other_heap): &Value| {
                other == mark && other_heap != heap
                    || has(&simple.options, (other, other_heap ^ heap))
                    || has(
                        &self.get(other).behaviour.options,
                        (mark, other_heap ^ heap),
                    )
            };
            nimbers(simple.takes).fold(0, |set, nimber| set | 1 << (nimber ^ heap)) == *takes
                && (0..heap).all(|smaller| has(options, (mark, smaller)))
                && simple
                    .options
                    .iter()
                    .all(|option| has(options, (option.0, option.1 ^ heap)))
                && options.iter().all(differs)
        };
        // The latest kind among the options either is the simpler one or can move to it.
        let latest = options.last()?.0;
        let below = self
            .get(latest)
            .behaviour
            .options
            .iter()
            .map(|option| option.0);
        let with_heap = |mark| (mark, cut_off ^ self.get(mark).behaviour.cut_off);
        below.chain([latest]).map(with_heap).find(equal)
    }
}

/// The nimbers whose bits are set.
pub(crate) fn nimbers(set: u32) -> impl Iterator<Item = u8> {
    members(set).map(|nimber| nimber as u8)
}
