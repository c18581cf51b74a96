//! The moves in a region of each shape, as the rules make them.

use super::graph::{Graph, LETTERS, Node, Reduce, name};
use super::shapes::{Order, SLOT, SLOTS, Shapes, Slots, gather, numbered};
use super::spelling::Speller;
use crate::combinatorial::sprouts::position::draft::{Draft, Simplify};
use crate::combinatorial::sprouts::position::land::{END, SHARED, Span, Symbol, is_mark, members};
use crate::combinatorial::sprouts::position::moves::MoveGenerator;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// A curve uses at most two isolated spots, so from three on there are the same kinds of move.
pub(super) const MANY_ZEROS: u16 = 3;
/// The letters from this name on are kept for the spots that a move makes shared.
pub(super) const FRESH: usize = LETTERS - SLOTS;

/// The old slots, then the new letters, and then nothing.
pub(super) type Source = [Symbol; 4 * SLOTS];

pub(super) fn source(slots: &Slots) -> Source {
    std::array::from_fn(|at| match at / SLOTS {
        0 => slots[at],
        1 => SHARED + (FRESH + at - SLOTS) as Symbol,
        _ => END,
    })
}

/// A region that a move leaves.
#[derive(Clone, Copy)]
pub(super) struct Side {
    shape: u32,
    pub zeros: u8,
    /// Where its slots are in the [`Source`].
    order: Order,
}

impl Side {
    #[inline]
    pub fn node(&self, source: &Source, zeros: u16) -> Node {
        Node::new(self.shape, zeros, gather(source, &self.order))
    }
}

/// A move in one region. If both sides have isolated spots, it stands for each way to share them out.
#[derive(Clone, Copy, Default)]
pub(super) struct Play {
    pub sides: [Option<Side>; 2],
    /// A bit for each slot that the curve ends on, and for each that is left in a dropped region.
    pub used: u8,
    pub stranded: u8,
    /// Whether nothing tells the two sides apart.
    pub is_even: bool,
}

/// Where the plays in a shape are, unless a move leaves a region that is too large for a shape.
#[derive(Clone, Copy)]
pub(super) struct List {
    zeros: u16,
    /// A bit for each symmetry that makes two moves the same.
    symmetries: u64,
    plays: Option<Span>,
}

/// Where the different moves in a node of `graph` are listed.
#[inline]
pub(super) fn list<R: Reduce>(graph: &Graph, index: usize, shapes: &mut Shapes) -> Option<Span> {
    let node = &graph.nodes[index];
    let symmetries = match R::SIFTS {
        true => 1,
        false => symmetries_of_land(graph, index, shapes),
    };
    list_for(node.shape, node.zeros.min(MANY_ZEROS), symmetries, shapes)
}

#[inline]
fn list_for(shape: u32, zeros: u16, symmetries: u64, shapes: &mut Shapes) -> Option<Span> {
    let is_it = |list: &&List| (list.zeros, list.symmetries) == (zeros, symmetries);
    match shapes.get(shape).lists.iter().find(is_it) {
        Some(list) => list.plays,
        None => make_list(shape, zeros, symmetries, shapes),
    }
}

#[cold]
fn make_list(shape: u32, zeros: u16, symmetries: u64, shapes: &mut Shapes) -> Option<Span> {
    let plays = match symmetries {
        1 => by_the_rules(shape, zeros, shapes),
        _ => list_for(shape, zeros, 1, shapes).map(|all| shapes.plays[all.range()].to_vec()),
    };
    let plays = plays.map(|plays| {
        let plays = without_repeats(plays, shape, symmetries, shapes);
        shapes.plays.extend(&plays);
        shapes.bytes += size_of_val(&plays[..]) + 64;
        Span::new(shapes.plays.len() - plays.len(), shapes.plays.len())
    });
    let list = List {
        zeros,
        symmetries,
        plays,
    };
    shapes.add_list(shape, list);
    plays
}

/// A bit for each symmetry of a node that the other nodes can follow while they stay in place.
fn symmetries_of_land(graph: &Graph, index: usize, shapes: &Shapes) -> u64 {
    let images = |node: Node| {
        let symmetries = shapes.get(node.shape).symmetries.iter();
        symmetries.map(move |symmetry| gather(&node.slots, &symmetry.order))
    };
    let node = graph.nodes[index];
    let can_follow = |image: Slots| {
        let mut moved = 0;
        for (&one, other) in node.slots.iter().zip(image) {
            if one != other && one.min(other) < SHARED {
                return false;
            }
            moved |= u64::from(one != other) << name(one);
        }
        members(graph.holders(moved) & !(1 << index)).all(|other| {
            let renamed = graph.nodes[other]
                .slots
                .map(|spot| match moved >> name(spot) & 1 {
                    0 => spot,
                    _ => image[node.slot(spot)],
                });
            images(graph.nodes[other]).any(|slots| slots == renamed)
        })
    };
    let images = images(node).zip(0..u64::BITS).skip(1);
    images.fold(1, |set, (image, bit)| {
        set | u64::from(can_follow(image)) << bit
    })
}

