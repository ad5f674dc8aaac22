use cubewright::{Alg, ErrorKind, Notation, Size};

use crate::{any_moves, played, rows, sign, size, sse};

#[test]
fn sse_means_what_cubetwister_means() {
    for row in rows(include_str!("../fixtures/sse-moves.tsv")) {
        let size = row["size"].parse().unwrap();
        assert_eq!(played(&sse(row["sse"], size)), played(&sign(row["sign"], size)), "{row:?}");
    }
}

#[test]
fn every_notation_reads_what_it_writes() {
    for seed in 0..180 {
        let alg = any_moves(size(1 + seed % 9), 25, seed as u64);
        for notation in
            ["sign", "wca", "sse", "slice", "colour"].map(|name| name.parse::<Notation>().unwrap())
        {
            let text = alg.written(notation).to_string();
            let read = Alg::parse_as(&text, alg.size(), notation).unwrap();
            match notation {
                Notation::Colour(_) => {
                    assert!(played(&alg.inverse().then(&read).unwrap()).is_solved(), "{alg}")
                }
                Notation::Wca => {
                    assert_eq!(played(&read), played(&alg));
                    assert!(read.moves().all(|turn| turn.layers().contains(&0)
                        || turn.layers().contains(&(alg.size().get() - 1))));
                }
                _ => assert_eq!(read, alg, "{text}"),
            }
        }
    }
}

#[test]
fn antislices_and_colours() {
    let (three, colour) = (Size::THREE, Notation::Colour("YGRWBO".parse().unwrap()));
    for row in rows(include_str!("../fixtures/directions.tsv")) {
        match row["kind"] {
            "antislice" => assert_eq!(sign(row["name"], three), sign(row["sign"], three)),
            "colour move" | "colour sequence" => {
                assert_eq!(
                    Alg::parse_as(row["name"], three, colour).unwrap(),
                    sign(row["sign"], three)
                );
                let held = if row["value"].is_empty() { row["sign"] } else { row["value"] };
                assert_eq!(sign(held, three).written(colour).to_string(), row["name"]);
            }
            _ => {}
        }
    }
    assert_eq!(sign("Rs Ua'", three).to_string(), "R L' U' D'");
    // A wide turn carries the centres, and the colours follow them.
    assert_eq!(Alg::parse_as("Gw Y", three, colour).unwrap().to_string(), "Rw B");
    assert_eq!(
        Alg::parse_as("r U2 3l'", size(6), Notation::Slice).unwrap().to_string(),
        "2R U2 3L'"
    );
}

#[test]
fn bad_text_is_refused_at_its_place() {
    let deep = "<R>".repeat(300) + "U";
    let cases = [
        ("sse", "R Rw", "`w` at column 4"),
        ("sse", "U N9R", "needs layer 9"),
        ("sse", "N3-2R", "backwards"),
        ("sse", "M0R", "layer 0"),
        ("sse", "T2-3R", "not a move"),
        ("sse", "R <U>", "nothing after it"),
        ("sse", "[R, U", "never closed"),
        ("sse", "(R]", "before the `(` is closed"),
        ("sse", "R é", "column 3"),
        ("sse", "(R U)99999999999999999999", "over the limit"),
        ("sse", &deep, "deeper than"),
        ("sign", "<R>U", "SSE"),
        ("sign", "R>", "closes nothing"),
        ("colour", "G U", "`U` at column 3"),
    ];
    for (notation, text, cause) in cases {
        let error = Alg::parse_as(text, size(5), notation.parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert!(matches!(error.kind(), ErrorKind::Notation | ErrorKind::Limit));
    }
}
