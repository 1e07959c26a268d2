//! Each character's figures, each class's abilities, and items and shops.

use super::*;
use crate::games::walker::rules::cast::Class;

const SHOOT: Action = Action::Attack(Dir::PlusU);

fn cubes(spots: &[Value]) -> Value {
    json!({ "buildingCubes": spots })
}

/// The damage that blue's first unit, at the left edge, does to a tank `distance` tiles away.
fn damage_at(character: &str, distance: i32, others: &[Value], rest: Value) -> u16 {
    let blue = [&[unit(character, -3, 0)], others].concat();
    let mut battle = Battle::between(&blue, &[unit("APE_TANK", distance - 3, 0)], rest);
    _ = battle.act(0, SHOOT);
    assert!(battle.board().team(Team::Blue).all(|ally| ally.stats.wounds() == 0));
    battle.piece(blue.len() as u8).stats.wounds()
}

#[test]
fn each_character_has_its_class_health_attack_and_range() {
    for (character, class, hp, attack, range) in [
        ("HEDGEY_WIZARD", Class::Wizard, 60, 30, 7),
        ("MOUSE_WIZARD", Class::Wizard, 70, 25, 7),
        ("ROGUE_PIG", Class::Rogue, 90, 20, 9),
        ("RIZARD_ROGUE", Class::Rogue, 90, 20, 9),
        ("BOARBARIAN", Class::Tank, 120, 35, 12),
        ("APE_TANK", Class::Tank, 120, 35, 12),
        ("MEDICAT", Class::Healer, 80, 15, 12),
    ] {
        let mut battle = Battle::between(&[unit(character, 0, 0)], &[bystander()], json!({}));
        let Piece { unit, stats, tile, .. } = battle.piece(0);
        assert_eq!((unit.class, stats.hp, stats.attack), (class, hp, attack), "{character}");
        let row: Vec<_> = battle.rules.grid.row(tile, Dir::PlusV).take(range + 1).collect();
        let mut go = |steps: usize| battle.order(Order::Move { unit: 0, to: row[steps - 1].tile });
        assert_eq!((go(range + 1), go(range)), (Err(Refusal::OutOfSteps), Ok(())), "{character}");
    }
}

#[test]
fn each_class_has_its_own_abilities_and_no_others() {
    // Walk on a cube, push, attack at a distance, attack a neighbour, create, heal.
    for (character, expected) in [
        ("HEDGEY_WIZARD", [false, false, true, true, true, false]),
        ("ROGUE_PIG", [true, false, true, true, false, false]),
        ("BOARBARIAN", [false, true, false, true, false, false]),
        ("MEDICAT", [false, false, false, false, false, true]),
    ] {
        let fresh = || {
            let blue = [unit(character, 0, 0), unit("APE_TANK", 0, -1)];
            let red = [unit("APE_TANK", 1, 0), unit("APE_TANK", 0, -2)];
            let mut battle = Battle::between(&blue, &red, cubes(&[at(-1, 0)]));
            battle.end_turns(1);
            battle.act(3, Action::Attack(Dir::PlusV)).unwrap();
            battle.end_turns(1);
            battle
        };
        let can = [
            fresh().go(0, -1, 0).is_ok(),
            fresh().act(0, Action::Push(Dir::MinusU)).is_ok(),
            damage_at(character, 2, &[], json!({})) > 0,
            fresh().act(0, SHOOT).is_ok(),
            fresh().act(0, Action::Create(fresh().tile(0, 1))).is_ok(),
            fresh().act(0, Action::Heal(Dir::MinusV)).is_ok(),
        ];
        assert_eq!(can, expected, "{character}");
    }
}

#[test]
fn a_beam_reaches_five_tiles_an_arrow_six_and_a_blow_one() {
    let damage = |character, distance| damage_at(character, distance, &[], json!({}));
    assert_eq!([5, 6].map(|distance| damage("HEDGEY_WIZARD", distance)), [30, 0]);
    assert_eq!([1, 2].map(|distance| damage("BOARBARIAN", distance)), [35, 0]);
    assert_eq!(damage("ROGUE_PIG", 6), 20);
    // Six and seven tiles on, round the edge.
    for (u, expected) in [(-1, 20), (0, 0)] {
        let target = with(unit("APE_TANK", u, 2), "face", "+X");
        let mut battle = Battle::between(&[unit("ROGUE_PIG", 0, 2)], &[target], json!({}));
        battle.act(0, SHOOT).unwrap();
        assert_eq!(battle.piece(1).stats.wounds(), expected);
    }
}

#[test]
fn allies_merchants_and_cubes_block_shots() {
    for shooter in ["HEDGEY_WIZARD", "ROGUE_PIG"] {
        assert_eq!(damage_at(shooter, 4, &[unit("MEDICAT", -1, 0)], json!({})), 0);
        assert_eq!(damage_at(shooter, 4, &[], json!({ "merchant": at(-1, 0) })), 0);
        assert_eq!(damage_at(shooter, 4, &[], cubes(&[at(-1, 0)])), 0);
    }
    assert_eq!(damage_at("ROGUE_PIG", 4, &[], cubes(&[at(-3, 0), at(-1, 0)])), 20);
}

#[test]
fn a_beam_breaks_an_empty_cube_but_hits_the_rogue_on_a_full_one() {
    let blue = [unit("HEDGEY_WIZARD", 0, 0), unit("MOUSE_WIZARD", 0, 1), unit("ROGUE_PIG", 0, 2)];
    let walls = cubes(&[at(2, 0), at(2, 1), at(2, 2), at(3, 0)]);
    let mut battle = Battle::between(&blue, &[unit("RIZARD_ROGUE", 2, 1)], walls);
    (0..3).for_each(|shooter| battle.act(shooter, SHOOT).unwrap());
    assert_eq!([0, 1, 2].map(|v| battle.has_cube(2, v)), [false, true, true]);
    assert!(battle.has_cube(3, 0));
    assert_eq!(battle.piece(3).stats.hp, 65);
}

