//! What there is to say about a file: its faults and warnings, or what an import did.

use std::ops::Range;

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use crate::app::App;
use crate::app::screens::chrome::{PADDING, Page};
use crate::app::screens::screen::{Next, Route, Screen};
use crate::games::level_reader::{Finding, Findings};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, CORAL, GAP, GOLD, MARGIN, TOUCH, WHITE, mix};
use crate::stage::ui::{Button, Layout, Ui};

const WIDTH: f32 = 640.0;
const SIZE: f32 = 15.0;
const HEADING_HEIGHT: f32 = 20.0;
/// The padding round a note's text.
const INSET: f32 = 8.0;
const STRIPE: f32 = 8.0;

pub struct Note {
    pub heading: String,
    pub text: String,
    pub color: Color,
}

impl Note {
    fn of(Finding { line, level, error }: &Finding, kind: &str, color: Color) -> Self {
        // The list of a file's levels counts from 1.
        let level = level.map(|index| format!(", level {}", index + 1)).unwrap_or_default();
        Self { heading: format!("{kind} on line {line}{level}"), text: format!("{error}."), color }
    }

    fn height(&self, ui: &Ui, width: f32) -> f32 {
        let text_width = width - 2.0 * INSET - STRIPE;
        HEADING_HEIGHT + ui.paint.paragraph_height(&self.text, text_width, SIZE) + 2.0 * INSET
    }

    fn draw(&self, ui: &mut Ui, area: Rect) {
        ui.paint.fill(area, 12.0, WHITE.with_alpha(0.07));
        let mut inside = area.inset(INSET);
        ui.paint.fill(Rect { w: 3.0, ..inside.cut_left(STRIPE) }, 1.5, self.color);
        let style = Text::new(SIZE).color(mix(self.color, WHITE, 0.3));
        ui.paint.label(&self.heading, inside.cut_top(HEADING_HEIGHT), style);
        ui.paint.paragraph(&self.text, inside, Text::new(SIZE));
    }
}

pub struct Notes {
    title: String,
    notes: Vec<Note>,
    page: usize,
    /// A button beside the one that leads back.
    offer: Option<(&'static str, Box<Route>)>,
}

impl Notes {
    pub fn new(title: String, notes: Vec<Note>) -> Self {
        Self { title, notes, page: 0, offer: None }
    }

    pub fn refusal(file_name: String, text: String) -> Self {
        Self::new(file_name, vec![Note { heading: "Refused".to_owned(), text, color: CORAL }])
    }

    pub fn of(file_name: String, findings: &Findings) -> Self {
        let faults = findings.faults.iter().map(|fault| Note::of(fault, "Fault", CORAL));
        let warnings = findings.warnings.iter().map(|warning| Note::of(warning, "Warning", GOLD));
        let title = match findings.faults.len() {
            0 => file_name,
            1 => format!("A fault in {file_name}"),
            count if findings.is_full() => format!("{count}+ faults in {file_name}"),
            count => format!("{count} faults in {file_name}"),
        };
        Self::new(title, faults.chain(warnings).collect())
    }

    pub fn offering(self, label: &'static str, route: Route) -> Self {
        Self { offer: Some((label, Box::new(route))), ..self }
    }
}

/// Fills each page with as many notes as fit.
fn paginate(heights: &[f32], room: f32) -> Vec<Range<usize>> {
    let (mut pages, mut used) = (Vec::<Range<usize>>::new(), 0.0);
    for (index, height) in heights.iter().enumerate() {
        match pages.last_mut().filter(|_| used + height <= room) {
            Some(page) => (page.end, used) = (index + 1, used + height),
            None => {
                pages.push(index..index + 1);
                used = *height;
            }
        }
    }
    pages
}

impl Screen for Notes {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        let width = WIDTH.min(ui.screen.w - 2.0 * (MARGIN + PADDING));
        let heights: Vec<_> =
            self.notes.iter().map(|note| note.height(ui, width) + GAP / 2.0).collect();
        let wanted = heights.iter().sum::<f32>().min(480.0) + GAP + TOUCH;
        let mut page = Page::begin(ui, &self.title, vec2(width, wanted));
        let mut footer = page.body.cut_bottom(TOUCH);
        let pages = paginate(&heights, page.body.h);
        self.page = self.page.min(pages.len().saturating_sub(1));
        for index in pages.get(self.page).cloned().unwrap_or_default() {
            let row = page.body.cut_top(heights[index]);
            self.notes[index].draw(ui, Rect { h: row.h - GAP / 2.0, ..row });
        }
        let is_read = Button::new("OK").primary().show(ui, footer.cut_right(84.0));
        footer.cut_right(GAP);
        if pages.len() > 1 {
            self.page = ui.pager(footer.cut_left(Ui::PAGER_WIDTH), self.page, pages.len());
            footer.cut_left(GAP);
        }
        let place = footer.cut_right(footer.w.min(280.0));
        let taken = self.offer.take_if(|(label, _)| Button::new(label).color(BLUE).show(ui, place));
        if page.end(ui) || is_read {
            return Some(Next::Back);
        }
        taken.map(|(_, route)| Next::Replace(*route))
    }
}
