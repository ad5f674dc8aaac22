//! A puzzle from its geometry: a convex solid, cut by planes, whose layers turn about axes.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use crate::error::Result;
use crate::puzzles::Definition;
use crate::puzzles::definition::{Form, SolidNet};
use crate::puzzles::moves::BaseMove;
use crate::sorting::OrderBy;

/// Right, up and front.
pub(super) type Vector = [f64; 3];
/// A point of the net, with the second number going up.
type Point = [f64; 2];

const NEAR: f64 = 1e-6;

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
}

pub(super) fn sum(terms: &[(f64, Vector)]) -> Vector {
    [0, 1, 2].map(|k| terms.iter().map(|(weight, vector)| weight * vector[k]).sum())
}

pub(super) fn unit(vector: Vector) -> Vector {
    sum(&[(dot(vector, vector).sqrt().recip(), vector)])
}

fn is_same(a: Vector, b: Vector) -> bool {
    (0..3).all(|k| (a[k] - b[k]).abs() < NEAR)
}

fn middle(points: &[Vector]) -> Vector {
    sum(&Vec::from_iter(points.iter().map(|&point| (1.0 / points.len() as f64, point))))
}

/// The part of a polygon that lies no further along an axis than `depth`.
fn clipped(polygon: &[Vector], axis: Vector, depth: f64) -> Vec<Vector> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [from, to] = [a, b].map(|point| dot(point, axis) - depth);
        kept.extend((from < NEAR).then_some(a));
        if from.min(to) < -NEAR && from.max(to) > NEAR {
            kept.push(sum(&[(to / (to - from), a), (from / (from - to), b)]));
        }
    }
    kept
}

/// Right and up, for someone who looks at the solid from a direction, with the top of the puzzle
/// up. From above the back is up, and from below the front.
fn frame(from: Vector) -> [Vector; 2] {
    let top = if from[1].abs() > 1.0 - NEAR { [0.0, 0.0, -from[1]] } else { [0.0, 1.0, 0.0] };
    let right = unit(cross(top, from));
    [right, cross(from, right)]
}

pub(super) struct Face {
    pub name: &'static str,
    pub normal: Vector,
    pub distance: f64,
    pub colour: (&'static str, u32),
}

/// A turn, clockwise as seen from the end of its axis, of all between two depths along that.
pub(super) struct Turn {
    pub name: String,
    pub axis: Vector,
    /// How many of it make a whole circle.
    pub order: f64,
    pub depths: [f64; 2],
    pub is_searched: bool,
}

pub(super) enum Layout {
    /// The first face, and then each other as `U:F`, with the face that it hangs on.
    Unfolded(&'static str),
    /// The view from this direction, beside that from behind.
    TwoSides(Vector),
}

pub(super) struct Solid {
    pub faces: Vec<Face>,
    /// Those that searches use come first.
    pub turns: Vec<Turn>,
    pub layout: Layout,
    /// Whether each face is only divided among its corners, and not where the turns cut it.
    pub has_kites: bool,
}

struct Sticker {
    face: usize,
    middle: Vector,
    polygon: Vec<Point>,
}

impl Solid {
    fn outline(&self, face: &Face) -> Vec<Vector> {
        let [right, up] = frame(face.normal);
        let corner =
            |[x, y]: Point| sum(&[(face.distance, face.normal), (99.0 * x, right), (99.0 * y, up)]);
        let sheet = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(corner).to_vec();
        self.faces.iter().fold(sheet, |left, other| clipped(&left, other.normal, other.distance))
    }

    /// The planes that part its pieces.
    fn cuts(&self) -> impl Iterator<Item = (Vector, f64)> {
        let own = |turn: &Turn| turn.depths.map(|depth| (turn.axis, depth));
        self.turns.iter().flat_map(own).filter(|cut| cut.1.is_finite())
    }

    fn divided(&self, outline: Vec<Vector>) -> Vec<Vec<Vector>> {
        if self.has_kites {
            let corner = |k: usize| outline[k % outline.len()];
            let side = |k: usize| middle(&[corner(k), corner(k + 1)]);
            return (0..outline.len())
                .map(|k| vec![middle(&outline), side(k), corner(k + 1), side(k + 1)])
                .collect();
        }
        self.cuts().fold(vec![outline], |parts, (axis, depth)| {
            let halves =
                |part: Vec<Vector>| match part.iter().all(|&point| dot(point, axis) < depth + NEAR)
                {
                    true => [part, Vec::new()],
                    false => {
                        [clipped(&part, axis, depth), clipped(&part, sum(&[(-1.0, axis)]), -depth)]
                    }
                };
            parts.into_iter().flat_map(halves).filter(|part| part.len() > 2).collect()
        })
    }

