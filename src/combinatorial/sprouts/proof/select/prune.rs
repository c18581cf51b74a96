//! Leaves each couple out of a proof in turn. It stays out if the obligations that used it can be met
//! without it.

use super::{Couple, EVERY, Selection, Stage, User};
use crate::combinatorial::sprouts::proof::obligation::{Moves, Obligation};
use crate::{Control, Result};
use rayon::prelude::*;
use std::cmp::Reverse;

/// How many couples are tried together.
const BATCH: usize = 64;

/// The place of a couple, and an obligation that it is evidence for.
type Use = (u32, User);

impl<M: Moves> Selection<M> {
    /// The couples that cannot be left out, largest first. An obligation uses only smaller lands than
    /// its owner's, so when a couple's turn comes, the fate of all its users is settled.
    pub fn prune(&mut self, control: &Control) -> Result<Vec<&Couple>> {
        let mut order: Vec<_> = (0..self.couples.len()).collect();
        order.sort_by_key(|&place| Reverse(self.couples[place].rank));
        let mut waiting = order.clone();
        waiting.retain(|&place| self.couples[place].stage == Stage::Met);
        let (total, mut done) = (Some(waiting.len() as u64), 0);
        let ranks: Vec<_> = waiting
            .chunk_by(|&one, &other| self.couples[one].rank == self.couples[other].rank)
            .collect();
        for batch in ranks.iter().flat_map(|rank| rank.chunks(BATCH)) {
            control.advance("shortening the proof", done, total)?;
            self.prune_batch(batch)?;
            done += batch.len() as u64;
        }
        let couples = order.into_iter().map(|place| &self.couples[place]);
        Ok(couples
            .filter(|couple| couple.stage == Stage::Needed)
            .collect())
    }

    /// Couples of one rank are tried on every thread at once. One that is needed stays so, but a
    /// substitute is sought again if a couple that was dropped meanwhile has any bearing on it.
    fn prune_batch(&mut self, batch: &[usize]) -> Result<()> {
        let tries: Vec<_> = batch
            .par_iter()
            .with_max_len(1)
            .map(|&place| {
                let users = self.couples[place].users.len();
                Ok((place, users, self.substitutes(place as u32)?))
            })
            .collect::<Result<_>>()?;
        for (place, users, mut uses) in tries {
            let is_gone = |used: &Use| self.couples[used.0 as usize].stage == Stage::Dropped;
            let has_new_users = self.couples[place].users.len() > users;
            if (uses.as_ref()).is_some_and(|uses| has_new_users || uses.iter().any(is_gone)) {
                uses = self.substitutes(place as u32)?;
            }
            self.couples[place].stage = match uses {
                Some(_) => Stage::Dropped,
                None => Stage::Needed,
            };
            for (used, user) in uses.into_iter().flatten() {
                self.couples[used as usize].users.push(user);
            }
        }
        Ok(())
    }

    /// The couples that would stand in for this one wherever it is used, unless it is needed.
    fn substitutes(&self, place: u32) -> Result<Option<Vec<Use>>> {
        let is_kept = |other: u32| {
            let couple = self.couples.get(other as usize);
            other != place && couple.is_none_or(|couple| couple.stage != Stage::Dropped)
        };
        let evidence =
            |obligation: &Obligation| obligation.evidence(&self.moves, &[&self.chosen], is_kept);
        if let Some((owner, reason)) = &self.couples[place as usize].reason
            && is_kept(*owner)
            && evidence(reason)?.is_none()
        {
            return Ok(None);
        }
        let mut uses = Vec::new();
        let users = &self.couples[place as usize].users;
        for users in users.chunk_by(|one, other| one.owner == other.owner) {
            let owner = users[0].owner;
            if !is_kept(owner) {
                continue;
            }
            for (index, obligation) in (0..).zip(self.obligations(owner)?) {
                if users
                    .iter()
                    .any(|user| [index, EVERY].contains(&user.index))
                {
                    let Some(evidence) = evidence(&obligation)? else {
                        return Ok(None);
                    };
                    uses.extend(
                        evidence
                            .into_iter()
                            .map(|used| (used, User { owner, index })),
                    );
                }
            }
        }
        Ok(Some(uses))
    }
}
