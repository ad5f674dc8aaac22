//! KPuzzle and `.tws` definitions.

use super::*;
use crate::error::ErrorKind;

/// Three corners and three edges, two of them alike and without a visible flip. Each dialect lists
/// the same twists in its own way.
const KSOLVE: &str = "# a toy
Name Toy
Set C 3 3
Set E 3 2
Solved
E
1 2 2
0 ? ?
End
Move A
C
2 3 1
1 2 0 # by source
End
Move B
E
2 1 3
1 0 0
C
2 1 3
End
Move x
E
3 2 1
End
MoveSequence S A B'
";
const MODERN: &str =
    "Name Toy\r\nSet C 3 3\r\nSet E 3 2\r\nStartState\r\nE\r\n0 1 1\r\n0 ? ?\r\nEnd\r
MoveTransformation A\nC\n1 2 0\n2 0 1\nEnd\nMoveTransformation B\nE\n1 0 2\n0 1 0\nC\n1 0 2\nEnd\n";
const KPUZZLE: &str = r#"{"name": "toy",
 "orbits": [{"orbitName": "C", "numPieces": 3, "numOrientations": 3}, {"orbitName": "E", "numPieces": 3, "numOrientations": 2}],
 "defaultPattern": {"C": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]},
  "E": {"pieces": [0, 1, 1], "orientation": [0, 0, 0], "orientationMod": [0, 1, 1]}},
 "moves": {"A": {"C": {"permutation": [1, 2, 0], "orientationDelta": [2, 0, 1]}},
  "B": {"E": {"permutation": [1, 0, 2], "orientationDelta": [0, 1, 0]}, "C": {"permutation": [1, 0, 2], "orientationDelta": [0, 0, 0]}}},
 "derivedMoves": {"K": "[S, A]", "S": "A B'", "a": "A'"}}"#;

fn read(text: &str) -> Definition {
    Definition::from_file(text).unwrap()
}

#[test]
fn the_dialects_agree() {
    let after = r#"{"C":{"pieces":[2,1,0],"orientation":[0,2,1]},"E":{"pieces":[1,0,1],"orientation":[0,1,0],"orientationMod":[1,0,1]}}"#;
    for puzzle in [KSOLVE, MODERN, KPUZZLE].map(read) {
        assert_eq!(puzzle.spell(&state(&puzzle, "A B")), after);
        for text in [
            after,
            "ScrambleAlg one\nA\nB\nEnd",
            "Scramble s\nC\n3 2 1\n0 2 1\nE\n2 1 2\n? 1 ?\nEnd",
        ] {
            assert_eq!(state(&puzzle, text), state(&puzzle, "A B"), "{text}");
        }
    }
}

#[test]
fn rotations_aliases_and_sequences_are_read_and_only_new_moves_searched() {
    let [ksolve, kpuzzle] = [KSOLVE, KPUZZLE].map(read);
    assert_eq!(ksolve.move_names(), ["A", "B"]);
    assert_eq!(kpuzzle.move_names(), ["A", "B", "S", "K"]);
    assert_eq!(state(&ksolve, "S x2"), state(&ksolve, "A B'"));
    assert_eq!(state(&kpuzzle, "K a"), state(&kpuzzle, "A B' A B A' A' A'"));
}

#[test]
fn an_illegal_state_is_never_entered() {
    // One of the three short ways would put the second bead first.
    let beads = "Name Beads\nSet P 3 1\nSolved\nEnd\nMove A\nP\n2 1 3\nEnd\nMove B\nP\n1 3 2\nEnd\nMove C\nP\n3 2 1\nEnd\n";
    let [free, barred] =
        [beads.into(), format!("{beads}Illegal P 1 2")].map(|text: String| read(&text));
    let found = [&free, &barred]
        .map(|own| solutions(&solver(Metric::Htm), own, &state(own, "C B"), None).unwrap().len());
    assert_eq!(found, [3, 2]);
    assert_eq!(census(&barred, "all", Metric::Htm).unwrap().counts, [1, 2, 1]);
    assert_eq!(barred.state_or_scramble("A").unwrap_err().kind(), ErrorKind::Impossible);
}

