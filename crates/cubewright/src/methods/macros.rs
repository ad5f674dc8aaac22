//! The *macros* of a stage, which are the single moves or whole algorithms that it may use.
//!
//! The search keeps the cube in one holding. A stage is written for the front right, and is done on
//! *side* `k` by looking at the cube as `k` turns of `y` would show it. The *view* is how many
//! turns of `y` the person has really made, and it changes only how moves are written.

use std::ops::Deref;

use super::layers::{after_y, model, y_move};
use super::stickers::Stickers;
use crate::cube::{Alg, Axis, Move, push_merged};

/// An algorithm of a method.
#[derive(Clone, Debug)]
pub(super) struct Algorithm {
    /// Its own name, or that of its case. It is empty if the recipe only spells it.
    pub name: String,
    /// How the recipe spells it. A case is only named.
    pub text: Option<String>,
    /// A clause on what it does, or nothing.
    pub hint: String,
    /// On the 3×3×3, or for a parity on the 4×4×4.
    pub moves: Alg,
    /// How often they are done.
    pub times: usize,
    /// If it must be shown as it was given, the turns of `y` that make these moves read so.
    pub given: Option<u8>,
}

impl Algorithm {
    pub fn of_case(name: &str, moves: Alg, given: Option<u8>) -> Self {
        Self { name: name.into(), text: None, hint: String::new(), moves, times: 1, given }
    }
}

/// The effort of moves that may not be written in some view.
const BARRED: u16 = 1000;
/// The effort of turning the cube by 0 to 3 turns of `y`. Efforts are estimates, and only break ties.
const ROTATION: [u32; 4] = [0, 3, 6, 3];

pub(super) struct Macro {
    /// The algorithm that it is, or `None` for a single move.
    pub algorithm: Option<usize>,
    /// Its moves on the 4×4×4, and their effect, on each side.
    pub moves: [Vec<Move>; 4],
    pub effects: [Stickers; 4],
    /// How awkward it is, for each number of turns of `y` from its side to the view.
    pub efforts: [u16; 4],
}

impl Macro {
    /// The moves must keep a 4×4×4 reduced.
    ///
    /// `given` is the only number of turns of `y` after which it may be written, if there is one.
    pub fn new(moves: Vec<Move>, algorithm: Option<usize>, given: Option<u8>) -> Self {
        let effect = Stickers::of_reduced(&moves).expect("the recipe has checked the moves");
        let turned = |quarters| moves.iter().map(move |&turn| after_y(model(4), turn, quarters));
        let effort = |quarters| match given {
            Some(given) => BARRED * u16::from(given % 4 != quarters),
            None => turned(quarters).map(awkwardness).fold(0, u16::saturating_add).min(BARRED),
        };
        Self {
            algorithm,
            moves: [0, 3, 2, 1].map(|back| turned(back).collect()),
            effects: [0, 3, 2, 1].map(|back| effect.rotated(Stickers::y(back))),
            efforts: [0, 1, 2, 3].map(effort),
        }
    }
}

/// Turns of F and above all of B need a new grip.
fn awkwardness(turn: Move) -> u16 {
    match (turn.axis(), turn.first()) {
        (Axis::Z, 0) => 2,
        (Axis::Z, _) => 5,
        _ => 0,
    }
}

/// The view for each macro of a path.
type PathViews = [u8; MacroPath::LONGEST];

/// A solution of one stage: the numbers of some of its macros.
#[derive(Clone, Copy, Default)]
pub(super) struct MacroPath {
    macros: [u16; Self::LONGEST],
    length: u8,
}

impl MacroPath {
    pub const LONGEST: usize = 20;

    /// The path and one more macro, for which there must be room.
    pub fn with(mut self, action: u16) -> Self {
        self.macros[usize::from(self.length)] = action;
        self.length += 1;
        self
    }

    /// The view in which each macro is easiest, and the effort of them all with the rotations.
    ///
    /// `view` is `None` while the person is still inspecting the cube, and may hold it any way.
    pub fn views(&self, macros: &[Macro], side: u8, mut view: Option<u8>) -> (PathViews, u32) {
        let (mut views, mut total, mut done) = ([0; Self::LONGEST], 0, 0);
        let action = |number: &u16| &macros[usize::from(*number)];
        // The cube is rotated only before an algorithm and the moves that set it up.
        for group in self.split_inclusive(|number| action(number).algorithm.is_some()) {
            let effort = |next: u8| {
                let rotation = view.map_or(0, |view| ROTATION[usize::from(next + 4 - view) % 4]);
                let offset = usize::from(next + 4 - side) % 4;
                rotation + group.iter().map(|k| u32::from(action(k).efforts[offset])).sum::<u32>()
            };
            let (effort, next) = (1..4).fold((effort(0), 0), |best, k| best.min((effort(k), k)));
            views[done..done + group.len()].fill(next);
            (total, view, done) = (total + effort, Some(next), done + group.len());
        }
        (views, total)
    }

    /// Its moves on the 4×4×4 as a person turns them, in those views and with the rotations to them.
    pub fn as_turned(
        &self,
        macros: &[Macro],
        side: u8,
        mut view: Option<u8>,
        views: &PathViews,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        for (&number, &next) in self.iter().zip(views) {
            moves.extend(view.replace(next).and_then(|last| y_move(model(4), 4 + next - last)));
            let own = &macros[usize::from(number)].moves[usize::from(side)];
            own.iter().for_each(|&turn| push_merged(&mut moves, after_y(model(4), turn, next)));
        }
        moves
    }
}

impl Deref for MacroPath {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        &self.macros[..self.length.into()]
    }
}
