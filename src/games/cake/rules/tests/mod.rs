mod specials;

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::games::cake::GAME;
use crate::sim::{Input, Pad, Player, Sim, testing};

/// A match under the real rules, played one tick at a time.
pub struct Match {
    pub rules: Cake,
    pub sim: Sim,
}

impl Match {
    pub fn new(plates: &[Vec<Kind>], mode: Mode) -> Self {
        Self::among(if mode == Mode::Solo { 1 } else { 2 }, plates, mode, 0)
    }

    pub fn of(level: &Level, mode: Mode) -> Self {
        Self::start(if mode == Mode::Solo { 1 } else { 2 }, level.to_json(), mode, 0)
    }

    fn among(seats: usize, plates: &[Vec<Kind>], mode: Mode, turn_seconds: u16) -> Self {
        Self::start(seats, json!({ "plates": plates }), mode, turn_seconds)
    }

    fn start(seats: usize, level: serde_json::Value, mode: Mode, turn_seconds: u16) -> Self {
        let players = vec![Player::default(); seats];
        let mut setup = Setup {
            game: GAME.key.to_owned(),
            level: level.to_string(),
            players,
            ..crate::sim::testing::setup()
        };
        Options { is_together: mode == Mode::Together, ..Options::default() }.store(&mut setup);
        setup.set_turn_clock(turn_seconds);
        let rules = Cake::new(&setup).unwrap();
        Self { sim: Sim::new(Box::new(rules.clone()), &setup), rules }
    }

    pub fn tick<const N: usize>(&mut self, commands: [Option<Command>; N]) -> Vec<Event> {
        let inputs = Seat::ALL.map(|seat| {
            let mut pad = Pad::new(seat);
            commands.get(seat.index()).into_iter().flatten().for_each(|command| pad.send(command));
            pad.next_input(self.sim.world())
        });
        let mut events = Events::default();
        self.sim.step(&inputs, &mut events);
        events.drain().filter_map(|event| event.detail().cloned()).collect()
    }

    pub fn send(&mut self, command: Command) -> Vec<Event> {
        self.tick([Some(command), None])
    }

    pub fn board(&self) -> Board {
        Board::read(self.sim.world(), 0)
    }

    pub fn table(&self) -> Table {
        Table::of(self.sim.world(), 0)
    }
}

fn go(from: u8, to: u8) -> Command {
    Command::Move(Move { from, to })
}

fn halves() -> Vec<Vec<Kind>> {
    vec![vec![0, 0, 0, 1, 1, 1], vec![1, 1, 1, 0, 0, 0], vec![]]
}

fn refusal(events: &[Event]) -> Option<Refusal> {
    events.iter().find_map(|event| match event {
        Event::Refused { why, .. } => Some(*why),
        _ => None,
    })
}

#[test]
fn a_move_carries_as_much_of_the_top_run_as_fits() {
    let mut game = Match::new(&[vec![1, 1, 0, 0, 0], vec![1, 1, 1, 0], vec![0, 0, 1]], Mode::Solo);
    game.send(go(0, 1));
    assert_eq!(game.board().plates, [vec![1, 1, 0], vec![1, 1, 1, 0, 0, 0], vec![0, 0, 1]]);
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let plates = [vec![0, 0, 0, 0, 1, 1], vec![1, 1, 0, 0], vec![1, 1], vec![]];
    let mut game = Match::new(&plates, Mode::Solo);
    for (command, why) in [
        (go(0, 1), Refusal::OtherKind),
        (go(2, 0), Refusal::Full),
        (go(3, 1), Refusal::NothingToMove),
        (go(1, 1), Refusal::SamePlate),
        (go(1, 4), Refusal::NoSuchPlate),
        (Command::Undo, Refusal::NothingToUndo),
        (Command::Redo, Refusal::NothingToRedo),
    ] {
        assert_eq!(refusal(&game.send(command)), Some(why));
        assert_eq!((&game.board().plates[..], game.table().history.moves()), (&plates[..], 0));
    }
}

#[test]
fn six_alike_leave_and_clear_plates_win() {
    let mut game = Match::new(&halves(), Mode::Solo);
    game.send(go(0, 2));
    let fused = game.send(go(1, 0));
    assert!(
        matches!(&fused[1], Event::Fused { plate: 0, kind: 0, slices, .. } if slices.len() == 6)
    );
    assert_eq!(game.board().plates, [vec![], vec![1, 1, 1], vec![1, 1, 1]]);
    assert!(!game.sim.is_finished());
    game.send(go(2, 1));
    let won = Standing { scores: vec![220], is_over: true, winner: Some(Seat::First) };
    assert_eq!(game.sim.standing(), won);
}

#[test]
fn undo_brings_back_a_cake_and_a_restart_and_the_count_follows() {
    let mut game = Match::new(&halves(), Mode::Solo);
    let mut seen = vec![(game.board(), 0)];
    for (command, moves) in [(go(0, 2), 1), (go(1, 0), 2), (Command::Restart, 0), (go(1, 2), 1)] {
        game.send(command);
        seen.push((game.board(), moves));
    }
    assert_eq!(seen[3], seen[0]);
    let back = seen.iter().rev().skip(1).map(|state| (Command::Undo, state));
    for (command, state) in back.chain(seen[1..].iter().map(|state| (Command::Redo, state))) {
        game.send(command);
        assert_eq!(&(game.board(), game.table().history.moves()), state);
    }
}

