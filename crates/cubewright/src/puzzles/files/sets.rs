//! What KPuzzle and `.tws` files share: sets of pieces with twists, and their form as stickers.
//!
//! A piece with `n` twists has `n` stickers. Sticker `t` of a slot is labelled with the piece that
//! is there, and that piece's twist plus `t`.

use crate::error::{Result, refuse};
use crate::puzzles::definition::{Form, PieceSet};
use crate::puzzles::moves::BaseMove;
use crate::puzzles::{Definition, PuzzleState};
use crate::sorting::sorted_set;

/// What a state or a move has for the slots of one set. Pieces count from 0.
#[derive(Clone)]
pub(super) struct Slots {
    pub pieces: Vec<usize>,
    pub twists: Vec<i64>,
    /// The number of twists of each piece that look different, or 0 for all.
    pub moduli: Vec<usize>,
}

impl Slots {
    pub fn identity(set: &PieceSet) -> Self {
        Self {
            pieces: (0..set.pieces).collect(),
            twists: vec![0; set.pieces],
            moduli: vec![0; set.pieces],
        }
    }

    pub fn check(&self, set: &PieceSet) -> Result<()> {
        let PieceSet { name, pieces, twists } = set;
        for count in [self.pieces.len(), self.twists.len(), self.moduli.len()] {
            if count != *pieces {
                refuse!(Usage, "{name} has {pieces} pieces, but this lists {count}");
            }
        }
        if let Some(modulus) = self.moduli.iter().find(|&&own| own > 0 && twists % own != 0) {
            refuse!(
                Usage,
                "{name} has {twists} orientations, which the modulus {modulus} does not divide"
            );
        }
        Ok(())
    }

    /// Refuses pieces that are no permutation. `first` is the number that the file counts from.
    pub fn check_move(&self, set: &PieceSet, first: usize) -> Result<()> {
        self.check(set)?;
        let listed = sorted_set(&self.pieces);
        match (0..set.pieces).find(|piece| listed.get(*piece) != Some(&piece)) {
            Some(piece) => {
                let (name, last) = (&set.name, set.pieces - 1 + first);
                refuse!(
                    Usage,
                    "a move must list each of {first} to {last} for {name}, and this lacks {}",
                    piece + first
                )
            }
            None => Ok(()),
        }
    }
}

/// Refuses bad sets and too large a puzzle. The sets before `first` have been checked.
pub(super) fn check_sets(sets: &[PieceSet], first: usize, moves: usize) -> Result<()> {
    // More sets than these fail by their stickers.
    for (k, PieceSet { name, pieces, twists }) in sets.iter().enumerate().take(1 << 13).skip(first)
    {
        Definition::check_name(name)?;
        if *pieces == 0 || *twists == 0 {
            refuse!(Usage, "the set {name} needs at least 1 piece and 1 orientation");
        } else if sets[..k].iter().any(|other| other.name == *name) {
            refuse!(Usage, "the puzzle has two sets named {name}");
        }
    }
    let stickers = sets.iter().map(|set| set.pieces.saturating_mul(set.twists));
    Definition::check_counts(stickers.fold(0, usize::saturating_add), moves)
}

/// The set, the slot and the number within the slot of each sticker.
pub(super) fn stickers(sets: &[PieceSet]) -> impl Iterator<Item = (usize, usize, usize)> {
    let own = |(k, set): (usize, &PieceSet)| {
        let twists = set.twists;
        (0..set.pieces * twists).map(move |at| (k, at / twists, at % twists))
    };
    sets.iter().enumerate().flat_map(own)
}

pub(super) fn label(set: usize, piece: usize, twist: i64, modulus: usize) -> String {
    format!("{set}:{piece}:{}", twist.rem_euclid(modulus as i64))
}

/// The piece and the twist that a label stands for.
pub(super) fn unlabel(label: &str) -> [usize; 2] {
    let mut numbers = label.split(':').skip(1).map(|number| number.parse().unwrap_or_default());
    [(); 2].map(|()| numbers.next().unwrap_or_default())
}

/// How many twists of a piece look different.
pub(super) fn modulus(puzzle: &Definition, set: usize, piece: usize) -> usize {
    let start = format!("{set}:{piece}:");
    puzzle.labels.iter().filter(|label| label.starts_with(&start)).count()
}

