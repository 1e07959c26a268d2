//! Finds what is wrong with a frame's layout, for `--check-layout`.

use macroquad::math::Rect;

use super::Layout;
use crate::stage::theme::TOUCH;

/// Rounding, which nobody sees.
const SLACK: f32 = 0.6;

/// What a player can press in a frame, by name.
#[derive(Default)]
pub struct Audit {
    controls: Vec<(String, Rect)>,
}

impl Audit {
    pub fn add(&mut self, name: &str, area: Rect) {
        self.controls.push((name.to_owned(), area));
    }

    /// Says that those in this area lie under something else, on purpose.
    pub fn cover(&mut self, area: Rect) {
        self.controls.retain(|(_, control)| !control.overlaps(&area));
    }

    pub fn faults(&mut self, screen: Rect, cut: &[String]) -> Vec<String> {
        let is_inside = |area: Rect| {
            area.inset(SLACK)
                .combine_with(screen.inset(-SLACK))
                .size()
                .abs_diff_eq(screen.size() + 2.0 * SLACK, 0.01)
        };
        let mut faults = Vec::from_iter(cut.iter().map(|text| format!("{text:?} is cut short")));
        let controls = std::mem::take(&mut self.controls);
        for (name, _) in controls.iter().filter(|(_, area)| !is_inside(*area)) {
            faults.push(format!("{name:?} is off the screen"));
        }
        for (index, (name, area)) in controls.iter().enumerate() {
            if area.size().min_element() < TOUCH - SLACK {
                faults.push(format!("{name:?} is too small to tap"));
            }
            let under = controls[..index].iter().filter(|it| it.1.inset(SLACK).overlaps(area));
            faults.extend(under.map(|(other, _)| format!("{name:?} overlaps {other:?}")));
        }
        faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_each_kind_of_fault_and_no_others() {
        let (mut audit, at) = (Audit::default(), |x, width| Rect::new(x, 0.0, width, 44.0));
        audit.add("covered", at(0.0, 10.0));
        audit.cover(at(0.0, 50.0));
        let controls = [("a", 0.0, 44.0), ("b", 44.0, 44.0), ("c", 80.0, 44.0), ("d", 330.0, 40.0)];
        controls.into_iter().for_each(|(name, x, width)| audit.add(name, at(x, width)));
        let faults = audit.faults(Rect::new(0.0, 0.0, 360.0, 640.0), &["g".to_owned()]);
        let expected =
            r#""g" is cut short, "d" is off the screen, "c" overlaps "b", "d" is too small to tap"#;
        assert_eq!(faults.join(", "), expected);
    }
}
