//! A real server on loopback.

use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use async_tungstenite::tungstenite::{Message, WebSocket, client};
use serde_json::{Value, json};

use super::{LeaderboardOptions, RoomServer, ServerOptions};
use crate::session::link::signal;

fn options() -> ServerOptions {
    ServerOptions::new((Ipv4Addr::LOCALHOST, 0).into())
}

fn open(server: &RoomServer, path: &str) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port())).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    client(format!("ws://127.0.0.1/{path}"), stream).unwrap().0
}

/// The content of the next message of this kind.
fn next(socket: &mut WebSocket<TcpStream>, kind: &str) -> Value {
    loop {
        let message: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
        if let Some(content) = message.get(kind) {
            return content.clone();
        }
    }
}

#[test]
fn a_matchbox_signal_reaches_the_other_player() {
    let server = RoomServer::start(options()).unwrap();
    let mut host = open(&server, "CS0001");
    let host_id = next(&mut host, "IdAssigned");
    let mut guest = open(&server, "CS0001");
    let guest_id = next(&mut host, "NewPeer");
    let signal = json!({"Signal": {"receiver": guest_id, "data": {"Offer": "sdp"}}});
    for text in ["\"KeepAlive\"", "no JSON", &signal.to_string()] {
        host.send(Message::text(text)).unwrap();
    }
    assert_eq!(next(&mut guest, "Signal"), json!({"sender": host_id, "data": {"Offer": "sdp"}}));
}

#[test]
fn a_hosts_own_server_serves_its_one_room() {
    let only_room = Some("CS0001".parse().unwrap());
    let server = RoomServer::start(ServerOptions { only_room, ..options() }).unwrap();
    let mut host = open(&server, "CS0001?as=host&key=a");
    next(&mut host, "Welcome");
    for (path, cause) in [
        ("CS0002?as=host", "OneRoomOnly"),
        ("CS0002", "NoSuchRoom"),
        ("CS0001?as=host&key=b", "CodeTaken"),
    ] {
        assert_eq!(next(&mut open(&server, path), "Refused"), cause, "{path}");
    }
    next(&mut open(&server, "CS0001?as=guest"), "Partner");
}

/// This fails if the `tungstenite` in Cargo.toml is not the version that axum uses.
#[test]
fn a_message_over_the_limit_is_refused_with_that_cause() {
    let folder = tempfile::tempdir().unwrap();
    let leaderboard =
        LeaderboardOptions { folder: folder.path().into(), judge: crate::games::judge };
    let server =
        RoomServer::start(ServerOptions { leaderboard: Some(leaderboard), ..options() }).unwrap();
    for (path, kind, cause) in [
        ("CS0001?as=host", "Refused", "TooLarge"),
        ("leaderboard", "refused", "the replay is over the limit of 128 KB"),
    ] {
        let mut socket = open(&server, path);
        // Only the header of a masked binary frame of 1 MB, as the server reads no further.
        let header = [&[0x82, 0xff][..], &(1_u64 << 20).to_be_bytes(), &[0; 4]].concat();
        std::io::Write::write_all(socket.get_mut(), &header).unwrap();
        assert_eq!(next(&mut socket, kind), cause);
    }
}

#[test]
fn a_ticket_passes_from_an_address_that_has_been_guessing_and_is_no_guess_itself() {
    let server = RoomServer::start(options()).unwrap();
    let refusal = |path: &str| next(&mut open(&server, path), "Refused");
    let mut host = open(&server, "CS0001?as=host&key=h");
    let pass = next(&mut host, "Welcome")["pass"].as_str().unwrap().to_owned();
    // As after a restart, when guests are back before their hosts.
    (10..60)
        .for_each(|room| assert_eq!(refusal(&format!("CS00{room}?as=guest&pass=p")), "NoSuchRoom"));
    assert_eq!(refusal("CS0001?as=guest&pass=p"), "NoSuchRoom");
    next(&mut open(&server, "CS0001?as=guest"), "Welcome");

    (10..30).for_each(|typo| assert_eq!(refusal(&format!("CS00{typo}?as=guest")), "NoSuchRoom"));
    assert_eq!(refusal("CS0001?as=guest"), "TooManyGuesses");
    for path in
        [&format!("CS0001?as=guest&pass={pass}"), "CS0001?as=host&key=h", "CS0002?as=host&key=i"]
    {
        next(&mut open(&server, path), "Welcome");
    }
}

#[test]
fn a_host_who_comes_back_hears_who_left_and_a_guest_that_the_host_has() {
    let server = RoomServer::start(options()).unwrap();
    let mut host = open(&server, "CS0001?as=host&key=h");
    next(&mut host, "Welcome");
    let mut guest = open(&server, "CS0001?as=guest&key=g");
    next(&mut guest, "Host");
    drop(host);
    next(&mut guest, "PeerLeft");
    ["\"Leave\"", "\"Ping\""].into_iter().for_each(|note| guest.send(Message::text(note)).unwrap());
    assert_eq!(guest.read().unwrap(), Message::text("\"Pong\""));

    let mut host = open(&server, "CS0001?as=host&key=h");
    next(&mut host, "Left");
    host.send(Message::text("\"Leave\"")).unwrap();
    assert_eq!(next(&mut guest, "Refused"), "HostLeft");
    assert_eq!(next(&mut open(&server, "CS0001?as=guest&key=g"), "Refused"), "HostLeft");
}

#[test]
fn the_figures_count_rooms_players_relayed_bytes_and_refusals_on_an_address_of_their_own() {
    use std::io::Write;

    let fetch = |port| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        std::io::read_to_string(stream).unwrap()
    };
    assert_eq!(RoomServer::start(options()).unwrap().metrics_address(), None);
    let server = RoomServer::start(ServerOptions { metrics: Some(options().bind), ..options() });
    let server = server.unwrap();
    let mut host = open(&server, "CS0001?as=host&key=h");
    next(&mut host, "Welcome");
    let mut guest = open(&server, "CS0001?as=guest");
    let to = signal::tag(serde_json::from_value(next(&mut guest, "Host")).unwrap());
    guest.send(Message::binary(signal::relay_frame(to, &[0; 70]))).unwrap();
    while !host.read().unwrap().is_binary() {}
    next(&mut open(&server, "CS0002?as=guest"), "Refused");

    let figures = fetch(server.metrics_address().unwrap().port());
    let mut lines = Vec::from_iter(figures.lines().filter_map(|it| it.strip_prefix("cubecade_")));
    lines.sort_unstable();
    let refusals = r#"refusals_total{cause="NoSuchRoom"} 1"#;
    assert_eq!(lines, ["players 2", refusals, "relayed_bytes_total 70", "rooms 1"]);
    assert!(fetch(server.port()).contains("404 Not Found"));
}
