use cubewright::{Reader, State};

use crate::{layouts, random, size, stickers};

#[test]
fn any_symbols_in_any_layout_are_the_same_cube() {
    let mut wrong = Vec::new();
    for (symbols, gaps) in [
        ("U R F D L B", &["", " ", ","][..]),
        ("w r g y o b", &["", " ", ";"]),
        ("1 2 3 4 5 6", &["", ", ", "\t"]),
        ("⬜ 🟥 🟩 🟨 🟧 🟦", &["", " "]),
        ("* @ x % o $", &["", " "]),
        ("White Red Green Yellow Orange Blue", &[" ", ", "]),
        ("Wh Rd Gr Ye OR Bu", &[" "]),
        ("weiß rot grün gelb orange blau", &[" "]),
        ("#ffffff #ff0000 #00ff00 #ffff00 #ff8800 #0000ff", &[" "]),
    ] {
        for (n, gap) in (2..=6).flat_map(|n| gaps.iter().map(move |gap| (n, gap))) {
            for state in [random(n, 0), State::solved(size(n))] {
                for text in layouts(&stickers(&state, symbols), gap) {
                    let read =
                        Reader::new().cube(&text).map(|cube| cube.state().clone().standard());
                    wrong.extend(
                        (read.as_ref() != Ok(&state)).then(|| format!("{text}\n{:?}", read.err())),
                    );
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}:\n{}", wrong.len(), wrong[..wrong.len().min(12)].join("\n\n"));
}

#[test]
fn programs_print_states_in_many_ways() {
    let state = random(3, 1);
    let (letters, digits) = (stickers(&state, "W R G Y O B"), stickers(&state, "0 1 2 3 4 5"));
    let faces: Vec<&[&str]> = letters.chunks(9).collect();
    let mut next = [0; 6];
    let places: Vec<(usize, usize)> = (state.stickers().map(|face| face as usize))
        .map(|face| (face, (next[face], next[face] += 1).0))
        .collect();
    let named = |name: &dyn Fn(usize, usize) -> String| {
        places.iter().map(|&(face, k)| name(face, k)).collect::<Vec<_>>().join(";")
    };
    let keyed = |keys: [&str; 6]| {
        let pairs = keys.iter().zip(&faces).map(|(key, face)| format!("{key:?}: {face:?}"));
        format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
    };
    let wrapped: Vec<String> = letters.chunks(10).map(<[&str]>::concat).collect();
    for text in [
        format!("{letters:?}"),
        format!("{faces:#?}"),
        format!("{letters:?}").replace('"', "'"),
        format!("state = np.array([{}])", digits.join(", ")),
        format!("State: {state}"),
        format!(r#"{{"name": "my cube", "state": "{state}",}}"#),
        format!(r#"{{"size": 3, "scramble": "R U2", "state": "{state}"}}"#),
        format!(r#"{{"name": "mine", "faces": {}}}"#, keyed(["U", "R", "F", "D", "L", "B"])),
        keyed(["top", "right", "front", "bottom", "left", "back"]).replace('"', "'"),
        keyed(["white", "red", "green", "yellow", "orange", "blue"]),
        named(&|face, k| format!("{}", 9 * face + k + 1)),
        named(&|face, k| format!("N{}", 9 * face + k)),
        named(&|face, k| format!("{}{}", &"URFDLB"[face..=face], k + 1)),
        wrapped.join("\n"),
        letters.join("\n"),
    ] {
        let read = Reader::new().state(&text).map(|cube| cube.state().clone().standard());
        assert_eq!(read, Ok(state.clone()), "{text}");
    }
}

#[test]
fn piece_arrays_may_be_turned_or_lack_edges() {
    let after = |n, moves| Reader::new().size(size(n)).scramble(moves).unwrap().state().clone();
    let x = r#"{"EDGES":{"pieces":[4,8,0,9,6,10,2,11,5,7,1,3],"orientation":[1,0,1,0,1,0,1,0,0,0,0,0]},
        "CORNERS":{"pieces":[4,0,3,5,7,6,2,1],"orientation":[2,1,2,1,1,2,1,2]},
        "CENTERS":{"pieces":[2,1,5,3,0,4],"orientation":[0,0,0,0,0,0]}}"#;
    assert_eq!(x.parse(), Ok(after(3, "x")));
    let pocket = "{ cp: [4, 1, 2, 0, 7, 5, 6, 3], co: [2, 0, 0, 1, 1, 0, 0, 2] }";
    assert_eq!(Reader::new().cube(pocket).unwrap().state(), &after(2, "R"));
    for (slip, cause) in
        [("2, 0, 0, 1", "twist"), ("2, 0, -1, 1", "0 to 2"), ("2, 0, 1", "7 orientations")]
    {
        let text = pocket.replace("2, 0, 0, 1, 1", &format!("{slip}, 0"));
        let error = Reader::new().cube(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_slip_in_the_layout_is_placed() {
    let all = layouts(&stickers(&random(3, 2), "W R G Y O B"), " ");
    let without_last = |text: &String| text.trim_end()[..text.trim_end().len() - 1].to_owned();
    for (text, cause) in [
        (without_last(&all[5]), "line 9 has 2"),
        (without_last(&all[8]), "face R has 8"),
        (all[8].replace("L:", "R:"), "face R is given twice and face L is missing"),
        (all[8].lines().skip(1).collect::<Vec<_>>().join("\n"), "face B is missing"),
        (random(3, 2).to_string().replacen('U', "2", 1), "seventh symbol, 2"),
    ] {
        let error = Reader::new().cube(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn unknown_stickers_are_filled_in_only_if_the_rest_fix_them() {
    let state = random(3, 3);
    let hidden = |places: &[usize]| {
        let mut letters = stickers(&state, "U R F D L B");
        places.iter().for_each(|&place| letters[place] = "?");
        Reader::new().cube(&letters.concat())
    };
    let filled = hidden(&[0, 4, 10, 26, 43]).unwrap();
    assert!(filled.state() == &state && filled.notices()[0].contains("U5 is U"));
    let three_edges = hidden(&[5, 10, 7, 19, 3, 37]).unwrap_err().to_string();
    assert!(three_edges.contains("not determined"), "{three_edges}");
}

#[test]
fn a_target_is_read_in_the_layouts_and_words_of_its_cube() {
    let (state, reader) = (random(3, 4), Reader::new());
    let words = stickers(&state, "white red green yellow orange blue");
    let start = reader.cube(&words.join(" ")).unwrap();
    for text in layouts(&words, " ") {
        assert_eq!(reader.target(&text, &start), Ok(start.state().into()), "{text}");
    }
}

#[test]
fn a_colour_may_have_a_name_of_any_length() {
    let text = format!("white {} green yellow orange blue", "red".repeat(40));
    assert_eq!(text.parse(), Ok(State::solved(size(1))));
}
