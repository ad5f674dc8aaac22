//! Builds the centre that is held on top, by algorithms whose slices may be at any depth.
//!
//! An algorithm is written for a 6×6×6. Its second layers stand for any one slice or block of
//! slices, and its third layers for any other.

use std::ops::Range;

use super::super::held::HeldCube;
use super::super::layers::model;
use super::steps::{Offer, Step, Task};
use crate::cube::{Alg, Axis, Face, Metric, Move, Size, Sticker, Symmetry, turn_labels};
use crate::error::{Result, refuse};
use crate::work::Work;

/// The labels of a piece of the wanted colour, and of a finished centre. Anything else is 0.
const WANTED: u8 = 1;
const FINISHED: u8 = 2;
/// The largest cube on which blocks of slices are tried, as well as single ones.
const LARGEST_WITH_BLOCKS: usize = 12;
/// The steps of this many exchanges are enough to choose from.
const ENOUGH: usize = 256;
/// The most places that the exchanges of one technique may list, at 8 bytes each.
const MOST_PLACES: usize = 1 << 22;

/// A place on a face, and where its piece was before 1, 2 and 3 turns of that face.
type Place = [u16; 4];

/// An algorithm at some depths, as an exchange of pieces between the top and one other face.
pub(super) struct Exchange {
    technique: usize,
    moves: Vec<Move>,
    length: usize,
    source: Face,
    /// The places of the source whose pieces come to the top, and those of the top whose pieces go.
    coming: Vec<Place>,
    going: Vec<Place>,
    /// The faces that lose pieces.
    upset: Vec<Face>,
}

/// Reads an algorithm for centres.
pub(super) fn parse(text: &str) -> Result<Alg> {
    let form = Alg::parse_short(text, model(6))?;
    if form.moves().any(|turn| turn.width() > 1) {
        refuse!(Usage, "{text} must turn only faces, and the single slices 2 and 3");
    }
    Ok(form)
}

/// The places of a face's centre.
pub(super) fn places(size: Size, face: Face) -> impl Iterator<Item = usize> {
    let (n, first) = (size.get(), face as usize * size.area());
    (1..n - 1).flat_map(move |row| first + row * n + 1..first + row * n + n - 1)
}

/// How many pieces a face's centre lacks, given the colour that belongs on each face.
pub(super) fn missing(held: &HeldCube, face: Face, colours: Symmetry) -> usize {
    let colour = colours.map_face(face);
    places(held.size(), face).filter(|&place| held.colour(place) != colour).count()
}

/// The algorithm with these layers for its slices 2 and 3, unless they overlap.
fn at_depths(form: &Alg, size: Size, blocks: [&Range<usize>; 2]) -> Option<Vec<Move>> {
    let (mut moves, mut depths) = (Vec::<Move>::new(), Vec::new());
    for turn in form.moves() {
        let depth = turn.first().min(5 - turn.first());
        let Range { start, end } = *[&(0..1), blocks[0], blocks[1]][depth];
        let (first, last) = match depth == turn.first() {
            true => (start, end - 1),
            false => (size.get() - end, size.mirror(start)),
        };
        let clashes = |(other, &own): (&Move, &usize)| {
            let overlaps = other.first() <= last && first <= other.last();
            own * depth == 2 && other.axis() == turn.axis() && overlaps
        };
        if moves.iter().zip(&depths).any(clashes) {
            return None;
        }
        // A face has nothing to lose yet, so it turns along with the slice beside it.
        let first = if first == 1 { 0 } else { first };
        let last = if last == size.mirror(1) { last + 1 } else { last };
        moves.push(Move::block(turn.axis(), first, last, turn.quarters()));
        depths.push(depth);
    }
    Some(moves)
}

impl Exchange {
    /// The forms of a technique at every depth where they exchange pieces.
    pub fn all(
        technique: usize,
        forms: &[Alg],
        size: Size,
        metric: Metric,
        work: &Work,
    ) -> Result<Vec<Self>> {
        let n = size.get();
        let widest = if n <= LARGEST_WITH_BLOCKS { ((n - 1) / 2).min(3) } else { 1 };
        let of_width = |width| (1..n - width).map(move |first| first..first + width);
        let blocks: Vec<Range<usize>> = (1..=widest).rev().flat_map(of_width).collect();
        let (mut all, mut listed) = (Vec::new(), 0);
        for (first, second) in blocks.iter().flat_map(|a| blocks.iter().map(move |b| (a, b))) {
            work.check()?;
            for form in forms {
                let has_second = form.moves().any(|turn| matches!(turn.first(), 2 | 3));
                if (has_second || first == second)
                    && let Some(moves) = at_depths(form, size, [first, second])
                    && let Some(new) = Self::new(technique, moves, size, metric)
                {
                    listed += 2 * new.coming.len();
                    all.push(new);
                }
            }
            if listed > MOST_PLACES {
                refuse!(Limit, "the algorithms for centres move too many pieces of a {size}");
            }
        }
        Ok(all)
    }

