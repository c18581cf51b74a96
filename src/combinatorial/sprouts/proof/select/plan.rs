//! One thread's share of a batch: meets obligations, with couples already chosen where those will do,
//! and otherwise with the known ones that look cheapest to prove.

use super::{Guide, Selection, User};
use crate::Result;
use crate::combinatorial::sprouts::position::Land;
use crate::combinatorial::sprouts::position::land::Symbol;
use crate::combinatorial::sprouts::proof::obligation::{
    LandIndex, Moves, Obligation, Sum, strings,
};
use std::sync::Arc;

/// What a thread has chosen. The places of its couples follow on from those that the selection had.
#[derive(Default)]
pub(super) struct Choices {
    pub couples: Vec<(Land, u8)>,
    /// The same couples, which other threads do not see yet.
    pub index: LandIndex,
    /// The place of a couple, and an obligation that it is evidence for.
    pub uses: Vec<(u32, User)>,
    pub unmet: Vec<Unmet>,
}

/// An obligation that the known nimbers cannot meet, after its owner and its place among that one's.
pub(super) type Unmet = (u32, u32, Arc<Obligation>);

/// Couples to add, and a guess at the work that they bring.
#[derive(Default)]
struct Plan {
    cost: f32,
    couples: Vec<(Land, u8)>,
}

pub(super) struct Planner<'a, M, G> {
    selection: &'a Selection<M>,
    guide: G,
    pub choices: Choices,
    /// Whether to try every move, and not just those that the guide offers. It knows nothing of the
    /// couples that an earlier run chose.
    pub is_thorough: bool,
}

impl<'a, M: Moves, G: Guide> Planner<'a, M, G> {
    pub fn new(selection: &'a Selection<M>, guide: G) -> Self {
        Self {
            selection,
            guide,
            choices: Choices::default(),
            is_thorough: false,
        }
    }

    pub fn meet(&mut self, owner: u32, index: u32, obligation: Arc<Obligation>) -> Result<()> {
        let Selection {
            moves,
            chosen,
            couples,
            ..
        } = self.selection;
        let evidence = |own: &LandIndex| obligation.evidence(moves, &[chosen, own], |_| true);
        let mut met = evidence(&self.choices.index)?;
        if met.is_none() {
            for (land, nimber) in self.plan(&obligation)?.unwrap_or_default().couples {
                if self.listed(&land).is_none() {
                    let place = couples.len() + self.choices.couples.len();
                    self.choices.index.add(moves, &land, place as u32, nimber);
                    self.choices.couples.push((land, nimber));
                }
            }
            met = evidence(&self.choices.index)?;
        }
        let user = || User {
            owner,
            index,
            obligation: Some(obligation.clone()),
        };
        match met {
            Some(places) => (self.choices.uses).extend(places.iter().map(|&place| (place, user()))),
            None => self.choices.unmet.push((owner, index, obligation)),
        }
        Ok(())
    }

    fn listed(&self, land: &[Symbol]) -> Option<(u32, u8)> {
        self.selection
            .chosen
            .get(land)
            .or_else(|| self.choices.index.get(land))
    }

    fn sum<'b>(&self, lands: impl Iterator<Item = &'b [Symbol]>) -> Sum<'b> {
        Sum::of(lands, &|land: &[Symbol]| self.listed(land))
    }

    /// The cheapest way to meet an obligation with nimbers that are known.
    fn plan(&mut self, obligation: &Obligation) -> Result<Option<Plan>> {
        let (sum, wanted) = match obligation {
            Obligation::Reaches(land, nimber) => return self.plan_move(land, *nimber),
            Obligation::Has(lands, nimber) => {
                let sum = self.sum(strings(lands));
                let is_right = |found| found == nimber ^ sum.nimber;
                return Ok(self
                    .plan_listing(&sum.unlisted, is_right)
                    .map(|plan| plan.0));
            }
            Obligation::Lacks(lands, nimber) => (self.sum(strings(lands)), nimber),
        };
        let wanted = wanted ^ sum.nimber;
        let listing = self.plan_listing(&sum.unlisted, |found| found != wanted);
        let mut best = listing.map(|plan| plan.0);
        for index in 0..sum.unlisted.len() {
            let mut others = sum.unlisted.clone();
            let land = others.swap_remove(index);
            if let Some((mut plan, nimber)) = self.plan_listing(&others, |_| true)
                && best.as_ref().is_none_or(|best| plan.cost < best.cost)
                && let Some(more) = self.plan_move(land, wanted ^ nimber)?
            {
                plan.cost += more.cost;
                plan.couples.extend(more.couples);
                keep_cheaper(&mut best, plan);
            }
        }
        Ok(best)
    }

    /// A plan to list all of these lands, and their sum, if that is known and acceptable.
    fn plan_listing(
        &mut self,
        lands: &[&[Symbol]],
        accept: impl Fn(u32) -> bool,
    ) -> Option<(Plan, u32)> {
        let (mut plan, mut sum) = (Plan::default(), 0);
        for &land in lands {
            let found = self.selection.found.get(land).map(|found| found.1);
            let (nimber, cost) = self.guide.known(land, found)?;
            plan.cost += cost;
            plan.couples.push((land.into(), nimber));
            sum ^= u32::from(nimber);
        }
        accept(sum).then_some((plan, sum))
    }

    fn plan_move(&mut self, land: &[Symbol], nimber: u32) -> Result<Option<Plan>> {
        let mut moves = Vec::new();
        if self.is_thorough {
            self.selection.moves.find_move(land, |left| {
                moves.push(left.clone());
                None::<()>
            })?;
        } else {
            moves = self.guide.moves_to(land, nimber)?;
        }
        let mut best = None;
        for left in moves {
            let sum = self.sum(left.iter());
            let is_right = |found| found == nimber ^ sum.nimber;
            if let Some((plan, _)) = self.plan_listing(&sum.unlisted, is_right) {
                keep_cheaper(&mut best, plan);
            }
        }
        Ok(best)
    }
}

fn keep_cheaper(best: &mut Option<Plan>, plan: Plan) {
    if best.as_ref().is_none_or(|best| plan.cost < best.cost) {
        *best = Some(plan);
    }
}
