//! Progress, driven as screens drive it, with no window and no disk.

mod history;
mod library;
mod matches;
mod model;
mod players;
mod released;
mod sharing;
mod tabs;
mod towers;

use std::cell::RefCell;
use std::rc::Rc;

use futures::executor::block_on;

use super::*;
use crate::games::cake::progress::Origin;
use crate::games::cake::rules::Command;
use crate::games::cake::rules::board::{Board, Finished};
use crate::games::cake::rules::components::Table;
use crate::games::cake::solver::{self, DEEP_LIMIT, Verdict};
use crate::games::{SharingChoice, cake, topple, walker};
use crate::leaderboard::{Answer, Place, Question};
use crate::platform::{MemoryStorage, Storage, Store};
use crate::session::Runner;
use crate::sim::{Difficulty, Seat};

const CAKE: &Game = &cake::GAME;
const WALKER: &Game = &walker::GAME;
const TOPPLE: &Game = &topple::GAME;

/// One running copy of the program. Dropping it is a kill.
struct Tab {
    progress: Progress,
    storage: MemoryStorage,
    now: Duration,
    playing: Option<Started>,
    /// Each question that has gone out, after its server's address.
    sent: Rc<RefCell<Vec<(String, serde_json::Value)>>>,
}

fn solo() -> Party {
    Party { players: vec![Player::default()], mode: None, seed: crate::app::fresh_seed() }
}

impl Tab {
    fn new() -> Self {
        Self::open(&MemoryStorage::default())
    }

    /// Every server takes whatever it is sent, unless its name is "down".
    fn open(storage: &MemoryStorage) -> Self {
        let sent = Rc::<RefCell<Vec<_>>>::default();
        let log = Rc::clone(&sent);
        let transport: Transport = Box::new(move |server, question| {
            log.borrow_mut().push((server.to_string(), serde_json::json!(question)));
            let place = Place { board: String::new(), rank: 1, of: 1, moves: 3 };
            let answer = match question {
                _ if server.to_string().contains("down") => Answer::Later("it is down".to_owned()),
                Question::Submit { .. } => Answer::Placed(place),
                Question::List { .. } => Answer::Entries(Vec::new()),
                _ => Answer::Changed(1),
            };
            Box::new(move || Some(answer.clone()))
        });
        let disk = Disk::inline(Store::new(storage.clone()));
        let progress = block_on(Progress::open_with(disk, transport));
        let mut tab =
            Self { progress, storage: storage.clone(), now: Duration::ZERO, playing: None, sent };
        tab.frame();
        tab
    }

    /// A page that is reloaded gets no chance to close its match.
    fn reload(&mut self) {
        *self = Self::open(&self.storage);
    }

    fn frame(&mut self) {
        if let Some(Started { runner, tracker }) = &mut self.playing {
            tracker.observe(&mut self.progress, runner);
        }
        self.progress.update(self.now);
    }

    /// Long enough to see other tabs' changes, and to send what waits.
    fn wait(&mut self) {
        for _ in 0..6 {
            self.now += REFRESH_INTERVAL;
            self.frame();
            while self.progress.disk.step() {}
        }
    }

    fn enter(&mut self, started: Option<Started>) {
        if let Some(Started { mut runner, tracker }) = std::mem::replace(&mut self.playing, started)
        {
            tracker.close(&mut self.progress, &mut runner);
        }
        self.frame();
    }

    fn solo(&mut self, game: &'static Game) -> &mut Self {
        self.enter(None);
        let started = Started::usual(&mut self.progress, game, solo()).unwrap();
        self.enter(Some(started));
        self
    }

    fn follow(&mut self, step: Step) -> Option<Choice> {
        match step {
            Step::Ask { choice, .. } => return Some(choice),
            Step::Start(started) => self.enter(Some(*started)),
            Step::Leave => self.enter(None),
            Step::Stay | Step::Propose(_) | Step::Watch(_) => self.frame(),
        }
        None
    }

    /// Returns the choice if the player is asked about it first.
    fn try_to(&mut self, choice: Choice) -> Option<Choice> {
        let Started { runner, tracker } = self.playing.as_mut().unwrap();
        let step = tracker.choose(&mut self.progress, runner, choice);
        self.follow(step)
    }

