//! Reads a cube that may be given as a scramble or as a state.

use std::cell::Cell;
use std::str::FromStr;
use std::time::Duration;

use super::facelets::{self, FaceOrder, Legend};
use super::look::Look;
use super::moves::Limits;
use super::{ColourScheme, Notation, Reading, events, hints, lists, moves};
use crate::budget;
use crate::cube::{Alg, Face, Size, State, Sticker, Target};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::work::Cancel;

/// A cube as it was given: its state, and the scramble if it came from one.
///
/// A solution is never longer than that scramble undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    state: State,
    scramble: Option<Alg>,
    legend: Legend,
    notices: Vec<String>,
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

    /// Sentences on how its text was read: what was filled in or passed over, or may mean otherwise.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The symbol that each colour was written in, in the order of [`Face::ALL`].
    pub fn symbols(&self) -> [&str; 6] {
        self.legend.0.each_ref().map(String::as_str)
    }

    /// The same cube, with its colours written in these symbols, as a target for it must be.
    pub fn with_symbols(self, symbols: [&str; 6]) -> Result<Self> {
        let is_unfit =
            |k: &usize| ["", "?"].contains(&symbols[*k]) || symbols[..*k].contains(&symbols[*k]);
        if let Some(k) = (0..6).find(is_unfit) {
            let rule = "it takes six different symbols, and not ?";
            refuse!(Usage, "{:?} cannot stand for {}: {rule}", symbols[k], Face::ALL[k]);
        }
        Ok(Self { legend: Legend(symbols.map(String::from)), ..self })
    }

    /// The cube after more moves, which are added to its scramble if it has one.
    pub fn then(&self, moves: &Alg) -> Result<Self> {
        let mut state = self.state.clone();
        state.apply(moves)?;
        let scramble = self.scramble.as_ref().map(|scramble| scramble.then(moves)).transpose()?;
        Ok(Self { state, scramble, legend: self.legend.clone(), notices: Vec::new() })
    }

    /// A notation for moves that start from this cube: colours follow its centres and its symbols.
    pub fn adapt(&self, notation: Notation) -> Notation {
        let Notation::Colour(scheme) = notation else { return notation };
        let size = self.state.size();
        let colour = |centre: Sticker| self.state.colours()[centre.index(size)];
        let shown = |face| Sticker::centre(size, face).map_or(face, colour);
        let initial = |face| self.legend.0[shown(face) as usize].chars().next().unwrap_or(' ');
        let symbols = Face::ALL.map(initial);
        let faces: Option<String> =
            symbols.iter().map(|&symbol| Some(scheme.letter(Face::from_letter(symbol)?))).collect();
        let letters = faces.unwrap_or_else(|| String::from_iter(symbols));
        Notation::Colour(letters.parse::<ColourScheme>().unwrap_or(scheme))
    }
}

impl From<State> for Cube {
    fn from(state: State) -> Self {
        Self { state, scramble: None, legend: Legend::face_letters(), notices: Vec::new() }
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
    notation: Option<Notation>,
    limits: Limits,
    /// The longest that moves may take to simulate, and what stops that.
    simulation: Option<(Duration, Cancel)>,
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

    /// Reads moves in this notation. With none, they are read as SiGN, and text that could well be
    /// in another notation is refused, or gets a notice.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Refuses a larger cube than this, and more moves than these before it expands them. A few
    /// bytes of text can stand for gigabytes, so set this for text from strangers.
    ///
    /// ```
    /// use cubewright::{ErrorKind, Reader, Size};
    ///
    /// let reader = Reader::new().limits(Size::THREE, 100);
    /// assert!(reader.cube("(R U)50").is_ok());
    /// for text in ["(R U)51", "1. (R U)30\n2. (R U)30", "twizzle.net/edit/?puzzle=4x4x4&alg=R"] {
    ///     assert_eq!(reader.algs(text).unwrap_err().kind(), ErrorKind::Limit);
    /// }
    /// ```
    pub fn limits(self, size: Size, moves: usize) -> Self {
        Self { limits: Limits { size, moves }, ..self }
    }

    #[cfg(feature = "requests")]
    pub(crate) fn simulation(self, longest: Duration, cancel: Cancel) -> Self {
        Self { simulation: Some((longest, cancel)), ..self }
    }

    /// Refuses moves that would take too long to simulate.
    pub(crate) fn check_simulation(&self, alg: &Alg) -> Result<()> {
        self.simulation.as_ref().map_or(Ok(()), |own| alg.check_simulation(own.0))
    }

    /// The state after some moves from `start`, or else from solved.
    fn after(&self, start: Option<&State>, alg: &Alg) -> Result<State> {
        self.check_simulation(alg)?;
        // Its text takes as much again.
        budget::require(3 * alg.size().stickers() as u64, format_args!("a {}", alg.size()))?;
        let mut state = start.cloned().unwrap_or_else(|| State::solved(alg.size()));
        let cancel = self.simulation.as_ref().map_or_else(Cancel::new, |own| own.1.clone());
        state.apply_until(alg, &cancel).map(|()| state)
    }

    /// The state if some moves had come before those that made `start`, and others come after.
    fn between(&self, before: &Alg, start: Option<&Cube>, after: &Alg) -> Result<State> {
        let size = after.size();
        let state = match start.map(|start| (&start.state, &start.scramble)) {
            _ if before.is_empty() => return self.after(start.map(Cube::state), after),
            None => return self.after(None, &before.then(after)?),
            Some((_, Some(scramble))) => {
                return self.after(None, &before.then(scramble)?.then(after)?);
            }
            Some((state, None)) => self.after(Some(state), after)?,
        };
        if size > Size::THREE {
            // Like centres hide which piece is which, but a finished solve is the same either way.
            let state = self.after(Some(&state), before)?;
            if !state.is_solved() {
                refuse!(Usage, "moves on the inverse of a {size} need its scramble, not its state");
            }
            return Ok(state);
        }
        self.after(None, before)?.then(&state)
    }

    /// Refuses a cube that this reader would not have read, for its size.
    #[cfg(feature = "requests")]
    pub(crate) fn admit(&self, size: Size) -> Result<()> {
        self.size.unwrap_or(size).expect(size, "this")?;
        self.limits.check_size(size)
    }

    /// Reads a scramble or a state, told apart by their look.
    pub fn cube(&self, text: &str) -> Result<Cube> {
        let stickers = events::untagged(text).0;
        if hints::is_colour_codes(stickers) {
            return self.state(text);
        }
        let cube = choose(stickers, self.size, || self.state(text), || self.scramble(text));
        cube.map_err(|error| not_a_cube(text, error))
    }

    /// Reads moves, applied to a solved cube, whatever they look like.
    pub fn scramble(&self, text: &str) -> Result<Cube> {
        let mut reading = self.moves(text)?;
        let notices = std::mem::take(&mut reading.notices);
        let alg = reading.into_scramble()?;
        let state = self.after(None, &alg)?;
        Ok(Cube { notices, scramble: Some(alg), ..state.into() })
    }

    /// Reads stickers, and checks every law of solvability.
    ///
    /// They may be any six characters or words, face after face, under labels, in a net, in JSON or
    /// by piece. The error for an impossible cube has a [diagnosis](Error::diagnosis).
    pub fn state(&self, text: &str) -> Result<Cube> {
        let mut notices = Vec::new();
        let (text, puzzle) = events::untagged(text);
        let size = puzzle.map(|puzzle| events::size(&puzzle, self.size)).transpose()?.or(self.size);
        let read = facelets::read(text, size, self.faces, &mut notices);
        let (state, legend) = read.map_err(|error| not_a_cube(text, error))?;
        self.limits.check_size(state.size())?;
        Ok(Cube { state, scramble: None, legend, notices })
    }

    /// Reads the algorithms of a text: one, unless it is a numbered list, a table or an export.
    ///
    /// ```
    /// let reading = cubewright::Reader::new().algs("1. RUR’U’\n2. [F: R] // two")?;
    /// let algs: Vec<String> = reading.into_algs().iter().map(|alg| alg.to_string()).collect();
    /// assert_eq!(algs, ["R U R' U'", "F R F'"]);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn algs(&self, text: &str) -> Result<Reading> {
        if let Some(count) = Look::of(text).stickers() {
            refuse!(Notation, "this is a state of {count} stickers, not moves");
        }
        self.moves(text)
    }

