//! Every move in a land, from the lists for the shapes of its regions.

use super::graph::{Graph, NODES, Reduce};
use super::history::{Agenda, Move};
use super::plays::{self, FRESH, MANY_ZEROS, Play};
use super::shapes::{Fate, Shapes};
use super::spelling::Speller;
use crate::combinatorial::sprouts::position::land::{Lands, REGION, Symbol, TWO, is_mark, members};
use crate::combinatorial::sprouts::position::moves::Visit;
use crate::combinatorial::sprouts::position::{self, Land};
use std::ops::ControlFlow;

/// Makes moves, in buffers that are used again and again.
#[derive(Default)]
pub(crate) struct Generator {
    parent: Graph,
    graph: Graph,
    agenda: Agenda,
    pub(super) speller: Speller,
}

impl Generator {
    /// A reduced land as a move would leave it, whatever `reduce` thinks that it is worth.
    pub fn respell(
        &mut self,
        land: &[Symbol],
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
    ) -> &Lands {
        self.speller.lands.clear();
        self.append(land, shapes, reduce);
        &self.speller.lands
    }

    pub(super) fn append(
        &mut self,
        land: &[Symbol],
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
    ) {
        if self.graph.read(land, shapes) {
            reduce.reduce(&mut self.graph, shapes);
            self.speller.append(&self.graph, shapes);
        } else {
            self.speller.lands.push(land);
        }
    }

    /// What was spelled last.
    pub fn lands(&self) -> &Lands {
        &self.speller.lands
    }

    /// The graph of a reduced land, if it fits in one.
    pub fn graph_of(&mut self, land: &[Symbol], shapes: &mut Shapes) -> Option<&Graph> {
        self.graph.read(land, shapes).then_some(&self.graph)
    }

    /// Every string that a move can give for this land.
    pub fn spellings(&mut self, land: &[Symbol], shapes: &mut Shapes) -> Vec<Land> {
        match self.graph.read(land, shapes) {
            true => self.speller.spellings(&self.graph, shapes),
            false => position::spellings(land),
        }
    }

    /// Shows `visit` each move in `land`. Moves that come to the same may be shown more than once.
    ///
    /// A move at which `visit` stops is tried [sooner](super::history) from then on.
    pub fn for_each(
        &mut self,
        land: &[Symbol],
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        if !self.load(land, shapes, reduce) {
            return self.for_each_by_the_rules(land, shapes, reduce, visit);
        }
        while let Some((step, index)) = self.agenda.next() {
            let flow = match step {
                Move::InMark { slot, option } => {
                    self.move_in_mark(index, slot.into(), option.into(), shapes, reduce, visit)
                }
                Move::Play(at) => {
                    let play = shapes.plays[at as usize];
                    self.play(&play, index, shapes, reduce, &mut |left, _| visit(left))
                }
            };
            if flow.is_break() {
                self.agenda.reward(&mut shapes.history);
                return flow;
            }
        }
        ControlFlow::Continue(())
    }

    /// What the moves in a real land leave that pass `test` once they are reduced, until there are `enough`.
    pub fn unreduced_moves(
        &mut self,
        land: &[Symbol],
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
        enough: usize,
        mut test: impl FnMut(&Lands) -> bool,
    ) -> Vec<Lands> {
        if !self.load(land, shapes, &()) {
            return self.unreduced_moves_by_the_rules(land, shapes, reduce, enough, test);
        }
        let (mut moves, mut passed) = (Vec::new(), Vec::new());
        while moves.len() < enough
            && let Some((Move::Play(at), index)) = self.agenda.next()
        {
            let play = shapes.plays[at as usize];
            let _ = self.play(&play, index, shapes, reduce, &mut |left, zeros| {
                passed.extend(test(left).then_some(zeros));
                ControlFlow::Continue(())
            });
            if !passed.is_empty() {
                self.agenda.reward(&mut shapes.history);
            }
            for zeros in passed.drain(..) {
                self.draw(&play, index, zeros, shapes, &());
                self.finish(shapes, &mut ());
                moves.push(self.speller.lands.clone());
            }
        }
        moves
    }

    /// Reads a land and puts its moves on the agenda. Says whether its graph has room for the node and
    /// the letters that a move adds.
    fn load<R: Reduce>(&mut self, land: &[Symbol], shapes: &mut Shapes, marks: &R) -> bool {
        let (parent, agenda) = (&mut self.parent, &mut self.agenda);
        let fits = parent.read(land, shapes)
            && parent.len() < NODES
            && members(parent.alive).all(|index| parent.nodes[index].letters >> FRESH == 0);
        if !fits {
            return false;
        }
        agenda.clear();
        for index in members(parent.alive) {
            let Some(list) = plays::list::<R>(parent, index, shapes) else {
                return false;
            };
            agenda.add_plays(index, list);
            let slots = (0..).zip(parent.nodes[index].slots);
            for (slot, mark) in slots.filter(|&(_, spot)| is_mark(spot)) {
                agenda.add_mark(index, slot, mark, marks.options(mark));
            }
        }
        agenda.rank(&mut shapes.history, shapes.plays.len());
        true
    }

