//! Reads a cube that may be given as a scramble or as a state.

use std::str::FromStr;

use super::facelets::{self, FaceOrder, Legend, WILDCARD};
use super::lexer::is_prime;
use super::{ColourScheme, Notation};
use crate::cube::{Alg, Face, Size, State, Sticker, Target};
use crate::error::{Error, ErrorKind, Result};

/// An unspaced run of this many face letters is a state, perhaps a mistyped one.
const SHORTEST_RUN: usize = 20;

/// A cube as it was given: its state, and the scramble if it came from one.
///
/// A solution is never longer than that scramble undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    state: State,
    scramble: Option<Alg>,
    legend: Legend,
}

impl Cube {
    /// The cube's colours.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The moves that made it from solved, if it was given that way.
    pub fn scramble(&self) -> Option<&Alg> {
        self.scramble.as_ref()
    }

    /// A notation for moves that start from this cube: colours follow its centres and its symbols.
    pub fn adapt(&self, notation: Notation) -> Notation {
        let Notation::Colour(scheme) = notation else { return notation };
        let size = self.state.size();
        let shown = |face| {
            Sticker::centre(size, face)
                .map_or(face, |centre| self.state.colours()[centre.index(size)])
        };
        let symbols = Face::ALL.map(|face| self.legend.0[shown(face) as usize]);
        let faces: Option<String> =
            symbols.iter().map(|&symbol| Some(scheme.letter(Face::from_letter(symbol)?))).collect();
        let letters = faces.unwrap_or_else(|| String::from_iter(symbols));
        Notation::Colour(letters.parse::<ColourScheme>().unwrap_or(scheme))
    }
}

impl From<State> for Cube {
    fn from(state: State) -> Self {
        Self { state, scramble: None, legend: Legend::face_letters() }
    }
}

impl From<Alg> for Cube {
    fn from(scramble: Alg) -> Self {
        Self { scramble: Some(scramble.clone()), ..State::from_scramble(&scramble).into() }
    }
}

impl FromStr for Cube {
    type Err = Error;

    /// Reads a state of any size, or a scramble of the 3×3×3.
    fn from_str(text: &str) -> Result<Self> {
        Reader::new().cube(text)
    }
}

/// Reads cubes from text, with options.
///
/// ```
/// use cubewright::{Reader, Size};
///
/// let reader = Reader::new().size(Size::TWO);
/// assert_eq!(reader.cube("R")?.state(), reader.cube("UFUF RRRR FDFD DBDB LLLL UBUB")?.state());
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    size: Option<Size>,
    faces: FaceOrder,
    notation: Notation,
}

impl Reader {
    /// A reader that takes the size from a state, and a scramble as the 3×3×3's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads only cubes of this size.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Reads the faces of a state in this order.
    pub fn faces(self, faces: FaceOrder) -> Self {
        Self { faces, ..self }
    }

    /// Reads moves in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Reads a scramble or a state, told apart by their look.
    pub fn cube(&self, text: &str) -> Result<Cube> {
        Look::of(text).choose(|| self.state(text), || self.scramble(text))
    }

    /// Reads moves, applied to a solved cube.
    pub fn scramble(&self, text: &str) -> Result<Cube> {
        Alg::parse_as(text, self.size.unwrap_or(Size::THREE), self.notation).map(Cube::from)
    }

    /// Reads stickers in any six symbols, and checks every law of solvability.
    pub fn state(&self, text: &str) -> Result<Cube> {
        let (state, legend) = facelets::read(text, self.size, self.faces)?;
        Ok(Cube { state, scramble: None, legend })
    }

    /// Reads the target for `start`: moves from solved, or a state in the same symbols as `start`,
    /// in which `?` is any sticker.
    pub fn target(&self, text: &str, start: &Cube) -> Result<Target> {
        let size = start.state.size();
        let mask = || {
            facelets::read_mask(text, size, self.faces, start.legend)
                .map(|mask| Target::from_mask(size, mask))
        };
        let read = Look::of(text)
            .choose(mask, || Alg::parse_as(text, size, self.notation).map(Target::from));
        read.map_err(|error| Error::new(error.kind(), format!("in the target, {error}")))
    }
}

/// What a text looks like, before it is read either way.
#[derive(Default)]
struct Look {
    /// Each different symbol with its count, given up after a few too many.
    symbols: Vec<(char, usize)>,
    length: usize,
    words: usize,
    /// Whether it has a prime, a bracket or a comment.
    has_move_marks: bool,
    has_long_run: bool,
}

impl Look {
    const TOO_MANY: usize = 13;

    fn of(text: &str) -> Self {
        let mut look = Self::default();
        let is_face = |letter: char| Face::from_letter(letter).is_some();
        for word in text.split_whitespace() {
            if word.starts_with("//") || word.starts_with("/*") {
                look.has_move_marks = true;
                break;
            }
            look.words += 1;
            look.has_long_run |= word.len() >= SHORTEST_RUN && word.chars().all(is_face);
            for symbol in word.chars() {
                look.length += 1;
                match look.symbols.iter().position(|&(known, _)| known == symbol) {
                    Some(known) => look.symbols[known].1 += 1,
                    None if look.symbols.len() < Self::TOO_MANY => look.symbols.push((symbol, 1)),
                    None => {}
                }
            }
        }
        look.has_move_marks |= look.symbols.iter().any(|&(c, _)| is_prime(c) || "()[]".contains(c));
        look
    }

    /// Reads the text in the way that it looks.
    fn choose<T>(
        &self,
        as_state: impl FnOnce() -> Result<T>,
        as_moves: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if self.is_state() {
            return as_state();
        }
        match as_moves() {
            Err(error) if error.kind() == ErrorKind::Notation && self.might_be_state() => {
                as_state()
            }
            read => read,
        }
    }

    /// Whether it is a state even if it could be read as moves.
    fn is_state(&self) -> bool {
        let balanced =
            self.symbols.len() == 6 && self.symbols.iter().all(|&(_, n)| 6 * n == self.length);
        let is_letter = |&(symbol, _): &(char, usize)| symbol.is_alphabetic();
        // Letters in groups, as faces or rows are written, and not one to a word, as moves are.
        let grouped = self.symbols.iter().all(is_letter) && self.length >= 3 * self.words;
        let is_faces = grouped && self.words == 6;
        let fits = Size::with_stickers(self.length).is_some();
        self.has_long_run
            || (!self.has_move_marks
                && self.length >= SHORTEST_RUN
                && (is_faces || (fits && (balanced || grouped))))
    }

    /// Whether, being no algorithm, it is more likely a wrong state than a wrong scramble.
    fn might_be_state(&self) -> bool {
        let is_long = self.length >= SHORTEST_RUN && matches!(self.words, 1 | 6);
        let is_mask = self.symbols.iter().any(|&(symbol, _)| symbol == WILDCARD);
        let is_full =
            (self.symbols.len() == 6 || is_mask) && Size::with_stickers(self.length).is_some();
        !self.has_move_marks
            && self.symbols.len() < Self::TOO_MANY
            && (is_long || (is_full && (self.length > 6 || self.words == 1)))
    }
}
