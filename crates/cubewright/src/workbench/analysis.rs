//! Finds the method and the stages of a person's solve.
//!
//! Each method's goals are looked for in order, in all 24 holdings. The reading that explains most is
//! taken: the one by which the most of the cube was solved for the longest.

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

use super::alg;
use super::sets::{CaseSet, rotation};
use crate::cube::{
    Alg, Axis, Face, Metric, Move, MoveSet, PLACES, Size, State, Symmetry, Target, Zone,
};
use crate::error::Result;
use crate::methods::{PIECES, StageGoal, Stickers};
use crate::notation::moves_centres;
use crate::solve::Solver;

/// A solve whose first stage takes more than this share of its moves, and more than so many, has no method.
const LATEST_START: (f64, usize) = (0.6, 12);

#[derive(Deserialize)]
struct Scheme {
    name: String,
    #[serde(default)]
    is_loose: bool,
    stages: Vec<StageEntry>,
    #[serde(skip)]
    steps: Vec<Step>,
}

#[derive(Clone, Deserialize)]
struct StageEntry {
    name: String,
    goals: Vec<String>,
    modulo: Option<String>,
    #[serde(default)]
    owed: String,
    set: Option<String>,
}

/// A stage, or one of its several goals.
struct Step {
    entry: StageEntry,
    /// Which of those it is, from 1, or 0 if there is just one.
    number: usize,
    /// The ways to have done it: all the pieces that are then solved, as text and as a goal.
    goals: Vec<(String, StageGoal)>,
    /// How much of the cube is then solved, in bits.
    bits: f64,
    /// No turn, and then each that the goal may still need.
    turns: Vec<(Option<Move>, Stickers)>,
}

static SCHEMES: LazyLock<Vec<Scheme>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        method: Vec<Scheme>,
    }
    let mut file: File =
        toml::from_str(include_str!("schemes.toml")).expect("the methods are valid");
    for Scheme { stages, steps, .. } in &mut file.method {
        let mut before = String::new();
        for entry in stages.iter() {
            let count = entry.goals.len();
            let goal = |chosen: u32| {
                let own = entry.goals.iter().zip(0..).filter(|own| chosen >> own.1 & 1 == 1);
                let text = own.fold(before.clone(), |all, own| format!("{all} {}", own.0));
                let goal = StageGoal::parse(&text).expect("the goals are valid");
                (text, goal)
            };
            let layers = format!("{} {}", entry.owed, entry.modulo.as_deref().unwrap_or(""));
            let layers = Alg::parse(&layers, Size::THREE).expect("the moves are valid");
            let turns = layers.moves().flat_map(|own| [1, 2, 3].map(|k| Some(own.by(k))));
            let turns = Vec::from_iter(
                [None].into_iter().chain(turns).map(|own| (own, Stickers::of_moves(own))),
            );
            for done in 1..=count {
                let subsets = (0..1u32 << count).filter(|own| own.count_ones() as usize == done);
                let goals = Vec::from_iter(subsets.map(goal));
                let places = PIECES.pieces().map(|piece| goals[0].1.allowed[piece[0]].count_ones());
                let bits = places.map(|count| (PLACES as f64 / f64::from(count)).log2()).sum();
                steps.push(Step {
                    entry: entry.clone(),
                    number: if count > 1 { done } else { 0 },
                    goals,
                    bits,
                    turns: turns.clone(),
                });
            }
            before = format!("{before} {}", entry.goals.join(" "));
        }
    }
    file.method
});

/// The cube after some of the moves.
struct Moment {
    /// With its centres at home.
    cube: Stickers,
    /// The rotation from how it is held to that.
    to_centres: Symmetry,
}

/// Where a reading finds a step done.
#[derive(Clone, Copy)]
struct Milestone {
    moves: usize,
    goal: usize,
    /// The turn that the goal still needs, which the solver left for later.
    owed: Option<Move>,
    /// How far the middle slice is out, as a rotation.
    slide: Symmetry,
}

/// A method in one holding.
struct Reading {
    scheme: &'static Scheme,
    holding: Symmetry,
    milestones: Vec<Milestone>,
}

/// A part of a solve.
pub(crate) struct FoundStage {
    pub name: String,
    pub moves: Alg,
    pub case: Option<String>,
    /// The position of its first move, and the rotation from how the cube is then held to how its goal has it.
    start: (usize, Symmetry),
    target: Option<Target>,
}

