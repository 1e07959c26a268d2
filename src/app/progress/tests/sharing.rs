//! What goes to which server.

use serde_json::{Value, json};

use super::*;
use crate::games::Delivery;

const BOARD: &str = "board.example";

/// The kind of each question since the last call, and its name if it has one.
fn questions(tab: &mut Tab) -> Vec<String> {
    tab.wait();
    let describe = |(_, question): (String, Value)| {
        let (kind, fields) = question.as_object().unwrap().iter().next().unwrap();
        format!("{kind} {}", fields["name"].as_str().unwrap_or_default()).trim().to_owned()
    };
    tab.sent.take().into_iter().map(describe).collect()
}

fn list(tab: &mut Tab) -> (String, Value) {
    tab.choose(Choice::Sharing(SharingChoice::List("cake/level-1".to_owned())));
    let (server, mut question) = tab.sent.borrow_mut().pop().unwrap();
    (server, question["list"]["key"].take())
}

#[test]
fn nothing_is_sent_unless_the_player_shares() {
    let mut tab = Tab::new();
    tab.progress.change_settings(|settings| settings.server = BOARD.to_owned());
    assert_eq!(tab.solo(CAKE).win().profile().sharing.win, Some(Delivery::Private));
    assert!(questions(&mut tab).is_empty());
    assert_eq!(list(&mut tab).1, "");
    assert_eq!(questions(tab.share(BOARD)), ["submit Player 1", "list"]);
    assert!(matches!(tab.profile().sharing.win, Some(Delivery::Placed(_))));
}

#[test]
fn joining_a_strangers_room_sends_them_nothing() {
    let mut tab = Tab::new();
    tab.solo(CAKE).share(BOARD);
    tab.progress.change_settings(|settings| settings.server = "stranger.example".to_owned());
    tab.win().wait();
    assert!(list(&mut tab).0.contains(BOARD));
    assert!(matches!(&tab.sent.take()[..], [(server, _)] if server.contains(BOARD)));

    tab.choose(Choice::Sharing(SharingChoice::Browse("stranger.example".to_owned())));
    assert_eq!(list(&mut tab).1, "");
    assert!(questions(tab.choose(Choice::Next).win()).is_empty());
}

#[test]
fn a_rename_and_a_withdrawal_reach_the_server_under_one_key() {
    let mut tab = Tab::new();
    tab.rename("Old").solo(CAKE).share(BOARD).win().wait();
    tab.rename("N").rename("Ne").rename("New").wait();
    tab.choose(Choice::Again).win().wait();
    let asked = tab.try_to(Choice::Sharing(SharingChoice::Withdraw)).expect("it asks first");
    tab.confirm(asked);
    tab.wait();
    let key = |(_, it): &(String, Value)| {
        it.as_object().unwrap().values().next().unwrap()["key"].to_string()
    };
    assert_eq!(std::collections::BTreeSet::from_iter(tab.sent.borrow().iter().map(key)).len(), 1);
    assert_eq!(questions(&mut tab), ["submit Old", "rename New", "submit New", "withdraw"]);
    assert!(!tab.profile().sharing.has_entries && !tab.profile().sharing.is_on);
}

#[test]
fn wins_wait_for_their_server_and_go_when_sharing_is_turned_off() {
    let mut tab = Tab::new();
    tab.solo(CAKE).share("down.example").win().choose(Choice::Again).win().wait();
    assert_eq!(tab.profile().sharing.win, Some(Delivery::Waiting("it is down".to_owned())));
    tab.choose(Choice::Next).win().reload();
    assert_eq!(tab.solo(CAKE).profile().sharing.waiting, 2);
    assert_eq!(tab.choose(Choice::Sharing(SharingChoice::Stop)).profile().sharing.waiting, 0);
}

#[test]
fn the_outbox_keeps_the_best_win_for_each_board_within_its_limit() {
    use crate::app::progress::sharing::{Account, MAX_OUTBOX_BYTES, Win};
    let win = |board: &str, moves| Win { board: board.to_owned(), moves, replay: "x".to_owned() };
    let mut account = Account::default();
    [("a", 9), ("b", 5), ("a", 7), ("a", 8)]
        .into_iter()
        .for_each(|it| account.enqueue(&win(it.0, it.1)));
    account.enqueue(&Win { replay: "x".repeat(MAX_OUTBOX_BYTES), ..win("c", 1) });
    assert_eq!(account.outbox, [win("b", 5), win("a", 7)]);
}

#[test]
fn an_import_brings_the_players_key_but_never_an_agreement() {
    let [mut here, mut there, mut fresh] = [(); 3].map(|()| Tab::new());
    let [old_key, new_key] = [&mut here, &mut there].map(|tab| {
        tab.solo(CAKE).share(BOARD).win().wait();
        tab.sent.take()[0].1["submit"]["key"].clone()
    });
    let file = there.progress.export().unwrap();
    here.import(&file);
    here.wait();
    let former = json!([{ "key": old_key, "name": null }]);
    assert_eq!(
        here.sent.take()[0].1["rename"],
        json!({ "name": "Player 1", "key": new_key, "former": former })
    );

    let mut forged: Value = serde_json::from_slice(&file).unwrap();
    for account in forged["documents"]["sharing"]["players"].as_object_mut().unwrap().values_mut() {
        (account["is_on"], account["has_asked"], account["server"]) =
            (json!(true), json!(true), json!(BOARD));
    }
    fresh.import(forged.to_string().as_bytes());
    assert!(questions(fresh.solo(CAKE).win()).is_empty());
}
