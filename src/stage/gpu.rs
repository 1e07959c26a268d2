//! Things on the graphics card, each freed when it is dropped.
//!
//! A browser's context can be replaced between two frames. So a buffer or a texture keeps its data,
//! and goes to the card again when it is next used.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use image::RgbaImage;
use macroquad::miniquad::*;

use crate::platform;

thread_local! {
    /// How often the context has been replaced. macroquad knows only the first.
    static GENERATION: Cell<u32> = const { Cell::new(0) };
    static LATER_CONTEXT: RefCell<Option<Box<dyn RenderingBackend>>> = const { RefCell::new(None) };
}

pub fn with_gpu<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    LATER_CONTEXT.with_borrow_mut(|later| match later {
        Some(context) => work(&mut **context),
        // SAFETY: only the window's thread gets here, and no `work` calls back into macroquad, so
        // the context is not borrowed twice.
        None => work(unsafe { macroquad::window::get_internal_gl() }.quad_context),
    })
}

/// For deleting a texture. miniquad remembers what is bound, and would bind a deleted one again.
fn with_nothing_bound(delete: impl FnOnce(&mut dyn RenderingBackend)) {
    with_gpu(|gpu| {
        // This only clears the bindings.
        gpu.commit_frame();
        delete(gpu);
    });
}

/// Call it before anything of a frame is drawn. Returns whether the window has smooth edges.
pub fn begin_frame(wants_smooth_edges: bool) -> bool {
    let is_smooth = platform::ask_for_smooth_edges(wants_smooth_edges);
    let generation = platform::graphics_generation();
    if GENERATION.replace(generation) != generation {
        LATER_CONTEXT.set(Some(window::new_rendering_backend()));
    }
    is_smooth
}

/// Something that belongs to one context.
pub struct Handle<T>(Cell<Option<(u32, T)>>);

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: Copy> Handle<T> {
    pub fn get(&self) -> Option<T> {
        self.0.get().filter(|(generation, _)| *generation == GENERATION.get()).map(|it| it.1)
    }

    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> T {
        let made = self.get().unwrap_or_else(make);
        self.0.set(Some((GENERATION.get(), made)));
        made
    }
}

/// OpenGL 2.1 draws one instance in a call.
pub fn has_instancing(gpu: &dyn RenderingBackend) -> bool {
    thread_local!(static ANSWER: Handle<bool> = Handle::default());
    ANSWER.with(|answer| answer.get_or_make(|| gpu.info().features.instancing))
}

pub fn draw(gpu: &mut dyn RenderingBackend, indices: Range<i32>, instances: i32) {
    let count = indices.end - indices.start;
    super::DrawStats::count_draw((count / 3 * instances) as u32);
    if has_instancing(gpu) {
        return gpu.draw(indices.start, count, instances);
    }
    // miniquad makes an instanced call even for one instance.
    let offset = indices.start as usize * size_of::<u16>();
    // SAFETY: the caller has bound a pipeline, and a buffer with these indices.
    unsafe { gl::glDrawElements(gl::GL_TRIANGLES, count, gl::GL_UNSIGNED_SHORT, offset as _) };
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

/// A pair of files in assets/shaders.
macro_rules! shader_sources {
    ($name:literal) => {
        [
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $name, ".vert")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $name, ".frag")),
        ]
    };
}
pub(super) use shader_sources;

/// `defines` goes in after each source's `#version` line.
pub fn shader(
    gpu: &mut dyn RenderingBackend,
    sources: [&str; 2],
    defines: &str,
    images: &[&str],
    uniforms: &[(&str, UniformType)],
) -> ShaderId {
    let uniforms = uniforms.iter().map(|(name, kind)| UniformDesc::new(name, *kind)).collect();
    let images = images.iter().map(ToString::to_string).collect();
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    let [vertex, fragment] = &sources.map(|it| it.replacen('\n', &format!("\n{defines}"), 1));
    let shader = gpu.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
    shader.unwrap_or_else(|error| platform::give_up_drawing(&error.to_string()))
}

pub struct Texture {
    id: Handle<TextureId>,
    image: RgbaImage,
    between_sizes: MipmapFilterMode,
}

impl Texture {
    /// A texture that repeats. WebGL 1 needs each side to be a power of two.
    pub fn tiling(image: &RgbaImage) -> Self {
        assert!(image.width().is_power_of_two() && image.height().is_power_of_two());
        Self {
            id: Handle::default(),
            image: image.clone(),
            between_sizes: MipmapFilterMode::Linear,
        }
    }

    /// Halves its cost, for one that is all about as far away, where no step between sizes shows.
    pub fn seen_from_afar(mut self) -> Self {
        self.between_sizes = MipmapFilterMode::Nearest;
        self
    }

