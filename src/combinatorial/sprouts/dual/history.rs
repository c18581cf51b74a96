//! Tries first the moves that have lately been the ones looked for: the history heuristic.
//!
//! Most lists of moves end at one that wins. In this order that is about the third.

use crate::combinatorial::sprouts::position::canonical::mix;
use crate::combinatorial::sprouts::position::land::{Span, Symbol};

/// The moves inside all marks share this many rates.
const MARK_RATES: usize = 1 << 12;
/// The rate of a move that has not been tried, and the share of a rate that one try decides.
const FIRST_RATE: u16 = u16::MAX / 10;
const MEMORY: u16 = 8;
/// Past so many tries a win is unlikely, and the other moves come in any order.
const ORDERED: usize = 8;

/// A move in one node, or the moves that one play stands for.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// One of the moves inside the mark in a slot.
    InMark { slot: u8, option: u16 },
    /// A place in the lists of plays.
    Play(u32),
}

/// How often each move has been the one looked for, out of [`u16::MAX`]. The plays follow the marks.
#[derive(Clone, Default)]
pub(super) struct History(Vec<u16>);

/// The moves in one land.
#[derive(Default)]
pub(super) struct Agenda {
    /// Each with its node, and the place of its rate.
    moves: Vec<(Move, u8, u32)>,
    /// Each move's rate, over its place in `moves`. Those that have been tried come last.
    ranks: Vec<u64>,
    tried: usize,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.moves.clear();
        self.ranks.clear();
        self.tried = 0;
    }

    #[inline]
    pub fn add_plays(&mut self, node: usize, list: Span) {
        let step = |at| (Move::Play(at), node as u8, MARK_RATES as u32 + at);
        self.moves.extend((list.start..list.end).map(step));
    }

    #[inline]
    pub fn add_mark(&mut self, node: usize, slot: u8, mark: Symbol, options: usize) {
        let first = mix(mark.into()) as usize % MARK_RATES;
        self.moves.extend((0..options as u16).map(|option| {
            let rate = (first + usize::from(option)) % MARK_RATES;
            (Move::InMark { slot, option }, node as u8, rate as u32)
        }));
    }

    /// Looks up the rates, once every move has been added. There are so many `plays` in all lists.
    #[inline]
    pub fn rank(&mut self, history: &mut History, plays: usize) {
        history.0.resize(MARK_RATES + plays, FIRST_RATE);
        let rates = (self.moves.iter()).map(|step| u64::from(history.0[step.2 as usize]));
        (self.ranks).extend(rates.zip(0..).map(|(rate, place)| rate << 32 | place));
    }

    /// The next move to try, and its node.
    #[inline]
    pub fn next(&mut self) -> Option<(Move, usize)> {
        let last = self.ranks.len().checked_sub(self.tried + 1)?;
        if self.tried < ORDERED {
            let mut best = self.ranks[last];
            for rank in &mut self.ranks[..last] {
                (*rank, best) = (best.min(*rank), best.max(*rank));
            }
            self.ranks[last] = best;
        }
        self.tried += 1;
        let (step, node, _) = self.moves[self.ranks[last] as u32 as usize];
        Some((step, node.into()))
    }

    /// Notes that the last move tried was one that was looked for, at the cost of those before it.
    #[inline]
    pub fn reward(&self, history: &mut History) {
        for (before, &rank) in self.ranks[self.ranks.len() - self.tried..]
            .iter()
            .enumerate()
        {
            let rate = &mut history.0[self.moves[rank as u32 as usize].2 as usize];
            *rate -= *rate / MEMORY;
            *rate += u16::from(before == 0) * (u16::MAX / MEMORY);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plays in the order tried, as far as the one that is looked for.
    fn tried(history: &mut History, wanted: u32) -> Vec<u32> {
        let (mut agenda, mut plays) = (Agenda::default(), Vec::new());
        agenda.add_plays(0, Span::new(0, 20));
        agenda.add_plays(1, Span::new(20, 30));
        agenda.rank(history, 30);
        while let Some((Move::Play(at), node)) = agenda.next() {
            assert_eq!(node, usize::from(at >= 20));
            plays.push(at);
            if at == wanted {
                agenda.reward(history);
                break;
            }
        }
        plays
    }

    #[test]
    fn every_move_is_tried_once_and_those_that_were_wanted_most_often_come_first() {
        let mut history = History::default();
        for wanted in [4, 4, 25, 4, 4] {
            tried(&mut history, wanted);
        }
        let mut all = tried(&mut history, u32::MAX);
        assert_eq!(all[..2], [4, 25]);
        all.sort_unstable();
        assert_eq!(all, Vec::from_iter(0..30));
    }
}
