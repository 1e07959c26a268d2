//! The characters and the merchants. Each stands on y = 0 and looks along z. Heads are modelled
//! about their own middle.

use macroquad::math::{Quat, Vec3, vec3};

use crate::games::walker::rules::cast::{Character, Trader};
use crate::stage::lod::Lod;
use crate::stage::shapes::{TEAM, ball, blob, join, pair, rod, slab, spike, taper};

const DARK: u32 = 0x231a2e;
const WHITE: u32 = 0xffffff;
const PINK: u32 = 0xff9db0;
const WOOD: u32 = 0x8a5a33;
const GOLD: u32 = 0xffc531;
const STEEL: u32 = 0xcfd8e8;

/// The colours of a character's fur and of its muzzle.
pub fn coat(character: Character) -> [u32; 2] {
    match character {
        Character::HedgeyWizard => [0xf3d2a2, 0xfff0d8],
        Character::MouseWizard => [0xb4b2c6, 0xe9e6f2],
        Character::RoguePig => [0xffb3c1, 0xf77f9b],
        Character::RizardRogue => [0x4fc457, 0xb7ec7c],
        Character::Boarbarian => [0x96603f, 0xe39a86],
        Character::ApeTank => [0x4f4860, 0xe2b994],
        Character::Medicat => [0xffa94d, 0xfff6ea],
        Character::CubeDragon => [0x6a35b8, 0xffb347],
    }
}

pub fn character(character: Character) -> Lod {
    let [fur, muzzle] = coat(character);
    match character {
        Character::HedgeyWizard => hedgehog(fur, muzzle),
        Character::MouseWizard => mouse(fur, muzzle),
        Character::RoguePig => pig(fur, muzzle),
        Character::RizardRogue => lizard(fur, muzzle),
        Character::Boarbarian => boar(fur, muzzle),
        Character::ApeTank => ape(fur, muzzle),
        Character::Medicat => cat(fur, muzzle),
        Character::CubeDragon => dragon(fur, muzzle),
    }
}

/// A body in `cloth` under a big head, which is tipped back to look up at the player.
fn figure(fur: u32, cloth: u32, girth: f32, head: impl IntoIterator<Item = Lod>) -> Lod {
    let head = blob([0.0; 3], [0.28, 0.25, 0.25], fur).with(join(head));
    join([
        blob([0.0, 0.24, 0.0], [girth, 0.23, girth * 0.9], cloth),
        pair(|x| blob([x * 0.11, 0.04, 0.08], [0.08, 0.05, 0.11], fur)),
        pair(|x| ball([x * (girth + 0.04), 0.28, 0.08], girth * 0.33, fur)),
        head.rotated(Quat::from_rotation_x(-0.38)).at(vec3(0.0, 0.63, 0.0)),
    ])
}

fn eyes(apart: f32, height: f32, depth: f32) -> Lod {
    pair(|x| {
        let eye = blob([x * apart, height, depth], [0.042, 0.056, 0.03], DARK).gloss(0.9);
        eye.with(ball([x * apart - 0.012, height + 0.022, depth + 0.022], 0.015, WHITE))
    })
}

fn cheeks() -> Lod {
    pair(|x| blob([x * 0.185, -0.06, 0.17], [0.05, 0.035, 0.025], PINK))
}

fn snout(color: u32) -> Lod {
    let nostrils = pair(|x| blob([x * 0.04, -0.06, 0.325], [0.018, 0.028, 0.01], 0x7a3045));
    blob([0.0, -0.06, 0.26], [0.115, 0.085, 0.075], color).with(nostrils)
}

fn whiskers() -> Lod {
    let whisker = |x: f32, lift| rod([x * 0.1, -0.07, 0.26], [x * 0.34, lift, 0.24], 0.007, WHITE);
    pair(|x| whisker(x, -0.02).with(whisker(x, -0.11)))
}

fn wizard_hat(brim: f32) -> Lod {
    join([
        blob([0.0, 0.2, -0.02], [brim, 0.035, brim], TEAM),
        taper([0.0, 0.2, -0.02], [0.0, 0.27, -0.02], [0.175, 0.15], GOLD),
        taper([0.0, 0.26, -0.02], [0.02, 0.46, 0.0], [0.15, 0.06], TEAM),
        spike([0.02, 0.44, 0.0], [0.13, 0.6, 0.03], 0.066, TEAM),
        ball([0.13, 0.6, 0.03], 0.035, GOLD),
    ])
}

fn staff(gem: u32) -> Lod {
    let gem = ball([0.38, 0.72, 0.16], 0.08, gem).gloss(1.0);
    rod([0.24, 0.0, 0.12], [0.37, 0.68, 0.16], 0.022, WOOD).with(gem)
}

