//! Moves in plain words, for someone who has never read notation.

use schemars::JsonSchema;
use serde::Serialize;

use super::Notation;
use super::print::Seen;
use crate::cube::{Alg, Axis, Move, Size};

/// One move, and how to make it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Instruction {
    #[serde(skip)]
    pub turn: Move,
    #[serde(rename = "move")]
    pub name: String,
    pub words: String,
    /// On the first move of a method's stage: its name, and what it does
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
}

impl Instruction {
    pub fn all(alg: &Alg, notation: Notation) -> impl Iterator<Item = Self> {
        // Colours would name the layers from centres that have since moved.
        let notation = if let Notation::Colour(_) = notation { Notation::Sign } else { notation };
        alg.moves().map(move |turn| Self {
            turn,
            name: Alg::from_moves(alg.size(), vec![turn]).written(notation).to_string(),
            words: format!("Turn {} {}", layers(alg.size(), turn), way(alg.size(), turn)),
            stage: None,
        })
    }
}

fn layers(size: Size, turn: Move) -> String {
    let Seen { face, first, last, .. } = Seen::new(size, turn);
    let (side, far) = (face.word(), face.opposite().word());
    let small =
        |words: [&str; 4], k: usize| words.get(k.wrapping_sub(2)).map(|own| own.to_string());
    match (first, last) {
        _ if turn.width() == size.get() => "the whole cube".into(),
        (1, 1) => format!("the {side} layer"),
        (1, _) => {
            let count = small(["two", "three", "four", "five"], last).unwrap_or(last.to_string());
            format!("the {count} {side} layers")
        }
        _ if first < last => format!("layers {first} to {last}, counting from the {side},"),
        _ if size.middle() == Some(turn.first()) => {
            format!("the middle layer, between {side} and {far},")
        }
        _ => match small(["second", "third", "fourth", "fifth"], first) {
            Some(place) => format!("only the {place} layer from the {side}"),
            None => format!("only layer {first}, counting from the {side},"),
        },
    }
}

/// Which way the layers go, for someone who looks at the front.
fn way(size: Size, turn: Move) -> &'static str {
    let is_whole = turn.width() == size.get();
    let [clockwise, half, anticlockwise] = match turn.axis() {
        Axis::X if is_whole => [
            "up, so that the front goes on top",
            "over towards you, so that the top goes underneath and the back faces you",
            "down, so that the top faces you",
        ],
        Axis::Y if is_whole => [
            "to the left, so that the right side faces you",
            "half way round, so that the back faces you and the top stays on top",
            "to the right, so that the left side faces you",
        ],
        Axis::Z if is_whole => [
            "clockwise, so that the left side goes on top",
            "upside down, with the front still facing you",
            "anticlockwise, so that the right side goes on top",
        ],
        Axis::X => ["up, away from you", "half way round", "down, towards you"],
        Axis::Y => ["to the left", "half way round", "to the right"],
        // Clockwise is ambiguous for a layer that cannot be seen from the front.
        Axis::Z if turn.first() > 0 => {
            ["so that its top goes right", "half way round", "so that its top goes left"]
        }
        Axis::Z => ["clockwise", "half way round", "anticlockwise"],
    };
    [clockwise, half, anticlockwise][usize::from(turn.quarters()) - 1]
}