/// Notes each draft that the rules make.
struct Recorder<'a> {
    shapes: &'a mut Shapes,
    plays: Option<Vec<Play>>,
}

fn by_the_rules(shape: u32, zeros: u16, shapes: &mut Shapes) -> Option<Vec<Play>> {
    let mut region = Vec::new();
    shapes.write(shape, zeros, &numbered(), &mut region);
    let mut rules = MoveGenerator::default();
    let plays = Some(Vec::new());
    let mut recorder = Recorder { shapes, plays };
    let _ = rules.for_each(&region, &mut recorder, &mut |_: &_| ControlFlow::Break(()));
    recorder.plays
}

impl Recorder<'_> {
    fn play(&mut self, draft: &Draft) -> Option<Play> {
        let slots = |spots: &[Symbol]| {
            let marks = spots.iter().filter(|&&spot| is_mark(spot));
            marks.fold(0, |set, mark| set | 1 << (mark - SLOT))
        };
        let mut play = Play {
            used: slots(&draft.used),
            stranded: slots(&draft.stranded),
            ..Play::default()
        };
        let mut letters = SmallVec::<[Symbol; SLOTS]>::new();
        for (index, region) in draft.regions.iter().enumerate() {
            let (shape, slots) = self.shapes.find_drafted(draft, index)?;
            let order = slots.map(|spot| match spot {
                END => 2 * SLOTS as u8,
                SLOT..SHARED => (spot - SLOT) as u8,
                _ => {
                    let known = letters.iter().position(|&letter| letter == spot);
                    letters.extend(known.is_none().then_some(spot));
                    (SLOTS + known.unwrap_or(letters.len() - 1)) as u8
                }
            });
            let zeros = region.zeros as u8;
            play.sides[index] = Some(Side {
                shape,
                zeros,
                order,
            });
        }
        Some(play)
    }
}

impl Simplify for Recorder<'_> {
    /// Lets a draft through only if it does not fit, which ends the moves. Of the ways to share
    /// isolated spots between two sides, the rules then show just the first.
    fn admits(&mut self, draft: &Draft) -> bool {
        match self.play(draft).zip(self.plays.as_mut()) {
            Some((play, plays)) => plays.push(play),
            None => self.plays = None,
        }
        self.plays.is_none()
    }
}

/// One of each set of moves that are the same, or that these symmetries take to one another.
fn without_repeats(
    mut plays: Vec<Play>,
    shape: u32,
    symmetries: u64,
    shapes: &Shapes,
) -> Vec<Play> {
    let orders = shapes
        .get(shape)
        .symmetries
        .iter()
        .zip(0..u64::BITS)
        .skip(1);
    let orders = orders.filter(|(_, bit)| symmetries >> bit & 1 == 1);
    let images = orders.map(|(symmetry, _)| gather(&numbered(), &symmetry.order));
    let images: Vec<_> = std::iter::once(numbered()).chain(images).collect();
    let (mut graph, mut speller) = (Graph::default(), Speller::default());
    // All that a move leaves, with `zeros` on each side that has any, and then how many it has in truth.
    let mut outcome = |play: &Play, slots: &Slots, zeros: [u16; 2]| {
        graph.alive = 0;
        for (index, side) in play.sides.iter().flatten().enumerate() {
            graph.put(
                index,
                side.node(&source(slots), zeros[index] * u16::from(side.zeros > 0)),
            );
        }
        speller.spell(&graph, shapes);
        let renamed = |set: u8| {
            members(set.into())
                .map(|slot| 1 << (slots[slot] - SLOT))
                .sum()
        };
        let zeros = play
            .sides
            .iter()
            .flatten()
            .map(|side| Symbol::from(side.zeros));
        let mut outcome = SmallVec::<[Symbol; 32]>::from_slice(&speller.lands.symbols);
        outcome.extend([renamed(play.used), renamed(play.stranded), zeros.sum()]);
        outcome
    };
    let mut seen = FxHashSet::default();
    plays.retain_mut(|play| {
        if !seen.insert(outcome(play, &images[0], [1, 1])) {
            return false;
        }
        seen.extend(images[1..].iter().map(|slots| outcome(play, slots, [1, 1])));
        if let [Some(one), Some(other)] = play.sides
            && one.shape == other.shape
        {
            let swapped = outcome(play, &images[0], [2, 1]);
            play.is_even = images
                .iter()
                .any(|slots| outcome(play, slots, [1, 2]) == swapped);
        }
        true
    });
    plays
}
