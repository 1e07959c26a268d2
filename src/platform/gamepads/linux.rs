//! Gamepads on Linux, from the kernel's event devices.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::os::unix::fs::DirEntryExt;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use evdev::{
    AbsoluteAxisCode as Axis, Device, EventSummary, FFEffect, FFEffectData, FFEffectKind, FFReplay,
    FFTrigger, KeyCode as Key,
};

use super::GamepadChange::{Button, StickX, StickY};
use super::{GamepadButton, GamepadChange, GamepadId, RUMBLE_STRENGTH, Stick, Way};

const SEARCH_EVERY: Duration = Duration::from_secs(1);
/// Sony's and Nintendo's drivers name X and Y by their places, as the kernel's guide asks. The
/// others follow the Xbox driver, which has the two the other way round.
const POSITIONAL_VENDORS: [u16; 2] = [0x054c, 0x057e];

pub struct Gamepads {
    found: Receiver<Gamepad>,
    connected: Vec<Gamepad>,
}

struct Gamepad {
    id: GamepadId,
    device: Device,
    layout: Layout,
    /// An effect stops when it is dropped.
    rumble: Option<FFEffect>,
}

impl Gamepads {
    pub fn open() -> Self {
        let (sender, found) = mpsc::channel();
        // Opening and closing a device can take longer than a frame.
        std::thread::spawn(move || {
            let mut seen = BTreeSet::new();
            while search(&mut seen).into_iter().all(|gamepad| sender.send(gamepad).is_ok()) {
                std::thread::sleep(SEARCH_EVERY);
            }
        });
        Self { found, connected: Vec::new() }
    }

    pub fn poll(&mut self, mut report: impl FnMut(GamepadId, GamepadChange)) {
        for gamepad in self.found.try_iter() {
            report(gamepad.id, GamepadChange::Connected);
            self.connected.push(gamepad);
        }
        self.connected.retain_mut(|Gamepad { id, device, layout, .. }| {
            match device.fetch_events() {
                Ok(events) => events
                    .flat_map(|event| layout.changes(event.destructure()))
                    .flatten()
                    .for_each(|change| report(*id, change)),
                Err(it) if matches!(it.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(_) => {
                    report(*id, GamepadChange::Disconnected);
                    return false;
                }
            }
            true
        });
    }

    pub fn rumble(&mut self, id: GamepadId, milliseconds: u16) {
        let Some(gamepad) = self.connected.iter_mut().find(|it| it.id == id) else { return };
        let magnitude = (RUMBLE_STRENGTH * f32::from(u16::MAX)) as u16;
        let effect = gamepad.device.upload_ff_effect(FFEffectData {
            direction: 0,
            trigger: FFTrigger::default(),
            replay: FFReplay { length: milliseconds, delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude: magnitude, weak_magnitude: magnitude },
        });
        gamepad.rumble = effect.and_then(|mut effect| effect.play(1).map(|()| effect)).ok();
    }
}

/// The gamepads whose inodes are not in `seen`. A device that will not open is tried again next
/// time, as its permissions come a moment after it does.
fn search(seen: &mut BTreeSet<u64>) -> Vec<Gamepad> {
    let entries = std::fs::read_dir("/dev/input").into_iter().flatten().flatten();
    let events = entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"event"));
    let gamepads = events.filter_map(|entry| {
        let device = (!seen.contains(&entry.ino())).then(|| Device::open(entry.path()))?.ok()?;
        seen.insert(entry.ino());
        device.set_nonblocking(true).ok()?;
        Some(Gamepad {
            id: GamepadId(seen.len()),
            layout: Layout::of(&device)?,
            device,
            rumble: None,
        })
    });
    gamepads.collect()
}

/// What one model's codes mean.
struct Layout {
    is_by_the_book: bool,
    /// Each axis, with its least and its greatest value.
    axes: Vec<(Axis, [i32; 2])>,
}

impl Layout {
    /// `None` if the device is not a gamepad.
    fn of(device: &Device) -> Option<Self> {
        device.supported_keys().filter(|keys| keys.contains(Key::BTN_SOUTH))?;
        let axes = device.get_absinfo().ok()?;
        Some(Self {
            is_by_the_book: POSITIONAL_VENDORS.contains(&device.input_id().vendor()),
            axes: axes.map(|(axis, range)| (axis, [range.minimum(), range.maximum()])).collect(),
        })
    }

