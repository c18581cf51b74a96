//! Spells a graph as lands, so that equal lands get equal strings.
//!
//! Each letter is given a colour by the regions on its two sides. Regions follow in the order in which
//! letters lead to them, and the colours choose among the symmetries of each. As in
//! [`canonical`](crate::combinatorial::sprouts::position::canonical), colours only choose among
//! faithful spellings, and where they tie the first choice is taken.

use super::graph::{Graph, LETTERS, NODES, Node, name};
use super::shapes::{SLOTS, Shape, Shapes, Slots, gather};
use crate::combinatorial::sprouts::position::canonical::mix;
use crate::combinatorial::sprouts::position::land::{Lands, SHARED, Symbol, members};
use crate::combinatorial::sprouts::position::ties::{self, Ties};
use crate::combinatorial::sprouts::position::{self, Land};
use std::hint::select_unpredictable;

/// Something about each letter, and last about whatever is no letter.
type ByName<T> = [T; LETTERS + 1];

#[derive(Default)]
pub(super) struct Speller {
    pub lands: Lands,
    /// Where each node has its header in `lands`.
    headers: [usize; NODES],
    /// The nodes whose isolated spots were not counted.
    free: u32,
    /// A hash of each node's shape and marks.
    tones: [u64; NODES],
    ties: Ties,
}

impl Speller {
    /// Writes a graph in place of what was in `lands`.
    #[inline]
    pub fn spell(&mut self, graph: &Graph, shapes: &Shapes) {
        self.lands.clear();
        self.append(graph, shapes);
    }

    pub fn append(&mut self, graph: &Graph, shapes: &Shapes) {
        self.lands.heap ^= graph.heap;
        self.free = graph.alive;
        for land in graph.lands() {
            if !self.write_land(graph, land, shapes) {
                let mut string = Vec::new();
                members(land).for_each(|at| graph.nodes[at].write(shapes, &mut string));
                (self.lands.symbols).extend(&position::spellings(&string)[0]);
                self.free &= !land;
            }
            self.lands.close();
        }
    }

    /// Where a node has its header in `lands`, if the rest of the spelling would be the same with any
    /// other number of isolated spots there, bar none.
    pub fn free_header(&self, node: usize) -> Option<usize> {
        (self.free >> node & 1 == 1).then_some(self.headers[node])
    }

    /// Every string that [`spell`](Self::spell) can give for the graph of one land.
    pub fn spellings(&mut self, graph: &Graph, shapes: &Shapes) -> Vec<Land> {
        ties::try_all(
            self,
            |speller| &mut speller.ties,
            |speller| {
                speller.spell(graph, shapes);
                speller.lands.symbols[..].into()
            },
        )
    }

    /// Writes nothing, and says so, if a shape has too many symmetries to choose among.
    #[inline]
    fn write_land(&mut self, graph: &Graph, land: u32, shapes: &Shapes) -> bool {
        if land.is_power_of_two() {
            return self.write_lone_region(graph, land.trailing_zeros() as usize, shapes);
        }
        let mut with_zeros = 0;
        for index in members(land) {
            let node = &graph.nodes[index];
            let shape = shapes.get(node.shape);
            if shape.symmetries.is_empty() {
                return false;
            }
            let marks = node
                .slots
                .map(|spot| if spot < SHARED { code(spot) } else { 0 });
            self.tones[index] = mix(shape.hash ^ u64::from(dot(&marks, &shape.colours)));
            with_zeros |= u32::from(node.zeros > 0) << index;
        }
        if with_zeros & with_zeros.wrapping_sub(1) != 0 {
            self.tell_twins_apart(graph, with_zeros);
        }
        // For each letter its colour, and the exclusive-or of its two nodes.
        let (mut colours, mut ends): (ByName<Symbol>, ByName<u8>) = ([0; _], [0; _]);
        for index in members(land) {
            let node = &graph.nodes[index];
            let shape = shapes.get(node.shape);
            let tone = (self.tones[index] >> 32) as Symbol | 1;
            let sides = shape.colours.map(|colour| code(colour.wrapping_mul(tone)));
            // A loop of a fixed length is quicker, even though it paints what is no letter too.
            let halves = node.slots.chunks(SLOTS / 2).zip(sides.chunks(SLOTS / 2));
            for (spots, sides) in halves.take(1 + usize::from(shape.slots > SLOTS / 2)) {
                for (&spot, &side) in spots.iter().zip(sides) {
                    let name = name(spot);
                    colours[name] = colours[name].wrapping_add(side);
                    ends[name] ^= index as u8;
                }
            }
        }
        let first = self.choose_first(graph, land, shapes, &colours);
        let (mut queue, mut queued) = ([first as u8; NODES + 1], 1);
        let (mut reached, mut names, mut named) = (1u32 << first, [0; LETTERS + 1], 0);
        let (mut written, mut unnamed) = (0, (1u64 << LETTERS) - 1);
        while written < queued {
            let index = usize::from(queue[written]) % NODES;
            written += 1;
            let node = &graph.nodes[index];
            let shape = shapes.get(node.shape);
            let mut slots = self.choose_symmetry(node, shape, || codes(node, &colours));
            for spot in slots.iter_mut().take(shape.slots) {
                // Nothing here branches, since no branch could be predicted.
                let name = name(*spot);
                let is_new = unnamed >> name & 1 == 1;
                unnamed &= !(1 << name);
                names[name] = select_unpredictable(is_new, SHARED + named, names[name]);
                colours[name] = code(names[name]);
                named += Symbol::from(is_new);
                let across = (ends[name] ^ index as u8) % NODES as u8;
                queue[queued] = across;
                queued += usize::from(is_new & (reached >> across & 1 == 0));
                reached |= u32::from(is_new) << across;
                *spot = select_unpredictable(name < LETTERS, names[name], *spot);
            }
            self.write_region(index, node, &slots, shapes);
        }
        true
    }

