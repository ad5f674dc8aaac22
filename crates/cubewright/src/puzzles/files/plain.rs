//! The plain form: `{"solved": [labels], "moves": {name: permutation}}`. A permutation lists where
//! each place takes its sticker from.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Json, Members};
use crate::error::{Result, refusal, refuse};
use crate::puzzles::Definition;
use crate::puzzles::definition::Form;
use crate::puzzles::moves::BaseMove;

#[derive(Deserialize)]
struct PlainFile<'a> {
    version: Option<u32>,
    #[serde(borrow)]
    solved: Vec<&'a RawValue>,
    moves: Members<'a>,
}

pub(super) fn definition(json: Json<'_>) -> Result<Definition> {
    let PlainFile { version, solved, moves: Members(moves) } = json.read(json.0)?;
    if let Some(other) = version.filter(|&version| version != 1) {
        refuse!(Usage, "the puzzle's file is of version {other}, and this program reads 1");
    }
    let stickers = solved.len();
    Definition::check_counts(stickers, moves.len())?;
    let label = |(place, raw): (usize, &RawValue)| match json.read(raw.get())? {
        Value::Number(number) => Ok(number.to_string()),
        Value::String(label)
            if !label.is_empty() && label.trim() == label && !label.contains([';', '\n']) =>
        {
            Definition::check_name(&label).map_err(json.blame(raw))?;
            Ok(label)
        }
        _ => Err(json.blame(raw)(refusal!(
            Usage,
            "the label of place {place} must be a number, or a line of text with no \";\" and no space at its ends"
        ))),
    };
    let labels = solved.into_iter().enumerate().map(label).collect::<Result<Vec<_>>>()?;
    let mut puzzle = Definition::new(Form::Plain, labels);
    for (name, raw) in moves {
        let sources: Vec<usize> = json.read(raw.get())?;
        let mut add = || {
            if sources.len() != stickers {
                refuse!(
                    Usage,
                    "the move {name} lists {} places, but the puzzle has {stickers}",
                    sources.len()
                );
            }
            puzzle.add_move(BaseMove::new(&name, &sources)?)
        };
        add().map_err(json.blame(raw))?;
    }
    Ok(puzzle)
}
