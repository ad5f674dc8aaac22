//! Scrambles to train with: for a case, or by the WCA's rules for an event.

use super::sets::CaseSet;
use crate::cube::{Alg, Metric, Random, Size, State};
use crate::error::Result;
use crate::notation::choose;
use crate::solve::{Scrambler, Solver};

/// The fewest moves that hide a case: on the 2×2×2, and on the 3×3×3.
const HIDING: [usize; 2] = [10, 17];

/// Moves that make a state, of at least some length, between two copies of `ends` that nothing cancels.
fn hidden(
    state: &State,
    ends: &Alg,
    least: usize,
    random: &mut Random,
    solver: &Solver,
) -> Result<Alg> {
    let (size, solver) = (state.size(), solver.clone().metric(Metric::Htm));
    let mut padding = usize::from(ends.is_empty()) * 3;
    loop {
        // A few random turns lead the solver away from the shortest solution, which is the case's own.
        let [first, last] = [padding.min(1), padding].map(|count| random.block_turns(size, count));
        let [first, last] = [first, last].map(|own| own.tidied(Metric::Htm));
        let (head, tail) = (ends.then(&first)?, last.then(ends)?);
        let mut rest = State::from_scramble(&head.inverse()).then(state)?;
        rest.apply(&tail.inverse())?;
        let all = head.then(&solver.solve(&rest.into())?.alg.inverse())?.then(&tail)?;
        let (moves, count) = (Vec::from_iter(all.moves()), ends.moves().len());
        let is_joined = |at: usize| count > 0 && moves[at - 1].axis() == moves[at].axis();
        if all.merged() == all
            && moves.len() >= least
            && !is_joined(count)
            && !is_joined(moves.len() - count)
        {
            return Ok(all);
        }
        padding = (padding + 1).min(least);
    }
}

impl CaseSet {
    /// A random one of some cases, and a scramble for it that does not show which it is.
    pub fn scramble(
        &self,
        cases: &[usize],
        random: &mut Random,
        solver: &Solver,
    ) -> Result<(&str, Alg)> {
        let case = cases[random.below(cases.len())];
        let (state, none) =
            (self.state(&self.random(case, random))?, Alg::from_moves(self.size, Vec::new()));
        Ok((
            &self.cases[case].name,
            hidden(&state, &none, HIDING[self.size.get() - 2], random, solver)?,
        ))
    }
}

/// One of the WCA's events.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Cube(usize),
    Blindfolded(usize),
    FewestMoves,
    /// Another puzzle, by its name here.
    Puzzle(&'static str),
}

impl Event {
    /// The event with one of the WCA's codes.
    pub fn named(code: &str) -> Result<Self> {
        use Event::{Blindfolded, Cube, FewestMoves, Puzzle};
        #[rustfmt::skip]
        let events = [
            ("222", Cube(2)), ("333", Cube(3)), ("444", Cube(4)), ("555", Cube(5)), ("666", Cube(6)),
            ("777", Cube(7)), ("333oh", Cube(3)), ("333fm", FewestMoves), ("333bf", Blindfolded(3)),
            ("444bf", Blindfolded(4)), ("555bf", Blindfolded(5)), ("333mbf", Blindfolded(3)),
            ("clock", Puzzle("clock")), ("minx", Puzzle("megaminx")), ("pyram", Puzzle("pyraminx")),
            ("skewb", Puzzle("skewb")), ("sq1", Puzzle("square1")), ("fto", Puzzle("fto")),
        ];
        choose("event", code, &events)
    }

    /// A scramble for a cube's event, by regulation 4b3.
    pub fn scramble(self, random: &mut Random, solver: &Solver) -> Result<Alg> {
        let (Self::Cube(n) | Self::Blindfolded(n)) = self else {
            // Competitors may not just undo the scramble, so every one has the same ends.
            let ends = Alg::parse("R' U' F", Size::THREE)?;
            return hidden(&random.state(Size::THREE), &ends, 20, random, solver);
        };
        let size = Size::new(n)?;
        let moves = Scrambler::official(size, random.bits()).scramble(0, solver)?;
        if matches!(self, Self::Cube(_)) {
            return Ok(moves);
        }
        // Each of the 24 holdings is as likely. On an odd cube, wide turns carry the centres there.
        let [x, y, z] = match n {
            3 => ["Rw", "Uw", "Fw"],
            5 => ["3Rw", "3Uw", "3Fw"],
            _ => ["x", "y", "z"],
        };
        let turn = |name: &str, quarters: usize| Alg::parse(name, size)?.power(quarters as i64);
        let (name, quarters) = [(x, 0), (x, 1), (x, 2), (x, 3), (z, 1), (z, 3)][random.below(6)];
        moves.then(&turn(name, quarters)?.then(&turn(y, random.below(4))?)?.merged())
    }
}
