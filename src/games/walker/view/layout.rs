//! Where the cube and the parts of the HUD go.

use macroquad::math::{Rect, Vec2, vec2};

use super::battle::Battle;
use super::net::Net;
use crate::games::walker::rules::grid::Grid;
use crate::stage::theme::{GAP, MARGIN, TOUCH};
use crate::stage::ui::Layout;

pub const SPACE: f32 = 6.0;
const ROW: f32 = 50.0;
const GOALS_HEIGHT: f32 = 60.0;

/// Where everything goes on this screen.
#[derive(Clone, Copy, Default)]
pub struct Areas {
    /// What is left for the cube.
    pub stage: Rect,
    pub status: Rect,
    /// Empty in a battle without goals.
    pub goals: Rect,
    pub small_map: Rect,
    /// The badges of what is behind the cube.
    pub hidden: Rect,
    pub tools: Rect,
    pub cards: Rect,
    pub buttons: Rect,
    /// Captions stand on its lower edge.
    pub caption: Rect,
    /// The list of actions, unless it opens at the pointer.
    pub menu: Rect,
    is_portrait: bool,
    has_threats: bool,
}

pub struct ToolCells {
    pub map: Rect,
    pub threats: Option<Rect>,
    pub sheet: Rect,
}

impl Areas {
    pub fn of(screen: Rect, corner: Rect, battle: &Battle) -> Self {
        // Announcements are always shown, and real time has no threats to work out.
        let has_threats = !battle.rules.script.announces && !battle.rules.is_real_time;
        let has_goals = battle.has_goals();
        let (mut rest, is_portrait) = (screen.inset(MARGIN), screen.h > screen.w);
        let mut cards = rest.cut_bottom(ROW);
        let mut buttons = cards;
        if is_portrait {
            rest.cut_bottom(SPACE);
            cards = rest.cut_bottom(ROW);
        } else {
            buttons = cards.cut_right(if screen.w > 1000.0 { 480.0 } else { 272.0 });
            cards.cut_right(GAP);
        }
        rest.cut_bottom(SPACE);
        let side = if is_portrait { 128.0 } else { (screen.w * 0.21).min(260.0) };
        let status_width = if is_portrait { rest.w - TOUCH - SPACE } else { side.max(215.0) };
        let status = Rect { w: status_width, h: TOUCH + 2.0, ..rest };
        let goal_height = f32::from(has_goals) * GOALS_HEIGHT;
        let mut goals = Rect { y: status.bottom() + SPACE, h: goal_height, ..status };
        let above_map = if has_goals && !is_portrait { goals } else { status };
        let y = above_map.bottom() + SPACE;
        let small_map = Rect { y, w: side, h: (side * 0.76).min(rest.bottom() - y), ..rest };
        let mut tools = Rect::new(
            corner.right() - TOUCH,
            corner.bottom() + SPACE,
            TOUCH,
            3.0 * TOUCH + 2.0 * SPACE,
        );
        let (mut stage, mut caption) = (rest, rest);
        let mut hidden = Rect { y: small_map.bottom() + SPACE, h: TOUCH, ..small_map };
        if is_portrait {
            tools = Rect { x: tools.right() - tools.h, w: tools.h, h: TOUCH, ..tools };
            hidden = Rect::new(
                small_map.right() + SPACE,
                tools.bottom() + SPACE,
                rest.w - side - SPACE,
                TOUCH,
            );
            goals = Rect { h: goal_height, ..hidden };
            let top = small_map.bottom().max(goals.bottom());
            if has_goals {
                hidden = Rect { y: top + SPACE, ..rest };
            }
            stage.cut_top(top - rest.y - if has_goals || !has_threats { 0.0 } else { 24.0 });
            stage.cut_bottom(24.0);
        } else {
            stage.cut_left(side);
            stage.cut_right(TOUCH + SPACE + (side - TOUCH) * 0.5);
            // Clear of the badges under the small map.
            caption.cut_left(side + SPACE);
            caption.cut_right(TOUCH + SPACE);
        }
        hidden.h = if is_portrait && has_goals { TOUCH } else { cards.y - hidden.y };
        let menu = Rect::default();
        Self {
            stage,
            status,
            goals,
            small_map,
            hidden,
            tools,
            cards,
            buttons,
            caption,
            menu,
            is_portrait,
            has_threats,
        }
    }

