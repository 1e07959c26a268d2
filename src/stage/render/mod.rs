//! The instanced 3D renderer: hemisphere light and sun, gloss, soft shadows, fog and textures.

mod pipelines;
mod quality;
mod scene;

use image::{Rgba, RgbaImage};
use macroquad::math::{Mat4, Vec2, Vec3};
use macroquad::miniquad::{
    BufferType, PassAction, RenderPass, RenderingBackend, UniformsSource, gl, window,
};

use self::pipelines::{ModelUniforms, Pipelines};
pub use self::quality::{Governor, Quality};
use self::scene::Batch;
pub use self::scene::{Instance, Lighting, Model, Scene, Surface};
use super::camera::Camera;
pub use super::gpu::Canvas;
use super::gpu::{Buffer, Texture, draw, with_gpu};
use super::paint::Painter;
use super::{DrawStats, ui};

/// assets/shaders/model.frag has the same number.
const SHADOW_TEXELS: u32 = 1024;
const CLEAR_DEPTH: PassAction = PassAction::Clear { color: None, depth: Some(1.0), stencil: None };

pub struct Renderer {
    pub quality: Quality,
    /// The target for scenes below the highest quality. It has no antialiasing.
    plain: Option<Canvas>,
    has_drawn: bool,
    pipelines: Pipelines,
    shadow_map: Canvas,
    white: Texture,
    sky_corners: Buffer,
    sky_indices: Buffer,
}

/// A render target (a pass, or the window), with its height and its pixels per interface unit.
#[derive(Clone, Copy)]
struct Output {
    pass: Option<RenderPass>,
    height: f32,
    scale: f32,
    quality: Quality,
}

impl Renderer {
    pub(super) fn new() -> Self {
        let corners: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        Self {
            quality: Quality::High,
            plain: None,
            has_drawn: false,
            pipelines: Pipelines::new(),
            shadow_map: Canvas::new([SHADOW_TEXELS; 2]),
            white: Texture::tiling(&RgbaImage::from_pixel(1, 1, Rgba([255; 4]))),
            sky_corners: Buffer::fixed(BufferType::VertexBuffer, &corners),
            sky_indices: Buffer::fixed(BufferType::IndexBuffer, &[0_u16, 1, 2, 0, 2, 3]),
        }
    }

    /// Draws the scene into each camera's part of the window, under all that is painted flat.
    pub fn draw(&mut self, scene: &mut Scene, cameras: &[Camera]) {
        let (window, quality) = (Vec2::from(window::screen_size()).max(Vec2::ONE), self.quality);
        let size = (window / if quality == Quality::Low { 2.0 } else { 1.0 }).ceil();
        self.plain
            .take_if(|plain| quality == Quality::High || plain.size != size.as_uvec2().to_array());
        let pass = (quality != Quality::High)
            .then(|| self.plain.get_or_insert_with(|| Canvas::new(size.as_uvec2().into())).pass);
        let scale = ui::pixels_per_unit() * size.y / window.y;
        self.has_drawn = true;
        self.draw_to(Output { pass, height: size.y, scale, quality }, scene, cameras);
    }

    /// Puts this frame's scenes under its flat painting. Returns whether there were any.
    pub fn end_frame(&mut self, paint: &mut Painter) -> bool {
        self.plain.iter().filter(|_| self.has_drawn).for_each(|plain| paint.underlay(plain));
        std::mem::take(&mut self.has_drawn)
    }

    /// A still image of the scene, with the size of the camera's area in pixels. Show it smaller,
    /// which smooths its edges.
    pub fn photograph(&mut self, scene: &mut Scene, camera: Camera) -> Canvas {
        let canvas = Canvas::new([camera.area.w as u32, camera.area.h as u32]);
        self.draw_to(
            Output {
                pass: Some(canvas.pass),
                height: camera.area.h,
                scale: 1.0,
                quality: Quality::High,
            },
            scene,
            &[camera],
        );
        canvas
    }

