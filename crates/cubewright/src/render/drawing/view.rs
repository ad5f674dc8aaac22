//! Where the faces lie in a picture. A unit is the side of a sticker.

use std::ops::Range;

use tiny_skia::{Point, Transform};

use super::stickers::LARGEST_IN_SHAPES;
use crate::cube::{Axis, Face, Move, Size, Sticker};
use crate::notation::parse_by_name;
use crate::render::net::LAYOUT;
use crate::sorting::OrderBy;

/// A way to look at a cube. It reads the names that are given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// `net`: unfolded, as a state is written.
    Net,
    /// `3d`: U, F and R.
    Front,
    /// `back`: D, B and L.
    Back,
    /// `both`: those two, side by side.
    Both,
    /// `see-through`: a wire model, with the far faces showing through the near ones.
    SeeThrough,
    /// `last-layer`: U from above, with the top row of each side round it.
    LastLayer,
    /// `face`: F alone.
    Face,
}

parse_by_name! {
    View, "view", "net" => Net, "3d" => Front, "front" => Front, "back" => Back, "both" => Both,
    "see-through" => SeeThrough, "last-layer" => LastLayer, "face" => Face
}

/// How a panel is painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    Solid,
    /// The inside of a cut, which has no stickers.
    Plastic,
    /// The faces of a wire model.
    Near,
    Far,
}

/// Part of a face, with the transform from its columns and rows to the picture.
pub(super) struct Panel {
    pub face: Face,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub frame: Transform,
    pub surface: Surface,
}

impl Panel {
    /// Where the middle of a sticker is, if it is on this panel.
    pub fn locate(&self, Sticker { face, row, column }: Sticker) -> Option<[f32; 2]> {
        let mut point = Point::from_xy(column as f32 + 0.5, row as f32 + 0.5);
        self.frame.map_point(&mut point);
        let is_here =
            face == self.face && self.rows.contains(&row) && self.columns.contains(&column);
        (is_here && self.surface != Surface::Plastic).then_some([point.x, point.y])
    }
}

/// The panels of a view from the back to the front, and the room that they take.
pub(super) struct Composition {
    pub width: f32,
    pub height: f32,
    pub panels: Vec<Panel>,
}

/// A still picture, or a frame of an animation: between moves, or with a share of one move done.
#[derive(Clone, Copy)]
pub(super) enum Movement {
    None,
    Resting,
    Turning(Move, f32),
}

impl View {
    pub(super) fn is_flat(self) -> bool {
        matches!(self, Self::Net | Self::LastLayer | Self::Face)
    }

    pub(super) fn layout(self, size: Size, motion: Movement) -> Composition {
        let n = size.get() as f32;
        // On a big cube the gap is whole, so that stickers fall on pixels.
        let is_bitmap = size.get() > LARGEST_IN_SHAPES;
        let gap = if is_bitmap { (n / 48.0).ceil() } else { 0.06 * n };
        let surface = Surface::Solid;
        let flat = |face, rows, frame| Panel { face, rows, columns: 0..size.get(), frame, surface };
        let whole = |face, x, y| flat(face, 0..size.get(), Transform::from_translate(x, y));
        let (width, height, panels) = match self {
            Self::Face => {
                let gap = if is_bitmap { 0.0 } else { gap };
                (n + 2.0 * gap, n + 2.0 * gap, vec![whole(Face::F, gap, gap)])
            }
            Self::Net => {
                let at = |k: usize| gap + k as f32 * (n + gap);
                let faces = LAYOUT.as_flattened().iter().enumerate();
                let panels =
                    faces.filter_map(|(k, &face)| Some(whole(face?, at(k % 4), at(k / 4))));
                (at(4), at(3), panels.collect())
            }
            Self::LastLayer => {
                let depth = 0.4 * (n / 3.0).sqrt().max(1.0);
                let (inset, middle) = (gap + depth, gap + depth + n / 2.0);
                let side = |(face, degrees): (Face, f32)| {
                    let below = Transform::from_row(1.0, 0.0, 0.0, depth, inset, inset + n + 0.04);
                    flat(face, 0..1, below.post_rotate_at(degrees, middle, middle))
                };
                let sides =
                    [(Face::F, 0.0), (Face::L, 90.0), (Face::B, 180.0), (Face::R, 270.0)].map(side);
                let panels = [whole(Face::U, inset, inset)].into_iter().chain(sides);
                (2.0 * middle, 2.0 * middle, panels.collect())
            }
            _ => {
                // The room for one cube. A turning layer sticks out.
                let side = n * if matches!(motion, Movement::None) { 1.68 } else { 1.8 };
                let cameras = match self {
                    Self::Front => vec![FRONT],
                    Self::Back => vec![BACK],
                    Self::Both => vec![FRONT, BACK],
                    _ => vec![ASKEW],
                };
                let solid = |(k, &camera): (usize, &Camera)| {
                    let centre = [(k as f32 + 0.5) * side, side / 2.0];
                    solid(size, camera, centre, motion, self == Self::SeeThrough)
                };
                let panels = cameras.iter().enumerate().flat_map(solid);
                (side * cameras.len() as f32, side, panels.collect())
            }
        };
        Composition { width, height, panels }
    }
}

