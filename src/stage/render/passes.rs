//! The draw calls for a scene: its shadows, its solid models, the sky, and its glass.

use image::{Rgba, RgbaImage};
use macroquad::math::{Mat4, Vec2, Vec3, Vec4, vec2};
use macroquad::miniquad::{
    BufferType, FilterMode, PassAction, RenderingBackend, TextureId, UniformsSource, gl,
};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Quality;
use super::pipelines::{ModelUniforms, Pipelines, Program, SHADOW_TEXELS, Shading};
use super::scene::{Batch, Lighting, Scene, Surface};
use crate::stage::DrawStats;
use crate::stage::camera::Camera;
use crate::stage::gpu::{self, Buffer, Canvas, Target, Texture};
use crate::stage::lod::Lod;

type Gpu<'a> = &'a mut dyn RenderingBackend;

/// A render target (a canvas, or the window), with its height and its pixels per interface unit.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub canvas: Option<&'a Canvas>,
    pub height: f32,
    pub scale: f32,
    pub quality: Quality,
}

pub struct Passes {
    pipelines: Pipelines,
    /// One for each scene of a frame, with a hash of what is in it. It is drawn again only if that
    /// changes.
    shadow_maps: Vec<(Canvas, u64)>,
    /// How many of them this frame has used.
    used_maps: usize,
    white: Texture,
    corners: Buffer<[f32; 2]>,
    corner_indices: Buffer<u16>,
}

impl Passes {
    pub fn new() -> Self {
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        Self {
            pipelines: Pipelines::default(),
            shadow_maps: Vec::new(),
            used_maps: 0,
            white: Texture::tiling(&RgbaImage::from_pixel(1, 1, Rgba([255; 4]))),
            corners: Buffer::new(BufferType::VertexBuffer, corners),
            corner_indices: Buffer::new(BufferType::IndexBuffer, [0, 1, 2]),
        }
    }

    pub fn begin_frame(&mut self) {
        self.shadow_maps.truncate(std::mem::take(&mut self.used_maps).max(1));
    }

    pub fn draw(&mut self, gpu: Gpu, output: Output, scene: &mut Scene, cameras: &[Camera]) {
        let Some(first) = cameras.first() else { return };
        upload(gpu, scene);
        let (pixels, radius) =
            (first.units_per_length() * output.scale, scene.lighting.shadow_radius);
        let level = Lod::level_for(pixels);
        let distance = first.eye.distance(first.target);
        let nearest = pixels * distance / (distance - radius).max(first.near);
        let shadow_taps = output.quality.shadow_taps(nearest * 2.0 * radius / SHADOW_TEXELS as f32);
        let sun_projection = sun_projection(&scene.lighting);
        let uniforms = |camera| uniforms(&scene.lighting, camera, sun_projection);
        let shadows = match shadow_taps {
            0 => self.white.id(gpu),
            _ => self.cast_shadows(gpu, scene, level.saturating_sub(1), uniforms(first)),
        };
        let pass = output.canvas.map(|canvas| canvas.target(gpu).pass);
        gpu.begin_pass(pass, PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
        for camera in cameras {
            let [low, high] = [Vec2::ZERO, camera.area.size()]
                .map(|corner| ((camera.area.point() + corner) * output.scale).round());
            let (size, from_foot) = ((high - low).as_ivec2(), output.height - high.y);
            gpu.apply_viewport(low.x as i32, from_foot as i32, size.x, size.y);
            let view = View { scene, level, shadow_taps, shadows, uniforms: uniforms(camera) };
            DrawStats::note(view.uniforms.view_projection.as_ref());
            self.draw_surface(gpu, &view, Surface::Solid);
            self.draw_surface(gpu, &view, Surface::Ground);
            if scene.has_sky {
                self.draw_sky(gpu, scene, camera);
            }
            // SAFETY: a GL context is current, and the mask is put back for miniquad.
            let write_depth = |is_on: bool| unsafe { gl::glDepthMask(is_on.into()) };
            write_depth(false);
            self.draw_surface(gpu, &view, Surface::Glass);
            write_depth(true);
        }
        gpu.end_render_pass();
    }

    pub fn copy_to_window(&mut self, gpu: Gpu, canvas: &Canvas) {
        let picture = canvas.target(gpu).color;
        gpu.begin_default_pass(PassAction::Nothing);
        self.pipelines.apply(gpu, Program::Copy);
        self.fill_view(gpu, &[picture]);
        gpu.end_render_pass();
    }

    fn cast_shadows(
        &mut self,
        gpu: Gpu,
        scene: &Scene,
        level: usize,
        uniforms: ModelUniforms,
    ) -> TextureId {
        let sun = xxh3_64(bytemuck::cast_slice(uniforms.sun_projection.as_ref()));
        let casters = (0..).zip(&scene.batches).filter(|(_, it)| it.is_drawn_as(Surface::Solid));
        let content =
            casters.clone().fold(sun ^ scene.id ^ level as u64, |hash, (index, batch)| {
                xxh3_64_with_seed(bytemuck::cast_slice(&[index, batch.uploaded]), hash)
            });
        if self.used_maps == self.shadow_maps.len() {
            self.shadow_maps.push((Canvas::new([SHADOW_TEXELS; 2], FilterMode::Nearest), 0));
        }
        let (map, drawn) = &mut self.shadow_maps[self.used_maps];
        self.used_maps += 1;
        let is_current = std::mem::replace(drawn, content) == content && !map.is_blank();
        let (Target { pass, color, .. }, white) = (map.target(gpu), self.white.id(gpu));
        if is_current {
            return color;
        }
        let far =
            PassAction::Clear { color: Some((1., 1., 1., 1.)), depth: Some(1.), stencil: None };
        gpu.begin_pass(Some(pass), far);
        self.pipelines.apply(gpu, Program::Shadow);
        gpu.apply_uniforms(UniformsSource::table(&uniforms));
        casters.for_each(|(_, batch)| draw_batch(gpu, batch, level, [white; 2], uniforms));
        gpu.end_render_pass();
        color
    }

    fn draw_surface(&mut self, gpu: Gpu, view: &View, surface: Surface) {
        let mut applied = None;
        for batch in view.scene.batches.iter().filter(|batch| batch.is_drawn_as(surface)) {
            let shading = Shading {
                is_glass: surface == Surface::Glass,
                is_textured: batch.texture.is_some(),
                is_lit: batch.is_lit,
                is_matt: batch.is_matt,
                has_fog: view.scene.lighting.fog.is_some(),
                shadow_taps: if batch.is_lit { view.shadow_taps } else { 0 },
            };
            if applied.replace(shading) != Some(shading) {
                self.pipelines.apply(gpu, Program::Model(shading));
                gpu.apply_uniforms(UniformsSource::table(&view.uniforms));
            }
            let image = batch.texture.as_ref().unwrap_or(&self.white).id(gpu);
            draw_batch(gpu, batch, view.level, [image, view.shadows], view.uniforms);
        }
    }

    fn draw_sky(&mut self, gpu: Gpu, scene: &Scene, camera: &Camera) {
        let glow = scene.glow.map_or([Vec4::ONE, Vec4::ZERO], |glow| {
            let clip = camera.view_projection() * glow.centre.extend(1.0);
            let radius = vec2(camera.area.h / camera.area.w, 1.0) * glow.radius / camera.spread;
            [Vec4::new(clip.x, clip.y, radius.x, radius.y) / clip.w, glow.color.to_vec()]
        });
        let Lighting { horizon, zenith, .. } = scene.lighting;
        self.pipelines.apply(gpu, Program::Sky);
        gpu.apply_uniforms(UniformsSource::table(&[[horizon.to_vec(), zenith.to_vec()], glow]));
        self.fill_view(gpu, &[]);
    }

    /// With one triangle that overhangs it.
    fn fill_view(&self, gpu: Gpu, images: &[TextureId]) {
        let (corners, indices) = (self.corners.id(gpu), self.corner_indices.id(gpu));
        gpu.apply_bindings_from_slice(&[corners], indices, images);
        gpu::draw(gpu, 0..3, 1);
    }
}

/// A scene through one camera.
struct View<'a> {
    scene: &'a Scene,
    level: usize,
    shadow_taps: u8,
    shadows: TextureId,
    uniforms: ModelUniforms,
}

