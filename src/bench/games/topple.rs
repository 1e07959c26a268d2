//! The physics under rollback, beside Rapier if the build has it.

use crate::bench::{self, Figure};
use crate::physics::sandbox::{self, PHYSICS, Thing};
use crate::physics::{Physics, Real, Vector, real, vector};
use crate::sim::{Sim, Snapshot};

const AWAKE: Physics = Physics { can_sleep: false, ..PHYSICS };
/// The ram has struck, and most of what it struck is on its way down.
const COLLAPSE_TICKS: u32 = 100;
/// A stack has settled, and would be asleep if it were allowed.
const SETTLE_TICKS: u32 = 120;

fn rammed_pyramid() -> Vec<Thing> {
    let ram = sandbox::ram(vector(real!(0.4), real!(3), Real::ZERO), 20);
    [sandbox::pyramid(14), vec![ram]].concat()
}

fn played(physics: Physics, things: &[Thing], ticks: u32) -> Sim {
    let mut sim = sandbox::sim(physics, things.to_vec());
    sandbox::run(&mut sim, ticks);
    sim
}

/// Work that goes back to the world in `sim`, and plays 8 ticks, each with its save and checksum.
fn rollback(mut sim: Sim) -> impl FnMut() {
    let (start, mut saves) = (sim.snapshot(), <[Snapshot; 8]>::default());
    move || {
        sim.restore(&start);
        for save in &mut saves {
            sandbox::run(&mut sim, 1);
            sim.save(save);
        }
    }
}

fn beside_rapier(name: &str, things: &[Thing], ticks: u32) -> Figure {
    let ours = rollback(played(AWAKE, things, ticks));
    #[cfg(feature = "rapier")]
    let ([value, baseline], baseline_is) =
        (bench::by_turns(ours, super::rapier::rollback(things, ticks)), "Rapier");
    #[cfg(not(feature = "rapier"))]
    let ([value, baseline], baseline_is) =
        ([bench::milliseconds(ours), bench::FRAME_MS], "a frame");
    Figure::new(name, value, "ms", (baseline, baseline_is))
}

/// `things`, and then copies of them in a row that runs off sideways, up to `count` in all.
fn copies(things: &[Thing], count: i64) -> Vec<Thing> {
    let place = |copy: i64| Vector::X * (real!(12) * ((copy + 1) / 2) * (copy % 2 * 2 - 1));
    (0..count).flat_map(|copy| things.iter().map(move |it| it.moved(place(copy)))).collect()
}

/// So many towers of 40 planks, of which the first is falling while the others sleep.
fn one_falling(towers: i64) -> Sim {
    let mut sim = played(PHYSICS, &copies(&sandbox::planks(14)[..40], towers), 5 * SETTLE_TICKS);
    let ram = sandbox::ram(Vector::Y * real!(5), 12);
    sim.world_mut().spawn(crate::sim::Owner::Level, ram.body.placed(ram.pose, ram.velocity));
    sandbox::run(&mut sim, COLLAPSE_TICKS);
    sim
}

/// Work that plays one more tick of so many pyramids of 36.
fn tick_of_pyramids(count: i64) -> impl FnMut() {
    let mut sim = played(AWAKE, &copies(&sandbox::pyramid(8), count), SETTLE_TICKS);
    move || sandbox::run(&mut sim, 1)
}

pub fn figures() -> Vec<Figure> {
    let [among_400, alone] = bench::by_turns(rollback(one_falling(10)), rollback(one_falling(1)));
    let [tenfold, usual] = bench::by_turns(tick_of_pyramids(10), tick_of_pyramids(1));
    vec![
        beside_rapier("pyramid/topple", &rammed_pyramid(), COLLAPSE_TICKS),
        beside_rapier("planks/topple", &sandbox::planks(18), SETTLE_TICKS),
        Figure::new("among-400/topple", among_400, "ms", (alone, "that tower alone")),
        Figure::new("tick-tenfold/topple", tenfold, "ms", (usual, "36 awake blocks")),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::{Body, Motion};

    #[test]
    fn the_scenes_are_as_busy_as_their_figures_say() {
        let falling = |sim: &Sim| {
            let mut motions = sim.world().ecs.query::<&Motion>();
            motions.iter().filter(|it| it.velocity.length() > Real::ONE).count()
        };
        let sim = one_falling(10);
        assert_eq!([sim.world().count::<Body>(), sim.world().count::<Motion>()], [401, 41]);
        assert!(falling(&sim) > 20);
        assert!(falling(&played(AWAKE, &rammed_pyramid(), COLLAPSE_TICKS)) > 70);
    }
}
