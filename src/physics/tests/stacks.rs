use super::*;
use crate::sim::Snapshot;

#[test]
fn three_stacks_stand_for_a_minute_with_sleep_off() {
    for things in [sandbox::column(10), sandbox::planks(18), sandbox::pyramid(14)] {
        let moved = furthest_moved(&things, &after(AWAKE, things.clone(), 3600));
        assert!(moved < 0.03, "{} blocks moved {moved}", things.len());
    }
}

#[test]
fn the_smallest_block_carries_one_far_heavier() {
    for size in [1.0, 3.0, 8.0] {
        let foot = |x, z| {
            Thing::block(
                xyz(x, 0.1, z) + xyz(x, 0.0, z) * number(size * 0.4 - 1.0),
                xyz(0.2, 0.2, 0.2),
            )
        };
        let mut stone = Thing::block(xyz(0.0, 0.2 + size / 2.0, 0.0), xyz(size, size, size));
        stone.body.mass *= 4;
        let things =
            vec![foot(1.0, 1.0), foot(-1.0, 1.0), foot(1.0, -1.0), foot(-1.0, -1.0), stone];
        let moved = furthest_moved(&things, &after(AWAKE, things.clone(), 600));
        assert!(moved < 0.03, "a stone of {size} moved {moved}");
    }
}

#[test]
fn a_ball_wakes_the_tower_that_it_hits_and_no_other() {
    let mut things = sandbox::column(4);
    things.extend(sandbox::column(6).into_iter().map(|it| it.moved(xyz(5.0, 0.0, 0.0))));
    let mut sim = sandbox::sim(PHYSICS, things.clone());
    run(&mut sim, 120);
    assert_eq!(sim.world().count::<Motion>(), 0);
    let shot = ball(xyz(0.0, 2.0, 5.0), 0.5, 2.0, xyz(0.0, 0.0, -20.0));
    sim.world_mut().spawn(Owner::Level, shot.body.placed(shot.pose, shot.velocity));
    run(&mut sim, 30);
    assert_eq!(sim.world().count::<Motion>(), 4 + 1);
    run(&mut sim, 90);
    let states = states(&mut sim);
    assert!(furthest_moved(&things[..4], &states) > 1.0);
    assert!(furthest_moved(&things[4..], &states[4..]) < 0.01);
}

#[test]
fn a_tower_that_is_woken_does_not_stir() {
    let mut sim = sandbox::sim(PHYSICS, sandbox::planks(18));
    run(&mut sim, 600);
    assert_eq!(sim.world().count::<Motion>(), 0);
    wake(sim.world_mut(), Bounds::around(Vector::ZERO, Vector::splat(Real::ONE)));
    for _ in 0..20 {
        run(&mut sim, 1);
        assert_eq!(sim.world().count::<Motion>(), 54);
        assert!(states(&mut sim).iter().all(|it| float(it.velocity.length()) < 0.04));
    }
}

#[test]
fn rubble_comes_to_rest_on_the_ground_and_in_nothing_else() {
    for (mut things, height, speed) in
        [(sandbox::pyramid(14), 3.0, 20), (sandbox::planks(18), 6.0, 12)]
    {
        things.push(sandbox::ram(xyz(0.4, height, 0.0), speed));
        let mut sim = sandbox::sim(PHYSICS, things);
        run(&mut sim, 1200);
        assert_eq!(sim.world().count::<Motion>(), 0);
        let states = states(&mut sim);
        assert!(states.iter().filter(|it| it.tilt() > 45.0).count() > 5);
        let solids = Vec::from_iter(states.iter().map(|it| Solid::new(it.body.shape, &it.pose)));
        for (index, solid) in solids.iter().enumerate() {
            assert!(solid.centre.y - solid.extent().y > real!(-0.01));
            let mut near =
                solids[..index].iter().filter(|it| (it.centre - solid.centre).is_within(real!(5)));
            assert!(near.all(|other| overlap(solid, other) < real!(0.02)));
        }
    }
}

#[test]
fn a_collapse_is_the_same_with_a_restore_on_every_tick() {
    let mut things = sandbox::pyramid(8);
    things.push(sandbox::ram(xyz(0.4, 3.0, 0.0), 20));
    let [mut straight, mut restored] = [(); 2].map(|()| sandbox::sim(PHYSICS, things.clone()));
    let mut snapshot = Snapshot::default();
    for tick in 0..500 {
        restored.save(&mut snapshot);
        run(&mut restored, 2);
        restored.restore(&snapshot);
        assert!(tick % 20 != 0 || restored.adopt(&straight.export()), "tick {tick}");
        run(&mut straight, 1);
        run(&mut restored, 1);
        assert_eq!(straight.checksum(), restored.checksum(), "tick {tick}");
    }
}
