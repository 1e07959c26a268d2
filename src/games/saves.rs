//! Progress as one file, to carry between a browser and a desktop.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{ALL, Game};
use crate::games::level_reader::{Finding, Node};
use crate::platform::{Document, Store};
use crate::sim::plain_text;
use crate::sim::replay::Replay;

const KIND: &str = "progress";
const FORMAT_VERSION: u32 = 1;
pub const MAX_FILE_BYTES: usize = 16 << 20;
pub const FILE_NAME: &str = "cubecade-progress.json";

/// A game has room for one unfinished match. This says whose is kept where each side has one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Ours,
    Theirs,
}

/// A document that can take in a copy from another device.
pub trait Merge: Document {
    /// Loses no achievement of either side, and changes nothing when it is done again. Returns
    /// whether their unfinished match was left out.
    fn merge(&mut self, theirs: Self, keep: Keep) -> bool;
}

/// Chooses between two unfinished matches, and returns whether theirs was left out.
pub fn merge_unfinished(ours: &mut Option<Replay>, theirs: Option<Replay>, keep: Keep) -> bool {
    match (&ours, theirs) {
        (_, None) => false,
        (Some(ours), Some(theirs)) if continues(ours, &theirs) => false,
        (Some(ours), Some(theirs)) if keep == Keep::Ours && !continues(&theirs, ours) => true,
        (_, theirs) => {
            *ours = theirs;
            false
        }
    }
}

/// Whether `later` is `earlier`, played on.
fn continues(later: &Replay, earlier: &Replay) -> bool {
    let mut tick = 0;
    while later.setup() == earlier.setup() {
        let inputs = earlier.inputs_from(tick);
        if inputs.is_empty() || !later.inputs_from(tick).starts_with(&inputs) {
            return inputs.is_empty();
        }
        tick += inputs.len() as u32;
    }
    false
}

/// Does the merge, and returns what [`Merge::merge`] does.
type Pending = Box<dyn FnOnce(&mut Store, Keep) -> Result<bool, ImportError>>;

/// A document that goes into an export.
pub struct Portable {
    name: &'static str,
    export: fn(&mut Store) -> Option<Value>,
    read: fn(&Value) -> Result<Pending, ImportError>,
}

impl Portable {
    pub const fn of<D: Merge + 'static>() -> Self {
        Self { name: D::NAME, export: export_one::<D>, read: read_one::<D> }
    }
}

fn export_one<D: Document>(store: &mut Store) -> Option<Value> {
    let document = store.load_whole::<D>()?;
    Some(serde_json::from_slice(&Store::encode(&document)).expect("a document is JSON"))
}

fn read_one<D: Merge + 'static>(stored: &Value) -> Result<Pending, ImportError> {
    let theirs: D = Store::decode(stored.to_string().as_bytes())
        .map_err(|fault| ImportError::Document(D::NAME, fault.to_string()))?;
    Ok(Box::new(|store, keep| {
        let mut is_left_out = false;
        store.update(|ours: &mut D| is_left_out = ours.merge(theirs, keep));
        if store.is_stored::<D>() { Ok(is_left_out) } else { Err(ImportError::Unsaved(D::NAME)) }
    }))
}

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
    Document(&'static str, String),
    #[error("{0}.json could not be saved")]
    Unsaved(&'static str),
}

#[derive(Serialize, Deserialize)]
struct Stamp {
    cubecade: String,
    version: u32,
}

/// Fails with the name of a document that this program cannot read, rather than leave it out.
pub fn export(store: &mut Store) -> Result<Vec<u8>, String> {
    let mut documents = Map::new();
    for save in ALL.iter().flat_map(|game| game.saves) {
        let unreadable = || format!("{}.json cannot be read", save.name);
        documents.insert(save.name.to_owned(), (save.export)(store).ok_or_else(unreadable)?);
    }
    let mut file = json!(Stamp { cubecade: KIND.to_owned(), version: FORMAT_VERSION });
    file["documents"] = documents.into();
    Ok(format!("{file}\n").into_bytes())
}

pub fn is_export(bytes: &[u8]) -> bool {
    Node::parse(bytes).is_ok_and(|root| root.member("cubecade").is_some())
}

#[derive(Default)]
pub struct Imported {
    /// The games in which this device kept its own unfinished match.
    pub left_out: Vec<&'static Game>,
    /// Documents that this version does not know.
    pub unknown: Vec<String>,
}

/// Nothing is merged unless the whole file can be read.
pub fn import(store: &mut Store, bytes: &[u8], keep: Keep) -> Result<Imported, ImportError> {
    let mut file = Node::parse(bytes).map_err(ImportError::Syntax)?.into_json();
    match Stamp::deserialize(&file).ok().filter(|stamp| stamp.cubecade == KIND) {
        None => return Err(ImportError::NotAnExport),
        Some(Stamp { version, .. }) if version > FORMAT_VERSION => {
            return Err(ImportError::Newer(version));
        }
        Some(_) => {}
    }
    let documents = file.get_mut("documents").and_then(Value::as_object_mut);
    let (documents, mut pending) = (documents.ok_or(ImportError::NotAnExport)?, Vec::new());
    for &game in ALL {
        for save in game.saves {
            if let Some(stored) = documents.remove(save.name) {
                pending.push((game, (save.read)(&stored)?));
            }
        }
    }
    let unknown = documents.keys().take(10).map(|name| plain_text(name, 40)).collect();
    let mut imported = Imported { left_out: Vec::new(), unknown };
    for (game, merge) in pending {
        if merge(store, keep)? {
            imported.left_out.push(game);
        }
    }
    Ok(imported)
}

impl Imported {
    /// What the player should know, beside that it worked.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let left_out = self.left_out.iter().map(|game| {
            format!(
                "The file's unfinished {} game is left out, so that you go on where you are.",
                game.title
            )
        });
        let unknown = self
            .unknown
            .iter()
            .map(|name| format!("\"{name}\" is left out: it needs a newer Cubecade."));
        left_out.chain(unknown)
    }
}
