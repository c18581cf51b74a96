//! The solver of normal play.

use super::{Resumable, Schedule, Solution, wrong_database};
use crate::combinatorial::sprouts::database::Database;
use crate::combinatorial::sprouts::normal::kinds::Kinds;
use crate::combinatorial::sprouts::normal::pendants::{self, Pendants};
use crate::combinatorial::sprouts::position::Position;
use crate::combinatorial::sprouts::position::land::{Lands, REGION, Symbol};
use crate::combinatorial::sprouts::proof::select::{Couple, Selection};
use crate::combinatorial::sprouts::proof::{Claim, PartialProof, Proof};
use crate::combinatorial::sprouts::quick::QuickMoves;
use crate::combinatorial::sprouts::search::engine::Engine;
use crate::combinatorial::sprouts::search::table::Results;
use crate::{Control, Error, Result};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

/// The share of the memory limit for the kinds of pendant, and again for the threads' notes on them.
const PENDANT_SHARE: f64 = 0.05;
/// With fewer isolated spots than this, a guide saves no more than it costs.
const GUIDED_SPOTS: Symbol = 48;

type Save<'a> = dyn FnMut(&Database) -> Result<()> + 'a;

/// Solves normal play, on all threads. What it learns is kept from call to call, even after an error.
///
/// ```
/// use ralo::Control;
/// use ralo::combinatorial::Winner;
/// use ralo::combinatorial::sprouts::{Position, Solver};
///
/// let mut solver = Solver::new(&Control::default());
/// assert_eq!(solver.solve(&Position::spots(7)?)?.winner, Winner::Second);
/// assert_eq!(solver.nimber(&"1AB|AB".parse()?)?, 3);
/// # Ok::<(), ralo::Error>(())
/// ```
pub struct Solver<'a> {
    engine: Engine<Pendants>,
    kinds: Arc<Kinds>,
    /// Databases whose entries are handed on just as they came.
    given: Vec<Database>,
    /// A hash of each position that has been imported or exported. Two of the search's strings can
    /// stand for one position, which should be handed on only once.
    exchanged: FxHashSet<u64>,
    schedule: Schedule,
    save: Option<(Results, Box<Save<'a>>)>,
    /// A proof that was stopped: what it is of, and the work so far.
    unfinished: Option<(Proof, Selection<QuickMoves>)>,
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}

impl<'a> Solver<'a> {
    /// A solver that knows nothing yet.
    pub fn new(control: &Control) -> Self {
        let (engine, kinds) = new_engine(control);
        Self {
            engine,
            kinds,
            given: Vec::new(),
            exchanged: FxHashSet::default(),
            schedule: Schedule::default(),
            save: None,
            unfinished: None,
        }
    }

    /// Takes the nimbers in `database` on trust. Only a proof checks them in full.
    pub fn with_database(mut self, database: &Database) -> Result<Self> {
        self.import(database)?;
        self.given.push(database.clone());
        Ok(self)
    }

    /// As [`with_database`](Self::with_database), at any time and in less memory: the entries are used,
    /// but neither [`database`](Self::database) nor [`export`](Self::export) hands them on.
    pub fn import(&mut self, database: &Database) -> Result<()> {
        for (done, (position, nimber)) in (0..).zip(database.iter()) {
            let total = Some(database.len() as u64);
            (self.engine.control()).advance("loading the database", done, total)?;
            self.exchanged.insert(fingerprint(position));
            let Some(land) = position.only_land() else {
                continue;
            };
            let marked = self.engine.rules().mark(land).clone();
            if !self
                .engine
                .learn(&marked.symbols, nimber as u8 ^ marked.heap)?
            {
                return Err(Error::invalid(format!(
                    "the database contradicts itself: the line for {position} gives nimber {nimber}, \
                     which does not fit the line for a position that plays the same; \
                     remove what is wrong, or use another database"
                )));
            }
        }
        self.engine.rehearse(database.len());
        Ok(())
    }

