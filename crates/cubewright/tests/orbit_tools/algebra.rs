use std::collections::HashSet;

use cubewright::orbits::{Facelet, Namer, Naming, Orbit, Permutation};
use cubewright::{Alg, Axis, Face, Metric, Size, Symmetry};

use crate::{any_moves, cycles, played, rows, sign, size, sse};

const THREE: Size = Size::THREE;

fn after(moves: &str, address: &str) -> Facelet {
    Permutation::of(&sign(moves, THREE)).destination(Namer::new(THREE).sticker(address).unwrap())
}

#[test]
fn the_direction_algebra_holds() {
    let all = rows(include_str!("../fixtures/directions.tsv"));
    let twisted = |axis: &str, letter: char| {
        let table =
            all.iter().find(|row| row["kind"] == "twist table" && row["name"] == axis).unwrap();
        table["value"].split(' ').find(|pair| pair.starts_with(letter)).unwrap()[2..].to_owned()
    };
    let address = |index| Facelet::new(THREE, index).unwrap().name(Naming::Address);
    let read = |name: &str| Namer::new(THREE).sticker(name).unwrap();
    for row in all.iter().filter(|row| row["seed"] == "Direction algebra") {
        let (name, moves, value) = (row["name"], row["sign"], row["value"]);
        match row["kind"] {
            "twist table" => value
                .split(' ')
                .for_each(|pair| assert_eq!(after(moves, &pair[..1]), read(&pair[2..]))),
            "move" => {
                let words: Vec<&str> = value.split(' ').collect();
                for old in (0..54).map(address) {
                    let is_chosen = match words[5] {
                        "that" => old.contains(words[7]),
                        "without" => !old.contains(words[6]),
                        _ => !old.contains(words[7]) && !old.contains(words[9]),
                    };
                    let new = if is_chosen {
                        old.chars().map(|letter| twisted(words[2], letter)).collect()
                    } else {
                        old.clone()
                    };
                    assert_eq!(after(name, &old), read(&new), "{name} {old}");
                }
                assert_eq!(sign(name, THREE), sign(moves, THREE));
            }
            "addresses" => {
                let first = 9 * "URFDLB".find(name).unwrap();
                assert_eq!((first..first + 9).map(address).collect::<Vec<_>>().join(" "), value);
            }
            "twist" => assert_eq!(after(moves, name.split(' ').next().unwrap()), read(value)),
            _ => {
                let alg = match name.strip_suffix(')').and_then(|call| call.split_once('(')) {
                    None => sign(name, THREE),
                    Some((verb, rest)) => {
                        let axis = Axis::ALL["yxz".find(&rest[..1]).unwrap()];
                        let symmetry = if verb == "reflect" {
                            Symmetry::mirror(axis)
                        } else {
                            Symmetry::rotation(axis, 1)
                        };
                        sign(&rest[2..], THREE).transformed(symmetry)
                    }
                };
                assert_eq!(alg, sign(moves, THREE), "{name}");
            }
        }
    }
}

#[test]
fn every_example_has_its_stated_effect() {
    for row in rows(include_str!("../fixtures/orbit-cycles.tsv")) {
        let size = row["size"].parse().unwrap();
        let alg = sse(row["sse"], size);
        let effect = Permutation::of(&alg);
        assert_eq!(played(&alg), played(&sign(row["sign"], size)), "{row:?}");
        // The fixture counts the two layers of SR as one move.
        assert_eq!(
            alg.length(Metric::Stm),
            row["length"].parse::<usize>().unwrap() + row["sse"].matches("SR").count()
        );

        let stickers = || (0..size.stickers()).map(|index| Facelet::new(size, index).unwrap());
        let full = cycles(row["full_effect"], size);
        assert!(
            stickers().all(|sticker| effect.destination(sticker) == full.destination(sticker)),
            "{row:?}"
        );
        assert!(full == effect || row["full_effect"].starts_with("00:"), "{row:?}");

        let (claim, orbit) = match row["orbit"] {
            "-" => (cycles(row["effect"], size), None),
            number => (
                cycles(&format!("{number}:{}", row["effect"]), size),
                Some(Namer::new(size).orbit(number).unwrap()),
            ),
        };
        for sticker in
            stickers().filter(|sticker| orbit.is_none_or(|orbit| sticker.orbit() == orbit))
        {
            assert_eq!(claim.destination(sticker), effect.destination(sticker), "{row:?}");
        }
    }
}

