//! Moves in a land that has too many regions or letters for a graph, or a region too large for a shape.
//! They are made by the rules on its string, and each land that they leave is then spelled as any other.

use super::graph::Reduce;
use super::moves::Generator;
use super::shapes::Shapes;
use crate::combinatorial::sprouts::position;
use crate::combinatorial::sprouts::position::canonical::Speller;
use crate::combinatorial::sprouts::position::draft::{Draft, Simplify};
use crate::combinatorial::sprouts::position::land::{Lands, NAMES, SHARED, Symbol, is_mark};
use crate::combinatorial::sprouts::position::moves::{MoveGenerator, Visit};
use std::cell::RefCell;
use std::ops::ControlFlow;

/// A letter that no land uses, for a spot that is about to be dropped.
const TAKEN: Symbol = SHARED + NAMES as Symbol - 1;

/// Finds the heap that the marks leave which a draft has lost.
struct Remains<F>(F);

impl<F: Fn(Symbol, bool) -> u8> Simplify for Remains<F> {
    fn heap(&self, draft: &Draft) -> u8 {
        let used = draft.used.iter().map(|&spot| (spot, true));
        let lost = used.chain(draft.stranded.iter().map(|&spot| (spot, false)));
        lost.filter(|lost| is_mark(lost.0))
            .fold(0, |heap, (mark, is_used)| heap ^ self.0(mark, is_used))
    }
}

impl Generator {
    pub(super) fn for_each_by_the_rules(
        &mut self,
        land: &[Symbol],
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        for at in (0..land.len()).filter(|&at| is_mark(land[at])) {
            for index in 0..reduce.options(land[at]) {
                let option = reduce.option(land[at], index);
                visit(self.replace(land, at, option, shapes, reduce))?;
            }
        }
        let reduce = RefCell::new(reduce);
        let remains = &mut Remains(|mark, is_used| reduce.borrow().remains(mark, is_used));
        MoveGenerator::default().for_each(land, remains, &mut |left: &Lands| {
            visit(self.respell_all(left, shapes, *reduce.borrow_mut()))
        })
    }

    pub(super) fn unreduced_moves_by_the_rules(
        &mut self,
        land: &[Symbol],
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
        enough: usize,
        mut test: impl FnMut(&Lands) -> bool,
    ) -> Vec<Lands> {
        let mut moves = Vec::new();
        position::find_move(land, |left| {
            if test(self.respell_all(left, shapes, reduce)) {
                moves.push(self.respell_all(left, shapes, &mut ()).clone());
            }
            (moves.len() >= enough).then_some(())
        });
        moves
    }

    /// What is left when the mark at one place of a land gives way to a spot or to nothing, and a heap.
    pub fn replace(
        &mut self,
        land: &[Symbol],
        at: usize,
        (spot, heap): (Option<Symbol>, u8),
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
    ) -> &Lands {
        let (mut string, mut speller) = (land.to_vec(), Speller::default());
        string[at] = spot.unwrap_or(TAKEN);
        speller.draft.copy(&string, TAKEN);
        speller.spell(&mut Remains(|mark, is_used| reduce.remains(mark, is_used)));
        speller.lands.heap ^= heap;
        self.respell_all(&speller.lands, shapes, reduce)
    }

    fn respell_all(
        &mut self,
        lands: &Lands,
        shapes: &mut Shapes,
        reduce: &mut impl Reduce,
    ) -> &Lands {
        self.speller.lands.clear();
        self.speller.lands.heap = lands.heap;
        lands
            .iter()
            .for_each(|land| self.append(land, shapes, reduce));
        &self.speller.lands
    }
}
