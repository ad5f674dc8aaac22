//! Trains a network for a given time, and measures it as it goes.

use std::sync::Mutex;
use std::time::Duration;

use cubewright_learn::{Samples, Shape, Trainer, Weights};

use super::depth::depth;
use super::devices::Place;
use super::exam::Exam;
use super::walks::Walker;
use super::{Checkpoint, Game, Model};
use crate::budget;
use crate::device::Device;
use crate::error::{Result, refuse};
use crate::platform::Stopwatch;
use crate::resources::Resources;
use crate::search::Draws;
use crate::work::{Progress, Work, locked};

/// A network is sized so that the time allows so many samples for each weight, and its batch so that
/// there are so many updates.
const SAMPLES_A_WEIGHT: f64 = 500.0;
const UPDATES: f64 = 8000.0;
const MOST_WIDTH: usize = 4096;
/// The rate rises over so many updates, and then falls evenly to nothing at the end of the time.
const WARM_UP: f32 = 100.0;
/// The samples that a thread of the processor takes at a time, and that a walker makes for a GPU.
const CPU_SAMPLES: usize = 256;
const GPU_SAMPLES: usize = 8192;
/// A GPU may be given so many updates before it has done the first.
const AHEAD: u64 = 8;
const CHECKPOINTS: u32 = 8;
/// The share of the time that their exams get.
const EXAMS: f64 = 0.03;
/// A batch has at least so many samples for each unit of width, or the optimiser would cost more than
/// they do; and at most so many samples, and so many inputs.
const SAMPLES_A_UNIT: usize = 32;
const LARGEST_BATCH: [usize; 2] = [1 << 15, 1 << 26];
/// A GPU takes some seconds to start, which less time than this would not pay for.
const WORTH_A_GPU: Duration = Duration::from_secs(30);

/// What to learn, and for how long.
pub(crate) struct Lesson<'a> {
    pub game: &'a Game,
    pub time: Duration,
    pub seed: u64,
    /// The model to go on from, or else the width of a new one.
    pub model: Option<Model>,
    pub width: Option<usize>,
}

/// The best model of a training, even if it is cancelled. `heard` gets the curve after each checkpoint.
pub(crate) fn practise(
    Lesson { game, time, seed, model, width }: Lesson<'_>,
    resources: &Resources,
    heard: &dyn Fn(&[Checkpoint], Device) -> Result<()>,
) -> Result<Model> {
    let place = Place::chosen(resources, time >= WORTH_A_GPU)?;
    let operations = place.speed * time.as_secs_f64();
    let mut model = match model {
        Some(model) => model.check(game).map(|()| model)?,
        None => untrained(game, width, operations, seed)?,
    };
    let seconds = |model: &Model| model.curve.last().map_or(0.0, |last| last.seconds);
    let before = seconds(&model);
    let run = |place: &Place, model: &mut Model| {
        let time = time.saturating_sub(Duration::from_secs_f64(seconds(model) - before));
        Practice { game, place, work: &resources.work, time, seed }
            .run(model, &|own| heard(own, place.device))
    };
    if resources.or_cpu(run(&place, &mut model))?.is_none() {
        run(&Place::cpu(resources.work.threads), &mut model)?;
    }
    Ok(model)
}

/// A new model, as large as so many floating-point operations can train.
pub(super) fn untrained(
    game: &Game,
    width: Option<usize>,
    operations: f64,
    seed: u64,
) -> Result<Model> {
    let depth = depth(game);
    let shape = |width| Shape {
        places: game.goal.len(),
        labels: game.labels,
        moves: game.steps.len(),
        width,
        depth,
    };
    // A sample takes 6 operations for each weight.
    let weights = (operations / 6.0 / SAMPLES_A_WEIGHT).sqrt() as usize;
    let widths = [16, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048].into_iter();
    let fitting = widths.min_by_key(|&width| shape(width).weights().abs_diff(weights));
    let width = width.or(fitting).unwrap_or_default();
    if !(1..=MOST_WIDTH).contains(&width) {
        refuse!(Limit, "`width` is 1 to {MOST_WIDTH}");
    }
    budget::require(4 * shape(width).weights() as u64, "the network")?;
    let mut draws = Draws(seed);
    let weights =
        Weights::new(shape(width), || draws.below(1 << 24) as f32 / (1 << 23) as f32 - 1.0);
    let (puzzle, metric, fingerprint) = (game.name.clone(), game.metric, game.fingerprint);
    Ok(Model { puzzle, metric, fingerprint, weights, curve: Vec::new() })
}

/// One run of training on one device.
struct Practice<'a> {
    game: &'a Game,
    place: &'a Place,
    work: &'a Work,
    time: Duration,
    seed: u64,
}