#[test]
fn a_rogue_crosses_cubes_at_no_extra_cost_and_others_go_round() {
    for (character, steps) in [("ROGUE_PIG", 2), ("BOARBARIAN", 4)] {
        let mut battle =
            Battle::between(&[unit(character, 0, 0)], &[bystander()], cubes(&[at(1, 0)]));
        battle.go(0, 2, 0).unwrap();
        assert_eq!(battle.piece(0).stats.range - battle.piece(0).allowance.steps, steps);
    }
}

#[test]
fn a_tank_pushes_an_empty_cube_onto_a_free_tile_even_over_an_edge() {
    let walls = cubes(&[at(3, 0), at(2, 1), at(2, 2), at(1, 0)]);
    let mut battle =
        Battle::between(&[unit("BOARBARIAN", 2, 0)], &[unit("ROGUE_PIG", 1, 0)], walls);
    assert_eq!(battle.act(0, Action::Push(Dir::PlusV)), Err(Refusal::NoRoomBehind));
    assert_eq!(battle.act(0, Action::Push(Dir::MinusU)), Err(Refusal::NoEmptyCube));
    battle.act(0, Action::Push(Dir::PlusU)).unwrap();
    assert!(!battle.has_cube(3, 0));
    assert!(battle.board().cell(battle.rules.grid.tile(Face::Right, -3, 0)).has_cube);
}

#[test]
fn a_wizard_creates_a_cube_on_a_free_tile_within_two_steps() {
    let coin = json!({ "items": [with(at(0, 1), "type", "coin")] });
    let mut battle = Battle::between(&[unit("MOUSE_WIZARD", 0, 0)], &[bystander()], coin);
    for (u, v) in [(2, 1), (0, 0), (0, 1)] {
        assert_eq!(battle.act(0, Action::Create(battle.tile(u, v))), Err(Refusal::NoSite));
    }
    battle.act(0, Action::Create(battle.tile(1, 1))).unwrap();
    assert!(battle.has_cube(1, 1));
}

/// Blue's first unit has lost 70 health, and it is blue's turn.
fn after_a_beating(blue: &[Value], rest: Value) -> Battle {
    let bully = with(unit("APE_TANK", -1, 0), "attackPower", 70);
    let mut battle = Battle::between(blue, &[bully], rest);
    battle.end_turns(1);
    battle.act(blue.len() as u8, SHOOT).unwrap();
    battle.end_turns(1);
    battle
}

#[test]
fn a_healer_restores_twice_its_attack_up_to_full_health() {
    let mut battle = after_a_beating(&[unit("BOARBARIAN", 0, 0), unit("MEDICAT", 0, 1)], json!({}));
    for hp in [80, 110, 120] {
        battle.act(1, Action::Heal(Dir::MinusV)).unwrap();
        assert_eq!(battle.piece(0).stats.hp, hp);
        battle.end_turns(2);
    }
    assert_eq!(battle.act(1, Action::Heal(Dir::MinusV)), Err(Refusal::Unhurt));
    battle.go(1, -1, 1).unwrap();
    assert_eq!(battle.act(1, Action::Heal(Dir::MinusV)), Err(Refusal::NoAlly));
}

#[test]
fn items_are_picked_up_in_passing() {
    let items = [(1, "coin"), (2, "potion"), (3, "book")].map(|(v, it)| with(at(0, v), "type", it));
    let mut battle = after_a_beating(&[unit("BOARBARIAN", 0, 0)], json!({ "items": items }));
    battle.go(0, 0, 3).unwrap();
    battle.go(0, 0, 0).unwrap();
    let stats = battle.piece(0).stats;
    assert_eq!((battle.board().coins, stats.hp, stats.attack), ([1, 0], 80, 40));
}

#[test]
fn merchants_sell_their_own_goods_to_a_neighbour_with_the_coins() {
    let stalls = json!({ "merchant": at(1, 0), "naiMerchant": at(3, 2), "coins": 23 });
    let mut battle = Battle::between(&[unit("BOARBARIAN", 0, 0)], &[bystander()], stalls);
    let buy = |battle: &mut Battle, ware| battle.order(Order::Buy { unit: 0, ware });
    assert_eq!(buy(&mut battle, Ware::Tome), Err(Refusal::NoMerchant));
    assert_eq!(buy(&mut battle, Ware::Potion), Err(Refusal::Unhurt));
    (0..3).for_each(|_| buy(&mut battle, Ware::Book).unwrap());
    assert_eq!(buy(&mut battle, Ware::Book), Err(Refusal::SoldOut));
    battle.go(0, 2, 2).unwrap();
    [Ware::Boots, Ware::Elixir, Ware::Tome]
        .into_iter()
        .for_each(|it| buy(&mut battle, it).unwrap());
    let Piece { stats, allowance, .. } = battle.piece(0);
    assert_eq!((stats.hp, stats.max_hp, stats.attack, stats.range), (160, 160, 65, 15));
    assert_eq!((allowance.steps, allowance.has_action, battle.board().coins), (11, true, [1, 23]));

    let stall = json!({ "merchant": at(1, 0), "coins": 2 });
    let mut poor = Battle::between(&[unit("BOARBARIAN", 0, 0)], &[bystander()], stall);
    assert_eq!(buy(&mut poor, Ware::Book), Err(Refusal::TooDear));
}
