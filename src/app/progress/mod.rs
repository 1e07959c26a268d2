//! The one owner of progress. It decides what is saved, ranked and shared, and what starts next,
//! from confirmed state and the players' choices. It has no window, and never waits for the disk
//! once it is open.

mod attempt;
mod game_save;
mod history;
mod leaderboard_client;
mod library;
mod log_writer;
mod overview;
mod players;
mod replay_index;
pub mod reports;
mod saves;
mod sharing;
#[cfg(test)]
mod tests;
mod tracker;
pub mod transfer;
mod unfinished;

use std::time::Duration;

pub use self::history::Friend;
use self::leaderboard_client::{LeaderboardClient, Transport};
pub use self::library::Library;
pub use self::log_writer::LogWriter;
pub use self::overview::Overview;
use self::players::assign_parts;
pub use self::players::{Person, PlayerId};
pub use self::replay_index::{EXTENSION, MAX_KEPT, ReplayFile, Summary};
use self::saves::Saves;
pub use self::tracker::{Started, Step, Tracker};
use self::transfer::{ImportError, Imported};
use self::unfinished::Unfinished;
use super::Settings;
use crate::games::{self, Choice, Game, Party, Profile, Slot};
use crate::leaderboard::Call;
use crate::platform::{Disk, Document, Pending, Synced};
use crate::sim::{Player, Setup};

/// How often to look for another tab's changes, and to try a failed write again.
const REFRESH_INTERVAL: Duration = Duration::from_secs(1);

pub struct Progress {
    pub disk: Disk,
    pub library: Library,
    settings: Synced<Settings>,
    saves: Saves,
    leaderboard: LeaderboardClient,
    next_refresh: Duration,
    /// Whether another copy may have written, once the disk says.
    change_check: Option<Pending<bool>>,
    /// The revision for which the players' parts were last put in order.
    tidied: u64,
}

impl Progress {
    pub async fn open(disk: Disk) -> Self {
        let transport: Transport = Box::new(|server, question| {
            let mut call = Call::new(server, question);
            Box::new(move || call.answer())
        });
        Self::open_with(disk, transport).await
    }

    async fn open_with(disk: Disk, transport: Transport) -> Self {
        let library = Library::load(&disk).await;
        let mut settings = Synced::load(&disk, Settings::default()).await;
        let (saves, mut leaderboard) =
            (Saves::load(&disk).await, LeaderboardClient::load(&disk, transport).await);
        let v1_names = disk.run(|store| saves::names_in_v1(store)).await;
        if !v1_names.is_empty() {
            // Writing them drops the name, which the players' document now holds.
            settings.change(|_| {});
        }
        if leaderboard.sharing.needs_migration() {
            let people = saves.players.people.clone();
            leaderboard.sharing.change(move |sharing| sharing.migrate(&people, &v1_names));
        }
        let mut progress = Self {
            disk,
            library,
            settings,
            saves,
            leaderboard,
            next_refresh: REFRESH_INTERVAL,
            change_check: None,
            tidied: u64::MAX,
        };
        progress.tidy();
        progress
    }

    /// Call it in each frame, with the time since the start.
    pub fn update(&mut self, now: Duration) {
        let is_due = now >= self.next_refresh && self.change_check.is_none();
        if is_due {
            self.next_refresh = now + REFRESH_INTERVAL;
            self.change_check = Some(self.disk.run(|store| store.storage.may_have_changed()));
        }
        let has_changed = self.change_check.as_mut().and_then(Pending::take);
        self.change_check.take_if(|_| has_changed.is_some());
        self.sync(has_changed.is_some_and(|has_changed| has_changed || self.unsaved().is_some()));
        self.leaderboard.update(&self.saves.players, &self.disk, now);
    }

    fn sync(&mut self, refresh: bool) {
        let Self { disk, saves, .. } = self;
        saves.players.sync(disk, refresh);
        // Nothing may be written under an id, or lose a version 1 name, before the players are safe.
        if saves.players.is_saved() {
            saves.games.iter_mut().for_each(|save| save.sync(disk, refresh));
            saves.history.sync(disk, refresh);
            saves.delete_migrated(disk);
            self.leaderboard.sharing.sync(disk, refresh);
            self.settings.sync(disk, refresh);
        }
        self.library.sync(refresh);
        self.tidy();
    }

    fn tidy(&mut self) {
        if self.tidied != self.revision() {
            self.saves.tidy();
            assign_parts(&mut self.saves.players, &mut self.leaderboard.sharing);
            self.leaderboard.usual_server = self.settings.leaderboard_server();
            self.tidied = self.revision();
        }
    }

    /// Returns once every change has been written, or has failed to be.
    pub async fn flush(&mut self) {
        self.sync(self.unsaved().is_some());
        while !self.is_settled() {
            self.disk.run(|_| ()).await;
            self.sync(false);
        }
        self.disk.run(|_| ()).await;
    }

    fn is_settled(&self) -> bool {
        let (players, games) = (&self.saves.players, &self.saves.games);
        let others = self.settings.is_settled()
            && self.leaderboard.sharing.is_settled()
            && self.saves.history.is_settled()
            && games.iter().all(Synced::is_settled);
        players.is_settled() && self.library.index.is_settled() && (others || !players.is_saved())
    }

