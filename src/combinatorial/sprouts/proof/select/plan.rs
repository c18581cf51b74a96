//! One thread's share of a batch: meets obligations, with couples already chosen where those will do,
//! and otherwise with the known ones that look cheapest to prove.

use super::{Guide, Selection, Unmet, User};
use crate::Result;
use crate::combinatorial::sprouts::position::Land;
use crate::combinatorial::sprouts::position::land::Symbol;
use crate::combinatorial::sprouts::proof::obligation::{
    Evidence, LandIndex, Moves, Obligation, Obligations, Sum,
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
    /// Each owner that has been dealt with, and its obligations.
    pub obligations: Vec<(u32, Arc<Obligations>)>,
}

/// Couples to add, and a guess at the work that they bring.
#[derive(Default)]
struct Plan {
    cost: f32,
    couples: Vec<(Land, u8)>,
    /// The couples that it uses besides.
    listed: Evidence,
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

    pub fn meet_all(&mut self, owner: u32, obligations: Arc<Obligations>) -> Result<()> {
        for (index, obligation) in (0..).zip(obligations.iter()) {
            let user = User { owner, index };
            if !self.meet(user, obligation)? {
                self.choices.unmet.push(Unmet(user, obligations.clone()));
            }
        }
        self.choices.obligations.push((owner, obligations));
        Ok(())
    }

    /// Meets an obligation if the known nimbers can, and says whether they could.
    pub fn meet(&mut self, user: User, obligation: Obligation) -> Result<bool> {
        let Selection { moves, chosen, .. } = self.selection;
        let mut met = obligation.evidence(moves, &[chosen, &self.choices.index], |_| true)?;
        if met.is_none() {
            met = self.plan(obligation)?.map(|plan| self.carry_out(plan));
        }
        let uses = met.iter().flatten().map(|&place| (place, user));
        self.choices.uses.extend(uses);
        Ok(met.is_some())
    }

    fn carry_out(&mut self, mut plan: Plan) -> Evidence {
        for (land, nimber) in plan.couples {
            let listed = self.listed(&land).map(|listed| listed.0);
            let next = (self.selection.couples.len() + self.choices.couples.len()) as u32;
            plan.listed.push(listed.unwrap_or(next));
            if listed.is_none() {
                (self.choices.index).add(&self.selection.moves, &land, next, nimber);
                self.choices.couples.push((land, nimber));
            }
        }
        plan.listed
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
    fn plan(&mut self, obligation: Obligation) -> Result<Option<Plan>> {
        let (sum, wanted) = match obligation {
            Obligation::Reaches(land, nimber) => return self.plan_move(land, nimber),
            Obligation::Has(lands, nimber) => {
                let plan = self.plan_listing(&self.sum(lands), |sum| sum == nimber);
                return Ok(plan.map(|plan| plan.0));
            }
            Obligation::Lacks(lands, nimber) => (self.sum(lands), nimber),
        };
        let listing = self.plan_listing(&sum, |sum| sum != wanted);
        let mut best = listing.map(|plan| plan.0);
        for index in 0..sum.unlisted.len() {
            let mut others = sum.clone();
            let land = others.unlisted.swap_remove(index);
            if let Some((mut plan, nimber)) = self.plan_listing(&others, |_| true)
                && best.as_ref().is_none_or(|best| plan.cost < best.cost)
                && let Some(more) = self.plan_move(land, wanted ^ nimber)?
            {
                plan.cost += more.cost;
                plan.couples.extend(more.couples);
                plan.listed.extend(more.listed);
                keep_cheaper(&mut best, plan);
            }
        }
        Ok(best)
    }

    /// A plan to list all the lands of a sum, and its nimber, if that is known and acceptable.
    fn plan_listing(&mut self, sum: &Sum, accept: impl Fn(u32) -> bool) -> Option<(Plan, u32)> {
        let (mut plan, mut total) = (Plan::default(), sum.nimber);
        plan.listed.clone_from(&sum.listed);
        for &land in &sum.unlisted {
            let found = self.selection.found.get(land).map(|found| found.1);
            let (nimber, cost) = self.guide.known(land, found)?;
            plan.cost += cost;
            plan.couples.push((land.into(), nimber));
            total ^= u32::from(nimber);
        }
        accept(total).then_some((plan, total))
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
            if let Some((plan, _)) = self.plan_listing(&sum, |sum| sum == nimber) {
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