pub(crate) struct Analysis {
    pub method: Option<&'static str>,
    pub stages: Vec<FoundStage>,
    pub is_solved: bool,
    /// The scramble and the solve as one, in the colours of the reading, and where the solve starts.
    all: Vec<Move>,
    offset: usize,
}

impl Reading {
    fn new(scheme: &'static Scheme, holding: Symmetry, moments: &[Moment], all: &[Move]) -> Self {
        let slides = Vec::from_iter(
            (0..if scheme.is_loose { 4 } else { 1 }).map(|k| Symmetry::rotation(Axis::X, k)),
        );
        let seen = rotation(holding);
        let (effects, mut milestones) =
            (Vec::from_iter(slides.iter().map(|&own| rotation(own))), Vec::new());
        let mut moves = 0;
        for step in &scheme.steps {
            let met = |moves: usize| {
                let cube = moments[moves].cube.rotated(seen);
                slides.iter().zip(&effects).find_map(|(&slide, effect)| {
                    step.turns.iter().find_map(|(turn, turning)| {
                        let cube = cube.then(effect).then(turning);
                        let goal = step.goals.iter().position(|own| own.1.is_met(&cube))?;
                        let owed = turn.filter(|_| step.entry.modulo.is_none());
                        Some(Milestone { moves, goal, owed, slide })
                    })
                })
            };
            let Some(first) = (moves..moments.len()).find_map(met) else { break };
            // A turn that is owed belongs to the stage if it is made before the pieces part again.
            let mut staying = (first.moves..moments.len()).map_while(met);
            let mut milestone = staying.find(|own| own.owed.is_none()).unwrap_or(first);
            // So does a rotation that sets the cube upright again.
            let is_upright =
                |moves: usize| moments[moves].to_centres.then(holding).map_face(Face::U) == Face::U;
            let end = milestone.moves;
            if all.get(end).is_some_and(|next| next.width() == 3)
                && !is_upright(end)
                && is_upright(end + 1)
            {
                milestone.moves += 1;
            }
            moves = milestone.moves;
            milestones.push(milestone);
        }
        Self { scheme, holding, milestones }
    }

    /// The sum over the moves of how much was solved, in bits.
    fn score(&self, count: usize) -> f64 {
        let ends = self.milestones.iter().skip(1).map(|own| own.moves).chain([count + 1]);
        let spans = self.milestones.iter().zip(ends).map(|(own, end)| (end - own.moves) as f64);
        spans.zip(&self.scheme.steps).map(|(span, step)| span * step.bits).sum()
    }

    fn cube(&self, moment: &Moment, slide: Symmetry) -> Stickers {
        moment.cube.rotated(rotation(self.holding)).then(rotation(slide))
    }

    fn stages(&self, moments: &[Moment], moves: &[Move]) -> Result<Vec<FoundStage>> {
        let (mut stages, mut last) = (Vec::<FoundStage>::new(), None::<Milestone>);
        let mut starts = Vec::new();
        for (step, &end) in self.scheme.steps.iter().zip(&self.milestones) {
            let (first, slide) =
                last.replace(end).map_or((0, end.slide), |own| (own.moves, own.slide));
            let [before, after] =
                [self.cube(&moments[first], slide), self.cube(&moments[end.moves], end.slide)];
            let (StageEntry { name, modulo, set, .. }, text) =
                (&step.entry, &step.goals[end.goal].0);
            let name =
                if step.number > 0 { format!("{name} {}", step.number) } else { name.clone() };
            let modulo =
                modulo.as_ref().map(|moves| MoveSet::parse(moves, Size::THREE)).transpose()?;
            let owed =
                end.owed.map(|turn| MoveSet::generated(Size::THREE, [turn.by(1)].into_iter()));
            let modulo = modulo.or(owed);
            let zone = Zone { modulo, ..Zone::parse(text, Size::THREE)? };
            let target = Some(if text.ends_with(" all") { Target::solved() } else { zone.into() });
            let set = set.as_deref().map(CaseSet::named).transpose()?;
            let case = set.as_ref().and_then(|set| case(set, &before, &after));
            let is_adjustment = name == "PLL" && case.is_none();
            let own = alg(moves[first..end.moves].iter().copied());
            match (stages.last_mut(), starts.last()) {
                // The last layer took one look.
                (Some(stage), Some(start)) if is_adjustment => {
                    stage.moves = stage.moves.then(&own)?;
                    if let Some(case) = self::case(&*CaseSet::named("zbll")?, start, &after) {
                        (stage.name, stage.case) = ("ZBLL".into(), Some(case));
                    }
                    stage.target = target;
                }
                (Some(stage), _) if own.is_empty() && step.number > 0 => {
                    (stage.name, stage.target) = (format!("{} + {name}", stage.name), target);
                }
                _ if own.is_empty() => {}
                _ => {
                    let start = (first, moments[first].to_centres.then(self.holding).then(slide));
                    let name = if is_adjustment { "AUF".into() } else { name };
                    stages.push(FoundStage { name, moves: own, case, start, target });
                    starts.push(before);
                }
            }
        }
        Ok(stages)
    }
}

