//! Where things go: a table's part of the screen, its plates, and the camera that shows them.

use macroquad::math::{Rect, Vec2, Vec3, vec2, vec3};

use super::tableware::PLATE_RADIUS;
use crate::stage::camera::Camera;
use crate::stage::paint::centred;
use crate::stage::split;
use crate::stage::theme::{GAP, MARGIN, TOUCH};
use crate::stage::ui::Layout;

/// The camera looks down at this angle, from so far that back rows are hardly smaller.
const PITCH: f32 = 0.96;
const DISTANCE: f32 = 110.0;
/// A plate with its tag, as wide and as high as the camera sees it.
const CELL: Vec2 = vec2(2.86, 2.98);
const MAX_SCALE: f32 = 84.0;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub whole: Rect,
    pub heading: Rect,
    /// A row or a column of buttons.
    pub bar: Rect,
    pub plates: Rect,
    /// These two are empty unless the level needs them.
    pub lesson: Rect,
    pub queue: Rect,
}

/// Of a bar whose buttons can all be tapped.
pub fn least_length(buttons: usize) -> f32 {
    buttons as f32 * (TOUCH + GAP) - GAP
}

impl Frame {
    /// `corner` is taken by the pause button.
    pub fn new(whole: Rect, corner: Rect, buttons: usize) -> Self {
        if let Some(frame) = Self::low(whole, corner, buttons) {
            return frame;
        }
        let is_cramped = whole.h < 440.0;
        let side = if is_cramped { TOUCH } else { 56.0 };
        let length = (buttons as f32 * (side + GAP) - GAP).max(0.0);
        let mut rest = whole.inset(MARGIN);
        let has_column = rest.bottom() - rest.y.max(corner.bottom() + 4.0) >= least_length(buttons);
        let is_wide = whole.w > 1.3 * whole.h && has_column;
        let mut bar = Rect::default();
        if is_wide && buttons > 0 {
            bar = rest.cut_right(side);
            bar.cut_top((corner.bottom() + 4.0 - bar.y).max(0.0));
            bar = bar.at_most(side, length);
            rest.cut_right(GAP);
            if rest.overlaps(&corner) {
                rest.cut_right(rest.right() - corner.x + 1.0);
            }
        } else if buttons > 0 {
            bar = rest.cut_bottom(side).at_most(length + 40.0, side);
            rest.cut_bottom(4.0);
        }
        let heading = if whole.w > 1.7 * whole.h.max(300.0) && rest.h >= 124.0 {
            rest.cut_left(if whole.w > 900.0 { 170.0 } else { 112.0 }).cut_top(124.0)
        } else {
            let mut heading = rest.cut_top(TOUCH);
            if heading.overlaps(&corner) {
                heading.w = corner.x - GAP - heading.x;
            }
            heading.at_most(420.0, TOUCH)
        };
        // Online, the ping hangs below the pause button.
        if rest.overlaps(&corner) {
            rest.cut_top(corner.bottom() - rest.y);
        }
        Self { whole, heading, bar, plates: rest.inset(2.0), ..Self::default() }
    }

    /// For a quarter of a phone on its side. The heading and the buttons, less Redo, stand beside
    /// the plates, as above and below them they would leave room for one row only.
    fn low(whole: Rect, corner: Rect, buttons: usize) -> Option<Self> {
        let (mut plates, width) =
            (whole.inset(MARGIN / 2.0), least_length(buttons.checked_sub(1)?));
        let is_low = plates.h < least_length(buttons) && plates.w >= 2.0 * width;
        let mut side = plates.cut_right(width);
        let bar = side.cut_bottom(TOUCH);
        let heading = side.cut_bottom(TOUCH + GAP).cut_top(TOUCH);
        let frame = Self { whole, heading, bar, plates: plates.inset(2.0), ..Self::default() };
        (is_low && !heading.overlaps(&corner)).then_some(frame)
    }

    /// Takes strips from above the plates, for a new rule's words and for the guests.
    pub fn with_strips(mut self, has_lesson: bool, has_guests: bool) -> Self {
        if has_lesson && self.plates.w >= 280.0 && self.plates.h >= 250.0 {
            self.lesson = self.plates.cut_top(32.0).cut_bottom(28.0);
        }
        if has_guests {
            self.queue = self.plates.cut_top((self.plates.h * 0.19).min(96.0));
        }
        self
    }
}

/// The screen's share of each of two tables. One that is only watched beside a played one is small.
pub fn split(screen: Rect, is_played: [bool; 2]) -> [Rect; 2] {
    let share = if is_played[0] == is_played[1] { 0.5 } else { 0.3 };
    let is_portrait = screen.h > screen.w;
    let [far, near] = split::panes(screen, share);
    match is_played {
        [true, false] => [near, far],
        [false, true] => [far, near],
        _ if is_portrait => [near, far],
        _ => [far, near],
    }
}

#[derive(Clone, Copy)]
pub struct Grid {
    count: u8,
    pub columns: u8,
    /// The interface's units to one of the table's.
    pub scale: f32,
    pub camera: Camera,
}

