//! A puzzle in the form that the phases take, and their moves as a solution of it.
//!
//! Phases bring a centre to its face, but to no particular place on it. So at one end of their moves
//! the cube must be *plain*: the four places that an orbit has on a face are alike. If the goal is
//! not, they lead back from it to the start; and if neither is, the start is first made so.

use super::layout::{GEOMETRY, OrbitLayout};
use super::pool::ReductionPath;
use crate::cube::{
    ANY, Alg, Classes, Frame, Mapping, Metric, Move, OrbitKind, PLACES, Puzzle, Symmetry, UNMOVED,
    composed, inverted, is_odd,
};
use crate::platform::simd::Lanes;

/// What a puzzle asks of its centres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CentreKind {
    /// They are plain at one end.
    Plain,
    /// They have six colours, mixed at both ends.
    Mixed,
    /// They all differ, on a 4×4×4.
    Distinct,
}

pub(crate) struct ReductionStart {
    pub kind: CentreKind,
    /// For each orbit, where the piece at each place must go.
    homes: Vec<Mapping>,
    /// Whether the phases lead from the goal to the start.
    is_reversed: bool,
    /// For mixed centres: a cube whose centres are solved when the start's are plain.
    pub(super) colours: Option<Vec<Lanes>>,
    /// If the holding is fixed, the rotation that must follow when the pieces are home.
    spin: Option<Symmetry>,
}

/// The homes of the stickers of the corners or the middle edges.
fn stickers<const K: usize>(places: &[[u8; K]], pieces: &[(u8, u8)]) -> Mapping {
    let mut homes = [0; PLACES];
    for (place, &(home, turn)) in places.iter().zip(pieces) {
        for (k, &sticker) in places[usize::from(home)].iter().enumerate() {
            homes[usize::from(place[(k + usize::from(turn)) % K])] = sticker;
        }
    }
    homes
}

/// Homes that give each face a class of its own, if there are six classes of four.
fn by_colour(classes: [u8; PLACES]) -> Option<Mapping> {
    let mut homes = classes;
    for (place, home) in homes.iter_mut().enumerate() {
        let before = classes[..place].iter().filter(|&class| class == home).count() as u8;
        *home = (*home < 6 && before < 4).then(|| 4 * *home + before)?;
    }
    Some(homes)
}

impl ReductionStart {
    /// There is none if the puzzle tells too many centres apart.
    pub fn new(puzzle: &Puzzle, frame: &Frame) -> Option<Self> {
        if frame.twists.is_some() {
            return None;
        }
        let want = puzzle.wanted_all(frame.holding.then(frame.spin.inverse()));
        let is_plain = |labels: [u8; PLACES]| labels.chunks(4).all(|face| face[1..] == face[..3]);
        let (mut homes, mut colours) = (Vec::new(), Vec::new());
        let (mut has_plain_goal, mut has_plain_start, mut is_supercube) = (true, true, false);
        for orbit in OrbitLayout::new(puzzle.size).orbits {
            let mut by_colours = Some(UNMOVED);
            homes.push(match orbit.kind() {
                OrbitKind::Corner => stickers(&GEOMETRY.corners, &frame.pieces.corners),
                OrbitKind::Midge => stickers(&GEOMETRY.edges, &frame.pieces.edges),
                kind => {
                    let classes = Classes::read(orbit, &puzzle.have, &want).ok()?;
                    if kind.is_centre() {
                        has_plain_goal &= is_plain(classes.want);
                        has_plain_start &= is_plain(classes.have);
                        by_colours = by_colour(classes.have);
                        // A face's quarter turn makes both the corners and the centres odd.
                        is_supercube = puzzle.size.get() == 4
                            && classes.have == UNMOVED
                            && !classes.want.contains(&ANY)
                            && is_odd(classes.want)
                                == is_odd(frame.pieces.corners.map(|own| own.0));
                    }
                    classes.homes()
                }
            });
            colours.push(by_colours.map(Lanes::of_orbit));
        }
        let (kind, colours) = match colours.into_iter().collect() {
            _ if has_plain_goal || has_plain_start => (CentreKind::Plain, None),
            colours @ Some(_) => (CentreKind::Mixed, colours),
            None if is_supercube => (CentreKind::Distinct, None),
            None => return None,
        };
        let is_reversed = !has_plain_goal && kind != CentreKind::Distinct;
        let spin = (!puzzle.is_free).then_some(frame.spin);
        Some(Self { kind, homes, is_reversed, colours, spin })
    }

    /// One orbit's homes after some moves.
    fn homes_after(&self, layout: &OrbitLayout, orbit: usize, moves: &Alg) -> Mapping {
        composed(&layout.sources(orbit, moves.moves()), &self.homes[orbit])
    }

    /// The cube that the phases must solve, after the moves that make the start plain.
    pub(super) fn cube(&self, layout: &OrbitLayout, opening: &Alg) -> Vec<Lanes> {
        let homes = (0..self.homes.len()).map(|orbit| self.homes_after(layout, orbit, opening));
        let seen = |homes| Lanes::of_orbit(if self.is_reversed { inverted(&homes) } else { homes });
        homes.map(seen).collect()
    }

    /// Those moves, the ones that reduce that cube, and the ones that then solve it as a 3×3×3.
    pub(super) fn solution(
        &self,
        layout: &OrbitLayout,
        (opening, path, ending): (&Alg, &ReductionPath, &Alg),
        metric: Metric,
    ) -> Alg {
        let (size, back) = (layout.size, path.rotation.inverse());
        let ending = ending.moves().map(|turn| {
            let layer = if turn.first() == 0 { 0 } else { size.mirror(0) };
            back.map_move(size, Move::layer(turn.axis(), layer, turn.quarters()))
        });
        let mut rest = Alg::from_moves(size, path.moves.iter().copied().chain(ending).collect());
        if self.is_reversed {
            rest = rest.inverse().transformed(path.renaming.then(back).inverse());
        }
        let alg = Alg::from_moves(size, opening.moves().chain(rest.moves()).collect());
        let Some(spin) = self.spin else { return alg };
        let (alg, corners) = (alg.tidied(metric), layout.orbit_index(0, 0));
        let homes = self.homes_after(layout, corners.expect("every cube has corners"), &alg);
        let rotation = Symmetry::rotations().find(|rotation| rotation.destinations() == homes);
        alg.exactly(rotation.expect("the cube is solved").then(spin), metric, || 0)
    }
}
