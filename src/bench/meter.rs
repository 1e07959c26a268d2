//! The time and the allocations that a piece of work takes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// The system's allocator, with a count for each thread.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count() {
    ALLOCATIONS.set(ALLOCATIONS.get() + 1);
}

// SAFETY: each call goes to the system's allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count();
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count();
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count();
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub time: Duration,
    pub allocations: u64,
}

pub struct Meter(Instant, u64);

impl Meter {
    pub fn start() -> Self {
        Self(Instant::now(), ALLOCATIONS.get())
    }

    pub fn read(&self) -> Cost {
        Cost { time: self.0.elapsed(), allocations: ALLOCATIONS.get() - self.1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_allocations() {
        let meter = Meter::start();
        assert_eq!(meter.read().allocations, 0);
        std::hint::black_box(Box::new(1));
        assert_eq!(meter.read().allocations, 1);
    }
}
