use super::{State, Symmetry};
use crate::error::Result;

/// Where a solve should end. A cube is at its target however it is held.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// `None` is the solved cube, which needs no storage.
    state: Option<State>,
}

impl Target {
    /// Each face in one colour.
    pub fn solved() -> Self {
        Self::default()
    }

    /// Whether this cube is at the target.
    pub fn is_met_by(&self, cube: &State) -> bool {
        match &self.state {
            None => cube.is_solved(),
            Some(_) => self.held_like(cube).is_ok_and(|goal| goal == *cube),
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.state.is_none()
    }

    /// The target as a state, held so that it can be reached without moving the true centres of
    /// `start`, or on an even size, its corner at DBL.
    pub(crate) fn held_like(&self, start: &State) -> Result<State> {
        let naming = start.holding();
        let Some(goal) = &self.state else {
            return Ok(State::solved(start.size()).recoloured(naming.inverse()));
        };
        start.size().expect(goal.size(), "the target")?;
        let mut holdings = Symmetry::rotations().map(|rotation| goal.rotated(rotation));
        Ok(holdings.find(|goal| goal.holding() == naming).expect("some holding matches"))
    }
}

impl From<State> for Target {
    /// The target of showing exactly these colours.
    fn from(state: State) -> Self {
        Self { state: (!state.is_solved()).then_some(state) }
    }
}
