//! What is painted over a table: its heading, its buttons and the advice.

use std::fmt::{self, Display};

use macroquad::math::{Rect, Vec2, vec2};

use super::actions;
use super::desserts::dessert;
use super::info::MatchInfo;
use super::layout::least_length;
use super::pane::Pane;
use super::standings::share_done;
use super::symbols::{self, BULB, FINGER, GRID, REDO};
use crate::games::cake::deal::Series;
use crate::games::cake::progress::{self, Origin};
use crate::games::cake::rules::board::{Kind, Move};
use crate::games::cake::rules::mix::{Mix, Rule};
use crate::games::cake::rules::{Command, Mode};
use crate::sim::{Pad, Seat, TICKS_PER_SECOND};
use crate::stage::input::Action;
use crate::stage::motion::ease_out;
use crate::stage::paint::{Shape, Text, centred, icons};
use crate::stage::theme::{BLUE, CORAL, GOLD, INK, MUTED, SLATE, TEAL, WHITE, mix, rgb};
use crate::stage::ui::{Button, Layout, Ui};

/// `winner` is this round's, once that is sure.
pub fn heading(ui: &mut Ui, pane: &Pane, info: &MatchInfo, winner: Option<Seat>) {
    let (rules, par) = (&info.rules, info.rules.level.par);
    let mover = rules.mover(&pane.table, pane.turn);
    let name = &info.names[mover.index()];
    let title = fmt::from_fn(move |text| match rules.mode {
        Mode::Race => name.fmt(text),
        _ => info.title().fmt(text),
    });
    let hinted = if pane.table.hints_taken > 0 { " · hinted" } else { "" };
    let seconds =
        rules.turn_ticks.map(|all| all.saturating_sub(pane.turn.ticks).div_ceil(TICKS_PER_SECOND));
    let clock =
        fmt::from_fn(move |text| seconds.map_or(Ok(()), |left| write!(text, " · {left} s")));
    let subtitle = fmt::from_fn(move |text| match (rules.mode, info.origin) {
        (Mode::Race, _) if info.has_ghost => write!(text, "Unranked race"),
        (Mode::Race, _) => write!(text, "{}{hinted}", info.title()),
        (Mode::Together, _) if info.people == [mover] => write!(text, "Your turn{clock}"),
        (Mode::Together, _) if seconds.is_some() => write!(text, "{name}{clock}"),
        (Mode::Together, _) => write!(text, "{name} to move"),
        (_, Origin::Campaign(_)) => dessert(info.chapter() as Kind).cuisine.fmt(text),
        (_, Origin::Deal(id)) if id.series == Series::Daily => write!(text, "Daily"),
        (_, Origin::Deal(_)) => write!(text, "Endless"),
        (_, Origin::Own { .. }) => write!(text, "Your own"),
    });
    let race = (rules.mode == Mode::Race).then(|| {
        let rounds = rules.rounds_won(winner).get(mover.index()).copied().unwrap_or(0);
        (rounds, share_done(rules, &pane.board))
    });
    let (area, moves) = (pane.frame.heading, pane.table.history.moves());
    ui.panel(area);
    let mut inside = Rect { x: area.x + 8.0, w: area.w - 16.0, ..area }.inset(4.0);
    // A watched table has room only for its player's name, and their moves under it.
    let is_narrow = area.h <= 100.0 && inside.w < 220.0;
    // An open race has each one's progress in its standings too.
    let has_mark = !(is_narrow && rules.is_open_race());
    let hinted = if inside.w < 110.0 && !has_mark { "" } else { hinted };
    let (mut names, mut count, mark, style): (_, _, _, fn(f32) -> Text) = if area.h > 100.0 {
        inside.cut_top(4.0);
        let parts = (inside.cut_top(40.0), inside.cut_bottom(44.0).cut_top(40.0));
        (parts.0, parts.1, inside, |size| Text::new(size).centred())
    } else if is_narrow {
        let top = inside.cut_top(21.0);
        let count = inside.cut_left(inside.w - if has_mark { 56.0 } else { 0.0 });
        (top, count, inside.offset(vec2(0.0, 1.0)), Text::new)
    } else {
        let parts = (inside.cut_right(66.0), inside.cut_right(60.0));
        (inside, parts.0, parts.1, Text::new)
    };
    let paint = &mut ui.paint;
    paint.label(title, names.cut_top(21.0), style(18.0));
    let noun = if moves == 1 { "move" } else { "moves" };
    let par_text = fmt::from_fn(|text| match par {
        Some(par) => write!(text, "par {par}"),
        None => write!(text, "par …"),
    });
    if is_narrow {
        paint.label(format_args!("{moves} {noun}{hinted}"), count, Text::new(13.0).color(MUTED));
    } else {
        paint.label(subtitle, names, style(13.0).color(MUTED));
        paint.label(format_args!("{moves} {noun}"), count.cut_top(21.0), Text::new(16.0).centred());
        paint.label(par_text, count, Text::new(13.0).color(MUTED).centred());
    }

    let Some((rounds, done)) = race else {
        return symbols::stars(
            paint,
            mark.center(),
            16.0,
            par.map_or(3, |par| progress::stars(moves, par)),
        );
    };
    paint.transcribe(format_args!("Rounds won by {name}: {rounds}"), mark);
    if !has_mark {
        return;
    }
    let shrink = if is_narrow { 0.6 } else { 1.0 };
    for (round, x) in
        [(0, -9.0), (1, 9.0)].into_iter().filter(|_| !info.has_ghost && !rules.is_open_race())
    {
        let disc = Shape::disc(mark.center() + vec2(x, -6.0) * shrink, 6.5 * shrink, GOLD);
        paint.shape(if round < rounds { disc } else { disc.outlined(1.5) });
    }
    let track = centred(mark.center() + vec2(0.0, 9.0) * shrink, vec2(48.0, 6.0 * shrink));
    paint.fill(track, 3.0, WHITE.with_alpha(0.22));
    paint.fill(Rect { w: track.w * done, ..track }, 3.0, TEAL);
}

