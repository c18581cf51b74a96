//! Spells a draft as lands, so that equal lands get equal strings.
//!
//! Each corner is given a colour that depends on its surroundings and not on how they were written.
//! The colours choose a first region, and then each region's direction, the order of its boundaries
//! and where each boundary starts. Regions follow in the order in which letters lead to them, so
//! the lands fall apart by themselves.
//!
//! Colours only choose among faithful spellings, so a collision of hashes cannot change a game.
//! Where they tie, it is nearly always by symmetry, and [`Speller::spell`] takes the first choice.
//! [`Speller::spellings`] tries them all, and the least that it finds is the canonical form.

use super::draft::{Draft, Exact, Simplify};
use super::land::{self, END, INNER, Lands, REGION, SHARED, Symbol, TWO, is_inner, is_shared};
use super::ties::{self, Ties};

/// The top bits of a colour rank it, so that spellings read as is usual: `12aAaB`.
const RANK: u32 = 52;
const NAMED: u64 = 3 << RANK;
const UNNAMED: u64 = 1023 << RANK;

#[derive(Clone, Copy, Default)]
struct Corner {
    colour: u64,
    /// For an inner letter, the steps forward to its other corner.
    gap: u32,
    region: u32,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    hash: u64,
    /// The region with the greatest key comes first.
    key: u64,
    queued: bool,
    counted: bool,
    header: usize,
}

/// The best way to read one boundary in one direction.
#[derive(Clone, Copy)]
struct Reading {
    key: u64,
    boundary: u32,
    start: u32,
}

#[derive(Default)]
pub(crate) struct Speller {
    pub draft: Draft,
    /// What the last call of [`spell`](Self::spell) wrote.
    pub lands: Lands,
    corners: Vec<Corner>,
    shapes: Vec<Shape>,
    queue: Vec<usize>,
    readings: [Vec<Reading>; 2],
    names: Symbol,
    ties: Ties,
}

impl Speller {
    /// Writes the draft into `lands`, and says so, unless `simplify` does not admit it.
    pub fn spell(&mut self, simplify: &mut impl Simplify) -> bool {
        self.draft.link();
        self.lands.clear();
        self.lands.heap = simplify.heap(&self.draft);
        self.draft.finish();
        simplify.admits(&self.draft) && {
            self.write();
            true
        }
    }

    fn write(&mut self) {
        self.measure();
        self.colour();
        self.queue.clear();
        let mut written = 0;
        while written < self.shapes.len() {
            self.names = 0;
            self.choose_first_region();
            while let Some(&region) = self.queue.get(written) {
                self.write_region(region);
                written += 1;
            }
            self.lands.close();
        }
    }

    /// Where a region of the draft has its header in `lands`, if the rest of the spelling would be
    /// the same with any other number of isolated spots there, bar none.
    pub fn free_header(&self, region: usize) -> Option<usize> {
        let shape = &self.shapes[region];
        (!shape.counted).then_some(shape.header)
    }

    /// Every string that [`spell`](Self::spell) can give for this reduced land, least first.
    pub fn spellings(&mut self, land: &[Symbol]) -> Vec<Box<[Symbol]>> {
        ties::try_all(
            self,
            |speller| &mut speller.ties,
            |speller| {
                speller.draft.copy(land, END);
                speller.spell(&mut Exact);
                speller.lands.symbols[..].into()
            },
        )
    }

    /// Hashes each region by its own shape, and each corner by its place in its boundary.
    fn measure(&mut self) {
        let draft = &self.draft;
        self.corners.resize(draft.spots.len(), Corner::default());
        self.shapes.clear();
        for (index, region) in draft.regions.iter().enumerate() {
            let (mut hash, mut size) = (u64::from(region.zeros > 0), 0);
            for span in &draft.boundaries[region.boundaries.range()] {
                let spots = &draft.spots[span.range()];
                let kind =
                    |spot: Symbol| u64::from(if spot < INNER { spot } else { spot & SHARED });
                let corners = &mut self.corners[span.range()];
                let (mut before, mut here) = (kind(spots[spots.len() - 1]), kind(spots[0]));
                let mut sum = 0u64;
                for (at, corner) in corners.iter_mut().enumerate() {
                    let after = kind(*spots.get(at + 1).unwrap_or(&spots[0]));
                    corner.colour = mix(here << 20 | (before + after));
                    corner.region = index as u32;
                    sum = sum.wrapping_add(corner.colour);
                    (before, here) = (here, after);
                }
                let sum = mix(sum);
                corners.iter_mut().for_each(|corner| corner.colour ^= sum);
                hash = hash.wrapping_add(sum);
                size += spots.len() as u64;
            }
            self.shapes.push(Shape {
                hash,
                key: u64::from(region.zeros > 0) << 63 | size << RANK,
                ..Shape::default()
            });
        }
        self.tell_twins_apart();
    }

