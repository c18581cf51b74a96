//! A position under construction, and the reductions that simplify it.
//!
//! Every reduction leaves the game tree as it was, so all of them hold in misère play too.

use super::land::{self, END, INNER, NAMES, ONE, Span, Symbol, TWO, is_inner, is_shared, name};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Region {
    /// Its isolated spots.
    pub zeros: usize,
    /// Its other boundaries.
    pub boundaries: Span,
    pub spots: Span,
}

/// Is shown each finished draft, before it is spelled.
pub(crate) trait Simplify {
    /// The heap that makes up for the marks that the draft has lost.
    #[inline]
    fn heap(&self, _: &Draft) -> u8 {
        0
    }

    /// Whether the draft is worth spelling. It may not depend on how two regions of one land share
    /// their isolated spots, if each has some.
    #[inline]
    fn admits(&mut self, _: &Draft) -> bool {
        true
    }
}

/// Admits every draft.
pub(crate) struct Exact;

impl Simplify for Exact {}

/// Regions that are reduced as they are added. Letters keep whatever names they came with.
pub(crate) struct Draft {
    pub spots: Vec<Symbol>,
    pub boundaries: Vec<Span>,
    pub regions: Vec<Region>,
    /// For each letter in `spots`, where it appears again. Set by [`link`](Self::link).
    pub partners: Vec<u32>,
    /// The spots at the ends of the last curve, and those of the regions that were dropped.
    pub used: [Symbol; 2],
    pub stranded: Vec<Symbol>,
    dead: [Symbol; 2],
    /// Where the open region begins, in `spots` and in `boundaries`.
    opened: (usize, usize),
    /// Twice the lives in the open region, since each corner of an inner letter holds half of one.
    half_lives: usize,
    seen: Box<[u32; 2 * NAMES]>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            spots: Vec::new(),
            boundaries: Vec::new(),
            regions: Vec::new(),
            partners: Vec::new(),
            used: [END; 2],
            stranded: Vec::new(),
            dead: [END; 2],
            opened: (0, 0),
            half_lives: 0,
            seen: Box::new([UNSEEN; 2 * NAMES]),
        }
    }
}

impl Draft {
    /// Starts again. The shared letters among `used` have lost their life, and will be left out.
    pub fn start(&mut self, used: [Symbol; 2]) {
        self.spots.clear();
        self.boundaries.clear();
        self.regions.clear();
        self.stranded.clear();
        self.used = used;
        self.half_lives = 0;
        self.dead = used.map(|spot| if is_shared(spot) { spot } else { END });
        self.opened = (0, 0);
    }

    /// Starts again with a whole land, less the letter `without`.
    pub fn copy(&mut self, land: &[Symbol], without: Symbol) {
        self.start([without, END]);
        for (zeros, region) in land::regions(land) {
            land::boundaries(region).for_each(|boundary| self.add_boundary(boundary));
            self.close_region(zeros);
        }
    }

    /// Adds a boundary to the open region.
    #[inline]
    pub fn add_boundary(&mut self, boundary: &[Symbol]) {
        let start = self.spots.len();
        let mut last = END;
        for &spot in boundary {
            if spot == self.dead[0] || spot == self.dead[1] {
                continue;
            }
            self.half_lives += 2 + 2 * usize::from(spot == ONE) - usize::from(is_inner(spot));
            // A letter beside itself has nothing between its corners, so one corner will do.
            if spot == last && is_inner(spot) {
                self.spots.pop();
                last = TWO;
            } else {
                last = spot;
            }
            self.spots.push(last);
        }
        if is_inner(last) && self.spots[start] == last {
            self.spots.pop();
            self.spots[start] = TWO;
        }
        if self.spots.len() > start {
            self.boundaries.push(Span::new(start, self.spots.len()));
        }
    }

    /// Makes a region of the boundaries added since the last one, and `zeros` isolated spots.
    #[inline]
    pub fn close_region(&mut self, zeros: usize) {
        let (first_spot, first_boundary) = self.opened;
        let lives = 3 * zeros + std::mem::take(&mut self.half_lives) / 2;
        if lives < 2 {
            self.stranded.extend(self.spots.drain(first_spot..));
            self.boundaries.truncate(first_boundary);
            return;
        }
        // With three lives or fewer, any two can be joined, and what is left can be joined to the
        // new spot. So all that matters is which of the lives are shared.
        if lives <= 3 && zeros == 0 {
            let mut end = first_spot;
            for index in first_spot..self.spots.len() {
                self.spots[end] = self.spots[index];
                end += usize::from(self.spots[end] > TWO && !is_inner(self.spots[end]));
            }
            self.spots.truncate(end);
            self.spots.resize(first_spot + lives, TWO);
            self.boundaries.truncate(first_boundary);
            self.boundaries
                .push(Span::new(first_spot, first_spot + lives));
        }
        self.regions.push(Region {
            zeros,
            boundaries: Span::new(first_boundary, self.boundaries.len()),
            spots: Span::new(first_spot, self.spots.len()),
        });
        self.opened = (self.spots.len(), self.boundaries.len());
    }

    /// Pairs the letters off. One whose other region was dropped becomes a `2`.
    pub fn link(&mut self) {
        let slot = |letter| name(letter) + NAMES * usize::from(is_shared(letter));
        self.partners.clear();
        self.partners.resize(self.spots.len(), UNSEEN);
        let mut unpaired = 0;
        for (index, &spot) in self.spots.iter().enumerate() {
            if spot >= INNER {
                let seen = &mut self.seen[slot(spot)];
                if *seen == UNSEEN {
                    *seen = index as u32;
                    unpaired += 1;
                } else {
                    self.partners[index] = *seen;
                    self.partners[*seen as usize] = index as u32;
                    *seen = UNSEEN;
                    unpaired -= 1;
                }
            }
        }
        if unpaired > 0 {
            for (spot, &partner) in self.spots.iter_mut().zip(&self.partners) {
                if *spot >= INNER && partner == UNSEEN {
                    self.seen[slot(*spot)] = UNSEEN;
                    *spot = TWO;
                }
            }
        }
    }

    /// The last reduction. The boundaries `22` and `1` have the same moves: a loop leaves a new spot
    /// alone, and a curve from elsewhere leaves one life behind the new spot.
    pub fn finish(&mut self) {
        for boundary in &mut self.boundaries {
            if self.spots[boundary.range()] == [TWO, TWO] {
                self.spots[boundary.start as usize] = ONE;
                boundary.end -= 1;
            }
        }
    }
}
