//! The studio and the HTTP API.
//!
//! A body is read as one of the library's requests (`api`), and runs on one of a few threads (`jobs`).

mod api;
mod assets;
mod connections;
mod failure;
mod guard;
mod jobs;
pub mod openapi;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::middleware;
use axum::routing::get;
use cubewright::{Cancel, Size, Solver};

pub use guard::Guests;
use jobs::Jobs;

/// How often the server looks for Ctrl-C, and at its memory.
const TICK: Duration = Duration::from_millis(25);
/// How long the last answers get to reach their clients.
const FAREWELL: Duration = Duration::from_secs(2);

/// What requests may take.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Bytes in a body.
    pub body: usize,
    pub size: Size,
    pub time: Duration,
    /// How many requests are worked on at once.
    pub searches: usize,
    pub threads: usize,
    /// Bytes for all tables and requests together.
    pub memory: u64,
}

impl Limits {
    /// The most moves that a request's text may expand to.
    const MOVES: usize = 1 << 21;

    /// The memory that the process stays within. With less than this it could not solve a 3×3×3.
    fn budget(&self) -> u64 {
        self.memory.max(128 << 20)
    }
}

/// Serves until `interrupt` is thrown. `solver` gets the 3×3×3's tables ready meanwhile.
pub fn run(
    listener: TcpListener,
    limits: Limits,
    guests: Guests,
    solver: Solver,
    interrupt: &Cancel,
) -> io::Result<()> {
    let jobs = Arc::new(Jobs::new(limits));
    // One thread does all the talking, and the pool for blocking work is the queue of jobs.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(limits.searches)
        .thread_stack_size(8 << 20)
        .build()?;
    let app = (api::router(jobs.clone()).fallback(get(assets::file).fallback(api::unknown)))
        .layer(middleware::from_fn_with_state(Arc::new(guests), guard::check));
    let warming = jobs.clone();
    std::thread::spawn(move || {
        // If this fails, so does the first request that needs the tables, and it says why.
        let _ = solver.prepare(Size::THREE);
        warming.set_ready();
    });

    listener.set_nonblocking(true)?;
    let watching = jobs.clone();
    let (interrupt, (close, closed)) = (interrupt.clone(), tokio::sync::oneshot::channel::<()>());
    // Giving memory back can take a while, so this is not left to the thread that talks.
    std::thread::spawn(move || {
        while !interrupt.is_cancelled() {
            watching.watch_memory();
            std::thread::sleep(TICK);
        }
        watching.close();
        drop(close);
    });
    let served = runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let last = connections::serve(listener, app, closed).await;
        drop(tokio::time::timeout(FAREWELL, last.join_all()).await);
        Ok(())
    });
    runtime.shutdown_timeout(TICK);
    served
}
