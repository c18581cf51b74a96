//! The solver of misère play.

use super::{Resumable, Schedule, Solution, wrong_database};
use crate::combinatorial::Winner;
use crate::combinatorial::sprouts::database::MisereDatabase;
use crate::combinatorial::sprouts::misere::exchange::MisereMoves;
use crate::combinatorial::sprouts::misere::{ENDED, Misere, TreeStore};
use crate::combinatorial::sprouts::position::Position;
use crate::combinatorial::sprouts::proof::select::{Couple, Selection};
use crate::combinatorial::sprouts::proof::{Claim, MOST_SMALL, PartialProof, Proof};
use crate::combinatorial::sprouts::search::engine::Engine;
use crate::combinatorial::sprouts::search::rules::Rules;
use crate::combinatorial::sprouts::search::table::Results;
use crate::{Control, Error, Result};
use std::sync::Arc;
use std::time::Duration;

/// The lives of the largest land that is replaced by its game tree, unless the user says otherwise.
const USUAL_SMALL: usize = 12;

type Save = dyn FnMut(&MisereDatabase) -> Result<()> + Send;

/// Solves misère play, in which the last player to move loses. It keeps what it learns, as
/// [`Solver`](super::Solver) does.
///
/// ```
/// use ralo::Control;
/// use ralo::combinatorial::Winner;
/// use ralo::combinatorial::sprouts::{MisereSolver, Position};
///
/// let control = Control::default();
/// let mut solver = MisereSolver::new(&control);
/// assert_eq!(solver.solve(&Position::spots(5)?)?.winner, Winner::First);
/// solver.prove(&Position::spots(5)?)?.verify(&control)?;
/// # Ok::<(), ralo::Error>(())
/// ```
pub struct MisereSolver {
    engine: Engine<Misere>,
    small: usize,
    moves: MisereMoves,
    schedule: Schedule,
    save: Option<Box<Save>>,
    unfinished: Option<PartialProof>,
}

impl std::fmt::Debug for MisereSolver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MisereSolver")
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}

impl MisereSolver {
    /// A solver that knows nothing yet.
    pub fn new(control: &Control) -> Self {
        Self::with_small(control, USUAL_SMALL)
    }

    /// A solver that replaces each land of up to `lives` lives by its game tree, where
    /// [`new`](Self::new) has 12. More make a hard search shorter, but each doubles or trebles the time
    /// spent on trees, here and in the check of a proof.
    pub fn with_tree_lives(control: &Control, lives: usize) -> Result<Self> {
        if lives > MOST_SMALL {
            return Err(Error::invalid(format!(
                "`tree_lives` is past the limit of {MOST_SMALL}; use about 12 to 16"
            )));
        }
        Ok(Self::with_small(control, lives))
    }

    fn with_small(control: &Control, small: usize) -> Self {
        let (store, limits) = (TreeStore::shared(small), control.clone());
        Self {
            small,
            moves: MisereMoves::new(Arc::clone(&store), control),
            engine: Engine::new(control, move || {
                Misere::new(Arc::clone(&store), limits.clone())
            }),
            schedule: Schedule::default(),
            save: None,
            unfinished: None,
        }
    }

    /// Takes the positions in `database` to be lost, on trust. Only a proof checks them.
    pub fn import(&mut self, database: &MisereDatabase) -> Result<()> {
        let (losses, total) = (&database.0, Some(database.len() as u64));
        let trees = self.engine.rules().import_trees(losses)?;
        for (done, sum) in (0..).zip(&losses.positions) {
            (self.engine.control()).advance("loading the database", done, total)?;
            let part = self.engine.rules().import(sum, &trees)?;
            if *part == ENDED {
                return Err(Error::invalid(format!(
                    "the database is wrong: it has {sum} as lost, but that plays as a game with no \
                     move, which is won; remove the line, or use another database"
                )));
            }
            self.engine.learn(&part, 0)?;
        }
        Ok(())
    }

    /// The lost positions that this solver has found since the last call, for a solver in any other
    /// process to [`import`](Self::import).
    pub fn export(&mut self) -> MisereDatabase {
        self.results(Results::New)
    }

    /// Every position that is known to be lost, found or imported.
    pub fn database(&self) -> MisereDatabase {
        self.results(Results::All)
    }

