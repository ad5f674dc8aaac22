//! A dense numbering of an abstraction's states: the coordinates of its orbits, in mixed radix.

use xxhash_rust::xxh3::xxh3_64;

use super::abstraction::Abstraction;
use super::orbit_coordinate::{OrbitCoordinate, OrbitValue};
use super::{Labels, Problem};
use crate::error::Result;
use crate::sorting::OrderBy;
use crate::work::Work;

pub(crate) struct Coordinate {
    /// The last has the most inner parts: those are the columns of a pruning table.
    pub(super) orbits: Vec<OrbitCoordinate>,
}

impl Coordinate {
    /// The coordinate of the states that the moves reach from `start`, in at most about `bytes`.
    pub(super) fn new(
        problem: &Problem,
        abstraction: &Abstraction,
        start: &[Labels],
        bytes: u64,
        work: &Work,
    ) -> Result<Self> {
        let orbit = |k: usize| {
            OrbitCoordinate::new((k, &problem.orbits[k]), &abstraction.0[k], &start[k], bytes, work)
        };
        let mut orbits = abstraction.orbits().map(orbit).collect::<Result<Vec<_>>>()?;
        orbits.order_by(OrbitCoordinate::inners);
        Ok(Self { orbits })
    }

    pub fn len(&self) -> f64 {
        self.orbits.iter().map(|orbit| orbit.outers() as f64 * orbit.inners() as f64).product()
    }

    /// The value of each orbit, unless the moves cannot reach those labels.
    pub fn values(&self, labels: &[Labels]) -> Option<Vec<OrbitValue>> {
        self.orbits.iter().map(|orbit| orbit.value(&labels[orbit.orbit])).collect()
    }

    pub fn position(&self, values: &[OrbitValue]) -> usize {
        let orbits = self.orbits.iter().zip(values);
        orbits.fold(0, |position, (orbit, &value)| position * orbit.len() + orbit.number(value))
    }

    #[inline(always)]
    pub fn position_after(&self, values: &[OrbitValue], turn: usize) -> usize {
        self.orbits.iter().zip(values).fold(0, |position, (orbit, &value)| {
            position * orbit.len() + orbit.number(orbit.after(value, turn))
        })
    }

    pub fn turn(&self, values: &mut [OrbitValue], turn: usize) {
        for (orbit, value) in self.orbits.iter().zip(values) {
            *value = orbit.after(*value, turn);
        }
    }

    /// Calls `visit` with the position of each state that meets a goal, perhaps more than once.
    pub(super) fn each_goal(&self, problem: &Problem, visit: &mut impl FnMut(usize)) {
        fn product(parts: &[(usize, Vec<usize>)], position: usize, visit: &mut impl FnMut(usize)) {
            let Some(((len, numbers), rest)) = parts.split_first() else { return visit(position) };
            for number in numbers {
                product(rest, position * len + number, visit);
            }
        }
        for goal in 0..problem.goals {
            let part =
                |own: &OrbitCoordinate| (own.len(), own.meeting(&problem.orbits[own.orbit], goal));
            product(&self.orbits.iter().map(part).collect::<Vec<_>>(), 0, visit);
        }
    }

    /// A hash of all that the distances of its states depend on, which names a stored table: the
    /// orbits' hashes and then the costs, each list after its length in 8 bytes.
    pub(super) fn fingerprint(&self, problem: &Problem) -> u64 {
        let costs = problem.generators.costs();
        let orbits = self.orbits.iter().map(|own| own.fingerprint(&problem.orbits[own.orbit]));
        let words =
            [self.orbits.len() as u64].into_iter().chain(orbits).chain([costs.len() as u64]);
        let bytes =
            words.flat_map(u64::to_le_bytes).chain(costs.iter().map(|&cost| cost.min(255) as u8));
        xxh3_64(&bytes.collect::<Vec<u8>>())
    }
}
