//! One thread's estimates for parts that have not been searched, and the training of its network.

use super::analogy::suggested_nimber;
use super::network::{Chances, Features, HEAPS, Look, Network, exp2, log2};
use super::rules::Rules;
use super::table::{self, ProofNumbers, Record, TranspositionTable};
use crate::combinatorial::sprouts::position::canonical::mix;
use crate::combinatorial::sprouts::position::land::Symbol;
use crate::combinatorial::sprouts::position::{Land, Position};
use std::array::from_fn;
use std::collections::VecDeque;

/// How far the effort that has been learnt corrects the rules' own guess.
const LEARNED: f32 = 0.37;
/// The rules' guess is about this many doublings above the positions that a search really takes.
const EFFORT_BASE: f32 = 2.65;
/// The same, for the numbers that a first look gives.
const LOOK_BASE: f32 = 1.0;
/// How many doublings harder a part looks for each unit of its likely nimber.
const MEAN_NIMBER: f32 = 0.05;
/// How far what a look at its moves is expected to show corrects the work to prove it lost.
const LOSS_LOOK: f32 = 0.04;
// A win needs one move to be proved, not all. The logarithm of its work is this share of that of a
// loss, less so many doublings.
const WIN_POWER: f32 = 0.93;
const WIN_EASE: f32 = 4.42;
// The doublings added to that for the chance that the couple is lost, for each counter, for each doubling
// of the chance that no win is at hand, and for each in the work that a look is expected to show.
const WIN_PER_CHANCE: f32 = 0.89;
const WIN_PER_COUNTER: f32 = 0.1;
const WIN_NOT_AT_HAND: f32 = 0.14;
const WIN_LOOK: f32 = 0.095;
/// The chance that an analogue suggests the right nimber.
const ANALOGY: f32 = 0.75;
/// For each new result, the chance that an old one is gone over again.
const REPLAY: f32 = 0.3;
/// The chance of learning from the first look at a couple's moves. There are many, and each says little.
const LOOK: f32 = 0.25;
/// As many results of a database are gone over as it has, up to this.
const MOST_REHEARSALS: u64 = 1 << 18;
/// A part that took this many positions is costly. The chance that one such is gone over too.
const COSTLY: u64 = 30;
const REPLAY_COSTLY: f32 = 0.17;

/// How many parts are described at a time.
pub(crate) const BATCH: usize = 16;

/// What a part is thought to be like, before it is searched.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    /// The work to prove it lost.
    pub difficulty: f32,
    /// The work to prove it won, with each of the first heaps.
    pub win: [f32; HEAPS],
    pub chances: Chances,
    /// The nimber that a solved analogue suggests.
    pub suggested: Option<u8>,
}

pub(crate) struct Evaluator {
    network: Network,
    features: Features,
    batch: [(Features, Option<f32>); BATCH],
    random: u64,
    sample: Vec<Symbol>,
    /// Parts that took much work. They are few, so the table seldom offers them, yet matter most.
    costly: VecDeque<Land>,
    most_costly: usize,
}

impl Evaluator {
    pub fn new(bytes: usize, seed: u64) -> Self {
        Self {
            network: Network::new(bytes),
            features: Features::default(),
            batch: Default::default(),
            random: seed << 48,
            sample: Vec::new(),
            costly: VecDeque::new(),
            most_costly: 1 + bytes / 1024,
        }
    }