    fn changes(&self, event: EventSummary) -> [Option<GamepadChange>; 2] {
        match event {
            EventSummary::Key(_, key, value) => {
                [self.button(key).map(|button| Button(button, value != 0)), None]
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.moved(axis, value),
            _ => [None; 2],
        }
    }

    fn button(&self, key: Key) -> Option<GamepadButton> {
        Some(match key {
            Key::BTN_SOUTH => GamepadButton::A,
            Key::BTN_EAST => GamepadButton::B,
            Key::BTN_WEST if self.is_by_the_book => GamepadButton::X,
            Key::BTN_NORTH if self.is_by_the_book => GamepadButton::Y,
            Key::BTN_NORTH => GamepadButton::X,
            Key::BTN_WEST => GamepadButton::Y,
            Key::BTN_TL => GamepadButton::LeftBumper,
            Key::BTN_TR => GamepadButton::RightBumper,
            Key::BTN_TL2 => GamepadButton::LeftTrigger,
            Key::BTN_TR2 => GamepadButton::RightTrigger,
            Key::BTN_SELECT => GamepadButton::Select,
            Key::BTN_START => GamepadButton::Start,
            Key::BTN_THUMBL => GamepadButton::Click(Stick::Left),
            Key::BTN_THUMBR => GamepadButton::Click(Stick::Right),
            Key::BTN_DPAD_LEFT | Key::BTN_TRIGGER_HAPPY1 => GamepadButton::Cross(Way::Left),
            Key::BTN_DPAD_RIGHT | Key::BTN_TRIGGER_HAPPY2 => GamepadButton::Cross(Way::Right),
            Key::BTN_DPAD_UP | Key::BTN_TRIGGER_HAPPY3 => GamepadButton::Cross(Way::Up),
            Key::BTN_DPAD_DOWN | Key::BTN_TRIGGER_HAPPY4 => GamepadButton::Cross(Way::Down),
            _ => return None,
        })
    }

    fn range(&self, axis: Axis) -> Option<[f32; 2]> {
        let found = self.axes.iter().find(|(other, [low, high])| *other == axis && low < high);
        found.map(|(_, range)| range.map(|end| end as f32))
    }

    fn moved(&self, axis: Axis, value: i32) -> [Option<GamepadChange>; 2] {
        let Some([low, high]) = self.range(axis) else { return [None; 2] };
        let tilt = (value as f32 - low) / (high - low) * 2.0 - 1.0;
        let cross = |ways: [Way; 2]| {
            [(ways[0], tilt < -0.5), (ways[1], tilt > 0.5)]
                .map(|(way, is_down)| Some(Button(GamepadButton::Cross(way), is_down)))
        };
        // A dead band around half-way, so that a trigger held there does not flicker on and off.
        let trigger = |button| (tilt.abs() > 0.1).then_some(Button(button, tilt > 0.0));
        // Many Bluetooth gamepads have their right stick where others have their triggers.
        let has_stick_on_z = self.range(Axis::ABS_RX).is_none();
        let change = match axis {
            Axis::ABS_HAT0X => return cross([Way::Left, Way::Right]),
            Axis::ABS_HAT0Y => return cross([Way::Up, Way::Down]),
            Axis::ABS_X => Some(StickX(Stick::Left, tilt)),
            Axis::ABS_Y => Some(StickY(Stick::Left, -tilt)),
            Axis::ABS_RX => Some(StickX(Stick::Right, tilt)),
            Axis::ABS_RY => Some(StickY(Stick::Right, -tilt)),
            Axis::ABS_Z if has_stick_on_z => Some(StickX(Stick::Right, tilt)),
            Axis::ABS_RZ if has_stick_on_z => Some(StickY(Stick::Right, -tilt)),
            Axis::ABS_Z | Axis::ABS_BRAKE => trigger(GamepadButton::LeftTrigger),
            Axis::ABS_RZ | Axis::ABS_GAS => trigger(GamepadButton::RightTrigger),
            _ => None,
        };
        [change, None]
    }
}

#[cfg(test)]
mod tests {
    use evdev::{EventType, InputEvent};

    use super::*;

    fn hear(layout: &Layout, kind: EventType, code: u16, value: i32) -> Vec<GamepadChange> {
        let event = InputEvent::new(kind.0, code, value).destructure();
        layout.changes(event).into_iter().flatten().collect()
    }

    #[test]
    fn the_left_face_button_is_x_under_either_kind_of_driver() {
        for (is_by_the_book, key) in [(true, Key::BTN_WEST), (false, Key::BTN_NORTH)] {
            let layout = Layout { is_by_the_book, axes: Vec::new() };
            assert_eq!(hear(&layout, EventType::KEY, key.0, 1), [Button(GamepadButton::X, true)]);
        }
    }

    #[test]
    fn axes_become_sticks_triggers_and_the_cross_whatever_their_range() {
        let (stick, byte) = ([-32768, 32767], [0, 255]);
        let mut axes = vec![(Axis::ABS_Y, stick), (Axis::ABS_RZ, byte), (Axis::ABS_HAT0X, [-1, 1])];
        let bluetooth = Layout { is_by_the_book: false, axes: axes.clone() };
        axes.extend([(Axis::ABS_RX, stick), (Axis::ABS_X, [0, 0])]);
        let wired = Layout { is_by_the_book: false, axes };
        let moved = |layout, axis: Axis, value| hear(layout, EventType::ABSOLUTE, axis.0, value);

        assert_eq!(moved(&wired, Axis::ABS_Y, -32768), [StickY(Stick::Left, 1.0)]);
        assert_eq!(moved(&wired, Axis::ABS_RZ, 255), [Button(GamepadButton::RightTrigger, true)]);
        assert_eq!(moved(&wired, Axis::ABS_RZ, 130), []);
        assert_eq!(moved(&bluetooth, Axis::ABS_RZ, 255), [StickY(Stick::Right, -1.0)]);
        assert_eq!(moved(&wired, Axis::ABS_X, 0), []);
        let [left, right] = [Way::Left, Way::Right].map(GamepadButton::Cross);
        assert_eq!(moved(&wired, Axis::ABS_HAT0X, 1), [Button(left, false), Button(right, true)]);
    }
}
