use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Run, command, run_on};

const NET: &str = "    U F\n    U F\nL L F D R R U B\nL L F D R R U B\n    D B\n    D B\n";

fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").into(),
        text.trim_end().into(),
        format!("Cubes for Tuesday\n\n{text}").into(),
    ]
}

#[test]
fn a_file_is_the_same_however_it_was_saved() {
    for (arguments, text, expected) in [
        (&["solve"][..], "R U’\nF2\n", "U R'\nF2"),
        (&["solve"], NET, "R'"),
        (&["alg", "expand"], "name,algorithm\nSexy,R U R’ U’\nHalf,F2\n", "R U R' U'\nF2"),
    ] {
        for bytes in savings(text) {
            assert_eq!(run_on(arguments, &bytes).text(), expected, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn other_encodings_are_refused_with_their_cure() {
    run_on(&["solve"], b"R\0 \0U\0").says("save it as UTF-8");
    run_on(&["alg", "expand"], b"R\nU\x92").says("line 2|save the file as UTF-8");
}

#[test]
fn what_is_passed_over_is_told() {
    let run = run_on(&["solve"], "My scrambles\nR\n\n// next\nU\n");
    assert!(run.errors.contains("\"My scrambles\"") && run.errors.contains("2 passed over"));
    assert_eq!(run.text(), "R'\nU'");
}

#[test]
fn a_net_down_a_pipe_is_answered_without_more_input() {
    let mut child = command(&["solve"]).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(NET.as_bytes()).unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "R'");
    assert_eq!(Run::from(child.wait_with_output().unwrap()).status, 0);
}

#[test]
fn an_endless_state_is_refused_at_the_limit() {
    let child = command(&["solve"]).stdin(Stdio::piped()).spawn().unwrap();
    let letters = [b'U'; 1 << 16];
    let mut sent = 0;
    while child.stdin.as_ref().unwrap().write_all(&letters).is_ok() {
        sent += letters.len();
    }
    assert!(sent < 101 << 20);
    Run::from(child.wait_with_output().unwrap()).says("limit|4096");
}

#[test]
fn a_state_whose_rows_are_too_long_is_refused_at_its_first_rows() {
    let rows = format!("{}\n", "U".repeat(4097)).repeat(20);
    run_on(&["solve"], &rows).says("rows of 4097|4096");
    run_on(&["apply"], &rows).says("rows of 4097|4096");
}
