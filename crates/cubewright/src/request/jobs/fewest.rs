//! `fmc` and `insert`.

use std::num::NonZeroU64;
use std::time::Duration;

use super::analyse::{moves_of, scramble_of};
use super::prelude::*;
use crate::workbench::fewest::{FewestMoves, FewestStep, Start};
use crate::workbench::insertions::{self, Insertion};

const MOST_OPTIONS: u64 = 10_000;

/// A scramble's face turns, as the cube is held at its end.
fn face_turns(call: &Call, text: Option<&str>) -> Result<Alg> {
    if call.metric.is_some_and(|metric| metric.base() != Metric::Htm) {
        refuse!(Usage, "fewest moves are counted in htm");
    }
    Ok(scramble_of(call, text)?.inverse().tidied(Metric::Htm).inverse())
}

/// Solve in few moves by stages that a person could find, or list the ways through one
///
/// The stages are EO, DR, HTR and the finish. Each may be on the inverse scramble.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct FindFewest {
    /// The scramble, or the state, of a 3x3x3
    scramble: Option<String>,
    /// Go on from these moves. Those in parentheses are on the inverse scramble
    after: Option<String>,
    /// List the shortest ways to the end of this stage: eo, dr, htr or finish
    #[schemars(extend("x-not-with" = ["time"], "x-lists" = true))]
    stage: Option<String>,
    /// How many to list [default: 20]
    #[schemars(extend("x-needs" = "stage"))]
    limit: Option<NonZeroU64>,
    /// Keep shortening for this long [default: 1s]
    time: Option<Time>,
    /// Give a line for each stage, with a // comment
    explain: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Fewest {
    /// The moves on the scramble, and then those on its inverse, undone
    solution: String,
    length: usize,
    metric: Metric,
    seconds: f64,
    stages: Vec<FewestStage>,
    #[serde(skip)]
    text: String,
}

#[derive(Serialize, JsonSchema)]
struct FewestStage {
    name: &'static str,
    /// For EO and DR: FB, UD or RL
    axis: Option<String>,
    moves: String,
    length: usize,
    /// Whether the moves are made on the inverse scramble
    inverse: bool,
}

prints_as!(Fewest, |own| own.text);

impl FewestStage {
    fn new(call: &Call, FewestStep { name, axis, moves, is_inverse }: &FewestStep) -> Self {
        let axis = axis.map(|own| format!("{}{}", own.face(), own.face().opposite()));
        Self {
            name,
            axis,
            moves: call.written(moves),
            length: moves.moves().len(),
            inverse: *is_inverse,
        }
    }

    fn written(&self) -> String {
        if self.inverse { format!("({})", self.moves) } else { self.moves.clone() }
    }

    fn title(&self) -> String {
        self.axis.as_ref().map_or(self.name.into(), |axis| format!("{} on {axis}", self.name))
    }
}

impl FindFewest {
    fn start(&self, call: &Call) -> Result<Start> {
        let (mut sides, mut depth) = ([String::new(), String::new()], 0);
        let lines = self
            .after
            .iter()
            .flat_map(|own| own.lines())
            .map(|line| line.split("//").next().unwrap_or_default());
        for letter in lines.flat_map(|line| line.chars().chain([' '])) {
            match (letter, depth) {
                ('(', 0) | (')', 1) => {
                    (sides[depth], depth) = (sides[depth].clone() + " ", 1 - depth)
                }
                _ => sides[depth].push(letter),
            }
        }
        let [normal, inverse] = sides.map(|text| moves_of(call, "after", &text));
        let sides = [normal?, inverse?];
        if depth > 0 || sides.iter().flat_map(Alg::moves).any(|turn| turn.layers().contains(&1)) {
            refuse!(
                Usage,
                "`after` takes face turns, with those on the inverse scramble in parentheses"
            );
        }
        Ok(Start::new(sides))
    }
}

impl Job for FindFewest {
    type Answer = Fewest;

