//! Puzzles from files: the plain form, KPuzzle's JSON, and the `.tws` of twsearch and ksolve.

mod kpuzzle;
mod plain;
mod sets;
mod tws;

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

pub(super) use self::kpuzzle::spelled;
use super::definition::PieceSet;
use super::{Definition, PuzzleState};
use crate::error::{Error, Result, refusal, refuse, requoted};
use crate::notation::{cleaned, tidied_json};

impl Definition {
    /// Reads a definition in any of the forms.
    pub fn from_file(text: &str) -> Result<Self> {
        Self::check_bytes("the puzzle's file", text)?;
        let read = |text: &str| match text.trim_start().chars().next() {
            None => refuse!(Usage, "the puzzle's file is empty"),
            Some(letter) if letter.is_alphabetic() || letter == '#' => tws::definition(text),
            _ => {
                let text = tidied_json(text);
                let json = Json(&text);
                let Members(members) = json.read::<Members>(&text)?;
                match members.iter().any(|member| member.0 == "orbits") {
                    true => kpuzzle::definition(json),
                    false => plain::definition(json),
                }
            }
        };
        let puzzle = read(text).or_else(|error| read(&cleaned(text)).map_err(|_| error))?;
        if puzzle.move_names().is_empty() {
            refuse!(Usage, "none of the puzzle's moves moves a sticker");
        }
        Ok(puzzle)
    }
}

/// Whether a text is a state as the files of KPuzzle or of twsearch give one.
pub(super) fn is_pattern(text: &str) -> bool {
    text.trim_start().starts_with('{') || tws::is_scramble(text)
}

pub(super) fn pattern(puzzle: &Definition, sets: &[PieceSet], text: &str) -> Result<PuzzleState> {
    match tws::is_scramble(text) {
        true => tws::scramble(puzzle, sets, text),
        false => kpuzzle::pattern(puzzle, sets, Json(&tidied_json(text))),
    }
}

/// The text of a JSON file, whose parts are read one by one so that a fault can name its line.
#[derive(Clone, Copy)]
struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    /// The line on which a part of the text starts.
    fn line(self, part: &str) -> usize {
        1 + self.0[..part.as_ptr().addr() - self.0.as_ptr().addr()].matches('\n').count()
    }

    fn blame(self, part: &RawValue) -> impl Fn(Error) -> Error {
        move |error| error.within(format_args!("line {}: ", self.line(part.get())))
    }

    fn read<T: Deserialize<'a>>(self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let (line, message) = (self.line(part) + error.line().max(1) - 1, requoted(error));
            let cause = message.rsplit_once(" at line ").map_or(&*message, |split| split.0);
            refusal!(Usage, "line {line}: {cause:.200}")
        })
    }
}

/// An object's members in the file's order, with any that share a name.
#[derive(Default)]
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        struct InOrder<'a>(PhantomData<Members<'a>>);
        impl<'de: 'a, 'a> Visitor<'de> for InOrder<'a> {
            type Value = Members<'a>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Members)
            }
        }
        file.deserialize_map(InOrder(PhantomData))
    }
}
