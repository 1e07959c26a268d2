//! Random sequences of choices and mishaps in two tabs. After each step, whatever a tab showed, and
//! whatever a new start would have found, is still there unless the player ended it or agreed.
//!
//! `PROGRESS_SEEDS=A..B` picks the sequences.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use super::*;
use crate::app::Games;
use crate::app::progress::players::{ByPlayer, Players};
use crate::games::walker::rules::Command as WalkerCommand;
use crate::sim::Input;
use crate::sim::replay::Replay;

const STEPS: usize = 24;
const CAKE_LEVELS: u32 = 3;

/// A game, as far as it has been played.
#[derive(Clone, Debug, PartialEq)]
struct Line {
    setup: Setup,
    commands: Vec<(Seat, Input)>,
}

impl Line {
    fn of(replay: &Replay) -> Self {
        Self { setup: replay.setup().clone(), commands: replay.commands() }
    }

    fn extends(&self, earlier: &Self) -> bool {
        self.setup == earlier.setup && self.commands.starts_with(&earlier.commands)
    }
}

#[derive(Clone, Debug, Default)]
struct Belongings {
    cake_stars: [u32; CAKE_LEVELS as usize],
    walker_wins: u32,
    coins: u16,
    unfinished: Vec<Rc<Line>>,
}

impl Belongings {
    fn has_won(&self, setup: &Setup) -> bool {
        match setup.game == CAKE.key {
            true => self.cake_stars.get(setup.level_index as usize).is_none_or(|&stars| stars > 0),
            false => self.walker_wins > setup.level_index,
        }
    }
}

/// All that can be lost, as one tab or a new start sees it.
#[derive(Clone, Default)]
struct Sight {
    players: Players,
    belongings: BTreeMap<PlayerId, Belongings>,
    favourites: BTreeSet<String>,
}

/// What the test knows without asking the program.
#[derive(Default)]
struct Model {
    /// The games that were lost, or thrown away after a question, and those that were won.
    ended: Vec<(Line, bool)>,
    hearts_taken_back: BTreeSet<String>,
    decoded: BTreeMap<Arc<str>, Rc<Line>>,
    log: Vec<String>,
}

impl Model {
    fn look(&mut self, tab: &Tab) -> Sight {
        let saves = &tab.progress.saves;
        let mut belongings = BTreeMap::<_, Belongings>::new();
        for (save, (id, part)) in
            saves.games.iter().flat_map(|it| it.parts().iter().map(move |part| (it, part)))
        {
            let owned = belongings.entry(id.clone()).or_default();
            if save.game.key == CAKE.key {
                let progress = part.campaign.get::<cake::progress::Progress>();
                owned.cake_stars =
                    std::array::from_fn(|it| progress.stars(Origin::Campaign(it as u32)));
            } else {
                let progress = part.campaign.get::<walker::campaign::Progress>();
                (owned.walker_wins, owned.coins) = (progress.won, progress.coins);
            }
            for game in part.unfinished.iter() {
                let decode = || Rc::new(Line::of(&game.decode().unwrap()));
                owned.unfinished.push(Rc::clone(
                    self.decoded.entry(Arc::clone(&game.replay)).or_insert_with(decode),
                ));
            }
        }
        let hearts = tab.progress.library.index.replays.iter().filter(|(_, it)| it.is_favourite);
        let has_file = |name: &String| tab.storage.read_log(&format!("replays/{name}")).is_some();
        let favourites = hearts.map(|(name, _)| name.clone()).filter(has_file).collect();
        Sight { players: Players::clone(&saves.players), belongings, favourites }
    }

    #[track_caller]
    fn assert_kept(&self, before: &Sight, after: &Sight, place: &str) {
        let context = || format!("{place}, after {:#?}", self.log);
        for (id, had) in &before.belongings {
            let person =
                after.players.find(id).unwrap_or_else(|| panic!("a player is gone {}", context()));
            let has = &after.belongings.get(&person.id).cloned().unwrap_or_default();
            let keeps_stars =
                had.cake_stars.iter().zip(has.cake_stars).all(|(&had, has)| had <= has);
            assert!(
                keeps_stars && had.walker_wins <= has.walker_wins,
                "a win is gone {}",
                context()
            );
            // Only a level's first win can have spent any.
            assert!(
                had.coins <= has.coins || had.walker_wins < has.walker_wins,
                "a coin is gone {}",
                context()
            );
            for line in &had.unfinished {
                let is_ended = |(end, is_won): &(Line, bool)| {
                    end.extends(line) && (!is_won || has.has_won(&end.setup))
                };
                let is_kept = has.unfinished.iter().any(|it| it.extends(line))
                    || self.ended.iter().any(is_ended);
                assert!(is_kept, "an unfinished game is gone {}", context());
            }
        }
    }
}

