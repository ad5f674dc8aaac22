//! The solver's use of a model on a cube.

use super::solution::Detail;
use super::{Solution, Solver};
use crate::cube::{Alg, Metric, Move, MoveSet, Size, State, Symmetry, Target, turn_labels};
use crate::error::{Error, Result};
use crate::learning::{Game, Learned};
use crate::notation::Cube;

fn labels(state: &State) -> Vec<u16> {
    state.stickers().map(|face| face as u16).collect()
}

impl Solver {
    /// A cube's game in the solver's moves, and the move that each step of that is.
    pub(crate) fn game(&self, size: Size, metric: Metric) -> Result<(Game, Vec<Move>)> {
        let set = self.moves.clone().map_or_else(|| MoveSet::all(size, metric), Ok)?;
        size.expect(set.size(), "the set of moves")?;
        let all = Vec::from_iter(set.moves());
        // Where each quarter counts, a half turn is two steps, unless it is all that its layers may do.
        let is_double = |turn: &Move| {
            let is_half_of = |other: &Move| {
                (other.axis(), other.layers(), other.quarters()) == (turn.axis(), turn.layers(), 1)
            };
            metric.counts_quarters() && turn.quarters() == 2 && all.iter().any(is_half_of)
        };
        let steps = Vec::from_iter(all.iter().copied().filter(|turn| !is_double(turn)));
        Game::check_steps(steps.len())?;
        Game::check_inputs(&format!("the {size}"), size.stickers(), 6)?;
        let sources = |&turn: &Move| {
            let mut places = Vec::from_iter(0..size.stickers() as u16);
            turn_labels(size, &mut places, [turn].into_iter());
            places
        };
        let (goal, sources) =
            (labels(&State::solved(size)), Vec::from_iter(steps.iter().map(sources)));
        Ok((Game::new(format!("the {size}"), metric, &goal, &sources, &[])?, steps))
    }

    /// Solves by a network and its beam alone.
    pub(super) fn solve_learned(&self, learned: &Learned, cube: &Cube) -> Result<Solution> {
        let (size, metric) = (cube.state().size(), self.metric.unwrap_or(learned.model.metric));
        let (game, steps) = self.game(size, metric)?;
        // The network knows one goal. Renaming the colours makes each holding that one.
        let starts = Symmetry::rotations().map(|own| labels(&cube.state().clone().recoloured(own)));
        let path = learned.solve(&game, starts, (self.time, self.max_length), &self.resources)?;
        let alg =
            Alg::from_moves(size, path.steps.iter().map(|&step| steps[step]).collect()).merged();
        if !self.puzzle(cube, &Target::solved())?.is_solved_by(&alg) {
            return Err(Error::failed_replay());
        }
        let solution = Solution::new(alg, metric, path.steps.is_empty(), path.time);
        Ok(Solution { device: Some(path.device), detail: Detail::Learned, ..solution })
    }
}
