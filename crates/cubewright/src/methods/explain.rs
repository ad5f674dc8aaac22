//! Writes out a solve as a person does it: with rotations, and a sentence for each stage.

use super::Stage;
use super::beam::{StagedSolve, StepSolution};
use super::colours::Colours;
use super::graph::StageGraph;
use super::held::HeldCube;
use super::holding::Holding;
use super::layers::{after_y, from_four, model, on_four, y_move};
use super::recipe::StageSpec;
use super::sentence::{Act, filled, in_turn};
use super::start::Start;
use super::stickers::{CENTRES, PIECES, Stickers};
use crate::cube::{Alg, Face, Metric, Move, Size, push_merged};
use crate::error::{Error, Result};

/// Moves of a 4×4×4 held still, each with the view in which it is to be written.
#[derive(Default)]
struct Script {
    moves: Vec<Move>,
    views: Vec<u8>,
}

impl Script {
    /// Adds a move. Unless it must stand as it is, it cancels even across a rotation.
    fn push(&mut self, turn: Move, view: u8, is_verbatim: bool) {
        if is_verbatim {
            self.moves.push(turn)
        } else {
            push_merged(&mut self.moves, turn)
        }
        self.views.resize(self.moves.len(), view);
    }

    /// The moves with their rotations, from a view, or from the cube before it is taken in hand.
    fn spelled(&self, size: Size, holding: &Holding, mut view: Option<u8>) -> Alg {
        let mut moves = Vec::with_capacity(self.moves.len() + 8);
        for (&turn, &next) in self.moves.iter().zip(&self.views) {
            match view.replace(next) {
                Some(view) => moves.extend(y_move(model(4), next + 4 - view)),
                None => moves.extend(on_four(&holding.turned(next).moves)),
            }
            moves.push(after_y(model(4), turn, next));
        }
        Alg::from_moves(size, moves.into_iter().filter_map(|turn| from_four(turn, size)).collect())
    }
}

pub(super) struct Explainer<'a> {
    pub graph: &'a StageGraph,
    pub metric: Metric,
    pub held: &'a HeldCube<'a>,
    pub colours: &'a Colours,
    pub start: &'a Start,
    /// How many stages of the method come before the graph's.
    pub parts: usize,
}

