//! The shapes of regions, numbered as they are met.
//!
//! A shape is a region with a *slot* in place of each shared spot and each mark, and with only a note
//! of whether it has isolated spots. Each thread numbers shapes for itself, and may forget them
//! between two lands, so no number is ever written into a string.

use super::history::History;
use super::plays::{List, Play};
use super::symmetry;
use crate::combinatorial::sprouts::position::Land;
use crate::combinatorial::sprouts::position::canonical::mix;
use crate::combinatorial::sprouts::position::draft::Draft;
use crate::combinatorial::sprouts::position::land::{
    self, END, Key, REGION, SHARED, Symbol, TWO, is_inner, is_mark,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::array::from_fn;
use std::hint::select_unpredictable;

/// The most slots in a shape.
pub(crate) const SLOTS: usize = 8;
/// Stands for a slot in a shape's string. Where slots must be told apart, they count up from it.
pub(super) const SLOT: Symbol = TWO + 1;
/// The most symbols in a shape. A longer region is seldom met twice, and may have a great many moves.
const MOST_SYMBOLS: usize = 32;
const HEAD: usize = 16;
/// However little memory there is, shapes get this much, which is soon filled again.
const LEAST_BYTES: usize = 1 << 20;

/// What is in each slot. Those that the shape does not have hold [`END`].
pub(crate) type Slots = [Symbol; SLOTS];
/// For each slot, the place that its content is taken from.
pub(super) type Order = [u8; SLOTS];

#[inline]
pub(super) fn gather<const N: usize>(source: &[Symbol; N], order: &Order) -> Slots {
    order.map(|from| source[usize::from(from) % N])
}

#[derive(Clone)]
pub(super) struct Symmetry {
    pub order: Order,
    /// A number for the place that each slot's content goes to.
    pub weights: Slots,
}

#[derive(Clone)]
pub(crate) struct Shape {
    /// Its boundaries, in canonical form.
    string: Land,
    /// The start of `string`, which is most often all of it, and is quicker to copy.
    head: [Symbol; HEAD],
    /// Where each of its slots is in `string`.
    places: [u8; SLOTS],
    pub slots: usize,
    /// Its lives, less those of isolated spots.
    pub lives: u32,
    /// It depends on the shape alone.
    pub hash: u64,
    /// Slots have the same colour if a symmetry takes one to the other.
    pub(super) colours: Slots,
    /// The first changes nothing. There is none if there are too many to list.
    pub(super) symmetries: SmallVec<[Symmetry; 2]>,
    has_zeros: bool,
    pub(super) lists: SmallVec<[List; 2]>,
}

/// What can become of a slot.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    /// Its spot has lost its last life.
    Dead,
    /// Its spot is now a `2`.
    Plain,
}

/// A shape, and where its slots come from; or nothing, for a region that has been dropped.
type Change = Option<(u32, Order)>;

#[derive(Clone)]
pub(crate) struct Shapes {
    shapes: Vec<Shape>,
    /// The hash of each again, for work that needs no more of it.
    hashes: Vec<u64>,
    /// For each shape, fate and slot, what comes of it, once that has been asked.
    changes: Vec<[[Option<Change>; SLOTS]; 2]>,
    /// The shape of each string met: a header for one isolated spot or none, and then boundaries.
    index: FxHashMap<Key<HEAD>, (u32, Order)>,
    /// The lists of plays, one after another.
    pub(super) plays: Vec<Play>,
    pub(super) history: History,
    pub(super) bytes: usize,
    most_bytes: usize,
    string: Vec<Symbol>,
}

impl Shapes {
    pub fn new(bytes: usize) -> Self {
        Self {
            shapes: Vec::new(),
            hashes: Vec::new(),
            changes: Vec::new(),
            index: FxHashMap::default(),
            plays: Vec::new(),
            history: History::default(),
            bytes: 0,
            most_bytes: bytes.max(LEAST_BYTES),
            string: Vec::new(),
        }
    }

