//! The built-in levels, and what a faulty one is told.

use super::*;
use crate::games::walker::campaign::LEVELS;
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::level::Level;

fn sound() -> Value {
    json!({ "cubeSize": 3, "blueTeam": [unit("MEDICAT", 0, 0)], "redTeam": [unit("ROGUE_PIG", 1, 1)] })
}

#[test]
fn a_fault_is_named_with_its_field() {
    let medic = |key, value: Value| json!([with(unit("MEDICAT", 0, 0), key, value)]);
    for (key, value, expected) in [
        ("cubeSize", json!(8), "cubeSize: 8 is outside 2 to 7"),
        ("cubeSize", json!(-1), "cubeSize: -1 is outside 2 to 7"),
        ("redTeam", json!([]), "redTeam: the team is empty"),
        ("redTeam", json!(vec![bystander(); 13]), "redTeam: the number of units: 13 is outside"),
        ("blueTeam", medic("face", json!("+W")), "blueTeam[0].face: \"+W\" is not one of +Z"),
        (
            "blueTeam",
            medic("meshType", json!("DOG")),
            "blueTeam[0].meshType: \"DOG\" is not one of HEDGEY_WIZARD",
        ),
        ("blueTeam", medic("v", json!(2)), "blueTeam[0].v: 2 is off the cube"),
        ("blueTeam", medic("maxHP", json!(0)), "blueTeam[0].maxHP: 0 is outside 1 to 9999"),
        ("merchant", at(1, 1), "merchant: the tile +Z (1, 1) is already taken by redTeam[0]"),
        ("buildingCubes", json!([at(0, 0)]), "buildingCubes[0]: the tile +Z (0, 0) is already"),
        ("buildingCubes", json!([at(1, 1), at(1, 1)]), "buildingCubes[1]: the tile +Z (1, 1)"),
        ("items", json!([with(at(0, 1), "type", "gem")]), "items[0].type: \"gem\" is not one of"),
    ] {
        let error = Level::parse(&with(sound(), key, value).to_string()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_level_can_change_a_characters_class_and_figures() {
    let odd = with(with(unit("MEDICAT", 0, 0), "unitClass", "TANK"), "maxHP", 5);
    let battle = Battle::between(&[with(odd, "attackPower", 99)], &[bystander()], json!({}));
    let Piece { unit, stats, .. } = battle.piece(0);
    assert_eq!((unit.class, stats.max_hp, stats.attack), (Class::Tank, 5, 99));
}

#[test]
fn the_seed_scatters_items_on_free_tiles() {
    let items = |seed, count| {
        let setup = Setup { seed, ..setup_of(&with(sound(), "scatter", count)) };
        let board = Battle::start(&setup).board();
        let cells = board.grid.tiles().map(|tile| (tile, board.cell(tile)));
        cells.filter(|(_, cell)| cell.item.is_some() && cell.is_vacant()).collect::<Vec<_>>()
    };
    assert_eq!(items(1, 40).len(), 40);
    assert_eq!(items(1, 5), items(1, 5));
    assert_ne!(items(1, 5), items(2, 5));
}

#[test]
fn the_campaign_grows_to_size_seven_and_the_versus_maps_follow() {
    let count = GAME.built_in_levels().count();
    let levels: Vec<_> = (0..count).map(|it| Battle::start(&built_in(it, 0)).rules.level).collect();
    let (campaign, maps) = levels.split_at(LEVELS as usize);
    let sizes: Vec<_> = campaign.iter().map(|level| level.grid().size).collect();
    assert_eq!(sizes, [2, 3, 4, 5, 6, 7, 7, 7, 7, 7, 7, 7]);
    assert!(campaign.iter().all(|it| !it.versus && !it.dialogs.is_empty() && !it.hint.is_empty()));
    assert!(maps.iter().all(|map| map.versus));
    assert_eq!(
        maps.iter().map(|map| &map.name).collect::<Vec<_>>(),
        Vec::from_iter(GAME.modes.iter().map(|map| map.name))
    );
}
