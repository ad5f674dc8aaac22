//! The words of a stage's sentence.

use super::layers::{from_four, on_four};
use super::macros::Algorithm;
use super::stickers::Stickers;
use crate::cube::{Alg, Size};

/// One macro of a stage, as the person does it.
pub(super) struct Act<'a> {
    /// It is `None` for a single move.
    pub algorithm: Option<&'a Algorithm>,
    /// Whether the whole cube is turned first.
    pub rotates: bool,
    /// Whether it is done in another slot, to free a piece.
    pub is_detour: bool,
    /// Where the person sees each of the stage's stickers, just before it.
    pub seen: Stickers,
}

/// The text with each `{name}` replaced by its value. One that has none stands as its name.
pub(super) fn filled(text: &str, values: &[(&str, &str)]) -> String {
    // Every second part is the name in a pair of braces.
    let parts = text.split(['{', '}']).enumerate().map(|(k, part)| {
        values.iter().find(|value| k % 2 == 1 && value.0 == part).map_or(part, |value| value.1)
    });
    parts.collect()
}

/// Some acts in words, such as `a turn of the top, then the Sune, R U R' U R U2 R', twice`.
/// `from_start` is whether a rotation before the first is told too.
pub(super) fn in_turn(acts: &[Act], from_start: bool, size: Size) -> String {
    let title = |act: &Act| act.algorithm.map(|own| (own.name.clone(), own.text.clone()));
    let (mut parts, mut told) = (Vec::<String>::new(), Vec::new());
    for run in acts.chunk_by(|act, next| !next.rotates && title(act) == title(next)) {
        if run[0].rotates && (from_start || !parts.is_empty()) {
            parts.push("a turn of the whole cube".into());
        }
        let Some(algorithm) = run[0].algorithm else {
            parts.push("a turn of the top".into());
            continue;
        };
        let is_known = told.contains(&title(&run[0]));
        told.push(title(&run[0]));
        let mut words = match (&algorithm.name[..], spelled(algorithm, size)) {
            (name, None) => name.into(),
            ("", Some(text)) => text,
            (name, _) if is_known => format!("the {name} again"),
            (name, Some(text)) => format!("the {name}, {text}"),
        };
        if !is_known && !algorithm.hint.is_empty() {
            words += &format!(", {}", algorithm.hint);
        }
        match run.iter().filter_map(|act| act.algorithm).map(|own| own.times).sum::<usize>() {
            1 => {}
            2 => words += ", twice",
            times => words += &format!(", {times} times"),
        }
        parts.push(words);
    }
    parts.join(", then ")
}

/// An algorithm as its recipe spells it, unless its slices have other names on this size.
fn spelled(algorithm: &Algorithm, size: Size) -> Option<String> {
    let moves = on_four(&algorithm.moves).into_iter().filter_map(|turn| from_four(turn, size));
    let here = Alg::from_moves(size, moves.collect()).to_string();
    let text = algorithm.text.clone()?;
    Some(if here == algorithm.moves.to_string() { text } else { here })
}
