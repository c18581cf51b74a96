//! Lands as flat strings of symbols, which are cheap to copy, hash and compare.
//!
//! A land is its regions in turn. A region is a header that counts its isolated spots, and then its
//! other boundaries, each closed by [`END`]. So `0*3.1aAa|2A` is
//! `REGION+3, ONE, INNER, SHARED, INNER, END, REGION, TWO, SHARED, END`.

use smallvec::SmallVec;
use std::ops::Range;

pub(crate) type Symbol = u16;

/// A string as the key of a map. One of up to `N` symbols is compared without a second trip to memory.
pub(crate) type Key<const N: usize> = SmallVec<[Symbol; N]>;

/// Closes a boundary.
pub(crate) const END: Symbol = 0;
/// A spot with two lives.
pub(crate) const ONE: Symbol = 1;
/// A spot with one life that appears once.
pub(crate) const TWO: Symbol = 2;
/// The first name for a spot that appears twice on one boundary.
pub(crate) const INNER: Symbol = 0x7000;
/// The first name for a spot that two regions share.
pub(crate) const SHARED: Symbol = 0x7800;
/// The header of a region with no isolated spot. Each such spot adds one.
pub(crate) const REGION: Symbol = 0x8000;
/// Closes a land, where several share one string.
pub(crate) const LAND_END: Symbol = Symbol::MAX;
/// How many names there are of each kind: more than any position within the limits can use.
pub(crate) const NAMES: usize = 0x0800;

/// The lives of the largest position allowed, which are those of 200 spots.
pub(crate) const MOST_LIVES: usize = 600;

pub(crate) fn is_inner(symbol: Symbol) -> bool {
    (INNER..SHARED).contains(&symbol)
}

pub(crate) fn is_shared(symbol: Symbol) -> bool {
    (SHARED..REGION).contains(&symbol)
}

/// Whether this is a spot with one life that stands for a whole pendant.
pub(crate) fn is_mark(symbol: Symbol) -> bool {
    (TWO + 1..INNER).contains(&symbol)
}

/// Which name a letter has, counted from 0.
pub(crate) fn name(letter: Symbol) -> usize {
    usize::from(letter) % NAMES
}

/// The lands in a string that closes each with [`LAND_END`].
pub(crate) fn split(lands: &[Symbol]) -> impl Iterator<Item = &[Symbol]> + Clone {
    pieces(lands, LAND_END)
}

/// Each region's isolated spots, and the string of its other boundaries.
pub(crate) fn regions(land: &[Symbol]) -> impl Iterator<Item = (usize, &[Symbol])> {
    land.chunk_by(|_, &next| next < REGION)
        .map(|region| (usize::from(region[0] - REGION), &region[1..]))
}

/// The boundaries in a region's string.
pub(crate) fn boundaries(region: &[Symbol]) -> impl Iterator<Item = &[Symbol]> + Clone {
    pieces(region, END)
}

fn pieces(string: &[Symbol], end: Symbol) -> impl Iterator<Item = &[Symbol]> + Clone {
    let pieces = string.split_inclusive(move |&symbol| symbol == end);
    pieces.map(|piece| &piece[..piece.len() - 1])
}

/// The lives left. Every move takes away at least one.
pub(crate) fn lives(land: &[Symbol]) -> usize {
    let halves = |&symbol| match symbol {
        END => 0,
        ONE => 4,
        TWO..INNER => 2,
        REGION.. => 6 * usize::from(symbol - REGION),
        _ => 1,
    };
    land.iter().map(halves).sum::<usize>() / 2
}

/// About how many moves there are, without making them. It errs on the high side.
pub(crate) fn breadth(land: &[Symbol]) -> f64 {
    let region_breadth = |(zeros, region): (usize, &[Symbol])| {
        let (mut breadth, mut last): (_, &[Symbol]) = (Breadth::default(), &[]);
        for boundary in boundaries(region) {
            let ones = boundary.iter().filter(|&&spot| spot == ONE).count();
            breadth.add(
                boundary.len(),
                ones,
                std::mem::replace(&mut last, boundary) == boundary,
            );
        }
        breadth.moves(zeros)
    };
    regions(land).map(region_breadth).sum()
}

/// Counts the moves in one region, a boundary at a time.
pub(crate) struct Breadth {
    /// Among the boundaries that differ: the corners, and the curves that stay on one boundary.
    corners: usize,
    pairs: usize,
    /// The ways to share out the boundaries before the last run of equal ones, and that run's length.
    shares: f64,
    copies: f64,
}

impl Default for Breadth {
    fn default() -> Self {
        Self {
            corners: 0,
            pairs: 0,
            shares: 1.0,
            copies: 0.0,
        }
    }
}

impl Breadth {
    /// Adds a boundary, with `ones` spots of two lives. It may be a copy of the one before.
    #[inline]
    pub fn add(&mut self, corners: usize, ones: usize, is_copy: bool) {
        if !is_copy {
            self.shares *= std::mem::take(&mut self.copies) + 1.0;
            self.corners += corners;
            self.pairs += corners * (corners - 1) / 2 + ones;
        }
        self.copies += 1.0;
    }

    #[inline]
    pub fn moves(&self, zeros: usize) -> f64 {
        let shares = self.shares * (self.copies + 1.0) * (zeros + 1) as f64;
        let (corners, pairs) = (self.corners + zeros.min(1), self.pairs + zeros.min(1));
        pairs as f64 * shares / 2.0 + (corners * corners / 2) as f64
    }
}

/// The places of the bits that are set.
#[inline]
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize % 32);
        set &= set.wrapping_sub(1);
        member
    })
}

/// Some lands, one after another in a buffer that can be used again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lands {
    pub symbols: Vec<Symbol>,
    ends: Vec<usize>,
    /// The counters in a heap that goes with them.
    pub heap: u8,
}

impl Lands {
    pub fn clear(&mut self) {
        self.symbols.clear();
        self.ends.clear();
        self.heap = 0;
    }

    /// Makes a land of the symbols pushed since the last one.
    pub fn close(&mut self) {
        self.ends.push(self.symbols.len());
    }

    pub fn push(&mut self, land: &[Symbol]) {
        self.symbols.extend_from_slice(land);
        self.close();
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Symbol]> + Clone {
        self.ends.iter().scan(0, |start, &end| {
            Some(&self.symbols[std::mem::replace(start, end)..end])
        })
    }
}

impl<'a> FromIterator<&'a [Symbol]> for Lands {
    fn from_iter<I: IntoIterator<Item = &'a [Symbol]>>(lands: I) -> Self {
        let mut all = Self::default();
        lands.into_iter().for_each(|land| all.push(land));
        all
    }
}

/// A stretch of a buffer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}
