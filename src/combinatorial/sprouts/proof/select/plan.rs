//! One thread's share of a batch: meets obligations, with couples already chosen where those will do,
//! and otherwise with the known ones that look cheapest to prove. If none is known, it searches.

use super::{Guide, Searched, Selection, Setback, Unmet, User};
use crate::Result;
use crate::combinatorial::sprouts::position::Land;
use crate::combinatorial::sprouts::position::land::Symbol;
use crate::combinatorial::sprouts::proof::index::{Evidence, LandIndex, Sum};
use crate::combinatorial::sprouts::proof::obligation::{Moves, Obligation, Obligations};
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
    choices: Choices,
    /// Nimbers that had to be searched for.
    found: LandIndex,
}

impl<'a, M: Moves, G: Guide> Planner<'a, M, G> {
    pub fn new(selection: &'a Selection<M>, guide: G) -> Self {
        Self {
            selection,
            guide,
            choices: Choices::default(),
            found: LandIndex::default(),
        }
    }

    pub fn into_choices(self) -> Choices {
        self.choices
    }

    pub fn meet_all(&mut self, owner: u32, obligations: Arc<Obligations>) -> Result<()> {
        for (index, obligation) in (0..).zip(obligations.iter()) {
            let user = User { owner, index };
            match self.meet(user, obligation) {
                Ok(true) => {}
                Err(Setback::Failed(error)) => return Err(error),
                _ => self.choices.unmet.push(Unmet(user, obligations.clone())),
            }
        }
        self.choices.obligations.push((owner, obligations));
        Ok(())
    }

    /// Meets an obligation unless the guide's nimbers are at odds with it, and says whether it is met.
    pub fn meet(&mut self, user: User, obligation: Obligation) -> Searched<bool> {
        let Selection { moves, chosen, .. } = self.selection;
        let mut met = obligation.evidence(moves, &[chosen, &self.choices.index], |_| true)?;
        if met.is_none() {
            met = self
                .plan_somehow(obligation)?
                .map(|plan| self.carry_out(plan));
        }
        let uses = met.iter().flatten().map(|&place| (place, user));
        self.choices.uses.extend(uses);
        Ok(met.is_some())
    }

    /// Tries the quicker ways first.
    fn plan_somehow(&mut self, obligation: Obligation) -> Searched<Option<Plan>> {
        let mut plan = self.plan(obligation, false)?;
        if plan.is_none() && self.selection.is_resumed {
            plan = self.plan(obligation, true)?;
        }
        if plan.is_none() {
            self.search_for(obligation)?;
            plan = self.plan(obligation, false)?;
        }
        if plan.is_none() {
            plan = self.plan(obligation, true)?;
        }
        Ok(plan)
    }

    /// The search may have got round an obligation by the values of pendants, and a nimber from a
    /// database comes without its reasons. Those must then be found.
    fn search_for(&mut self, obligation: Obligation) -> Searched<()> {
        let (sum, wanted) = match obligation {
            Obligation::Has(lands, _) => (self.sum(lands), None),
            Obligation::Lacks(lands, nimber) => (self.sum(lands), Some(nimber)),
            Obligation::Reaches(land, nimber) => {
                (Sum::of([land].into_iter(), &|_: &_| None), Some(nimber))
            }
        };
        let (mut lands, mut sum) = (sum.unlisted, sum.nimber);
        lands.sort_by_cached_key(|land| self.selection.moves.rank(land));
        let largest = wanted.and_then(|_| lands.pop());
        for land in lands {
            sum ^= self.find_nimber(land)?;
        }
        if let Some((largest, wanted)) = largest.zip(wanted) {
            let left = self.guide.find_move(largest, (wanted ^ sum) as u8)?;
            let lands = match &left {
                Some(left) => self.sum(left.iter()).unlisted,
                None => self.sum([largest].into_iter()).unlisted,
            };
            for land in lands {
                self.find_nimber(land)?;
            }
        }
        Ok(())
    }

    fn find_nimber(&mut self, land: &[Symbol]) -> Searched<u32> {
        let nimber = self.guide.find_nimber(land)?;
        if let Some(nimber) = nimber {
            self.found.add(&self.selection.moves, land, 0, nimber);
        }
        Ok(nimber.unwrap_or_default().into())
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
    ///
    /// If it `is_thorough` it tries every move, and not just those that the guide offers, which knows
    /// nothing of the couples that an earlier run chose.
    fn plan(&mut self, obligation: Obligation, is_thorough: bool) -> Result<Option<Plan>> {
        let (sum, wanted) = match obligation {
            Obligation::Reaches(land, nimber) => return self.plan_move(land, nimber, is_thorough),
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
                && let Some(more) = self.plan_move(land, wanted ^ nimber, is_thorough)?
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
            let found = self.found.get(land).map(|found| found.1);
            let (nimber, cost) = self.guide.known(land, found)?;
            plan.cost += cost;
            plan.couples.push((land.into(), nimber));
            total ^= u32::from(nimber);
        }
        accept(total).then_some((plan, total))
    }

    fn plan_move(
        &mut self,
        land: &[Symbol],
        nimber: u32,
        is_thorough: bool,
    ) -> Result<Option<Plan>> {
        let mut moves = Vec::new();
        if is_thorough {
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