    /// The name of a document with changes that are not on disk.
    pub fn unsaved(&self) -> Option<&'static str> {
        fn name<D: Document>(document: &Synced<D>) -> Option<&'static str> {
            (!document.is_saved()).then(|| document.name())
        }
        let games = self.saves.games.iter().map(name);
        let others = [
            name(&self.leaderboard.sharing),
            name(&self.settings),
            name(&self.saves.history),
            name(&self.library.index),
        ];
        [name(&self.saves.players)].into_iter().chain(games).chain(others).flatten().next()
    }

    /// It rises whenever anything that a screen shows may have changed.
    pub fn revision(&self) -> u64 {
        let games: u64 = self.saves.games.iter().map(Synced::revision).sum();
        games
            + self.saves.players.revision()
            + self.saves.history.revision()
            + self.leaderboard.revision()
            + self.settings.revision()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + Sync + 'static) {
        self.settings.change(change);
        self.tidy();
    }

    pub fn me(&self) -> &Person {
        self.saves.me()
    }

    /// As others see this window's player online.
    pub fn player(&self) -> Player {
        Player { name: self.me().name(), cpu: None }
    }

    /// Of several at this machine, the first who is a person is the one whose progress this is.
    pub fn with_my_name(&self, mut players: Vec<Player>) -> Vec<Player> {
        let is_for_two = players.len() > 1;
        if let Some(mine) = players.iter_mut().find(|it| is_for_two && it.cpu.is_none()) {
            *mine = self.player();
        }
        players
    }

    /// Everyone on this device, with how many levels they have won.
    pub fn people(&self) -> impl Iterator<Item = (&Person, u32)> {
        self.saves.players.people.iter().map(|person| (person, self.saves.wins(&person.id)))
    }

    pub fn rename(&mut self, id: &PlayerId, name: String) {
        let id = id.clone();
        self.saves.players.change(move |players| players.rename(&id, &name));
        self.leaderboard.wait_for_typing();
    }

    /// Adds a player, and switches this window to them.
    pub fn add_player(&mut self, name: &str) {
        let person = Person::new(PlayerId::fresh(), name);
        let id = person.id.clone();
        self.saves.players.change(move |players| players.add(person.clone()));
        self.switch_player(&id);
    }

    pub fn switch_player(&mut self, id: &PlayerId) {
        self.saves.switch_to(id);
    }

    /// Gives this window's player all that `other` has.
    pub fn join_player(&mut self, other: &PlayerId) {
        let (other, me) = (other.clone(), self.me().id.clone());
        self.saves.players.change(move |players| players.join(&other, &me));
        self.tidy();
    }

    /// Deletes all their progress too, so ask first.
    pub fn remove_player(&mut self, id: &PlayerId) {
        let id = id.clone();
        self.saves.players.change(move |players| players.remove(&id));
        self.tidy();
    }

    pub fn export(&self) -> Result<Vec<u8>, String> {
        transfer::export(&self.saves, &self.leaderboard.sharing)
    }

    /// With `prefers_theirs`, Solo goes on with the file's unfinished games.
    pub fn import(&mut self, bytes: &[u8], prefers_theirs: bool) -> Result<Imported, ImportError> {
        let sharing = &mut self.leaderboard.sharing;
        let imported = transfer::import(&mut self.saves, sharing, bytes, prefers_theirs);
        self.tidy();
        imported
    }

    /// The level that the menu offers this party, with their handicaps.
    pub fn usual_setup(&self, game: &'static Game, party: Party) -> Setup {
        let is_for_two = party.players.len() > 1;
        let setup = self.saves.campaign(game, &self.me().id).first(&game.built_in_levels(), party);
        if is_for_two { self.settings.handicapped(setup) } else { setup }
    }

    /// Whether picking this would resume a game.
    pub fn has_unfinished(&self, setup: &Setup) -> bool {
        self.unfinished(setup).is_some()
    }

    fn unfinished(&self, setup: &Setup) -> Option<&Unfinished> {
        let saved = self.saves.of_player(games::find(&setup.game).ok()?, &self.me().id)?;
        saved.unfinished.best_in(&self.slot(setup)?.key)
    }

    /// Practice counts for nothing, and a match with a tick limit would stop there when resumed.
    fn slot(&self, setup: &Setup) -> Option<Slot> {
        let game = games::find(&setup.game).ok()?;
        (!setup.is_practice() && setup.tick_limit.is_none())
            .then(|| game.saves.blank().slot(setup))?
    }

    pub fn profile(&self, game: &Game, id: &PlayerId) -> Profile {
        let others = self.saves.players.people.iter().filter(|person| person.id != *id);
        let unfinished =
            self.saves.of_player(game, id).into_iter().flat_map(|it| it.unfinished.iter());
        Profile {
            name: self.saves.players.find(id).unwrap_or(self.me()).shown_name(),
            campaign: self.saves.campaign(game, id),
            others: others.map(|it| (it.shown_name(), self.saves.campaign(game, &it.id))).collect(),
            unfinished: unfinished.map(|game| game.slot.clone()).collect(),
            has_next: false,
            sharing: self.leaderboard.status(id),
        }
    }

    /// A choice that leaves the match as it is.
    pub fn apply(&mut self, game: &Game, player: &PlayerId, choice: Choice) {
        match (choice, self.saves.of_game_mut(game)) {
            (Choice::Prefer(option), Some(save)) => {
                let player = player.clone();
                save.change(move |save| save.player_mut(&player).campaign.prefer(&*option));
            }
            (Choice::Rename(name), _) => self.rename(player, name),
            (Choice::Sharing(choice), _) => {
                _ = self.leaderboard.choose(player, choice).inspect_err(|it| self.disk.say(it));
            }
            _ => {}
        }
    }
}
