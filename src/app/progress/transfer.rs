//! Progress as one file, to carry between devices.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::game_save::{FormerDocument, GameSave};
use super::history::History;
use super::players::{ByPlayer, Person, PlayerId, Players};
use super::saves::Saves;
use super::sharing::Sharing;
use crate::games::Game;
use crate::games::level_reader::{Finding, Node};
use crate::platform::{Document, DocumentError, Synced};
use crate::sim::plain_text;

const KIND: &str = "progress";
const FORMAT_VERSION: u32 = 1;
pub const MAX_FILE_BYTES: usize = 16 << 20;
pub const FILE_NAME: &str = "cubecade-progress.json";

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("line {}: {}", .0.line, .0.error)]
    Syntax(Finding),
    #[error("it is not an export of Cubecade's progress")]
    NotAnExport,
    #[error(
        "it is in export format {0}, and this Cubecade reads up to {FORMAT_VERSION}: update Cubecade to import it"
    )]
    Newer(u32),
    #[error("its \"{0}\" {1}")]
    Document(&'static str, DocumentError),
}

#[derive(Serialize, Deserialize)]
struct Header {
    cubecade: String,
    version: u32,
}

fn entry<D: Document>(stored: &Synced<D>, content: &D) -> Result<(String, Value), String> {
    if !stored.is_readable() {
        return Err(format!("{}.json cannot be read", stored.name()));
    }
    let json = serde_json::from_slice(&content.to_bytes()).expect("a document is JSON");
    Ok((stored.name().to_owned(), json))
}

/// Fails with the name of a document that this program cannot read, rather than leave it out.
pub fn export(saves: &Saves, sharing: &Synced<Sharing>) -> Result<Vec<u8>, String> {
    let mut players = Players::clone(&saves.players);
    players.current = saves.me().id.clone();
    let common = [
        entry(&saves.players, &players),
        entry(sharing, &sharing.identities()),
        entry(&saves.history, &saves.history),
    ];
    let documents = common.into_iter().chain(saves.games.iter().map(|save| entry(save, save)));
    let mut file = json!(Header { cubecade: KIND.to_owned(), version: FORMAT_VERSION });
    file["documents"] = documents.collect::<Result<Map<_, _>, _>>()?.into();
    Ok(format!("{file}\n").into_bytes())
}

pub fn is_export(bytes: &[u8]) -> bool {
    Node::parse(bytes).is_ok_and(|root| root.member("cubecade").is_some())
}

/// An export that has been read whole.
struct Export {
    players: Players,
    sharing: Sharing,
    history: History,
    /// In the order of [`Saves::games`].
    games: Vec<GameSave>,
    unknown: Vec<String>,
}

fn take<D: Document>(documents: &mut Map<String, Value>, blank: D) -> Result<D, ImportError> {
    let Some(json) = documents.remove(blank.name()) else { return Ok(blank) };
    blank.parse_json(json).map_err(|error| ImportError::Document(blank.name(), error))
}

impl Export {
    fn read(bytes: &[u8], games: impl Iterator<Item = &'static Game>) -> Result<Self, ImportError> {
        let mut file = Node::parse(bytes).map_err(ImportError::Syntax)?.into_json();
        match Header::deserialize(&file).ok().filter(|header| header.cubecade == KIND) {
            None => return Err(ImportError::NotAnExport),
            Some(Header { version, .. }) if version > FORMAT_VERSION => {
                return Err(ImportError::Newer(version));
            }
            Some(_) => {}
        }
        let documents = file.get_mut("documents").and_then(Value::as_object_mut);
        let documents = documents.ok_or(ImportError::NotAnExport)?;
        let v1_name = documents.values().find_map(|it| it["name"].as_str().map(str::to_owned));
        let (mut players, sharing) =
            (take(documents, Players::default())?, take(documents, Sharing::default())?);
        if players.people.is_empty() {
            players.add(Person::of_v1(v1_name.unwrap_or_default().trim()));
        }
        let read_game = |game: &'static Game| {
            let mut save = take(documents, GameSave::blank(game))?;
            for &name in game.saves.former_documents {
                let former = take(documents, FormerDocument { name, save: GameSave::blank(game) })?;
                save.merge(&former.save, PlayerId::clone, false);
            }
            Ok(save)
        };
        let games: Vec<_> = games.map(read_game).collect::<Result<_, _>>()?;
        games.iter().flat_map(|save| save.parts().keys()).for_each(|id| players.admit(id));
        let history = take(documents, History::default())?;
        history.parts().keys().for_each(|id| players.admit(id));
        let unknown = documents.keys().take(10).map(|name| plain_text(name, 40)).collect();
        Ok(Self { players, sharing, history, games, unknown })
    }
}

