//! Reading and writing moves, and what they do to a cube.

use cubewright::{Alg, ErrorKind, Metric, Notation, Size, State};

fn parse(n: usize, text: &str) -> cubewright::Result<Alg> {
    Alg::parse(text, Size::new(n).unwrap())
}

#[test]
fn effects_and_lengths_agree_with_an_independent_simulator() {
    for row in include_str!("fixtures/moves.tsv").lines().skip(2) {
        let cells: Vec<&str> = row.split('\t').collect();
        let alg = Alg::parse_as(cells[1], cells[0].parse().unwrap(), Notation::Sign).unwrap();
        for (&metric, length) in Metric::ALL.iter().zip(&cells[2..7]) {
            assert_eq!(alg.length(metric).to_string(), *length, "{metric} of {}", cells[1]);
        }
        assert_eq!(State::from_scramble(&alg).to_string(), cells[7]);
        assert_eq!(Alg::parse(&alg.to_string(), alg.size()).unwrap(), alg);
    }
}

#[test]
fn brackets_comments_and_spellings_expand() {
    for (n, text, expected) in [
        (3, "", ""),
        (3, "[R, U]", "R U R' U'"),
        (3, "[F: [R, U]]", "F R U R' U' F'"),
        (3, "(R U)2'", "U' R' U' R'"),
        (3, "[R,U]' [R U]2 (R)0", "U R U' R' R U R U"),
        (3, "R // it's [ignored\nU /* also ( */ F", "R U F"),
        (3, "RUR'U'", "R U R' U'"),
        (3, "R’ F'2 U3 D4 R100000000000000000000001", "R' F2 U' R"),
        (3, "r 2R 3Rw", "Rw M' x"),
        (3, "(()4000000000)4000000000", ""),
        (4, "M2 3R 3-4Rw", "2-3Rw2 2L' Lw'"),
        (5, "m 2-3R", "2-4Rw' 2-3Rw"),
    ] {
        assert_eq!(parse(n, text).unwrap().to_string(), expected, "{text}");
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (n, text, at, cause) in [
        (3, "R U Q F", "Q", "column 5"),
        (5, "R U sexy F'", "sexy", "not a known move"),
        (3, "R\nU В", "В", "line 2, column 3"),
        (3, "U' 4L2", "4L2", "needs layer 4"),
        (5, "3-2Rw", "3-2Rw", "2-3Rw"),
        (5, "0R", "0R", "count from 1"),
        (6, "M2", "M2", "3-4Lw"),
        (6, "y3Rw", "y3Rw", ""),
        (3, "R'' U", "R''", "two primes"),
        (3, "R U 2'", "2'", "no face letter"),
        (3, "[R, U", "[", "never closed"),
        (3, "R U)", ")", "closes nothing"),
        (3, "(R U]", "]", "closed"),
        (3, "[R, U: F]", ":", "third part"),
        (3, "R /* U", "/*", "never closed"),
    ] {
        let error = parse(n, text).unwrap_err();
        assert_eq!(
            (error.kind(), &text[error.span().unwrap()]),
            (ErrorKind::Notation, at),
            "{text}"
        );
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn limits_are_refused_before_anything_is_expanded() {
    let nested = |depth| format!("{}R{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(parse(3, &nested(256)).unwrap().to_string(), "R");
    let commutators = format!("{}R{}", "[".repeat(100), ", U]".repeat(100));
    for text in [
        &nested(257),
        &nested(100_000),
        &commutators,
        "(R U)134217729",
        "((R)99999999999999999999)9",
    ] {
        assert_eq!(parse(3, text).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(Size::new(4097).unwrap_err().kind(), ErrorKind::Limit);
}
