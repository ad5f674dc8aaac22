//! The optimal search on a GPU.
//!
//! It is the processor's search, node for node. The device takes slices of a cube's prefixes down to
//! its table's base, and the processor finishes the few nodes that get so far. So the device never
//! gives a solution, and a length is exhausted only when every slice has come back whole.

mod numbers;
mod rounds;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use cubewright_gpu::{Failure, Kind, Sieve, Table};

use self::rounds::Rounds;
use self::tables::DeviceTables;
use super::prefixes::prefix_depth;
use super::search::{Iteration, OptimalSearch};
use super::{Cost, Optimal};
use crate::device::{Device, GPUS, gpu_failed, no_gpu};
use crate::engines::Resources;
use crate::error::{Error, Result};
use crate::work::locked;

/// The fewest and the most nodes in a slice, as far as they can be foreseen. Between those, a slice
/// is this share of what came before it, which bounds the work that is wasted after a solution.
const SLICE: [f64; 2] = [5e5, 3e7];
const SLICE_SHARE: f64 = 0.25;
/// The survivors that are worth a thread.
const SURVIVORS_A_THREAD: usize = 256;
/// How many random reads a second a GPU must make to beat one thread of the processor: three times
/// that thread's lookups, since the search does not reach the rate of bare reads.
const READS_A_THREAD: f64 = 4e8;

pub(super) struct GpuSearch {
    number: usize,
    rounds: Rounds,
}

impl GpuSearch {
    /// The GPU that was asked for; but for `auto`, only if it is faster than the processor.
    pub fn chosen(engine: &Optimal, resources: &Resources) -> Result<Option<Arc<Self>>> {
        let Resources { cache, work, device, .. } = resources;
        let number = match *device {
            Device::Gpu(number) if number >= GPUS.len() => return Err(no_gpu(number)),
            Device::Gpu(number) => number,
            Device::Auto(number) if *Self::pays(number, resources)? => number,
            _ => return Ok(None),
        };
        let open = || {
            let gpu = GPUS[number].open().map_err(|why| gpu_failed(number, why))?;
            Ok(Self { number, rounds: Rounds::new(DeviceTables::new(gpu, GPUS[number].kind)) })
        };
        cache
            .shared(format!("3x3x3-{}-optimal-gpu-{number}", engine.rules.metric), work, open)
            .map(Some)
    }

    /// Whether a GPU opens, and is faster than the processor. One that shares its memory may not be.
    fn pays(number: usize, resources: &Resources) -> Result<Arc<bool>> {
        let Resources { cache, work, .. } = resources;
        cache.shared(format!("gpu-{number}-pays"), work, || {
            let Some(adapter) = GPUS.get(number).filter(|own| own.kind != Kind::Software) else {
                return Ok(false);
            };
            let is_faster = adapter.open().and_then(|gpu| {
                let least = READS_A_THREAD * work.builders as f64;
                Ok(adapter.kind == Kind::Discrete
                    || Table::new(&gpu, 256 << 20)?.read_rate()? > least)
            });
            Ok(resources.or_cpu(is_faster.map_err(|why| gpu_failed(number, why)))? == Some(true))
        })
    }

    /// Builds the largest table that the device has room for.
    pub fn prepare(&self, engine: &Optimal, resources: &Resources) -> Result<()> {
        self.rounds.prepare(engine, resources).map_err(|why| self.error(why))
    }

    fn error(&self, why: Failure) -> Error {
        if why == Failure::Stopped { Error::interrupted() } else { gpu_failed(self.number, why) }
    }

    /// How long it should take over a search of this [`Cost::effort`].
    pub fn seconds(&self, effort: f64) -> f64 {
        let pace = self.rounds.pace();
        if pace.rate > 0.0 { effort / pace.bytes / pace.rate } else { 0.0 }
    }

    /// Listing 40,500 prefixes takes longer than the device does over most lengths, so it has 1,350,
    /// unless shares or symmetries need more.
    pub fn prefix_depth(&self, search: &OptimalSearch<'_>, length: usize) -> usize {
        let is_plain = search.share.count == 1 && search.symmetries.len() == 1;
        prefix_depth(length).min(if is_plain { 2 } else { usize::MAX })
    }

    /// Searches every prefix, and says whether it got to the end. `cost` comes with the effort that
    /// is expected, and leaves with what it took.
    pub fn search(
        &self,
        iteration: &Iteration<'_>,
        cost: &mut Cost,
        resources: &Resources,
    ) -> Result<bool> {
        let Iteration { search, length, race, .. } = *iteration;
        let (engine, prefixes) = (search.engine, &search.prefixes);
        let weight = |prefix: usize| f64::from(prefixes[prefix].0) + 1.0;
        let mut expected = std::mem::take(&mut cost.effort);
        let unit = expected / (0..prefixes.len()).map(weight).sum::<f64>();
        let (mut first, mut most, mut nodes) = (0, Sieve::MOST_ROOTS, 0.0);
        while first < prefixes.len() {
            let allowed =
                (nodes * SLICE_SHARE).clamp(SLICE[0], SLICE[1]) * self.rounds.pace().bytes;
            let (mut end, mut effort) = (first, 0.0);
            while end < prefixes.len().min(first + most) && effort < allowed {
                (end, effort) = (end + 1, effort + unit * weight(end));
            }
            let root = |own: &(_, _)| numbers::root(&engine.rules, search.cube, length, &own.1);
            let roots = prefixes[first..end].iter().map(root).collect();
            let starts: Vec<_> = match self.rounds.sift(engine, roots, expected, race, resources) {
                Ok((sifted, bytes)) => {
                    let mut sizes = locked(&iteration.sizes);
                    for (size, tally) in sizes[first..].iter_mut().zip(&sifted.tallies) {
                        *size = tally.nodes;
                        nodes += f64::from(tally.nodes);
                        cost.effort += f64::from(tally.nodes) * bytes;
                        cost.lookups += u64::from(tally.lookups);
                    }
                    // The processor will count the survivors again.
                    let mut starts = Vec::new();
                    for survivor in &sifted.survivors {
                        let prefix = first + survivor.root;
                        sizes[prefix] = sizes[prefix].saturating_sub(1);
                        starts.push((prefix, survivor.moves()));
                    }
                    most = (2 * most).min(Sieve::MOST_ROOTS);
                    starts
                }
                Err(Failure::Overflow) if end - first > 1 => {
                    most = (end - first) / 2;
                    continue;
                }
                // One prefix is too much for the device's queues, so the processor takes it.
                Err(Failure::Overflow) => vec![(first, Vec::new())],
                Err(Failure::Stopped) => return Ok(false),
                Err(why) => return Err(self.error(why)),
            };
            cost.device = Device::Gpu(self.number);
            let threads = starts.len().div_ceil(SURVIVORS_A_THREAD);
            if threads > 0 && !iteration.finish(&engine.shallow.small, &starts, threads) {
                return Ok(false);
            }
            (first, expected) = (end, expected - effort);
        }
        Ok(true)
    }
}