#[test]
fn orders_parity_and_safety() {
    let of = |text, n| Permutation::of(&sign(text, size(n)));
    let turn = of("F R", 3);
    assert_eq!((turn.order(), turn.colour_order(), turn.supercube_order()), (105, 105, 420));
    assert_eq!((of("R U2 D' B D'", 3).order(), of("R y", 3).order()), (1260, 1260));
    let hidden = of("[2U2: [2R2, 2U R' 2U']]", 7);
    assert_eq!((hidden.order(), hidden.colour_order(), hidden.is_supercube_safe()), (3, 1, true));
    assert!(
        of("[R, U]", 5).is_supercube_safe()
            && !of("R2 U R U R' U' R' U' R' U R'", 3).is_supercube_safe()
    );
    let odd = |text| {
        Orbit::all(size(4))
            .filter(|&orbit| of(text, 4).is_odd(Some(orbit)))
            .map(Orbit::number)
            .collect::<Vec<_>>()
    };
    assert_eq!((odd("R"), odd("2R"), odd("R U")), (vec![2, 3], vec![1, 4], vec![]));

    let state = cubewright::State::from_scramble(&sign("F", THREE));
    for (orbit, turned) in Orbit::all(THREE).zip([4, 4]) {
        let twists = state.twists(orbit).unwrap();
        assert_eq!(twists, of("F", 3).twists(Some(orbit)));
        assert_eq!(twists.iter().filter(|piece| piece.1 > 0).count(), turned);
    }
}

#[test]
fn simplifying_keeps_the_exact_effect_and_never_lengthens() {
    for seed in 0..300 {
        let alg = any_moves(size(1 + seed % 7), 30, seed as u64);
        for &metric in Metric::ALL {
            let simple = alg.simplified(metric);
            assert!(simple.length(metric) <= alg.length(metric));
            assert_eq!(played(&simple), played(&alg), "{alg}");
            assert!(alg.then(&alg.inverse()).unwrap().simplified(metric).is_empty());
        }
    }
    assert_eq!(sign("R y F' y'", THREE).simplified(Metric::Htm).to_string(), "");
    assert_eq!(sign("Rw R'", size(5)).simplified(Metric::Stm).to_string(), "2R");
}

#[test]
fn mirrors_and_powers() {
    let pairs = Face::ALL.into_iter().flat_map(|a| Face::ALL.map(|b| Symmetry::exchanging(a, b)));
    let mirrors: HashSet<Symmetry> = pairs.flatten().collect();
    assert!(mirrors.len() == 9 && mirrors.iter().all(|mirror| mirror.is_mirror()));
    let alg = sign("R U F2 L'", THREE);
    assert_eq!(
        alg.transformed(Symmetry::exchanging(Face::F, Face::R).unwrap()).to_string(),
        "F' U' R2 B"
    );
    assert_eq!(alg.power(-2).unwrap(), sign("(R U F2 L')2'", THREE));
    assert!(alg.power(i64::MIN).is_err() && sign("", THREE).power(i64::MAX).unwrap().is_empty());
}

#[test]
fn one_pattern_scales_to_other_orbits_and_sizes() {
    let seven = size(7);
    let orbit = |number| Orbit::numbered(seven, number).unwrap();
    let alg = sse("F [NR, N3F R' N3F'] F'", seven);
    for (to, text) in [
        (8, "[N3R, NF R' NF']"),
        (11, "[MR, NF R' NF']"),
        (10, "[MR, N3F R' N3F']"),
        (5, "[NR, NF R' NF']"),
    ] {
        assert_eq!(
            played(&alg.moved(orbit(4), orbit(to)).unwrap()),
            played(&sse(&format!("F {text} F'"), seven))
        );
    }
    let far = Orbit::numbered(size(40), 100 + 3).unwrap();
    assert_eq!(
        Permutation::of(&alg.moved(orbit(4), far).unwrap()),
        cycles("103:(I A E)", size(40))
    );
    assert!(alg.moved(orbit(4), orbit(3)).is_err() && alg.moved(orbit(5), orbit(7)).is_err());

    let resized =
        |text, from, to| sign(text, size(from)).resized(size(to)).map(|alg: Alg| alg.to_string());
    assert_eq!(resized("2L Rw 4U 2-6Fw x", 7, 5).unwrap(), "2L Rw 3U 2-4Fw x");
    assert!(resized("M", 3, 4).is_err() && resized("3R", 7, 4).is_err());
}
