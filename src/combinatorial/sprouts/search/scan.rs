//! Chooses among the open options of a couple.
//!
//! Searching one option seldom changes how the others stand. So what was seen of each is kept, and
//! only the one that is about to be chosen is looked at again, until much work has been done.

use super::network::{exp2, log2};
use super::options::{Options, Part};
use super::seat::Seat;
use super::status::{Candidate, Status, smaller_heap, status};
use super::table::{Record, TranspositionTable};

/// An option that analogues show to be lost looks easier, and one that they show to be won looks
/// harder, by this power of the work that its parent has taken. Where little has been spent it is
/// better not to imitate, since a short win is often at hand that the smaller game did not need.
const IMITATION: f32 = 0.5;
const IMITATION_WORK: f32 = 3000.0;
/// The first kind looks this much easier even then.
const LEAST_IMITATION: f32 = 1.2;
/// Analogues can mislead, so the other options must still get a share of the work.
const MOST_IMITATION: f32 = 2.0;

/// An open option, as it last stood.
#[derive(Clone, Copy)]
struct Entry {
    /// Its place among the moves, which are followed by the smaller heaps.
    place: usize,
    /// How hard it looks to prove lost, and the work to prove it won.
    rank: f32,
    win: f32,
}

/// What is to be done about a couple.
pub(crate) enum Choice<'a> {
    /// Some option is lost.
    Won,
    /// Every option is won.
    Lost,
    Search {
        /// The open option that looks easiest to prove lost.
        best: Candidate<'a>,
        /// How hard the next best looks.
        second: f32,
        /// The work to prove every option won.
        total: f32,
    },
}

pub(crate) struct OptionScan<'a> {
    table: &'a TranspositionTable,
    part: &'a Part,
    couple: (Record, u8),
    options: &'a Options,
    open: Vec<Entry>,
    /// This search's seat, if the options are shared out.
    seat: Option<Seat>,
    /// The factor by which analogues count here.
    imitation: f32,
    /// The couple's work at which every option is to be looked at again.
    due: u64,
}

impl<'a> OptionScan<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        part: &'a Part,
        couple: (Record, u8),
        options: &'a Options,
        seat: Seat,
    ) -> Self {
        options.prefetch(table);
        let places = 0..options.len() + usize::from(couple.1);
        let (rank, win) = (0.0, 0.0);
        Self {
            table,
            part,
            couple,
            options,
            open: places.map(|place| Entry { place, rank, win }).collect(),
            seat: seat.shares(table.work(couple.0)).then_some(seat),
            imitation: 1.0,
            due: 0,
        }
    }

    pub fn choose(&mut self) -> Choice<'a> {
        let work = self.table.work(self.couple.0);
        if work >= self.due {
            let imitation = exp2(IMITATION * log2(1.0 + work as f32 / IMITATION_WORK));
            self.imitation = imitation.min(MOST_IMITATION);
            for index in (0..self.open.len()).rev() {
                if let Status::Lost = self.look_at(index) {
                    return Choice::Won;
                }
            }
            self.due = work + self.open.len() as u64;
        }
        // Whatever its numbers, an open option keeps the couple from passing for lost.
        while !self.open.is_empty() {
            let (mut least, mut ranks, mut total) = (0, [f32::INFINITY; 2], 0.0);
            for (index, entry) in self.open.iter().enumerate() {
                least = if entry.rank < ranks[0] { index } else { least };
                ranks = [
                    ranks[0].min(entry.rank),
                    ranks[1].min(ranks[0].max(entry.rank)),
                ];
                total += entry.win;
            }
            let (before, second) = (self.open[least].win, ranks[1]);
            match self.look_at(least) {
                Status::Lost => return Choice::Won,
                Status::Won => {}
                Status::Open(_) if self.open[least].rank > second => {}
                Status::Open(best) => {
                    let total = (total - before).max(0.0) + best.numbers.win;
                    return Choice::Search {
                        best,
                        second,
                        total,
                    };
                }
            }
        }
        Choice::Lost
    }

    /// Brings an entry up to date, or drops it if its option is won.
    #[inline]
    fn look_at(&mut self, index: usize) -> Status<'a> {
        let ((record, heap), entry) = (self.couple, &mut self.open[index]);
        let mut status = match entry.place.checked_sub(self.options.len()) {
            Some(smaller) => smaller_heap(self.table, self.part, record, smaller as u8),
            None => {
                let (parts, known) = self.options.get(entry.place);
                status(self.table, self.options, parts, heap ^ known)
            }
        };
        if let Status::Open(candidate) = &mut status {
            match candidate.seems_lost {
                Some(true) => candidate.penalty /= LEAST_IMITATION * self.imitation,
                Some(false) => candidate.penalty *= self.imitation,
                None => {}
            }
            if let Some((seat, part)) = self.seat.zip(candidate.part) {
                candidate.penalty *= seat.penalty(self.options.key(part));
            }
            entry.rank = candidate.numbers.loss * candidate.penalty;
            entry.win = candidate.numbers.win;
        } else {
            self.open.swap_remove(index);
        }
        status
    }
}
