//! Lets a few requests run at once, keeps a short queue of others, and stops those that must end.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use cubewright::{Cancel, Error, ErrorKind, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Limits;
use super::failure::Failure;

/// How many requests may wait for a thread, and for how long.
const QUEUE: usize = 128;
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Jobs {
    pub limits: Limits,
    places: Arc<Semaphore>,
    /// The switch of each running job, and when it started.
    running: Mutex<HashMap<u64, (Cancel, Instant)>>,
    /// When the 3×3×3's tables were ready.
    ready: OnceLock<Instant>,
    /// Ids are a keyed hash of a count, so that one client cannot guess another's.
    ids: (RandomState, AtomicU64),
}

/// A place among the requests that wait or run.
pub struct Place(OwnedSemaphorePermit);

/// What a job gets when its turn comes.
pub struct Turn {
    pub id: u64,
    pub cancel: Cancel,
    /// Its share of the threads.
    pub threads: usize,
}

/// Does something when it is dropped.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn busy() -> Failure {
    let message = "the server is busy with as many searches as it takes: try again shortly";
    Failure::new(StatusCode::TOO_MANY_REQUESTS, ErrorKind::Limit, message)
}

impl Jobs {
    pub fn new(limits: Limits) -> Self {
        let places = Arc::new(Semaphore::new(limits.searches.min(1 << 20) + QUEUE));
        Self {
            limits,
            places,
            running: Mutex::default(),
            ready: OnceLock::new(),
            ids: Default::default(),
        }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<u64, (Cancel, Instant)>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.running().len()
    }

    pub fn set_ready(&self) {
        self.ready.get_or_init(Instant::now);
    }

    pub fn is_ready(&self) -> bool {
        self.ready.get().is_some()
    }

    /// Stops a job, if it is running.
    pub fn stop(&self, id: u64) -> bool {
        self.running().get(&id).map(|(cancel, _)| cancel.cancel()).is_some()
    }

    /// Stops the jobs that are out of time.
    pub fn expire(&self) {
        let running = self.running();
        let late = running.values().filter(|(_, started)| started.elapsed() >= self.limits.time);
        late.for_each(|(cancel, _)| cancel.cancel());
    }

    /// Stops every job, and takes no more.
    pub fn close(&self) {
        self.places.close();
        self.running().values().for_each(|(cancel, _)| cancel.cancel());
    }

    pub fn admit(&self) -> Result<Place, Failure> {
        self.places.clone().try_acquire_owned().map(Place).map_err(|_| busy())
    }

    /// Runs `work` in its turn. Dropping the future, as a client does by leaving, cancels it.
    pub async fn run<T: Send + 'static>(
        self: Arc<Self>,
        Place(place): Place,
        work: impl FnOnce(&Turn) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        // Whichever side sets it first decides whether the job runs or is turned away.
        let is_decided = Arc::new(AtomicBool::new(false));
        let cancel = Cancel::new();
        let (jobs, switch, decision) = (self.clone(), cancel.clone(), is_decided.clone());
        let mut task = tokio::task::spawn_blocking(move || {
            let _place = place;
            if decision.swap(true, Relaxed) { Err(busy()) } else { jobs.perform(switch, work) }
        });
        let _leaving = Finally(|| {
            is_decided.store(true, Relaxed);
            cancel.cancel();
        });
        let ended = loop {
            if let Ok(ended) = tokio::time::timeout(PATIENCE, &mut task).await {
                break ended;
            }
            // At first, every thread may be waiting for the same tables.
            if self.ready.get().is_some_and(|ready| ready.elapsed() >= PATIENCE) {
                if !is_decided.swap(true, Relaxed) {
                    return Err(busy());
                }
                break task.await;
            }
        };
        let message = "the request met a bug: please report it";
        ended.unwrap_or_else(|_| Err(Error::new(ErrorKind::Internal, message).into()))
    }

    fn perform<T>(
        &self,
        cancel: Cancel,
        work: impl FnOnce(&Turn) -> Result<T>,
    ) -> Result<T, Failure> {
        let (id, started) = (self.ids.0.hash_one(self.ids.1.fetch_add(1, Relaxed)), Instant::now());
        let threads = {
            let mut running = self.running();
            running.insert(id, (cancel.clone(), started));
            (self.limits.threads / running.len()).max(1)
        };
        let _ending = Finally(|| drop(self.running().remove(&id)));
        if self.places.is_closed() {
            cancel.cancel();
        }
        work(&Turn { id, cancel, threads }).map_err(|error| match error.kind() {
            ErrorKind::Interrupted if started.elapsed() >= self.limits.time => {
                let most = humantime::format_duration(self.limits.time);
                let message = format!("there was no answer within the server's limit of {most}");
                Error::new(ErrorKind::Limit, message).into()
            }
            _ => error.into(),
        })
    }
}
