//! What the search needs to know about a way of playing.
//!
//! The search sees a position as a sum of independent parts, each a string, and a heap. In normal
//! play the parts are the lands.

use super::network::Features;
use crate::Result;
use crate::combinatorial::sprouts::position::land::{Lands, Symbol};
use crate::combinatorial::sprouts::position::moves::Visit;
use crate::combinatorial::sprouts::position::{Land, Position};

/// Each thread of a search has its own copy.
pub(crate) trait Rules: Send {
    /// Whether large parts play much as smaller ones do. A long search then trusts its guesses more,
    /// and leaves an option that has cost much for one that they suggest.
    const REPEATS: bool;

    /// The parts of a position.
    fn parts(&mut self, position: &Position) -> Result<Lands>;

    /// Shows `visit` the parts that each move in `part` leaves, until it has seen enough.
    fn moves(&mut self, part: &[Symbol], visit: &mut impl Visit) -> Result<()>;

    /// Adds a part's features, and gives the logarithm of a guess at the work to prove it lost.
    fn describe(&self, part: &[Symbol], features: &mut Features) -> f32;

    /// About how many moves a part has.
    fn breadth(part: &[Symbol]) -> f64;

    /// Other strings that stand for the same part.
    fn spellings(&mut self, part: &[Symbol]) -> Vec<Land>;
}
