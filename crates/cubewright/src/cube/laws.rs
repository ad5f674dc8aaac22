//! The laws of solvability, on every size.
//!
//! A colouring can be solved exactly when: each colour has N² stickers; the corners, the middle
//! edges and each orbit of wings hold every real piece once; twists sum to 0 modulo 3 and flips to
//! 0 modulo 2; on odd sizes corners and middle edges have the same parity; and each orbit of centres
//! has four of each colour. Wings and centres have no parity law, since like centres hide it.

use super::pieces::{identify, stickers_of};
use super::scheme::faces_of_colours;
use super::{CORNERS, EDGES, Face, Orbit, OrbitKind, PLACES, Size, State, Sticker, is_odd};
use crate::error::{Result, refuse};

/// How many faults a message spells out.
const FAULTS_SHOWN: usize = 8;

/// A cube's stickers as they were given, before any law is checked.
pub(crate) struct Colouring {
    pub size: Size,
    /// For each of the 6·N² stickers, an index into `symbols`.
    pub colours: Vec<u8>,
    /// The colours as the user wrote them, for messages.
    pub symbols: Vec<char>,
}

impl Colouring {
    /// The legal state in the standard naming, with the face of each symbol; or all its faults.
    pub fn check(self) -> Result<(State, [Face; 6])> {
        let mut counts = vec![0; self.symbols.len()];
        self.colours.iter().for_each(|&colour| counts[usize::from(colour)] += 1);
        self.check_six_colours(&counts)?;
        let miscount = miscounted(&self.symbols, &counts, self.size.area())
            .map(|wrong| format!("{wrong}, where each colour needs {}", self.size.area()));
        let faces = match (faces_of_colours(self.size, &self.colours, &self.symbols), &miscount) {
            (Err(error), Some(miscount)) => refuse!(Impossible, "{miscount}; {error}"),
            (faces, _) => faces?,
        };

        let mut symbols = [' '; 6];
        faces
            .iter()
            .zip(&self.symbols)
            .for_each(|(&face, &symbol)| symbols[face as usize] = symbol);
        let colours: Vec<Face> = self.colours.into_iter().map(|c| faces[usize::from(c)]).collect();
        let mut audit =
            Audit { size: self.size, colours: &colours, symbols, faults: Vec::from_iter(miscount) };
        audit.run();
        let mut faults = audit.faults;
        if faults.len() > FAULTS_SHOWN {
            faults.truncate(FAULTS_SHOWN);
            faults.push("and more".into());
        }
        if !faults.is_empty() {
            refuse!(Impossible, "{}", faults.join("; "));
        }
        Ok((State::from_legal(self.size, colours), faces))
    }

    fn check_six_colours(&self, counts: &[usize]) -> Result<()> {
        if counts.len() == 6 {
            return Ok(());
        }
        let area = self.size.area();
        let wrong = miscounted(&self.symbols, counts, area).unwrap_or_default();
        let found = format!(
            "the count of colours is {}, not 6: {wrong}, where each needs {area}",
            counts.len()
        );
        if counts.len() < 6 {
            refuse!(Impossible, "{found}");
        }
        let rarest = (0..counts.len()).min_by_key(|&colour| counts[colour]).unwrap_or(0);
        let index =
            self.colours.iter().position(|&colour| usize::from(colour) == rarest).unwrap_or(0);
        let place = Sticker::from_index(self.size, index).name(self.size);
        refuse!(Impossible, "{found}; the rarest, {}, is at {place}", self.symbols[rarest]);
    }
}

/// The colours that do not appear `wanted` times, in words.
fn miscounted(symbols: &[char], counts: &[usize], wanted: usize) -> Option<String> {
    let wrong: Vec<String> = (symbols.iter().zip(counts))
        .filter(|&(_, &count)| count != wanted)
        .map(|(symbol, &count)| {
            format!("{symbol} appears {count} time{}", if count == 1 { "" } else { "s" })
        })
        .collect();
    (!wrong.is_empty()).then(|| wrong.join(" and "))
}

fn name(faces: &[Face]) -> String {
    faces.iter().map(|face| face.letter()).collect()
}

/// A walk over every orbit that collects faults in words.
struct Audit<'a> {
    size: Size,
    colours: &'a [Face],
    /// The user's symbol for each face.
    symbols: [char; 6],
    faults: Vec<String>,
}

