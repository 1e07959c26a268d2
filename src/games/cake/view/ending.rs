//! The card that ends a level or a round. All of it comes from the confirmed match.

use macroquad::math::{Rect, vec2};

use super::desserts::dessert;
use super::info::{MatchInfo, next_daily_note};
use super::photos::Photos;
use super::settings::setting;
use super::share_card::ShareCard;
use super::standings::ordinal;
use super::symbols::GRID;
use crate::games::cake::daily;
use crate::games::cake::deal::DealId;
use crate::games::cake::progress::{self, LEVELS, Origin, Progress, Run};
use crate::games::cake::rules::board::Kind;
use crate::games::cake::rules::components::Table;
use crate::games::cake::rules::{Mode, ROUNDS_TO_WIN, race};
use crate::games::{Choice, Play, Profile};
use crate::sim::{Seat, ShortList, World};
use crate::stage::Stage;
use crate::stage::audio::Fanfare;
use crate::stage::clock;
use crate::stage::motion::ease_out;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, GOLD, MARGIN, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout};

/// The card waits this long, for the last cake's animation.
const DELAY: f32 = 1.1;
const DELAY_FOR_CELEBRATION: f32 = 3.4;

/// What the card's buttons ask for.
pub enum Wish {
    Choice(Choice),
    Menu,
    SharedBoard,
}

pub struct Ending {
    title: String,
    /// The winning run.
    run: Run,
    note: String,
    /// In a race of three or more: each place, and who took it in what time.
    places: Vec<(u8, String, String)>,
    unlocked: Option<Kind>,
    offer: Option<Offer>,
    pub delay: f32,
    pub fanfare: Fanfare,
    next: &'static str,
    is_race: bool,
    has_buttons: bool,
    has_ghost: bool,
    share_card: Option<ShareCard>,
    age: f32,
    pub winner: Option<Seat>,
}

/// What a chapter has given the player.
#[derive(Clone, Copy)]
pub struct Prizes {
    has_specials: bool,
    has_dessert: bool,
}

impl Prizes {
    pub fn of(progress: &Progress, chapter: u32) -> Self {
        Self {
            has_specials: progress.has_specials(chapter),
            has_dessert: progress.has_dessert(chapter),
        }
    }
}

/// A button above the usual ones.
enum Offer {
    Special(u32),
    DailyResult(String),
}

/// How `run` stands among those of this device.
fn standing_note(info: &MatchInfo, profile: &Profile, run: &Run) -> String {
    match progress::leaders(profile, [info.origin].into_iter()).first() {
        Some(best) if best.run != *run => {
            format!("Best: {}, {} moves in {}", best.name, best.run.moves, clock(best.run.ticks))
        }
        _ => "The best on this device".to_owned(),
    }
}

impl Ending {
    /// `None` until the confirmed match is won. `before` is from before the win.
    pub fn new(info: &MatchInfo, play: &Play, before: Option<Prizes>) -> Option<Self> {
        let standing = play.confirmed.is_finished().then(|| play.confirmed.standing());
        let standing = standing.filter(|standing| standing.is_over)?;
        let run = Run::of(&info.rules, &info.setup, play.confirmed);
        let stars = progress::stars(run.moves, run.par) as usize;
        let (chapter, progress) = (info.chapter(), play.profile.campaign.get());
        let now = Prizes::of(progress, chapter);
        let before = before.unwrap_or(now);
        let offer = match info.origin {
            _ if now.has_specials && !before.has_specials => {
                Some(Offer::Special(progress::specials_of(chapter).start))
            }
            Origin::Deal(id) if id == DealId::today() && info.rules.mode != Mode::Race => {
                daily::today(progress).result.map(Offer::DailyResult)
            }
            _ => None,
        };
        let (title, delay) = match info.ends_chapter() {
            true => (setting(chapter).cheer, DELAY_FOR_CELEBRATION),
            false => (["Served!", "Delicious!", "Perfect!"][stars - 1], DELAY),
        };
        let mut ending = Self {
            title: title.to_owned(),
            delay,
            fanfare: if stars == 3 || info.ends_chapter() { Fanfare::Win } else { Fanfare::Round },
            offer: offer.filter(|_| info.can_go_on),
            note: match &*run.team {
                _ if info.setup.is_practice() => "Practice counts towards no record".to_owned(),
                _ if !info.people.is_empty() && info.origin == Origin::Deal(DealId::today()) => {
                    next_daily_note()
                }
                _ if !info.people.is_empty() => standing_note(info, play.profile, &run),
                "" => format!("Played by {}", info.names[0]),
                team => format!("Played by {team}"),
            },
            places: Vec::new(),
            unlocked: (now.has_dessert && !before.has_dessert).then_some(chapter as Kind),
            next: match info.origin {
                Origin::Deal(_) => "Next deal",
                Origin::Campaign(index) if index + 1 == LEVELS => "Next deal",
                _ => "Next level",
            },
            is_race: info.rules.mode == Mode::Race,
            has_buttons: info.can_go_on,
            has_ghost: info.has_ghost,
            share_card: play.profile.sharing.win.is_some().then(|| ShareCard::new(run.moves)),
            run,
            age: 0.0,
            winner: standing.winner,
        };
        if ending.is_race {
            ending.describe_round(info, standing.winner);
        }
        if info.rules.is_open_race() {
            ending.list_places(info, play.confirmed.world());
        }
        Some(ending)
    }

