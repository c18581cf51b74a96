//! A first look at a land: the features that its nimber is guessed from, and how hard it seems.
//!
//! Three more isolated spots in a region that has some nearly always just change the last bit of the
//! nimber, as their nine lives would suggest. So features count such spots only up to threes, and
//! what is learnt from small lands carries over to large ones.

use super::kinds::Kinds;
use crate::combinatorial::sprouts::position::canonical::mix;
use crate::combinatorial::sprouts::position::land::{
    self, Breadth, END, INNER, ONE, REGION, SHARED, Symbol, TWO, is_inner, is_mark, is_shared,
};
use crate::combinatorial::sprouts::search::network::{Features, log2};
use std::hint::select_unpredictable;

// A land seems as hard as it has moves, doubled so many times for each of these things. The weights
// here and in the rest of the search were tuned together, as `docs/performance.md` says.
const PER_LIFE: f32 = 0.135;
const PER_ZERO: f32 = -0.11;
const PER_LINK: f32 = 0.06;
const MARK_LIVES: f32 = 0.18;

/// What tells a long search how much of a land's game it is likely to have solved already.
#[derive(Default)]
struct Familiarity {
    /// The most isolated spots in one region, and the most other lives.
    most_zeros: usize,
    most_lives: f32,
    /// The regions with over three isolated spots, and the boundaries that share a region with any.
    crowded: usize,
    boundaries: u64,
}

impl Familiarity {
    fn add(&mut self, zeros: usize, shape: &Shape) {
        self.most_zeros = self.most_zeros.max(zeros);
        self.most_lives = self.most_lives.max(shape.half_lives as f32 / 2.0);
        self.crowded += usize::from(zeros > 3);
        self.boundaries += u64::from(zeros > 0) * shape.boundaries;
    }

    /// How many doublings easier the land is. Much has been solved that has few isolated spots in each
    /// region, so most things count for less, and the spots in the fullest region for more.
    fn relief(&self, [lives, zeros, links, regions]: [u64; 4], moves: f32) -> f32 {
        let most_zeros = self.most_zeros as f32;
        let terms = [
            (-1.335, 1.0),
            (0.028, lives as f32),
            (0.16, zeros as f32),
            (-0.0175, links as f32),
            (0.076, regions as f32),
            (0.098, log2(moves)),
            (-0.186, most_zeros),
            (0.12, log2(1.0 + most_zeros)),
            (0.7, log2(1.0 + (most_zeros - 1.0).max(0.0) / 3.0)),
            (0.0365, self.most_lives),
            (-0.093, self.crowded as f32),
            (-0.04, self.boundaries as f32),
        ];
        terms.iter().map(|(weight, measure)| weight * measure).sum()
    }
}

/// What a feature is a hash of.
#[derive(Clone, Copy)]
enum Sort {
    Boundary,
    Region,
    Outline,
    Size,
    Neighbours,
    Mark,
    MarkInSize,
    Lives,
    Links,
    Whole,
}

fn add(features: &mut Features, sort: Sort, hash: u64) {
    features
        .hashes
        .push(mix(hash.wrapping_add((sort as u64) << 56)));
}

/// Hashes of one region, from the finest to the coarsest. None depends on the names of letters.
#[derive(Default)]
struct Shape {
    exact: u64,
    /// With every mark taken for a plain `2`.
    outline: u64,
    size: u64,
    half_lives: u64,
    boundaries: u64,
    breadth: Breadth,
    /// How many symbols it takes, and a bit for each of the first that is a letter, or a mark.
    len: usize,
    letters: u64,
    marks: u64,
}