    /// Forgets everything if the memory is used up. No graph may be in use.
    pub fn tidy(&mut self) {
        // Lists and maps take up to twice what they hold.
        if 2 * self.bytes > self.most_bytes {
            *self = Self::new(self.most_bytes);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    #[inline]
    pub fn get(&self, shape: u32) -> &Shape {
        &self.shapes[shape as usize]
    }

    #[inline]
    pub fn hash(&self, shape: u32) -> u64 {
        self.hashes[shape as usize]
    }

    pub(super) fn add_list(&mut self, shape: u32, list: List) {
        self.shapes[shape as usize].lists.push(list);
    }

    /// The shape of a reduced region and what is in its slots, unless it is too large.
    #[inline]
    pub(super) fn find(&mut self, zeros: usize, region: &[Symbol]) -> Option<(u32, Slots)> {
        let (mut slots, mut count) = ([END; 2 * SLOTS], 0);
        self.string.clear();
        self.string.push(REGION + Symbol::from(zeros > 0));
        self.string.extend(region.iter().map(|&spot| {
            let is_slot = (spot > TWO) & !is_inner(spot);
            slots[count.min(SLOTS)] = select_unpredictable(is_slot, spot, END);
            count += usize::from(is_slot);
            select_unpredictable(is_slot, SLOT, spot)
        }));
        if count > SLOTS || region.len() > MOST_SYMBOLS {
            return None;
        }
        let known = self.index.get(&self.string[..]).copied();
        let (shape, order) = known.unwrap_or_else(|| self.learn());
        Some((shape, gather(&slots, &order)))
    }

    /// As [`find`](Self::find), for a region of a draft.
    pub(super) fn find_drafted(&mut self, draft: &Draft, index: usize) -> Option<(u32, Slots)> {
        let (region, mut string) = (&draft.regions[index], SmallVec::<[Symbol; 32]>::new());
        for span in &draft.boundaries[region.boundaries.range()] {
            string.extend_from_slice(&draft.spots[span.range()]);
            string.push(END);
        }
        self.find(region.zeros, &string)
    }

    /// Finds the shape of `string`, which has not been met.
    #[cold]
    fn learn(&mut self) -> (u32, Order) {
        let (mut least, order) = symmetry::canonical(&self.string[1..]);
        least.insert(0, self.string[0]);
        let shape = self.index.get(&least[..]).map(|found| found.0);
        let shape = shape.unwrap_or_else(|| self.add(&least));
        self.bytes += size_of_val(&self.string[..]) + 64;
        self.index
            .entry(self.string[..].into())
            .or_insert((shape, order));
        (shape, order)
    }

    fn add(&mut self, least: &[Symbol]) -> u32 {
        let string = &least[1..];
        let hash = (least.iter()).fold(0, |hash, &symbol| mix(hash ^ u64::from(symbol)));
        let orders = symmetry::symmetries(string);
        let orbit = |slot: usize| orders.iter().map(|order| order[slot]).min();
        let symmetry = |&order: &Order| {
            let mut weights = [0; SLOTS];
            for (place, from) in (0..).zip(order) {
                weights[usize::from(from)] = mix(mix(place)) as Symbol;
            }
            Symmetry { order, weights }
        };
        let mut places = (0..).zip(string).filter(|place| *place.1 == SLOT);
        let shape = Shape {
            string: string.into(),
            head: from_fn(|at| string.get(at).copied().unwrap_or(END)),
            slots: places.clone().count(),
            places: from_fn(|_| places.next().map_or(0, |place| place.0)),
            lives: land::lives(string) as u32,
            hash,
            colours: from_fn(|slot| mix(hash ^ u64::from(orbit(slot).unwrap_or(0))) as Symbol | 1),
            symmetries: orders.iter().map(symmetry).collect(),
            has_zeros: least[0] > REGION,
            lists: SmallVec::new(),
        };
        self.changes.push(Default::default());
        self.bytes += size_of::<Shape>() + size_of_val(&self.changes[0]);
        self.bytes += 2 * size_of_val(least) + size_of_val(&*shape.symmetries) + 96;
        self.shapes.push(shape);
        self.hashes.push(hash);
        let number = self.shapes.len() as u32 - 1;
        (self.index).insert(least.into(), (number, from_fn(|slot| slot as u8)));
        number
    }

    /// Adds a region with this shape to `string`.
    #[inline]
    pub(super) fn write(&self, shape: u32, zeros: u16, slots: &Slots, string: &mut Vec<Symbol>) {
        let shape = self.get(shape);
        string.push(REGION + zeros);
        let start = string.len();
        string.extend_from_slice(&shape.head);
        match shape.string.get(HEAD..) {
            Some(rest) => string.extend_from_slice(rest),
            None => string.truncate(start + shape.string.len()),
        }
        for (&place, &spot) in shape.places.iter().zip(slots).take(shape.slots) {
            string[start + usize::from(place)] = spot;
        }
    }

    /// What becomes of a shape with one of its slots. Slots that it then lacks come from that one.
    #[inline]
    pub(super) fn change(&mut self, shape: u32, slot: usize, fate: Fate) -> Change {
        let known = self.changes[shape as usize][fate as usize][slot];
        known.unwrap_or_else(|| self.work_out_change(shape, slot, fate))
    }

    #[cold]
    fn work_out_change(&mut self, shape: u32, slot: usize, fate: Fate) -> Change {
        let mut slots = numbered();
        slots[slot] = match fate {
            Fate::Dead => SHARED,
            Fate::Plain => TWO,
        };
        let mut string = Vec::new();
        self.write(shape, self.get(shape).has_zeros.into(), &slots, &mut string);
        let mut draft = Draft::default();
        draft.copy(&string, SHARED);
        draft.finish();
        let found = (!draft.regions.is_empty()).then(|| self.find_drafted(&draft, 0));
        let from = |spot| {
            if is_mark(spot) {
                (spot - SLOT) as u8
            } else {
                slot as u8
            }
        };
        let change = found
            .flatten()
            .map(|(shape, slots)| (shape, slots.map(from)));
        self.changes[shape as usize][fate as usize][slot] = Some(change);
        change
    }
}

/// A mark of its own for each slot, by which it can be followed through the rules.
pub(super) fn numbered() -> Slots {
    from_fn(|slot| SLOT + slot as Symbol)
}
