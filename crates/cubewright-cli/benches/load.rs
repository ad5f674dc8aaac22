//! Loads `cubewright serve` with many clients, beside the command's own batch on the same cubes.
//!
//! `cargo bench --bench load -- --help` lists the options. The method is in docs/api.md.

#[path = "../tests/serving/mod.rs"]
mod serving;

use std::io::{Seek, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use clap::Parser;
use cubewright::{Alg, Scrambler, Size, State};
use serde_json::json;
use serving::{Server, cubewright};

const CUBES: u64 = 20_000;

/// Loads the server with random 3×3×3 cubes, and checks every answer.
#[derive(Parser)]
struct Options {
    /// How many connections send one request after another
    #[arg(long, default_value_t = 32)]
    clients: usize,
    /// For how long
    #[arg(long, default_value = "30s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The cubes a second that the command solves from a file.
fn batch_rate(cubes: &[State]) -> f64 {
    let mut file = tempfile::tempfile().expect("a scratch file");
    let text: String = cubes.iter().map(|cube| format!("{cube}\n")).collect();
    file.write_all(text.as_bytes()).and_then(|()| file.rewind()).expect("room for the cubes");
    let (answers, started) = (tempfile::tempfile().expect("a scratch file"), Instant::now());
    let status = cubewright().args(["solve", "--quiet"]).stdin(file).stdout(answers).status();
    assert!(status.is_ok_and(|status| status.success()));
    cubes.len() as f64 / started.elapsed().as_secs_f64()
}

/// The server's resident memory without its mapped tables, where Linux tells it.
fn memory(server: &Server) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("RssAnon:")?.trim().into()))
}

fn load(server: &Server, cubes: &[State], options: &Options) -> f64 {
    let bodies: Vec<String> =
        cubes.iter().map(|cube| json!({ "cube": cube }).to_string()).collect();
    let (next, started) = (AtomicUsize::new(0), Instant::now());
    let client = || {
        let (mut client, mut replies) = (server.connect(), Vec::new());
        while started.elapsed() < options.time {
            let (index, asked) =
                (next.fetch_add(1, Ordering::Relaxed) % cubes.len(), Instant::now());
            replies.push((
                index,
                client.ask("POST /api/v1/solve", &bodies[index]),
                asked.elapsed(),
            ));
        }
        replies
    };
    let mut replies: Vec<_> = std::thread::scope(|scope| {
        let clients: Vec<_> = (0..options.clients).map(|_| scope.spawn(client)).collect();
        let samples = (0..6).filter_map(|_| {
            std::thread::sleep(options.time / 6);
            memory(server)
        });
        println!("memory, at each sixth of the time: {}", Vec::from_iter(samples).join(", "));
        clients.into_iter().flat_map(|client| client.join().expect("no connection fails")).collect()
    });
    let rate = replies.len() as f64 / started.elapsed().as_secs_f64();
    for (index, reply, _) in &replies {
        assert_eq!(reply.status, 200, "{}", reply.json());
        let moves = Alg::parse(reply.json()["solution"].as_str().expect("moves"), Size::THREE);
        let mut cube = cubes[*index].clone();
        assert!(moves.and_then(|moves| cube.apply(&moves)).is_ok() && cube.is_solved());
    }
    replies.sort_by_key(|reply| reply.2);
    let (count, wait) = (replies.len(), |share: usize| replies[replies.len() * share / 100].2);
    println!(
        "{count} answers, all right; median {:.1?}, 99th percentile {:.1?}",
        wait(50),
        wait(99)
    );
    rate
}

/// The slowest of many answers of the health route, while an optimal search has every core.
fn slowest_health(server: &Server, cube: &State) -> Duration {
    let (mut searching, mut client) = (server.connect(), server.connect());
    searching.send("POST /api/v1/solve", &json!({ "cube": cube, "optimal": true }).to_string());
    server.wait_for("searches", 1.into());
    let wait = |_| {
        std::thread::sleep(Duration::from_millis(20));
        let asked = Instant::now();
        assert_eq!(client.ask("GET /api/v1/health", "").json()["searches"], 1);
        asked.elapsed()
    };
    (0..250).map(wait).max().unwrap_or_default()
}

fn main() {
    let (options, server) = (Options::parse(), Server::start(&[]));
    let scrambler = Scrambler::seeded(Size::THREE, 1);
    let cubes: Vec<State> = (0..CUBES).map(|index| scrambler.state(index)).collect();
    batch_rate(&cubes[..2000]);
    let (before, served, after) =
        (batch_rate(&cubes), load(&server, &cubes, &options), batch_rate(&cubes));
    let share = 200.0 * served / (before + after);
    println!(
        "server {served:.0} cubes/s; command {before:.0} before and {after:.0} after: {share:.0}%"
    );
    let superflip =
        "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB".parse().expect("a cube");
    println!(
        "health during an optimal search: {:.1?} at worst",
        slowest_health(&server, &superflip)
    );
}
