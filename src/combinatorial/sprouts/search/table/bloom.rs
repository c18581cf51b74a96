//! A Bloom filter that threads share, with the three bits of each hash in one word.

use prefetch_index::prefetch_index;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub(super) struct BloomFilter(Vec<AtomicU64>);

impl BloomFilter {
    pub fn new(bits: usize) -> Self {
        Self((0..=bits / 64).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    pub fn insert(&self, hash: u64) {
        self.0[self.place(hash)].fetch_or(bits(hash), Relaxed);
    }

    #[inline]
    pub fn may_have(&self, hash: u64) -> bool {
        self.0[self.place(hash)].load(Relaxed) & bits(hash) == bits(hash)
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch_index(&self.0, self.place(hash));
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }
}

#[inline]
fn bits(hash: u64) -> u64 {
    1 << (hash >> 14 & 63) | 1 << (hash >> 20 & 63) | 1 << (hash >> 26 & 63)
}

#[cfg(test)]
mod tests {
    use super::super::hash;
    use super::*;

    #[test]
    fn it_has_all_that_was_put_in_and_little_else() {
        let (filter, hashes) = (BloomFilter::new(16_000), |from| {
            (from..from + 1000).map(|symbol| hash(&[symbol, 1, 2]))
        });
        hashes(0).for_each(|hash| filter.insert(hash));
        assert!(hashes(0).all(|hash| filter.may_have(hash)));
        assert!(hashes(1000).filter(|&hash| filter.may_have(hash)).count() < 30);
    }
}
