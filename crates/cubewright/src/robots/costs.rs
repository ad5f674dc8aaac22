//! A costs file: the short way to describe a robot with a motor on each face.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Robot;
use super::design::{Action, Design, Rule};
use crate::cube::{Alg, Axis, Face, Move, Size};
use crate::error::{Error, Result, refuse};
use crate::zones::from_toml;

/// The version of the costs file.
const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 22;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(rename = "version")]
    _version: Option<u32>,
    quarter: Option<Setting>,
    half: Option<Setting>,
    together: Option<Setting>,
    #[serde(default)]
    turns: BTreeMap<String, Setting>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "give a number, or false")]
enum Setting {
    Cost(f64),
    Possible(bool),
}

impl Setting {
    /// Its cost, which is infinite for what cannot be done. `true` stands for the usual cost.
    fn cost(self, key: &str, usual: f64) -> Result<f64> {
        match self {
            Self::Possible(is_possible) => Ok(if is_possible { usual } else { f64::INFINITY }),
            Self::Cost(cost) if (1e-6..=1e9).contains(&cost) || cost == f64::INFINITY => Ok(cost),
            Self::Cost(cost) if cost == usual => Ok(cost),
            Self::Cost(cost) => {
                refuse!(Usage, "{key} cannot cost {cost}: give 0.000001 to 1000000000, or false")
            }
        }
    }
}

/// The amounts by which the two faces of an axis turn: `4·near + far`, as seen from U, R or F.
type Amounts = usize;

fn amounts_of(turn: Move) -> Option<Amounts> {
    match (turn.first(), turn.last()) {
        (0, 0) => Some(4 * usize::from(turn.quarters())),
        (2, 2) => Some(turn.quarters().into()),
        _ => None,
    }
}

fn moves_of(axis: Axis, amounts: Amounts) -> impl Iterator<Item = Move> {
    let turning = [(0, amounts / 4), (2, amounts % 4)].into_iter().filter(|turn| turn.1 != 0);
    turning.map(move |(layer, quarters)| Move::layer(axis, layer, quarters as u8))
}

/// The axis and the amounts of a turn of one face, or of two opposite faces.
fn one_step(moves: &[Move]) -> Option<(Axis, Amounts)> {
    match *moves {
        [one] => Some((one.axis(), amounts_of(one)?)),
        [a, b] if a.axis() == b.axis() && a.first() != b.first() => {
            Some((a.axis(), amounts_of(a)? + amounts_of(b)?))
        }
        _ => None,
    }
}

/// What each turn of the 3×3×3 costs a robot, in any unit.
///
/// ```
/// use cubewright::style::TurnCosts;
/// use cubewright::Solver;
///
/// let costs = TurnCosts::from_toml("quarter = 60\nhalf = 90\ntogether = true")?;
/// let solution = Solver::new().costs(costs).solve(&"R L2 F".parse()?)?;
/// assert_eq!((solution.steps().len(), solution.cost()), (2, Some(150.0)));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TurnCosts {
    /// For each axis, the cost of making some amounts in one step.
    at_once: [[f64; 16]; 3],
}

