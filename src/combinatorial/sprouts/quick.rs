//! Quick moves in real lands, for choosing the couples of a proof and for looking over a database.

use super::dual::graph::{Graph, NODES, Reduce};
use super::dual::moves::Generator;
use super::dual::shapes::Shapes;
use super::position::Land;
use super::position::land::{self, Lands, Symbol, members};
use super::position::moves::until_found;
use super::position::sieve::Sieve;
use super::proof::obligation::Moves;
use crate::{Control, Result};
use crossbeam_utils::CachePadded;
use std::cell::RefCell;
use thread_local::ThreadLocal;

/// The share of the memory limit for the shapes of all threads.
const SHAPE_SHARE: f64 = 0.025;

/// Normal play, by the lists of moves for each shape.
pub(crate) struct QuickMoves {
    threads: ThreadLocal<CachePadded<RefCell<(Generator, Shapes)>>>,
    /// The shapes that each thread starts with.
    first: Shapes,
}

impl QuickMoves {
    pub fn new(control: &Control) -> Self {
        let bytes = control.max_memory() as f64 * SHAPE_SHARE;
        Self {
            threads: ThreadLocal::new(),
            first: Shapes::new(bytes as usize / rayon::current_num_threads()),
        }
    }

    /// Takes over shapes that have been worked out already.
    pub fn start_from(&mut self, shapes: &Shapes) {
        self.threads.clear();
        self.first = shapes.clone();
    }

    fn with_generator<T>(&self, job: impl FnOnce(&mut Generator, &mut Shapes) -> T) -> T {
        let new = || RefCell::new((Generator::default(), self.first.clone())).into();
        let (generator, shapes) = &mut *self.threads.get_or(new).borrow_mut();
        shapes.tidy();
        job(generator, shapes)
    }

    fn find<T>(
        &self,
        land: &[Symbol],
        mut reduce: impl Reduce,
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Option<T> {
        let mut found = None;
        let _ = self.with_generator(|generator, shapes| {
            generator.for_each(
                land,
                shapes,
                &mut reduce,
                &mut until_found(&mut found, test),
            )
        });
        found
    }
}

impl Moves for QuickMoves {
    fn find_move<T>(
        &self,
        land: &[Symbol],
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.find(land, (), test))
    }

    fn find_sifted_move<T>(
        &self,
        land: &[Symbol],
        sieve: Sieve<impl Fn(u64) -> u32>,
        test: impl FnMut(&Lands) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.find(land, sieve, test))
    }

    /// A land that fits no graph is only ever left by moves that are not sifted.
    fn outline(&self, land: &[Symbol]) -> Option<u64> {
        self.with_generator(|generator, shapes| {
            let graph = generator.graph_of(land, shapes)?;
            Some(outline(graph, graph.alive, shapes))
        })
    }

    fn spellings(&self, land: &[Symbol]) -> Vec<Land> {
        self.with_generator(|generator, shapes| generator.spellings(land, shapes))
    }

    fn rank(&self, land: &[Symbol]) -> usize {
        land::lives(land)
    }
}

/// A hash of the shapes in one land of a graph, and of the sum of its isolated spots.
#[inline]
fn outline(graph: &Graph, land: u32, shapes: &Shapes) -> u64 {
    let nodes = members(land).map(|index| &graph.nodes[index]);
    let hashes = nodes.map(|node| shapes.hash(node.shape).wrapping_add(node.zeros.into()));
    hashes.fold(0, u64::wrapping_add)
}

impl<F: Fn(u64) -> u32> Reduce for Sieve<F> {
    const SIFTS: bool = true;

