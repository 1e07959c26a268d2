//! How a CPU makes a throw as a person would: it brings its aim over, charges, and lets go.

use super::charge::{THROW_BUTTON, clamp_axis};
use crate::sim::Pad;

struct Swing {
    aim: [i16; 2],
    charge_ticks: u8,
    /// Counts down through the pause, then through the charge.
    ticks_left: u32,
}

pub struct Arm {
    /// Each tick its aim covers one part in this many of the way.
    sluggishness: i32,
    aim: [i16; 2],
    swing: Option<Swing>,
}

impl Arm {
    pub fn new(sluggishness: i32) -> Self {
        Self { sluggishness, aim: [0; 2], swing: None }
    }

    pub fn is_idle(&self) -> bool {
        self.swing.is_none()
    }

    pub fn begin(&mut self, aim: [i16; 2], charge_ticks: u8, pause_ticks: u32) {
        let ticks_left = pause_ticks + u32::from(charge_ticks);
        self.swing = Some(Swing { aim, charge_ticks, ticks_left });
    }

    pub fn give_up(&mut self) {
        self.swing = None;
    }

    /// Its pause runs on with no ball in hand, but its charge must wait.
    pub fn play(&mut self, pad: &mut Pad, has_ball: bool) {
        let Some(mut swing) = self.swing.take() else { return };
        for (axis, wanted) in self.aim.iter_mut().zip(swing.aim) {
            let gap = i32::from(wanted) - i32::from(*axis);
            *axis = clamp_axis(i32::from(*axis) + gap / self.sluggishness + gap.signum());
        }
        pad.aim(self.aim);
        let is_charging = (1..=u32::from(swing.charge_ticks)).contains(&swing.ticks_left);
        pad.hold(if is_charging { THROW_BUTTON } else { 0 });
        if swing.ticks_left > 0 {
            swing.ticks_left -= u32::from(has_ball || !is_charging);
            self.swing = Some(swing);
        }
    }
}
