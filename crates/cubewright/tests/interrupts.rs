//! The rule for a cancel, on every engine: it gives the best answer so far.
//!
//! Each solve would go on for an hour. The listener cancels it, so no test depends on the clock.

use std::time::Duration;

use cubewright::style::{Method, TurnCosts};
use cubewright::{
    Cache, Cancel, Cube, ErrorKind, Metric, MoveSet, Progress, Reader, Result, Scrambler, Size,
    Solution, Solver, Target,
};

const HOUR: Duration = Duration::from_secs(3600);

fn solver() -> Solver {
    Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR"))).time(HOUR)
}

fn random(n: usize) -> Cube {
    Scrambler::seeded(Size::new(n).unwrap(), 1).state(0).into()
}

fn cancelled_by(solver: Solver, is_due: fn(Progress<'_>) -> bool) -> Solver {
    let cancel = Cancel::new();
    solver.cancel(cancel.clone()).on_progress(move |news| {
        if is_due(news) {
            cancel.cancel();
        }
    })
}

fn solves(cube: &Cube, solution: Result<Solution>) -> bool {
    cube.then(solution.unwrap().alg()).unwrap().state().is_solved()
}

#[test]
fn every_engine_keeps_the_first_answer_that_it_reports() {
    let five_faces = MoveSet::parse("R L F B D", Size::THREE).unwrap();
    let costs = TurnCosts::from_toml("half = 1.5").unwrap();
    let cases = [
        (3, solver()),
        (3, solver().costs(costs)),
        (3, solver().robot("mindcuber".parse().unwrap())),
        (4, solver().robot("mindcuber".parse().unwrap())),
        (3, solver().moves(five_faces)),
        (3, solver().method("roux".parse().unwrap())),
        (3, solver().optimal(true).memory(200 << 20)),
        (3, solver().optimal(true).memory(50 << 20)),
        (3, solver().optimal(true).metric(Metric::Stm)),
        (4, solver()),
        (12, solver()),
        (60, solver()),
    ];
    for (n, solver) in cases {
        let (cube, about) = (random(n), format!("{n}: {solver:?}"));
        let solver = cancelled_by(solver, |news| matches!(news, Progress::Best { .. }));
        assert!(solves(&cube, solver.solve(&cube)), "{about}");
    }
}

#[test]
fn a_mask_or_a_zone_has_an_answer_long_before_its_shortest() {
    let cube = random(3);
    let mask = ["?", "R", "F", "D", "L", "B"].map(|face| face.repeat(9)).concat();
    for (text, is_whole) in [(&mask[..], true), ("f2l", false)] {
        let target: Target = Reader::new().target(text, &cube).unwrap();
        let solver = cancelled_by(solver(), |news| matches!(news, Progress::Best { .. }));
        let end = cube.then(solver.solve_to(&cube, &target).unwrap().alg()).unwrap();
        assert!(end.state().is_solved() || !is_whole);
        assert_eq!(solver.solve_to(&end, &target).unwrap().length(), 0);
    }
}

#[test]
fn large_tables_are_begun_only_with_an_answer_in_hand() {
    let folder = tempfile::tempdir().unwrap();
    let fresh = || solver().cache(Cache::at(folder.path()));
    let is_any_table = |news: Progress<'_>| matches!(news, Progress::Table { .. });
    let scrambled: Cube = "R U F".parse().unwrap();
    assert!(solves(&scrambled, cancelled_by(fresh(), is_any_table).solve(&scrambled)));
    let unanswered = cancelled_by(fresh(), is_any_table).solve(&random(3));
    assert_eq!(unanswered.unwrap_err().kind(), ErrorKind::Interrupted);

    let is_large = |news: Progress<'_>| match news {
        Progress::Table { name, .. } => {
            name.contains("large") || name.as_bytes()[0] > b'3' && name.as_bytes()[1] == b'x'
        }
        _ => false,
    };
    let no_top = TurnCosts::from_toml("turns.U = false").unwrap();
    let roomy = || fresh().memory(1 << 30);
    for (n, solver) in [(3, roomy()), (3, roomy().costs(no_top)), (5, fresh()), (7, fresh())] {
        assert!(solves(&random(n), cancelled_by(solver, is_large).solve(&random(n))), "{n}");
    }
}

#[test]
fn the_time_holds_with_little_memory_and_in_a_hard_stage() {
    let (cube, brief) = (random(3), solver().time(Duration::from_millis(10)));
    let solution = brief.clone().optimal(true).memory(50 << 20).solve(&cube).unwrap();
    assert!(solution.lower_bound() < Some(solution.length()) && solves(&cube, Ok(solution)));

    let all_at_once = "name = 'bold'\n[[stage]]\nname = 'all'\ngoal = 'all'\nmoves = 'R L U D F B'";
    let error = brief.method(Method::from_toml(all_at_once).unwrap()).solve(&cube).unwrap_err();
    assert!(error.to_string().ends_with("its stage \"all\" within 10ms"), "{error}");
}

#[test]
fn deferred_tables_are_reported_and_left_unbuilt() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, (sender, deferred)) = (Cache::at(folder.path()), std::sync::mpsc::channel());
    let solver = Solver::new().cache(cache.clone()).defer_tables(true).on_progress(move |news| {
        if let Progress::Deferred { size, .. } = news {
            sender.send(size).unwrap();
        }
    });
    for size in [2, 3, 4, 5, 6] {
        let mut cube = Scrambler::seeded(Size::new(size).unwrap(), 1).state(0);
        cube.apply(solver.solve(&cube.clone().into()).unwrap().alg()).unwrap();
        assert!(cube.is_solved());
    }
    assert_eq!(Vec::from_iter(deferred.try_iter()), [Some(4), Some(5), Some(6)]);
    let is_large = |name: &str| ["4x", "5x", "6x"].iter().any(|size| name.starts_with(size));
    assert!(!cache.list().unwrap().iter().any(|table| is_large(table.name())));
}