fn rogue_gear() -> Lod {
    let bend = |step: i32| {
        let angle = step as f32 * 0.42;
        [0.17 + 0.24 * angle.cos(), 0.34 + 0.32 * angle.sin(), 0.16]
    };
    join([
        join((-3..3).map(|step| rod(bend(step), bend(step + 1), 0.024, WOOD))),
        rod(bend(-3), bend(3), 0.007, WHITE),
        blob([0.0, 0.28, -0.14], [0.25, 0.26, 0.1], TEAM),
        rod([0.05, 0.2, -0.25], [-0.24, 0.55, -0.25], 0.06, WOOD),
        spike([-0.36, 0.7, -0.25], [-0.22, 0.53, -0.25], 0.06, WHITE),
    ])
}

/// A cloth tied round the top of the head.
fn bandana() -> Lod {
    let knot = pair(|x| spike([0.2, 0.12, -0.14], [0.42, 0.1 + x * 0.08, -0.18], 0.05, TEAM));
    blob([0.0, 0.115, -0.025], [0.268, 0.17, 0.245], TEAM).with(knot)
}

fn hedgehog(fur: u32, muzzle: u32) -> Lod {
    let quills = (0..27).map(|quill| {
        let (ring, place) = ((quill / 9) as f32, (quill % 9) as f32 - 4.0);
        let out = Quat::from_rotation_z(place * 0.56)
            * Quat::from_rotation_x(-0.15 - ring * 0.5)
            * Vec3::Y;
        let color = [0x6b4226, 0x8a5a33][quill % 2];
        spike((out * 0.18).into(), (out * 0.45).into(), 0.09, color)
    });
    let head = [
        blob([0.0, 0.0, -0.08], [0.3, 0.27, 0.24], 0x6b4226),
        join(quills),
        blob([0.0, -0.07, 0.23], [0.1, 0.08, 0.11], muzzle),
        ball([0.0, -0.05, 0.34], 0.04, DARK),
        eyes(0.115, 0.03, 0.215),
        cheeks(),
        wizard_hat(0.24),
    ];
    figure(fur, TEAM, 0.21, head).with(staff(0x7ff3ff))
}

fn mouse(fur: u32, muzzle: u32) -> Lod {
    let ear = |x: f32| {
        let lining = blob([x * 0.3, 0.19, 0.02], [0.115, 0.115, 0.025], PINK);
        blob([x * 0.3, 0.19, -0.01], [0.165, 0.165, 0.04], fur).with(lining)
    };
    let head = [
        pair(ear),
        blob([0.0, -0.07, 0.22], [0.1, 0.08, 0.11], muzzle),
        ball([0.0, -0.05, 0.33], 0.038, PINK),
        slab([0.0, -0.155, 0.27], [0.06, 0.06, 0.02], WHITE),
        eyes(0.115, 0.03, 0.215),
        whiskers(),
        wizard_hat(0.19),
    ];
    let tail = taper([0.0, 0.1, -0.15], [-0.36, 0.22, -0.34], [0.03, 0.012], PINK);
    join([figure(fur, TEAM, 0.2, head), staff(0xe58bff), tail])
}

fn pig(fur: u32, muzzle: u32) -> Lod {
    let head = [
        bandana(),
        pair(|x| spike([x * 0.17, 0.16, 0.03], [x * 0.3, 0.38, 0.12], 0.1, muzzle)),
        snout(muzzle),
        eyes(0.135, 0.035, 0.21),
        cheeks(),
    ];
    join([figure(fur, TEAM, 0.22, head), rogue_gear(), ball([0.0, 0.12, -0.25], 0.05, muzzle)])
}

fn lizard(fur: u32, muzzle: u32) -> Lod {
    let crest = (0..3).map(|index| {
        let out = Quat::from_rotation_x(-0.5 * index as f32) * Vec3::Y;
        spike((out * 0.24).into(), (out * 0.44).into(), 0.07, GOLD)
    });
    let head = [
        bandana(),
        join(crest),
        blob([0.0, -0.05, 0.2], [0.2, 0.095, 0.19], fur),
        blob([0.0, -0.11, 0.19], [0.185, 0.07, 0.18], muzzle),
        pair(|x| ball([x * 0.05, 0.005, 0.34], 0.014, DARK)),
        pair(|x| ball([x * 0.15, 0.12, 0.17], 0.1, 0xfff7c2)),
        eyes(0.15, 0.12, 0.255),
        rod([0.03, -0.1, 0.34], [0.07, -0.14, 0.46], 0.02, 0xff5e7a),
    ];
    let tail = spike([0.0, 0.13, -0.08], [-0.46, 0.12, -0.36], 0.11, fur);
    join([figure(fur, TEAM, 0.19, head), rogue_gear(), tail])
}

