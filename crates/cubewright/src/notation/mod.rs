//! Text to algorithms and states, and back. Errors carry the span of the text at fault.

mod clean;
mod colour;
mod columns;
mod commutator;
mod cubies;
mod cycles;
#[cfg(feature = "requests")]
mod decoder;
mod dialect;
mod events;
mod facelets;
mod fields;
mod grammar;
mod hints;
mod insertions;
mod items;
mod json;
mod json_list;
mod json_stream;
mod kaggle;
mod layout;
mod lexer;
#[cfg(feature = "requests")]
mod limits;
mod link;
mod listing;
mod lists;
mod look;
mod mirror;
mod moves;
#[cfg(feature = "requests")]
pub(crate) mod named_columns;
mod names;
mod notes;
mod print;
mod prose;
mod quoted;
mod reader;
mod sheet;
mod sign;
mod sse;
mod symbols;
mod table;
mod template;
mod tree;
#[cfg(feature = "requests")]
mod words;

pub use colour::ColourScheme;
pub(crate) use colour::moves_centres;
pub use commutator::Commutator;
#[cfg(feature = "requests")]
pub use decoder::Decoder;
pub use dialect::Notation;
#[cfg(feature = "requests")]
pub(crate) use events::{coded as puzzle_named, untagged};
pub use facelets::FaceOrder;
#[cfg(feature = "requests")]
pub(crate) use json_stream::tidied as tidied_json;
pub use link::Link;
pub use listing::{Listed, Listing};
#[cfg(feature = "requests")]
pub(crate) use lists::several;
pub use moves::Reading;
pub use names::{Namer, Naming};
pub(crate) use names::{alphabetical, place_number};
pub use reader::{Cube, Reader};
pub(crate) use template::Slot;
pub use template::Template;
#[cfg(feature = "requests")]
pub(crate) use words::Instruction;

use std::ops::Range;

use crate::error::{Error, ErrorKind, refusal};

/// Where a byte of `text` is, as a person counts: `column 5`, or `line 2, column 5`.
fn place(text: &str, at: usize) -> String {
    let before = &text[..at];
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    if text.trim_end().contains('\n') {
        format!("line {}, column {column}", before.matches('\n').count() + 1)
    } else {
        format!("column {column}")
    }
}

/// An error of the form "`R5w` at column 3 `complaint`".
pub(crate) fn blame(
    kind: ErrorKind,
    text: &str,
    span: Range<usize>,
    complaint: impl std::fmt::Display,
) -> Error {
    quoting(kind, text, span, &complaint)
}

/// The body of [`blame`], which is compiled once and not for each type of complaint.
fn quoting(
    kind: ErrorKind,
    text: &str,
    span: Range<usize>,
    complaint: &dyn std::fmt::Display,
) -> Error {
    const QUOTED: usize = 24;
    let mut letters = text[span.clone()].chars();
    let mut quote = String::new();
    for letter in letters.by_ref().take(QUOTED) {
        if letter.is_ascii_graphic() || letter == ' ' {
            quote.push(letter);
        } else {
            quote += &format!("<U+{:04X}>", u32::from(letter));
        }
    }
    let more = if letters.next().is_some() { "..." } else { "" };
    Error::new(kind, format!("`{quote}{more}` at {} {complaint}", place(text, span.start))).at(span)
}

/// What `read` makes of a file, or if that fails, of the file as it was before a chat or a web page
/// gave it typographic characters and a code fence.
pub(crate) fn read_tidied<T, E>(text: &str, read: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
    read(text).or_else(|error| read(&clean::Clean::new(text).text).map_err(|_| error))
}

/// Text without its typographic characters, HTML and invisible marks.
#[cfg(feature = "requests")]
pub(crate) fn cleaned(text: &str) -> std::borrow::Cow<'_, str> {
    clean::Clean::new(text).text
}

/// The choice with this name, in any case, or an error that lists the names.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    found.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        refusal!(Usage, "unknown {what} {name:?}: choose from {}", names.join(", "))
    })
}

/// Lets an enum be parsed from the names of its variants, by [`choose`].
#[cfg(feature = "images")]
macro_rules! parse_by_name {
    ($type:ty, $what:literal, $($name:literal => $variant:ident),+) => {
        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                $crate::notation::choose($what, text, &[$(($name, Self::$variant)),+])
            }
        }
    };
}
#[cfg(feature = "images")]
pub(crate) use parse_by_name;
