//! The `.tws` files of twsearch and ksolve, and their scrambles.
//!
//! `Solved`, `Move` and `Scramble` count pieces from 1, and a `Move` lists each twist by the slot
//! that the piece comes from. `StartState`, `MoveTransformation` and `ScrambleState` are as in KPuzzle.

use std::iter::Peekable;

use super::sets::{self, Slots};
use crate::error::{Error, Result, refusal, refuse};
use crate::puzzles::definition::{Ban, PieceSet};
use crate::puzzles::{Definition, PuzzleState};

/// The most `Illegal` lines, where each counts once for each orientation of its piece.
const MOST_BANS: usize = 4096;

/// The lines that are not blank or comments, each with its number and its words.
fn lines(text: &str) -> Peekable<impl Iterator<Item = (usize, Vec<&str>)>> {
    let words =
        |line| Vec::from_iter(str::split(line, '#').take(1).flat_map(str::split_whitespace));
    (1..).zip(text.lines().map(words)).filter(|line| !line.1.is_empty()).peekable()
}

fn on(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("line {line}: "))
}

fn number(word: &str, least: usize) -> Result<usize> {
    let number = word.parse::<usize>().ok().and_then(|number| number.checked_sub(least));
    number.ok_or_else(|| refusal!(Usage, "{word:.20?} is not a number from {least}"))
}

/// Reads up to `End`. `first` is the number of the first piece.
fn block<'t>(
    lines: &mut Peekable<impl Iterator<Item = (usize, Vec<&'t str>)>>,
    (start, first, is_move): (usize, usize, bool),
    sets: &[PieceSet],
) -> Result<Vec<Slots>> {
    let (mut all, mut seen) = (Vec::from_iter(sets.iter().map(Slots::identity)), Vec::new());
    loop {
        let Some((line, words)) = lines.next() else {
            return Err(on(start)(refusal!(Usage, "this has no End")));
        };
        let k = match (sets.iter().position(|set| words == [&*set.name]), &words[..]) {
            (_, ["End"]) => return Ok(all),
            (Some(k), _) if !seen.contains(&k) => k,
            (Some(_), _) => return Err(on(line)(refusal!(Usage, "{} is given twice", words[0]))),
            _ => {
                return Err(on(line)(refusal!(
                    Usage,
                    "{:.40?} is not the name of a set, or End",
                    words.join(" ")
                )));
            }
        };
        seen.push(k);
        let (set, slots) = (&sets[k], &mut all[k]);
        let is_row = |(_, words): &(usize, Vec<&str>)| {
            words[0].starts_with(|c: char| c.is_ascii_digit() || "?-".contains(c))
                && sets.iter().all(|set| words[..] != [&*set.name])
        };
        let Some((line, words)) = lines.next_if(is_row) else {
            return Err(on(line)(refusal!(Usage, "{} lists no pieces", set.name)));
        };
        slots.pieces = words
            .iter()
            .map(|word| number(word, first))
            .collect::<Result<_>>()
            .map_err(on(line))?;
        if is_move { slots.check_move(set, first) } else { slots.check(set) }.map_err(on(line))?;
        let Some((line, words)) = lines.next_if(is_row) else { continue };
        let twist = |word: &&str| match number(word, 0) {
            _ if *word == "?" && !is_move => Ok((0, 1)),
            Ok(twist) if twist < set.twists => Ok((twist as i64, 0)),
            _ => refuse!(
                Usage,
                "an orientation of {} is 0 to {}, not {word:.20?}",
                set.name,
                set.twists - 1
            ),
        };
        (slots.twists, slots.moduli) =
            words.iter().map(twist).collect::<Result<_>>().map_err(on(line))?;
        slots.check(set).map_err(on(line))?;
        if is_move && first == 1 {
            slots.twists = slots.pieces.iter().map(|&source| slots.twists[source]).collect();
        }
    }
}