/// Another device's progress, with wins, coins, a game under way and a second player.
static OTHER_DEVICE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut tab = Tab::new();
    let walker = r#"{"walker": {"version": 1, "won": 1, "coins": 5}}"#;
    tab.import(
        format!(r#"{{"cubecade": "progress", "version": 1, "documents": {walker}}}"#).as_bytes(),
    );
    tab.rename("Ada").solo(CAKE).win().choose(Choice::Next).play(1).enter(None);
    tab.progress.add_player("Max");
    tab.solo(CAKE).play(2).progress.export().unwrap()
});

struct World {
    rng: fastrand::Rng,
    storage: MemoryStorage,
    tabs: [Tab; 2],
    model: Model,
    export: Vec<u8>,
}

impl World {
    /// A choice in a match. Returns what the tab must then show.
    fn play(&mut self, index: usize) -> Option<Line> {
        let (tab, rng, model) = (&mut self.tabs[index], &mut self.rng, &mut self.model);
        let (was_over, is_cake) = (tab.is_over(), tab.setup().game == CAKE.key);
        let (action, before) = (rng.u8(..12), Line::of(tab.runner().replay()));
        model.log.push(format!("tab {index}: in a match, {action}"));
        let choice = match action {
            _ if was_over && action < 7 && before.setup.level_index < 1 => Choice::Next,
            _ if was_over && action < 7 => Choice::Again,
            0..7 => {
                _ = match action {
                    0..4 => tab.play(1),
                    4 if is_cake => tab.play(1).tick(200),
                    4 => tab.send(WalkerCommand::Resign),
                    _ => tab.play(u32::MAX),
                };
                let line = Line::of(tab.runner().replay());
                if tab.is_over() {
                    let is_won = tab.runner().confirmed().standing().winner == Some(Seat::First);
                    model.ended.push((line.clone(), is_won));
                }
                return Some(line);
            }
            7 | 8 => Choice::Level(rng.u32(..if is_cake { CAKE_LEVELS } else { 2 })),
            9 | 10 => Choice::Restart,
            _ => Choice::Leave,
        };
        if let Some(choice) = tab.try_to(choice).filter(|_| rng.bool()) {
            model.ended.push((before, false));
            tab.confirm(choice);
        }
        if is_cake && tab.playing.is_some() {
            // Its restart is a command, which takes a tick.
            tab.tick(2);
        }
        None
    }

