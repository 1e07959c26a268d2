//! Lines and paragraphs of text.

use std::fmt::{self, Display, Write};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::window;

use super::font::Piece;
use super::{Painter, atlas, centred, raster_size};
use crate::stage::theme::{INK, PANEL, WHITE};

const LINE_HEIGHT: f32 = 1.3;
/// From the middle of a line to its baseline, for a font size of 1.
const BASELINE: f32 = 0.35;
/// A line that is too long shrinks this far, and is then cut.
const SMALLEST_SIZE: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Text {
    size: f32,
    color: Color,
    /// 0 is left, and 1 right.
    align: f32,
    has_shadow: bool,
}

impl Text {
    pub const fn new(size: f32) -> Self {
        Self { size, color: WHITE, align: 0.0, has_shadow: false }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Adds a drop shadow, for text drawn directly over a scene.
    pub const fn shadowed(self) -> Self {
        Self { has_shadow: true, ..self }
    }
}

/// Measures what is written to it, at a font size of 1.
struct Ruler<'a> {
    painter: &'a Painter,
    width: f32,
}

impl Write for Ruler<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.width += self.painter.atlas.font.width(text);
        Ok(())
    }
}

impl Painter {
    pub fn text_width(&self, content: impl Display, size: f32) -> f32 {
        let mut ruler = Ruler { painter: self, width: 0.0 };
        _ = write!(ruler, "{content}");
        ruler.width * size
    }

    /// Formats `content` into a reused buffer, so that a frame does not allocate for it.
    pub fn spell<T>(
        &mut self,
        content: impl Display,
        with: impl FnOnce(&mut Self, &str) -> T,
    ) -> T {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        _ = write!(text, "{content}");
        let result = with(self, &text);
        self.scratch = text;
        result
    }

    /// One line on a dark pill that is as wide as the text, as high as `room`, and centred in it.
    pub fn pill(&mut self, content: impl Display, room: Rect, size: f32) {
        let width = (self.text_width(&content, size) + room.h).min(room.w);
        let pill = centred(room.center(), vec2(width, room.h));
        self.fill(pill, room.h / 2.0, PANEL);
        let words = centred(pill.center(), pill.size() - room.h * 0.55);
        self.label(content, words, Text::new(size).centred());
    }

    /// One line, in the middle of the area's height. It never runs out of the area.
    pub fn label(&mut self, content: impl Display, area: Rect, style: Text) {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        _ = write!(text, "{content}");
        self.transcribe(&text, area);
        let fitting = area.w / self.text_width(&text, 1.0);
        let size = style.size.min(fitting.max(SMALLEST_SIZE));
        if fitting < size && !text.is_empty() {
            self.note_cut(&text);
            let ends = Vec::from_iter(text.char_indices().map(|(end, _)| end));
            let fit =
                ends.partition_point(|&end| self.text_width(&text[..end], size) + size <= area.w);
            text.truncate(ends[fit.saturating_sub(1)]);
            text.push('…');
        }
        self.line_of_text(&text, area, Text { size, ..style });
        self.scratch = text;
    }

    /// Wraps from the top of the area, and returns the height that it took.
    pub fn paragraph(&mut self, text: &str, area: Rect, style: Text) -> f32 {
        let (mut rest, mut row) = (text, Rect { h: style.size * LINE_HEIGHT, ..area });
        while let Some(line) = self.next_line(&mut rest, area.w, style.size) {
            self.line_of_text(line, row, style);
            row.y += row.h;
        }
        self.transcribe(text, Rect { h: row.y - area.y, ..area });
        // The space under the last line may overhang.
        if row.y - 0.3 * style.size > area.bottom() {
            self.note_cut(text);
        }
        row.y - area.y
    }

    fn note_cut(&mut self, text: &str) {
        self.cut_texts.extend(self.transcript.as_ref().map(|_| text.to_owned()));
    }

    pub fn paragraph_height(&self, mut text: &str, width: f32, size: f32) -> f32 {
        std::iter::from_fn(|| self.next_line(&mut text, width, size)).count() as f32
            * size
            * LINE_HEIGHT
    }

    /// The box for a paragraph no wider than `room`, narrowed so that no word is left alone on the
    /// last line.
    pub fn paragraph_size(&self, text: &str, room: f32, size: f32) -> Vec2 {
        let unbroken = self.text_width(text, size) + 2.0;
        let width = unbroken.min(room);
        let height = self.paragraph_height(text, width, size);
        let even = unbroken * size * LINE_HEIGHT / height + 3.0 * size;
        let fits = even < width && self.paragraph_height(text, even, size) <= height;
        vec2(if fits { even } else { width }, height)
    }

    /// Breaks at a space, or within a word that is wider than a line.
    fn next_line<'t>(&self, rest: &mut &'t str, width: f32, size: f32) -> Option<&'t str> {
        let (mut used, mut last_space, mut end) = (0.0, None, rest.len());
        for (index, letter) in rest.char_indices() {
            used += self.atlas.font.width(letter.encode_utf8(&mut [0; 4])) * size;
            if letter.is_whitespace() {
                last_space = Some(index);
            }
            if letter == '\n' || (used > width + 0.01 && index > 0) {
                end = last_space.unwrap_or(index);
                break;
            }
        }
        let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        *rest = after.trim_start();
        Some(line)
    }

    fn line_of_text(&mut self, text: &str, area: Rect, style: Text) {
        let left = area.x + (area.w - self.text_width(text, style.size)) * style.align;
        let pen = vec2(left, area.center().y + style.size * BASELINE);
        if self.transcript.is_some() && !self.is_in_scene {
            let screen = Vec2::from(window::screen_size()) / self.scale;
            let low = vec2(left, area.center().y - style.size * 0.4);
            let high = low + vec2(self.text_width(text, style.size), style.size * 0.8);
            if !text.is_empty() && (low.min_element() < -1.0 || (high - screen).max_element() > 1.0)
            {
                self.note_cut(text);
            }
        }
        if style.has_shadow {
            let shade = INK.with_alpha(0.55 * style.color.a);
            self.letters(text, pen + vec2(0.0, (style.size * 0.07).max(1.0)), style, Some(shade));
        }
        self.letters(text, pen, style, None);
    }

    fn letters(&mut self, text: &str, pen: Vec2, style: Text, shade: Option<Color>) {
        let (mut pen, pixels) = (pen * self.scale, style.size * self.scale);
        let (drawn_at, stretch) = raster_size(pixels);
        let mut rest = text;
        while let Some(piece) = self.atlas.font.take_piece(&mut rest) {
            let advance = self.atlas.font.advance(piece);
            match piece {
                Piece::Letter(letter) => {
                    let sprite = self.atlas.letter(letter, drawn_at);
                    self.sprite(sprite, pen.round(), stretch, shade.unwrap_or(style.color));
                }
                Piece::Run(run) => {
                    let fitted =
                        drawn_at.min((atlas::SIZE[0] as f32 / (advance + 2.0)) as u32).max(1);
                    let [red, green, blue, _] = style.color.into();
                    let sprite = self.atlas.run(run, fitted, [red, green, blue]);
                    let tint = shade.unwrap_or(WHITE.with_alpha(style.color.a));
                    self.sprite(
                        sprite,
                        pen.round(),
                        stretch * drawn_at as f32 / fitted as f32,
                        tint,
                    );
                }
            }
            pen.x += advance * pixels;
        }
    }
}
