//! Leaves each couple out of a proof in turn. It stays out if the obligations that used it can be met
//! without it.

use super::{Couple, EVERY, Selection, Stage, User};
use crate::combinatorial::sprouts::proof::obligation::Moves;
use crate::{Control, Result};
use rayon::prelude::*;
use std::cmp::Reverse;

/// How many couples are tried together.
const BATCH: usize = 256;

/// The place of a couple, and an obligation that it is evidence for.
type Use = (u32, User);

/// Whether a couple can be left out.
enum Verdict {
    /// The user at this place among its own cannot do without it.
    NeededBy(usize),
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
                Verdict::NeededBy(at) => couple.users[..=at].rotate_right(1),
                Verdict::Replaced(uses) => {
                    (couple.stage, couple.users) = (Stage::Dropped, Default::default());
                    for (used, user) in uses {
                        self.couples[used as usize].users.push(user);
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
        let (mut uses, mut last) = (Vec::new(), None);
        let users = self.couples[place].users.iter().enumerate();
        for (at, &User { owner, index }) in users.filter(|(_, user)| is_kept(user.owner)) {
            last.take_if(|(last, _)| *last != owner);
            let (_, all) = match &last {
                Some(last) => last,
                None => last.insert((owner, self.obligations(owner)?)),
            };
            let indexes = match index {
                EVERY => all.indexes(),
                _ => index..index + 1,
            };
            for index in indexes {
                let evidence = (all.get(index)).evidence(&self.moves, &[&self.chosen], is_kept)?;
                let Some(evidence) = evidence else {
                    return Ok(Verdict::NeededBy(at));
                };
                uses.extend(evidence.iter().map(|&used| (used, User { owner, index })));
            }
        }
        Ok(Verdict::Replaced(uses))
    }
}
