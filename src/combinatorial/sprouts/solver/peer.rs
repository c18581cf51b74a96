//! One of several processes that search the same position in normal play.
//!
//! Peers work as the threads of one search do: each starts from the root, and shuns the options that
//! others are in. But each has a table of its own, so it searches in short slices, and between them it
//! trades [`News`] with the rest. A search's own strings depend on the order in which it met its pendants,
//! so news speaks only of real positions, in the usual notation.
//!
//! | a line of news | says |
//! | --- | --- |
//! | `POSITION NIMBER [WORK]` | it is solved, and took so many positions |
//! | `POSITION HEAP RULED_OUT WIN LOSS WORK` | it is open: a bit for each nimber that it does not have, its proof numbers with that heap, and the work just added |

use super::normal::{new_engine, smaller_analogue};
use super::{Solution, won};
use crate::combinatorial::Winner;
use crate::combinatorial::sprouts::normal::kinds::{self, Kinds};
use crate::combinatorial::sprouts::normal::pendants::{self, Pendants};
use crate::combinatorial::sprouts::position::land::Symbol;
use crate::combinatorial::sprouts::position::{Land, Position};
use crate::combinatorial::sprouts::search::engine::Engine;
use crate::combinatorial::sprouts::search::rules::Rules;
use crate::combinatorial::sprouts::search::seat::Seat;
use crate::combinatorial::sprouts::search::shared::Pause;
use crate::combinatorial::sprouts::search::table::{self, NIMBERS, ProofNumbers, Record};
use crate::error::quoted;
use crate::{Control, Error, Result};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A result that took fewer positions than this is as quick to find again as to be told of.
const WORTH_SHARING: u64 = 3;
/// A record can count only so many searchers, and the threads of this one need room too.
const MOST_BUSY: u32 = 512;

/// What a [`Peer`] has found since it was last asked.
#[derive(Clone, Debug, Default)]
pub struct News {
    /// Every new nimber, as lines of a `.spr` file.
    pub results: String,
    /// What the other peers should [`hear`](Peer::hear).
    pub shared: String,
    /// The positions that it is in, a line each, for the others to [`avoid`](Peer::avoid).
    pub path: String,
}

/// A search that is shared with others.
///
/// ```
/// use ralo::combinatorial::Winner;
/// use ralo::combinatorial::sprouts::{Peer, Position};
///
/// let (start, control) = (Position::spots(11)?, ralo::Control::default());
/// let mut peers = [0, 1].map(|place| Peer::new(&start, &control).with_seat(place, 2));
/// let solution = loop {
///     if let Some(solution) = peers[0].search(100)? {
///         break solution;
///     }
///     let news = peers[0].news();
///     peers[1].hear(&news.shared)?;
///     peers[1].avoid(&news.path)?;
///     peers.reverse();
/// };
/// assert_eq!(solution.winner, Winner::First);
/// # Ok::<(), ralo::Error>(())
/// ```
pub struct Peer {
    engine: Engine<Pendants>,
    kinds: Arc<Kinds>,
    /// The position, and then the smaller ones that guide its search and are still to be solved.
    stages: Vec<Position>,
    /// The parts that have been marked busy for others.
    avoided: Vec<Land>,
    /// The parts that the lines of the last paths stand for. Most of them come again.
    known_paths: FxHashMap<Box<str>, Vec<Land>>,
}

impl std::fmt::Debug for Peer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Peer")
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}

impl Peer {
    /// A peer that knows nothing yet.
    pub fn new(position: &Position, control: &Control) -> Self {
        let (engine, kinds) = new_engine(control);
        Self {
            engine,
            kinds,
            stages: std::iter::successors(Some(position.clone()), smaller_analogue).collect(),
            avoided: Vec::new(),
            known_paths: FxHashMap::default(),
        }
    }

    /// Makes this the peer at `place`, counted from 0, among so many. Each then leans towards its own
    /// share of the moves, so that less work is done twice.
    #[must_use]
    pub fn with_seat(mut self, place: usize, peers: usize) -> Self {
        let seats = peers.max(1) as u64;
        let place = place as u64 % seats;
        self.engine.seat = Seat { place, seats };
        self
    }

    /// How many positions have had their moves made here.
    pub fn nodes(&self) -> u64 {
        self.engine.nodes()
    }

    /// Searches about `nodes` more positions, unless the answer is found first.
    pub fn search(&mut self, nodes: u64) -> Result<Option<Solution>> {
        self.engine.journals().for_each(drop);
        let pause = Pause::AtNodes(self.nodes().saturating_add(nodes));
        loop {
            let (engine, position) = (&mut self.engine, &self.stages[self.stages.len() - 1]);
            let parts = engine.rules().parts(position)?;
            let solution = match engine.decide(&parts, 0, pause)? {
                Some(false) => Solution {
                    winner: Winner::Second,
                    winning_move: None,
                },
                Some(true) if engine.decide(&position.root(), 0, pause)?.is_some() => {
                    won(engine, position)?
                }
                _ => return Ok(None),
            };
            if self.stages.len() == 1 {
                return Ok(Some(solution));
            }
            self.stages.pop();
        }
    }