    /// There is none unless the top gets pieces from just one face, and the true centres stay.
    fn new(technique: usize, moves: Vec<Move>, size: Size, metric: Metric) -> Option<Self> {
        let (area, mut homes) = (size.area(), Vec::from_iter(0..size.stickers() as u32));
        turn_labels(size, &mut homes, moves.iter().copied());
        let is_moved = |centre: Sticker| homes[centre.index(size)] != centre.index(size) as u32;
        if Sticker::centres(size).any(is_moved) {
            return None;
        }
        let (mut source, mut coming, mut going, mut upset) = (None, vec![], vec![], vec![]);
        for face in Face::ALL {
            let own = face as usize * area..(face as usize + 1) * area;
            let homes = places(size, face).map(|place| homes[place] as usize);
            for home in homes.filter(|home| !own.contains(home)) {
                let home = Sticker::from_index(size, home);
                let place = [0, 3, 2, 1].map(|k| (home.turned(size, k).index(size) % area) as u16);
                if face == Face::U {
                    if *source.get_or_insert(home.face) != home.face {
                        return None;
                    }
                    coming.push(place);
                } else if home.face == Face::U {
                    going.push(place);
                }
                if !upset.contains(&face) {
                    upset.push(face);
                }
            }
        }
        let length = moves.iter().map(|&turn| metric.cost(size, turn)).sum();
        Some(Self { technique, moves, length, source: source?, coming, going, upset })
    }
}

pub(super) struct CentreTask<'a> {
    pub size: Size,
    pub exchanges: Vec<&'a Exchange>,
}

impl CentreTask<'_> {
    /// The labels of a cube, given the colour that belongs on each face.
    pub fn labels(held: &HeldCube, colours: Symmetry) -> Vec<u8> {
        let (size, mut labels) = (held.size(), vec![0; held.origins.len()]);
        for face in Face::ALL {
            let is_finished = missing(held, face, colours) == 0;
            for place in places(size, face) {
                let is_wanted = held.colour(place) == colours.map_face(Face::U);
                labels[place] = if is_wanted { WANTED } else { FINISHED * u8::from(is_finished) };
            }
        }
        labels
    }
}

// A step's number has its exchange, and then two bits each for its turns of y, of the top and of
// the source.
impl Task for CentreTask<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn worth(&self) -> i32 {
        4
    }

    fn offers(&self, cube: &[u8], visit: &mut dyn FnMut(Offer)) {
        let face = |face: Face| &cube[face as usize * self.size.area()..];
        let wanted = |cells: &[u8], place: &Place, turns: usize| {
            cells[usize::from(place[turns % 4])] == WANTED
        };
        // For each view, the face that it brings to each side.
        let views = [0, 3, 2, 1].map(|back| Symmetry::rotation(Axis::Y, back));
        let views = views.map(|view| Face::ALL.map(|side| face(view.map_face(side))));
        let (corner, mut useful) = (self.size.get() + 1, 0);
        for (number, own) in self.exchanges.iter().enumerate() {
            // A piece that is in the centre is never taken out again.
            let is_safe = [0, 1, 2, 3].map(|k| !own.going.iter().any(|at| wanted(cube, at, k)));
            if !is_safe.contains(&true) {
                continue;
            }
            let mut is_useful = false;
            for (view, sides) in views.iter().enumerate() {
                if own.upset.iter().any(|&side| sides[side as usize][corner] == FINISHED) {
                    continue;
                }
                // A turn of y also turns the top, and turns the bottom back.
                let spin = if own.source == Face::D { 4 - view } else { 0 };
                for turns in 0..4 {
                    let source = sides[own.source as usize];
                    let gain = own.coming.iter().filter(|at| wanted(source, at, spin + turns));
                    let gain = gain.count();
                    for top in (0..4).filter(|top| gain > 0 && is_safe[(view + top) % 4]) {
                        let number = number << 6 | view << 4 | top << 2 | turns;
                        let length = own.length + top.min(1) + turns.min(1);
                        visit(Offer { number, length, rotates: view > 0, gain });
                        is_useful = true;
                    }
                }
            }
            useful += usize::from(is_useful);
            if useful == ENOUGH {
                break;
            }
        }
    }

    fn step(&self, number: usize) -> Step {
        let (own, digit) = (self.exchanges[number >> 6], |k: usize| (number >> (2 * k) & 3) as u8);
        let turn = |face, quarters: u8| Move::new(self.size, face, 0..=0, quarters.into());
        let setup = turn(Face::U, digit(1)).into_iter().chain(turn(own.source, digit(0))).collect();
        let (source, algorithm) = (Some(own.source), own.moves.clone());
        Step { technique: own.technique, view: digit(2), source, setup, algorithm }
    }
}
