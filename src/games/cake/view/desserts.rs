//! The twelve desserts. Each has its own colour, and its own shape for those who see no colour.

use macroquad::color::Color;

use super::toppings;
use crate::games::cake::rules::board::Kind;
use crate::games::cake::rules::level::KINDS;
use crate::stage::mesh::Mesh;
use crate::stage::paint::Stroke::{Arc, Dot, Fill, Line};
use crate::stage::paint::{Icon, icons};
use crate::stage::theme::rgb;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// Sponge and cream in layers, with icing that drips down the side.
    Layers,
    /// A filling in a pastry case.
    Pie,
}

pub struct Dessert {
    pub name: &'static str,
    pub cuisine: &'static str,
    pub build: Build,
    pub icing: Color,
    /// The sponge, or a pie's filling.
    pub body: Color,
    /// The cream, or a pie's pastry.
    pub trim: Color,
    pub topping: fn() -> Mesh,
    /// The topping, drawn flat.
    pub glyph: Icon,
}

pub fn dessert(kind: Kind) -> &'static Dessert {
    DESSERTS.get(usize::from(kind)).unwrap_or(&WRAPPED)
}

/// What stands for the kind of a slice that lies face down.
pub const UNSEEN: Kind = KINDS;

static WRAPPED: Dessert = Dessert {
    name: "Face down",
    cuisine: "",
    build: Build::Pie,
    icing: rgb(0xa4a9b8),
    body: rgb(0xa4a9b8),
    trim: rgb(0x8b90a1),
    topping: toppings::question_mark,
    glyph: Icon(super::symbols::QUESTION_STROKES),
};

const CREAM: Color = rgb(0xfff6e4);
const PASTRY: Color = rgb(0xf0bd6c);

const fn dot(x: f32, y: f32, radius: f32) -> crate::stage::paint::Stroke {
    Dot { centre: [x, y], radius }
}

/// In the order of the chapters.
pub static DESSERTS: [Dessert; KINDS as usize] = [
    Dessert {
        name: "Red Velvet",
        cuisine: "United States",
        build: Build::Layers,
        icing: rgb(0xf2283c),
        body: rgb(0xc2182f),
        trim: CREAM,
        topping: toppings::berries,
        glyph: Icon(&[dot(-0.48, 0.4, 0.36), dot(0.48, 0.4, 0.36), dot(0.0, -0.42, 0.36)]),
    },
    Dessert {
        name: "Blueberry Pie",
        cuisine: "Canada",
        build: Build::Pie,
        icing: rgb(0x2c7bf6),
        body: rgb(0x3a55d9),
        trim: PASTRY,
        topping: toppings::icing_triangle,
        glyph: Icon(&[Fill(&[[0.0, -0.58], [0.62, 0.52], [-0.62, 0.52]])]),
    },
    Dessert {
        name: "Cassata",
        cuisine: "Italy",
        build: Build::Layers,
        icing: rgb(0x5fc72e),
        body: rgb(0x8fd14f),
        trim: CREAM,
        topping: toppings::nuts,
        glyph: Icon(&[dot(0.0, 0.42, 0.46), dot(0.0, -0.54, 0.34)]),
    },
    Dessert {
        name: "Portokalopita",
        cuisine: "Greece",
        build: Build::Layers,
        icing: rgb(0xff8410),
        body: rgb(0xffa832),
        trim: rgb(0xffedbd),
        topping: toppings::layer_lines,
        glyph: Icon(&[
            Line(&[[-0.25, -0.58], [0.25, -0.58]]),
            Line(&[[-0.48, 0.0], [0.48, 0.0]]),
            Line(&[[-0.7, 0.58], [0.7, 0.58]]),
        ]),
    },
    Dessert {
        name: "Black Forest",
        cuisine: "Germany",
        build: Build::Layers,
        icing: rgb(0x5e2c16),
        body: rgb(0x53291a),
        trim: CREAM,
        topping: toppings::cherry,
        glyph: Icon(&[dot(-0.12, 0.36, 0.52), Line(&[[-0.1, 0.0], [0.1, -0.5], [0.52, -0.74]])]),
    },
    Dessert {
        name: "Tarte au Citron",
        cuisine: "France",
        build: Build::Pie,
        icing: rgb(0xffe21f),
        body: rgb(0xffdf3d),
        trim: rgb(0xe5a552),
        topping: toppings::lemon_slice,
        glyph: Icon(&[Fill(&[
            [-0.7, -0.25],
            [0.7, -0.25],
            [0.52, 0.2],
            [0.0, 0.45],
            [-0.52, 0.2],
        ])]),
    },
    Dessert {
        name: "Sakura Chiffon",
        cuisine: "Japan",
        build: Build::Layers,
        icing: rgb(0xff8fc4),
        body: rgb(0xffb1d2),
        trim: rgb(0xfffafa),
        topping: toppings::blossom,
        glyph: Icon(&[
            dot(0.0, -0.56, 0.33),
            dot(0.55, -0.16, 0.33),
            dot(0.34, 0.5, 0.33),
            dot(-0.34, 0.5, 0.33),
            dot(-0.55, -0.16, 0.33),
        ]),
    },
    Dessert {
        name: "Ube Cake",
        cuisine: "Philippines",
        build: Build::Layers,
        icing: rgb(0x9439dd),
        body: rgb(0x7d35c2),
        trim: rgb(0xf0dcff),
        topping: toppings::swirl,
        glyph: Icon(&[
            Arc { centre: [0.0, 0.05], radius: 0.68, from: 180.0, to: 400.0 },
            Arc { centre: [-0.24, 0.05], radius: 0.44, from: 0.0, to: 180.0 },
        ]),
    },
    Dessert {
        name: "Pavlova",
        cuisine: "New Zealand",
        build: Build::Layers,
        icing: rgb(0xfff3d9),
        body: rgb(0xf5dcae),
        trim: rgb(0xffffff),
        topping: toppings::kiwi,
        glyph: Icon(&[Arc { centre: [0.0, 0.0], radius: 0.62, from: 0.0, to: 360.0 }]),
    },
    Dessert {
        name: "Peppermint Tart",
        cuisine: "South Africa",
        build: Build::Pie,
        icing: rgb(0x2be0d2),
        body: rgb(0x6febdc),
        trim: rgb(0x7a4425),
        topping: toppings::chocolate_square,
        glyph: Icon(&[Fill(&[[-0.48, -0.48], [0.48, -0.48], [0.48, 0.48], [-0.48, 0.48]])]),
    },
    Dessert {
        name: "Appeltaart",
        cuisine: "Netherlands",
        build: Build::Pie,
        icing: rgb(0xb8783a),
        body: rgb(0xdca856),
        trim: rgb(0xf6cd86),
        topping: toppings::lattice,
        glyph: Icon(&[
            Line(&[[-0.58, -0.58], [0.58, 0.58]]),
            Line(&[[-0.58, 0.58], [0.58, -0.58]]),
        ]),
    },
    Dessert {
        name: "Sesame Cake",
        cuisine: "China",
        build: Build::Layers,
        icing: rgb(0x272a40),
        body: rgb(0x4d5068),
        trim: rgb(0xffe2a1),
        topping: toppings::star,
        glyph: Icon(icons::STAR.0),
    },
];
