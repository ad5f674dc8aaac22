//! The laws of solvability, on every size.
//!
//! A colouring can be solved exactly when: the true centres differ; the corners, the middle edges
//! and each orbit of wings hold every real piece once; twists sum to 0 modulo 3 and flips to 0
//! modulo 2; on odd sizes corners and middle edges have the same parity; and each orbit of centres
//! has four of each colour. Wings and centres have no parity law, since like centres hide it.

use super::pieces::{identify, stickers_of};
use super::scheme::{by_corners, faces_of_colours};
use super::{CORNERS, EDGES, Face, Fault, FaultKind, Orbit, OrbitKind, PLACES, Size, Sticker};
use super::{is_odd, listed};
use crate::sorting::OrderBy;

/// The search for faults stops once it has this many.
const MOST_FAULTS: usize = 200;

/// If stickers of the colours `0..6` obey every law, the face of each colour.
pub(super) fn obeyed(size: Size, colours: &[u8]) -> Option<[Face; 6]> {
    let faces = faces_of_colours(size, colours)?;
    let mut audit = Audit { size, colours, faces, symbols: None, faults: Vec::new(), broken: 0 };
    audit.run(true);
    (audit.broken == 0).then_some(faces)
}

/// The laws that stickers of the colours `0..6` break, in words that use their symbols.
pub(super) fn faults(size: Size, colours: &[u8], symbols: &[String]) -> Vec<Fault> {
    let centres = faces_of_colours(size, colours);
    let faces = match centres {
        None if size.get() > 1 => by_corners(size, colours),
        _ => centres.unwrap_or(Face::ALL),
    };
    let mut audit =
        Audit { size, colours, faces, symbols: Some(symbols), faults: Vec::new(), broken: 0 };
    audit.true_centres();
    audit.run(centres.is_some());
    audit.faults
}

/// The colours that do not appear `wanted` times, in words.
pub(super) fn miscounted(symbols: &[String], counts: &[usize], wanted: usize) -> String {
    let mut wrong: Vec<_> = symbols.iter().zip(counts).filter(|pair| *pair.1 != wanted).collect();
    wrong.order_by(|&(_, &count)| std::cmp::Reverse(count));
    let told = wrong.into_iter().map(|(symbol, &count)| {
        format!("{symbol} appears {count} time{}", if count == 1 { "" } else { "s" })
    });
    format!("{}, where each colour needs {wanted}", listed(told))
}

fn name(faces: &[Face]) -> String {
    faces.iter().map(|face| face.letter()).collect()
}

/// A walk over every orbit.
struct Audit<'a> {
    size: Size,
    colours: &'a [u8],
    /// The face of each colour.
    faces: [Face; 6],
    /// The user's symbol for each colour. Without them, the walk only looks for a first fault.
    symbols: Option<&'a [String]>,
    faults: Vec<Fault>,
    broken: usize,
}

/// The corners or the middle edges, when each is there once.
struct Arrangement {
    is_odd: bool,
    /// The stickers of the pieces that are not at home, one piece after another.
    away: Vec<usize>,
}

