//! A campaign's map of levels, opened from the menu.

use super::chrome;
use super::screen::{Next, Route, Screen};
use crate::app::progress::Started;
use crate::app::{App, fresh_seed};
use crate::games::{Choice, Game, LevelMap, Party, Profile};
use crate::sim::Player;

pub struct LevelsScreen {
    game: &'static Game,
    map: Option<Box<dyn LevelMap>>,
    /// With the revision of the progress that it was made from.
    profile: Option<(u64, Profile)>,
}

impl LevelsScreen {
    pub fn new(game: &'static Game) -> Self {
        Self { game, map: game.look.level_map.map(|make| make()), profile: None }
    }
}

impl Screen for LevelsScreen {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (progress, game) = (&mut app.progress, self.game);
        let (me, revision) = (progress.me().id.clone(), progress.revision());
        self.profile.take_if(|(made_at, _)| *made_at != revision);
        let (_, profile) =
            self.profile.get_or_insert_with(|| (revision, progress.profile(game, &me)));
        chrome::backdrop(&mut app.stage.ui);
        match self
            .map
            .as_mut()
            .map_or(Some(Choice::Leave), |it| it.draw(&mut app.stage.ui, profile))?
        {
            Choice::Level(index) => {
                let solo =
                    Party { players: vec![Player::default()], mode: None, seed: fresh_seed() };
                let levels = game.built_in_levels();
                let setup =
                    profile.campaign.level(&progress.usual_setup(game, solo), &levels, index)?;
                Some(Next::Open(Route::of_match(Started::pick(progress, setup, levels))))
            }
            Choice::Leave => Some(Next::Back),
            choice => {
                progress.apply(game, &me, choice);
                None
            }
        }
    }
}
