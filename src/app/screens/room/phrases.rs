//! The fixed phrases and emotes. Only their numbers are sent, so nobody's own words reach a screen.

use std::collections::BTreeSet;

use macroquad::math::{Rect, vec2};

use super::emblem;
use crate::app::App;
use crate::session::Room;
use crate::session::room::{MemberId, Party, Request};
use crate::stage::input::KeyCode;
use crate::stage::paint::Stroke::{Arc, Dot};
use crate::stage::paint::{Icon, Painter, Stroke, Text, icons};
use crate::stage::theme::{BLUE, CORAL, GAP, INK, MARGIN, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const SHOWN_SECONDS: f32 = 3.0;

const fn face(mouth: Stroke) -> [Stroke; 3] {
    [
        Dot { centre: [-0.38, -0.42], radius: 0.22 },
        Dot { centre: [0.38, -0.42], radius: 0.22 },
        mouth,
    ]
}

static SMILE: Icon = Icon(&face(Arc { centre: [0.0, -0.02], radius: 0.66, from: 20.0, to: 160.0 }));
static FROWN: Icon = Icon(&face(Arc { centre: [0.0, 0.9], radius: 0.66, from: 215.0, to: 325.0 }));

/// Emotes first. A phrase's number is its place here.
static PHRASES: [(&str, Option<&Icon>); 10] = [
    ("Smile", Some(&SMILE)),
    ("Frown", Some(&FROWN)),
    ("Heart", Some(&icons::HEART)),
    ("Star", Some(&icons::STAR)),
    ("Nice one!", None),
    ("Good game!", None),
    ("Oops!", None),
    ("So close!", None),
    ("One more?", None),
    ("Back soon", None),
];
const EMOTES: usize = 4;

#[derive(Default)]
pub struct Phrases {
    /// Who said what, and how many seconds ago.
    said: Vec<(MemberId, usize, f32)>,
    pub muted: BTreeSet<MemberId>,
}

impl Phrases {
    pub fn hear(&mut self, app: &mut App, id: MemberId, phrase: u8) {
        if usize::from(phrase) < PHRASES.len()
            && !app.settings.hides_phrases
            && !self.muted.contains(&id)
        {
            self.said.retain(|(other, ..)| *other != id);
            self.said.push((id, phrase.into(), 0.0));
            app.click();
        }
    }

    pub fn advance(&mut self, delta: f32) {
        self.said.iter_mut().for_each(|(.., age)| *age += delta);
        self.said.retain(|(.., age)| *age < SHOWN_SECONDS);
    }

    pub fn draw_bubble(&self, paint: &mut Painter, id: MemberId, mut area: Rect) {
        let Some(&(_, phrase, _)) = self.said.iter().find(|(other, ..)| *other == id) else {
            return;
        };
        let (words, icon) = PHRASES[phrase];
        area.w =
            area.w.min(if icon.is_some() { 52.0 } else { paint.text_width(words, 16.0) + 20.0 });
        paint.fill(area, area.h / 2.0, WHITE);
        paint.transcribe(format_args!("Said: {words}"), area);
        match icon {
            Some(icon) => {
                paint.icon(icon, area.center(), area.h * 0.7, if phrase == 2 { CORAL } else { INK })
            }
            None => paint.label(words, area.inset(4.0), Text::new(16.0).color(INK).centred()),
        }
    }

    /// The latest three, at the left edge.
    pub fn draw_over_match(&self, ui: &mut Ui, party: &Party) {
        let mut row = Rect::new(MARGIN, ui.screen.h * 0.6, 170.0, 28.0);
        for &(id, ..) in self.said.iter().rev().take(3) {
            let (mut rest, name) = (row, party.name(id));
            emblem::draw(&mut ui.paint, id, rest.cut_left(32.0).center() - vec2(2.0, 0.0), 14.0);
            self.draw_bubble(&mut ui.paint, id, rest);
            ui.paint.label(
                name,
                Rect { y: rest.y - 15.0, h: 15.0, ..rest },
                Text::new(12.0).shadowed(),
            );
            row.y -= 48.0;
        }
    }

    /// The sheet to say one from. Returns whether it is done with.
    pub fn pick(&self, app: &mut App, room: &mut Room) -> bool {
        let ui = &mut app.stage.ui;
        let is_dismissed = ui.block(ui.screen).clicks > 0 || ui.input.pressed(KeyCode::Escape);
        let card = ui.screen.inset(MARGIN).at_most(360.0, 5.0 * (TOUCH + GAP) + 22.0);
        ui.card(card);
        ui.block(card);
        let [emotes, rows @ .., last] = card.inset(16.0).rows::<5>();
        let cells = emotes.grid(EMOTES, 1).chain(rows.into_iter().flat_map(|row| row.grid(2, 1)));
        let mut picked = None;
        for ((number, (words, icon)), cell) in (0..).zip(PHRASES).zip(cells) {
            let button =
                icon.map_or(Button::new(words), |icon| Button::symbol(words, icon).color(BLUE));
            picked = button.show(ui, cell).then_some(number).or(picked);
        }
        picked.into_iter().for_each(|number| room.request(Request::Say(number)));
        let mut is_hidden = app.settings.hides_phrases;
        if ui.switch("Mute everyone", "", last, &mut is_hidden) {
            app.change_settings(move |settings| settings.hides_phrases = is_hidden);
        }
        is_dismissed || picked.is_some()
    }
}
