//! Reads a state: one symbol a sticker, face after face, with any white space between.

use std::str::FromStr;

use super::blame;
use crate::cube::{ANY, Colouring, Face, Size, State, Symmetry};
use crate::error::{Error, ErrorKind, Result, refuse};

/// Text with more different symbols than this is no state, not even a mistyped one.
const MOST_SYMBOLS: usize = 16;

/// In a target, the symbol for any sticker.
pub(super) const WILDCARD: char = '?';

/// The order in which a state lists its faces, read from text such as `ULFRBD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder([Face; 6]);

impl Default for FaceOrder {
    /// U R F D L B.
    fn default() -> Self {
        Self(Face::ALL)
    }
}

impl FaceOrder {
    /// Puts the stickers of six faces that are listed in this order into URFDLB order.
    pub(super) fn arrange<T: Clone>(self, stickers: Vec<T>) -> Vec<T> {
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
        let faces: Option<Vec<Face>> =
            text.chars().map(|c| Face::from_letter(c.to_ascii_uppercase())).collect();
        match faces.and_then(|faces| <[Face; 6]>::try_from(faces).ok()) {
            Some(faces) if Face::ALL.iter().all(|face| faces.contains(face)) => Ok(Self(faces)),
            _ => refuse!(Usage, "{text:?} is not a face order: give U, R, F, D, L and B once each"),
        }
    }
}

/// The symbol that a cube was written with, for each of its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Legend(pub [char; 6]);

impl Legend {
    pub fn face_letters() -> Self {
        Self(Face::ALL.map(Face::letter))
    }

    /// The rotation that renames the colours of this legend to those of `other` with the same
    /// symbols. There is none if the symbols differ, or form another colour scheme.
    fn renaming_to(self, other: Self) -> Option<Symmetry> {
        let renaming = |same: fn(&char, &char) -> bool| {
            let find =
                |symbol| other.0.iter().position(|other| same(symbol, other)).map(|k| Face::ALL[k]);
            let rotation =
                Symmetry::new([find(&self.0[0])?, find(&self.0[1])?, find(&self.0[2])?])?;
            let agrees = |face: Face| {
                same(&self.0[face as usize], &other.0[rotation.map_face(face) as usize])
            };
            (!rotation.is_mirror() && Face::ALL.into_iter().all(agrees)).then_some(rotation)
        };
        renaming(char::eq).or_else(|| renaming(char::eq_ignore_ascii_case))
    }
}

/// Reads and checks a state. Face letters keep their meaning where they can; other symbols are
/// named the standard way.
pub(super) fn read(text: &str, size: Option<Size>, order: FaceOrder) -> Result<(State, Legend)> {
    let (mut colours, mut symbols) = (Vec::with_capacity(text.len()), Vec::new());
    for (at, symbol) in text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace()) {
        let known = symbols.iter().position(|&known| known == symbol);
        if known.is_none() {
            if symbols.len() == MOST_SYMBOLS || symbol.is_control() {
                let span = at..at + symbol.len_utf8();
                return Err(blame(
                    ErrorKind::State,
                    text,
                    span,
                    "cannot be one of a cube's six colours",
                ));
            }
            symbols.push(symbol);
        }
        colours.push(known.unwrap_or(symbols.len() - 1) as u8);
    }
    let size = size_of(colours.len(), size)?;
    check_grouping(text, size, order)?;
    if symbols.len() > 6 {
        fold_case(&mut colours, &mut symbols);
    }
    let colours = order.arrange(colours);
    let (state, faces) = Colouring { size, colours, symbols: symbols.clone() }.check()?;
    let mut legend = Legend::face_letters();
    faces.into_iter().zip(symbols).for_each(|(face, symbol)| legend.0[face as usize] = symbol);
    Ok(match legend.renaming_to(Legend::face_letters()) {
        Some(rotation) => (state.recoloured(rotation), Legend::face_letters()),
        None => (state, legend),
    })
}

