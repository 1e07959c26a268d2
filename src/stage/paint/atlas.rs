//! Letters and icons, drawn once for each size into one texture, so they are sharp at any density.

use std::collections::HashMap;

use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::{FilterMode, TextureId};
use xxhash_rust::xxh3::xxh3_64;

use super::Icon;
use super::font::Font;
use crate::platform::{self, Picture};
use crate::stage::gpu::{Handle, blank_texture, with_gpu};

pub const SIZE: [u32; 2] = [2048, 1024];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Letter(char, u32),
    /// The text's hash, its size and its colour.
    Run(u64, u32, [u8; 3]),
    Icon(*const Icon, u32),
}

#[derive(Clone, Copy, Default)]
pub struct Sprite {
    pub uv: Rect,
    /// In pixels, from the pen or from an icon's corner.
    pub area: Rect,
}

pub struct Atlas {
    pub font: Font,
    texture: Handle<TextureId>,
    sprites: HashMap<Key, Sprite>,
    /// Where the next sprite goes. Sprites are packed left to right, in rows.
    pen: [u32; 2],
    shelf_height: u32,
    is_full: bool,
}

impl Atlas {
    pub fn new() -> Self {
        Self {
            font: Font::new(),
            texture: Handle::default(),
            sprites: HashMap::new(),
            pen: [0; 2],
            shelf_height: 0,
            is_full: false,
        }
    }

    /// A resize can fill the atlas with sizes no longer in use. Call this only between frames.
    pub fn clear_if_full(&mut self) {
        if self.is_full {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.sprites.clear();
        (self.pen, self.shelf_height, self.is_full) = ([0; 2], 0, false);
    }

    pub fn texture(&mut self) -> TextureId {
        self.texture.get().unwrap_or_else(|| {
            self.clear();
            self.texture
                .get_or_make(|| with_gpu(|gpu| blank_texture(gpu, SIZE, FilterMode::Linear)))
        })
    }

    pub fn letter(&mut self, letter: char, pixels: u32) -> Sprite {
        self.sprite(Key::Letter(letter, pixels), |font| {
            let (shape, cover) = font.own.rasterize(letter, pixels as f32);
            let corner = vec2(shape.xmin as f32, -(shape.ymin as f32) - shape.height as f32);
            white(corner, shape.width as u32, &cover)
        })
    }

    /// It has its colour already, as an emoji must not take the text's.
    pub fn run(&mut self, text: &str, pixels: u32, color: [u8; 3]) -> Sprite {
        let key = Key::Run(xxh3_64(text.as_bytes()), pixels, color);
        self.sprite(key, |font| {
            let mut picture = Picture::for_text(font.width(text), pixels, color);
            platform::draw_system_text(text, pixels, color, &mut picture);
            picture
        })
    }

    pub fn icon(&mut self, icon: &'static Icon, pixels: u32) -> Sprite {
        self.sprite(Key::Icon(icon, pixels), |_| white(Vec2::ZERO, pixels, &icon.rasterize(pixels)))
    }

    fn sprite(&mut self, key: Key, draw: impl FnOnce(&Font) -> Picture) -> Sprite {
        let texture = self.texture();
        if let Some(sprite) = self.sprites.get(&key) {
            return *sprite;
        }
        let Picture { corner, width: inner_width, pixels: inner } = draw(&self.font);
        // A clear border, so that filtering never reaches a neighbour.
        let (width, height) = (inner_width + 2, inner.len() as u32 / inner_width.max(1) + 2);
        let Some([x, y]) = self.reserve(width, height) else { return Sprite::default() };
        let mut pixels = vec![[255, 255, 255, 0]; (width * height) as usize];
        for (index, pixel) in (0..).zip(inner) {
            pixels[((index / inner_width + 1) * width + index % inner_width + 1) as usize] = pixel;
        }
        let [left, top, across, down] = [x, y, width, height].map(|length| length as i32);
        with_gpu(|gpu| {
            gpu.texture_update_part(texture, left, top, across, down, pixels.as_flattened())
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
        self.is_full |= self.pen[1] + height > SIZE[1] || width > SIZE[0];
        if self.is_full {
            return None;
        }
        let place = self.pen;
        self.pen[0] += width;
        self.shelf_height = self.shelf_height.max(height);
        Some(place)
    }
}

fn white(corner: Vec2, width: u32, cover: &[u8]) -> Picture {
    Picture { corner, width, pixels: cover.iter().map(|&alpha| [255, 255, 255, alpha]).collect() }
}
