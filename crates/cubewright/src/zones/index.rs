//! A dense numbering of a zone's states: the numbers of its factors, in mixed radix.

use super::Aim;
use super::aim::fingerprint;
use super::factor::{Detail, Factor, Value, arrangements};
use super::track::Labels;
use crate::error::Result;

/// For each track of an aim, the detail in which each of its classes is followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan(pub Vec<Vec<Detail>>);

impl Plan {
    pub fn uniform(aim: &Aim, detail: Detail) -> Self {
        Self(aim.tracks.iter().map(|track| vec![detail; track.classes.len()]).collect())
    }

    /// At most about how many states its index has.
    pub fn size(&self, aim: &Aim) -> f64 {
        aim.tracks
            .iter()
            .zip(&self.0)
            .map(|(track, details)| arrangements(track, details))
            .product()
    }
}

pub(super) struct Index {
    /// The last has the most inner parts: those are the columns of the table.
    pub factors: Vec<Factor>,
}

impl Index {
    /// The index of the states that the moves reach from `start`, in at most about `bytes`.
    pub fn new(aim: &Aim, plan: &Plan, start: &[Labels], bytes: u64) -> Result<Self> {
        let is_followed = |&k: &usize| plan.0[k].iter().any(|&detail| detail != Detail::Hidden);
        let factor = |k: usize| Factor::new(&aim.tracks, k, &plan.0[k], &start[k], bytes);
        let mut factors =
            (0..aim.tracks.len()).filter(is_followed).map(factor).collect::<Result<Vec<_>>>()?;
        factors.sort_by_key(Factor::inners);
        Ok(Self { factors })
    }

    pub fn len(&self) -> f64 {
        self.factors.iter().map(|factor| factor.len() as f64).product()
    }

    /// The values of the factors, unless the moves cannot reach those labels.
    pub fn values(&self, labels: &[Labels]) -> Option<Vec<Value>> {
        self.factors.iter().map(|factor| factor.value(&labels[factor.track])).collect()
    }

    pub fn position(&self, values: &[Value]) -> usize {
        let factors = self.factors.iter().zip(values);
        factors.fold(0, |position, (factor, &value)| position * factor.len() + factor.number(value))
    }

    #[inline(always)]
    pub fn position_after(&self, values: &[Value], turn: usize) -> usize {
        self.factors.iter().zip(values).fold(0, |position, (factor, &value)| {
            position * factor.len() + factor.number(factor.after(value, turn))
        })
    }

    pub fn turn(&self, values: &mut [Value], turn: usize) {
        self.factors
            .iter()
            .zip(values)
            .for_each(|(factor, value)| *value = factor.after(*value, turn));
    }

    /// Calls `visit` with the position of each state that meets a goal, perhaps more than once.
    pub fn each_goal(&self, aim: &Aim, visit: &mut impl FnMut(usize)) {
        fn product(parts: &[(usize, Vec<usize>)], position: usize, visit: &mut impl FnMut(usize)) {
            let Some(((len, numbers), rest)) = parts.split_first() else { return visit(position) };
            numbers.iter().for_each(|number| product(rest, position * len + number, visit));
        }
        for goal in 0..aim.goals {
            let part =
                |factor: &Factor| (factor.len(), factor.meeting(&aim.tracks[factor.track], goal));
            product(&self.factors.iter().map(part).collect::<Vec<_>>(), 0, visit);
        }
    }

    /// A hash of all that the distances of its states depend on.
    pub fn fingerprint(&self, aim: &Aim) -> u64 {
        let part = |factor: &Factor| {
            let track = &aim.tracks[factor.track];
            fingerprint(&(factor.contents(), &track.motion.destinations, &track.goals))
        };
        fingerprint(&(self.factors.iter().map(part).collect::<Vec<_>>(), &aim.turns.costs))
    }
}
