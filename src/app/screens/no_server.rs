//! The ways to host from a page that has no room server, or none that friends elsewhere can reach.

use macroquad::math::vec2;

use super::chrome::{PADDING, Page};
use super::screen::{Next, Route, Screen, Subject};
use crate::app::{App, Connection};
use crate::session::ServerUrl;
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, GOLD, MARGIN, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};

const TEXT_SIZE: f32 = 15.0;
const CHOICES: [(&str, &str); 3] = [
    ("Share this screen", "Two players, in the menu, needs no server."),
    (
        "Host from a computer",
        "The Cubecade program has a server in it. Friends need only its link.",
    ),
    ("Name a server", "One that runs \"cubecade serve\", or any matchbox server."),
];

pub struct NoServer {
    address: String,
    subject: Subject,
}

impl NoServer {
    /// Goes on to host it once the settings have a server.
    pub fn before(subject: Subject) -> Self {
        Self { address: String::new(), subject }
    }
}

impl Screen for NoServer {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        let (heading_height, field_height) = (22.0, TOUCH + 6.0);
        let width = (ui.screen.w - 2.0 * (MARGIN + PADDING)).min(540.0);
        let heights = CHOICES.map(|(_, how)| {
            heading_height + ui.paint.paragraph_height(how, width, TEXT_SIZE) + GAP
        });
        let height = heights.iter().sum::<f32>() + field_height;
        let has_none = Connection::lacks_server(&app.settings);
        let title = if has_none { "No room server here" } else { "No public server here" };
        let mut page = Page::begin(ui, title, vec2(width, height));
        for ((choice, how), height) in CHOICES.into_iter().zip(heights) {
            let mut row = page.body.cut_top(height);
            ui.paint.label(choice, row.cut_top(heading_height), Text::new(17.0).color(GOLD));
            ui.paint.paragraph(how, row, Text::new(TEXT_SIZE).color(MUTED));
        }
        let mut row = page.body.cut_bottom(field_height);
        let button = row.cut_right(76.0);
        row.cut_right(GAP);
        let is_named = ui.text_field("Server address", row, &mut self.address)
            | Button::new("Use it").primary().show(ui, button);
        if page.end(ui) {
            return Some(Next::Back);
        }
        match is_named.then(|| self.address.parse::<ServerUrl>())? {
            Ok(server) => {
                app.change_settings(move |settings| settings.host_server = server.to_string());
                return Some(Next::Replace(Route::Hosting(self.subject.clone())));
            }
            Err(_) if self.address.trim().is_empty() => ui.notify("Type a server's address first."),
            Err(complaint) => ui.notify(complaint),
        }
        None
    }
}
