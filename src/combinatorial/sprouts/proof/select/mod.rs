//! Picks out of all that a search has learnt just the couples that a proof needs.
//!
//! [`plan`] meets the obligations of each couple, from the largest down and on every thread. [`prune`]
//! leaves out a couple that is not needed after all: when its turn comes, or else at the end. The work
//! can stop after any batch, and go on later.

mod oracle;
mod plan;
mod prune;

pub(crate) use oracle::{Guide, Oracle, Searched, Setback};

use super::index::LandIndex;
use super::obligation::{Moves, Obligation, Obligations};
use crate::combinatorial::sprouts::position::Land;
use crate::{Control, Result};
use plan::{Choices, Planner};
use rayon::prelude::*;
use smallvec::SmallVec;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The bytes allowed for a couple and its users. In proofs of 28 to 46 spots they take 700 to 850.
const BYTES_PER_COUPLE: f64 = 1500.0;
/// For each thread past the first, the obligations of this many more couples are met together.
const BATCH: usize = 96;
/// The share of the memory limit for obligations that are kept, which saves making them again.
const KEPT_SHARE: f64 = 0.1;
/// A couple with more users than this is not worth trying to leave out before its own turn.
const FEW_USERS: usize = 48;

/// How far the work on a couple has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Its obligations are yet to be met.
    Open,
    Met,
    /// It cannot be left out.
    Needed,
    Dropped,
}

/// An obligation, by the couple that has it and its place among that couple's.
#[derive(Clone, Copy)]
struct User {
    owner: u32,
    index: u32,
}

/// An obligation that the known nimbers cannot meet, and all those of its owner.
pub(crate) struct Unmet(User, Arc<Obligations>);

impl Unmet {
    pub fn obligation(&self) -> Obligation<'_> {
        self.1.get(self.0.index)
    }
}

/// The owner of the claim.
pub(crate) const CLAIM: u32 = u32::MAX;
/// Stands for every obligation of a couple. Their order may differ from one process to the next.
const EVERY: u32 = u32::MAX;

pub(crate) struct Couple {
    pub land: Land,
    pub nimber: u8,
    pub stage: Stage,
    rank: usize,
    /// The obligations that it has been evidence for. The first is the likeliest to need it still.
    users: SmallVec<[User; 4]>,
    /// Its own, if they have been kept.
    obligations: Option<Arc<Obligations>>,
}

/// A proof in the making.
pub(crate) struct Selection<M> {
    pub moves: M,
    claim: Arc<Obligations>,
    couples: Vec<Couple>,
    chosen: LandIndex,
    /// Whether an earlier run chose some of the couples.
    is_resumed: bool,
    /// The bytes that are left for keeping obligations.
    room: usize,
}

impl<M: Moves> Selection<M> {
    pub fn new(moves: M, claim: Obligations) -> Self {
        Self {
            moves,
            claim: claim.into(),
            couples: Vec::new(),
            chosen: LandIndex::default(),
            is_resumed: false,
            room: 0,
        }
    }

    /// Adds a couple as an earlier selection left it.
    pub fn add(&mut self, land: Land, nimber: u8, stage: Stage, owners: &[u32]) {
        let users = owners.iter().map(|&owner| User {
            owner,
            index: EVERY,
        });
        self.is_resumed = true;
        let place = self.couples.len() as u32;
        self.chosen.add(&self.moves, &land, place, nimber);
        self.push(land, nimber, stage, users.collect());
    }

    fn push(&mut self, land: Land, nimber: u8, stage: Stage, users: SmallVec<[User; 4]>) {
        self.couples.push(Couple {
            rank: self.moves.rank(&land),
            land,
            nimber,
            stage,
            users,
            obligations: None,
        });
    }

    pub fn couples(&self) -> &[Couple] {
        &self.couples
    }

    /// Each couple's stage, and the places of those that have used it, the first of them first.
    pub fn progress(&self) -> Vec<(Stage, Vec<u32>)> {
        let progress = |couple: &Couple| {
            let mut owners: Vec<_> = couple.users.iter().map(|user| user.owner).collect();
            owners.dedup();
            (couple.stage, owners)
        };
        self.couples.iter().map(progress).collect()
    }

    fn obligations(&self, owner: u32) -> Result<Arc<Obligations>> {
        let Some(couple) = self.couples.get(owner as usize) else {
            return Ok(self.claim.clone());
        };
        Ok(match &couple.obligations {
            Some(kept) => kept.clone(),
            None => Arc::new(Obligations::of_couple(
                &self.moves,
                &couple.land,
                couple.nimber,
            )?),
        })
    }

