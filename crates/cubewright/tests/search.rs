//! The general search, against twsearch's counts and against trying every sequence.

use std::ops::ControlFlow;
use std::time::Duration;

use cubewright::zone::Zone;
use cubewright::{
    Alg, Cache, Cube, ErrorKind, Metric, Move, MoveSet, Reader, Result, Scrambler, Size, Solver,
    State, Target,
};

fn solver() -> Solver {
    Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR")))
}

fn with(moves: &str, size: Size) -> Solver {
    solver().moves(MoveSet::parse(moves, size).unwrap())
}

fn step(name: &str) -> Target {
    Zone::parse(name, Size::THREE).unwrap().into()
}

fn list(solver: &Solver, cube: &Cube, target: &Target, length: Option<usize>) -> Result<Vec<Alg>> {
    let mut found = Vec::new();
    let visit = |solution: cubewright::Solution| {
        found.push(solution.alg().clone());
        ControlFlow::Continue(())
    };
    match length {
        Some(length) => solver.search_within(cube, target, length, visit)?,
        None => solver.search(cube, target, visit)?,
    }
    Ok(found)
}

fn after(cube: &Cube, moves: &Alg) -> State {
    let mut end = cube.state().clone();
    end.apply(moves).unwrap();
    end
}

/// Thirty moves of a set, the same for each seed.
fn mixing(set: &MoveSet, seed: usize) -> Cube {
    let moves: Vec<Move> = set.moves().collect();
    let numbers =
        std::iter::successors(Some(seed + 1), |n| Some((n * 48_271 + 11) % 2_147_483_647));
    let scramble =
        Alg::new(set.size(), numbers.skip(3).take(90).map(|n| moves[n / 7 % moves.len()]));
    State::from_scramble(&scramble.unwrap()).into()
}

#[test]
fn it_finds_what_twsearch_finds() {
    let cube = "R2 U R U R' U' R' U' R' U R'".parse().unwrap();
    for (moves, counts) in
        [("R U", &[1, 0, 4, 1, 14, 6, 74, 51, 310, 380, 1875][..]), ("R U F", &[4, 2, 17, 13, 69])]
    {
        let found =
            list(&with(moves, Size::THREE), &cube, &Target::solved(), Some(10 + counts.len()))
                .unwrap();
        let lengths = counts.iter().zip(11..).flat_map(|(&count, length)| vec![length; count]);
        assert!(found.iter().map(|alg| alg.length(Metric::Htm)).eq(lengths), "{moves}");
        assert!(found.iter().all(|alg| after(&cube, alg).is_solved()));
    }
}

/// The sequences of just this length, with commuting turns in one order, that pass a test.
fn every(
    set: &MoveSet,
    metric: Metric,
    left: usize,
    path: &mut Vec<Move>,
    visit: &mut dyn FnMut(Alg),
) {
    if left == 0 {
        return visit(Alg::new(set.size(), path.iter().copied()).unwrap());
    }
    for turn in set.moves() {
        let block = |turn: &Move| (*turn.layers().start(), *turn.layers().end());
        let is_in_order =
            path.last().is_none_or(|last| last.axis() != turn.axis() || block(last) < block(&turn));
        if let Some(left) = left.checked_sub(metric.cost(set.size(), turn)).filter(|_| is_in_order)
        {
            path.push(turn);
            every(set, metric, left, path, visit);
            path.pop();
        }
    }
}

#[test]
fn the_shortest_are_those_that_trying_everything_gives() {
    let face = |n: usize| {
        format!("{}{}{}", "?".repeat(2 * n * n), "F".repeat(n * n), "?".repeat(3 * n * n))
    };
    for (n, moves, metric, scramble, target) in [
        (3, "M U", Metric::Stm, "M2 U M U2 M' U M2", String::new()),
        (3, "M U", Metric::Qtm, "M' U M U2", String::new()),
        (3, "Rw U", Metric::Htm, "Rw U Rw' U2 Rw U'", String::new()),
        (3, "R L U", Metric::Htm, "R2 L2 U2 R2 L", String::new()),
        (3, "R U F D L B", Metric::Htm, "R U F' D2", face(3)),
        (2, "R U F L", Metric::Qtm, "R U2 F' R", String::new()),
        (4, "Rw R U", Metric::Htm, "Rw U R2 U' Rw'", String::new()),
        (5, "2R 3R U", Metric::Sstm, "2R U 3R' U2 2R", face(5)),
    ] {
        let size = Size::new(n).unwrap();
        let (reader, set) = (Reader::new().size(size), MoveSet::parse(moves, size).unwrap());
        let cube = reader.scramble(scramble).unwrap();
        let is_met = |end: State| match target.is_empty() {
            true => end.is_solved(),
            false => {
                end.to_string().as_bytes().chunks(n * n).any(|face| face.iter().all(|&c| c == b'F'))
            }
        };
        let mut expected = Vec::new();
        for length in 0.. {
            every(&set, metric, length, &mut Vec::new(), &mut |alg| {
                expected.extend(is_met(after(&cube, &alg)).then(|| alg.to_string()));
            });
            if !expected.is_empty() {
                break;
            }
        }
        let target = reader.target(&target, &cube).unwrap();
        let found = list(&with(moves, size).metric(metric), &cube, &target, None).unwrap();
        let mut found: Vec<String> = found.iter().map(Alg::to_string).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{moves}: {scramble}");
    }
}