impl Grid {
    /// The grid that shows the plates largest.
    pub fn new(count: u8, frame: &Frame) -> Self {
        let scale = |columns: u8| {
            let cells = vec2(columns.into(), count.div_ceil(columns).into());
            (frame.plates.size() / (cells * CELL * 1.03)).min_element().clamp(1.0, MAX_SCALE)
        };
        // Of two grids that are about as large, the one with fewer gaps looks better.
        let merit = |&columns: &u8| {
            scale(columns) * (1.0 - 0.02 * f32::from(count.next_multiple_of(columns) - count))
        };
        let columns =
            (count.min(2)..=count).max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(1);
        let scale = scale(columns);
        let off_centre = (frame.whole.center() - frame.plates.center()) / scale;
        let target = vec3(off_centre.x, 0.0, (off_centre.y + 0.06) / PITCH.sin());
        let eye = target + vec3(0.0, PITCH.sin(), PITCH.cos()) * DISTANCE;
        let spread = frame.whole.h / 2.0 / scale / DISTANCE;
        Self {
            count,
            columns,
            scale,
            camera: Camera {
                spread,
                near: DISTANCE / 2.0,
                ..Camera::new(eye, target, 0.0, frame.whole)
            },
        }
    }

    pub fn plates(&self) -> std::ops::Range<u8> {
        0..self.count
    }

    /// A short last row is centred.
    pub fn centre(&self, plate: u8) -> Vec3 {
        let (row, rows) = (plate / self.columns, self.count.div_ceil(self.columns));
        let in_row = self.columns.min(self.count.saturating_sub(row * self.columns));
        let cell = vec2((plate % self.columns).into(), row.into());
        let place = (cell - (vec2(in_row.into(), rows.into()) - 1.0) / 2.0) * CELL;
        vec3(place.x, 0.0, place.y / PITCH.sin())
    }

    /// The middles of the gaps at the ends of a short last row.
    pub fn gaps(&self) -> Option<[Vec3; 2]> {
        let missing = self.count.next_multiple_of(self.columns) - self.count;
        let x = (self.size().x - CELL.x * f32::from(missing) / 2.0) / 2.0;
        (missing > 0).then(|| [-x, x].map(|x| vec3(x, 0.0, self.centre(self.count - 1).z + 0.4)))
    }

    /// How much of the table the plates and their tags take.
    pub fn size(&self) -> Vec2 {
        vec2(self.columns.into(), f32::from(self.count.div_ceil(self.columns)) / PITCH.sin()) * CELL
    }

    /// How far from the middle the plates reach.
    pub fn reach(&self) -> f32 {
        self.centre(0).length() + 3.5 * PLATE_RADIUS
    }

    pub fn on_screen(&self, point: Vec3) -> Vec2 {
        self.camera.project(point).unwrap_or_default()
    }

    pub fn area(&self, plate: u8) -> Rect {
        centred(self.on_screen(self.centre(plate) + Vec3::Y * 0.3), vec2(2.6, 2.3) * self.scale)
    }

    pub fn tag(&self, plate: u8) -> Rect {
        let below = self.on_screen(self.centre(plate) + Vec3::Z * (PLATE_RADIUS + 0.22));
        centred(below, vec2(2.46, 0.46) * self.scale.min(58.0))
    }

    /// Where a ray from a point of the screen meets the table.
    pub fn under(&self, screen: Vec2, height: f32) -> Option<Vec3> {
        Some(self.camera.ray(screen).meet_plane(Vec3::Y * height, Vec3::Y)?.with_y(0.0))
    }

    /// The nearest plate counts, so that a thumb need not be exact.
    pub fn plate_at(&self, screen: Vec2) -> Option<u8> {
        let point = self.under(screen, 0.1).filter(|_| self.camera.area.contains(screen))?;
        let distance = |plate: &u8| self.centre(*plate).distance(point);
        let nearest = self.plates().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|plate| distance(plate) < 1.7 * PLATE_RADIUS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_tables_on_a_phone_on_its_side_have_plates_as_wide_as_a_finger() {
        let (tables, corner) =
            (Rect::new(169.0, 0.0, 675.0, 390.0), Rect::new(788.0, 12.0, 44.0, 44.0));
        for index in 0..4 {
            let frame = Frame::new(split::pane(tables, index, 4), corner, 4);
            assert!(Grid::new(9, &frame).area(0).w >= TOUCH, "table {index}");
            assert!(
                [frame.plates, frame.heading, frame.bar].iter().all(|it| !it.overlaps(&corner))
            );
        }
    }

    #[test]
    fn on_every_screen_each_plate_is_in_view_large_enough_and_found_by_its_tag() {
        for [width, height] in
            [[360.0, 640.0], [640.0, 360.0], [844.0, 390.0], [1280.0, 720.0], [720.0, 720.0]]
        {
            let screen = Rect::new(0.0, 0.0, width, height);
            let frame = Frame::new(screen, Rect::new(width - 56.0, 12.0, 44.0, 44.0), 5);
            for grid in (1..=14).map(|count| Grid::new(count, &frame)) {
                for plate in grid.plates() {
                    let (area, tag) = (grid.area(plate), grid.tag(plate));
                    let room = frame.plates.inset(-6.0);
                    assert!(
                        room.contains(area.point()) && room.contains(tag.point() + tag.size()),
                        "{area:?} and {tag:?} in {room:?}"
                    );
                    assert!(area.h >= TOUCH);
                    assert_eq!(
                        [area, tag].map(|part| grid.plate_at(part.center())),
                        [Some(plate); 2]
                    );
                }
            }
        }
    }
}
