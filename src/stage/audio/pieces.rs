//! The music. Each piece is written in C major or A minor, and `key` moves it.

use super::instrument::Instrument::{self, *};
use super::score::{Part, Piece};

const fn part(
    instrument: Instrument,
    pattern: &'static str,
    lowest: i32,
    gain: f32,
    pan: f32,
) -> Part {
    Part { instrument, pattern, lowest, gain, pan }
}

const fn bass(pattern: &'static str) -> Part {
    part(Bass, pattern, 36, 0.19, 0.0)
}

const fn drum(instrument: Instrument, pattern: &'static str, gain: f32, pan: f32) -> Part {
    part(instrument, pattern, 0, gain, pan)
}

const DRIVE: &[Part] = &[
    part(Marimba, "15358535", 55, 0.09, 0.5),
    drum(Kick, "x.x.x.xo", 0.2, 0.0),
    drum(Shaker, "xxxxxxxx", 0.06, -0.5),
    drum(Woodblock, "x..x..x...x..x.o", 0.08, 0.4),
];

/// An easy stroll.
pub static MENU: Piece = Piece {
    name: "menu",
    tempo: 100.0,
    steps_per_bar: 8,
    swing: 0.12,
    key: -2,
    gain: 1.01,
    leads: [Vibraphone, ElectricPiano],
    sections: [
        [
            "C Em7 FM7 G Am7 Em7 Dm7 G7",
            "Gce2 g3e | d2B2 G4 | Acf2 a3f | g2d2 B4 | c2eg a2ge | g3e B2de | f2ed c2A2 | d6 z2",
        ],
        [
            "C E7 Am7 C7 FM7 Fm6 G7 C",
            "Gce2 g3a | ^g2e2 B4 | cea2 c'3a | _b2g2 e4 | a2gf e2c2 | _a2gf d2c2 | B2dg f2d2 | c6 z2",
        ],
        [
            "FM7 G Em7 Am7 Dm7 Em7 FM7 G7",
            "z2 a2 gae2 | d6 z2 | z2 g2 egd2 | c6 AB | c2d2 f2a2 | b3g e2g2 | c'3a f2e2 | d4 B2z2",
        ],
    ],
    parts: &[
        bass("1--.5-.1"),
        part(Guitar, "1-53-853", 48, 0.09, -0.45),
        part(ElectricPiano, "c--c----", 55, 0.04, 0.4),
        drum(Brush, "..x...xo", 0.08, 0.25),
    ],
    tense_parts: DRIVE,
};

/// Lounge swing, over a walking bass.
pub static LOBBY: Piece = Piece {
    name: "lobby",
    tempo: 112.0,
    steps_per_bar: 8,
    swing: 0.3,
    key: -4,
    gain: 0.96,
    leads: [ElectricPiano, Vibraphone],
    sections: [
        [
            "C6 A7 Dm7 G7 Em7 A7 D7 G7",
            "z^de g2 ea2 | g2e ^c3 z2 | z^cd f2 da2 | f2d B3 z2 | Bdeg b2ag | a2e g3 z2 | ^fad c2 Ade | d4 z4",
        ],
        [
            "C6 C7 F6 Fm6 Em7 A7 G7 C6",
            "z^de g2 ea2 | _b2g e3 z2 | z^ga c'2 ad'2 | c'2_a f3 z2 | gbge d2Bd | ^cega g2e2 | fdBG A2Bc | c4 z4",
        ],
        [
            "E7 E7 Am7 Am7 D7 D7 Dm7 G7",
            "b3^g e2z2 | zde^g b2^g2 | a3e c2z2 | zABc e2g2 | a3^f d2z2 | zcd^f a2c'2 | c'af d2 fa2 | g2f2 d2z2",
        ],
    ],
    parts: &[
        bass("1-3-5-3-1-5-8-5-"),
        part(Guitar, "c..c......c..c-.", 53, 0.075, -0.45),
        drum(Brush, "o.xoo.xo", 0.09, 0.3),
    ],
    tense_parts: DRIVE,
};

