//! Makes the steps of a reduction on the cube, and writes each out as a stage with its sentence.

use super::super::Stage;
use super::super::colours::Colours;
use super::super::held::HeldCube;
use super::super::sentence::filled;
use super::edges::{Ring, label, links};
use super::steps::Step;
use super::{Reduction, centres};
use crate::cube::{Alg, Face, Metric, Move};
use crate::error::Result;
use crate::work::Work;

/// What some steps work towards.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// This colour on the top.
    Centre(Face),
    Wings(Ring),
}

impl Aim {
    /// The pieces that are as they should be, each as the origin of one sticker.
    pub fn met(self, held: &HeldCube) -> Vec<usize> {
        let places: Vec<usize> = match self {
            Self::Centre(colour) => centres::places(held.size(), Face::U)
                .filter(|&k| held.colour(k) == colour)
                .collect(),
            Self::Wings(Ring { size, depth }) => {
                let is_joined = |&[wing, next]: &[usize; 2]| label(held, wing) == label(held, next);
                links(size, depth).into_iter().flatten().filter(is_joined).map(|k| k[0]).collect()
            }
        };
        places.into_iter().map(|place| held.origin(place)).collect()
    }
}

pub(super) struct Lesson<'a> {
    reduction: &'a Reduction,
    colours: &'a Colours,
    metric: Metric,
    stages: Vec<Stage>,
}

impl<'a> Lesson<'a> {
    pub fn new(reduction: &'a Reduction, colours: &'a Colours, metric: Metric) -> Self {
        Self { reduction, colours, metric, stages: Vec::new() }
    }

    /// Makes some steps of one stage of the recipe. `rotations` have been made, and go before them.
    pub fn add(
        &mut self,
        held: &mut HeldCube,
        part: usize,
        aim: Aim,
        mut rotations: &[Move],
        steps: &[Step],
        work: &Work,
    ) -> Result<()> {
        let size = held.size();
        // For each piece that is right, the stage since which it has been, unless it was before.
        let (mut since, mut met) = (vec![None; size.stickers()], aim.met(held));
        let mut is_met = vec![false; size.stickers()];
        for step in steps {
            work.check()?;
            is_met.fill(false);
            for &piece in &met {
                is_met[piece] = true;
            }
            let moves = step.moves(size);
            held.turn(&moves);
            met = aim.met(held);
            let new = Vec::from_iter(met.iter().copied().filter(|&piece| !is_met[piece]));
            for &piece in &new {
                since[piece] = Some(self.stages.len());
            }

            let technique = &self.reduction.techniques[step.technique];
            let algorithm = Alg::from_moves(size, step.algorithm.clone());
            let algorithm = format!("the {}, {algorithm}", technique.name);
            let (pieces, source) =
                (self.in_words(held, aim, &new), step.source.map_or("", Face::word));
            let values = [("algorithms", &algorithm[..]), ("pieces", &pieces), ("source", source)];
            let moves = Alg::from_moves(size, [std::mem::take(&mut rotations), &moves].concat());
            self.stages.push(Stage {
                name: self.reduction.specs[part].name.clone(),
                part,
                length: moves.length(self.metric),
                moves,
                case: Some(technique.name.clone()),
                about: filled(&technique.about, &values),
                pieces: Vec::new(),
                stickers: Vec::new(),
            });
        }
        // A stage solves the pieces that no later one takes out again.
        for piece in met {
            if let Some(stage) = since[piece] {
                let stickers = Self::stickers(held, piece);
                let name = self.name(held, &stickers);
                self.stages[stage].pieces.push(name);
                self.stages[stage].stickers.extend(stickers);
            }
        }
        Ok(())
    }

    /// The stages, numbered where one of the recipe has several.
    pub fn finish(mut self) -> Vec<Stage> {
        for part in 0..self.reduction.specs.len() {
            let own = Vec::from_iter(self.stages.iter_mut().filter(|stage| stage.part == part));
            if own.len() > 1 {
                for (number, stage) in (1..).zip(own) {
                    stage.name += &format!(" {number}");
                }
            }
        }
        self.stages
    }

    /// The stickers of a piece, in an order of colours that gives an edge's two wings one name.
    fn stickers(held: &HeldCube, piece: usize) -> Vec<usize> {
        let mut stickers = Vec::from_iter(held.piece(piece));
        if !stickers.is_sorted_by_key(|&origin| held.colour_of(origin).axis()) {
            stickers.reverse();
        }
        stickers
    }

    fn name(&self, held: &HeldCube, stickers: &[usize]) -> String {
        self.colours.piece(&mut stickers.iter().map(|&origin| held.colour_of(origin)))
    }

    /// Such as `2 white pieces`, or `the white-red edge and the yellow-blue edge`.
    fn in_words(&self, held: &HeldCube, aim: Aim, pieces: &[usize]) -> String {
        if let Aim::Centre(colour) = aim {
            let (count, colour) = (pieces.len(), &self.colours.names[colour as usize]);
            return format!("{count} {colour} piece{}", if count == 1 { "" } else { "s" });
        }
        let mut edges = Vec::new();
        for &piece in pieces {
            let edge = format!("the {} edge", self.name(held, &Self::stickers(held, piece)));
            edges.extend((!edges.contains(&edge)).then_some(edge));
        }
        edges.join(" and ")
    }
}
