//! The rows that keep two bodies apart: along the normal n, and about the tangents t₁ and t₂.
//!
//! A point at u·t₁ + v·t₂ from the middle has the lever (u·t₁ + v·t₂) × n = v·t₁ - u·t₂ more than
//! the middle has. So its speed is a mix of those three rows, and so is its impulse.

use super::{Pair, by_body, coupling, coupling_about, speed_along, within_circle};
use crate::physics::contact::{MAX_POINTS, Manifold};
use crate::physics::limits::MAX_IMPULSE;
use crate::physics::real::Product;
use crate::physics::solver::{Movement, SUBSTEP_RATE};
use crate::physics::{Matrix, Real, Vector, real, vector};

/// A slower meeting does not bounce, or nothing would come to rest.
pub const BOUNCE_SPEED: Real = real!(1);
/// A narrower gap counts as a touch.
const TOUCHING: Real = real!(0.005);

/// A point that overlaps is a stiff spring with a damper, stepped implicitly so that it cannot
/// ring. For the frequency ω, the damping ratio ζ and the substep h, let a = hω(2ζ + hω). Then
///
/// λ ← a / (1 + a) · (λ - m · (speed + hω / (2ζ + hω) · gap / h))
///
/// These are those two factors for 25 Hz and ζ = 37. With less damping, or a stiffer spring, the
/// slowest sway of a tall tower grows, as each pass corrects it a little late.
const SPRING_KEPT: Real = real!(0.985);
const SPRING_PUSH: Real = real!(0.012);
/// Bodies that overlap are pushed apart no faster than this.
const MAX_PUSH: Real = real!(3);
/// A pass that adds the first to the load is repeated until no impulse changes by the second.
const BLOW: Real = real!(0.5);
const EVEN: Real = real!(0.01);
const MAX_PASSES: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Point {
    /// v and -u.
    mix: [Real; 2],
    /// How much of its work an impulse of 1 at each earlier point has done already.
    coupling: [Real; MAX_POINTS - 1],
    /// The impulse that changes its own speed by 1.
    mass: Real,
    /// As the speed that would close it in one substep: when the tick began, and now.
    first_gap: Real,
    gap: Real,
    impulse: Real,
    /// The greatest impulse that it has had in this tick.
    peak: Real,
}

impl Point {
    #[inline(always)]
    fn speed(&self, rows: Vector) -> Real {
        rows.x + (self.mix[0].times(rows.y) + self.mix[1].times(rows.z)).round()
    }
}

#[derive(Default)]
pub struct Pressure {
    pub(super) frame: Matrix,
    levers: [Vector; 2],
    /// M⁻¹Jᵀ for each body: the linear part of the first row, and the angular part of all three.
    shifts: [Vector; 2],
    turns: [Matrix; 2],
    points: [Point; MAX_POINTS],
    count: usize,
    /// The rows' speeds as the tick began.
    arrival: Vector,
    restitution: Real,
    /// The impulses about the tangents that resist rolling.
    pub(super) rolling: [Real; 2],
    rolling_mass: Real,
    rolling_resistance: Real,
}

impl Pressure {
    #[inline(always)]
    pub(super) fn prepare(&mut self, pair: &Pair, [a, b]: [&Movement; 2]) {
        let (Matrix([normal, first, second]), manifold) = (pair.frame, pair.manifold);
        (self.frame, self.levers) = (pair.frame, pair.levers(normal));
        let turns = [pair.turns(self.levers), pair.turns([first; 2]), pair.turns([second; 2])];
        self.shifts = [normal * pair.shares[0], normal * pair.shares[1]];
        self.turns = by_body(turns);
        let [xy, xz] = [coupling_about(first, turns[0]), coupling_about(second, turns[0])];
        let [yy, zz] = [coupling_about(first, turns[1]), coupling_about(second, turns[2])];
        let (xx, yz) =
            (Real::ONE + coupling(self.levers, turns[0]), coupling_about(second, turns[1]));

        self.count = manifold.count.into();
        let mut effects = [Vector::ZERO; MAX_POINTS];
        for (index, (point, known)) in self.points.iter_mut().zip(manifold.points()).enumerate() {
            point.mix = [known.place[1], -known.place[0]];
            // K times the point's mix.
            effects[index] = vector(
                point.speed(vector(xx, xy, xz)),
                point.speed(vector(xy, yy, yz)),
                point.speed(vector(xz, yz, zz)),
            );
            point.mass = Real::ONE / point.speed(effects[index]).max(Real::ONE);
            for (earlier, effect) in effects[..index].iter().enumerate() {
                point.coupling[earlier] = point.speed(*effect) * point.mass;
            }
            point.first_gap = known.gap * SUBSTEP_RATE;
            (point.gap, point.impulse) = (point.first_gap, known.impulse);
        }

        let [one, other] = pair.surfaces;
        self.arrival = self.speeds(a, b);
        self.restitution = real!(0.01) * i64::from(one.restitution.max(other.restitution));
        let resistance = one.rolling_resistance.max(other.rolling_resistance);
        if resistance > 0 {
            self.rolling_resistance = real!(0.01) * i64::from(resistance);
            self.rolling_mass = Real::ONE / (yy.max(zz) + yz.abs()).max(real!(0.01));
            self.rolling = [first.dot(manifold.torque), second.dot(manifold.torque)];
        }
    }