#[test]
fn steps_are_as_short_as_their_tables_say() {
    let scrambler = Scrambler::seeded(Size::THREE, 7);
    for name in ["cross", "eo", "block", "first-block", "eo-line"] {
        let table = solver().zone_table(&Zone::parse(name, Size::THREE).unwrap()).unwrap();
        for cube in (0..5).map(|index| Cube::from(scrambler.state(index).standard())) {
            let distance = table.distance(cube.state()).unwrap();
            for alg in list(&solver(), &cube, &step(name), None).unwrap() {
                assert_eq!(Some(alg.length(Metric::Htm)), distance, "{name}");
                assert_eq!(table.distance(&after(&cube, &alg)).unwrap(), Some(0));
            }
        }
    }
}

#[test]
fn a_step_in_any_orientation_is_the_best_of_all_sides() {
    let cross = solver().zone_table(&Zone::parse("cross", Size::THREE).unwrap()).unwrap();
    for cube in (0..10).map(|index| Cube::from(Scrambler::seeded(Size::THREE, 8).state(index))) {
        let held = |turn| after(&cube, &Alg::parse(turn, Size::THREE).unwrap());
        let best =
            ["", "x", "x2", "x'", "z", "z'"].map(|turn| cross.distance(&held(turn)).unwrap());
        let solution = solver().solve_to(&cube, &step("cross").in_any_orientation()).unwrap();
        assert_eq!(
            (Some(solution.length()), solution.is_optimal()),
            (*best.iter().min().unwrap(), true)
        );
    }
}

#[test]
fn each_step_leaves_what_its_name_promises() {
    let cube: Cube = "R U2 F' L D B2 R' U F".parse().unwrap();
    let is_within =
        |state: State, moves| match with(moves, Size::THREE).max_length(0).solve(&state.into()) {
            Err(error) => error.kind() != ErrorKind::Impossible,
            Ok(_) => true,
        };
    for (name, moves) in
        [("eo", "U D R L"), ("dr", "U D R2 L2 F2 B2"), ("htr", "U2 D2 R2 L2 F2 B2")]
    {
        assert!(!is_within(cube.state().clone(), moves));
        for alg in list(&solver(), &cube, &step(name), None).unwrap() {
            assert!(is_within(after(&cube, &alg), moves), "{name}: {alg}");
        }
    }
    let sune: Cube = "R U R' U R U2 R' U".parse().unwrap();
    assert!(list(&solver(), &sune, &step("f2l"), None).unwrap()[0].is_empty());
    for alg in list(&solver(), &sune, &step("oll"), None).unwrap() {
        assert!(
            after(&sune, &alg).to_string().starts_with("UUUUUUUUU") && alg.length(Metric::Htm) == 7
        );
    }
}

#[test]
fn a_cube_outside_the_moves_is_refused() {
    // The last two leave every piece where the moves could bring it home, one at a time.
    for (moves, scramble) in [
        ("R U", "F"),
        ("U R2 F2", "R"),
        ("R U", "R U' L' U R' U' L U"),
        ("U2 D2 R2 L2 F2 B2", "(R U' R' U)3 D2 (U' R U R')3 D2 U R2 U'"),
    ] {
        let error = with(moves, Size::THREE).solve(&scramble.parse().unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Impossible, "{moves}: {error}");
    }
}

#[test]
fn any_subgroup_that_holds_a_cube_solves_it() {
    let sets = [
        "R U",
        "M U",
        "Rw U",
        "U R2 F2",
        "R U F",
        "R U D",
        "R L U",
        "U D R2 L2 F2 B2",
        "Rw U F",
        "U R F L B",
    ];
    for (moves, seed) in sets.into_iter().zip(0..) {
        let set = MoveSet::parse(moves, Size::THREE).unwrap();
        let cube = mixing(&set, seed);
        let solution =
            with(moves, Size::THREE).time(Duration::from_millis(50)).solve(&cube).unwrap();
        assert!(after(&cube, solution.alg()).is_solved(), "{moves}");
        assert!(
            solution.alg().moves().all(|turn| set.moves().any(|other| other == turn)),
            "{moves}"
        );
        assert!(solution.alg().moves().len() <= 40, "{moves}: {solution}");
    }
}
