//! The solvers, against published results and against plain search.

use crate::common::seeded;
use crate::{played, position, spots, with_threads};
use proptest::test_runner::TestRunner;
use ralo::combinatorial::sprouts::{MisereSolver, Position, Solver, Sprouts};
use ralo::combinatorial::{Search, Winner};
use ralo::{Control, Error};
use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

fn letters(winners: impl Iterator<Item = Winner>) -> String {
    winners
        .map(|winner| if winner == Winner::First { 'W' } else { 'L' })
        .collect()
}

/// The least nimber that no move leaves, taking the position whole and with no cleverness.
fn plain_nimber(position: &Position, known: &mut HashMap<Position, u32>) -> u32 {
    if let Some(&nimber) = known.get(position) {
        return nimber;
    }
    let reached: Vec<_> = position
        .children()
        .iter()
        .map(|child| plain_nimber(child, known))
        .collect();
    let nimber = (0..).find(|nimber| !reached.contains(nimber)).unwrap();
    known.insert(position.clone(), nimber);
    nimber
}

/// Applegate, Jacobson and Sleator to 11 spots, and Lemoine and Viennot from there.
#[test]
fn normal_play_has_the_published_winners_on_any_number_of_threads() {
    for threads in [1, 4] {
        let winners = with_threads(threads, || {
            let mut solver = Solver::new(&Control::default());
            letters((1..=13).map(|start| solver.solve(&spots(start)).unwrap().winner))
        });
        assert_eq!(winners, "LLWWWLLLWWWLL");
    }
}

/// OEIS A164950.
#[test]
fn misere_play_has_the_published_winners() {
    let mut solver = MisereSolver::new(&Control::default());
    let winners = (1..=10).map(|start| solver.solve(&spots(start)).unwrap().winner);
    assert_eq!(letters(winners), "WLLLWWLLLW");
}

/// Computed by SPOTS.
#[test]
fn nimbers_agree_with_another_solver() {
    let mut solver = Solver::new(&Control::default());
    for (start, nimber) in (1..).zip([0, 0, 1, 1, 1, 0, 0, 0]) {
        assert_eq!(solver.nimber(&spots(start)).unwrap(), nimber);
    }
    for (text, nimber) in [
        ("2AB|AB", 2),
        ("0*3.1a1a", 3),
        ("0*3.ABC|2ABC", 4),
        ("0.AB|1a1a.CD|AB.CD", 5),
        ("0*4.A|aAaBC|BC", 2),
        ("0*2.ABCD|0.EFG.H|ABCD.H|EFG", 3),
    ] {
        assert_eq!(solver.nimber(&position(text)).unwrap(), nimber, "{text}");
    }
}

#[test]
fn nimbers_and_winning_moves_are_those_of_plain_search() {
    let solver = RefCell::new(Solver::new(&Control::default()));
    let known = RefCell::default();
    let check = |start: Position| {
        let (mut solver, mut known) = (solver.borrow_mut(), known.borrow_mut());
        let solution = solver.solve(&start).unwrap();
        let nimber = plain_nimber(&start, &mut known);
        assert_eq!(solution.winner == Winner::First, nimber > 0);
        assert_eq!(solution.winning_move.is_some(), nimber > 0);
        if let Some(child) = solution.winning_move {
            assert!(start.children().contains(&child) && known[&child] == 0);
        }
        Ok(())
    };
    TestRunner::new(seeded(60))
        .run(&played(4..=9, 8..=12), check)
        .unwrap();
    // The plain search has met tens of thousands of positions, with pendants of every common kind.
    let mut solver = solver.into_inner();
    let known: HashMap<_, _> = known.into_inner();
    for (position, &nimber) in &known {
        assert_eq!(solver.nimber(position).unwrap(), nimber, "{position}");
    }
    for (land, nimber) in solver.database().iter() {
        assert!(
            known.get(land).is_none_or(|&plain| plain == nimber),
            "{land}"
        );
    }
}

