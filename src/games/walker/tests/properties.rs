//! What holds on every size, face and direction.

use proptest::prelude::*;

use super::*;
use crate::games::walker::rules::actions::{self, Effect};
use crate::games::walker::rules::aiming;
use crate::games::walker::rules::components::{Cube, Stats};
use crate::games::walker::rules::grid::{Grid, Heading, MAX_SIZE, MIN_SIZE};
use crate::games::walker::rules::orders::{self, Plan};
use crate::games::walker::rules::reach::Reach;

fn every_heading() -> impl Iterator<Item = (&'static Grid, Tile, Dir)> {
    let grids = (MIN_SIZE..=MAX_SIZE).map(Grid::of_size);
    grids.flat_map(|grid| grid.tiles().flat_map(move |tile| Dir::ALL.map(|dir| (grid, tile, dir))))
}

#[test]
fn a_step_goes_to_a_tile_that_touches_and_its_reverse_returns_home() {
    for (grid, tile, dir) in every_heading() {
        let there = grid.step(tile, dir);
        let gaps = [0, 1, 2].map(|axis| grid.centre(tile)[axis] - grid.centre(there.tile)[axis]);
        assert_eq!(gaps.map(i32::abs).iter().sum::<i32>(), 2);
        let home = Heading { tile, dir: dir.reversed() };
        assert_eq!(grid.step(there.tile, there.dir.reversed()), home);
    }
}

#[test]
fn four_times_the_size_in_straight_steps_circles_the_cube() {
    for (grid, tile, dir) in every_heading() {
        let lap = grid.row(tile, dir).take(100).position(|at| at == Heading { tile, dir });
        assert_eq!(lap, Some(4 * usize::from(grid.size) - 1));
    }
}

#[test]
fn coordinates_grow_along_the_documented_axes() {
    let centres = Face::ALL.map(|face| Grid::of_size(5).centre(Grid::of_size(5).tile(face, 1, 2)));
    assert_eq!(centres, [[2, 4, 5], [-2, 4, -5], [5, 4, -2], [-5, 4, 2], [2, 5, -4], [2, -5, 4]]);
    assert_eq!(
        [2, 3, 4, 7].map(|size| Grid::of_size(size).span()),
        [0..=1, -1..=1, -1..=2, -3..=3]
    );
}

/// Four a side, both merchants, items, and cubes on a fifth of the tiles.
fn jumble(size: u8, rng: &mut fastrand::Rng) -> Battle {
    Battle::start(&jumbled(size, rng, false))
}

/// With `announces` it has goals, a boss and reinforcements too.
fn jumbled(size: u8, rng: &mut fastrand::Rng, announces: bool) -> Setup {
    let grid = Grid::of_size(size);
    let spot = |tile| {
        let [u, v] = grid.coordinates(tile);
        with(at(u, v), "face", grid.face(tile).to_string())
    };
    let mut spots: Vec<_> = grid.tiles().map(spot).collect();
    rng.shuffle(&mut spots);
    let cubes = spots.split_off(spots.len() * 4 / 5);
    let team = |spots: &[Value]| -> Vec<Value> {
        let cast = ["HEDGEY_WIZARD", "ROGUE_PIG", "APE_TANK", "MEDICAT"];
        spots.iter().zip(cast).map(|(spot, it)| with(spot.clone(), "meshType", it)).collect()
    };
    let mut level = json!({
        "cubeSize": size, "blueTeam": team(&spots[..4]), "redTeam": team(&spots[4..8]),
        "merchant": spots[8], "naiMerchant": spots[9], "buildingCubes": cubes,
        "scatter": size * 2, "coins": 12,
    });
    if announces {
        let late = |round: usize| with(team(&spots[9 + round..])[0].clone(), "round", round);
        level["redTeam"][0]["meshType"] = "CUBE_DRAGON".into();
        level = with(with(level, "announces", true), "lairs", &spots[13..18]);
        level =
            with(with(level, "reinforcements", [1, 2, 3].map(late).to_vec()), "merchantHP", 150);
        level = with(level, "goal", json!({ "type": "protect", "rounds": 6 }));
        let fetch = with(spots[18].clone(), "type", "fetch");
        level = with(level, "sideGoals", json!([fetch, { "type": "redirect", "count": 2 }]));
    }
    Setup { seed: rng.u64(..), ..setup_of(&level) }
}

