//! Toy shapes, built from a few primitives.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// From 0 for matt to 1 for a mirror-like highlight.
    pub gloss: f32,
    /// 1 where an instance's colour applies, and 0 where the paint stays as it is.
    pub tinted: f32,
    pub paint: [u8; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, gloss: 0.5, tinted: 1.0, paint: [255; 4] }
    }
}

/// Triangles, wound anticlockwise when seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

/// Which way each faces, and which way is up on it.
const BOX_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::NEG_Y, Vec3::Z),
];

impl Mesh {
    /// A sheet of `columns` by `rows` cells. Seen from outside, columns run right and rows up.
    pub fn sheet(columns: u16, rows: u16, vertex: impl Fn(u16, u16) -> Vertex) -> Self {
        let cells = |columns, rows| {
            (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
        };
        let vertices =
            cells(columns + 1, rows + 1).map(|(column, row)| vertex(column, row)).collect();
        let indices = cells(columns, rows).flat_map(|(column, row)| {
            let (low, high) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
            [low, low + 1, high + 1, low, high + 1, high]
        });
        Self { vertices, indices: indices.collect() }
    }

    /// A unit square that faces up.
    pub fn tile() -> Self {
        Self::floor(1)
    }

    /// The same in `cells` by `cells`, for one so large that the light changes across it.
    pub fn floor(cells: u16) -> Self {
        Self::sheet(cells, cells, |column, row| {
            let uv = vec2(column.into(), (cells - row).into()) / f32::from(cells);
            Vertex::new(vec3(uv.x - 0.5, 0.0, uv.y - 0.5), Vec3::Y, uv)
        })
    }

    /// A box with edges rounded by `radius`, and a whole texture on each face.
    pub fn rounded_box(size: Vec3, radius: f32) -> Self {
        let core = size / 2.0 - radius;
        BOX_FACES.into_iter().fold(Self::default(), |mesh, (out, up)| {
            let right = up.cross(out);
            mesh.with(Self::sheet(3, 3, |column, row| {
                let side = |step| if step < 2 { -1.0 } else { 1.0 };
                let lean = |step| if step % 3 == 0 { side(step) } else { 0.0 };
                let normal = (out + right * lean(column) + up * lean(row)).normalize();
                let position =
                    (out + right * side(column) + up * side(row)) * core + normal * radius;
                let unit = position / size;
                Vertex::new(position, normal, vec2(0.5 + unit.dot(right), 0.5 - unit.dot(up)))
            }))
        })
    }

    /// Like a rounded box, in 44 triangles rather than 108, or 12 with a radius of 0. It takes no
    /// texture.
    pub fn bevelled_box(size: Vec3, radius: f32) -> Self {
        // Cutting less than the radius leaves as much as rounding does.
        let cut = 0.72 * radius;
        let vertex = |corner: Vec3, out: Vec3| {
            Vertex::new(corner * (size / 2.0 - cut) + out * cut, out, Vec2::ZERO)
        };
        let sign = |step: u16| 2.0 * f32::from(step) - 1.0;
        let mut mesh = Self::default();
        for (index, (out, up)) in BOX_FACES.into_iter().enumerate() {
            let right = up.cross(out);
            mesh = mesh
                .with(Self::sheet(1, 1, |x, y| vertex(out + right * sign(x) + up * sign(y), out)));
            for (next, _) in BOX_FACES[..index].iter().filter(|(next, _)| next.dot(out) == 0.0) {
                mesh = mesh.with(Self::sheet(1, 1, |x, y| {
                    vertex(out + *next + out.cross(*next) * sign(y), [out, *next][usize::from(x)])
                }));
            }
        }
        for corner in (0..8).map(|bits| vec3(sign(bits & 1), sign(bits >> 1 & 1), sign(bits >> 2)))
        {
            let vertices = Vec3::AXES.map(|axis| vertex(corner, axis * corner)).to_vec();
            let indices =
                if corner.element_product() > 0.0 { vec![0, 1, 2] } else { vec![0, 2, 1] };
            mesh = mesh.with(Self { vertices, indices });
        }
        mesh.without_slivers()
    }

    /// Spins an outline of (radius, height) points about the y axis. Its outside is on the right
    /// as one follows it, so it runs upward. A point given twice makes a sharp edge.
    pub fn lathe(outline: &[Vec2], segments: u16) -> Self {
        let last = outline.len() - 1;
        Self::sheet(segments, last as u16, |segment, step| {
            let step = usize::from(step);
            let (before, point, after) =
                (outline[step.saturating_sub(1)], outline[step], outline[last.min(step + 1)]);
            let along = (point - before).normalize_or_zero() + (after - point).normalize_or_zero();
            let turn = f32::from(segment) / f32::from(segments);
            let spin = |flat: Vec2| Quat::from_rotation_y(turn * TAU) * vec3(0.0, flat.y, flat.x);
            Vertex::new(
                spin(point),
                spin(-along.perp().normalize_or_zero()),
                vec2(turn, step as f32 / last as f32),
            )
        })
    }

    /// The part of a unit sphere between two latitudes, in radians.
    pub fn sphere_band(south: f32, north: f32, segments: u16) -> Self {
        let steps = ((north - south) / PI * f32::from(segments) / 2.0).ceil().max(2.0) as u16;
        let latitude = |step| south + (north - south) * f32::from(step) / f32::from(steps);
        let outline: Vec<_> = (0..=steps).map(|step| Vec2::from_angle(latitude(step))).collect();
        Self::lathe(&outline, segments).each(|vertex| vertex.normal = vertex.position)
    }

    pub fn sphere(segments: u16) -> Self {
        Self::sphere_band(-FRAC_PI_2, FRAC_PI_2, segments)
    }

    /// A flat ring that faces up, with an outer radius of 1.
    pub fn ring(inner_radius: f32, segments: u16) -> Self {
        Self::lathe(&[vec2(1.0, 0.0), vec2(inner_radius, 0.0)], segments)
    }

    pub fn with(mut self, other: Self) -> Self {
        let total = self.vertices.len() + other.vertices.len();
        assert!(total <= usize::from(u16::MAX), "a mesh has 16-bit indices");
        let offset = self.vertices.len() as u16;
        self.indices.extend(other.indices.iter().map(|index| index + offset));
        self.vertices.extend(other.vertices);
        self
    }

    pub fn each(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }

    /// For a `transform` that does not mirror.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        self.each(|vertex| {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or_zero();
        })
    }

    pub fn at(self, position: Vec3) -> Self {
        self.transformed(Affine3A::from_translation(position))
    }

    pub fn scaled(self, scale: Vec3) -> Self {
        self.transformed(Affine3A::from_scale(scale))
    }

    pub fn rotated(self, rotation: Quat) -> Self {
        self.transformed(Affine3A::from_quat(rotation))
    }

    /// Gives each triangle one normal, so that it looks cut and not moulded.
    pub fn faceted(self) -> Self {
        let facet = |triangle: &[u16; 3]| {
            let [a, b, c] = triangle.map(|index| self.vertices[usize::from(index)]);
            let normal = (b.position - a.position).cross(c.position - a.position);
            let normal = normal.try_normalize().unwrap_or(a.normal);
            let vertices = [a, b, c].map(|vertex| Vertex { normal, ..vertex }).to_vec();
            Self { vertices, indices: vec![0, 1, 2] }
        };
        self.indices.as_chunks().0.iter().map(facet).fold(Self::default(), Self::with)
    }

    /// Drops the triangles with no area, which a sheet has where it closes to a point.
    pub fn without_slivers(self) -> Self {
        self.keeping(|[a, b, c]| (b - a).cross(c - a).length() > 1e-7)
    }

    /// For a convex mesh.
    pub fn encloses(&self, point: Vec3) -> bool {
        let is_behind = |triangle: &[u16; 3]| {
            let [a, b, c] = triangle.map(|index| self.vertices[usize::from(index)].position);
            (b - a).cross(c - a).dot(point - a) <= 1e-7
        };
        !self.indices.is_empty() && self.indices.as_chunks().0.iter().all(is_behind)
    }

    /// Only the triangles whose corners pass the test.
    pub fn keeping(mut self, is_kept: impl Fn([Vec3; 3]) -> bool) -> Self {
        let corners =
            |triangle: &[u16; 3]| triangle.map(|it| self.vertices[usize::from(it)].position);
        let kept = self.indices.as_chunks().0.iter().filter(|triangle| is_kept(corners(triangle)));
        self.indices = kept.flatten().copied().collect();
        self
    }

    /// Gives it a colour of its own, which an instance's colour does not change.
    pub fn painted(self, color: Color) -> Self {
        self.each(|vertex| (vertex.paint, vertex.tinted) = (color.into(), 0.0))
    }

    pub fn gloss(self, gloss: f32) -> Self {
        self.each(|vertex| vertex.gloss = gloss)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_primitive_is_wound_the_way_its_normals_face() {
        let stretched = Mesh::sphere(12).scaled(vec3(1.0, 3.0, 2.0));
        for mesh in [
            Mesh::tile(),
            Mesh::rounded_box(vec3(1.0, 2.0, 3.0), 0.1),
            Mesh::bevelled_box(vec3(1.0, 2.0, 3.0), 0.1),
            stretched,
            Mesh::sphere(5).faceted(),
            Mesh::ring(0.5, 8),
        ] {
            for triangle in mesh.indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| mesh.vertices[usize::from(index)]);
                let facing = (b.position - a.position).cross(c.position - a.position);
                assert!(facing.length() < 1e-5 || facing.dot(a.normal) > 0.0, "{a:?}");
            }
        }
    }
}
