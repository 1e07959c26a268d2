//! The yardstick for our physics: the same things in Rapier, with `enhanced-determinism`.

use rapier3d::prelude::*;

use crate::physics::sandbox::{DENSITY, Thing};
use crate::physics::{self, Shape};

fn to_vector(vector: physics::Vector) -> Vector {
    Vector::from_array(vector.to_array().map(|axis| axis.to_fixed().to_num()))
}

/// Copies all that Rapier itself serialises, but for the joints, of which there are none.
fn copy(from: &PhysicsWorld, to: &mut PhysicsWorld) {
    to.islands.clone_from(&from.islands);
    to.broad_phase.clone_from(&from.broad_phase);
    to.narrow_phase.clone_from(&from.narrow_phase);
    to.bodies.clone_from(&from.bodies);
    to.colliders.clone_from(&from.colliders);
}

/// Plays `ticks` with no body asleep. Returns work that restores that world, and plays and saves 8
/// more.
pub fn rollback(things: &[Thing], ticks: u32) -> impl FnMut() + use<> {
    let mut world = PhysicsWorld { gravity: Vector::Y * -10.0, ..PhysicsWorld::new() };
    let ground = ColliderBuilder::cuboid(100.0, 1.0, 100.0).translation(-Vector::Y);
    world.insert(RigidBodyBuilder::fixed(), ground.friction(0.6));
    for Thing { body, pose, velocity } in things {
        let collider = match body.shape {
            Shape::Box(half) => {
                let half = to_vector(half);
                ColliderBuilder::cuboid(half.x, half.y, half.z)
            }
            Shape::Sphere(radius) => ColliderBuilder::ball(radius.to_fixed().to_num()),
        };
        let placed = RigidBodyBuilder::dynamic().translation(to_vector(pose.position));
        world.insert(
            placed.linvel(to_vector(*velocity)).can_sleep(false),
            collider.friction(0.6).mass(body.mass as f32 / DENSITY as f32),
        );
    }
    (0..ticks).for_each(|_| world.step());
    let (mut start, mut saves) = (PhysicsWorld::new(), <[PhysicsWorld; 8]>::default());
    copy(&world, &mut start);
    move || {
        copy(&start, &mut world);
        for save in &mut saves {
            world.step();
            copy(&world, save);
        }
    }
}
