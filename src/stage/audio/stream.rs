//! The music as a stream of blocks: one piece cross-fading into the next, with reverb.

use super::RATE;
use super::reverb::Reverb;
use super::score::Piece;
use super::sequencer::Sequencer;

pub const BLOCK: usize = 2048;
/// How much is kept queued, in seconds: an idle window's sleep, and as much again for a slow frame.
pub const QUEUE_SECONDS: f32 = 0.9;
const FADE_SECONDS: f32 = 1.5;

pub type Block = [[f32; 2]; BLOCK];

/// How many blocks to make in this frame. The queue refills at twice the speed of playback at most,
/// so that no frame has to make many.
pub fn blocks_due(queued_seconds: f32, frame_seconds: f32) -> usize {
    let seconds = (QUEUE_SECONDS - queued_seconds).min(2.0 * frame_seconds.max(0.001));
    (seconds * RATE / BLOCK as f32).ceil() as usize
}

pub struct Stream {
    pub sequencer: Sequencer,
    leaving: Option<Sequencer>,
    /// How far the fade between them has come, from 0 to 1.
    fade: f32,
    reverb: Reverb,
}

impl Stream {
    pub fn new(piece: &'static Piece) -> Self {
        Self {
            sequencer: Sequencer::new(piece),
            leaving: None,
            fade: 1.0,
            reverb: Reverb::default(),
        }
    }

    pub fn next_block(&mut self, piece: &'static Piece, is_tense: bool) -> Block {
        self.switch_to(piece);
        let mut block = [[0.0; 2]; BLOCK];
        self.sequencer.add_to(&mut block, is_tense);
        if let Some(leaving) = &mut self.leaving {
            let mut old = [[0.0; 2]; BLOCK];
            leaving.add_to(&mut old, false);
            for (frame, old) in block.iter_mut().zip(&old) {
                self.fade = (self.fade + 1.0 / (FADE_SECONDS * RATE)).min(1.0);
                // Close to equal power, without a sine.
                let (rising, falling) =
                    (self.fade * (2.0 - self.fade), 1.0 - self.fade * self.fade);
                *frame = [0, 1].map(|side| frame[side] * rising + old[side] * falling);
            }
        }
        self.leaving.take_if(|_| self.fade >= 1.0);
        for frame in &mut block {
            let [left, right] = self.reverb.process(0.5 * (frame[0] + frame[1]));
            *frame = [frame[0] + left, frame[1] + right];
        }
        block
    }

    /// A piece that is still fading comes back where it was. A third waits for the fade to end.
    fn switch_to(&mut self, piece: &'static Piece) {
        match &mut self.leaving {
            Some(leaving) if leaving.plays(piece) => {
                std::mem::swap(leaving, &mut self.sequencer);
                self.fade = 1.0 - self.fade;
            }
            None if !self.sequencer.plays(piece) => {
                self.leaving = Some(std::mem::replace(&mut self.sequencer, Sequencer::new(piece)));
                self.fade = 0.0;
            }
            _ => {}
        }
    }
}