impl Audit<'_> {
    fn is_done(&self) -> bool {
        self.broken >= if self.symbols.is_some() { MOST_FAULTS } else { 1 }
    }

    fn note(&mut self, fault: impl FnOnce(&Self) -> Fault) {
        self.broken += 1;
        if self.symbols.is_some() {
            self.faults.push(fault(self));
        }
    }

    fn face(&self, sticker: usize) -> Face {
        self.faces[usize::from(self.colours[sticker])]
    }

    /// Colours in the user's symbols, such as `W-G`.
    fn shown(&self, faces: &[Face]) -> String {
        let symbol = |face| self.symbols?.get(self.faces.iter().position(|f| f == face)?).cloned();
        faces.iter().filter_map(symbol).collect::<Vec<_>>().join("-")
    }

    /// Checks every orbit. Parity is measured from the true centres, so `has_parity` says that
    /// they have six different colours.
    fn run(&mut self, has_parity: bool) {
        if self.size.get() == 1 {
            return;
        }
        let corners = self.turning_pieces(Orbit::corners(self.size), &CORNERS);
        let midges = Orbit::midges(self.size).and_then(|orbit| self.turning_pieces(orbit, &EDGES));
        if let Some((corners, midges)) = corners.zip(midges)
            && has_parity
            && corners.is_odd != midges.is_odd
        {
            self.note(|audit| {
                let edges = if audit.size == Size::THREE { "edges" } else { "middle edges" };
                let message = format!("two corners or two {edges} are swapped (parity)");
                let (message, stickers) = match (corners.away.len(), midges.away.len()) {
                    // Just two corners, or just two edges, are away from home.
                    (6, 0) => (message, corners.away),
                    (0, 4) => (message, midges.away),
                    _ => (message + ", or four centre caps are a quarter turn round", Vec::new()),
                };
                Fault::new(FaultKind::Parity, message, stickers)
            });
        }
        for orbit in Orbit::of_pieces(self.size) {
            match orbit.kind() {
                _ if self.is_done() => return,
                OrbitKind::Corner | OrbitKind::Midge => {}
                OrbitKind::Wing => self.wings(orbit),
                _ => self.centres(orbit),
            }
        }
    }

    fn true_centres(&mut self) {
        let size = self.size;
        for colour in Face::ALL {
            let (faces, stickers): (Vec<Face>, Vec<usize>) = Sticker::centres(size)
                .map(|centre| (centre.face, centre.index(size)))
                .filter(|&(_, index)| self.face(index) == colour)
                .unzip();
            if faces.len() > 1 {
                self.note(|audit| {
                    let (faces, symbol) = (listed(faces), audit.shown(&[colour]));
                    let message = format!("the {faces} centres have the same colour, {symbol}");
                    Fault::new(FaultKind::Centres, message, stickers)
                });
            }
        }
    }

    /// Checks the corners or the middle edges.
    fn turning_pieces<const K: usize>(
        &mut self,
        orbit: Orbit,
        all: &[[Face; K]],
    ) -> Option<Arrangement> {
        let (noun, verb, kind) = match K {
            3 => ("corner", "twisted", FaultKind::Twist),
            _ => ("edge", "flipped", FaultKind::Flip),
        };
        let (mut found, mut turns) = (Vec::with_capacity(all.len()), Vec::with_capacity(all.len()));
        for &place in all {
            if self.is_done() {
                return None;
            }
            let stickers = stickers_of(orbit, place);
            match identify(all, stickers.map(|index| self.face(index))) {
                Some((home, turn)) => {
                    found.push((home, stickers));
                    turns.push(turn);
                }
                None => self.note(|audit| audit.unreal(noun, name(&place), stickers, all)),
            }
        }
        if K == 3 {
            self.sum_up_mirrored_corners();
        }
        let describe = |home: usize| (noun.into(), all[home].to_vec());
        if self.repeats(&found, all.len(), describe) || found.len() < all.len() {
            return None;
        }
        let away = || (0..all.len()).filter(|&place| usize::from(found[place].0) != place);
        if turns.iter().map(|&turn| usize::from(turn)).sum::<usize>() % K != 0 {
            // The piece can be named only if it is the one thing wrong with its orbit.
            let mut turned = (0..all.len()).filter(|&place| turns[place] != 0);
            self.note(|_| match (turned.next(), turned.next().or(away().next())) {
                (Some(place), None) => {
                    let message = format!("the {noun} at {} is {verb}", name(&all[place]));
                    Fault::new(kind, message, found[place].1.to_vec())
                }
                _ => Fault::new(kind, format!("one {noun} is {verb}"), Vec::new()),
            });
        }
        let away = away().filter(|_| self.symbols.is_some()).flat_map(|place| found[place].1);
        let is_odd = is_odd(found.iter().map(|piece| piece.0));
        Some(Arrangement { is_odd, away: away.collect() })
    }

    /// The fault of a piece that is none of `all`.
    fn unreal<const K: usize>(
        &self,
        noun: &str,
        place: String,
        stickers: [usize; K],
        all: &[[Face; K]],
    ) -> Fault {
        let mut colours = stickers.map(|index| self.face(index));
        let shown = self.shown(&colours);
        colours.reverse();
        let (kind, why) = match identify(all, colours) {
            Some(_) => (FaultKind::Mirrored, "its colours in mirror order"),
            None => (FaultKind::Piece, "which no piece has"),
        };
        let message = format!("the {noun} at {place} shows {shown}, {why}");
        Fault { place: Some(place), ..Fault::new(kind, message, stickers.to_vec()) }
    }

    /// If all eight corners look mirrored, reports one fault and blames the true centres instead.
    fn sum_up_mirrored_corners(&mut self) {
        if self.faults.iter().filter(|fault| fault.kind == FaultKind::Mirrored).count() == 8 {
            let stickers = Sticker::centres(self.size).map(|c| c.index(self.size)).collect();
            let message = "all corners are mirrored: two opposite centres may be exchanged";
            self.faults.retain(|fault| fault.kind != FaultKind::Mirrored);
            self.faults.push(Fault::new(FaultKind::Mirrored, message.into(), stickers));
        }
    }

    /// Reports pieces that are there more than once, with those that are missing.
    fn repeats<const K: usize>(
        &mut self,
        found: &[(u8, [usize; K])],
        total: usize,
        describe: impl Fn(usize) -> (String, Vec<Face>),
    ) -> bool {
        let mut counts = [0; PLACES];
        for &(home, _) in found {
            counts[usize::from(home)] += 1;
        }
        if counts.iter().all(|&count| count <= 1) {
            return false;
        }
        self.note(|audit| {
            let shown = |home| audit.shown(&describe(home).1);
            let repeated = (0..total).filter(|&home| counts[home] > 1);
            let repeated =
                listed(repeated.map(|h| format!("{} appears {} times", shown(h), counts[h])));
            let missing = listed((0..total).filter(|&home| counts[home] == 0).map(shown));
            let stickers = found.iter().filter(|piece| counts[usize::from(piece.0)] > 1);
            let message = format!("the {} piece {repeated}, with {missing} missing", describe(0).0);
            Fault::new(FaultKind::Repeated, message, stickers.flat_map(|piece| piece.1).collect())
        });
        true
    }

    fn wings(&mut self, orbit: Orbit) {
        let mut found = Vec::with_capacity(PLACES);
        for place in 0..PLACES {
            let faces = Orbit::faces(place);
            let stickers = faces.map(|face| orbit.mate(place, face).index(self.size));
            match Orbit::place(self.face(stickers[0]), self.face(stickers[1])) {
                Some(home) => found.push((home as u8, stickers)),
                None => self.note(|audit| {
                    let noun = format!("{} wing", name(&faces));
                    audit.unreal(&noun, orbit.sticker(place).name(audit.size), stickers, &[])
                }),
            }
        }
        // The two wings of an edge are mirror images, so one that is flipped looks like its twin.
        for home in 0..PLACES {
            let [a, b] = Orbit::faces(home);
            let twin = Orbit::place(b, a).unwrap_or(home);
            let like =
                |home| (0..found.len()).filter(|&k| usize::from(found[k].0) == home).collect();
            let (both, twins): (Vec<usize>, Vec<usize>) = (like(home), like(twin));
            if both.len() == 2 && twins.is_empty() {
                self.note(|audit| {
                    let wing = format!("in {orbit}, one {} wing", audit.shown(&[a, b]));
                    let message = format!("{wing} is flipped, so its twin appears twice");
                    let stickers = both.iter().flat_map(|&k| found[k].1).collect();
                    Fault::new(FaultKind::Flip, message, stickers)
                });
                found[both[0]].0 = twin as u8;
            }
        }
        self.repeats(&found, PLACES, |home| {
            (format!("orbit {} wing", orbit.number()), Orbit::faces(home).to_vec())
        });
    }

    fn centres(&mut self, orbit: Orbit) {
        let (stickers, mut counts) = (orbit.stickers(), [0; 6]);
        for index in stickers {
            counts[usize::from(self.colours[index])] += 1;
        }
        if counts != [4; 6] {
            self.note(|audit| {
                let wrong = miscounted(audit.symbols.unwrap_or_default(), &counts, 4);
                let is_spare = |&index: &usize| counts[usize::from(audit.colours[index])] > 4;
                let spare = stickers.into_iter().filter(is_spare).collect();
                Fault::new(FaultKind::Count, format!("in {orbit}, {wrong}"), spare)
            });
        }
    }
}
