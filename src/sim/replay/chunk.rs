//! A few seconds of inputs, compressed.
//!
//! Each field of each seat is a column. An axis is stored as second differences, which are near
//! zero for a moving hand, and the other bytes as changes, which are mostly none.

use miniz_oxide::deflate::core::{
    self as deflate, CompressionStrategy, CompressorOxide, TDEFLFlush,
};
use miniz_oxide::inflate;
use serde::{Deserialize, Serialize};

use super::{CHECKPOINT_TICKS, CHUNK_TICKS};
use crate::sim::seat::stored_seats;
use crate::sim::{Checksum, Input, Inputs};

const AXES: usize = 2;
const PLAIN_BYTES: usize = Input::BYTES - 2 * AXES;
const DEFLATE_LEVEL: i32 = 9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    ticks: u32,
    deflated: Vec<u8>,
    /// The world's checksum after each [`CHECKPOINT_TICKS`] of this chunk.
    pub checkpoints: Vec<Checksum>,
}

/// The bytes of an input that are not its axes.
fn plain_byte(input: &mut Input, index: usize) -> &mut u8 {
    match index {
        0 => &mut input.held.buttons,
        1 => &mut input.number,
        _ => &mut input.command.0[index - 2],
    }
}

/// One deflate stream, the shorter of two. Repeats in the axes' `errors` are mere chance and make
/// poor matches, so the second way codes those with Huffman only.
fn deflated(errors: &[u8], rest: &[u8]) -> Vec<u8> {
    use CompressionStrategy::{Default, HuffmanOnly, RLE};
    let together = blocks(&[errors, rest].concat(), Default, TDEFLFlush::Finish);
    let apart =
        [blocks(errors, HuffmanOnly, TDEFLFlush::Full), blocks(rest, RLE, TDEFLFlush::Finish)];
    std::cmp::min_by_key(together, apart.concat(), Vec::len)
}

fn blocks(bytes: &[u8], strategy: CompressionStrategy, end: TDEFLFlush) -> Vec<u8> {
    let flags = deflate::create_comp_flags_from_zip_params(DEFLATE_LEVEL, 0, strategy as i32);
    let mut output = Vec::new();
    deflate::compress_to_output(&mut CompressorOxide::new(flags), bytes, end, |piece| {
        output.extend(piece);
        true
    });
    output
}

/// Predicts that an axis keeps its speed.
#[derive(Default)]
struct AxisPredictor {
    position: i16,
    speed: i16,
}

impl AxisPredictor {
    fn predicted(&self) -> i16 {
        self.position.wrapping_add(self.speed)
    }

    fn move_to(&mut self, position: i16) {
        *self = Self { position, speed: position.wrapping_sub(self.position) };
    }
}

impl Chunk {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn size(&self) -> usize {
        self.deflated.len()
    }

    pub fn pack(inputs: &[Inputs], seats: usize, checkpoints: Vec<Checksum>) -> Self {
        let mut inputs = inputs.to_vec();
        // Errors are zigzagged and split, so that the high bytes are a run of zeros.
        let (mut low, mut high, mut plain) = (Vec::new(), Vec::new(), Vec::new());
        for seat in 0..stored_seats(seats) {
            for axis in 0..AXES {
                let mut predictor = AxisPredictor::default();
                for tick in &inputs {
                    let position = tick[seat].held.axes[axis];
                    let error = position.wrapping_sub(predictor.predicted());
                    let [low_byte, high_byte] = ((error << 1) ^ (error >> 15)).to_le_bytes();
                    low.push(low_byte);
                    high.push(high_byte);
                    predictor.move_to(position);
                }
            }
            for index in 0..PLAIN_BYTES {
                let mut last = 0;
                for tick in &mut inputs {
                    let byte = *plain_byte(&mut tick[seat], index);
                    plain.push(byte ^ std::mem::replace(&mut last, byte));
                }
            }
        }
        let deflated = deflated(&low, &[high, plain].concat());
        Self { ticks: inputs.len() as u32, deflated, checkpoints }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.deflated
    }

    pub fn has_valid_counts(&self) -> bool {
        (1..=CHUNK_TICKS).contains(&self.ticks)
            && self.checkpoints.len() == (self.ticks / CHECKPOINT_TICKS) as usize
    }

    /// `None` if the bytes do not hold exactly the ticks that the chunk claims.
    pub fn unpack(&self, seats: usize) -> Option<Vec<Inputs>> {
        let seats = stored_seats(seats);
        let ticks = (self.ticks <= CHUNK_TICKS).then_some(self.ticks as usize)?;
        let size = ticks * seats * Input::BYTES;
        let bytes = inflate::decompress_to_vec_with_limit(&self.deflated, size).ok()?;
        if bytes.len() != size {
            return None;
        }
        let (low, rest) = bytes.split_at(ticks * seats * AXES);
        let (high, plain) = rest.split_at(low.len());
        let mut errors = low.iter().zip(high).map(|(&low, &high)| {
            let zigzag = u16::from_le_bytes([low, high]);
            (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16)
        });
        let mut changes = plain.iter();

        let mut inputs = vec![Inputs::default(); ticks];
        for seat in 0..seats {
            for axis in 0..AXES {
                let mut predictor = AxisPredictor::default();
                for tick in &mut inputs {
                    predictor.move_to(predictor.predicted().wrapping_add(errors.next()?));
                    tick[seat].held.axes[axis] = predictor.position;
                }
            }
            for index in 0..PLAIN_BYTES {
                let mut byte = 0;
                for tick in &mut inputs {
                    byte ^= changes.next()?;
                    *plain_byte(&mut tick[seat], index) = byte;
                }
            }
        }
        Some(inputs)
    }
}