fn hops(battle: &Battle, walker: u8) -> Vec<Tile> {
    let hops = battle.events.iter().filter_map(|event| match *event {
        Event::Hopped { unit, to, .. } if unit == walker => Some(to),
        _ => None,
    });
    hops.collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..Default::default() })]

    /// The previews and the CPU both rest on `check` and `apply_plan`.
    #[test]
    fn a_plan_applied_to_the_board_gives_what_the_systems_do(size in MIN_SIZE..=MAX_SIZE, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut battle = jumble(size, &mut rng);
        let tiles = battle.rules.grid.tiles().count() as u16;
        for count in 1..400 {
            let (mut board, order) = (battle.board(), random_order(&mut rng, 8, tiles + 1));
            let plan = orders::check(&board, board.turn, order);
            prop_assert_eq!(battle.order(order).err(), plan.clone().err());
            if battle.turn().phase != Phase::Battle {
                break;
            }
            plan.iter().for_each(|plan| board.apply_plan(plan));
            prop_assert_eq!(&battle.board(), &board);
            if let Ok(Plan::Walk(walks)) = plan {
                for walk in walks {
                    prop_assert_eq!(hops(&battle, walk.unit), walk.route);
                }
            }
            if count % 40 == 0 {
                battle.end_turns(1);
                board.pass_turn();
                prop_assert_eq!((battle.board().turn, battle.board().pieces), (board.turn, board.pieces));
            }
        }
    }

    /// Each previewed order, each announced attack and the end of each round.
    #[test]
    fn what_is_announced_is_what_then_happens(size in MIN_SIZE..=MAX_SIZE, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut battle = Battle::start(&jumbled(size, &mut rng, true));
        let tiles = battle.rules.grid.tiles().count() as u16;
        while !battle.sim.is_finished() {
            for _ in 0..60 {
                let (mut board, order) = (battle.board(), random_order(&mut rng, 11, tiles));
                let Ok(plan) = orders::check(&board, board.turn, order) else { continue };
                board.apply_plan(&plan);
                battle.order(order).unwrap();
                prop_assert_eq!(&battle.board(), &board);
            }
            let (is_due, (strikes, end)) = (battle.board().strikes_are_due(), battle.board().forecast());
            battle.end_turns(1);
            if is_due {
                prop_assert_eq!(battle.landed(), Vec::from_iter(strikes.iter().map(|it| it.deed)));
                prop_assert_eq!(battle.board(), end);
            }
        }
        prop_assert_eq!(battle.sim.standing().winner, battle.board().winner().map(Team::seat));
    }

    #[test]
    fn in_real_time_nothing_shares_a_tile_and_health_stays_in_range(size in MIN_SIZE..=4, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let setup = Setup { players: vec![Player::default(); 4], ..jumbled(size, &mut rng, false) };
        let mut battle = Battle::start(&in_real_time(setup));
        for _ in 0..1500 {
            for pad in &mut battle.pads[..4] {
                (0..3).for_each(|_| monkey(battle.sim.world(), pad, &mut rng));
            }
            battle.tick();
            let (board, mut units) = (battle.board(), battle.sim.world().ecs.query::<(&Unit, &Stats, &Place)>());
            let mut taken = Vec::from_iter(board.merchants.iter().flatten().map(|it| it.0));
            prop_assert!(taken.iter().all(|&tile| !board.cell(tile).has_cube));
            for (unit, stats, &Place(tile)) in units.iter().filter(|(_, stats, _)| stats.hp > 0) {
                prop_assert!(stats.hp <= stats.max_hp && !taken.contains(&tile));
                prop_assert!(unit.class.climbs() || !board.cell(tile).has_cube);
                taken.push(tile);
            }
            let cubes = board.grid.tiles().filter(|&tile| board.cell(tile).has_cube).count();
            prop_assert_eq!(cubes as u32, battle.sim.world().count::<Cube>());
        }
        prop_assert!(!battle.landed().is_empty());
    }

    #[test]
    fn the_range_shown_is_the_tiles_that_a_move_is_obeyed_for(size in MIN_SIZE..=MAX_SIZE, seed: u64, unit in 0..4_u8) {
        let mut battle = jumble(size, &mut fastrand::Rng::with_seed(seed));
        let (board, start) = (battle.board(), battle.sim.snapshot());
        let (piece, range) = (board.piece(unit), Reach::of(&board, board.piece(unit)));
        for to in board.grid.tiles().filter(|&tile| tile != piece.tile) {
            battle.sim.restore(&start);
            battle.pads = Seat::ALL.map(Pad::new);
            let outcome = battle.order(Order::Move { unit, to }).ok();
            let spent = piece.allowance.steps - battle.piece(unit).allowance.steps;
            let arrival = outcome.map(|()| (battle.piece(unit).tile, u16::from(spent)));
            prop_assert_eq!(arrival, range.cost(to).map(|cost| (to, cost)));
        }
    }

    #[test]
    fn lines_and_threats_agree_with_trying_every_shot(size in MIN_SIZE..=MAX_SIZE, seed: u64, unit in 0..3_u8) {
        let board = jumble(size, &mut fastrand::Rng::with_seed(seed)).board();
        let (piece, lifted) = (board.piece(unit), board.without(unit));
        let (range, threats) = (Reach::of(&board, piece), aiming::threats(&board, Team::Blue, Some(unit)));
        for enemy in board.team(Team::Red) {
            let hits = |&(tile, dir): &(Tile, Dir)| {
                let deed = actions::resolve(&lifted, &Piece { tile, ..*piece }, Action::Attack(dir));
                deed.is_ok_and(|it| it.target == enemy.tile && matches!(it.effect, Effect::Damage { .. }))
            };
            let shots = range.tiles().iter().flat_map(|&tile| Dir::ALL.map(|dir| (tile, dir)));
            let (tried, mut listed): (Vec<_>, _) = (shots.filter(hits).collect(), Vec::new());
            aiming::lines_to(&board, piece, enemy.tile, |tile, dir| listed.push((tile, dir)));
            listed.retain(|&(tile, _)| range.cost(tile).is_some());
            prop_assert!(listed.len() == tried.len() && listed.iter().all(hits));
            prop_assert_eq!(threats[enemy.tile.index()] > 0, !tried.is_empty());
        }
    }

    #[test]
    fn undo_only_ever_returns_to_a_board_that_there_has_been(size in MIN_SIZE..=MAX_SIZE, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut battle = jumble(size, &mut rng);
        let mut past = vec![battle.board()];
        for _ in 0..40 {
            let unit = rng.u8(..4);
            let to = battle.rules.grid.step(battle.piece(unit).tile, Dir::ALL[rng.usize(..4)]).tile;
            _ = battle.order(Order::Move { unit, to });
            if rng.u8(..4) == 0 && battle.undo().is_ok() {
                prop_assert!(past.contains(&battle.board()));
            }
            past.push(battle.board());
        }
    }
}
