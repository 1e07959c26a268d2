//! Short-lived visual effects, such as sparks and rising numbers. They are no part of a match.

use macroquad::math::Vec3;

pub trait Particle {
    /// In seconds.
    const LIFETIME: f32;

    /// Called once a frame. A particle whose look follows from its age alone needs no motion.
    fn advance(&mut self, _seconds: f32) {}
}

/// A pool of particles that age and expire. It allocates only to grow past its largest size so far.
pub struct Particles<T> {
    /// Each with its age in seconds, oldest first.
    live: Vec<(T, f32)>,
}

impl<T> Default for Particles<T> {
    fn default() -> Self {
        Self { live: Vec::new() }
    }
}

impl<T: Particle> Particles<T> {
    pub fn spawn(&mut self, particle: T) {
        self.live.push((particle, 0.0));
    }

    /// Moves and ages every particle, and removes those that have expired.
    pub fn advance(&mut self, seconds: f32) {
        self.live.retain_mut(|(particle, age)| {
            particle.advance(seconds);
            *age += seconds;
            *age < T::LIFETIME
        });
    }

    /// Each particle, with its progress through its lifetime from 0 to 1.
    pub fn iter(&self) -> impl Iterator<Item = (&T, f32)> {
        self.younger_than(T::LIFETIME)
    }

    /// Like [`Particles::iter`], for a part of the effect that lasts only the first `seconds`.
    pub fn younger_than(&self, seconds: f32) -> impl Iterator<Item = (&T, f32)> {
        let young = self.live.iter().filter(move |(_, age)| *age < seconds);
        young.map(move |(particle, age)| (particle, age / seconds))
    }
}

/// The motion of a thrown particle.
pub struct Ballistic {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Ballistic {
    /// Falls under `gravity` down to the height `floor`, and then slides along it.
    pub fn advance(&mut self, seconds: f32, gravity: f32, floor: f32) {
        self.velocity.y -= gravity * seconds;
        self.position += self.velocity * seconds;
        self.position.y = self.position.y.max(floor);
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec3;

    use super::*;

    impl Particle for Ballistic {
        const LIFETIME: f32 = 2.0;

        fn advance(&mut self, seconds: f32) {
            Ballistic::advance(self, seconds, 2.0, 0.0);
        }
    }

    fn thrown() -> Ballistic {
        Ballistic { position: Vec3::Y, velocity: Vec3::X }
    }

    #[test]
    fn particles_report_their_progress_and_expire() {
        let mut particles = Particles::default();
        for seconds in [1.0, 0.5] {
            particles.spawn(thrown());
            particles.advance(seconds);
        }
        assert_eq!(Vec::from_iter(particles.iter().map(|it| it.1)), [0.75, 0.25]);
        assert_eq!(Vec::from_iter(particles.younger_than(1.0).map(|it| it.1)), [0.5]);
        particles.advance(0.5);
        assert_eq!(particles.live.len(), 1);
    }

    #[test]
    fn a_thrown_particle_falls_and_then_slides_on_the_floor() {
        let mut particles = Particles::default();
        particles.spawn(thrown());
        for expected in [vec3(0.5, 0.5, 0.0), vec3(1.0, 0.0, 0.0), vec3(1.5, 0.0, 0.0)] {
            particles.advance(0.5);
            assert_eq!(particles.iter().next().unwrap().0.position, expected);
        }
    }
}
