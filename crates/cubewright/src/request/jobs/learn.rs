//! `learn`, and the options by which `solve` uses its models.

use super::prelude::*;
use super::puzzle::PuzzleOptions;
use crate::device::Device;
use crate::request::values::BinaryFile;

/// Train a network to solve a cube or any puzzle, from nothing but its moves and its goal
///
/// It gives a model for solve, and a row at each checkpoint. If it is stopped, it gives the best so far.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
#[cfg_attr(not(feature = "learn"), expect(dead_code))]
pub(crate) struct Learn {
    #[serde(flatten)]
    puzzle: PuzzleOptions,
    /// Use only these moves and their multiples, such as "R U"
    moves: Option<String>,
    /// How long to train, such as 90s or 15m [default: 1m]
    time: Option<Time>,
    /// Go on training this model
    model: Option<BinaryFile>,
    /// The units in a layer of a new network [default: what the time and the device can train]
    #[schemars(extend("x-not-with" = ["model"]))]
    width: Option<usize>,
    /// Where to train: cpu; gpu, or gpu:1 for a second; or auto, for a GPU once it would pay [default: auto]
    device: Option<Device>,
    /// The model, or svg for its learning curve
    #[schemars(extend("items" = {"type": "string", "enum": ["safetensors", "svg"]}))]
    format: Vec<String>,
}

/// How far training has got. Seconds and samples count from the model's first training.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Checkpoint {
    seconds: f64,
    samples: u64,
    /// The error of its distances, in moves, on walks that it has not seen
    loss: f64,
    /// A narrow beam, of this width, is tried on a few random states
    beam: usize,
    tried: usize,
    solved: usize,
    /// The mean length of those that it solved
    length: Option<f64>,
    device: Device,
}

impl Record for Checkpoint {}

/// Solving with a model.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(super) struct ModelOptions {
    /// Solve by the network in this file from learn, and its beam, alone; `time` is 1s by default
    #[schemars(extend("x-not-with" = [
        "optimal", "share", "all", "method", "costs", "robot", "target", "zone", "any_orientation",
        "supercube",
    ]))]
    model: Option<BinaryFile>,
    /// Fix the width of that beam, instead of its time
    #[schemars(extend("x-needs" = "model", "minimum" = 1))]
    beam: Option<usize>,
}

#[cfg(not(feature = "learn"))]
mod absent {
    use super::*;

    fn refusal() -> Error {
        crate::device::not_built("learn or use models", "learn")
    }

    impl Job for Learn {
        type Answer = Checkpoint;

        fn run(&self, _: &Call, _: Out<Checkpoint>) -> Result<()> {
            Err(refusal())
        }
    }

    impl ModelOptions {
        pub(in super::super) fn solver(&self, solver: Solver) -> Result<Solver> {
            if self.model.is_some() { Err(refusal()) } else { Ok(solver) }
        }
    }
}

#[cfg(feature = "learn")]
mod present {
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;
    use crate::learning::{self, Learned, Lesson, Model};

    const USUAL_TIME: Duration = Duration::from_secs(60);

    impl Job for Learn {
        type Answer = Checkpoint;

        fn run(&self, call: &Call, out: Out<Checkpoint>) -> Result<()> {
            let time = self.time.unwrap_or(Time(USUAL_TIME));
            let solver = call.solver(Some(time))?.with(self.device, Solver::device);
            let model = self.model.as_ref().map(|file| file.read(Model::from_file)).transpose()?;
            let (metric, size) =
                (call.metric.or(model.as_ref().map(|own| own.metric)), call.size_or_default());
            let game = match self.puzzle.read(call, self.moves.as_deref())? {
                Some(puzzle) => puzzle.game(metric)?.0,
                None => {
                    let solver = call.with_moves(solver.clone(), self.moves.as_deref(), size)?;
                    solver.game(size, metric.unwrap_or(Metric::default_for(size)))?.0
                }
            };
            let earlier = model.as_ref().map_or(0, |own| own.curve.len());
            let lesson =
                Lesson { game: &game, time: time.0, seed: call.seed()?, model, width: self.width };
            let model = learning::practise(lesson, &solver.resources, &|curve, device| {
                let learning::Checkpoint { seconds, samples, loss, beam, tried, solved, length } =
                    curve[curve.len() - 1];
                let rounded = |value: f64| (value * 1e3).round() / 1e3;
                let (seconds, loss, length) =
                    (rounded(seconds), rounded(loss), length.map(rounded));
                let row =
                    Checkpoint { seconds, samples, loss, beam, tried, solved, length, device };
                if curve.len() == earlier + 1 {
                    call.send(Response::Heading(row.heading()))?;
                }
                out.answer(row)?;
                call.send(Response::Waiting)
            })?;
            let formats = self.format.iter().map(String::as_str);
            for format in formats.chain(self.format.is_empty().then_some("safetensors")) {
                call.file(
                    format,
                    if format == "svg" { curve(&model).into() } else { model.to_file() },
                )?;
            }
            let Model { puzzle, metric, curve, .. } = &model;
            let (weights, last) = (model.weights(), curve.last().copied().unwrap_or_default());
            call.sum_up(format!(
                "{weights} weights for {puzzle} in {metric}, from {} samples in {:.0}s",
                last.samples, last.seconds
            ))
        }
    }

    fn curve(model: &Model) -> String {
        let losses = model.curve.iter().map(|own| [own.seconds, own.loss]).collect();
        let lengths =
            model.curve.iter().filter_map(|own| Some([own.seconds, own.length?])).collect();
        let series = [
            ("The error of its distances, in moves".into(), losses),
            (format!("The mean length of what a narrow beam solved, in {}", model.metric), lengths),
        ];
        crate::render::curves(&format!("Learning {}", model.puzzle), &series)
    }

    impl ModelOptions {
        pub(in super::super) fn solver(&self, mut solver: Solver) -> Result<Solver> {
            if self.beam == Some(0) {
                refuse!(Usage, "`beam` is at least 1");
            }
            let model = self.model.as_ref().map(|file| file.read(Model::from_file)).transpose()?;
            solver.learned = model.map(|model| Arc::new(Learned::new(model, self.beam)));
            Ok(solver)
        }
    }
}
