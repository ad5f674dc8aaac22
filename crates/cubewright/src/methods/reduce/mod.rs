//! Reduces a big cube to a 3×3×3 as a person does: a centre at a time, and then the edges, from
//! their middles outwards.
//!
//! A stage of the `recipe` is done in `steps`, each of which is some setup turns and one algorithm.
//! `centres` and `edges` list the steps that gain, and `lesson` writes each out as a stage.

mod centres;
mod edges;
mod lesson;
mod recipe;
mod steps;

use self::centres::{CentreTask, Exchange};
use self::edges::{EdgeTask, Ring};
use self::lesson::{Aim, Lesson};
pub(super) use self::recipe::{ReduceEntry, Reduction, TechniqueEntry};
use self::steps::steps;
use super::Stage;
use super::colours::Colours;
use super::held::HeldCube;
use crate::cube::{Axis, Face, Metric, Size, Sticker, Symmetry};
use crate::error::{Result, refuse};
use crate::work::Work;

/// The largest cube that is reduced. It takes seconds, and the time grows as N⁴.
pub(super) const LARGEST: usize = 64;
/// The width of a beam times the area of a face, for each unit of the method's breadth.
const WIDTH_BY_AREA: usize = 256;

/// The colour that belongs on each face of a big cube. An even cube has no true centres, so it gets
/// the colours that leave the least to do, first of all for the colour to start on.
pub(super) fn face_colours(held: &HeldCube, first: Option<Face>) -> Symmetry {
    let (size, faces) = (held.size(), [Face::U, Face::R]);
    let [Some(top), Some(right)] = faces.map(|face| Sticker::centre(size, face)) else {
        let left = |&colours: &Symmetry| {
            let missing = Face::ALL.map(|face| centres::missing(held, face, colours));
            let first = first.map_or(Face::D, |colour| colours.inverse().map_face(colour));
            let unfinished = missing.iter().filter(|&&count| count > 0).count();
            (unfinished, missing[first as usize], missing.iter().sum::<usize>())
        };
        return Symmetry::rotations().min_by_key(left).expect("there are rotations");
    };
    Symmetry::taking(faces, [top, right].map(|centre| held.colour(centre.index(size))))
}

/// One reduction of one cube.
pub(super) struct Reducer<'a> {
    pub reduction: &'a Reduction,
    pub method: &'a str,
    pub colours: &'a Colours,
    pub metric: Metric,
    /// The width of the method's beam on the 3×3×3.
    pub breadth: usize,
    pub work: &'a Work,
}

impl Reducer<'_> {
    /// Reduces the cube, and gives a stage for each step. The recipe's D is the colour `first`.
    pub fn reduce(&self, held: &mut HeldCube, first: Face) -> Result<Vec<Stage>> {
        let (size, Reduction { specs, techniques }) = (held.size(), self.reduction);
        let mut lesson = Lesson::new(self.reduction, self.colours, self.metric);
        let mut exchanges = Vec::new();
        for (number, own) in techniques.iter().enumerate() {
            let forms = &own.centre_forms;
            exchanges.push(Exchange::all(number, forms, size, self.metric, self.work)?);
        }
        let mut colours = face_colours(held, Some(first));
        let recipe_colours = Symmetry::rotations().find(|own| own.map_face(Face::D) == first);
        let recipe_colours = recipe_colours.expect("each colour can go down");
        for (number, spec) in specs.iter().enumerate() {
            let Some(colour) = spec.centre.map(|face| recipe_colours.map_face(face)) else { break };
            let face = colours.inverse().map_face(colour);
            if centres::missing(held, face, colours) == 0 {
                continue;
            }
            let lift = Symmetry::rotations().filter(|own| own.map_face(face) == Face::U);
            let lift = lift.map(|own| own.moves(size)).min_by_key(Vec::len).unwrap_or_default();
            held.turn(&lift);
            colours = Symmetry::of_moves(lift.iter().copied()).inverse().then(colours);
            let exchanges = spec.techniques.iter().flat_map(|&own| &exchanges[own]).collect();
            let (task, labels) =
                (CentreTask { size, exchanges }, CentreTask::labels(held, colours));
            let steps = steps(&task, labels, self.width(size), self.work)?;
            for step in &steps {
                colours = Symmetry::rotation(Axis::Y, step.view).inverse().then(colours);
            }
            lesson.add(held, number, Aim::Centre(colour), &lift, &steps, self.work)?;
            self.require(centres::missing(held, Face::U, colours) == 0, number)?;
        }
        for ring in (1..size.get() / 2).rev().map(|depth| Ring { size, depth }) {
            for (number, spec) in specs.iter().enumerate().filter(|own| own.1.centre.is_none()) {
                let mut task = EdgeTask::new(ring.model());
                for &own in &spec.techniques {
                    let (forms, pairings) = techniques[own].pairings(ring.model());
                    task.add(own, forms, pairings);
                }
                let steps = steps(&task, ring.labels(held), self.width(size), self.work)?;
                let steps = Vec::from_iter(steps.into_iter().map(|step| ring.stretched(step)));
                lesson.add(held, number, Aim::Wings(ring), &[], &steps, self.work)?;
            }
            self.require(Aim::Wings(ring).met(held).len() == 24, specs.len() - 1)?;
        }
        Ok(lesson.finish())
    }

    /// A bigger cube has more steps and each takes longer, so its beam is narrower.
    fn width(&self, size: Size) -> usize {
        (self.breadth * WIDTH_BY_AREA / size.area()).max(1)
    }

    fn require(&self, is_met: bool, spec: usize) -> Result<()> {
        if !is_met {
            let (method, stage) = (self.method, &self.reduction.specs[spec].name);
            refuse!(NotFound, "the {method} method found no way through its stage {stage:?}");
        }
        Ok(())
    }
}