impl Explainer<'_> {
    /// The whole solution, and its stages, each checked to end at its goal.
    pub fn explain(&self, solve: &StagedSolve) -> Result<(Alg, Vec<Stage>)> {
        let (size, holding) = (self.held.size(), self.start.holding);
        let (mut whole, mut stages) = (Script::default(), Vec::new());
        let (mut view, mut written_view, mut cube) = (None, None, self.start.held());
        for (part, step) in solve.steps.iter().enumerate() {
            let subgoal = &self.graph.subgoals[step.subgoal];
            let spec = &self.graph.specs[subgoal.spec];
            let (mut script, mut acts, mut now) = (Script::default(), Vec::new(), cube);
            let (views, _) = step.path.views(&spec.macros, step.side, view);
            for (&number, next) in step.path.iter().zip(views) {
                let (action, side) = (&spec.macros[usize::from(number)], usize::from(step.side));
                for &turn in &action.moves[side] {
                    script.push(turn, next, spec.is_verbatim);
                    whole.push(turn, next, false);
                }
                acts.push(Act {
                    algorithm: action.algorithm.map(|number| &spec.algorithms[number]),
                    rotates: view.replace(next).is_some_and(|view| view != next),
                    is_detour: spec.slots.is_some() && action.effects[0].keeps(subgoal.focus),
                    seen: Stickers::y(4 - step.side).then(&now).then(Stickers::y(next)),
                });
                now = now.then(&action.effects[side]);
            }
            let effect = Stickers::of_reduced(&script.moves).ok_or_else(Error::failed_replay)?;
            cube = cube.then(&effect);
            if !subgoal.is_done(&cube.rotated(Stickers::y(step.side))) {
                return Err(Error::failed_replay());
            }
            if let Some(&last) = script.views.last() {
                let moves = script.spelled(size, holding, written_view.replace(last));
                stages.push(self.stage(part, step, moves, &acts));
            }
        }
        Ok((whole.spelled(size, holding, None), stages))
    }

    fn stage(&self, part: usize, step: &StepSolution, moves: Alg, acts: &[Act]) -> Stage {
        let subgoal = &self.graph.subgoals[step.subgoal];
        let spec = &self.graph.specs[subgoal.spec];
        // From the stickers as the stage sees them to those of the cube before it was taken in hand.
        let back = self.start.holding.turned(step.side).effect.inverse();
        let colour = |sticker: usize| self.start.colours.map_face(face_of(back.place(sticker)));
        let own =
            Vec::from_iter(PIECES.pieces().filter(|piece| subgoal.focus >> piece[0] & 1 == 1));
        let named = |piece: &&[usize]| self.colours.piece(&mut piece.iter().map(|&k| colour(k)));
        let pieces: Vec<String> = own.iter().map(named).collect();
        let places = own.iter().copied().flatten().map(|&k| self.start.cube.place(back.place(k)));
        let stickers = places.flat_map(|place| self.held.block(place)).collect();

        let centres = CENTRES.map(|centre| &self.colours.names[colour(centre) as usize][..]);
        let about = self.sentence(spec, acts, &own, &pieces, centres);
        let used = acts.iter().filter(|act| !act.is_detour).filter_map(|act| act.algorithm);
        let used = Vec::from_iter(used.map(|algorithm| &algorithm.name[..]));
        let case = (spec.has_cases && !used.is_empty()).then(|| used.join(", "));
        let (name, length) = (self.graph.names[part].clone(), moves.length(self.metric));
        Stage { name, part: self.parts + part, length, moves, case, about, pieces, stickers }
    }

    /// The stage's `about`, filled in with what was done to these pieces.
    fn sentence(
        &self,
        spec: &StageSpec,
        acts: &[Act],
        pieces: &[&[usize]],
        names: &[String],
        centres: [&str; 6],
    ) -> String {
        let is_main = |act: &Act| act.algorithm.is_some() && !act.is_detour;
        let first = acts.iter().position(is_main).unwrap_or(0);
        let lifted = acts[..first].iter().rposition(|act| act.algorithm.is_some());
        let (detours, rest) = acts.split_at(lifted.map_or(0, |last| last + 1));
        let algorithms = in_turn(&acts[first..], false, self.held.size());
        let steps = in_turn(rest, true, self.held.size());

        let stickers = pieces.first().into_iter().copied().flatten();
        let faces = Vec::from_iter(stickers.map(|&k| face_of(acts[first].seen.place(k))));
        let order = [Face::U, Face::D, Face::F, Face::B, Face::L, Face::R].into_iter();
        let place =
            Vec::from_iter(order.filter(|face| faces.contains(face)).map(Face::word)).join(" ");

        let kind = |piece: &[usize]| if piece.len() == 3 { "corner" } else { "edge" };
        let named = names.iter().zip(pieces).map(|(name, own)| format!("the {name} {}", kind(own)));
        let named = Vec::from_iter(named).join(" and ");
        let [top, right, _, bottom, left, _] = centres;
        let about = filled(
            &spec.about,
            &[
                ("top", top),
                ("bottom", bottom),
                ("left", left),
                ("right", right),
                ("pieces", &named),
                ("place", &place),
                ("algorithms", &algorithms),
                ("steps", &steps),
            ],
        );
        let Some(initial) = about.chars().next().filter(|_| !detours.is_empty()) else {
            return about;
        };
        let setups = detours.iter().take_while(|act| act.algorithm.is_none()).count();
        let how = match spec.is_verbatim {
            true => format!(" with {}", in_turn(&detours[setups..], false, self.held.size())),
            false => String::new(),
        };
        let (rest, initial) = (&about[initial.len_utf8()..], initial.to_lowercase());
        format!("Lift a piece out of another slot{how}, then {initial}{rest}")
    }
}

fn face_of(sticker: usize) -> Face {
    Face::ALL[sticker / Size::THREE.area()]
}
