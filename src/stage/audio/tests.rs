//! Measures the music.

use super::fanfare::Fanfare;
use super::pieces::*;
use super::score::{FORM, Piece, SECTION_BARS, Score};
use super::sequencer::MAX_NOTES;
use super::stream::{BLOCK, QUEUE_SECONDS, Stream, blocks_due};
use super::{RATE, notation};

static ALL: [&Piece; 9] =
    [&MENU, &LOBBY, &BURST, &WALKER, &TOPPLE, &BOSSA, &WALTZ, &GARDEN, &HABANERA];
const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE;

fn from_bar(piece: &'static Piece, bar: usize) -> Stream {
    let mut stream = Stream::new(piece);
    stream.sequencer.step = bar * piece.steps_per_bar;
    stream
}

/// The left channel.
fn record(stream: &mut Stream, piece: &'static Piece, is_tense: bool, bars: f32) -> Vec<f32> {
    let seconds = bars * piece.steps_per_bar as f32 * stream.sequencer.score.step_seconds();
    let blocks = (0..(seconds / BLOCK_SECONDS) as usize).flat_map(|_| {
        assert!(stream.sequencer.notes() < MAX_NOTES, "{} loses notes", piece.name);
        stream.next_block(piece, is_tense)
    });
    blocks.map(|frame| frame[0]).collect()
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).log10()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// A click is a sharp bend in the wave.
fn bend(samples: &[f32]) -> f32 {
    peak(&samples.windows(3).map(|it| it[0] - 2.0 * it[1] + it[2]).collect::<Vec<_>>())
}

#[test]
fn every_piece_lasts_a_minute_and_every_bar_is_full() {
    for piece in ALL {
        let score = Score::new(piece);
        assert!(score.steps() as f32 * score.step_seconds() >= 60.0, "{}", piece.name);
        for [chords, melody] in piece.sections {
            assert_eq!(
                chords.split(' ').filter_map(notation::chord).count(),
                SECTION_BARS,
                "{chords}"
            );
            let bars: Vec<_> = melody.split('|').map(|bar| notation::melody(bar).1).collect();
            assert_eq!(bars, [piece.steps_per_bar; SECTION_BARS], "{melody}");
        }
        for part in piece.parts.iter().chain(piece.tense_parts) {
            assert_eq!(part.pattern.len() % piece.steps_per_bar, 0, "{}", part.pattern);
        }
    }
}

#[test]
fn the_pieces_are_within_3_db_of_each_other() {
    let levels = ALL.map(|piece| {
        let bars = (0..FORM.len()).map(|section| section * (SECTION_BARS + 1));
        let excerpts = bars.flat_map(|bar| record(&mut from_bar(piece, bar), piece, false, 1.0));
        decibels(&excerpts.collect::<Vec<_>>())
    });
    assert!(levels.iter().all(|a| levels.iter().all(|b| a - b < 3.0)), "{levels:?}");
}

#[test]
fn a_loop_has_no_gap_and_no_click() {
    for piece in ALL {
        let mut stream = from_bar(piece, FORM.len() * SECTION_BARS - 1);
        let score = &stream.sequencer.score;
        let seam: usize = (0..piece.steps_per_bar).map(|step| score.samples_in(step)).sum();
        let samples = record(&mut stream, piece, false, 1.5);
        assert!(stream.sequencer.step < piece.steps_per_bar);
        let quietest =
            samples[seam - 8192..seam + 8192].chunks(BLOCK).map(decibels).fold(0.0, f32::min);
        assert!(quietest > -50.0, "{}: {quietest}", piece.name);
        assert!(bend(&samples[seam - 4..seam + 4]) < 0.02, "{}", piece.name);
    }
}

#[test]
fn tension_thickens_a_piece_and_nothing_clips() {
    for piece in ALL {
        let [calm, tense] = [false, true].map(|it| record(&mut Stream::new(piece), piece, it, 2.5));
        let late = calm.len() * 3 / 5;
        let added: Vec<_> = calm.iter().zip(&tense).map(|(calm, tense)| tense - calm).collect();
        assert!(decibels(&added[late..]) > decibels(&calm[late..]) - 9.0, "{}", piece.name);
        assert!(decibels(&tense[late..]) > decibels(&calm[late..]), "{}", piece.name);
        assert!(peak(&tense) < 0.9, "{}", piece.name);
    }
    for fanfare in Fanfare::ALL {
        assert!((0.3..1.0).contains(&peak(&fanfare.sound().samples)), "{fanfare:?}");
    }
}

#[test]
fn a_piece_fades_into_the_next_and_can_be_called_back() {
    let [mut stream, mut unchanged] = [&MENU; 2].map(Stream::new);
    let before = [&mut stream, &mut unchanged].map(|it| record(it, &MENU, false, 0.6));
    let fade = record(&mut stream, &BURST, false, 0.4);
    assert!((fade[0] - unchanged.next_block(&MENU, false)[0][0]).abs() < 1e-4);
    assert!(stream.sequencer.plays(&BURST) && decibels(&fade) > decibels(&before[0]) - 6.0);
    stream.next_block(&MENU, false);
    assert!(stream.sequencer.plays(&MENU) && stream.sequencer.step > 4);
}

#[test]
fn a_frame_makes_one_block_at_most_and_no_pace_runs_the_queue_dry() {
    let mut queued = 0.0;
    let (busy, idle, slow) = (1.0 / 60.0, 0.47, 0.2);
    let frames = [(busy, 120), (idle, 20), (busy, 60), (0.8, 1), (slow, 20), (busy, 60)];
    for (seconds, count) in frames {
        for _ in 0..count {
            assert!(queued == 0.0 || queued > seconds, "{queued} s queued for {seconds} s");
            queued = f32::max(queued - seconds, 0.0);
            let blocks = blocks_due(queued, seconds);
            assert!(seconds != busy || blocks <= 1);
            queued += blocks as f32 * BLOCK_SECONDS;
        }
    }
    assert_eq!([blocks_due(QUEUE_SECONDS, idle), blocks_due(f32::INFINITY, idle)], [0, 0]);
    assert_eq!(blocks_due(0.0, 1e9), 20);
}
