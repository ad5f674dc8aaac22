//! Random walks from the goal, which are all that the network learns from.

use cubewright_learn::Samples;

use super::Game;
use crate::search::Draws;

/// Walks a number of steps from the goal, again and again.
pub(super) struct Walker<'a> {
    game: &'a Game,
    depth: usize,
    draws: Draws,
    state: Vec<u8>,
    spare: Vec<u8>,
    steps: usize,
    last: Option<usize>,
}

impl<'a> Walker<'a> {
    /// It starts anywhere on its first walk, so that walkers are not in step.
    pub fn new(game: &'a Game, depth: usize, seed: u64) -> Self {
        let (state, draws) = (game.goal.clone(), Draws(Draws::mixed(seed)));
        let mut walker =
            Self { game, depth, draws, spare: state.clone(), state, steps: 0, last: None };
        for _ in 0..walker.draws.below(depth) {
            walker.advance();
        }
        walker
    }

    /// Makes a step that is allowed and wastes nothing, or else goes back. `spare` has the state before.
    fn advance(&mut self) -> Option<usize> {
        const TRIES: usize = 64;
        let Self { game, draws, state, spare, last, .. } = self;
        let followers = last.map(|last| &game.steps[last].followers);
        let mut draw = || match followers {
            Some(own) => own.get(draws.below(own.len())).map(|&step| usize::from(step)),
            None => Some(draws.below(game.steps.len())),
        };
        let mut tries =
            (0..TRIES).map_while(|_| draw()).chain(last.map(|last| game.steps[last].inverse));
        *last = Some(tries.find(|&step| game.step(state, step, spare))?);
        std::mem::swap(state, spare);
        self.steps += 1;
        self.last
    }

    /// The next states of its walks.
    pub fn samples(&mut self, count: usize) -> Samples {
        let mut samples = Samples {
            states: Vec::with_capacity(count * self.state.len()),
            steps: Vec::with_capacity(count),
        };
        for _ in 0..count {
            if self.steps > self.depth || self.last.is_none() {
                (self.steps, self.last) = (0, None);
                self.state.copy_from_slice(&self.game.goal);
                self.advance();
            }
            let (steps, back) =
                (self.steps, self.last.map_or(0, |last| self.game.steps[last].inverse));
            samples.states.extend_from_slice(&self.state);
            samples.steps.push([steps, back, self.advance().unwrap_or(back)].map(|own| own as f32));
        }
        samples
    }

    /// A state so many steps on, which is as good as a random one if they are enough.
    pub fn wander(&mut self, steps: usize) -> Vec<u8> {
        (0..steps).for_each(|_| _ = self.advance());
        self.state.clone()
    }
}
