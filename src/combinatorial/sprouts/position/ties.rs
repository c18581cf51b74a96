//! Counts through every way to break the ties in a spelling, as a mixed-radix counter.

use super::Land;

/// No more ways to break the ties in one land are tried than this.
const MOST_CHOICES: usize = 1 << 12;

/// Every string that `spell` gives, least first, as it breaks the ties of `speller` in each way.
pub(crate) fn try_all<S>(
    speller: &mut S,
    ties: impl Fn(&mut S) -> &mut Ties,
    spell: impl Fn(&mut S) -> Land,
) -> Vec<Land> {
    // Each with the choices that first gave it.
    let mut found: Vec<(Land, Vec<usize>)> = Vec::new();
    ties(speller).exhaustive = true;
    for _ in 0..MOST_CHOICES {
        let (spelling, ties) = (spell(speller), ties(speller));
        match found.binary_search_by(|other| other.0.cmp(&spelling)) {
            Ok(place) => ties.skip_mirror_images(&found[place].1),
            Err(place) => found.insert(place, (spelling, ties.choices())),
        }
        if !ties.advance() {
            break;
        }
    }
    ties(speller).reset();
    found.into_iter().map(|found| found.0).collect()
}

#[derive(Default)]
pub(crate) struct Ties {
    /// Whether ties are being tried at all.
    pub exhaustive: bool,
    /// The choice made at each tie so far, and how many there were.
    digits: Vec<(usize, usize)>,
    next: usize,
}

impl Ties {
    /// Which of `choices` to take at the next tie, on this run.
    pub fn choose(&mut self, choices: usize) -> usize {
        if self.next == self.digits.len() {
            self.digits.push((0, choices));
        }
        self.next += 1;
        self.digits[self.next - 1].0
    }

    /// The choices of this run.
    fn choices(&self) -> Vec<usize> {
        self.digits.iter().map(|digit| digit.0).collect()
    }

    /// Call this when a run gives what an `earlier` one gave. The first choice in which they differ
    /// is then a symmetry, so all that can follow it has been seen.
    fn skip_mirror_images(&mut self, earlier: &[usize]) {
        let mut pairs = self.digits.iter().zip(earlier);
        if let Some(digit) = pairs.position(|(digit, &earlier)| digit.0 != earlier) {
            self.digits.truncate(digit + 1);
        }
    }

    /// Sets up the next run, if there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((choice, choices)) = self.digits.pop() {
            if choice + 1 < choices {
                self.digits.push((choice + 1, choices));
                return true;
            }
        }
        false
    }

    fn reset(&mut self) {
        self.exhaustive = false;
        self.digits.clear();
    }
}
