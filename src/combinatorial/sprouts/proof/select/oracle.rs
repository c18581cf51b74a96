//! What a selection asks of a search.

use crate::combinatorial::sprouts::position::land::{Lands, Symbol};
use crate::{Error, Result};

/// One thread's view of what a search has learnt.
pub(crate) trait Guide: Send {
    /// The nimber of a land, if it is known now or has been `found`, and a guess at the work to prove it.
    fn known(&mut self, land: &[Symbol], found: Option<u8>) -> Option<(u8, f32)>;

    /// Moves in a land that may be known to leave this nimber.
    fn moves_to(&mut self, land: &[Symbol], nimber: u32) -> Result<Vec<Lands>>;

    /// Searches for the nimber of a land. In misère play only a lost position has one.
    fn find_nimber(&mut self, land: &[Symbol]) -> Searched<Option<u8>>;

    /// Searches for a move to `nimber`. It may give up on finding that the land's own is smaller.
    fn find_move(&mut self, land: &[Symbol], nimber: u8) -> Searched<Option<Lands>>;
}

pub(crate) type Searched<T> = Result<T, Setback>;

/// Why a guide's search has no answer.
pub(crate) enum Setback {
    /// These parts and this heap must first be [settled](Oracle::settle).
    TooHard(Lands, u8),
    Failed(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Where nimbers come from.
pub(crate) trait Oracle {
    /// One for each thread.
    fn guides(&mut self) -> Vec<impl Guide>;

    /// Searches on every thread, for as long as it takes.
    fn settle(&mut self, parts: &Lands, heap: u8) -> Result<()>;
}
