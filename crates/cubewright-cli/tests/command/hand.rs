//! From a cube in the hand to its moves in words: `scan`, `--words` and the sheet of steps.

use serde_json::{Value, json};

use super::{lines, run};

const SCRAMBLE: &str = "R U2 F' L D B2 R' U";

fn record(arguments: &[&str]) -> Value {
    serde_json::from_str(&lines(&[arguments, &["--json"]].concat())[0]).unwrap()
}

/// A JSON list of readings for a state in face letters.
fn readings(state: &str) -> Vec<u8> {
    let colours = [
        [230, 230, 225],
        [190, 30, 40],
        [20, 160, 80],
        [240, 220, 30],
        [250, 110, 20],
        [20, 70, 190],
    ];
    let own = state.chars().map(|letter| colours["URFDLB".find(letter).unwrap()]);
    serde_json::to_vec(&Vec::from_iter(own)).unwrap()
}

#[test]
fn six_pictures_give_the_state_and_a_wrong_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["x'", "y", "", "x", "y'", "y2"].map(|turn| {
        let path = folder.path().join(format!("face{turn}.png")).to_str().unwrap().to_owned();
        let cube = format!("Rw {SCRAMBLE} {turn}");
        lines(&["render", "-n", "4", &cube, "--view", "face", "--width", "160", "-o", &path]);
        path
    });
    let mut scan = [&["scan"], &paths.each_ref().map(String::as_str)[..]].concat();
    let state = lines(&["apply", "-n", "4", &format!("Rw {SCRAMBLE}")]).remove(0);
    let standard = lines(&["apply", "--state", &state]);
    assert_eq!(lines(&scan), standard);
    let colours: String =
        state.chars().map(|own| &"WRGYOB"["URFDLB".find(own).unwrap()..][..1]).collect();
    assert_eq!(
        record(&scan),
        json!({"size": 4, "state": standard[0], "colours": colours, "doubtful": []})
    );

    let refusal =
        |arguments: &[&str]| Some(run(arguments, b"")).filter(|own| own.0 == 2).unwrap().2;
    assert!(refusal(&scan[..6]).contains("six photographs, one of each face, not 5"));
    assert!(
        refusal(&[&scan[..], &["-n", "3"]].concat())
            .contains("no cube of size 3, but one of size 4")
    );
    assert!(refusal(&[&scan[..], &["-n", "8"]].concat()).contains("only sizes 2 to 7"));
    scan[6] = scan[2];
    assert!(
        refusal(&scan)
            .contains(&format!("photograph 2 ({0}) and photograph 6 ({0}) show the same", scan[2]))
    );
}

#[test]
fn readings_follow_the_face_order_and_a_wrong_cube_gets_its_repair() {
    let state = lines(&["apply", SCRAMBLE]).remove(0);
    let listed = [0, 4, 2, 1, 5, 3].map(|face| &state[9 * face..][..9]).concat();
    let (status, output, errors) =
        run(&["scan", "--rgb", "-", "--faces", "ULFRBD"], &readings(&listed));
    assert_eq!((status, output.trim(), errors.as_str()), (0, &*state, ""));
    assert!(run(&["scan", "--rgb", "-"], &readings(&listed)).2.contains("hold the cube with"));
    assert!(
        run(&["scan", "--rgb", "-", "-n", "4"], &readings(&state)).2.contains("is for a 3x3x3")
    );

    let mut twisted = state.into_bytes();
    (twisted[8], twisted[9], twisted[20]) = (twisted[9], twisted[20], twisted[8]);
    let (status, _, errors) =
        run(&["scan", "--rgb", "-"], &readings(std::str::from_utf8(&twisted).unwrap()));
    assert!(status == 2 && errors.contains("twisted") && errors.contains("legal if"), "{errors}");
}