    /// Lets the number of isolated spots count, only between regions of one land that are otherwise
    /// alike. Elsewhere the moves that share out such spots differ in two symbols and no more.
    fn tell_twins_apart(&mut self) {
        let regions = &self.draft.regions;
        for one in (1..regions.len()).filter(|&one| regions[one].zeros > 0) {
            for other in 0..one {
                if self.shapes[one].hash == self.shapes[other].hash && self.connected(one, other) {
                    self.shapes[one].counted = true;
                    self.shapes[other].counted = true;
                }
            }
        }
        for (shape, region) in self.shapes.iter_mut().zip(regions) {
            if shape.counted {
                shape.hash = shape.hash.wrapping_add(region.zeros as u64);
                shape.key |= (region.zeros as u64) << (RANK - 8);
            }
        }
    }

    fn connected(&self, one: usize, other: usize) -> bool {
        let draft = &self.draft;
        let mut reached = [false; land::MOST_LIVES];
        reached[one] = true;
        let mut spreading = true;
        while std::mem::take(&mut spreading) && !reached[other] {
            for (at, _) in draft
                .spots
                .iter()
                .enumerate()
                .filter(|spot| is_shared(*spot.1))
            {
                let region = |at: usize| self.corners[at].region as usize;
                let across = region(draft.partners[at] as usize);
                if reached[region(at)] && !reached[across] {
                    (reached[across], spreading) = (true, true);
                }
            }
        }
        reached[other]
    }

    /// Colours each corner, a shared one by what lies on both of its sides.
    fn colour(&mut self) {
        let draft = &self.draft;
        for span in &draft.boundaries {
            for at in span.range() {
                let (spot, partner) = (draft.spots[at], draft.partners[at] as usize);
                self.corners[at].gap = 0;
                if spot < INNER {
                    self.corners[at].colour =
                        u64::from(spot >= TWO) << RANK | u64::from(spot) << 20;
                } else if is_inner(spot) {
                    let wrap = if partner < at { span.len() } else { 0 };
                    self.corners[at].colour = 2 << RANK;
                    self.corners[at].gap = (partner + wrap - at) as u32;
                } else if partner > at {
                    let sides = [at, partner].map(|at| self.corners[at]);
                    let [near, far] = sides.map(|side| {
                        mix(side
                            .colour
                            .wrapping_add(self.shapes[side.region as usize].hash))
                    });
                    let link = near.wrapping_add(far) >> (64 - RANK);
                    for (at, side) in [at, partner].into_iter().zip(sides) {
                        self.corners[at].colour = UNNAMED | link;
                        self.shapes[side.region as usize].key += link >> 20;
                    }
                }
            }
        }
    }

    fn choose_first_region(&mut self) {
        let waiting = self
            .shapes
            .iter()
            .enumerate()
            .filter(|(_, shape)| !shape.queued);
        let ranked = waiting.map(|(region, shape)| ((shape.key, shape.hash), region));
        let (best, mut first) = ranked.clone().max().unwrap_or_default();
        if self.ties.exhaustive {
            let tied: Vec<_> = ranked.filter(|&(rank, _)| rank == best).collect();
            first = tied[self.ties.choose(tied.len())].1;
        }
        self.shapes[first].queued = true;
        self.queue.push(first);
    }

