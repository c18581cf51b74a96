//! The rules, and positions as users hold them: reduced, in canonical form, and with a text form.

pub(crate) mod canonical;
pub(crate) mod draft;
pub(crate) mod land;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod sieve;
pub(crate) mod ties;

use crate::{Error, Result};
use canonical::Speller;
use draft::{Exact, Simplify};
use land::{LAND_END, Lands, MOST_LIVES, REGION, Symbol};
use moves::{MoveGenerator, until_found};
use notation::Reader;
use smallvec::SmallVec;
use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;

/// A position with more moves than this could not even be listed in reasonable time.
const MOST_MOVES: f64 = 1e6;

pub(crate) type Land = Box<[Symbol]>;

// These hold buffers that are too large to make for every land.
thread_local! {
    static SPELLER: RefCell<Speller> = RefCell::default();
    static GENERATOR: RefCell<MoveGenerator> = RefCell::default();
}

/// A Sprouts position, up to everything that makes no difference to play.
///
/// It is read and written in the notation of GLOP 2 and SPOTS. Dead spots are dropped, small regions
/// are simplified and letters are renamed, so it may not be written as it was read.
///
/// ```
/// use ralo::combinatorial::sprouts::Position;
///
/// let start = Position::spots(2)?;
/// let moves: Vec<String> = start.children().iter().map(Position::to_string).collect();
/// assert_eq!(moves, ["1a1a", "0.AB|AB"]);
/// assert_eq!("BA|0.AB".parse::<Position>()?, start.children()[1]);
/// # Ok::<(), ralo::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Each in canonical form, and sorted.
    lands: SmallVec<[Land; 1]>,
}

impl Position {
    /// The start of a game with up to 200 spots.
    pub fn spots(spots: u32) -> Result<Self> {
        if spots as usize > MOST_LIVES / 3 {
            return Err(Error::invalid(format!(
                "{spots} spots is past the limit of 200; use fewer"
            )));
        }
        let land = (spots > 0).then(|| Land::from([REGION + spots as Symbol]));
        Ok(Self::from_canonical(land.into_iter().collect()))
    }

    /// The different positions that one move can leave, in a fixed order.
    pub fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        for (index, land) in self.lands.iter().enumerate() {
            for lands in moves(land) {
                let mut child = Self::of(lands.iter().map(|land| &land[..])).lands;
                let others = self.lands[..index].iter().chain(&self.lands[index + 1..]);
                child.extend(others.cloned());
                children.push(Self::from_canonical(child));
            }
        }
        children.sort_unstable();
        children.dedup();
        children
    }

    /// How many more curve ends the spots that are still in play can take.
    pub fn lives(&self) -> usize {
        self.lands().map(land::lives).sum()
    }

    /// The sum of some reduced lands, however they are spelled.
    pub(crate) fn of<'a>(lands: impl IntoIterator<Item = &'a [Symbol]>) -> Self {
        let canonical = |land| spellings(land).swap_remove(0);
        Self::from_canonical(lands.into_iter().map(canonical).collect())
    }

    /// The position as a single part, whose options are its [`children`](Self::children). No other
    /// part begins as this does, so the search knows nothing of it but what the children show.
    pub(crate) fn root(&self) -> Lands {
        let mut root = Lands::default();
        root.symbols.push(LAND_END);
        for land in self.lands() {
            root.symbols.extend(land.iter().chain([&LAND_END]));
        }
        root.close();
        root
    }

    pub(crate) fn is_root(part: &[Symbol]) -> bool {
        part[0] == LAND_END
    }

    /// The position that a part is the [`root`](Self::root) of, if any.
    pub(crate) fn from_root(part: &[Symbol]) -> Option<Self> {
        let lands = land::split(part.strip_prefix(&[LAND_END])?);
        Some(Self::from_canonical(lands.map(Land::from).collect()))
    }

    fn from_canonical(mut lands: SmallVec<[Land; 1]>) -> Self {
        lands.sort_unstable_by(|one, other| other.cmp(one));
        Self { lands }
    }

    /// The land, if there is just one.
    pub(crate) fn only_land(&self) -> Option<&[Symbol]> {
        self.lands().next().filter(|_| self.lands.len() == 1)
    }

    pub(crate) fn lands(&self) -> impl ExactSizeIterator<Item = &[Symbol]> + Clone {
        self.lands.iter().map(|land| &land[..])
    }
}

/// The lands that each move in `land` leaves, without plain repeats.
pub(crate) fn moves(land: &[Symbol]) -> Vec<Vec<Land>> {
    let mut moves: Vec<Vec<Land>> = Vec::new();
    find_move(land, |left| {
        moves.push(left.iter().map(Land::from).collect());
        None::<()>
    });
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// The first answer that `test` gives, when shown the lands that each move in `land` leaves.
pub(crate) fn find_move<T>(land: &[Symbol], test: impl FnMut(&Lands) -> Option<T>) -> Option<T> {
    find_admitted_move(land, Exact, test)
}

/// The same, among the moves that `simplify` admits.
pub(crate) fn find_admitted_move<T>(
    land: &[Symbol],
    mut simplify: impl Simplify,
    test: impl FnMut(&Lands) -> Option<T>,
) -> Option<T> {
    let mut found = None;
    let _ = GENERATOR.with_borrow_mut(|generator| {
        generator.for_each(land, &mut simplify, &mut until_found(&mut found, test))
    });
    found
}

/// Every string that a move can give for this land, the canonical one first.
pub(crate) fn spellings(land: &[Symbol]) -> Vec<Land> {
    SPELLER.with_borrow_mut(|speller| speller.spellings(land))
}

/// Whether two strings spell the same land.
pub(crate) fn same(one: &[Symbol], other: &[Symbol]) -> bool {
    one.len() == other.len() && one[0] == other[0] && spellings(one)[0] == spellings(other)[0]
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader::new(text);
        let mut lands = Lands::default();
        SPELLER.with_borrow_mut(|speller| {
            loop {
                let more = reader.land(&mut speller.draft)?;
                speller.spell(&mut Exact);
                speller.lands.iter().for_each(|land| lands.push(land));
                if !more {
                    return Ok::<_, Error>(());
                }
            }
        })?;
        if lands.iter().map(land::breadth).sum::<f64>() > MOST_MOVES {
            let message = "the position is past the limit of a million moves; use a smaller one";
            return Err(Error::syntax(text, 0, message));
        }
        Ok(Self::of(lands.iter()))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for land in self.lands() {
            if !text.is_empty() {
                text.push('+');
            }
            notation::write(land, &mut text)?;
        }
        f.pad(if text.is_empty() { "!" } else { &text })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