/// The case of a set that was solved between two cubes, in whichever slot.
fn case(set: &CaseSet, before: &Stickers, after: &Stickers) -> Option<String> {
    let sides = (0..4).map(Stickers::y).filter(|side| set.is_solved(&after.rotated(side)));
    let (case, _) = sides.into_iter().find_map(|side| set.case_of(&before.rotated(side)))?;
    Some(set.cases[case].name.clone())
}

impl Analysis {
    pub fn new(scramble: &Alg, solve: &Alg) -> Result<Self> {
        let (moves, none) = (Vec::from_iter(solve.moves()), Symmetry::IDENTITY);
        let of_centres = |moves: &mut dyn Iterator<Item = Move>| {
            Symmetry::of_moves(moves.filter(|&turn| moves_centres(Size::THREE, turn)))
        };
        let (mut cube, mut held) =
            (Stickers::of_moves(scramble.moves()), of_centres(&mut scramble.moves()));
        let mut moments = Vec::new();
        for turn in [None].into_iter().chain(moves.iter().copied().map(Some)) {
            (cube, held) = (
                cube.then(&Stickers::of_moves(turn)),
                held.then(of_centres(&mut turn.into_iter())),
            );
            moments.push(Moment {
                cube: cube.then(rotation(held.inverse())),
                to_centres: held.inverse(),
            });
        }
        let readings = SCHEMES
            .iter()
            .flat_map(|scheme| Symmetry::rotations().map(move |holding| (scheme, holding)));
        let readings =
            readings.map(|(scheme, holding)| Reading::new(scheme, holding, &moments, &moves));
        // Of equal scores, this takes the first.
        let best = readings.min_by(|a, b| b.score(moves.len()).total_cmp(&a.score(moves.len())));
        let latest = LATEST_START.1.max((LATEST_START.0 * moves.len() as f64) as usize);
        let is_solved = moments[moves.len()].cube == Stickers::SOLVED;
        let best = best.filter(|own| {
            own.milestones.first().is_some_and(|first| first.moves <= latest || !is_solved)
        });

        let mut stages =
            best.as_ref().map_or(Ok(Vec::new()), |own| own.stages(&moments, &moves))?;
        let done: usize = stages.iter().map(|stage| stage.moves.moves().len()).sum();
        let rest = alg(moves[done..].iter().copied());
        match stages.last_mut() {
            _ if rest.is_empty() => {}
            Some(stage) if is_solved => stage.moves = stage.moves.then(&rest)?,
            _ => {
                let (name, target) = if is_solved {
                    ("solve", Some(Target::solved()))
                } else {
                    ("unfinished", None)
                };
                stages.push(FoundStage {
                    name: name.into(),
                    moves: rest,
                    case: None,
                    start: (done, none),
                    target,
                });
            }
        }
        let colours = best.as_ref().map_or(none, |own| own.holding.inverse()).moves(Size::THREE);
        let all = Vec::from_iter(colours.into_iter().chain(scramble.moves()).chain(solve.moves()));
        let (method, offset) = (best.map(|own| own.scheme.name.as_str()), all.len() - moves.len());
        Ok(Self { method, stages, is_solved, all, offset })
    }

    /// The shortest moves that are found in some time to do what a stage did, from how the cube was then held.
    pub fn shortest(
        &self,
        stage: &FoundStage,
        solver: &Solver,
        metric: Metric,
        time: Duration,
    ) -> Option<Alg> {
        let (first, view) = stage.start;
        let before = self.all[..self.offset + first].iter().copied().chain(view.moves(Size::THREE));
        let (cube, solver) =
            (State::from_scramble(&alg(before)), solver.clone().metric(metric).time(time));
        let found = solver.solve_to(&cube.into(), stage.target.as_ref()?).ok();
        let found = found.map(|own| own.alg.transformed(view.inverse()));
        Some(
            found
                .filter(|own| own.length(metric) < stage.moves.length(metric))
                .unwrap_or_else(|| stage.moves.clone()),
        )
    }
}