/// A calypso.
pub static BURST: Piece = Piece {
    name: "burst",
    tempo: 126.0,
    steps_per_bar: 8,
    swing: 0.0,
    key: 2,
    gain: 0.84,
    leads: [Marimba, ElectricPiano],
    sections: [
        [
            "C F G C Am Dm G7 G7",
            "cGc e2 ceg | a2f c2 Ac2 | BGB d2 Bdf | e2c G2 z3 | cAc e2 cea | f2d A2 df2 | g2f d2 BAB | G3 z5",
        ],
        [
            "C C7 F Dm C Am G7 C",
            "ece g2 ega | _b2g e2 ce2 | fcf a2 fac' | a2f d2 Ad2 | eg2 e2 cGc | ea2 e2 cAc | df2 d2 BGB | c2z c2 z3",
        ],
        [
            "Am Em F C Dm Am D7 G7",
            "e3 c3 A2 | B3 G3 E2 | A2c2 f2ef | g3 e3 z2 | f3 d3 A2 | e3 c3 A2 | A2d2 ^f2a2 | g2z g2 fdB",
        ],
    ],
    parts: &[
        bass("1-.3-.5-"),
        part(Guitar, ".c.c.cc.", 55, 0.065, -0.5),
        drum(Kick, "x...x...", 0.16, 0.0),
        drum(Brush, "...x..x.", 0.1, 0.2),
        drum(Shaker, "oxoxoxox", 0.04, 0.5),
    ],
    tense_parts: DRIVE,
};

/// A march through the woods, in the Dorian mode.
pub static WALKER: Piece = Piece {
    name: "walker",
    tempo: 96.0,
    steps_per_bar: 8,
    swing: 0.0,
    key: -3,
    gain: 1.0,
    leads: [Harp, Vibraphone],
    sections: [
        [
            "Am G Am D C G Em Em",
            "A2e2 e2dc | B2d2 G4 | A2e2 e2^fg | a2^f2 d4 | g3e c2de | d3B G2AB | e2d2 B2G2 | B6 z2",
        ],
        [
            "Am G C D F G Em Am",
            "A2e2 a2ge | g2d2 B4 | c2g2 c'2bg | a2^f2 d4 | a3f c2fa | g3d B2dg | e2dB G2B2 | A6 z2",
        ],
        [
            "F C Dm Am F C Dm E",
            "c4 f3g | e4 G4 | A4 d3e | c2B2 A4 | f4 a3c' | g4 e2c2 | d2ef a2f2 | e4 ^G2B2",
        ],
    ],
    parts: &[
        bass("1---5-1-"),
        part(Guitar, "15853585", 48, 0.08, -0.45),
        part(ElectricPiano, "c-------", 55, 0.035, 0.45),
        drum(Kick, "x..ox...", 0.13, 0.0),
        drum(Brush, "..x...xo..x..oxo", 0.07, 0.3),
    ],
    tense_parts: DRIVE,
};

/// A polka on tiptoe.
pub static TOPPLE: Piece = Piece {
    name: "topple",
    tempo: 116.0,
    steps_per_bar: 8,
    swing: 0.08,
    key: 3,
    gain: 0.98,
    leads: [Guitar, Marimba],
    sections: [
        [
            "Am Am E7 E7 Dm Am B7 E7",
            "EzAz cBcz | e^dez A2z2 | Ez^Gz BABz | d^cdz ^G2z2 | fzdz Adf2 | ezcz Ace2 | ^dzBz ^FAB2 | e2z2 E2z2",
        ],
        [
            "Am A7 Dm Dm F Am E7 Am",
            "EzAz cBcz | e^dez g2z2 | fzaz fefz | d^cdz A2z2 | Acfa gfed | cBAc e2c2 | Bdfe dcB^G | A2e2 A2z2",
        ],
        [
            "C G7 G7 C F C Dm E7",
            "G2c2 e3c | d2B2 G4 | G2B2 f3d | e2c2 G4 | A2c2 a3f | g2e2 c3e | fedc BAGF | E2^G2 B2z2",
        ],
    ],
    parts: &[
        bass("1-..5-..1-..5-3-"),
        part(ElectricPiano, "..c...c...c..cc.", 53, 0.055, -0.4),
        drum(Woodblock, "..o...x...o..ox.", 0.06, 0.5),
        drum(Brush, "x...x..o", 0.06, -0.2),
    ],
    tense_parts: DRIVE,
};

/// A bossa nova.
pub static BOSSA: Piece = Piece {
    name: "bossa",
    tempo: 108.0,
    steps_per_bar: 8,
    swing: 0.0,
    key: 0,
    gain: 1.05,
    leads: [ElectricPiano, Vibraphone],
    sections: [
        [
            "CM7 Am7 Dm7 G7 Em7 A7 Dm7 G7",
            "e3d2Bc2 | z2eg2e3 | f3e2cd2 | z3A2B2d | zg2e2dB2 | z^c2e3g2 | f3c2A3 | B6de",
        ],
        [
            "CM7 Am7 FM7 Fm6 Em7 A7 Dm7 G7",
            "e3d2Bc2 | z2eg2ba2 | za2g2ef2 | z2dc2_A3 | G3B2d3 | e3^c3A2 | c3f2e3 | d6B2",
        ],
        [
            "FM7 Fm6 Em7 A7 Dm7 Fm6 Dm7 G7",
            "a3g3e2 | _a3f3d2 | g3b2ge2 | z2e^c2_B2A | zcdf2a3 | _a3g2f3 | e3f3c2 | d5B2d",
        ],
    ],
    parts: &[
        bass("1--55--."),
        part(Guitar, "c--c--c---c--c--", 52, 0.065, -0.4),
        drum(Shaker, "oxoxoxox", 0.04, 0.5),
    ],
    tense_parts: DRIVE,
};

