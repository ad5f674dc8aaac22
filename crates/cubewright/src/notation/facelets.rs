//! Reads a state or a mask, and keeps the symbols that it was written in.

use std::str::FromStr;

use super::clean::Clean;
use super::prose::{face_coloured, has_turns};
use super::sheet::StateText;
use super::{Reader, blame};
use crate::cube::{ANY, Colouring, Face, Size, State, Symmetry};
use crate::error::{Error, ErrorKind, Result, refuse};

/// The order in which a state lists its faces, read from text such as `ULFRBD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder(pub(super) [Face; 6]);

impl Default for FaceOrder {
    /// U R F D L B.
    fn default() -> Self {
        Self(Face::ALL)
    }
}

impl FaceOrder {
    /// Puts the stickers of six faces that are listed in this order into URFDLB order.
    pub(crate) fn arrange<T: Clone>(self, stickers: Vec<T>) -> Vec<T> {
        if self == Self::default() {
            return stickers;
        }
        let area = stickers.len() / 6;
        let written =
            Face::ALL.into_iter().filter_map(|face| self.0.iter().position(|&other| other == face));
        written.flat_map(|k| &stickers[k * area..][..area]).cloned().collect()
    }
}

impl FromStr for FaceOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Face::from_letters(text).and_then(|faces| <[Face; 6]>::try_from(faces).ok()) {
            Some(faces) if Face::ALL.iter().all(|face| faces.contains(face)) => Ok(Self(faces)),
            _ => refuse!(Usage, "{text:?} is not a face order: give U, R, F, D, L and B once each"),
        }
    }
}

/// The symbol that a cube was written with, for each of its colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Legend(pub [String; 6]);

impl Legend {
    pub fn face_letters() -> Self {
        Self(Face::ALL.map(|face| face.to_string()))
    }

    /// The symmetry that takes each colour to the face that its symbol names, if there is one.
    fn symmetry(&self, name: impl Fn(&str) -> Option<Face>) -> Option<Symmetry> {
        let named = |face: Face| name(&self.0[face as usize]);
        let symmetry = Symmetry::new([named(Face::U)?, named(Face::R)?, named(Face::F)?])?;
        (Face::ALL.map(named) == Face::ALL.map(|f| Some(symmetry.map_face(f)))).then_some(symmetry)
    }
}

fn face_lettered(symbol: &str) -> Option<Face> {
    Face::from_letter(symbol.parse::<char>().ok()?.to_ascii_uppercase())
}

/// Lets `read` have the sheet of a text, and moves the places in its errors to that text.
fn with_sheet<T>(
    text: &str,
    known: &[String],
    read: impl FnOnce(StateText<'_>) -> Result<T>,
) -> Result<T> {
    let clean = Clean::new(text);
    let read = StateText::of(&clean.text, known).and_then(|sheet| match sheet.is_rewritten {
        true => read(sheet).map_err(|error| error.within("")),
        false => read(sheet),
    });
    read.map_err(|error| match error.span() {
        Some(span) if clean.text.get(span.clone()).is_none() => error.within(""),
        _ => clean.restore(error),
    })
}

/// Reads and checks a state. Face letters keep their meaning where they can; other symbols are
/// named the standard way.
pub(super) fn read(
    text: &str,
    size: Option<Size>,
    order: FaceOrder,
    notices: &mut Vec<String>,
) -> Result<(State, Legend)> {
    let checked = with_sheet(text, &[], |mut sheet| {
        let colouring = sheet.colouring(size, order)?;
        notices.append(&mut sheet.notices);
        colouring.check(notices)
    });
    let is_far_off = |error: &Error| error.diagnosis().is_none_or(|d| d.symbols().len() > 7);
    let is_scramble = || Reader::new().size(size.unwrap_or(Size::THREE)).scramble(text).is_ok();
    if checked.as_ref().is_err_and(is_far_off) && has_turns(text) && is_scramble() {
        refuse!(State, "these are moves, not stickers: give them as a scramble");
    }
    let (state, symbols) = checked?;
    Ok(named(state, Legend(symbols), notices))
}

/// A state in the standard naming, with its face letters' own meaning back if they have one.
fn named(state: State, legend: Legend, notices: &mut Vec<String>) -> (State, Legend) {
    let lettered = legend.symmetry(face_lettered);
    let is_mirrored = lettered.or(legend.symmetry(face_coloured)).is_some_and(Symmetry::is_mirror);
    if state.size().get() > 1 && is_mirrored {
        let notice = "the colour scheme is the mirror image of the usual one: if the cube has the \
            usual one, its stickers were read in a mirror, and the moves will not suit it";
        notices.push(notice.into());
    }
    match lettered.filter(|symmetry| !symmetry.is_mirror()) {
        Some(rotation) => (state.recoloured(rotation), Legend::face_letters()),
        None => (state, legend),
    }
}

/// Reads the stickers wanted of a cube that was written with `legend`: each a colour or [`ANY`].
pub(super) fn read_mask(
    text: &str,
    size: Size,
    order: FaceOrder,
    legend: &Legend,
) -> Result<Vec<u8>> {
    with_sheet(text, &legend.0, |mut sheet| {
        let colour = |symbol: &String| {
            let exact = legend.0.iter().position(|known| known == symbol);
            match exact.or(legend.0.iter().position(|known| known.eq_ignore_ascii_case(symbol))) {
                Some(colour) => Ok(colour as u8),
                None if symbol == Colouring::UNKNOWN => Ok(ANY),
                None => {
                    let is_letters = legend.0.iter().all(|symbol| symbol.chars().count() == 1);
                    let symbols = legend.0.join(if is_letters { "" } else { " " });
                    let at = sheet.text.find(symbol).unwrap_or(0);
                    let complaint = format!("is not ? or one of the cube's symbols, {symbols}");
                    Err(blame(ErrorKind::State, &sheet.text, at..at + symbol.len(), complaint))
                }
            }
        };
        let colours: Vec<u8> = sheet.alphabet.symbols.iter().map(colour).collect::<Result<_>>()?;
        let mut mask = sheet.colouring(Some(size), order)?.colours;
        mask.iter_mut().for_each(|symbol| *symbol = colours[usize::from(*symbol)]);
        Ok(mask)
    })
}

impl State {
    /// The cube with these colours, in the order of [`Self::stickers`]. It checks every law.
    pub fn from_stickers(size: Size, stickers: impl IntoIterator<Item = Face>) -> Result<Self> {
        let stickers = stickers.into_iter().take(size.stickers() + 1);
        let colours: Vec<u8> = stickers.map(|colour| colour as u8).collect();
        if colours.len() != size.stickers() {
            refuse!(State, "a {size} takes exactly {} stickers", size.stickers());
        }
        let (symbols, notices) = (Legend::face_letters().0.into(), &mut Vec::new());
        let (state, symbols) = Colouring { size, colours, symbols, order: None }.check(notices)?;
        Ok(named(state, Legend(symbols), notices).0)
    }
}

impl FromStr for State {
    type Err = Error;

    /// Reads 6·N² stickers as [`Reader::state`] does, and checks every law.
    fn from_str(text: &str) -> Result<Self> {
        read(text, None, FaceOrder::default(), &mut Vec::new()).map(|(state, _)| state)
    }
}
