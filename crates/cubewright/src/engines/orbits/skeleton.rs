//! The skeleton: moves that solve the 2×2×2 or 3×3×3 inside a big cube, and make its wings even.

use std::sync::Arc;
use std::time::Duration;

use crate::cube::{Alg, Axis, Classes, Frame, Metric, Move, Random, Size, Symmetry, is_odd};
use crate::cycles::{LayerAlg, Prices};
use crate::engines::pocket::Pocket;
use crate::engines::two_phase::TwoPhase;
use crate::engines::{Effort, Race, Resources, Terms};
use crate::error::Result;
use crate::work::Work;

/// The share of an attempt that goes to shortening the 3×3×3, times N³: a bigger cube has more to
/// gain elsewhere.
const CORE_SHARE: f64 = 25.0;
/// The memory limit that has room for the 3×3×3's tables in ssqtm.
const ROOM_FOR_SLICES: u64 = 128 << 20;

/// The solver of the small cube inside.
pub(super) enum CoreSolver {
    Even(Arc<Pocket>),
    Odd(Arc<TwoPhase>, Metric),
}

/// A solution of the small cube, and the rotation that must follow it.
pub(super) struct CoreSolution(Alg, Symmetry);

impl CoreSolver {
    pub fn load(resources: &Resources, size: Size, metric: Metric) -> Result<Self> {
        let faces = if metric.counts_quarters() { Metric::Qtm } else { Metric::Htm };
        let has_slices = metric == Metric::Ssqtm && resources.allowance() >= ROOM_FOR_SLICES;
        let metric = if has_slices { metric } else { faces };
        Ok(match size.middle() {
            None => Self::Even(Pocket::load(resources, faces)?),
            Some(_) => Self::Odd(TwoPhase::load(resources, metric)?, metric),
        })
    }

    /// The core for an attempt of this time. There is none only if the work is cancelled.
    pub fn solve(
        &self,
        size: Size,
        frame: &Frame,
        time: Duration,
        work: &Work,
    ) -> Option<CoreSolution> {
        let (solution, spin) = match self {
            Self::Even(pocket) => pocket.solve(&frame.pieces),
            Self::Odd(two_phase, metric) => {
                let time = time.mul_f64(CORE_SHARE / (size.get() as f64).powi(3));
                let effort = Effort { max_length: None, enough: 0, time, is_default: false };
                // The listener is not told of the 3×3×3's own lengths.
                let work = Work { listener: None, ..work.clone() };
                let inner = Race::new(
                    *metric,
                    effort,
                    Terms { spin: Some(frame.spin), twists: frame.twists },
                    &work,
                );
                two_phase.solve(&frame.pieces, &inner, frame.twists.is_none());
                (inner.into_best()?, Symmetry::IDENTITY)
            }
        };
        Some(CoreSolution(solution, spin))
    }
}

impl CoreSolution {
    /// One of the many skeletons of equal length, chosen at random.
    pub fn skeleton(
        &self,
        size: Size,
        prices: Prices,
        wings: &[Classes],
        random: &mut Random,
    ) -> LayerAlg {
        let core = self.0.exactly(self.1, prices.metric(), || random.below(256));
        let widened = |turn: Move| {
            let layer = turn.first() * size.mirror(0) / core.size().mirror(0);
            Move::layer(turn.axis(), layer, turn.quarters())
        };
        let mut alg = LayerAlg::new(size, prices, core.moves().map(widened));
        // A quarter turn of a slice is one 4-cycle of its wings, and moves no other wing.
        let odd: Vec<&Classes> =
            wings.iter().filter(|classes| is_odd(super::after(&alg, classes).homes())).collect();
        alg.extend(odd.into_iter().map(|classes| Move::layer(Axis::Y, classes.orbit.column(), 1)));
        alg
    }
}
