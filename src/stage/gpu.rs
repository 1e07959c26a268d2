//! Things on the graphics card, each freed when it is dropped.

use image::RgbaImage;
use macroquad::miniquad::*;

pub fn with_gpu<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: only the window's thread gets here, and no `work` calls back into macroquad or
    // into this function, so the context is not borrowed twice.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

pub fn draw(gpu: &mut dyn RenderingBackend, indices: std::ops::Range<i32>, instances: i32) {
    super::DrawStats::count_draw();
    gpu.draw(indices.start, indices.end - indices.start, instances);
}

/// Mixes by the source's alpha, and leaves the frame opaque so that a page never shows through.
pub fn blending() -> PipelineParams {
    let source = BlendFactor::Value(BlendValue::SourceAlpha);
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    PipelineParams {
        color_blend: Some(BlendState::new(Equation::Add, source, rest)),
        alpha_blend: Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        ..PipelineParams::default()
    }
}

pub fn shader(sources: [&str; 2], images: &[&str], uniforms: &[(&str, UniformType)]) -> ShaderId {
    let uniforms = uniforms.iter().map(|(name, kind)| UniformDesc::new(name, *kind)).collect();
    let images = images.iter().map(ToString::to_string).collect();
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    let source = ShaderSource::Glsl { vertex: sources[0], fragment: sources[1] };
    with_gpu(|gpu| gpu.new_shader(source, meta)).expect("the built-in shaders compile")
}

pub struct Texture {
    pub(super) id: TextureId,
    pub(super) size: [u32; 2],
}

impl Texture {
    /// A texture that repeats. WebGL 1 needs each side to be a power of two.
    pub fn tiling(image: &RgbaImage) -> Self {
        let (width, height) = image.dimensions();
        assert!(width.is_power_of_two() && height.is_power_of_two());
        let params =
            TextureParams { width, height, wrap: TextureWrap::Repeat, ..TextureParams::default() };
        let id = with_gpu(|gpu| {
            let id = gpu.new_texture_from_data_and_format(image, params);
            gpu.texture_generate_mipmaps(id);
            gpu.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Linear);
            id
        });
        Self { id, size: [width, height] }
    }

    pub(super) fn blank([width, height]: [u32; 2], format: TextureFormat) -> Self {
        let filter =
            if format == TextureFormat::Depth { FilterMode::Nearest } else { FilterMode::Linear };
        let params = TextureParams {
            width,
            height,
            format,
            min_filter: filter,
            mag_filter: filter,
            ..TextureParams::default()
        };
        Self { id: with_gpu(|gpu| gpu.new_render_texture(params)), size: [width, height] }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        with_gpu(|gpu| gpu.delete_texture(self.id));
    }
}

/// A texture to draw into, with depth.
pub struct Canvas {
    pub(super) pass: RenderPass,
    pub(super) color: TextureId,
    pub(super) depth: TextureId,
    pub(super) size: [u32; 2],
}

impl Canvas {
    pub(super) fn new(size: [u32; 2]) -> Self {
        // These need no `Drop` of their own: deleting the pass deletes them.
        let [color, depth] = [TextureFormat::RGBA8, TextureFormat::Depth]
            .map(|format| std::mem::ManuallyDrop::new(Texture::blank(size, format)).id);
        Self { pass: with_gpu(|gpu| gpu.new_render_pass(color, Some(depth))), color, depth, size }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        with_gpu(|gpu| gpu.delete_render_pass(self.pass));
    }
}

pub struct Buffer {
    pub id: BufferId,
    bytes: usize,
}

impl Buffer {
    pub fn fixed<T>(kind: BufferType, items: &[T]) -> Self {
        let id = with_gpu(|gpu| {
            gpu.new_buffer(kind, BufferUsage::Immutable, BufferSource::slice(items))
        });
        Self { id, bytes: size_of_val(items) }
    }

    /// Vertex data that changes in every frame.
    pub fn streaming(bytes: usize) -> Self {
        let source = BufferSource::empty::<u8>(bytes);
        let id =
            with_gpu(|gpu| gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source));
        Self { id, bytes }
    }

    pub fn upload<T>(&mut self, items: &[T]) {
        if size_of_val(items) > self.bytes {
            *self = Self::streaming(size_of_val(items).next_power_of_two());
        }
        with_gpu(|gpu| gpu.buffer_update(self.id, BufferSource::slice(items)));
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        with_gpu(|gpu| gpu.delete_buffer(self.id));
    }
}
