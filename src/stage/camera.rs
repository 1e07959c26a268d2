//! A perspective camera over one part of the screen.

use macroquad::math::{Mat4, Rect, Vec2, Vec3, vec2};

const NEAR: f32 = 0.5;
const FAR: f32 = 200.0;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
    pub up: Vec3,
    /// The tangent of half the vertical field of view.
    pub spread: f32,
    /// In the interface's units.
    pub area: Rect,
    /// Nothing nearer is drawn. Some depth buffers have 16 bits, so a distant camera must raise it.
    pub near: f32,
}

impl Camera {
    pub fn new(eye: Vec3, target: Vec3, degrees: f32, area: Rect) -> Self {
        Self {
            eye,
            target,
            up: Vec3::Y,
            spread: (degrees.to_radians() / 2.0).tan(),
            area,
            near: NEAR,
        }
    }

    fn view(&self) -> Mat4 {
        Mat4::look_at_rh(self.eye, self.target, self.up)
    }

    fn aspect(&self) -> f32 {
        self.area.w.max(1.0) / self.area.h.max(1.0)
    }

    pub fn view_projection(&self) -> Mat4 {
        Mat4::perspective_rh_gl(2.0 * self.spread.atan(), self.aspect(), self.near, FAR)
            * self.view()
    }

    /// How many of the interface's units a length of 1 takes, at the target.
    pub fn units_per_length(&self) -> f32 {
        self.area.h / (2.0 * self.spread * self.eye.distance(self.target))
    }

    /// The least [`Camera::spread`] that shows `point`.
    pub fn spread_to_show(&self, point: Vec3) -> f32 {
        let seen = self.view().transform_point3(point);
        (seen.x.abs() / self.aspect()).max(seen.y.abs()) / (-seen.z).max(NEAR)
    }

    /// Where `point` is on the screen, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection() * point.extend(1.0);
        (clip.w > NEAR)
            .then(|| self.area.center() + vec2(clip.x, -clip.y) / clip.w * self.area.size() / 2.0)
    }

    /// The ray through a point on the screen.
    pub fn ray(&self, screen: Vec2) -> Ray {
        let offset = (screen - self.area.center()) / (self.area.h.max(1.0) / 2.0) * self.spread;
        let direction =
            self.view().transpose().transform_vector3(Vec3::new(offset.x, -offset.y, -1.0));
        Ray { origin: self.eye, direction: direction.normalize() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    /// Where it meets the plane through `point`, if that lies ahead.
    pub fn meet_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance > 0.0).then(|| self.origin + self.direction * distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_through_a_projected_point_finds_it_again() {
        let camera = Camera::new(
            Vec3::new(1.0, 6.0, 9.0),
            Vec3::ZERO,
            50.0,
            Rect::new(100.0, 20.0, 300.0, 500.0),
        );
        let point = Vec3::new(-2.0, 0.0, 1.5);
        let found = camera.ray(camera.project(point).unwrap()).meet_plane(Vec3::ZERO, Vec3::Y);
        assert!(found.unwrap().distance(point) < 1e-3);
    }
}
