//! Two tabs on one storage, and storage that fails.

use super::*;

#[test]
fn an_older_tab_overwrites_no_newer_battle() {
    let mut newer = Tab::new();
    newer.solo(WALKER).win().choose(Choice::Next).play(1);
    let mut older = Tab::open(&newer.storage);
    older.solo(WALKER);
    let further = newer.play(4).position();
    older.play(1).reload();
    assert_eq!(older.solo(WALKER).position(), further);
}

#[test]
fn a_win_in_one_tab_shows_in_the_other_and_leaves_its_position() {
    let mut first = Tab::new();
    let mut second = Tab::open(&first.storage);
    first.solo(CAKE).play(1);
    second.solo(CAKE).win();
    first.wait();
    assert_eq!(first.profile().campaign.wins(), 1);
    second.reload();
    assert_eq!(second.solo(CAKE).choose(Choice::Level(0)).position(), (0, 1));
}

#[test]
fn a_rename_in_one_tab_holds_for_a_win_in_the_other() {
    let mut first = Tab::new();
    first.rename("Old").solo(CAKE).share("board.example");
    Tab::open(&first.storage).rename("New");
    first.wait();
    first.win().wait();
    assert_eq!(first.sent.borrow()[0].1["submit"]["name"], "New");
    first.reload();
    assert_eq!(first.people(), people(&[("New", 1)]));
}

#[test]
fn two_tabs_that_start_on_a_full_disk_still_make_one_player() {
    let storage = MemoryStorage::default();
    storage.contents().writes_left = Some(0);
    let mut tabs = [0, 1].map(|_| Tab::open(&storage));
    tabs[0].solo(CAKE).win();
    tabs[1].solo(WALKER).win();
    storage.contents().writes_left = None;
    tabs.iter_mut().for_each(Tab::wait);
    assert_eq!(Tab::open(&storage).people(), people(&[("", 2)]));
}

#[test]
fn any_missing_file_is_restored_with_a_notice() {
    let mut tab = Tab::new();
    tab.rename("Zoë").solo(CAKE).win();
    for name in ["cake-progress.json", "players.json"] {
        tab.storage.remove(name);
        tab.reload();
        assert_eq!(tab.notices(), [format!("{name} was missing. The last good copy is used.")]);
        assert_eq!(tab.people(), people(&[("Zoë", 1)]));
    }
}

#[test]
fn progress_outlives_the_loss_of_the_list_of_players() {
    let mut tab = Tab::new();
    tab.rename("Zoë").solo(CAKE).win();
    tab.storage.contents().files.retain(|name, _| !name.starts_with("players"));
    tab.reload();
    assert_eq!(tab.people(), people(&[("", 1)]));
}

#[test]
fn a_win_that_cannot_be_written_does_not_cost_the_position_before_it() {
    let mut tab = Tab::new();
    tab.solo(CAKE).play(2);
    tab.storage.contents().writes_left = Some(0);
    tab.win();
    assert_eq!(Tab::open(&tab.storage.copy()).solo(CAKE).position(), (0, 2));
    tab.storage.contents().writes_left = None;
    tab.wait();
    assert_eq!(Tab::open(&tab.storage).solo(CAKE).position(), (1, 0));
}
