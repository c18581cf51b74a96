//! The rules: every move in a land, made without allocating.
//!
//! A curve between two boundaries of a region joins them into one. A curve within one boundary
//! splits the region in two, once for each way to share out the region's other boundaries.

use super::canonical::Speller;
use super::draft::Simplify;
use super::land::{self, INNER, Lands, ONE, REGION, SHARED, Span, Symbol, is_inner};
use std::ops::ControlFlow;

/// Stands for an isolated spot while a curve is drawn to it.
const ZERO: Symbol = REGION;
/// Inner names from here on are free for the second of two boundaries that are joined.
const SECOND: Symbol = 0x200;
/// Names from here on are free for the spots that a move makes into letters.
const FRESH: Symbol = 0x400;

/// Equal boundaries of one region, between which no move can tell.
#[derive(Clone, Copy)]
struct Group {
    spots: Span,
    copies: usize,
    /// How many copies go to the first of the two sides of a split.
    first_side: usize,
}

/// Makes moves, in buffers that are used again and again.
#[derive(Default)]
pub(crate) struct MoveGenerator {
    pub speller: Speller,
    /// The boundaries of the land, and for each region its isolated spots and its boundaries.
    boundaries: Vec<Span>,
    regions: Vec<(usize, Span)>,
    /// The region being played in: its number, its isolated spots and its other boundaries.
    region: usize,
    zeros: usize,
    groups: Vec<Group>,
    /// The boundaries that the curve makes, and the spots at its ends.
    sides: [Vec<Symbol>; 2],
    ends: [Symbol; 2],
}

/// Is shown the lands that a move leaves, and may stop the moves there.
pub(crate) trait Visit: FnMut(&Lands) -> ControlFlow<()> {}
impl<F: FnMut(&Lands) -> ControlFlow<()>> Visit for F {}

/// Stops the moves at the first answer that `test` gives, and leaves that in `found`.
pub(crate) fn until_found<T>(
    found: &mut Option<T>,
    mut test: impl FnMut(&Lands) -> Option<T>,
) -> impl Visit {
    move |left: &Lands| {
        *found = test(left);
        match found {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }
}

/// What is done with each draft.
struct Sink<'a, S, V> {
    simplify: &'a mut S,
    visit: &'a mut V,
}

impl MoveGenerator {
    /// Shows `visit` each move in `land`. Moves that come to the same may be shown more than once.
    pub fn for_each(
        &mut self,
        land: &[Symbol],
        simplify: &mut impl Simplify,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        let out = &mut Sink { simplify, visit };
        self.scan(land);
        // The small regions come last in a spelling, and their moves most often win at once.
        for region in (0..self.regions.len()).rev() {
            self.enter(land, region);
            self.splits(land, out)?;
            self.joins(land, out)?;
        }
        ControlFlow::Continue(())
    }

    fn scan(&mut self, land: &[Symbol]) {
        self.boundaries.clear();
        self.regions.clear();
        let mut at = 0;
        for (zeros, region) in land::regions(land) {
            let first = self.boundaries.len();
            at += 1;
            for boundary in land::boundaries(region) {
                self.boundaries.push(Span::new(at, at + boundary.len()));
                at += boundary.len() + 1;
            }
            self.regions
                .push((zeros, Span::new(first, self.boundaries.len())));
        }
    }

    fn enter(&mut self, land: &[Symbol], region: usize) {
        let (zeros, boundaries) = self.regions[region];
        (self.region, self.zeros) = (region, zeros);
        let alike = |one: &Span, other: &Span| land[one.range()] == land[other.range()];
        let groups = self.boundaries[boundaries.range()].chunk_by(alike);
        self.groups.clear();
        self.groups.extend(groups.map(|group| Group {
            spots: group[0],
            copies: group.len(),
            first_side: 0,
        }));
    }