impl Practice<'_> {
    /// Leaves in `model` the weights of the checkpoint with the least loss.
    fn run(&self, model: &mut Model, heard: &dyn Fn(&[Checkpoint]) -> Result<()>) -> Result<()> {
        let Self { game, place, work, time, .. } = *self;
        let (shape, failed) = (model.weights.shape, |why| place.failed(why));
        let (is_gpu, speed) =
            (place.device != Device::Cpu, place.speed / (6 * shape.weights()) as f64);
        // Besides the weights, their means and their best, each thread holds a gradient and its sum.
        let copies = if is_gpu { 2 } else { 6 + 2 * work.threads };
        budget::require((4 * copies * shape.weights()) as u64, "training this network")?;
        let batch =
            ((speed * time.as_secs_f64() / UPDATES) as usize).max(SAMPLES_A_UNIT * shape.width);
        let most = LARGEST_BATCH[0].min(LARGEST_BATCH[1] / (shape.places * shape.labels));
        let batch = 1usize << batch.min(most).max(CPU_SAMPLES).ilog2();
        let share = batch.min(if is_gpu { GPU_SAMPLES } else { CPU_SAMPLES });
        // A run that resumes must not see the same walks again.
        let before = model.curve.last().copied().unwrap_or_default();
        let seed = Draws::mixed(self.seed ^ before.samples);
        let walker = |k: u64| Mutex::new(Walker::new(game, shape.depth, seed.wrapping_add(k)));
        let walkers = Vec::from_iter((1..=(batch / share) as u64).map(walker));
        // Scoring a state takes about half as long as training on one.
        let exam = Exam::new(game, shape.depth, time.mul_f64(EXAMS) / CHECKPOINTS, 2.0 * speed);

        // A GPU compiles its kernels when it first meets them, which is not counted as training.
        let mut trainer = Trainer::new(&place.backend, &model.weights).map_err(failed)?;
        self.update(&mut trainer, &walkers, share, 0.0).map_err(failed)?;
        let mut least =
            trainer.network().clone().warmed().and_then(|own| exam.loss(&own)).map_err(failed)?;
        work.check()?;
        let (clock, mut updates, mut checkpoint, mut length) =
            (Stopwatch::start(), 0, 1, before.length);
        while checkpoint <= CHECKPOINTS && !time.is_zero() {
            let (done, is_cancelled) = (clock.elapsed().min(time), work.cancel.is_cancelled());
            let [passed, total] = [done, time].map(|own| own.as_millis() as u64);
            work.report(Progress::Learning { done: passed, total, length });
            let due = (done.div_duration_f64(time) * f64::from(CHECKPOINTS)) as u32;
            if is_cancelled || due >= checkpoint {
                let result = exam.sit(trainer.network(), work).map_err(failed)?;
                if result.loss < least {
                    (least, model.weights) = (result.loss, trainer.weights().map_err(failed)?);
                }
                let (seconds, samples) = (
                    before.seconds + done.as_secs_f64(),
                    before.samples.saturating_add(updates * batch as u64),
                );
                // A run that diverges has no finite loss, which JSON could not hold.
                let loss = result.loss.min(1e6);
                model.curve.push(Checkpoint { seconds, samples, loss, ..result });
                heard(&model.curve)?;
                (checkpoint, length) =
                    (if is_cancelled { u32::MAX } else { due + 1 }, result.length.or(length));
                continue;
            }
            updates += 1;
            let rate = (updates as f32 / WARM_UP).min(1.0) * (time - done).div_duration_f32(time);
            self.update(&mut trainer, &walkers, share, rate).map_err(failed)?;
            if updates % AHEAD == 0 {
                trainer.wait().map_err(failed)?;
            }
        }
        Ok(())
    }

    /// Trains on so many samples from each walker.
    fn update(
        &self,
        trainer: &mut Trainer,
        walkers: &[Mutex<Walker<'_>>],
        count: usize,
        rate: f32,
    ) -> Result<(), String> {
        let samples = |k: usize| locked(&walkers[k]).samples(count);
        let gradient = if trainer.network().is_on_gpu() {
            let parts = self.work.map(walkers.len(), samples);
            let states = Vec::from_iter(parts.iter().map(|own| &own.states[..])).concat();
            let steps = parts.iter().flat_map(|own| &own.steps).copied().collect();
            trainer.gradient(&Samples { states, steps })?
        } else {
            let threads = self.work.threads.min(walkers.len());
            let sum = |first: usize| {
                total(
                    (first..walkers.len()).step_by(threads).map(|k| trainer.gradient(&samples(k))),
                )
            };
            total(self.work.map(threads, sum).into_iter())?
        };
        trainer.update(gradient, rate)
    }
}

fn total<T: std::ops::Add<Output = T>>(
    parts: impl Iterator<Item = Result<T, String>>,
) -> Result<T, String> {
    parts.reduce(|sum, own| Ok(sum? + own?)).expect("there is a part")
}
