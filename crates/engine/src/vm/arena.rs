//! An allocator whose addresses depend only on what was asked of it before.
//!
//! Luau orders the keys of a table by the low 32 bits of their addresses, and `tostring` shows all
//! 64. So each VM has a lane of 4 GiB, and its seed picks the lane. If another VM is in that lane,
//! the next is taken, which keeps the order and changes only what `tostring` shows.

use std::{collections::BTreeMap, ptr::NonNull};

use super::pages::{self, GRANULE};

const LANE: u64 = 1 << 32;
/// From 32 TiB to 64 TiB, which systems and mimalloc leave alone.
const LANES: std::ops::Range<u64> = 0x2000..0x4000;
/// For systems that give a process only 512 GiB of addresses.
const LOW_LANES: std::ops::Range<u64> = 0x08..0x50;
const LANES_TRIED: usize = 256;

const CHUNK: usize = 4 << 20;
/// A larger block has a mapping of its own, which goes back to the system when it is freed.
const LARGEST_SHARED: usize = CHUNK / 2;
/// Luau serves smaller objects itself, from pages.
const SMALLEST: usize = 1024;

pub struct Arena {
    /// The lane's first address that has never been handed out.
    frontier: usize,
    /// The unused end of the newest chunk.
    spare: (NonNull<u8>, usize),
    /// Each mapping with its length. The first one holds the lane.
    mappings: Vec<(NonNull<u8>, usize)>,
    /// By size. The larger ones are no longer mapped.
    freed: BTreeMap<usize, Vec<NonNull<u8>>>,
}

/// Four sizes to each doubling.
pub fn size_class(size: usize) -> usize {
    let size = size.max(SMALLEST);
    size.next_multiple_of(1 << (size.ilog2() - 2))
}

impl Arena {
    pub fn new(seed: u64) -> Option<Self> {
        let from_seed = |lanes: std::ops::Range<u64>| {
            let first = seed % (lanes.end - lanes.start);
            lanes.cycle().skip(first as usize).take(LANES_TRIED)
        };
        let lanes = from_seed(LANES).chain(from_seed(LOW_LANES));
        let addresses = lanes.filter_map(|lane| usize::try_from(lane * LANE).ok());
        let first = addresses.chain([0]).find_map(|it| pages::map(it, CHUNK))?;
        Some(Self {
            frontier: first.addr().get() + CHUNK,
            spare: (first, CHUNK),
            mappings: vec![(first, CHUNK)],
            freed: BTreeMap::new(),
        })
    }

    pub fn holds(&self, address: usize) -> bool {
        let mut mappings = self.mappings.iter();
        mappings.any(|(start, length)| address.wrapping_sub(start.addr().get()) < *length)
    }

    /// `size` is a [`size_class`].
    pub fn allocate(&mut self, size: usize) -> Option<NonNull<u8>> {
        let reused = self.freed.get_mut(&size).and_then(Vec::pop);
        if size > LARGEST_SHARED {
            return self.map(reused, size);
        }
        if reused.is_some() {
            return reused;
        }
        if self.spare.1 < size {
            self.spare = (self.map(None, CHUNK)?, CHUNK);
        }
        let (block, left) = self.spare;
        // SAFETY: the chunk has at least `size` bytes left.
        self.spare = (unsafe { block.add(size) }, left - size);
        Some(block)
    }

    /// # Safety
    /// `block` must come from [`Arena::allocate`] with this size, and be no longer in use.
    pub unsafe fn free(&mut self, block: NonNull<u8>, size: usize) {
        if size > LARGEST_SHARED {
            self.mappings.retain(|(start, _)| *start != block);
            // SAFETY: a block of this size is one whole mapping.
            unsafe { pages::unmap(block, size) };
        }
        self.freed.entry(size).or_default().push(block);
    }

    fn map(&mut self, at: Option<NonNull<u8>>, length: usize) -> Option<NonNull<u8>> {
        debug_assert!(length.is_multiple_of(GRANULE));
        let address = at.map_or(self.frontier, |it| it.addr().get());
        let start = pages::map(address, length).or_else(|| pages::map(0, length))?;
        if at.is_none() {
            self.frontier += length;
        }
        self.mappings.push((start, length));
        Some(start)
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // The lane is given up last, so that its next user finds all of it free.
        for (start, length) in self.mappings.drain(..).rev() {
            // SAFETY: each is one whole mapping, and the VM that used them is closed.
            unsafe { pages::unmap(start, length) };
        }
    }
}
