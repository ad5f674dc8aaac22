//! Measures this build against another build of ours, row by row, with the two taking turns.

use std::path::{Path, PathBuf};

use clap::Args;
use cubewright::{Scrambler, Size};

use crate::measure::{Ours, median};
use crate::suites::{Suite, header, lines};

/// The ratios above which a row is marked as worse.
const SLOWER: f64 = 1.10;
const LONGER: f64 = 1.01;

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

#[derive(Args)]
pub struct Comparison {
    /// Another build of `cubewright`: each suite then compares the two, and runs no peer
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<PathBuf>,
    /// Compare this program with it, in place of the one that cargo built
    #[arg(long, value_name = "PROGRAM", requires = "against")]
    ours: Option<PathBuf>,
    /// Compare only the rows whose names hold this text
    #[arg(long, value_name = "TEXT", requires = "against")]
    rows: Option<String>,
    /// Multiply each budget of whole seconds by this
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    time_scale: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Timing {
    /// Processor time, with the tables in the cache.
    Processor,
    /// Wall time, likewise.
    Wall,
    /// Wall time, from an empty cache.
    Cold,
}

struct Row {
    timing: Timing,
    /// The options that choose its tables, which `tables build` is given too.
    tables: String,
    arguments: String,
    input: String,
    rounds: u64,
}

fn row(timing: Timing, rounds: u64, arguments: &str, tables: &str, input: &str) -> Row {
    Row { timing, tables: tables.into(), arguments: arguments.into(), input: input.into(), rounds }
}

fn random_cubes(n: usize, count: u64) -> String {
    lines(&crate::suites::random_cubes(n, 1, count))
}

/// The states after `length` turns of faces, each on another axis than the last.
fn scrambled_cubes(length: usize, count: u64) -> String {
    let cube = |index| {
        // The stickers of a random cube serve as dice.
        let mut faces = Vec::from_iter(Scrambler::seeded(Size::THREE, 2).state(index).stickers());
        let amounts = faces.split_off(faces.len() - length);
        faces.dedup_by_key(|face| face.axis());
        let turns = faces
            .iter()
            .zip(amounts)
            .map(|(face, amount)| format!("{face}{} ", ["", "2", "'"][amount as usize % 3]));
        turns.collect::<String>().parse::<cubewright::Cube>().expect("a cube").state().clone()
    };
    lines(&Vec::from_iter((0..count).map(cube)))
}

/// The rows of the suites that the first release can run too.
fn rows(suite: Suite, time_scale: f64) -> Vec<Row> {
    use Timing::{Cold, Processor, Wall};
    let time = |seconds: f64| format!("--time {}ms", (1e3 * seconds * time_scale).round());
    let mut rows = Vec::new();
    match suite {
        Suite::Three => {
            let [one, few, many] = [1, 300, 2000].map(|count| random_cubes(3, count));
            rows.push(row(Cold, 5, "solve --threads 1", "", &one));
            rows.push(row(Wall, 21, "solve --threads 1", "", &one));
            rows.push(row(Wall, 3, "solve --threads 2", "", &many));
            rows.push(row(Processor, 3, "solve --threads 1", "", &many));
            rows.push(row(Processor, 5, "solve --threads 1 --max-length 21", "", &many));
            rows.push(row(Cold, 3, "tables build --threads 1", "--memory 1GiB", ""));
            for tier in ["", "--memory 1GiB"] {
                rows.push(row(Processor, 3, "solve --threads 1 --max-length 20", tier, &many));
                rows.push(row(Processor, 1, "solve --threads 1 --time 10ms", tier, &few));
            }
        }
        Suite::Optimal => {
            rows.push(row(Cold, 3, "solve", "--optimal", &scrambled_cubes(12, 1)));
            rows.push(row(Cold, 1, "tables build --threads 2", "--optimal", ""));
            rows.push(row(Wall, 3, "solve --threads 1", "--optimal", &scrambled_cubes(16, 80)));
            rows.push(row(Wall, 1, &format!("solve {SUPERFLIP} --threads 2"), "--optimal", ""));
        }
        Suite::Search => {
            for (moves, length, _) in crate::searches::SEARCHES {
                rows.push(row(Cold, 11, &crate::searches::arguments(moves, length), "", ""));
            }
            for (rounds, zone) in [(11, "minsteps-2 -n 2"), (3, "minsteps-3"), (3, "corners")] {
                rows.push(row(Cold, rounds, &format!("zone table {zone}"), "", ""));
            }
            rows.push(row(Cold, 3, "zone model --check", "", ""));
        }
        Suite::Competition => {
            for n in 4..=7 {
                rows.push(row(Cold, 1, "tables build --threads 2", &format!("--size {n}"), ""));
            }
            rows.push(row(Processor, 2, "solve --threads 1", "--size 4", &random_cubes(4, 100)));
            rows.push(row(Processor, 1, "solve --threads 1", "--size 5", &random_cubes(5, 20)));
        }
        Suite::Patient => {
            for (n, count, seconds, _) in crate::big::PATIENT {
                let solve = format!("solve --threads 2 {}", time(seconds.into()));
                let tables = format!("--size {n} --metric htm");
                rows.push(row(Wall, 1, &solve, &tables, &random_cubes(n, count)));
            }
        }
        Suite::Giant => {
            for n in crate::big::GIANTS {
                let (rounds, tables) =
                    (if n > 1024 { 1 } else { 2 }, format!("--size {n} --metric sstm"));
                rows.push(row(Wall, rounds, "solve --random", &tables, ""));
            }
        }
        Suite::Records => {
            for (n, seconds, metric, _) in crate::big::RECORDS {
                let solve = format!("solve --random {}", time(seconds.into()));
                rows.push(row(Wall, 1, &solve, &format!("--size {n} --metric {metric}"), ""));
            }
        }
        _ => {}
    }
    rows
}

impl Row {
    fn name(&self) -> String {
        let command = format!("{} {}", self.arguments, self.tables);
        let cubes = match self.input.lines().count() {
            0 => String::new(),
            count => format!(", {count} given"),
        };
        let cache = if self.timing == Timing::Cold { ", empty cache" } else { "" };
        format!("`{}`{cubes}{cache}", command.trim())
    }

