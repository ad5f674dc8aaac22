//! The built-in robots, beside a shortest solution that is turned into their actions.

use cubewright::style::{Action, Robot};
use cubewright::{Alg, Size, State};
use serde_json::Value;

use crate::measure::Ours;
use crate::suites::{header, lines, random_cubes};

/// The size, the number of cubes and the time for each. Two cubes are solved at once.
const ROWS: [(usize, u64, &str); 3] = [(2, 200, "1s"), (3, 100, "1s"), (4, 10, "2s")];

pub fn measure(ours: &Ours) {
    header(&["robot", "size", "cubes", "time", "mean cost", "the shortest, converted", "gain"]);
    for (n, count, time) in ROWS {
        let size = Size::new(n).expect("a size");
        let cubes = random_cubes(n, 25, count);
        let solve = |options: &str| {
            let line = format!("solve --json --threads 2 --time {time} {options}");
            let output = ours.run(line.trim_end(), &lines(&cubes)).output;
            let solved = |(line, cube): (&str, &State)| {
                let record: Value = serde_json::from_str(line).expect("JSON");
                let alg = Alg::parse(record["solution"].as_str().expect("moves"), size);
                let (alg, mut end) = (alg.expect("moves"), cube.clone());
                assert!(end.apply(&alg).is_ok() && end.is_solved(), "{cube} is not solved");
                (alg, record)
            };
            Vec::from_iter(output.lines().zip(&cubes).map(solved))
        };
        let shortest = solve("");
        for name in ["mindcuber", "cubotino", "grippers"] {
            let robot = name.parse().and_then(|own: Robot| own.depth(n / 2)).expect("a robot");
            let actions = shortest.iter().flat_map(|own| robot.actions(&own.0).expect("actions"));
            let converted = actions.map(|own| Action::cost(&own)).sum::<f64>() / count as f64;
            let found = solve(&format!("--robot {name} --depth {}", n / 2));
            let costs = found.iter().map(|own| own.1["cost"].as_f64().expect("its cost"));
            let cost = costs.sum::<f64>() / count as f64;
            let (gain, seconds) = (
                100.0 * (1.0 - cost / converted),
                found.iter().filter_map(|own| own.1["seconds"].as_f64()),
            );
            let seconds = seconds.sum::<f64>() / count as f64;
            println!(
                "| {name} | {n} | {count} | {seconds:.3} s | {cost:.2} | {converted:.2} | {gain:.1}% |"
            );
        }
    }
}
