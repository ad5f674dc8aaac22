//! The named cases of F2L, OLL and PLL, and which of them an algorithm solves.

use std::sync::LazyLock;

use serde::Deserialize;

use super::goal::StageGoal;
use super::macros::Algorithm;
use super::stickers::Stickers;
use crate::cube::{Alg, Axis, Move, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Set {
    F2l,
    Oll,
    Pll,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub set: Set,
    pub algorithm: Algorithm,
}

/// Every case, with the algorithm that our search found for it.
pub(super) static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case = |line: &str| {
        let [set, name, _pattern, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let set = Set::named(set)?;
        let moves = Alg::parse(moves, Size::THREE).expect("the table's moves are valid");
        Some(Case { set, algorithm: Algorithm::of_case(name, moves, None) })
    };
    include_str!("cases.tsv").lines().filter_map(case).collect()
});

/// The name of each case of a set, and an algorithm for it.
#[cfg(feature = "requests")]
pub(crate) fn named_cases(set: &str) -> impl Iterator<Item = (&'static str, &'static Alg)> + use<> {
    let set = Set::named(set);
    let cases = CASES.iter().filter(move |case| Some(case.set) == set);
    cases.map(|case| (case.algorithm.name.as_str(), &case.algorithm.moves))
}

impl Set {
    const ALL: [Self; 3] = [Self::F2l, Self::Oll, Self::Pll];

    /// The set with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        let names = ["F2L", "OLL", "PLL"];
        Self::ALL.into_iter().find(|&set| names[set as usize].eq_ignore_ascii_case(name))
    }
}

/// Tells cases by what an algorithm does.
pub(super) struct Recogniser {
    cross: StageGoal,
    /// The first two layers without the front right pair.
    three_pairs: StageGoal,
    /// What each set achieves.
    goals: [StageGoal; 3],
    turns: [Stickers; 4],
    effects: Vec<Stickers>,
}

impl Recogniser {
    pub fn new() -> Self {
        let goal = |text| StageGoal::parse(text).expect("the zone is valid");
        let turn = |quarters| (quarters > 0).then(|| Move::layer(Axis::Y, 0, quarters));
        Self {
            cross: goal("cross"),
            three_pairs: goal("DF DR DB DL DFL DBL DBR FL BL BR"),
            goals: ["f2l", "oll", "all"].map(goal),
            turns: [0, 1, 2, 3].map(|quarters| Stickers::of_moves(turn(quarters))),
            effects: CASES.iter().map(|c| Stickers::of_moves(c.algorithm.moves.moves())).collect(),
        }
    }

    /// The case that moves with this effect solve, and the side of its slot; or else why none.
    pub fn case(&self, effect: &Stickers) -> Result<(&'static Case, u8), &'static str> {
        let cube = effect.inverse();
        if !self.cross.is_met(&cube) {
            return Err("breaks the cross");
        }
        let mut sides = (0..4).map(|side| (side, cube.rotated(Stickers::y(side))));
        let slot = sides.find(|(_, cube)| self.three_pairs.is_met(cube));
        let (side, cube) = slot.ok_or("disturbs more than one pair of the first two layers")?;
        let reaches = |set: Set, cube: &Stickers| {
            self.turns.iter().any(|turn| self.goals[set as usize].is_met(&cube.then(turn)))
        };
        let set = Set::ALL.into_iter().find(|&set| !reaches(set, &cube));
        let solves = |&(case, effect): &(&Case, &Stickers)| {
            Some(case.set) == set
                && self.turns.iter().any(|turn| reaches(case.set, &cube.then(turn).then(effect)))
        };
        let (case, _) = CASES.iter().zip(&self.effects).find(solves).ok_or("solves no case")?;
        Ok((case, side))
    }
}
