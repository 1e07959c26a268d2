use super::*;

#[test]
fn a_body_falls_half_g_t_squared_whatever_it_weighs() {
    let things =
        vec![Thing::cube(xyz(0.0, 50.0, 0.0)), ball(xyz(5.0, 50.0, 0.0), 1.0, 900.0, Vector::ZERO)];
    for state in after(PHYSICS, things, 120) {
        assert_near(float(state.velocity.y), -GRAVITY * 2.0, 1e-4);
        // Each substep moves at its final speed, which adds g·t·h/2.
        assert_near(float(state.pose.position.y), 50.0 - GRAVITY * 2.0, 0.06);
    }
}

#[test]
fn a_box_that_lands_flat_stays_where_it_lands() {
    for height in [2.0, 3.5, 6.0, 20.0] {
        let mut post = Thing::block(xyz(0.0, height, 0.0), xyz(0.5, 2.0, 0.5));
        post.body.surface.restitution = 10;
        let end = after(PHYSICS, vec![post], 400)[0].pose.position;
        assert!((end - xyz(0.0, 1.0, 0.0)).length() < real!(0.01), "from {height} to {end:?}");
    }
}

#[test]
fn a_head_on_collision_keeps_momentum_and_obeys_restitution() {
    for (mass, restitution) in [(1.0, 100), (3.0, 50), (0.05, 0), (40.0, 30)] {
        let mut things = vec![
            ball(xyz(-3.0, 9.0, 0.0), 0.5, mass, xyz(12.0, 0.0, 0.0)),
            Thing::cube(xyz(0.0, 9.0, 0.0)),
        ];
        things[0].body.surface.restitution = restitution;
        let [ball, cube] = after(WEIGHTLESS, things, 30)[..] else { panic!() };
        let [ball, cube] = [ball, cube].map(|it| float(it.velocity.x));
        assert_near(mass * ball + cube, mass * 12.0, mass * 0.001);
        assert_near(cube - ball, 12.0 * f64::from(restitution) / 100.0, 0.02);
    }
}

#[test]
fn a_glancing_collision_keeps_angular_momentum() {
    let things = vec![
        ball(xyz(-3.0, 9.3, 0.2), 0.5, 2.0, xyz(6.0, 0.0, 0.0)),
        Thing::cube(xyz(0.0, 9.0, 0.0)),
    ];
    // About the cube's first place. A cube's inertia is m/6, and this ball's m/10.
    let momentum = |states: Vec<State>| {
        let each = states.iter().zip([0.1, 1.0 / 6.0]).map(|(it, inertia)| {
            let orbit = (it.pose.position - xyz(0.0, 9.0, 0.0)).cross(it.velocity);
            (orbit + it.spin * number(inertia)) * number(it.mass())
        });
        each.fold(Vector::ZERO, |sum, it| sum + it)
    };
    let [before, then] = [0, 60].map(|ticks| after(WEIGHTLESS, things.clone(), ticks));
    assert!(float(then[1].spin.length()) > 2.0);
    assert_near(float((momentum(then) - momentum(before)).length()), 0.0, 0.1);
}

/// Gravity that leans is a slope.
fn slope(degrees: f64) -> Physics {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Physics { gravity: xyz(0.6 * sin, -cos, 0.8 * sin) * number(GRAVITY), ..AWAKE }
}

