//! What to draw: a few models, each placed many times and drawn in one call.

use macroquad::color::Color;
use macroquad::math::{Affine3A, Quat, Vec2, Vec3};
use macroquad::miniquad::BufferType;

use crate::stage::gpu::{Buffer, Texture};
use crate::stage::mesh::Mesh;
use crate::stage::theme::WHITE;

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Solid,
    /// Takes shadows and casts none.
    Ground,
    /// Translucent. Models and their instances are drawn in the order that they were added.
    Glass,
}

#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    /// Towards the sun.
    pub sun_direction: Vec3,
    /// Strengths of light: a surface that gets 1 in all shows its own colour.
    pub sun: Vec3,
    pub sky: Vec3,
    pub ground: Vec3,
    /// The background at the bottom of the view, and the fog.
    pub horizon: Color,
    pub zenith: Color,
    /// Where the fog starts, and where it is full.
    pub fog: [f32; 2],
    /// Shadows fall within this sphere. A smaller one makes them sharper.
    pub shadow_centre: Vec3,
    pub shadow_radius: f32,
}

/// One placed copy of a model.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub color: Color,
    pub texture_repeats: Vec2,
    /// How far to the right its part of the texture begins.
    pub texture_shift: f32,
    /// From 0 for lit by the scene to 1 for shining in its own colour.
    pub glow: f32,
}

impl Instance {
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            color: WHITE,
            texture_repeats: Vec2::ONE,
            texture_shift: 0.0,
            glow: 0.0,
        }
    }

    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    pub fn sized(self, size: f32) -> Self {
        Self { scale: Vec3::splat(size), ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// As assets/shaders/model.vert reads it.
    fn packed(self) -> [[f32; 4]; 5] {
        let Affine3A { matrix3, translation } =
            Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position);
        let [x, y, z] =
            [0, 1, 2].map(|axis| matrix3.row(axis).extend(translation[axis]).to_array());
        [
            x,
            y,
            z,
            self.color.into(),
            [self.texture_repeats.x, self.texture_repeats.y, self.glow, self.texture_shift],
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model(usize);

pub(super) struct Batch {
    pub surface: Surface,
    pub vertices: Buffer,
    pub indices: Buffer,
    pub index_count: i32,
    pub texture: Option<Texture>,
    pub instances: Vec<[[f32; 4]; 5]>,
    pub instance_buffer: Buffer,
}

pub struct Scene {
    pub lighting: Lighting,
    /// Turn it off where the ground fills the view, to save drawing the sky.
    pub has_sky: bool,
    pub(super) batches: Vec<Batch>,
}

impl Scene {
    pub fn new(lighting: Lighting) -> Self {
        Self { lighting, has_sky: true, batches: Vec::new() }
    }

    pub fn add_model(&mut self, mesh: &Mesh, surface: Surface) -> Model {
        self.batches.push(Batch {
            surface,
            vertices: Buffer::fixed(BufferType::VertexBuffer, &mesh.vertices),
            indices: Buffer::fixed(BufferType::IndexBuffer, &mesh.indices),
            index_count: mesh.indices.len() as i32,
            texture: None,
            instances: Vec::new(),
            instance_buffer: Buffer::streaming(1024),
        });
        Model(self.batches.len() - 1)
    }

    pub fn set_texture(&mut self, model: Model, texture: Texture) {
        self.batches[model.0].texture = Some(texture);
    }

    pub fn texture(&self, model: Model) -> Option<&Texture> {
        self.batches[model.0].texture.as_ref()
    }

    /// Removes every instance and keeps the models.
    pub fn clear(&mut self) {
        self.batches.iter_mut().for_each(|batch| batch.instances.clear());
    }

    pub fn place(&mut self, model: Model, instance: Instance) {
        self.batches[model.0].instances.push(instance.packed());
    }
}
