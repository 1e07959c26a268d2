//! Keeps what views know of the player in step with the settings.

use super::settings::page_server;
use super::window::App;

impl App {
    pub(super) fn tend_sharing(&mut self) {
        if let Some(name) = self.stage.new_player_name.take() {
            self.change_settings(|settings| settings.name = name);
        }
        let (stage, settings) = (&mut self.stage, &self.settings);
        stage.player_name.clone_from(&settings.name);
        let named = [&settings.host_server, &settings.server];
        stage.courier.usual_server =
            page_server().or_else(|| named.into_iter().find_map(|url| url.parse().ok()));
        stage.courier.update(&mut stage.store);
    }
}
