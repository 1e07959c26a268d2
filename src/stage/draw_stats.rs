//! What a frame has asked of the graphics card.

use std::cell::Cell;

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Default)]
pub struct DrawStats {
    pub draw_calls: u32,
    /// In all passes, the shadows' and the interface's too.
    pub triangles: u32,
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

    pub(super) fn count_draw(triangles: u32) {
        let stats = STATS.get();
        let (draw_calls, triangles) = (stats.draw_calls + 1, stats.triangles + triangles);
        STATS.set(Self { draw_calls, triangles, ..stats });
    }

    pub(super) fn note(numbers: &[impl bytemuck::Pod]) {
        let look = xxh3_64_with_seed(bytemuck::cast_slice(numbers), STATS.get().look);
        STATS.set(Self { look, ..STATS.get() });
    }
}
