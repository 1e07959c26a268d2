//! Shots in flight, and the sparks and numbers that events leave behind.

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3, vec2, vec3};

use super::battle::team_color;
use super::marks::{self, DANGER, HEALTH, effect_color};
use super::orbit::Orbit;
use super::scene::{Diorama, Moment};
use super::space::{self, CUBE_HEIGHT, Footing};
use super::words;
use crate::games::walker::rules::Event;
use crate::games::walker::rules::actions::{Action, Effect};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::combat::{WIND_UP_TICKS, impact_tick};
use crate::games::walker::rules::components::{Activity, Place, Unit};
use crate::games::walker::rules::grid::{Heading, Tile};
use crate::games::walker::rules::real_time::{Contest, Flight, TICKS_PER_TILE};
use crate::stage::motion::ease_out;
use crate::stage::paint::{Text, centred};
use crate::stage::particles::{Particle, Particles};
use crate::stage::render::Instance;
use crate::stage::theme::{GOLD, INK, WHITE, mix};
use crate::stage::ui::Ui;

const BURST_SECONDS: f32 = 0.6;
const WORDS_SECONDS: f32 = 1.4;
const FLINCH_SECONDS: f32 = 0.4;

struct Burst {
    at: Footing,
    color: Color,
    words: Option<String>,
    victim: Option<u8>,
}

impl Particle for Burst {
    const LIFETIME: f32 = WORDS_SECONDS;
}

struct Firework(Vec3, Color);

impl Particle for Firework {
    const LIFETIME: f32 = 1.1;
}

#[derive(Default)]
pub struct Effects {
    bursts: Particles<Burst>,
    fireworks: Particles<Firework>,
}

impl Effects {
    pub fn observe(&mut self, board: &Board, event: &Event) {
        let mut add = |tile: Tile, color, words, victim| {
            self.bursts.spawn(Burst { at: Footing::top(board, tile), color, words, victim });
        };
        match *event {
            Event::Landed { deed } => {
                let (words, victim) = match deed.effect {
                    Effect::Damage { unit, amount } => (Some(format!("-{amount}")), Some(unit)),
                    Effect::Raid { amount } => (Some(format!("-{amount}")), None),
                    Effect::Heal { amount, .. } => (Some(format!("+{amount}")), None),
                    _ => (None, None),
                };
                add(deed.target, effect_color(deed.effect), words, victim);
            }
            Event::PickedUp { unit, item } => {
                let words = item.ware().map_or("+1 coin".to_owned(), words::benefit_words);
                add(board.piece(unit).tile, GOLD, Some(words), None);
            }
            Event::Bought { unit, ware } => {
                add(board.piece(unit).tile, HEALTH, Some(words::benefit_words(ware)), None);
            }
            Event::Arrived { unit } => {
                add(board.piece(unit).tile, team_color(board.piece(unit).unit.team), None, None);
            }
            Event::Blocked { unit } => {
                add(board.piece(unit).tile, GOLD, Some("Blocked!".to_owned()), Some(unit));
            }
            Event::Scored { team, points, tile } => {
                let words = format!("{team:?} +{points}");
                add(tile, mix(team_color(team), WHITE, 0.55), Some(words), None);
            }
            _ => {}
        }
    }

    pub fn launch_firework(&mut self, at: Vec3, color: Color) {
        self.fireworks.spawn(Firework(at, color));
    }

    /// 1 as a unit is hit, fading to 0.
    pub fn flinch(&self, unit: u8) -> f32 {
        let hits = self
            .bursts
            .younger_than(FLINCH_SECONDS)
            .filter(|(burst, _)| burst.victim == Some(unit));
        hits.map(|(_, progress)| 1.0 - progress).fold(0.0, f32::max)
    }

