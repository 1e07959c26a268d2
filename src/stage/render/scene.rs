//! What to draw: a few models, each placed many times and drawn in one call.

use macroquad::color::Color;
use macroquad::math::{Affine3A, Quat, Vec2, Vec3};
use macroquad::miniquad::BufferType;

use crate::platform;
use crate::stage::gpu::{Buffer, Stream, Texture};
use crate::stage::lod::Lod;
use crate::stage::mesh::{Mesh, Vertex};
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
    pub fog: Option<[f32; 2]>,
    /// Shadows fall within this sphere. A smaller one makes them sharper.
    pub shadow_centre: Vec3,
    pub shadow_radius: f32,
}

/// A round light in the sky.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub centre: Vec3,
    pub radius: f32,
    pub color: Color,
}

/// An instance, as assets/shaders/model.vert reads it.
pub(super) type Placement = [[f32; 4]; 5];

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

    fn packed(self) -> Placement {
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

pub(super) struct Geometry {
    pub vertices: Buffer<Vertex>,
    pub indices: Buffer<u16>,
}

pub(super) struct Batch {
    pub surface: Surface,
    /// One, or one for each level of detail.
    levels: Vec<Geometry>,
    pub texture: Option<Texture>,
    pub instances: Vec<Placement>,
    /// Whether any instance needs light, and does not just glow.
    pub is_lit: bool,
    /// Whether its highlights are too faint to need working out for each pixel.
    pub is_matt: bool,
    pub stream: Stream,
    /// A hash of the instances that are in `stream`.
    pub uploaded: u64,
}

impl Batch {
    pub fn geometry(&self, level: usize) -> &Geometry {
        &self.levels[level.min(self.levels.len() - 1)]
    }
}

pub struct Scene {
    pub lighting: Lighting,
    /// Turn it off where the ground fills the view, to save drawing the sky.
    pub has_sky: bool,
    pub glow: Option<Glow>,
    pub(super) batches: Vec<Batch>,
    /// Tells its shadows from another scene's.
    pub(super) id: u64,
}

impl Scene {
    pub fn new(lighting: Lighting) -> Self {
        let id = u64::from_le_bytes(platform::random());
        Self { lighting, has_sky: true, glow: None, batches: Vec::new(), id }
    }

    pub fn add_model(&mut self, mesh: &Mesh, surface: Surface) -> Model {
        self.add_levels(std::slice::from_ref(mesh), surface)
    }

    /// A model that is drawn more simply the smaller the scene is shown.
    pub fn add_lod_model(&mut self, meshes: &Lod, surface: Surface) -> Model {
        self.add_levels(meshes.levels(), surface)
    }

    fn add_levels(&mut self, meshes: &[Mesh], surface: Surface) -> Model {
        let geometry = |mesh: &Mesh| {
            let Mesh { vertices, indices } = mesh.clone().without_slivers();
            Geometry {
                vertices: Buffer::new(BufferType::VertexBuffer, vertices),
                indices: Buffer::new(BufferType::IndexBuffer, indices),
            }
        };
        self.batches.push(Batch {
            surface,
            levels: meshes.iter().map(geometry).collect(),
            texture: None,
            instances: Vec::new(),
            is_lit: false,
            is_matt: meshes.iter().flat_map(|mesh| &mesh.vertices).all(|it| it.gloss <= 0.15),
            stream: Stream::default(),
            uploaded: 0,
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
        for batch in &mut self.batches {
            batch.instances.clear();
            batch.is_lit = false;
        }
    }

    pub fn place(&mut self, model: Model, instance: Instance) {
        let batch = &mut self.batches[model.0];
        batch.instances.push(instance.packed());
        batch.is_lit |= instance.glow < 1.0;
    }
}
