//! The one error type that every part of the library returns.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

/// A result whose error is this library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that is not an algorithm on this cube.
    Notation,
    /// Text that does not spell the stickers of a cube.
    State,
    /// A cube that no moves can solve.
    Impossible,
    /// Input beyond a fixed limit, or a budget too small to start with.
    Limit,
    /// A request that contradicts itself or names something unknown.
    Usage,
    /// No solution that is short enough was found within the budget.
    NotFound,
    /// The work was cancelled before it had an answer.
    Interrupted,
    /// A file could not be read or written.
    Io,
    /// A bug in this library, such as a solution that failed its replay.
    Internal,
}

impl ErrorKind {
    #[cfg(feature = "requests")]
    pub(crate) const ALL: [Self; 9] = {
        use ErrorKind::*;
        [Notation, State, Impossible, Limit, Usage, NotFound, Interrupted, Io, Internal]
    };

    /// The kind as JSON spells it. These names never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Notation => "notation",
            Self::State => "state",
            Self::Impossible => "impossible",
            Self::Limit => "limit",
            Self::Usage => "usage",
            Self::NotFound => "not_found",
            Self::Interrupted => "interrupted",
            Self::Io => "io",
            Self::Internal => "internal",
        }
    }
}

/// Data that a later module attaches to an error.
pub(crate) trait Attachment:
    Any + fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// Its key and value in the error's JSON.
    fn field(&self) -> (&'static str, serde_json::Value);
}

/// A failure: its kind, a message that names the cause and the place, and for text, the span.
///
/// It serialises as `{"kind", "message"}`, and an impossible cube's has a
/// [`diagnosis`](Self::diagnosis) too.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    span: Option<Range<usize>>,
    detail: Option<Arc<dyn Attachment>>,
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.message, &self.span) == (other.kind, &other.message, &other.span)
    }
}

impl Eq for Error {}

impl Error {
    /// An error with this kind and message.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: None, detail: None }
    }

    /// What [`refusal`] calls, so that its many uses each compile to one call.
    #[cold]
    #[inline(never)]
    pub(crate) fn formatted(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        Self::new(kind, fmt::format(message))
    }

    /// The same failure in a part of a larger text, such as `line 3: `. Its span no longer holds.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self { message: format!("{part}{}", self.message), span: None, ..self }
    }

    pub(crate) fn with_detail(self, detail: impl Attachment) -> Self {
        Self { detail: Some(Arc::new(detail)), ..self }
    }

    pub(crate) fn detail<T: Attachment>(&self) -> Option<&T> {
        (self.detail.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The error for work that was cancelled before it had a result.
    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// The error for a solution that does not do what it should.
    pub(crate) fn failed_replay() -> Self {
        let message = "a solution failed its replay: please report this cube as a bug";
        Self::new(ErrorKind::Internal, message)
    }

    pub(crate) fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The bytes of the input text that are at fault, where one place is to blame.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("kind", self.kind.name())?;
        object.serialize_entry("message", &self.message)?;
        if let Some((key, value)) = self.detail.as_deref().map(Attachment::field) {
            object.serialize_entry(key, &value)?;
        }
        object.end()
    }
}

/// Another library's message, without the backticks that would mark its words as options of ours.
pub(crate) fn requoted(message: impl fmt::Display) -> String {
    message.to_string().replace('`', "\"")
}

/// An [`Error`] of the given kind and formatted message.
macro_rules! refusal {
    ($kind:ident, $($message:tt)+) => {
        $crate::error::Error::formatted($crate::error::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// Returns early with a [`refusal`].
macro_rules! refuse {
    ($($refusal:tt)+) => { return Err($crate::error::refusal!($($refusal)+)) };
}
pub(crate) use {refusal, refuse};