    #[inline(always)]
    fn speeds(&self, a: &Movement, b: &Movement) -> Vector {
        let (Matrix([normal, first, second]), spin) = (&self.frame, b.angular - a.angular);
        vector(speed_along(*normal, self.levers, a, b), first.dot(spin), second.dot(spin))
    }

    #[inline(always)]
    fn apply(&self, impulses: Vector, a: &mut Movement, b: &mut Movement) {
        a.linear -= self.shifts[0] * impulses.x;
        b.linear += self.shifts[1] * impulses.x;
        a.angular -= self.turns[0].apply(impulses);
        b.angular += self.turns[1].apply(impulses);
    }

    #[inline(always)]
    pub(super) fn load(&self) -> Real {
        // The unused points have none.
        let [first, second, third, fourth] = &self.points;
        first.impulse + second.impulse + third.impulse + fourth.impulse
    }

    #[inline(always)]
    pub(super) fn warm_start(&self, a: &mut Movement, b: &mut Movement) {
        let (mut about_first, mut about_second) = (Product::ZERO, Product::ZERO);
        for point in &self.points {
            about_first = about_first + point.mix[0].times(point.impulse);
            about_second = about_second + point.mix[1].times(point.impulse);
        }
        let [first, second] = self.rolling;
        self.apply(
            vector(self.load(), about_first.round() + first, about_second.round() + second),
            a,
            b,
        );
    }

    /// `travel` is the sum of each body's movement over the substeps so far.
    #[inline(always)]
    pub fn measure_gaps(&mut self, travel: [&Movement; 2]) {
        let opened = self.speeds(travel[0], travel[1]);
        for point in &mut self.points[..self.count] {
            point.gap = point.first_gap + point.speed(opened);
        }
    }

    /// Solves the points in turn, each after what the earlier ones have done. `wanted` gives a
    /// point's new impulse for its speed, were it the only one. Returns how much the impulses changed.
    #[inline(always)]
    fn pass(
        &mut self,
        [a, b]: [&mut Movement; 2],
        wanted: impl Fn(&Point, Real) -> Real,
    ) -> [Real; MAX_POINTS] {
        let (speeds, mut changes) = (self.speeds(a, b), [Real::ZERO; MAX_POINTS]);
        let (mut total, mut about_first, mut about_second) =
            (Real::ZERO, Product::ZERO, Product::ZERO);
        // A macro and not a loop, so that every build unrolls it.
        macro_rules! solve_point {
            ($index:literal $(, after $($earlier:literal)+)?) => {
                if $index < self.count {
                    let point = &mut self.points[$index];
                    let alone = wanted(point, point.speed(speeds));
                    let done = Product::ZERO
                        $($(+ point.coupling[$earlier].times(changes[$earlier]))+)?;
                    // A contact can only push.
                    let impulse = (alone - done.round()).max(Real::ZERO).min(MAX_IMPULSE);
                    changes[$index] = impulse - point.impulse;
                    (point.impulse, point.peak) = (impulse, point.peak.max(impulse));
                    total += changes[$index];
                    about_first = about_first + point.mix[0].times(changes[$index]);
                    about_second = about_second + point.mix[1].times(changes[$index]);
                }
            };
        }
        solve_point!(0);
        solve_point!(1, after 0);
        solve_point!(2, after 0 1);
        solve_point!(3, after 0 1 2);
        if total != Real::ZERO || about_first != Product::ZERO || about_second != Product::ZERO {
            self.apply(vector(total, about_first.round(), about_second.round()), a, b);
        }
        changes
    }