/// Towards R, U and F.
type Vector = [f32; 3];

/// The degrees by which the cube is turned about Y, and then about X.
type Camera = [f32; 2];
const FRONT: Camera = [36.0, -27.0];
const BACK: Camera = [216.0, 27.0];
/// At this angle few far stickers hide behind near ones.
const ASKEW: Camera = [28.0, -22.0];

fn direction(face: Face) -> Vector {
    let mut vector = [0.0; 3];
    vector[[1, 0, 2][face.axis() as usize]] = if face.is_far() { -1.0 } else { 1.0 };
    vector
}

/// A vector turned clockwise as seen from U, R or F.
fn rotated(mut vector: Vector, axis: Axis, degrees: f32) -> Vector {
    let ((sin, cos), [a, b]) =
        (degrees.to_radians().sin_cos(), [[2, 0], [1, 2], [0, 1]][axis as usize]);
    (vector[a], vector[b]) = (vector[a] * cos + vector[b] * sin, vector[b] * cos - vector[a] * sin);
    vector
}

/// The panels of a cube in parallel projection. A turning cube is a stack of up to three boxes.
fn solid(
    size: Size,
    [yaw, pitch]: Camera,
    centre: [f32; 2],
    motion: Movement,
    is_wire: bool,
) -> Vec<Panel> {
    let n = size.get();
    let (axis, mut boxes) = match motion {
        Movement::Turning(turn, share) => {
            let degrees = share * [90.0, 180.0, -90.0][usize::from(turn.quarters()) - 1];
            let (first, end) = (turn.first(), turn.last() + 1);
            (turn.axis(), vec![(0..first, 0.0), (first..end, degrees), (end..n, 0.0)])
        }
        _ => (Axis::Y, vec![(0..n, 0.0)]),
    };
    let seen = |vector, degrees| {
        rotated(rotated(rotated(vector, axis, degrees), Axis::Y, yaw), Axis::X, pitch)
    };
    if seen(direction(axis.face()), 0.0)[2] > 0.0 {
        boxes.reverse();
    }
    let mut panels = Vec::new();
    for (layers, degrees) in boxes.into_iter().filter(|(layers, _)| !layers.is_empty()) {
        let mirrored = n - layers.end..n - layers.start;
        let from = |side: Face| if side.is_far() { mirrored.clone() } else { layers.clone() };
        let span = |side: Face| if side.axis() == axis { from(side) } else { 0..n };
        for face in Face::ALL {
            let [top, right, bottom, left] = face.neighbours();
            let [out, across, down] =
                [face, right, bottom].map(|face| seen(direction(face), degrees));
            let (sunk, half) = (span(face).start, n as f32 / 2.0);
            let corner = |k: usize| (half - sunk as f32) * out[k] - half * (across[k] + down[k]);
            let (x, y) = (centre[0] + corner(0), centre[1] - corner(1));
            let frame = Transform::from_row(across[0], -across[1], down[0], -down[1], x, y);
            let surface = match (is_wire, out[2] > 0.0, sunk == 0) {
                _ if out[2].abs() < 0.01 => continue,
                (false, true, true) => Surface::Solid,
                (false, true, false) => Surface::Plastic,
                (true, true, true) => Surface::Near,
                (true, false, true) => Surface::Far,
                _ => continue,
            };
            panels.push(Panel { face, rows: span(top), columns: span(left), frame, surface });
        }
    }
    panels.order_by(|panel| panel.surface != Surface::Far);
    panels
}
