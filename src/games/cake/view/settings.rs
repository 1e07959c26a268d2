//! How each chapter's table is laid.

use std::f32::consts::TAU;

use image::{Rgba, RgbaImage};
use macroquad::math::{Vec2, vec2};

use super::props;
use crate::stage::mesh::Mesh;
use crate::stage::theme::{INK, WHITE, mix, rgb};

pub struct Setting {
    /// What is said when its last level is won.
    pub cheer: &'static str,
    /// The dark and the light of the table's grain.
    top: [u32; 2],
    /// Otherwise it is stone or lacquer.
    has_planks: bool,
    /// How much of the cloth's second colour a point of one tile has.
    pattern: fn(Vec2) -> f32,
    /// They are close, so that the pattern does not compete with the cakes.
    cloth: [u32; 2],
    pub rim: u32,
    pub props: fn() -> [Mesh; 2],
}

pub fn setting(chapter: u32) -> &'static Setting {
    &SETTINGS[chapter as usize % SETTINGS.len()]
}

static SETTINGS: [Setting; 12] = [
    Setting {
        cheer: "Awesome!",
        top: [0xc4813f, 0xdfa560],
        has_planks: true,
        pattern: gingham,
        cloth: [0xf3e3d3, 0xdd8a80],
        rim: 0xf0908a,
        props: || [props::mug(0xfaf6ee, 0x4a2a14, 0.9), props::fruit_bowl(0x3f6fc4, 0xd9352c, 1.0)],
    },
    Setting {
        cheer: "Beauty, eh!",
        top: [0x7a4a2a, 0x9c6538],
        has_planks: true,
        pattern: tartan,
        cloth: [0x3f7a5c, 0x8f4a40],
        rim: 0x86c7a1,
        props: || [props::bottle(0xb3601a, 0xfff3d9), props::mug(0xd9352c, 0x6b3519, 0.8)],
    },
    Setting {
        cheer: "Bravissimo!",
        top: [0xd8d2c8, 0xf4f0e8],
        has_planks: false,
        pattern: stripes,
        cloth: [0xe9e2c4, 0x9dbb82],
        rim: 0x7fa3ec,
        props: || [props::fruit_bowl(0x2c62c9, 0xffe21f, 1.3), props::cup(0xfaf6ee, 0x4a2a14)],
    },
    Setting {
        cheer: "Opa!",
        top: [0xdfe3e6, 0xf8f8f4],
        has_planks: true,
        pattern: meander,
        cloth: [0x4f8fcf, 0x86b6e4],
        rim: 0x6ea8f0,
        props: || [props::amphora(0xd0743a, 0x3a2a30), props::fruit_bowl(0xfaf6ee, 0xff8410, 1.0)],
    },
    Setting {
        cheer: "Wunderbar!",
        top: [0x5e3d24, 0x805634],
        has_planks: true,
        pattern: diamonds,
        cloth: [0xdde8f2, 0x94bfe2],
        rim: 0xa8b2c4,
        props: || [props::mug(0xb9bcc4, 0xfff3d9, 1.3), props::pretzel()],
    },
    Setting {
        cheer: "Magnifique !",
        top: [0x3c3f4a, 0x5a5e6b],
        has_planks: false,
        pattern: dots,
        cloth: [0xa596cf, 0xd3cbea],
        rim: 0xd9c27a,
        props: || [props::baguette(), props::flowers(0xfaf6ee, 0x8d62d9, 2.0)],
    },
    Setting {
        cheer: "Omedeto!",
        top: [0xcdbb84, 0xe3d5a4],
        has_planks: true,
        pattern: waves,
        cloth: [0x33508a, 0x5675ae],
        rim: 0xf5b6d2,
        props: || [props::teapot(0x3a3d45, 0xb9915a), props::flowers(0x3a3d45, 0xffb1d2, 0.8)],
    },
    Setting {
        cheer: "Ang galing!",
        top: [0x6f9a3e, 0x9bbd5a],
        has_planks: true,
        pattern: weave,
        cloth: [0xd9b878, 0xbd9350],
        rim: 0xe0aa6a,
        props: || [props::pineapple(), props::fruit_bowl(0x7a4425, 0xffb52e, 1.35)],
    },
    Setting {
        cheer: "Ka pai!",
        top: [0x9b5f3c, 0xbb7d52],
        has_planks: true,
        pattern: chevrons,
        cloth: [0x3a6a62, 0x54897c],
        rim: 0x8fd9cc,
        props: || [props::fruit_bowl(0xfaf6ee, 0x8f7340, 1.2), props::teapot(0xf6efdc, 0x3c9612)],
    },
    Setting {
        cheer: "Lekker!",
        top: [0x3f2a1e, 0x5f4130],
        has_planks: true,
        pattern: triangles,
        cloth: [0xd98d4a, 0xb8653a],
        rim: 0x5f5348,
        props: || [props::flowers(0x2f2a28, 0xf0708a, 1.2), props::amphora(0x8a4a26, 0xfff3d9)],
    },
    Setting {
        cheer: "Geweldig!",
        top: [0x2f6a52, 0x448568],
        has_planks: true,
        pattern: tiles,
        cloth: [0xe6ebf2, 0x9db4de],
        rim: 0x5c7fd6,
        props: || [props::flowers(0x3f6fc4, 0xf2432e, 1.45), props::cheese()],
    },
    Setting {
        cheer: "Gongxi!",
        top: [0x24161a, 0x44222a],
        has_planks: false,
        pattern: lattice,
        cloth: [0xa82a2c, 0xc75a38],
        rim: 0xf0c45a,
        props: || [props::lantern(), props::teapot(0xf2f5fa, 0x2c56b8)],
    },
];

