//! Levels of detail: one shape as several meshes, each just fine enough for a size on the screen.

use std::f32::consts::PI;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3};

use super::mesh::{Mesh, Vertex};

/// The most pixels that a length of 1 takes when each level is drawn.
const PIXELS: [f32; 4] = [36.0, 72.0, 150.0, f32::INFINITY];
/// How far an outline may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.45;

/// How large a level is shown at most.
#[derive(Clone, Copy)]
pub struct Detail(f32);

impl Detail {
    pub fn pixels(self, length: f32) -> f32 {
        length * self.0
    }

    /// The fewest sides, up to `most`, that pass for a circle. With them comes a factor for the
    /// radius, which makes the polygon look as large as one of `most` sides.
    pub fn sides(self, radius: f32, most: u16) -> (u16, f32) {
        // The corners stand out as far as the sides cut in, which halves the error.
        let sag = (2.0 * TOLERANCE / self.pixels(radius)).min(1.0);
        let sides = ((PI / (1.0 - sag).acos()).ceil() as u16).max(4).min(most);
        let mean_radius = |sides: u16| (PI / f32::from(sides)).sin() / (PI / f32::from(sides));
        (sides, mean_radius(most) / mean_radius(sides))
    }
}

/// The coarsest comes first.
#[derive(Clone, Default)]
pub struct Lod([Mesh; PIXELS.len()]);

impl Lod {
    pub fn new(mesh: impl Fn(Detail) -> Mesh) -> Self {
        Self(PIXELS.map(Detail).map(mesh))
    }

    /// `pixels` is how many a length of 1 takes.
    pub(super) fn level_for(pixels: f32) -> usize {
        PIXELS.iter().position(|&most| pixels <= most).unwrap_or(0)
    }

    pub(super) fn levels(&self) -> &[Mesh] {
        &self.0
    }

    /// Joins convex parts that stand on y = 0, without the triangles that the ground or another part
    /// buries.
    pub fn union(parts: &[Self]) -> Self {
        Self(std::array::from_fn(|level| {
            let meshes = || parts.iter().map(|part| &part.0[level]);
            let shown = meshes().map(|mesh| {
                mesh.clone().keeping(|corners| {
                    let buries = |other: &Mesh| corners.iter().all(|&it| other.encloses(it));
                    let mut others = meshes().filter(|other| !std::ptr::eq(*other, mesh));
                    corners.iter().any(|corner| corner.y > 1e-3) && !others.any(buries)
                })
            });
            shown.fold(Mesh::default(), Mesh::with)
        }))
    }

    pub fn with(self, other: Self) -> Self {
        let mut others = other.0.into_iter();
        Self(self.0.map(|mesh| mesh.with(others.next().unwrap_or_default())))
    }

    pub fn each(self, change: impl Fn(&mut Vertex)) -> Self {
        Self(self.0.map(|mesh| mesh.each(&change)))
    }

    pub fn at(self, position: Vec3) -> Self {
        Self(self.0.map(|mesh| mesh.at(position)))
    }

    pub fn rotated(self, rotation: Quat) -> Self {
        Self(self.0.map(|mesh| mesh.rotated(rotation)))
    }

    pub fn painted(self, color: Color) -> Self {
        Self(self.0.map(|mesh| mesh.painted(color)))
    }

    pub fn gloss(self, gloss: f32) -> Self {
        Self(self.0.map(|mesh| mesh.gloss(gloss)))
    }
}

impl From<Mesh> for Lod {
    fn from(mesh: Mesh) -> Self {
        Self::new(|_| mesh.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_union_keeps_only_what_can_be_seen() {
        let block = |size, y| Lod::from(Mesh::bevelled_box(Vec3::splat(size), 0.0).at(Vec3::Y * y));
        let union = Lod::union(&[block(2.0, 1.0), block(1.0, 2.0), block(0.5, 1.0)]);
        // Five faces each of the first two.
        assert_eq!(union.0[0].indices.len(), 3 * 20);
    }

    #[test]
    fn a_polygon_stays_close_to_its_circle() {
        for pixels in [3.0, 8.0, 20.0, 100.0] {
            let (sides, factor) = Detail(pixels).sides(1.0, 1000);
            let [corner, side] =
                [1.0, (PI / f32::from(sides)).cos()].map(|it| it * factor * pixels);
            assert!(corner - pixels < 0.5 && pixels - side < 0.65, "{pixels}: {corner}, {side}");
        }
        assert_eq!(Detail(f32::INFINITY).sides(0.01, 14), (14, 1.0));
    }
}
