//! Permutations as text: `5:(A F K)(B G L) 3:(UFR)+ (UBR)- twist:U1,F3`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::lexer::Lexer;
use super::names::alphabetical;
use super::{Namer, Naming, blame};
use crate::cube::{Face, Facelet, Orbit, PLACES, Permutation, Places, UNMOVED};
use crate::cube::{composed, display_as, piece_cycles, place_cycles, twisting};
use crate::error::{Error, ErrorKind, Result};

impl Namer {
    /// Reads disjoint cycles of stickers, such as `(A F K)(B G L)`, in which each goes to the next.
    ///
    /// The rest of a piece follows its sticker. `5:` sets the orbit for the cycles after it. `+` or
    /// `-` after a cycle lands its last piece twisted clockwise or anticlockwise, or flipped, and
    /// `twist:U1,F3` turns true centres by quarters. No check is made that moves can do it.
    pub fn permutation(&self, text: &str) -> Result<Permutation> {
        let (lexer, (goes, named, twists)) = (Lexer::new(text), Default::default());
        let mut reader = CycleReader { text, lexer, namer: *self, goes, named, twists };
        while reader.item()? {}
        let mut permutation = Permutation::identity(self.size);
        for (places, goes) in reader.goes {
            let mapping = std::array::from_fn(|place| goes[place].unwrap_or(place) as u8);
            permutation.set(places, mapping);
        }
        let centres = Places::centres(self.size);
        let twist = |mapping, (face, quarters): (usize, Option<usize>)| {
            composed(&mapping, &twisting(centres, 4 * face, quarters.unwrap_or(0)))
        };
        let twists = reader.twists.into_iter().enumerate().fold(UNMOVED, twist);
        Ok(permutation.then(&Permutation::within(centres, twists)))
    }
}

struct CycleReader<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    namer: Namer,
    /// Where each sticker has been sent so far.
    goes: BTreeMap<Places, [Option<usize>; PLACES]>,
    named: Vec<(Facelet, Range<usize>)>,
    twists: [Option<usize>; 6],
}

impl CycleReader<'_> {
    fn blame(&self, span: Range<usize>, complaint: impl fmt::Display) -> Error {
        blame(ErrorKind::Notation, self.text, span, complaint)
    }

    /// Skips separators, and takes a word or else one character. The span is empty at the end.
    fn token(&mut self) -> Range<usize> {
        self.lexer.take_while(|letter| letter.is_whitespace() || ",;>→".contains(letter));
        if self.lexer.rest().starts_with(char::is_alphanumeric) {
            return self.lexer.take_while(|letter| letter.is_alphanumeric() || letter == '-');
        }
        self.lexer.take_char()
    }

    fn eat(&mut self, mark: char) -> bool {
        self.lexer.rest().starts_with(mark) && !self.lexer.take(1).is_empty()
    }

    /// Reads a cycle, an orbit or a twist, and says whether there was one.
    fn item(&mut self) -> Result<bool> {
        let span = self.token();
        let outside = "is outside any cycle: write cycles in brackets, as in (A B C)";
        match &self.text[span.clone()] {
            "" => return Ok(false),
            "(" => self.cycle(span)?,
            "twist" if self.eat(':') => self.twists()?,
            orbit if self.eat(':') => self.namer = self.namer.within(self.namer.orbit(orbit)?),
            _ => return Err(self.blame(span, outside)),
        }
        Ok(true)
    }

    fn twists(&mut self) -> Result<()> {
        loop {
            let span = self.token();
            let (face, quarters) = match *self.text[span.clone()].as_bytes() {
                [face, quarters @ b'0'..=b'3'] => (Face::from_letter(face.into()), quarters - b'0'),
                _ => (None, 0),
            };
            if self.namer.size.middle().is_none() {
                return Err(self.blame(span, "twists a true centre, and an even cube has none"));
            }
            let Some(face) = face.filter(|&face| self.twists[face as usize].is_none()) else {
                let complaint = "is not a new face with its quarter turns, such as U1";
                return Err(self.blame(span, complaint));
            };
            self.twists[face as usize] = Some(quarters.into());
            if !self.eat(',') {
                return Ok(());
            }
        }
    }

    fn cycle(&mut self, opened: Range<usize>) -> Result<()> {
        let start = self.named.len();
        loop {
            let span = self.token();
            let sticker = match &self.text[span.clone()] {
                "" => return Err(self.blame(opened, "is never closed")),
                ")" => break,
                name => self.namer.read(name).map_err(|why| self.blame(span.clone(), why))?,
            };
            // A wing cannot flip, so its other sticker says the same.
            let places = self.named.get(start).map_or(sticker.places(), |first| first.0.places());
            let mut piece = [sticker].into_iter().chain(sticker.mates());
            let Some(sticker) = piece.find(|own| own.places() == places) else {
                let fact = format!("is in {}, but its cycle is in {places}", sticker.places());
                let complaint = format!("{fact}: no move takes a piece out of its orbit");
                return Err(blame(ErrorKind::Impossible, self.text, span, complaint));
            };
            self.named.push((sticker, span));
        }
        let steps = if self.eat('+') { 1 } else { -i32::from(self.eat('-')) };
        let cycle = self.named[start..].to_vec();
        if let ([(_, span)], 0) = (&cycle[..], steps) {
            let why = "is alone in its cycle: put spaces between stickers, or + after it to twist";
            return Err(self.blame(span.clone(), why));
        }
        for (k, (from, span)) in cycle.iter().enumerate() {
            if self.named[..start + k].iter().any(|named| named.0 == *from) {
                return Err(self.blame(span.clone(), "is named twice, but cycles must be disjoint"));
            }
            let (places, mut to) = (from.places(), cycle[(k + 1) % cycle.len()].0.place());
            if k + 1 == cycle.len() && steps != 0 {
                if places.ways() == 1 {
                    let why = format!("is in {places}, whose pieces cannot twist or flip in place");
                    return Err(blame(ErrorKind::Impossible, self.text, span.clone(), why));
                }
                let twist = steps.rem_euclid(places.ways() as i32) as usize;
                to = places.round(to).nth(twist).unwrap_or(to);
            }
            if !self.send(places, from.place(), to) {
                return Err(self.clash(start + k));
            }
        }
        Ok(())
    }

    /// Sends a sticker and the rest of its piece, unless that contradicts what went before.
    fn send(&mut self, places: Places, from: usize, to: usize) -> bool {
        if let Some(first) = places.first_partner() {
            return self.send(first, places.across(from), places.across(to));
        }
        let goes = self.goes.entry(places).or_default();
        places.round(from).zip(places.round(to)).all(|(from, to)| {
            let is_free = goes[from].map_or_else(|| !goes.contains(&Some(to)), |sent| sent == to);
            goes[from] = Some(to);
            is_free
        })
    }

    /// The error for the named sticker that could not be sent: two names are on one piece.
    fn clash(&self, at: usize) -> Error {
        let pairs =
            (0..self.named.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let shares = |&(earlier, later): &(usize, usize)| {
            self.named[earlier].0.mates().any(|mate| mate == self.named[later].0)
        };
        let (earlier, later) =
            pairs.filter(shares).min_by_key(|&(_, later)| later.abs_diff(at)).unwrap_or((at, at));
        let other = &self.text[self.named[earlier].1.clone()];
        let complaint = format!(
            "is on the same piece as {other}, and the stickers of one piece move together: name one of them, and put + or - after the cycle to twist or flip"
        );
        blame(ErrorKind::Impossible, self.text, self.named[later].1.clone(), complaint)
    }
}

