//! Decides which piece of a [`Puzzle`] goes where, or why no choice reaches its goal.

use std::collections::HashSet;

use super::{ANY, CORNERS, EDGES, Face, Orbit, OrbitKind, PLACES, Pieces, Puzzle, Sticker};
use super::{Symmetry, is_odd, stickers_of};
use crate::error::{Error, ErrorKind, Result};
use crate::search::matching::match_all;
use crate::sorting::OrderBy;

/// About how many stickers of a giant cube are compared to choose its holding.
const SAMPLE: usize = 3001;

/// How a puzzle's corners, middle edges and true centres are to be solved.
pub(crate) struct Frame {
    /// The rotation of the goal at which the cube will end.
    pub holding: Symmetry,
    /// The rotation that the true centres must make: none, unless the holding is fixed.
    pub spin: Symmetry,
    /// Solving this 3×3×3 and then rotating it by `spin` takes those pieces to their goal.
    pub pieces: Pieces,
    /// The quarter turns that each face must make in all, if the twists of centres matter.
    pub twists: Option<[u8; 6]>,
}

fn unreachable(reason: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Impossible, format!("the target cannot be reached: {reason}"))
}

impl Puzzle {
    /// The frame in the holding that is nearest to done, of those that can be reached.
    pub(crate) fn frame(&self) -> Result<Frame> {
        let size = self.size;
        let fits = |back: Symmetry, sticker: Sticker| {
            [self.have[sticker.index(size)], ANY].contains(&self.wanted(back, sticker))
        };
        let places_centres = |back| Sticker::centres(size).all(|centre| fits(back, centre));
        let mut rotations: Vec<Symmetry> = match (size.middle(), self.is_free) {
            (None, false) => vec![Symmetry::IDENTITY],
            _ => Symmetry::rotations().filter(|held| places_centres(held.inverse())).collect(),
        };
        if rotations.len() > 1 {
            let step = 1 + size.stickers() / SAMPLE;
            let sample =
                || (0..size.stickers()).step_by(step).map(|index| Sticker::from_index(size, index));
            rotations.order_by(|rotation| {
                sample().filter(|&sticker| !fits(rotation.inverse(), sticker)).count()
            });
        }
        let mut frames = rotations.into_iter().map(|rotation| self.frame_in(rotation));
        let first = frames.next().ok_or_else(|| {
            unreachable("no way of holding the cube puts its true centres where they are wanted")
        })?;
        let frame = first.or_else(|error| frames.find_map(Result::ok).ok_or(error))?;
        self.check_counts()?;
        Ok(frame)
    }

    /// Refuses a goal that wants too many of some wing or centre, which no holding can change.
    fn check_counts(&self) -> Result<()> {
        let faces = self.want.chunks(self.size.area());
        let plain: Vec<u8> =
            faces.filter(|face| face[1..] == face[..face.len() - 1]).map(|face| face[0]).collect();
        // The commonest goal needs no walk over a giant cube: a legal state has four of each colour.
        let is_plain = self.is_free && (0..6).all(|colour| plain.contains(&colour));
        let has_enough = |orbit: &Orbit| {
            let mut spare = [0i8; 256];
            for sticker in orbit.stickers() {
                spare[usize::from(self.have[sticker])] += 1;
                spare[usize::from(self.want[sticker])] -= 1;
            }
            // The union of their bits is negative if any count is.
            spare[..usize::from(ANY)].iter().fold(0, |signs, count| signs | count) >= 0
        };
        let is_suspect = |orbit: &Orbit| match orbit.kind() {
            OrbitKind::Corner | OrbitKind::Midge => false,
            OrbitKind::Wing => true,
            _ => !is_plain && !has_enough(orbit),
        };
        let mut suspects = Orbit::of_pieces(self.size).filter(is_suspect);
        suspects.try_for_each(|orbit| Classes::read(orbit, &self.have, &self.want).map(drop))
    }

    /// The frame that reaches the rotated goal without moving the true centres.
    fn frame_in(&self, rotation: Symmetry) -> Result<Frame> {
        let back = rotation.inverse();
        let mut pieces = Pieces::solved();
        if self.size.get() > 1 {
            let corners = Choices::new(self, back, Orbit::corners(self.size), &CORNERS);
            pieces.corners = corners.pick(None)?;
            if let Some(orbit) = Orbit::midges(self.size) {
                let edges = Choices::new(self, back, orbit, &EDGES);
                let parity = is_odd(pieces.corners.map(|(home, _)| home));
                if let Ok(picked) = edges.pick(Some(parity)) {
                    pieces.edges = picked;
                } else {
                    let pair = format!("two pieces of {} or of {orbit}", corners.orbit);
                    let swapped = |_| unreachable(format!("{pair} would be swapped (parity)"));
                    pieces.edges = edges.pick(None)?;
                    pieces.corners = corners.pick(Some(!parity)).map_err(swapped)?;
                }
            }
        }
        let twists = self.centres.map(|[had, wanted]| {
            Face::ALL.map(|face| (4 + wanted.then(rotation).twist(face) - had.twist(face)) % 4)
        });
        let (holding, spin) =
            if self.is_free { (rotation, Symmetry::IDENTITY) } else { (Symmetry::IDENTITY, back) };
        Ok(Frame { holding, spin, pieces, twists })
    }
}

