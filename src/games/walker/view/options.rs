//! The sheet over a battle: the campaign's map, or only the way to resign.

use macroquad::math::Rect;

use super::battle::{Battle, Situation};
use super::campaign_map::CampaignMap;
use super::panels::{next_row, sheet};
use super::viewport::toggle;
use super::{actions, icons};
use crate::games::walker::rules::Command;
use crate::games::{Choice, Play};
use crate::stage::input::{Hands, KeyCode};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, CORAL, GAP, TOUCH};
use crate::stage::ui::{Button, Confirm, Layout, Ui};

#[derive(Default)]
pub enum OptionsSheet {
    #[default]
    Closed,
    Plain,
    Map(CampaignMap),
    /// The question that Resign has raised.
    Resigning(Confirm),
}

impl OptionsSheet {
    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Closed)
    }

    pub fn open(&mut self, battle: &Battle) {
        *self = match battle.opponent.filter(|_| battle.is_campaign) {
            Some(opponent) => Self::Map(CampaignMap::over(battle.level_index, opponent)),
            None => Self::Plain,
        };
    }

    pub fn draw_button(&mut self, ui: &mut Ui, battle: &Battle, cell: Rect) {
        let (button, area) = match battle.is_campaign {
            true => (
                Button::new("Levels").in_hud().doing(actions::OPTIONS, Hands::Any),
                Rect { x: cell.x - 22.0, w: cell.w + 22.0, ..cell },
            ),
            false => (toggle(actions::OPTIONS, &icons::FLAG, false, Hands::Any), cell),
        };
        if button.show(ui, area) {
            self.open(battle);
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, battle: &Battle, now: &Situation, play: &mut Play) {
        let (resign, mut resigns) = (Button::new("Resign").icon(&icons::FLAG).color(CORAL), false);
        let choice = match self {
            Self::Closed => None,
            Self::Plain => draw_plain(ui, battle, (resign, &mut resigns)),
            Self::Map(map) => {
                let resign = (!play.confirmed.is_finished()).then_some((resign, &mut resigns));
                map.draw_with(ui, play.profile, resign)
            }
            Self::Resigning(question) => question.draw(ui).map(|is_confirmed| {
                is_confirmed.then(|| battle.send(play, now, Command::Resign));
                Choice::Leave
            }),
        };
        if resigns {
            let question = match battle.rules.has_partners() {
                true => "Give up? Your partner takes your units, unless they have given up too.",
                false => "Give up this battle?",
            };
            *self = Self::Resigning(Confirm::new(ui, question, "Give up"));
        }
        if choice.as_ref().is_some_and(|it| !matches!(it, Choice::Prefer(_))) {
            *self = Self::Closed;
        }
        // To leave the sheet is not to leave the battle.
        play.choices.extend(choice.filter(|it| !matches!(it, Choice::Leave)));
    }
}

fn draw_plain(
    ui: &mut Ui,
    battle: &Battle,
    (resign, resigns): (Button, &mut bool),
) -> Option<Choice> {
    let offers_campaign =
        battle.opponent.is_some() && !battle.is_online && !battle.rules.level.versus;
    let mut body =
        sheet(ui, 420.0, 40.0 + GAP + f32::from(offers_campaign) * (TOUCH + GAP) + TOUCH);
    ui.paint.label(&battle.title, next_row(&mut body, 40.0).inset(4.0), Text::new(23.0).centred());
    let [back, right] = body.cut_bottom(TOUCH).columns();
    let goes_back =
        Button::new("Back").color(BLUE).show(ui, back) || ui.input.pressed(KeyCode::Escape);
    *resigns = resign.show(ui, right);
    let wants_campaign =
        offers_campaign && Button::new("Go to the campaign").show(ui, body.cut_top(TOUCH));
    wants_campaign.then_some(Choice::Campaign).or(goes_back.then_some(Choice::Leave))
}
