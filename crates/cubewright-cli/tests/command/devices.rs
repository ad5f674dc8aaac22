//! `devices`, and `--device`. What needs a GPU runs if there is one, be it a software adapter.

use serde_json::Value;

use super::run;

const SCRAMBLE: &str = "R U2 F' L D B2 R' U F D2 L' B";

/// The records that a command prints, or its message.
fn records(arguments: &[&str], input: &str) -> Result<Vec<Value>, String> {
    let (status, output, errors) =
        run(&[arguments, &["--json", "--memory=100MiB"]].concat(), input.as_bytes());
    let records = output.lines().map(|line| serde_json::from_str(line).unwrap());
    if status == 0 { Ok(records.collect()) } else { Err(errors + &output) }
}

fn gpus() -> usize {
    let devices = records(&["devices"], "").unwrap();
    assert_eq!((&devices[0]["device"], &devices[0]["kind"]), (&"cpu".into(), &"processor".into()));
    devices.len() - 1
}

#[test]
fn a_proof_says_where_it_ran() {
    for device in ["auto", "cpu", " CPU"] {
        for puzzle in [&[SCRAMBLE][..], &["-n2", "R U"], &["-ppyraminx", "R U"]] {
            let arguments = [&["solve", "--optimal", "--device", device], puzzle].concat();
            assert_eq!(records(&arguments, "").unwrap()[0]["device"], "cpu");
        }
    }
}

#[test]
fn a_gpu_that_cannot_be_had_is_refused_with_the_cause() {
    let beyond = format!("--device=gpu:{}", gpus());
    let missing = run(&["devices"], b"").2;
    let missing = if missing.contains("--features gpu") { "--features gpu" } else { "there is no" };
    for (arguments, cause) in [
        (&["--optimal", &beyond][..], missing),
        (&["--optimal", "--device=cuda"], "give auto, cpu or gpu"),
        (&["--device=gpu"], "--optimal on a whole 3x3x3"),
        (&["--device=gpu", "--optimal", "--metric=stm"], "in htm or qtm"),
        (&["--device=gpu", "--optimal", "--puzzle=skewb"], "on a whole 3x3x3"),
    ] {
        let message = records(&[&["solve", "R U"], arguments].concat(), "").unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_gpu_finds_the_proved_distances() {
    let table = include_str!("../fixtures/optimal3.tsv");
    let rows = table.lines().filter_map(|line| line.split_once('\t'));
    let rows = rows.filter_map(|(moves, length)| Some((moves, length.parse::<u64>().ok()?)));
    let (scrambles, lengths): (Vec<_>, Vec<_>) = rows.filter(|row| row.1 <= 15).unzip();
    if gpus() > 0 {
        let found =
            records(&["solve", "--optimal", "--device=gpu"], &scrambles.join("\n")).unwrap();
        assert_eq!(
            Vec::from_iter(found.iter().map(|own| own["length"].as_u64().unwrap())),
            lengths
        );
        assert!(found.iter().all(|own| own["optimal"] == true && own["device"] == "gpu"));
        assert!(found[lengths.len() - 1]["lookups"].as_u64() > Some(0));
    }
}

#[test]
fn a_gpu_lists_and_shares_as_the_processor_does() {
    let symmetric = "R U2 R' U' R U2 L' U R' U' L M2 U M2 U2 M2 U M2";
    for options in
        [&[SCRAMBLE, "--metric=qtm"][..], &[symmetric], &["M2 U M2 U2 M2 U M2 R2 F U B2 L"]]
    {
        let list = |device| {
            let found = records(&[&["solve", "--all", "--device", device], options].concat(), "");
            let mut all =
                Vec::from_iter(found.unwrap().iter().map(|own| own["solution"].to_string()));
            all.sort();
            all
        };
        if gpus() > 0 {
            assert_eq!(list("gpu"), list("cpu"), "{options:?}");
        }
    }
}
