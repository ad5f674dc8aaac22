//! The solids of the named puzzles, held, coloured and turned as the WCA and cubing.js have them.

use std::f64::consts::TAU;

use super::solid::{Face, Layout, Solid, Turn, Vector, sum, unit};
use crate::sorting::OrderBy;

type Colour = (&'static str, u32);

pub(super) const WHITE: Colour = ("white", 0xffffff);
pub(super) const RED: Colour = ("red", 0xe02424);
pub(super) const GREEN: Colour = ("green", 0x12a350);
pub(super) const YELLOW: Colour = ("yellow", 0xffd500);
pub(super) const ORANGE: Colour = ("orange", 0xff8419);
pub(super) const BLUE: Colour = ("blue", 0x1660d6);
const PURPLE: Colour = ("purple", 0x8a2bd6);
const GREY: Colour = ("grey", 0xa3a8b0);

/// The depth that takes in all of a puzzle.
const ALL: f64 = f64::NEG_INFINITY;
const CUBE_NET: Layout = Layout::Unfolded("F U:F L:F R:F D:F B:R");

fn face(name: &'static str, normal: Vector, colour: Colour) -> Face {
    Face { name, normal, distance: 1.0, colour }
}

/// The direction at this height, and this share of a circle from the front toward the right.
fn direction(height: f64, round: f64) -> Vector {
    let (radius, (sine, cosine)) = ((1.0 - height * height).sqrt(), (TAU * round).sin_cos());
    [radius * sine, height, radius * cosine]
}

/// A turn of everything beyond a depth.
fn turn(
    name: impl Into<String>,
    axis: Vector,
    order: usize,
    depth: f64,
    is_searched: bool,
) -> Turn {
    Turn {
        name: name.into(),
        axis: unit(axis),
        order: order as f64,
        depths: [depth, f64::INFINITY],
        is_searched,
    }
}

fn slice(name: impl Into<String>, axis: Vector, order: usize, depths: [f64; 2]) -> Turn {
    Turn { depths, ..turn(name, axis, order, 0.0, false) }
}

fn opposite(axis: Vector) -> Vector {
    sum(&[(-1.0, axis)])
}

/// Each face's turn, and then its wide turn, its slice and its rotation, which are only read.
fn face_turns(faces: &[Face], order: usize, depth: f64) -> Vec<Turn> {
    let others = |&Face { name, normal, .. }: &Face| {
        [
            turn(name.to_lowercase(), normal, order, -depth, false),
            turn(format!("{name}w"), normal, order, -depth, false),
            slice(format!("2{name}"), normal, order, [-depth, depth]),
            turn(format!("{name}v"), normal, order, ALL, false),
        ]
    };
    let own = faces.iter().map(|face| turn(face.name, face.normal, order, depth, true));
    own.chain(faces.iter().flat_map(others)).collect()
}

fn cube_faces() -> Vec<Face> {
    let [right, up, front] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    vec![
        face("U", up, WHITE),
        face("R", right, RED),
        face("F", front, GREEN),
        face("D", opposite(up), YELLOW),
        face("L", opposite(right), ORANGE),
        face("B", opposite(front), BLUE),
    ]
}

pub(super) fn pyraminx() -> Solid {
    let side = |thirds: f64| direction(1.0 / 3.0, thirds / 3.0);
    let (front, right, left, down) = (side(0.0), side(1.0), side(2.0), [0.0, -1.0, 0.0]);
    let faces = vec![
        face("F", front, GREEN),
        face("L", left, RED),
        face("R", right, BLUE),
        face("D", down, YELLOW),
    ];
    // Each corner is opposite a face, and three times as far from the middle.
    let corners = [("U", down), ("L", right), ("R", left), ("B", front)]
        .map(|(name, face)| (name, opposite(face)));
    let mut turns =
        Vec::from_iter(corners.map(|(name, axis)| turn(name, axis, 3, 1.0 / 3.0, true)));
    turns.extend(corners.map(|(name, axis)| turn(name.to_lowercase(), axis, 3, 5.0 / 3.0, true)));
    turns.extend(corners.map(|(name, axis)| turn(format!("{name}v"), axis, 3, ALL, false)));
    turns.extend(
        [("F", front), ("D", down)].map(|(name, axis)| turn(name, axis, 3, -1.0 / 3.0, false)),
    );
    turns.push(turn("y", corners[0].1, 3, ALL, false));
    Solid { faces, turns, layout: Layout::Unfolded("F L:F R:F D:F"), has_kites: false }
}

pub(super) fn skewb() -> Solid {
    // The WCA's four, which leave the corner at UFR still, and then the others.
    let corners = [
        ("U", [-1.0, 1.0, -1.0]),
        ("L", [-1.0, -1.0, 1.0]),
        ("R", [1.0, -1.0, -1.0]),
        ("B", [-1.0, -1.0, -1.0]),
        ("F", [1.0, 1.0, 1.0]),
        ("D", [1.0, -1.0, 1.0]),
        ("UL", [-1.0, 1.0, 1.0]),
        ("UR", [1.0, 1.0, -1.0]),
    ];
    let faces = cube_faces();
    let own = corners.into_iter().zip(0..).map(|((name, axis), k)| turn(name, axis, 3, 0.0, k < 4));
    let rotations =
        [("x", 1), ("y", 0), ("z", 2)].map(|(name, k)| turn(name, faces[k].normal, 4, ALL, false));
    Solid { faces, turns: own.chain(rotations).collect(), layout: CUBE_NET, has_kites: false }
}

/// The Megaminx, or with kites the Kilominx, which is its corners.
pub(super) fn minx(has_kites: bool) -> Solid {
    let upper = |fifths: f64| direction(0.2f64.sqrt(), fifths / 5.0);
    let lower = |fifths: f64| direction(-(0.2f64.sqrt()), fifths / 5.0);
    let faces = vec![
        face("U", [0.0, 1.0, 0.0], WHITE),
        face("R", upper(1.0), RED),
        face("F", upper(0.0), GREEN),
        face("L", upper(4.0), PURPLE),
        face("BL", upper(3.0), YELLOW),
        face("BR", upper(2.0), BLUE),
        face("FR", lower(0.5), ("cream", 0xf5ecb8)),
        face("FL", lower(4.5), ("sky", 0x7fd4f5)),
        face("DL", lower(3.5), ("pink", 0xff9ad5)),
        face("B", lower(2.5), ("lime", 0x93e02b)),
        face("DR", lower(1.5), ORANGE),
        face("D", [0.0, -1.0, 0.0], GREY),
    ];
    let (depth, normal) = (if has_kites { 0.6 } else { 0.74 }, |k: usize| faces[k].normal);
    let mut turns = face_turns(&faces, 5, depth);
    // A scramble's moves turn all but L, or all but U, by two fifths.
    let twice = |name, axis| Turn { order: 2.5, ..turn(name, axis, 5, -depth, false) };
    turns.extend([
        twice("R++", normal(10)),
        twice("D++", normal(11)),
        turn("y", normal(0), 5, ALL, false),
    ]);
    turns.push(turn("x2", [1.0, 0.0, 0.0], 2, ALL, false));
    let layout = Layout::Unfolded("U F:U L:U BL:U BR:U R:U DR:R D:DR FR:D FL:D DL:D B:D");
    Solid { faces, turns, layout, has_kites }
}

pub(super) fn fto() -> Solid {
    let upper = |sixths: f64| direction(1.0 / 3.0, sixths / 6.0);
    let faces = vec![
        face("U", [0.0, 1.0, 0.0], WHITE),
        face("R", upper(1.0), RED),
        face("F", opposite(upper(3.0)), GREEN),
        face("L", upper(5.0), PURPLE),
        face("D", [0.0, -1.0, 0.0], YELLOW),
        face("BR", opposite(upper(5.0)), GREY),
        face("B", upper(3.0), BLUE),
        face("BL", opposite(upper(1.0)), ORANGE),
    ];
    let front = unit(sum(&[(1.0, faces[0].normal), (1.0, faces[2].normal)]));
    let mut turns = face_turns(&faces, 3, 1.0 / 3.0);
    turns.push(turn("T", front, 4, ALL, false));
    Solid { faces, turns, layout: Layout::TwoSides(front), has_kites: false }
}

/// A cuboid with so many layers across, up and deep. A layer that is not square turns only by halves.
///
/// Searches use the outer blocks of R, U and F, which leave the corner at DBL still.
pub(super) fn cuboid(sides: [usize; 3]) -> Solid {
    let (mut faces, mut turns) = (cube_faces(), Vec::new());
    for (k, face) in faces.iter_mut().enumerate() {
        let axis = [1, 0, 2][k % 3];
        let (name, normal, layers) = (face.name, face.normal, sides[axis]);
        let (order, half) =
            if sides[(axis + 1) % 3] == sides[(axis + 2) % 3] { (4, "") } else { (2, "2") };
        face.distance = layers as f64 / 2.0;
        for depth in 1..layers {
            let cut = face.distance - depth as f64;
            let names = match depth {
                1 => vec![name.into()],
                2 => vec![format!("{name}w"), name.to_lowercase()],
                _ => vec![format!("{depth}{name}w"), format!("{depth}{}", name.to_lowercase())],
            };
            let block = |(name, own): (&String, usize)| {
                turn(format!("{name}{half}"), normal, order, cut, k < 3 && own == 0)
            };
            turns.extend(names.iter().zip(0..).map(block));
            turns.extend(
                (depth > 1).then(|| {
                    slice(format!("{depth}{name}{half}"), normal, order, [cut, cut + 1.0])
                }),
            );
        }
        if k < 3 {
            turns.push(turn(format!("{}{half}", ["x", "y", "z"][axis]), normal, order, ALL, false));
        }
        if k >= 2 && k != 5 && layers > 1 && layers % 2 == 1 {
            turns.push(slice(
                format!("{}{half}", ["M", "E", "S"][axis]),
                normal,
                order,
                [-0.5, 0.5],
            ));
        }
        // Timers write the half turns of a flat cuboid without their 2.
        if sides[1] == 1 && layers > 1 && order == 2 {
            turns.push(turn(name, normal, order, face.distance - 1.0, false));
        }
    }
    turns.order_by(|turn| !turn.is_searched);
    Solid { faces, turns, layout: CUBE_NET, has_kites: false }
}