    #[inline]
    fn reduce(&mut self, graph: &mut Graph, shapes: &mut Shapes) -> bool {
        let (mut outlines, mut count) = ([0; NODES], 0);
        for land in graph.lands() {
            outlines[count] = outline(graph, land, shapes);
            count += 1;
        }
        self.passes(&outlines[..count])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combinatorial::sprouts::Position;
    use crate::combinatorial::sprouts::position::canonical::mix;

    /// Holds the moves in a land to those of the rules, and each string that they give to the
    /// spellings and the outline by which a proof would look that land up.
    fn check(moves: &QuickMoves, land: &[Symbol]) {
        let (position, mut children) = (Position::of([land]), Vec::new());
        moves.find(land, (), |left| {
            children.push(left.clone());
            None::<()>
        });
        let mut found = Vec::from_iter(children.iter().map(|left| Position::of(left.iter())));
        found.sort_unstable();
        found.dedup();
        assert_eq!(found, position.children(), "{position}");
        for left in children.iter().step_by(1 + children.len() / 20) {
            let mut outlines = Vec::new();
            for land in left.iter() {
                let listed = Position::of([land]);
                let land_listed = listed.only_land().unwrap();
                assert!(
                    moves.spellings(land_listed).contains(&land.into()),
                    "{listed}"
                );
                outlines.extend(moves.outline(land_listed));
            }
            let sieve = Sieve {
                nimbers: |outline| u32::from(outlines.contains(&outline)),
                wanted: 0,
            };
            let is_it = |other: &Lands| {
                (Position::of(other.iter()) == Position::of(left.iter())).then_some(())
            };
            assert!(moves.find(land, sieve, is_it).is_some(), "{position}");
        }
    }

    fn check_game(moves: &QuickMoves, mut position: Position, mut seed: u64, most_moves: usize) {
        for _ in 0..most_moves {
            position.lands().for_each(|land| check(moves, land));
            let mut children = position.children();
            if children.is_empty() {
                return;
            }
            seed = mix(seed);
            position = children.swap_remove(seed as usize % children.len());
        }
    }

    #[test]
    fn the_moves_in_random_games_are_those_of_the_rules_even_if_shapes_are_forgotten() {
        let held = [1 << 40, 0].map(|bytes| {
            let moves = QuickMoves::new(&Control::default().with_max_memory(bytes));
            for seed in 0..120 {
                check_game(
                    &moves,
                    Position::spots(2 + seed % 10).unwrap(),
                    seed.into(),
                    40,
                );
            }
            moves.with_generator(|_, shapes| shapes.len())
        });
        assert!(held[1] < held[0], "{held:?}");
    }

    #[test]
    fn so_are_those_in_lands_that_are_symmetric_or_fit_no_graph() {
        let ring = |regions: usize, links: usize| {
            let letters =
                |at: usize| (0..links).map(move |link| format!("n({})", at * links + link));
            let region = |at| {
                letters(at)
                    .chain(letters((at + 1) % regions))
                    .collect::<String>()
            };
            (0..regions).map(region).collect::<Vec<_>>().join("|")
        };
        let lands = [
            "0*8.AB|0*8.AB",
            "0*7.AB.CD|0*2.AB|0*2.CD",
            "0*5.ABCD|0.AB.CD",
            "0*4.A.B.C|ABC",
            "0*3.1aAbBb2a.CD|0*3.AC|BD",
            "A.B.C.D.E.F.G|ABCDEFG",
            "0.1ABCDEFG1|ABC.DEFG",
            "0.ABCDEFGHIJ|ABCDE|FGHIJ",
            "0.1.1.1.1.1.1.1.2.2.2.2.2.2.AB|AB",
            "1.1.1.1.1.1.1.1.1.2.2.2.2.2.2.2.AB|AB",
        ];
        let rings = [(6, 1), (31, 1), (32, 1), (34, 1), (19, 3), (22, 3)];
        let rings = rings.map(|(regions, links)| ring(regions, links));
        let moves = QuickMoves::new(&Control::default());
        for land in lands.into_iter().chain(rings.iter().map(String::as_str)) {
            check_game(&moves, land.parse().unwrap(), 0, 3);
        }
    }
}
