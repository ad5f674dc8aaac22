//! Builds a pruning table on the device, by breadth-first search: see `build.wgsl`.

use std::slice::from_ref;
use std::time::{Duration, Instant};

use crate::device::{Failure, Kernel, Result};
use crate::table::Table;

/// A dispatch grows until it takes this long.
const DISPATCH: Duration = Duration::from_millis(20);
/// The words of `Progress` in the shader, before its sizes.
const HEADER: usize = 5;

/// How moves join the entries of a table. An entry has a class, a row of that class, and a flip.
///
/// A *step* is a move followed by a symmetry. It takes `row << 11 | flip` to `rows[row] ^ flips[flip]
/// ^ flips[0]`, which is linear in the bits of the flip.
pub struct Neighbours<'a> {
    /// For each class and each move, the class that it leads to and the step that goes there.
    pub classes: &'a [Vec<(usize, usize)>],
    /// For each step, its `rows` and its `flips`.
    pub steps: &'a [[Vec<u32>; 2]],
    /// The row of the table, counting through all classes, whose first entry is the goal.
    pub goal: usize,
}

impl Table {
    /// Fills a new table. Entry 2 is the distance `last`, 1 is one less, 0 is any less, and 3 any more.
    ///
    /// `advance` hears the distance in hand and the share of it just done, and says whether to go on.
    /// It returns, for each distance from 0, how many entries of each class are within it.
    pub fn build(
        &self,
        neighbours: &Neighbours<'_>,
        last: usize,
        mut advance: impl FnMut(usize, f64) -> bool,
    ) -> Result<Vec<Vec<u32>>> {
        let Neighbours { classes, steps, goal } = *neighbours;
        let (gpu, count, rows) = (&self.gpu, classes.len(), self.rows / classes.len());
        let sources = classes.iter().flatten().map(|&(class, step)| (class << 9 | step) as u32);
        let sources = gpu.holding(&Vec::from_iter(sources))?;
        let steps =
            steps.iter().flat_map(|[rows, flips]| origins(flips).chain(rows.iter().copied()));
        let steps = gpu.holding(&Vec::from_iter(steps))?;
        let progress = gpu.zeros(4 * (HEADER + (last + 1) * count) as u64)?;
        let own =
            [(from_ref(&sources), false), (from_ref(&steps), false), (from_ref(&progress), true)];
        let (pages, source) = self.bind(true);
        let (groups, source) = ([gpu.group(&own), pages], source + include_str!("build.wgsl"));
        self.write(goal, &[1]);
        gpu.write(&progress, HEADER + goal / rows, &[1]);

        let mut sweep = |kernel: &Kernel, distance: usize| {
            // Each distance is denser than the last, so its first dispatch is small again.
            let (mut first, mut many) = (0, 1);
            while first < count {
                let (started, some) = (Instant::now(), many.min(count - first));
                let header = [distance, first, count, rows, classes[0].len()];
                gpu.write(&progress, 0, &header.map(|word| word as u32));
                gpu.run(&groups, [(kernel, [rows as u32, some as u32])], (&progress, 0..1))?;
                if !advance(distance, some as f64 / count as f64) {
                    return Err(Failure::Stopped);
                }
                // Empty classes take no time, so a quick dispatch says little about the next.
                first += some;
                many = if started.elapsed() < DISPATCH { 2 * some } else { some.div_ceil(2) };
                many = many.min(count.div_ceil(32));
            }
            Ok(())
        };
        let spread = gpu.kernel(&source, "spread", &groups);
        (1..=last).try_for_each(|distance| sweep(&spread, distance))?;
        let sizes = gpu.read(&progress, HEADER..HEADER + (last + 1) * count)?;
        sweep(&gpu.kernel(&source, "encode", &groups), last)?;
        Ok(sizes.chunks(count).map(<[u32]>::to_vec).collect())
    }
}

/// The flips that a step takes to those below 32, and then to the 64 multiples of 32.
fn origins(flips: &[u32]) -> impl Iterator<Item = u32> + use<> {
    let mut origins = vec![0; flips.len()];
    for (image, flip) in flips.iter().zip(0..) {
        origins[(image ^ flips[0]) as usize] = flip;
    }
    (0..32).chain((0..flips.len()).step_by(32)).map(move |image| origins[image])
}
