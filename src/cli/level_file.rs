//! Reading a level file for a command, and telling what is wrong with it.

use std::path::Path;
use std::time::Duration;

use super::options;
use crate::app::Failure;
use crate::app::progress::transfer;
use crate::games::level_reader::{self, Finding, Findings};
use crate::games::{Game, Inspected, Inspection};
use crate::platform;

pub async fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let (bytes, path) = (options::read(path, level_reader::MAX_FILE_BYTES).await?, path.display());
    if transfer::is_export(&bytes) {
        let cause = "it holds exported progress, not levels";
        return Err(format!("Cannot use {path}: {cause}. `cubecade import` takes it.").into());
    }
    Ok(bytes)
}

pub async fn inspect(
    path: &Path,
    game: Option<&'static Game>,
    time_limit: Duration,
    settle_ticks: Option<u32>,
) -> Result<Inspected, Failure> {
    let bytes = read(path).await?;
    let inspected = Inspection::begin(&bytes, game, time_limit).and_then(|mut inspection| {
        inspection.inspector.settle_ticks = settle_ticks;
        while inspection.advance() {
            let (done, count) = inspection.progress();
            platform::show_progress(&format!("Checked {done} of {count} levels"));
        }
        platform::show_progress("");
        inspection.finish(&path.file_name().unwrap_or_default().to_string_lossy())
    });
    report(path, inspected.as_ref().map_or_else(|findings| findings, |file| &file.findings))?;
    Ok(inspected.expect("a file is refused only for a fault"))
}

/// Prints the warnings, and fails with the faults if there are any.
pub fn report(path: &Path, findings: &Findings) -> Result<(), Failure> {
    let path = path.display();
    let describe = |Finding { level, error, .. }: &Finding| match level {
        Some(index) => format!("level {index}: {error}"),
        None => error.to_string(),
    };
    for warning in &findings.warnings {
        platform::warn(&format!("{path}:{}: warning: {}.", warning.line, describe(warning)));
    }
    let message = match &findings.faults[..] {
        [] => return Ok(()),
        [fault] => format!("Cannot use {path}: line {}: {}.", fault.line, describe(fault)),
        faults => {
            let or_more = if findings.is_full() { " or more" } else { "" };
            let lines = faults.iter().map(|it| format!("\n{path}:{}: {}.", it.line, describe(it)));
            format!(
                "Cannot use {path}, which has {}{or_more} faults:{}",
                faults.len(),
                String::from_iter(lines)
            )
        }
    };
    Err(message.into())
}