impl Audit<'_> {
    fn run(&mut self) {
        let (mut corners_odd, mut midges_odd) = (None, None);
        for orbit in Orbit::of_pieces(self.size) {
            match orbit.kind() {
                OrbitKind::Corner => corners_odd = self.turning_pieces(orbit, &CORNERS),
                OrbitKind::Midge => midges_odd = self.turning_pieces(orbit, &EDGES),
                _ if self.faults.len() > FAULTS_SHOWN => return,
                OrbitKind::Wing => self.wings(orbit),
                _ => self.centres(orbit),
            }
        }
        if corners_odd.zip(midges_odd).is_some_and(|(corners, midges)| corners != midges) {
            let edges = if self.size == Size::THREE { "edges" } else { "middle edges" };
            self.faults.push(format!("two corners or two {edges} are swapped (parity)"));
        }
    }

    /// Colours in the user's symbols, such as `W-G`.
    fn shown(&self, colours: &[Face]) -> String {
        let symbols: Vec<String> =
            colours.iter().map(|&c| self.symbols[c as usize].into()).collect();
        symbols.join("-")
    }

    /// Checks the corners or the middle edges. If each is there once, says whether they are odd.
    fn turning_pieces<const K: usize>(&mut self, orbit: Orbit, all: &[[Face; K]]) -> Option<bool> {
        let (noun, fault) = if K == 3 { ("corner", "twisted") } else { ("edge", "flipped") };
        let mut found = Vec::with_capacity(all.len());
        for &place in all {
            let colours = stickers_of(orbit, place).map(|index| self.colours[index]);
            let Some(piece) = identify(all, colours) else {
                let mut mirrored = colours;
                mirrored.reverse();
                let why = match identify(all, mirrored) {
                    Some(_) => "its colours in mirror order",
                    None => "which no piece has",
                };
                let (place, shown) = (name(&place), self.shown(&colours));
                self.faults.push(format!("the {noun} at {place} shows {shown}, {why}"));
                continue;
            };
            found.push(piece);
        }
        let homes = found.iter().map(|&(home, _)| home);
        let repeats = self.repeats(noun, homes.clone(), all.len(), |home| all[home].to_vec());
        if repeats || found.len() < all.len() {
            return None;
        }
        if found.iter().map(|&(_, turn)| usize::from(turn)).sum::<usize>() % K != 0 {
            // The piece can be named only if it is the one thing wrong with its orbit.
            let mut wrong = (0..all.len()).filter(|&place| found[place] != (place as u8, 0));
            self.faults.push(match (wrong.next(), wrong.next()) {
                (Some(place), None) => format!("the {noun} at {} is {fault}", name(&all[place])),
                _ => format!("one {noun} is {fault}"),
            });
        }
        Some(is_odd(homes))
    }

    /// Reports pieces that are there more than once, with those that are missing.
    fn repeats(
        &mut self,
        noun: &str,
        homes: impl Iterator<Item = u8>,
        total: usize,
        colours_of: impl Fn(usize) -> Vec<Face>,
    ) -> bool {
        let mut counts = [0; PLACES];
        homes.for_each(|home| counts[usize::from(home)] += 1);
        if counts.iter().all(|&count| count <= 1) {
            return false;
        }
        let shown = |home| self.shown(&colours_of(home));
        let repeated = (0..total).filter(|&home| counts[home] > 1);
        let repeated: Vec<_> =
            repeated.map(|h| format!("{} appears {} times", shown(h), counts[h])).collect();
        let missing: Vec<_> = (0..total).filter(|&home| counts[home] == 0).map(shown).collect();
        let (repeated, missing) = (repeated.join(" and "), missing.join(" and "));
        self.faults.push(format!("the {noun} piece {repeated}, with {missing} missing"));
        true
    }

    fn wings(&mut self, orbit: Orbit) {
        let mut homes = Vec::with_capacity(PLACES);
        for place in 0..PLACES {
            let faces = Orbit::faces(place);
            let colours = faces.map(|face| self.colours[orbit.mate(place, face).index(self.size)]);
            match Orbit::place(colours[0], colours[1]) {
                Some(home) => homes.push(home as u8),
                None => self.faults.push(format!(
                    "in {orbit}, the wing on the {} edge at {} shows {}, which no piece has",
                    name(&faces),
                    orbit.sticker(place).name(self.size),
                    self.shown(&colours)
                )),
            }
        }
        // The two wings of an edge are mirror images, so one that is flipped looks like its twin.
        let twin = |home: u8| {
            let [a, b] = Orbit::faces(home.into());
            Orbit::place(b, a).map(|twin| twin as u8)
        };
        let count = |home: Option<u8>| homes.iter().filter(|&&other| Some(other) == home).count();
        match homes.iter().find(|&&home| count(Some(home)) == 2 && count(twin(home)) == 0) {
            Some(&home) => {
                let shown = self.shown(&Orbit::faces(home.into()));
                self.faults.push(format!(
                    "in {orbit}, one {shown} wing is flipped, so its twin appears twice"
                ));
            }
            None => {
                let noun = format!("orbit {} wing", orbit.number());
                self.repeats(&noun, homes.into_iter(), PLACES, |home| Orbit::faces(home).to_vec());
            }
        }
    }

    fn centres(&mut self, orbit: Orbit) {
        let mut counts = [0; 6];
        orbit.stickers().iter().for_each(|&index| counts[self.colours[index] as usize] += 1);
        if let Some(wrong) = miscounted(&self.symbols, &counts, 4) {
            self.faults.push(format!("in {orbit}, {wrong}, where each colour needs 4"));
        }
    }
}