/// Where the words of a move say that the stickers of a face go.
#[test]
fn the_words_of_each_move_say_what_it_does() {
    let ways = [
        ("up", "F", "U"),
        ("down", "F", "D"),
        ("to the left", "F", "L"),
        ("to the right", "F", "R"),
        (" clockwise", "U", "R"),
        ("top goes right", "U", "R"),
        ("anticlockwise", "U", "L"),
        ("top goes left", "U", "L"),
    ];
    for name in ["R", "L", "U", "D", "F", "B", "M", "E", "S", "x", "y", "z"] {
        for turn in [name.to_owned(), format!("{name}'")] {
            let step = record(&["alg", "words", &turn])["words"][0].take();
            let words = step["words"].as_str().unwrap();
            let (_, from, to) = ways.into_iter().find(|way| words.contains(way.0)).unwrap();
            let state = lines(&["apply", &turn]).remove(0);
            assert!(state[9 * "URFDLB".find(to).unwrap()..][..9].contains(from), "{turn}: {words}");
        }
    }
    let said = lines(&["alg", "words", "-n", "7", "D2 3Lw 2B' 4U 2-3Rw 6R"]);
    let layers = [
        "the bottom layer half",
        "the three left layers",
        "only the second layer from the back",
        "the middle layer, between top and bottom",
        "layers 2 to 3, counting from the right",
        "only the second layer from the left up",
    ];
    assert!(
        said.len() == 6 && said.iter().zip(layers).all(|(line, own)| line.contains(own)),
        "{said:?}"
    );
}

#[test]
fn a_solution_in_words_says_how_to_hold_the_cube_in_its_own_colours() {
    let hold = |arguments: &[&str]| lines(&[&["solve", "--words"], arguments].concat()).remove(0);
    assert!(hold(&["R"]).contains("white on top and green facing you"));
    assert!(hold(&["x R"]).contains("green on top and yellow facing you"));
    assert!(
        hold(&["-n", "2", "R"]).contains("green on top, yellow facing you and red on the right")
    );
    let state = lines(&["apply", "R"]).remove(0);
    assert!(hold(&[&state]).contains("as it was read"));
    let own: String =
        state.chars().map(|own| &"YORWBG"["URFDLB".find(own).unwrap()..][..1]).collect();
    assert!(hold(&[&own]).contains("yellow on top and red facing you"));
    let named = ["pink", "red", "green", "yellow", "orange", "blue"];
    let own = Vec::from_iter(state.chars().map(|own| named["URFDLB".find(own).unwrap()]));
    assert!(hold(&[&own.join(" ")]).contains("pink on top and green facing you"));
    assert_eq!(hold(&["x"]), "There is nothing to turn.");

    let solved = record(&["solve", "--words", "--method", "beginner", SCRAMBLE]);
    let steps = solved["words"].as_array().unwrap();
    let moves = Vec::from_iter(steps.iter().map(|step| step["move"].as_str().unwrap())).join(" ");
    assert_eq!(record(&["apply", SCRAMBLE, &moves])["solved"], true);
    assert!(steps[0]["stage"].as_str().unwrap().starts_with("cross: "));
    assert!(run(&["solve", "--words", "-p", "skewb", "--random"], b"").2.contains("only a cube's"));
}

#[test]
fn a_sheet_of_steps_is_a_pdf_for_one_cube() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.pdf");
    let pages = |arguments: &[&str], input: &[u8]| {
        let (status, _, errors) =
            run(&[&["solve", "-o", path.to_str().unwrap()], arguments].concat(), input);
        assert_eq!(status, 0, "{errors}");
        String::from_utf8_lossy(&std::fs::read(&path).unwrap()).matches("/MediaBox").count()
    };
    assert_eq!(pages(&[], SCRAMBLE.as_bytes()), 1);
    assert!(pages(&["--random", "--seed", "1", "--method", "beginner"], b"") > 4);
    assert!(run(&["solve", "--format", "pdf"], b"R\nU\n").2.contains("just one cube"));
    assert!(run(&["solve", "--format", "pdf", "-n", "11", "R"], b"").2.contains("at most size 10"));
}