    /// Anything else. Returns whether the tab is still the same one.
    fn meddle(&mut self, index: usize) -> bool {
        let (tab, rng, model) = (&mut self.tabs[index], &mut self.rng, &mut self.model);
        let action = rng.u8(..18);
        model.log.push(format!("tab {index}: {action}"));
        match action {
            0..3 => _ = tab.solo(CAKE),
            3..5 => _ = tab.solo(WALKER),
            5 => _ = tab.rename(["Ada", "Zoë", ""][rng.usize(..3)]),
            6 => {
                tab.progress
                    .import(if rng.bool() { &OTHER_DEVICE } else { &self.export }, rng.bool())
                    .unwrap();
            }
            7 => self.export = tab.progress.export().unwrap(),
            8 => {
                tab.enter(None);
                let ids =
                    Vec::from_iter(tab.progress.people().map(|(person, _)| person.id.clone()));
                match (rng.u8(..3), &ids[rng.usize(..ids.len())]) {
                    (0, _) => tab.progress.add_player("Kim"),
                    (1, other) => tab.progress.join_player(other),
                    (_, other) => tab.progress.switch_player(other),
                }
            }
            9..12 => {
                let replays = tab.replays();
                let Some((file, summary)) =
                    replays.get(rng.usize(..=replays.len())).or(replays.last())
                else {
                    return true;
                };
                if action == 11 {
                    let replay = Replay::from_bytes(&self.storage.read_log(&file.path()).unwrap());
                    let mut runner = Runner::replaying(&Games, replay.unwrap()).unwrap();
                    let mut tracker = Tracker::of(&tab.progress, &runner, None).unwrap();
                    while runner.tick().unwrap() {}
                    tracker.choose(&mut tab.progress, &mut runner, Choice::Next);
                    tracker.close(&mut tab.progress, &mut runner);
                } else {
                    model.hearts_taken_back.extend(summary.is_favourite.then(|| file.name.clone()));
                    tab.progress.library.set_favourite(file, !summary.is_favourite);
                }
            }
            12 => self.storage.contents().writes_left = Some(rng.u32(..4)),
            13 | 14 => self.storage.contents().writes_left = None,
            15 => {
                let name = ["players", "cake-progress", "walker", "replays"][rng.usize(..4)];
                self.storage.remove(&format!("{name}.json"));
            }
            _ => {
                // A window that is closed finishes its writing, and one that is killed does not.
                if action == 16 {
                    tab.enter(None);
                    tab.wait();
                }
                tab.reload();
                tab.progress.disk.hold();
                return false;
            }
        }
        true
    }

    fn step(&mut self, stored: &mut Sight) {
        let index = self.rng.usize(..2);
        let shown = self.model.look(&self.tabs[index]);
        let plays = self.tabs[index].playing.is_some() && self.rng.u8(..3) > 0;
        let (line, is_same_tab) =
            if plays { (self.play(index), true) } else { (None, self.meddle(index)) };
        let (tab, model) = (&mut self.tabs[index], &mut self.model);
        // The disk is slow: it gets through some of its jobs, or all.
        let is_settled = self.rng.bool();
        tab.frame();
        (0..self.rng.u8(..4)).for_each(|_| _ = tab.progress.disk.step());
        if is_settled {
            tab.wait();
        }

        let now_shown = model.look(tab);
        if is_same_tab {
            model.assert_kept(&shown, &now_shown, "from its tab");
        }
        if let Some(line) = line {
            let belongings = Belongings { unfinished: vec![line.into()], ..Belongings::default() };
            let played = Sight {
                belongings: [(tab.progress.me().id.clone(), belongings)].into(),
                ..Sight::default()
            };
            model.assert_kept(&played, &now_shown, "as it was played");
        }
        let now_stored = model.look(&Tab::open(&self.storage.copy()));
        model.assert_kept(stored, &now_stored, "from the disk");
        let mut hearts = stored.favourites.difference(&now_stored.favourites);
        assert!(
            hearts.all(|name| model.hearts_taken_back.contains(name)),
            "a favourite is gone after {:#?}",
            model.log
        );
        if is_settled && tab.progress.unsaved().is_none() {
            model.assert_kept(&now_shown, &now_stored, "on its way to the disk");
            model.assert_kept(&now_stored, &now_shown, "on its way from the other tab");
        }
        let has_room = {
            let contents = self.storage.contents();
            contents.writes_left.is_none() && contents.quota.is_none()
        };
        assert!(
            !(is_settled && has_room) || tab.progress.unsaved().is_none(),
            "it is never saved after {:#?}",
            model.log
        );
        *stored = now_stored;
    }
}

#[test]
fn nothing_is_lost_unless_the_player_agreed() {
    let seeds = std::env::var("PROGRESS_SEEDS").unwrap_or("0..2000".to_owned());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let (mut rng, storage) = (fastrand::Rng::with_seed(seed), MemoryStorage::default());
        // A browser with little room, so that replays have to make way.
        storage.contents().quota = rng.bool().then(|| rng.usize(4000..30_000));
        let tabs = [(); 2].map(|()| Tab::open(&storage));
        tabs.iter().for_each(|tab| tab.progress.disk.hold());
        let model = Model { log: vec![format!("seed {seed}")], ..Model::default() };
        let mut world = World { rng, storage, tabs, model, export: OTHER_DEVICE.clone() };
        let mut stored = Sight::default();
        (0..STEPS).for_each(|_| world.step(&mut stored));
    }
}
