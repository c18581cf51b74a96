//! Finds the small pendants of a land, and puts a mark for its [kind](super::kinds) in place of each.
//!
//! Lands that differ only in equal pendants then become one, and the moves in a pendant that can be
//! undone by the next player are never searched. Only the search sees marks: databases and proofs
//! hold real positions, and the check of a proof does not rely on any of this.

use super::branches::{Branch, PENDANT_LIVES, SpanningTree};
use super::kinds::{self, Behaviour, Kinds, PIVOT, PIVOT_USED, Value};
use crate::combinatorial::sprouts::dual::graph::{Graph, NODES, Node, Reduce};
use crate::combinatorial::sprouts::dual::moves::Generator;
use crate::combinatorial::sprouts::dual::shapes::{Fate, Shapes};
use crate::combinatorial::sprouts::position::Land;
use crate::combinatorial::sprouts::position::land::{
    self, Key, Lands, MOST_LIVES, SHARED, Symbol, TWO, is_mark, is_shared, members,
};
use crate::combinatorial::sprouts::position::moves::Visit;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The most lives in a land that [`is_small`].
const WALKED_LIVES: usize = 7;

/// One thread's means of making moves in lands with marks.
pub(crate) struct Pendants {
    generator: Generator,
    shapes: Shapes,
    cutter: Cutter,
}

impl Pendants {
    /// `bytes` is the memory for this thread alone.
    pub fn new(kinds: Arc<Kinds>, bytes: usize) -> Self {
        Self {
            generator: Generator::default(),
            shapes: Shapes::new(bytes / 2),
            cutter: Cutter {
                kinds,
                recent: FxHashMap::default(),
                most_recent: bytes / 256,
                string: Vec::new(),
                spare: Vec::new(),
                branches: [Branch::default(); NODES],
            },
        }
    }

    pub fn kinds(&self) -> &Kinds {
        &self.cutter.kinds
    }

    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    /// A land with its pendants marked, as lands and a heap.
    pub fn mark(&mut self, land: &[Symbol]) -> &Lands {
        self.shapes.tidy();
        (self.generator).respell(land, &mut self.shapes, &mut self.cutter)
    }

    /// The nimber of the land that [`mark`](Self::mark) gave last, less its heap, if that [`is_small`].
    pub fn nimber_of_marked(&mut self) -> Option<u8> {
        let land = &self.generator.lands().symbols;
        let value = is_small(land, &self.cutter.kinds)
            .then(|| self.cutter.evaluate(land, &mut self.shapes));
        Some(value??.1)
    }

    /// Shows `visit` each move in a land that has marks.
    pub fn for_each_move(&mut self, land: &[Symbol], visit: &mut impl Visit) {
        self.shapes.tidy();
        let _ = (self.generator).for_each(land, &mut self.shapes, &mut self.cutter, visit);
    }

    /// The moves in a real land that pass `test` once their pendants are marked, until there are `enough`.
    pub fn real_moves(
        &mut self,
        land: &[Symbol],
        enough: usize,
        mut test: impl FnMut(&Lands, &Kinds) -> bool,
    ) -> Vec<Lands> {
        self.shapes.tidy();
        let kinds = self.cutter.kinds.clone();
        let test = |marked: &Lands| test(marked, &kinds);
        (self.generator).unreduced_moves(land, &mut self.shapes, &mut self.cutter, enough, test)
    }

    /// Every string that a move can give for a land that has marks.
    pub fn spellings(&mut self, land: &[Symbol]) -> Vec<Land> {
        self.generator.spellings(land, &mut self.shapes)
    }
}

/// Cuts pendants from graphs, and values them.
struct Cutter {
    kinds: Arc<Kinds>,
    /// Values under the strings that pendants had in graphs, which saves spelling them.
    recent: FxHashMap<Key<16>, Option<Value>>,
    most_recent: usize,
    string: Vec<Symbol>,
    /// One for each level that the walk of a game tree has been down.
    spare: Vec<Generator>,
    branches: [Branch; NODES],
}

impl Cutter {
    /// The value of a pendant, or with no [`PIVOT`] the nimber of a land, from its whole game tree.
    fn evaluate(&mut self, string: &[Symbol], shapes: &mut Shapes) -> Option<Value> {
        match self.kinds.recall(string) {
            Ok(value) => return Some(value),
            Err(room) if !room => return None,
            Err(_) => {}
        }
        let mut generator = self.spare.pop().unwrap_or_default();
        let value = self.walk(string, &mut generator, shapes);
        self.spare.push(generator);
        value.inspect(|&value| self.kinds.remember(string, value))
    }