impl TurnCosts {
    /// Reads a costs file.
    pub fn from_toml(text: &str) -> Result<Self> {
        let settings: Settings = from_toml(text, "costs", VERSION, MOST_BYTES)?;
        let cost = |setting: Option<Setting>, key, usual| setting.map(|s| s.cost(key, usual));
        let quarter = cost(settings.quarter, "quarter", 1.0).unwrap_or(Ok(1.0))?;
        let half = cost(settings.half, "half", quarter).unwrap_or(Ok(quarter))?;
        let extra = cost(settings.together, "together", 0.0).unwrap_or(Ok(f64::INFINITY))?;
        let mut at_once = [[f64::INFINITY; 16]; 3];
        for costs in &mut at_once {
            (costs[1], costs[2], costs[3]) = (quarter, half, quarter);
            (costs[4], costs[8], costs[12]) = (quarter, half, quarter);
        }

        // A face comes before its own turns in the map, and so sets what they leave unsaid.
        let mut pairs = Vec::new();
        for (key, &setting) in &settings.turns {
            let within = |error: Error| error.within(format_args!("in the turn {key:?}, "));
            let moves: Vec<Move> =
                Alg::parse_short(key, Size::THREE).map_err(within)?.moves().collect();
            let Some((axis, amounts)) = one_step(&moves) else {
                refuse!(Usage, "{key:?} is not a turn of one face, or of two opposite faces");
            };
            let axis = axis as usize;
            let costs = &mut at_once[axis];
            if moves.len() == 2 {
                pairs.push((axis, amounts, key, setting));
                continue;
            }
            costs[amounts] = setting.cost(key, costs[amounts])?;
            if key.parse().ok().and_then(Face::from_letter).is_some() {
                let (unit, cost) = (if amounts < 4 { 1 } else { 4 }, costs[amounts]);
                let ratio = if quarter.is_finite() { half / quarter } else { 1.0 };
                (costs[unit], costs[2 * unit], costs[3 * unit]) = (cost, cost * ratio, cost);
            }
        }
        let slower = |costs: &[f64; 16], both: Amounts| costs[both & 12].max(costs[both & 3]);
        for costs in &mut at_once {
            for both in (5..16).filter(|both| both % 4 != 0) {
                costs[both] = slower(costs, both) + extra;
            }
        }
        for (axis, both, key, setting) in pairs {
            at_once[axis][both] = setting.cost(key, slower(&at_once[axis], both))?;
        }

        if !at_once.as_flattened().iter().any(|cost| cost.is_finite()) {
            refuse!(Usage, "the costs let no face turn");
        }
        Ok(Self { at_once })
    }

    /// The robot whose actions are the steps that can be made.
    pub(crate) fn robot(&self) -> Robot {
        let rule = |(axis, amounts): (Axis, Amounts)| {
            let cost =
                Some(self.at_once[axis as usize][amounts]).filter(|cost| cost.is_finite())?;
            let moves = Alg::from_moves(Size::THREE, moves_of(axis, amounts).collect()).to_string();
            Some(Rule {
                name: "turn".into(),
                amount: 1,
                moves,
                is_deep: false,
                cost,
                next: vec![Some(0)],
            })
        };
        let steps = Axis::ALL.into_iter().flat_map(|axis| (1..16).map(move |own| (axis, own)));
        let (name, rules) = ("the robot".into(), steps.filter_map(rule).collect());
        Robot::new(Design {
            name,
            is_costs: true,
            seconds: None,
            depth: Some(1),
            states: 1,
            rules,
            sight: None,
        })
    }
}

/// What a robot does at one time: it turns one face, or two opposite faces.
///
/// It serialises as `{"moves", "turns", "cost"}`, and each turn as `{"face", "quarters"}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub struct Step {
    #[cfg_attr(feature = "requests", schemars(with = "String"))]
    moves: Alg,
    turns: Vec<RobotTurn>,
    cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
struct RobotTurn {
    #[serde(serialize_with = "letter")]
    #[cfg_attr(feature = "requests", schemars(with = "char"))]
    face: Face,
    quarters: i8,
}

fn letter<S: serde::Serializer>(face: &Face, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(face)
}

impl Step {
    pub(crate) fn new(action: &Action) -> Self {
        let turn = |own: Move| match (own.axis().face(), usize::from(own.quarters())) {
            (face, quarters) if own.first() == 0 => {
                RobotTurn { face, quarters: [0, 1, 2, -1][quarters] }
            }
            (face, quarters) => {
                RobotTurn { face: face.opposite(), quarters: [0, -1, 2, 1][quarters] }
            }
        };
        let Action { moves, cost, .. } = action.clone();
        Self { turns: moves.moves().map(turn).collect(), moves, cost }
    }

    /// Its one or two moves.
    pub fn alg(&self) -> &Alg {
        &self.moves
    }

    /// Each face that turns, with its quarter turns clockwise as seen from outside: 1, 2 or −1.
    pub fn turns(&self) -> impl Iterator<Item = (Face, i8)> + '_ {
        self.turns.iter().map(|turn| (turn.face, turn.quarters))
    }

    /// What it costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}
