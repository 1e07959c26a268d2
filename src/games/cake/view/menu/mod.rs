//! The game's own menu: levels, deals, the gallery, the leaderboards and options.

mod deals;
mod gallery;
mod leaders;
mod levels;
mod options;
mod own_deal;
mod rows;
mod shared;
mod sharing;

use macroquad::math::Rect;

use self::deals::DealsPage;
use self::leaders::{LeadersPage, Scope};
use self::levels::LevelsPage;
use self::options::OptionsPage;
use self::shared::SharedBoard;
use super::info::MatchInfo;
use super::photos::Photos;
use super::symbols::{CALENDAR, CROSS, GRID, PODIUM, SLIDERS};
use crate::games::cake::progress::{CHAPTER_LEVELS, LEVELS, Origin, Progress};
use crate::games::{Play, Profile};
use crate::stage::Stage;
use crate::stage::input::KeyCode;
use crate::stage::paint::{Icon, icons};
use crate::stage::theme::{GAP, GOLD, MARGIN, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Levels,
    Deals,
    Gallery,
    Leaders,
    Options,
}

static TABS: [(Page, &str, &Icon); 5] = [
    (Page::Levels, "Levels", &GRID),
    (Page::Deals, "Deals", &CALENDAR),
    (Page::Gallery, "Gallery", &icons::PICTURE),
    (Page::Leaders, "Leaders", &PODIUM),
    (Page::Options, "Options", &SLIDERS),
];

pub struct Menu {
    page: Page,
    levels: LevelsPage,
    deals: DealsPage,
    leaders: LeadersPage,
    options: OptionsPage,
}

impl Menu {
    pub fn new(info: &MatchInfo, profile: &Profile) -> Self {
        let next_level = profile.campaign.get::<Progress>().next_level().unwrap_or(0);
        let page_of = |level: u32| level.min(info.levels.count() - 1) / CHAPTER_LEVELS;
        // A file's levels are listed in tens, even where they are the built-in ones.
        let is_special =
            matches!(info.origin, Origin::Campaign(LEVELS..)) && info.levels.file_name().is_none();
        let (page, chapter) = match info.origin {
            _ if is_special => (Page::Levels, info.chapter()),
            Origin::Campaign(index) | Origin::Own { index, .. } => (Page::Levels, page_of(index)),
            Origin::Deal(_) => (Page::Deals, page_of(next_level)),
        };
        Self {
            page,
            levels: LevelsPage::new(info, chapter, is_special),
            deals: DealsPage::default(),
            leaders: LeadersPage {
                scope: Scope::Level,
                shared: SharedBoard::new(info, next_level),
            },
            options: OptionsPage::default(),
        }
    }

    pub fn at_shared_board(mut self) -> Self {
        (self.page, self.leaders.scope) = (Page::Leaders, Scope::Shared);
        self
    }

    /// Returns whether it closes.
    pub fn draw(
        &mut self,
        stage: &mut Stage,
        info: &MatchInfo,
        play: &mut Play,
        photos: &mut Photos,
    ) -> bool {
        let ui = &mut stage.ui;
        ui.scrim();
        let mut room = ui.screen.inset(MARGIN);
        let card = if ui.is_portrait() {
            room.cut_top(play.corner.h + GAP);
            let card = room.at_most(460.0, 580.0);
            let most = match self.page {
                Page::Options => 430.0,
                Page::Deals => 490.0,
                _ => card.h,
            };
            Rect { h: card.h.min(most), ..card }
        } else {
            room.cut_right(play.corner.w - TOUCH);
            room.at_most((room.w - 2.0 * (TOUCH + GAP)).min(760.0), 440.0)
        };
        ui.card(card);
        let mut body = card.inset(11.0);
        let mut tabs = body.cut_top(TOUCH + 4.0);
        let close = tabs.cut_right(TOUCH + 4.0).cut_right(TOUCH);
        // Closer than usual, so that each is wide enough for a finger and for its word.
        let cells = tabs.at_most(tabs.w - 6.0, tabs.h).columns::<5>();
        let cells = cells.map(|cell| Rect { x: cell.x - 3.0, w: cell.w + 6.0, ..cell });
        body.cut_top(GAP);
        for (&(page, name, icon), cell) in TABS.iter().zip(cells) {
            let tab = if cell.w > 110.0 {
                Button::new(name)
            } else {
                Button::symbol(name, icon).captioned()
            };
            if tab.color(if page == self.page { GOLD } else { SLATE }).show(ui, cell) {
                self.page = page;
            }
        }
        if Button::symbol("Close", &CROSS).round().show(ui, close)
            || ui.input.pressed(KeyCode::Escape)
        {
            return true;
        }
        let mut picked = None;
        match self.page {
            Page::Levels => picked = self.levels.draw(stage, info, play.profile, photos, body),
            Page::Deals => picked = self.deals.draw(ui, info, play.profile, body),
            Page::Gallery => gallery::draw(stage, play.profile.campaign.get(), photos, body),
            Page::Leaders => self.leaders.draw(ui, info, play, body),
            Page::Options => self.options.draw(ui, play, body),
        }
        let Some(choice) = picked else { return false };
        if info.is_online {
            stage.ui.notify("The host's pick starts once you have both picked.");
        }
        play.choices.push(choice);
        true
    }
}