    /// The seconds of one run, and the mean length of its solutions if it has any.
    fn run(&self, build: &Ours, round: u64) -> (f64, Option<f64>) {
        let arguments = format!("{} {} --json --seed {}", self.arguments, self.tables, round + 1);
        let run = match self.timing {
            Timing::Cold => build.run_cold(&arguments, &self.input),
            _ => build.run(&arguments, &self.input),
        };
        (if self.timing == Timing::Processor { run.cpu } else { run.wall }, run.mean_length())
    }
}

/// Two figures and their ratio, which is marked if it is above the limit.
fn cells([ours, other]: [f64; 2], digits: usize, limit: f64) -> String {
    let mark = if ours / other > limit { " **worse**" } else { "" };
    format!("{ours:.digits$} | {other:.digits$} | {:.3}{mark}", ours / other)
}

pub fn compare(other: &Path, options: &Comparison, suites: &[Suite], repeats: u64) {
    let builds = [options.ours.as_deref().map_or_else(Ours::new, Ours::at), Ours::at(other)];
    header(&["row", "seconds", "the other's", "ratio", "mean length", "the other's", "ratio"]);
    let wanted = options.rows.as_deref().unwrap_or_default();
    let rows = suites.iter().flat_map(|&suite| rows(suite, options.time_scale));
    for row in rows.filter(|row| row.name().contains(wanted)) {
        if row.timing != Timing::Cold {
            for build in &builds {
                build.run(&format!("tables build {}", row.tables), "");
            }
        }
        let (mut times, mut lengths) = ([vec![], vec![]], [vec![], vec![]]);
        for round in 0..row.rounds * repeats {
            // Each goes first in turn, since the machine's speed drifts.
            for side in if round % 2 == 0 { [0, 1] } else { [1, 0] } {
                let (time, length) = row.run(&builds[side], round);
                times[side].push(time);
                lengths[side].extend(length);
            }
        }
        let mean = |all: Vec<f64>| all.iter().sum::<f64>() / all.len() as f64;
        let lengths =
            if lengths[0].is_empty() { " | |".into() } else { cells(lengths.map(mean), 2, LONGER) };
        println!("| {} | {} | {lengths} |", row.name(), cells(times.map(median), 4, SLOWER));
    }
}
