//! The people who play on this device, each with progress of their own.

use macroquad::math::{Rect, vec2};

use super::chrome::{PADDING, Page};
use super::screen::{Next, Screen};
use crate::app::App;
use crate::app::progress::{Person, PlayerId};
use crate::stage::input::KeyCode;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{BLUE, CORAL, GAP, GOLD, MARGIN, MUTED, SLATE, TOUCH};
use crate::stage::ui::{Button, Confirm, Layout, Ui};

const ROW: f32 = TOUCH + GAP;
const MOST_ROWS: usize = 6;

#[derive(Clone)]
struct Row {
    id: PlayerId,
    name: String,
    wins: u32,
}

#[derive(Clone, Copy)]
enum Edit {
    Join,
    Remove,
}

#[derive(Default)]
pub struct Players {
    page: usize,
    new_name: String,
    /// The other player whose sheet is open, and the question that it has raised.
    sheet: Option<(Row, Option<(Confirm, Edit)>)>,
}

impl Players {
    fn draw_row(&mut self, app: &mut App, row: &Row, mut area: Rect) {
        let (is_me, ui) = (row.id == app.progress.me().id, &mut app.stage.ui);
        let more = area.cut_right(ROW).cut_right(TOUCH);
        let plural = if row.wins == 1 { "" } else { "s" };
        let style = Text::new(14.0).color(MUTED).right();
        ui.paint.label(format_args!("{} win{plural}", row.wins), area.cut_right(72.0), style);
        if Button::new(&row.name).color(if is_me { GOLD } else { SLATE }).show(ui, area) {
            app.progress.switch_player(&row.id);
        }
        if is_me {
            ui.tick_badge(area);
        } else if Button::symbol("More", &icons::MORE).show(ui, more) {
            self.sheet = Some((row.clone(), None));
        }
    }

    fn draw_sheet(&mut self, app: &mut App) {
        let Some((row, question)) = &mut self.sheet else { return };
        let (ui, me) = (&mut app.stage.ui, app.progress.me().shown_name());
        if let Some((question, edit)) = question {
            match (question.draw(ui), edit) {
                (None, _) => return,
                (Some(true), Edit::Join) => app.progress.join_player(&row.id),
                (Some(true), Edit::Remove) => app.progress.remove_player(&row.id),
                (Some(false), _) => {}
            }
            self.sheet = None;
            return;
        }
        ui.scrim();
        let card = ui.screen.inset(MARGIN).at_most(340.0, 4.0 * ROW - GAP + 2.0 * PADDING);
        ui.card(card);
        let ([title, join, remove, cancel], name) = (card.inset(PADDING).rows(), &row.name);
        ui.paint.label(name, title, Text::new(24.0).centred());
        if Button::new("This is me too").color(BLUE).show(ui, join) {
            let words = format!(
                "Give all of {name}'s progress to {me}? The two become one player for good."
            );
            *question = Some((Confirm::new(ui, words, "Make them one"), Edit::Join));
        }
        if Button::new("Remove").color(CORAL).show(ui, remove) {
            let words = format!(
                "Remove {name}, with all their wins and unfinished games? What they have shared \
                 stays on its server."
            );
            *question = Some((Confirm::new(ui, words, "Remove for good"), Edit::Remove));
        }
        if Button::new("Cancel").show(ui, cancel) || ui.input.pressed(KeyCode::Escape) {
            self.sheet = None;
        }
    }

    /// The first name goes to the player who has none, so that their wins stay theirs.
    fn draw_entry(&mut self, app: &mut App, mut area: Rect) {
        let (me, ui) = (app.progress.me().clone(), &mut app.stage.ui);
        let (hint, verb) = if me.name().is_empty() {
            ("Your name", "Save")
        } else {
            ("Another player's name", "Add")
        };
        let button = area.cut_right(80.0 + GAP).cut_right(80.0);
        let is_entered = ui.text_field(hint, area, &mut self.new_name)
            | Button::new(verb).color(BLUE).show(ui, button);
        match self.new_name.trim() {
            _ if !is_entered => return,
            "" => ui.notify("Type a name first."),
            name if me.name().is_empty() => app.progress.rename(&me.id, name.to_owned()),
            name => {
                app.progress.add_player(name);
                self.page = usize::MAX;
            }
        }
        self.new_name.clear();
    }
}

impl Screen for Players {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let row = |(person, wins): (&Person, _)| Row {
            id: person.id.clone(),
            name: person.shown_name(),
            wins,
        };
        let (rows, has_sheet): (Vec<_>, _) =
            (app.progress.people().map(row).collect(), self.sheet.is_some());
        let height = (rows.len().min(MOST_ROWS) + 1) as f32 * ROW + 28.0 - GAP;
        let mut page = Page::begin(&mut app.stage.ui, "Who is playing?", vec2(420.0, height));
        let note = "Each player has their own stars, coins and games.";
        app.stage.ui.paint.label(
            note,
            page.body.cut_top(28.0).cut_top(20.0),
            Text::new(14.0).color(MUTED).centred(),
        );
        let entry = page.body.cut_bottom(TOUCH);
        let fit = ((page.body.h + 0.5) / ROW) as usize;
        let pager = (rows.len() > fit).then(|| page.body.cut_bottom(ROW).cut_top(TOUCH));
        let per_page = (fit - usize::from(pager.is_some() && fit > 0)).max(1);
        let pages = rows.len().div_ceil(per_page);
        self.page = self.page.min(pages - 1);
        for row in rows.iter().skip(self.page * per_page).take(per_page) {
            self.draw_row(app, row, page.body.cut_top(ROW).cut_top(TOUCH));
        }
        if let Some(area) = pager {
            self.page = app.stage.ui.pager(area.at_most(Ui::PAGER_WIDTH, TOUCH), self.page, pages);
        }
        self.draw_entry(app, entry);
        let goes_back = page.end(&mut app.stage.ui) && !has_sheet;
        if has_sheet {
            self.draw_sheet(app);
        }
        goes_back.then_some(Next::Back)
    }
}