/// For the corners or the middle edges: the pieces, with their turns, that each place would accept.
struct Choices<const N: usize> {
    orbit: Orbit,
    /// The rotation from these places to the goal's own.
    back: Symmetry,
    /// Bit `3·piece + turn`, where a piece is known by the place that it is at.
    accepted: [u64; N],
    /// The number of stickers on a piece.
    ways: usize,
}

impl<const N: usize> Choices<N> {
    fn new<const K: usize>(
        puzzle: &Puzzle,
        back: Symmetry,
        orbit: Orbit,
        all: &[[Face; K]; N],
    ) -> Self {
        let stickers = all.map(|faces| stickers_of(orbit, faces));
        let pieces = stickers.map(|stickers| stickers.map(|index| puzzle.have[index]));
        let accepted = stickers.map(|stickers| {
            let wanted =
                stickers.map(|index| puzzle.wanted(back, Sticker::from_index(puzzle.size, index)));
            let mut accepted = 0;
            for (piece, labels) in pieces.iter().enumerate() {
                for turn in 0..K {
                    let fits =
                        (0..K).all(|k| wanted[k] == ANY || wanted[k] == labels[(k + turn) % K]);
                    accepted |= u64::from(fits) << (3 * piece + turn);
                }
            }
            accepted
        });
        Self { orbit, back, accepted, ways: K }
    }

    /// For each piece, its goal and its turn, with turns that sum to none and this parity if one is given.
    fn pick(&self, is_odd: Option<bool>) -> Result<[(u8, u8); N]> {
        let mut chosen = [(0, 0); N];
        if self.extend((0, 0, false), (self.ways, is_odd), &mut chosen, &mut HashSet::new()) {
            return Ok(chosen);
        }
        let orbit = self.orbit;
        let reason = if let Some(place) = self.accepted.iter().position(|&pieces| pieces == 0) {
            let name = match self.ways {
                3 => place_name(&CORNERS, place, self.back),
                _ => place_name(&EDGES, place, self.back),
            };
            format!("no piece of {orbit} has the stickers wanted at {name}")
        } else if self.extend((0, 0, false), (1, None), &mut chosen, &mut HashSet::new()) {
            let turned = if self.ways == 3 { "twisted" } else { "flipped" };
            format!("one piece of {orbit} would be {turned}")
        } else {
            format!("one piece of {orbit} is wanted in two places")
        };
        Err(unreachable(reason))
    }

    /// Fills the remaining places by backtracking. The pieces in `used` have filled those before,
    /// with this sum of turns and this parity. A piece stays where it is if it can.
    fn extend(
        &self,
        state @ (used, sum, odd): (u32, usize, bool),
        laws @ (modulus, is_odd): (usize, Option<bool>),
        chosen: &mut [(u8, u8); N],
        failed: &mut HashSet<(u32, usize, bool)>,
    ) -> bool {
        let place = used.count_ones() as usize;
        if place == N {
            return sum == 0 && is_odd.is_none_or(|is_odd| is_odd == odd);
        }
        if failed.contains(&state) {
            return false;
        }
        for piece in (place..N).chain(0..place).filter(|piece| used >> piece & 1 == 0) {
            let turns = self.accepted[place] >> (3 * piece);
            let odd = odd != ((used >> piece).count_ones() % 2 == 1);
            for turn in (0..self.ways).filter(|turn| turns >> turn & 1 == 1) {
                let next = (used | 1 << piece, (sum + turn) % modulus, odd);
                if self.extend(next, laws, chosen, failed) {
                    chosen[piece] = (place as u8, turn as u8);
                    return true;
                }
            }
        }
        failed.insert(state);
        false
    }
}

/// The usual name of the place to which a rotation takes a corner or an edge.
fn place_name<const K: usize>(all: &[[Face; K]], place: usize, rotation: Symmetry) -> String {
    let image = all[place].map(|face| rotation.map_face(face));
    let usual =
        all.iter().find(|faces| image.iter().all(|face| faces.contains(face))).unwrap_or(&image);
    usual.iter().map(|face| face.letter()).collect()
}

/// An orbit of wings or centres: the class of the piece at each place, and the class or [`ANY`]
/// that each place wants. Classes are numbered from 0, and the pieces of one are alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classes {
    pub orbit: Orbit,
    pub have: [u8; PLACES],
    pub want: [u8; PLACES],
}

