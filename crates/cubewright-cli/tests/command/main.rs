//! The real binary: its lines, its JSON and its exit statuses.

mod devices;
mod hand;
#[cfg(unix)]
mod interrupts;
mod learning;
mod puzzle;
mod search;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const TWISTED: &str = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cubewright"));
    command.args(arguments).env("CUBEWRIGHT_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    finish(child)
}

fn lines(arguments: &[&str]) -> Vec<String> {
    let (status, output, errors) = run(arguments, b"");
    assert_eq!(status, 0, "{errors}");
    output.lines().map(String::from).collect()
}

#[test]
fn one_cube_gives_one_line() {
    assert_eq!(lines(&["solve", "R U2 F' L D"]), ["D' L' F U2 R'"]);
    assert_eq!(lines(&["solve", "R", "U"]), ["U' R'"]);
    assert_eq!(lines(&["solve", "x y"]), [""]);
    assert_eq!(lines(&["solve", "--state", "UFUFRRRRFDFDDBDBLLLLUBUB"]), ["R'"]);
    assert_eq!(lines(&["solve", "--scramble", &"R".repeat(21)]), ["R'"]);
    assert_eq!(lines(&["solve", "R", "--target", "R U"]), ["U"]);
}

#[test]
fn a_message_names_options_as_flags_and_leaves_other_words_alone() {
    let errors = |arguments: &[&str], input: &[u8]| run(arguments, input).2;
    assert!(errors(&["solve", "R", "--cross", "red"], b"").contains("--cross needs --method"));
    assert!(errors(&["solve", "R", "--random"], b"").contains("CUBE cannot be used with --random"));
    assert!(errors(&["solve", "R", "--costs", "-"], b"size = 3").contains("field \"size\""));
    assert!(errors(&["alg", "expand", "R time"], b"").contains("`time` at column 3"));
}

