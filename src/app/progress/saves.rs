//! The players, and each game's progress for them.

use super::game_save::{FormerDocument, GameSave, PlayerSave};
use super::history::History;
use super::players::{ByPlayer, Person, PlayerId, Players, assign_parts};
use crate::games::{self, Campaign, Game};
use crate::platform::{Disk, Store, Synced};

pub struct Saves {
    pub players: Synced<Players>,
    pub games: Vec<Synced<GameSave>>,
    pub history: Synced<History>,
    /// Who plays in this window. Another may have picked someone else.
    me: PlayerId,
    /// Version 1's documents, to delete once what they held is saved.
    migrated: Vec<&'static str>,
}

/// Version 1 kept the name in the settings, and a copy in a game's document.
pub fn names_in_v1(store: &Store) -> Vec<String> {
    let documents = games::ALL.iter().filter_map(|game| game.saves.document);
    let names = ["settings"].into_iter().chain(documents).filter_map(|document| {
        let json = Store::peek(&*store.storage, document)?;
        Some(json["name"].as_str()?.to_owned()).filter(|name| !name.trim().is_empty())
    });
    names.collect()
}

impl Saves {
    pub async fn load(disk: &Disk) -> Self {
        let (mut games, mut migrated) = (Vec::new(), Vec::new());
        for &game in games::ALL.iter().filter(|game| game.saves.document.is_some()) {
            let mut save = Synced::load(disk, GameSave::blank(game)).await;
            for &name in game.saves.former_documents {
                let blank = FormerDocument { name, save: GameSave::blank(game) };
                let former = disk.run(move |store| store.load(&blank)).await;
                if let Some(former) = former.filter(|former| !former.save.parts().is_empty()) {
                    save.change(move |save| save.merge(&former.save, PlayerId::clone, false));
                    migrated.push(name);
                }
            }
            games.push(save);
        }
        let history = Synced::load(disk, History::default()).await;
        let mut players = Synced::load(disk, Players::default()).await;
        if players.people.is_empty() {
            let name =
                disk.run(|store| names_in_v1(store)).await.into_iter().next().unwrap_or_default();
            // If the list was lost, the first player is one who has progress here.
            let mut ids =
                games.iter().flat_map(|save| save.parts().keys()).chain(history.parts().keys());
            let id = ids.find(|id| id.v1_name().is_none()).cloned().unwrap_or_else(PlayerId::fresh);
            players.change(move |players| players.add_first(Person::new(id.clone(), &name)));
        }
        let mut saves = Self { me: players.current.clone(), players, games, history, migrated };
        saves.tidy();
        saves
    }

    /// Call it after the players have changed, here or in another tab.
    pub fn tidy(&mut self) {
        if self.players.people.is_empty() {
            let me = Person::new(self.me.clone(), "");
            self.players.change(move |players| players.add_first(me.clone()));
        }
        self.games.iter_mut().for_each(|save| assign_parts(&mut self.players, save));
        assign_parts(&mut self.players, &mut self.history);
        self.me = self.me().id.clone();
    }

    pub fn delete_migrated(&mut self, disk: &Disk) {
        if self.games.iter().all(Synced::is_saved) {
            self.migrated.drain(..).for_each(|name| drop(disk.run(|store| store.remove(name))));
        }
    }

    pub fn me(&self) -> &Person {
        self.players.find(&self.me).unwrap_or(&self.players.people[0])
    }

    pub fn switch_to(&mut self, id: &PlayerId) {
        self.me = id.clone();
        let id = id.clone();
        self.players.change(move |players| players.current = id.clone());
    }

    pub fn of_game(&self, game: &Game) -> Option<&GameSave> {
        self.games.iter().map(|save| &**save).find(|save| save.game.key == game.key)
    }

    /// `None` for a game that saves nothing.
    pub fn of_game_mut(&mut self, game: &Game) -> Option<&mut Synced<GameSave>> {
        self.games.iter_mut().find(|save| save.game.key == game.key)
    }

    pub fn of_player(&self, game: &Game, id: &PlayerId) -> Option<&PlayerSave> {
        self.of_game(game)?.parts().get(&self.players.find(id)?.id)
    }

    pub fn campaign(&self, game: &Game, id: &PlayerId) -> Box<dyn Campaign> {
        self.of_player(game, id).map_or_else(|| game.saves.blank(), |save| save.campaign.clone())
    }

    /// In all games together.
    pub fn wins(&self, id: &PlayerId) -> u32 {
        let parts = self.games.iter().filter_map(|save| save.parts().get(id));
        parts.fold(0, |sum, part| sum.saturating_add(part.campaign.wins()))
    }
}
