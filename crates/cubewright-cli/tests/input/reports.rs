//! Faults that users have reported in other programs. Each test is named after its report.

use crate::{run, solved};

fn expanded(options: &[&str], text: &str) -> String {
    run(&[&["alg", "expand", text], options].concat()).text()
}

#[test]
fn kociemba_56_a_solved_cube_gets_no_moves() {
    assert_eq!(solved("UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"), "");
    let state = run(&["apply", "R U F"]).text();
    assert_eq!(run(&["solve", &state, "--target", &state]).text(), "");
}

#[test]
fn kociemba_48_and_twophase_17_centres_name_the_faces() {
    assert_ne!(solved("UUUUUUUUURRRRLRRRRFFFFBFFFFDDDDDDDDDLLLLRLLLLBBBBFBBBB"), "");
    solved("DDBBLFBLUFURLFDBRBLULBDFLRLFUUDRFRDUFRDLBUULDDFRRUBRBF");
}

#[test]
fn kociemba_51_impossible_pieces_are_listed_and_marked() {
    run(&["solve", "URUDULRDRFUDURUFUDLFLFFFRBLDRULDBBRBBBBRLLDBFFFLDBLRDU"])
        .says("URF, UFL, ULB, UBR, DFR, DBL, BL and BR|          [U] R [U]\n|BR shows D-U");
}

#[test]
fn cubejs_118_a_twist_is_named() {
    run(&["solve", "UUUUUUUURFRRRRRRRRFFUFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"])
        .says("URF is twisted");
}

#[test]
fn cubejs_17_a_short_position_gets_its_shortest_solution() {
    assert_eq!(solved("UUUUUUUUUFFFRRRRRRLLLFFFFFFDDDDDDDDDBBBLLLLLLRRRBBBBBB"), "U");
}

#[test]
fn nxnxn_solver_3_a_solved_cube_may_be_held_any_way() {
    for up in ["", "x", "x2", "x'", "z", "z'"] {
        for front in ["", "y", "y2", "y'"] {
            assert_eq!(solved(&run(&["apply", "-n", "4", up, front]).text()), "");
        }
    }
}

#[test]
fn nxnxn_solver_98_the_metric_is_what_is_minimised() {
    let length = |metric, scramble| {
        let json =
            run(&["solve", "-n", "13", "--time", "5ms", "--json", "--metric", metric, scramble]);
        serde_json::from_str::<serde_json::Value>(&json.text()).unwrap()["length"].as_u64().unwrap()
    };
    assert_eq!([length("sstm", "12Rw"), length("sstm", "4Rw"), length("htm", "4Rw")], [1, 4, 1]);
}

#[test]
fn rubiksprogram_4_any_centres_of_the_right_counts_are_legal() {
    solved(&run(&["apply", "-n", "4", "2R2 2L2 F2 B2 2U2 R2"]).text());
    solved(&run(&["scramble", "-n", "9", "--seed", "4", "--as-state"]).text());
}

#[test]
fn alphacube_6_tactile_symbols_get_their_faults_in_words() {
    let state = "U cbddDcccc, R fbDccDnbd, F ddnbdcbnn, D bDDnbDfdd, L ffffffcfb, B DdbDnnnnD";
    run(&["solve", state]).says("the corner at|which no piece has|D-");
}

#[test]
fn cubing_js_426_turned_faces_are_suggested() {
    let dump = "U 556556556, R 446446443, F 411411455, D 333333111, L 122122522, B 233266266";
    run(&["solve", dump]).says("legal if face|is turned");
}

#[test]
fn cubing_js_373_small_letters_are_wide_with_a_notice() {
    let flip = "r2 B2 U2 l U2 r' U2 r U2 F2 r F2 l' B2 r2";
    let changed = |options: &[&str]| {
        let state = run(&[&["apply", "-n", "4", flip], options].concat()).text();
        state
            .chars()
            .zip("URFDLB".chars().flat_map(|face| [face; 16]))
            .filter(|(a, b)| a != b)
            .count()
    };
    assert_eq!([changed(&[]), changed(&["--from", "slice"])], [14, 4]);
    assert!(run(&["apply", "-n", "4", flip]).errors.contains("--from slice"));
}

#[test]
fn cubing_js_277_m_turns_both_inner_layers() {
    assert_eq!(expanded(&["-n", "4"], "M2"), expanded(&["-n", "4"], "2-3Lw2"));
}

#[test]
fn alg_cubing_net_152_typographic_primes_and_tabs() {
    assert_eq!(expanded(&[], "R’ U’\tF"), "R' U' F");
}

#[test]
fn cubing_js_300_the_slash_form() {
    assert_eq!(expanded(&[], "[U/R' D' R]"), "U R' D' R U2 R' D R U");
}

#[test]
fn alg_cubing_net_128_moves_on_the_inverse() {
    assert_eq!(expanded(&[], "F ^(R U)"), "F U' R'");
    assert_eq!(expanded(&["--from", "niss"], "F (R U)"), "F U' R'");
}

#[test]
fn visualcube_7_an_amount_after_the_prime() {
    assert_eq!(expanded(&[], "F'2"), "F2");
}

#[test]
fn twips_116_a_goal_is_a_mask_in_any_holding() {
    let centres: String = "URFDLB".chars().map(|c| format!("?????{c}{c}??{c}{c}?????")).collect();
    let reach =
        |scramble| run(&["solve", "-n", "4", "--time", "5ms", scramble, "--target", &centres]);
    assert_eq!(reach("x R U y").text(), "");
    assert_ne!(reach("x Rw").text(), "");
}

#[test]
fn nissy_5_any_moves_reach_any_goal() {
    let scramble = "R2 U F2 U' R2 U2 F2 U";
    let moves = run(&["solve", scramble, "--moves", "U R2 F2"]).text();
    assert!(moves.split(' ').all(|turn| ["U", "U'", "U2", "R2", "F2"].contains(&turn)), "{moves}");
    assert!(run(&["apply", "--json", scramble, &moves]).text().contains("\"solved\":true"));
}