/// Adds a land's features, and gives the logarithm of a guess at the work to prove it lost.
pub(crate) fn describe(land: &[Symbol], kinds: &Kinds, features: &mut Features) -> f32 {
    let (mut half_lives, mut all_zeros, mut few_zeros, mut regions, mut links) = (0, 0, 0, 0, 0);
    let (mut hidden_lives, mut hidden_moves, mut whole) = (0, 0, 0u64);
    let mut familiarity = Familiarity::default();
    // For each letter, the outline of the first of its regions.
    let mut behind = [0u64; 32];
    let (mut rest, mut moves) = (land, 1.0);
    while let [header, after @ ..] = rest {
        let zeros = usize::from(header - REGION);
        // Three more isolated spots often play alike, so such regions share what is learnt.
        let few = zeros.checked_sub(1).map_or(0, |more| 1 + more as u64 % 3);
        let shape = shape(few, after, features);
        rest = &after[shape.len..];
        moves += shape.breadth.moves(zeros) as f32;
        let mut last_neighbour = 0;
        for letter in spots(after, shape.letters) {
            links += 1;
            let other = std::mem::replace(&mut behind[land::name(letter) % 32], shape.outline);
            if other != 0 && std::mem::replace(&mut last_neighbour, other) != other {
                add(
                    features,
                    Sort::Neighbours,
                    other.wrapping_add(shape.outline),
                );
            }
        }
        for mark in spots(after, shape.marks) {
            let kind = kinds.get(mark);
            let cut_off = kind.behaviour.cut_off;
            let gist = mix(u64::from(kind.gist) << 8 | u64::from(kind.alone ^ cut_off));
            add(features, Sort::Mark, mark.into());
            add(features, Sort::MarkInSize, gist ^ shape.size);
            features.base ^= cut_off;
            hidden_lives += kind.lives - 1;
            hidden_moves += kind.behaviour.options.len() + kind.gist.count_ones() as usize;
        }
        whole = whole.wrapping_add(mix(shape.exact));
        half_lives += shape.half_lives;
        all_zeros += zeros as u64;
        familiarity.add(zeros, &shape);
        few_zeros += few;
        regions += 1;
    }
    // Each shared spot was counted in both of its regions.
    let lives = (half_lives - links) / 2;
    add(features, Sort::Lives, lives << 16 | few_zeros);
    add(features, Sort::Links, links << 16 | regions);
    add(features, Sort::Whole, whole);
    features.relief += familiarity.relief([lives, all_zeros, links, regions], moves);
    let lives = lives + 3 * all_zeros;
    features.base ^= (lives % 2) as u8;
    log2(moves + hidden_moves as f32)
        + PER_LIFE * lives as f32
        + MARK_LIVES * hidden_lives as f32
        + PER_ZERO * all_zeros as f32
        + PER_LINK * links as f32
}

/// The spots at the places whose bits are set.
fn spots(region: &[Symbol], mut places: u64) -> impl Iterator<Item = Symbol> {
    std::iter::from_fn(move || {
        let place = (places != 0).then(|| places.trailing_zeros())?;
        places &= places - 1;
        Some(region[place as usize])
    })
}

/// The shape of the region whose boundaries `symbols` starts with, found in one pass.
#[inline]
fn shape(zeros: u64, symbols: &[Symbol], features: &mut Features) -> Shape {
    let code = |spot: Symbol| mix(u64::from(if spot < INNER { spot } else { spot & SHARED })) | 1;
    let codes = |spot| {
        (
            code(spot),
            select_unpredictable(is_mark(spot), code(TWO), code(spot)),
        )
    };
    let mut shape = Shape {
        exact: zeros,
        outline: zeros,
        ..Shape::default()
    };
    let mut before = 0;
    while symbols
        .get(shape.len)
        .is_some_and(|&symbol| symbol < REGION)
    {
        // Sums over neighbours do not depend on where a boundary starts, or on its direction.
        let (start, first) = (shape.len, codes(symbols[shape.len]));
        let (mut last, mut sums, mut ones) = ((0u64, 0u64), (0u64, 0u64), 0);
        let mut has_letter = false;
        let mut link = |this: (u64, u64)| {
            sums.0 = sums.0.wrapping_add(last.0.wrapping_mul(this.0));
            sums.1 = sums.1.wrapping_add(last.1.wrapping_mul(this.1));
            last = this;
        };
        while symbols[shape.len] != END {
            let (spot, bit) = (symbols[shape.len], 1u64.unbounded_shl(shape.len as u32));
            link(codes(spot));
            ones += usize::from(spot == ONE);
            has_letter |= is_shared(spot);
            shape.half_lives += 2 + 2 * u64::from(spot == ONE) - u64::from(is_inner(spot));
            shape.letters |= bit * u64::from(is_shared(spot));
            shape.marks |= bit * u64::from(is_mark(spot));
            shape.len += 1;
        }
        link(first);
        let is_copy = std::mem::replace(&mut before, sums.0) == sums.0 && !has_letter;
        shape.breadth.add(shape.len - start, ones, is_copy);
        add(features, Sort::Boundary, sums.0 ^ zeros);
        shape.exact = shape.exact.wrapping_add(mix(sums.0));
        shape.outline = shape.outline.wrapping_add(mix(sums.1));
        shape.len += 1;
        shape.boundaries += 1;
    }
    shape.size = zeros << 32 | shape.half_lives << 16 | shape.boundaries;
    add(features, Sort::Outline, shape.outline);
    add(features, Sort::Size, shape.size);
    if shape.exact != shape.outline {
        add(features, Sort::Region, shape.exact);
    }
    shape
}
