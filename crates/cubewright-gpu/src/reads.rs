//! Measures how many random reads a second a table can serve, which is what bounds the search.

use std::slice::from_ref;
use std::time::{Duration, Instant};

use crate::device::{Result, constants};
use crate::table::Table;

const THREADS: usize = 256;
/// The reads of one thread.
const READS: usize = 64;
/// A run grows until it takes this long.
const LONG_ENOUGH: Duration = Duration::from_millis(40);

impl Table {
    /// The reads a second, of 16 bytes each, where each read of a thread depends on the one before.
    pub fn read_rate(&self) -> Result<f64> {
        let (gpu, (pages, mut source)) = (&self.gpu, self.bind(false));
        source += &constants(&[("THREADS", THREADS), ("READS", READS), ("ROWS", self.rows)]);
        let sink = gpu.zeros(4)?;
        let groups = [gpu.group(&[(from_ref(&sink), true)]), pages];
        let kernel = gpu.kernel(&(source + include_str!("reads.wgsl")), "wander", &groups);
        let time = |count: u32| {
            let started = Instant::now();
            gpu.run(&groups, [(&kernel, [count.min(1024), count.div_ceil(1024)])], (&sink, 0..1))?;
            Ok(started.elapsed())
        };
        // The first run also clears the table.
        time(1)?;
        let mut count = 1;
        while time(count)? < LONG_ENOUGH {
            count *= 2;
        }
        Ok(f64::from(count) * (THREADS * READS) as f64 / time(count)?.as_secs_f64())
    }
}
