//! The beginning and the end of a battle: its title, the turn banners and the dialog.

use macroquad::math::{Rect, vec2};

use super::battle::{Battle, Situation, team_color};
use super::viewport::Viewport;
use super::{balloons, tags, words};
use crate::games::walker::campaign::SECOND;
use crate::games::walker::rules::components::{Ending, Team};
use crate::sim::{Seat, plain_text};
use crate::stage::input::{GamepadButton, KeyCode};
use crate::stage::motion::ease_out;
use crate::stage::paint::{Text, centred};
use crate::stage::theme::{GOLD, INK, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const TITLE_SECONDS: f32 = 1.9;
const BANNER_SECONDS: f32 = 1.2;

#[derive(Default)]
pub struct Story {
    /// For how long the title has shown, while it does.
    title_age: Option<f32>,
    /// Whose turn has begun, and how long ago.
    pub banner: Option<(Team, Seat, f32)>,
    /// The line of dialog that is being spoken, and for how long it has been.
    line: usize,
    line_seconds: f32,
}

/// A band across the screen that opens and closes as `progress` goes from 0 to 1.
fn band(ui: &mut Ui, progress: f32, height: f32) -> (Rect, f32) {
    let open = ease_out(progress.min(1.0 - progress) * 6.0);
    let share = if ui.comfort.reduces_motion { 1.0 } else { open };
    let middle = vec2(ui.screen.center().x, ui.screen.h * 0.3);
    (centred(middle, vec2(ui.screen.w + 4.0, height * share)), open)
}

impl Story {
    pub fn new(shows_title: bool) -> Self {
        Self { title_age: shows_title.then_some(0.0), ..Self::default() }
    }

    pub fn draw_banners(&mut self, ui: &mut Ui, battle: &Battle) {
        if let Some(age) = self.title_age {
            self.title_age = Some(age + ui.delta).filter(|&age| age < TITLE_SECONDS);
            ui.paint.fill(ui.screen.inset(-2.0), 0.0, INK.with_alpha((1.0 - age * 2.5).max(0.0)));
            let (area, open) = band(ui, age / TITLE_SECONDS, 84.0);
            ui.paint.fill(area, 0.0, INK.with_alpha(0.85 * open));
            let mut words = centred(area.center(), vec2(area.w - 24.0, 64.0));
            let kind = std::fmt::from_fn(|f| {
                match battle.rules.level.versus {
                    _ if battle.rules.is_real_time => write!(f, "Real time")?,
                    true => write!(f, "Versus")?,
                    false if battle.is_built_in && SECOND.contains(&battle.level_index) => {
                        write!(
                            f,
                            "Second campaign · level {}",
                            battle.level_index - SECOND.start + 1
                        )?;
                    }
                    false => write!(f, "Level {}", battle.level_index.saturating_add(1))?,
                }
                let bonuses = Team::ALL.into_iter().zip(battle.rules.bonuses);
                bonuses
                    .filter(|&(_, bonus)| bonus > 0)
                    .try_for_each(|(team, bonus)| write!(f, " · {team:?} has +{bonus}% health"))
            });
            ui.paint.label(
                kind,
                words.cut_top(20.0),
                Text::new(16.0).color(GOLD.with_alpha(open)).centred(),
            );
            ui.paint.label(
                &battle.title,
                words,
                Text::new(36.0).color(WHITE.with_alpha(open)).centred(),
            );
        } else if let Some((team, mover, age)) = self.banner {
            let (area, open) = band(ui, age / BANNER_SECONDS, 54.0);
            ui.paint.fill(area, 0.0, team_color(team).with_alpha(0.85 * open));
            let style = Text::new(32.0).color(WHITE.with_alpha(open)).centred().shadowed();
            ui.paint.label(battle.turn_words(team, mover), area, style);
            self.banner =
                Some((team, mover, age + ui.delta)).filter(|(.., age)| *age < BANNER_SECONDS);
        }
    }

    /// Returns whether a line is being spoken, so that the result must wait.
    pub fn draw_dialog(
        &mut self,
        ui: &mut Ui,
        battle: &Battle,
        now: &Situation,
        ending: Ending,
        Viewport { orbit, diorama, .. }: &mut Viewport,
    ) -> bool {
        let level = &battle.rules.level;
        let speakers = match ending {
            _ if battle.rules.is_real_time => None,
            Ending::Won(team) if team == Team::Blue || level.versus => Some(team),
            _ => None,
        };
        let line = level.dialogs.get(self.line).zip(speakers);
        let Some((line, team)) = line.filter(|_| !battle.is_defeat(ending)) else {
            return false;
        };
        // A friend speaks for someone who has fallen.
        let speaker = now.board.team(team).min_by_key(|piece| piece.unit.character != line.speaker);
        let Some(speaker) = speaker else { return false };
        let footing = diorama.footings[usize::from(speaker.unit.number)];
        let words = plain_text(&line.text, usize::MAX);
        orbit.reveal(now.board.grid.face(speaker.tile));
        balloons::balloon(ui, tags::body(orbit, footing), words::name(speaker), &words, 18.0);

        self.line_seconds += ui.delta;
        let is_clicked = ui.block(ui.screen).clicks > 0;
        let is_keyed = ui.input.pressed(KeyCode::Space) || ui.input.pressed(KeyCode::Enter);
        if is_clicked || is_keyed || self.line_seconds > 2.2 + words.len() as f32 / 18.0 {
            (self.line, self.line_seconds) = (self.line + 1, 0.0);
        }
        if Button::new("Skip")
            .in_hud()
            .show(ui, ui.screen.inset(12.0).cut_bottom(TOUCH).cut_right(100.0))
            || ui.input.gamepads.pressed(GamepadButton::B)
        {
            self.line = level.dialogs.len();
        }
        true
    }
}
