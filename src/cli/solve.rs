use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::options::{self, Common};
use crate::app::Failure;
use crate::games::cake::rules::board::{Board, Finished};
use crate::games::cake::rules::level::Level;
use crate::games::cake::solver::{self, DEEP_LIMIT, Verdict};
use crate::platform;
use crate::sim::level::{self, LevelError};

#[derive(Args)]
pub struct Solve {
    file: PathBuf,
    /// Leave full plates in place, as classic water sort does
    #[arg(long)]
    keep_finished: bool,
    /// The most positions to search for each board, at about 70 bytes each
    #[arg(long, value_name = "N", default_value_t = DEEP_LIMIT as u32)]
    limit: u32,
}

impl Solve {
    pub async fn run(self, common: &Common) -> Result<(), Failure> {
        let boards = read_boards(&options::read(&self.file, level::MAX_FILE_BYTES).await?)
            .map_err(|error| format!("Cannot use {}: {error}.", self.file.display()))?;
        let finished = if self.keep_finished { Finished::Stay } else { Finished::Leave };
        let verdicts =
            boards.iter().map(|board| solver::solve(board, finished, self.limit as usize));
        if common.json {
            let boards: Vec<_> = verdicts.map(to_json).collect();
            platform::print(&json!({ "boards": boards }).to_string());
            return Ok(());
        }
        for (index, verdict) in verdicts.enumerate() {
            platform::print(&format!("Board {index}: {}", self.in_words(verdict)));
        }
        Ok(())
    }

    fn in_words(&self, verdict: Verdict) -> String {
        match verdict {
            Verdict::Solved(line) if line.is_empty() => "sorted already".to_owned(),
            Verdict::Solved(line) => {
                let moves: Vec<_> =
                    line.iter().map(|step| format!("{}>{}", step.from, step.to)).collect();
                let noun = if line.len() == 1 { "move" } else { "moves" };
                format!("{} {noun}: {}", line.len(), moves.join(" "))
            }
            Verdict::Unsolvable => "no solution".to_owned(),
            Verdict::Unknown => format!("unknown after {} positions; raise --limit", self.limit),
        }
    }
}

fn read_boards(file: &[u8]) -> Result<Vec<Board>, LevelError> {
    let read = |(index, level): (usize, Value)| {
        let level = Level::parse(&level.to_string(), &solver::BOARDS);
        Ok(level.map_err(|error| LevelError::at(format!("level {index}"), error))?.board)
    };
    level::split_file(file)?.into_iter().enumerate().map(read).collect()
}

fn to_json(verdict: Verdict) -> Value {
    match verdict {
        Verdict::Solved(line) => json!({ "solvable": true, "moves": line }),
        Verdict::Unsolvable => json!({ "solvable": false, "moves": null }),
        Verdict::Unknown => json!({ "solvable": null, "moves": null }),
    }
}