    /// A land of one region has no letters to colour.
    #[inline]
    fn write_lone_region(&mut self, graph: &Graph, index: usize, shapes: &Shapes) -> bool {
        let node = &graph.nodes[index];
        let shape = shapes.get(node.shape);
        !shape.symmetries.is_empty() && {
            let slots = self.choose_symmetry(node, shape, || node.slots.map(code));
            self.write_region(index, node, &slots, shapes);
            true
        }
    }

    #[inline]
    fn write_region(&mut self, index: usize, node: &Node, slots: &Slots, shapes: &Shapes) {
        self.headers[index] = self.lands.symbols.len();
        shapes.write(node.shape, node.zeros, slots, &mut self.lands.symbols);
    }

    /// Lets the number of isolated spots count, only between regions that are otherwise alike.
    /// Elsewhere the moves that share out such spots differ in two symbols and no more.
    fn tell_twins_apart(&mut self, graph: &Graph, nodes: u32) {
        let mut twins = 0;
        for one in members(nodes) {
            for other in members(nodes & ((1 << one) - 1)) {
                twins |= u32::from(self.tones[one] == self.tones[other]) * (1 << one | 1 << other);
            }
        }
        self.free &= !twins;
        for twin in members(twins) {
            self.tones[twin] = mix(self.tones[twin] ^ u64::from(graph.nodes[twin].zeros));
        }
    }

    /// A large region comes first.
    #[inline]
    fn choose_first(
        &mut self,
        graph: &Graph,
        land: u32,
        shapes: &Shapes,
        colours: &ByName<Symbol>,
    ) -> usize {
        let rank = |index: usize| {
            let node = &graph.nodes[index];
            let size = u64::from(node.zeros > 0) << 15 | u64::from(shapes.get(node.shape).lives);
            size << 48 | self.tones[index] >> 16
        };
        let mut tied = greatest(land, rank);
        if !tied.is_power_of_two() {
            tied = greatest(tied, |index| {
                let node = &graph.nodes[index];
                dot(&codes(node, colours), &shapes.get(node.shape).colours).into()
            });
        }
        let choice = match self.ties.exhaustive {
            true => self.ties.choose(tied.count_ones() as usize),
            false => 0,
        };
        members(tied).nth(choice).unwrap_or_default()
    }

    /// The node's slots, in the order that has the best score.
    #[inline]
    fn choose_symmetry(&mut self, node: &Node, shape: &Shape, codes: impl Fn() -> Slots) -> Slots {
        if shape.symmetries.len() == 1 {
            return node.slots;
        }
        let codes = codes();
        let scores = (0..).zip(&shape.symmetries);
        let scores = scores.map(|(index, one)| u32::from(dot(&codes, &one.weights)) << 16 | index);
        let best = scores.clone().max().unwrap_or_default();
        let slots = |score: u32| {
            gather(
                &node.slots,
                &shape.symmetries[score as usize & 0xFFFF].order,
            )
        };
        if !self.ties.exhaustive {
            return slots(best);
        }
        let tied = scores.filter(|score| score >> 16 == best >> 16);
        let mut tied: Vec<_> = tied.map(slots).collect();
        tied.sort_unstable();
        tied.dedup();
        tied[self.ties.choose(tied.len())]
    }
}

/// The nodes that have the greatest rank.
#[inline]
fn greatest(nodes: u32, rank: impl Fn(usize) -> u64) -> u32 {
    let (mut best, mut tied) = (0, 0);
    for index in members(nodes) {
        let rank = rank(index);
        tied = (tied * u32::from(rank <= best)) | u32::from(rank >= best) << index;
        best = best.max(rank);
    }
    tied
}

/// What is in each slot, in a way that does not depend on the names that letters came with.
#[inline]
fn codes(node: &Node, colours: &ByName<Symbol>) -> Slots {
    let letters = node.slots.map(|spot| colours[name(spot)]);
    std::array::from_fn(|slot| match node.slots[slot] {
        SHARED.. => letters[slot],
        mark => code(mark),
    })
}

/// Scrambles a symbol, but for [`END`](crate::combinatorial::sprouts::position::land::END).
#[inline]
fn code(symbol: Symbol) -> Symbol {
    let product = symbol.wrapping_mul(0x9E37);
    product ^ product >> 7
}

#[inline]
fn dot(one: &Slots, other: &Slots) -> Symbol {
    (0..SLOTS).fold(0, |sum, slot| {
        sum.wrapping_add(one[slot].wrapping_mul(other[slot]))
    })
}
