//! The beginning and the end of a battle: its title, the turn banners, the dialog and the result.

use macroquad::math::{Rect, vec2};

use super::panels::{next_row, sheet};
use super::{Situation, WalkerView, portraits, proposal, tags, team_color};
use crate::games::walker::campaign;
use crate::games::walker::rules::components::{Ending, Team};
use crate::games::walker::rules::turns::{MAX_ROUNDS, QUIET_ROUNDS};
use crate::sim::plain_text;
use crate::stage::Request;
use crate::stage::input::{GamepadButton, KeyCode};
use crate::stage::motion::ease_out;
use crate::stage::paint::{Text, centred, icons};
use crate::stage::theme::{CORAL, GAP, GOLD, INK, MUTED, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const TITLE_SECONDS: f32 = 1.9;
const BANNER_SECONDS: f32 = 1.2;

#[derive(Default)]
pub struct Story {
    /// Whose turn has begun, and how long ago.
    pub banner: Option<(Team, f32)>,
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

impl WalkerView {
    pub(super) fn draw_banners(&mut self, ui: &mut Ui) {
        if self.age < TITLE_SECONDS && self.shows_title {
            ui.paint.fill(
                ui.screen.inset(-2.0),
                0.0,
                INK.with_alpha((1.0 - self.age * 2.5).max(0.0)),
            );
            let (area, open) = band(ui, self.age / TITLE_SECONDS, 84.0);
            ui.paint.fill(area, 0.0, INK.with_alpha(0.85 * open));
            let mut words = centred(area.center(), vec2(area.w - 24.0, 64.0));
            let kind = std::fmt::from_fn(|f| {
                match self.rules.level.versus {
                    true => write!(f, "Versus")?,
                    false => write!(f, "Level {}", self.setup.level_index)?,
                }
                let bonuses = Team::ALL.into_iter().zip(self.rules.bonuses);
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
                &self.title,
                words,
                Text::new(36.0).color(WHITE.with_alpha(open)).centred(),
            );
        } else if let Some((team, age)) = self.story.banner {
            let (area, open) = band(ui, age / BANNER_SECONDS, 54.0);
            ui.paint.fill(area, 0.0, team_color(team).with_alpha(0.85 * open));
            let style = Text::new(32.0).color(WHITE.with_alpha(open)).centred().shadowed();
            ui.paint.label(self.turn_words(team), area, style);
            self.story.banner =
                Some((team, age + ui.delta)).filter(|(_, age)| *age < BANNER_SECONDS);
        }
    }

    /// Whether the people here have lost. With both sides here, or neither, nobody has.
    pub(super) fn is_defeat(&self, ending: Ending) -> bool {
        matches!(self.teams[..], [team] if ending.winner() == Some(team.other()))
    }

    pub(super) fn draw_ending(
        &mut self,
        ui: &mut Ui,
        now: &Situation,
        ending: Ending,
    ) -> Option<Request> {
        let level = &self.rules.level;
        let speakers = match ending {
            Ending::Won(team) if team == Team::Blue || level.versus => Some(team),
            _ => None,
        };
        let line = level.dialogs.get(self.story.line).zip(speakers);
        let Some((line, team)) = line.filter(|_| !self.is_defeat(ending)) else {
            return self.draw_result(ui, now, ending);
        };
        // A friend speaks for someone who has fallen.
        let speaker =
            now.board.team(team).min_by_key(|piece| piece.unit.character != line.speaker)?;
        let footing = self.diorama.footings[usize::from(speaker.unit.number)];
        let words = plain_text(&line.text, usize::MAX);
        self.orbit.reveal(now.board.grid.face(speaker.tile));
        tags::balloon(
            ui,
            tags::overhead(&self.orbit, footing),
            proposal::name(speaker),
            &words,
            18.0,
        );

        self.story.line_seconds += ui.delta;
        let is_clicked = ui.interact("Next line", ui.screen, false).clicks > 0;
        let is_keyed = ui.input.pressed(KeyCode::Space) || ui.input.pressed(KeyCode::Enter);
        if is_clicked || is_keyed || self.story.line_seconds > 2.2 + words.len() as f32 / 18.0 {
            (self.story.line, self.story.line_seconds) = (self.story.line + 1, 0.0);
        }
        if Button::new("Skip")
            .in_hud()
            .show(ui, ui.screen.inset(12.0).cut_bottom(TOUCH).cut_right(100.0))
            || ui.input.gamepads.pressed(GamepadButton::B)
        {
            self.story.line = level.dialogs.len();
        }
        None
    }

    fn draw_result(&mut self, ui: &mut Ui, now: &Situation, ending: Ending) -> Option<Request> {
        let (versus, coins) = (self.rules.level.versus, now.board.coins[Team::Blue as usize]);
        let goes_on = versus || ending.winner() == Some(Team::Blue);
        let next =
            self.next.get_or_insert_with(|| campaign::next(&self.levels, &self.setup, coins));
        let next = next.clone().filter(|_| goes_on);
        let (heading, color) = match ending.winner() {
            None => ("Draw".to_owned(), WHITE),
            Some(_) if self.is_defeat(ending) => ("Defeat".to_owned(), CORAL),
            Some(_) if self.teams.len() == 1 => ("Victory!".to_owned(), GOLD),
            Some(team) => (format!("{team:?} wins!"), GOLD),
        };
        let note = match ending {
            Ending::Stalemate => format!("Nobody was hurt for {QUIET_ROUNDS} rounds."),
            Ending::OutOfRounds => format!("Nobody won in {MAX_ROUNDS} rounds."),
            Ending::Resigned(team) => format!("{team:?} resigned."),
            Ending::Won(_) if goes_on && next.is_none() => "The campaign is complete.".to_owned(),
            Ending::Won(_) if goes_on && !versus => {
                format!("Won in round {}. Coins: {coins}", now.turn.round)
            }
            Ending::Won(team) => format!("{team:?} won in round {}.", now.turn.round),
        };
        let mut body = sheet(ui, 380.0, 150.0 + 2.0 * (TOUCH + 4.0) + GAP);
        ui.paint.label(heading, body.cut_top(56.0), Text::new(40.0).color(color).centred());
        let faces = body.cut_top(54.0);
        let survivors: Vec<_> =
            now.board.team(ending.winner().unwrap_or(now.viewpoint())).collect();
        let pitch = (faces.w / survivors.len() as f32).min(56.0);
        for (index, piece) in survivors.iter().enumerate() {
            let offset = (index as f32 - (survivors.len() - 1) as f32 / 2.0) * pitch;
            portraits::draw(
                &mut ui.paint,
                &piece.unit,
                faces.center() + vec2(offset, 0.0),
                pitch * 0.44,
            );
        }
        ui.paint.label(note, body.cut_top(40.0), Text::new(17.0).color(MUTED).centred());

        let (first, again) = (next_row(&mut body, TOUCH + 4.0), campaign::again(&self.setup));
        let (name, setup) = match &next {
            Some(next) => (if versus { "Next map" } else { "Next level" }, next),
            None => (if self.is_defeat(ending) { "Try again" } else { "Play again" }, &again),
        };
        if Button::new(name).icon(&icons::PLAY).primary().show(ui, first) {
            return Some(Request::Play(setup.clone()));
        }
        if next.is_some() {
            let [left, right] = body.columns();
            body = right;
            if Button::new("Play again").show(ui, left) {
                return Some(Request::Play(again));
            }
        }
        Button::new("Leave").show(ui, body).then_some(Request::Leave)
    }
}