    pub(super) fn id(&self, gpu: &mut dyn RenderingBackend) -> TextureId {
        self.id.get_or_make(|| {
            let ((width, height), wrap) = (self.image.dimensions(), TextureWrap::Repeat);
            let params = TextureParams { width, height, wrap, ..TextureParams::default() };
            let id = gpu.new_texture_from_data_and_format(&self.image, params);
            gpu.texture_generate_mipmaps(id);
            gpu.texture_set_min_filter(id, FilterMode::Linear, self.between_sizes);
            id
        })
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.id.get().inspect(|&id| with_nothing_bound(|gpu| gpu.delete_texture(id)));
    }
}

pub fn blank_texture(
    gpu: &mut dyn RenderingBackend,
    [width, height]: [u32; 2],
    filter: FilterMode,
) -> TextureId {
    let (min_filter, mag_filter) = (filter, filter);
    gpu.new_render_texture(TextureParams {
        width,
        height,
        min_filter,
        mag_filter,
        ..Default::default()
    })
}

/// A texture to draw into, with depth.
pub struct Canvas {
    target: Handle<Target>,
    filter: FilterMode,
    pub(super) size: [u32; 2],
}

#[derive(Clone, Copy)]
pub struct Target {
    pub pass: RenderPass,
    pub color: TextureId,
    depth: gl::GLuint,
}

impl Canvas {
    pub(super) fn new(size: [u32; 2], filter: FilterMode) -> Self {
        Self { target: Handle::default(), filter, size }
    }

    /// Whether it is yet to be drawn into, or its picture went with an earlier context.
    pub fn is_blank(&self) -> bool {
        self.target.get().is_none()
    }

    pub(super) fn target(&self, gpu: &mut dyn RenderingBackend) -> Target {
        self.target.get_or_make(|| {
            let color = blank_texture(gpu, self.size, self.filter);
            let (pass, mut depth) = (gpu.new_render_pass(color, None), 0);
            let [width, height] = self.size.map(|side| side as i32);
            // miniquad offers depth only as a texture, which WebGL 1 need not have.
            gpu.begin_pass(Some(pass), PassAction::Nothing);
            // SAFETY: a GL context is current, and the pass has bound its framebuffer.
            unsafe {
                use gl::*;
                glGenRenderbuffers(1, &raw mut depth);
                glBindRenderbuffer(GL_RENDERBUFFER, depth);
                glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, width, height);
                glFramebufferRenderbuffer(
                    GL_FRAMEBUFFER,
                    GL_DEPTH_ATTACHMENT,
                    GL_RENDERBUFFER,
                    depth,
                );
            }
            gpu.end_render_pass();
            Target { pass, color, depth }
        })
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        let Some(Target { pass, depth, .. }) = self.target.get() else { return };
        // This deletes its texture too.
        with_nothing_bound(|gpu| gpu.delete_render_pass(pass));
        // SAFETY: the context that made it is current.
        unsafe { gl::glDeleteRenderbuffers(1, &raw const depth) };
    }
}

/// Data that never changes.
pub struct Buffer<T> {
    id: Handle<BufferId>,
    kind: BufferType,
    items: Vec<T>,
}

impl<T> Buffer<T> {
    pub fn new(kind: BufferType, items: impl Into<Vec<T>>) -> Self {
        Self { id: Handle::default(), kind, items: items.into() }
    }

    pub fn count(&self) -> i32 {
        self.items.len() as i32
    }

    pub fn id(&self, gpu: &mut dyn RenderingBackend) -> BufferId {
        let source = BufferSource::slice(&self.items);
        self.id.get_or_make(|| gpu.new_buffer(self.kind, BufferUsage::Immutable, source))
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        self.id.get().inspect(|&id| with_gpu(|gpu| gpu.delete_buffer(id)));
    }
}

/// Vertex data that may change in every frame.
#[derive(Default)]
pub struct Stream {
    id: Handle<BufferId>,
    bytes: usize,
}

impl Stream {
    pub fn id(&self) -> Option<BufferId> {
        self.id.get()
    }

    pub fn upload<T>(&mut self, gpu: &mut dyn RenderingBackend, items: &[T]) -> BufferId {
        if size_of_val(items) > self.bytes {
            std::mem::take(&mut self.id).get().inspect(|&old| gpu.delete_buffer(old));
            self.bytes = size_of_val(items).next_power_of_two().max(1024);
        }
        let source = BufferSource::empty::<u8>(self.bytes);
        let id = (self.id)
            .get_or_make(|| gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source));
        gpu.buffer_update(id, BufferSource::slice(items));
        id
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.id.get().inspect(|&id| with_gpu(|gpu| gpu.delete_buffer(id)));
    }
}
