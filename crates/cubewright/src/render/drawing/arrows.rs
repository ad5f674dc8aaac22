//! Arrows for where an algorithm takes pieces, and for the path of one sticker.

use super::scene::Figure;
use super::view::Composition;
use crate::cube::{Alg, Face, Facelet, Permutation, Size, Sticker};
use crate::render::Rgb;
use crate::sorting::OrderBy;

pub(super) const ACCENT: Rgb = Rgb::hex(0xd6249f);

pub(super) type Point = [f32; 2];

pub(super) fn locate(layout: &Composition, sticker: Sticker) -> Option<Point> {
    layout.panels.iter().find_map(|panel| panel.locate(sticker))
}

/// An arrow for each piece that moves or twists. It follows the sticker that stays on one face,
/// or else is on U, or else has the shortest way.
pub(super) fn cycles(layout: &Composition, alg: &Alg) -> Vec<Figure> {
    let (size, effect) = (alg.size(), Permutation::of(alg));
    let all = (0..size.stickers()).map(|index| Facelet::of(size, Sticker::from_index(size, index)));
    let pieces = all.filter(|one| one.mates().all(|mate| mate.index() > one.index()));
    let arrow = |piece: Facelet| {
        let ways = piece.mates().chain([piece]).filter_map(|from| {
            let to = effect.destination(from);
            let ends = [locate(layout, from.sticker())?, locate(layout, to.sticker())?];
            let length = (100.0 * distance(ends)) as u32;
            (from != to)
                .then_some(((from.face() != to.face(), from.face() != Face::U, length), ends))
        });
        ways.min_by_key(|way| way.0).map(|way| way.1)
    };
    draw(&Vec::from_iter(pieces.filter_map(arrow)), weight(size), Rgb::INK)
}

/// A dot where a sticker starts, and an arrow for each move that carries it.
pub(super) fn path(layout: &Composition, alg: &Alg, start: Sticker) -> Vec<Figure> {
    let mut stops = vec![start];
    for turn in alg.moves() {
        stops.push(stops[stops.len() - 1].after(alg.size(), turn));
    }
    stops.dedup();
    let legs =
        stops.windows(2).filter_map(|leg| Some([locate(layout, leg[0])?, locate(layout, leg[1])?]));
    let mut legs: Vec<[Point; 2]> = legs.collect();
    legs.order_by(|leg| leg.map(|point| point.map(f32::to_bits)));
    legs.dedup();
    let mut shapes = draw(&legs, weight(alg.size()), ACCENT);
    if let Some([x, y]) = locate(layout, start) {
        let dot = |r: f32, colour| Figure::tile([x - r, y - r, 2.0 * r, 2.0 * r], r, colour);
        shapes.extend([dot(0.17, Rgb::WHITE), dot(0.13, ACCENT)]);
    }
    shapes
}

fn distance([from, to]: [Point; 2]) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn weight(size: Size) -> f32 {
    (size.get() as f32 / 4.0).sqrt().clamp(0.85, 1.6)
}

/// Arrows with a white halo. Two that are each other's reverse become one with two heads.
pub(super) fn draw(arrows: &[[Point; 2]], weight: f32, colour: Rgb) -> Vec<Figure> {
    let mut shapes = Vec::new();
    for &[from, to] in arrows {
        let (length, is_mutual) = (distance([from, to]), arrows.contains(&[to, from]));
        if length < 0.05 || (is_mutual && from > to) {
            continue;
        }
        let (dx, dy) = ((to[0] - from[0]) / length, (to[1] - from[1]) / length);
        let (clear, head) = ((0.14f32).min(0.1 * length), (0.27 * weight).min(0.33 * length));
        let (tip, shaft) = (length - clear, 0.026 * weight);
        // One side of the arrow, as distances along its line and out from it.
        let front = [(tip - head, shaft), (tip - head, 0.48 * head), (tip, 0.0)];
        let tail = if is_mutual {
            front.iter().rev().map(|&(along, out)| (length - along, out)).collect()
        } else {
            vec![(clear, shaft)]
        };
        let side = [&tail[..], &front].concat();
        let outline =
            side.iter().copied().chain(side.iter().rev().map(|&(along, out)| (along, -out)));
        let points: Vec<Point> = outline
            .map(|(along, out)| [from[0] + along * dx - out * dy, from[1] + along * dy + out * dx])
            .collect();
        for (line, colour) in [(0.08, Rgb::WHITE), (0.02, colour)] {
            let (points, line) = (points.clone(), line * weight);
            shapes.push(Figure::Outline { points, line, colour, is_filled: true });
        }
    }
    shapes
}