    fn write_region(&mut self, index: usize) {
        let region = self.draft.regions[index];
        self.shapes[index].header = self.lands.symbols.len();
        self.lands.symbols.push(REGION + region.zeros as Symbol);
        let boundaries = region.boundaries.range();
        // A region may be mirrored as a whole, but never one boundary alone.
        let handed = self.draft.boundaries[boundaries.clone()]
            .iter()
            .any(|span| span.len() > 2);
        let mut totals = [0u64, u64::MAX];
        for (side, total) in totals.iter_mut().enumerate().take(1 + usize::from(handed)) {
            self.readings[side].clear();
            *total = 0;
            for boundary in boundaries.clone() {
                let reading = self.read(boundary, side == 1);
                *total = total.wrapping_add(reading.key >> 10);
                self.readings[side].push(reading);
            }
        }
        let mut backward = totals[1] < totals[0];
        if totals[0] == totals[1] && boundaries.clone().any(|boundary| self.has_ties(boundary)) {
            backward = self.ties.choose(2) == 1;
        }
        let side = usize::from(backward);
        self.readings[side].sort_unstable_by_key(|reading| reading.key);
        for place in 0..boundaries.len() {
            let Reading { key, boundary, .. } = self.readings[side][place];
            if self.has_ties(boundary as usize) {
                let rest = &mut self.readings[side][place..];
                let tied = rest.iter().take_while(|other| other.key == key).count();
                rest.swap(0, self.ties.choose(tied));
                let corners =
                    &self.corners[self.draft.boundaries[rest[0].boundary as usize].range()];
                let tied = |&start: &usize| {
                    corners.len() == 1 || key_from(corners, start, backward) == key
                };
                let starts: Vec<_> = (0..corners.len()).filter(tied).collect();
                rest[0].start = starts[self.ties.choose(starts.len())] as u32;
            }
            self.write_boundary(self.readings[side][place], backward);
        }
    }

    /// Whether ties are being tried, and how one is broken on this boundary can show in the end.
    fn has_ties(&self, boundary: usize) -> bool {
        let corners = || &self.corners[self.draft.boundaries[boundary].range()];
        self.ties.exhaustive && corners().iter().any(|corner| corner.colour >= UNNAMED)
    }

    #[inline]
    fn read(&self, boundary: usize, backward: bool) -> Reading {
        let corners = &self.corners[self.draft.boundaries[boundary].range()];
        let (key, start) = match corners {
            [only] => (only.colour >> 10, 0),
            [one, other] => {
                let start = usize::from(other.colour < one.colour);
                (key_from(corners, start, false), start)
            }
            _ => {
                let least = corners.iter().map(|corner| corner.colour).min();
                let starts = (0..corners.len()).filter(|&at| Some(corners[at].colour) == least);
                let keys = starts.map(|start| (key_from(corners, start, backward), start));
                keys.min().unwrap_or_default()
            }
        };
        Reading {
            key,
            boundary: boundary as u32,
            start: start as u32,
        }
    }

    fn write_boundary(&mut self, reading: Reading, backward: bool) {
        let span = self.draft.boundaries[reading.boundary as usize];
        let mut inner_names = 0;
        let mut step = reading.start as usize;
        for _ in span.range() {
            let at = span.start as usize + step;
            step = next(step, span.len(), backward);
            let mut spot = self.draft.spots[at];
            let colour = self.corners[at].colour;
            if colour == 2 << RANK || colour >= UNNAMED {
                let partner = self.draft.partners[at] as usize;
                let (first, names) = if is_inner(spot) {
                    (INNER, &mut inner_names)
                } else {
                    (SHARED, &mut self.names)
                };
                spot = first + *names;
                self.draft.spots[partner] = spot;
                self.corners[partner].colour = NAMED + (u64::from(*names) << RANK);
                *names += 1;
                let across = self.corners[partner].region as usize;
                if !std::mem::replace(&mut self.shapes[across].queued, true) {
                    self.queue.push(across);
                }
            }
            self.lands.symbols.push(spot);
        }
        self.lands.symbols.push(END);
    }
}

/// What a boundary looks like from `start`: its length, the rank of its second corner, and a hash.
#[inline]
fn key_from(corners: &[Corner], start: usize, backward: bool) -> u64 {
    let len = corners.len();
    let (mut hash, mut at) = (0u64, start);
    for _ in 0..len {
        let Corner { colour, gap, .. } = corners[at];
        let gap = if backward && gap > 0 {
            len as u32 - gap
        } else {
            gap
        };
        hash = mix(hash ^ colour ^ u64::from(gap));
        at = next(at, len, backward);
    }
    let second = corners[next(start, len, backward)].colour >> RANK;
    (len.min(1023) as u64) << 54 | second << 44 | hash >> 20
}

#[inline]
fn next(at: usize, len: usize, backward: bool) -> usize {
    let at = at + if backward { len - 1 } else { 1 };
    if at >= len { at - len } else { at }
}

/// Scrambles a word. The constants are the first digits of π and of the golden ratio.
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let product = (word ^ 0x243F_6A88_85A3_08D3) as u128 * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}
