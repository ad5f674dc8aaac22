//! What is measured. Each suite prints a Markdown table.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use cubewright::{Cube, Scrambler, Size, State};

use crate::measure::{Ours, Run, mean_length, median, peer};
use crate::{big, builds, charts, cubers, gpu, install, learning, puzzles, robots, searches};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// The 3×3×3: about a minute, and more with peers
    Three,
    /// Sizes 4 to 10 by default: about 2 minutes, and more with peers
    Competition,
    /// Sizes 4 to 10 with more time, and from one cube to another: about 5 minutes
    Patient,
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
    /// Sets of algorithms, and fewest moves: about 3 minutes
    Cubers,
    /// `cargo install` from nothing: about 3 minutes, and as long again for each of --checkouts
    Install,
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
    /// 3×3×3 cubes, one a line [default: 1000 random ones]
    #[arg(long, value_name = "FILE")]
    cubes: Option<PathBuf>,
    /// How many cubes of each size the records suite solves; with --against, a factor for all rounds
    #[arg(long, default_value_t = 1)]
    repeats: u64,
    /// Where the charts go
    #[arg(long, value_name = "FOLDER", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs"))]
    charts: PathBuf,
    /// Other checkouts, such as the last release's, for the install suite
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    checkouts: Vec<PathBuf>,
    #[command(flatten)]
    big: big::Peers,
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
            Suite::Competition => big::competition(&options.big),
            Suite::Patient => big::patient(&ours),
            Suite::Cubers => cubers::measure(&ours),
            Suite::Install => install::measure(&options.checkouts),
            Suite::Giant => big::giant(&options.big, &ours),
            Suite::Records => big::records(options.repeats, &ours),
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

/// The first uniformly random cubes of a seed.
pub fn random_cubes(n: usize, seed: u64, count: u64) -> Vec<State> {
    let scrambler = Scrambler::seeded(Size::new(n).expect("a size"), seed);
    (0..count).map(|index| scrambler.state(index)).collect()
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
        None => random_cubes(3, 1, 1000),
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

/// A peer's mean length and its processor time. Its start-up and warm-up are measured apart, and
/// taken off.
pub fn warmed(script: &str, warm_up: &[State], cubes: &[State]) -> (f64, f64) {
    let (whole, start) =
        (peer(script, &lines(&[warm_up, cubes].concat())), peer(script, &lines(warm_up)));
    let solutions: String = whole.output.split_inclusive('\n').skip(warm_up.len()).collect();
    (mean_length(cubes, &solutions), whole.cpu - start.cpu)
}
