//! Shortest solutions on a GPU, beside one thread of the processor.

use std::path::PathBuf;

use clap::Args;
use cubewright::{Scrambler, Size, State};
use serde_json::Value;

use crate::measure::{Ours, Run, mean_length};
use crate::suites::{header, lines};

#[derive(Args)]
pub struct GpuInputs {
    /// Rows of a number, a shortest length in qtm and such a solution, with tabs, for the GPU to match
    #[arg(long, value_name = "FILE")]
    known_qtm: Option<PathBuf>,
    /// The GPU's largest table, at which its random reads are timed
    #[arg(long, value_name = "BYTES", default_value = "2GiB")]
    read_memory: String,
    /// The seed of the random cubes for the GPU
    #[arg(long, default_value_t = 1)]
    gpu_seed: u64,
}

fn records(run: &Run) -> Vec<Value> {
    run.output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

pub fn measure(inputs: &GpuInputs, ours: &Ours) {
    let measure = format!("devices --json --measure --memory {}", inputs.read_memory);
    let devices = records(&ours.run(&measure, ""));
    let gpu = devices.get(1).expect("a GPU, and a build with `--features gpu`");
    let reads = gpu["reads_per_second"].as_f64().expect("its rate");
    println!("{}: {:.1} G random reads a second\n", gpu["name"], reads / 1e9);
    header(&[
        "proved shortest",
        "cubes",
        "mean",
        "wall",
        "cubes a second",
        "against 1 thread",
        "lookups a cube",
        "of the read rate",
    ]);

    let random = Scrambler::seeded(Size::THREE, inputs.gpu_seed);
    let cubes: Vec<State> = (0..10_000).map(|index| random.state(index)).collect();
    ours.run("tables build --optimal", "");
    let mut one_thread = None;
    let mut row = |what: &str, run: &Run, all: &[Value]| {
        assert!(all.iter().all(|own| own["optimal"] == true));
        let (count, mean) = (all.len(), run.mean_length().expect("lengths"));
        let (rate, wall) = (count as f64 / run.wall, run.wall);
        let gain = rate / *one_thread.get_or_insert(rate);
        let lookups: f64 = all.iter().filter_map(|own| own["lookups"].as_f64()).sum();
        let (each, share) = (lookups / count as f64 / 1e6, 100.0 * lookups / wall / reads);
        let work = if lookups > 0.0 { format!("{each:.0} M | {share:.0}%") } else { " | ".into() };
        println!(
            "| {what} | {count} | {mean:.2} | {wall:.1} s | {rate:.2} | {gain:.0}× | {work} |"
        );
    };
    let mut before = Vec::new();
    for (what, options, count) in [
        ("one thread", "--device cpu --threads 1", 30),
        ("GPU", "--device gpu", 1000),
        ("GPU", "--device gpu", cubes.len()),
    ] {
        let run = ours.run(&format!("solve --optimal --json {options}"), &lines(&cubes[..count]));
        let all = records(&run);
        let moves = all.iter().map(|own| format!("{}\n", own["solution"].as_str().expect("moves")));
        mean_length(&cubes[..count], &String::from_iter(moves));
        let lengths = Vec::from_iter(all.iter().map(|own| own["length"].clone()));
        assert!(lengths.starts_with(&before), "the lengths differ between runs");
        row(what, &run, &all);
        before = lengths;
    }

    let Some(path) = &inputs.known_qtm else { return };
    let text = std::fs::read_to_string(path).expect("the file of known lengths can be read");
    let known = |line: &str| {
        let [_, length, moves] = Vec::from_iter(line.split('\t'))[..] else { return None };
        let (length, moves) =
            (length.parse::<u64>().ok()?, cubewright::Alg::parse(moves, Size::THREE));
        Some((State::from_scramble(&moves.expect("moves").inverse()), Some(length)))
    };
    let (cubes, lengths): (Vec<_>, Vec<_>) = text.lines().filter_map(known).unzip();
    let run = ours.run("solve --optimal --json --device gpu --metric qtm", &lines(&cubes));
    let all = records(&run);
    assert!(all.iter().map(|own| own["length"].as_u64()).eq(lengths), "a known length differs");
    row("GPU, qtm, all as known", &run, &all);
}
