//! What is measured. Each suite prints a Markdown table.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use cubewright::{Cube, Metric, Scrambler, Size, State};

use crate::measure::{Ours, Run, mean_length, median, peer};
use crate::{builds, charts, gpu, learning, puzzles, robots, searches};

/// The sizes of the giant suite.
pub const GIANTS: [usize; 8] = [8, 16, 32, 64, 128, 256, 1024, 4096];

/// The size, the seconds and the metric of each row of the records suite.
pub const RECORDS: [(usize, u32, Metric); 6] = [
    (6, 30, Metric::Ssqtm),
    (7, 30, Metric::Ssqtm),
    (10, 30, Metric::Ssqtm),
    (19, 60, Metric::Ssqtm),
    (33, 60, Metric::Ssqtm),
    (101, 60, Metric::Sstm),
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// The 3×3×3: about a minute, and more with peers
    Three,
    /// Sizes 4 and 5 by default: under a minute, and more with peers
    Competition,
    /// Sizes 8 to 4096 with the default budget: about a minute, and more with a peer
    Giant,
    /// Sizes 6 to 101 with long budgets: about 5 minutes for each of --repeats
    Records,
    /// The general search and zone tables: about half a minute, and more with a peer
    Search,
    /// The optimal solver, on --deep-cubes: half a minute for its table, and then the cubes
    Optimal,
    /// The optimal solver on a GPU, with `--features gpu`: about 3 minutes on an H100
    Gpu,
    /// A network, with `--features learn`: 18 minutes; or with --santa and `gpu` too, 5 on a GPU
    Learn,
    /// The named puzzles, and any --definitions: about 3 minutes, and more with a peer
    Puzzles,
    /// The built-in robots, beside a shortest solution turned into their actions: about 4 minutes
    Robots,
    /// Length against size and against time: about 3 minutes
    Charts,
}