    /// Takes one boundary of a group out of the region, runs `then` on it, and puts it back. The
    /// group after the last is that of the isolated spots.
    fn with_boundary(
        &mut self,
        land: &[Symbol],
        group: usize,
        then: impl FnOnce(&mut Self, &[Symbol]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if *self.copies(group) > 0 {
            *self.copies(group) -= 1;
            let spots = self.groups.get(group).map(|group| group.spots.range());
            then(self, spots.map_or(&[ZERO], |spots| &land[spots]))?;
            *self.copies(group) += 1;
        }
        ControlFlow::Continue(())
    }

    fn copies(&mut self, group: usize) -> &mut usize {
        let group = self.groups.get_mut(group);
        group.map_or(&mut self.zeros, |group| &mut group.copies)
    }

    fn joins(
        &mut self,
        land: &[Symbol],
        out: &mut Sink<impl Simplify, impl Visit>,
    ) -> ControlFlow<()> {
        for first in 0..=self.groups.len() {
            for second in first..=self.groups.len() {
                self.with_boundary(land, first, |generator, one| {
                    generator.with_boundary(land, second, |generator, other| {
                        for from in 0..one.len() {
                            for to in 0..other.len() {
                                generator.join([(one, from), (other, to)]);
                                if generator.draft_join(land, out.simplify) {
                                    (out.visit)(&generator.speller.lands)?;
                                }
                            }
                        }
                        ControlFlow::Continue(())
                    })
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Walks round one boundary, over the new spot, round the other, and back over the new spot.
    fn join(&mut self, corners: [(&[Symbol], usize); 2]) {
        let walk = &mut self.sides[0];
        walk.clear();
        for (which, (boundary, at)) in corners.into_iter().enumerate() {
            let end = boundary[at];
            self.ends[which] = end;
            let which = which as Symbol;
            let twice = (end == ONE).then_some(INNER + FRESH + 1 + which);
            walk.extend(if end == ZERO { Some(ONE) } else { twice });
            for &spot in boundary[at + 1..].iter().chain(&boundary[..at]) {
                if !is_inner(spot) {
                    walk.push(spot);
                } else if spot != end {
                    walk.push(spot + which * SECOND);
                }
            }
            walk.extend(twice);
            walk.push(INNER + FRESH);
        }
    }

    fn draft_join(&mut self, land: &[Symbol], simplify: &mut impl Simplify) -> bool {
        self.draft_other_regions(land);
        self.draft_region(land, 0, self.zeros, |group| group.copies);
        self.speller.spell(simplify)
    }

    fn splits(
        &mut self,
        land: &[Symbol],
        out: &mut Sink<impl Simplify, impl Visit>,
    ) -> ControlFlow<()> {
        for group in 0..=self.groups.len() {
            self.with_boundary(land, group, |generator, boundary| {
                for (from, &one) in boundary.iter().enumerate() {
                    // A loop needs two lives, and the two corners of a letter have one between them.
                    let first = from + usize::from(one != ZERO && one != ONE);
                    for to in first..boundary.len() {
                        if !is_inner(one) || boundary[to] != one {
                            generator.split(boundary, from, to);
                            generator.share_boundaries(land, out)?;
                        }
                    }
                }
                ControlFlow::Continue(())
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Cuts a boundary into the walk from `from` to `to` and the walk on round to `from`, each
    /// closed by the new spot.
    fn split(&mut self, boundary: &[Symbol], from: usize, to: usize) {
        let ends = [boundary[from], boundary[to]];
        self.ends = ends;
        // An end that still has a life is on both sides of the curve.
        let alive = if from == to {
            [ends[0] == ZERO, false]
        } else {
            ends.map(|end| end == ONE)
        };
        let left = [0, 1].map(|end| alive[end].then_some(SHARED + FRESH + 1 + end as Symbol));
        let between = &boundary[to.min(from + 1)..to];
        let arcs = [[between, &[]], [&boundary[to + 1..], &boundary[..from]]];
        for (which, side) in self.sides.iter_mut().enumerate() {
            side.clear();
            side.extend(left[which]);
            for &spot in arcs[which].into_iter().flatten() {
                if !is_inner(spot) {
                    side.push(spot);
                } else if !ends.contains(&spot) {
                    let cut_apart = between.iter().filter(|&&other| other == spot).count() == 1;
                    let shared = SHARED + FRESH + 3 + (spot - INNER);
                    side.push(if cut_apart { shared } else { spot });
                }
            }
            side.extend(left[1 - which]);
            side.push(SHARED + FRESH);
        }
    }

    fn share_boundaries(
        &mut self,
        land: &[Symbol],
        out: &mut Sink<impl Simplify, impl Visit>,
    ) -> ControlFlow<()> {
        let ways = self.groups.iter().map(|group| group.copies + 1);
        let mut ways = ways.fold(1, usize::saturating_mul);
        // Between two sides that are alike, the later ways mirror the earlier.
        if self.sides[0] == self.sides[1] {
            ways = ways.div_ceil(2);
        }
        for mut way in 0..ways {
            for group in &mut self.groups {
                group.first_side = way % (group.copies + 1);
                way /= group.copies + 1;
            }
            self.share_zeros(land, out)?;
        }
        ControlFlow::Continue(())
    }

    fn share_zeros(
        &mut self,
        land: &[Symbol],
        out: &mut Sink<impl Simplify, impl Visit>,
    ) -> ControlFlow<()> {
        // While both sides have isolated spots, only their two headers need change.
        let mut headers: Option<(usize, usize)> = None;
        let mut is_refused = false;
        for first in 0..=self.zeros {
            let second = self.zeros - first;
            if is_refused && second > 0 {
                continue;
            } else if let Some((one, other)) = headers.filter(|_| second > 0) {
                self.speller.lands.symbols[one] = REGION + first as Symbol;
                self.speller.lands.symbols[other] = REGION + second as Symbol;
            } else {
                self.draft_other_regions(land);
                let region = self.speller.draft.regions.len();
                self.draft_region(land, 0, first, |group| group.first_side);
                self.draft_region(land, 1, second, |group| group.copies - group.first_side);
                if !self.speller.spell(out.simplify) {
                    is_refused = first > 0;
                    continue;
                } else if first > 0 && second > 0 {
                    let header = |region| self.speller.free_header(region);
                    headers = header(region).zip(header(region + 1));
                }
            }
            (out.visit)(&self.speller.lands)?;
        }
        ControlFlow::Continue(())
    }

    fn draft_other_regions(&mut self, land: &[Symbol]) {
        let draft = &mut self.speller.draft;
        draft.start(self.ends);
        for (index, &(zeros, boundaries)) in self.regions.iter().enumerate() {
            if index != self.region {
                for boundary in &self.boundaries[boundaries.range()] {
                    draft.add_boundary(&land[boundary.range()]);
                }
                draft.close_region(zeros);
            }
        }
    }

    fn draft_region(
        &mut self,
        land: &[Symbol],
        side: usize,
        zeros: usize,
        copies: impl Fn(&Group) -> usize,
    ) {
        let draft = &mut self.speller.draft;
        draft.add_boundary(&self.sides[side]);
        for group in &self.groups {
            for _ in 0..copies(group) {
                draft.add_boundary(&land[group.spots.range()]);
            }
        }
        draft.close_region(zeros);
    }
}
