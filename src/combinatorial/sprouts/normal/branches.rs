//! Hangs a land from one of its regions, to find the branches that hang by one letter.

use crate::combinatorial::sprouts::dual::graph::NODES;
use crate::combinatorial::sprouts::position::land::members;

/// The most lives in a pendant that is valued, which takes a walk over its whole game tree.
pub(super) const PENDANT_LIVES: usize = 9;

/// A region, and with it those that hang from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    /// A bit for each letter that leads out of the branch.
    pub letters: u64,
    pub regions: u32,
    pub half_lives: u32,
}

impl Branch {
    pub fn is_small(self) -> bool {
        self.half_lives < 2 * PENDANT_LIVES as u32
    }
}

/// The regions of one land, in the order in which they are reached from a root.
pub(super) struct SpanningTree {
    /// Each region, with the one that it was reached from.
    order: [(u8, u8); NODES],
    pub len: usize,
    /// The regions that were not reached.
    pub others: u32,
}

impl SpanningTree {
    #[inline]
    pub fn new(branches: &[Branch], regions: u32, root: u8) -> Self {
        let mut order = [(root, 0); NODES];
        let (mut next, mut len, mut others) = (0, 1, regions ^ 1 << root);
        while next < len {
            let from = order[next].0;
            for region in members(others) {
                if branches[region].letters & branches[usize::from(from)].letters != 0 {
                    order[len] = (region as u8, from);
                    others ^= 1 << region;
                    len += 1;
                }
            }
            next += 1;
        }
        Self { order, len, others }
    }

    /// Each region but the root, after all that hang from it.
    pub fn inwards(&self) -> impl Iterator<Item = (u8, u8)> {
        self.order[1..self.len].iter().rev().copied()
    }

    /// The region from which no branch has more than half of the land's lives.
    pub fn centroid(&self, branches: &[Branch]) -> u8 {
        let own = |region: u8| branches[usize::from(region)].half_lives;
        let all: u32 = self.order[..self.len].iter().map(|step| own(step.0)).sum();
        let mut below = [0; NODES];
        for (region, from) in self.inwards() {
            let half_lives = own(region) + below[usize::from(region)];
            if 2 * half_lives > all {
                return region;
            }
            below[usize::from(from)] += half_lives;
        }
        self.order[0].0
    }
}