    /// For each face, what goes right and up in the net, and where the origin is.
    fn placings(&self) -> Vec<([Vector; 2], Point)> {
        let hinges = match self.layout {
            Layout::Unfolded(hinges) => hinges,
            Layout::TwoSides(from) => {
                let corners = self.outline(&self.faces[0]);
                let apart = 2.1
                    * corners.iter().map(|&own| dot(own, frame(from)[0]).abs()).fold(0.0, f64::max);
                let side = |face: &Face| match dot(face.normal, from) > 0.0 {
                    true => (frame(from), [0.0; 2]),
                    false => (frame(sum(&[(-1.0, from)])), [apart, 0.0]),
                };
                return self.faces.iter().map(side).collect();
            }
        };
        let mut placings =
            Vec::from_iter(self.faces.iter().map(|face| (frame(face.normal), [0.0; 2])));
        for (own, parent) in hinges.split(' ').filter_map(|hinge| hinge.split_once(':')) {
            let [own, parent] = [own, parent]
                .map(|name| self.faces.iter().position(|face| face.name == name).unwrap_or(0));
            let ([normal, theirs], (axes, origin)) =
                ([own, parent].map(|k| self.faces[k].normal), placings[parent]);
            // The parent's axes are folded over the edge that the two share.
            let edge = unit(cross(normal, theirs));
            let folded = axes.map(|axis| {
                sum(&[
                    (dot(axis, edge), edge),
                    (dot(axis, cross(theirs, edge)), cross(normal, edge)),
                ])
            });
            let is_shared =
                |&point: &Vector| dot(point, theirs) > self.faces[parent].distance - NEAR;
            let shared =
                self.outline(&self.faces[own]).into_iter().find(is_shared).unwrap_or_default();
            placings[own] =
                (folded, [0, 1].map(|k| origin[k] + dot(shared, axes[k]) - dot(shared, folded[k])));
        }
        placings
    }

    /// The stickers, face by face, and within each as they are read on the net.
    fn stickers(&self) -> Vec<Sticker> {
        let mut stickers = Vec::new();
        for (face, (axes, origin)) in self.placings().into_iter().enumerate() {
            let flat = |point: &Vector| [0, 1].map(|k| origin[k] + dot(*point, axes[k]));
            let sticker = |part: Vec<Vector>| Sticker {
                face,
                middle: middle(&part),
                polygon: part.iter().map(flat).collect(),
            };
            let mut own = Vec::from_iter(
                self.divided(self.outline(&self.faces[face])).into_iter().map(sticker),
            );
            // Triangles that point up and down share a row, since their bounds do.
            own.order_by(|sticker| {
                let [x, y] = [0, 1].map(|k| {
                    let all = || sticker.polygon.iter().map(|point| point[k]);
                    (1e4 * (all().fold(f64::MAX, f64::min) + all().fold(f64::MIN, f64::max)) + 0.1)
                        .round() as i64
                });
                (-y, x)
            });
            stickers.extend(own);
        }
        stickers
    }

    pub fn definition(&self) -> Result<Definition> {
        let stickers = self.stickers();
        let on_screen = |sticker: &Sticker| {
            sticker.polygon.iter().map(|&[x, y]| [x as f32, -y as f32]).collect()
        };
        let colours = self.faces.iter().map(|face| face.colour).collect();
        let net =
            Arc::new(SolidNet { colours, polygons: stickers.iter().map(on_screen).collect() });
        let labels = stickers.iter().map(|sticker| self.faces[sticker.face].name.into());
        let mut puzzle = Definition::new(Form::Solid(net), labels);
        for Turn { name, axis, order, depths: [from, to], is_searched } in &self.turns {
            let (sine, cosine) = (TAU / order).sin_cos();
            let source = |(place, &Sticker { middle, .. }): (usize, &Sticker)| {
                let along = dot(middle, *axis);
                let back = sum(&[
                    (cosine, middle),
                    (sine, cross(*axis, middle)),
                    (along * (1.0 - cosine), *axis),
                ]);
                let found = (*from..*to)
                    .contains(&along)
                    .then(|| stickers.iter().position(|other| is_same(other.middle, back)));
                found.flatten().unwrap_or(place)
            };
            let own =
                BaseMove::new(name, &Vec::from_iter(stickers.iter().enumerate().map(source)))?;
            puzzle.moves.push(match () {
                () if from.is_infinite() && to.is_infinite() => own.rotation(),
                () if *is_searched => own,
                () => own.unsearched(),
            });
        }
        puzzle.hold_freely();

        let mut pieces: BTreeMap<Vec<bool>, Vec<usize>> = BTreeMap::new();
        for (place, sticker) in stickers.iter().enumerate() {
            let sides = self.cuts().map(|(axis, depth)| dot(sticker.middle, axis) > depth);
            pieces.entry(sides.collect()).or_default().push(place);
        }
        let mut pieces = Vec::from_iter(pieces.into_values());
        pieces.sort_unstable();
        let gap = if self.faces.iter().all(|face| face.name.len() == 1) { "" } else { "_" };
        for places in pieces {
            let faces =
                Vec::from_iter(places.iter().map(|&place| &self.faces[stickers[place].face]));
            // A piece of a flat cuboid shows on two opposite faces, which count as one.
            let is_new = |k: &usize| {
                faces[..*k].iter().all(|other| dot(other.normal, faces[*k].normal) > NEAR - 1.0)
            };
            let is_tip = |own: &BaseMove| {
                own.cycles.len() == 1 && own.cycles[0].contains(&(places[0] as u16))
            };
            let kind = match (0..faces.len()).filter(is_new).count() {
                1 => "centres",
                2 => "edges",
                _ if puzzle.moves.iter().any(is_tip) => "tips",
                _ => "corners",
            };
            let name = Vec::from_iter(faces.iter().map(|face| face.name)).join(gap);
            puzzle.name_zone(kind, false, places.iter().copied());
            puzzle.name_zone(&name, true, places);
        }
        Ok(puzzle)
    }
}
