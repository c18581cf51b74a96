//! Proofs: that true ones pass, that nothing else does, and that they hold no more than they need.

use crate::common::seeded;
use crate::{mangled, played, position, spots};
use proptest::prelude::*;
use ralo::combinatorial::Winner;
use ralo::combinatorial::sprouts::{Claim, Proof, Solver};
use ralo::files::{Source, read_nimbers, read_proof, write_proof};
use ralo::{Control, Error, Result};

/// As version 1 of the format has it. Every later release must accept it.
const TWO_SPOTS: &str = "ralo sprouts proof 1\nclaim 0*2 winner second\n0*2 0\nABCD|ABCD 0\n0 0\n";

fn text_of(proof: &Proof) -> String {
    let mut file = Vec::new();
    write_proof(proof, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

fn proof_for(start: u32) -> String {
    text_of(
        &Solver::new(&Control::default())
            .prove(&spots(start))
            .unwrap(),
    )
}

fn verify(text: &str) -> Result<Proof> {
    let proof = read_proof(&Source::decode("p", text.as_bytes()), &Control::default())?;
    proof.verify(&Control::default()).map(|()| proof)
}

#[test]
fn a_proof_written_in_the_first_version_of_the_format_holds() {
    assert_eq!(
        verify(TWO_SPOTS).unwrap().claim(),
        Claim::Winner(Winner::Second)
    );
}

fn assert_every_line_is_needed(text: &str) {
    verify(text).unwrap();
    for missing in 0..text.lines().count() {
        let mut lines: Vec<_> = text.lines().collect();
        let line = lines.remove(missing);
        assert!(verify(&lines.join("\n")).is_err(), "{line} is not needed");
    }
}

#[test]
fn a_proof_fails_with_any_line_missing() {
    for (start, threads) in [(5, 1), (6, 2), (8, 1), (11, 3)] {
        assert_every_line_is_needed(&crate::with_threads(threads, || proof_for(start)));
    }
}

#[test]
fn a_proof_fails_with_any_nimber_altered() {
    let text = proof_for(5);
    for (index, line) in text.lines().enumerate().skip(2) {
        let (land, nimber) = line.split_once(' ').unwrap();
        for wrong in ["0", "1", "2", "3", "200"]
            .into_iter()
            .filter(|&wrong| wrong != nimber)
        {
            let mut lines: Vec<_> = text.lines().collect();
            let altered = format!("{land} {wrong}");
            lines[index] = &altered;
            assert!(
                matches!(verify(&lines.join("\n")), Err(Error::Check(_))),
                "{altered}"
            );
        }
    }
}

#[test]
fn a_false_claim_or_a_false_extra_line_fails() {
    for text in [
        TWO_SPOTS.replace("second", "first"),
        TWO_SPOTS.replace("winner second", "nimber 1"),
        TWO_SPOTS.replace("claim 0*2", "claim 0*3"),
        format!("{TWO_SPOTS}0*2 1\n"),
        format!("{TWO_SPOTS}0*3 0\n"),
        format!("{TWO_SPOTS}! 1\n"),
        format!("{TWO_SPOTS}0+1 0\n"),
    ] {
        assert!(matches!(verify(&text), Err(Error::Check(_))), "{text}");
    }
}

#[test]
fn a_proof_of_another_version_is_refused_as_such() {
    let refusal = verify(&TWO_SPOTS.replace("proof 1", "proof 3")).unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("line 1: this ralo reads proofs of version 1 and 2, not 3")
    );
}

#[test]
fn a_database_with_a_wrong_nimber_yields_no_false_proof() {
    let control = Control::default();
    let mut refused = 0;
    for line in proof_for(5).lines().skip(2).chain(["0*5 1"]) {
        let (land, nimber) = line.split_once(' ').unwrap();
        let wrong = format!("{land} {}", nimber.parse::<u32>().unwrap() ^ 1);
        // One that is plainly wrong does not even get read.
        let Ok(database) = read_nimbers(&Source::decode("d", wrong.as_bytes()), &control) else {
            continue;
        };
        let mut solver = Solver::new(&control).with_database(&database).unwrap();
        let refusal = solver.prove_nimber(&position(land)).unwrap_err();
        assert!(
            refusal.to_string().contains("the database is wrong"),
            "{wrong}: {refusal}"
        );
        // The wrong nimber may play no part in this one, and then the proof is a true one.
        match solver.prove(&spots(5)) {
            Ok(proof) => assert_eq!(
                verify(&text_of(&proof)).unwrap().claim(),
                Claim::Winner(Winner::First)
            ),
            Err(error) => refused += usize::from(matches!(error, Error::Check(_))),
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_proof_is_no_longer_for_a_large_database() {
    crate::with_threads(1, || {
        let control = Control::default();
        let mut solver = Solver::new(&control);
        solver.solve(&spots(13)).unwrap();
        let database = solver.database();
        for start in 5..=8 {
            let size = |mut solver: Solver| solver.prove(&spots(start)).unwrap().size();
            let helped = size(Solver::new(&control).with_database(&database).unwrap());
            assert!(helped <= size(Solver::new(&control)), "{start}");
        }
    });
}

/// The larger start needs searches that are too long for a thread to make alone.
#[test]
fn a_bare_true_nimber_in_a_database_is_proved_afresh() {
    for (start, threads) in [(7, 2), (19, 1), (19, 2)] {
        let (control, line) = (Control::default(), format!("0*{start} 0"));
        let database = read_nimbers(&Source::decode("d", line.as_bytes()), &control).unwrap();
        let prove = || {
            Solver::new(&control)
                .with_database(&database)?
                .prove(&spots(start))
        };
        verify(&text_of(&crate::with_threads(threads, prove).unwrap())).unwrap();
    }
}

#[test]
fn a_proof_holds_and_has_no_spare_line_when_there_is_no_room_to_keep_its_steps() {
    let prove = || Solver::new(&Control::default().with_max_memory(300_000)).prove(&spots(11));
    assert_every_line_is_needed(&text_of(&crate::with_threads(1, prove).unwrap()));
}

/// Moves in these make regions with more letters and pendants than the search has tables for.
#[test]
fn lands_with_pendants_on_a_crowded_region_have_proofs_on_any_number_of_threads() {
    let lands = [
        "1ABCDEF1G|0.A|1B|CDEF|22G",
        "0.ABCDEFGH|2A|12B|22C|DEFGH",
        "ABCDEFGHI|1A|0.B|2CD|EFGHI",
    ];
    for (land, threads) in lands.into_iter().zip([1, 2, 5]) {
        let prove = || Solver::new(&Control::default()).prove_nimber(&crate::position(land));
        verify(&text_of(&crate::with_threads(threads, prove).unwrap())).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_position_has_proofs_that_survive_a_file(start in played(3..=7, 0..=13)) {
        let mut solver = Solver::new(&Control::default());
        for proof in [solver.prove(&start)?, solver.prove_nimber(&start)?] {
            prop_assert_eq!(verify(&text_of(&proof))?, proof);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mangled_proof_passes_only_if_it_is_still_true(text in mangled(TWO_SPOTS.to_owned())) {
        if let Ok(proof) = verify(&text) {
            let mut solver = Solver::new(&Control::default());
            prop_assert_eq!(proof.claim(), Claim::Winner(solver.solve(proof.position())?.winner));
            for (land, nimber) in proof.couples() {
                prop_assert_eq!(solver.nimber(land)?, nimber);
            }
        }
    }
}