    /// Describes a batch of parts. Most of the time for an estimate would go on waiting for the network's
    /// weights, so those of each part are fetched while the next is described.
    pub fn prepare<'a>(
        &mut self,
        rules: &impl Rules,
        table: &TranspositionTable,
        parts: impl Iterator<Item = &'a [Symbol]>,
    ) {
        for (part, (features, work)) in parts.zip(&mut self.batch) {
            *work = extract(rules, table, part, features);
            self.network.prefetch(features);
        }
    }

    /// The estimate for the part at one place in the batch.
    pub fn evaluate(
        &mut self,
        table: &TranspositionTable,
        place: usize,
        part: &[Symbol],
    ) -> Estimate {
        let (features, work) = &self.batch[place];
        let suggested = work
            .filter(|_| table.is_mature())
            .and_then(|_| suggested_nimber(table, part, &mut self.sample));
        let prediction = self.network.predict(features);
        let mut chances = prediction.chances;
        if let Some(suggested) = suggested {
            for (chance, nimber) in chances.iter_mut().zip(0..) {
                *chance += ANALOGY * (f32::from(nimber == suggested) - *chance);
            }
        }
        let mean: f32 = chances
            .iter()
            .zip(0u8..)
            .map(|(chance, k)| chance * f32::from(k))
            .sum();
        let work = work.unwrap_or_default() + LEARNED * prediction.effort + MEAN_NIMBER * mean;
        let [win_look, loss_look] = prediction.numbers.map(|number| number.clamp(-6.0, 6.0));
        let win = WIN_POWER * work.max(0.0) - WIN_EASE + WIN_LOOK * win_look;
        let win = from_fn(|heap| {
            let not_at_hand = -log2(1.0 + exp2(prediction.at_hand[heap].clamp(-8.0, 8.0)));
            let more = WIN_PER_CHANCE * chances[heap] + WIN_PER_COUNTER * heap as f32;
            doubled(win + more + WIN_NOT_AT_HAND * not_at_hand, -10.0)
        });
        Estimate {
            difficulty: doubled(work + LOSS_LOOK * loss_look, 0.0),
            win,
            chances,
            suggested,
        }
    }

    /// Now and then learns from the first look at a couple's moves: that a win was at hand, or else
    /// the numbers that they gave.
    pub fn looked_at(
        &mut self,
        rules: &impl Rules,
        table: &TranspositionTable,
        part: &[Symbol],
        (record, heap): (Record, u8),
        numbers: Option<ProofNumbers>,
    ) {
        if self.happens(LOOK) {
            let numbers = numbers.map(|numbers| [numbers.win, numbers.loss].map(log2));
            self.learn(rules, table, part, record, Some(Look { heap, numbers }));
        }
    }

    /// Learns from a new result, and goes over some old ones.
    pub fn train(
        &mut self,
        rules: &impl Rules,
        table: &TranspositionTable,
        part: &[Symbol],
        record: Record,
    ) {
        let old = self.happens(REPLAY).then(|| table.sample(self.random()));
        if table.work(record) > 0 {
            self.learn(rules, table, part, record, None);
        }
        self.replay(rules, table, old.flatten());
        if table.work(record) >= COSTLY {
            self.costly.push_front(part.into());
            self.costly.truncate(self.most_costly);
        }
        if !self.costly.is_empty() && self.happens(REPLAY_COSTLY) {
            let choice = self.random() % self.costly.len() as u64;
            let part = self.costly[choice as usize].clone();
            if let Some(record) = table.find(&part, table::hash(&part)) {
                self.learn(rules, table, &part, record, None);
            }
        }
    }

    /// Learns from results that were taken on trust, so that a search which goes on from a database does
    /// not start out knowing nothing.
    pub fn rehearse(&mut self, rules: &impl Rules, table: &TranspositionTable, results: u64) {
        let mut next = None;
        for _ in 0..results.min(MOST_REHEARSALS) {
            let record = std::mem::replace(&mut next, table.sample(self.random()));
            self.replay(rules, table, record);
        }
    }

    fn replay(&mut self, rules: &impl Rules, table: &TranspositionTable, record: Option<Record>) {
        if let Some(record) = record {
            let mut sample = std::mem::take(&mut self.sample);
            table.read_key(record, &mut sample);
            self.learn(rules, table, &sample, record, None);
            self.sample = sample;
        }
    }

    fn happens(&mut self, chance: f32) -> bool {
        ((self.random() >> 40) as f32) < chance * (1 << 24) as f32
    }

    fn random(&mut self) -> u64 {
        self.random += 1;
        mix(self.random)
    }

    fn learn(
        &mut self,
        rules: &impl Rules,
        table: &TranspositionTable,
        part: &[Symbol],
        record: Record,
        mut look: Option<Look>,
    ) {
        if let Some(guess) = extract(rules, table, part, &mut self.features) {
            let work = Some(table.work(record)).filter(|&work| work > 0);
            let effort = work.map(|work| log2(work as f32 + 1.0) + EFFORT_BASE - guess);
            for number in look.iter_mut().flat_map(|look| &mut look.numbers).flatten() {
                *number += LOOK_BASE - guess;
            }
            self.network
                .learn(&self.features, table.state(record), effort, look);
        }
    }
}

/// 2 to a power that is kept in range, so that even a network gone astray gives a number that the
/// search can use.
fn doubled(times: f32, least: f32) -> f32 {
    exp2(if times > least {
        times.min(60.0)
    } else {
        least
    })
}

/// Finds a part's features, and gives the logarithm of a first guess at its work. A root has neither.
fn extract(
    rules: &impl Rules,
    table: &TranspositionTable,
    part: &[Symbol],
    features: &mut Features,
) -> Option<f32> {
    features.clear();
    let work = (!Position::is_root(part)).then(|| rules.describe(part, features))?;
    Some(work - f32::from(table.is_mature()) * features.relief)
}
