//! The suites of the general search and of the optimal solver.

use std::path::PathBuf;

use clap::Args;
use cubewright::{Cube, State};

use crate::measure::{Ours, mean_length, median, peer};
use crate::suites::{header, lines};

#[derive(Args)]
pub struct Peers {
    /// A command that lists the solutions of {scramble} in {moves}, with commas, up to {length}
    #[arg(long, value_name = "COMMAND")]
    search_peer: Option<String>,
    /// A command that reads 3×3×3 scrambles, one a line, and solves them optimally on one thread.
    /// Its last line is the seconds that this took, not counting the loading of its table
    #[arg(long, value_name = "COMMAND")]
    optimal_peer: Option<String>,
    /// Files of scrambles, one a line, for the optimal suite. Ours gets only their states
    #[arg(long, value_name = "FILE", num_args = 1..)]
    deep_cubes: Vec<PathBuf>,
}

const SCRAMBLE: &str = "R2 U R U R' U' R' U' R' U R'";

/// The moves of each search, its greatest length, and how many solutions it has.
pub const SEARCHES: [(&str, usize, usize); 3] =
    [("R,U", 15, 20), ("R,U", 21, 2716), ("R,U,F", 15, 105)];

pub fn arguments(moves: &str, length: usize) -> String {
    format!("search {SCRAMBLE} --moves {moves} --all --max-length {length}")
}

fn median_of_five(time: impl FnMut() -> f64) -> f64 {
    median(std::iter::repeat_with(time).take(5))
}

/// Every run of ours starts with an empty cache.
pub fn search(peers: &Peers) {
    header(&["search", "solutions", "ours", "peer", "ratio"]);
    for (moves, length, count) in SEARCHES {
        let ours = median_of_five(|| {
            let run = Ours::new().run(&arguments(moves, length), "");
            assert_eq!(run.output.lines().count(), count);
            run.wall
        });
        let theirs = peers.search_peer.as_ref().map(|script| {
            let script = script.replace("{scramble}", SCRAMBLE).replace("{moves}", moves);
            median_of_five(|| peer(&script.replace("{length}", &length.to_string()), "").wall)
        });
        let beside =
            theirs.map_or(" | ".into(), |time| format!("{time:.3} s | {:.1}×", time / ours));
        println!("| {moves} to {length} | {count} | {ours:.4} s | {beside} |");
    }
    for arguments in ["table minsteps-2 -n 2", "table minsteps-3", "table corners"] {
        let time = median_of_five(|| Ours::new().run(&format!("zone {arguments}"), "").wall);
        println!("| `zone {arguments}` | | {time:.3} s | | |");
    }
    let run = Ours::new().run("zone model --check", "");
    println!("| `zone model --check` | | {:.1} s | | |", run.wall);
}

pub fn optimal(peers: &Peers, ours: &Ours) {
    header(&[
        "optimal",
        "cubes",
        "mean htm",
        "ours, 1 thread",
        "peer",
        "ratio",
        "2 threads on one cube",
    ]);
    let built = ours.run("tables build --optimal --threads 2", "").wall;
    println!("| building the table, 2 threads | | | {built:.1} s | | | |");
    for path in &peers.deep_cubes {
        let scrambles = std::fs::read_to_string(path).expect("the file of cubes can be read");
        let state = |line: &str| line.parse::<Cube>().expect("a cube").state().clone();
        let cubes: Vec<State> = scrambles.lines().map(state).collect();
        let run = ours.run("solve --optimal --threads 1", &lines(&cubes));
        let (count, mean) = (cubes.len() as f64, mean_length(&cubes, &run.output));
        let beside = peers.optimal_peer.as_ref().map_or(" | ".into(), |script| {
            let output = peer(script, &scrambles).output;
            let time: f64 =
                output.lines().last().and_then(|last| last.parse().ok()).expect("seconds");
            format!("{:.3} s | {:.1}×", time / count, time / run.wall)
        });
        // The solver's own clock, which leaves out the loading of the table.
        let seconds = |threads: usize| {
            let output = ours
                .run(&format!("solve {} --optimal --json --threads {threads}", cubes[0]), "")
                .output;
            let record: serde_json::Value = serde_json::from_str(&output).expect("a solution");
            record["seconds"].as_f64().expect("its time")
        };
        let (name, gain) =
            (path.file_name().unwrap_or_default().display(), seconds(1) / seconds(2));
        println!(
            "| {name} | {count} | {mean:.2} | {:.3} s | {beside} | {gain:.2}× |",
            run.wall / count
        );
    }
}
