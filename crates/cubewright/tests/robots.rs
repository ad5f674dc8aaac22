//! Robots' actions, judged on the stickers and by rules that are written out here again.

use std::collections::HashMap;
use std::time::Duration;

use cubewright::style::{Action, Robot};
use cubewright::{Alg, Cache, Cube, ErrorKind, Reader, Scrambler, Size, Solution, Solver, State};

fn solver(robot: &Robot) -> Solver {
    let solver = Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR")));
    solver.robot(robot.clone()).time(Duration::from_millis(30))
}

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn random(n: usize, index: u64) -> Cube {
    Scrambler::seeded(size(n), 25).state(index).into()
}

fn is_solved_by(cube: &Cube, actions: &[Action]) -> bool {
    let mut end = cube.state().clone();
    actions.iter().for_each(|action| end.apply(action.alg()).unwrap());
    end.is_solved()
}

fn solved(robot: &Robot, cube: &Cube) -> Solution {
    let solution = solver(robot).solve(cube).unwrap();
    assert!(is_solved_by(cube, solution.actions()), "{robot:?}");
    solution
}

/// A robot's file, with an action for each of some moves, by these amounts.
fn file(moves: &str, amounts: &str) -> String {
    let action = |(k, moves)| {
        format!(
            "[[actions]]\naction = 'a{k}'\nmoves = \"{moves}\"\namounts = [{amounts}]\ncost = 1\n"
        )
    };
    moves.split(',').enumerate().map(action).collect()
}

#[test]
fn two_grippers_never_drop_the_cube_or_meet() {
    for n in [2, 3, 4] {
        let robot = "grippers".parse::<Robot>().unwrap().depth(n / 2).unwrap();
        let (mut wrists, mut are_open) = ([0; 2], [false; 2]);
        for action in solved(&robot, &random(n, 0)).actions() {
            let (verb, side) = action.name().split_once('-').unwrap();
            let own = usize::from(side == "right");
            match verb {
                "open" | "close" => are_open[own] = verb == "open",
                _ => {
                    assert_eq!(
                        [are_open[own], are_open[1 - own]],
                        [verb == "swing", verb == "rotate"]
                    );
                    wrists[own] += action.amount();
                    assert!(wrists[own].abs() <= 1 && wrists[1 - own] == 0);
                }
            }
            assert_ne!(are_open, [true; 2]);
        }
    }
}