impl Classes {
    /// Reads an orbit from all the labels of a cube, and checks that its wants can be met.
    pub fn read(orbit: Orbit, have: &[u8], want: &[u8]) -> Result<Self> {
        let size = orbit.size();
        let stickers: [[usize; 2]; PLACES] = std::array::from_fn(|place| {
            let own = orbit.sticker(place).index(size);
            let mate = || orbit.mate(place, Orbit::faces(place)[1]).index(size);
            [own, if orbit.kind() == OrbitKind::Wing { mate() } else { own }]
        });
        let pieces = |labels: &[u8]| stickers.map(|[own, mate]| [labels[own], labels[mate]]);
        Self::of_pieces(orbit, pieces(have), pieces(want))
    }

    /// As [`Self::read`], from the labels of each piece's one or two stickers.
    pub fn of_pieces(
        orbit: Orbit,
        have: [[u8; 2]; PLACES],
        want: [[u8; 2]; PLACES],
    ) -> Result<Self> {
        let accepted = want.map(|[a, b]| {
            let fits = |piece: &[u8; 2]| (a == ANY || a == piece[0]) & (b == ANY || b == piece[1]);
            have.iter().rev().fold(0u32, |mask, piece| mask << 1 | u32::from(fits(piece)))
        });
        // The place that each piece is given to. A place that takes any piece needs none.
        let mut given = [None; PLACES];
        let wanting = (0..PLACES).filter(|&place| want[place] != [ANY; 2]);
        // A place prefers the piece that it has.
        let pieces = |place: usize| {
            let mask = accepted[place];
            (place..PLACES).chain(0..place).filter(move |piece| mask >> piece & 1 == 1)
        };
        if let Err(rivals) = match_all(wanting, pieces, &mut given) {
            let sticker = orbit.sticker(rivals[0]).name(orbit.size());
            let count = accepted[rivals[0]].count_ones();
            let supply = format!("{orbit} has {count} of the piece wanted at {sticker}");
            return Err(unreachable(format!("{supply}, and more are wanted")));
        }
        let (mut classes, mut count) = (Self { orbit, have: [0; PLACES], want: [ANY; PLACES] }, 0);
        for piece in 0..PLACES {
            let like = have[..piece].iter().position(|&other| other == have[piece]);
            classes.have[piece] = like.map_or(count, |other| classes.have[other]);
            count += u8::from(like.is_none());
            if let Some(place) = given[piece] {
                classes.want[place] = classes.have[piece];
            }
        }
        Ok(classes)
    }

    /// The wants, with each place that takes any piece given one that is spare: its own if possible.
    pub fn completed(&self) -> [u8; PLACES] {
        let (mut want, mut spare) = (self.want, [0; PLACES]);
        for class in self.have {
            spare[usize::from(class)] += 1;
        }
        for class in self.want.into_iter().filter(|&class| class != ANY) {
            spare[usize::from(class)] -= 1;
        }
        for keeps_own in [true, false] {
            let places = want.iter_mut().zip(self.have.map(usize::from));
            for (wanted, own) in places.filter(|(wanted, _)| **wanted == ANY) {
                let mut classes = if keeps_own { own..own + 1 } else { 0..PLACES };
                if let Some(class) = classes.find(|&class| spare[class] > 0) {
                    (*wanted, spare[class]) = (class as u8, spare[class] - 1);
                }
            }
        }
        want
    }

    /// For each place, where its piece is to go, as an even permutation if there is one.
    pub fn homes(&self) -> [u8; PLACES] {
        let mut open = self.completed().map(Some);
        let mut homes = [0; PLACES];
        let (stay, go): (Vec<usize>, Vec<usize>) =
            (0..PLACES).partition(|&place| open[place] == Some(self.have[place]));
        for place in stay.into_iter().chain(go) {
            let home = (place..PLACES).chain(0..place).find(|&k| open[k] == Some(self.have[place]));
            let home = home.expect("the wants are a permutation of the pieces");
            (homes[place], open[home]) = (home as u8, None);
        }
        if let Some((a, b)) = self.exchangeable(&homes).filter(|_| is_odd(homes)) {
            homes.swap(a, b);
        }
        homes
    }

    /// Two pieces that could exchange their homes, preferably ones that have to move anyway.
    fn exchangeable(&self, homes: &[u8; PLACES]) -> Option<(usize, usize)> {
        let is_spare = |piece: usize| self.want[usize::from(homes[piece])] == ANY;
        let pairs = (0..PLACES).flat_map(|b| (0..b).map(move |a| (a, b)));
        let is_home = |piece: usize| usize::from(homes[piece]) == piece;
        let free =
            pairs.filter(|&(a, b)| self.have[a] == self.have[b] || (is_spare(a) && is_spare(b)));
        free.min_by_key(|&(a, b)| u8::from(is_home(a)) + u8::from(is_home(b)))
    }
}
