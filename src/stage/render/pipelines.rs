//! How the shaders in assets/shaders get their data. Each is compiled when it is first used.

use macroquad::math::Mat4;
use macroquad::miniquad::*;

use super::scene::Placement;
use crate::stage::gpu::{self, Handle, shader_sources};
use crate::stage::mesh::Vertex;

pub const SHADOW_TEXELS: u32 = 1024;
const LIGHT: &str = include_str!("../../../assets/shaders/light.glsl");

#[derive(Clone, Copy)]
#[repr(C)]
pub struct ModelUniforms {
    pub view_projection: Mat4,
    pub sun_projection: Mat4,
    /// In the order of [`LIGHT_UNIFORMS`].
    pub light: [[f32; 4]; 6],
    /// Used where there is no instancing.
    pub placement: Placement,
}

const LIGHT_UNIFORMS: [&str; 6] =
    ["sun_direction", "eye", "sun_color", "sky_color", "ground_color", "fog_color"];
const PLACEMENT: [&str; 5] = ["row_x", "row_y", "row_z", "tint", "finish"];

/// What a model needs of the shader. The rest is compiled out, as pixels are what a cheap phone
/// runs short of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shading {
    pub is_glass: bool,
    pub is_textured: bool,
    pub is_lit: bool,
    pub is_matt: bool,
    pub has_fog: bool,
    /// 0, 1, 2 or 9.
    pub shadow_taps: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Model(Shading),
    Shadow,
    Sky,
    /// Fills the window with a texture.
    Copy,
}

#[derive(Default)]
pub struct Pipelines(Vec<(Program, Handle<Pipeline>)>);

impl Pipelines {
    pub fn apply(&mut self, gpu: &mut dyn RenderingBackend, program: Program) {
        let known = self.0.iter().position(|(other, _)| *other == program);
        let (_, handle) = match known {
            Some(index) => &self.0[index],
            None => self.0.push_mut((program, Handle::default())),
        };
        let pipeline = handle.get_or_make(|| match program {
            Program::Model(shading) => for_models(gpu, shader_sources!("model"), shading),
            Program::Shadow => for_models(gpu, shader_sources!("shadow"), Shading::default()),
            Program::Sky => {
                let uniforms = ["horizon", "zenith", "glow_place", "glow_color"].map(vector);
                let shader = gpu::shader(gpu, shader_sources!("sky"), "", &[], &uniforms);
                for_whole_view(gpu, shader, with_depth(PipelineParams::default()))
            }
            Program::Copy => {
                let shader = gpu::shader(gpu, shader_sources!("copy"), "", &["image"], &[]);
                for_whole_view(gpu, shader, PipelineParams::default())
            }
        });
        gpu.apply_pipeline(&pipeline);
    }
}

fn vector(name: &str) -> (&str, UniformType) {
    (name, UniformType::Float4)
}

/// miniquad tests depth only where `depth_write` is on, so glass masks the write itself.
fn with_depth(params: PipelineParams) -> PipelineParams {
    let (depth_test, cull_face) = (Comparison::LessOrEqual, CullFace::Back);
    PipelineParams { depth_test, depth_write: true, cull_face, ..params }
}

fn for_whole_view(
    gpu: &mut dyn RenderingBackend,
    shader: ShaderId,
    params: PipelineParams,
) -> Pipeline {
    let corner = [VertexAttribute::new("corner", VertexFormat::Float2)];
    gpu.new_pipeline(&[BufferLayout::default()], &corner, shader, params)
}

fn for_models(gpu: &mut dyn RenderingBackend, sources: [&str; 2], shading: Shading) -> Pipeline {
    let mut buffers =
        vec![BufferLayout { stride: size_of::<Vertex>() as i32, ..BufferLayout::default() }];
    let mut attributes = vec![
        VertexAttribute::new("position", VertexFormat::Float3),
        VertexAttribute::new("normal", VertexFormat::Float3),
        VertexAttribute::new("surface", VertexFormat::Float4),
        VertexAttribute::new("paint", VertexFormat::Byte4),
    ];
    let mut uniforms =
        vec![("view_projection", UniformType::Mat4), ("sun_projection", UniformType::Mat4)];
    uniforms.extend(LIGHT_UNIFORMS.map(vector));
    let per_instance = if gpu::has_instancing(gpu) {
        let (stride, step_func) = (size_of::<Placement>() as i32, VertexStep::PerInstance);
        buffers.push(BufferLayout { stride, step_func, step_rate: 1 });
        let attribute = |name| VertexAttribute::with_buffer(name, VertexFormat::Float4, 1);
        attributes.extend(PLACEMENT.map(attribute));
        "attribute"
    } else {
        uniforms.extend(PLACEMENT.map(vector));
        "uniform"
    };
    let Shading { is_glass, is_textured, is_lit, is_matt, has_fog, shadow_taps } = shading;
    let [is_textured, is_lit, is_matt, has_fog] =
        [is_textured, is_lit, is_matt, has_fog].map(u8::from);
    let defines = format!(
        "#define PER_INSTANCE {per_instance}\n#define IS_TEXTURED {is_textured}\n\
         #define IS_LIT {is_lit}\n#define IS_MATT {is_matt}\n#define HAS_FOG {has_fog}\n\
         #define SHADOW_TAPS {shadow_taps}\n#define SHADOW_TEXELS {SHADOW_TEXELS}.0\n{LIGHT}"
    );
    let shader = gpu::shader(gpu, sources, &defines, &["image", "shadow_map"], &uniforms);
    let params = if is_glass { gpu::blending() } else { PipelineParams::default() };
    gpu.new_pipeline(&buffers, &attributes, shader, with_depth(params))
}
