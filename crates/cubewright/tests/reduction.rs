//! The competition cubes, and big cubes that are nearly solved, judged on the public simulator.

use std::time::Duration;

use cubewright::{
    Alg, Cache, Cancel, ErrorKind, Metric, Progress, Puzzle, Scrambler, Size, Solution, Solver,
    State, Supercube, Target,
};

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn solver() -> Solver {
    Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR"))).metric(Metric::Htm)
}

fn random(n: usize, index: u64) -> State {
    Scrambler::seeded(size(n), 9).state(index)
}

fn alg(n: usize, text: &str) -> Alg {
    Alg::parse(text, size(n)).unwrap()
}

fn after(start: &State, alg: &Alg) -> State {
    let mut end = start.clone();
    end.apply(alg).unwrap();
    end
}

fn solve(solver: &Solver, start: &State) -> Solution {
    let solution = solver.solve(&start.clone().into()).unwrap();
    assert!(after(start, solution.alg()).is_solved(), "{start}");
    solution
}

fn is_alike(a: &State, b: &State) -> bool {
    let tilts = ["", "x", "x2", "x'", "z", "z'"].into_iter();
    let mut rotations =
        tilts.flat_map(|tilt| (0..4).map(move |k| format!("{tilt} {}", "y ".repeat(k))));
    rotations.any(|rotation| after(a, &alg(a.size().get(), &rotation)) == *b)
}

#[test]
fn sizes_4_and_5_are_short_by_default_and_repeat_themselves() {
    let solver = solver().threads(1);
    for (n, count, mean) in [(4, 12, 44.5), (5, 3, 71.0)] {
        let solutions: Vec<Solution> =
            (0..count).map(|index| solve(&solver, &random(n, index))).collect();
        let total: usize = solutions.iter().map(Solution::length).sum();
        assert!(total as f64 <= mean * count as f64, "size {n}: {total}");
        assert_eq!(solve(&solver, &random(n, 0)).alg(), solutions[0].alg());
    }
}

#[test]
fn cubes_that_are_partly_reduced_are_no_harder() {
    let edges = "(Uw R U R' Uw' F D2 L' Rw' U R' U' Rw B)3";
    let flipped_edge = "Rw U2 x Rw U2 Rw U2 Rw' U2 Lw U2 Rw' U2 Rw U2 Rw' U2 Rw' R U F' D L2 B";
    for (n, most) in [(4, 45), (5, 71)] {
        for (text, most) in [(edges, most), (flipped_edge, most), ("(R U2 D' B D' F L)7", 20)] {
            let start = State::from_scramble(&alg(n, text));
            assert!(solve(&solver(), &start).length() <= most, "size {n}: {text}");
        }
    }
}

#[test]
fn sizes_6_to_10_are_reduced_by_default() {
    for (n, most) in [(6, 125), (7, 180), (8, 270), (9, 345), (10, 470)] {
        assert!(solve(&solver(), &random(n, 0)).length() <= most, "size {n}");
    }
}

#[test]
fn size_4_is_reduced_in_every_metric() {
    for (metric, most) in
        [(Metric::Qtm, 61), (Metric::Stm, 46), (Metric::Sstm, 48), (Metric::Ssqtm, 59)]
    {
        assert!(solve(&solver().metric(metric), &random(4, 1)).length() <= most, "{metric}");
    }
}

#[test]
fn targets_are_reached_whichever_end_has_mixed_centres() {
    for (n, plain, mixed) in [(4, 48, 60), (5, 78, 100), (6, 135, 185), (7, 190, 260)] {
        let faces = State::from_scramble(&alg(n, "R U F' D2 L B x"));
        for (start, goal, most) in [
            (faces.clone(), random(n, 2), plain),
            (random(n, 4), faces, plain),
            (random(n, 5), random(n, 6), mixed),
        ] {
            let quick = solver().max_length(most).time(Duration::from_secs(300));
            let solution = quick.solve_to(&start.clone().into(), &Target::from(&goal)).unwrap();
            assert!(is_alike(&after(&start, solution.alg()), &goal), "size {n}");
        }
    }
}