/// A café waltz.
pub static WALTZ: Piece = Piece {
    name: "waltz",
    tempo: 94.0,
    steps_per_bar: 6,
    swing: 0.0,
    key: 5,
    gain: 1.05,
    leads: [MusicBox, Guitar],
    sections: [
        [
            "C CM7 Dm G7 Dm G7 C G7",
            "EGc2e2 | d3cB2 | FAd2f2 | e3dB2 | A2dcAF | G2BdfB | e2dcGE | D2G2F2",
        ],
        [
            "C C7 F Fm C Am G7 C",
            "EGc2e2 | g3e_B2 | Acf2a2 | _a3fc2 | g2ecGc | e2cAEA | B2dfdB | c4z2",
        ],
        [
            "Am E7 Am A7 Dm Am D7 G7",
            "e2c2A2 | ^G3ABd | c2A2E2 | G3A^ce | f2d2A2 | e3cA2 | ^FAd2c2 | B2A2G2",
        ],
    ],
    parts: &[
        bass("1-----5-----"),
        part(Guitar, "..c-c-", 53, 0.07, -0.4),
        drum(Brush, "..x.o.", 0.06, 0.4),
    ],
    tense_parts: &[
        part(Marimba, "135853", 55, 0.09, 0.5),
        drum(Kick, "x...o.", 0.2, 0.0),
        drum(Shaker, "xoxoxx", 0.06, -0.5),
    ],
};

/// A garden, on five notes.
pub static GARDEN: Piece = Piece {
    name: "garden",
    tempo: 84.0,
    steps_per_bar: 8,
    swing: 0.0,
    key: 2,
    gain: 1.1,
    leads: [Harp, MusicBox],
    sections: [
        [
            "C6 Am7 FM7 C Dm7 Am7 F6 G",
            "e2ge d2c2 | A3c e4 | a2ge c2de | G6 z2 | A2cd a2g2 | e2dc A4 | c2Ac d2ed | d6 z2",
        ],
        [
            "C6 Em7 FM7 Am7 Dm7 C G C",
            "e2ga c'2a2 | g3e d4 | c'2ag e2ga | e6 z2 | d2ed c2A2 | G2Ac e2g2 | d2ed G2A2 | c6 z2",
        ],
        [
            "Am Am7 F6 F6 Dm7 Em7 FM7 G",
            "agea z2 e2 | gedg z2 c2 | dcAd z2 A2 | c6 z2 | Acde a4 | degag4 | egac' a2e2 | g4 d2z2",
        ],
    ],
    parts: &[
        bass("1-----5-"),
        part(Harp, "158.3.5.", 50, 0.09, -0.45),
        part(Vibraphone, "....c---", 57, 0.035, 0.45),
        drum(Woodblock, "......o.....o.x.", 0.05, 0.5),
    ],
    tense_parts: DRIVE,
};

/// A habanera.
pub static HABANERA: Piece = Piece {
    name: "habanera",
    tempo: 120.0,
    steps_per_bar: 8,
    swing: 0.0,
    key: -2,
    gain: 0.91,
    leads: [Guitar, Vibraphone],
    sections: [
        [
            "Am G F E7 Am Dm F E7",
            "e3a e2c2 | d3g d2B2 | cdcB A2c2 | B6 z2 | ABcd e2a2 | f3e d2f2 | a3g f2c2 | e6 z2",
        ],
        [
            "Am C Dm G7 C F E7 Am",
            "a3c' a2e2 | g3c' g2e2 | fgfe d2f2 | d6 z2 | cdef g2c'2 | a3g f2c2 | B3d c2B2 | A6 z2",
        ],
        [
            "A A E7 E7 D A Dm E7",
            "z2 ^ce a2^ga | e4 ^c4 | z2 Bd ^g2^f^g | d4 B4 | z2 d^f b2a^f | a3e ^c2e2 | f3d A2d2 | e2d2 B2^G2",
        ],
    ],
    parts: &[
        bass("1--53-5-"),
        part(Marimba, "...cc.c.", 53, 0.05, -0.45),
        drum(Brush, "x..ox.x.", 0.06, 0.35),
    ],
    tense_parts: DRIVE,
};
