//! `solve` by a method or for a robot, and `stats`, as a user runs them.

use std::process::Command;

use serde_json::Value;

const SCRAMBLE: &str = "D2 F R' B U2 L F2 D' R B' U L2 F' D R2 B";

/// Runs a command line, with one more argument if there is one, in a folder that has these files.
/// Gives the exit status, the output and the messages.
fn run(line: &str, last: &str, files: &[(&str, &str)]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let done = Command::new(env!("CARGO_BIN_EXE_cubewright"))
        .args(line.split(' ').chain(Some(last).filter(|last| !last.is_empty())))
        .env("CUBEWRIGHT_CACHE", env!("CARGO_TARGET_TMPDIR"))
        .current_dir(&folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn out(line: &str, last: &str) -> String {
    let (status, output, messages) = run(line, last, &[]);
    assert_eq!(status, 0, "{line}: {messages}");
    output
}

fn solves(moves: &str) -> bool {
    let state = out("apply", &format!("{SCRAMBLE} {moves}"));
    state.as_bytes().chunks(9).all(|face| face.iter().all(|&colour| colour == face[0]))
}

#[test]
fn a_method_gives_stages_an_explanation_and_a_link() {
    let record: Value =
        serde_json::from_str(&out("solve --method cfop --json --link", SCRAMBLE)).unwrap();
    let stages = record["stages"].as_array().unwrap();
    let moves: Vec<&str> = stages.iter().map(|stage| stage["moves"].as_str().unwrap()).collect();
    assert!(stages[0]["name"] == "cross" && stages[0]["length"].as_u64() <= Some(8));
    assert!(solves(&moves.join(" ")) && solves(record["solution"].as_str().unwrap()));
    assert!(record["link"].as_str().unwrap().starts_with("https://alpha.twizzle.net/edit/?"));

    let explanation = out("solve --method beginner --explain", SCRAMBLE);
    assert!(explanation.lines().all(|line| line.contains("// ")) && solves(&explanation));
    let linked = out("solve --link", SCRAMBLE);
    assert!(linked.contains(" // https://") && linked.lines().count() == 1 && solves(&linked));
}

#[test]
fn colours_follow_the_scheme() {
    let line = "solve --method cfop --scheme YGRWBO --to colour";
    assert_eq!(out(line, "R U2 R' U' R U' R'"), "G Y G' Y G Y2 G'");
}

#[test]
fn bad_requests_are_named() {
    let files = [("mine.txt", "R U R'\nR U R"), ("robot.toml", "half = -2")];
    for (line, complaint) in [
        ("solve --method petrus", "choose from beginner"),
        ("solve --method cfop --cross pink", "unknown cross"),
        ("solve --method cfop -n 4", "for the 3x3x3"),
        ("solve --method cfop --target U", "no other target"),
        ("solve --method cfop --sheet mine.txt", "mine.txt: line 2"),
        ("solve --method cfop --sheet absent.txt", "absent.txt"),
        ("solve --costs robot.toml", "robot.toml: half cannot cost -2"),
        ("solve --cross white", "--method"),
    ] {
        let (status, _, messages) = run(line, "R", &files);
        assert!(status == 2 && messages.contains(complaint), "{line}: {messages}");
    }
}

#[test]
fn a_robot_gets_its_steps() {
    let costs = "version = 1\nquarter = 60\nhalf = 100\ntogether = true\n[turns]\nU = false\n";
    let costs = [("robot.toml", costs)];
    let (_, output, _) = run("solve --costs robot.toml --json", SCRAMBLE, &costs);
    let record: Value = serde_json::from_str(&output).unwrap();
    let steps = record["steps"].as_array().unwrap();
    let turns = steps.iter().flat_map(|step| step["turns"].as_array().unwrap());
    let spell = |turn: &Value| {
        let quarters = turn["quarters"].as_i64().unwrap().rem_euclid(4) as usize;
        format!("{}{} ", turn["face"].as_str().unwrap(), ["", "", "2", "'"][quarters])
    };
    assert!(solves(&turns.map(spell).collect::<String>()));
    assert_eq!(
        record["cost"],
        steps.iter().map(|step| step["cost"].as_f64().unwrap()).sum::<f64>()
    );
}

#[test]
fn stats_come_in_four_forms_and_do_not_depend_on_the_threads() {
    let line = "stats --method keyhole --count 50 --seed 4";
    let text = out(line, "--threads=1");
    assert!(text.contains("\nlast pair ") && text.contains('█'));
    assert_eq!(text, out(line, "--threads=3"));
    assert!(out(line, "--format=svg").starts_with("<svg"));
    let csv = out(line, "--format=csv");
    let counts = csv.lines().filter_map(|row| row.strip_prefix("total,")?.split_once(','));
    assert_eq!(counts.map(|(_, count)| count.parse::<u64>().unwrap()).sum::<u64>(), 50);
    let stats: Value = serde_json::from_str(&out("stats -n 2 --count 30 --json", "")).unwrap();
    assert!(stats["count"] == 30 && stats["total"]["max"].as_u64() <= Some(11));
}

#[test]
fn a_robot_gives_actions_an_explanation_and_statistics() {
    let record: Value =
        serde_json::from_str(&out("solve --robot mindcuber --json --time 20ms", SCRAMBLE)).unwrap();
    let actions = record["actions"].as_array().unwrap();
    let moves = Vec::from_iter(actions.iter().map(|own| own["moves"].as_str().unwrap())).join(" ");
    assert!(
        record["solution"] == moves && solves(&moves) && record["cost"] == actions.len() as f64
    );
    for own in actions {
        let base = [("tilt", "x'"), ("spin", "y"), ("turn", "D")];
        let base = base.into_iter().find(|base| own["action"] == base.0).unwrap().1;
        let end = [(1, ""), (-1, "'"), (2, "2")].into_iter().find(|end| own["amount"] == end.0);
        assert!(own["moves"] == base.to_owned() + end.unwrap().1 && own["cost"] == 1.0, "{own}");
    }
    let explained = out("solve --robot cubotino --explain", "D");
    assert!(explained.starts_with("// close 1 (0.5)\nD' // turn -1 (1)\n"), "{explained}");

    let stats: Value =
        serde_json::from_str(&out("stats -n 2 --robot mindcuber --json", "")).unwrap();
    let (robot, all) = (&stats["robot"], &stats["robot"]["actions"][3]);
    assert!((robot["mean"].as_f64().unwrap() - all["mean"].as_f64().unwrap()).abs() < 1e-9);
    assert!(all["name"] == "all actions" && all["min"].as_u64() > Some(9), "{stats}");
}

/// The two robots' own programs number the stickers, and name the last holding, as here.
#[test]
fn a_robots_readings_are_in_its_published_order() {
    let colours = |letters: Vec<u8>| {
        let codes = ["#eeeeee", "#bb1111", "#119933", "#eedd22", "#ff7711", "#1133bb"];
        let code = |own| codes[b"URFDLB".iter().position(|&face| face == own).unwrap()];
        Vec::from_iter(letters.into_iter().map(code)).join("\n")
    };
    let scanned = |robot: &str, letters: Vec<u8>| {
        run(&format!("scan --robot {robot} --rgb rgb.txt"), "", &[("rgb.txt", &colours(letters))])
    };
    let after = |moves: &str| out("apply", &format!("{SCRAMBLE} {moves}"));
    let is_held = |(status, state, _): (i32, String, String), moves: &str| {
        let pattern = |own: &str| Vec::from_iter(own.chars().map(|letter| own.find(letter)));
        status == 0 && pattern(&state) == pattern(&after(moves))
    };
    let cube = after("").into_bytes();
    let face = |letter| cube[9 * "URFDLB".find(letter).unwrap()..][..9].to_vec();

    // MINDCUB3R's stickers are numbered in ULFRBD order. It tilts the other way, as it faces B.
    let net = "ULFRBD".chars().flat_map(face).collect::<Vec<_>>();
    let order = [
        5, 9, 6, 3, 2, 1, 4, 7, 8, 23, 27, 24, 21, 20, 19, 22, 25, 26, 50, 54, 51, 48, 47, 46, 49,
        52, 53, 14, 10, 13, 16, 17, 18, 15, 12, 11, 41, 43, 44, 45, 42, 39, 38, 37, 40, 32, 34, 35,
        36, 33, 30, 29, 28, 31,
    ];
    let readings = order.map(|number: usize| net[number - 1]).to_vec();
    assert!(is_held(scanned("mindcuber", readings.clone()), "x x y' x y x x y2"));
    assert!(scanned("cubotino", readings).0 != 0);

    // CUBOTino sees U, D, F and R upside down, and ends with L on top and U in front.
    let seen = |letter| match letter {
        'B' | 'L' => face(letter),
        _ => face(letter).into_iter().rev().collect(),
    };
    assert!(is_held(scanned("cubotino", "UBDFRL".chars().flat_map(seen).collect()), "x' z"));
}
