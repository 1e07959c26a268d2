//! A tower or a castle, as a level file gives it.

use serde::{Deserialize, Deserializer};

use super::kinds::Kind;
use crate::games::level_reader::{self, Content, Faults, Node, Reading};
use crate::physics::limits::{MAX_SIZE, MIN_SIZE};
use crate::physics::{self, Body, Bounds, Pose, Real, Rotation, Solid, Vector, real};
use crate::sim::LevelError;

pub const MAX_BLOCKS: usize = 400;
pub const MAX_THROWS: u8 = 99;
/// Of a block's centre: from the middle, and from the ground.
const MAX_ASIDE: Real = real!(24);
const MAX_HEIGHT: Real = real!(48);
/// Blocks may be this far in each other or in the ground, as rounded numbers put them.
const TOLERANCE: Real = real!(0.01);
/// Numbers are rounded to this many places, so that the largest level fits a setup.
const PLACES: usize = 4;

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a level with \"blocks\"")]
pub struct Level {
    #[serde(default)]
    pub name: String,
    /// A line that is shown until the first throw.
    #[serde(default)]
    pub hint: String,
    pub mode: Option<Mode>,
    #[serde(default)]
    pub setting: Setting,
    #[serde(default = "default_throws")]
    pub throws: u8,
    /// The most throws that win each medal. Any win is bronze.
    gold: Option<u8>,
    silver: Option<u8>,
    /// How many of the throws may be heavy balls, and bombs.
    #[serde(default)]
    pub heavy: u8,
    #[serde(default)]
    pub bombs: u8,
    pub blocks: Vec<Placement>,
}

fn default_throws() -> u8 {
    5
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Puzzle,
    Siege,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    #[default]
    Meadow,
    Harbour,
    Canyon,
    Glacier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "a block with \"at\"")]
pub struct Placement {
    #[serde(default)]
    pub kind: Kind,
    at: [Number; 3],
    size: Option<[Number; 3]>,
    yaw: Option<Number>,
}

#[derive(Clone, Copy, Debug)]
struct Number(Real);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        level_reader::rounded(deserializer, PLACES).map(|number| Self(Real::from_fixed(number)))
    }
}

impl Placement {
    fn at(&self) -> Vector {
        self.at.map(|it| it.0).into()
    }

    pub fn size(&self) -> Vector {
        self.size.map_or([Real::ONE; 3], |size| size.map(|it| it.0)).into()
    }

    pub fn body(&self) -> Body {
        self.kind.body(self.size())
    }

    pub fn pose(&self) -> Pose {
        let rotation = Rotation::about(Vector::Y, self.yaw.map_or(Real::ZERO, |it| it.0));
        Pose { position: self.at(), rotation }
    }

    pub fn solid(&self) -> Solid {
        Solid::new(self.body().shape, &self.pose())
    }

    fn check(&self, name: &str, faults: &mut Faults) {
        let limits = [(-MAX_ASIDE, MAX_ASIDE), (-MAX_HEIGHT, MAX_HEIGHT), (-MAX_ASIDE, MAX_ASIDE)];
        for (axis, (at, (low, high))) in self.at().to_array().into_iter().zip(limits).enumerate() {
            if at < low || high < at {
                let low = if axis == 1 { Real::ZERO } else { low };
                faults.add(
                    format_args!("{name}.at[{axis}]"),
                    format_args!("{at} is out of bounds, which are {low} to {high}"),
                );
            }
        }
        for (axis, size) in self.size().to_array().into_iter().enumerate() {
            faults.within(format_args!("{name}.size[{axis}]"), size, MIN_SIZE, MAX_SIZE);
        }
        if faults.is_sound(name) {
            let depth = self.size().y / 2 - self.at().y;
            if depth > TOLERANCE {
                let cause =
                    format_args!("it reaches {depth:.3} under the ground: \"at\" is its centre");
                faults.add(format_args!("{name}.at"), cause);
            }
        }
    }
}

fn too_many(count: usize) -> String {
    format!("there are {count} blocks, and the limit is {MAX_BLOCKS}")
}

impl Level {
    pub fn read(node: &Node) -> Reading {
        match node.member("blocks").map(|blocks| &blocks.content) {
            // Said first, as so many may also be over a level's limit in bytes.
            Some(Content::List(blocks)) if blocks.len() > MAX_BLOCKS => {
                Reading::refused(LevelError::at("blocks", too_many(blocks.len())))
            }
            _ => level_reader::read(node, Self::check).rounded(PLACES),
        }
    }

    pub fn parse(json: &str) -> Result<Self, LevelError> {
        level_reader::parse(json, Self::check)
    }

    fn check(&self, faults: &mut Faults) {
        faults.within("throws", self.throws, 1, MAX_THROWS);
        if faults.is_sound("throws") {
            self.gold.inspect(|&gold| faults.within("gold", gold, 1, self.throws));
            if let Some(silver) = self.silver.filter(|_| faults.is_sound("gold")) {
                faults.within("silver", silver, self.throws_for(Medal::Gold), self.throws);
            }
        }
        faults.within("heavy", self.heavy, 0, MAX_THROWS);
        faults.within("bombs", self.bombs, 0, MAX_THROWS);
        match self.blocks.len() {
            0 if faults.is_sound("blocks") => faults.add("blocks", "a level needs a block"),
            count if count > MAX_BLOCKS => return faults.add("blocks", too_many(count)),
            _ => {}
        }

        let mut placed: Vec<(usize, Solid, Bounds)> = Vec::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let name = format!("blocks[{index}]");
            block.check(&name, faults);
            if !faults.is_sound(&name) {
                continue;
            }
            let (solid, bounds) = (block.solid(), block.solid().bounds());
            let near = placed.iter().filter(|(.., other)| other.overlaps(&bounds));
            let mut depths = near.map(|(other, it, _)| (other, physics::overlap(it, &solid)));
            if let Some((other, depth)) = depths.find(|&(_, depth)| depth > TOLERANCE) {
                faults.add(name, format_args!("it overlaps blocks[{other}] by {depth:.3}"));
            }
            placed.push((index, solid, bounds));
        }
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.blocks.iter().filter(|block| block.kind == kind).count()
    }

    pub fn bounds(&self) -> Bounds {
        let each = self.blocks.iter().map(|block| block.solid().bounds());
        each.reduce(Bounds::joined).expect("a level has a block")
    }

    /// The most throws that win `medal`.
    pub fn throws_for(&self, medal: Medal) -> u8 {
        let gold = self.gold.unwrap_or(1);
        match medal {
            Medal::Gold => gold,
            Medal::Silver => self.silver.unwrap_or(gold.midpoint(self.throws).max(gold)),
            Medal::Bronze => self.throws,
        }
    }

    /// For a win in that many throws.
    pub fn medal(&self, throws: u16) -> Medal {
        let is_won = |medal: &Medal| throws <= u16::from(self.throws_for(*medal));
        [Medal::Gold, Medal::Silver].into_iter().find(is_won).unwrap_or(Medal::Bronze)
    }
}
