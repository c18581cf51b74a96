//! Misère positions outside the search: in databases, and while a proof is made.
//!
//! The search numbers trees as it finds them, so its strings mean nothing to another process. They
//! leave as [`Losses`], which spell their trees out, and come back through the forest.

use super::forest::Tree;
use super::{Misere, SharedStore, read, take_apart, write};
use crate::combinatorial::sprouts::position::land::{self, Lands, Symbol};
use crate::combinatorial::sprouts::position::{Land, Position};
use crate::combinatorial::sprouts::proof::losses::{Losses, TreeSum};
use crate::combinatorial::sprouts::proof::obligation::Moves;
use crate::combinatorial::sprouts::search::rules::Rules;
use crate::combinatorial::sprouts::search::shared::lock;
use crate::{Control, Result};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

impl Misere {
    /// The search's own tree for each number in `losses`.
    pub fn import_trees(&mut self, losses: &Losses) -> Result<Vec<Tree>> {
        let (mut store, mut trees) = (write(&self.keys.store), vec![0]);
        for options in &losses.trees {
            store.reserve(&self.keys.control)?;
            let options = options.iter().map(|&option| trees[option as usize]);
            trees.push(store.forest.tree(options.collect()));
        }
        Ok(trees)
    }

    /// The search's string for a position, given the result of [`import_trees`](Self::import_trees).
    pub fn import(&mut self, sum: &TreeSum, trees: &[Tree]) -> Result<Land> {
        let trees = sum.trees.iter().map(|&tree| trees[tree as usize]);
        Ok(self.keys.join(sum.lands.lands(), trees)?.symbols[..].into())
    }
}

/// The search's moves, for any thread to make.
#[derive(Clone)]
pub(crate) struct MisereMoves {
    store: SharedStore,
    control: Control,
    idle: Arc<Mutex<Vec<Misere>>>,
}

impl MisereMoves {
    pub fn new(store: SharedStore, control: &Control) -> Self {
        Self {
            store,
            control: control.clone(),
            idle: Arc::default(),
        }
    }

    /// These strings of the search, in the same order.
    pub fn export(&self, parts: impl Iterator<Item = impl AsRef<[Symbol]>>) -> Losses {
        let sums = parts.map(|part| {
            let (lands, trees) = take_apart(part.as_ref());
            TreeSum {
                lands: Position::of(lands),
                trees: trees.collect(),
            }
        });
        let store = read(&self.store);
        Losses::renumbered(sums.collect(), |tree| store.forest.options(tree))
    }
}

impl Moves for MisereMoves {
    fn find_move<T>(
        &self,
        part: &[Symbol],
        mut test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>> {
        let idle = lock(&self.idle).pop();
        let mut rules =
            idle.unwrap_or_else(|| Misere::new(self.store.clone(), self.control.clone()));
        let mut found = None;
        rules.moves(part, &mut |left: &Lands| {
            found = test(left);
            match found {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        })?;
        lock(&self.idle).push(rules);
        Ok(found)
    }

    fn spellings(&self, part: &[Symbol]) -> Vec<Land> {
        super::spellings(part)
    }

    fn rank(&self, part: &[Symbol]) -> usize {
        let (store, (lands, trees)) = (read(&self.store), take_apart(part));
        let heights = trees.map(|tree| store.forest.height(tree));
        lands.map(land::lives).chain(heights).sum()
    }
}