    fn list_places(&mut self, info: &MatchInfo, world: &World) {
        let rows = info.rules.tables().zip(race::places(world, &info.rules)).zip(&info.names);
        let rows = rows.map(|((number, place), name)| {
            let table = Table::of(world, number);
            (
                place,
                name.clone(),
                if table.is_cleared { clock(table.ticks).to_string() } else { "–".to_owned() },
            )
        });
        self.places = rows.collect();
        self.places.sort_short_by_key(|(place, ..)| *place);
    }

    fn places_height(&self) -> f32 {
        self.places.len().div_ceil(2) as f32 * 24.0
    }

    fn describe_round(&mut self, info: &MatchInfo, winner: Option<Seat>) {
        let won = info.rules.rounds_won(winner);
        let is_decided =
            info.has_ghost || info.rules.is_open_race() || won.contains(&ROUNDS_TO_WIN);
        self.fanfare = match winner {
            Some(seat) if !info.people.is_empty() && !info.people.contains(&seat) => Fanfare::Loss,
            Some(_) if is_decided => Fanfare::Win,
            _ => Fanfare::Round,
        };
        let prize = if is_decided { "the race!" } else { "the round" };
        self.title = match winner {
            Some(seat) if info.people == [seat] => format!("You win {prize}"),
            Some(seat) => format!("{} wins {prize}", info.names[seat.index()]),
            None => "A dead heat".to_owned(),
        };
        self.note = match &info.names[..] {
            _ if info.has_ghost => "A race against a ghost is not ranked".to_owned(),
            [first, second] => format!("{first}  {} : {}  {second}", won[0], won[1]),
            _ => String::new(),
        };
        self.next = if is_decided { "Race again" } else { "Next round" };
    }

    pub fn draw(
        &mut self,
        stage: &mut Stage,
        play: &mut Play,
        photos: &mut Photos,
    ) -> Option<Wish> {
        self.age += stage.ui.delta;
        let shown_for = Some(self.age - self.delay).filter(|&seconds| seconds >= 0.0)?;
        stage.ui.scrim();
        let has = |part: bool, height: f32| if part { height } else { 0.0 };
        let height = 122.0
            + (self.places_height() - 18.0).max(0.0)
            + has(!self.is_race, 66.0)
            + has(self.unlocked.is_some(), 76.0)
            + has(self.offer.is_some(), TOUCH + GAP)
            + has(self.has_buttons, 62.0);
        let slide = if stage.ui.comfort.reduces_motion { 0.0 } else { 30.0 };
        let rise = vec2(0.0, slide * (1.0 - ease_out(shown_for * 4.0)));
        let room = stage.ui.screen.inset(MARGIN).offset(rise);
        let Some(mut share_card) =
            self.share_card.take_if(|_| ShareCard::is_wanted(&play.profile.sharing))
        else {
            return self.draw_result(stage, photos, room.at_most(380.0, height), shown_for);
        };
        share_card.ask_once(play);
        let [card, beside] = if stage.ui.is_portrait() {
            let other = share_card.height(&stage.ui, play.profile, room.w.min(380.0));
            let mut both = room.at_most(380.0, height + GAP + other);
            [both.cut_top(height), both.cut_bottom(other)]
        } else {
            let width = 0.44 * room.w.min(690.0);
            let mut both =
                room.at_most(690.0, share_card.height(&stage.ui, play.profile, width).max(height));
            [both.cut_left(both.w - width - GAP), both.cut_right(width)]
        };
        let choice = self.draw_result(stage, photos, card, shown_for);
        let wants_board = self.share_card.insert(share_card).draw(&mut stage.ui, play, beside);
        choice.or(wants_board.then_some(Wish::SharedBoard))
    }

