//! Proof numbers, and how those of a couple fit in half a word.
//!
//! A couple must never be given the numbers of another heap. Its smaller heaps are among its options,
//! so its numbers would feed on themselves and grow without end.

use super::NIMBERS;

/// How many heaps have a place of their own in a record. Larger ones displace them.
pub(super) const KEPT_HEAPS: u8 = 8;

/// A number keeps the bits of its float from this one up, which is to within a 256th.
const SHIFT: u32 = 15;
const BITS: u32 = 15;
const MASK: u32 = (1 << BITS) - 1;
/// Those bits for 2 to the power -20, from which they are counted.
const LEAST: u32 = (127 - 20) << (23 - SHIFT);
const _: () = assert!((NIMBERS / KEPT_HEAPS) as u32 <= 1 << (u32::BITS - 2 * BITS));

/// Estimates of the work left to prove a couple won, and to prove it lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProofNumbers {
    pub win: f32,
    pub loss: f32,
}

impl ProofNumbers {
    pub const UNLIMITED: Self = Self {
        win: f32::INFINITY,
        loss: f32::INFINITY,
    };

    /// It is never 0. Numbers are rounded up, so one that has reached its limit stays there.
    pub(super) fn pack(self, heap: u8) -> u32 {
        let code = |number: f32| {
            let bits = number.to_bits().div_ceil(1 << SHIFT);
            bits.saturating_sub(LEAST).clamp(1, MASK)
        };
        (u32::from(heap / KEPT_HEAPS) << BITS | code(self.loss)) << BITS | code(self.win)
    }

    /// What was packed, if that was for this heap.
    #[inline]
    pub(super) fn unpack(packed: u32, heap: u8) -> Option<Self> {
        let number = |code: u32| f32::from_bits(((code & MASK) + LEAST) << SHIFT);
        (packed != 0 && packed >> (2 * BITS) == u32::from(heap / KEPT_HEAPS)).then(|| Self {
            win: number(packed),
            loss: number(packed >> BITS),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{TranspositionTable, hash};
    use super::*;

    #[test]
    fn a_couple_gets_back_its_own_numbers_and_never_those_of_another_heap() {
        let table = TranspositionTable::new(1e6, false);
        for heap in 0..NIMBERS {
            let key = [heap.into()];
            let record = table.insert(&key, hash(&key)).unwrap();
            let (win, loss) = (
                0.026 * 9f32.powi(heap.into()),
                1e30 / 9f32.powi(heap.into()),
            );
            table.set_numbers(record, heap, ProofNumbers { win, loss });
            let known = (0..NIMBERS).filter(|&other| table.numbers(record, other).is_some());
            assert_eq!(Vec::from_iter(known), [heap]);
            // Its neighbour in the word leaves it alone.
            table.set_numbers(record, heap ^ 1, ProofNumbers::UNLIMITED);
            let stored = table.numbers(record, heap).unwrap();
            for (stored, given) in [(stored.win, win), (stored.loss, loss)] {
                assert!((given..given * 1.004).contains(&stored), "{given} {stored}");
            }
        }
    }
}
