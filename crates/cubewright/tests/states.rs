//! Reading states, the laws of solvability, and seeded random cubes.

use cubewright::orbits::{Orbit, OrbitKind};
use cubewright::{Cube, ErrorKind, Face, Reader, Scrambler, Size, State};

const CUBE: &str = "FBUFUUFRFDFBDRRBUBRULDFLRBRFDDRDBULDLLDBLFRDULRUFBLLUB";

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn in_symbols(state: &State, symbols: &str) -> String {
    state.stickers().map(|face| symbols.chars().nth(face as usize).unwrap()).collect()
}

#[test]
fn any_six_symbols_read_as_the_standard_spelling() {
    for n in 1..=9 {
        let state = Scrambler::seeded(size(n), 1).state(0);
        for symbols in
            ["URFDLB", "urfdlb", "WRGYOB", "012345", "DcdbfN", "白红绿黄橙蓝", "ULFDRB", "FRDBLU"]
        {
            let cube = Reader::new().size(size(n)).state(&in_symbols(&state, symbols)).unwrap();
            assert_eq!(cube.state().clone().standard(), state, "{symbols} on {n}");
        }
    }
}

#[test]
fn the_standard_spelling_renames_colours_and_never_turns_the_cube() {
    for (given, standard) in [
        ("BULRBBFFUDUDBRLRLFDRLDUF", "FRDUFFBBRLRLFUDUDBLUDLRB"),
        ("wbyr wogr robb wyrg bowg yoyg", "LURDLFBDDFUULRDBUFLBRFRB"),
        (
            "RDRBFURLLFRFUUFUBFBDDURFBRBLFLUBRBLUFDDRDBULDDFULLDLBR",
            "FLFDURFBBUFURRURDUDLLRFUDFDBUBRDFDBRULLFLDRBLLURBBLBDF",
        ),
        ("gbwgwwgrgYGBYRRBWBRWOYGORBRGYYRYBWOYOOYBOGRYWORWGBOOWB", CUBE),
    ] {
        assert_eq!(given.parse::<State>().unwrap().standard().to_string(), standard);
    }
    let reordered = "FBUFUUFRFLLDBLFRDURULDFLRBRDFBDRRBUBLRUFBLLUBFDDRDBULD";
    let reader = Reader::new().faces("ULFRBD".parse().unwrap());
    assert_eq!(reader.cube(reordered).unwrap().state().to_string(), CUBE);
}

#[test]
fn scrambles_and_states_are_told_apart() {
    let spaced: String = CUBE.chars().flat_map(|letter| [letter, ' ']).collect();
    let by_face = "FBUFUUFRF DFBDRRBUB RULDFLRBR FDDRDBULD LLDBLFRDU LRUFBLLUB";
    for state in [CUBE, by_face, &spaced, &CUBE.to_lowercase(), "WRGYOB"] {
        assert!(state.parse::<Cube>().unwrap().scramble().is_none(), "{state}");
    }
    for scramble in
        ["", "URFDLB", "R U R' U'", "RUR'U'RUR'U'RUR'U'RUR'U'", "R // UUUUUUUUUUUUUUUUUUUUUUUU"]
    {
        assert!(scramble.parse::<Cube>().unwrap().scramble().is_some(), "{scramble}");
    }
    for mistyped in [&CUBE[1..], &by_face[1..], &CUBE.to_lowercase()[1..]] {
        let error = mistyped.parse::<Cube>().unwrap_err();
        assert!(error.kind() == ErrorKind::State && error.to_string().contains("53"), "{error}");
    }
}

#[test]
fn an_impossible_cube_is_refused_with_its_cause() {
    for (state, causes) in [
        (
            "GBWGWWGRGYGBYRRBWBRWOYGRRBRGYYRYBWOYOOYBOGRYWORWGBOOWB",
            &["R appears 10", "O appears 8"][..],
        ),
        ("GBWGWWGRGYGBYRRBWBRWOYG0RBRGYYRYBWOYOOYBOGRYWORWGBOOWB", &["seventh", "F6"]),
        ("UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", &["twist", "URF"]),
        ("FBUFUUFULFFBDRRBUBRRDDFLRBRFDDRDBULDLLDBLFRDULRUFBLLUB", &["twist", "flip"]),
        ("FBUFURFUFDUBDRRBUBRFLDFLRBRFDDRDBULDLLDBLFRDULRUFBLLUB", &["parity"]),
        ("FBUFUUFRFLFBDRRBUBRUDDFLRBRFDDRDBULDLLDBLFRDULRUFBLLUB", &["URF", "mirror"]),
        ("UUUUUUUUURRRRRRRRRFDFFFFFFFDFDDDDDDDLLLLLLLLLBBBBBBBBB", &["edge at UF", "edge at DF"]),
        ("UUUUUUUUURRRRRRRFRFRFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", &["U-R appears 2", "U-F"]),
        ("RBWGWWGRGYGBYGRBWBRWOYGORBRGYYRYBWOYOOYBOGRYWORWGBOOWB", &["R and F centres"]),
        ("LURFDFBDDLUULRDBUFLBRFRB", &["twist"]),
        ("UUFDLB", &["5"]),
    ] {
        let error = state.parse::<State>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Impossible);
        assert!(causes.iter().all(|cause| error.to_string().contains(cause)), "{state}: {error}");
    }
}