    fn walk(
        &mut self,
        string: &[Symbol],
        generator: &mut Generator,
        shapes: &mut Shapes,
    ) -> Option<Value> {
        // The lands of all the children, and for each child how many it has and its heap.
        let (mut lands, mut children) = (Lands::default(), SmallVec::<[_; 32]>::new());
        lands.symbols.reserve(16 * string.len());
        let _ = generator.for_each(string, shapes, self, &mut |child: &Lands| {
            child.iter().for_each(|land| lands.push(land));
            children.push((child.iter().count(), child.heap));
            ControlFlow::Continue(())
        });
        let pivot = string.iter().position(|&spot| spot == PIVOT);
        let (mut behaviour, mut lands) = (Behaviour::default(), lands.iter());
        for (count, heap) in children {
            let (mark, heap) = self.sum(lands.by_ref().take(count), heap, shapes)?;
            if pivot.is_none() || heap & PIVOT_USED != 0 {
                behaviour.takes |= 1 << (heap & !PIVOT_USED);
            } else {
                behaviour.options.push((mark, heap));
            }
        }
        let Some(at) = pivot else {
            return Some((TWO, behaviour.takes.trailing_ones() as u8));
        };
        let rest = generator.replace(string, at, (None, 0), shapes, self);
        behaviour.cut_off = self.sum(rest.iter(), rest.heap, shapes)?.1;
        self.kinds.value(behaviour, string)
    }

    /// The value of a heap and of lands of which at most one has the pivot.
    fn sum<'a>(
        &mut self,
        mut lands: impl Iterator<Item = &'a [Symbol]>,
        heap: u8,
        shapes: &mut Shapes,
    ) -> Option<Value> {
        lands.try_fold((TWO, heap), |sum, land| {
            let (mark, heap) = self.evaluate(land, shapes)?;
            Some((sum.0.max(mark), sum.1 ^ heap))
        })
    }

    /// Hangs each land from a region that is in no pendant, and cuts pendants from the far ends inwards.
    /// Says whether that may have left another, so that a land gets one string however it was reached.
    fn cut_inwards(&mut self, graph: &mut Graph, shapes: &mut Shapes) -> bool {
        let (mut waiting, mut small, mut letters) = (0, 0, 0u64);
        for index in members(graph.alive) {
            let branch = self.branch(&graph.nodes[index], index, shapes);
            self.branches[index] = branch;
            waiting |= u32::from(branch.letters != 0) << index;
            small |= u32::from(branch.letters != 0 && branch.is_small()) << index;
            letters ^= branch.letters * u64::from(branch.is_small());
        }
        // Most graphs have no small region, or just one.
        if small.count_ones() < 2 {
            if letters.is_power_of_two() {
                let [leaf, from] = [small, graph.holders(letters) ^ small].map(u32::trailing_zeros);
                self.cut(graph, self.branches[leaf as usize], from as usize, shapes);
            }
            return false;
        }
        let (mut branches, mut has_more) = (self.branches, false);
        while let Some(root) = members(waiting).max_by_key(|&region| branches[region].half_lives) {
            let mut tree = SpanningTree::new(&branches, waiting, root as u8);
            // Even the largest region may be small enough to lie in a pendant.
            let is_small = branches[root].is_small();
            if is_small && tree.len > 2 {
                let centroid = tree.centroid(&branches);
                if usize::from(centroid) != root {
                    tree = SpanningTree::new(&branches, waiting, centroid);
                }
            }
            waiting = tree.others;
            for (region, from) in tree.inwards() {
                let mut branch = branches[usize::from(region)];
                if branch.letters.is_power_of_two()
                    && branch.is_small()
                    && let Some(mark) = self.cut(graph, branch, from.into(), shapes)
                {
                    has_more |= is_small;
                    branch.regions = 0;
                    branch.half_lives = 2 * self.kinds.get(mark).lives as u32 - 1;
                }
                let above = &mut branches[usize::from(from)];
                above.letters ^= branch.letters;
                above.regions |= branch.regions;
                above.half_lives += branch.half_lives;
            }
        }
        has_more
    }

    /// Replaces a branch that hangs by one letter from a node with a mark, and gives that.
    fn cut(
        &mut self,
        graph: &mut Graph,
        branch: Branch,
        from: usize,
        shapes: &mut Shapes,
    ) -> Option<Symbol> {
        let pivot = SHARED + branch.letters.trailing_zeros() as Symbol;
        self.string.clear();
        for mut node in members(branch.regions).map(|region| graph.nodes[region]) {
            node.slots = node
                .slots
                .map(|spot| if spot == pivot { PIVOT } else { spot });
            node.write(shapes, &mut self.string);
        }
        let known = self.recent.get(&self.string[..]).copied();
        let (mark, heap) = known.unwrap_or_else(|| self.value_string(shapes))?;
        graph.heap ^= heap;
        graph.alive ^= branch.regions;
        let (slot, node) = (graph.nodes[from].slot(pivot), &mut graph.nodes[from]);
        if mark == TWO {
            graph.change(from, slot, Fate::Plain, shapes, self);
        } else {
            (node.slots[slot], node.letters) = (mark, node.letters ^ branch.letters);
        }
        Some(mark)
    }

    #[cold]
    fn value_string(&mut self, shapes: &mut Shapes) -> Option<Value> {
        let (string, mut generator) = (
            Key::from_slice(&self.string),
            self.spare.pop().unwrap_or_default(),
        );
        let marked = generator.respell(&string, shapes, self);
        let value = self.sum(marked.iter(), marked.heap, shapes);
        self.spare.push(generator);
        if self.recent.len() >= self.most_recent {
            self.recent.clear();
        }
        self.recent.insert(string, value);
        value
    }

    /// How large a region is matters only while it is small.
    #[inline]
    fn branch(&self, node: &Node, index: usize, shapes: &Shapes) -> Branch {
        let lives = shapes.get(node.shape).lives + 3 * u32::from(node.zeros);
        let mut branch = Branch {
            letters: node.letters,
            regions: 1 << index,
            half_lives: 2 * lives - node.letters.count_ones(),
        };
        if branch.is_small() {
            branch.half_lives += 2 * hidden_lives(&node.slots, &self.kinds) as u32;
        }
        branch
    }
}

