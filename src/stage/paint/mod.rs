//! Flat things over the scene: rounded shapes, text, icons and pictures, with smooth edges.
//! They are gathered through the frame and drawn at its end, in one call for each texture.

mod atlas;
mod font;
mod icon;
mod text;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::*;

use self::atlas::{Atlas, Sprite};
pub use self::icon::{Icon, Stroke, icons};
pub use self::text::Text;
use super::DrawStats;
use super::gpu::{self, Buffer, Canvas, Handle, Stream, Texture, shader_sources, with_gpu};
use super::theme::{INK, WHITE, mix};

/// As many as 16-bit indices reach.
const MAX_QUADS: usize = 16_000;
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
const NO_PICTURE: Rect = Rect { x: -2.0, y: 0.0, w: 0.0, h: 0.0 };

/// As assets/shaders/flat.vert reads it.
#[derive(Clone, Copy)]
#[repr(C)]
struct Corner {
    place: [f32; 4],
    shape: [f32; 4],
    detail: [f32; 3],
    color: [f32; 4],
}

/// A rounded rectangle, in the interface's units.
#[derive(Clone, Copy)]
pub struct Shape {
    area: Rect,
    radius: f32,
    /// At the top and at the bottom.
    colors: [Color; 2],
    outline: f32,
    blur: f32,
    angle: f32,
}

impl Shape {
    pub fn new(area: Rect, radius: f32, color: Color) -> Self {
        Self { area, radius, colors: [color; 2], outline: 0.0, blur: 0.0, angle: 0.0 }
    }

    pub fn disc(centre: Vec2, radius: f32, color: Color) -> Self {
        Self::new(centred(centre, Vec2::splat(2.0 * radius)), radius, color)
    }

    pub fn fading_to(self, bottom: Color) -> Self {
        Self { colors: [self.colors[0], bottom], ..self }
    }

    pub fn outlined(self, width: f32) -> Self {
        Self { outline: width, ..self }
    }

    pub fn blurred(self, blur: f32) -> Self {
        Self { blur, ..self }
    }

    pub fn turned(self, radians: f32) -> Self {
        Self { angle: radians, ..self }
    }
}

