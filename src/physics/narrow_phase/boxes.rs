//! A box against a box.
//!
//! Two boxes are apart if their shadows on some axis are. It is enough to try 15 axes: the three
//! of each box, and the cross product of each with each. On the axis where they are furthest apart,
//! or overlap least, either a face meets the other box or two edges cross.

use super::{MAX_CORNERS, Patch};
use crate::physics::{Matrix, Real, Solid, Vector, real, vector};

/// What an axis must win by, so that rounding does not make a resting pair change its mind.
const FACE_BIAS: Real = real!(0.002);
const EDGE_BIAS: Real = real!(0.01);
/// Boxes that overlap by less than this along a face only brush past each other.
const BRUSH: Real = real!(0.01);
/// Two edges whose cross product is this near to a face's normal are that face's contact. One point
/// in place of four would set crossed planks rocking.
const NEARLY_PARALLEL: Real = real!(0.98);

/// The second box, as seen from the first.
struct Relative {
    halves: [Vector; 2],
    centre: Vector,
    axes: Matrix,
}

#[derive(Clone, Copy)]
struct Face {
    /// 0 or 1.
    owner: usize,
    axis: usize,
}

impl Relative {
    #[inline(always)]
    fn new([a, b]: [&Solid; 2], halves: [Vector; 2]) -> Self {
        let [x, y, z] = b.axes.0;
        let axes = Matrix([a.axes.project(x), a.axes.project(y), a.axes.project(z)]);
        Self { halves, centre: a.axes.project(b.centre - a.centre), axes }
    }

    /// The face with the widest gap, and that gap.
    #[inline(always)]
    fn best_face(&self) -> (Face, Real) {
        let ([half_a, half_b], shadows) = (self.halves, self.axes.abs());
        let (axis_a, gap_a) = greatest(self.centre.abs() - half_a - shadows.apply(half_b));
        let (axis_b, gap_b) =
            greatest(self.axes.project(self.centre).abs() - half_b - shadows.project(half_a));
        match gap_b > gap_a + FACE_BIAS {
            true => (Face { owner: 1, axis: axis_b }, gap_b),
            false => (Face { owner: 0, axis: axis_a }, gap_a),
        }
    }

    /// Whether the other box has a face that is nearly parallel, so that no edges need be tried.
    #[inline(always)]
    fn is_flush(&self, face: Face) -> bool {
        let axes = if face.owner == 0 { self.axes.transposed() } else { self.axes };
        greatest(axes.0[face.axis].abs()).1 > NEARLY_PARALLEL
    }

    /// The pair of edges with the widest gap, if that is wider than `to_beat`.
    #[inline(always)]
    fn best_edges(&self, mut to_beat: Real) -> Option<([usize; 2], Real)> {
        let [a, b, t] =
            [self.halves[0].to_array(), self.halves[1].to_array(), self.centre.to_array()];
        let [x, y, z] = self.axes.0;
        let (r, mut best) = ([x.to_array(), y.to_array(), z.to_array()], None);
        for (i, i1, i2) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            for (j, j1, j2) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
                // On the axis eᵢ × rⱼ, whose length is the sine of the angle between the edges.
                let distance = (t[i2].times(r[j][i1]) - t[i1].times(r[j][i2])).round().abs();
                let shadows = (a[i1].times(r[j][i2].abs()) + a[i2].times(r[j][i1].abs()))
                    + (b[j1].times(r[j2][i].abs()) + b[j2].times(r[j1][i].abs()));
                let scaled_gap = distance - shadows.round();
                let sine_squared = r[j][i1].times(r[j][i1]) + r[j][i2].times(r[j][i2]);
                // x·|x| keeps the order of x, so this compares scaled_gap / sine with no root.
                if sine_squared.round() > real!(0.001)
                    && scaled_gap.times(scaled_gap.abs())
                        > (to_beat * to_beat.abs()).times(sine_squared.round())
                {
                    to_beat = scaled_gap / sine_squared.root();
                    best = Some(([i, j], to_beat));
                }
            }
        }
        best
    }
}

#[inline(always)]
fn greatest(values: Vector) -> (usize, Real) {
    let first = if values.y > values.x { (1, values.y) } else { (0, values.x) };
    if values.z > first.1 { (2, values.z) } else { first }
}

/// The widest gap on any axis. It is negative if the boxes overlap.
pub fn separation(solids: [&Solid; 2], halves: [Vector; 2]) -> Real {
    let relative = Relative::new(solids, halves);
    let (_, gap) = relative.best_face();
    relative.best_edges(gap).map_or(gap, |(_, gap)| gap)
}