    #[track_caller]
    fn choose(&mut self, choice: Choice) -> &mut Self {
        assert!(self.try_to(choice).is_none(), "it asks first");
        self
    }

    fn confirm(&mut self, choice: Choice) {
        let Started { runner, tracker } = self.playing.as_mut().unwrap();
        let step = tracker.confirm(&mut self.progress, runner, choice);
        self.follow(step);
    }

    fn runner(&mut self) -> &mut Runner {
        &mut self.playing.as_mut().unwrap().runner
    }

    fn setup(&mut self) -> Setup {
        self.runner().setup().clone()
    }

    fn profile(&self) -> &Profile {
        self.playing.as_ref().unwrap().tracker.profile()
    }

    fn tick(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.runner().tick());
        self.frame();
        self
    }

    fn send(&mut self, command: impl serde::Serialize) -> &mut Self {
        self.runner().controls().2[0].send(command);
        self.tick(2)
    }

    fn best_cake_move(&mut self) -> cake::rules::board::Move {
        match solver::solve(
            &Board::read(self.runner().confirmed().world(), 0),
            Finished::Leave,
            DEEP_LIMIT,
        ) {
            Verdict::Solved(line) => line[0],
            other => panic!("{other:?}"),
        }
    }

    /// Plays well in the first seat, until it has given `commands` or the match is over.
    fn play(&mut self, commands: u32) -> &mut Self {
        let setup = self.setup();
        let mut bot = (setup.game != CAKE.key)
            .then(|| (WALKER.rules.bot)(&setup, Seat::First, Difficulty::Hard).unwrap());
        for _ in 0..commands {
            let before = self.runner().confirmed().world().last_commands()[0];
            while self.runner().confirmed().world().last_commands()[0] == before && !self.is_over()
            {
                let step = bot.is_none().then(|| Command::Move(self.best_cake_move()));
                let (sim, _, pads) = self.runner().controls();
                step.into_iter().for_each(|step| pads[0].send(step));
                bot.iter_mut().for_each(|bot| bot.play(sim.world(), &mut pads[0]));
                self.runner().tick().unwrap();
            }
            self.frame();
            if self.is_over() {
                break;
            }
        }
        self
    }

    fn is_over(&mut self) -> bool {
        self.runner().confirmed().is_finished()
    }

    #[track_caller]
    fn win(&mut self) -> &mut Self {
        assert_eq!(self.play(u32::MAX).runner().confirmed().standing().winner, Some(Seat::First));
        self
    }

    /// The level's index, and how many commands have been given in it.
    fn position(&mut self) -> (u32, usize) {
        (self.setup().level_index, self.runner().replay().commands().len())
    }

    fn cake_table(&mut self) -> Table {
        Table::of(self.runner().confirmed().world(), 0)
    }

    fn cake_stars(&self, origin: Origin) -> u32 {
        let campaign = self.progress.saves.campaign(CAKE, &self.progress.me().id);
        campaign.get::<cake::progress::Progress>().stars(origin)
    }

    fn walker(&self) -> walker::campaign::Progress {
        self.progress
            .saves
            .campaign(WALKER, &self.progress.me().id)
            .get::<walker::campaign::Progress>()
            .clone()
    }

    fn rename(&mut self, name: &str) -> &mut Self {
        self.progress.rename(&self.progress.me().id.clone(), name.to_owned());
        self.frame();
        self
    }

    fn share(&mut self, server: &str) -> &mut Self {
        self.choose(Choice::Sharing(SharingChoice::Start(server.to_owned())))
    }

    fn import(&mut self, file: &[u8]) -> Imported {
        let imported = self.progress.import(file, false).unwrap();
        self.frame();
        imported
    }

    /// Each player's name and number of wins.
    fn people(&self) -> Vec<(String, u32)> {
        self.progress.people().map(|(person, wins)| (person.name(), wins)).collect()
    }

    fn replays(&mut self) -> Vec<(ReplayFile, Summary)> {
        let list = self.progress.library.list();
        while self.progress.disk.step() {}
        block_on(list)
    }

    fn notices(&self) -> Vec<String> {
        self.progress.disk.notices().collect()
    }
}

fn people(list: &[(&str, u32)]) -> Vec<(String, u32)> {
    list.iter().map(|&(name, wins)| (name.to_owned(), wins)).collect()
}
