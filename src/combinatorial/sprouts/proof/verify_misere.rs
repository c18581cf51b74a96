//! The check of a proof of misère play. It has game trees of its own, and shares only the rules with
//! the search.
//!
//! A proof lists positions that the player to move loses. Such a position has a move, and whatever a
//! move leaves either has no move or has one back into the list. Games end, so that settles it.
//!
//! Positions are compared after three changes, none of which alters who wins any sum (Conway,
//! *On Numbers and Games*, chapter 12):
//!
//! 1. A small land gives way to its game tree, which is worked out here from the rules.
//! 2. A tree G gives way to a simpler H when G has all of H's options and each of its other options
//!    can move to H. If H has no options, G must also be a win.
//! 3. A tree that is H + *1 is written as those two, and two copies of *1 cancel.

use super::losses::{Losses, TreeSum};
use super::verify::{check_each, failure};
use crate::combinatorial::Winner;
use crate::combinatorial::sprouts::position::land::{self, Symbol};
use crate::combinatorial::sprouts::position::{self, Land, Position};
use crate::{Control, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// The tree with no options, and the tree whose one option is that.
const ZERO: u32 = 0;
const STAR: u32 = 1;

/// Reduced trees, each stored once and after its options.
#[derive(Default)]
struct Trees {
    options: Vec<Vec<u32>>,
    wins: Vec<bool>,
    /// For a tree that is H + *1, with H among its options, that H.
    less_star: Vec<Option<u32>>,
    numbers: FxHashMap<Vec<u32>, u32>,
    sums: FxHashMap<(u32, u32), u32>,
    of_land: FxHashMap<Land, u32>,
    bytes: usize,
}

impl Trees {
    fn options(&self, tree: u32) -> &[u32] {
        &self.options[tree as usize]
    }

    fn with_options(&mut self, mut options: Vec<u32>) -> u32 {
        options.sort_unstable();
        options.dedup();
        if let Some(&tree) = self.numbers.get(&options) {
            return tree;
        }
        let wins = options.is_empty() || options.iter().any(|&to| !self.wins[to as usize]);
        let has = |trees: &[u32], tree: &u32| trees.binary_search(tree).is_ok();
        let replaces = |simple: &&u32| {
            let kept = self.options(**simple);
            kept.iter().all(|to| has(&options, to))
                && (options.iter()).all(|to| has(kept, to) || has(self.options(*to), simple))
                && (wins || !kept.is_empty())
        };
        // An option that can move to H was stored after all of H's own, so the last is such a one.
        let candidates = options.last().map_or(&[][..], |&last| self.options(last));
        if let Some(&simple) = candidates.iter().find(replaces) {
            return simple;
        }
        // The options of H + *1 are H, and *1 added to each option of H.
        let less_star = options.iter().copied().find(|&less| {
            let below = self.options(less);
            let is_option = |&to: &u32| self.plus_star(to).is_some_and(|to| has(&options, &to));
            self.less_star[less as usize].is_none()
                && below.len() + 1 == options.len()
                && below.iter().all(is_option)
        });
        let tree = self.options.len() as u32;
        self.sums
            .extend(less_star.map(|less| ((STAR.min(less), STAR.max(less)), tree)));
        self.bytes += 2 * size_of_val(&*options) + 160;
        self.numbers.insert(options.clone(), tree);
        self.options.push(options);
        self.wins.push(wins);
        self.less_star.push(less_star);
        tree
    }

    /// The sum of a tree and *1, if that is stored.
    fn plus_star(&self, tree: u32) -> Option<u32> {
        let stored = || self.sums.get(&(STAR.min(tree), STAR.max(tree))).copied();
        self.less_star[tree as usize].or_else(stored)
    }

    fn sum(&mut self, one: u32, other: u32) -> u32 {
        let pair = (one.min(other), one.max(other));
        if pair.0 == ZERO {
            return pair.1;
        }
        if let Some(&sum) = self.sums.get(&pair) {
            return sum;
        }
        let mut options = Vec::new();
        for (moved, still) in [(one, other), (other, one)] {
            for to in self.options(moved).to_vec() {
                options.push(self.sum(to, still));
            }
        }
        let sum = self.with_options(options);
        self.sums.insert(pair, sum);
        self.bytes += 24;
        sum
    }

    /// The form in which trees that lie side by side are compared.
    fn normal_form(&self, trees: impl IntoIterator<Item = u32>) -> Numbers {
        let (mut form, mut star) = (Numbers::new(), false);
        for tree in trees {
            let less = self.less_star[tree as usize];
            star ^= less.is_some();
            form.push(less.unwrap_or(tree));
        }
        form.extend(star.then_some(STAR));
        form.retain(|tree| *tree != ZERO);
        form.sort_unstable();
        form
    }
}

type Numbers = SmallVec<[u32; 6]>;

/// Large lands, and trees in normal form.
struct Sum {
    lands: Vec<Land>,
    trees: Numbers,
}

struct Checker<'a> {
    /// A land with no more lives than this is small.
    small: usize,
    trees: RwLock<Trees>,
    /// A number for each large land in the proof, under each of its spellings.
    names: FxHashMap<Land, u32>,
    /// For the sorted names of large lands, the trees that the proof lists beside them.
    lost: FxHashMap<Numbers, FxHashSet<Numbers>>,
    control: &'a Control,
}

