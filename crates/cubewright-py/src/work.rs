//! Runs long jobs on another thread, so that the caller's can hear Ctrl-C and make callbacks.
//!
//! No job's thread ever touches Python, so one that is left behind cannot trouble its shutdown.

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cubewright::{Cache, Cancel, Error, ErrorKind, Progress, Result, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{Outcome, interrupted, spelled, usage};
use crate::options::convert;

/// How often signals and the caller's `cancel` are looked at, and counts are reported.
const POLL: Duration = Duration::from_millis(20);
/// How long a job that is given up gets to stop and tidy its files.
const GRACE: Duration = Duration::from_secs(1);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

enum Message {
    /// The fields of a `cubewright.Progress`.
    Step(&'static str, u64, Option<u64>, Option<String>),
    Notice(String),
    Done,
}

/// What a job is run with.
pub struct Job {
    /// It stops when the job should, and its news reaches the caller.
    pub solver: Solver,
    pub threads: usize,
    cancel: Cancel,
    reporter: Arc<Reporter>,
}

struct Reporter {
    sender: Sender<Message>,
    /// When the last count was sent, if the caller wants to hear of progress at all.
    last: Option<Mutex<Instant>>,
}

impl Reporter {
    fn hear(&self, news: Progress<'_>) {
        match news {
            Progress::Table { name, done, total, .. } => {
                self.step("table", done, Some(total), Some(name))
            }
            Progress::Orbits { done, total, .. } => self.step("orbits", done, Some(total), None),
            Progress::Learning { done, total, .. } => {
                self.step("learning", done, Some(total), None)
            }
            Progress::Best { length, .. } => self.step("best", length as u64, None, None),
            Progress::Bound { length, .. } => self.step("bound", length as u64, None, None),
            Progress::Notice(text) => self.send(Message::Notice(spelled(text))),
            _ => {}
        }
    }

    fn step(&self, kind: &'static str, value: u64, total: Option<u64>, name: Option<&str>) {
        let Some(last) = &self.last else { return };
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if total.is_none_or(|total| value == 0 || value == total || last.elapsed() > POLL) {
            *last = total.map_or(*last, |_| Instant::now());
            self.send(Message::Step(kind, value, total, name.map(String::from)));
        }
    }

    fn send(&self, message: Message) {
        // The caller may have given up.
        let _ = self.sender.send(message);
    }
}

impl Job {
    pub fn check(&self) -> Result<()> {
        if self.cancel.is_cancelled() { Err(interrupted()) } else { Ok(()) }
    }

    /// Tells the caller how many cubes are done.
    pub fn count(&self, done: usize, total: usize) {
        if total > 1 {
            self.reporter.step("cubes", done as u64, Some(total as u64), None);
        }
    }
}

/// Says that a job has ended, even by a panic.
struct Ending(Sender<Message>);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Done);
    }
}

/// A job's options, before it runs.
#[derive(Default)]
pub struct Runner<'py> {
    solver: Solver,
    threads: Option<usize>,
    progress: Option<Bound<'py, PyAny>>,
    /// An object with `is_set`.
    cancel: Option<Bound<'py, PyAny>>,
}

impl<'py> Runner<'py> {
    /// Reads `threads`, `memory`, `cache`, `progress` and `cancel`.
    pub fn of(options: &Bound<'py, PyDict>) -> Outcome<Self> {
        let mut solver = Solver::new();
        if let Some(folder) = options.get_item("cache")? {
            solver = solver.cache(Cache::at(convert::<PathBuf>("cache", &folder)?));
        }
        if let Some(memory) = options.get_item("memory")? {
            let advice = |_| usage("give memory in bytes, or as text such as 512MiB or 2GiB");
            solver = solver.memory(match memory.cast::<PyString>() {
                Ok(text) => parse_size::parse_size(text.to_str()?).map_err(advice)?,
                Err(_) => convert("memory", &memory)?,
            });
        }
        let threads =
            options.get_item("threads")?.map(|own| convert("threads", &own)).transpose()?;
        if threads == Some(0) {
            return Err(usage("threads must be at least 1").into());
        }
        let (progress, cancel) = (options.get_item("progress")?, options.get_item("cancel")?);
        Ok(Self { solver, threads, progress, cancel })
    }

    /// The result of `work`, which runs without the GIL. An exception on this thread stops it.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let ((sender, mut messages), cancel) = (channel(), Cancel::new());
        let last = self.progress.as_ref().map(|_| Mutex::new(Instant::now()));
        let reporter = Arc::new(Reporter { sender: sender.clone(), last });
        let (listener, threads) = (reporter.clone(), self.threads.unwrap_or_else(cores));
        let solver = self.solver.clone().threads(threads).cancel(cancel.clone());
        let solver = solver.on_progress(move |news| listener.hear(news));
        let job = Job { solver, threads, cancel: cancel.clone(), reporter };
        self.look(py, &cancel)?;
        let thread = std::thread::Builder::new().stack_size(STACK).spawn(move || {
            let _ending = Ending(sender);
            work(&job)
        });
        let thread = thread.map_err(PyErr::from)?;

        let (mut raised, mut looked) = (None::<(PyErr, Instant)>, Instant::now());
        while raised.as_ref().is_none_or(|(_, when)| when.elapsed() < GRACE) {
            let messages = &mut messages;
            let mut heard = match py.detach(move || messages.recv_timeout(POLL)) {
                Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => break,
                _ if raised.is_some() => continue,
                Ok(message) => self.tell(py, message),
                Err(RecvTimeoutError::Timeout) => Ok(()),
            };
            if heard.is_ok() && looked.elapsed() >= POLL {
                (heard, looked) = (self.look(py, &cancel), Instant::now());
            }
            if let Err(error) = heard {
                cancel.cancel();
                raised = Some((error, Instant::now()));
            }
        }
        if let Some((error, _)) = raised {
            return Err(error.into());
        }
        let crashed = |_| {
            Err(Error::new(ErrorKind::Internal, "the work crashed: please report this as a bug"))
        };
        Ok(thread.join().unwrap_or_else(crashed)?)
    }

    fn look(&self, py: Python<'py>, cancel: &Cancel) -> PyResult<()> {
        if let Some(switch) = &self.cancel
            && !cancel.is_cancelled()
            && switch.call_method0("is_set")?.is_truthy()?
        {
            cancel.cancel();
        }
        py.check_signals()
    }

    fn tell(&self, py: Python<'py>, message: Message) -> PyResult<()> {
        match (message, &self.progress) {
            (Message::Step(kind, value, total, name), Some(progress)) => {
                let class = py.import("cubewright._options")?.getattr("Progress")?;
                progress.call1((class.call1((kind, value, total, name))?,)).map(drop)
            }
            (Message::Notice(text), _) => {
                py.import("cubewright._errors")?.call_method1("log", (text,)).map(drop)
            }
            _ => Ok(()),
        }
    }
}

fn cores() -> usize {
    // Asking reads several files on Linux, which takes longer than solving a cube.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs work that has no options, of about this many steps: on this thread if it is brief.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    steps: usize,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Outcome<T> {
    match steps {
        ..1_000_000 => Ok(work()?),
        _ => Runner::default().run(py, |_| work()),
    }
}
