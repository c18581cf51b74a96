//! Proofs: what they hold, how one is checked, and how one is picked out of what a search has learnt.
//!
//! Nothing here imports the search. A check trusts only the rules, in `position`, and this folder.

pub(crate) mod index;
pub(crate) mod losses;
pub(crate) mod obligation;
pub(crate) mod select;
mod verify;
mod verify_misere;

use super::position::Position;
use super::position::land::Symbol;
use crate::combinatorial::Winner;
use crate::{Control, Result};
use losses::Losses;
use obligation::Obligations;
use select::Stage;
use std::fmt;

/// The whole game tree of a larger land could not be worked out on any machine.
pub(crate) const MOST_SMALL: usize = 24;

/// What a proof says of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// This player wins in normal play.
    Winner(Winner),
    /// The position has this nimber.
    Nimber(u32),
    /// This player wins in misère play.
    MisereWinner(Winner),
}

impl Claim {
    /// What must be shown of a position that has these parts.
    pub(crate) fn obligations<'a>(self, parts: impl Iterator<Item = &'a [Symbol]>) -> Obligations {
        match self {
            Self::Winner(winner) | Self::MisereWinner(winner) => {
                Obligations::of_claim(parts, 0, winner != Winner::First)
            }
            Self::Nimber(nimber) => Obligations::of_claim(parts, nimber, true),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Winner(winner) => write!(f, "is a win for the {winner} player"),
            Self::Nimber(nimber) => write!(f, "has nimber {nimber}"),
            Self::MisereWinner(winner) => {
                write!(f, "is a win for the {winner} player in misère play")
            }
        }
    }
}

/// A claim about a position, and the losing couples or lost misère positions that bear it out.
/// [`Solver::prove`](super::Solver::prove) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub(crate) position: Position,
    pub(crate) claim: Claim,
    /// For normal play.
    pub(crate) couples: Vec<(Position, u8)>,
    /// For misère play: the lost positions, and the most lives in a land that counts as its tree.
    pub(crate) losses: Losses,
    pub(crate) small: usize,
}

impl Proof {
    /// A proof that lists nothing yet.
    pub(crate) fn empty(position: Position, claim: Claim) -> Self {
        Self {
            position,
            claim,
            couples: Vec::new(),
            losses: Losses::default(),
            small: 0,
        }
    }

    /// The position that the claim is about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What is claimed.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The lands that the proof lists, each with its nimber. A proof of misère play has none.
    pub fn couples(&self) -> impl ExactSizeIterator<Item = (&Position, u32)> {
        self.couples
            .iter()
            .map(|(land, nimber)| (land, u32::from(*nimber)))
    }

    /// How many couples the proof lists, or in misère play how many lost positions.
    pub fn size(&self) -> usize {
        self.couples.len() + self.losses.positions.len()
    }

    /// Checks every line and then the claim, on all threads, and fails with
    /// [`Error::Check`](crate::Error::Check) at the first gap.
    pub fn verify(&self, control: &Control) -> Result<()> {
        if let Claim::MisereWinner(winner) = self.claim {
            return verify_misere::verify(
                &self.position,
                winner,
                self.small,
                &self.losses,
                control,
            );
        }
        let claim = self.claim.obligations(self.position.lands());
        verify::verify(claim, &self.couples, control)
    }
}

/// The work done on a proof that was stopped, for another solver to go on with.
/// [`read_partial_proof`](crate::files::read_partial_proof) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartialProof {
    /// All that has been chosen.
    pub(crate) proof: Proof,
    /// For each of those, its stage and the places of those that have used it.
    pub(crate) progress: Vec<(Stage, Vec<u32>)>,
}
