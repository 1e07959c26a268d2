//! Profiles, and carrying them between devices.

use super::*;

fn export_of(name: &str, cake_level: u32) -> Vec<u8> {
    let mut tab = Tab::new();
    tab.rename(name).solo(CAKE).choose(Choice::Level(cake_level)).win();
    tab.progress.export().unwrap()
}

#[test]
fn each_player_has_their_own_progress_and_is_remembered() {
    let mut tab = Tab::new();
    tab.rename("Zoë").solo(CAKE).win().choose(Choice::Next).play(1).enter(None);
    let zoe = tab.progress.me().id.clone();
    tab.progress.add_player("Max");
    assert_eq!(tab.solo(CAKE).position(), (0, 0));
    tab.reload();
    assert_eq!(
        (tab.progress.me().name(), tab.people()),
        ("Max".to_owned(), people(&[("Zoë", 1), ("Max", 0)]))
    );
    tab.progress.switch_player(&zoe);
    assert_eq!(tab.solo(CAKE).position(), (1, 1));
}

#[test]
fn a_rename_makes_no_second_player_on_the_overall_board() {
    let mut tab = Tab::new();
    tab.rename("Old").solo(CAKE).win().rename("New").choose(Choice::Again).win();
    let leaders = cake::progress::leaders(tab.profile(), (0..120).map(Origin::Campaign));
    assert_eq!(Vec::from_iter(leaders.into_iter().map(|it| it.name)), ["New"]);
}

#[test]
fn an_import_makes_one_person_unless_both_sides_have_different_names() {
    for (ours, theirs, expected) in [
        ("", "Zoë", &[("Zoë", 2)][..]),
        ("Zoë", "", &[("Zoë", 2)]),
        ("", "", &[("", 2)]),
        ("zoë", "Zoë", &[("zoë", 2)]),
        ("Max", "Zoë", &[("Max", 1), ("Zoë", 1)]),
    ] {
        let (mut tab, file) = (Tab::new(), export_of(theirs, 1));
        tab.rename(ours).solo(CAKE).win().import(&file);
        assert_eq!(tab.people(), people(expected), "{ours:?} and {theirs:?}");
        tab.rename("Renamed").import(&file);
        assert_eq!(tab.people().len(), expected.len(), "{ours:?} and {theirs:?}, again");
    }
}

#[test]
fn an_import_keeps_both_unfinished_games_and_goes_on_with_ours_unless_asked() {
    let [mut ours, mut theirs] = [1, 2].map(|moves| {
        let mut tab = Tab::new();
        tab.solo(CAKE).choose(Choice::Level(5)).play(moves);
        tab
    });
    let file = theirs.progress.export().unwrap();
    assert_eq!((ours.import(&file).left_out.len(), ours.solo(CAKE).position()), (1, (5, 1)));
    assert!(ours.progress.import(&file, true).unwrap().left_out.is_empty());
    assert_eq!(ours.solo(CAKE).position(), (5, 2));

    // A copy that has been played on replaces the one that it came from.
    assert!(ours.import(&theirs.play(1).progress.export().unwrap()).left_out.is_empty());
    assert_eq!(ours.solo(CAKE).position(), (5, 3));
    assert_eq!(ours.win().choose(Choice::Level(5)).position(), (5, 1));
}

#[test]
fn two_players_can_be_made_one_and_a_removed_one_stays_away() {
    let mut tab = Tab::new();
    tab.rename("Zoë").solo(CAKE).win().import(&export_of("Zoe", 1));
    tab.import(&export_of("Max", 2));
    let ids = Vec::from_iter(tab.progress.people().map(|(person, _)| person.id.clone()));
    tab.progress.join_player(&ids[1]);
    tab.progress.remove_player(&ids[2]);
    tab.frame();
    tab.reload();
    assert_eq!(tab.people(), people(&[("Zoë", 2)]));
}