/// A puzzle with this solved state, and no moves yet.
pub(super) fn definition(sets: &[PieceSet], solved: &[Slots]) -> Result<Definition> {
    let modulus = |k: usize, slot: usize| {
        Some(solved[k].moduli[slot]).filter(|&own| own > 0).unwrap_or(sets[k].twists)
    };
    for (k, slot, _) in stickers(sets).filter(|own| own.2 == 0) {
        let is_alike = |other: &usize| solved[k].pieces[*other] == solved[k].pieces[slot];
        if (0..slot).find(is_alike).is_some_and(|other| modulus(k, other) != modulus(k, slot)) {
            refuse!(
                Usage,
                "pieces of {} that are alike must show the same orientations",
                sets[k].name
            );
        }
    }
    let labels = stickers(sets).map(|(k, slot, own)| {
        let twist = solved[k].twists[slot] % sets[k].twists as i64 + own as i64;
        label(k, solved[k].pieces[slot], twist, modulus(k, slot))
    });
    let mut puzzle = Definition::new(Form::Sets(sets.to_vec()), labels);
    for (place, (k, slot, _)) in stickers(sets).enumerate() {
        puzzle.name_zone(&sets[k].name, false, [place]);
        puzzle.name_zone(&format!("{}.{slot}", sets[k].name), true, [place]);
    }
    Ok(puzzle)
}

pub(super) fn state(
    puzzle: &Definition,
    sets: &[PieceSet],
    given: &[Slots],
) -> Result<PuzzleState> {
    let number = |(k, slot, own): (usize, usize, usize)| {
        let (piece, twist) = (given[k].pieces[slot], given[k].twists[slot] % sets[k].twists as i64);
        let label = label(k, piece, twist + own as i64, modulus(puzzle, k, piece).max(1));
        match puzzle.labels.iter().position(|other| *other == label) {
            Some(number) => Ok(number as u16),
            None => refuse!(
                State,
                "the piece in slot {slot} of {} is none of the solved state's",
                sets[k].name
            ),
        }
    };
    let state = PuzzleState(stickers(sets).map(number).collect::<Result<_>>()?);
    let mut first = 0;
    for set in sets {
        let own = first..first + set.pieces * set.twists;
        let [mut given, mut wanted] =
            [&state, &puzzle.solved].map(|all| all.0[own.clone()].to_vec());
        given.sort_unstable();
        wanted.sort_unstable();
        if given != wanted {
            refuse!(Impossible, "{} has one piece too often, and lacks another", set.name);
        }
        first = own.end;
    }
    Ok(state)
}

/// Where each sticker comes from in a move, whose twists are listed by the slots that they end in.
pub(super) fn sources(sets: &[PieceSet], slots: &[Slots]) -> Vec<usize> {
    let source = |(place, (k, slot, own)): (usize, (usize, usize, usize))| {
        let (count, Slots { pieces, twists, .. }) = (sets[k].twists, &slots[k]);
        let twist = twists[slot].rem_euclid(count as i64) as usize;
        place - own - slot * count + pieces[slot] * count + (own + twist) % count
    };
    stickers(sets).enumerate().map(source).collect()
}

/// Adds a move. Searches pass over a rotation, which is known by its name, and a move that is an
/// earlier one's power.
pub(super) fn add_move(
    puzzle: &mut Definition,
    name: &str,
    sources: &[usize],
    is_searched: bool,
) -> Result<()> {
    let own = BaseMove::new(name, sources)?;
    let is_face =
        |face: &str| !face.is_empty() && face.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_rotation = matches!(name, "x" | "y" | "z" | "x2" | "y2" | "z2")
        || name.strip_suffix('v').is_some_and(is_face);
    let is_power = |(base, other): (usize, &BaseMove)| {
        let powers = (1..other.order.min(13)).chain([other.order - 1]);
        other.is_searched() && { powers }.any(|power| puzzle.sources(&[(base, power)]) == sources)
    };
    let own = match () {
        () if is_rotation => own.rotation(),
        () if !is_searched || puzzle.moves.iter().enumerate().any(is_power) => own.unsearched(),
        () => own,
    };
    puzzle.add_move(own)
}

/// Adds moves that are given as sequences of others, which may come later in the list. A fault
/// comes with the index of its move.
pub(super) fn add_sequences(
    puzzle: &mut Definition,
    named: &[(&str, String)],
    are_searched: bool,
) -> Result<(), (usize, crate::error::Error)> {
    let mut left: Vec<usize> = (0..named.len()).collect();
    // All the tries together may take only as long as one text of moves.
    let mut spent = 0;
    while let Some(&first) = left.first() {
        let mut read = |k: usize| {
            let word = puzzle.read_after(&named[k].1, &mut spent);
            spent = spent.saturating_add(if word.is_err() { named[k].1.len() } else { 0 });
            word.map(|word| (k, word)).map_err(|error| (k, error))
        };
        let (k, word) = read(first)
            .or_else(|fault| left[1..].iter().find_map(|&k| read(k).ok()).ok_or(fault))?;
        let sources = puzzle.sources(&word);
        add_move(puzzle, named[k].0, &sources, are_searched).map_err(|error| (k, error))?;
        left.retain(|&other| other != k);
    }
    // Moves that only have the names of rotations are the moves, if there are no others.
    if puzzle.move_names().is_empty() {
        for own in &mut puzzle.moves {
            (own.step, own.is_rotation) = (1, false);
        }
    }
    Ok(())
}
