//! The canonical form of one region's shape, and the ways in which it can be laid over itself.

use super::shapes::{Order, SLOT, SLOTS};
use crate::combinatorial::sprouts::position::land::{self, END, INNER, Symbol, is_inner};
use smallvec::SmallVec;

/// Symmetries are not listed for a shape that has more than this.
const MOST_SYMMETRIES: usize = 1 << 10;

/// Slots, by their numbers in the string that was given.
type Numbers = SmallVec<[u8; SLOTS]>;

/// The least string that a boundary gives in one direction, and its slots from each start that gives it.
struct Reading {
    string: SmallVec<[Symbol; 16]>,
    starts: SmallVec<[Numbers; 2]>,
}

/// A region's boundaries in their least order and direction, and where each slot came from.
pub(super) fn canonical(region: &[Symbol]) -> (Vec<Symbol>, Order) {
    let [forward, backward] = [false, true].map(|backward| readings(region, backward));
    let is_less = strings(&backward).lt(strings(&forward));
    let least = if is_less { backward } else { forward };
    let slots = least.iter().flat_map(|reading| &reading.starts[0]);
    (strings(&least).collect(), order(slots))
}

/// Each order of the slots of a canonical shape that leaves it as it was; none if they are too many.
pub(super) fn symmetries(region: &[Symbol]) -> Vec<Order> {
    let mut found = Vec::new();
    for backward in [false, true] {
        let mut readings = readings(region, backward);
        if strings(&readings).eq(region.iter().copied()) {
            readings.retain(|reading| !reading.starts[0].is_empty());
            permute(&mut readings, &mut Numbers::new(), &mut found);
        }
    }
    if found.len() > MOST_SYMMETRIES {
        return Vec::new();
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Goes on from `slots` with each start of each boundary that is like the first one left.
fn permute(left: &mut [Reading], slots: &mut Numbers, found: &mut Vec<Order>) {
    if left.is_empty() {
        return found.push(order(slots.iter()));
    }
    let alike = left.iter().take_while(|one| one.string == left[0].string);
    for choice in 0..alike.count() {
        left.swap(0, choice);
        let (first, rest) = left.split_at_mut(1);
        for start in &first[0].starts {
            if found.len() <= MOST_SYMMETRIES {
                slots.extend_from_slice(start);
                permute(rest, slots, found);
                slots.truncate(slots.len() - start.len());
            }
        }
        left.swap(0, choice);
    }
}

/// The slots that a shape does not have stay where they are.
fn order<'a>(slots: impl Iterator<Item = &'a u8>) -> Order {
    let mut order = std::array::from_fn(|slot| slot as u8);
    order
        .iter_mut()
        .zip(slots)
        .for_each(|(to, from)| *to = *from);
    order
}

fn strings(readings: &[Reading]) -> impl Iterator<Item = Symbol> {
    readings.iter().flat_map(|reading| &reading.string).copied()
}

/// A region may be mirrored as a whole, but never one boundary alone.
fn readings(region: &[Symbol], backward: bool) -> Vec<Reading> {
    let mut slots = 0;
    let mut number = |&spot: &Symbol| {
        slots += u8::from(spot == SLOT);
        (spot, slots.wrapping_sub(1))
    };
    let mut readings = Vec::new();
    for boundary in land::boundaries(region) {
        let mut corners: SmallVec<[_; 16]> = boundary.iter().map(&mut number).collect();
        if backward {
            corners.reverse();
        }
        readings.push(least_reading(&corners));
    }
    readings.sort_by(|one, other| one.string.cmp(&other.string));
    readings
}

fn least_reading(corners: &[(Symbol, u8)]) -> Reading {
    let rank = |corner: &(Symbol, u8)| corner.0.min(INNER);
    let least = corners.iter().map(rank).min();
    let mut best = Reading {
        string: SmallVec::new(),
        starts: SmallVec::new(),
    };
    for start in (0..corners.len()).filter(|&at| Some(rank(&corners[at])) == least) {
        let (mut string, mut slots) = (SmallVec::new(), Numbers::new());
        let mut names = SmallVec::<[Symbol; 8]>::new();
        for &(spot, slot) in corners[start..].iter().chain(&corners[..start]) {
            if is_inner(spot) && !names.contains(&spot) {
                names.push(spot);
            } else if spot == SLOT {
                slots.push(slot);
            }
            let name = names.iter().position(|&name| name == spot);
            string.push(name.map_or(spot, |name| INNER + name as Symbol));
        }
        string.push(END);
        if best.starts.is_empty() || string < best.string {
            best.starts.clear();
            best.string = string;
        } else if string != best.string {
            continue;
        }
        best.starts.push(slots);
    }
    best
}