    /// In one pass, the first point takes most of a blow, and a box that lands flat skips aside. So
    /// after a blow it goes on until the points agree.
    #[inline(always)]
    fn solve(&mut self, [a, b]: [&mut Movement; 2], wanted: impl Fn(&Point, Real) -> Real + Copy) {
        let [first, second, third, fourth] = self.pass([a, b], wanted);
        if first + second + third + fourth > BLOW && self.count > 1 {
            self.even_out([a, b], wanted);
        }
    }

    #[inline(never)]
    fn even_out(
        &mut self,
        [a, b]: [&mut Movement; 2],
        wanted: impl Fn(&Point, Real) -> Real + Copy,
    ) {
        for _ in 0..MAX_PASSES {
            if self.pass([a, b], wanted).iter().all(|change| change.abs() < EVEN) {
                break;
            }
        }
    }

    /// Lets gaps close and no more, and pushes overlaps apart as springs.
    #[inline(always)]
    pub fn push(&mut self, movements: [&mut Movement; 2]) {
        #[inline(always)]
        fn wanted(point: &Point, speed: Real) -> Real {
            // For a gap that is open, the gap itself is the greater.
            let bias = (SPRING_PUSH * point.gap).max(-MAX_PUSH).max(point.gap);
            SPRING_KEPT * point.impulse - point.mass * (speed + bias)
        }
        self.solve(movements, wanted);
    }

    /// Takes back the speed that the springs added, so that an overlap does not end in a jump.
    #[inline(always)]
    pub fn relax(&mut self, [a, b]: [&mut Movement; 2]) {
        #[inline(always)]
        fn wanted(point: &Point, speed: Real) -> Real {
            point.impulse - point.mass * (speed + point.gap.max(Real::ZERO))
        }
        // A pair that has not pushed has nothing to take back.
        if self.load().is_positive() {
            self.solve([a, b], wanted);
        }
        if self.rolling_resistance.is_positive() {
            self.resist_rolling(a, b);
        }
    }

    /// Like friction, but a torque against turning about the tangents.
    fn resist_rolling(&mut self, a: &mut Movement, b: &mut Movement) {
        let (speeds, [x, y]) = (self.speeds(a, b).limited(Vector::splat(real!(256))), self.rolling);
        let wanted = [x - speeds.y * self.rolling_mass, y - speeds.z * self.rolling_mass];
        self.rolling = within_circle(wanted, self.load() * self.rolling_resistance);
        self.apply(vector(Real::ZERO, self.rolling[0] - x, self.rolling[1] - y), a, b);
    }

    #[inline(always)]
    pub(super) fn store(&self, manifold: &mut Manifold) -> Option<Real> {
        let (mut is_touching, mut fastest) = (false, Real::ZERO);
        for (kept, point) in manifold.points.iter_mut().zip(&self.points[..self.count]) {
            (kept.gap, kept.impulse) = (point.gap / SUBSTEP_RATE, point.impulse);
            if point.peak.is_positive() || kept.gap < TOUCHING {
                (is_touching, fastest) = (true, fastest.max(-point.speed(self.arrival)));
            }
        }
        is_touching.then_some(fastest)
    }

    /// Newton's law of restitution: the points part at a share of the speed that they met with. It
    /// comes after the impulses are stored, or the next tick's warm start would repeat the bounce.
    pub fn bounce(&mut self, [a, b]: [&mut Movement; 2]) {
        let (arrival, restitution) = (self.arrival, self.restitution);
        if restitution == Real::ZERO {
            return;
        }
        self.points.iter_mut().for_each(|point| point.impulse = Real::ZERO);
        self.even_out([a, b], |point, speed| match point.speed(arrival) {
            before if point.peak.is_positive() && before < -BOUNCE_SPEED => {
                point.impulse - point.mass * (speed + before * restitution)
            }
            _ => Real::ZERO,
        });
    }
}