impl Permutation {
    /// The cycles of one orbit, or with `None`, of the true centres, as a [`Namer`] reads them.
    ///
    /// A cycle follows one sticker until it is home, so a twisted corner is `(A E I)`. By piece or by
    /// address it stops when the piece is home, with `+` or `-` for a twist or a flip: `(UFR)+`.
    pub fn written_within(&self, orbit: Option<Orbit>, naming: Naming) -> String {
        let places = Places { size: self.size(), orbit };
        let mapping = self.mapping(places);
        let cycle = |path: &[usize]| {
            let names = path.iter().map(|&place| places.facelet(place).name(naming));
            format!("({})", Vec::from_iter(names).join(" "))
        };
        if orbit.is_some() {
            let marked = |(path, twist): (Vec<usize>, usize)| cycle(&path) + ["", "+", "-"][twist];
            let whole = |(path, _): (Vec<usize>, usize)| {
                cycle(&place_cycles(&mapping, [path[0]].into_iter())[0])
            };
            if matches!(naming, Naming::Piece | Naming::Address) {
                let cycles = piece_cycles(places, &mapping, places.references());
                return cycles.into_iter().map(marked).collect();
            }
            return piece_cycles(places, &mapping, alphabetical()).into_iter().map(whole).collect();
        }
        let faces = std::array::from_fn(|place| mapping[place / 4 * 4] / 4 * 4 + place as u8 % 4);
        let moves = place_cycles(&faces, (0..PLACES).step_by(4));
        let moves: String = moves.iter().map(|path| cycle(path)).collect();
        let twisted = Face::ALL.into_iter().zip(self.centre_twists()).filter(|twist| twist.1 > 0);
        let twists = Vec::from_iter(twisted.map(|(face, quarters)| format!("{face}{quarters}")));
        let space = if moves.is_empty() { "" } else { " " };
        if twists.is_empty() { moves } else { format!("{moves}{space}twist:{}", twists.join(",")) }
    }

    /// The cycles of every orbit, each after its number, as a [`Namer`] reads them.
    pub fn written(&self, naming: Naming) -> impl fmt::Display + '_ {
        fmt::from_fn(move |f| {
            for (index, orbit) in self.orbits().enumerate() {
                let cycles = self.written_within(orbit, naming);
                f.write_str(if index > 0 { " " } else { "" })?;
                if cycles.starts_with('(') {
                    write!(f, "{}:", orbit.map_or(0, Orbit::number))?;
                }
                f.write_str(&cycles)?;
            }
            Ok(())
        })
    }
}

display_as!(Permutation, |permutation| permutation.written(Naming::Letter));