/// Reads the stickers wanted of a cube that was written with `legend`: each a colour or [`ANY`].
pub(super) fn read_mask(
    text: &str,
    size: Size,
    order: FaceOrder,
    legend: Legend,
) -> Result<Vec<u8>> {
    let colour = |(at, symbol): (usize, char)| {
        let find =
            |same: fn(&char, &char) -> bool| legend.0.iter().position(|known| same(known, &symbol));
        match find(char::eq).or_else(|| find(char::eq_ignore_ascii_case)) {
            Some(colour) => Ok(colour as u8),
            None if symbol == WILDCARD => Ok(ANY),
            None => {
                let complaint = format!(
                    "is not {WILDCARD} or one of the cube's symbols, {}",
                    String::from_iter(legend.0)
                );
                Err(blame(ErrorKind::State, text, at..at + symbol.len_utf8(), complaint))
            }
        }
    };
    let mask: Vec<u8> = text
        .char_indices()
        .filter(|(_, symbol)| !symbol.is_whitespace())
        .map(colour)
        .collect::<Result<_>>()?;
    check_grouping(text, size_of(mask.len(), Some(size))?, order)?;
    Ok(order.arrange(mask))
}

fn size_of(count: usize, asked: Option<Size>) -> Result<Size> {
    match (Size::with_stickers(count), asked) {
        (Some(found), Some(asked)) if found != asked => {
            refuse!(
                State,
                "{count} stickers make a {found}, but size {} was asked for",
                asked.get()
            )
        }
        (Some(found), _) => Ok(found),
        (None, _) if count == 0 => refuse!(State, "the state is empty"),
        (None, _) if count > Size::MAX.stickers() => {
            refuse!(Limit, "{count} stickers is over the limit, a {}", Size::MAX)
        }
        (None, _) => {
            let nearest = Size::new(((count as f64 / 6.0).sqrt().round() as usize).max(1))?;
            let size = asked.unwrap_or(nearest);
            refuse!(State, "the count of stickers is {count}, but a {size} has {}", size.stickers())
        }
    }
}

/// Refuses spacing which shows that the stickers are not face after face.
fn check_grouping(text: &str, size: Size, order: FaceOrder) -> Result<()> {
    let length = |part: &str| part.chars().filter(|symbol| !symbol.is_whitespace()).count();
    let groups: Vec<&str> = text.split_whitespace().take(7).collect();
    if groups.len() == 6
        && let Some((face, group)) =
            order.0.iter().zip(groups).find(|(_, g)| length(g) != size.area())
    {
        refuse!(State, "face {face} has {} stickers, but needs {}", length(group), size.area());
    }
    let mut rows = text.lines().map(length).filter(|&row| row > 0);
    if rows.next() == Some(size.get()) && rows.any(|row| row == 4 * size.get()) {
        refuse!(State, "this looks like an unfolded net: write the stickers face after face");
    }
    Ok(())
}

/// Merges the symbols that differ only in case.
fn fold_case(colours: &mut [u8], symbols: &mut Vec<char>) {
    let mut folded: Vec<char> = Vec::new();
    let mut merged = [0; MOST_SYMBOLS];
    for (index, symbol) in merged.iter_mut().zip(symbols.iter()) {
        *index = folded.iter().position(|known| known.eq_ignore_ascii_case(symbol)).unwrap_or_else(
            || {
                folded.push(*symbol);
                folded.len() - 1
            },
        );
    }
    colours.iter_mut().for_each(|colour| *colour = merged[usize::from(*colour)] as u8);
    *symbols = folded;
}

impl FromStr for State {
    type Err = Error;

    /// Reads 6·N² stickers in URFDLB order and in any six symbols, and checks every law.
    fn from_str(text: &str) -> Result<Self> {
        read(text, None, FaceOrder::default()).map(|(state, _)| state)
    }
}