pub(super) fn verify(
    position: &Position,
    winner: Winner,
    small: usize,
    losses: &Losses,
    control: &Control,
) -> Result<()> {
    let mut trees = Trees::default();
    trees.with_options(Vec::new());
    trees.with_options(vec![ZERO]);
    let mut own = vec![ZERO];
    for options in &losses.trees {
        control.check()?;
        own.push(trees.with_options(options.iter().map(|&to| own[to as usize]).collect()));
    }
    let mut checker = Checker {
        small,
        trees: RwLock::new(trees),
        names: FxHashMap::default(),
        lost: FxHashMap::default(),
        control,
    };
    let mut lines: Vec<(&TreeSum, Sum)> = Vec::new();
    for line in &losses.positions {
        control.check()?;
        let trees = line.trees.iter().map(|&tree| own[tree as usize]);
        let sum = checker.sum(line.lands.lands(), trees)?;
        checker.list(&sum);
        lines.push((line, sum));
    }
    check_each(&lines, control, |(line, sum)| match checker.fault(sum)? {
        Some(why) => Err(failure(&format!("the position '{line}'"), &why)),
        None => Ok(()),
    })?;
    let start = checker.sum(position.lands(), [])?;
    let holds = match winner {
        Winner::First => checker.wins(&start)?,
        _ => checker.is_listed(&start),
    };
    let why = format!("nothing in it shows that the {winner} player wins {position}");
    holds
        .then_some(())
        .ok_or_else(|| failure("its claim", &why))
}

