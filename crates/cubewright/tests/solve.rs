//! Solving, judged by replaying on the public simulator.

use std::time::Duration;

use cubewright::{
    Alg, Cache, Cancel, Cube, ErrorKind, Face, Metric, Puzzle, Reader, Scrambler, Size, Solution,
    Solver, State, Supercube, Target,
};

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn solver() -> Solver {
    Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR")))
}

/// It has too little memory for reduction, which has tests of its own.
fn quick() -> Solver {
    solver().memory(64 << 20).time(Duration::from_millis(10))
}

fn after(start: &State, solution: &Solution) -> State {
    let mut end = start.clone();
    end.apply(solution.alg()).unwrap();
    end
}

/// Moves that mix every orbit, the true centres too.
fn mixing(n: usize, seed: u64) -> Alg {
    let turns = Scrambler::seeded(size(n), seed).scramble(0, &solver()).unwrap();
    Alg::parse(&format!("{turns} x {}R U2 y", n.div_ceil(2)), size(n)).unwrap()
}

fn holdings(state: &State) -> Vec<State> {
    let rotations =
        ["", "x", "x2", "x'", "z", "z'"].map(|a| ["", "y", "y2", "y'"].map(|b| format!("{a} {b}")));
    let held = |rotation: &String| {
        let mut held = state.clone();
        held.apply(&Alg::parse(rotation, state.size()).unwrap()).unwrap();
        held
    };
    rotations.as_flattened().iter().map(held).collect()
}

#[test]
fn random_states_of_every_size_are_solved_in_every_metric() {
    for n in (1..=20).chain([33, 64, 128, 131, 200]) {
        for (index, &metric) in
            Metric::ALL.iter().enumerate().filter(|&(index, _)| n <= 7 || index == n % 5)
        {
            let start = Scrambler::seeded(size(n), 1).state(index as u64);
            let solution = quick().metric(metric).solve(&start.clone().into()).unwrap();
            assert!(after(&start, &solution).is_solved(), "size {n} in {metric}");
        }
    }
}

#[test]
fn sweeps_are_short_with_no_time_at_all_and_spare_a_cube_that_is_nearly_solved() {
    let hasty = quick().metric(Metric::Sstm).time(Duration::ZERO);
    for (n, a_sticker) in [(127, 1.2), (256, 0.9)] {
        let start = Scrambler::seeded(size(n), 3).state(0);
        let solution = hasty.solve(&start.clone().into()).unwrap();
        assert!(after(&start, &solution).is_solved());
        assert!((solution.length() as f64) < a_sticker * (6 * n * n) as f64, "size {n}");
    }
    let cycles = (2..40).map(|k| format!("[{k}R, U {}L' U']", 50 - k / 2));
    let start = State::from_scramble(&Alg::parse(&String::from_iter(cycles), size(120)).unwrap());
    let solution = hasty.solve(&start.clone().into()).unwrap();
    assert!(after(&start, &solution).is_solved() && solution.length() <= 38 * 12);
}

#[test]
fn the_default_is_twenty_moves_and_a_limit_is_kept() {
    for line in include_str!("fixtures/random3.txt").lines() {
        let state = line.parse::<Cube>().unwrap().state().clone();
        for (solver, most) in
            [(solver(), 20), (solver().max_length(20), 20), (solver().max_length(21), 21)]
        {
            let solution = solver.solve(&state.clone().into()).unwrap();
            assert!(solution.length() <= most && after(&state, &solution).is_solved());
        }
    }
}

#[test]
fn the_large_tier_solves_too() {
    let large = solver().memory(1 << 30).max_length(19);
    for index in 0..3 {
        let start = Scrambler::seeded(Size::THREE, 2).state(index);
        let solution = large.solve(&start.clone().into()).unwrap();
        assert!(solution.length() <= 19 && after(&start, &solution).is_solved());
    }
}

