//! The suite of the workbench.

use std::collections::BTreeSet;

use crate::measure::{Ours, mean_length};
use crate::suites::{header, random_cubes};

pub fn measure(ours: &Ours) {
    header(&["`algs --per-case 5`", "cases", "time"]);
    for set in ["pll", "oll", "f2l", "coll", "cmll", "cll", "zbll"] {
        let run = ours.run(&format!("algs {set} --per-case 5 --threads 2"), "");
        let cases =
            BTreeSet::from_iter(run.output.lines().skip(1).map(|row| row.split('\t').next()));
        println!("| `{set}` | {} | {:.0} s |", cases.len(), run.wall);
    }
    println!();
    header(&["job", "cubes", "mean htm"]);
    let cubes = random_cubes(3, 26, 6);
    let solve = |cube| ours.run(&format!("fmc {cube} --time 10s --threads 2"), "").output;
    let solutions = String::from_iter(cubes.iter().map(solve));
    println!("| `fmc --time 10s` | {} | {:.1} |", cubes.len(), mean_length(&cubes, &solutions));
}
