//! Looks lands up in the list of a proof.

use super::obligation::Moves;
use crate::combinatorial::sprouts::position::land::{Key, Symbol};
use crate::combinatorial::sprouts::position::{self, Position, sieve};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Gives the place of a land in a list, and its nimber, if it is listed.
pub(crate) trait Listed: Fn(&[Symbol]) -> Option<(u32, u8)> {}
impl<F: Fn(&[Symbol]) -> Option<(u32, u8)>> Listed for F {}

/// The places of the listed lands that meet an obligation.
pub(crate) type Evidence = SmallVec<[u32; 4]>;

/// Lands, sorted by whether they are listed.
#[derive(Clone, Default)]
pub(crate) struct Sum<'a> {
    pub listed: Evidence,
    /// The nimber of the listed lands together.
    pub nimber: u32,
    /// The others, less pairs of equal ones.
    pub unlisted: SmallVec<[&'a [Symbol]; 4]>,
}

impl<'a> Sum<'a> {
    #[inline]
    pub fn of(lands: impl Iterator<Item = &'a [Symbol]>, listed: &impl Listed) -> Self {
        let mut sum = Self::default();
        for land in lands {
            let twin = |other: &&[Symbol]| position::same(land, other);
            if let Some((place, nimber)) = listed(land) {
                sum.listed.push(place);
                sum.nimber ^= u32::from(nimber);
            } else if let Some(twin) = sum.unlisted.iter().position(twin) {
                sum.unlisted.swap_remove(twin);
            } else {
                sum.unlisted.push(land);
            }
        }
        sum
    }

    pub fn shows(self, nimber: u32) -> Option<Evidence> {
        (self.unlisted.is_empty() && self.nimber == nimber).then_some(self.listed)
    }
}

/// The listed lands under each of their spellings, with their places in the list and their nimbers.
#[derive(Default)]
pub(crate) struct LandIndex {
    places: FxHashMap<Key<24>, (u32, u8)>,
    /// For each outline, the nimbers of the lands that have it.
    outlines: FxHashMap<u64, u32>,
}

impl LandIndex {
    pub fn of(moves: &impl Moves, couples: &[(Position, u8)]) -> Self {
        let mut index = Self::default();
        for (place, (position, nimber)) in (0..).zip(couples) {
            if let Some(land) = position.only_land() {
                index.add(moves, land, place, *nimber);
            }
        }
        index
    }

    pub fn add(&mut self, moves: &impl Moves, land: &[Symbol], place: u32, nimber: u8) {
        if let Some(outline) = moves.outline(land) {
            *self.outlines.entry(outline).or_default() |= sieve::bit(nimber.into());
        }
        for spelling in moves.spellings(land).into_iter().chain([land.into()]) {
            self.places.insert(spelling[..].into(), (place, nimber));
        }
    }

    /// Takes in another index, whose lands move to the places that `moved` gives.
    pub fn merge(&mut self, other: Self, moved: impl Fn(u32) -> u32) {
        for (outline, nimbers) in other.outlines {
            *self.outlines.entry(outline).or_default() |= nimbers;
        }
        for (spelling, (place, nimber)) in other.places {
            self.places.insert(spelling, (moved(place), nimber));
        }
    }

    /// What a [`Sieve`](sieve::Sieve) asks for: the nimbers of the lands with an outline.
    #[inline]
    pub fn nimbers(&self, outline: u64) -> u32 {
        self.outlines.get(&outline).copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(&self, land: &[Symbol]) -> Option<(u32, u8)> {
        self.places.get(land).copied()
    }
}
