//! How an option stands: settled, or open with a guess at the work left in it.

use super::network::{Chances, GUESSED, HEAPS, exp2, log2};
use super::options::{Options, Part};
use super::table::{ProofNumbers, Record, State, TranspositionTable};
use std::array::from_fn;

/// How much harder each counter in the heap makes a couple look to prove lost.
pub(crate) const PER_COUNTER: f32 = 0.27;
/// A part that was searched with another heap looks this much easier to prove lost.
const SEEN: f32 = 0.56;
/// The work on the lesser parts of a sum counts this many times towards proving it lost.
const LESSER_LOSS: f32 = 1.55;
/// How strongly the search shuns an option that is unlikely to be lost: a power of the chance. It
/// is mild, because a try that fails is mostly refuted at little cost.
const DOUBT: f32 = 0.128;
/// The same power, for the work that is passed up as that of proving the parent won.
const DOUBT_UP: f32 = 0.085;
/// Both powers are multiplied by this in a long search, whose chances are better known.
const MATURE_DOUBT: f32 = 1.5;
const LEAST_CHANCE: f32 = 0.0035;
/// How much harder an option looks for each other thread that is at work on it.
const VIRTUAL_LOSS: f32 = 0.15;

/// How an option stands, for the player who would move next in it.
pub(crate) enum Status<'a> {
    Won,
    Lost,
    Open(Candidate<'a>),
}

/// An open option, and the couple to search in order to get on with it.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub numbers: ProofNumbers,
    /// What the work to prove it lost is multiplied by, when options are compared.
    pub penalty: f32,
    pub doubt: f32,
    /// Whether analogues show the option to be lost, if they show anything.
    pub seems_lost: Option<bool>,
    /// The part to search; `None` for the same part with a smaller heap.
    pub part: Option<&'a Part>,
    pub heap: u8,
    /// The couple's own numbers, where it is a step towards the nimber of a lesser part.
    lesser: Option<ProofNumbers>,
}

impl Candidate<'_> {
    /// The limits for the couple to be searched, given those for the whole option.
    pub fn limits(&self, whole: ProofNumbers) -> ProofNumbers {
        let Some((own, part)) = self.lesser.zip(self.part) else {
            return whole;
        };
        let room = (whole.win - self.numbers.win).min(whole.loss - self.numbers.loss);
        let raise = |number: f32| (number + room).max(number * 1.01);
        if own.win + part.estimate.difficulty < own.loss {
            ProofNumbers {
                win: raise(own.win),
                ..ProofNumbers::UNLIMITED
            }
        } else {
            ProofNumbers {
                loss: raise(own.loss),
                ..ProofNumbers::UNLIMITED
            }
        }
    }
}

/// How a sum of parts and a heap stands. Known nimbers go into the heap. Of the other parts, all but
/// the hardest need their nimbers found, and then the hardest needs only its outcome.
#[inline]
pub(crate) fn status<'a>(
    table: &TranspositionTable,
    options: &Options,
    parts: &'a [Part],
    mut heap: u8,
) -> Status<'a> {
    let mut hardest: Option<OpenPart> = None;
    // The first step towards the lesser parts' nimbers, the work in all of them, and their sum.
    let mut lesser: Option<(Candidate, f32, Chances)> = None;
    let mut suggested = Some(heap);
    for part in parts {
        let record = options.record(part, table);
        let state = record.map_or(State::default(), |record| table.state(record));
        let nimber = state.nimber().or(suggestion(part, state));
        suggested = suggested.zip(nimber).map(|(sum, nimber)| sum ^ nimber);
        if let Some(nimber) = state.nimber() {
            heap ^= nimber;
        } else if let Some(mut seen) = hardest.replace(OpenPart {
            part,
            record,
            state,
        }) {
            let (mut step, mut work) = seen.step(table);
            // Parts come easiest first, but one may have turned out far harder than it looked.
            if let Some(other) = &mut hardest
                && work > other.part.estimate.difficulty
                && work > 2.0 * other.step(table).1
            {
                std::mem::swap(&mut seen, other);
                (step, work) = seen.step(table);
            }
            let chances = seen.chances();
            lesser = Some(
                lesser.map_or((step, work, chances), |(first, before, sum)| {
                    (
                        first,
                        before + work,
                        from_fn(|k| chance_of_sum(&sum, &chances, k as u8)),
                    )
                }),
            );
        }
    }
    let Some(hardest) = hardest else {
        return if heap == 0 { Status::Lost } else { Status::Won };
    };
    let Some((step, work, sum)) = lesser else {
        return match hardest.state.wins(heap) {
            Some(_) => Status::Won,
            None => Status::Open(hardest.candidate(
                table,
                Some(hardest.part),
                heap,
                hardest.state.busy(),
            )),
        };
    };
    let chance = chance_of_sum(&hardest.chances(), &sum, heap);
    let likeliest = (0..GUESSED).max_by(|&one, &other| sum[one].total_cmp(&sum[other]));
    let last = hardest.numbers(table, heap ^ likeliest.unwrap_or(0) as u8);
    let busy = parts
        .iter()
        .filter_map(|part| options.record(part, table))
        .map(|record| table.state(record).busy())
        .max();
    Status::Open(Candidate {
        numbers: ProofNumbers {
            win: work + last.win,
            loss: LESSER_LOSS * work + last.loss,
        },
        penalty: penalty(table, chance, busy.unwrap_or(0)),
        doubt: power(table, chance, DOUBT_UP),
        seems_lost: suggested.map(|sum| sum == 0),
        lesser: Some(step.numbers),
        ..step
    })
}