    pub fn draw(&mut self, diorama: &mut Diorama, moment: Moment) {
        if !moment.is_over() {
            draw_attacks(diorama, moment);
            draw_flights(diorama, moment);
        }
        for (burst, progress) in self.bursts.younger_than(BURST_SECONDS) {
            // The same seed in every frame keeps each spark on its own line.
            let mut rng = fastrand::Rng::with_seed(3);
            let fading = burst.color.with_alpha(1.0 - progress);
            if moment.is_calm {
                diorama.mark(diorama.glass.ring, burst.at, 0.6, fading);
                continue;
            }
            diorama.mark(diorama.glass.ring, burst.at, 0.3 + ease_out(progress) * 0.7, fading);
            for _ in 0..16 {
                let out =
                    burst.at.rotation() * vec3(rng.f32() - 0.5, rng.f32() * 0.6, rng.f32() - 0.5);
                let point = burst.at.raised(0.35).point + out * 1.9 * ease_out(progress);
                diorama.spark(point, 0.11 * (1.0 - progress), mix(burst.color, WHITE, rng.f32()));
            }
        }
        for (&Firework(centre, color), progress) in self.fireworks.iter() {
            let mut rng = fastrand::Rng::with_seed(9);
            for _ in 0..26 {
                let out = (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize_or_zero()
                    * ease_out(progress);
                diorama.spark(
                    centre + out * 1.2,
                    0.07 * (1.0 - progress),
                    mix(color, WHITE, 0.4 * rng.f32()),
                );
            }
        }
        self.bursts.advance(moment.delta);
        self.fireworks.advance(moment.delta);
    }

    pub fn draw_words(&self, Ui { paint, comfort, .. }: &mut Ui, orbit: &Orbit) {
        let rise = if comfort.reduces_motion { 0.0 } else { 26.0 };
        // Several at once would hide the units under them.
        let size = if self.bursts.iter().filter(|(it, _)| it.words.is_some()).count() > 2 {
            14.0
        } else {
            20.0
        };
        for (burst, progress) in self.bursts.iter().filter(|(burst, _)| orbit.sees(burst.at)) {
            let Some(words) = &burst.words else { continue };
            let above = burst.at.raised(1.3).point;
            let centre = orbit.project(above) - vec2(0.0, 22.0 + rise * ease_out(progress));
            let pill =
                centred(centre, vec2(paint.text_width(words, size) + 0.9 * size, 1.4 * size));
            let opacity = (4.0 - 4.0 * progress).min(1.0);
            let ink = if burst.color == DANGER { WHITE } else { INK };
            paint.fill(pill, 14.0, burst.color.with_alpha(opacity));
            paint.label(words, pill, Text::new(size).color(ink.with_alpha(opacity)).centred());
        }
    }
}

/// These are read from the world, so a rollback or a resumed game shows them right.
fn draw_attacks(diorama: &mut Diorama, Moment { world, board, blend, .. }: Moment) {
    for (unit, &Place(from), activity) in &mut world.ecs.query::<(&Unit, &Place, &Activity)>() {
        let Activity::Acting { deed, ticks } = activity else { continue };
        // In real time a shot is an entity of its own.
        let is_its_own = world.count::<Contest>() > 0 && unit.class != Class::Tank;
        if is_its_own || !matches!(deed.action, Action::Attack(_)) {
            continue;
        }
        let flying = f32::from(*ticks) + blend - f32::from(WIND_UP_TICKS);
        let progress = flying / f32::from(impact_tick(deed) - WIND_UP_TICKS);
        let (path, length) = (marks::flight(board, from, deed), f32::from(deed.distance));
        let (color, tip) = (team_color(unit.team), progress.min(1.0) * length);
        match unit.class {
            _ if progress < 0.0 => {}
            Class::Wizard => {
                let width = (1.0 - (progress - 1.0).max(0.0) * length / 3.5).max(0.0);
                for (radius, color) in
                    [(0.16, mix(color, WHITE, 0.3).with_alpha(0.3)), (0.075, WHITE)]
                {
                    for bead in 4..(tip * 14.0) as u16 {
                        let at = Footing::on_path(&path, f32::from(bead) / 14.0);
                        diorama.spark(at.point, radius * width, color);
                    }
                }
            }
            Class::Rogue if progress < 1.0 => draw_arrow(diorama, &path, tip, color),
            Class::Dragon if progress < 1.3 => {
                for bead in 2..(tip * 5.0) as u16 {
                    let (along, flicker) =
                        (f32::from(bead) / 5.0, (f32::from(bead) * 2.4 + flying).sin());
                    let flame = mix(DANGER, GOLD, 0.5 + 0.5 * flicker).with_alpha(0.7);
                    let radius = (0.27 + 0.07 * flicker) * ((1.3 - progress) / 0.3).min(1.0);
                    diorama.spark(Footing::on_path(&path, along).point, radius, flame);
                }
            }
            Class::Tank => draw_slash(diorama, path[0], path[1], flying / 14.0),
            _ => {}
        }
    }
}

/// The shots of real time. Each is over the middle of its tile halfway through its time there.
fn draw_flights(diorama: &mut Diorama, Moment { world, board, blend, .. }: Moment) {
    for Flight { shooter, shot, ticks, .. } in &mut world.ecs.query::<&Flight>() {
        let (Heading { tile, dir }, shooter) = (shot.at, board.piece(*shooter).unit);
        let [behind, ahead] = [dir.reversed(), dir].map(|way| board.grid.step(tile, way).tile);
        let height = 0.42 + f32::from(shot.is_high) * CUBE_HEIGHT;
        let path = [behind, tile, ahead].map(|it| Footing::ground(board.grid, it).raised(height));
        let tip = 0.5 + (f32::from(*ticks) - 1.0 + blend).max(0.0) / f32::from(TICKS_PER_TILE);
        let color = team_color(shooter.team);
        match shooter.class {
            Class::Rogue => draw_arrow(diorama, &path, tip, color),
            Class::Wizard | Class::Dragon => {
                for puff in (0..6).map(|puff| puff as f32) {
                    let at = Footing::on_path(&path, (tip - puff * 0.1).max(0.0));
                    diorama.spark(at.point, 0.24 - 0.03 * puff, color.with_alpha(0.55));
                }
                diorama.spark(Footing::on_path(&path, tip).point, 0.14, WHITE);
            }
            Class::Tank | Class::Healer => {}
        }
    }
}

fn draw_arrow(diorama: &mut Diorama, path: &[Footing], tip: f32, color: Color) {
    let [tail, head] = [(tip - 0.1).max(0.0), tip + 0.01].map(|it| Footing::on_path(path, it));
    let heading = space::upright(head.up, head.point - tail.point);
    diorama.put(diorama.arrow, Instance::at(head.point).rotated(heading).sized(1.5).colored(color));
    for puff in 2..9 {
        let at = Footing::on_path(path, (tip - puff as f32 * 0.16).max(0.0));
        diorama.spark(at.point, 0.3 / puff as f32 * 0.5, WHITE.with_alpha(0.6));
    }
}

/// A crescent that sweeps across the target.
fn draw_slash(diorama: &mut Diorama, from: Footing, target: Footing, progress: f32) {
    let facing = space::upright(target.up, target.point - from.point) * Quat::from_rotation_z(0.6);
    for bead in (0..28).map(|bead| bead as f32 / 27.0).filter(|&along| along < progress * 2.5) {
        let sweep = Quat::from_rotation_y(2.6 * bead - 1.3) * Vec3::Z * 0.85 - Vec3::Z * 0.3;
        let width = 0.55 * bead * (1.0 - bead) * (1.3 - progress).max(0.0);
        diorama.spark(target.raised(0.45).point + facing * sweep, width, mix(GOLD, WHITE, bead));
    }
}
