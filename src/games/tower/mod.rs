//! Cube Tower, the example of docs/adding-a-game.md: stack cubes, but never on a swaying tower.

mod rules;
mod view;

use serde_json::json;

use self::rules::{Level, Race, Stack, Stacked, Tower};
use self::view::TowerView;
use super::{Game, LevelFormat, Mode, Presentation, RuleSet, SaveFormat};
use crate::sim::{Bot, Difficulty, Pad, World};
use crate::stage::theme::TEAL;

pub static GAME: Game = Game {
    key: "tower",
    title: "Cube Tower",
    tagline: "Stack when it stands still",
    color: TEAL,
    code_prefix: *b"CX",
    modes: &[Mode { has_opponent: true, ..Mode::PLAIN }],
    maps: None,
    rules: RuleSet {
        version: 1,
        start: |setup| Ok(Box::new(Race::new(setup)?)),
        bot: |_, _, difficulty| Ok(Box::new(Builder(difficulty))),
        mode_of: |_| 0,
        headless_ticks: None,
        handicaps: ["1 cube ahead", "2 cubes ahead", "3 cubes ahead"],
        judge: None,
        #[cfg(test)]
        monkey: |_, pad, rng| {
            if rng.u8(..30) == 0 {
                pad.send(Stack);
            }
        },
    },
    levels: LevelFormat {
        built_in: r#"[{ "storeys": 12 }]"#,
        key: "storeys",
        example: None,
        title: super::levels::name_or_number,
        read: Level::read,
        inspect: |setup, _| Ok(json!({ "storeys": Race::new(setup)?.level.storeys })),
    },
    saves: SaveFormat::NONE,
    look: Presentation {
        view: |_, seating| Ok(Box::new(TowerView::new(seating.setup))),
        actions: &[view::STACK],
        highlight: |event| event.detail().map(|&Stacked(seat)| seat),
        next: "the next level",
        poster: view::poster,
        level_map: None,
    },
};

/// A CPU that looks at its tower every so often.
struct Builder(Difficulty);

impl Bot for Builder {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let pause = match self.0 {
            Difficulty::Easy => 60,
            Difficulty::Normal => 30,
            Difficulty::Hard => 10,
        };
        let is_still = Tower::of(world, pad.seat()).is_some_and(|tower| tower.sway == 0);
        if world.tick().is_multiple_of(pause) && is_still && pad.is_settled(world) {
            pad.send(Stack);
        }
    }
}
