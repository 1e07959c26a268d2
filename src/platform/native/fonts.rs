//! Text in the system's fonts, which are read when the first is needed.

use std::cell::RefCell;

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Weight};

use crate::platform::Picture;

thread_local! {
    static FONTS: RefCell<FontSystem> = RefCell::new(FontSystem::new());
}

/// `None` on a system with no font at all.
fn shape(fonts: &mut FontSystem, text: &str, size: f32) -> Option<Buffer> {
    if fonts.db().is_empty() {
        return None;
    }
    // Bold matches our own font, but asking for it would pass over the fonts that have emoji.
    let is_word =
        |letter: char| letter.is_alphabetic() || letter.is_ascii() || letter == '\u{200c}';
    let has_emoji = text.chars().any(|it| !is_word(it) && it >= '\u{2000}' && it != '\u{3000}');
    let attributes = Attrs::new().weight(if has_emoji { Weight::NORMAL } else { Weight::BOLD });
    let mut buffer = Buffer::new(fonts, Metrics::new(size, size));
    buffer.set_text(text, &attributes, Shaping::Advanced, Some(cosmic_text::Align::Left));
    buffer.shape_until_scroll(fonts, false);
    Some(buffer)
}

/// For a font size of 1.
pub fn system_text_width(text: &str) -> f32 {
    let buffer = FONTS.with_borrow_mut(|fonts| shape(fonts, text, 100.0));
    buffer.and_then(|it| Some(it.layout_runs().next()?.line_w / 100.0)).unwrap_or(0.0)
}

pub fn draw_system_text(text: &str, size: u32, [red, green, blue]: [u8; 3], into: &mut Picture) {
    FONTS.with_borrow_mut(|fonts| {
        let Some(buffer) = shape(fonts, text, size as f32) else { return };
        let (mut glyphs, width) = (SwashCache::new(), into.width as i32);
        for glyph in buffer.layout_runs().take(1).flat_map(|line| line.glyphs) {
            let glyph = glyph.physical((-into.corner).into(), 1.0);
            glyphs.with_pixels(
                fonts,
                glyph.cache_key,
                Color::rgb(red, green, blue),
                |x, y, ink| {
                    let (x, y) = (glyph.x + x, glyph.y + y);
                    let index =
                        usize::try_from(y * width + x).ok().filter(|_| (0..width).contains(&x));
                    if let Some(pixel) = index.and_then(|index| into.pixels.get_mut(index))
                        && ink.a() > pixel[3]
                    {
                        *pixel = ink.as_rgba();
                    }
                },
            );
        }
    });
}