#[test]
fn a_batch_keeps_its_order_and_ends_with_its_worst_status() {
    let input = format!("\u{feff}R\r\n\r\n// a comment\n{TWISTED}\nR U F D\nQ\n");
    let input = [input.as_bytes(), b"\xff\nU2"].concat();
    let (status, output, errors) = run(&["solve", "--max-length", "3"], &input);
    let starts = [
        "R'",
        "// error: the corner",
        "// error: there is no",
        "// error: `Q`",
        "// error: byte 1",
        "U2",
    ];
    assert_eq!((status, output.lines().count()), (2, starts.len()));
    assert!(output.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{output}");
    assert!(errors.contains("line 4: the corner at URF is twisted"), "{errors}");
    assert_eq!(run(&["solve", "--max-length", "3", "-"], b"R\nR U F D\n").0, 1);
}

#[test]
fn json_has_the_promised_fields() {
    let (_, output, _) =
        run(&["solve", "--json", "--metric", "qtm"], format!("R U2\n{TWISTED}\n").as_bytes());
    let [mut solved, failed]: [Value; 2] =
        [0, 1].map(|k| serde_json::from_str(output.lines().nth(k).unwrap()).unwrap());
    assert!(solved["seconds"].take().is_f64());
    let expected =
        r#"{"size":3,"solution":"U2 R'","length":3,"metric":"qtm","optimal":true,"seconds":null}"#;
    assert_eq!(solved, serde_json::from_str::<Value>(expected).unwrap());
    assert_eq!(failed["error"]["kind"], "impossible");
    assert!(failed["error"]["message"].as_str().unwrap().contains("twist"));
}

#[test]
fn scrambles_reach_the_states_of_their_seed_and_random_solves_undo_them() {
    for size in ["2", "3"] {
        let common = ["--size", size, "--seed", "9", "--count", "3"];
        let with = |arguments: &[&str]| lines(&[arguments, &common].concat());
        let (scrambles, states) = (with(&["scramble"]), with(&["scramble", "--as-state"]));
        for (k, solution) in with(&["solve", "--random"]).iter().enumerate() {
            assert_eq!(lines(&["apply", "-n", size, &scrambles[k]]), [states[k].clone()]);
            assert!(
                lines(&["apply", "--json", "--state", &states[k], solution])[0]
                    .contains("\"solved\":true")
            );
        }
    }
    assert_ne!(lines(&["scramble"]), lines(&["scramble"]));
}

#[test]
fn apply_keeps_face_letters_but_spells_a_lone_state_the_standard_way() {
    assert_eq!(lines(&["apply", "-n", "1", "x"]), ["FRDBLU"]);
    assert_eq!(lines(&["apply", "--state", "FRDBLU", "x"]), ["DRBULF"]);
    assert_eq!(lines(&["apply", "--state", "FRDBLU"]), ["URFDLB"]);
    assert_eq!(run(&["apply", "-n", "1"], b"x // one\nx\n").1, "DRBULF\n");
}

#[test]
fn bad_usage_has_status_2_and_names_its_cause() {
    for (arguments, cause) in [
        (&["solve", "--size", "4097", "--random"][..], "4096"),
        (&["solve", "R", "--time", "soon"], "--time"),
        (&["solve", "R", "--metric", "ftm"], "ssqtm"),
        (&["solve", "R", "--threads", "0"], "--threads"),
        (&["solve", "--input", "no-such-file"], "no-such-file"),
        (&["solve", "R", "-o", "no-such-folder/out"], "no-such-folder"),
        (&["solve", "-n", "4", TWISTED], "size 4"),
        (&["apply", "--state", TWISTED], "twist"),
        (&["tables", "remove", "no-such-table"], "no-such-table"),
    ] {
        let (status, _, errors) = run(arguments, b"");
        assert!(status == 2 && errors.contains(cause), "{arguments:?}: {errors}");
    }
}

#[test]
fn an_output_file_is_replaced_only_by_a_complete_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    assert!(lines(&["solve", "R", "-o", path.to_str().unwrap()]).is_empty());
    assert_eq!(run(&["solve", "--input", "no-such-file", "-o", path.to_str().unwrap()], b"").0, 2);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "R'\n");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn tables_are_built_verified_repaired_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        finish(command(arguments).env("CUBEWRIGHT_CACHE", folder.path()).spawn().unwrap())
    };
    assert!(run(&["tables", "build", "-n", "2"]).1.starts_with("2x2x2-htm.v1"));
    assert_eq!(run(&["tables", "verify"]).0, 0);
    let path = folder.path().join("2x2x2-htm.v1.table");
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..1000]).unwrap();
    let (status, output, _) = run(&["tables", "verify"]);
    assert!(status == 1 && output.contains("damaged"));
    let (_, output, errors) = run(&["solve", "-n", "2", "--state", "UFUFRRRRFDFDDBDBLLLLUBUB"]);
    assert!(output == "R'\n" && errors.contains("rebuilding"));
    assert_eq!(run(&["tables", "verify"]).0, 0);
    assert_eq!(run(&["tables", "remove"]).0, 0);
    assert_eq!(run(&["tables", "list"]).1, "");
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    let mut child = command(&["solve"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (cube, answer) in [("R", "R'"), ("U2", "U2")] {
        writeln!(child.stdin.as_ref().unwrap(), "{cube}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert_eq!(finish(child).0, 0);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child =
        command(&["scramble", "--as-state", "--count", "999999999999"]).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(finish(child), (0, String::new(), String::new()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_answer_so_far() {
    use nix::sys::signal::{Signal, kill};
    let mut child = command(&["solve", "--time", "1h", "--threads", "1"]).spawn().unwrap();
    let scramble = &lines(&["scramble", "--seed", "1"])[0];
    writeln!(child.stdin.as_ref().unwrap(), "R\n{scramble}").unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), "R'");
    std::thread::sleep(std::time::Duration::from_millis(100));
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    let solution = answers.next().unwrap().unwrap();
    assert!(lines(&["apply", "--json", scramble, &solution])[0].contains("\"solved\":true"));
    assert_eq!(finish(child).0, 130);
}

#[test]
fn santa_solves_its_puzzles_as_held_and_skips_the_rest() {
    let labels = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>().join(";");
    let (goal, start) = (labels("AAAABBBBCCCCDDDDEEEEFFFF"), labels("ABABBFBFCCCCADADEEEEFDFD"));
    let (held, short) = (labels("BBBBFFFFCCCCAAAAEEEEDDDD"), labels("AAAA"));
    let file = format!(
        "id,puzzle_type,solution_state,initial_state,num_wildcards\n\
         0,cube_2/2/2,{goal},{start},0\n1,torus_6/6,A;B,B;A,0\n2,cube_2/2/2,{goal},{short},0\n\
         3,cube_2/2/2,{goal},{held},0\n4,cube_2/2/2,{goal},{start},8\n\
         5,wreath_6/6,C;A;C;A;A;A;B;B;B;B,A;C;A;A;A;C;B;B;B;B,0\n6,wreath_6/6,A;B,B;A,0\n\
         7,globe_1/2,A;B;C;D;E;F;G;H,A;G;F;D;E;C;B;H,0\n"
    );
    let (status, output, errors) = run(&["santa", "-", "--time", "1s"], file.as_bytes());
    assert_eq!((status, output.as_str()), (2, "id,moves\n0,-r0\n3,-r0.-r1\n4,\n5,-l\n7,f1\n"));
    assert!(errors.contains("puzzle 6: a state has 2 beads"), "{errors}");
    assert!(
        errors.contains("skipped 1 of 8") && errors.contains("puzzle 2: a state has 4"),
        "{errors}"
    );
    assert_eq!(run(&["santa", "-"], b"id,moves\n0,f0\n").0, 2);
}

#[test]
fn kaggle_moves_are_read_and_written() {
    assert_eq!(lines(&["alg", "expand", "-n", "4", "--from", "kaggle", "f1.-r0.d3"]), ["2F R' U'"]);
    assert_eq!(
        lines(&["alg", "expand", "-n", "5", "--to", "kaggle", "Rw 2U' B2"]),
        ["r0.r1.d3.f4.f4"]
    );
    assert_eq!(run(&["alg", "expand", "--from", "kaggle", "f0.r3"], b"").0, 2);
}
