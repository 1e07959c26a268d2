//! One game's document: each player's campaign and unfinished games. They share a file, so that a
//! win is added and its unfinished game removed in one write.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::players::{ByPlayer, PlayerId};
use super::unfinished::{Unfinished, UnfinishedGames};
use crate::games::{Campaign, Game, Levels, SaveV1};
use crate::platform::Document;

/// For all the level files of one game. A browser has about 5 MB for everything, backups included.
const MAX_LEVEL_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Serialize)]
pub struct GameSave {
    #[serde(skip)]
    pub game: &'static Game,
    players: BTreeMap<PlayerId, PlayerSave>,
    /// The files that unfinished games are from, by a hash of their levels.
    level_files: BTreeMap<String, LevelFile>,
}

#[derive(Clone, Serialize)]
pub struct PlayerSave {
    #[serde(serialize_with = "write_campaign")]
    pub campaign: Box<dyn Campaign>,
    #[serde(flatten)]
    pub unfinished: UnfinishedGames,
}

impl PlayerSave {
    fn merge(&mut self, theirs: &Self, prefers_theirs: bool) {
        self.campaign.merge(&*theirs.campaign);
        self.unfinished.merge(&theirs.unfinished, prefers_theirs);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct LevelFile {
    name: String,
    levels: Arc<[String]>,
}

impl LevelFile {
    fn bytes(&self) -> usize {
        self.levels.iter().map(String::len).sum()
    }
}

#[expect(clippy::borrowed_box, reason = "serde passes the field")]
fn write_campaign<S: Serializer>(campaign: &Box<dyn Campaign>, to: S) -> Result<S::Ok, S::Error> {
    campaign.to_json().serialize(to)
}

/// `None` for the built-in levels.
pub fn file_key(levels: &Levels) -> Option<String> {
    levels.file_name().map(|_| format!("{:016x}", xxh3_64(levels.texts().concat().as_bytes())))
}

impl GameSave {
    pub fn blank(game: &'static Game) -> Self {
        Self { game, players: BTreeMap::new(), level_files: BTreeMap::new() }
    }

    pub fn player_mut(&mut self, id: &PlayerId) -> &mut PlayerSave {
        self.players.entry(id.clone()).or_insert_with(|| PlayerSave {
            campaign: self.game.saves.blank(),
            unfinished: UnfinishedGames::default(),
        })
    }

    pub fn level_file(&self, key: &str) -> Option<Levels> {
        let file = self.level_files.get(key)?;
        Levels::own(self.game, &file.name, Arc::clone(&file.levels))
    }

    /// Keeps it if there is room, and for as long as a game from it is unfinished.
    pub fn keep_level_file(&mut self, key: &str, levels: &Levels) {
        let name = levels.file_name().unwrap_or_default().to_owned();
        let file = LevelFile { name, levels: Arc::clone(levels.texts()) };
        let bytes: usize = self.level_files.values().chain([&file]).map(LevelFile::bytes).sum();
        if bytes <= MAX_LEVEL_FILE_BYTES {
            self.level_files.entry(key.to_owned()).or_insert(file);
        }
    }

    pub fn drop_unused_level_files(&mut self) {
        let games = || self.players.values().flat_map(|player| player.unfinished.iter());
        self.level_files.retain(|key, _| games().any(|game| game.level_file.as_ref() == Some(key)));
    }

    /// Adds all of another device's or an older document's, under the ids that `owner` gives.
    pub fn merge(
        &mut self,
        theirs: &Self,
        owner: impl Fn(&PlayerId) -> PlayerId,
        prefers_theirs: bool,
    ) {
        for (id, part) in &theirs.players {
            self.player_mut(&owner(id)).merge(part, prefers_theirs);
        }
        for key in theirs.level_files.keys() {
            theirs.level_file(key).inspect(|levels| self.keep_level_file(key, levels));
        }
        self.drop_unused_level_files();
    }

    fn of_v1(game: &'static Game, SaveV1 { campaigns, unfinished }: SaveV1) -> Self {
        let mut save = Self::blank(game);
        for (name, campaign) in campaigns {
            save.player_mut(&PlayerId::of_v1(&name)).campaign = campaign;
        }
        if let Some(replay) = unfinished.filter(|replay| replay.setup().game == game.key) {
            let own = save.player_mut(&PlayerId::of_v1(""));
            if let Some(slot) = own.campaign.slot(replay.setup()) {
                own.unfinished.keep(Unfinished::of_v1(slot.key, &replay), slot.is_solo);
            }
        }
        save
    }
}

impl Document for GameSave {
    const VERSION: u32 = 2;

    fn name(&self) -> &'static str {
        self.game.saves.document.unwrap_or(self.game.key)
    }

    fn read(&self, version: u32, json: Value) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct StoredPlayer {
            campaign: Value,
            #[serde(flatten)]
            unfinished: UnfinishedGames,
        }
        #[derive(Deserialize)]
        struct Stored {
            players: BTreeMap<PlayerId, StoredPlayer>,
            #[serde(default)]
            level_files: BTreeMap<String, LevelFile>,
        }
        let (game, format) = (self.game, &self.game.saves);
        if version <= 1 {
            return (format.read_v1)(json).map(|save| Self::of_v1(game, save));
        }
        let Stored { players, level_files } = serde_json::from_value(json)?;
        let players = players.into_iter().map(|(id, StoredPlayer { campaign, unfinished })| {
            Ok((id, PlayerSave { campaign: (format.read)(campaign)?, unfinished }))
        });
        Ok(Self { game, players: players.collect::<serde_json::Result<_>>()?, level_files })
    }
}

impl ByPlayer for GameSave {
    type Part = PlayerSave;

    fn parts(&self) -> &BTreeMap<PlayerId, PlayerSave> {
        &self.players
    }

    fn parts_mut(&mut self) -> &mut BTreeMap<PlayerId, PlayerSave> {
        &mut self.players
    }

    fn absorb(&mut self, id: &PlayerId, part: PlayerSave) {
        self.player_mut(id).merge(&part, false);
    }
}

/// A document that version 1 kept beside a game's own. It is only ever read.
#[derive(Clone, Serialize)]
pub struct FormerDocument {
    #[serde(skip)]
    pub name: &'static str,
    #[serde(flatten)]
    pub save: GameSave,
}

impl Document for FormerDocument {
    const VERSION: u32 = 1;

    fn name(&self) -> &'static str {
        self.name
    }

    fn read(&self, version: u32, json: Value) -> serde_json::Result<Self> {
        Ok(Self { name: self.name, save: self.save.read(version, json)? })
    }
}
