//! The WebAssembly module's exports. The npm package's `instance.js` is the other side.
//!
//! A panic ends the instance, so its message is sent first.

use cubewright::request::{self, Context, MemoryBudget, Reply, Route, keys_of};
use cubewright::{Cancel, Solver};

// SAFETY: the host reads and writes only the bytes that it is pointed at.
#[link(wasm_import_module = "job")]
unsafe extern "C" {
    /// Copies the route and the body, whose lengths it gave to `run`.
    fn read_request(route: *mut u8, body: *mut u8);
    /// Takes an event's JSON. The last is `result`, `error`, or a file under its media type.
    fn send(name: *const u8, name_length: usize, data: *const u8, length: usize);
    safe fn is_stopped() -> bool;
}

fn tell(name: &str, data: impl AsRef<[u8]>) {
    let data = data.as_ref();
    // SAFETY: each pointer and length are those of a slice.
    unsafe { send(name.as_ptr(), name.len(), data.as_ptr(), data.len()) }
}

/// Does one request. `memory` is the budget in bytes, which must be the same each time.
#[unsafe(no_mangle)]
extern "C" fn run(route_length: usize, body_length: usize, memory: f64, defers_tables: bool) {
    std::panic::set_hook(Box::new(|panic| tell("panic", panic.to_string())));
    let (mut route, mut body) = (vec![0; route_length], vec![0; body_length]);
    // SAFETY: they have the lengths that the host gave.
    unsafe { read_request(route.as_mut_ptr(), body.as_mut_ptr()) };

    let (cancel, memory) = (Cancel::when(|| is_stopped()), memory as u64);
    let solver = Solver::new().memory(memory).defer_tables(defers_tables).cancel(cancel.clone());
    let solver = solver.on_progress(request::events(|name, data| tell(name, data.to_string())));
    let reply = MemoryBudget::set(memory).run(0, &cancel, || {
        let mut keys = keys_of(&body)?;
        drop(body);
        let route = Route::at(&String::from_utf8_lossy(&route), &mut keys)?;
        route.request(keys)?.reply(&Context::new(solver))
    });
    match reply {
        Ok(Reply::File(media, bytes)) => tell(media, bytes),
        Ok(reply) => tell("result", reply.into_json()),
        Err(error) => tell("error", serde_json::json!(error).to_string()),
    }
}

/// Sends the requests' declarations, from which the package's types are made.
#[unsafe(no_mangle)]
extern "C" fn typescript() {
    tell("text/typescript", request::typescript());
}
