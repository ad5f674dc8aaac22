//! What the fuzz targets share.

use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use cubewright::request::{Context, Route};
use cubewright::{Cancel, ErrorKind, Result, Size, Solver};
use serde_json::Value;

/// The answer to a request, which is cancelled after a moment. So libFuzzer's `-timeout` finds
/// whatever neither ends nor listens.
pub fn ask(route: &str, keys: Value) -> Option<Value> {
    const MOMENT: Duration = Duration::from_millis(10);
    static STARTED: LazyLock<Mutex<Instant>> = LazyLock::new(|| Instant::now().into());
    static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().threads(1).memory(200 << 20));

    *STARTED.lock().unwrap() = Instant::now();
    let cancel = Cancel::when(|| STARTED.lock().unwrap().elapsed() > MOMENT);
    let context = Context::new(SOLVER.clone().cancel(cancel));
    let context = context.limits(Size::new(12).unwrap(), 10_000, Duration::from_secs(1));
    let Value::Object(mut keys) = keys else { return None };
    let reply = Route::at(route, &mut keys).and_then(|route| route.request(keys)?.reply(&context));
    let reply = reply.inspect_err(|error| assert_ne!(error.kind(), ErrorKind::Internal, "{error}"));
    Some(serde_json::from_str(&reply.ok()?.into_json()).unwrap())
}

/// Whether text is safe to expand: a legal algorithm of 2²⁸ moves would only slow the fuzzer down.
pub fn is_small(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_numeric());
    let digits: usize = numbers.map(|number| number.chars().count()).filter(|&n| n > 1).sum();
    let brackets = text.matches([')', ']', '}', '>']).count();
    brackets == 0 || brackets + digits <= 6
}

/// A size from 1 to 9 that depends on the text.
pub fn size_for(text: &str) -> Size {
    Size::new(1 + text.len() % 9).unwrap()
}

/// The value, after checking that an error's span lies in the text.
pub fn checked<T>(text: &str, result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.span().is_none_or(|span| text.get(span).is_some())))
        .ok()
}
