//! Sprouts: join two spots with a curve, and put a new spot on it.
//!
//! A [`Position`] is read and written in the notation of GLOP 2 and SPOTS. [`Solver`] finds who wins
//! it in normal play, and can give a [`Proof`] and keep its work in a [`Database`]. [`MisereSolver`]
//! does the same for misère play. [`Sprouts`] offers the rules to the tools that work on any game.

// Imports run one way: position, dual, search, normal, proof, quick, misere, database, solver.
mod database;
mod dual;
mod game;
mod misere;
mod normal;
mod position;
mod proof;
mod quick;
mod search;
mod solver;

pub mod drawing;
pub mod plane;

pub(crate) use database::Conflict;
pub use database::{Database, MisereDatabase};
pub use game::Sprouts;
pub use position::Position;
pub use position::notation::Dialect;
pub(crate) use proof::MOST_SMALL;
pub(crate) use proof::losses::{Losses, TreeSum};
pub(crate) use proof::select::{CLAIM, Stage};
pub use proof::{Claim, PartialProof, Proof};
pub use solver::{MisereSolver, Solution, Solver};
#[doc(hidden)]
pub use solver::{News, Peer};
