use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::level_file;
use super::options::Common;
use crate::app::Failure;
use crate::games::cake;
use crate::games::cake::rules::board::{Board, Finished};
use crate::games::cake::rules::level::Level;
use crate::games::cake::rules::mix::Rule;
use crate::games::cake::solver::{self, DEEP_LIMIT, Search, Verdict};
use crate::games::level_reader::{Findings, LevelFile};
use crate::platform;
use crate::sim::LevelError;

/// Between two updates of the progress line.
const STEPS_AT_A_TIME: usize = 100_000;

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
        let bytes = level_file::read(&self.file).await?;
        let (boards, findings) = read_boards(&bytes, self.keep_finished);
        level_file::report(&self.file, &findings)?;
        let finished = if self.keep_finished { Finished::Stay } else { Finished::Leave };
        let verdicts = boards.iter().enumerate().map(|(index, board)| {
            let mut search = Search::new(board, finished, self.limit as usize);
            let mut steps = 0;
            loop {
                let count = boards.len();
                platform::show_progress(&format!(
                    "Solving board {index} of {count}: {steps} steps"
                ));
                if let Some(verdict) = search.advance(STEPS_AT_A_TIME) {
                    platform::show_progress("");
                    return verdict;
                }
                steps += STEPS_AT_A_TIME;
            }
        });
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

fn read_boards(bytes: &[u8], keeps_finished: bool) -> (Vec<Board>, Findings) {
    let mut file = match LevelFile::open(bytes, cake::GAME.levels.example) {
        Ok(file) => file,
        Err(fault) => return (Vec::new(), fault.into()),
    };
    let mut boards = Vec::new();
    for index in 0..file.levels.len() {
        let level = file.read(index, |node| Level::read(node, &solver::BOARDS));
        match level.map(|level| Level::parse(&level.to_string(), &solver::BOARDS)) {
            Some(Ok(level))
                if keeps_finished
                    && [Rule::Lids, Rule::Orders].into_iter().any(|it| level.mix().has(it)) =>
            {
                let cause =
                    "lids and orders need cakes to leave, and with --keep-finished none does";
                file.blame(index, LevelError::new(cause));
            }
            Some(Ok(level)) => boards.push(level.board),
            Some(Err(fault)) => file.blame(index, fault),
            None => {}
        }
    }
    (boards, file.findings)
}

fn to_json(verdict: Verdict) -> Value {
    match verdict {
        Verdict::Solved(line) => json!({ "solvable": true, "moves": line }),
        Verdict::Unsolvable => json!({ "solvable": false, "moves": null }),
        Verdict::Unknown => json!({ "solvable": null, "moves": null }),
    }
}