impl Batch {
    fn is_drawn_as(&self, surface: Surface) -> bool {
        self.surface == surface && !self.instances.is_empty()
    }
}

fn upload(gpu: Gpu, scene: &mut Scene) {
    for batch in scene.batches.iter_mut().filter(|batch| !batch.instances.is_empty()) {
        let hash = xxh3_64(bytemuck::cast_slice(&batch.instances));
        DrawStats::note(&[hash]);
        if std::mem::replace(&mut batch.uploaded, hash) != hash || batch.stream.id().is_none() {
            batch.stream.upload(gpu, &batch.instances);
        }
    }
}

fn draw_batch(
    gpu: Gpu,
    batch: &Batch,
    level: usize,
    images: [TextureId; 2],
    uniforms: ModelUniforms,
) {
    let (geometry, Some(instances)) = (batch.geometry(level), batch.stream.id()) else { return };
    let (vertices, indices) = (geometry.vertices.id(gpu), geometry.indices.id(gpu));
    gpu.apply_bindings_from_slice(&[vertices, instances], indices, &images);
    let all = 0..geometry.indices.count();
    if gpu::has_instancing(gpu) {
        return gpu::draw(gpu, all, batch.instances.len() as i32);
    }
    for &placement in &batch.instances {
        gpu.apply_uniforms(UniformsSource::table(&ModelUniforms { placement, ..uniforms }));
        gpu::draw(gpu, all.clone(), 1);
    }
}

fn sun_projection(lighting: &Lighting) -> Mat4 {
    let (toward, radius) = (lighting.sun_direction.normalize(), lighting.shadow_radius);
    let view = Mat4::look_to_rh(lighting.shadow_centre, -toward, toward.any_orthonormal_vector());
    Mat4::orthographic_rh_gl(-radius, radius, -radius, radius, -1.5 * radius, 1.5 * radius) * view
}

fn uniforms(lighting: &Lighting, camera: &Camera, sun_projection: Mat4) -> ModelUniforms {
    let with = |vector: Vec3, last: f32| vector.extend(last).to_array();
    let texel = 2.0 * lighting.shadow_radius / SHADOW_TEXELS as f32;
    let [fog_start, fog_end] = lighting.fog.unwrap_or_default();
    let light = [
        with(lighting.sun_direction.normalize(), texel),
        with(camera.eye, 0.0),
        with(lighting.sun, 0.0),
        with(lighting.sky, fog_start),
        with(lighting.ground, fog_end),
        lighting.horizon.into(),
    ];
    let (view_projection, placement) = (camera.view_projection(), Default::default());
    ModelUniforms { view_projection, sun_projection, light, placement }
}
