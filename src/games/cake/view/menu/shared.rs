//! The shared leaderboard's page.

use macroquad::math::Rect;

use super::rows::NOTE;
use super::sharing::SharingForm;
use crate::games::cake::contest::{Contest, OPEN_DAYS};
use crate::games::cake::deal::DealId;
use crate::games::cake::progress::{LEVELS, SPECIALS};
use crate::games::cake::view::info::MatchInfo;
use crate::games::cake::view::symbols::{CALENDAR, GRID};
use crate::games::{Choice, Entry, Listing, Play, SharingChoice, SharingStatus};
use crate::sim::sentence;
use crate::stage::clock;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{BLUE, CORAL, GAP, GOLD, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const ROW: f32 = TOUCH + 4.0;

pub struct SharedBoard {
    level: u32,
    days_ago: u32,
    is_daily: bool,
    /// Whether this board has been asked for.
    is_requested: bool,
    /// The index of the first entry in sight.
    first: usize,
    form: Option<SharingForm>,
}

impl SharedBoard {
    pub fn new(info: &MatchInfo, next_level: u32) -> Self {
        let (level, daily) = match info.contest {
            Some(Contest::Level(index)) => (index, None),
            Some(Contest::Daily(id)) => (next_level, Some(id)),
            None => (0, Some(DealId::today())),
        };
        let days_ago = (0..OPEN_DAYS).position(|days| Some(DealId::days_ago(days)) == daily);
        Self {
            level,
            days_ago: days_ago.unwrap_or(0) as u32,
            is_daily: daily.is_some(),
            is_requested: false,
            first: 0,
            form: None,
        }
    }

    fn contest(&self) -> Contest {
        match self.is_daily {
            true => Contest::Daily(DealId::days_ago(self.days_ago.into())),
            false => Contest::Level(self.level),
        }
    }

    fn start_over(&mut self) {
        (self.is_requested, self.first) = (false, 0);
    }

    pub fn draw(&mut self, ui: &mut Ui, info: &MatchInfo, play: &mut Play, mut body: Rect) {
        let status = &play.profile.sharing;
        if self.form.is_none() && status.server.is_none() {
            self.form = Some(SharingForm::new(status));
        }
        if let Some(form) = &mut self.form {
            if form.draw(ui, play, body) {
                self.form = None;
                self.start_over();
            }
            return;
        }
        let is_wide = body.w > body.h;
        let mut side = if is_wide { body.cut_left(196.0 + GAP).cut_left(196.0) } else { body };
        let mut next_row = || side.cut_top(TOUCH + GAP).cut_top(TOUCH);
        let (picker, switches) = (next_row(), next_row());
        let (footer, pager) = (side.cut_bottom(20.0), side.cut_bottom(TOUCH + 4.0).cut_top(TOUCH));
        let list = if is_wide { body } else { side };

        self.pick_contest(ui, picker);
        let [kind, sharing] = switches.columns();
        let (name, icon) = if self.is_daily { ("By level", &GRID) } else { ("Daily", &CALENDAR) };
        let switch = if is_wide { Button::new(name) } else { Button::new(name).icon(icon) };
        if switch.show(ui, kind) {
            self.is_daily ^= true;
            self.start_over();
        }
        if Button::new("Sharing").show(ui, sharing) {
            self.form = Some(SharingForm::new(status));
        }
        ui.paint.label(sharing_status(status), footer, Text::new(13.0).color(MUTED).centred());
        let listing = if self.is_requested { &status.listing } else { &Listing::Loading };
        if !std::mem::replace(&mut self.is_requested, true) {
            play.choices.push(Choice::Sharing(SharingChoice::List(self.contest().board())));
        }
        // A room's next match is for both of its players.
        let picked = self.draw_listing(ui, listing, list, pager, !info.is_online);
        play.choices.extend(picked.map(Choice::Sharing));
    }

    fn pick_contest(&mut self, ui: &mut Ui, mut area: Rect) {
        let back = Button::symbol("Previous board", &icons::BACK).show(ui, area.cut_left(TOUCH));
        let onward = Button::symbol("Next board", &icons::ONWARD).show(ui, area.cut_right(TOUCH));
        let (back, onward) = (u32::from(back), u32::from(onward));
        if self.is_daily {
            self.days_ago = (self.days_ago + back).saturating_sub(onward).min(OPEN_DAYS as u32 - 1);
        } else {
            self.level = (self.level + LEVELS + SPECIALS + onward - back) % (LEVELS + SPECIALS);
        }
        if back != onward {
            self.start_over();
        }
        let title = match self.days_ago {
            _ if !self.is_daily && self.level >= LEVELS => {
                format!("Special {}", self.level + 1 - LEVELS)
            }
            _ if !self.is_daily => format!("Level {}", self.level + 1),
            0 => "Today's deal".to_owned(),
            1 => "Yesterday's".to_owned(),
            days => format!("{days} days ago"),
        };
        ui.paint.label(title, area.inset(6.0), Text::new(20.0).centred());
    }

    /// Returns the entry that was picked, and what for.
    fn draw_listing(
        &mut self,
        ui: &mut Ui,
        listing: &Listing,
        mut list: Rect,
        pager: Rect,
        can_pick: bool,
    ) -> Option<SharingChoice> {
        let mut say = |text: &str| {
            let area =
                list.at_most(300.0, ui.paint.paragraph_height(text, list.w.min(300.0), 15.0));
            ui.paint.paragraph(text, area, NOTE.centred());
        };
        match listing {
            Listing::Loading => say("Asking the server…"),
            Listing::Failed(cause) => {
                say(&sentence(cause));
                if Button::new("Try again").icon(&icons::RESTART).color(BLUE).show(ui, pager) {
                    self.start_over();
                }
            }
            Listing::Shown(entries) if entries.is_empty() => {
                say("Nobody has shared a win here yet. Be the first!")
            }
            Listing::Shown(entries) => {
                let rows = ((list.h / ROW) as usize).max(1);
                self.first = turn_pages(ui, pager, self.first, rows, entries);
                let mut picked = None;
                for (index, entry) in entries.iter().enumerate().skip(self.first).take(rows) {
                    let area = list.cut_top(ROW).cut_top(TOUCH);
                    picked = draw_entry(ui, area, index + 1, entry, can_pick).or(picked);
                }
                return picked;
            }
        }
        None
    }
}

/// Returns the index of the first entry to show.
fn turn_pages(ui: &mut Ui, area: Rect, first: usize, rows: usize, entries: &[Entry]) -> usize {
    let pages = entries.len().div_ceil(rows);
    let page = ui.page_arrows(area, (first / rows).min(pages - 1), pages);
    let (first, count) = (page * rows, entries.len());
    let [above, below] = area.inset(4.0).rows().map(|line| line.inset(-3.0));
    let range = format!("{}–{} of {count}", first + 1, count.min(first + rows));
    match entries.iter().position(|entry| entry.is_yours) {
        Some(yours) => {
            ui.paint.label(range, above, NOTE.centred());
            let place = format_args!("Your place: {}", yours + 1);
            ui.paint.label(place, below, NOTE.color(TEAL).centred());
        }
        None => ui.paint.label(range, area, NOTE.centred()),
    }
    first
}

fn draw_entry(
    ui: &mut Ui,
    mut area: Rect,
    rank: usize,
    entry: &Entry,
    can_pick: bool,
) -> Option<SharingChoice> {
    let has_words = area.w > 420.0;
    let mut picked = None;
    if can_pick {
        let width = if has_words { 96.0 } else { TOUCH };
        let [race, watch] = [(); 2].map(|()| area.cut_right(width + 5.0).cut_right(width));
        for (choice, name, icon, color, cell) in [
            (SharingChoice::Watch(entry.id), "Watch", &icons::PLAY, BLUE, watch),
            (SharingChoice::Race(entry.id), "Race", &icons::FLAG, CORAL, race),
        ] {
            let button =
                if has_words { Button::new(name).icon(icon) } else { Button::symbol(name, icon) };
            picked = picked.or(button.color(color).show(ui, cell).then_some(choice));
        }
    }
    let tint = if entry.is_yours { TEAL.with_alpha(0.22) } else { WHITE.with_alpha(0.08) };
    ui.paint.shape(Shape::new(area, 12.0, tint));
    let mut text = area.at_most(area.w - 18.0, 38.0);
    let mut score = text.cut_right(70.0).cut_right(64.0);
    let style = Text::new(16.0).color(if rank == 1 { GOLD } else { WHITE });
    let you = if entry.is_yours { " (you)" } else { "" };
    ui.paint.label(format_args!("{rank}. {}{you}", entry.name), text, style);
    ui.paint.label(format_args!("{} moves", entry.moves), score.cut_top(22.0), style.right());
    ui.paint.label(clock(entry.ticks), score, Text::new(12.0).color(MUTED).right());
    picked
}

fn sharing_status(status: &SharingStatus) -> String {
    match status.waiting {
        _ if !status.is_on => "Your wins are not shared".to_owned(),
        0 => "Your wins are shared".to_owned(),
        1 => "1 win waits to be sent".to_owned(),
        count => format!("{count} wins wait to be sent"),
    }
}