    /// The nimbers that this solver has found since the last call. They are those of real positions,
    /// so a solver in any other process can [`import`](Self::import) them.
    ///
    /// ```
    /// use ralo::Control;
    /// use ralo::combinatorial::sprouts::{Position, Solver};
    ///
    /// let (mut one, mut other) = (Solver::new(&Control::default()), Solver::new(&Control::default()));
    /// one.solve(&Position::spots(8)?)?;
    /// other.import(&one.export())?;
    /// other.solve(&Position::spots(8)?)?;
    /// assert!(other.nodes() == 0 && other.export().is_empty() && one.export().is_empty());
    /// # Ok::<(), ralo::Error>(())
    /// ```
    pub fn export(&mut self) -> Database {
        let batch = self.results(Results::New);
        batch.filtered(|position| self.exchanged.insert(fingerprint(position)))
    }

    /// Hands `save` all that is known, about every `interval` during a search. The interval grows if
    /// saving would take over a twentieth of the time.
    #[must_use]
    pub fn with_checkpoints(
        mut self,
        interval: Duration,
        save: impl FnMut(&Database) -> Result<()> + 'a,
    ) -> Self {
        self.schedule = Schedule::new(interval, self.engine.control());
        self.save = Some((Results::Searched, Box::new(save)));
        self
    }

    /// In place of [`with_checkpoints`](Self::with_checkpoints), hands `save` just the
    /// [`export`](Self::export) each time.
    #[must_use]
    pub fn with_exports(
        mut self,
        interval: Duration,
        save: impl FnMut(&Database) -> Result<()> + 'a,
    ) -> Self {
        self.schedule = Schedule::new(interval, self.engine.control());
        self.save = Some((Results::New, Box::new(save)));
        self
    }

    /// Who wins `position`, and a winning move.
    ///
    /// A land with 48 or more isolated spots in a region is first solved with six fewer, because that
    /// guides the search.
    pub fn solve(&mut self, position: &Position) -> Result<Solution> {
        if let Some(analogue) = smaller_analogue(position) {
            self.solve(&analogue)?;
        }
        self.solution(position)
    }

    /// The nimber of `position`, which is 0 exactly when the player to move loses.
    pub fn nimber(&mut self, position: &Position) -> Result<u32> {
        let mut sum = 0;
        for land in position.lands() {
            let marked = self.engine.rules().mark(land).clone();
            sum ^= least_lost(marked, |parts, heap| self.decide(parts, heap))?;
        }
        Ok(sum.into())
    }

    /// A proof of who wins `position`. Each step has been checked as it was made, and none of its
    /// couples can be left out. After a stop, the same call goes on from where that one was.
    ///
    /// ```
    /// use ralo::Control;
    /// use ralo::combinatorial::sprouts::{Position, Solver};
    ///
    /// let control = Control::default();
    /// let proof = Solver::new(&control).prove(&Position::spots(5)?)?;
    /// assert_eq!(proof.claim().to_string(), "is a win for the first player");
    /// proof.verify(&control)?;
    /// # Ok::<(), ralo::Error>(())
    /// ```
    pub fn prove(&mut self, position: &Position) -> Result<Proof> {
        let claim = Claim::Winner(self.solve(position)?.winner);
        self.complete(Proof::empty(position.clone(), claim))
    }

    /// As [`prove`](Self::prove), for the nimber of `position`.
    pub fn prove_nimber(&mut self, position: &Position) -> Result<Proof> {
        let claim = Claim::Nimber(self.nimber(position)?);
        self.complete(Proof::empty(position.clone(), claim))
    }

    /// The work done on the last proof, if that was stopped.
    pub fn partial_proof(&self) -> Option<PartialProof> {
        let (empty, selection) = self.unfinished.as_ref()?;
        Some(PartialProof {
            proof: with_couples(empty, selection.couples().iter().collect()),
            progress: selection.progress(),
        })
    }

    /// Takes over a stopped proof, on trust. It is used if the next proof makes the same claim.
    pub fn resume_proof(&mut self, partial: &PartialProof) {
        let empty = Proof::empty(partial.proof.position.clone(), partial.proof.claim);
        let mut selection = selection_for(&empty, self.engine.control());
        for ((position, nimber), (stage, owners)) in
            partial.proof.couples.iter().zip(&partial.progress)
        {
            let Some(land) = position.only_land() else {
                return;
            };
            selection.add(land.into(), *nimber, *stage, owners);
        }
        self.unfinished = Some((empty, selection));
    }

    /// Every nimber that has been found so far, and those given to
    /// [`with_database`](Self::with_database).
    pub fn database(&self) -> Database {
        Database::merged(self.results(Results::Searched), &self.given)
    }