/// Exchanging two stickers of different colours keeps a cube legal only within one orbit of centres.
#[test]
fn every_exchange_of_two_stickers_is_judged_rightly() {
    for n in 2..=7 {
        let state = Scrambler::seeded(size(n), 2).state(0);
        let letters: Vec<char> = state.stickers().map(Face::letter).collect();
        let is_centre =
            |kind| matches!(kind, OrbitKind::XCentre | OrbitKind::PlusCentre | OrbitKind::Oblique);
        let centres: Vec<_> =
            Orbit::all(size(n)).filter(|o| is_centre(o.kind())).map(Orbit::stickers).collect();
        let edges: Vec<_> =
            Orbit::all(size(n)).filter(|o| !is_centre(o.kind())).map(Orbit::stickers).collect();
        let together =
            |orbits: &[[usize; 24]], a, b| orbits.iter().any(|o| o.contains(&a) && o.contains(&b));
        let pairs = (0..letters.len()).flat_map(|b| (0..b).map(move |a| (a, b))).step_by(n);
        // Among wings and corners, an exchange can amount to swapping two pieces.
        let are_edges =
            |a, b| edges.iter().any(|o| o.contains(&a)) && edges.iter().any(|o| o.contains(&b));
        for (a, b) in
            pairs.filter(|&(a, b)| letters[a] != letters[b] && (n <= 3 || !are_edges(a, b)))
        {
            let mut exchanged = letters.clone();
            exchanged.swap(a, b);
            let is_legal = String::from_iter(exchanged).parse::<State>().is_ok();
            assert_eq!(is_legal, together(&centres, a, b), "stickers {a} and {b} on {n}");
        }
    }
}

#[test]
fn big_cubes_have_their_own_laws() {
    let exchanged = |n: usize, pairs: &[(usize, usize)]| {
        let mut letters: Vec<char> = State::solved(size(n)).stickers().map(Face::letter).collect();
        pairs.iter().for_each(|&(a, b)| letters.swap(a, b));
        String::from_iter(letters).parse::<State>().map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(exchanged(4, &[(13, 33), (14, 34)]), Ok(()), "a flipped pair of wings");
    assert!(exchanged(4, &[(13, 33)]).unwrap_err().contains("flip"));
    assert!(exchanged(5, &[(22, 52)]).unwrap_err().contains("flip"));
    assert!(exchanged(5, &[(27, 52)]).unwrap_err().contains("parity"));
    assert!(exchanged(6, &[(8, 81)]).unwrap_err().contains("oblique"));
}

#[test]
fn seeds_give_the_same_cubes_in_every_release() {
    assert_eq!(Scrambler::seeded(Size::TWO, 0).state(0).to_string(), "RRFBDFRULRDBLUDBFULFDULB");
    assert_eq!(
        Scrambler::seeded(Size::THREE, 42).state(1).to_string(),
        "LDDDUFFFLFLBFRLURBRRDBFUURFBURBDDUDDUFDBLRBURRBFUBLLLL"
    );
    assert_eq!(
        Scrambler::seeded(size(5), 42).state(0).to_string(),
        "DLBBBUFLBBLRULFURDDLDBBFUBDDDLUFRFLRDRUFRUFRBUDBLDFRDLRDUFFLDLFRDUBRLULLUFFUUFURFUBUFFBDURRRUBFLRLBBBBURRLBBLRRLLDLFLBDFDFRDFUDUBLDRDDBLFBUUULFDRRRBDF"
    );
    let scramble = Scrambler::seeded(size(5), 42).scramble(0, &cubewright::Solver::new()).unwrap();
    assert_eq!(
        scramble.to_string(),
        "Uw2 Bw2 Dw' Uw' U' Rw L D2 L B2 D2 U2 Fw Dw Lw D' Rw Uw' D2 F2 Uw2 B2 F2 Rw' F2 Dw R' L' Bw2 B Uw2 U B Uw2 Bw' Dw B' U Bw Lw' Uw F Dw' Rw' U2 D' B D Dw Rw F2 D2 Dw2 B Uw' F' R' Fw' B Rw"
    );
}

#[test]
fn random_states_put_each_colour_everywhere_equally_often() {
    const COUNT: u64 = 3000;
    let (cubes, mut counts) = (Scrambler::seeded(size(5), 3), [[0; 6]; 150]);
    for index in 0..COUNT {
        cubes
            .state(index)
            .stickers()
            .zip(&mut counts)
            .for_each(|(face, counts)| counts[face as usize] += 1);
    }
    // The mean is 500, with a standard deviation of 20.
    for (sticker, counts) in counts.iter().enumerate().filter(|(sticker, _)| sticker % 25 != 12) {
        assert!(
            counts.iter().all(|count| (410..590).contains(count)),
            "sticker {sticker}: {counts:?}"
        );
    }
}
