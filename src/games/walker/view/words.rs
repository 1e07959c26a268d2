//! What things are called on the screen.

use std::fmt::{self, Display};

use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::{Class, Trader, Ware};
use crate::games::walker::rules::goals::{Goal, Kind};

pub fn name(piece: &Piece) -> &'static str {
    piece.unit.character.profile().name
}

pub fn trader_name(trader: Trader) -> &'static str {
    match trader {
        Trader::Merchant => "Merchant",
        Trader::Nai => "NAI merchant",
    }
}

pub fn describe(board: &Board, piece: &Piece) -> impl Display + use<> {
    let (name, is_moving) = (name(piece), board.takes_orders(piece));
    let (stats, class, steps) = (piece.stats, piece.unit.class, piece.allowance.steps);
    fmt::from_fn(move |text| {
        write!(text, "{} · {}/{} HP · ", name, stats.hp, stats.max_hp)?;
        match class {
            Class::Wizard => write!(text, "beam {}, reach {}", stats.attack, class.attack_reach()),
            Class::Rogue => write!(text, "arrow {}, reach {}", stats.attack, class.attack_reach()),
            Class::Dragon => write!(text, "fire {}, reach {}", stats.attack, class.attack_reach()),
            Class::Tank => write!(text, "strike {}", stats.attack),
            Class::Healer => write!(text, "heal {}", 2 * stats.attack),
        }?;
        match steps {
            _ if !is_moving || steps == stats.range => write!(text, " · {} steps", stats.range),
            _ => write!(text, " · {steps} of {} steps left", stats.range),
        }
    })
}

pub fn patter(trader: Trader, round: u16) -> &'static str {
    let lines = match trader {
        Trader::Merchant => [
            "Potions! Books! Finest on all six sides!",
            "No refunds once it has rolled round the edge.",
            "You look poorly. How lucky for us both.",
        ],
        Trader::Nai => [
            "Hello, valued shape. I have dreamed you a bargain.",
            "These goods are real. I have checked nearly once.",
            "Customers who were you also bought this.",
        ],
    };
    lines[usize::from(round) % lines.len()]
}

pub fn benefit_words(ware: Ware) -> String {
    let benefit = ware.benefit();
    match ware {
        Ware::Potion => format!("+{} HP", benefit.healing),
        Ware::Elixir => format!("+{} max HP", benefit.max_hp),
        Ware::Book | Ware::Tome => format!("+{} attack", benefit.attack),
        Ware::Boots => format!("+{} steps", benefit.steps),
    }
}

/// Short enough for a phone's list of goals.
pub fn goal(board: &Board, index: usize) -> impl Display {
    let Goal { kind, rounds } = board.script.goals[index];
    let who = |unit| name(board.piece(unit));
    let plural = |count: u8| if count == 1 { "" } else { "s" };
    fmt::from_fn(move |text| {
        match kind {
            Kind::Defeat(None) => write!(text, "Defeat every enemy"),
            Kind::Defeat(Some(unit)) => write!(text, "Defeat {}", who(unit)),
            Kind::Protect(None) => write!(text, "Protect the merchant"),
            Kind::Protect(Some(unit)) => write!(text, "Protect {}", who(unit)),
            Kind::Survive => write!(text, "Survive"),
            Kind::Reach(_, None) => write!(text, "Reach the flag"),
            Kind::Reach(_, Some(unit)) => write!(text, "{} to the flag", who(unit)),
            Kind::Hold(_, count) => {
                write!(text, "Hold the gold face {count} round{}", plural(count))
            }
            Kind::Fetch(_) => write!(text, "Bring the book to the flag"),
            Kind::Block(count) => write!(text, "Block {count} arrival{}", plural(count)),
            Kind::Knockouts(count) => write!(text, "Get {count} knockout{}", plural(count)),
            Kind::Redirect(count) => write!(text, "Turn {count} attack{} on foes", plural(count)),
            Kind::Coins(count) => write!(text, "Pick up {count} coin{}", plural(count)),
            Kind::NoLosses => write!(text, "Lose nobody"),
            Kind::Unhurt => write!(text, "Merchant takes no damage"),
            Kind::Win => write!(text, "Win"),
        }?;
        let lasts = kind.is_lasting() && kind != Kind::Win;
        match rounds {
            // The main goal's last round stands beside the round's number.
            Some(_) if index == 0 && kind != Kind::Survive => Ok(()),
            Some(last) if lasts => write!(text, " for {last} round{}", plural(last as u8)),
            Some(last) => write!(text, " by round {last}"),
            None => Ok(()),
        }
    })
}