    fn move_in_mark(
        &mut self,
        index: usize,
        slot: usize,
        option: usize,
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        let (spot, heap) = reduce.option(self.parent.nodes[index].slots[slot], option);
        let graph = &mut self.graph;
        graph.copy(&self.parent);
        graph.heap = heap;
        match spot {
            None => graph.change(index, slot, Fate::Dead, shapes, reduce),
            Some(TWO) => graph.change(index, slot, Fate::Plain, shapes, reduce),
            Some(mark) => graph.nodes[index].slots[slot] = mark,
        }
        match self.finish(shapes, reduce) {
            true => visit(&self.speller.lands),
            false => ControlFlow::Continue(()),
        }
    }

    /// Shows `visit` each move that a play stands for, with the isolated spots on its two sides.
    #[inline]
    fn play<R: Reduce>(
        &mut self,
        play: &Play,
        index: usize,
        shapes: &mut Shapes,
        reduce: &mut R,
        visit: &mut impl FnMut(&Lands, [u16; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let more = self.parent.nodes[index].zeros.saturating_sub(MANY_ZEROS);
        let zeros = play
            .sides
            .map(|side| side.map_or(0, |side| u16::from(side.zeros)));
        let places = [index, self.parent.len()];
        if zeros.contains(&0) {
            let zeros = zeros.map(|zeros| zeros + more * u16::from(zeros > 0));
            self.draw(play, index, zeros, shapes, reduce);
            if self.finish(shapes, reduce) {
                visit(&self.speller.lands, zeros)?;
            }
            return ControlFlow::Continue(());
        }
        // While both sides have enough isolated spots, only their two headers need change.
        let all = zeros[0] + zeros[1] + more;
        let (mut headers, mut is_refused, mut enough) = (None, false, 1);
        for first in 1..=if play.is_even { all / 2 } else { all - 1 } {
            let zeros = [first, all - first];
            if is_refused && zeros[1] >= enough {
                continue;
            } else if let Some((one, other)) = headers.filter(|_| zeros[1] >= enough) {
                let symbols: &mut [Symbol] = &mut self.speller.lands.symbols;
                [symbols[one], symbols[other]] = zeros.map(|zeros| REGION + zeros);
            } else {
                self.draw(play, index, zeros, shapes, reduce);
                // Only what hangs by one letter is ever cut off.
                let [one, other] = places.map(|place| self.graph.nodes[place].letters);
                enough = if (one & other).is_power_of_two() {
                    R::SAFE_ZEROS
                } else {
                    1
                };
                if !self.finish(shapes, reduce) {
                    is_refused = first >= enough;
                    continue;
                } else if first >= enough && zeros[1] >= enough {
                    let [one, other] = places.map(|place| self.speller.free_header(place));
                    headers = one.zip(other);
                }
            }
            visit(&self.speller.lands, zeros)?;
        }
        ControlFlow::Continue(())
    }

    /// Makes a move in a node. One side takes its place, and the other is added.
    #[inline]
    fn draw(
        &mut self,
        play: &Play,
        index: usize,
        zeros: [u16; 2],
        shapes: &mut Shapes,
        marks: &impl Reduce,
    ) {
        let (graph, places) = (&mut self.graph, [index, self.parent.len()]);
        let source = &plays::source(&self.parent.nodes[index].slots);
        graph.copy(&self.parent);
        graph.alive ^= 1 << places[0];
        for (which, side) in play.sides.iter().enumerate() {
            if let Some(side) = side {
                graph.put(places[which], side.node(source, zeros[which]));
            }
        }
        for slot in members(u32::from(play.used | play.stranded)) {
            let fate = if play.used >> slot & 1 == 1 {
                Fate::Dead
            } else {
                Fate::Plain
            };
            graph.release(source[slot], fate, shapes, marks);
        }
    }

    /// Reduces the graph and spells it, and says so, unless it is not worth that.
    #[inline]
    fn finish(&mut self, shapes: &mut Shapes, reduce: &mut impl Reduce) -> bool {
        reduce.reduce(&mut self.graph, shapes) && {
            self.speller.spell(&self.graph, shapes);
            true
        }
    }
}
