//! The suites of the cubes from size 4.

use clap::Args;
use cubewright::{Alg, Metric};

use crate::measure::{Ours, Run, mean_length, peer};
use crate::suites::{header, lines, random_cubes, warmed};

#[derive(Args)]
#[group(id = "big_peers")]
pub struct Peers {
    /// A command that reads 4×4×4 states and prints their solutions
    #[arg(long, value_name = "COMMAND")]
    four_peer: Option<String>,
    /// The same for the 5×5×5
    #[arg(long, value_name = "COMMAND")]
    five_peer: Option<String>,
    /// A command that solves a random cube of {size}, and prints its count of moves last
    #[arg(long, value_name = "COMMAND")]
    giant_peer: Option<String>,
}

/// The sizes of the giant suite.
pub const GIANTS: [usize; 8] = [8, 16, 32, 64, 128, 256, 1024, 4096];

/// The size, the cubes and the seconds of each row of the patient suite, and the published mean of
/// dwalton76/rubiks-cube-NxNxN-solver.
pub const PATIENT: [(usize, u64, u32, &str); 7] = [
    (4, 20, 2, ""),
    (5, 6, 10, ""),
    (6, 6, 10, "135.7"),
    (7, 4, 20, "193.8"),
    (8, 2, 10, "306.4"),
    (9, 2, 10, "368.6"),
    (10, 2, 10, "523.4"),
];

/// The size, the seconds and the metric of each row of the records suite, and the best published mean.
pub const RECORDS: [(usize, u32, Metric, &str); 6] = [
    (6, 30, Metric::Ssqtm, "161"),
    (7, 30, Metric::Ssqtm, "209"),
    (10, 30, Metric::Ssqtm, "462"),
    (19, 60, Metric::Ssqtm, "1620"),
    (33, 60, Metric::Ssqtm, "4719"),
    (101, 60, Metric::Sstm, ""),
];

pub fn competition(peers: &Peers) {
    header(&[
        "size",
        "building the tables",
        "cubes",
        "mean htm",
        "time",
        "peer's mean htm",
        "its time",
        "ratio",
    ]);
    let later = (6..=10).map(|n| (n, 6, &None));
    let ours = Ours::new();
    for (n, count, script) in
        [(4, 100, &peers.four_peer), (5, 20, &peers.five_peer)].into_iter().chain(later)
    {
        let (prepare, cubes) = (
            format!("tables build --size {n} --metric htm --threads 2"),
            random_cubes(n, 1, count),
        );
        // Bigger cubes share the tables of these.
        let build = if n <= 7 {
            format!("{:.1} s", ours.run_cold(&prepare, "").wall)
        } else {
            String::new()
        };
        ours.run(&prepare, "");
        let each = |cpu: f64| 1e3 * cpu / count as f64;
        let Run { cpu, output, .. } = ours.run("solve --metric htm --threads 1", &lines(&cubes));
        print!(
            "| {n} | {build} | {count} | {:.2} | {:.0} ms |",
            mean_length(&cubes, &output),
            each(cpu)
        );
        let Some(script) = script else {
            println!(" | | |");
            continue;
        };
        let (length, theirs) = warmed(script, &cubes[..cubes.len() / 10], &cubes);
        println!(" {length:.2} | {:.0} ms | {:.1}× |", each(theirs), theirs / cpu);
    }
}

pub fn patient(ours: &Ours) {
    header(&["size", "`--time`", "cubes", "mean htm", "published"]);
    for (n, count, seconds, published) in PATIENT {
        let cubes = random_cubes(n, 7, count);
        ours.run(&format!("tables build --size {n} --metric htm"), "");
        let run =
            ours.run(&format!("solve --metric htm --time {seconds}s --threads 2"), &lines(&cubes));
        println!(
            "| {n} | {seconds} s | {count} | {:.1} | {published} |",
            mean_length(&cubes, &run.output)
        );
    }
    println!();
    header(&["size", "`--time`", "pairs", "mean htm from one to the other"]);
    for n in [4, 5, 7] {
        let cubes = random_cubes(n, 8, 6);
        let lengths = cubes.chunks(2).map(|pair| {
            let (cube, target) = (&pair[0], &pair[1]);
            let output = ours
                .run(&format!("solve {cube} --target {target} --time 10s --threads 2"), "")
                .output;
            let read = |text: &str| Alg::parse(text, cube.size()).expect("moves");
            let (moves, tops) = (read(&output), ["", "x", "x2", "x'", "z", "z'"]);
            let mut holdings = tops
                .iter()
                .flat_map(|top| ["", "y", "y2", "y'"].map(|turn| format!("{top} {turn}")));
            let is_reached = holdings.any(|holding| {
                let mut end = cube.clone();
                end.apply(&moves).and_then(|()| end.apply(&read(&holding))).is_ok()
                    && end == *target
            });
            assert!(is_reached, "{moves} misses its target");
            moves.length(Metric::Htm)
        });
        println!("| {n} | 10 s | 3 | {:.1} |", lengths.sum::<usize>() as f64 / 3.0);
    }
}

pub fn giant(peers: &Peers, ours: &Ours) {
    header(&[
        "size",
        "sstm",
        "a sticker",
        "seconds",
        "peer's moves",
        "its seconds",
        "moves ratio",
        "time ratio",
    ]);
    for n in GIANTS {
        let (length, wall) =
            ours.random(n, Metric::Sstm, 1, if n > 256 { "--threads 1" } else { "--threads 2" });
        print!("| {n} | {length} | {:.2} | {wall:.1} |", length / (6 * n * n) as f64);
        let Some(script) = &peers.giant_peer else {
            println!(" | | | |");
            continue;
        };
        let run = peer(&script.replace("{size}", &n.to_string()), "");
        let moves: f64 = run
            .output
            .split_whitespace()
            .last()
            .and_then(|count| count.parse().ok())
            .expect("a count");
        println!(" {moves} | {:.2} | {:.1}× | {:.2}× |", run.wall, moves / length, run.wall / wall);
    }
}

pub fn records(repeats: u64, ours: &Ours) {
    header(&["size", "`--time`", "metric", "cubes", "mean length", "seconds", "best published"]);
    for (n, seconds, metric, published) in RECORDS {
        let (length, wall) = ours.random(n, metric, repeats, &format!("--time {seconds}s"));
        println!(
            "| {n} | {seconds} s | {metric} | {repeats} | {length:.0} | {wall:.1} | {published} |"
        );
    }
}
