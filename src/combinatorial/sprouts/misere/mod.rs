//! Misère play, in which lands cannot be solved one by one.
//!
//! Each small land is replaced by its reduced game tree, which many lands have in common. A whole
//! position is then one part for the search, with a heap of nothing. Its string is its large lands,
//! each closed by [`LAND_END`], then its trees in two symbols each, and last whether it has a `*1`.

pub(crate) mod exchange;
mod forest;

use super::normal::features::describe;
use super::normal::kinds::Kinds;
use super::position::canonical::mix;
use super::position::draft::Exact;
use super::position::land::{self, LAND_END, Lands, Symbol};
use super::position::moves::{MoveGenerator, Visit};
use super::position::{self, Land, Position};
use super::search::network::{Features, log2};
use super::search::rules::Rules;
use crate::{Control, Result};
use forest::{Forest, Tree};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// How many doublings harder a position seems for each tree, and for each bit of that tree's number.
const PER_TREE: f32 = 0.3;
const PER_TREE_BIT: f32 = 0.3;
/// Trees may take this share of the memory limit.
const FOREST_SHARE: f64 = 0.2;
/// The bits of a tree's number in each of its symbols, which keeps them clear of [`LAND_END`].
const HALF: u32 = 15;
/// A position is stored under no more spellings than this.
const MOST_SPELLINGS: usize = 1 << 12;

/// The string of the position with no moves.
pub(crate) const ENDED: [Symbol; 1] = [0];

pub(crate) type SharedStore = Arc<RwLock<TreeStore>>;

fn read(store: &SharedStore) -> RwLockReadGuard<'_, TreeStore> {
    store.read().unwrap_or_else(PoisonError::into_inner)
}

fn write(store: &SharedStore) -> RwLockWriteGuard<'_, TreeStore> {
    store.write().unwrap_or_else(PoisonError::into_inner)
}

/// The trees, and which small land has which.
#[derive(Default)]
pub(crate) struct TreeStore {
    /// A land with no more lives than this is replaced by its tree.
    small: usize,
    forest: Forest,
    lands: FxHashMap<Land, Tree>,
    generator: MoveGenerator,
}

impl TreeStore {
    pub fn shared(small: usize) -> SharedStore {
        Arc::new(RwLock::new(Self {
            small,
            ..Self::default()
        }))
    }

    fn reserve(&self, control: &Control) -> Result<()> {
        let bytes = self.forest.bytes as f64 / FOREST_SHARE;
        control.reserve(bytes, "this misère search", "use a smaller position")
    }

    fn tree(&mut self, land: &[Symbol], control: &Control) -> Result<Tree> {
        if let Some(&tree) = self.lands.get(land) {
            return Ok(tree);
        }
        self.reserve(control)?;
        let mut children = Vec::new();
        let _ = self
            .generator
            .for_each(land, &mut Exact, &mut |lands: &Lands| {
                children.push(lands.clone());
                ControlFlow::Continue(())
            });
        let mut options = Vec::with_capacity(children.len());
        for child in children {
            let mut sum = 0;
            for land in child.iter() {
                let tree = self.tree(land, control)?;
                sum = self.forest.sum(sum, tree);
            }
            options.push(sum);
        }
        let tree = self.forest.tree(options);
        self.lands.insert(land.into(), tree);
        self.forest.bytes += size_of_val(land) + 80;
        Ok(tree)
    }
}

/// Puts a position's string together.
struct KeyBuilder {
    small: usize,
    store: SharedStore,
    control: Control,
    large: Lands,
    order: Vec<usize>,
    trees: Vec<Tree>,
    joined: Lands,
}

impl KeyBuilder {
    fn join<'a>(
        &mut self,
        lands: impl Iterator<Item = &'a [Symbol]>,
        trees: impl Iterator<Item = Tree>,
    ) -> Result<&Lands> {
        self.large.clear();
        self.trees.clear();
        self.trees.extend(trees);
        for land in lands {
            if land::lives(land) > self.small {
                self.large.push(land);
                continue;
            }
            let known = read(&self.store).lands.get(land).copied();
            self.trees.push(match known {
                Some(tree) => tree,
                None => write(&self.store).tree(land, &self.control)?,
            });
        }
        self.joined.clear();
        let symbols = &mut self.joined.symbols;
        self.order.clear();
        self.order.extend(0..self.large.iter().count());
        self.order
            .sort_unstable_by_key(|&land| self.large.iter().nth(land));
        for land in self
            .order
            .iter()
            .filter_map(|&land| self.large.iter().nth(land))
        {
            symbols.extend_from_slice(land);
            symbols.push(LAND_END);
        }
        self.trees.sort_unstable();
        let pairs = self
            .trees
            .iter()
            .map(|tree| tree >> 1)
            .filter(|&pair| pair > 0);
        symbols.extend(
            pairs.flat_map(|pair| [pair >> HALF, pair % (1 << HALF)].map(|half| half as Symbol)),
        );
        symbols.push(self.trees.iter().fold(0, |odd, tree| odd ^ (tree & 1)) as Symbol);
        self.joined.close();
        Ok(&self.joined)
    }
}

