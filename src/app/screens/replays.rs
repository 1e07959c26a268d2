//! The list of recorded matches.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::{Rect, vec2};

use super::chrome::{PADDING, Page};
use super::files::read_replay;
use super::screen::{Next, Route, Screen};
use crate::app::App;
use crate::app::progress::{EXTENSION, MAX_KEPT, ReplayFile, Summary};
use crate::games;
use crate::platform::{self, ChosenFile, FileKind, Pending};
use crate::sim::{Player, plain_text, replay};
use crate::stage::clock;
use crate::stage::input::KeyCode;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{CORAL, GAP, MARGIN, MUTED, SLATE, TOUCH, WHITE};
use crate::stage::ui::{Button, Confirm, Layout};

const FILES: FileKind =
    FileKind { name: "Replays", extensions: &[EXTENSION], max_bytes: replay::MAX_FILE_BYTES };
const ROW: f32 = 66.0;
const ROW_GAP: f32 = 6.0;

#[derive(Default)]
pub struct Replays {
    entries: Vec<(ReplayFile, Summary)>,
    listing: Option<Pending<Vec<(ReplayFile, Summary)>>>,
    page: usize,
    shows_only_favourites: bool,
    /// The entry whose sheet is open, and the question about deleting it.
    sheet: Option<(usize, Option<Confirm>)>,
    opening: Option<LocalBoxFuture<'static, Result<Option<ChosenFile>, String>>>,
    saving: Option<LocalBoxFuture<'static, Option<String>>>,
}

fn players(summary: &Summary) -> Vec<String> {
    summary.players.iter().map(|name| plain_text(name, Player::MAX_NAME_CHARS)).collect()
}

fn result(summary: &Summary) -> String {
    let scores: Vec<_> = summary.scores.iter().map(i64::to_string).collect();
    let winner = summary.winner.and_then(|seat| players(summary).get(seat.index()).cloned());
    // Only such a game shows its score.
    let is_endless = games::find(&summary.game).is_ok_and(|it| it.rules.headless_ticks.is_some());
    match winner {
        _ if scores.is_empty() && summary.is_whole => "Recorded".to_owned(),
        _ if scores.is_empty() => "Cut short".to_owned(),
        Some(_) if scores.len() == 1 => "Won".to_owned(),
        Some(name) => format!("{name} won"),
        None if summary.is_over => "Finished".to_owned(),
        None if is_endless => format!("Score {}", scores.join(" : ")),
        None => "Unfinished".to_owned(),
    }
}

fn outcome(file: &ReplayFile, summary: &Summary) -> String {
    format!("{} · {}", result(summary), file.began.format("%-d %b %Y, %H:%M"))
}

impl Replays {
    pub fn new(app: &mut App) -> Self {
        Self { listing: Some(app.progress.library.list()), ..Self::default() }
    }

    /// An entry's bytes, under a name to save it by.
    fn file(
        &self,
        app: &App,
        index: usize,
    ) -> impl Future<Output = Result<(String, Vec<u8>), String>> + use<> {
        let (file, summary) = &self.entries[index];
        let game = games::find(&summary.game).map_or("replay", |game| game.key);
        let name = format!("{game}-{}.{EXTENSION}", file.began.format("%Y-%m-%d-%H%M%S"));
        app.progress.library.read(file).map(|bytes| Ok((name, bytes?)))
    }

    fn watch(&mut self, app: &App, index: usize) {
        let chosen = |(name, bytes)| Some(ChosenFile { name, bytes: Ok(bytes) });
        self.opening = Some(self.file(app, index).map(move |file| file.map(chosen)).boxed_local());
    }

    fn poll_dialogs(&mut self, app: &mut App) -> Option<Next> {
        if let Some(notice) = self.saving.as_mut().and_then(FutureExt::now_or_never) {
            self.saving = None;
            notice.into_iter().for_each(|notice| app.stage.ui.notify(notice));
        }
        let answer = self.opening.as_mut()?.now_or_never()?;
        self.opening = None;
        let replay =
            answer.transpose()?.and_then(|it| read_replay(it).map_err(|it| it.to_string()));
        let replay = replay.map_err(|cause| app.stage.ui.notify(cause)).ok()?;
        Some(Next::Open(Route::Viewer(Box::new(replay))))
    }