fn boar(fur: u32, muzzle: u32) -> Lod {
    let mane = (0..5).map(|index| {
        let out = Quat::from_rotation_x(0.5 - 0.42 * index as f32) * Vec3::Y;
        spike((out * 0.18).into(), (out * 0.46).into(), 0.1, TEAM)
    });
    let head = [
        join(mane),
        pair(|x| spike([x * 0.19, 0.12, 0.0], [x * 0.37, 0.3, 0.03], 0.09, 0x6e422a)),
        snout(muzzle),
        pair(|x| spike([x * 0.14, -0.14, 0.22], [x * 0.25, 0.05, 0.34], 0.048, 0xfff6dd)),
        eyes(0.115, 0.055, 0.21),
        pair(|x| rod([x * 0.06, 0.115, 0.225], [x * 0.18, 0.15, 0.16], 0.02, DARK)),
    ];
    join([
        figure(fur, TEAM, 0.27, head),
        pair(|x| blob([x * 0.27, 0.42, 0.0], [0.12, 0.08, 0.13], STEEL).gloss(0.8)),
        rod([0.31, 0.08, 0.16], [0.42, 0.74, 0.18], 0.026, WOOD),
        pair(|x| blob([0.41 + x * 0.08, 0.64, 0.18], [0.09, 0.13, 0.025], STEEL).gloss(0.9)),
    ])
}

fn ape(fur: u32, muzzle: u32) -> Lod {
    let head = [
        pair(|x| blob([x * 0.085, 0.03, 0.165], [0.11, 0.115, 0.085], muzzle)),
        blob([0.0, -0.09, 0.19], [0.165, 0.105, 0.11], muzzle),
        pair(|x| ball([x * 0.028, -0.045, 0.29], 0.014, DARK)),
        pair(|x| rod([0.0, -0.125, 0.296], [x * 0.08, -0.105, 0.285], 0.01, DARK)),
        pair(|x| blob([x * 0.3, 0.0, 0.02], [0.075, 0.085, 0.04], muzzle)),
        eyes(0.085, 0.04, 0.235),
        blob([0.0, 0.16, -0.02], [0.245, 0.15, 0.235], TEAM).gloss(0.8),
        spike([0.0, 0.28, 0.0], [0.0, 0.44, 0.0], 0.05, GOLD),
    ];
    join([
        figure(fur, TEAM, 0.27, head),
        pair(|x| taper([x * 0.25, 0.42, 0.0], [x * 0.37, 0.12, 0.12], [0.1, 0.085], fur)),
        pair(|x| ball([x * 0.38, 0.11, 0.14], 0.115, TEAM)),
        blob([0.0, 0.26, 0.2], [0.13, 0.12, 0.06], STEEL).gloss(0.8),
    ])
}

fn cross([x, y, z]: [f32; 3], size: f32, color: u32) -> Lod {
    let bar = size / 3.0;
    slab([x, y, z], [size, bar, 0.03], color).with(slab([x, y, z], [bar, size, 0.03], color))
}

fn cat(fur: u32, muzzle: u32) -> Lod {
    let ear = |x: f32| {
        let lining = spike([x * 0.18, 0.17, 0.06], [x * 0.255, 0.35, 0.05], 0.06, PINK);
        spike([x * 0.17, 0.14, 0.01], [x * 0.27, 0.41, 0.02], 0.115, fur).with(lining)
    };
    let head = [
        pair(ear),
        pair(|x| blob([x * 0.05, -0.08, 0.22], [0.075, 0.06, 0.055], muzzle)),
        ball([0.0, -0.035, 0.262], 0.028, 0xff6f91),
        eyes(0.12, 0.03, 0.213),
        whiskers(),
        slab([0.0, 0.27, 0.07], [0.24, 0.17, 0.15], WHITE),
        cross([0.0, 0.275, 0.145], 0.125, TEAM),
    ];
    join([
        figure(fur, TEAM, 0.2, head),
        slab([0.3, 0.16, 0.14], [0.22, 0.18, 0.11], WHITE),
        cross([0.3, 0.16, 0.195], 0.12, 0x2fbf71),
        rod([0.0, 0.1, -0.15], [-0.33, 0.36, -0.24], 0.04, fur),
        ball([-0.34, 0.37, -0.245], 0.06, muzzle),
    ])
}

