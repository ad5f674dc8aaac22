//! `search`.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::effort::RankOptions;
use super::options::GoalOptions;
use super::prelude::*;
use super::puzzle::{PuzzleOptions, PuzzleSolved};
use super::solve::{AnySolved, Solved};
use crate::puzzles::{Definition, Goal, PuzzleState};
use crate::sorting::OrderBy;

/// The most algorithms that are held to be ranked.
const MOST_RANKED: usize = 1 << 20;

/// List the algorithms that take a cube to a target
///
/// Gives every shortest algorithm, or with `all` every one up to `max_length`: shortest first, and
/// each once however its commuting turns are ordered or spelled. With `rank=effort` the easiest come
/// first, and `limit` keeps the easiest of all up to `max_length`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct ListSolutions {
    /// A scramble, or a state of 6·N² stickers
    cube: Option<Words>,
    #[serde(flatten)]
    goal: GoalOptions,
    #[serde(flatten)]
    puzzle: PuzzleOptions,
    /// Look no further than this many moves
    max_length: Option<usize>,
    /// Go on after the shortest, up to `max_length` or `limit`
    all: bool,
    /// Stop after this many algorithms
    limit: Option<NonZeroU64>,
    #[serde(flatten)]
    rank: RankOptions,
    /// Fail after this long, such as 10s
    time: Option<Time>,
}

impl Job for ListSolutions {
    type Answer = AnySolved;

    fn run(&self, call: &Call, out: Out<AnySolved>) -> Result<()> {
        let solver = call.solver(self.time)?.with(self.max_length, Solver::max_length);
        let longest = self.max_length.or(self.limit.map(|_| usize::MAX)).filter(|_| self.all);
        if let Some(puzzle) = self.puzzle.read(call, self.goal.moves.as_deref())? {
            let text = call.object("cube").map(Given::text).transpose()?;
            let start = puzzle.state_or_scramble(
                text.or(self.cube.as_ref().map(|words| &words.0[..])).unwrap_or_default(),
            )?;
            let goal = self.goal.of_puzzle(call, &puzzle)?;
            return list_puzzle(
                call,
                &out,
                &solver,
                &puzzle,
                (&start, &goal),
                (longest, self.limit),
            );
        }
        let cube = match (call.object("cube"), &self.cube) {
            (Some(given), _) => call.read_cube(None, given)?,
            (_, Some(Words(text))) => call.read_cube(None, &Given::Text(text.clone()))?,
            _ => refuse!(Usage, "give a scramble or a state"),
        };
        let (solver, target) = self.goal.of(call, &solver, &cube)?;
        let notation = cube.adapt(call.notation());
        let search = |visit: &mut dyn FnMut(Solution) -> ControlFlow<()>| match longest {
            Some(length) => solver.search_within(&cube, &target, length, visit),
            None => solver.search(&cube, &target, visit),
        };
        let Some(hands) = self.rank.read()? else {
            return list(call, self.limit, |visit| {
                search(&mut |found| {
                    visit(
                        found.length(),
                        found.metric(),
                        out.answer(Solved::new(found, notation).into()),
                    )
                })
            });
        };
        let (mut ranked, wanted) =
            (Vec::new(), self.limit.map_or(usize::MAX, |own| own.get() as usize));
        let order = |ranked: &mut Vec<(f32, Solution)>| {
            ranked.order_by(|own| own.0.to_bits());
            ranked.truncate(wanted);
        };
        let searched = list(call, self.limit.filter(|_| longest == Some(usize::MAX)), |visit| {
            search(&mut |found| {
                let (length, metric, alg) = (found.length(), found.metric(), found.alg());
                ranked.push((hands.effort(alg.size(), &Vec::from_iter(alg.moves())), found));
                if ranked.len() > wanted.saturating_mul(2) {
                    order(&mut ranked);
                }
                let full = || {
                    Error::new(
                        ErrorKind::Limit,
                        format!("at most {MOST_RANKED} are ranked: give a `limit`"),
                    )
                };
                visit(length, metric, if ranked.len() > MOST_RANKED { Err(full()) } else { Ok(()) })
            })
        });
        order(&mut ranked);
        for (effort, found) in ranked {
            out.answer(Solved { effort: Some(effort), ..Solved::new(found, notation) }.into())?;
        }
        searched
    }
}

/// Lists the solutions of another puzzle: the shortest, or those up to a length, and up to a limit.
pub(super) fn list_puzzle(
    call: &Call,
    out: &Out<AnySolved>,
    solver: &Solver,
    puzzle: &Definition,
    ends: (&PuzzleState, &Goal),
    (longest, limit): (Option<usize>, Option<NonZeroU64>),
) -> Result<()> {
    list(call, limit, |visit| {
        solver.search_puzzle(puzzle, ends, longest, &mut |found| {
            visit(
                found.length,
                found.metric,
                out.answer(PuzzleSolved::new(puzzle, found, false).into()),
            )
        })
    })
}

/// Hears the length and the metric of each algorithm, and how answering with it went.
type Visit<'a> = &'a mut dyn FnMut(usize, Metric, Result<()>) -> ControlFlow<()>;

/// Runs a search until its limit, and sums up what it found even if it then fails.
pub(super) fn list(
    call: &Call,
    limit: Option<NonZeroU64>,
    search: impl FnOnce(Visit) -> Result<()>,
) -> Result<()> {
    let (started, mut counts) = (Stopwatch::start(), Vec::<(usize, u64)>::new());
    let (mut total, mut unit, mut answered) = (0, None, Ok(()));
    let searched = search(&mut |length, metric, result| {
        match counts.last_mut() {
            Some((last, count)) if *last == length => *count += 1,
            _ => counts.push((length, 1)),
        }
        (total, unit, answered) = (total + 1, Some(metric), result);
        let is_enough = answered.is_err() || limit.is_some_and(|limit| total >= limit.get());
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    answered?;
    if let Some(metric) = unit {
        let counts = counts.iter().map(|(length, count)| format!("{count} of {length}"));
        let (counts, time) = (Vec::from_iter(counts).join(", "), started.elapsed());
        call.sum_up(format!("{total} found: {counts} {metric}; in {time:.2?}"))?;
    }
    searched
}
