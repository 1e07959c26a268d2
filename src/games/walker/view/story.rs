//! The beginning and the end of a battle: its title, the turn banners, the dialog and the result.

use macroquad::math::{Rect, vec2};

use super::battle::{Battle, Situation, team_color};
use super::orbit::Orbit;
use super::panels::{next_row, sheet};
use super::space::Footing;
use super::{portraits, proposal, tags};
use crate::games::Choice;
use crate::games::walker::rules::components::{Ending, Team};
use crate::games::walker::rules::turns::{MAX_ROUNDS, QUIET_ROUNDS};
use crate::sim::{Seat, plain_text};
use crate::stage::input::{GamepadButton, KeyCode};
use crate::stage::motion::ease_out;
use crate::stage::paint::{Text, centred, icons};
use crate::stage::theme::{CORAL, GAP, GOLD, INK, MUTED, TOUCH, WHITE};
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
                    true => write!(f, "Versus")?,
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
        orbit: &mut Orbit,
        footings: &[Footing],
    ) -> bool {
        let level = &battle.rules.level;
        let speakers = match ending {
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
        let footing = footings[usize::from(speaker.unit.number)];
        let words = plain_text(&line.text, usize::MAX);
        orbit.reveal(now.board.grid.face(speaker.tile));
        tags::balloon(ui, tags::body(orbit, footing), proposal::name(speaker), &words, 18.0);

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

pub fn draw_result(
    ui: &mut Ui,
    battle: &Battle,
    now: &Situation,
    ending: Ending,
    has_next: bool,
) -> Option<Choice> {
    let (versus, coins) = (battle.rules.level.versus, now.board.coins[Team::Blue as usize]);
    let (heading, color) = match ending.winner() {
        None => ("Draw".to_owned(), WHITE),
        Some(_) if battle.is_defeat(ending) => ("Defeat".to_owned(), CORAL),
        Some(_) if battle.teams.len() == 1 => ("Victory!".to_owned(), GOLD),
        Some(team) => (format!("{team:?} wins!"), GOLD),
    };
    let note = result_note(battle, ending, now.turn.round, coins, has_next);
    let mut body =
        sheet(ui, 380.0, 150.0 + f32::from(battle.can_go_on) * (TOUCH + 4.0 + GAP) + TOUCH + 4.0);
    ui.paint.label(heading, body.cut_top(56.0), Text::new(40.0).color(color).centred());
    let faces = body.cut_top(54.0);
    let survivors: Vec<_> = now.board.team(ending.winner().unwrap_or(now.viewpoint())).collect();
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

    if battle.can_go_on {
        let (name, choice) = match has_next {
            true => (if versus { "Next map" } else { "Next level" }, Choice::Next),
            false => {
                (if battle.is_defeat(ending) { "Try again" } else { "Play again" }, Choice::Again)
            }
        };
        if Button::new(name).icon(&icons::PLAY).primary().show(ui, next_row(&mut body, TOUCH + 4.0))
        {
            return Some(choice);
        }
    }
    if has_next && battle.can_go_on {
        let [left, right] = body.columns();
        body = right;
        if Button::new("Play again").show(ui, left) {
            return Some(Choice::Again);
        }
    }
    Button::new("Leave").show(ui, body).then_some(Choice::Leave)
}

fn result_note(battle: &Battle, ending: Ending, round: u16, coins: u16, has_next: bool) -> String {
    match ending {
        Ending::Stalemate => format!("Nobody was hurt for {QUIET_ROUNDS} rounds."),
        Ending::OutOfRounds => format!("Nobody won in {MAX_ROUNDS} rounds."),
        Ending::Resigned(team) => format!("{team:?} resigned."),
        Ending::Won(team) if team == Team::Red || battle.rules.level.versus => {
            format!("{team:?} won in round {round}.")
        }
        Ending::Won(_) if has_next => format!("Won in round {round}. Coins: {coins}"),
        Ending::Won(_) if battle.is_campaign => "The campaign is complete.".to_owned(),
        Ending::Won(_) => format!("{} is won in round {round}.", battle.title),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::walker::GAME;
    use crate::games::walker::rules::Walker;
    use crate::games::{Party, Seating};
    use crate::sim::Player;

    #[test]
    fn only_the_campaigns_last_level_completes_the_campaign() {
        let (levels, campaign) = (GAME.built_in_levels(), GAME.saves.blank());
        let party = Party { players: vec![Player::default()], mode: None, seed: 1 };
        let setups = [campaign.first(&levels, party.clone()), levels.setup_for(0, party).unwrap()];
        let notes = setups.each_ref().map(|setup| {
            let people = &[Seat::First];
            let seating =
                Seating { setup, people, is_online: false, is_replay: false, levels: &levels };
            let battle = Battle::new(Walker::new(setup).unwrap(), &seating);
            result_note(&battle, Ending::Won(Team::Blue), 2, 0, false)
        });
        assert_eq!(notes, ["The campaign is complete.", "First Steps is won in round 2."]);
    }
}