    fn run(&self, call: &Call, out: Out<Fewest>) -> Result<()> {
        let (scramble, solver, started) = (
            face_turns(call, self.scramble.as_deref())?,
            call.solver(self.time)?,
            Stopwatch::start(),
        );
        let (start, search) = (self.start(call)?, FewestMoves::new(&scramble, &solver.resources)?);
        let found = match (&self.stage, self.limit.map_or(20, NonZeroU64::get)) {
            (_, count) if count > MOST_OPTIONS => {
                refuse!(Limit, "`limit` is at most {MOST_OPTIONS}")
            }
            (Some(step), count) => {
                search.options(&start, FewestMoves::step(step)?, count as usize)?
            }
            (None, _) => vec![
                search.solve(&start, self.time.map_or(Duration::from_secs(1), |time| time.0))?,
            ],
        };
        found.iter().try_for_each(|found| {
            let (moves, stages) = (
                found.alg(),
                Vec::from_iter(found.steps.iter().map(|own| FewestStage::new(call, own))),
            );
            let (solution, length) = (call.written(&moves), moves.moves().len());
            let text = if self.stage.is_some() {
                let [moves, titles] = [FewestStage::written, FewestStage::title]
                    .map(|own| Vec::from_iter(stages.iter().map(own)));
                format!(
                    "{} // {} ({length})",
                    moves.join(" "),
                    if titles.is_empty() { "done already".into() } else { titles.join(", ") }
                )
                .trim_start()
                .into()
            } else if self.explain {
                let line = |own: &FewestStage| {
                    format!("{} // {} ({})\n", own.written(), own.title(), own.length)
                };
                format!(
                    "{}// solution: {solution} ({length})",
                    String::from_iter(stages.iter().map(line))
                )
            } else {
                solution.clone()
            };
            out.answer(Fewest {
                solution,
                length,
                metric: Metric::Htm,
                seconds: started.elapsed().as_secs_f64(),
                stages,
                text,
            })
        })?;
        let length = found.first().map_or(0, |own| own.alg().moves().len());
        call.sum_up(format!("{length} htm, in {:.2?}", started.elapsed()))
    }
}

/// Finish a skeleton, which leaves a few pieces unsolved, with the insertions that add the fewest moves
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Insert {
    /// The scramble, or the state, of a 3x3x3
    scramble: Option<String>,
    /// Moves that solve all but 12 pieces at most
    skeleton: Option<String>,
    /// Search for this long, or until every gap has been tried once [default: 500ms]
    time: Option<Time>,
    /// Show each insertion in its skeleton, as a // comment
    explain: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Inserted {
    solution: String,
    length: usize,
    metric: Metric,
    seconds: f64,
    insertions: Vec<InsertionRecord>,
    #[serde(skip)]
    explanation: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Insertion")]
struct InsertionRecord {
    /// The skeleton, with the insertions before this one
    skeleton: String,
    /// How many of its moves come before
    position: usize,
    moves: String,
    /// How many moves cancel
    cancelled: usize,
}

prints_as!(Inserted, |own| format_args!("{}{}", own.explanation, own.solution));

impl Job for Insert {
    type Answer = Inserted;

    fn run(&self, call: &Call, out: Out<Inserted>) -> Result<()> {
        let (scramble, solver, started) = (
            face_turns(call, self.scramble.as_deref())?,
            call.solver(self.time)?,
            Stopwatch::start(),
        );
        let Some(text) = &self.skeleton else {
            refuse!(Usage, "give the skeleton after its scramble")
        };
        let (skeleton, time) = (
            moves_of(call, "skeleton", text)?,
            self.time.map_or(Duration::from_millis(500), |time| time.0),
        );
        let found = insertions::finish(&scramble, &skeleton, time, &solver.resources)?;
        let written = |moves: &mut dyn Iterator<Item = _>| {
            call.written(&Alg::from_moves(Size::THREE, moves.collect()))
        };
        let (length, mut insertions, mut explanation) =
            (found.moves.len(), Vec::new(), String::new());
        let lengths =
            found.insertions.iter().skip(1).map(|own| own.skeleton.moves().len()).chain([length]);
        for (&Insertion { ref skeleton, position, ref moves }, after) in
            found.insertions.iter().zip(lengths)
        {
            let cancelled = skeleton.moves().len() + moves.moves().len() - after;
            let [head, tail] = [
                written(&mut skeleton.moves().take(position)),
                written(&mut skeleton.moves().skip(position)),
            ];
            if self.explain {
                let (marked, count) = (format!("{head} * {tail}"), moves.moves().len());
                explanation += &format!(
                    "// {}\n// * = {} ({count} - {cancelled})\n",
                    marked.trim(),
                    call.written(moves)
                );
            }
            insertions.push(InsertionRecord {
                skeleton: call.written(skeleton),
                position,
                moves: call.written(moves),
                cancelled,
            });
        }
        let (solution, seconds) =
            (written(&mut found.moves.into_iter()), started.elapsed().as_secs_f64());
        out.answer(Inserted {
            solution,
            length,
            metric: Metric::Htm,
            seconds,
            insertions,
            explanation,
        })?;
        call.sum_up(format!("{length} htm, in {:.2?}", started.elapsed()))
    }
}
