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

use super::index::{Evidence, LandIndex, Sum};
use crate::Result;
use crate::combinatorial::sprouts::position::land::{self, Lands, Span, Symbol};
use crate::combinatorial::sprouts::position::sieve::{self, Sieve};
use crate::combinatorial::sprouts::position::{self, Land, Position};
use rustc_hash::FxBuildHasher;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Range;

/// Room is made at once for so many moves.
const USUAL_MOVES: usize = 32;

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

/// Some lands in one string, each after its length.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a>(&'a [Symbol]);

impl<'a> Iterator for Parts<'a> {
    type Item = &'a [Symbol];

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (&length, rest) = self.0.split_first()?;
        let (land, rest) = rest.split_at(length.into());
        self.0 = rest;
        Some(land)
    }
}

/// Something that a proof must show.
#[derive(Clone, Copy)]
pub(crate) enum Obligation<'a> {
    /// These lands have this nimber.
    Has(Parts<'a>, u32),
    /// These lands do not have this nimber.
    Lacks(Parts<'a>, u32),
    /// A move in this land leaves a position with this nimber.
    Reaches(&'a [Symbol], u32),
}

/// All that one line of a proof must show. A proof has millions, so they share one string.
#[derive(Default)]
pub(crate) struct Obligations {
    symbols: Vec<Symbol>,
    /// The land of a couple, which must reach each smaller nimber.
    land: Option<Span>,
    /// Positions, each with a hash, and the nimber that they all must have or must all lack.
    positions: Vec<(u32, Span)>,
    nimber: u32,
    must_have: bool,
}

impl Obligations {
    /// That these lands have `nimber`, or else that they lack it.
    pub fn of_claim<'a>(
        lands: impl Iterator<Item = &'a [Symbol]>,
        nimber: u32,
        must_have: bool,
    ) -> Self {
        let mut claim = Self {
            nimber,
            must_have,
            ..Self::default()
        };
        claim.push(lands);
        claim
    }

    /// All that it takes for `land` to have `nimber`, in an order that the order of moves does not change.
    pub fn of_couple(moves: &impl Moves, land: &[Symbol], nimber: u8) -> Result<Self> {
        let mut all = Self {
            symbols: Vec::with_capacity(USUAL_MOVES * (land.len() + 8)),
            land: Some(Span::new(0, land.len())),
            positions: Vec::with_capacity(USUAL_MOVES),
            nimber: nimber.into(),
            must_have: false,
        };
        all.symbols.extend_from_slice(land);
        moves.find_move(land, |left| {
            all.push(left.iter());
            None::<()>
        })?;
        let key = |&(hash, span): &(u32, Span)| (hash, &all.symbols[span.range()]);
        all.positions.sort_unstable_by_key(key);
        all.positions.dedup_by_key(|position| key(position));
        all.symbols.shrink_to_fit();
        Ok(all)
    }

    fn push<'a>(&mut self, lands: impl Iterator<Item = &'a [Symbol]>) {
        let start = self.symbols.len();
        for land in lands {
            self.symbols.push(land.len() as Symbol);
            self.symbols.extend_from_slice(land);
        }
        let hash = FxBuildHasher.hash_one(&self.symbols[start..]) as u32;
        (self.positions).push((hash, Span::new(start, self.symbols.len())));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.symbols[..]) + self.positions.capacity() * size_of::<(u32, Span)>()
    }

    pub fn indexes(&self) -> Range<u32> {
        0..self.smaller_nimbers() + self.positions.len() as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = Obligation<'_>> {
        self.indexes().map(|index| self.get(index))
    }

    #[inline]
    pub fn get(&self, index: u32) -> Obligation<'_> {
        if let Some(land) = self.land.filter(|_| index < self.nimber) {
            return Obligation::Reaches(&self.symbols[land.range()], index);
        }
        let (_, lands) = self.positions[(index - self.smaller_nimbers()) as usize];
        let lands = Parts(&self.symbols[lands.range()]);
        match self.must_have {
            true => Obligation::Has(lands, self.nimber),
            false => Obligation::Lacks(lands, self.nimber),
        }
    }

    fn smaller_nimbers(&self) -> u32 {
        self.land.map_or(0, |_| self.nimber)
    }
}

impl Obligation<'_> {
    /// The lands in `indexes` that show this, if there are any. Only the places that pass `is_kept` count.
    pub fn evidence(
        self,
        moves: &impl Moves,
        indexes: &[&LandIndex],
        is_kept: impl Fn(u32) -> bool,
    ) -> Result<Option<Evidence>> {
        let listed = &|land: &[Symbol]| {
            let found = indexes.iter().find_map(|index| index.get(land));
            found.filter(|found| is_kept(found.0))
        };
        let nimbers = |outline| {
            let sets = indexes.iter().map(|index| index.nimbers(outline));
            sets.fold(0, |all, set| all | set)
        };
        let reach = |land, wanted| {
            moves.find_sifted_move(land, Sieve { nimbers, wanted }, |left| {
                Sum::of(left.iter(), listed).shows(wanted)
            })
        };
        match self {
            Self::Has(lands, nimber) => Ok(Sum::of(lands, listed).shows(nimber)),
            Self::Reaches(land, nimber) => reach(land, nimber),
            Self::Lacks(lands, nimber) => {
                let sum = Sum::of(lands, listed);
                let more = match sum.unlisted[..] {
                    [] => (sum.nimber != nimber).then(Evidence::new),
                    [land] => reach(land, nimber ^ sum.nimber)?,
                    _ => None,
                };
                Ok(more.map(|more| more.into_iter().chain(sum.listed).collect()))
            }
        }
    }
}

/// Only for obligations about real lands.
impl fmt::Display for Obligation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Has(lands, k) => write!(f, "{} has nimber {k}", Position::of(lands)),
            Self::Lacks(lands, k) => write!(f, "{} does not have nimber {k}", Position::of(lands)),
            Self::Reaches(land, k) => {
                write!(f, "{} has a move to nimber {k}", Position::of([land]))
            }
        }
    }
}