/// Returns whether the menu is wanted.
pub fn buttons(
    ui: &mut Ui,
    pane: &mut Pane,
    pads: &mut [Pad],
    has_menu: bool,
    warns: bool,
) -> bool {
    let Some(controls) = &mut pane.controls else { return false };
    let (bar, count) = (pane.frame.bar, 4 + usize::from(has_menu));
    // A quarter of a phone's screen has no room for it. Its key still works.
    let has_redo = bar.w.max(bar.h) + 1.0 >= least_length(count);
    let count = count - usize::from(!has_redo);
    let mut cells = if bar.w > bar.h { bar.grid(count, 1) } else { bar.grid(1, count) };
    let hands = controls.hands;
    let mut clicks = |action: Action, icon, color| {
        let button = Button::symbol(action.name, icon).color(color).in_hud().doing(action, hands);
        let button = if action == actions::MENU { button.captioned() } else { button };
        button.respond(ui, cells.next().unwrap_or_default()).clicks
    };
    let wants_menu = has_menu && clicks(actions::MENU, &GRID, SLATE) > 0;
    let history = controls.hand.table.history.clone();
    for (action, icon, command, is_useful) in [
        (actions::RESTART, &icons::RESTART, Command::Restart, history.moves() > 0),
        (actions::UNDO, &icons::UNDO, Command::Undo, history.can_undo()),
        (actions::REDO, &REDO, Command::Redo, history.can_redo()),
    ] {
        if command == Command::Redo && !has_redo {
            continue;
        }
        let color = match is_useful {
            true if warns && command == Command::Undo => CORAL,
            true => BLUE,
            false => mix(SLATE, rgb(0xb08a68), 0.55),
        };
        (0..clicks(action, icon, color)).for_each(|_| controls.hand.send(command, pads));
    }
    controls.wants_hint |= clicks(actions::HINT, &BULB, GOLD) > 0;
    wants_menu
}