pub(super) fn definition(text: &str) -> Result<Definition> {
    let (mut lines, mut sets, mut puzzle) = (lines(text), Vec::new(), None::<Definition>);
    let (mut sequences, mut sequence_lines, mut bans) = (Vec::new(), Vec::new(), 0);
    while let Some((line, words)) = lines.next() {
        match (&words[..], &mut puzzle) {
            (["Name", ..], _) => {}
            (["Set", name, pieces, twists], None) => {
                let [pieces, twists] =
                    [pieces, twists].map(|word| number(word, 0).map_err(on(line)));
                sets.push(PieceSet { name: (*name).into(), pieces: pieces?, twists: twists? });
                sets::check_sets(&sets, sets.len() - 1, 1).map_err(on(line))?;
            }
            ([kind @ ("Solved" | "StartState")], None) if !sets.is_empty() => {
                let solved =
                    block(&mut lines, (line, usize::from(*kind == "Solved"), false), &sets)?;
                puzzle = Some(sets::definition(&sets, &solved).map_err(on(line))?);
            }
            ([kind @ ("Move" | "MoveTransformation"), name], Some(puzzle)) => {
                let slots = block(&mut lines, (line, usize::from(*kind == "Move"), true), &sets)?;
                sets::add_move(puzzle, name, &sets::sources(&sets, &slots), true)
                    .map_err(on(line))?;
            }
            (["MoveAlias" | "MoveSequence", name, moves @ ..], Some(_)) if !moves.is_empty() => {
                sequences.push((*name, moves.join(" ")));
                sequence_lines.push(line);
            }
            (["Illegal", set, slot, piece], Some(puzzle)) => {
                let own = ban(puzzle, &sets, [set, slot, piece]).map_err(on(line))?;
                bans += own.len().max(1);
                if bans > MOST_BANS {
                    return Err(on(line)(refusal!(
                        Limit,
                        "Illegal may be given {MOST_BANS} times, counting each orientation"
                    )));
                }
                puzzle.bans.extend(own);
            }
            ([word, ..], _) => {
                let wanted = match puzzle {
                    Some(_) => {
                        "Move NAME, MoveTransformation NAME, MoveAlias, MoveSequence or Illegal"
                    }
                    None if sets.is_empty() => {
                        "Name, or Set with a name, its pieces and their orientations"
                    }
                    None => {
                        "Set with a name, its pieces and their orientations, Solved or StartState"
                    }
                };
                return Err(on(line)(refusal!(
                    Usage,
                    "this {word:.40?} cannot be read: give {wanted}"
                )));
            }
            ([], _) => {}
        }
        if let Some(own) = &puzzle {
            Definition::check_counts(own.stickers(), (own.moves.len() + sequences.len()).max(1))
                .map_err(on(line))?;
        }
    }
    let Some(mut puzzle) = puzzle else { refuse!(Usage, "the puzzle has no Solved or StartState") };
    Definition::check_counts(puzzle.stickers(), puzzle.moves.len())?;
    sets::add_sequences(&mut puzzle, &sequences, false)
        .map_err(|(k, error)| on(sequence_lines[k])(error))?;
    Ok(puzzle)
}

/// Bars a piece from a slot. Both count from 1.
fn ban(puzzle: &Definition, sets: &[PieceSet], [name, slot, piece]: [&str; 3]) -> Result<Vec<Ban>> {
    let (slot, piece) = (number(slot, 1)?, number(piece, 1)?);
    let is_there =
        |&(_, (k, own, _)): &(usize, (usize, usize, usize))| sets[k].name == name && own == slot;
    let Some((place, (k, ..))) = sets::stickers(sets).enumerate().find(is_there) else {
        refuse!(Usage, "no set {name:.40} has a slot {}", slot + 1);
    };
    let start = format!("{k}:{piece}:");
    let labels = (0..).zip(&puzzle.labels).filter(|(_, label)| label.starts_with(&start));
    Ok(labels.map(|(label, _)| Ban { before: None, place, label }).collect())
}

pub(super) fn is_scramble(text: &str) -> bool {
    lines(text)
        .next()
        .is_some_and(|(_, words)| ["Scramble", "ScrambleState", "ScrambleAlg"].contains(&words[0]))
}

pub(super) fn scramble(puzzle: &Definition, sets: &[PieceSet], text: &str) -> Result<PuzzleState> {
    let mut lines = lines(text);
    let (line, words) = lines.next().unwrap_or_default();
    let state = match words.first() {
        Some(&"ScrambleAlg") => {
            let moves = lines.by_ref().map(|own| own.1).take_while(|words| words[..] != ["End"]);
            puzzle
                .after(&puzzle.solved, &puzzle.read(&Vec::from_iter(moves.flatten()).join(" "))?)?
        }
        kind => sets::state(
            puzzle,
            sets,
            &block(&mut lines, (line, usize::from(kind == Some(&"Scramble")), false), sets)?,
        )?,
    };
    match lines.next() {
        Some((line, _)) => Err(on(line)(refusal!(
            Usage,
            "a state is one scramble, and this goes on after its End"
        ))),
        None => Ok(state),
    }
}
