use std::fmt;
use std::time::Duration;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::cube::{Alg, Metric};
use crate::notation::Notation;

/// Moves that have been replayed and found to reach the target. It prints as those moves.
///
/// It serialises as `{"size", "solution", "length", "metric", "optimal", "seconds"}`.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) alg: Alg,
    pub(crate) metric: Metric,
    pub(crate) optimal: bool,
    pub(crate) time: Duration,
}

impl Solution {
    pub(crate) fn new(alg: Alg, metric: Metric, optimal: bool, time: Duration) -> Self {
        Self { alg, metric, optimal, time }
    }

    /// The moves.
    pub fn alg(&self) -> &Alg {
        &self.alg
    }

    /// The solution as it prints and serialises, with its moves in another notation.
    pub fn written(&self, notation: Notation) -> impl fmt::Display + Serialize + '_ {
        Written(self, notation)
    }

    /// The length in [`Self::metric`].
    pub fn length(&self) -> usize {
        self.alg.length(self.metric)
    }

    /// The metric that the search minimised.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether it is proved that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// How long the search took, without building or loading tables.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alg.fmt(f)
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written(Notation::Sign).serialize(serializer)
    }
}

struct Written<'a>(&'a Solution, Notation);

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.alg.written(self.1).fmt(f)
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solution = self.0;
        let mut object = serializer.serialize_struct("Solution", 6)?;
        object.serialize_field("size", &solution.alg.size())?;
        object.serialize_field("solution", &format_args!("{self}"))?;
        object.serialize_field("length", &solution.length())?;
        object.serialize_field("metric", &solution.metric)?;
        object.serialize_field("optimal", &solution.optimal)?;
        object.serialize_field("seconds", &solution.time.as_secs_f64())?;
        object.end()
    }
}
