//! What a frame has asked of the graphics card.

use std::cell::Cell;

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub draw_calls: u32,
    /// A hash of all that was drawn. Two frames with the same one look the same.
    pub look: u64,
}

thread_local! {
    static TALLY: Cell<Tally> = Cell::default();
}

impl Tally {
    /// What has been drawn since this was last called.
    pub fn take() -> Self {
        TALLY.take()
    }

    pub(super) fn count_draw() {
        TALLY.set(Self { draw_calls: TALLY.get().draw_calls + 1, ..TALLY.get() });
    }

    pub(super) fn note(numbers: &[f32]) {
        let look = xxh3_64_with_seed(bytemuck::cast_slice(numbers), TALLY.get().look);
        TALLY.set(Self { look, ..TALLY.get() });
    }
}