/// Who each of the file's people is here: the same id, or else the same name. Failing that, the
/// file's own player is this window's if either has no name, and anyone else is new.
fn identify(ours: &Players, me: &Person, theirs: &Players) -> Vec<(Person, PlayerId)> {
    // Every device has an own player from version 1, so those ids say nothing.
    let nameless = Person::of_v1("");
    let mut found: Vec<_> = theirs
        .people
        .iter()
        .map(|person| {
            let mut person = person.clone();
            person.aliases.retain(|alias| nameless.ids().all(|id| id != alias));
            let by_id = person.ids().filter(|id| **id != nameless.id).find_map(|id| ours.find(id));
            let known = by_id.map(|known| known.id.clone());
            (person, known)
        })
        .collect();
    let is_free = |found: &[(Person, Option<PlayerId>)], id: &PlayerId| {
        found.iter().all(|(_, known)| known.as_ref() != Some(id))
    };
    for index in 0..found.len() {
        let name = found[index].0.name().to_lowercase();
        let is_namesake = |it: &&Person| {
            !name.is_empty() && it.name().to_lowercase() == name && is_free(&found, &it.id)
        };
        let namesake = ours.people.iter().find(is_namesake).map(|it| it.id.clone());
        found[index].1 = found[index].1.take().or(namesake);
    }
    let (own, is_me_free) =
        (theirs.find(&theirs.current).unwrap_or(&theirs.people[0]), is_free(&found, &me.id));
    let is_me =
        own.id == nameless.id || (is_me_free && (own.name().is_empty() || me.name().is_empty()));
    let settle = |(person, known): (Person, Option<PlayerId>)| {
        let fallback = if is_me && person.id == own.id { &me.id } else { &person.id };
        let id = known.unwrap_or_else(|| fallback.clone());
        (person, id)
    };
    found.into_iter().map(settle).collect()
}

#[derive(Default)]
pub struct Imported {
    /// The games in which Solo goes on with this device's unfinished match, and not the file's.
    pub left_out: Vec<&'static Game>,
    /// Documents that this version does not know.
    pub unknown: Vec<String>,
    /// The names of the players who are new here.
    newcomers: Vec<String>,
}

/// Nothing is merged unless the whole file can be read.
pub fn import(
    saves: &mut Saves,
    sharing: &mut Synced<Sharing>,
    bytes: &[u8],
    prefers_theirs: bool,
) -> Result<Imported, ImportError> {
    let theirs = Export::read(bytes, saves.games.iter().map(|save| save.game))?;
    let people = identify(&saves.players, saves.me(), &theirs.players);
    let is_new = |(_, id): &&(Person, PlayerId)| saves.players.find(id).is_none();
    let newcomers = people.iter().filter(is_new).map(|(person, _)| person.shown_name()).collect();
    let all_ids = theirs.players.people.iter().zip(&people);
    let owners =
        all_ids.flat_map(|(person, (_, owner))| person.ids().map(|id| (id.clone(), owner.clone())));
    let owners: Arc<BTreeMap<_, _>> = Arc::new(owners.collect());
    let owner = move |id: &PlayerId| owners.get(id).unwrap_or(id).clone();
    saves.players.change(move |players| {
        people.iter().for_each(|(person, id)| players.add_as(person.clone(), id));
    });

    let mut imported = Imported { left_out: Vec::new(), unknown: theirs.unknown, newcomers };
    for (save, theirs) in saves.games.iter_mut().zip(theirs.games) {
        let (copy, copy_owner) = (theirs.clone(), owner.clone());
        save.change(move |save| save.merge(&copy, &copy_owner, prefers_theirs));
        let goes_on = theirs
            .parts()
            .iter()
            .all(|(id, part)| save.parts()[&owner(id)].unfinished.goes_on_like(&part.unfinished));
        imported.left_out.extend((!goes_on).then_some(save.game));
    }
    for (id, account) in theirs.sharing.parts() {
        let (id, identity) = (owner(id), account.identity());
        sharing.change(move |sharing| sharing.absorb(&id, identity.clone()));
    }
    for (id, part) in theirs.history.parts() {
        let (id, part) = (owner(id), part.clone());
        saves.history.change(move |history| history.absorb(&id, part.clone()));
    }
    Ok(imported)
}

impl Imported {
    /// What the player should know, beside that it worked.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let newcomers = self.newcomers.iter().take(10).map(|name| {
            format!(
                "{name} is now a player on this device. Players, in the menu, switches to them."
            )
        });
        let left_out = self.left_out.iter().map(|game| {
            format!(
                "The file's unfinished {} game is kept, but Solo goes on where you are.",
                game.title
            )
        });
        let unknown = self
            .unknown
            .iter()
            .map(|name| format!("\"{name}\" is left out: it needs a newer Cubecade."));
        newcomers.chain(left_out).chain(unknown)
    }
}