#[test]
fn a_hint_shows_until_the_next_move_and_is_never_forgotten() {
    let mut game = Match::new(&halves(), Mode::Solo);
    let advised = Move { from: 0, to: 2 };
    game.send(Command::Hint(advised));
    game.send(Command::Hint(advised));
    assert_eq!(game.table().hint, Some(advised));
    game.send(go(0, 2));
    game.send(Command::Restart);
    assert_eq!((game.table().hint, game.table().hints_taken), (None, 1));
}

#[test]
fn a_race_has_three_hints() {
    let mut game = Match::new(&halves(), Mode::Race);
    let answers = [0, 1, 0, 1].map(|from| refusal(&game.send(Command::Hint(Move { from, to: 2 }))));
    assert_eq!(answers, [None, None, None, Some(Refusal::NoHintsLeft)]);
}

#[test]
fn a_race_goes_to_the_first_clear_table_and_then_to_the_fewer_moves() {
    let direct = [None, Some(go(0, 2)), Some(go(1, 0)), Some(go(2, 1))];
    let slow = [None, None, Some(go(0, 2)), Some(go(1, 0))];
    let roundabout = [go(0, 2), go(1, 0), go(2, 0), go(0, 1)].map(Some);
    for (first, winner) in
        [(slow, Some(Seat::Second)), (roundabout, Some(Seat::Second)), (direct, None)]
    {
        let mut game = Match::new(&halves(), Mode::Race);
        first.into_iter().zip(direct).for_each(|commands| _ = game.tick::<2>(commands.into()));
        assert_eq!((game.sim.is_finished(), game.sim.standing().winner), (true, winner));
    }
}

#[test]
fn two_at_one_table_take_turns_even_within_a_tick() {
    let mut game = Match::new(&halves(), Mode::Together);
    assert_eq!(refusal(&game.tick([None, Some(go(0, 2))])), Some(Refusal::NotYourTurn));
    game.send(go(0, 2));
    assert_eq!(refusal(&game.send(go(1, 0))), Some(Refusal::NotYourTurn));
    game.tick([Some(go(2, 1)), Some(go(1, 0))]);
    assert_eq!(game.sim.standing(), Standing { scores: vec![220; 2], is_over: true, winner: None });
}

impl Match {
    fn send_from(&mut self, seat: usize, command: Command) -> Vec<Event> {
        self.tick::<8>(std::array::from_fn(|other| (other == seat).then_some(command)))
    }

    fn sort(&mut self, seat: usize) {
        [go(0, 2), go(1, 0), go(2, 1)].into_iter().for_each(|made| _ = self.send_from(seat, made));
    }

    /// With these seats away.
    fn wait(&mut self, ticks: u32, away: &[usize]) {
        let input = |seat| if away.contains(&seat) { Input::AWAY } else { Input::default() };
        (0..ticks).for_each(|_| {
            self.sim.step(&testing::inputs((0..8).map(input)), &mut Events::default())
        });
    }
}

#[test]
fn a_race_of_eight_places_by_finish_and_gives_stragglers_a_time_limit() {
    let mut game = Match::among(8, &halves(), Mode::Race, 0);
    game.sort(6);
    game.sort(2);
    game.send_from(4, go(0, 2));
    game.wait(race::LEAST_EXTRA_TICKS - 10, &[]);
    assert!(!game.sim.is_finished());
    game.wait(10, &[]);
    assert_eq!((game.sim.is_finished(), game.sim.standing().winner), (true, Some(Seat::ALL[6])));
    assert_eq!(race::places(game.sim.world(), &game.rules), [4, 4, 2, 4, 3, 4, 1, 4]);
}

#[test]
fn a_race_does_not_wait_for_someone_who_is_away() {
    let mut game = Match::among(3, &halves(), Mode::Race, 0);
    (0..2).for_each(|seat| game.sort(seat));
    assert!(!game.sim.is_finished());
    game.wait(1, &[2]);
    assert!(game.sim.is_finished());
}

#[test]
fn four_at_one_table_go_round_past_whoever_is_away_or_out_of_time() {
    let mut game = Match::among(4, &halves(), Mode::Together, 10);
    game.send_from(0, go(0, 2));
    game.wait(599, &[]);
    assert_eq!(refusal(&game.send_from(2, go(1, 0))), Some(Refusal::NotYourTurn));
    game.wait(70, &[2]);
    assert_eq!(refusal(&game.send_from(3, go(1, 0))), None);
    game.send_from(0, go(2, 1));
    assert_eq!(game.sim.standing(), Standing { scores: vec![220; 4], is_over: true, winner: None });
}

proptest! {
    #[test]
    fn the_entities_always_match_the_position_that_the_history_gives(
        commands in prop::collection::vec((0..12_u8, 0..5_u8, 0..5_u8), 0..80),
    ) {
        let plates = [vec![0, 1, 1, 2, 0], vec![2, 2, 0, 0, 1, 1], vec![1, 1, 2, 2], vec![2, 0, 0], vec![]];
        let mut game = Match::new(&plates, Mode::Solo);
        for (choice, from, to) in commands {
            let others = [Command::Undo, Command::Redo, Command::Restart];
            game.send(others.get(usize::from(choice)).copied().unwrap_or(go(from, to)));
            prop_assert_eq!(game.board(), game.rules.position(&game.table()));
        }
    }
}
