//! Shares out the options of heavy couples among searches that each have a table of their own.
//!
//! A search that keeps to the same options finds more of what it needs in its own table. So each leans
//! towards those that fall to it, by a hash that is the same in every process.

use crate::combinatorial::sprouts::position::canonical::mix;
use crate::combinatorial::sprouts::position::land::{INNER, REGION, Symbol, TWO};

/// A couple's options are shared out once it has taken this many positions.
const SHARED_WORK: u64 = 300;
/// How much harder an option looks that falls to another search.
const ELSEWHERE: f32 = 1.2;

/// One search's place among so many.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub place: u64,
    pub seats: u64,
}

impl Seat {
    pub const ALONE: Self = Self { place: 0, seats: 1 };

    /// Whether the options of a couple that has taken so much work are shared out.
    pub fn shares(self, work: u64) -> bool {
        self.seats > 1 && work > SHARED_WORK
    }

    /// What the work on a part is multiplied by. Parts that differ by three isolated spots go together.
    pub fn penalty(self, part: &[Symbol]) -> f32 {
        let code = |&symbol: &Symbol| match symbol {
            ..INNER => 5 * u64::from(symbol.min(TWO)) + 1,
            INNER..=REGION => 31 * u64::from(symbol >> 11),
            _ => u64::from(symbol - REGION - 1) % 3 + 7,
        };
        match (mix(part.iter().map(code).sum()) >> 40) % self.seats == self.place {
            true => 1.0,
            false => ELSEWHERE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combinatorial::sprouts::Position;

    #[test]
    fn each_land_falls_to_one_seat_and_each_seat_gets_some() {
        let children = "0*9.1aAbBb2a|0*4.A.B"
            .parse::<Position>()
            .unwrap()
            .children();
        let mut shares = [0; 3];
        for land in children.iter().flat_map(Position::lands) {
            let is_own = |&place: &u64| Seat { place, seats: 3 }.penalty(land) == 1.0;
            let owners = Vec::from_iter((0..3).filter(is_own));
            assert_eq!(owners.len(), 1);
            shares[owners[0] as usize] += 1;
        }
        assert!(shares.iter().all(|&share| share > children.len() / 10));
    }
}
