//! How the shaders in assets/shaders get their data.

use macroquad::math::Mat4;
use macroquad::miniquad::*;

use crate::stage::gpu::{self, with_gpu};
use crate::stage::mesh::Vertex;

macro_rules! sources {
    ($name:literal) => {
        [
            include_str!(concat!("../../../assets/shaders/", $name, ".vert")),
            include_str!(concat!("../../../assets/shaders/", $name, ".frag")),
        ]
    };
}

#[repr(C)]
pub struct ModelUniforms {
    pub view_projection: Mat4,
    pub sun_projection: Mat4,
    /// In the order of [`LIGHT_UNIFORMS`].
    pub light: [[f32; 4]; 6],
}

const LIGHT_UNIFORMS: [&str; 6] =
    ["sun_direction", "eye", "sun_color", "sky_color", "ground_color", "fog_color"];

pub struct Pipelines {
    pub shadow: Pipeline,
    pub solid: Pipeline,
    pub glass: Pipeline,
    pub sky: Pipeline,
}

impl Pipelines {
    pub fn new() -> Self {
        let instance = |name| VertexAttribute::with_buffer(name, VertexFormat::Float4, 1);
        let rows = ["row_x", "row_y", "row_z"].map(instance);
        let position = VertexAttribute::new("position", VertexFormat::Float3);
        let rest = [
            VertexAttribute::new("normal", VertexFormat::Float3),
            VertexAttribute::new("surface", VertexFormat::Float4),
            VertexAttribute::new("paint", VertexFormat::Byte4),
            instance("tint"),
            instance("finish"),
        ];
        let placing = [&[position][..], &rows].concat();
        let shading = [&placing[..], &rest].concat();
        let buffers = [
            BufferLayout { stride: size_of::<Vertex>() as i32, ..BufferLayout::default() },
            BufferLayout {
                stride: size_of::<[[f32; 4]; 5]>() as i32,
                step_func: VertexStep::PerInstance,
                step_rate: 1,
            },
        ];

        let matrices =
            [("view_projection", UniformType::Mat4), ("sun_projection", UniformType::Mat4)];
        let uniforms =
            [&matrices[..], &LIGHT_UNIFORMS.map(|name| (name, UniformType::Float4))].concat();
        let model = gpu::shader(sources!("model"), &["image", "shadow_map"], &uniforms);
        let shadow = gpu::shader(sources!("shadow"), &[], &matrices[1..]);
        let sky = gpu::shader(
            sources!("sky"),
            &[],
            &["horizon", "zenith"].map(|name| (name, UniformType::Float4)),
        );

        // miniquad tests depth only where `depth_write` is on, so glass masks the write itself.
        let deep = |params| PipelineParams {
            depth_test: Comparison::LessOrEqual,
            depth_write: true,
            cull_face: CullFace::Back,
            ..params
        };
        let opaque = deep(PipelineParams::default());
        let corner = [VertexAttribute::new("corner", VertexFormat::Float2)];
        with_gpu(|gpu| Self {
            shadow: gpu.new_pipeline(&buffers, &placing, shadow, opaque),
            solid: gpu.new_pipeline(&buffers, &shading, model, opaque),
            glass: gpu.new_pipeline(&buffers, &shading, model, deep(gpu::blending())),
            sky: gpu.new_pipeline(&[BufferLayout::default()], &corner, sky, opaque),
        })
    }
}
