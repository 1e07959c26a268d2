//! The checker textures, and the pickers that replace them on this machine only.

use std::cell::RefCell;
use std::io::Cursor;

use futures::FutureExt;
use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};
use macroquad::math::Rect;

use super::actions::{CUBE_TEXTURE, FLOOR_TEXTURE};
use super::scene::ArenaScene;
use crate::platform::{ChosenFile, FileKind};
use crate::sim::plain_text;
use crate::stage::Texture;
use crate::stage::input::{Action, Hands};
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, MARGIN, MUTED, TOUCH, mix, rgb};
use crate::stage::ui::{Button, FileChoice, Layout, Ui};

const IMAGES: FileKind =
    FileKind { name: "Images", extensions: &["png", "jpg", "jpeg"], max_bytes: 32 << 20 };
const MAX_SIDE: u32 = 8192;
/// Larger images are scaled down to this.
const TEXTURE_SIDE: u32 = 1024;

thread_local! {
    /// The player's picture for each slot. It outlasts the match.
    static CHOSEN: RefCell<[Option<RgbaImage>; 2]> = const { RefCell::new([None, None]) };
}

#[derive(Clone, Copy)]
pub enum Slot {
    Cube,
    Floor,
}

impl Slot {
    pub const ALL: [Self; 2] = [Self::Cube, Self::Floor];

    fn action(self) -> Action {
        match self {
            Self::Cube => CUBE_TEXTURE,
            Self::Floor => FLOOR_TEXTURE,
        }
    }

    pub fn checker(self) -> RgbaImage {
        let (side, squares, [light, dark]) = match self {
            Self::Cube => (128, 4, [rgb(0xffd23f), rgb(0xff9420)]),
            Self::Floor => (512, 2, [rgb(0x2a4684), rgb(0x1c3061)]),
        };
        RgbaImage::from_fn(side, side, |x, y| {
            let is_dark = (x * squares / side + y * squares / side) % 2 == 1;
            // A cube's two colours blend a little towards its foot.
            let blend =
                if matches!(self, Self::Cube) { 0.25 * y as f32 / side as f32 } else { 0.0 };
            Rgba(if is_dark { dark } else { mix(light, dark, blend) }.into())
        })
    }
}