    fn draw_result(
        &self,
        stage: &mut Stage,
        photos: &mut Photos,
        card: Rect,
        shown_for: f32,
    ) -> Option<Wish> {
        let photo = self.unlocked.and_then(|kind| photos.of(&mut stage.renderer, kind));
        let ui = &mut stage.ui;
        let slide = if ui.comfort.reduces_motion { 0.0 } else { 30.0 };
        ui.card(card);
        let mut body = card.inset(16.0);
        ui.paint.label(&self.title, body.cut_top(38.0), Text::new(28.0).centred());
        let run = &self.run;
        if !self.is_race {
            let (row, earned) = (body.cut_top(66.0), progress::stars(run.moves, run.par));
            ui.paint.transcribe(format_args!("{earned} of 3 stars"), row);
            for star in 0..3 {
                let centre = row.center() + vec2((star as f32 - 1.0) * 62.0, 0.0);
                ui.paint.icon(&icons::STAR, centre, 56.0, WHITE.with_alpha(0.15));
                let grown = ease_out((shown_for - 0.15 * star as f32) * 4.0);
                if star < earned && grown > 0.0 {
                    ui.paint.icon(
                        &icons::STAR,
                        centre,
                        56.0 + slide * (1.0 - grown),
                        GOLD.with_alpha(grown),
                    );
                }
            }
        }
        let hinted = if run.is_hinted { " · hinted" } else { "" };
        let facts = format!("Moves {} · par {} · {}{hinted}", run.moves, run.par, clock(run.ticks));
        ui.paint.label(facts, body.cut_top(26.0), Text::new(18.0).centred());
        let list = body.cut_top(self.places_height());
        let rows = self.places.len().div_ceil(2);
        for (index, (place, name, time)) in self.places.iter().enumerate() {
            let mut cell = list.columns::<2>()[index / rows];
            cell = Rect { y: list.y + 24.0 * (index % rows) as f32, h: 24.0, ..cell };
            cell.cut_right(6.0);
            ui.paint.label(ordinal(*place), cell.cut_left(30.0), Text::new(13.0).color(GOLD));
            ui.paint.label(time, cell.cut_right(30.0), Text::new(13.0).color(MUTED).right());
            ui.paint.label(name, cell, Text::new(15.0));
        }
        ui.paint.label(&self.note, body.cut_top(26.0), Text::new(15.0).color(MUTED).centred());
        if let Some(kind) = self.unlocked {
            let mut row = body.cut_top(76.0).at_most(280.0, 68.0);
            let picture = row.cut_left(84.0);
            photo.inspect(|photo| ui.paint.picture(photo, picture, 14.0));
            let [above, below] = row.inset(10.0).rows();
            ui.paint.label("New in your gallery", above, Text::new(14.0).color(MUTED));
            ui.paint.label(dessert(kind).name, below, Text::new(20.0).color(GOLD));
        }
        let mut row = Some(body.cut_bottom(52.0)).filter(|_| self.has_buttons)?;
        let above = body.cut_bottom(TOUCH + GAP).cut_top(TOUCH);
        let mut offered = |label| Button::new(label).color(TEAL).show(ui, above);
        match &self.offer {
            Some(Offer::Special(index)) if offered("New: play a special") => {
                return Some(Wish::Choice(Choice::Level(*index)));
            }
            Some(Offer::DailyResult(text)) if offered("Copy result") => {
                ui.copy(text, "Copied your result.".to_owned());
            }
            _ => {}
        }
        let menu = row.cut_left(52.0 + GAP).cut_left(52.0);
        let other = row.cut_left(64.0 + GAP).cut_left(64.0);
        let (name, icon, choice) = match self.is_race {
            true if self.has_ghost => ("Play alone", &icons::BACK, Choice::Again),
            true => ("Leave", &icons::BACK, Choice::Leave),
            false => ("Play again", &icons::RESTART, Choice::Again),
        };
        let clicks = [
            Button::new(self.next)
                .icon(&icons::PLAY)
                .primary()
                .show(ui, row)
                .then_some(Wish::Choice(Choice::Next)),
            Button::symbol(name, icon).captioned().show(ui, other).then_some(Wish::Choice(choice)),
            Button::symbol("Menu", &GRID).captioned().show(ui, menu).then_some(Wish::Menu),
        ];
        clicks.into_iter().flatten().next()
    }
}
