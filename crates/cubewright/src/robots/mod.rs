//! Robots as data, and the cheapest actions for one.
//!
//! | file | job |
//! |---|---|
//! | `file`, `costs` | read a robot's file, or a costs file, as a `design` |
//! | `machine` | what a design does to a cube of one size, and whether that solves every cube |
//! | `run`, `planner` | the cheapest actions that make given moves |
//! | `proof` | the cheapest of all solutions of a small or shallow cube |
//! | `sight` | the order in which it sees the stickers |

mod costs;
mod design;
mod file;
mod machine;
mod planner;
mod proof;
mod run;
mod sight;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

pub use costs::{Step, TurnCosts};
pub use design::Action;
pub(crate) use machine::Machine;
pub(crate) use planner::ActionPlan;
pub(crate) use proof::cheapest_of_all;

use self::design::Design;
use crate::cube::{Alg, Size};
use crate::error::{Error, Result, refuse};
use crate::notation::choose;
use crate::work::{Cancel, locked};

const BUILT_IN: [(&str, &str); 3] = [
    ("mindcuber", include_str!("mindcuber.toml")),
    ("cubotino", include_str!("cubotino.toml")),
    ("grippers", include_str!("grippers.toml")),
];

/// A machine that solves cubes: its actions, when each is allowed, and what each costs.
///
/// `mindcuber`, `cubotino` and `grippers` parse from their names. It is cheap to clone.
///
/// ```
/// use cubewright::Solver;
///
/// let solution = Solver::new().robot("mindcuber".parse()?).solve(&"D F".parse()?)?;
/// assert_eq!((solution.to_string().as_str(), solution.cost()), ("x' D' y2 x' D'", Some(5.0)));
/// assert_eq!(solution.actions()[0].name(), "tilt");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone)]
pub struct Robot {
    design: Arc<Design>,
    depth: Option<usize>,
    machines: Arc<Mutex<BTreeMap<Size, Arc<Machine>>>>,
}

impl Robot {
    fn new(design: Design) -> Self {
        Self { design: Arc::new(design), depth: None, machines: Arc::default() }
    }

    /// Reads a robot's file.
    pub fn from_toml(text: &str) -> Result<Self> {
        file::read(text).map(Self::new)
    }

    /// Lets its deep actions turn up to this many layers, as a bigger cube needs.
    pub fn depth(self, layers: usize) -> Result<Self> {
        if layers == 0 {
            refuse!(Usage, "a robot's depth is at least 1 layer");
        } else if layers > 1 && !self.design.rules.iter().any(|rule| rule.is_deep) {
            refuse!(Usage, "{} has no action with \"deep = true\" to give a depth", self.name());
        }
        Ok(Self { depth: Some(layers), machines: Arc::default(), ..self })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.design.name
    }

    /// The cheapest actions that make just these turns, such as a scramble's. The cube may end up
    /// held in any way.
    pub fn actions(&self, alg: &Alg) -> Result<Vec<Action>> {
        let machine = self.machine(alg.size(), &Cancel::new())?;
        let Some(plan) = machine.plan(alg) else {
            refuse!(Impossible, "{} cannot make one of these turns", self.name());
        };
        Ok(machine.actions(&plan))
    }

    /// The robot at work on one size. It is refused unless it can solve every such cube.
    pub(crate) fn machine(&self, size: Size, cancel: &Cancel) -> Result<Arc<Machine>> {
        let mut machines = locked(&self.machines);
        if let Some(machine) = machines.get(&size) {
            return Ok(machine.clone());
        }
        let machine = Arc::new(Machine::new(&self.design, size, self.depth, cancel)?);
        Ok(machines.entry(size).or_insert(machine).clone())
    }

    /// Whether it is a costs file's.
    pub(crate) fn is_costs(&self) -> bool {
        self.design.is_costs
    }

    /// How long a unit of its costs takes, if its file says.
    pub(crate) fn seconds(&self) -> Option<f64> {
        self.design.seconds
    }

    /// The names of its actions, each once.
    pub(crate) fn action_names(&self) -> Vec<&str> {
        let names = Vec::from_iter(self.design.rules.iter().map(|rule| rule.name.as_str()));
        (0..names.len()).filter(|&k| !names[..k].contains(&names[k])).map(|k| names[k]).collect()
    }

    /// For each sticker of the cube as its scan leaves it, which reading it was. A photograph's
    /// readings come row by row.
    #[cfg(feature = "requests")]
    pub(crate) fn readings(&self, size: Size, are_photographs: bool) -> Result<Vec<usize>> {
        let Some(sight) = &self.design.sight else {
            refuse!(Usage, "the file of {} has no [scan], to say what it sees", self.name());
        };
        sight.readings(size, are_photographs)
    }
}

impl FromStr for Robot {
    type Err = Error;

    /// The robot with this name, in any case.
    fn from_str(name: &str) -> Result<Self> {
        Self::from_toml(choose("robot", name, &BUILT_IN)?)
    }
}

impl fmt::Debug for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Robot");
        fields.field("name", &self.name()).field("depth", &self.depth).finish_non_exhaustive()
    }
}
