//! The steps of a proof, and what counts as evidence for each.
//!
//! A proof lists lands with their nimbers. By the Sprague–Grundy theorem the nimber of a sum of lands
//! is the exclusive-or of theirs, and a land has nimber k exactly when
//!
//! 1. for each j below k, some move leaves a position of nimber j, and
//! 2. no move leaves a position of nimber k.
//!
//! A position is shown to have a nimber when all its lands are listed, bar pairs of equal ones, which
//! cancel. It is shown not to have nimber k when it is shown to have another, or when just one land is
//! not listed and a move in that land leaves a position that is shown to have nimber k.
//!
//! Each line thus rests only on lands with fewer lives, so if every line passes, every line is true.

use crate::Result;
use crate::combinatorial::sprouts::position::land::{self, Key, Lands, Symbol};
use crate::combinatorial::sprouts::position::sieve::{self, Sieve};
use crate::combinatorial::sprouts::position::{self, Land, Position};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::fmt;

/// The game that a proof is about.
pub(crate) trait Moves: Sync {
    /// The first answer that `test` gives, when shown what each move in `land` leaves.
    fn find_move<T>(
        &self,
        land: &[Symbol],
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>>;

    /// The same, though it may pass over the moves that `sieve` does not admit.
    fn find_sifted_move<T>(
        &self,
        land: &[Symbol],
        _sieve: Sieve<impl Fn(u64) -> u32>,
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>> {
        self.find_move(land, test)
    }

    /// The outline by which a sieve knows this land, if it is ever sifted.
    fn outline(&self, _land: &[Symbol]) -> Option<u64> {
        None
    }

    /// Every string that a move can give for this land.
    fn spellings(&self, land: &[Symbol]) -> Vec<Land>;

    /// A number that every move lowers.
    fn rank(&self, land: &[Symbol]) -> usize;
}

/// Normal play, by the rules alone.
pub(crate) struct PlainMoves;

impl Moves for PlainMoves {
    fn find_move<T>(
        &self,
        land: &[Symbol],
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(position::find_move(land, test))
    }

    fn find_sifted_move<T>(
        &self,
        land: &[Symbol],
        sieve: Sieve<impl Fn(u64) -> u32>,
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(position::find_admitted_move(land, sieve, test))
    }

    fn outline(&self, land: &[Symbol]) -> Option<u64> {
        Some(sieve::land_outline(land))
    }

    fn spellings(&self, land: &[Symbol]) -> Vec<Land> {
        position::spellings(land)
    }

    fn rank(&self, land: &[Symbol]) -> usize {
        land::lives(land)
    }
}

/// Some lands. A proof makes millions, and most are one short land.
pub(crate) type Parts = SmallVec<[Key<24>; 1]>;

/// Something that a proof must show.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Obligation {
    /// These lands have this nimber.
    Has(Parts, u32),
    /// These lands do not have this nimber.
    Lacks(Parts, u32),
    /// A move in this land leaves a position with this nimber.
    Reaches(Land, u32),
}

/// Gives the place of a land in a list, and its nimber, if it is listed.
pub(crate) trait Listed: Fn(&[Symbol]) -> Option<(u32, u8)> {}
impl<F: Fn(&[Symbol]) -> Option<(u32, u8)>> Listed for F {}

/// The places of the listed lands that meet an obligation.
pub(crate) type Evidence = SmallVec<[u32; 4]>;

impl Obligation {
    /// All that it takes for `land` to have `nimber`.
    pub fn of_couple(moves: &impl Moves, land: &[Symbol], nimber: u8) -> Result<Vec<Self>> {
        let mut children: Vec<Parts> = Vec::with_capacity(64);
        moves.find_move(land, |left| {
            children.push(left.iter().map(Key::from_slice).collect());
            None::<()>
        })?;
        children.sort_unstable();
        children.dedup();
        let reached = (0..nimber).map(|smaller| Self::Reaches(land.into(), smaller.into()));
        let avoided = children.into_iter();
        let avoided = avoided.map(|lands| Self::Lacks(lands, nimber.into()));
        Ok(reached.chain(avoided).collect())
    }

    /// The lands in `indexes` that show this, if there are any. Only the places that pass `is_kept` count.
    pub fn evidence(
        &self,
        moves: &impl Moves,
        indexes: &[&LandIndex],
        is_kept: impl Fn(u32) -> bool,
    ) -> Result<Option<Evidence>> {
        let listed = &|land: &[Symbol]| {
            let found = indexes.iter().find_map(|index| index.get(land));
            found.filter(|found| is_kept(found.0))
        };
        let nimbers = |outline| {
            let sets = indexes
                .iter()
                .filter_map(|index| index.outlines.get(&outline));
            sets.fold(0, |all, set| all | set)
        };
        let reach = |land, wanted| {
            moves.find_sifted_move(land, Sieve { nimbers, wanted }, |left| {
                Sum::of(left.iter(), listed).shows(wanted)
            })
        };
        match self {
            Self::Has(lands, nimber) => Ok(Sum::of(strings(lands), listed).shows(*nimber)),
            Self::Reaches(land, nimber) => reach(land, *nimber),
            Self::Lacks(lands, nimber) => {
                let sum = Sum::of(strings(lands), listed);
                let more = match sum.unlisted[..] {
                    [] => (sum.nimber != *nimber).then(Evidence::new),
                    [land] => reach(land, nimber ^ sum.nimber)?,
                    _ => None,
                };
                Ok(more.map(|more| more.into_iter().chain(sum.listed).collect()))
            }
        }
    }
}

pub(crate) fn strings(lands: &[impl AsRef<[Symbol]>]) -> impl Iterator<Item = &[Symbol]> {
    lands.iter().map(AsRef::as_ref)
}

/// Only for obligations about real lands.
impl fmt::Display for Obligation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = |lands: &Parts| Position::of(strings(lands));
        match self {
            Self::Has(lands, k) => write!(f, "{} has nimber {k}", sum(lands)),
            Self::Lacks(lands, k) => write!(f, "{} does not have nimber {k}", sum(lands)),
            Self::Reaches(land, k) => {
                write!(f, "{} has a move to nimber {k}", Position::of([&land[..]]))
            }
        }
    }
}

/// Lands, sorted by whether they are listed.
#[derive(Default)]
pub(crate) struct Sum<'a> {
    listed: Evidence,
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

    fn shows(self, nimber: u32) -> Option<Evidence> {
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

    #[inline]
    pub fn get(&self, land: &[Symbol]) -> Option<(u32, u8)> {
        self.places.get(land).copied()
    }
}