    /// Chooses couples until every obligation is met, or gives one that the oracle's nimbers cannot meet.
    pub fn gather(&mut self, oracle: &mut impl Oracle, control: &Control) -> Result<Option<Unmet>> {
        self.room = (control.max_memory() as f64 * KEPT_SHARE) as usize;
        let is_begun = |couple: &Couple| couple.stage != Stage::Open;
        let mut batch = Vec::from_iter((!self.couples.iter().any(is_begun)).then_some(CLAIM));
        let (mut waiting, mut queued) = (BinaryHeap::new(), 0);
        loop {
            let count = self.couples.len();
            control.advance("couples chosen for the proof", count as u64, None)?;
            let bytes = count as f64 * BYTES_PER_COUPLE;
            control.reserve(bytes, "this proof", "leave out `proof`")?;
            if let Some(unmet) = self.meet(&batch, oracle)? {
                return Ok(Some(unmet));
            }
            let new = (queued..).zip(&self.couples[queued as usize..]);
            let open = new.filter(|(_, couple)| !is_begun(couple));
            waiting.extend(open.map(|(place, couple)| (couple.rank, place)));
            queued = self.couples.len() as u32;
            if waiting.is_empty() {
                return Ok(None);
            }
            batch = self.next_batch(&mut waiting)?;
        }
    }

    /// Takes some waiting couples of the highest rank, less those that can be left out already. All
    /// that could ever use them have had their turn, so these need never be proved.
    fn next_batch(&mut self, waiting: &mut BinaryHeap<(usize, u32)>) -> Result<Vec<u32>> {
        let size = 1 + BATCH * (rayon::current_num_threads() - 1);
        let (rank, mut batch) = (waiting.peek().map(|top| top.0), Vec::new());
        while batch.len() < size && waiting.peek().map(|top| top.0) == rank {
            batch.extend(waiting.pop().map(|top| top.1 as usize));
        }
        let mut little_used = batch.clone();
        little_used.retain(|&place| self.couples[place].users.len() <= FEW_USERS);
        self.drop_needless(&little_used)?;
        batch.retain(|&place| self.couples[place].stage == Stage::Open);
        Ok(batch.into_iter().map(|place| place as u32).collect())
    }

    /// Meets the obligations of these owners, or gives one that cannot be met.
    fn meet(&mut self, owners: &[u32], oracle: &mut impl Oracle) -> Result<Option<Unmet>> {
        let next = AtomicUsize::new(0);
        let choose = |guide| {
            let mut planner = Planner::new(self, guide);
            let mut owners = std::iter::from_fn(|| owners.get(next.fetch_add(1, Relaxed)));
            let ended =
                owners.try_for_each(|&owner| planner.meet_all(owner, self.obligations(owner)?));
            (planner.into_choices(), ended)
        };
        let guides = oracle.guides().into_par_iter().with_max_len(1);
        let (choices, ends): (Vec<_>, Vec<_>) = guides.map(choose).unzip();
        // What was chosen before a stop is kept, so that even short runs get on.
        let given_up = self.adopt(choices);
        ends.into_iter().collect::<Result<()>>()?;
        for unmet in given_up {
            if !self.insist(&unmet, oracle)? {
                return Ok(Some(unmet));
            }
        }
        for &owner in owners.iter().filter(|&&owner| owner != CLAIM) {
            self.couples[owner as usize].stage = Stage::Met;
        }
        Ok(None)
    }

    /// Meets an obligation that a thread has given up on, if any search can.
    fn insist(&mut self, unmet: &Unmet, oracle: &mut impl Oracle) -> Result<bool> {
        loop {
            let mut planner = Planner::new(self, oracle.guides().swap_remove(0));
            let is_met = planner.meet(unmet.0, unmet.obligation());
            self.adopt(vec![planner.into_choices()]);
            match is_met {
                Ok(is_met) => return Ok(is_met),
                Err(Setback::TooHard(parts, heap)) => oracle.settle(&parts, heap)?,
                Err(Setback::Failed(error)) => return Err(error),
            }
        }
    }

    /// Takes in what the threads have chosen, and gives what they could not meet.
    fn adopt(&mut self, choices: Vec<Choices>) -> Vec<Unmet> {
        let (old, mut unmet) = (self.couples.len(), Vec::new());
        for choices in choices {
            let mut places = Vec::new();
            for (land, nimber) in choices.couples {
                let twin = self.chosen.get(&land).map(|found| found.0);
                places.push(twin.unwrap_or(self.couples.len() as u32));
                if twin.is_none() {
                    self.push(land, nimber, Stage::Open, SmallVec::new());
                }
            }
            let moved = |place: u32| {
                (place as usize)
                    .checked_sub(old)
                    .map_or(place, |new| places[new])
            };
            self.chosen.merge(choices.index, moved);
            for (place, user) in choices.uses {
                self.couples[moved(place) as usize].users.push(user);
            }
            for (owner, obligations) in choices.obligations {
                let room = self.room.checked_sub(obligations.bytes());
                if let Some((couple, room)) = self.couples.get_mut(owner as usize).zip(room) {
                    (couple.obligations, self.room) = (Some(obligations), room);
                }
            }
            unmet.extend(choices.unmet);
        }
        unmet
    }
}
