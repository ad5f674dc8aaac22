//! Standard error: notices, summaries, and on a terminal, one progress bar at a time.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cubewright::{Error, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::flags::spelled;

/// Work that takes less than this shows no bar, so that quick commands do not flicker.
const DELAY: Duration = Duration::from_millis(150);

/// A handle to standard error. Clones share it.
#[derive(Clone)]
pub struct Console(Arc<Shared>);

struct Shared {
    is_quiet: bool,
    awaits_answer: AtomicBool,
    shows_bars: bool,
    started: Instant,
    screen: Mutex<Screen>,
}

#[derive(Default)]
struct Screen {
    /// What there is to show, the most urgent first: a table, a batch, one cube.
    tasks: [Option<Task>; 3],
    bar: Option<ProgressBar>,
    /// The library's notices so far, which a batch would repeat for each cube.
    heard: HashSet<String>,
}

struct Task {
    label: String,
    /// How much is done, out of how much.
    share: Option<(u64, u64)>,
}

const TABLE: usize = 0;
const BATCH: usize = 1;
const CUBE: usize = 2;

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        let shows_bars = !is_quiet && io::stderr().is_terminal();
        let (started, screen) = (Instant::now(), Mutex::default());
        Self(Arc::new(Shared {
            is_quiet,
            awaits_answer: false.into(),
            shows_bars,
            started,
            screen,
        }))
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.0.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `print` with the bar out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.screen().bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn line(&self, text: impl Display) {
        let line = spelled(&format!("{text}\n"));
        // There is nowhere left to report that this failed.
        let _ = self.aside(|| io::stderr().write_all(line.as_bytes()));
    }

    pub fn notice(&self, text: impl Display) {
        if !self.0.is_quiet {
            self.line(text);
        }
    }

    pub fn error(&self, text: impl Display) {
        self.line(format_args!("error: {text}"));
    }

    /// Shows an impossible cube as a net with its faults marked, and the repairs.
    pub fn diagnose(&self, error: &Error) {
        if let Some(diagnosis) = error.diagnosis() {
            self.notice(format_args!("\n{}", diagnosis.report()));
        }
    }

    /// Takes in news from the library.
    pub fn hear(&self, news: Progress<'_>) {
        if matches!(
            news,
            Progress::Best { .. } | Progress::Orbits { .. } | Progress::Learning { .. }
        ) {
            self.0.awaits_answer.store(true, Ordering::Relaxed);
        }
        match news {
            Progress::Notice(text) => {
                let is_new = self.screen().heard.insert(text.to_owned());
                if is_new {
                    self.notice(text);
                }
            }
            _ if !self.0.shows_bars => {}
            Progress::Cubes { done, total, .. } => self.count(done, Some(total)),
            Progress::Table { name, done, total, .. } => {
                let task = Task { label: format!("building {name}"), share: Some((done, total)) };
                self.screen().tasks[TABLE] = (done < total).then_some(task);
                self.draw();
            }
            Progress::Orbits { done, total, .. } => {
                self.screen().tasks[CUBE] =
                    Some(Task { label: "solving".into(), share: Some((done, total)) });
            }
            Progress::Learning { done, total, length, .. } => {
                let reached = length.map(|length| format!(", now {length:.1} moves"));
                let label = format!("learning{}", reached.unwrap_or_default());
                self.screen().tasks[CUBE] = Some(Task { label, share: Some((done, total)) });
            }
            Progress::Best { length, .. } => {
                self.screen().tasks[CUBE] =
                    Some(Task { label: format!("best so far: {length}"), share: None });
            }
            Progress::Bound { length, .. } => {
                let task = &mut self.screen().tasks[CUBE];
                let best = task
                    .as_ref()
                    .and_then(|task| task.label.split("; ").find(|part| part.starts_with("best")));
                let best = best.map(|best| format!("{best}; ")).unwrap_or_default();
                *task = Some(Task { label: format!("{best}trying {length}"), share: None });
            }
            _ => {}
        }
    }

    /// Whether a search has found something, which may take a while to check and to write.
    pub fn awaits_answer(&self) -> bool {
        self.0.awaits_answer.load(Ordering::Relaxed)
    }

    /// Shows how far a batch has got.
    pub fn count(&self, done: u64, total: Option<u64>) {
        if done > 0 && self.0.shows_bars {
            let share = total.map(|total| (done, total));
            self.screen().tasks[BATCH] = Some(Task { label: format!("{done} cubes"), share });
        }
        self.draw();
    }

    fn draw(&self) {
        let Screen { tasks, bar, .. } = &mut *self.screen();
        let Some(task) =
            tasks.iter().flatten().next().filter(|_| self.0.started.elapsed() >= DELAY)
        else {
            return bar.take().map_or((), |bar| bar.finish_and_clear());
        };
        let bar = bar.get_or_insert_with(ProgressBar::no_length);
        let template = match task.share {
            Some(_) => "{msg} {wide_bar} {percent:>3}% {elapsed}",
            None => "{spinner} {msg} ({elapsed})",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.set_message(task.label.clone());
        let (done, total) = task.share.unwrap_or_default();
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }

    /// Takes the bar away.
    pub fn clear(&self) {
        self.screen().tasks = Default::default();
        self.draw();
    }
}
