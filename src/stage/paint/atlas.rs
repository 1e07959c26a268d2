//! Letters and icons, drawn once for each size into one texture, so they are sharp at any density.

use std::collections::HashMap;

use fontdue::{Font, FontSettings};
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::TextureFormat;

use super::Icon;
use crate::stage::gpu::{Texture, with_gpu};

const FONT: &[u8] = include_bytes!("../../../assets/fonts/Nunito-ExtraBold.ttf");
const SIZE: [u32; 2] = [2048, 1024];
/// Stands for every character that the font lacks. It is drawn as an empty box.
const PLACEHOLDER: char = char::REPLACEMENT_CHARACTER;
const PLACEHOLDER_ADVANCE: f32 = 0.68;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Solid,
    Letter(char, u32),
    Icon(*const Icon, u32),
}

#[derive(Clone, Copy, Default)]
pub struct Sprite {
    pub uv: Rect,
    /// In pixels, from the pen or from an icon's corner.
    pub area: Rect,
}

pub struct Atlas {
    font: Font,
    pub texture: Texture,
    sprites: HashMap<Key, Sprite>,
    /// Where the next sprite goes. Sprites are packed left to right, in rows.
    pen: [u32; 2],
    shelf_height: u32,
    is_full: bool,
}

impl Atlas {
    pub fn new() -> Self {
        Self {
            font: Font::from_bytes(FONT, FontSettings::default())
                .expect("the built-in font is sound"),
            texture: Texture::blank(SIZE, TextureFormat::RGBA8),
            sprites: HashMap::new(),
            pen: [0; 2],
            shelf_height: 0,
            is_full: false,
        }
    }

    /// A resize can fill the atlas with sizes no longer in use. Call this only between frames.
    pub fn clear_if_full(&mut self) {
        if std::mem::take(&mut self.is_full) {
            self.sprites.clear();
            (self.pen, self.shelf_height) = ([0; 2], 0);
        }
    }

    /// What to draw for a character, if anything.
    fn known(&self, letter: char) -> Option<char> {
        match letter {
            // Soft hyphens, joiners, marks of direction, variation selectors and skin tones.
            '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{1f3fb}'..='\u{1f3ff}' => None,
            _ if self.font.has_glyph(letter) => Some(letter),
            _ if letter.is_whitespace() => Some(' '),
            _ => Some(PLACEHOLDER),
        }
    }

    /// How far a letter moves the pen, for a font size of 1.
    pub fn advance(&self, letter: char) -> f32 {
        match self.known(letter) {
            None => 0.0,
            Some(PLACEHOLDER) => PLACEHOLDER_ADVANCE,
            Some(letter) => self.font.metrics(letter, 100.0).advance_width / 100.0,
        }
    }

    /// A plain white part of the texture, for shapes that have no picture.
    pub fn solid(&mut self) -> Rect {
        let centre = self.sprite(Key::Solid, |_| (Vec2::ZERO, [4, 4], vec![255; 16])).uv.center();
        Rect::new(centre.x, centre.y, 0.0, 0.0)
    }

    pub fn letter(&mut self, letter: char, pixels: u32) -> Sprite {
        let letter = self.known(letter).unwrap_or(' ');
        self.sprite(Key::Letter(letter, pixels), |font| {
            if letter == PLACEHOLDER {
                return empty_box(pixels);
            }
            let (shape, cover) = font.rasterize(letter, pixels as f32);
            let corner = vec2(shape.xmin as f32, -(shape.ymin as f32) - shape.height as f32);
            (corner, [shape.width as u32, shape.height as u32], cover)
        })
    }

    pub fn icon(&mut self, icon: &'static Icon, pixels: u32) -> Sprite {
        self.sprite(Key::Icon(icon, pixels), |_| (Vec2::ZERO, [pixels; 2], icon.rasterize(pixels)))
    }

    fn sprite(
        &mut self,
        key: Key,
        draw: impl FnOnce(&Font) -> (Vec2, [u32; 2], Vec<u8>),
    ) -> Sprite {
        if let Some(sprite) = self.sprites.get(&key) {
            return *sprite;
        }
        let (corner, [inner_width, inner_height], cover) = draw(&self.font);
        // A clear border, so that filtering never reaches a neighbour.
        let (width, height) = (inner_width + 2, inner_height + 2);
        let Some([x, y]) = self.reserve(width, height) else { return Sprite::default() };
        let mut pixels = vec![[255, 255, 255, 0]; (width * height) as usize];
        for (index, alpha) in (0..).zip(cover) {
            pixels[((index / inner_width + 1) * width + index % inner_width + 1) as usize][3] =
                alpha;
        }
        let [left, top, across, down] = [x, y, width, height].map(|length| length as i32);
        with_gpu(|gpu| {
            gpu.texture_update_part(self.texture.id, left, top, across, down, pixels.as_flattened())
        });

        let (size, whole) =
            (vec2(width as f32, height as f32), Vec2::from(SIZE.map(|side| side as f32)));
        let uv =
            Rect::new(x as f32 / whole.x, y as f32 / whole.y, size.x / whole.x, size.y / whole.y);
        let sprite = Sprite { uv, area: Rect::new(corner.x - 1.0, corner.y - 1.0, size.x, size.y) };
        *self.sprites.entry(key).or_insert(sprite)
    }

    fn reserve(&mut self, width: u32, height: u32) -> Option<[u32; 2]> {
        if self.pen[0] + width > SIZE[0] {
            self.pen = [0, self.pen[1] + std::mem::take(&mut self.shelf_height)];
        }
        self.is_full |= self.pen[1] + height > SIZE[1];
        if self.is_full {
            return None;
        }
        let place = self.pen;
        self.pen[0] += width;
        self.shelf_height = self.shelf_height.max(height);
        Some(place)
    }
}

/// The placeholder glyph, as tall as a capital: its offset from the pen, its size and its coverage.
fn empty_box(pixels: u32) -> (Vec2, [u32; 2], Vec<u8>) {
    let part = |share: f32| (pixels as f32 * share).round().max(1.0) as u32;
    let (width, height, line) = (part(0.52), part(0.7), part(0.08));
    let is_edge = |at: u32, length: u32| at < line || at + line >= length;
    let cover = (0..width * height).map(|index| {
        if is_edge(index % width, width) || is_edge(index / width, height) { 255 } else { 0 }
    });
    (vec2(part(0.08) as f32, -(height as f32)), [width, height], cover.collect())
}
