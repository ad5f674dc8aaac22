use std::borrow::Borrow;
use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::Stage;
use crate::cube::{Alg, Face, Metric, Size, Symmetry, display_as};
use crate::device::Device;
use crate::methods::StageRecord;
use crate::notation::{Notation, moves_centres};
use crate::robots::{Action, Step};

/// Moves that have been replayed and found to reach the target. It prints as those moves.
///
/// It serialises as `{"size", "solution", "length", "metric", "optimal", "seconds"}`, with
/// `"device"` for a proof, `"stages"` for a method, and `"cost"` with `"actions"` or `"steps"` for a robot.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) alg: Alg,
    pub(crate) metric: Metric,
    pub(crate) optimal: bool,
    pub(crate) time: Duration,
    pub(crate) bound: Option<usize>,
    pub(crate) device: Option<Device>,
    /// The table entries that a GPU read.
    pub(crate) lookups: u64,
    pub(crate) detail: Detail,
}

/// The parts of a solution, if it has any.
#[derive(Clone, Debug)]
pub(crate) enum Detail {
    None,
    Stages(Vec<Stage>),
    Steps(Vec<Step>),
    Actions(Vec<Action>),
    /// None, and a network found it.
    #[cfg_attr(not(feature = "learn"), expect(dead_code))]
    Learned,
}

impl Solution {
    pub(crate) fn new(alg: Alg, metric: Metric, optimal: bool, time: Duration) -> Self {
        Self {
            alg,
            metric,
            optimal,
            time,
            bound: None,
            device: None,
            lookups: 0,
            detail: Detail::None,
        }
    }

    /// The moves.
    pub fn alg(&self) -> &Alg {
        &self.alg
    }

    /// The solution as it prints and serialises, with its moves in another notation.
    pub fn written(&self, notation: Notation) -> impl fmt::Display + Serialize + '_ {
        WrittenSolution(self, notation)
    }

    /// The length in [`Self::metric`].
    pub fn length(&self) -> usize {
        self.alg.length(self.metric)
    }

    /// The metric that the search minimised.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether it is proved that no solution is shorter or, for a [`Robot`](crate::style::Robot), cheaper.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// A length below which there is no solution, if a shortest one was asked for. It is the
    /// solution's own length once that is proved. For a share of a search, it holds for that share.
    pub fn lower_bound(&self) -> Option<usize> {
        self.bound
    }

    /// Where it was searched for: on a GPU, if one took part or was insisted on.
    pub fn device(&self) -> Device {
        self.device.unwrap_or(Device::Cpu)
    }

    /// How long the search took, without building or loading tables.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The stages of a [`Method`](crate::style::Method), without those that were solved already.
    pub fn stages(&self) -> &[Stage] {
        if let Detail::Stages(stages) = &self.detail { stages } else { &[] }
    }

    /// How much of the stages' lengths cancels where they join.
    pub(super) fn cancelled(&self) -> usize {
        self.stages().iter().map(Stage::length).sum::<usize>().saturating_sub(self.length())
    }

    /// What a robot does, one step after another, if the solver had [`TurnCosts`](crate::style::TurnCosts).
    pub fn steps(&self) -> &[Step] {
        if let Detail::Steps(steps) = &self.detail { steps } else { &[] }
    }

    /// What a [`Robot`](crate::style::Robot) does, one action after another.
    pub fn actions(&self) -> &[Action] {
        if let Detail::Actions(actions) = &self.detail { actions } else { &[] }
    }

    /// The cost of those steps or actions, to nine decimal places.
    pub fn cost(&self) -> Option<f64> {
        let costs =
            self.steps().iter().map(Step::cost).chain(self.actions().iter().map(Action::cost));
        let sum = (costs.fold(0.0, |sum, cost| sum + cost) * 1e9).round() / 1e9;
        matches!(self.detail, Detail::Steps(_) | Detail::Actions(_)).then_some(sum)
    }
}

/// The notation for what follows some moves: colours go where the true centres have gone, and on an
/// even cube, where its rotations have taken the faces.
pub(super) fn after(notation: Notation, alg: &Alg) -> Notation {
    let Notation::Colour(scheme) = notation else { return notation };
    let moved = Symmetry::of_moves(alg.moves().filter(|&turn| moves_centres(alg.size(), turn)));
    let letters = String::from_iter(Face::ALL.map(|f| scheme.letter(moved.inverse().map_face(f))));
    Notation::Colour(letters.parse().unwrap_or(scheme))
}

display_as!(Solution, |solution| solution.alg);

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written(Notation::Sign).serialize(serializer)
    }
}

/// A solution, or a reference to one, with a notation for its moves.
pub(crate) struct WrittenSolution<S>(pub S, pub Notation);

impl<S: Borrow<Solution>> fmt::Display for WrittenSolution<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.borrow().alg.written(self.1).fmt(f)
    }
}

// What a solution's JSON has on any puzzle.
#[derive(Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub(crate) struct MovesRecord {
    pub solution: String,
    pub length: usize,
    pub metric: Metric,
    /// True only if proved
    pub optimal: bool,
    /// No solution is shorter than this
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    pub seconds: f64,
    /// Where a proof or a network ran: cpu, gpu, or gpu:1 and so on
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<Device>,
    /// learned, if a network found it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<&'static str>,
}

impl MovesRecord {
    pub const LEARNED: &str = "learned";
}

#[derive(Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub(crate) struct SolutionRecord<'a> {
    size: Size,
    #[serde(flatten)]
    moves: MovesRecord,
    /// How many table entries a GPU read
    #[serde(skip_serializing_if = "Option::is_none")]
    lookups: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<Vec<StageRecord<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<&'a [Action]>,
}

impl<T: Borrow<Solution>> Serialize for WrittenSolution<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solution = self.0.borrow();
        let stages = solution.stages().iter().scan(self.1, |notation, stage| {
            Some(stage.record(std::mem::replace(notation, after(*notation, stage.alg()))))
        });
        let record = SolutionRecord {
            size: solution.alg.size(),
            moves: MovesRecord {
                solution: self.to_string(),
                length: solution.length(),
                metric: solution.metric,
                optimal: solution.optimal,
                lower_bound: solution.bound,
                seconds: solution.time.as_secs_f64(),
                device: solution.device,
                engine: matches!(solution.detail, Detail::Learned).then_some(MovesRecord::LEARNED),
            },
            lookups: Some(solution.lookups).filter(|&count| count > 0),
            stages: matches!(solution.detail, Detail::Stages(_)).then(|| stages.collect()),
            cost: solution.cost(),
            steps: matches!(solution.detail, Detail::Steps(_)).then(|| solution.steps()),
            actions: matches!(solution.detail, Detail::Actions(_)).then(|| solution.actions()),
        };
        record.serialize(serializer)
    }
}
