//! What the search can tell a proof that is being made, in each kind of play.

use super::Resumable;
use super::normal::least_lost;
use crate::Result;
use crate::combinatorial::sprouts::misere::Misere;
use crate::combinatorial::sprouts::normal::kinds::Kinds;
use crate::combinatorial::sprouts::normal::pendants::{self, Pendants};
use crate::combinatorial::sprouts::position::Position;
use crate::combinatorial::sprouts::position::land::{Lands, Symbol};
use crate::combinatorial::sprouts::proof::select::{Guide, Oracle, Searched, Setback};
use crate::combinatorial::sprouts::search::options::OptionsBuilder;
use crate::combinatorial::sprouts::search::rules::Rules;
use crate::combinatorial::sprouts::search::table;
use crate::combinatorial::sprouts::search::view::View;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// A proof comes out hardly longer for choosing among just so many moves.
const ENOUGH_MOVES: usize = 4;

impl<S: Resumable> Oracle for S
where
    for<'a> View<'a, S::Rules>: Guide,
{
    fn guides(&mut self) -> Vec<impl Guide> {
        self.engine().views()
    }

    fn settle(&mut self, parts: &Lands, heap: u8) -> Result<()> {
        self.decide(parts, heap).map(drop)
    }
}

fn wins(view: &mut View<impl Rules>, parts: &Lands, heap: u8) -> Searched<bool> {
    let wins = view.decide(parts, heap)?;
    wins.ok_or_else(|| Setback::TooHard(parts.clone(), heap))
}

impl Guide for View<'_, Pendants> {
    fn known(&mut self, land: &[Symbol], found: Option<u8>) -> Option<(u8, f32)> {
        let marked = self.worker.rules.mark(land);
        let (key, heap) = (
            SmallVec::<[Symbol; 64]>::from_slice(&marked.symbols),
            marked.heap,
        );
        let nimber = found.or_else(|| {
            let nimber = self.table.nimber(&key, table::hash(&key));
            Some(heap ^ nimber.or_else(|| self.worker.rules.nimber_of_marked())?)
        })?;
        Some((nimber, self.cost_under(land, &key, nimber)))
    }

    fn moves_to(&mut self, land: &[Symbol], nimber: u32) -> Result<Vec<Lands>> {
        let table = self.table;
        let may_do = |marked: &Lands, kinds: &Kinds| {
            let mut sum = Some(marked.heap);
            for key in marked.iter() {
                let nimber = match table.nimber(key, table::hash(key)) {
                    Some(nimber) => Some(nimber),
                    None if pendants::is_small(key, kinds) => {
                        kinds.recall(key).ok().map(|value| value.1)
                    }
                    None if marked.iter().filter(|&other| other == key).count() > 1 => None,
                    None => return false,
                };
                sum = sum.zip(nimber).map(|(sum, nimber)| sum ^ nimber);
            }
            sum.is_none_or(|sum| u32::from(sum) == nimber)
        };
        Ok(self.worker.rules.real_moves(land, ENOUGH_MOVES, may_do))
    }

    fn find_nimber(&mut self, land: &[Symbol]) -> Searched<Option<u8>> {
        let marked = self.worker.rules.mark(land).clone();
        least_lost(marked, |parts, heap| wins(self, parts, heap)).map(Some)
    }

    fn find_move(&mut self, land: &[Symbol], nimber: u8) -> Searched<Option<Lands>> {
        // With its pendants left in, a land is searched with all its moves.
        wins(self, &Lands::from_iter([land]), nimber)?;
        let mut builder = OptionsBuilder::default();
        let is_it = |marked: &Lands, _: &Kinds| builder.add(marked, self.table, nimber).is_break();
        if let Some(left) = self.worker.rules.real_moves(land, 1, is_it).pop() {
            return Ok(Some(left));
        }
        // What the table has on the land itself may have come without a move. A root is searched anew.
        let land = Position::of([land]);
        wins(self, &land.root(), nimber)?;
        let child = self.known_move(&land, nimber)?;
        Ok(child.map(|child| child.lands().collect()))
    }
}

/// A whole position is one part, and has the nimber 0 if it is lost.
impl Guide for View<'_, Misere> {
    fn known(&mut self, part: &[Symbol], found: Option<u8>) -> Option<(u8, f32)> {
        let nimber = found.or_else(|| self.table.nimber(part, table::hash(part)))?;
        Some((nimber, self.cost_under(part, part, nimber)))
    }

    fn moves_to(&mut self, part: &[Symbol], _: u32) -> Result<Vec<Lands>> {
        let (table, mut moves) = (self.table, Vec::new());
        self.worker.rules.moves(part, &mut |left: &Lands| {
            let is_lost = |part: &[Symbol]| table.nimber(part, table::hash(part)).is_some();
            moves.extend(left.iter().all(is_lost).then(|| left.clone()));
            ControlFlow::Continue(())
        })?;
        Ok(moves)
    }

    fn find_nimber(&mut self, part: &[Symbol]) -> Searched<Option<u8>> {
        Ok((!wins(self, &Lands::from_iter([part]), 0)?).then_some(0))
    }

    fn find_move(&mut self, part: &[Symbol], _: u8) -> Searched<Option<Lands>> {
        wins(self, &Lands::from_iter([part]), 0)?;
        Ok(self.moves_to(part, 0)?.pop())
    }
}
