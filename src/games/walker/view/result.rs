//! The end of a battle: fireworks for the winners, and the card with the medals.

use macroquad::math::{Rect, Vec2, vec2};

use super::battle::{Battle, Situation, team_color};
use super::panels::{next_row, sheet};
use super::sounds::Sounds;
use super::space::Footing;
use super::viewport::Viewport;
use super::{goals, portraits, words};
use crate::games::Choice;
use crate::games::walker::campaign::{FIRST, SECOND, WINS_FOR_SECOND};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::{Ending, Team};
use crate::games::walker::rules::goals::{MAX_GOALS, Status};
use crate::games::walker::rules::turns::{MAX_ROUNDS, QUIET_ROUNDS};
use crate::stage::Stage;
use crate::stage::motion::ease_out;
use crate::stage::paint::{Shape, Text, centred, icons};
use crate::stage::theme::{CORAL, GAP, GOLD, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const SECONDS_PER_MEDAL: f32 = 0.45;
const SECONDS_PER_FIREWORK: f32 = 0.22;
const FIREWORKS: u16 = 36;
const CONFETTI_SECONDS: f32 = 5.0;

/// What the card's buttons ask for.
pub enum Request {
    Choice(Choice),
    Levels,
    Upgrades,
}

#[derive(Default)]
pub struct Finale {
    seconds: f32,
    fireworks: u16,
    /// For how long the card has shown, and how many of its medals have.
    card_seconds: f32,
    medals_shown: usize,
}

fn is_celebrated(battle: &Battle, ending: Ending) -> bool {
    matches!(ending, Ending::Won(_)) && !battle.is_defeat(ending)
}

impl Finale {
    pub fn celebrate(
        &mut self,
        ui: &Ui,
        battle: &Battle,
        board: &Board,
        ending: Ending,
        viewport: &mut Viewport,
    ) {
        self.seconds += ui.delta;
        let is_due = self.seconds > f32::from(self.fireworks) * SECONDS_PER_FIREWORK;
        if is_due
            && self.fireworks < FIREWORKS
            && is_celebrated(battle, ending)
            && !ui.comfort.reduces_motion
        {
            self.fireworks += 1;
            let mut rng = fastrand::Rng::with_seed(self.fireworks.into());
            let seen = board.grid.tiles().map(|tile| Footing::ground(board.grid, tile));
            let seen: Vec<_> = seen.filter(|&it| viewport.orbit.sees(it)).collect();
            let colors = [GOLD, TEAL, WHITE, team_color(ending.winner().unwrap_or(Team::Blue))];
            if let Some(ground) = rng.choice(seen) {
                viewport
                    .effects
                    .launch_firework(ground.raised(0.8 + rng.f32()).point, colors[rng.usize(..4)]);
            }
        }
    }

    pub fn draw_card(
        &mut self,
        stage: &mut Stage,
        sounds: &Sounds,
        battle: &Battle,
        (now, ending): (&Situation, Ending),
        has_next: bool,
    ) -> Option<Request> {
        self.card_seconds += stage.ui.delta;
        let has_medals = battle.has_goals() && ending.winner() == Some(Team::Blue);
        let due = ((self.card_seconds / SECONDS_PER_MEDAL) as usize).min(MAX_GOALS);
        for index in std::mem::replace(&mut self.medals_shown, due)..due {
            if has_medals && now.board.medals()[index] {
                sounds.medal(&mut stage.audio, index);
            }
        }
        let ui = &mut stage.ui;
        let (heading, color) = match ending.winner() {
            None => ("Draw".to_owned(), WHITE),
            Some(_) if battle.is_defeat(ending) => ("Defeat".to_owned(), CORAL),
            Some(_) if battle.teams.len() == 1 => ("Victory!".to_owned(), GOLD),
            Some(team) => (format!("{team:?} wins!"), GOLD),
        };
        let (middle, rows) =
            (if has_medals { 110.0 } else { 60.0 }, 1.0 + f32::from(battle.can_go_on));
        let mut body = sheet(ui, 400.0, 84.0 + middle + rows * (TOUCH + 4.0 + GAP) - GAP);
        if is_celebrated(battle, ending) && !ui.comfort.reduces_motion {
            draw_confetti(ui, self.card_seconds);
        }
        ui.paint.label(heading, body.cut_top(50.0), Text::new(40.0).color(color).centred());
        match has_medals {
            true => self.draw_medals(ui, body.cut_top(middle), &now.board),
            false => draw_faces(
                ui,
                body.cut_top(middle),
                &now.board,
                ending.winner().unwrap_or(now.viewpoint()),
            ),
        }
        let note = note(battle, now, ending, has_next);
        ui.paint.label(
            note,
            body.cut_top(34.0).cut_top(28.0),
            Text::new(17.0).color(MUTED).centred(),
        );
        draw_buttons(ui, body, battle, ending, has_next)
    }

    /// Each drops into its place in turn, over the words of its goal.
    fn draw_medals(&self, ui: &mut Ui, area: Rect, board: &Board) {
        let (count, medals) = (board.script.goals.len(), board.medals());
        for (index, mut cell) in area.grid(count, 1).enumerate() {
            let centre = cell.cut_top(60.0).center();
            let age = self.card_seconds - (index + 1) as f32 * SECONDS_PER_MEDAL;
            let swell = if ui.comfort.reduces_motion {
                0.0
            } else {
                1.0 - ease_out((age * 4.0).clamp(0.0, 1.0))
            };
            goals::draw_medal(&mut ui.paint, centre, 24.0, false);
            if medals[index] && age >= 0.0 {
                goals::draw_medal(&mut ui.paint, centre, 25.0 * (1.0 + swell), true);
                ui.paint.transcribe(
                    format_args!("Medal {}", index + 1),
                    centred(centre, Vec2::splat(50.0)),
                );
            }
            let style =
                Text::new(12.0).color(if medals[index] { WHITE } else { MUTED.with_alpha(0.7) });
            ui.paint.spell(words::goal(board, index), |paint, words| {
                paint.paragraph(words, cell, style.centred())
            });
        }
    }
}

fn draw_confetti(ui: &mut Ui, seconds: f32) {
    let mut rng = fastrand::Rng::with_seed(5);
    for index in (0..90).take_while(|_| seconds < CONFETTI_SECONDS) {
        let (start, speed) = (vec2(rng.f32(), -0.6 * rng.f32()), 0.33 + 0.25 * rng.f32());
        let spin = seconds * (3.0 + 4.0 * rng.f32()) + index as f32;
        let centre = (start + vec2(0.02 * spin.sin(), speed * seconds)) * ui.screen.size();
        let color = [GOLD, CORAL, TEAL, WHITE][index % 4];
        ui.paint.shape(
            Shape::new(centred(centre, vec2(10.0, 2.0 + 5.0 * spin.cos().abs())), 1.0, color)
                .turned(spin / 2.0),
        );
    }
}

fn draw_faces(ui: &mut Ui, area: Rect, board: &Board, team: Team) {
    let count = board.team(team).count() as f32;
    let pitch = (area.w / count).min(56.0);
    for (index, piece) in board.team(team).enumerate() {
        let offset = vec2((index as f32 - (count - 1.0) / 2.0) * pitch, 0.0);
        portraits::draw(&mut ui.paint, &piece.unit, area.center() + offset, pitch * 0.44);
    }
}

fn draw_buttons(
    ui: &mut Ui,
    mut body: Rect,
    battle: &Battle,
    ending: Ending,
    has_next: bool,
) -> Option<Request> {
    let mut request = None;
    if battle.can_go_on {
        let (name, choice) = match has_next {
            true if battle.rules.level.versus => ("Next map", Choice::Next),
            true => ("Next level", Choice::Next),
            false if battle.is_defeat(ending) => ("Try again", Choice::Again),
            false => ("Play again", Choice::Again),
        };
        let mut row = next_row(&mut body, TOUCH + 4.0);
        let has_upgrades = battle.is_campaign && SECOND.contains(&battle.level_index);
        let upgrades = has_upgrades.then(|| row.cut_right(120.0 + GAP).cut_right(120.0));
        if Button::new(name).icon(&icons::PLAY).primary().show(ui, row) {
            request = Some(Request::Choice(choice));
        }
        if upgrades.is_some_and(|area| Button::new("Upgrades").color(TEAL).show(ui, area)) {
            request = Some(Request::Upgrades);
        }
    }
    let others = [
        (has_next && battle.can_go_on).then_some(("Play again", Request::Choice(Choice::Again))),
        battle.is_campaign.then_some(("Levels", Request::Levels)),
        Some(("Leave", Request::Choice(Choice::Leave))),
    ];
    let cells = body.grid(others.iter().flatten().count(), 1);
    for ((name, asked), cell) in others.into_iter().flatten().zip(cells) {
        request = Button::new(name).show(ui, cell).then_some(asked).or(request);
    }
    request
}

fn note(battle: &Battle, now: &Situation, ending: Ending, has_next: bool) -> String {
    let (round, board, level) = (now.turn.round, &now.board, battle.level_index);
    let [blue, red] = now.contest.unwrap_or_default().points;
    match ending {
        Ending::Stalemate => format!("Nobody was hurt for {QUIET_ROUNDS} rounds."),
        Ending::OutOfRounds => format!("Nobody won in {MAX_ROUNDS} rounds."),
        Ending::Resigned(team) => format!("{team:?} resigned."),
        Ending::Tied => format!("{blue} points each."),
        Ending::Won(_) if now.contest.is_some() => format!("Blue {blue}, red {red}."),
        Ending::Won(Team::Red) if board.script.has_mission && board.status(0) == Status::Failed => {
            format!("Failed: {}", words::goal(board, 0))
        }
        Ending::Won(team) if team == Team::Red || battle.rules.level.versus => {
            format!("{team:?} won in round {round}.")
        }
        Ending::Won(_)
            if battle.is_campaign && [FIRST.end - 1, SECOND.end - 1].contains(&level) =>
        {
            "The campaign is complete.".to_owned()
        }
        Ending::Won(_) if battle.is_campaign && level == WINS_FOR_SECOND - 1 => {
            "The second campaign is open in Levels.".to_owned()
        }
        Ending::Won(_) if has_next => {
            format!("Won in round {round}. Coins: {}", board.coins[Team::Blue as usize])
        }
        Ending::Won(_) => format!("{} is won in round {round}.", battle.title),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Seating;
    use crate::games::walker::GAME;
    use crate::games::walker::rules::Walker;
    use crate::games::walker::rules::options::Options;
    use crate::sim::{Player, Seat};

    #[test]
    fn only_a_campaigns_last_level_completes_the_campaign() {
        let levels = &GAME.built_in_levels();
        let notes = [(11, true), (27, true), (0, true), (11, false)].map(|(level, is_campaign)| {
            let mut setup = levels.setup(level, vec![Player::default(); 2], 1).unwrap();
            Options { is_campaign, ..Options::default() }.store(&mut setup);
            let (people, sim) = (&[Seat::First], crate::games::start(&setup).unwrap());
            let seating =
                Seating { setup: &setup, people, is_online: false, is_replay: false, levels };
            let battle = Battle::new(Walker::new(&setup).unwrap(), &seating);
            note(&battle, &battle.situation_in(sim.world(), &[]), Ending::Won(Team::Blue), false)
        });
        assert_eq!(notes[..2], ["The campaign is complete."; 2]);
        assert_eq!(
            notes[2..],
            ["First Steps is won in round 1.", "The Ape King is won in round 1."]
        );
    }
}