    /// For one of several people who play at once. It has cards, and buttons above them or beside.
    pub fn of_pane(pane: Rect) -> Self {
        let mut stage = pane.inset(SPACE);
        let mut cards = stage.cut_bottom(ROW);
        stage.cut_bottom(SPACE);
        // The score lies over the top of the screen.
        stage.cut_top(if pane.y == 0.0 { 30.0 } else { 0.0 });
        let is_low = stage.h < 200.0;
        let buttons = match is_low {
            true => cards.cut_right(2.0 * (TOUCH + SPACE)).cut_right(2.0 * TOUCH + SPACE),
            false => { stage }.cut_right(TOUCH).cut_bottom(3.0 * TOUCH + 2.0 * SPACE),
        };
        let hidden = { stage }.cut_left(TOUCH).cut_bottom(if is_low { TOUCH } else { 2.0 * TOUCH });
        let caption = stage.at_most(stage.w - 2.0 * (TOUCH + SPACE), stage.h);
        Self { stage, cards, buttons, hidden, caption, ..Self::default() }
    }

    /// The sheet's button is furthest left in a row, so that it can grow that way there too.
    pub fn tool_cells(&self) -> ToolCells {
        let cell = |index: f32| match self.is_portrait {
            true => Rect {
                x: self.tools.right() - TOUCH - (TOUCH + SPACE) * index,
                w: TOUCH,
                ..self.tools
            },
            false => Rect { y: self.tools.y + (TOUCH + SPACE) * index, h: TOUCH, ..self.tools },
        };
        let threats = self.has_threats.then(|| cell(1.0));
        ToolCells { map: cell(0.0), threats, sheet: cell(1.0 + f32::from(self.has_threats)) }
    }

    /// Gives a menu the foot or the side of the screen. The cube moves over, so that its previews
    /// stay in sight.
    pub fn dock_menu(&mut self, screen: Rect, size: impl Fn(Vec2) -> Vec2) {
        let mut room = screen.inset(MARGIN + 8.0);
        if self.is_portrait {
            self.menu = room.cut_bottom(size(vec2(room.w, room.h * 0.42)).y);
            let edge = self.menu.y - 8.0 - SPACE;
            for area in [&mut self.stage, &mut self.caption] {
                area.h = area.h.min(edge - area.y);
            }
        } else {
            let size = size(vec2(room.w * 0.6, room.h));
            self.menu = room.cut_right(size.x).cut_bottom(size.y);
            let edge = self.menu.x - 8.0 - SPACE;
            self.caption.cut_left(self.cards.x - self.caption.x);
            for area in [&mut self.stage, &mut self.caption] {
                area.w = area.w.min(edge - area.x);
            }
        }
    }

    pub fn big_map(&self, grid: &'static Grid) -> Net {
        let mut area = self.stage;
        if self.is_portrait {
            area.cut_top(self.tools.bottom().max(self.goals.bottom()) - area.y);
        } else if self.goals.h > 0.0 {
            area.cut_left((self.goals.right() - area.x).max(0.0) / 2.0);
        }
        area.cut_bottom(if self.is_portrait { 26.0 } else { 36.0 });
        Net::fitted(grid, area)
    }

    pub fn has_room_for_three(&self) -> bool {
        self.buttons.size().max_element() >= 3.0 * TOUCH
    }

    /// Whether a point is clear of the HUD.
    pub fn is_open(&self, point: Vec2) -> bool {
        point.y < self.cards.y
            && ![self.status, self.goals, self.small_map, self.tools]
                .iter()
                .any(|it| it.contains(point))
    }
}
