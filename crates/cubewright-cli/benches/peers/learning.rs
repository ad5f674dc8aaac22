//! Trains networks from plain permutations, and solves with them.

use std::path::{Path, PathBuf};

use clap::Args;
use cubewright::orbits::{Facelet, Permutation};
use cubewright::{Alg, Scrambler, Size, State};
use serde_json::{Map, Value, json};

use crate::measure::Ours;
use crate::suites::header;

#[derive(Args)]
pub struct LearningInputs {
    /// Santa 2023's puzzles.csv, whose plain 4×4×4 cubes are then learned on a GPU instead
    #[arg(long, value_name = "FILE")]
    santa: Option<PathBuf>,
    /// How long to train [default: 15m, or on a GPU 3m]
    #[arg(long, value_name = "T")]
    learning_time: Option<String>,
}

/// A cube in the plain form, with one holding, and these moves.
fn plain(size: Size, moves: &str, folder: &Path) -> PathBuf {
    let sources = |name: &str| {
        let back = Permutation::of(&Alg::parse(name, size).expect("a move").inverse());
        let source =
            |index| back.destination(Facelet::new(size, index).expect("a sticker")).index();
        (format!("m{name}"), json!(Vec::from_iter((0..6 * size.get().pow(2)).map(source))))
    };
    let solved = Vec::from_iter(State::solved(size).to_string().chars());
    let definition =
        json!({ "solved": solved, "moves": Map::from_iter(moves.split(' ').map(sources)) });
    let path = folder.join("cube.json");
    std::fs::write(&path, definition.to_string()).expect("room for the definition");
    path
}

/// The plain 4×4×4 cubes of Santa's file that have no wildcards, in URFDLB letters.
fn santa(path: &Path) -> Vec<String> {
    let goal = ["A;", "B;", "C;", "D;", "E;", "F;"].map(|label| label.repeat(16)).concat();
    let cube = |line: &str| {
        let [_, "cube_4/4/4", solved, start, "0"] = Vec::from_iter(line.split(','))[..] else {
            return None;
        };
        let letter = |label: u8| {
            b"UFRBLD".get(usize::from(label.wrapping_sub(b'A'))).map(|&own| char::from(own))
        };
        let letters = String::from_iter(start.bytes().filter_map(letter));
        (solved == goal.trim_end_matches(';'))
            .then(|| [0, 2, 1, 5, 4, 3].map(|face| &letters[16 * face..][..16]).concat())
    };
    std::fs::read_to_string(path)
        .expect("Santa's file can be read")
        .lines()
        .filter_map(cube)
        .collect()
}

pub fn measure(inputs: &LearningInputs, ours: &Ours) {
    let random = || {
        (0..30).map(|index| Scrambler::seeded(Size::THREE, 1).state(index).to_string()).collect()
    };
    let (n, moves, device, [learning, solving], cubes): (_, _, _, _, Vec<String>) =
        match &inputs.santa {
            Some(path) => (4, "U R F D L B 2U 2R 2F 2D 2L 2B", "gpu", ["3m", "2s"], santa(path)),
            None => (3, "U R F D L B", "cpu", ["15m", "10s"], random()),
        };
    let (size, folder) =
        (Size::new(n).expect("a size"), tempfile::tempdir().expect("a scratch folder"));
    let (puzzle, model) =
        (plain(size, moves, folder.path()), folder.path().join("cube.safetensors"));
    let common = format!("--puzzle {} --metric qtm --device {device}", puzzle.display());
    let learning = inputs.learning_time.as_deref().unwrap_or(learning);
    print!(
        "{}",
        ours.run(&format!("learn {common} --time {learning} -o {}", model.display()), "").output
    );

    let labels = |cube: &String| Vec::from_iter(cube.chars().map(String::from)).join(";") + "\n";
    let solve = format!("solve {common} --model {} --time {solving} --json", model.display());
    let run = ours.run(&solve, &String::from_iter(cubes.iter().map(labels)));
    let mut seconds = 0f64;
    for (cube, line) in cubes.iter().zip(run.output.lines()) {
        let record: Value = serde_json::from_str(line).expect("JSON");
        let moves = Alg::parse(&record["solution"].as_str().expect("moves").replace('m', ""), size);
        let mut undone = State::solved(size);
        undone.apply(&moves.expect("moves").inverse()).expect("they fit");
        assert_eq!(undone.to_string(), *cube, "a solution does not solve its cube");
        seconds = seconds.max(record["seconds"].as_f64().expect("its time"));
    }
    println!();
    header(&["learned", "device", "training", "cubes", "longest time", "mean quarter turns"]);
    let mean = run.mean_length().expect("lengths");
    println!("| {size} | {device} | {learning} | {} | {seconds:.2} s | {mean:.2} |", cubes.len());
}
