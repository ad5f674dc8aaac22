//! Runs a stream of tasks on all threads, and delivers their results in order, in constant memory.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::platform::threads;
use crate::work::{Work, locked};

/// How far the threads may run ahead of a slow task.
const WINDOW: usize = 1 << 13;

/// The tasks that no thread has taken yet.
struct Backlog<G: Iterator, T> {
    groups: Peekable<G>,
    tasks: std::vec::IntoIter<T>,
    /// How many threads each task of the present group gets.
    share: usize,
    taken: usize,
    /// Once the groups have ended, whether that was their true end.
    is_drained: Option<bool>,
    /// Why the groups ended early. The tasks before the fault are still delivered.
    fault: Option<Error>,
}

/// The results that wait for an earlier one.
struct Delivery<R> {
    waiting: VecDeque<Option<R>>,
    delivered: usize,
    arrived: usize,
    refusal: Option<Error>,
}

/// Delivers `task(entry, threads)` for each entry of each group, with whether it is the last so far.
/// It says whether all were done, which they are not after a cancel. A failed delivery cancels.
///
/// A task gets one thread, unless its group is too small to keep them all busy. So a lone cube is
/// solved by all of them, whether it is an argument or comes down a pipe. The threads that have no
/// task are counted in [`Work::idle`], for the tasks that can use them.
pub(super) fn run<T: Send, R: Send>(
    work: &Work,
    groups: impl Iterator<Item = Result<Vec<T>>> + Send,
    task: impl Fn(T, usize) -> R + Sync,
    deliver: impl Fn(R, bool) -> Result<()> + Sync,
) -> Result<bool> {
    // Threads would cost more than they could save on a batch of one.
    let is_short = groups.size_hint().1.is_some_and(|most| most <= 1);
    let (mut groups, tasks) = (groups.fuse().peekable(), Vec::new().into_iter());
    let first = is_short.then(|| groups.peek()?.as_ref().ok().map(Vec::len)).flatten();
    let backlog =
        Mutex::new(Backlog { groups, tasks, share: 1, taken: 0, is_drained: None, fault: None });
    let (waiting, has_room) = (VecDeque::new(), Condvar::new());
    let delivery = Mutex::new(Delivery { waiting, delivered: 0, arrived: 0, refusal: None });

    let take = || {
        let mut backlog = locked(&backlog);
        // The first task is always begun, since even a cancelled one may have an answer.
        while backlog.fault.is_none() && (backlog.taken == 0 || !work.cancel.is_cancelled()) {
            if let Some(entry) = backlog.tasks.next() {
                backlog.taken += 1;
                return Some((backlog.taken - 1, entry, backlog.share));
            }
            let group = backlog.groups.next();
            // A stream that is being read ends early on a cancel.
            if group.is_none() {
                backlog.is_drained.get_or_insert(!work.cancel.is_cancelled());
            }
            match group? {
                Ok(group) => {
                    let mut delivery = locked(&delivery);
                    delivery.arrived += group.len();
                    let pending = (delivery.arrived - delivery.delivered).max(1);
                    backlog.share = (work.threads / pending).max(1);
                    backlog.tasks = group.into_iter();
                }
                Err(error) => backlog.fault = Some(error),
            }
        }
        None
    };
    let count_idle = |threads: usize, sign| work.idle.fetch_add(sign * threads as isize, Relaxed);
    count_idle(work.threads, 1);
    threads::on_each(work.threads.min(first.unwrap_or(usize::MAX)), &|| {
        while let Some((index, entry, share)) = take() {
            count_idle(share, -1);
            let result = task(entry, share);
            count_idle(share, 1);
            let is_early = |own: &mut Delivery<R>| index >= own.delivered + WINDOW;
            let own = has_room.wait_while(locked(&delivery), is_early);
            let own = &mut *own.unwrap_or_else(PoisonError::into_inner);
            let place = index - own.delivered;
            own.waiting.resize_with(own.waiting.len().max(place + 1), || None);
            own.waiting[place] = Some(result);
            while let Some(result) = own.waiting.pop_front_if(|next| next.is_some()).flatten() {
                own.delivered += 1;
                if own.refusal.is_none() {
                    let delivered = deliver(result, own.delivered == own.arrived);
                    own.refusal = delivered.inspect_err(|_| work.cancel.cancel()).err();
                }
            }
            has_room.notify_all();
        }
    });
    count_idle(work.threads, -1);
    let (mut backlog, mut delivery) = (locked(&backlog), locked(&delivery));
    let is_drained = backlog.is_drained.unwrap_or(backlog.groups.size_hint().1 == Some(0));
    let is_whole = is_drained && backlog.tasks.len() == 0;
    delivery.refusal.take().or(backlog.fault.take()).map_or(Ok(is_whole), Err)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn results(threads: usize, count: usize, task: fn(usize, usize) -> usize) -> Vec<usize> {
        let (work, results) = (Work { threads, ..Work::default() }, Mutex::new(Vec::new()));
        let groups = (0..count).step_by(1000).map(|k| Ok((k..count.min(k + 1000)).collect()));
        let deliver = |result, _| {
            locked(&results).push(result);
            Ok(())
        };
        assert_eq!(run(&work, groups, task, deliver), Ok(true));
        results.into_inner().unwrap()
    }

    fn slow(task: usize, pauses: &[(usize, u64)]) -> usize {
        let pause = pauses.iter().find(|pause| pause.0 == task).map_or(0, |pause| pause.1);
        threads::sleep(Duration::from_millis(pause));
        task
    }

    #[test]
    fn results_keep_their_order_behind_a_slow_task() {
        let all = results(4, 3 * WINDOW, |task, _| slow(task, &[(5, 100)]));
        assert!(all.into_iter().eq(0..3 * WINDOW));
    }

    #[test]
    fn a_task_that_waits_for_room_is_woken_while_an_earlier_one_still_runs() {
        let all = results(3, WINDOW + 1, |task, _| slow(task, &[(0, 200), (WINDOW - 1, 400)]));
        assert!(all.into_iter().eq(0..=WINDOW));
    }

    #[test]
    fn the_last_task_finds_the_other_threads_idle() {
        let work = Work { threads: 3, ..Work::default() };
        let task = |task: usize, _| {
            while task == 8 && work.idle.load(Relaxed) < 2 {
                threads::yield_now();
            }
            assert!(work.idle.load(Relaxed) <= 2);
        };
        assert_eq!(run(&work, [Ok((0..9).collect())].into_iter(), task, |(), _| Ok(())), Ok(true));
        assert_eq!(work.idle.load(Relaxed), 0);
    }

    #[test]
    fn only_a_lone_task_gets_every_thread() {
        for (count, expected) in [(1, vec![4]), (2, vec![2; 2]), (9, vec![1; 9])] {
            assert_eq!(results(4, count, |_, share| share), expected);
        }
    }
}