    /// Hands `save` the [`database`](Self::database), about every `interval` during a search. The
    /// interval grows if saving would take over a twentieth of the time.
    #[must_use]
    pub fn with_checkpoints(
        mut self,
        interval: Duration,
        save: impl FnMut(&MisereDatabase) -> Result<()> + Send + 'static,
    ) -> Self {
        self.schedule = Schedule::new(interval, self.engine.control());
        self.save = Some(Box::new(save));
        self
    }

    /// Who wins `position`, and a winning move.
    pub fn solve(&mut self, position: &Position) -> Result<Solution> {
        if position.lives() > 0 {
            return self.solution(position);
        }
        Ok(Solution {
            winner: Winner::First,
            winning_move: None,
        })
    }

    /// A proof of who wins `position`, none of whose lines can be left out. It is made with the
    /// search's own game trees, so [`Proof::verify`] is still worth calling. After a stop, the same
    /// call goes on from where that one was.
    pub fn prove(&mut self, position: &Position) -> Result<Proof> {
        let claim = Claim::MisereWinner(self.solve(position)?.winner);
        let empty = Proof::empty(position.clone(), claim);
        let is_of_this = |begun: &PartialProof| {
            let proof = &begun.proof;
            (&proof.position, proof.claim, proof.small) == (position, claim, self.small)
        };
        if let Some(begun) = self.unfinished.clone().filter(is_of_this) {
            return self.complete(&empty, Some(&begun));
        }
        // The proof counts as begun, or runs that are too short for the next search would never end.
        self.unfinished = Some(PartialProof {
            proof: self.with_losses(&empty, Vec::new()),
            progress: Vec::new(),
        });
        let Some(mut fresh) = self.solved_afresh(position)? else {
            return self.complete(&empty, None);
        };
        let proof = fresh.complete(&empty, None);
        self.unfinished = fresh.unfinished;
        proof
    }

    /// The work done on the last proof, if that was stopped.
    pub fn partial_proof(&self) -> Option<PartialProof> {
        self.unfinished.clone()
    }

    /// Takes over a stopped proof, on trust. It is used if the next proof makes the same claim.
    pub fn resume_proof(&mut self, partial: &PartialProof) {
        self.unfinished = Some(partial.clone());
    }

    /// How many positions have had their moves made so far.
    pub fn nodes(&self) -> u64 {
        self.engine.nodes()
    }

    fn results(&self, which: Results) -> MisereDatabase {
        let parts = self.engine.table.results(which).map(|(part, _)| part);
        let parts = parts.filter(|part| !Position::is_root(part));
        MisereDatabase::of(self.moves.export(parts))
    }

    fn complete(&mut self, empty: &Proof, begun: Option<&PartialProof>) -> Result<Proof> {
        let (control, rules) = (self.engine.control().clone(), self.engine.rules());
        let start = rules.parts(&empty.position)?;
        let mut selection =
            Selection::new(self.moves.clone(), empty.claim.obligations(start.iter()));
        if let Some(PartialProof { proof, progress }) = begun {
            let trees = rules.import_trees(&proof.losses)?;
            for (sum, (stage, owners)) in proof.losses.positions.iter().zip(progress) {
                selection.add(rules.import(sum, &trees)?, 0, *stage, owners);
            }
        }
        self.unfinished = None;
        let lost = match selection.gather(self, &control) {
            Ok(Some(_)) => return Err(wrong_database("it has a position as lost")),
            gathered => gathered.and_then(|_| selection.prune(&control)),
        };
        let proof = lost.map(|lost| self.with_losses(empty, lost));
        self.unfinished = proof.is_err().then(|| PartialProof {
            proof: self.with_losses(empty, selection.couples().iter().collect()),
            progress: selection.progress(),
        });
        proof
    }

    fn with_losses(&self, empty: &Proof, lost: Vec<&Couple>) -> Proof {
        Proof {
            losses: self.moves.export(lost.into_iter().map(|lost| &lost.land)),
            small: self.small,
            ..empty.clone()
        }
    }
}

impl Resumable for MisereSolver {
    type Rules = Misere;

    fn blank(&self, control: &Control) -> Self {
        Self::with_small(control, self.small)
    }

    fn engine(&mut self) -> &mut Engine<Misere> {
        &mut self.engine
    }

    fn schedule(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    fn save(&mut self) -> Result<()> {
        let database = self.database();
        self.save.as_mut().map_or(Ok(()), |save| save(&database))
    }
}