#[test]
fn proofs_agree_with_known_distances() {
    let rows = include_str!("fixtures/optimal3.tsv")
        .lines()
        .skip(1)
        .filter_map(|row| row.split_once('\t'));
    for (scramble, distance) in rows.map(|(s, d)| (s, d.parse().unwrap())).filter(|&(_, d)| d <= 12)
    {
        let cube: Cube = scramble.parse().unwrap();
        let solution = solver().time(Duration::from_secs(600)).solve(&cube).unwrap();
        assert_eq!((solution.length(), solution.is_optimal()), (distance, true));
        let error = solver().max_length(distance - 1).solve(&cube).unwrap_err();
        assert!(
            error.kind() == ErrorKind::NotFound && error.to_string().contains("there is no"),
            "{error}"
        );
    }
}

#[test]
fn a_shallow_state_gets_a_shortest_solution_however_it_is_held() {
    let moves = ["U", "R", "F", "D", "L", "B", "M", "E", "S", "x", "y"];
    for &metric in Metric::ALL {
        for seed in 0..150usize {
            let mut draws =
                std::iter::successors(Some(seed * 7919 + 1), |x| Some(x * 48271 % 2147483647))
                    .skip(2);
            let mut turn = || {
                format!("{}{}", moves[draws.next().unwrap() % 11], 1 + draws.next().unwrap() % 3)
            };
            let text: Vec<String> = (0..seed % 10).map(|_| turn()).collect();
            let scramble = Alg::parse(&text.join(" "), Size::THREE).unwrap();
            if scramble.length(metric) <= 8 {
                let state = State::from_scramble(&scramble);
                let solution = solver().metric(metric).solve(&state.into()).unwrap();
                assert!(
                    solution.is_optimal() && solution.length() <= scramble.length(metric),
                    "{metric} {scramble}"
                );
            }
        }
    }
}

#[test]
fn a_solved_cube_gets_no_moves_and_a_scramble_is_never_beaten_by_its_inverse() {
    for n in 1..=6 {
        for held in holdings(&State::solved(size(n))) {
            assert!(solver().solve(&held.into()).unwrap().alg().is_empty());
        }
    }
    for (n, text) in [(4, "Rw U2 2F'"), (9, "[3R, U 4L U'] x 2-5Fw"), (200, "77R U")] {
        for &metric in Metric::ALL {
            let scramble = Alg::parse(text, size(n)).unwrap();
            let solution = quick().metric(metric).solve(&scramble.clone().into()).unwrap();
            assert!(solution.length() <= scramble.length(metric));
        }
    }
}

#[test]
fn targets_and_masks_are_reached_on_every_engine() {
    for n in [1, 2, 3, 4, 5, 6, 7, 150] {
        let start: Cube = mixing(n, 1).into();
        let goal = Scrambler::seeded(size(n), 2).state(0);
        let letters = goal.to_string();
        let face = |keep: &dyn Fn(usize) -> bool| -> String {
            letters
                .chars()
                .enumerate()
                .map(|(index, letter)| if keep(index) { letter } else { '?' })
                .collect()
        };
        for mask in
            [letters.clone(), face(&|index| index / (n * n) == 2), face(&|index| index % 7 < 4)]
        {
            let target = Reader::new().target(&mask, &start).unwrap();
            let end = after(start.state(), &quick().solve_to(&start, &target).unwrap());
            let fits = |held: &State| {
                held.stickers().zip(mask.chars()).all(|(f, c)| c == '?' || f.letter() == c)
            };
            assert!(n == 1 || holdings(&end).iter().any(fits), "size {n}");
        }
    }
}

#[test]
fn a_mask_on_the_pocket_cube_gets_the_fewest_moves() {
    let start = Reader::new().size(Size::TWO).cube("R U R' U R U2 R' F").unwrap();
    let layer = Reader::new().target("??????RR??FFDDDD??LL??BB", &start).unwrap();
    let solution = solver().solve_to(&start, &layer).unwrap();
    assert_eq!((solution.to_string().as_str(), solution.is_optimal()), ("F'", true));
}

