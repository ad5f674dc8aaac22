//! A robot on no cube in particular: its numbered states, and the actions that lead between them.

use serde::Serialize;

use super::sight::Sight;
use crate::cube::{Alg, Size, display_as};
use crate::error::Result;

/// The largest cube that a robot is given.
pub(super) const LARGEST: usize = 10;

pub(super) struct Design {
    pub name: String,
    /// Whether it is a costs file's, which is for the 3×3×3 alone and need not solve every cube.
    pub is_costs: bool,
    pub seconds: Option<f64>,
    /// The most layers that a deep action turns, or `None` for half of any cube's.
    pub depth: Option<usize>,
    /// How many states it can be in. It starts in the first.
    pub states: usize,
    pub rules: Vec<Rule>,
    #[cfg_attr(not(feature = "requests"), expect(dead_code))]
    pub sight: Option<Sight>,
}

/// An action, by one amount.
pub(super) struct Rule {
    pub name: String,
    pub amount: i8,
    /// What an amount of 1 does to the cube.
    pub moves: String,
    pub is_deep: bool,
    pub cost: f64,
    /// For each state, the one that it leads to, if it is allowed there.
    pub next: Vec<Option<u8>>,
}

impl Rule {
    /// Its effect on a cube, if that has the layers.
    pub fn effect(&self, size: Size) -> Result<Alg> {
        Ok(Alg::parse_short(&self.moves, size)?.power(self.amount.into())?.merged())
    }
}

/// One thing that a [`Robot`](super::Robot) does.
///
/// It prints as its name and amount, and then its layers if those are above 1: `turn -1 2`.
/// It serialises as `{"action", "amount", "cost", "moves"}`, with `"layers"` if that is above 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub struct Action {
    pub(super) action: String,
    pub(super) amount: i8,
    /// How many layers it grips, if more than one
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layers: Option<usize>,
    pub(super) cost: f64,
    /// Its effect, in SiGN, as the robot sees it
    #[cfg_attr(feature = "requests", schemars(with = "String"))]
    pub(super) moves: Alg,
}

impl Action {
    /// Its name in the robot's file.
    pub fn name(&self) -> &str {
        &self.action
    }

    /// How many times over it is done at once. A negative amount goes the other way.
    pub fn amount(&self) -> i8 {
        self.amount
    }

    /// How many layers it grips: 1, unless it is a deep action.
    pub fn layers(&self) -> usize {
        self.layers.unwrap_or(1)
    }

    /// What it costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Its effect on the cube, as the robot sees it. That may be nothing.
    pub fn alg(&self) -> &Alg {
        &self.moves
    }
}

display_as!(Action, |own| {
    let layers = own.layers.map(|layers| format!(" {layers}")).unwrap_or_default();
    format!("{} {}{layers}", own.action, own.amount)
});