pub fn centred(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

/// Large sizes come in steps, so that a growing title does not fill the atlas. Returns the size
/// to draw at, and how much to stretch that.
fn raster_size(pixels: f32) -> (u32, f32) {
    if pixels <= 40.0 {
        return (pixels.round().max(1.0) as u32, 1.0);
    }
    let stepped = (pixels as u32).next_multiple_of(12).min(240);
    (stepped, pixels / stepped as f32)
}

pub struct Painter {
    atlas: Atlas,
    pipeline: Handle<Pipeline>,
    vertices: Stream,
    indices: Buffer<u16>,
    quads: Vec<[Corner; 4]>,
    /// Each texture in use, and how many quads in a row use it.
    runs: Vec<(TextureId, i32)>,
    scale: f32,
    scratch: String,
    /// Every text on the screen with its place. It is recorded only while this is `Some`.
    pub transcript: Option<Vec<(String, Rect)>>,
    /// Those of the transcript that had no room to be shown whole.
    pub(super) cut_texts: Vec<String>,
    /// Set while what is painted is pinned to the scene, and so may leave the screen.
    pub is_in_scene: bool,
}

impl Painter {
    pub(super) fn new() -> Self {
        let quad = |first: u16| [0, 1, 2, 0, 2, 3].map(|corner| 4 * first + corner);
        let indices = Vec::from_iter((0..MAX_QUADS as u16).flat_map(quad));
        Self {
            atlas: Atlas::new(),
            pipeline: Handle::default(),
            vertices: Stream::default(),
            indices: Buffer::new(BufferType::IndexBuffer, indices),
            quads: Vec::new(),
            runs: Vec::new(),
            scale: 1.0,
            scratch: String::new(),
            transcript: None,
            cut_texts: Vec::new(),
            is_in_scene: false,
        }
    }

    pub(super) fn begin_frame(&mut self, pixels_per_unit: f32) {
        self.scale = pixels_per_unit;
        self.transcript.iter_mut().for_each(Vec::clear);
        self.cut_texts.clear();
    }

    pub(super) fn end_frame(&mut self, is_seen: bool) {
        // Two opposite corners are enough to tell whether a quad has changed.
        for corner in self.quads.iter().flat_map(|quad| [&quad[0], &quad[2]]) {
            let uv = [corner.detail[0], corner.detail[1], 0.0, 0.0];
            DrawStats::note(&[corner.place, corner.color, uv]);
        }
        if is_seen && !self.quads.is_empty() {
            with_gpu(|gpu| self.draw(gpu));
        }
        self.quads.clear();
        self.runs.clear();
        self.atlas.clear_if_full();
    }

    fn draw(&mut self, gpu: &mut dyn RenderingBackend) {
        let (vertices, indices) = (self.vertices.upload(gpu, &self.quads), self.indices.id(gpu));
        let pipeline = self.pipeline.get_or_make(|| {
            let uniforms = [("screen", UniformType::Float2)];
            let shader = gpu::shader(gpu, shader_sources!("flat"), "", &["image"], &uniforms);
            let attributes = [
                VertexAttribute::new("place", VertexFormat::Float4),
                VertexAttribute::new("shape", VertexFormat::Float4),
                VertexAttribute::new("detail", VertexFormat::Float3),
                VertexAttribute::new("color", VertexFormat::Float4),
            ];
            gpu.new_pipeline(&[BufferLayout::default()], &attributes, shader, gpu::blending())
        });
        gpu.begin_default_pass(PassAction::Nothing);
        gpu.apply_pipeline(&pipeline);
        gpu.apply_uniforms(UniformsSource::table(&Vec2::from(window::screen_size())));
        let mut first = 0;
        for &(texture, count) in &self.runs {
            gpu.apply_bindings_from_slice(&[vertices], indices, &[texture]);
            gpu::draw(gpu, first * 6..(first + count) * 6, 1);
            first += count;
        }
        gpu.end_render_pass();
    }

    pub fn shape(&mut self, shape: Shape) {
        let texture = self.atlas.texture();
        self.textured_shape(shape, texture, NO_PICTURE);
    }

    pub fn fill(&mut self, area: Rect, radius: f32, color: Color) {
        self.shape(Shape::new(area, radius, color));
    }

    /// A soft shadow, to paint before the thing that casts it.
    pub fn shadow(&mut self, area: Rect, radius: f32) {
        self.shape(
            Shape::new(area.offset(vec2(0.0, 5.0)), radius, INK.with_alpha(0.35)).blurred(20.0),
        );
    }

    pub fn icon(&mut self, icon: &'static Icon, centre: Vec2, size: f32, color: Color) {
        let (drawn_at, stretch) = raster_size(size * self.scale);
        let sprite = self.atlas.icon(icon, drawn_at);
        self.sprite(sprite, ((centre - size / 2.0) * self.scale).round(), stretch, color);
    }

    /// Fills the area with all of a texture.
    pub fn texture(&mut self, texture: &Texture, area: Rect, radius: f32) {
        let (id, whole) = (with_gpu(|gpu| texture.id(gpu)), Rect::new(0.0, 0.0, 1.0, 1.0));
        self.textured_shape(Shape::new(area, radius, WHITE), id, whole);
    }

    /// Fills the area with the middle of a photograph.
    pub fn picture(&mut self, canvas: &Canvas, area: Rect, radius: f32) {
        let uv = covering(canvas.size, area);
        // GL draws from the bottom row up.
        let upright = Rect { y: uv.bottom(), h: -uv.h, ..uv };
        let picture = with_gpu(|gpu| canvas.target(gpu).color);
        self.textured_shape(Shape::new(area, radius, WHITE), picture, upright);
    }

    /// Notes a text, or the name of something that shows none, for [`Painter::transcript`].
    pub fn transcribe(&mut self, text: impl std::fmt::Display, area: Rect) {
        if let Some(transcript) = &mut self.transcript {
            transcript.push((text.to_string(), area));
        }
    }

    fn textured_shape(&mut self, shape: Shape, texture: TextureId, uv: Rect) {
        let half = (shape.area.size() * self.scale / 2.0).max(Vec2::splat(0.01));
        let softness = (shape.blur * self.scale).max(1.5);
        let radius = (shape.radius * self.scale).min(half.min_element());
        let (scale, outer) = (self.scale, half + softness / 2.0);
        let corner = |local: Vec2| {
            let place = shape.area.center() * scale + Vec2::from_angle(shape.angle).rotate(local);
            let uv = uv.center() + local / half * uv.size() / 2.0;
            Corner {
                place: [place.x, place.y, local.x, local.y],
                shape: [half.x, half.y, radius, softness],
                detail: [uv.x, uv.y, shape.outline * scale],
                color: mix(shape.colors[0], shape.colors[1], 0.5 + local.y / outer.y / 2.0).into(),
            }
        };
        // A large outline is drawn as four strips, which spares the pixels in its middle.
        let inner = half - shape.outline * scale - softness - 0.3 * radius;
        if shape.outline == 0.0 || inner.min_element() < 12.0 {
            return self.quad(texture, |side| corner(side * outer));
        }
        for from in CORNERS {
            self.quad(texture, |side| {
                corner(
                    if side.x < 0.0 { from } else { from.perp() }
                        * if side.y < 0.0 { outer } else { inner },
                )
            });
        }
    }

    fn sprite(&mut self, sprite: Sprite, origin_pixels: Vec2, stretch: f32, color: Color) {
        let texture = self.atlas.texture();
        self.quad(texture, |side| {
            let corner = |area: Rect| area.center() + side * area.size() / 2.0;
            let (place, uv) = (origin_pixels + corner(sprite.area) * stretch, corner(sprite.uv));
            // Coordinates well inside a shape, so that the shader clips nothing and only the
            // sprite's alpha counts.
            let shape = [9.0, 9.0, 0.0, 1.0];
            Corner {
                place: [place.x, place.y, 0.0, 0.0],
                shape,
                detail: [uv.x, uv.y, 0.0],
                color: color.into(),
            }
        });
    }

    fn quad(&mut self, texture: TextureId, corner: impl Fn(Vec2) -> Corner) {
        if self.quads.len() == MAX_QUADS {
            return;
        }
        self.quads.push(CORNERS.map(corner));
        match self.runs.last_mut() {
            Some((last, count)) if *last == texture => *count += 1,
            _ => self.runs.push((texture, 1)),
        }
    }
}

/// The texture coordinates that crop an image to the area's proportions, about its centre.
fn covering([width, height]: [u32; 2], area: Rect) -> Rect {
    let share = area.size() / vec2(width as f32, height as f32);
    centred(Vec2::splat(0.5), share / share.max_element())
}