    /// Returns whether the player wants to watch it.
    fn row(&mut self, app: &mut App, index: usize, mut area: Rect) -> bool {
        let (ui, (file, summary)) = (&mut app.stage.ui, &mut self.entries[index]);
        let whole = area;
        let mut tools = area.cut_right(2.0 * (TOUCH + 6.0)).at_most(f32::MAX, TOUCH);
        let response = ui.interact("Watch", area, true);
        ui.has_clicked |= response.clicks > 0;
        ui.paint.fill(whole, 14.0, WHITE.with_alpha(if response.is_hovered { 0.16 } else { 0.08 }));
        ui.focus_ring(response, area.inset(3.0), 12.0);

        let game = games::find(&summary.game).ok();
        let mut words = area.inset(5.0);
        if let Some(poster) = game.and_then(|game| app.posters.of(game)).filter(|_| whole.w > 420.0)
        {
            ui.paint.picture(poster, words.cut_left(84.0), 10.0);
        }
        words.cut_left(7.0);
        let title = Text::new(17.0).color(game.map_or(MUTED, |game| game.color));
        let mut heading = words.cut_top(21.0);
        let length = heading.cut_right(46.0);
        let level = plain_text(summary.title.as_deref().unwrap_or_default(), 40);
        let name = game.map_or("Unreadable", |game| game.title);
        // With no room for both, the colour tells the game.
        let both = format!("{name} · {level}");
        let fits = ui.paint.text_width(&both, 13.0) < heading.w;
        ui.paint.label(
            if level.is_empty() {
                name
            } else if fits {
                &both
            } else {
                &level
            },
            heading,
            title,
        );
        ui.paint.label(clock(summary.ticks), length, Text::new(13.0).color(MUTED).right());
        let practice = if summary.is_practice { "Practice · " } else { "" };
        ui.paint.label(
            format_args!("{practice}{}", players(summary).join(" and ")),
            words.cut_top(18.0),
            Text::new(14.0),
        );
        ui.paint.label(outcome(file, summary), words, Text::new(13.0).color(MUTED));

        let (name, color) = if summary.is_favourite { ("Let go", CORAL) } else { ("Keep", SLATE) };
        let heart = tools.cut_left(TOUCH + 6.0).cut_left(TOUCH);
        if Button::symbol(name, &icons::HEART).color(color).show(ui, heart) {
            summary.is_favourite ^= true;
            app.progress.library.set_favourite(file, summary.is_favourite);
        }
        if summary.is_favourite {
            ui.tick_badge(heart);
        }
        if Button::symbol("More", &icons::MORE).show(ui, tools.cut_left(TOUCH)) {
            self.sheet = Some((index, None));
        }
        response.clicks > 0
    }

    fn footer(&mut self, app: &mut App, mut row: Rect, pages: usize) {
        let ui = &mut app.stage.ui;
        let color = if self.shows_only_favourites { CORAL } else { SLATE };
        let filter = row.cut_left(TOUCH + 6.0).cut_left(TOUCH);
        let mut pager = row.cut_right(if pages > 1 { 3.0 * TOUCH + 18.0 } else { 0.0 });
        if Button::new("Open a file").show(ui, row.cut_left(row.w.min(170.0))) {
            self.opening = Some(ui.choose_file(FILES).map(Ok).boxed_local());
        }
        if Button::symbol("Only favourites", &icons::HEART).color(color).show(ui, filter) {
            (self.shows_only_favourites, self.page) = (!self.shows_only_favourites, 0);
        }
        if self.shows_only_favourites {
            ui.tick_badge(filter);
        }
        self.page = ui.pager(pager.cut_right(3.0 * TOUCH + 12.0), self.page, pages);
    }

