//! A job's progress as named events, for a caller that speaks only JSON.

use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use crate::platform::Stopwatch;
use crate::work::{Progress, locked};

/// The least time between two events on how far some work has got.
const PACE: Duration = Duration::from_millis(100);

/// A listener for [`Solver::on_progress`](crate::Solver::on_progress), which sends each event's name
/// and data. Counts of work done come at most ten times a second, besides the last.
pub fn events(
    send: impl Fn(&'static str, Value) + Send + Sync,
) -> impl Fn(Progress<'_>) + Send + Sync {
    let last = Mutex::new(None::<Stopwatch>);
    move |progress| {
        let is_due = |done, total| {
            let mut last = locked(&last);
            let is_due = done == total || last.is_none_or(|last| last.elapsed() >= PACE);
            is_due.then(|| *last = Some(Stopwatch::start())).is_some()
        };
        match progress {
            Progress::Table { name, done, total } if is_due(done, total) => {
                send("table", json!({ "name": name, "done": done, "total": total }));
            }
            Progress::Orbits { done, total } if is_due(done, total) => {
                send("orbits", json!({ "done": done, "total": total }));
            }
            Progress::Cubes { done, total } if is_due(done, total) => {
                send("cubes", json!({ "done": done, "total": total }));
            }
            Progress::Learning { done, total, length } if is_due(done, total) => {
                send("learning", json!({ "done": done, "total": total, "length": length }));
            }
            Progress::Table { .. }
            | Progress::Orbits { .. }
            | Progress::Cubes { .. }
            | Progress::Learning { .. } => {}
            Progress::Best { length } => send("best", json!({ "length": length })),
            Progress::Bound { length } => send("bound", json!({ "length": length })),
            Progress::Deferred { size } => send("deferred", json!({ "size": size })),
            Progress::Notice(text) => send("notice", json!({ "message": text })),
        }
    }
}
