//! `analyse`, and the scramble that it shares with the other jobs for cubers.

use std::time::Duration;

use super::prelude::*;
use crate::request::keys::in_key;
use crate::workbench::analysis::Analysis;
use crate::workbench::slips::{self, Slip};

const MOST_MOVES: usize = 2000;
const MOST_BYTES: usize = 1 << 20;
/// How long a shorter way through each stage is looked for, if no time is given.
const STAGE_TIME: Duration = Duration::from_millis(300);

fn admitted<'t>(key: &str, text: &'t str) -> Result<&'t str> {
    if text.len() > MOST_BYTES {
        refuse!(Limit, "the {key} is over the limit of {MOST_BYTES} bytes");
    }
    Ok(text)
}

/// The moves of a 3×3×3's scramble, or for a state, some that make it.
pub(super) fn scramble_of(call: &Call, text: Option<&str>) -> Result<Alg> {
    let Some(text) = text else { refuse!(Usage, "give a scramble") };
    let cube = call.reader().cube(admitted("scramble", text)?)?;
    call.note(None, cube.notices())?;
    match (cube.state().size(), cube.scramble()) {
        (Size::THREE, Some(moves)) if moves.moves().len() > MOST_MOVES => {
            refuse!(Limit, "the scramble is over the limit of {MOST_MOVES} moves")
        }
        (Size::THREE, Some(moves)) => Ok(moves.clone()),
        (Size::THREE, None) => {
            Ok(call.solver(None)?.metric(Metric::Htm).solve(&cube)?.alg.inverse())
        }
        (size, _) => refuse!(Usage, "this is for the 3x3x3, not a {size}"),
    }
}

/// The moves of a key, after any notes on how they were read.
pub(super) fn moves_of(call: &Call, key: &str, text: &str) -> Result<Alg> {
    let reading = call.reader().size(Size::THREE).algs(admitted(key, text)?);
    let reading = reading.map_err(|error| in_key(key, error))?;
    call.note(None, reading.notices())?;
    let moves = reading.into_alg()?;
    if moves.moves().len() > MOST_MOVES {
        refuse!(Limit, "the {key} is over the limit of {MOST_MOVES} moves");
    }
    Ok(moves)
}

/// Name the method, the stages and the cases of a solve, and show a shorter way through each stage
///
/// The solve may be a reconstruction with comments, or a smart cube's record. One that fails gets its
/// likely slip.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Analyse {
    /// The scramble, or the state, of a 3x3x3
    scramble: Option<String>,
    /// The moves that were made
    solution: Option<String>,
    /// Look this long for a shorter way through each stage [default: 300ms]
    time: Option<Time>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Analysis")]
pub(crate) struct Analysed {
    solved: bool,
    length: usize,
    metric: Metric,
    /// cfop, zz, roux or beginner, if it is any
    method: Option<&'static str>,
    stages: Vec<AnalysedStage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slip: Option<SlipRecord>,
}

#[derive(Serialize, JsonSchema)]
struct AnalysedStage {
    name: String,
    moves: String,
    length: usize,
    case: Option<String>,
    /// The shortest moves found that reach the same goal, from how the cube was held at its start
    shortest: Option<String>,
    shortest_length: Option<usize>,
}

/// The smallest change that makes the solve work.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Slip")]
struct SlipRecord {
    /// scramble or solution
    within: &'static str,
    /// How many of its moves come before
    position: usize,
    made: String,
    meant: String,
    about: String,
}

impl Record for Analysed {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        for AnalysedStage { name, moves, length, case, shortest, shortest_length } in &self.stages {
            let case = case.as_ref().map(|case| format!(", {case}")).unwrap_or_default();
            write!(f, "{moves} // {name}{case} ({length})")?;
            match shortest.as_ref().zip(*shortest_length) {
                Some((moves, fewer)) if fewer < *length => {
                    writeln!(f, "; shorter: {moves} ({fewer})")?
                }
                _ => writeln!(f)?,
            }
        }
        write!(
            f,
            "// {}: {} {}",
            self.method.unwrap_or("no known method"),
            self.length,
            self.metric
        )?;
        match (&self.slip, self.solved) {
            (Some(slip), _) => write!(f, "; not solved: {}", slip.about),
            (_, false) => write!(f, "; not solved, and no slip of one or two moves explains it"),
            _ => Ok(()),
        }
    }
}

/// Text without the times that smart cubes put after their moves, as in `R@120`.
fn untimed(text: &str) -> String {
    let mut parts = text.split('@');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| {
        match part.trim_start_matches(|own: char| own.is_ascii_digit() || own == '.') {
            rest if rest.len() < part.len() => {
                all + &" ".repeat(1 + part.len() - rest.len()) + rest
            }
            _ => all + "@" + part,
        }
    })
}

fn slip(call: &Call, scramble: &Alg, solve: &Alg) -> Option<SlipRecord> {
    let Slip { position, made, meant } =
        slips::find(&Vec::from_iter(scramble.moves().chain(solve.moves())))?;
    let (within, position) = position
        .checked_sub(scramble.moves().len())
        .map_or(("scramble", position), |own| ("solution", own));
    let (made, meant, number) = (call.written(&made), call.written(&meant), position + 1);
    let about = match (&*made, &*meant) {
        ("", _) => format!("{meant} is missing after move {position} of the {within}"),
        (_, "") => format!("{made}, at move {number} of the {within}, should not be there"),
        _ => format!("{made}, at move {number} of the {within}, should be {meant}"),
    };
    Some(SlipRecord { within, position, made, meant, about })
}

impl Job for Analyse {
    type Answer = Analysed;

    fn run(&self, call: &Call, out: Out<Analysed>) -> Result<()> {
        let scramble = scramble_of(call, self.scramble.as_deref())?;
        let Some(text) = &self.solution else {
            refuse!(Usage, "give the solve after its scramble")
        };
        let (solve, metric) =
            (moves_of(call, "solution", &untimed(text))?, call.metric.unwrap_or(Metric::Htm));
        let (analysis, solver) = (Analysis::new(&scramble, &solve)?, call.solver(self.time)?);
        let (work, time) =
            (solver.resources.work.clone(), self.time.map_or(STAGE_TIME, |time| time.0));
        let mut solver = solver.threads_per_cube(1);
        solver.resources.work.listener = work.without_lengths();
        let stages = work.map(analysis.stages.len(), |number| {
            let stage = &analysis.stages[number];
            let shortest = analysis.shortest(stage, &solver, metric, time);
            AnalysedStage {
                name: stage.name.clone(),
                moves: call.written(&stage.moves),
                length: stage.moves.length(metric),
                case: stage.case.clone(),
                shortest: shortest.as_ref().map(|own| call.written(own)),
                shortest_length: shortest.map(|own| own.length(metric)),
            }
        });
        let (solved, method) = (analysis.is_solved, analysis.method);
        let slip = if solved { None } else { slip(call, &scramble, &solve) };
        out.answer(Analysed { solved, length: solve.length(metric), metric, method, stages, slip })
    }
}
