//! The notation of the Kaggle Santa 2023 competition.
//!
//! A move is a quarter turn of one layer, counted from 0 at F, R or D: `f0`, `-r2`. Moves are joined
//! by dots. A state is 6·N² labels joined by semicolons, with the faces in the order U F R B L D.

use std::fmt;

use super::{FaceOrder, blame};
use crate::cube::{Alg, Axis, Face, Move, Puzzle, Size};
use crate::error::{ErrorKind, Result, refuse};

/// The letter of each axis, and the face from which it counts layers.
const AXES: [(char, Face); 3] = [('d', Face::D), ('r', Face::R), ('f', Face::F)];

pub(super) fn parse(text: &str, size: Size) -> Result<Alg> {
    let turn = |word: &str| {
        let (quarters, word) = word.strip_prefix('-').map_or((1, word), |rest| (-1, rest));
        let (face, digits) =
            AXES.iter().find_map(|&(letter, face)| Some((face, word.strip_prefix(letter)?)))?;
        let layer =
            digits.parse().ok().filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))?;
        Move::new(size, face, layer..=layer, quarters)
    };
    let (mut moves, mut at) = (Vec::new(), 0);
    for part in text.split_inclusive(|letter: char| letter == '.' || letter.is_whitespace()) {
        let word = part.trim_end_matches(|letter: char| letter == '.' || letter.is_whitespace());
        if !word.is_empty() {
            let complaint = || format!("is not a Kaggle move, such as f0 or -r{}", size.mirror(0));
            moves.push(turn(word).ok_or_else(|| {
                blame(ErrorKind::Notation, text, at..at + word.len(), complaint())
            })?);
        }
        at += part.len();
    }
    Alg::new(size, moves)
}

/// Whether text is in this notation, and would be misread or refused as SiGN.
pub(super) fn is_kaggle(text: &str) -> bool {
    let is_move = |word: &str| {
        let layer = word.strip_prefix('-').unwrap_or(word).strip_prefix(AXES.map(|axis| axis.0));
        layer.is_some_and(|layer| !layer.is_empty() && layer.bytes().all(|b| b.is_ascii_digit()))
    };
    let text = text.trim();
    text.starts_with(['-', 'd', 'r', 'f'])
        && text.split('.').all(is_move)
        && text.contains(['.', '-', '0'])
}

pub(super) fn write(alg: &Alg, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut separator = "";
    for turn in alg.moves() {
        let (letter, _) = AXES[turn.axis() as usize];
        let is_far = turn.axis() == Axis::Y;
        let quarters = if is_far { turn.inverse() } else { turn }.quarters();
        for layer in
            turn.layers().map(|layer| if is_far { alg.size().mirror(layer) } else { layer })
        {
            for sign in [&[""][..], &["", ""], &["-"]][usize::from(quarters) - 1] {
                write!(f, "{}{sign}{letter}{layer}", std::mem::replace(&mut separator, "."))?;
            }
        }
    }
    Ok(())
}

impl Puzzle {
    /// Reads a puzzle of the Kaggle Santa 2023 competition, from its initial and solution states.
    pub fn from_kaggle(size: Size, start: &str, goal: &str) -> Result<Self> {
        let order: FaceOrder = "UFRBLD".parse()?;
        let [start, goal] =
            [start, goal].map(|state| state.split(';').map(str::trim).collect::<Vec<_>>());
        if let Some(labels) =
            [&start, &goal].into_iter().find(|labels| labels.len() != size.stickers())
        {
            refuse!(
                State,
                "a state has {} stickers, but a {size} has {}",
                labels.len(),
                size.stickers()
            );
        }
        Self::new(size, &order.arrange(start), &order.arrange(goal))
    }
}
