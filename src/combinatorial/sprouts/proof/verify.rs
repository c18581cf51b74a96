//! The check of a proof of normal play, which makes moves and looks things up but never searches.
//! [`obligation`](super::obligation) gives the argument.

use super::index::LandIndex;
use super::obligation::{Obligations, PlainMoves};
use crate::combinatorial::sprouts::position::Position;
use crate::{Control, Error, Result};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(super) fn verify(
    claim: Obligations,
    couples: &[(Position, u8)],
    control: &Control,
) -> Result<()> {
    let index = LandIndex::of(&PlainMoves, couples);
    let check = |obligations: Obligations, subject: &dyn Fn() -> String| {
        for obligation in obligations.iter() {
            control.check()?;
            if obligation
                .evidence(&PlainMoves, &[&index], |_| true)?
                .is_none()
            {
                let why = format!("nothing in it shows that {obligation}");
                return Err(failure(&subject(), &why));
            }
        }
        Ok(())
    };
    check_each(couples, control, |(position, nimber)| {
        let subject = || format!("the couple '{position} {nimber}'");
        let land = position.only_land();
        let land = land.ok_or_else(|| failure(&subject(), "that is not one land"))?;
        check(
            Obligations::of_couple(&PlainMoves, land, *nimber)?,
            &subject,
        )
    })?;
    check(claim, &|| "its claim".to_owned())
}

/// Checks lines on every thread, and fails as the first bad one does.
pub(super) fn check_each<T: Sync>(
    lines: &[T],
    control: &Control,
    check: impl Fn(&T) -> Result<()> + Sync,
) -> Result<()> {
    let (done, total) = (AtomicU64::new(0), Some(lines.len() as u64));
    let check = |line| {
        control.advance("checking the proof", done.fetch_add(1, Relaxed), total)?;
        check(line)
    };
    // The costly lines come first, so short runs are needed to share the work evenly.
    let lines = lines.par_iter().with_max_len(16);
    let gap = lines.find_map_first(|line| check(line).err());
    gap.map_or(Ok(()), Err)
}

pub(super) fn failure(subject: &str, why: &str) -> Error {
    Error::Check(format!("the proof fails at {subject}: {why}"))
}
