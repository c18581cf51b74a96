//! A small neural network that guesses nimbers, and learns from the search as it goes.
//!
//! Nimbers look random but are not: from the shapes of its regions alone, a land's can be guessed
//! more often than not, and so can roughly the work to find it. Guesses set the order of the search
//! and decide nothing else, so a bad one can only cost time.
//!
//! Each feature of a part picks a row of weights. The rows are summed, negative sums are cut to
//! zero, and one more layer gives the odds of each nimber, the effort to find it, and what a look at
//! the part's moves will show. The network starts each run knowing nothing, and learns from a
//! database as it does from new results.

use super::table::State;
use crate::combinatorial::sprouts::position::canonical::mix;
use prefetch_index::prefetch_index;
use std::array::from_fn;
use wide::f32x8;

/// Nimbers from this one up are too rare to be worth guessing.
pub(crate) const GUESSED: usize = 8;
/// Heaps that differ by this are taken to have a win at hand equally often.
pub(crate) const HEAPS: usize = 4;
const WIDTH: usize = 32;
const MOST_ROWS: usize = 1 << 17;

/// The sizes of the steps taken in the rows and in the last layer.
const ROW_RATE: f32 = 0.075;
const OUT_RATE: f32 = 0.002;
/// How much a miss in the effort counts, beside one in the nimber.
const EFFORT_RATE: f32 = 0.37;
/// The same for a miss in whether a win is at hand, and in the numbers that a look gives.
const AT_HAND_RATE: f32 = 0.47;
const LOOK_RATE: f32 = 0.14;
/// What is left of a row's sum of squares after one more step.
const DECAY: f32 = 0.999;

type Row = [f32; WIDTH];

/// The chance of each nimber.
pub(crate) type Chances = [f32; GUESSED];

/// What a part looks like to the network.
#[derive(Default)]
pub(crate) struct Features {
    pub hashes: Vec<u64>,
    /// What is guessed is the nimber's exclusive-or with this, which takes out its plainest trend.
    pub base: u8,
    /// How many doublings easier the part is in a long search.
    pub relief: f32,
}

impl Features {
    pub fn clear(&mut self) {
        self.hashes.clear();
        (self.base, self.relief) = (0, 0.0);
    }

    fn class(&self, nimber: usize) -> usize {
        (nimber ^ usize::from(self.base)) % GUESSED
    }
}

/// What the first look at a couple's moves showed.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub heap: u8,
    /// Unless a win was at hand, the work that was then seen in a win and in a loss.
    pub numbers: Option<[f32; 2]>,
}

/// Work is in whatever measure it was taught.
pub(crate) struct Prediction {
    pub chances: Chances,
    pub effort: f32,
    /// For each heap, the logarithm of the odds that a win is at hand.
    pub at_hand: [f32; HEAPS],
    /// As in a [`Look`].
    pub numbers: [f32; 2],
}

pub(crate) struct Network {
    rows: Vec<f32>,
    /// Where the first row starts, so that no row straddles more cache lines than it must.
    start: usize,
    /// For each row, a fading sum of its squared gradients. The larger it is, the smaller the row's steps (RMSProp).
    mean_square: Vec<f32>,
    bias: Row,
    /// For each nimber, the weight of each unit.
    odds: [Row; GUESSED],
    effort: Row,
    at_hand: [Row; HEAPS],
    numbers: [Row; 2],
}

impl Network {
    /// A network of at most about `bytes`.
    pub fn new(bytes: usize) -> Self {
        let rows = (bytes / size_of::<Row>()).clamp(1, MOST_ROWS);
        let random = |seed: usize| (mix(mix(seed as u64)) >> 40) as f32 / (1 << 23) as f32 - 1.0;
        let small = |output| from_fn(|unit| 0.1 * random(WIDTH * (GUESSED + output) + unit));
        let weights = vec![0.0; (rows + 1) * WIDTH];
        Self {
            start: weights.as_ptr().align_offset(size_of::<Row>()) % WIDTH,
            rows: weights,
            mean_square: vec![0.0; rows],
            bias: [0.1; WIDTH],
            odds: from_fn(|class| from_fn(|unit| 0.4 * random(unit * GUESSED + class))),
            effort: small(0),
            at_hand: from_fn(|class| small(1 + class)),
            numbers: from_fn(|which| small(1 + HEAPS + which)),
        }
    }

    /// Starts to fetch from memory the rows for these features, which are two cache lines each.
    #[inline]
    pub fn prefetch(&self, features: &Features) {
        for &hash in &features.hashes {
            let start = self.start + self.row(hash) * WIDTH;
            prefetch_index(&self.rows, start);
            prefetch_index(&self.rows, start + WIDTH / 2);
        }
    }

    pub fn predict(&self, features: &Features) -> Prediction {
        let (hidden, chances) = self.run(features);
        Prediction {
            chances: from_fn(|nimber| chances[features.class(nimber)]),
            effort: dot(&hidden, &self.effort),
            at_hand: from_fn(|heap| dot(&hidden, &self.at_hand[features.class(heap) % HEAPS])),
            numbers: self.numbers.each_ref().map(|weights| dot(&hidden, weights)),
        }
    }