    /// How many positions have had their moves made so far. On one thread it is the same each time.
    pub fn nodes(&self) -> u64 {
        self.engine.nodes()
    }

    fn results(&self, which: Results) -> Database {
        let lands = self.engine.table.results(which);
        let lands = lands.filter(|(part, _)| !Position::is_root(part));
        let kinds = &*self.kinds;
        let real = |(land, nimber): (Vec<Symbol>, u8)| {
            let position = Position::of([&pendants::unmark(&land, kinds)?[..]]);
            Some((position, nimber, None))
        };
        Database::of(lands.par_bridge().filter_map(real).collect())
    }

    fn complete(&mut self, empty: Proof) -> Result<Proof> {
        let begun = self.unfinished.take().filter(|begun| begun.0 == empty);
        let is_new = begun.is_none();
        let control = self.engine.control().clone();
        let mut selection = begun.map_or_else(|| selection_for(&empty, &control), |begun| begun.1);
        let fresh = is_new.then(|| self.solved_afresh(&empty.position));
        let mut fresh = match fresh.transpose() {
            Ok(fresh) => fresh.flatten(),
            // The proof counts as begun, or runs that are too short for that search would never end.
            Err(error) => {
                self.unfinished = Some((empty, selection));
                return Err(error);
            }
        };
        let oracle = fresh.as_mut().unwrap_or(self);
        selection.moves.start_from(oracle.engine.rules().shapes());
        let couples = match selection.gather(oracle, &control) {
            Ok(Some(unmet)) => {
                return Err(wrong_database(format!(
                    "by its nimbers {}",
                    unmet.obligation()
                )));
            }
            gathered => gathered.and_then(|_| selection.prune(&control)),
        };
        let proof = couples.map(|couples| with_couples(&empty, couples));
        self.unfinished = proof.is_err().then_some((empty, selection));
        proof
    }
}

/// An engine for normal play, and the kinds of pendant that its strings refer to.
pub(super) fn new_engine(control: &Control) -> (Engine<Pendants>, Arc<Kinds>) {
    let bytes = (control.max_memory() as f64 * PENDANT_SHARE) as usize;
    let kinds = Arc::new(Kinds::new(bytes));
    let (shared, bytes_each) = (kinds.clone(), bytes / rayon::current_num_threads());
    let rules = move || Pendants::new(shared.clone(), bytes_each);
    (Engine::new(control, rules), kinds)
}

/// The land with six fewer isolated spots, if it has so many that its search needs a guide.
pub(super) fn smaller_analogue(position: &Position) -> Option<Position> {
    let mut land = position.only_land()?.to_vec();
    let header = land.iter_mut().max()?;
    (*header >= REGION + GUIDED_SPOTS).then(|| *header -= 6)?;
    Some(Position::of([&land[..]]))
}

/// The nimber of a marked land: the least heap that it is lost with.
pub(super) fn least_lost<E>(
    mut marked: Lands,
    mut wins: impl FnMut(&Lands, u8) -> Result<bool, E>,
) -> Result<u8, E> {
    let (heap, mut nimber) = (std::mem::take(&mut marked.heap), 0);
    while wins(&marked, nimber)? {
        nimber += 1;
    }
    Ok(heap ^ nimber)
}

fn fingerprint(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}

fn selection_for(proof: &Proof, control: &Control) -> Selection<QuickMoves> {
    let claim = proof.claim.obligations(proof.position.lands());
    Selection::new(QuickMoves::new(control), claim)
}

fn with_couples(empty: &Proof, couples: Vec<&Couple>) -> Proof {
    let canonical = |couple: &Couple| (Position::of([&couple.land[..]]), couple.nimber);
    Proof {
        couples: couples.into_par_iter().map(canonical).collect(),
        ..empty.clone()
    }
}

impl Resumable for Solver<'_> {
    type Rules = Pendants;

    fn blank(&self, control: &Control) -> Self {
        Self::new(control)
    }

    fn engine(&mut self) -> &mut Engine<Pendants> {
        &mut self.engine
    }

    fn schedule(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    fn save(&mut self) -> Result<()> {
        let database = match self.save {
            Some((Results::New, _)) => self.export(),
            _ => self.database(),
        };
        self.save.as_mut().map_or(Ok(()), |save| save.1(&database))
    }
}
