//! What every view shares: the renderer, widgets, input and sound.

pub mod audio;
pub mod camera;
mod clock;
mod comfort;
mod draw_stats;
mod gpu;
pub mod input;
pub mod lod;
pub mod mesh;
pub mod motion;
pub mod paint;
pub mod particles;
pub mod render;
pub mod shapes;
pub mod split;
pub mod theme;
pub mod ui;

pub use clock::clock;
pub use comfort::{Comfort, InterfaceSize};
pub use draw_stats::DrawStats;
pub use gpu::Texture;

use self::audio::Audio;
use self::render::Renderer;
use self::ui::Ui;

pub struct Stage {
    pub renderer: Renderer,
    pub ui: Ui,
    pub audio: Audio,
}

impl Stage {
    /// Needs an open window.
    pub fn new() -> Self {
        Self { renderer: Renderer::new(), ui: Ui::new(), audio: Audio::open() }
    }

    /// Runs `work` with no input if `is_muted`, for what lies under a menu.
    pub fn muted_if<T>(&mut self, is_muted: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        if !is_muted {
            return work(self);
        }
        let muted = self.ui.input.muted();
        let live = std::mem::replace(&mut self.ui.input, muted);
        let result = work(self);
        self.ui.input = live;
        result
    }
}
