//! Leaves each couple out of a proof in turn. It stays out if the obligations that used it can be met
//! without it.

use super::{Couple, EVERY, Selection, Stage, User};
use crate::combinatorial::sprouts::proof::obligation::{Moves, Obligation};
use crate::{Control, Result};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::sync::Arc;

/// How many couples are tried together.
const BATCH: usize = 64;

/// The place of a couple, and an obligation that it is evidence for.
type Use = (u32, User);

/// Whether a couple can be left out.
enum Verdict {
    NeededBy(User),
    /// These would stand in for it wherever it is used.
    Replaced(Vec<Use>),
}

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
            self.drop_needless(batch)?;
            for &place in batch {
                if self.couples[place].stage == Stage::Met {
                    self.couples[place].stage = Stage::Needed;
                }
            }
            done += batch.len() as u64;
        }
        let couples = order.into_iter().map(|place| &self.couples[place]);
        Ok(couples
            .filter(|couple| couple.stage == Stage::Needed)
            .collect())
    }

    /// Couples of one rank are tried on every thread at once. One that is needed is left as it is, but
    /// a substitute is sought again if a couple that was dropped meanwhile has any bearing on it.
    pub(super) fn drop_needless(&mut self, batch: &[usize]) -> Result<()> {
        let tries: Vec<_> = batch
            .par_iter()
            .with_max_len(1)
            .map(|&place| {
                let users = self.couples[place].users.len();
                Ok((place, users, self.verdict(place)?))
            })
            .collect::<Result<_>>()?;
        for (place, users, mut verdict) in tries {
            let is_gone = |used: &Use| self.couples[used.0 as usize].stage == Stage::Dropped;
            let has_new_users = self.couples[place].users.len() > users;
            if let Verdict::Replaced(uses) = &verdict
                && (has_new_users || uses.iter().any(is_gone))
            {
                verdict = self.verdict(place)?;
            }
            let couple = &mut self.couples[place];
            match verdict {
                Verdict::NeededBy(user) => {
                    let id = |user: &User| (user.owner, user.index);
                    couple.users.retain_mut(|other| {
                        other.obligation = None;
                        id(other) != id(&user)
                    });
                    couple.users.insert(0, user);
                }
                Verdict::Replaced(uses) => {
                    (couple.stage, couple.users) = (Stage::Dropped, Vec::new());
                    for (used, user) in uses {
                        self.couples[used as usize].add_user(user);
                    }
                }
            }
        }
        Ok(())
    }

    fn verdict(&self, place: usize) -> Result<Verdict> {
        let is_kept = |other: u32| {
            let couple = self.couples.get(other as usize);
            other as usize != place && couple.is_none_or(|couple| couple.stage != Stage::Dropped)
        };
        let mut uses = Vec::new();
        let users = &self.couples[place].users;
        let is_alike = |one: &User, other: &User| {
            one.owner == other.owner && one.obligation.is_none() && other.obligation.is_none()
        };
        for users in users
            .chunk_by(is_alike)
            .filter(|users| is_kept(users[0].owner))
        {
            let owner = users[0].owner;
            for (index, obligation) in self.obligations_of(users)? {
                let evidence = obligation.evidence(&self.moves, &[&self.chosen], is_kept)?;
                let user = User {
                    owner,
                    index,
                    obligation: Some(obligation),
                };
                match evidence {
                    Some(evidence) => {
                        uses.extend(evidence.iter().map(|&used| (used, user.clone())))
                    }
                    None => return Ok(Verdict::NeededBy(user)),
                }
            }
        }
        Ok(Verdict::Replaced(uses))
    }

    /// The obligation that one user has kept, or those that some users with one owner stand for.
    fn obligations_of(&self, users: &[User]) -> Result<Vec<(u32, Arc<Obligation>)>> {
        if let Some(obligation) = &users[0].obligation {
            return Ok(vec![(users[0].index, obligation.clone())]);
        }
        let is_used = |index| {
            users
                .iter()
                .any(|user| [index, EVERY].contains(&user.index))
        };
        let all = (0..).zip(self.obligations(users[0].owner)?);
        let used = all.filter(|(index, _)| is_used(*index));
        Ok(used
            .map(|(index, obligation)| (index, Arc::new(obligation)))
            .collect())
    }
}
