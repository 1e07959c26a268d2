//! Desync reports, which a player can save and pass on.

use serde_json::Value;

use crate::platform::{Storage, Store};
use crate::sim::ShortList;

const PREFIX: &str = "desync-";
const MAX_REPORTS: usize = 10;
const BROWSER_BUDGET: u64 = 300_000;
const DESKTOP_BUDGET: u64 = 20_000_000;
pub const FILE_NAME: &str = "cubecade-desync-reports.json";

/// The name and size of each, smallest first.
pub fn list(storage: &dyn Storage) -> Vec<(String, u64)> {
    let mut reports = storage.list("");
    reports.retain(|(name, _)| name.starts_with(PREFIX) && name.ends_with(".json"));
    reports.sort_short_by_key(|(_, bytes)| *bytes);
    reports
}

/// Earlier reports make room for it, and nothing else does. Returns what to tell the player.
pub fn keep(store: &mut Store, label: &str, report: &[u8]) -> String {
    let storage = &*store.storage;
    let budget = if storage.has_quota() { BROWSER_BUDGET } else { DESKTOP_BUDGET };
    let (name, mut total) = (format!("{PREFIX}{label}.json"), report.len() as u64);
    if total > budget {
        return "Its report is too large to keep.".to_owned();
    }
    for (count, (earlier, bytes)) in (1..).zip(list(storage)) {
        total += bytes;
        if count >= MAX_REPORTS || total > budget {
            storage.remove(&earlier);
        }
    }
    match storage.write(&name, report) {
        Ok(()) => format!("A report is kept as {name}, and Files in the menu can save it."),
        Err(error) => format!("No report could be saved: {error}."),
    }
}

/// All of them as one JSON object, by name. `None` if there are none.
pub fn bundle(store: &mut Store) -> Option<Vec<u8>> {
    let read = |(name, _): (String, u64)| {
        let report = Store::peek(&*store.storage, name.strip_suffix(".json")?)?;
        Some((name, report))
    };
    let reports: serde_json::Map<_, _> =
        list(&*store.storage).into_iter().filter_map(read).collect();
    (!reports.is_empty()).then(|| Value::from(reports).to_string().into_bytes())
}
