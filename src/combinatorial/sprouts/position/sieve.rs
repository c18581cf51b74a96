//! Passes over moves that cannot leave only listed lands with the right nimber, before the work of spelling them.
//!
//! A land's *outline* is a hash of the shapes of its regions, which is the same however the land is
//! written. A sieve can only hide a move, so nothing false can rest on it.

use super::canonical::mix;
use super::draft::{Draft, Simplify};
use super::land::{self, INNER, ONE, SHARED, Symbol, is_shared, members};
use smallvec::SmallVec;

/// Sets of regions and of letters are the bits of a word, so a draft with more spots always passes.
const MOST_SPOTS: usize = 128;

/// Admits the moves that may leave listed lands whose nimbers add up to the one wanted.
pub(crate) struct Sieve<F> {
    /// Gives the [`bit`] of each nimber that a listed land with some outline has.
    pub nimbers: F,
    pub wanted: u32,
}

/// A nimber's place in a set. Large ones share places, and still add up as they should.
pub(crate) fn bit(nimber: u32) -> u32 {
    1 << (nimber % u32::BITS)
}

impl<F: Fn(u64) -> u32> Sieve<F> {
    /// Whether lands with these outlines may do. Two that are alike may cancel without being listed.
    #[inline]
    pub fn passes(&self, outlines: &[u64]) -> bool {
        let mut sums = bit(self.wanted);
        if let &[outline] = outlines {
            return (self.nimbers)(outline) & sums != 0;
        }
        for (index, &outline) in outlines.iter().enumerate() {
            if outlines[index + 1..].contains(&outline) {
                return true;
            }
            let nimbers = members((self.nimbers)(outline));
            let pairs = nimbers.flat_map(|one| members(sums).map(move |other| one ^ other));
            sums = pairs.fold(0, |set, sum| set | 1 << sum);
        }
        sums & bit(0) != 0
    }
}

pub(crate) fn land_outline(land: &[Symbol]) -> u64 {
    let regions =
        land::regions(land).map(|(zeros, region)| outline(zeros, land::boundaries(region)));
    regions.fold(0, u64::wrapping_add)
}

/// A region's share of an outline. Isolated spots count by their sum over the land, so that the moves
/// which share them out between two regions have one outline.
#[inline]
fn outline<'a>(zeros: usize, boundaries: impl Iterator<Item = &'a [Symbol]>) -> u64 {
    const CODES: [u64; 4] = [mix(0), mix(1), mix(2), mix(3)];
    let code = |spot: Symbol| {
        CODES[usize::from(spot == ONE)
            + usize::from(spot >= SHARED)
            + 2 * usize::from(spot >= INNER)]
    };
    let mut hash = u64::from(zeros > 0);
    for boundary in boundaries {
        // Sums over neighbours do not depend on where a boundary starts, or on its direction.
        let (mut last, mut sum) = (code(boundary[boundary.len() - 1]), 0u64);
        for &spot in boundary {
            sum = sum.wrapping_add(last.wrapping_mul(code(spot)));
            last = code(spot);
        }
        hash = hash.wrapping_add(mix(sum));
    }
    mix(hash).wrapping_add(zeros as u64)
}

impl<F: Fn(u64) -> u32> Simplify for Sieve<F> {
    fn admits(&mut self, draft: &Draft) -> bool {
        if draft.spots.len() > MOST_SPOTS {
            return true;
        }
        // For each land so far, the letters that lead out of it, and its outline.
        let mut lands = SmallVec::<[(u128, u64); 8]>::new();
        for region in &draft.regions {
            let boundaries = draft.boundaries[region.boundaries.range()].iter();
            let mut hash = outline(
                region.zeros,
                boundaries.map(|span| &draft.spots[span.range()]),
            );
            let mut letters = 0;
            for at in region.spots.range() {
                let first = at.min(draft.partners[at] as usize);
                letters |= u128::from(is_shared(draft.spots[at])) << first;
            }
            let own = letters;
            lands.retain(|land| {
                let is_apart = land.0 & own == 0;
                if !is_apart {
                    (letters, hash) = (letters | land.0, hash.wrapping_add(land.1));
                }
                is_apart
            });
            lands.push((letters, hash));
        }
        self.passes(
            &lands
                .iter()
                .map(|land| land.1)
                .collect::<SmallVec<[_; 8]>>(),
        )
    }
}
