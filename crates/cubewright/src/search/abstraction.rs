//! What a pruning table follows of a problem, and the choice of that for a heuristic.
//!
//! A table's distances grow with the logarithm of its size, nearly whichever pieces it has. What
//! counts is that the tables differ, so each takes up the pieces where the one before stopped.

use super::Problem;
use super::orbit_coordinate::{Followed, arrangements};
use crate::sorting::OrderBy;

/// The most pruning tables in one heuristic.
pub(super) const MOST_TABLES: usize = 4;
/// No more orbits than this, nor more classes of each, are considered: no table holds so many.
const MOST_ORBITS: usize = 16;
const MOST_CLASSES: usize = 64;

/// For each orbit of a problem, how much of each of its classes is followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Abstraction(pub Vec<Vec<Followed>>);

impl Abstraction {
    pub fn uniform(problem: &Problem, followed: Followed) -> Self {
        Self(problem.orbits.iter().map(|orbit| vec![followed; orbit.classes.len()]).collect())
    }

    /// The orbits of which it follows something.
    pub fn orbits(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len())
            .filter(|&orbit| self.0[orbit].iter().any(|&part| part != Followed::Nothing))
    }

    /// At most about how many states its coordinate has.
    pub fn size(&self, problem: &Problem) -> f64 {
        self.orbits().map(|orbit| arrangements(&problem.orbits[orbit], &self.0[orbit])).product()
    }

    /// Different abstractions of at most `size` states each.
    pub fn choose(problem: &Problem, size: f64) -> Vec<Self> {
        // For each orbit, the classes that can move, in the order in which they are to be taken up.
        let mut queues: Vec<(usize, Vec<usize>)> = Vec::new();
        for (number, orbit) in problem.orbits.iter().enumerate().take(MOST_ORBITS) {
            let mut classes: Vec<usize> = (0..orbit.classes.len()).collect();
            classes.order_by(|&class| orbit.classes[class].count);
            let can_move = |&class: &usize| {
                let mut alone = vec![Followed::Nothing; orbit.classes.len()];
                alone[class] = Followed::Whole;
                arrangements(orbit, &alone) > 1.0
            };
            queues
                .push((number, classes.into_iter().filter(can_move).take(MOST_CLASSES).collect()));
        }
        queues.order_by(|(orbit, classes)| (problem.orbits[*orbit].action.is_minor, classes.len()));

        let mut chosen: Vec<Self> = Vec::new();
        for table in 0..MOST_TABLES {
            let mut this = Self::uniform(problem, Followed::Nothing);
            let mut widen = |orbit: usize, classes: &[usize], followed| {
                let mut wider = this.clone();
                for &class in classes {
                    wider.0[orbit][class] = followed;
                }
                (wider.size(problem) <= size).then(|| this = wider).is_some()
            };
            for (orbit, classes) in queues.iter().filter(|_| table == 0) {
                widen(*orbit, classes, Followed::Twist);
            }
            for (orbit, classes) in &mut queues {
                let taken = classes
                    .iter()
                    .take_while(|&&class| widen(*orbit, &[class], Followed::Whole))
                    .count();
                classes.rotate_left(taken);
            }
            let first = usize::from(!queues.is_empty());
            queues.rotate_left(first);
            if this.size(problem) > 1.0 && !chosen.contains(&this) {
                chosen.push(this);
            }
        }
        chosen
    }
}