impl Setting {
    /// Every wave fits a whole number of times, so the picture tiles.
    pub fn table_top(&self) -> RgbaImage {
        RgbaImage::from_fn(128, 512, |x, y| {
            let (along, plank) = (x as f32 / 128.0 * TAU, (y / 128) as f32);
            let across = (y % 128) as f32 / 128.0;
            let grain = if self.has_planks {
                let bend = 0.05 * (along + plank * 2.1).sin()
                    + 0.025 * (along * 2.0 + across * 7.0 + plank).sin();
                let line = across + bend + plank * 0.37;
                let waves = [(43.0, 0.16), (101.0, 0.1), (9.0, 0.2)];
                let waves: f32 =
                    waves.map(|(rate, depth)| depth * (line * rate).sin()).iter().sum();
                0.5 + waves + 0.14 * (plank * 2.4).sin()
            } else {
                let down = y as f32 / 512.0 * TAU;
                let vein = along + down + 0.9 * (3.0 * down + (2.0 * along).sin()).sin();
                vein.sin().abs().powf(0.3)
            };
            let top = mix(rgb(self.top[0]), rgb(self.top[1]), grain);
            let color = match y % 128 {
                0 | 127 if self.has_planks => mix(top, INK, 0.4),
                1 if self.has_planks => mix(top, WHITE, 0.14),
                _ => top,
            };
            Rgba(color.into())
        })
    }

    /// One tile of it.
    pub fn cloth(&self) -> RgbaImage {
        RgbaImage::from_fn(128, 128, |x, y| {
            let share = (self.pattern)(vec2(x as f32 + 0.5, y as f32 + 0.5) / 128.0);
            let thread = 0.025 * ((x / 2 + y / 2) % 2) as f32;
            Rgba(mix(mix(rgb(self.cloth[0]), rgb(self.cloth[1]), share), INK, thread).into())
        })
    }
}

/// 1 within `width` of a whole number, with a soft edge.
fn line(value: f32, width: f32) -> f32 {
    ((width - (value - value.round()).abs()) * 60.0 + 0.5).clamp(0.0, 1.0)
}

fn gingham(at: Vec2) -> f32 {
    (line(2.0 * at.x, 0.25) + line(2.0 * at.y, 0.25)) / 2.0
}

fn tartan(at: Vec2) -> f32 {
    [at.x, at.y].map(|it| 0.5 * line(it, 0.2) + 0.45 * line(it + 0.5, 0.025)).iter().sum()
}

fn stripes(at: Vec2) -> f32 {
    line(at.x, 0.14) + line(at.x + 0.24, 0.02) + line(at.x - 0.24, 0.02)
}

fn meander(at: Vec2) -> f32 {
    const ROWS: [u8; 8] = [0xfe, 0x82, 0xba, 0xa2, 0xbe, 0x80, 0xff, 0];
    f32::from(ROWS[(at.y * 8.0) as usize] >> (at.x * 8.0) as u8 & 1)
}

fn diamonds(at: Vec2) -> f32 {
    (line(2.0 * at.x + at.y, 0.25) - line(2.0 * at.x - at.y, 0.25)).abs()
}

fn dots(at: Vec2) -> f32 {
    [0.25, 0.75].map(|centre| line(at.distance(Vec2::splat(centre)).min(0.5), 0.09)).iter().sum()
}

/// Fans that overlap like scales, each row in front of the one above.
fn waves(at: Vec2) -> f32 {
    let fans = (0..8_u8).rev().map(|row| {
        let across = at.x + 0.5 * f32::from(row % 2);
        vec2(across - across.round(), at.y - 0.25 * f32::from(row)).length()
    });
    fans.into_iter().find(|&radius| radius < 0.5).map_or(0.0, |radius| line(radius * 8.0, 0.22))
}

fn weave(at: Vec2) -> f32 {
    let runs_across = (at.x < 0.5) == (at.y < 0.5);
    0.7 * line(6.0 * if runs_across { at.y } else { at.x }, 0.12) + 0.3 * f32::from(runs_across)
}

fn chevrons(at: Vec2) -> f32 {
    line(2.0 * (at.y + (at.x - 0.5).abs()), 0.2)
}

fn triangles(at: Vec2) -> f32 {
    let (across, down) = ((2.0 * at.x).fract(), 1.5 * at.y);
    if down < 1.0 { line(across, down / 2.0) } else { line(down - 1.25, 0.08) }
}

fn tiles(at: Vec2) -> f32 {
    let offset = at - 0.5;
    let petal = 0.17 + 0.11 * (4.0 * offset.to_angle()).cos();
    let flower = ((petal - offset.length()) * 60.0).clamp(0.0, 1.0);
    flower.max(line(at.x, 0.015)).max(line(at.y, 0.015))
}

/// Rings that pass through each other, like old coins.
fn lattice(at: Vec2) -> f32 {
    let ring = |centre: Vec2| line((at.distance(centre) - 0.5).clamp(-0.5, 0.5), 0.02);
    ring(Vec2::splat(0.5)).max(ring(at.round()))
}
