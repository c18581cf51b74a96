//! Some lands as a graph of regions, and the changes that a move makes to the regions around it.

use super::shapes::{Fate, SLOTS, Shapes, Slots, gather};
use crate::combinatorial::sprouts::position::land::{self, END, SHARED, Symbol, is_mark, members};
use std::hint::select_unpredictable;

/// Sets of nodes and of letters are the bits of a word. The last name is kept for what is no letter.
pub(crate) const NODES: usize = 32;
pub(super) const LETTERS: usize = 63;

/// What marks stand for, and changes to a graph that keep its nimber.
pub(crate) trait Reduce {
    /// A region with at least this many isolated spots is never touched.
    const SAFE_ZEROS: u16 = 1;
    /// Whether so few graphs are spelled that it is not worth finding which moves come to the same.
    const SIFTS: bool = false;

    /// Makes the changes, and says whether the graph is worth spelling. That may not depend on how
    /// two regions of one land share their isolated spots, if each has the safe number.
    fn reduce(&mut self, _: &mut Graph, _: &mut Shapes) -> bool {
        true
    }

    /// How many moves there are inside a mark.
    fn options(&self, _mark: Symbol) -> usize {
        0
    }

    /// One of those moves: what takes the mark's place, if anything, and a heap.
    fn option(&self, _mark: Symbol, _index: usize) -> (Option<Symbol>, u8) {
        (None, 0)
    }

    /// The heap that a mark leaves, when a curve ends on it or when no curve can reach it any more.
    fn remains(&self, _mark: Symbol, _is_used: bool) -> u8 {
        0
    }
}

/// For real lands.
impl Reduce for () {}

/// A region.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub slots: Slots,
    /// A bit for each letter in its slots.
    pub letters: u64,
    pub shape: u32,
    pub zeros: u16,
}

impl Node {
    #[inline]
    pub(super) fn new(shape: u32, zeros: u16, slots: Slots) -> Self {
        let letters = slots.iter().fold(0, |set, &spot| set | 1 << name(spot));
        Self {
            slots,
            letters: letters & !(1 << LETTERS),
            shape,
            zeros,
        }
    }

    pub fn write(&self, shapes: &Shapes, string: &mut Vec<Symbol>) {
        shapes.write(self.shape, self.zeros, &self.slots, string);
    }

    /// The slot that holds this spot.
    #[inline]
    pub fn slot(&self, spot: Symbol) -> usize {
        let bit = |slot: usize| u32::from(self.slots[slot] == spot) << slot;
        (0..SLOTS).map(bit).sum::<u32>().trailing_zeros() as usize % SLOTS
    }
}

/// A letter's name, or [`LETTERS`] for anything else.
#[inline]
pub(super) fn name(spot: Symbol) -> usize {
    usize::from(spot.wrapping_sub(SHARED)).min(LETTERS)
}

#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: [Node; NODES],
    /// A bit for each node that is in use.
    pub alive: u32,
    pub heap: u8,
}

impl Graph {
    /// Makes this the graph of a reduced land, and says whether that fits.
    pub fn read(&mut self, land: &[Symbol], shapes: &mut Shapes) -> bool {
        (self.alive, self.heap) = (0, 0);
        for (index, (zeros, region)) in land::regions(land).enumerate() {
            let is_named = |&spot: &Symbol| spot < SHARED + LETTERS as Symbol;
            match shapes.find(zeros, region) {
                Some((shape, slots)) if index < NODES && slots.iter().all(is_named) => {
                    self.put(index, Node::new(shape, zeros as u16, slots));
                }
                _ => return false,
            }
        }
        true
    }

    /// The first node from which on none is in use.
    #[inline]
    pub(super) fn len(&self) -> usize {
        (u32::BITS - self.alive.leading_zeros()) as usize
    }

    #[inline]
    pub fn copy(&mut self, other: &Self) {
        // Nearly every graph is small, and a copy of a fixed size is far quicker.
        match other.alive {
            0..16 => self.nodes[..4].copy_from_slice(&other.nodes[..4]),
            _ => self.nodes = other.nodes,
        }
        (self.alive, self.heap) = (other.alive, other.heap);
    }

    #[inline]
    pub(super) fn put(&mut self, index: usize, node: Node) {
        self.nodes[index] = node;
        self.alive |= 1 << index;
    }

    /// The nodes that have any of these letters.
    #[inline]
    pub fn holders(&self, letters: u64) -> u32 {
        let holds = |index: usize| u32::from(self.nodes[index].letters & letters != 0) << index;
        match self.alive {
            0..16 => (0..4).map(holds).sum::<u32>() & self.alive,
            _ => members(self.alive).map(holds).sum(),
        }
    }

    /// The nodes of each land.
    #[inline]
    pub fn lands(&self) -> impl Iterator<Item = u32> {
        let mut waiting = self.alive;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let mut land = 1 << members(waiting).next()?;
                let mut letters = self.nodes[waiting.trailing_zeros() as usize].letters;
                // Nodes mostly follow those that lead to them, so one pass is nearly always enough.
                while letters != 0 {
                    for at in members(waiting ^ land) {
                        let own = self.nodes[at].letters;
                        let is_reached = own & letters != 0;
                        letters ^= select_unpredictable(is_reached, own, 0);
                        land |= u32::from(is_reached) << at;
                    }
                }
                waiting ^= land;
                Some(land)
            },
        )
    }

    /// Deals with a spot that has left a region, because a curve ends on it or the region is dropped.
    #[inline]
    pub(super) fn release(
        &mut self,
        spot: Symbol,
        fate: Fate,
        shapes: &mut Shapes,
        marks: &impl Reduce,
    ) {
        if is_mark(spot) {
            self.heap ^= marks.remains(spot, matches!(fate, Fate::Dead));
        } else if let Some(index) = members(self.holders(1 << name(spot))).next() {
            self.change(index, self.nodes[index].slot(spot), fate, shapes, marks);
        }
    }

    /// Takes a slot away from a node, which is dropped if that leaves it one life.
    pub fn change(
        &mut self,
        index: usize,
        slot: usize,
        fate: Fate,
        shapes: &mut Shapes,
        marks: &impl Reduce,
    ) {
        let node = &mut self.nodes[index];
        node.letters &= !(1 << name(node.slots[slot]));
        if let Some((shape, order)) = shapes.change(node.shape, slot, fate) {
            let mut slots = node.slots;
            slots[slot] = END;
            (node.shape, node.slots) = (shape, gather(&slots, &order));
        } else {
            let last = node.slots[1 - slot];
            self.alive ^= 1 << index;
            self.release(last, Fate::Plain, shapes, marks);
        }
    }
}
