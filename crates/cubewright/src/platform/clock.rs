//! The clock.

use std::time::Duration;

use super::system::now;

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Duration);

impl Stopwatch {
    pub fn start() -> Self {
        Self(now())
    }

    pub fn elapsed(self) -> Duration {
        now().saturating_sub(self.0)
    }

    /// The moment at which it will show this time.
    pub fn deadline(self, time: Duration) -> Deadline {
        Deadline(self.0.checked_add(time))
    }
}

/// The moment at which some work must end, which may be never.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deadline(Option<Duration>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn after(time: Duration) -> Self {
        Stopwatch::start().deadline(time)
    }

    pub fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    /// The time until then: zero once it has passed, and `Duration::MAX` if it never will.
    pub fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_sub(now()))
    }
}