/// A finger that taps the plate to pick up and then glides to the plate to put down on.
pub fn point_out(ui: &mut Ui, pane: &Pane, Move { from, to }: Move) {
    let [start, end] = [from, to].map(|plate| pane.grid.area(plate).center());
    ui.paint
        .transcribe(format_args!("Move plate {} to plate {}", from + 1, to + 1), Rect::default());
    let phase = (ui.idle_time() / 1.8).fract();
    let way = if pane.selected() == Some(from) { 1.0 } else { ease_out((phase - 0.3) * 3.5) };
    let tip = start.lerp(end, way);
    let ripple = (phase * 2.0).fract();
    ui.paint
        .shape(Shape::disc(tip, 8.0 + 22.0 * ripple, WHITE.with_alpha(1.0 - ripple)).outlined(3.0));
    let size = (pane.grid.scale * 1.2).clamp(34.0, 64.0);
    let centre = tip + vec2(0.1, 0.45) * size;
    for turn in 0..8 {
        ui.paint.icon(&FINGER, centre + Vec2::from_angle(turn as f32 * 0.785) * 2.0, size, INK);
    }
    ui.paint.icon(&FINGER, centre, size, WHITE);
}

/// Veils a table that must wait for `ticks` more, while `rival` has a head start.
pub fn head_start(ui: &mut Ui, pane: &Pane, rival: &str, ticks: u32) {
    ui.paint.fill(pane.frame.plates, 18.0, INK.with_alpha(0.88));
    let mut words = pane.frame.plates.inset(8.0).at_most(f32::MAX, 76.0);
    let count = Text::new(48.0).color(GOLD).centred();
    ui.paint.label(ticks.div_ceil(TICKS_PER_SECOND), words.cut_top(54.0), count);
    ui.paint.label(format_args!("Head start for {rival}"), words, Text::new(17.0).centred());
}

/// It lies over the heading or under it, and so hides no plate.
pub fn dead_end(ui: &mut Ui, pane: &Pane) {
    let heading = pane.frame.heading;
    let area = match heading.h > 100.0 {
        true => Rect { y: heading.bottom() + 8.0, h: 48.0, ..heading },
        false => Rect { w: heading.w - 80.0, ..heading },
    };
    ui.paint.fill(area, 18.0, rgb(0xfff1e6));
    let mut lines = area.at_most(area.w - 16.0, 36.0);
    ui.paint.label("Dead end", lines.cut_top(20.0), Text::new(16.0).color(rgb(0xc2312b)).centred());
    ui.paint.label("Undo to go on", lines, Text::new(13.0).color(INK).centred());
}

/// A line above the plates, for a level with room to spare.
pub fn caption(ui: &mut Ui, pane: &Pane, text: &str) {
    ui.paint.pill(text, pane.frame.plates.offset(vec2(0.0, 2.0)).cut_top(28.0), 15.0);
}

/// Says what the rules do that the player has never won with, one every few seconds.
pub fn teach(ui: &mut Ui, pane: &Pane, new_rules: Mix) {
    let turn = (ui.time / 5.0) as usize % new_rules.rules().count().max(1);
    let Some(rule) = new_rules.rules().nth(turn).filter(|_| pane.frame.lesson.h > 0.0) else {
        return;
    };
    let words = match rule {
        Rule::Saucers => "A saucer holds only a few slices",
        Rule::Lids => "A lid lifts after that many cakes",
        Rule::Painted => "A painted plate takes only its kind",
        Rule::Orders => "Cakes leave in the guests' order",
        Rule::FaceDown => "Uncover to see. Undo is free!",
        Rule::Tarts => "Four alike make a tart",
    };
    ui.paint.pill(words, pane.frame.lesson, 15.0);
}