#[test]
fn a_box_starts_to_slide_where_the_slope_passes_its_friction() {
    let limit = 0.6_f64.atan().to_degrees();
    let slab = Thing::block(xyz(0.0, 0.25, 0.0), xyz(2.0, 0.5, 2.0));
    assert!(furthest_moved(&[slab], &after(slope(limit - 0.5), vec![slab], 300)) < 0.005);
    for degrees in [limit + 0.5, limit + 15.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let velocity = after(slope(degrees), vec![slab], 180)[0].velocity;
        let expected = GRAVITY * (sin - 0.6 * cos) * 3.0;
        assert_near(float(velocity.x), 0.6 * expected, 0.02);
        assert_near(float(velocity.z), 0.8 * expected, 0.02);
    }
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_of_a_sliding_one() {
    let rolled = after(slope(20.0), vec![ball(xyz(0.0, 0.5, 0.0), 0.5, 1.0, Vector::ZERO)], 120)[0];
    let expected = 5.0 / 7.0 * GRAVITY * 20_f64.to_radians().sin() * 2.0;
    assert_near(float(rolled.velocity.length()), expected, 0.02);
    assert_near(float(rolled.spin.length()), expected / 0.5, 0.05);
}

#[test]
fn rolling_resistance_stops_a_ball_in_the_distance_that_its_torque_gives() {
    let mut thing = ball(xyz(0.0, 0.5, 0.0), 0.5, 1.0, xyz(4.0, 0.0, 0.0));
    thing.body.surface.rolling_resistance = 5;
    let mut sim = sandbox::sim(PHYSICS, vec![thing]);
    sim.world_mut().in_order::<&mut Motion>()[0].1.spin = xyz(0.0, 0.0, -8.0);
    run(&mut sim, 600);
    // 7/10·v² of energy is spent against the force g·0.05/r.
    assert_near(float(states(&mut sim)[0].pose.position.x), 0.7 * 16.0 / (GRAVITY * 0.1), 0.2);
    assert_eq!(sim.world().count::<Motion>(), 0);
}

#[test]
fn a_box_tips_once_its_centre_is_past_the_edge_even_if_it_may_sleep() {
    for (length, overhang) in [(1.0, -0.02), (1.0, 0.02), (8.0, -0.05), (8.0, 0.05)] {
        let table = Thing::block(xyz(-3.0, 2.0, 0.0), xyz(6.0, 4.0, 4.0));
        let plank = Thing::block(xyz(overhang, 4.25, 0.0), xyz(length, 0.5, 1.0));
        let State { pose, .. } = after(PHYSICS, vec![table, plank], 400)[1];
        let fall = float(plank.pose.position.y - pose.position.y);
        assert!(
            if overhang < 0.0 { fall < 0.01 } else { fall > 0.3 },
            "{length}, {overhang}: {fall}"
        );
    }
}

#[test]
fn a_lever_goes_down_on_the_side_with_the_greater_moment() {
    // A cube at 4 balances 2 at 2. The pivot's width and the weight on it hold a moment of 0.5.
    for (mass, side) in [(2.0, 0.0), (1.5, -1.0), (2.5, 1.0)] {
        let mut weight = Thing::cube(xyz(2.0, 1.7, 0.0));
        weight.body.mass = (mass * DENSITY as f64) as u32;
        let things = vec![
            Thing::block(xyz(0.0, 0.5, 0.0), xyz(0.2, 1.0, 3.0)),
            Thing::block(xyz(0.0, 1.1, 0.0), xyz(9.0, 0.2, 1.0)),
            Thing::cube(xyz(-4.0, 1.7, 0.0)),
            weight,
        ];
        let beam = after(AWAKE, things, 150)[1];
        let fall = -float(beam.pose.rotation.matrix().0[0].y);
        assert_eq!(if fall.abs() < 0.01 { 0.0 } else { fall.signum() }, side, "{mass}: {fall}");
    }
}

#[test]
fn energy_never_grows_in_a_collapse() {
    for mut things in [sandbox::pyramid(8), sandbox::planks(10), sandbox::column(10)] {
        things.push(sandbox::ram(xyz(0.3, 1.5, 0.0), 20));
        things.push(ball(xyz(-9.0, 6.0, 0.2), 0.5, 2.0, xyz(25.0, 0.0, 0.0)));
        things.iter_mut().for_each(|it| it.body.surface.restitution = 30);
        let mut sim = sandbox::sim(PHYSICS, things);
        let energy = |sim: &mut Sim| states(sim).iter().map(State::energy).sum::<f64>();
        // A light block that is pinched under the ram is a spring, and gives back part of the blow
        // within a few ticks. So the bound comes from the highest of each ten.
        let energies = Vec::from_iter((0..600).map(|_| (energy(&mut sim), run(&mut sim, 1)).0));
        let mut bound = energies[0];
        for (tick, ten) in energies.windows(10).enumerate() {
            let highest = ten.iter().copied().fold(0.0, f64::max);
            assert!(highest < bound * 1.002, "tick {tick}: {highest} after {bound}");
            bound = bound.min(highest);
        }
        assert!(bound < energies[0] / 4.0);
    }
}

#[test]
fn a_loaded_tower_takes_the_momentum_of_a_blow_as_its_own_mass_would() {
    let mut things = sandbox::planks(14);
    things.push(sandbox::ram(xyz(0.0, 6.0, 0.0), 6));
    // With no friction on the ground, nothing else can take any.
    things[..3].iter_mut().for_each(|it| it.body.surface.friction = 0);
    let ice = Physics { ground: Surface { friction: 0, ..AWAKE.ground }, ..AWAKE };
    let momentum = |ticks| {
        let states = after(ice, things.clone(), ticks);
        states.iter().map(|it| it.mass() * float(it.velocity.z)).sum::<f64>()
    };
    assert_near(momentum(45) / momentum(0), 1.0, 0.03);
}

#[test]
fn the_fastest_ball_never_passes_through_the_thinnest_block() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (top, thin) = (float(limits::MAX_SPEED), float(limits::MIN_SIZE));
    for _ in 0..300 {
        let mut between = |low: f64, high: f64| low + (high - low) * rng.f64();
        let mut wall = Thing::block(xyz(0.0, 30.0, 0.0), xyz(thin, 12.0, 12.0));
        wall.body.mass = limits::MAX_MASS;
        let velocity = xyz(top, between(-top, top), between(-top, top));
        let start = wall.pose.position - velocity * number(between(0.05, 0.1));
        let shot = ball(start, between(thin / 2.0, 0.8), between(0.1, 20.0), velocity);
        let [wall, shot] = after(WEIGHTLESS, vec![wall, shot], 12)[..] else { panic!() };
        assert!(shot.pose.position.x < wall.pose.position.x, "{velocity:?}");
    }
}

#[test]
fn a_plate_that_a_fast_ball_hits_does_not_pass_through_the_next() {
    for step in 0..40 {
        let plate = |x| Thing::block(xyz(x, 9.0, 0.0), xyz(0.2, 1.0, 1.0));
        let shot =
            ball(xyz(-3.0 - 0.02 * f64::from(step), 9.0, 0.0), 0.4, 8.0, xyz(48.0, 0.0, 0.0));
        let states = after(WEIGHTLESS, vec![shot, plate(0.0), plate(0.3)], 10);
        assert!(states.is_sorted_by_key(|it| it.pose.position.x), "{step}");
    }
}

#[test]
fn a_fast_ball_that_just_misses_is_not_turned() {
    for step in 0..40 {
        let velocity = xyz(40.0, 0.0, 0.0);
        let shot = ball(xyz(-3.0 - 0.02 * f64::from(step), 10.03, 0.0), 0.5, 1.0, velocity);
        let states = after(WEIGHTLESS, vec![shot, Thing::cube(xyz(0.0, 9.0, 0.0))], 12);
        assert_eq!([states[0].velocity, states[1].velocity], [velocity, Vector::ZERO], "{step}");
    }
}
