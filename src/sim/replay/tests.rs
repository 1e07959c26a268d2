use proptest::prelude::*;

use super::*;
use crate::sim::input::{Held, PackedCommand};
use crate::sim::{Events, Input, Pad, Seat, testing};

fn recording(ticks: u32) -> Replay {
    let mut sim = testing::sim(&testing::setup());
    let mut replay = Replay::new(testing::setup());
    let mut pad = Pad::new(Seat::First);
    for tick in 0..ticks {
        pad.aim([(tick * tick % 500) as i16, -3]);
        if tick % 50 == 0 {
            pad.send(tick as u16);
        }
        let inputs = Pad::next_inputs([&mut pad], sim.world());
        replay.play(inputs, &mut sim, &mut Events::default());
    }
    replay.finish(&sim);
    replay
}

fn bytes(replay: &Replay) -> Vec<u8> {
    replay.bytes_since(&mut Cursor::default())
}

fn verify(file: &[u8]) -> Result<End, ReplayError> {
    let mut playback = Playback::new(Replay::from_bytes(file)?);
    let mut sim = testing::sim(playback.replay().setup());
    while let Some(inputs) = playback.next_inputs(&sim)? {
        sim.step(&inputs, &mut Events::default());
    }
    Ok(End::of(&sim))
}

#[test]
fn a_recording_plays_back_to_its_own_end() {
    for ticks in [0, 1, 59, 60, 300, 301, 700] {
        let replay = recording(ticks);
        assert_eq!(verify(&bytes(&replay)).ok(), replay.end(), "{ticks} ticks");
        assert_eq!(replay.ticks(), ticks);
    }
}

#[test]
fn a_changed_input_fails_at_the_next_checkpoint() {
    let mut replay = recording(700);
    let mut inputs = replay.chunks[1].unpack(2).unwrap();
    inputs[70][1].held.buttons = 1;
    replay.chunks[1] = Chunk::pack(&inputs, 2, replay.chunks[1].checkpoints.clone());
    assert!(matches!(verify(&bytes(&replay)), Err(ReplayError::Diverged { tick: 420, .. })));
}

#[test]
fn any_changed_byte_is_refused() {
    let file = bytes(&recording(400));
    for index in 0..file.len() {
        let mut changed = file.clone();
        changed[index] ^= 0x10;
        assert!(Replay::from_bytes(&changed).is_err(), "byte {index}");
    }
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_chunks_and_claims_no_end() {
    let file = bytes(&recording(700));
    let mut lengths = std::collections::BTreeSet::new();
    for length in 0..file.len() {
        if let Ok(replay) = Replay::from_bytes(&file[..length]) {
            assert_eq!(replay.end(), None);
            lengths.insert(replay.ticks());
        }
    }
    assert_eq!(Vec::from_iter(lengths), [0, 300, 600, 700]);
}

#[test]
fn a_newer_format_is_refused_by_number() {
    let mut file = bytes(&recording(1));
    file[8] = 9;
    assert_eq!(verify(&file), Err(ReplayError::NewerFormat(9)));
}

#[test]
fn inputs_past_the_end_of_the_match_are_refused() {
    let mut replay = recording(100);
    replay.setup.tick_limit = Some(70);
    assert_eq!(verify(&bytes(&replay)), Err(ReplayError::PastTheEnd(70)));
}

fn any_input() -> impl Strategy<Value = Input> {
    any::<([i16; 2], u8, u8, [u8; 8])>().prop_map(|(axes, buttons, number, command)| Input {
        held: Held { axes, buttons },
        number,
        command: PackedCommand(command),
    })
}

proptest! {
    #[test]
    fn a_chunk_gives_back_any_inputs(seats in 2..=8_usize, all in prop::collection::vec(any_input(), 1..200)) {
        let inputs: Vec<_> = all.chunks(seats).map(|tick| testing::inputs(tick.iter().copied())).collect();
        prop_assert_eq!(Chunk::pack(&inputs, seats, Vec::new()).unpack(seats), Some(inputs));
    }
}