/// An opaque image whose sides are powers of two, or why the bytes give none.
fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(|it| [ImageFormat::Png, ImageFormat::Jpeg].contains(it));
    let format = format.ok_or("it is not a PNG or JPEG image")?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let damaged = |_| "the image is damaged".to_owned();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(format!("it is {width} by {height} pixels, and the limit is {MAX_SIDE}"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let [width, height] = [width, height].map(|side| side.next_power_of_two().min(TEXTURE_SIDE));
    let mut image = upright(fit(&image, width, height), orientation);
    for Rgba(pixel) in image.pixels_mut() {
        // Transparent pixels are blended over white, as a cube is opaque.
        let alpha = u16::from(pixel[3]);
        *pixel = pixel.map(|channel| (u16::from(channel) * alpha / 255 + 255 - alpha) as u8);
        pixel[3] = u8::MAX;
    }
    Ok(image)
}

fn fit(image: &DynamicImage, width: u32, height: u32) -> RgbaImage {
    if image.width() >= width && image.height() >= height {
        // This way of scaling needs no second copy of a huge image.
        return image::imageops::thumbnail(image, width, height);
    }
    image::imageops::resize(image, width, height, image::imageops::FilterType::Triangle)
}

/// `DynamicImage::apply_orientation` would add code for ten pixel types to the download.
fn upright(image: RgbaImage, orientation: Orientation) -> RgbaImage {
    match orientation {
        Orientation::NoTransforms => image,
        Orientation::Rotate90 => rotate90(&image),
        Orientation::Rotate180 => rotate180(&image),
        Orientation::Rotate270 => rotate270(&image),
        Orientation::FlipHorizontal => flip_horizontal(&image),
        Orientation::FlipVertical => flip_vertical(&image),
        Orientation::Rotate90FlipH => flip_horizontal(&rotate90(&image)),
        Orientation::Rotate270FlipH => flip_horizontal(&rotate270(&image)),
    }
}

pub struct TexturePickers {
    dialog: Option<(Slot, FileChoice)>,
    /// On a small screen the panel opens from a button.
    is_open: bool,
}

impl TexturePickers {
    pub fn new(scene: &mut ArenaScene) -> Self {
        CHOSEN.with_borrow(|chosen| {
            for (slot, image) in Slot::ALL.into_iter().zip(chosen) {
                image.iter().for_each(|image| scene.set_texture(slot, Texture::tiling(image)));
            }
        });
        Self { dialog: None, is_open: false }
    }

    pub fn poll(&mut self, ui: &mut Ui, scene: &mut ArenaScene) {
        let Some((slot, dialog)) = &mut self.dialog else { return };
        let Some(answer) = dialog.now_or_never() else { return };
        if let Some(ChosenFile { name, bytes }) = answer {
            match bytes.map_err(|error| error.to_string()).and_then(|bytes| decode(&bytes)) {
                Ok(image) => {
                    scene.set_texture(*slot, Texture::tiling(&image));
                    CHOSEN.with_borrow_mut(|chosen| chosen[*slot as usize] = Some(image));
                }
                Err(cause) => ui.notify(format!("Cannot use {}: {cause}.", plain_text(&name, 60))),
            }
        }
        self.dialog = None;
    }

    pub fn draw(&mut self, ui: &mut Ui, scene: &ArenaScene, corner: Rect, is_roomy: bool) {
        if let Some(slot) =
            Slot::ALL.into_iter().find(|slot| ui.input.began(slot.action(), Hands::Any))
        {
            self.dialog = Some((slot, ui.choose_file(IMAGES)));
        }
        let (width, height) = (236.0, 2.0 * TOUCH + GAP + 2.0 * MARGIN + 24.0);
        let mut panel = Rect::new(MARGIN, ui.screen.bottom() - MARGIN - height, width, height);
        if !is_roomy {
            let toggle = Rect::new(corner.right() - TOUCH, corner.bottom() + GAP, TOUCH, TOUCH);
            self.is_open ^= Button::symbol("Textures", &icons::PICTURE).in_hud().show(ui, toggle);
            if !self.is_open {
                return;
            }
            panel = Rect::new(
                toggle.x - GAP - width,
                if ui.is_portrait() { toggle.bottom() + 40.0 } else { toggle.y },
                width,
                height,
            );
        }
        ui.panel(panel);
        let mut inside = panel.inset(MARGIN);
        let tip = Text::new(13.0).color(MUTED).centred();
        ui.paint.label("Tip: seamless images work best.", inside.cut_bottom(18.0), tip);
        inside.cut_bottom(6.0);
        for (slot, mut row) in Slot::ALL.into_iter().zip(inside.rows::<2>()) {
            let swatch = row.cut_left(TOUCH);
            row.cut_left(GAP);
            scene.texture(slot).inspect(|texture| ui.paint.texture(texture, swatch, 10.0));
            if Button::new(slot.action().name).icon(&icons::PICTURE).in_hud().show(ui, row) {
                self.dialog = Some((slot, ui.choose_file(IMAGES)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        image.into().write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn png_and_jpeg_of_any_shape_become_textures_that_can_repeat() {
        let red =
            |width, height| image::RgbImage::from_pixel(width, height, image::Rgb([200, 0, 0]));
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            for (size, expected) in
                [((1, 1), (1, 1)), ((300, 20), (512, 32)), ((8192, 4), (1024, 4))]
            {
                let image = decode(&encoded(red(size.0, size.1), format)).unwrap();
                assert_eq!(image.dimensions(), expected);
                assert!(image.pixels().all(|pixel| pixel[0].abs_diff(200) < 3 && pixel[1] < 3));
            }
        }
    }

    #[test]
    fn a_photograph_stands_upright_however_the_camera_was_held() {
        let colors = [[255, 0, 0], [255, 255, 0], [0, 0, 255], [0, 255, 255]];
        let upright =
            image::RgbImage::from_fn(64, 32, |x, y| colors[(x / 32 + y / 16 * 2) as usize].into());
        for (number, undoing) in (1..).zip([1, 2, 3, 4, 5, 8, 7, 6]) {
            let mut stored = DynamicImage::from(upright.clone());
            stored.apply_orientation(Orientation::from_exif(undoing).unwrap());
            let file = encoded(stored, ImageFormat::Jpeg);
            let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
            let image =
                decode(&[&file[..2], exif, &[number], &[0; 6], &file[2..]].concat()).unwrap();
            let corners = [(4, 4), (60, 4), (4, 28), (60, 28)].map(|at| image[at].0);
            let seen = corners.map(|it| [0, 1, 2].map(|channel| 255 * u8::from(it[channel] > 127)));
            assert_eq!(seen, colors, "orientation {number}");
        }
    }

    #[test]
    fn clear_pixels_turn_white() {
        let image = decode(&encoded(RgbaImage::new(2, 2), ImageFormat::Png)).unwrap();
        assert_eq!(image[(0, 0)], Rgba([255; 4]));
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        let too_wide = encoded(RgbaImage::new(8193, 1), ImageFormat::Png);
        let whole = encoded(Slot::Cube.checker(), ImageFormat::Png);
        assert_eq!(decode(b"GIF89a...").unwrap_err(), "it is not a PNG or JPEG image");
        assert_eq!(decode(&too_wide).unwrap_err(), "it is 8193 by 1 pixels, and the limit is 8192");
        assert_eq!(decode(&whole[..whole.len() / 2]).unwrap_err(), "the image is damaged");
    }
}
