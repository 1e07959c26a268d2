//! What a frame has asked of the graphics card.

use std::cell::Cell;

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Default)]
pub struct DrawStats {
    pub draw_calls: u32,
    /// A hash of all that was drawn. Two frames with the same one look the same.
    pub look: u64,
}

thread_local! {
    static STATS: Cell<DrawStats> = Cell::default();
}

impl DrawStats {
    /// What has been drawn since this was last called.
    pub fn take() -> Self {
        STATS.take()
    }

    pub(super) fn count_draw() {
        STATS.set(Self { draw_calls: STATS.get().draw_calls + 1, ..STATS.get() });
    }

    pub(super) fn note(numbers: &[f32]) {
        let look = xxh3_64_with_seed(bytemuck::cast_slice(numbers), STATS.get().look);
        STATS.set(Self { look, ..STATS.get() });
    }
}
