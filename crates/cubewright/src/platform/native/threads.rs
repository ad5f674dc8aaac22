//! Threads.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::{LazyLock, mpsc};
use std::thread;

/// Parallel iterators, for the closure that builds a table: see [`in_pool`].
pub(crate) use rayon::{join, prelude as parallel};
pub(crate) use std::thread::{sleep, yield_now};

use crate::error::{Result, refusal};

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    // Asking reads several files on Linux, which takes longer than solving a cube.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `job` once on each of `count` threads, the calling one included.
pub(crate) fn on_each(count: usize, job: &(dyn Fn() + Sync)) {
    on_more(count, &|_, _| job());
}

type Job<'a> = dyn Fn(bool, &dyn Fn()) + Sync + 'a;

/// As [`on_each`], but `job` is given a function that runs it on one more thread, and is told whether
/// it was started so.
pub(crate) fn on_more(count: usize, job: &Job) {
    fn start<'scope>(scope: &'scope thread::Scope<'scope, '_>, job: &'scope Job, is_added: bool) {
        let run = move || job(is_added, &|| start(scope, job, true));
        // Workers share their tasks, so one that the system refuses is not missed.
        let _ = thread::Builder::new().spawn_scoped(scope, run);
    }
    thread::scope(|scope| {
        (1..count).for_each(|_| start(scope, job, false));
        job(false, &|| start(scope, job, true));
    });
}

/// Runs `job` with its parallel iterators limited to `count` threads.
pub(crate) fn in_pool(count: usize, job: Box<dyn FnOnce() + Send + '_>) -> Result<()> {
    let refused = || refusal!(Limit, "the system refuses to start {count} threads");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().map_err(|_| refused())?;
    // A caller that is itself a rayon worker would run other tasks while it waited here, and
    // one of those could wait for the table that it is building. A plain thread just blocks.
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(job));
        waiter.map_err(|_| refused())?.join().map_err(|panic| resume_unwind(panic))
    })
}

/// Runs `produce` on another thread, while this one gives `consume` what it sends.
///
/// Sending waits while `room` items are on their way, and is `false` once `consume` has broken off.
pub(crate) fn pipe<T: Send, P: Send, B>(
    room: usize,
    produce: impl FnOnce(&(dyn Fn(T) -> bool + Sync)) -> P + Send,
    consume: impl FnMut(T) -> ControlFlow<B>,
) -> (P, ControlFlow<B>) {
    let (sender, receiver) = mpsc::sync_channel(room);
    thread::scope(|scope| {
        let producer = scope.spawn(move || produce(&|item| sender.send(item).is_ok()));
        let consumed = receiver.into_iter().try_for_each(consume);
        (producer.join().unwrap_or_else(|panic| resume_unwind(panic)), consumed)
    })
}