/// A 3×3×3 peer is a shell command that reads states, one a line, and prints their solutions, one
/// a line. In it, {length} stands for the most moves, or 0, and {ms} for the time for each cube.
#[derive(Parser)]
pub struct Options {
    /// The suites to run
    #[arg(default_values = ["three", "giant"])]
    suites: Vec<Suite>,
    /// The peer of the small tier
    #[arg(long, value_name = "COMMAND")]
    small_peer: Option<String>,
    /// The peer of the large tier
    #[arg(long, value_name = "COMMAND")]
    large_peer: Option<String>,
    /// A command that builds that peer's tables from nothing
    #[arg(long, value_name = "COMMAND")]
    large_peer_build: Option<String>,
    /// A command that reads 4×4×4 states and prints their solutions
    #[arg(long, value_name = "COMMAND")]
    four_peer: Option<String>,
    /// The same for the 5×5×5
    #[arg(long, value_name = "COMMAND")]
    five_peer: Option<String>,
    /// A command that solves a random cube of {size}, and prints its count of moves last
    #[arg(long, value_name = "COMMAND")]
    giant_peer: Option<String>,
    /// 3×3×3 cubes, one a line [default: 1000 random ones]
    #[arg(long, value_name = "FILE")]
    cubes: Option<PathBuf>,
    /// How many cubes of each size the records suite solves; with --against, a factor for all rounds
    #[arg(long, default_value_t = 1)]
    repeats: u64,
    /// Where the charts go
    #[arg(long, value_name = "FOLDER", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs"))]
    charts: PathBuf,
    #[command(flatten)]
    searches: searches::Peers,
    #[command(flatten)]
    gpu: gpu::GpuInputs,
    #[command(flatten)]
    learning: learning::LearningInputs,
    #[command(flatten)]
    puzzles: puzzles::Peers,
    #[command(flatten)]
    builds: builds::Comparison,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

pub fn main() {
    let (options, ours) = (Options::parse(), Ours::new());
    if let Some(other) = &options.builds.against {
        return builds::compare(other, &options.builds, &options.suites, options.repeats);
    }
    for suite in &options.suites {
        match suite {
            Suite::Three => three(&options, &ours),
            Suite::Competition => competition(&options),
            Suite::Giant => giant(&options, &ours),
            Suite::Records => records(&options, &ours),
            Suite::Search => searches::search(&options.searches),
            Suite::Optimal => searches::optimal(&options.searches, &ours),
            Suite::Gpu => gpu::measure(&options.gpu, &ours),
            Suite::Robots => robots::measure(&ours),
            Suite::Learn => learning::measure(&options.learning, &ours),
            Suite::Puzzles => puzzles::measure(&options.puzzles, options.repeats),
            Suite::Charts => {
                charts::draw(&ours, &options.charts).expect("the charts can be written")
            }
        }
        println!();
    }
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn lines(cubes: &[State]) -> String {
    cubes.iter().map(|cube| format!("{cube}\n")).collect()
}

fn three(options: &Options, ours: &Ours) {
    let cubes: Vec<State> = match &options.cubes {
        Some(path) => {
            let text = std::fs::read_to_string(path).expect("the file of cubes can be read");
            text.lines().map(|line| line.parse::<Cube>().expect("a cube").state().clone()).collect()
        }
        None => (0..1000).map(|index| Scrambler::seeded(Size::THREE, 1).state(index)).collect(),
    };
    let repeated = |times: usize| -> Vec<State> {
        cubes.iter().cycle().take(times * cubes.len()).cloned().collect()
    };
    header(&["3×3×3", "ours", "mean htm", "peer", "mean htm", "ratio"]);
    let alone = |what: &str, figure: String| println!("| {what} | {figure} | | | | |");

    let first = || ours.run("solve --threads 1", &lines(&cubes[..1])).wall;
    alone("first cube, empty cache", format!("{:.2} s", first()));
    alone("first cube, warm cache", format!("{:.1} ms", 1e3 * median([(); 9].map(|()| first()))));

    let build = Ours::new().run("tables build --memory 1GiB --threads 1", "").cpu;
    match options.large_peer_build.as_ref().map(|script| peer(script, "").cpu) {
        Some(theirs) => println!(
            "| large tier, build | {build:.1} s | | {theirs:.1} s | | {:.1}× |",
            theirs / build
        ),
        None => alone("large tier, build", format!("{build:.1} s")),
    }
    ours.run("tables build --memory 1GiB", "");

    for (tier, asked, length, ms, times) in [
        ("small", "", 0, 0, 1),
        ("small", "--max-length 21", 21, 10_000, 3),
        ("small", "--max-length 20", 20, 10_000, 3),
        ("small", "--time 10ms", 0, 0, 1),
        ("large", "--max-length 20", 20, 10_000, 3),
        ("large", "--time 10ms", 0, 10, 1),
    ] {
        let (memory, script) = if tier == "large" {
            ("--memory 1GiB", &options.large_peer)
        } else {
            ("", &options.small_peer)
        };
        let batch = repeated(times);
        let each = |cpu: f64| 1e3 * cpu / batch.len() as f64;
        let Run { cpu, output, .. } =
            ours.run(&format!("solve --threads 1 {memory} {asked}"), &lines(&batch));
        let asked = if asked.is_empty() { "default".into() } else { format!("`{asked}`") };
        print!(
            "| {tier} tier, {asked} | {:.3} ms | {:.2} |",
            each(cpu),
            mean_length(&batch, &output)
        );
        let Some(script) = script.as_ref().filter(|_| ms > 0) else {
            println!(" | | |");
            continue;
        };
        let script =
            script.replace("{length}", &length.to_string()).replace("{ms}", &ms.to_string());
        let (length, theirs) = warmed(&script, &cubes[..cubes.len() / 2], &batch);
        println!(" {:.3} ms | {length:.2} | {:.1}× |", each(theirs), theirs / cpu);
    }

    let batch = lines(&repeated(3));
    let gains = [(); 5].map(|()| {
        ours.run("solve --threads 1", &batch).wall / ours.run("solve --threads 2", &batch).wall
    });
    alone("a batch on 2 threads against 1", format!("{:.2}×", median(gains)));
}

fn competition(options: &Options) {
    header(&["size", "tables", "mean htm", "time", "peer's mean htm", "its time", "ratio"]);
    for (n, count, script) in [(4, 100, &options.four_peer), (5, 20, &options.five_peer)] {
        let (ours, scrambler) = (Ours::new(), Scrambler::seeded(Size::new(n).expect("a size"), 1));
        let build = ours.run(&format!("tables build --size {n} --threads 2"), "").wall;
        let cubes: Vec<State> = (0..count).map(|index| scrambler.state(index)).collect();
        let each = |cpu: f64| 1e3 * cpu / count as f64;
        let Run { cpu, output, .. } = ours.run("solve --threads 1", &lines(&cubes));
        print!(
            "| {n} | {build:.1} s | {:.2} | {:.0} ms |",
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

/// A peer's mean length and its processor time. Its start-up and warm-up are measured apart, and
/// taken off.
fn warmed(script: &str, warm_up: &[State], cubes: &[State]) -> (f64, f64) {
    let (whole, start) =
        (peer(script, &lines(&[warm_up, cubes].concat())), peer(script, &lines(warm_up)));
    let solutions: String = whole.output.split_inclusive('\n').skip(warm_up.len()).collect();
    (mean_length(cubes, &solutions), whole.cpu - start.cpu)
}

fn giant(options: &Options, ours: &Ours) {
    header(&[
        "size",
        "sstm",
        "a sticker",
        "seconds",
        "peer's moves",
        "seconds",
        "moves ratio",
        "time ratio",
    ]);
    for n in GIANTS {
        let (length, wall) = ours.random(n, Metric::Sstm, 1, "");
        print!("| {n} | {length} | {:.2} | {wall:.1} |", length / (6 * n * n) as f64);
        let Some(script) = &options.giant_peer else {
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
        println!(" {moves} | {:.2} | {:.2} | {:.2} |", run.wall, length / moves, wall / run.wall);
    }
}

fn records(options: &Options, ours: &Ours) {
    header(&["size", "budget", "metric", "mean length", "seconds"]);
    for (n, seconds, metric) in RECORDS {
        let (length, wall) = ours.random(n, metric, options.repeats, &format!("--time {seconds}s"));
        println!("| {n} | {seconds} s | {metric} | {length:.1} | {wall:.1} |");
    }
}
