//! The suite of the puzzles other than the cube.

use std::path::PathBuf;

use clap::Args;

use crate::measure::{Ours, median, peer};
use crate::suites::header;

#[derive(Args)]
#[group(id = "puzzle_peers")]
pub struct Peers {
    /// Definitions whose states are counted at each distance
    #[arg(long, value_name = "FILE", num_args = 1..)]
    counted: Vec<PathBuf>,
    /// A command that does the same for {file}
    #[arg(long, value_name = "COMMAND")]
    counting_peer: Option<String>,
    /// Definitions whose scrambles are solved optimally. Those are in FILE.txt, one a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    proved: Vec<PathBuf>,
    /// A command that does the same for {file}, and reads the scrambles
    #[arg(long, value_name = "COMMAND")]
    proving_peer: Option<String>,
}

/// Each puzzle, the time for each state if it uses any, and how many states are solved.
const ROWS: [(&str, &str, u64); 9] = [
    ("pyraminx", "", 1000),
    ("skewb", "", 1000),
    ("square1", "", 1000),
    ("clock", "", 1000),
    ("kilominx", "--time 100ms", 100),
    ("fto", "--time 300ms", 100),
    ("megaminx", "--time 1s", 50),
    ("2x2x3", "", 1000),
    ("3x3x2", "", 200),
];

pub fn measure(peers: &Peers, repeats: u64) {
    header(&["puzzle", "`--time`", "states", "mean length", "time", "first use"]);
    for (name, time, count) in ROWS {
        let (ours, count) = (Ours::new(), count * repeats);
        let first = ours.run(&format!("solve --puzzle {name} --random"), "").wall;
        let run = ours.run(
            &format!("solve --puzzle {name} --random --count {count} {time} --threads 1 --json"),
            "",
        );
        let (mean, each) = (run.mean_length().expect("lengths"), 1e3 * run.wall / count as f64);
        let time = time.trim_start_matches("--time ");
        println!("| {name} | {time} | {count} | {mean:.2} | {each:.1} ms | {first:.1} s |");
    }
    println!();
    header(&["definition", "job", "ours", "peer", "ratio"]);
    let counted = peers.counted.iter().map(|path| (path, "zone table all", &peers.counting_peer));
    let proved = peers.proved.iter().map(|path| (path, "solve --optimal", &peers.proving_peer));
    for (path, job, script) in counted.chain(proved) {
        let file = path.display().to_string();
        let input = std::fs::read_to_string(format!("{file}.txt")).unwrap_or_default();
        let ours = median(
            [(); 3].map(|()| Ours::new().run(&format!("{job} --puzzle {file}"), &input).wall),
        );
        let beside = script.as_ref().map_or(" | ".into(), |script| {
            let time =
                median([(); 3].map(|()| peer(&script.replace("{file}", &file), &input).wall));
            format!("{time:.3} s | {:.1}×", time / ours)
        });
        println!(
            "| {} | `{job}` | {ours:.3} s | {beside} |",
            path.file_name().unwrap_or_default().display()
        );
    }
}
