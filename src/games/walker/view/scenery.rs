//! The colours and the plants of each kind of land, and its sky.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use crate::games::walker::rules::grid::{Grid, Tile};
use crate::games::walker::rules::level::Scenery;
use crate::stage::theme::{WHITE, mix, rgb};

pub struct Look {
    pub scenery: Scenery,
    /// The top of the sky, its foot, and the glow behind the cube.
    pub sky: [u32; 3],
    /// Each face has its own, so that one knows it again. None is a team's colour.
    pub faces: [u32; 6],
    pub soil: u32,
    pub rock: u32,
    /// Of trees and plants, light to dark, and of their fruit and flowers.
    pub leaves: [u32; 3],
    pub blooms: [u32; 2],
    pub motes: Motes,
}

/// Stars, leaves, snow or sparks in the sky.
pub struct Motes {
    pub color: u32,
    pub size: f32,
    /// In screens a second.
    pub drift: Vec2,
}

impl Look {
    pub fn of(scenery: Scenery) -> &'static Self {
        &LOOKS[scenery as usize]
    }

    pub fn tile_color(&self, grid: &Grid, tile: Tile) -> Color {
        let [u, v] = grid.coordinates(tile);
        let face = rgb(self.faces[grid.face(tile) as usize]);
        mix(face, WHITE, if (u + v) % 2 == 0 { 0.0 } else { 0.16 })
    }
}

static LOOKS: [Look; 8] = [
    Look {
        scenery: Scenery::Meadow,
        sky: [0x0e1033, 0x2f2468, 0x6f7dff],
        faces: [0xe6cc85, 0xb79fd6, 0x62c7a0, 0xc5cf5e, 0x7fc75b, 0xd3dde3],
        soil: 0x5a4a48,
        rock: 0x9299ad,
        leaves: [0x3aa856, 0x33a05a, 0x2c8f4c],
        blooms: [0xffd23f, 0xff8fc0],
        motes: Motes { color: 0xffffff, size: 1.0, drift: vec2(0.0, 0.0) },
    },
    Look {
        scenery: Scenery::Autumn,
        sky: [0x3a2466, 0xe0794a, 0xffc46b],
        faces: [0xe3b565, 0xb98fa6, 0xa9b85c, 0xd9a27c, 0xc9c25a, 0xe2d3b4],
        soil: 0x5c3f33,
        rock: 0x9c8f8a,
        leaves: [0xf29a2e, 0xe07a24, 0xc45a22],
        blooms: [0xffe066, 0xfff3d9],
        motes: Motes { color: 0xffa63d, size: 2.2, drift: vec2(0.02, -0.035) },
    },
    Look {
        scenery: Scenery::Desert,
        sky: [0x1f6fc4, 0xf0c98a, 0xfff1c2],
        faces: [0xe0b070, 0xc9a0a0, 0xcdbf8a, 0xd9986a, 0xedd394, 0xb9c4a4],
        soil: 0x8a5a3a,
        rock: 0xc2835a,
        leaves: [0x58b368, 0x449c5a, 0x35854c],
        blooms: [0xff7bb0, 0xffe066],
        motes: Motes { color: 0xfff3d9, size: 0.9, drift: vec2(0.09, 0.004) },
    },
    Look {
        scenery: Scenery::Snow,
        sky: [0x142a5c, 0x5f8fc9, 0xbfe9ff],
        faces: [0xb7dbe0, 0xc4bce6, 0xa9d6c3, 0xd9d4c4, 0xdfe8f2, 0xb4bfd4],
        soil: 0x4a5578,
        rock: 0x8a9bbd,
        leaves: [0x2f8f78, 0x25796a, 0x1d655c],
        blooms: [0xffffff, 0xa8e6ff],
        motes: Motes { color: 0xffffff, size: 1.9, drift: vec2(-0.012, -0.05) },
    },
    Look {
        scenery: Scenery::Shore,
        sky: [0x1673c9, 0x4fd6d0, 0xe6fff4],
        faces: [0x8fdcc6, 0xe6b8b0, 0xb4d982, 0xe3c08a, 0xf0dca0, 0xbcc7e6],
        soil: 0x9a7550,
        rock: 0xb0a9a8,
        leaves: [0x4cc25a, 0x38ab52, 0x2c9450],
        blooms: [0x8a5a33, 0xff8f7a],
        motes: Motes { color: 0xffffff, size: 2.0, drift: vec2(0.006, 0.025) },
    },
    Look {
        scenery: Scenery::Marsh,
        sky: [0x0a2426, 0x2f5c48, 0x7fd69a],
        faces: [0x8fae6a, 0x9d92bd, 0x68ad9c, 0xb5a574, 0x79b06e, 0xa9bdb4],
        soil: 0x35342a,
        rock: 0x76877d,
        leaves: [0xb565d9, 0x4f9150, 0x3a7545],
        blooms: [0xfff3d9, 0xe6ff7a],
        motes: Motes { color: 0xe6ff7a, size: 1.5, drift: vec2(0.01, 0.008) },
    },
    Look {
        scenery: Scenery::Cave,
        sky: [0x0b0720, 0x35175c, 0xb45cff],
        faces: [0x8fa9b8, 0xb590b8, 0x7fb0a4, 0xb3a28c, 0x9c94c4, 0xb8b8c9],
        soil: 0x2a2245,
        rock: 0x6f6896,
        leaves: [0x7ff3ff, 0x5ccbf2, 0xc48cff],
        blooms: [0xff9df0, 0xffffff],
        motes: Motes { color: 0x9df3ff, size: 1.1, drift: vec2(0.0, -0.01) },
    },
    Look {
        scenery: Scenery::Volcano,
        sky: [0x1a0a14, 0x8a2414, 0xff8a2e],
        faces: [0xa8927a, 0x94839c, 0x839188, 0xb0a070, 0x8f8a8c, 0xb8aca4],
        soil: 0xff6a14,
        rock: 0x4f454f,
        leaves: [0x4a3f47, 0x3d343d, 0x302830],
        blooms: [0xff9d2e, 0xffd23f],
        motes: Motes { color: 0xffa63d, size: 1.4, drift: vec2(0.008, 0.06) },
    },
];