pub fn collide(solids: [&Solid; 2], halves: [Vector; 2], margin: Real, patch: &mut Patch) {
    let relative = Relative::new(solids, halves);
    let (mut face, gap) = relative.best_face();
    if gap >= margin {
        return patch.clearance = gap;
    }
    if !relative.is_flush(face)
        && let Some((edges, gap)) = relative.best_edges(gap + EDGE_BIAS)
    {
        if gap >= margin {
            return patch.clearance = gap;
        }
        let normal = solids[0].axes.0[edges[0]].cross(solids[1].axes.0[edges[1]]);
        let normal = normal / normal.length().signed_like(normal.dot(patch.offset));
        let (axis_a, cosine_a) = greatest(solids[0].axes.project(normal).abs());
        let (axis_b, cosine_b) = greatest(solids[1].axes.project(normal).abs());
        if cosine_a.max(cosine_b) < NEARLY_PARALLEL {
            patch.normal = normal;
            return patch.add(crossing(solids, halves, edges, normal), gap);
        }
        let owner = usize::from(cosine_b > cosine_a);
        face = Face { owner, axis: [axis_a, axis_b][owner] };
    }
    clip(solids, halves, face, margin, patch);
}

/// Where the second box's edge passes the first's, from the second's centre.
fn crossing([a, b]: [&Solid; 2], halves: [Vector; 2], edges: [usize; 2], normal: Vector) -> Vector {
    let middle_of_edge = |solid: &Solid, half: Vector, axis: usize, towards: Vector| {
        let side = solid.axes.project(towards);
        let [x, y, z] = half.to_array();
        let mut corner = [x.signed_like(side.x), y.signed_like(side.y), z.signed_like(side.z)];
        corner[axis] = Real::ZERO;
        solid.axes.apply(corner.into())
    };
    let on_a = a.centre - b.centre + middle_of_edge(a, halves[0], edges[0], normal);
    let on_b = middle_of_edge(b, halves[1], edges[1], -normal);
    // The second edge meets the plane that holds the first edge and the normal.
    let (across, along) = (a.axes.0[edges[0]].cross(normal), b.axes.0[edges[1]]);
    let distance = (on_a - on_b).dot(across) / along.dot(across);
    on_b + along * distance.limited(halves[1].to_array()[edges[1]])
}

/// Cuts the other box's nearest face to the outline of `face`.
fn clip(solids: [&Solid; 2], halves: [Vector; 2], face: Face, margin: Real, patch: &mut Patch) {
    let (owner, other) = (solids[face.owner], solids[1 - face.owner]);
    let (half, other_half) = (halves[face.owner].to_array(), halves[1 - face.owner].to_array());
    let (u, v, offset) = ((face.axis + 1) % 3, (face.axis + 2) % 3, other.centre - owner.centre);
    let axis = owner.axes.0[face.axis];
    let out = if axis.dot(offset).is_negative() { -axis } else { axis };
    // From here on x and y run along the face, and z out of it.
    let frame = Matrix([owner.axes.0[u], owner.axes.0[v], out]);

    let tilts = other.axes.project(out);
    let (nearest, _) = greatest(tilts.abs());
    let half_edge = |axis: usize| frame.project(other.axes.0[axis % 3]) * other_half[axis % 3];
    let (inward, along, across) =
        (half_edge(nearest), half_edge(nearest + 1), half_edge(nearest + 2));
    let middle = frame.project(offset) + if inward.z.is_positive() { -inward } else { inward };
    let overhang = middle.abs() - along.abs() - across.abs();
    if overhang.x > half[u] - BRUSH || overhang.y > half[v] - BRUSH {
        return;
    }

    let mut outline = Outline { corners: [Vector::ZERO; MAX_CORNERS], count: 4 };
    outline.corners[0] = middle + along + across;
    outline.corners[1] = middle - along + across;
    outline.corners[2] = middle - along - across;
    outline.corners[3] = middle + along - across;
    // Most sides cut nothing off.
    let reach = along.abs() + across.abs();
    if middle.x + reach.x > half[u] {
        outline.cut(|corner| corner.x - half[u]);
    }
    if reach.x - middle.x > half[u] {
        outline.cut(|corner| -corner.x - half[u]);
    }
    if middle.y + reach.y > half[v] {
        outline.cut(|corner| corner.y - half[v]);
    }
    if reach.y - middle.y > half[v] {
        outline.cut(|corner| -corner.y - half[v]);
    }

    patch.normal = if face.owner == 0 { out } else { -out };
    let origin = owner.centre - solids[1].centre;
    for corner in &outline.corners[..outline.count] {
        let gap = corner.z - half[face.axis];
        if gap < margin {
            patch.add(origin + frame.apply(vector(corner.x, corner.y, corner.z - gap / 2)), gap);
        }
    }
}

struct Outline {
    corners: [Vector; MAX_CORNERS],
    count: usize,
}

impl Outline {
    /// Keeps the part where `excess` is not positive, as Sutherland and Hodgman do.
    #[inline(always)]
    fn cut(&mut self, excess: impl Fn(Vector) -> Real) {
        let (old, count) = (self.corners, std::mem::take(&mut self.count));
        let Some(mut from) = old[..count].last().copied() else { return };
        for &to in &old[..count] {
            let (before, after) = (excess(from), excess(to));
            if before.is_positive() != after.is_positive() {
                self.add(from + (to - from) * (before / (before - after)));
            }
            if !after.is_positive() {
                self.add(to);
            }
            from = to;
        }
    }

    /// Rounding can make a sliver cross a side more than twice. What is over is left out.
    #[inline(always)]
    fn add(&mut self, corner: Vector) {
        if self.count < MAX_CORNERS {
            self.corners[self.count] = corner;
            self.count += 1;
        }
    }
}