#[test]
fn an_unreachable_target_is_refused_with_its_orbit_and_reason() {
    let changed = |n: usize, changes: &[(usize, char)]| {
        let mut letters: Vec<char> = State::solved(size(n)).stickers().map(Face::letter).collect();
        changes.iter().for_each(|&(index, letter)| letters[index] = letter);
        let start: Cube = mixing(n, 3).into();
        let target = Reader::new().target(&String::from_iter(letters), &start).unwrap();
        let error = quick().solve_to(&start, &target).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Impossible);
        error.to_string()
    };
    for (n, changes, causes) in [
        (3, &[(8, 'F'), (9, 'U'), (20, 'R')][..], ["corners", "twisted"]),
        (3, &[(7, 'F'), (19, 'U')], ["midges", "flipped"]),
        (3, &[(10, 'F'), (19, 'R')], ["corners", "parity"]),
        (3, &[(8, 'D')], ["corners", "URF"]),
        (3, &[(4, 'D')], ["centres", "holding"]),
        (4, &[(13, 'F'), (33, 'U')], ["wings", "wanted"]),
        (6, &[(8, 'F')], ["obliques", "wanted"]),
        (200, &[(205, 'F')], ["obliques", "wanted"]),
    ] {
        let message = changed(n, changes);
        assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
    }
}

#[test]
fn supercubes_end_home_and_upright() {
    let twisted = Alg::parse("(U R L U2 R' L')2", Size::THREE).unwrap();
    for scramble in [1, 2, 3, 4, 5, 6, 7, 9, 151].map(|n| mixing(n, 4)).into_iter().chain([twisted])
    {
        // Repeated, so that undoing the scramble is no shortcut.
        let long = format!("({scramble})1001");
        let scramble = if scramble.size().get() < 100 {
            Alg::parse(&long, scramble.size()).unwrap()
        } else {
            scramble
        };
        let solution =
            quick().solve_to(&scramble.clone().into(), &Target::solved().supercube()).unwrap();
        let mut cube = Supercube::solved(scramble.size());
        cube.apply(&scramble).unwrap();
        cube.apply(solution.alg()).unwrap();
        assert!(cube.is_solved(), "size {}", scramble.size());
    }
    let state: Cube = State::solved(size(4)).into();
    assert_eq!(
        solver().solve_to(&state, &Target::solved().supercube()).unwrap_err().kind(),
        ErrorKind::Usage
    );
}

#[test]
fn puzzles_keep_their_holding_and_use_their_wildcards() {
    for n in [1, 2, 3, 4, 5, 6, 7, 130] {
        let (area, mut cube) = (n * n, Supercube::solved(size(n)));
        cube.apply(&mixing(n, 5)).unwrap();
        let plain = |index: usize| index / area;
        let striped = |index: usize| (index / area + index % area % 2) % 6;
        for (label, wildcards) in [
            (&plain as &dyn Fn(usize) -> usize, 0),
            (&plain, 8),
            (&striped, 0),
            (&|index| index, 3),
        ] {
            let start: Vec<usize> = cube.stickers().map(label).collect();
            let goal: Vec<usize> = (0..6 * area).map(label).collect();
            let puzzle = Puzzle::new(size(n), &start, &goal).unwrap().wildcards(wildcards);
            let solution = quick().metric(Metric::Ssqtm).solve_puzzle(&puzzle).unwrap();
            let mut end = cube.clone();
            end.apply(solution.alg()).unwrap();
            let wrong =
                end.stickers().map(label).zip(goal).filter(|(have, want)| have != want).count();
            assert!(wrong <= wildcards, "size {n}: {wrong} wrong");
            assert!(solution.alg().moves().all(|turn| turn.layers().count() == 1));
        }
    }
}

#[test]
fn a_cancelled_search_gives_its_best_so_far() {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let patient = solver().time(Duration::from_secs(3600)).cancel(cancel);
    patient.prepare(Size::THREE).unwrap();
    let start = Scrambler::seeded(Size::THREE, 6).state(0);
    let solution =
        patient.on_progress(move |_| switch.cancel()).solve(&start.clone().into()).unwrap();
    assert!(!solution.is_optimal() && after(&start, &solution).is_solved());
}

#[test]
fn too_little_memory_is_refused() {
    let error = solver().memory(1 << 20).solve(&"R".parse().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