impl Checker<'_> {
    fn read(&self) -> RwLockReadGuard<'_, Trees> {
        self.trees.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Trees> {
        self.trees.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The moves are made with no lock held, so that threads can work on different lands.
    fn tree(&self, land: &[Symbol]) -> Result<u32> {
        if let Some(&tree) = self.read().of_land.get(land) {
            return Ok(tree);
        }
        self.control.check()?;
        let mut children: Vec<Numbers> = Vec::new();
        for lands in position::moves(land) {
            let trees = lands.iter().map(|land| self.tree(land));
            children.push(trees.collect::<Result<_>>()?);
        }
        let mut trees = self.write();
        let add_up = |child: Numbers| child.iter().fold(ZERO, |sum, &tree| trees.sum(sum, tree));
        let options = children.into_iter().map(add_up).collect();
        let tree = trees.with_options(options);
        trees.of_land.insert(land.into(), tree);
        trees.bytes += size_of_val(land) + 64;
        let (job, remedy) = ("checking this proof", "use a smaller one");
        self.control.reserve(trees.bytes as f64, job, remedy)?;
        Ok(tree)
    }

    fn sum<'a>(
        &self,
        lands: impl Iterator<Item = &'a [Symbol]>,
        trees: impl IntoIterator<Item = u32>,
    ) -> Result<Sum> {
        let (mut large, mut trees) = (Vec::new(), Numbers::from_iter(trees));
        for land in lands {
            if land::lives(land) > self.small {
                large.push(land.into());
            } else {
                trees.push(self.tree(land)?);
            }
        }
        Ok(Sum {
            lands: large,
            trees: self.read().normal_form(trees),
        })
    }

    fn list(&mut self, sum: &Sum) {
        let mut names = Numbers::new();
        for land in &sum.lands {
            if !self.names.contains_key(land) {
                let name = self.names.len() as u32;
                let spellings = position::spellings(land).into_iter().chain([land.clone()]);
                self.names
                    .extend(spellings.map(|spelling| (spelling, name)));
            }
            names.push(self.names[land]);
        }
        names.sort_unstable();
        let beside = self.lost.entry(names).or_default();
        beside.insert(sum.trees.clone());
    }

    /// The trees that are listed beside the large ones among these lands.
    fn beside<'a>(&self, lands: impl Iterator<Item = &'a [Symbol]>) -> Option<&FxHashSet<Numbers>> {
        let large = lands.filter(|land| land::lives(land) > self.small);
        let names = large.map(|land| self.names.get(land).copied());
        let mut names: Numbers = names.collect::<Option<_>>()?;
        names.sort_unstable();
        self.lost.get(&names)
    }

    fn is_listed(&self, sum: &Sum) -> bool {
        let beside = self.beside(strings(&sum.lands));
        beside.is_some_and(|beside| beside.contains(&sum.trees))
    }

    /// What each move in a tree leaves of the trees.
    fn tree_moves(&self, trees: &Numbers) -> Vec<Numbers> {
        let store = self.read();
        let mut moves = Vec::new();
        for (index, &tree) in trees.iter().enumerate() {
            for &to in store.options(tree) {
                let mut left = trees.clone();
                left[index] = to;
                moves.push(store.normal_form(left));
            }
        }
        moves
    }

    /// Whether the player to move has no move, or one to a listed position.
    fn wins(&self, sum: &Sum) -> Result<bool> {
        self.control.check()?;
        if sum.lands.is_empty() && sum.trees.is_empty() {
            return Ok(true);
        }
        if let Some(beside) = self.beside(strings(&sum.lands))
            && (self.tree_moves(&sum.trees).iter()).any(|left| beside.contains(left))
        {
            return Ok(true);
        }
        for (index, land) in sum.lands.iter().enumerate() {
            // Trees are costly, so a move that needs a new one waits until the others have failed.
            let mut waiting = Vec::new();
            let found = position::find_move(land, |left| {
                let lands = || {
                    others(&sum.lands, index)
                        .map(|land| land as &[_])
                        .chain(left.iter())
                };
                let beside = self.beside(lands())?;
                let store = self.read();
                let small = left.iter().filter(|land| land::lives(land) <= self.small);
                let known = small.map(|land| store.of_land.get(land).copied());
                let Some(known) = known.collect::<Option<Numbers>>() else {
                    waiting.push(Vec::from_iter(lands().map(Land::from)));
                    return None;
                };
                beside.get(&store.normal_form(known.into_iter().chain(sum.trees.clone())))
            });
            if found.is_some() {
                return Ok(true);
            }
            for lands in waiting {
                if self.is_listed(&self.sum(strings(&lands), sum.trees.clone())?) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// What keeps a position from being shown lost, if anything does.
    fn fault(&self, sum: &Sum) -> Result<Option<String>> {
        if sum.lands.is_empty() && sum.trees.is_empty() {
            return Ok(Some("a player who has no move has won".to_owned()));
        }
        for trees in self.tree_moves(&sum.trees) {
            let lands = sum.lands.clone();
            if !self.wins(&Sum { lands, trees })? {
                let why = "nothing in it answers a move in a tree or a small land";
                return Ok(Some(why.to_owned()));
            }
        }
        for (index, land) in sum.lands.iter().enumerate() {
            for left in position::moves(land) {
                let lands = others(&sum.lands, index).chain(strings(&left));
                if !self.wins(&self.sum(lands, sum.trees.clone())?)? {
                    let (from, to) = (Position::of([&land[..]]), Position::of(strings(&left)));
                    return Ok(Some(format!(
                        "nothing in it answers the move from {from} to {to}"
                    )));
                }
            }
        }
        Ok(None)
    }
}

fn others(lands: &[Land], index: usize) -> impl Iterator<Item = &[Symbol]> {
    strings(&lands[..index]).chain(strings(&lands[index + 1..]))
}

fn strings(lands: &[impl AsRef<[Symbol]>]) -> impl Iterator<Item = &[Symbol]> {
    lands.iter().map(AsRef::as_ref)
}
