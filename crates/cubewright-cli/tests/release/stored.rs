//! Files as a release wrote or read them. Each answer is the one that the release gave.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::here;
use crate::serving::cubewright;

/// The JSON of a command that runs among the stored files. Its arguments have `|` between them.
fn answers_with(cache: &Path, arguments: &str) -> Vec<Value> {
    let mut command = cubewright();
    command.args(arguments.split('|')).arg("--json");
    let output =
        command.current_dir(here("stored")).env("CUBEWRIGHT_CACHE", cache).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn answer(arguments: &str) -> Value {
    answers_with(env!("CARGO_TARGET_TMPDIR").as_ref(), arguments).remove(0)
}

/// One field of each item of a list.
fn column(list: &[Value], key: &str) -> Value {
    list.iter().map(|item| item[key].clone()).collect()
}

#[test]
#[cfg(target_endian = "little")]
fn tables_are_loaded_and_not_built_again() {
    let cache = tempfile::tempdir().unwrap();
    for table in fs::read_dir(here("stored/tables")).unwrap().map(Result::unwrap) {
        fs::copy(table.path(), cache.path().join(table.file_name())).unwrap();
    }
    let listing = || {
        let files = fs::read_dir(&cache).unwrap().map(Result::unwrap);
        let dated = files.map(|file| (file.file_name(), file.metadata().unwrap().modified().ok()));
        std::collections::BTreeMap::from_iter(dated)
    };
    let before = listing();

    let counts =
        |zone| column(&answers_with(cache.path(), &format!("zone|table|{zone}")), "states");
    assert_eq!(counts("orientation(edges)"), json!([1, 2, 25, 202, 620, 900, 285, 13]));
    assert_eq!(counts("zone.toml"), json!([4, 6, 15, 27, 27, 10, 1]));
    for (arguments, distance) in [
        ("zone|distance|UF UR|R U2 F' L D", 2),
        ("zone|distance|--zone=alike(U)|-n4|--moves=Rw U|--cube=Rw U Rw2 U' Rw", 4),
        ("zone|distance|zone.toml|R U R", 3),
        ("zone|model|lgpebela", 12),
    ] {
        assert_eq!(answers_with(cache.path(), arguments)[0]["distance"], distance, "{arguments}");
    }
    assert_eq!(listing(), before);
}

#[test]
fn a_zone_file_opens() {
    let answer = |cube| answer(&format!("zone|distance|zone.toml|{cube}"));
    assert_eq!(answer("R2")["zone"], "two corners");
    // A half turn counts 2, a turn of U is as good as solved, and L moves an anchor.
    assert_eq!(column(&["R2", "U", "F R F'", "L"].map(answer), "distance"), json!([2, 0, 2, null]));
}

#[test]
fn a_method_file_opens() {
    let solution = answer("solve|--random|--seed=1|--method=method.toml");
    let stages = solution["stages"].as_array().unwrap();
    let names = Vec::from_iter(stages.iter().map(|stage| stage["name"].as_str().unwrap()));
    let expected = "cross, corner 1, corner 2, edge 1, edge 2, pair 1, pair 2";
    assert!(names.join(", ").starts_with(expected), "{names:?}");
    assert!(stages[0]["about"].as_str().unwrap().contains(" edge on the white side, between "));
    assert!(stages[1]["about"].as_str().unwrap().starts_with("Use the trigger, R U R' U'"));
    assert!(stages[5]["case"].as_str().unwrap().starts_with("F2L"));
}

#[test]
fn a_sheet_opens() {
    let own = "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'";
    let solution = answer(&format!("solve|{own}|--method=cfop|--sheet=sheet.csv"));
    assert_eq!(
        (&solution["solution"], &solution["stages"][0]["case"]),
        (&own.into(), &"T-perm".into())
    );
}

#[test]
fn a_costs_file_opens() {
    let cost =
        |cube| answer(&format!("solve|{cube}|--costs=costs.toml|--time=10ms"))["cost"].clone();
    let costs = ["R", "R2", "B", "F", "D2", "R L", "R' L'"].map(cost);
    assert_eq!(costs, [60.0, 100.0, 70.0, 65.0, 90.0, 65.0, 80.0]);
}

#[test]
fn a_texture_opens() {
    // H looks the same upside down, and O however it is turned.
    let picture = answer("picture|--texture=texture.txt|--face=A H/W O/E _");
    assert_eq!((&picture["solution"], &picture["differing"]), (&"x'".into(), &0.into()));
}

#[test]
fn a_robot_opens() {
    let cost = |cube| answer(&format!("solve|{cube}|--robot=robot.toml"))["cost"].clone();
    assert_eq!(["D", "D'", "D2", "R", "R U"].map(cost), [650.0, 600.0, 1000.0, 1950.0, 4400.0]);
}

#[test]
fn a_pair_of_hands_opens() {
    let effort = |alg| answer(&format!("alg|effort|{alg}|--hands=hands.toml"))["effort"].clone();
    let efforts = ["R", "U'", "R U", "U U", "y", "F", "R R R R"].map(effort);
    assert_eq!(efforts, [1.0, 2.5, 2.88, 4.25, 3.0, 8.0, 6.5]);
}

#[test]
fn a_set_opens() {
    let rows = answers_with(env!("CARGO_TARGET_TMPDIR").as_ref(), "algs|set.toml|--max-length=11");
    assert_eq!(column(&rows, "case"), json!(["edges 1", "line", "edges 3"]));
}

#[test]
fn letters_readings_and_a_puzzle_open() {
    let memo = answer("memo|R U R' U' R' F R2 U' R' U' R U R' F'|--letters=letters.txt");
    assert_eq!((&memo["corners"], &memo["edges"]), (&"Y".into(), &"YWY".into()));
    assert_eq!(answer("scan|--rgb=readings.json")["state"], answer("apply|R")["state"]);
    assert_eq!(answer("solve|--puzzle=puzzle.json|A;B;C;A")["solution"], "r l'");
}

#[test]
fn a_model_opens_and_still_guides_a_narrow_beam() {
    if crate::can_learn() {
        let found = answer("solve|R U F' R2 U|-n2|--model=model.safetensors|--beam=3");
        assert_eq!((&found["length"], &found["metric"]), (&6.into(), &"qtm".into()));
    }
}