    /// What has been found since the last call.
    pub fn news(&mut self) -> News {
        let journals = Vec::from_iter(self.engine.journals().map(std::mem::take));
        let (table, mut news) = (&self.engine.table, News::default());
        let real = |key: &[Symbol]| {
            let record = table.find(key, table::hash(key))?;
            Some((
                Position::of([&pendants::unmark(key, &self.kinds)?[..]]),
                record,
            ))
        };
        for journal in journals {
            for (position, record) in journal.solved.iter().filter_map(|key| real(key)) {
                let (Some(nimber), work) = (table.state(record).nimber(), table.work(record))
                else {
                    continue;
                };
                let line = format!("{position} {nimber}");
                news.results += &format!("{line}\n");
                if work >= WORTH_SHARING {
                    news.shared += &format!("{line} {work}\n");
                }
            }
            for (key, (heaps, mut work)) in journal.searched {
                let is_open = |found: &(Position, Record)| table.state(found.1).nimber().is_none();
                let Some((position, record)) = real(&key).filter(is_open) else {
                    continue;
                };
                let (position, ruled_out) = (position.to_string(), table.state(record).ruled_out());
                for heap in (0..NIMBERS).filter(|heap| heaps >> heap & 1 == 1) {
                    if let Some(ProofNumbers { win, loss }) = table.numbers(record, heap) {
                        let work = std::mem::take(&mut work);
                        news.shared +=
                            &format!("{position} {heap} {ruled_out} {win:e} {loss:e} {work}\n");
                    }
                }
                if journal.path.contains(&key) {
                    news.path += &format!("{position}\n");
                }
            }
        }
        news
    }

    /// Takes on trust another peer's news, or the lines of a database after its header.
    pub fn hear(&mut self, news: &str) -> Result<()> {
        for line in news.lines() {
            let bad = || Error::invalid(format!("{} is not a line of news", quoted(line)));
            let words = Vec::from_iter(line.split(' '));
            let number = |at: usize| {
                words
                    .get(at)
                    .map_or(Ok(0), |word| word.parse::<u64>().map_err(|_| bad()))
            };
            let estimate = |at: usize| {
                words[at]
                    .parse()
                    .ok()
                    .filter(|size: &f32| size.is_finite() && *size >= 0.0)
                    .ok_or_else(bad)
            };
            let heap = u8::try_from(number(1)?)
                .ok()
                .filter(|heap| *heap < NIMBERS)
                .ok_or_else(bad)?;
            let Some((keys, offset)) = self.keys(words[0])? else {
                continue;
            };
            for key in keys {
                let hash = table::hash(&key);
                let (record, table) = (self.engine.record(&key, hash)?, &self.engine.table);
                match words.len() {
                    2 | 3 => {
                        table.solve(record, hash, heap ^ offset);
                        table.add_work(record, number(2)?.saturating_sub(table.work(record)));
                    }
                    6 => {
                        let ruled_out = u32::try_from(number(2)?).map_err(|_| bad())?;
                        let shifted =
                            kinds::nimbers(ruled_out).map(|nimber| 1 << (nimber ^ offset));
                        table.rule_out(record, shifted.sum());
                        let (win, loss) = (estimate(3)?, estimate(4)?);
                        table.set_numbers(record, heap ^ offset, ProofNumbers { win, loss });
                        table.add_work(record, number(5)?);
                    }
                    _ => return Err(bad()),
                }
                let state = table.state(record);
                let is_at_odds = |nimber: u8| {
                    state.ruled_out() >> nimber & 1 == 1
                        || words.len() < 6 && nimber != heap ^ offset
                };
                if state.nimber().is_some_and(is_at_odds) {
                    return Err(Error::Check(format!(
                        "the database is wrong: its results lead to two answers for {}; \
                         solve it again without the database",
                        words[0]
                    )));
                }
            }
        }
        Ok(())
    }

    /// Shuns the positions on the `paths` of the other peers, in place of those that it was last given.
    pub fn avoid(&mut self, paths: &str) -> Result<()> {
        let table = &self.engine.table;
        for key in self.avoided.drain(..) {
            // The record may have been forgotten since, and made anew.
            let record = table.find(&key, table::hash(&key));
            if let Some(record) = record.filter(|record| table.state(*record).busy() > 0) {
                table.set_busy(record, false);
            }
        }
        let mut earlier = std::mem::take(&mut self.known_paths);
        for line in paths.lines() {
            if !self.known_paths.contains_key(line) {
                let keys = match earlier.remove(line) {
                    Some(keys) => keys,
                    None => self.keys(line)?.unwrap_or_default().0,
                };
                self.known_paths.insert(line.into(), keys);
            }
            for key in &self.known_paths[line] {
                let record = self.engine.record(key, table::hash(key))?;
                if self.engine.table.state(record).busy() < MOST_BUSY {
                    self.engine.table.set_busy(record, true);
                    self.avoided.push(key.clone());
                }
            }
        }
        Ok(())
    }

    /// This search's strings for a position of one land, and the heap that goes with them.
    fn keys(&mut self, text: &str) -> Result<Option<(Vec<Land>, u8)>> {
        let position: Position = text.parse()?;
        let marked = position
            .only_land()
            .map(|land| self.engine.rules().mark(land).clone());
        let marked = marked.filter(|marked| marked.iter().count() == 1);
        Ok(marked.map(|marked| (self.engine.rules().spellings(&marked.symbols), marked.heap)))
    }
}