    fn draw_to(&self, output: Output, scene: &mut Scene, cameras: &[Camera]) {
        for batch in scene.batches.iter_mut().filter(|batch| !batch.instances.is_empty()) {
            batch.instance_buffer.upload(&batch.instances);
            DrawStats::note(batch.instances.as_flattened().as_flattened());
        }
        let sun_projection = sun_projection(&scene.lighting);
        with_gpu(|gpu| {
            if output.quality != Quality::Low {
                gpu.begin_pass(Some(self.shadow_map.pass), CLEAR_DEPTH);
                gpu.apply_pipeline(&self.pipelines.shadow);
                gpu.apply_uniforms(UniformsSource::table(&sun_projection));
                self.draw_batches(gpu, scene, Surface::Solid);
                gpu.end_render_pass();
            }
            gpu.begin_pass(output.pass, CLEAR_DEPTH);
            for camera in cameras {
                let [low, high] = [Vec2::ZERO, camera.area.size()]
                    .map(|corner| ((camera.area.point() + corner) * output.scale).round());
                gpu.apply_viewport(
                    low.x as i32,
                    (output.height - high.y) as i32,
                    (high.x - low.x) as i32,
                    (high.y - low.y) as i32,
                );
                let uniforms = uniforms(&scene.lighting, camera, sun_projection, output.quality);
                DrawStats::note(uniforms.view_projection.as_ref());
                self.draw_view(gpu, scene, &uniforms);
            }
            gpu.end_render_pass();
        });
    }

    fn draw_view(&self, gpu: &mut dyn RenderingBackend, scene: &Scene, uniforms: &ModelUniforms) {
        gpu.apply_pipeline(&self.pipelines.solid);
        gpu.apply_uniforms(UniformsSource::table(uniforms));
        self.draw_batches(gpu, scene, Surface::Solid);
        self.draw_batches(gpu, scene, Surface::Ground);

        if scene.has_sky {
            gpu.apply_pipeline(&self.pipelines.sky);
            gpu.apply_bindings_from_slice(&[self.sky_corners.id], self.sky_indices.id, &[]);
            gpu.apply_uniforms(UniformsSource::table(&[
                scene.lighting.horizon,
                scene.lighting.zenith,
            ]));
            draw(gpu, 0..6, 1);
        }

        gpu.apply_pipeline(&self.pipelines.glass);
        gpu.apply_uniforms(UniformsSource::table(uniforms));
        // SAFETY: a GL context is current, and the mask is put back for miniquad.
        let write_depth = |is_on: bool| unsafe { gl::glDepthMask(is_on.into()) };
        write_depth(false);
        self.draw_batches(gpu, scene, Surface::Glass);
        write_depth(true);
    }

    fn draw_batches(&self, gpu: &mut dyn RenderingBackend, scene: &Scene, surface: Surface) {
        let is_drawn = |batch: &&Batch| batch.surface == surface && !batch.instances.is_empty();
        for batch in scene.batches.iter().filter(is_drawn) {
            let images = [batch.texture.as_ref().unwrap_or(&self.white).id, self.shadow_map.depth];
            gpu.apply_bindings_from_slice(
                &[batch.vertices.id, batch.instance_buffer.id],
                batch.indices.id,
                &images,
            );
            draw(gpu, 0..batch.index_count, batch.instances.len() as i32);
        }
    }
}

fn sun_projection(lighting: &Lighting) -> Mat4 {
    let (toward, radius) = (lighting.sun_direction.normalize(), lighting.shadow_radius);
    let view = Mat4::look_to_rh(lighting.shadow_centre, -toward, toward.any_orthonormal_vector());
    Mat4::orthographic_rh_gl(-radius, radius, -radius, radius, -1.5 * radius, 1.5 * radius) * view
}

fn uniforms(
    lighting: &Lighting,
    camera: &Camera,
    sun_projection: Mat4,
    quality: Quality,
) -> ModelUniforms {
    let with = |vector: Vec3, last: f32| vector.extend(last).to_array();
    let light = [
        with(
            lighting.sun_direction.normalize(),
            2.0 * lighting.shadow_radius / SHADOW_TEXELS as f32,
        ),
        with(camera.eye, f32::from(quality as u8)),
        with(lighting.sun, 0.0),
        with(lighting.sky, lighting.fog[0]),
        with(lighting.ground, lighting.fog[1]),
        lighting.horizon.into(),
    ];
    ModelUniforms { view_projection: camera.view_projection(), sun_projection, light }
}
