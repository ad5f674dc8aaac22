//! The functions of `include/cubewright.h`, which is generated from this file.

use std::ffi::{CStr, CString, c_char};

use cubewright::request::{Context, Reply, Route, keys_of};
use cubewright::{Error, ErrorKind, Result, Solver};
use serde_json::{Map, Value, json};

/// The stack of a job, which is more than a C library may give its threads.
const STACK: usize = 8 << 20;

/// Does the job of a route of the HTTP API, such as "solve" or "alg/invert", and waits for its end.
///
/// `json` is the request's body in UTF-8, or NULL for none. It may also give `threads` and `memory`.
/// The result is JSON, and never NULL: the answer, {"type", "base64"} for a file, or
/// {"error": {"kind", "message"}}. Free it with `cubewright_free`.
///
/// Any number of threads may call this at once. They share the tables.
///
/// # Safety
///
/// Each argument is NULL, or a string that ends in a zero and does not change during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cubewright_call(route: *const c_char, json: *const c_char) -> *mut c_char {
    let bytes = |text: *const c_char| match text.is_null() {
        true => &[][..],
        // SAFETY: the caller promises a string.
        false => unsafe { CStr::from_ptr(text) }.to_bytes(),
    };
    let (route, body) = (bytes(route), bytes(json));
    let answer = guarded(|| reply(&String::from_utf8_lossy(route), body).map(Reply::into_json));
    // JSON writes a zero as an escape.
    CString::new(answer).unwrap_or_default().into_raw()
}

/// Frees a result of `cubewright_call`. NULL is ignored.
///
/// # Safety
///
/// The result has not been changed or freed, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cubewright_free(result: *mut c_char) {
    if !result.is_null() {
        // SAFETY: the caller promises that `into_raw` made it.
        drop(unsafe { CString::from_raw(result) });
    }
}

/// The JSON of a job or of its failure, a panic included.
fn guarded(job: impl FnOnce() -> Result<String> + Send) -> String {
    let ended = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, job);
        let refused = |_| Error::new(ErrorKind::Limit, "the system refuses to start a thread");
        let bug = |_| Error::new(ErrorKind::Internal, "the request met a bug: please report it");
        thread.map_err(refused)?.join().map_err(bug)?
    });
    ended.unwrap_or_else(|error| json!({ "error": error }).to_string())
}

fn reply(path: &str, body: &[u8]) -> Result<Reply> {
    let (mut keys, mut solver) = (keys_of(body)?, Solver::new());
    if let Some(count) = take(&mut keys, "threads", "a whole number", |text| text.parse().ok())? {
        solver = solver.threads(count);
    }
    let amount = |text: &str| parse_size::parse_size(text).ok();
    if let Some(bytes) = take(&mut keys, "memory", "bytes, or text such as \"2GiB\"", amount)? {
        solver = solver.memory(bytes);
    }
    Route::at(path, &mut keys)?.request(keys)?.reply(&Context::new(solver))
}

/// Takes out a key that is for the solver, and reads it from a number or from text.
fn take<T>(
    keys: &mut Map<String, Value>,
    key: &str,
    form: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let text = match keys.shift_remove(key) {
        None | Some(Value::Null) => return Ok(None),
        Some(Value::String(text)) => text,
        Some(value) => value.to_string(),
    };
    read(&text).map(Some).ok_or_else(|| Error::new(ErrorKind::Usage, format!("`{key}` is {form}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error() {
        let answer: Value = serde_json::from_str(&guarded(|| panic!("on purpose"))).unwrap();
        assert_eq!(answer["error"]["kind"], "internal");
    }
}