#[test]
fn lands_with_equal_pendants_are_searched_once_even_if_a_pendant_has_the_largest_region() {
    let land = |pendant| position(&format!("{pendant}|ABC|BDE|CFG|DFH|EIJ|GIK|HJK"));
    let mut solver = Solver::new(&Control::default());
    let expected = plain_nimber(&land("0.A"), &mut HashMap::new());
    assert_eq!(solver.nimber(&land("2A")).unwrap(), expected);
    let nodes = solver.nodes();
    assert_eq!(solver.nimber(&land("0.A")).unwrap(), expected);
    assert_eq!(solver.nodes(), nodes);
}

#[test]
fn misere_winners_and_winning_moves_are_those_of_plain_search() {
    let (control, game) = (Control::default(), Sprouts::misere(spots(0)));
    let both = RefCell::new((MisereSolver::new(&control), Search::new(&game)));
    let check = |start: Position| {
        let (solver, plain) = &mut *both.borrow_mut();
        let solution = solver.solve(&start).unwrap();
        assert_eq!(
            solution.winner,
            Winner::from_value(plain.value(&start, &control).unwrap())
        );
        assert_eq!(
            solution.winning_move.is_some(),
            solution.winner == Winner::First && start.lives() > 0
        );
        if let Some(child) = solution.winning_move {
            assert!(
                plain
                    .best_actions(&start, &control)
                    .unwrap()
                    .contains(&child)
            );
        }
        Ok(())
    };
    TestRunner::new(seeded(40))
        .run(&played(4..=7, 0..=13), check)
        .unwrap();
    for start in spots(5).children() {
        check(start).unwrap();
    }
}

/// A change here is a change in the search, which a mere speed-up is not.
#[test]
fn on_one_thread_the_count_of_nodes_is_always_the_same() {
    let nodes = with_threads(1, || {
        let mut solver = Solver::new(&Control::default());
        solver.solve(&spots(12)).unwrap();
        solver.nodes()
    });
    assert_eq!(nodes, 2612);
}

/// Past a few thousand nimbers the search is guided by smaller lands, which must change no result.
#[test]
fn a_long_search_has_the_published_winners_and_a_fixed_count_of_nodes() {
    let (winners, nodes) = with_threads(1, || {
        let mut solver = Solver::new(&Control::default());
        let winners = letters(
            [14, 19, 20, 21]
                .into_iter()
                .map(|start| solver.solve(&spots(start)).unwrap().winner),
        );
        assert!(solver.database().len() > 5000);
        (winners, solver.nodes())
    });
    assert_eq!((winners.as_str(), nodes), ("LLLW", 137_179));
}

#[test]
fn a_search_that_must_forget_finds_the_same_answer_with_more_work() {
    let solve = |bytes| {
        let mut solver = Solver::new(&Control::default().with_max_memory(bytes));
        let winner = solver.solve(&spots(13)).map(|solution| solution.winner);
        (winner, solver.nodes())
    };
    let [ample, hopeless] = [1 << 30, 5_000].map(|bytes| with_threads(1, || solve(bytes)));
    assert_eq!(ample.0.unwrap(), Winner::Second);
    for bytes in [300_000, 400_000, 500_000] {
        let tight = with_threads(1, || solve(bytes));
        assert_eq!(tight.0.unwrap(), Winner::Second);
        assert!(tight.1 > ample.1);
    }
    assert!(matches!(hopeless.0, Err(Error::Memory { .. })));
}

#[test]
fn the_largest_game_stops_at_the_time_limit() {
    let control = || Control::default().with_time_limit(Duration::from_millis(100));
    let normal = Solver::new(&control()).solve(&spots(200));
    let misere = MisereSolver::new(&control()).solve(&spots(200));
    assert!(matches!(
        (normal, misere),
        (Err(Error::TimeLimit), Err(Error::TimeLimit))
    ));
}
