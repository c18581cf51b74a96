//! Normal play for the search: a position's parts are its lands, with their pendants replaced by values.

mod branches;
pub(crate) mod features;
pub(crate) mod kinds;
pub(crate) mod pendants;

use super::position::land::{self, Lands, Symbol};
use super::position::moves::Visit;
use super::position::{Land, Position};
use super::search::network::Features;
use super::search::rules::Rules;
use crate::Result;
use features::describe;
use pendants::Pendants;

impl Rules for Pendants {
    const REPEATS: bool = true;

    fn parts(&mut self, position: &Position) -> Result<Lands> {
        let mut parts = Lands::default();
        for land in position.lands() {
            let marked = self.mark(land);
            marked.iter().for_each(|land| parts.push(land));
            parts.heap ^= marked.heap;
        }
        Ok(parts)
    }

    fn moves(&mut self, land: &[Symbol], visit: &mut impl Visit) -> Result<()> {
        self.for_each_move(land, visit);
        Ok(())
    }

    fn describe(&self, land: &[Symbol], features: &mut Features) -> f32 {
        describe(land, self.kinds(), features)
    }

    fn breadth(land: &[Symbol]) -> f64 {
        land::breadth(land)
    }

    fn spellings(&mut self, land: &[Symbol]) -> Vec<Land> {
        Pendants::spellings(self, land)
    }
}