    /// Reads moves, and makes them on `start`, or else on a solved cube. The result keeps its symbols.
    pub fn turned(&self, start: Option<&Cube>, text: &str) -> Result<Cube> {
        let mut reader = self.clone();
        if let Some(start) = start {
            reader.size = Some(start.state.size());
            reader.notation = self.notation.map(|notation| start.adapt(notation));
        }
        let mut reading = reader.algs(text)?;
        let mut notices = std::mem::take(&mut reading.notices);
        let after = |reading: Reading| {
            let [before, after] = reading.into_sides()?;
            self.between(&before, start, &after)
        };
        let state = after(reading)?;
        if self.notation.is_none() && !state.is_solved() && text.contains('(') {
            let niss = reader.notation(Notation::Niss).algs(text);
            if niss.and_then(after).is_ok_and(|state| state.is_solved()) {
                let hint = "the moves solve the cube if parentheses hold moves on the inverse";
                notices.push(format!("{hint}: give `from=niss`"));
            }
        }
        let legend = start.map_or_else(Legend::face_letters, |start| start.legend.clone());
        Ok(Cube { state, scramble: None, legend, notices })
    }

    /// As [`Self::target`], without the names of patterns and zones.
    pub(crate) fn unnamed_target(&self, text: &str, start: &Cube) -> Result<Target> {
        let size = start.state.size();
        let colours = || facelets::read_mask(text, size, self.faces, &start.legend);
        let mask = || Ok(Target::from_mask(size, colours()?));
        let moves = || {
            let alg = self.clone().size(size).moves(text)?.into_scramble()?;
            self.check_simulation(&alg).map(|()| alg.into())
        };
        choose(text, Some(size), mask, moves).map_err(|error| error.within("in the target, "))
    }

    fn moves(&self, text: &str) -> Result<Reading> {
        let total = Cell::new(0);
        lists::read(text, |text| {
            let reading = moves::read(text, self.size, self.notation, self.limits)?;
            let before = total.get();
            total.set(reading.algs.iter().fold(before, |sum, alg| sum + alg.moves().len()));
            // Asking for the free memory takes longer than reading a line, so it is done seldom.
            let has_grown = total.get() >> 16 > before >> 16;
            if has_grown || total.get() > self.limits.moves.min(Alg::MAX_MOVES) {
                self.limits.check_length(total.get())?;
            }
            Ok(reading)
        })
    }
}

/// The error, or a plainer one if the text is no cube of any kind.
fn not_a_cube(text: &str, error: Error) -> Error {
    hints::not_a_cube(text).map(|message| Error::new(error.kind(), message)).unwrap_or(error)
}

/// Reads the text in the way that it looks.
fn choose<T>(
    text: &str,
    size: Option<Size>,
    as_state: impl FnOnce() -> Result<T>,
    as_moves: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let look = Look::of(text);
    if look.is_state(size) {
        return as_state();
    }
    match as_moves() {
        Err(error) if error.kind() == ErrorKind::Notation && look.might_be_state() => as_state(),
        read => read,
    }
}
