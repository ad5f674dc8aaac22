//! Runs a stream of jobs on all threads, and delivers their results in order, in constant memory.

use std::collections::VecDeque;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cubewright::{Cancel, Result};

use crate::status::{Outcome, Stop};

/// How far the threads may run ahead of a slow job.
const WINDOW: usize = 1 << 13;
/// How long a result may wait in a buffer while others are being worked on.
const TICK: Duration = Duration::from_millis(25);
const MOST_THREADS: usize = 1024;

/// Where results go.
pub trait Sink<R>: Send {
    fn accept(&mut self, result: R) -> Outcome<()>;

    /// Shows what has been accepted. It is called often, and at once when no job is left.
    fn flush(&mut self) -> Outcome<()>;
}

/// The jobs that no thread has taken yet.
struct Queue<G, J> {
    groups: G,
    jobs: std::vec::IntoIter<J>,
    /// How many threads each job of the present group gets.
    share: usize,
    taken: usize,
}

/// The results that wait for an earlier one.
struct Delivery<'a, R, S> {
    sink: &'a mut S,
    waiting: VecDeque<Option<R>>,
    delivered: usize,
    /// How many jobs have arrived.
    arrived: usize,
    stop: Option<Stop>,
}

struct Batch<'a, G, J, R, S> {
    threads: usize,
    cancel: &'a Cancel,
    queue: Mutex<Queue<G, J>>,
    delivery: Mutex<Delivery<'a, R, S>>,
    has_room: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives `sink` the result of `work(job, threads)` for each job of each group.
///
/// A job gets one thread, unless its group is too small to keep them all busy. So a lone cube is
/// solved by all of them, whether it is an argument or comes down a pipe.
pub fn run<J: Send, R: Send>(
    threads: usize,
    cancel: &Cancel,
    groups: impl Iterator<Item = Result<Vec<J>>> + Send,
    work: impl Fn(J, usize) -> R + Sync,
    sink: &mut impl Sink<R>,
) -> Outcome<()> {
    let batch = Batch {
        threads,
        cancel,
        queue: Mutex::new(Queue {
            groups: groups.fuse(),
            jobs: Vec::new().into_iter(),
            share: 1,
            taken: 0,
        }),
        delivery: Mutex::new(Delivery {
            sink,
            waiting: VecDeque::new(),
            delivered: 0,
            arrived: 0,
            stop: None,
        }),
        has_room: Condvar::new(),
    };
    std::thread::scope(|scope| {
        // Nothing is ever sent: the channel closes when the last worker ends.
        let (alive, ended) = channel::<()>();
        for _ in 0..threads.min(MOST_THREADS) {
            let (alive, batch, work) = (alive.clone(), &batch, &work);
            scope.spawn(move || {
                let _alive = alive;
                while let Some((index, job, share)) = batch.take() {
                    batch.deliver(index, work(job, share));
                }
            });
        }
        drop(alive);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            batch.with_sink(&mut lock(&batch.delivery), |sink| sink.flush());
        }
    });
    batch.delivery.into_inner().unwrap_or_else(PoisonError::into_inner).stop.map_or(Ok(()), Err)
}

impl<'a, G: Iterator<Item = Result<Vec<J>>>, J, R, S: Sink<R>> Batch<'a, G, J, R, S> {
    /// The next job, with its index and its share of the threads.
    fn take(&self) -> Option<(usize, J, usize)> {
        let mut queue = lock(&self.queue);
        while !self.cancel.is_cancelled() {
            if let Some(job) = queue.jobs.next() {
                queue.taken += 1;
                return Some((queue.taken - 1, job, queue.share));
            }
            let group = queue.groups.next()?;
            let mut delivery = lock(&self.delivery);
            match group {
                Ok(jobs) => {
                    delivery.arrived += jobs.len();
                    queue.share =
                        (self.threads / (delivery.arrived - delivery.delivered).max(1)).max(1);
                    queue.jobs = jobs.into_iter();
                }
                Err(error) => {
                    // The jobs before the fault are still finished and shown.
                    drop(
                        self.has_room
                            .wait_while(delivery, |d| d.delivered < d.arrived && d.stop.is_none()),
                    );
                    self.with_sink(&mut lock(&self.delivery), |sink| {
                        sink.flush().and(Err(error.into()))
                    });
                }
            }
        }
        None
    }

    fn deliver(&self, index: usize, result: R) {
        let is_too_early = |d: &mut Delivery<R, S>| index >= d.delivered + WINDOW;
        let mut delivery = self
            .has_room
            .wait_while(lock(&self.delivery), is_too_early)
            .unwrap_or_else(PoisonError::into_inner);
        let place = index - delivery.delivered;
        if delivery.waiting.len() <= place {
            delivery.waiting.resize_with(place + 1, || None);
        }
        delivery.waiting[place] = Some(result);

        while let Some(result) = delivery.waiting.pop_front_if(|result| result.is_some()).flatten()
        {
            delivery.delivered += 1;
            self.with_sink(&mut delivery, |sink| sink.accept(result));
        }
        if delivery.delivered == delivery.arrived {
            self.with_sink(&mut delivery, |sink| sink.flush());
        }
        self.has_room.notify_all();
    }

    /// Uses the sink unless it has failed. Its first failure cancels the batch.
    fn with_sink(
        &self,
        delivery: &mut Delivery<'a, R, S>,
        action: impl FnOnce(&mut S) -> Outcome<()>,
    ) {
        if delivery.stop.is_none() {
            delivery.stop = action(delivery.sink).err();
            delivery.stop.iter().for_each(|_| self.cancel.cancel());
        }
    }
}

/// The numbers below `count`, in groups.
pub fn numbers(count: u64) -> impl Iterator<Item = Result<Vec<u64>>> {
    const GROUP: u64 = 1024;
    (0..count.div_ceil(GROUP))
        .map(move |group| Ok((group * GROUP..count).take(GROUP as usize).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Sink<u64> for Vec<u64> {
        fn accept(&mut self, result: u64) -> Outcome<()> {
            self.push(result);
            Ok(())
        }

        fn flush(&mut self) -> Outcome<()> {
            Ok(())
        }
    }

    #[test]
    fn results_keep_their_order_behind_a_slow_job() {
        let (count, mut results) = (3 * WINDOW as u64, Vec::new());
        let work = |job, _| {
            if job == 5 {
                std::thread::sleep(Duration::from_millis(100));
            }
            job
        };
        assert!(run(4, &Cancel::new(), numbers(count), work, &mut results).is_ok());
        assert!(results.into_iter().eq(0..count));
    }

    #[test]
    fn a_job_that_waits_for_room_is_woken_while_an_earlier_one_still_runs() {
        let (count, mut results) = (WINDOW as u64 + 1, Vec::new());
        let work = |job| {
            let slow =
                [(0, 200), (WINDOW as u64 - 1, 400)].into_iter().find(|&(slow, _)| slow == job);
            slow.into_iter().for_each(|(_, ms)| std::thread::sleep(Duration::from_millis(ms)));
            job
        };
        assert!(run(3, &Cancel::new(), numbers(count), |job, _| work(job), &mut results).is_ok());
        assert!(results.into_iter().eq(0..count));
    }

    #[test]
    fn only_a_lone_job_gets_every_thread() {
        for (count, expected) in [(1, vec![4]), (2, vec![2; 2]), (9, vec![1; 9])] {
            let mut shares = Vec::new();
            assert!(
                run(4, &Cancel::new(), numbers(count), |_, share| share as u64, &mut shares)
                    .is_ok()
            );
            assert_eq!(shares, expected);
        }
    }
}
