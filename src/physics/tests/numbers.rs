use super::*;

#[test]
fn a_product_rounds_to_the_nearest() {
    let least = Real::ratio(1, 1 << 24);
    assert_eq!([least * real!(0.75), -least * real!(0.75)], [least, -least]);
    assert_eq!([least * real!(0.25), -least * real!(0.25)], [Real::ZERO; 2]);
}

#[test]
fn sines_are_close_at_any_angle_and_exact_at_right_angles() {
    for tenth in (-7200..7200).step_by(7) {
        let degrees = f64::from(tenth) / 10.0;
        let (sin, cos) = Real::sin_cos(number(degrees));
        assert_near(float(sin), degrees.to_radians().sin(), 1e-6);
        assert_near(float(cos), degrees.to_radians().cos(), 1e-6);
    }
    assert_eq!(Real::sin_cos(real!(-90)), (-Real::ONE, Real::ZERO));
}

#[test]
fn the_frame_round_any_normal_is_square_and_right_handed() {
    for step in 0..125 {
        let [x, y, z] = [step % 5, step / 5 % 5, step / 25].map(|it| f64::from(it - 2));
        let Some(normal) = xyz(x, y, z).direction() else { continue };
        let Matrix([_, first, second]) = Matrix::around(normal);
        assert!((first.cross(second) - normal).is_within(real!(0.00001)), "{normal:?}");
        assert!((normal.cross(first) - second).is_within(real!(0.00001)), "{normal:?}");
    }
}

#[test]
fn a_ray_meets_a_turned_box_at_its_edge_and_a_ball_at_its_surface() {
    let pose = Pose { position: Vector::ZERO, rotation: Rotation::about(Vector::Y, real!(45)) };
    let [cube, sphere] = [Shape::Box(Vector::splat(Real::ONE)), Shape::Sphere(Real::ONE)]
        .map(|shape| Solid::new(shape, &pose));
    let from = |x| xyz(x, 0.0, 10.0);
    assert_near(float(cube.meet_ray(from(0.0), -Vector::Z).unwrap()), 10.0 - 2_f64.sqrt(), 1e-4);
    assert_near(float(sphere.meet_ray(from(0.6), -Vector::Z).unwrap()), 9.2, 1e-4);
    for solid in [cube, sphere] {
        assert_eq!(solid.meet_ray(from(1.5), -Vector::Z), None);
        assert_eq!(solid.meet_ray(from(0.0), Vector::Z), None);
    }
}