#[test]
fn a_fixed_holding_is_reached_by_reduction_without_rotations() {
    for (n, metric, most) in
        [(4, Metric::Ssqtm, 64), (4, Metric::Htm, 47), (5, Metric::Htm, 80), (6, Metric::Htm, 135)]
    {
        let turned = |state: &State, text| after(state, &alg(n, text));
        let solved = State::solved(size(n));
        for (start, goal, most) in [
            (turned(&random(n, 0), "x"), solved.clone(), most),
            (solved, turned(&random(n, 1), "y z2"), most),
            (random(n, 2), turned(&random(n, 3), "z' y"), most * 3 / 2),
        ] {
            let [have, want] = [&start, &goal].map(|own| Vec::from_iter(own.stickers()));
            let puzzle = Puzzle::new(size(n), &have, &want).unwrap();
            let quick = solver().metric(metric).max_length(most).time(Duration::from_secs(300));
            let solution = quick.solve_puzzle(&puzzle).unwrap();
            assert_eq!(after(&start, solution.alg()), goal, "size {n} {metric}");
            assert!(solution.alg().moves().all(|turn| turn.layers().count() < n));
        }
    }
}

#[test]
fn a_supercube_of_size_4_is_reduced() {
    for text in ["(Rw U Fw2 D' Lw B Uw' R2 F)7 x", "(Uw R' Bw L2 Dw' F Rw2 U)11 R"] {
        let (scramble, mut cube) = (alg(4, text), Supercube::solved(size(4)));
        let solution = solver().solve_to(&scramble.clone().into(), &Target::solved().supercube());
        let solution = solution.unwrap();
        cube.apply(&scramble.then(solution.alg()).unwrap()).unwrap();
        assert!(cube.is_solved() && solution.length() <= 61, "{solution}");
    }
}

#[test]
fn a_few_moves_are_found_and_proved_however_the_cube_is_held() {
    let scrambles = ["Rw y", "x U Fw' z", "R Uw2 y' F x2", "z Lw' U2 Bw x Rw", "Rw U Rw' U' y"];
    for n in 4..=7 {
        for text in scrambles {
            let scramble = alg(n, &text.replace("Bw", &format!("{}Bw", n / 2)));
            let solution = solve(&solver(), &State::from_scramble(&scramble));
            assert_eq!(
                (solution.length(), solution.is_optimal()),
                (scramble.length(Metric::Htm), true)
            );
        }
        // A commutator of slices moves only a few centres.
        let start = State::from_scramble(&alg(n, "x 2R 2U 2R' 2U' z"));
        for metric in [Metric::Stm, Metric::Sstm, Metric::Ssqtm] {
            let solution = solve(&solver().metric(metric), &start);
            assert_eq!((solution.length(), solution.is_optimal()), (4, true), "{n} {metric}");
        }
    }
}

#[test]
fn short_scrambles_of_any_size_are_undone_from_the_state_alone() {
    for (n, text) in [
        (5, "y Rw U2 Fw' L Dw B2"),
        (7, "3Rw U Fw2 3Dw' L x Bw 3Uw2 R'"),
        (8, "4Rw z U' 3Fw"),
        (21, "7R 3-5Uw' x F2 10Bw 9D"),
        (300, "y 150Rw 17U 99Fw2 L'"),
    ] {
        let scramble = alg(n, text);
        for metric in [Metric::Htm, Metric::Stm] {
            let solution = solve(&solver().metric(metric), &State::from_scramble(&scramble));
            assert!(solution.length() <= scramble.length(metric), "{text}: {solution}");
        }
    }
}

#[test]
fn a_limit_under_five_moves_is_refused_with_proof() {
    let error = solver().max_length(4).solve(&random(7, 0).into()).unwrap_err();
    assert!(error.to_string().contains("there is no solution"), "{error}");
}

#[test]
fn a_cancelled_reduction_gives_its_best() {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let solver = solver().time(Duration::MAX).cancel(cancel).on_progress(move |news| {
        if matches!(news, Progress::Best { .. }) {
            switch.cancel();
        }
    });
    solve(&solver, &random(4, 0));
    assert_eq!(solver.solve(&random(4, 1).into()).unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn scrambles_of_size_4_reach_their_random_states() {
    let cubes = Scrambler::seeded(size(4), 3);
    for index in 0..3 {
        let scramble = cubes.scramble(index, &solver()).unwrap();
        assert_eq!(State::from_scramble(&scramble).standard(), cubes.state(index));
    }
}
