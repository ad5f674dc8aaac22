use cubewright::orbits::{Facelet, Namer, Naming, Orbit, Permutation};
use cubewright::{ErrorKind, Size};

use crate::{any_moves, cycles, rows, size};

const NAMINGS: [Naming; 7] = [
    Naming::Letter,
    Naming::Number,
    Naming::Speffz,
    Naming::Piece,
    Naming::Address,
    Naming::Index,
    Naming::Fruldb,
];

#[test]
fn every_sticker_of_the_seven_has_its_label() {
    let rows = rows(include_str!("../fixtures/orbit-labels-7.tsv"));
    assert_eq!(rows.len(), 294);
    for row in rows {
        let sticker =
            Namer::new(size(7)).sticker(&format!("{}:{}", row["orbit"], row["letter"])).unwrap();
        let kind =
            sticker.orbit().map_or("true centre", |orbit| orbit.kind().name()).replace("plus", "t");
        let found = [
            sticker.face().to_string(),
            sticker.row().to_string(),
            sticker.column().to_string(),
            sticker.name(Naming::Index),
            sticker.name(Naming::Fruldb),
            kind,
        ];
        assert_eq!(
            found,
            ["face", "row", "column", "index", "seed_index", "kind"].map(|column| row[column])
        );
    }
}

#[test]
fn every_name_reads_back() {
    for size in (1..=9).map(size) {
        for sticker in (0..size.stickers()).map(|index| Facelet::new(size, index).unwrap()) {
            for naming in NAMINGS {
                let (name, within) =
                    (sticker.name(naming), Namer::new(size).within(sticker.orbit()));
                assert_eq!(within.naming(naming).sticker(&name), Ok(sticker), "{name} on {size}");
                if matches!(naming, Naming::Piece | Naming::Address | Naming::Index) {
                    assert_eq!(Namer::new(size).sticker(&name), Ok(sticker), "{name} on {size}");
                }
            }
        }
    }
}

#[test]
fn speffz_and_pieces_are_as_cubers_write_them() {
    let speffz = |n, names: &str| -> String {
        names
            .split(' ')
            .map(|name| Namer::new(size(n)).sticker(name).unwrap().name(Naming::Speffz))
            .collect()
    };
    assert_eq!(speffz(3, "UBL UBR UFR UFL LUB FUL RUF BUR DFL DBL"), "ABCDEIMQUX");
    assert_eq!(speffz(3, "UB UR UF UL LU FR RB BD DF DL"), "ABCDEJNSUX");
    assert_eq!(speffz(5, "UBl UBr URb Ubl Uf Fdr"), "AABACK");
    // A wing is the same piece by either sticker, and within an orbit its edge is enough.
    assert_eq!(cycles("(UFr URb FDl)", size(4)), cycles("(FUr RUb DFl)", size(4)));
    assert_eq!(cycles("4:(UB UR UF)", size(4)), cycles("(UBl URb UFr)", size(4)));
}

#[test]
fn permutations_read_back_under_every_naming() {
    for seed in 0..70 {
        let effect = Permutation::of(&any_moves(size(2 + seed % 7), 12, seed as u64));
        for naming in NAMINGS {
            let text = effect.written(naming).to_string();
            assert_eq!(
                Namer::new(effect.size()).naming(naming).permutation(&text),
                Ok(effect.clone()),
                "{text}"
            );
        }
    }
}

#[test]
fn wrong_names_are_refused_with_their_cause() {
    let corners = Namer::new(Size::THREE).within(Orbit::numbered(Size::THREE, 1).ok());
    for (text, kind, cause) in [
        ("(A E B)", ErrorKind::Impossible, "same piece as A"),
        ("(A B C)(E D H)", ErrorKind::Impossible, "same piece"),
        ("(A B A)", ErrorKind::Notation, "named twice"),
        ("(A B Z)", ErrorKind::Notation, "`Z` at column 6"),
        ("(UFR)", ErrorKind::Notation, "put spaces"),
        ("(A B", ErrorKind::Notation, "never closed"),
        ("A B C", ErrorKind::Notation, "brackets"),
        ("(UFR UF UBR)", ErrorKind::Notation, "is in orbit 2"),
        ("9:(A B C)", ErrorKind::Usage, "2 orbits"),
        ("twist:U5", ErrorKind::Notation, "such as U1"),
    ] {
        let error = corners.permutation(text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{text}: {error}");
    }
    assert!(
        Namer::new(size(4))
            .permutation("(UFr)+")
            .unwrap_err()
            .to_string()
            .contains("cannot twist or flip")
    );
    assert!(
        Namer::new(size(4))
            .permutation("(UFr UFR)")
            .unwrap_err()
            .to_string()
            .contains("out of its orbit")
    );
}