    /// Takes one step towards what is known of a part: its state, its effort if a search solved it, and
    /// what a look has just shown.
    pub fn learn(
        &mut self,
        features: &Features,
        state: State,
        effort: Option<f32>,
        look: Option<Look>,
    ) {
        for &hash in &features.hashes {
            prefetch_index(&self.mean_square, self.row(hash));
        }
        let (hidden, chances) = self.run(features);
        let possible = |class| state.wins(features.class(class) as u8) != Some(true);
        let allowed: Chances = from_fn(|class| if possible(class) { chances[class] } else { 0.0 });
        let total: f32 = allowed.iter().sum();
        if total == 0.0 {
            return;
        }
        let errors: Chances = from_fn(|class| chances[class] - allowed[class] / total);
        let mut slope = [0.0; WIDTH];
        let mut correct = |weights: &mut Row, error: f32| {
            add(&mut slope, weights, error);
            add(weights, &hidden, -OUT_RATE * error);
        };
        let miss = |weights: &Row, truth: f32| (dot(&hidden, weights) - truth).clamp(-4.0, 4.0);
        for (weights, error) in self.odds.iter_mut().zip(errors) {
            correct(weights, error);
        }
        if let Some(effort) = effort.filter(|_| state.nimber().is_some()) {
            let error = EFFORT_RATE * miss(&self.effort, effort);
            correct(&mut self.effort, error);
        }
        if let Some(Look { heap, numbers }) = look {
            let weights = &mut self.at_hand[features.class(heap.into()) % HEAPS];
            let chance = 1.0 / (1.0 + exp2(-dot(&hidden, weights).clamp(-20.0, 20.0)));
            correct(
                weights,
                AT_HAND_RATE * (chance - f32::from(numbers.is_none())),
            );
            for (weights, number) in self.numbers.iter_mut().zip(numbers.into_iter().flatten()) {
                correct(weights, LOOK_RATE * miss(weights, number));
            }
        }
        combine(&mut slope, &hidden, |slope, unit| {
            slope & unit.simd_gt(f32x8::ZERO)
        });
        add(&mut self.bias, &slope, -OUT_RATE);
        let size = dot(&slope, &slope) / WIDTH as f32;
        for &hash in &features.hashes {
            let row = self.row(hash);
            self.mean_square[row] = DECAY * self.mean_square[row] + size;
            let step = ROW_RATE / (self.mean_square[row] + 0.05).sqrt();
            add(
                &mut self.rows[self.start..].as_chunks_mut().0[row],
                &slope,
                -step,
            );
        }
    }

    fn run(&self, features: &Features) -> (Row, Chances) {
        let mut hidden = self.bias;
        let rows = self.rows[self.start..].as_chunks().0;
        for &hash in &features.hashes {
            add(&mut hidden, &rows[self.row(hash)], 1.0);
        }
        combine(&mut hidden, &[0.0; WIDTH], |unit, zero| {
            unit & unit.simd_gt(zero)
        });
        let scores: Chances = from_fn(|class| dot(&hidden, &self.odds[class]));
        let best = scores.into_iter().fold(f32::MIN, f32::max);
        let odds = scores.map(|score| exp2((score - best).max(-20.0)));
        let scale = 1.0 / odds.iter().sum::<f32>();
        (hidden, odds.map(|odds| odds * scale))
    }

    fn row(&self, hash: u64) -> usize {
        (((hash >> 32) * self.mean_square.len() as u64) >> 32) as usize
    }
}

/// Works on eight units at a time. Left to itself, the compiler often takes them one by one.
#[inline(always)]
fn combine(row: &mut Row, other: &Row, rule: impl Fn(f32x8, f32x8) -> f32x8) {
    for (one, &other) in row
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(other.as_chunks::<8>().0)
    {
        *one = rule((*one).into(), other.into()).to_array();
    }
}

#[inline(always)]
fn add(sum: &mut Row, terms: &Row, times: f32) {
    combine(sum, terms, |sum, term| sum + term * times);
}

/// The order of the additions is written out, so that it is the same on every machine.
#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let lanes = |row: &Row, at: usize| f32x8::from(row.as_chunks::<8>().0[at]);
    let product = |at| lanes(one, at) * lanes(other, at);
    let [a, b, c, d, e, f, g, h] =
        ((product(0) + product(1)) + (product(2) + product(3))).to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The bits of a float are a rough logarithm. That is quick, and unlike the system's own functions
/// it gives the same on every machine, so node counts do too.
const ONE_BITS: i32 = 127 << 23;
const OCTAVE: f32 = (1 << 23) as f32;

/// Roughly 2 to the power `x`, for `x` between -126 and 127.
#[inline]
pub(crate) fn exp2(x: f32) -> f32 {
    f32::from_bits((ONE_BITS + (x * OCTAVE) as i32) as u32)
}

/// Roughly the logarithm to base 2 of a positive `x`.
#[inline]
pub(crate) fn log2(x: f32) -> f32 {
    (x.to_bits() as i32 - ONE_BITS) as f32 / OCTAVE
}