/// How a part that is being searched stands with a smaller heap.
pub(crate) fn smaller_heap<'a>(
    table: &TranspositionTable,
    part: &Part,
    record: Record,
    heap: u8,
) -> Status<'a> {
    let itself = OpenPart {
        part,
        record: Some(record),
        state: table.state(record),
    };
    match itself.state.wins(heap) {
        Some(true) => Status::Won,
        Some(false) => Status::Lost,
        None => Status::Open(itself.candidate(table, None, heap, 0)),
    }
}

/// An unsolved part, with what the table has on it.
#[derive(Clone, Copy)]
struct OpenPart<'a> {
    part: &'a Part,
    record: Option<Record>,
    state: State,
}

impl<'a> OpenPart<'a> {
    /// The next step towards the part's nimber, and the work left to find it: either the least
    /// nimber not ruled out is right, or it must be ruled out and another proved.
    fn step(&self, table: &TranspositionTable) -> (Candidate<'a>, f32) {
        let step = self.candidate(table, Some(self.part), self.state.least_possible(), 0);
        let ProofNumbers { win, loss } = step.numbers;
        (step, loss.min(win + self.part.estimate.difficulty))
    }

    #[inline]
    fn candidate<'b>(
        &self,
        table: &TranspositionTable,
        part: Option<&'b Part>,
        heap: u8,
        busy: u32,
    ) -> Candidate<'b> {
        let chance = self
            .chances()
            .get(usize::from(heap))
            .copied()
            .unwrap_or(0.0);
        Candidate {
            numbers: self.numbers(table, heap),
            penalty: penalty(table, chance, busy),
            doubt: power(table, chance, DOUBT_UP),
            part,
            heap,
            seems_lost: suggestion(self.part, self.state).map(|nimber| nimber == heap),
            lesser: None,
        }
    }

    /// The prediction, less the nimbers that have been ruled out since.
    #[inline]
    fn chances(&self) -> Chances {
        if self.state.is_blank() {
            return self.part.estimate.chances;
        }
        let left: Chances = from_fn(|k| {
            self.state
                .wins(k as u8)
                .map_or(self.part.estimate.chances[k], |_| 0.0)
        });
        let scale = 1.0 / (left.iter().sum::<f32>() + 1e-6);
        left.map(|chance| chance * scale)
    }

    /// A couple's numbers, or a first guess at them.
    #[inline]
    fn numbers(&self, table: &TranspositionTable, heap: u8) -> ProofNumbers {
        let open = self.record.filter(|_| self.state.wins(heap).is_none());
        open.and_then(|record| table.numbers(record, heap))
            .unwrap_or_else(|| self.first_numbers(heap))
    }

    #[inline]
    fn first_numbers(&self, heap: u8) -> ProofNumbers {
        let estimate = &self.part.estimate;
        let work = estimate.difficulty * (1.0 + PER_COUNTER * f32::from(heap));
        ProofNumbers {
            win: estimate.win[usize::from(heap).min(HEAPS - 1)],
            loss: self.record.map_or(work, |_| SEEN * work),
        }
    }
}

/// The nimber that an analogue suggests, unless it has been ruled out since.
#[inline]
fn suggestion(part: &Part, state: State) -> Option<u8> {
    (part.estimate.suggested).filter(|&nimber| state.wins(nimber).is_none())
}

#[inline]
fn penalty(table: &TranspositionTable, chance: f32, busy: u32) -> f32 {
    power(table, chance, DOUBT) * (1.0 + VIRTUAL_LOSS * busy as f32)
}

/// One over `chance`, to the power `strength`.
#[inline]
fn power(table: &TranspositionTable, chance: f32, strength: f32) -> f32 {
    let strength = if table.is_mature() {
        strength * MATURE_DOUBT
    } else {
        strength
    };
    exp2(-strength * log2(chance.max(LEAST_CHANCE)))
}

fn chance_of_sum(one: &Chances, other: &Chances, nimber: u8) -> f32 {
    (0..GUESSED)
        .map(|k| one[k] * other[(k ^ usize::from(nimber)) % GUESSED])
        .sum()
}