/// Square of head and body, as befits the cube's own beast.
fn dragon(hide: u32, belly: u32) -> Lod {
    let wing = |x: f32| {
        let shoulder = [x * 0.14, 0.42, -0.14];
        let tips = [[0.5, 1.0], [0.72, 0.78], [0.74, 0.5], [0.56, 0.28]];
        let wrist = [x * 0.36, 0.7, -0.2];
        let fingers = tips.map(|[out, up]| spike(wrist, [x * out, up, -0.26], 0.11, TEAM));
        join(fingers).with(rod(shoulder, wrist, 0.05, hide)).with(ball(wrist, 0.09, hide))
    };
    let head = join([
        slab([0.0; 3], [0.42, 0.32, 0.36], hide),
        slab([0.0, -0.03, 0.26], [0.3, 0.14, 0.26], hide),
        slab([0.0, -0.16, 0.22], [0.26, 0.06, 0.28], belly),
        pair(|x| spike([x * 0.1, -0.08, 0.35], [x * 0.1, -0.2, 0.37], 0.03, WHITE)),
        pair(|x| ball([x * 0.07, 0.04, 0.35], 0.028, 0xff7a1f)),
        pair(|x| blob([x * 0.12, 0.08, 0.175], [0.065, 0.05, 0.025], 0xffee55).gloss(1.0)),
        pair(|x| blob([x * 0.11, 0.08, 0.195], [0.014, 0.045, 0.012], DARK)),
        pair(|x| rod([x * 0.04, 0.11, 0.2], [x * 0.2, 0.17, 0.18], 0.025, DARK)),
        pair(|x| spike([x * 0.14, 0.12, -0.04], [x * 0.27, 0.46, -0.14], 0.075, 0xfff6dd)),
    ]);
    let ridge = (0..3).map(|step| {
        let [y, z] = [0.42 - 0.14 * step as f32, -0.15 - 0.07 * step as f32];
        spike([0.0, y, z], [0.0, y + 0.14, z - 0.14], 0.06, GOLD)
    });
    join([
        slab([0.0, 0.26, -0.02], [0.42, 0.44, 0.38], hide),
        slab([0.0, 0.25, 0.16], [0.28, 0.34, 0.06], belly),
        pair(|x| blob([x * 0.2, 0.06, 0.1], [0.1, 0.07, 0.15], hide)),
        pair(wing),
        join(ridge),
        spike([0.0, 0.14, -0.16], [-0.42, 0.1, -0.5], 0.13, hide),
        head.rotated(Quat::from_rotation_x(-0.3)).at(vec3(0.0, 0.66, 0.06)),
    ])
}

pub fn merchant(trader: Trader) -> Lod {
    match trader {
        Trader::Merchant => {
            let head = [
                pair(|x| blob([x * 0.11, 0.02, 0.19], [0.11, 0.11, 0.06], 0xfff3d9)),
                eyes(0.11, 0.02, 0.24),
                spike([0.0, -0.05, 0.22], [0.0, -0.12, 0.35], 0.05, 0xff9d2e),
                taper([0.0, 0.16, -0.02], [0.0, 0.36, -0.02], [0.38, 0.02], 0xf0cd6e),
            ];
            join([
                figure(0xa9805a, 0x8e54c9, 0.23, head),
                slab([0.0, 0.42, -0.3], [0.5, 0.6, 0.24], 0xb8743a),
                rod([-0.33, 0.78, -0.3], [0.33, 0.78, -0.3], 0.09, 0x2fbf9a),
                rod([0.3, 0.4, 0.16], [0.3, 0.4, 0.2], 0.1, GOLD).gloss(1.0),
            ])
        }
        Trader::Nai => join([
            taper([0.0, 0.5, 0.0], [0.0, 0.1, 0.0], [0.25, 0.04], 0x5b34b8),
            pair(|x| ball([x * 0.36, 0.42, 0.1], 0.07, STEEL)),
            join([
                slab([0.0; 3], [0.56, 0.44, 0.4], STEEL).gloss(0.9),
                slab([0.0, 0.0, 0.19], [0.45, 0.33, 0.05], 0x1b1640),
                ball([-0.1, 0.03, 0.2], 0.075, 0x5dffd9),
                ball([0.11, 0.05, 0.2], 0.04, 0xff7be5),
                slab([0.03, -0.09, 0.21], [0.16, 0.03, 0.03], 0x5dffd9),
                rod([0.08, 0.2, 0.0], [0.2, 0.42, 0.0], 0.015, DARK),
                ball([0.2, 0.44, 0.0], 0.055, 0xff7be5),
            ])
            .rotated(Quat::from_rotation_x(-0.35))
            .at(vec3(0.0, 0.74, 0.0)),
        ]),
    }
}