    fn draw_sheet(&mut self, app: &mut App) {
        let Some((index, question)) = &mut self.sheet else { return };
        let (ui, index) = (&mut app.stage.ui, *index);
        if let Some(question) = question {
            let Some(is_confirmed) = question.draw(ui) else { return };
            if is_confirmed {
                app.progress.library.delete(&self.entries.remove(index).0);
            }
            self.sheet = None;
            return;
        }
        ui.scrim();
        let height = 50.0 + 3.0 * (TOUCH + 4.0 + GAP) - GAP + 2.0 * PADDING;
        let card = ui.screen.inset(MARGIN).at_most(320.0, height);
        ui.card(card);
        let (mut body, (file, summary)) = (card.inset(PADDING), &self.entries[index]);
        // The card may lie over the row that it is about.
        let name = games::find(&summary.game).map_or("Unreadable", |game| game.title);
        ui.paint.label(name, body.cut_top(22.0), Text::new(19.0).centred());
        let style = Text::new(14.0).color(MUTED).centred();
        ui.paint.label(outcome(file, summary), body.cut_top(28.0).cut_top(20.0), style);
        let [save, delete, cancel] = body.rows();
        let saves = Button::new("Save as a file").primary().show(ui, save);
        if Button::new("Delete").color(CORAL).show(ui, delete) {
            let words = match self.entries[index].1.is_favourite {
                true => "Delete this replay? It is one of your favourites.",
                false => "Delete this replay?",
            };
            *question = Some(Confirm::new(ui, words, "Delete it for good"));
        }
        if Button::new("Cancel").show(ui, cancel) || ui.input.pressed(KeyCode::Escape) || saves {
            self.sheet = None;
        }
        if saves {
            let file = self.file(app, index);
            let saving = async {
                match file.await {
                    Ok((name, bytes)) => platform::save_file(name, bytes).await,
                    Err(cause) => Some(cause),
                }
            };
            self.saving = Some(saving.boxed_local());
        }
    }
}

impl Screen for Replays {
    fn resume(&mut self, app: &mut App) {
        self.listing = Some(app.progress.library.list());
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
        if let Some(entries) = self.listing.as_mut().and_then(Pending::take) {
            (self.entries, self.listing, self.sheet) = (entries, None, None);
        }
        app.posters.prepare(&mut app.stage);
        let has_sheet = self.sheet.is_some();
        let mut page =
            Page::begin(&mut app.stage.ui, "Replays", vec2(680.0, 8.0 * (ROW + ROW_GAP) + TOUCH));
        let footer = page.body.cut_bottom(TOUCH);
        let columns =
            if page.body.h < 3.0 * (ROW + ROW_GAP) && page.body.w > 560.0 { 2 } else { 1 };
        let rows = ((page.body.h / (ROW + ROW_GAP)) as usize).max(1);
        let is_shown =
            |&index: &usize| !self.shows_only_favourites || self.entries[index].1.is_favourite;
        let shown: Vec<_> = (0..self.entries.len()).filter(is_shown).collect();
        let pages = shown.len().div_ceil(rows * columns).max(1);
        self.page = self.page.min(pages - 1);

        let list = Rect { h: rows as f32 * (ROW + ROW_GAP) - ROW_GAP, ..page.body };
        let mut watched = None;
        for (&index, cell) in
            shown.iter().skip(self.page * rows * columns).zip(list.grid(columns, rows))
        {
            watched = self.row(app, index, cell).then_some(index).or(watched);
        }
        if shown.is_empty() && self.listing.is_none() {
            let note = format!(
                "Every match that you play is listed here. The newest {MAX_KEPT} are kept, up to {} MB, \
                 and any with a heart is kept for good.",
                app.progress.library.budget as f32 / 1e6
            );
            app.stage.ui.paint.paragraph(
                if self.shows_only_favourites { "No replay has a heart yet." } else { &note },
                page.body.at_most(360.0, 110.0),
                Text::new(18.0).color(MUTED).centred(),
            );
        }
        self.footer(app, footer, pages);
        let goes_back = page.end(&mut app.stage.ui) && !has_sheet;
        if has_sheet {
            self.draw_sheet(app);
        }
        watched.into_iter().for_each(|index| self.watch(app, index));
        self.poll_dialogs(app).or(goes_back.then_some(Next::Back))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_game_that_shows_a_score_is_listed_with_one() {
        let results = ["burst", "cake", "walker"].map(|game| {
            result(&Summary { game: game.to_owned(), scores: vec![30, 20], ..Summary::default() })
        });
        assert_eq!(results, ["Score 30 : 20", "Unfinished", "Unfinished"]);
    }
}