#[test]
fn mindcuber_grips_half_of_any_cube_and_others_must_be_told() {
    let mindcuber = "mindcuber".parse().unwrap();
    for n in [2, 3, 4, 5] {
        let solution = solved(&mindcuber, &random(n, 1));
        assert_eq!(solution.cost(), Some(solution.actions().len() as f64));
        assert_eq!(solution.actions().iter().map(Action::layers).max(), Some(n / 2));
    }
    for n in 2..=10 {
        let scramble = Alg::parse("R U", size(n)).unwrap();
        let turns = (1..n).map(|layer| format!("{layer}R {layer}U2 {layer}B' "));
        let alg = scramble.then(&Alg::parse(&String::from_iter(turns), size(n)).unwrap()).unwrap();
        assert!(is_solved_by(&alg.inverse().into(), &mindcuber.actions(&alg).unwrap()), "{n}");
    }
    let error = solver(&"cubotino".parse().unwrap()).solve(&random(4, 0)).unwrap_err();
    assert!(error.to_string().contains("must grip 2 layers"), "{error}");
    assert_eq!(solver(&mindcuber).solve(&random(11, 0)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_proved_cost_is_that_of_a_plain_breadth_first_search() {
    let mindcuber = "mindcuber".parse().unwrap();
    for (n, most) in [(2, 12), (3, 9)] {
        // Each step undoes an action, so a cube's level is its least cost.
        let steps =
            ["x", "y", "y'", "y2", "D", "D'", "D2"].map(|own| Alg::parse(own, size(n)).unwrap());
        let mut level = vec![State::solved(size(n))];
        let mut costs = HashMap::from([(level[0].clone(), 0)]);
        for cost in 1..=most {
            for cube in std::mem::take(&mut level) {
                for step in &steps {
                    let mut next = cube.clone();
                    next.apply(step).unwrap();
                    costs.entry(next.standard()).or_insert_with_key(|new| {
                        level.push(new.clone());
                        cost
                    });
                }
            }
            for cube in level.iter().step_by(level.len() / 4 + 1) {
                let solution = solved(&mindcuber, &cube.clone().into());
                assert_eq!((solution.cost(), solution.is_optimal()), (Some(f64::from(cost)), true));
            }
        }
    }
    for name in ["mindcuber", "cubotino", "grippers"] {
        assert!(solved(&name.parse().unwrap(), &random(2, 2)).is_optimal(), "{name}");
    }
}

#[test]
fn a_robot_reaches_a_target() {
    for (n, moves) in [(2, "R U F2"), (3, "M2 E2 S2 R"), (4, "Rw U2 F")] {
        let (cube, reader) = (random(n, 3), Reader::new().size(size(n)));
        let target = reader.target(moves, &cube).unwrap();
        let solution = solver(&"mindcuber".parse().unwrap()).solve_to(&cube, &target).unwrap();
        let mut end = cube.state().clone();
        end.apply(solution.alg()).unwrap();
        assert!(Solver::new().solve_to(&end.into(), &target).unwrap().alg().is_empty(), "{n}");
    }
}

#[test]
fn odd_robots_that_can_solve_every_cube_do() {
    for (n, moves, amounts) in [
        (3, "D,x,y", "1"),
        (3, "R,L,F,B,D", "1, -1"),
        (3, "U,R,F,D,L2,B2", "1"),
        (3, "R L',R,y,x y", "1"),
        (3, "Rw,y,x", "1, -1"),
        (2, "D,x", "1"),
        (2, "R,U,F", "1"),
        (4, "R,2R,x,y", "1, -1"),
    ] {
        solved(&Robot::from_toml(&file(moves, amounts)).unwrap(), &random(n, 4));
    }
}

#[test]
fn a_robot_that_cannot_solve_every_cube_is_refused_with_the_reason() {
    let latch = "parts.lid = ['up', 'stuck']\n".to_owned()
        + &file("D,y", "1")
        + "[[actions]]\naction = 'tilt'\nmoves = 'x'\ncost = 1\nwhen.lid = 'up'\nthen.lid = 'stuck'";
    for (n, text, reason) in [
        (3, file("D,x", "1"), "it can turn only U D F B"),
        (3, file("D2,x,y", "1"), "it can turn only U2 D2 R2 L2 F2 B2"),
        (3, file("x,y", "1"), "it can turn no face"),
        (2, file("R,U", "1"), "it can turn only U R"),
        (3, latch, "cannot then come back"),
        (4, file("D,x,y", "1"), "cannot always turn Uw"),
    ] {
        let error = solver(&Robot::from_toml(&text).unwrap()).solve(&random(n, 0)).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Impossible && error.to_string().contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_wrong_file_is_told_its_fault() {
    let turn = file("D", "1");
    let with = |more: &str| format!("parts.lid = ['open', 'shut']\n{turn}{more}");
    let wheels = String::from_iter((0..7).map(|k| format!("parts.p{k} = [0, 1]\n")));
    let shift = |k| format!("{turn}shifts.p{k} = 1\n");
    for (text, fault) in [
        (String::new(), "missing field \"actions\""),
        ("half = 2".into(), "\"half\""),
        (format!("version = 2\n{turn}"), "version 2"),
        (format!("depth = 0\n{turn}"), "number of layers"),
        (format!("seconds = nan\n{turn}"), "how long a cost of 1 takes"),
        (file("R U", "1"), "two axes"),
        (file("Q", "1"), "\"a0\""),
        (file("D", "0"), "without 0"),
        (file("x", "1") + "deep = true", "turns a face"),
        (turn.replace("cost = 1", "cost = 0"), "cannot cost 0"),
        (turn.replace("cost = 1", "cost = [1, 2]"), "one for each"),
        (turn.replace("a0", "a 0"), "one word"),
        (with("when.lip = 'open'"), "\"lip\" is not one of"),
        (with("then.lid = 'closed'"), "no position \"closed\""),
        (with("[scan]\nface = 'U'\nsteps = ['look', 'a0']"), "turns a layer"),
        (with("[scan]\nface = 'U'\nsteps = ['look', 'tilt']"), "step 2"),
        (with("[scan]\nface = 'U'\nsteps = ['look']"), "each face once"),
        (wheels + &String::from_iter((0..7).map(shift)), "over 64 states"),
    ] {
        let error = Robot::from_toml(&text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
