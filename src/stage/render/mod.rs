//! The instanced 3D renderer: hemisphere light and sun, gloss, soft shadows, fog and textures.

mod passes;
mod pipelines;
mod quality;
mod scene;

use macroquad::math::Vec2;
use macroquad::miniquad::{FilterMode, window};

use self::passes::{Output, Passes};
pub use self::quality::{Governor, Quality};
pub use self::scene::{Glow, Instance, Lighting, Model, Scene, Surface};
use super::camera::Camera;
pub use super::gpu::Canvas;
use super::gpu::{self, with_gpu};
use super::ui;

pub struct Renderer {
    quality: Quality,
    is_window_smooth: bool,
    /// Set while nobody can see the window.
    pub is_hidden: bool,
    /// The target for scenes that need fewer pixels or samples than the window has.
    plain: Option<Canvas>,
    has_drawn: bool,
    passes: Passes,
}

impl Renderer {
    pub(super) fn new() -> Self {
        Self {
            quality: Quality::High,
            is_window_smooth: true,
            is_hidden: false,
            plain: None,
            has_drawn: false,
            passes: Passes::new(),
        }
    }

    /// Call it before anything of the frame is drawn.
    pub fn begin_frame(&mut self, quality: Quality) {
        self.quality = quality;
        self.is_window_smooth = gpu::begin_frame(quality.has_smooth_edges());
        self.passes.begin_frame();
    }

    /// Draws the scene into each camera's part of the window, under all that is painted flat.
    pub fn draw(&mut self, scene: &mut Scene, cameras: &[Camera]) {
        if self.is_hidden {
            return;
        }
        let (window, quality) = (Vec2::from(window::screen_size()).max(Vec2::ONE), self.quality);
        let size = (window / if quality == Quality::Low { 2.0 } else { 1.0 }).ceil();
        let is_direct = size == window && (quality.has_smooth_edges() || !self.is_window_smooth);
        let pixels = size.as_uvec2().to_array();
        self.plain.take_if(|plain| is_direct || plain.size != pixels);
        let canvas = (!is_direct)
            .then(|| &*self.plain.get_or_insert_with(|| Canvas::new(pixels, FilterMode::Linear)));
        let scale = ui::pixels_per_unit() * size.y / window.y;
        self.has_drawn = true;
        let output = Output { canvas, height: size.y, scale, quality };
        with_gpu(|gpu| self.passes.draw(gpu, output, scene, cameras));
    }

    /// Puts this frame's scenes in the window. Returns whether there were any.
    pub fn end_frame(&mut self) -> bool {
        if let Some(plain) = self.plain.as_ref().filter(|_| self.has_drawn) {
            with_gpu(|gpu| self.passes.copy_to_window(gpu, plain));
        }
        std::mem::take(&mut self.has_drawn)
    }

    /// A still image of the scene, with the size of the camera's area in pixels. Show it smaller,
    /// which smooths its edges, and take it again if it ever [`Canvas::is_blank`].
    pub fn photograph(&mut self, scene: &mut Scene, camera: Camera) -> Canvas {
        let canvas = Canvas::new(camera.area.size().as_uvec2().into(), FilterMode::Linear);
        let (height, quality) = (camera.area.h, Quality::High);
        let output = Output { canvas: Some(&canvas), height, scale: 1.0, quality };
        with_gpu(|gpu| self.passes.draw(gpu, output, scene, &[camera]));
        canvas
    }
}