/// The large lands and the trees in a position's string.
fn take_apart(
    part: &[Symbol],
) -> (
    impl Iterator<Item = &[Symbol]> + Clone,
    impl Iterator<Item = Tree> + Clone,
) {
    let lands = part
        .iter()
        .rposition(|&symbol| symbol == LAND_END)
        .map_or(0, |last| last + 1);
    let (lands, trees) = part.split_at(lands);
    let trees = trees.chunks(2).map(|halves| match *halves {
        [high, low] => (Tree::from(high) << HALF | Tree::from(low)) << 1,
        _ => halves[0].into(),
    });
    (land::split(lands), trees.filter(|&tree| tree != 0))
}

pub(crate) struct Misere {
    generator: MoveGenerator,
    keys: KeyBuilder,
    /// No pendant is marked in misère play, so there are none.
    kinds: Kinds,
}

impl Misere {
    pub fn new(store: SharedStore, control: Control) -> Self {
        let small = read(&store).small;
        let keys = KeyBuilder {
            small,
            store,
            control,
            large: Lands::default(),
            order: Vec::new(),
            trees: Vec::new(),
            joined: Lands::default(),
        };
        let generator = MoveGenerator::default();
        Self {
            generator,
            keys,
            kinds: Kinds::new(0),
        }
    }
}

/// Every item but one.
fn without<T>(items: impl Iterator<Item = T>, index: usize) -> impl Iterator<Item = T> {
    items
        .enumerate()
        .filter(move |item| item.0 != index)
        .map(|item| item.1)
}

impl Rules for Misere {
    const REPEATS: bool = false;

    fn parts(&mut self, position: &Position) -> Result<Lands> {
        self.keys
            .join(position.lands(), std::iter::empty())
            .cloned()
    }

    fn moves(&mut self, part: &[Symbol], visit: &mut impl Visit) -> Result<()> {
        // The player who cannot move wins, as if there were one last move to a lost position.
        if part == ENDED {
            let _ = visit(&Lands::default());
            return Ok(());
        }
        let (lands, trees) = take_apart(part);
        for (index, tree) in trees.clone().enumerate() {
            let options = read(&self.keys.store).forest.options(tree).to_vec();
            for option in options {
                let trees = without(trees.clone(), index).chain([option]);
                if visit(self.keys.join(lands.clone(), trees)?).is_break() {
                    return Ok(());
                }
            }
        }
        for (index, land) in lands.clone().enumerate() {
            let mut result = Ok(());
            let flow = self
                .generator
                .for_each(land, &mut Exact, &mut |left: &Lands| {
                    let lands = without(lands.clone(), index)
                        .map(|land| land as &[_])
                        .chain(left.iter());
                    match self.keys.join(lands, trees.clone()) {
                        Ok(joined) => visit(joined),
                        Err(error) => {
                            result = Err(error);
                            ControlFlow::Break(())
                        }
                    }
                });
            if flow.is_break() {
                return result;
            }
        }
        Ok(())
    }

    fn describe(&self, part: &[Symbol], features: &mut Features) -> f32 {
        let (lands, trees) = take_apart(part);
        let mut work = 0.0;
        let mut all = 0;
        for tree in trees {
            features.base ^= (tree & 1) as u8;
            if tree > 1 {
                features.hashes.push(mix(tree.into()));
                all = mix(all ^ u64::from(tree));
                // Trees are numbered as they are found, which is roughly from small to large.
                work += PER_TREE + PER_TREE_BIT * log2(tree as f32);
            }
        }
        features.hashes.push(mix(!all));
        work + lands
            .map(|land| describe(land, &self.kinds, features))
            .sum::<f32>()
    }

    fn breadth(part: &[Symbol]) -> f64 {
        take_apart(part).0.map(land::breadth).sum()
    }

    fn spellings(&mut self, part: &[Symbol]) -> Vec<Land> {
        spellings(part)
    }
}

/// Every string that a move can give for a position.
fn spellings(part: &[Symbol]) -> Vec<Land> {
    let (mut ways, mut length) = (vec![Vec::new()], 0);
    for land in take_apart(part).0 {
        let spellings = position::spellings(land);
        let extend =
            |way: &Vec<Land>, spelling: &Land| [&way[..], std::slice::from_ref(spelling)].concat();
        let longer = ways
            .iter()
            .flat_map(|way| spellings.iter().map(|spelling| extend(way, spelling)));
        ways = longer.take(MOST_SPELLINGS).collect();
        length += land.len() + 1;
    }
    let join = |mut lands: Vec<Land>| {
        lands.sort_unstable();
        let lands = lands.iter().flat_map(|land| land.iter().chain([&LAND_END]));
        lands.chain(&part[length..]).copied().collect()
    };
    ways.into_iter().map(join).collect()
}
