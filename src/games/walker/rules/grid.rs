//! The tiles of the cube, and which lies next to which. Every edge crossing follows from the
//! faces' axes, so there is no table of edges to get wrong.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub const MIN_SIZE: u8 = 2;
pub const MAX_SIZE: u8 = 7;
pub const MAX_TILES: usize = 6 * MAX_SIZE as usize * MAX_SIZE as usize;

/// In half tiles from the middle of the cube, which makes every tile's centre a whole number.
pub type Vector = [i32; 3];

fn add(a: Vector, b: Vector, times: i32) -> Vector {
    [0, 1, 2].map(|axis| a[axis] + b[axis] * times)
}

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Face {
    #[serde(rename = "+Z")]
    Front,
    #[serde(rename = "-Z")]
    Back,
    #[serde(rename = "+X")]
    Right,
    #[serde(rename = "-X")]
    Left,
    #[serde(rename = "+Y")]
    Top,
    #[serde(rename = "-Y")]
    Bottom,
}

impl Face {
    pub const ALL: [Self; 6] =
        [Self::Front, Self::Back, Self::Right, Self::Left, Self::Top, Self::Bottom];

    /// The outward normal, and the ways in which `u` and `v` grow.
    fn axes(self) -> [Vector; 3] {
        match self {
            Self::Front => [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
            Self::Back => [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
            Self::Right => [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
            Self::Left => [[-1, 0, 0], [0, 0, 1], [0, 1, 0]],
            Self::Top => [[0, 1, 0], [1, 0, 0], [0, 0, -1]],
            Self::Bottom => [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
        }
    }

    pub fn normal(self) -> Vector {
        self.axes()[0]
    }

    pub fn along(self, dir: Dir) -> Vector {
        let [_, u, v] = self.axes();
        match dir {
            Dir::PlusU => u,
            Dir::PlusV => v,
            Dir::MinusU => u.map(|part| -part),
            Dir::MinusV => v.map(|part| -part),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["+Z", "-Z", "+X", "-X", "+Y", "-Y"][*self as usize])
    }
}

/// A direction along a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    PlusU,
    PlusV,
    MinusU,
    MinusV,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::PlusU, Self::PlusV, Self::MinusU, Self::MinusV];

    pub fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Where it points on the next face, after a step that began as `before` and ended as `after`.
    pub fn carried(self, before: Self, after: Self) -> Self {
        Self::ALL[(4 + self as usize + after as usize - before as usize) % 4]
    }
}

/// Tiles are numbered face by face, and row by row within a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile(pub u16);

impl Tile {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A tile, and a direction on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    pub tile: Tile,
    pub dir: Dir,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Grid {
    pub size: u8,
    /// The result of [`Grid::compute_step`] for each tile and direction.
    steps: Vec<[Heading; 4]>,
}

impl Grid {
    /// For a size from [`MIN_SIZE`] to [`MAX_SIZE`].
    pub fn of_size(size: u8) -> &'static Self {
        static GRIDS: [OnceLock<Grid>; MAX_SIZE as usize + 1] = [const { OnceLock::new() }; _];
        GRIDS[usize::from(size)].get_or_init(|| {
            let bare = Self { size, steps: Vec::new() };
            let steps = bare.tiles().map(|tile| Dir::ALL.map(|dir| bare.compute_step(tile, dir)));
            Self { size, steps: steps.collect() }
        })
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..6 * u16::from(self.size).pow(2)).map(Tile)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        tile.index() < self.steps.len()
    }

    /// The values that `u` and `v` take.
    pub fn span(&self) -> RangeInclusive<i32> {
        let size = i32::from(self.size);
        -((size - 1) / 2)..=size / 2
    }

    /// For a `u` and `v` within [`Grid::span`].
    pub fn tile(&self, face: Face, u: i32, v: i32) -> Tile {
        let (size, low) = (i32::from(self.size), *self.span().start());
        Tile(((face as i32 * size + v - low) * size + u - low) as u16)
    }

    pub fn face(&self, tile: Tile) -> Face {
        Face::ALL[tile.index() / usize::from(self.size).pow(2)]
    }

    /// `u` and `v`.
    pub fn coordinates(&self, tile: Tile) -> [i32; 2] {
        let (size, number) = (i32::from(self.size), i32::from(tile.0));
        [number % size, number / size % size].map(|count| count + self.span().start())
    }

    pub fn name(&self, tile: Tile) -> String {
        let [u, v] = self.coordinates(tile);
        format!("{} ({u}, {v})", self.face(tile))
    }

    pub fn centre(&self, tile: Tile) -> Vector {
        let (size, [normal, u_axis, v_axis]) = (i32::from(self.size), self.face(tile).axes());
        let [u, v] = self.coordinates(tile).map(|at| 2 * (at - self.span().start()) - (size - 1));
        add(add(normal.map(|part| part * size), u_axis, u), v_axis, v)
    }

    fn compute_step(&self, tile: Tile, dir: Dir) -> Heading {
        let (size, face, centre) = (i32::from(self.size), self.face(tile), self.centre(tile));
        let (up, forward) = (face.normal(), face.along(dir));
        // Over an edge the walker tips forward: ahead becomes up, and down becomes ahead.
        let (centre, up, forward) = if dot(centre, forward) == size - 1 {
            (add(add(centre, forward, 1), up, -1), forward, up.map(|part| -part))
        } else {
            (add(centre, forward, 2), up, forward)
        };
        let face = Face::ALL.into_iter().find(|face| face.normal() == up).expect("it is an axis");
        let dir = Dir::ALL.into_iter().find(|&dir| face.along(dir) == forward);
        let [u, v] = [Dir::PlusU, Dir::PlusV]
            .map(|axis| (dot(centre, face.along(axis)) + size - 1) / 2 + self.span().start());
        Heading { tile: self.tile(face, u, v), dir: dir.expect("it lies along the face") }
    }

    /// The next tile, and the direction that is straight on from there.
    #[inline]
    pub fn step(&self, tile: Tile, dir: Dir) -> Heading {
        self.steps[tile.index()][dir as usize]
    }

    /// A step in each of [`Dir::ALL`].
    #[inline]
    pub fn around(&self, tile: Tile) -> &[Heading; 4] {
        &self.steps[tile.index()]
    }

    pub fn dir_to(&self, from: Tile, neighbour: Tile) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.step(from, dir).tile == neighbour)
    }

    /// The steps between two tiles with nothing in the way, or fewer if they are on opposite faces.
    pub fn gap(&self, a: Tile, b: Tile) -> i32 {
        add(self.centre(a), self.centre(b), -1).iter().map(|part| part.abs()).sum::<i32>() / 2
    }

    /// The endless straight line that leaves `tile`, round and round the cube.
    pub fn row(&self, tile: Tile, dir: Dir) -> impl Iterator<Item = Heading> {
        std::iter::successors(Some(self.step(tile, dir)), |at| Some(self.step(at.tile, at.dir)))
    }
}
