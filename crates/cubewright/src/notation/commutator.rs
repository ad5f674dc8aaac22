//! Recovers the brackets of an algorithm that is a commutator with a setup.

use std::fmt;

use super::Notation;
use crate::cube::{Alg, Move, display_as, push_merged};
use crate::sorting::OrderBy;

/// Longer algorithms are not searched for brackets.
const LONGEST: usize = 64;

/// An algorithm in the form `[S: [A, B]]`, which is `S A B A' B' S'`. It prints as SiGN.
///
/// ```
/// use cubewright::{Alg, Size};
///
/// let alg = Alg::parse("R2 D R' U2 R D' R' U2 R'", Size::THREE)?;
/// assert_eq!(alg.commutator().unwrap().to_string(), "[R: [R D R', U2]]");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Commutator {
    /// `S`, which may be empty.
    pub setup: Alg,
    /// `A`.
    pub first: Alg,
    /// `B`.
    pub second: Alg,
}

impl Commutator {
    /// The brackets, written in a notation. Colour names follow the centres, so they get plain moves.
    pub fn written(&self, notation: Notation) -> impl fmt::Display + '_ {
        fmt::from_fn(move |f| {
            let [setup, a, b] =
                [&self.setup, &self.first, &self.second].map(|part| part.written(notation));
            match notation {
                Notation::Colour(_) if self.moves_centres() => {
                    write!(f, "{}", self.expanded().written(notation))
                }
                _ if self.setup.is_empty() => write!(f, "[{a}, {b}]"),
                Notation::Sse => write!(f, "<{setup}>[{a}, {b}]"),
                _ => write!(f, "[{setup}: [{a}, {b}]]"),
            }
        })
    }

    fn moves_centres(&self) -> bool {
        let mut moves = [&self.setup, &self.first, &self.second].into_iter().flat_map(Alg::moves);
        moves.any(|turn| super::colour::moves_centres(self.setup.size(), turn))
    }

    fn expanded(&self) -> Alg {
        let Self { setup, first, second } = self;
        let parts = [setup, first, second, &first.inverse(), &second.inverse(), &setup.inverse()];
        Alg::from_moves(setup.size(), parts.into_iter().flat_map(Alg::moves).collect())
    }
}

display_as!(Commutator, |commutator| commutator.written(Notation::Sign));

impl Alg {
    /// A commutator, with a setup if it needs one, whose moves merge into these.
    ///
    /// `None` means that none was found, which does not prove that there is none.
    pub fn commutator(&self) -> Option<Commutator> {
        let whole = self.merged();
        let word: Vec<Move> = whole.moves().collect();
        if word.len() > LONGEST {
            return None;
        }
        let alg = |moves: &[Move]| Self::from_moves(self.size(), moves.to_vec());
        let mut cores: Vec<(Vec<Move>, Vec<Move>)> = (0..word.len())
            .flat_map(|length| beginnings(&word, length))
            .map(|setup| (reduced(undone(&setup).chain(whole.moves()).chain(setup.clone())), setup))
            .filter(|(core, _)| core.len() <= word.len())
            .collect();
        let halves = |setup: &[Move]| setup.iter().filter(|turn| turn.quarters() == 2).count();
        cores.order_by(|(core, setup)| (core.len(), setup.len(), halves(setup)));
        cores.iter().find_map(|(core, setup)| {
            let (first, second) = split(core)?;
            Some(Commutator { setup: alg(setup), first: alg(&first), second: alg(&second) })
        })
    }
}

fn undone(moves: &[Move]) -> impl Iterator<Item = Move> + '_ {
    moves.iter().rev().map(|turn| turn.inverse())
}

fn reduced(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let mut word = Vec::new();
    moves.for_each(|turn| push_merged(&mut word, turn));
    word
}

/// The ways in which `length` moves can begin a word: the last may be any of the turns that
/// commute with it, and may be only a part of that turn.
fn beginnings(word: &[Move], length: usize) -> Vec<Vec<Move>> {
    let Some(at) = length.checked_sub(1) else { return vec![Vec::new()] };
    let run = word.iter().skip(at).take_while(|turn| turn.axis() == word[at].axis());
    let others = |turn: Move| (1..4).map(move |k| turn.by(k)).filter(move |&other| other != turn);
    let lasts = run.flat_map(|&turn| [turn].into_iter().chain(others(turn)));
    lasts.map(|last| [&word[..at], &[last]].concat()).collect()
}

/// The two parts of a word that is a bare commutator.
fn split(core: &[Move]) -> Option<(Vec<Move>, Vec<Move>)> {
    let half = core.len().div_ceil(2);
    (half..=half + 1).flat_map(|both| (1..both).map(move |a| (a, both - a))).find_map(|(a, b)| {
        beginnings(core, a).into_iter().find_map(|first| {
            let rest = reduced(undone(&first).chain(core.iter().copied()));
            let second = beginnings(&rest, b).into_iter().find(|second| {
                let undo = undone(second).chain(rest.iter().copied()).chain(second.iter().copied());
                reduced(undo.chain(first.iter().copied())).is_empty()
            })?;
            Some((first, second))
        })
    })
}