#[test]
fn a_bad_definition_is_told_its_line_and_its_cause() {
    for (text, old, new, message) in [
        (KSOLVE, "Set C 3 3", "Set C three 3", "line 3: \"three\" is not a number"),
        (KSOLVE, "Set E", "Set C", "line 4: the puzzle has two sets named C"),
        (
            KSOLVE,
            "Set E 3 2",
            "Set E 9999999999 9999999999",
            "line 4: a puzzle may have 4096 stickers",
        ),
        (
            KSOLVE,
            "2 3 1",
            "2 3 3",
            "line 12: a move must list each of 1 to 3 for C, and this lacks 1",
        ),
        (KSOLVE, "2 3 1", "1 2 0", "line 12: \"0\" is not a number from 1"),
        (KSOLVE, "2 3 1", "2 1", "line 12: C has 3 pieces, but this lists 2"),
        (KSOLVE, "1 2 0 #", "1 3 0 #", "line 13: an orientation of C is 0 to 2, not \"3\""),
        (KSOLVE, "0 ? ?", "0 ? 0", "line 5: pieces of E that are alike must show the same"),
        (KSOLVE, "Move B\nE", "Move B\nF", "line 16: \"F\" is not the name of a set"),
        (KSOLVE, "Move B", "Move A", "line 15: the puzzle has two moves named \"A\""),
        (KSOLVE, "Move B", "Turn B", "line 15: this \"Turn\" cannot be read"),
        (KSOLVE, "End\nMoveSequence S A B'", "", "line 22: this has no End"),
        (KSOLVE, "S A B'", "S A Q", "line 26: `Q` at column 3 is no move"),
        (KPUZZLE, "[1, 2, 0]", "[1, 2, 2]", "line 5: a move must list each of 0 to 2 for C"),
        (KPUZZLE, "\"B\": {\"E\"", "\"B\": {\"F\"", "line 6: the puzzle has no orbit \"F\""),
        (KPUZZLE, "Mod\": [0, 1, 1]", "Mod\": [0, 3, 3]", "line 4: E has 2 orientations"),
        (KPUZZLE, "\"numPieces\": 3, ", "", "line 2: missing field \"numPieces\""),
        (KPUZZLE, "A B'", "K", "line 7: `S` at column 2 is no move"),
    ] {
        let error = Definition::from_file(&text.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{message}: {error}");
    }
}

#[test]
fn every_size_in_a_file_has_a_limit() {
    let (long, padding) = ("N".repeat(257), " ".repeat(16 << 20));
    for (text, message) in [
        (format!("{KSOLVE}{padding}"), "file is over the limit"),
        (KSOLVE.replace("Set C", &format!("Set {long}")), "may have 256 bytes"),
        (KSOLVE.replace("Move A", &format!("Move {long}")), "may have 256 bytes"),
        (format!(r#"{{"solved": ["{long}", 1], "moves": {{"a": [1, 0]}}}}"#), "may have 256 bytes"),
        (KSOLVE.to_owned() + &"Illegal C 1 2\n".repeat(1366), "4096 times"),
        (format!("{KSOLVE}MoveAlias T ((A)3000000)0\nMoveAlias U (A)3000000"), "moves at a time"),
    ] {
        let error = Definition::from_file(&text).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(message), "{error}");
    }
    let puzzle = read(KSOLVE);
    assert_eq!(puzzle.state(&format!("{{{padding}}}")).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(puzzle.read(&"((A)3000000)0".repeat(2)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn no_change_to_a_definition_panics() {
    let mut random = Random::new(5, 0);
    for text in [KSOLVE, MODERN, KPUZZLE].repeat(300) {
        let (mut text, at) = (text.to_owned(), random.below(text.len()));
        text.replace_range(
            at..=at,
            ["", "0", "7", "-1", " ", "\n", "?", "é", "99999999999999999999"][random.below(9)],
        );
        if let Ok(puzzle) = Definition::from_file(&text) {
            let start = puzzle.after(&puzzle.solved, &[(0, 1 % puzzle.moves[0].order)]).unwrap();
            assert_eq!(puzzle.state(&puzzle.spell(&start)).unwrap(), start, "{text}");
        }
    }
}
