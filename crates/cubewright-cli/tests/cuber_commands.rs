//! `alg effort`, `algs`, training scrambles, `analyse`, `fmc`, `insert` and `memo`, as a cuber runs them.

use std::collections::BTreeSet;

use cubewright::{Alg, Cube, Metric, Scrambler, Size, Solver, State};
use serde_json::Value;

const SCRAMBLE: &str = "D2 F R' B U2 L F2 D' R B' U L2 F' D R2 B";
const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

/// Runs a command, whose words are parted by `|`, in a folder that has these files.
fn run(line: &str, files: &[(&str, &str)]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cubewright"));
    command.args(line.split('|')).env("CUBEWRIGHT_CACHE", env!("CARGO_TARGET_TMPDIR"));
    let done = command.current_dir(&folder).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).trim_end().to_owned();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn out(line: &str) -> String {
    let (status, output, messages) = run(line, &[]);
    assert_eq!(status, 0, "{line}: {messages}");
    output
}

fn json(line: &str) -> Value {
    serde_json::from_str(&out(&format!("{line}|--json"))).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn alg(moves: &str) -> Alg {
    Alg::parse(moves, Size::THREE).unwrap()
}

fn after(moves: &str) -> State {
    State::from_scramble(&alg(moves))
}

fn column(table: &str, number: usize) -> Vec<&str> {
    table.lines().skip(1).map(|row| row.split('\t').nth(number).unwrap()).collect()
}

/// The case of a set that some moves solve.
fn case_of(set: &str, moves: &str) -> String {
    column(&run(&format!("algs|{set}|--sheet|mine.txt"), &[("mine.txt", moves)]).1, 0).join(",")
}

#[test]
fn effort_puts_the_usual_t_perm_near_the_top() {
    let inverse = alg(T_PERM).inverse();
    let line =
        format!("search|{inverse}|--moves|R U F|--all|--max-length|14|--rank|effort|--limit|3");
    assert!(out(&line).lines().any(|own| own == T_PERM), "{}", out(&line));
    let effort: f64 = out(&format!("alg|effort|{T_PERM}")).parse().unwrap();
    assert!(effort > 5.0 && out("alg|effort|--explain|(R U)8").contains("regrip right"));
    let hands = "other = 9\ntricks = [{ move = 'R', by = 'wrist', costs = 2 }]";
    assert_eq!(run("alg|effort|R U|--hands|my.toml", &[("my.toml", hands)]).1, "11");
}

#[test]
fn sets_have_the_known_numbers_of_cases_and_their_tables_read_back() {
    for (set, moves, length, count) in [
        ("pll", "R U F;R U D", 15, 21),
        ("oll", "R U F", 13, 57),
        ("f2l", "R U F", 9, 41),
        ("coll", "R U F", 14, 42),
        ("cmll", "R U F", 13, 42),
        ("cll", "R U F", 11, 42),
    ] {
        let table = out(&format!("algs|{set}|--moves|{moves}|--max-length|{length}"));
        assert!(table.starts_with("case\talgorithm\tlength\teffort\n"));
        assert_eq!(BTreeSet::from_iter(column(&table, 0)).len(), count, "{set}");
        let files = [("set.tsv", &*table)];
        assert_eq!(run(&format!("algs|{set}|--sheet|set.tsv"), &files).1, table, "{set}");
        if ["pll", "oll", "f2l"].contains(&set) {
            assert_eq!(
                run(&format!("solve|{SCRAMBLE}|--method|cfop|--sheet|set.tsv"), &files).0,
                0
            );
        }
    }
    let files = [("sune.txt", "R U R' U R U2 R'")];
    assert!(run("algs|zbll|--sheet|sune.txt", &files).2.contains("1 of 493 cases"));
    // A file's cases are found from its zones alone, which checks the tables of names.
    for (before, goal, count) in
        [("orientation(edges)", "all", 493), ("", "corners", 42), ("", "all", 3915)]
    {
        let file = format!(
            "name = 'mine'\nbefore = 'layer(Dw) {before}'\ngoal = '{goal}'\ncases.Sune = \"{}\"",
            files[0].1
        );
        let (_, table, messages) =
            run("algs|my.toml|--sheet|sune.txt", &[files[0], ("my.toml", &file)]);
        assert!(
            column(&table, 0) == ["Sune"] && messages.contains(&format!("1 of {count} cases")),
            "{messages}"
        );
    }
}

#[test]
fn cases_have_cubers_names_and_a_sheets_wrong_rows_are_told() {
    assert_eq!(case_of("pll", "x R' U R' D2 R U' R' D2 R2"), "Aa-perm");
    assert_eq!(case_of("cmll", "F R U R' U' F'"), "U back row");
    assert_eq!(case_of("zbll", "R U R' U R U2 R' U' R U2 R' U' R U' R'"), "T BBFF CsA");
    assert_eq!(case_of("f2l", "L' U' L"), "F2L 3");
    let sheet = format!("case,algorithm\nT,{T_PERM}\nY,{T_PERM}\nH,R U R'\nZ,M2 Q\n");
    let (status, table, messages) = run("algs|pll|--sheet|my.csv", &[("my.csv", &sheet)]);
    assert!(status != 0 && column(&table, 0) == ["T-perm"], "{messages}");
    for fault in ["line 3: ", "solves T-perm, not Y", "line 4: R U R' breaks", "line 5: "] {
        assert!(messages.contains(fault), "{messages}");
    }
}

#[test]
fn training_scrambles_have_their_case_and_hide_it() {
    for (set, case, n) in
        [("pll", "Gc-perm", 3), ("f2l", "F2L 1", 3), ("cmll", "H rows", 3), ("cll", "T rows", 2)]
    {
        let scrambles = out(&format!("scramble|--set|{set}|--case|{case}|--count|4|--seed|1"));
        assert_eq!(BTreeSet::from_iter(scrambles.lines()).len(), 4);
        for scramble in scrambles.lines().map(alg) {
            assert!(scramble.moves().len() >= if n == 2 { 10 } else { 17 });
            assert_eq!(case_of(set, &scramble.inverse().to_string()), case);
        }
    }
    for scramble in out("scramble|--event|333fm|--count|5").lines() {
        assert!(scramble.starts_with("R' U' F ") && scramble.ends_with(" R' U' F"));
        assert_eq!(
            alg(scramble).simplified(Metric::Htm).length(Metric::Htm),
            alg(scramble).moves().len()
        );
    }
    let blind = out("scramble|--event|333bf|--count|200|--seed|1|--as-state");
    assert_eq!(BTreeSet::from_iter(blind.lines().map(|own| (&own[4..5], &own[13..14]))).len(), 24);
    assert_eq!(json("scramble|--event|555bf")["size"], 5);
    assert_eq!(json("scramble|--event|pyram")["puzzle"], "pyraminx");
}

#[test]
fn a_solve_by_a_method_is_read_as_that_method() {
    for (name, first, cross) in [
        ("cfop", "cross", "red"),
        ("zz", "EOLine", "blue"),
        ("roux", "first block", "white"),
        ("beginner", "cross", "green"),
    ] {
        let solver = Solver::new()
            .method(name.parse::<cubewright::style::Method>().unwrap().cross(cross).unwrap());
        let solution = solver.solve(&SCRAMBLE.parse::<Cube>().unwrap()).unwrap();
        let moves =
            Vec::from_iter(solution.stages().iter().map(|own| own.alg().to_string())).join("\n");
        let found = json(&format!("analyse|{SCRAMBLE}|{moves}|--time|20ms"));
        let (stages, mut so_far) = (found["stages"].as_array().unwrap(), SCRAMBLE.to_owned());
        assert!(
            found["solved"] == true && found["method"] == name && stages[0]["name"] == first,
            "{found}"
        );
        for stage in stages {
            assert!(
                alg(text(&stage["shortest"])).length(Metric::Htm) as u64
                    <= stage["length"].as_u64().unwrap()
            );
            if stage == stages.last().unwrap() {
                assert!(after(&format!("{so_far} {}", text(&stage["shortest"]))).is_solved());
            }
            so_far = format!("{so_far} {}", text(&stage["moves"]));
        }
        assert!(after(&so_far).is_solved());
        if name == "cfop" {
            let cases =
                Vec::from_iter(solution.stages().iter().rev().take(2).map(|own| own.case()));
            assert_eq!(
                Vec::from_iter(stages.iter().rev().take(2).map(|own| own["case"].as_str())),
                cases
            );
        }
    }
}

#[test]
fn a_shorter_way_is_from_the_solvers_grip_and_a_slip_is_named() {
    let found = json("analyse|R U' R' y|F@90 U'@200 U'@300 U'@410 F'@500");
    assert_eq!(
        (text(&found["stages"][0]["shortest"]), &found["solved"]),
        ("F U F'", &Value::Bool(true))
    );
    let scramble = alg(T_PERM).inverse();
    for (made, meant, about) in [
        ("F R2", "F R", "R, at move 7 of the solution, should be R2"),
        ("F R2", "R2", "F is missing after move 5"),
        ("F R2", "F D R2", "D, at move 7 of the solution, should not be there"),
    ] {
        let found = json(&format!("analyse|{scramble}|{}", T_PERM.replace(made, meant)));
        assert!(
            found["solved"] == false && text(&found["slip"]["about"]).contains(about),
            "{found}"
        );
    }
}

#[test]
fn fewest_moves_come_in_steps_that_each_reach_their_goal() {
    let found = json(&format!("fmc|{SCRAMBLE} R U' F D L'|--time|200ms"));
    let (scramble, mut sides) = (format!("{SCRAMBLE} R U' F D L'"), [String::new(), String::new()]);
    assert!(after(&format!("{scramble} {}", text(&found["solution"]))).is_solved());
    for stage in found["stages"].as_array().unwrap() {
        sides[usize::from(stage["inverse"] == true)] += &format!(" {}", text(&stage["moves"]));
        let cube = format!("{} {scramble} {}", alg(&sides[1]).inverse(), sides[0]);
        let zone = text(&stage["name"]).replace("finish", "corners");
        assert_eq!(out(&format!("solve|{cube}|--target|{zone}|--any-orientation")), "", "{stage}");
    }
    assert_eq!(
        after(&format!("{} {}", sides[0], alg(&sides[1]).inverse())),
        after(text(&found["solution"]))
    );
    let options = out("fmc|U F|--stage|eo|--limit|4");
    assert!(
        options.starts_with("// done already (0)") && options.contains("F' // EO on FB (1)"),
        "{options}"
    );
    let begun = out(&format!("fmc|{SCRAMBLE}|--stage|eo|--limit|1"));
    let begun = begun.split(" //").next().unwrap();
    let options = out(&format!("fmc|{SCRAMBLE}|--stage|dr|--after|{begun}"));
    assert!(
        options.lines().count() == 20 && options.lines().all(|own| own.contains("// DR on")),
        "{options}"
    );
}

#[test]
fn an_insertion_is_no_longer_than_one_that_was_taken_out() {
    let cycles = ["R U R' D R U' R' D'", "R2 U F B' R2 B F' U R2", "R U2 R' U' R U2 L' U R' U' L"];
    for (index, taken) in
        [&cycles[..1], &cycles[1..2], &cycles[2..], &cycles[..2]].into_iter().enumerate()
    {
        let turns = Scrambler::seeded(Size::THREE, 26)
            .scramble(index as u64, &Solver::new())
            .unwrap()
            .to_string();
        let (mut words, skeleton) = (
            Vec::from_iter(turns.split(' ').take(16)),
            Vec::from_iter(turns.split(' ').take(16)).join(" "),
        );
        taken.iter().zip([11, 4]).for_each(|(cycle, at)| words.insert(at, cycle));
        let whole = alg(&words.join(" ")).simplified(Metric::Htm);
        let found = json(&format!("insert|{}|{skeleton}|--time|200ms", whole.inverse()));
        assert!(after(&format!("{} {}", whole.inverse(), text(&found["solution"]))).is_solved());
        assert!(found["length"].as_u64().unwrap() <= whole.length(Metric::Htm) as u64, "{found}");
        let last = found["insertions"].as_array().unwrap().last().unwrap();
        let mut words = Vec::from_iter(text(&last["skeleton"]).split(' '));
        words.insert(last["position"].as_u64().unwrap() as usize, text(&last["moves"]));
        assert_eq!(
            alg(&words.join(" ")).simplified(Metric::Htm).moves().len() as u64,
            found["length"]
        );
    }
    assert!(run(&format!("insert|{SCRAMBLE}|R"), &[]).2.contains("is it for this scramble?"));
}

#[test]
fn memo_gives_the_letters_and_moves_that_execute_them() {
    let letters = |found: &Value| {
        ["corners", "edges", "twists", "flips"].map(|key| text(&found[key]).to_owned())
    };
    // The T-perm swaps UFR with UBR, and UL with UR.
    let found = json(&format!("memo|{T_PERM}"));
    assert!(letters(&found) == ["B", "BDB", "", ""] && found["parity"] == true, "{found}");
    assert_eq!(letters(&json(&format!("memo|{T_PERM}|--buffers|UR,UBL")))[..2], ["BCB", "D"]);
    let flipped = out("cycle|(UF)+ (DR)+ (UFR)+ (UBL)-");
    assert_eq!(letters(&json(&format!("memo|{flipped}")))[2..], ["R", "O"]);
    let files = [(
        "mine.txt",
        "corners: abcd efgh ijkl mnop qrst uvwx\nedges: 1234 5678 ijkl mnop qrst uvwx",
    )];
    assert!(
        run(&format!("memo|{T_PERM}|--letters|mine.txt"), &files)
            .1
            .starts_with("// corners: b\n// edges: 24 2")
    );
    for scramble in out("scramble|--event|333bf|--count|4|--seed|2").lines() {
        let found = json(&format!("memo|{scramble}|--hold|z2"));
        assert_eq!(after(&format!("{scramble} {}", text(&found["solution"]))), after("z2"));
        assert!(after(&format!("{scramble}\n{}", out(&format!("memo|{scramble}")))).is_solved());
    }
}

#[test]
fn a_case_may_have_any_name_but_only_one() {
    let listed = |cases: &str| {
        let set = format!(
            "name = 'E'\nbefore = 'layer(Dw)'\ngoal = 'orientation(edges)'\n[cases]\n{cases}"
        );
        run("algs|set.toml|--sheet|own.txt", &[("set.toml", &set), ("own.txt", "F R U R' U' F'")])
    };
    // Those are the names that the cases would have had, in every order.
    for [line, corner] in [[1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2]] {
        let (status, rows, _) =
            listed(&format!("'E {line}' = \"F R U R' U' F'\"\n'E {corner}' = \"F U R U' R' F'\""));
        assert!(status == 0 && rows.contains(&format!("E {line}\tF R")), "{rows}");
    }
    assert!(listed("a = \"F R U R' U' F'\"\nb = \"U F R U R' U' F'\"").2.contains("same case"));
}

#[test]
fn a_file_beyond_a_limit_is_refused() {
    let (long, blanks) = ("n".repeat(65), |count: usize| format!("#{}", " ".repeat(count)));
    let trick =
        |by: &str, cost| format!("tricks = [{{ move = 'R', by = '{by}', costs = {cost} }}]");
    let set = |name: &str, rest: &str| {
        format!("name = '{name}'\nbefore = 'layer(Dw)'\ngoal = 'orientation(edges)'\n{rest}")
    };
    let robot = |name: &str, moves: &str| {
        format!("name = 'r'\n[[actions]]\naction = '{name}'\nmoves = '{moves}'\ncost = 1\n")
    };
    let parts = String::from_iter((0..65).map(|k| format!("p{k} = [0]\n")));
    let (hands, algs, solve) =
        ("alg|effort|R|--hands|f.toml", "algs|f.toml", "solve|R|--robot|f.toml");
    for (line, file, cause) in [
        (hands, blanks(1 << 16), "65536 bytes"),
        (hands, trick(&long, "1"), "64 characters"),
        (hands, trick("both", "inf"), "cost"),
        (algs, blanks(1 << 20), "1048576 bytes"),
        (algs, set(&long, ""), "64 characters"),
        ("solve|R|--method|f.toml", blanks(1 << 22), "4194304 bytes"),
        ("solve|R|--costs|f.toml", blanks(1 << 22), "4194304 bytes"),
        ("zone|table|f.toml", blanks(1 << 22), "4194304 bytes"),
        ("analyse|R|-i|f.toml", "R ".repeat(600_000), "1048576 bytes"),
        (algs, set("s", "cases = { a = '(R U)60' }"), "100 moves"),
        (solve, robot(&long, "R"), "64 characters"),
        (solve, robot("a", "(R)17"), "16"),
        (solve, robot("a", "R") + "[parts]\n" + &parts, "64 parts"),
    ] {
        let (status, _, message) = run(line, &[("f.toml", &file)]);
        assert!(status == 2 && message.contains(cause), "{cause}: {message}");
    }
}
