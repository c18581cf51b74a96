//! Solved positions: the work that is worth keeping from one search to the next.

use super::position::Position;
use super::proof::index::LandIndex;
use super::proof::losses::Losses;
use super::proof::obligation::Obligation;
use super::quick::QuickMoves;
use super::search::table::NIMBERS;
use crate::{Control, Result};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A position, its nimber, and the text that it was read from if ralo would write another.
pub(crate) type Line = (Position, u8, Option<Box<str>>);

/// Positions with their nimbers, from [`Solver::database`](super::Solver::database) or from a `.spr`
/// file. [`read_nimbers`](crate::files::read_nimbers) has an example.
///
/// It remembers how a file spelled each position, because other programs look positions up by their
/// text. That plays no part in comparing two databases.
#[derive(Clone, Debug, Default)]
pub struct Database {
    /// Sorted, with each position once for each of its spellings.
    lines: Vec<Line>,
    positions: usize,
}

impl PartialEq for Database {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Database {}

/// Entries that cannot all be right, by their places in the list that they came in.
pub(crate) enum Conflict {
    /// One position has two nimbers.
    Twice(usize, usize),
    /// The first entry has a move to the sum of the others, which has the same nimber.
    Move(usize, Vec<u32>),
    /// The entry's lands add up to this other nimber.
    Sum(usize, u32),
}

impl Database {
    /// How many positions there are.
    pub fn len(&self) -> usize {
        self.positions
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The nimber of `position`, if it is here.
    pub fn nimber(&self, position: &Position) -> Option<u32> {
        let place = self.lines.binary_search_by(|line| line.0.cmp(position));
        Some(self.lines[place.ok()?].1.into())
    }

    /// Each position with its nimber, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (&Position, u32)> {
        let spellings = self.lines.chunk_by(|one, other| one.0 == other.0);
        spellings.map(|lines| (&lines[0].0, lines[0].1.into()))
    }

    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// A database of lines that are taken to agree.
    pub(crate) fn of(mut lines: Vec<Line>) -> Self {
        lines.par_sort_unstable();
        lines.dedup();
        let positions = lines.chunk_by(|one, other| one.0 == other.0).count();
        Self { lines, positions }
    }

    pub(crate) fn filtered(mut self, mut keep: impl FnMut(&Position) -> bool) -> Self {
        self.lines.retain(|line| keep(&line.0));
        Self::of(self.lines)
    }

    pub(crate) fn merged(mut self, others: &[Self]) -> Self {
        self.lines
            .extend(others.iter().flat_map(Self::lines).cloned());
        Self::of(self.lines)
    }

    /// A nimber is at most the length of the longest game, and every game leaves a life.
    pub(crate) fn greatest_nimber(position: &Position) -> u8 {
        position
            .lives()
            .saturating_sub(1)
            .min(usize::from(NIMBERS) - 1) as u8
    }

    /// The first contradiction among `entries` that shows within one move.
    pub(crate) fn conflict(
        entries: &[(Position, u8)],
        control: &Control,
    ) -> Result<Option<Conflict>> {
        let mut order: Vec<_> = (0..entries.len()).collect();
        order.par_sort_by_key(|&place| &entries[place].0);
        let clash = |pair: &&[usize]| {
            let (one, other) = (&entries[pair[0]], &entries[pair[1]]);
            one.0 == other.0 && one.1 != other.1
        };
        if let Some(pair) = order.windows(2).filter(clash).min_by_key(|pair| pair[1]) {
            return Ok(Some(Conflict::Twice(pair[1], pair[0])));
        }
        let moves = QuickMoves::new(control);
        let index = LandIndex::of(&moves, entries);
        let done = AtomicU64::new(0);
        let check = |(place, (position, nimber)): (usize, &(Position, u8))| {
            let total = Some(entries.len() as u64);
            control.advance("checking the database", done.fetch_add(1, Relaxed), total)?;
            let Some(land) = position.only_land() else {
                let sum = position
                    .lands()
                    .try_fold(0, |sum, land| Some(sum ^ u32::from(index.get(land)?.1)));
                return Ok(sum
                    .filter(|&sum| sum != u32::from(*nimber))
                    .map(|sum| Conflict::Sum(place, sum)));
            };
            let evidence = Obligation::Reaches(land, u32::from(*nimber));
            let evidence = evidence.evidence(&moves, &[&index], |_| true)?;
            Ok(evidence.map(|others| Conflict::Move(place, others.to_vec())))
        };
        let found = entries
            .par_iter()
            .enumerate()
            .find_map_first(|entry| check(entry).transpose());
        found.transpose()
    }
}

/// Positions that are lost in misère play, from
/// [`MisereSolver::database`](super::MisereSolver::database) or from a file.
/// [`read_misere_database`](crate::files::read_misere_database) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MisereDatabase(pub(crate) Losses);

impl MisereDatabase {
    /// How many positions there are.
    pub fn len(&self) -> usize {
        self.0.positions.len()
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.0.positions.is_empty()
    }

    pub(crate) fn of(mut losses: Losses) -> Self {
        losses.positions.par_sort_unstable();
        losses.positions.dedup();
        Self(losses)
    }
}
