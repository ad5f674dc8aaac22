use cubewright::{Alg, Notation, Supercube};

use crate::{run, run_on, solved};

/// Each row's size, text, expected result, and for an error, the words that its message must have.
fn rows(table: &str) -> Vec<[String; 4]> {
    let unescaped = |cell: &str| {
        let part = |part: &str| part.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t");
        cell.split("\\\\").map(part).collect::<Vec<_>>().join("\\")
    };
    let cells = table.lines().skip(2).map(|row| row.split('\t').collect::<Vec<_>>());
    cells.map(|cells| [0, 1, 2, 4].map(|k| unescaped(cells[k]))).collect()
}

#[test]
fn every_way_to_write_moves() {
    let rows = rows(include_str!("../fixtures/notation.tsv"));
    assert_eq!(rows.len(), 118);
    for [size, text, expected, words] in rows {
        let run = run_on(&["alg", "expand", "--size", &size], &text);
        let effect = |line| {
            let mut cube = Supercube::solved(size.parse().unwrap());
            cube.apply(&Alg::parse_as(line, size.parse().unwrap(), Notation::Sign).unwrap())
                .unwrap();
            cube
        };
        if expected.starts_with("ERROR") {
            run.says(&words);
        } else {
            let read = run.text();
            assert!(
                read.split('\n').map(effect).eq(expected.split('\n').map(effect)),
                "{text}: {read}"
            );
        }
    }
}

#[test]
fn every_way_to_write_a_state() {
    let rows = rows(include_str!("../fixtures/states.tsv"));
    assert_eq!(rows.len(), 86);
    for [size, text, expected, words] in rows {
        let given = |command| run(&[command, "--size", &size, "--state", &text]);
        if let Some(standard) = expected.strip_prefix("SOLVABLE ") {
            assert_eq!(given("apply").text(), standard);
            solved(&text);
        } else {
            given("apply").says(&words);
            given("solve").says(&words);
        }
    }
}