impl Reduce for Cutter {
    const SAFE_ZEROS: u16 = PENDANT_LIVES.div_ceil(3) as u16;

    #[inline]
    fn reduce(&mut self, graph: &mut Graph, shapes: &mut Shapes) -> bool {
        while graph.alive & graph.alive.wrapping_sub(1) != 0 && self.cut_inwards(graph, shapes) {}
        true
    }

    #[inline]
    fn options(&self, mark: Symbol) -> usize {
        let Behaviour { takes, options, .. } = &self.kinds.get(mark).behaviour;
        options.len() + takes.count_ones() as usize
    }

    #[inline]
    fn option(&self, mark: Symbol, index: usize) -> (Option<Symbol>, u8) {
        let Behaviour { takes, options, .. } = &self.kinds.get(mark).behaviour;
        let taken = || kinds::nimbers(*takes).nth(index - options.len());
        match options.get(index) {
            Some(&(mark, heap)) => (Some(mark), heap),
            None => (None, taken().unwrap_or_default()),
        }
    }

    #[inline]
    fn remains(&self, mark: Symbol, is_used: bool) -> u8 {
        let kind = self.kinds.get(mark);
        if is_used {
            kind.behaviour.cut_off
        } else {
            kind.alone
        }
    }
}

/// The lives that the marks among these spots stand for, past their own.
#[inline]
fn hidden_lives(spots: &[Symbol], kinds: &Kinds) -> usize {
    let marks = spots.iter().filter(|&&spot| is_mark(spot));
    marks.map(|&mark| kinds.get(mark).lives - 1).sum()
}

/// Whether a land is so small that walking its whole game tree is quicker than a search.
pub(crate) fn is_small(land: &[Symbol], kinds: &Kinds) -> bool {
    land::lives(land) + hidden_lives(land, kinds) <= WALKED_LIVES
}

/// A real land with the same nimber, in which an example of its kind stands for each mark; unless
/// that would be past the limit on lives.
pub(crate) fn unmark(land: &[Symbol], kinds: &Kinds) -> Option<Vec<Symbol>> {
    let names = |string: &[Symbol]| string.iter().filter(|&&spot| is_shared(spot)).count() / 2;
    let mut real = land.to_vec();
    let mut fresh = names(land);
    while let Some(at) = real.iter().position(|&spot| is_mark(spot)) {
        let example = &kinds.get(real[at]).example;
        let pivot = SHARED + fresh as Symbol;
        real[at] = pivot;
        real.extend(example.iter().map(|&spot| match spot {
            PIVOT => pivot,
            _ if is_shared(spot) => spot - SHARED + pivot + 1,
            _ => spot,
        }));
        fresh += 1 + names(example);
        if fresh > MOST_LIVES {
            return None;
        }
    }
    (land::lives(&real) <= MOST_LIVES).then_some(real)
}
