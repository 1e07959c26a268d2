//! The menu of what a unit can do, or of what can be done with a tile.

use macroquad::math::{Rect, Vec2, vec2};

use super::controls::{Choice, Controls, Panel, Tool};
use crate::games::walker::rules::board::Board;
use crate::games::walker::view::battle::Situation;
use crate::games::walker::view::layout::Areas;
use crate::games::walker::view::orbit::{Orbit, dir_for_key};
use crate::games::walker::view::space::Footing;
use crate::games::walker::view::words;
use crate::stage::theme::{BLUE, GAP, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

const WIDTH: f32 = 250.0;

pub fn opens_at_pointer(ui: &Ui, at: Option<Vec2>) -> bool {
    at.is_some() && !ui.input.is_touch && ui.screen.w > 900.0
}

/// In one column, or in as many as `room` needs.
pub fn size(count: usize, room: Vec2) -> Vec2 {
    let columns = count.div_ceil(((room.y + GAP) / (TOUCH + GAP)).max(1.0) as usize).max(1);
    let height = count.div_ceil(columns) as f32 * (TOUCH + GAP) - GAP;
    vec2((WIDTH * columns as f32).min(room.x), height)
}

/// Rows that would read alike say which way they go on the screen, and then get a number.
fn labels(board: &Board, selection: &[u8], choices: &[Choice], orbit: &Orbit) -> Vec<String> {
    let plain = choices.iter().map(|choice| match choice {
        Choice::Do(proposal) => proposal.words.clone(),
        Choice::Select(unit) => format!("Select {}", words::name(board.piece(*unit))),
        Choice::Enlist(unit) if selection.contains(unit) => "Leave the group".to_owned(),
        Choice::Enlist(_) => "Add to the group".to_owned(),
        Choice::Use(Tool::Create) => "Create a cube…".to_owned(),
        Choice::Use(_) => "Pick a tile…".to_owned(),
    });
    let way = |choice: &Choice| {
        let Choice::Do(proposal) = choice else { return None };
        let (from, deed) = proposal.deed?;
        let ways =
            [("up", Vec2::NEG_Y), ("down", Vec2::Y), ("left", Vec2::NEG_X), ("right", Vec2::X)];
        let dir = |key| dir_for_key(key, |dir| orbit.on_screen(board.grid.face(from), dir));
        Some(ways.into_iter().find(|&(_, key)| Some(dir(key)) == deed.action.dir())?.0.to_owned())
    };
    let with_ways = told_apart(plain.collect(), |index, _| way(&choices[index]));
    told_apart(with_ways, |_, earlier| Some((earlier + 1).to_string()))
}

/// Adds to each label that has a twin. `mark` gets its index, and how many twins come before it.
fn told_apart(labels: Vec<String>, mark: impl Fn(usize, usize) -> Option<String>) -> Vec<String> {
    let marked = labels.iter().enumerate().map(|(index, label)| {
        let twins = |among: &[String]| among.iter().filter(|other| *other == label).count();
        let mark = mark(index, twins(&labels[..index])).filter(|_| twins(&labels) > 1);
        mark.map_or_else(|| label.clone(), |mark| format!("{label} ({mark})"))
    });
    marked.collect()
}

pub fn draw(
    ui: &mut Ui,
    now: &Situation,
    layout: &Areas,
    controls: &mut Controls,
    orbit: &mut Orbit,
) {
    let lead =
        controls.lead(&now.board).map(|it| orbit.project(Footing::top(&now.board, it.tile).point));
    let Panel::Menu { at, choices, highlighted } = &mut controls.panel else { return };
    let is_dismissed = ui.block(ui.screen).clicks > 0;
    let area = match at.filter(|_| opens_at_pointer(ui, *at)) {
        None => layout.menu,
        Some(at) => {
            let room = layout.stage;
            let size = self::size(choices.len(), room.size());
            // On the side away from the unit, whose route is previewed.
            let is_left = lead.is_some_and(|lead| lead.x > at.x);
            let reach = 1.6 * orbit.tile_width();
            let wanted = at + vec2(if is_left { -reach - size.x } else { reach }, -TOUCH / 2.0);
            let corner = wanted.min(room.point() + room.size() - size).max(room.point());
            Rect::new(corner.x, corner.y, size.x, size.y)
        }
    };
    if area.h < TOUCH {
        // It was opened in this frame, and gets its place in the next.
        return;
    }
    ui.card(area.inset(-8.0));
    let rows = (((area.h + GAP) / (TOUCH + GAP)).round() as usize).max(1);
    let cells = area.grid(choices.len().div_ceil(rows), rows);

    let (before, mut chosen) = (*highlighted, None);
    let labels = labels(&now.board, &controls.selection, choices, orbit);
    for (index, ((choice, words), cell)) in choices.iter().zip(labels).zip(cells).enumerate() {
        let button = Button::new(&words).color(if before == Some(index) { BLUE } else { SLATE });
        let response = button.respond(ui, cell);
        let by_keys = ui.input.device.steers() && !ui.input.mouse_moved;
        if (if by_keys { response.has_focus } else { response.is_hovered }) || response.clicks > 0 {
            *highlighted = Some(index);
        }
        // As on the board, a finger's first tap only previews.
        if response.clicks > u32::from(ui.input.is_touch && before != Some(index)) {
            chosen = Some(choice.clone());
        }
    }
    if *highlighted != before
        && let Some(Choice::Do(proposal)) = highlighted.map(|index| &choices[index])
    {
        proposal.deed.inspect(|(_, deed)| orbit.reveal(now.board.grid.face(deed.target)));
    }
    match chosen {
        Some(choice) => controls.choose(&now.board, choice),
        None if is_dismissed => controls.cancel(),
        None => {}
    }
}

#[cfg(test)]
mod tests {
    use super::super::proposal;
    use super::*;
    use crate::games::walker::rules::Walker;
    use crate::games::walker::rules::grid::Face;
    use crate::games::walker::{GAME, opening_board};
    use crate::sim::{Player, Setup};

    #[test]
    fn no_two_rows_read_alike() {
        let level = r#"{"cubeSize": 5,
            "blueTeam": [{"meshType": "BOARBARIAN", "face": "+Y", "u": 0, "v": 0}],
            "redTeam": [{"meshType": "MOUSE_WIZARD", "face": "-Y", "u": 0, "v": 0}],
            "buildingCubes": [{"face": "+Y", "u": 1, "v": 0}, {"face": "+Y", "u": -1, "v": 0},
                              {"face": "+Y", "u": 0, "v": 1}]}"#;
        let setup = GAME.built_in_levels().setup(0, vec![Player::default(); 2], 1).unwrap();
        let setup = Setup { level: level.to_owned(), ..setup };
        let board = opening_board(&Walker::new(&setup).unwrap(), &setup);
        let choices = proposal::all_for_unit(&board, 0).into_iter().map(|it| Choice::Do(it.into()));
        let mut labels = labels(&board, &[0], &Vec::from_iter(choices), &Orbit::new(5, Face::Top));
        labels.retain(|label| label.starts_with("Push"));
        labels.sort();
        assert_eq!(labels, ["left", "right", "up"].map(|way| format!("Push the cube ({way})")));
    }
}
