use cubewright::orbits::{Facelet, Namer, Orbit, Permutation, Shape};
use cubewright::{Alg, ErrorKind, Metric, State};

use crate::{any_moves, cycler, cycles, dice, played, rows, sign, size, sse};

/// Checks an algorithm against a permutation, sticker by sticker, on the plain simulator.
fn assert_does(alg: &Alg, goal: &Permutation) {
    let cube = played(alg);
    for (end, start) in cube.stickers().enumerate() {
        assert_eq!(
            goal.destination(Facelet::new(alg.size(), start).unwrap()).index(),
            end,
            "{alg} for {goal}"
        );
    }
    for (centre, twist) in goal.twists(None) {
        assert_eq!(
            cube.centre_twist(centre.face()).map_or(0, usize::from),
            twist,
            "{alg} for {goal}"
        );
    }
}

#[test]
fn each_database_is_complete_and_short() {
    let seven = size(7);
    for (number, shape, cases, mean) in [
        (3, Shape::Cycle, 1008, 8.746),
        (2, Shape::Cycle, 4048, 8.625),
        (12, Shape::Cycle, 1760, 8.405),
        (7, Shape::Cycle, 4048, 8.530),
        (4, Shape::Cycle, 4048, 8.435),
        (10, Shape::Cycle, 4048, 8.387),
        (3, Shape::Twist, 56, 13.143),
        (12, Shape::Flip, 66, 13.545),
        (1, Shape::Swap, 276, 15.783),
        (3, Shape::Swap, 84, 21.0),
        (0, Shape::Twist, 2047, 18.0),
    ] {
        let catalogue =
            cycler().catalogue(seven, Orbit::numbered(seven, number).ok(), shape).unwrap();
        let total: usize = catalogue.entries().map(|entry| entry.alg.length(Metric::Stm)).sum();
        assert_eq!(catalogue.entries().len(), cases);
        assert!(total as f64 <= mean * cases as f64, "{shape} in {number}: {total}");
        for entry in catalogue.entries().step_by(7) {
            if shape == Shape::Swap {
                let unseen = |orbit: Option<Orbit>| {
                    orbit.is_none_or(|orbit| !matches!(orbit.kind().name(), "corner" | "wing"))
                };
                assert!(entry.side_effects().orbits().all(unseen));
                continue;
            }
            assert_does(&entry.alg, &entry.case);
        }
        for entry in catalogue.entries().filter(|_| shape == Shape::Cycle) {
            let brackets = sign(&entry.commutator().unwrap().to_string(), seven);
            assert_eq!(Permutation::of(&brackets), entry.case);
        }
    }
}

#[test]
fn special_databases_work_on_other_sizes() {
    for (n, orbit, shape) in [
        (2, "corners", Shape::Swap),
        (3, "corners", Shape::Swap),
        (6, "corners", Shape::Swap),
        (4, "wings", Shape::Swap),
        (3, "edges", Shape::Flip),
        (2, "corners", Shape::Twist),
    ] {
        let catalogue =
            cycler().catalogue(size(n), Namer::new(size(n)).orbit(orbit).unwrap(), shape).unwrap();
        // Every case shows on at most three pairs of pieces' stickers, and on no centre.
        let solved = State::solved(size(n));
        for entry in catalogue.entries() {
            let wrong = State::from_scramble(&entry.alg)
                .stickers()
                .zip(solved.stickers())
                .filter(|(a, b)| a != b)
                .count();
            assert!((2..=if n == 3 { 10 } else { 6 }).contains(&wrong), "{}", entry.alg);
        }
    }
}

#[test]
fn indices_find_the_cases_of_the_examples() {
    let (seven, mut checked) = (size(7), 0);
    let mut catalogues = std::collections::HashMap::new();
    for row in rows(include_str!("../fixtures/orbit-cycles.tsv")) {
        let words: Vec<&str> = row["note"].split([' ', ':', ';']).collect();
        let shape = match words[..] {
            ["database", "index", ..] => Shape::Cycle,
            ["twist", "index", ..] => Shape::Twist,
            ["parity", "index", ..] => Shape::Swap,
            _ => continue,
        };
        let orbit = Namer::new(seven).orbit(row["orbit"]).unwrap();
        let catalogue = catalogues
            .entry((orbit, shape))
            .or_insert_with(|| cycler().catalogue(seven, orbit, shape).unwrap());
        let entry = catalogue.at(words[2].parse().unwrap()).unwrap();
        assert_eq!(
            entry.case.cycles(orbit),
            Permutation::of(&sse(row["sse"], seven)).cycles(orbit),
            "{row:?}"
        );
        assert_eq!(catalogue.find(&entry.case).unwrap().index, entry.index);
        assert!(catalogue.at(0).is_err() && catalogue.at(1 << 20).is_err());
        checked += 1;
    }
    assert_eq!(checked, 40);
}

#[test]
fn the_long_cycles_are_short() {
    for (letters, most) in [
        ("A F K P U B G L Q V C H M R W D I", 55),
        ("A F K P U B G L Q V C H M R W D I N S X E J O", 48),
    ] {
        let goal = cycles(&format!("5:({letters})"), size(7));
        let alg = cycler().cycle(&goal).unwrap().alg().clone();
        assert_does(&alg, &goal);
        assert!(alg.length(Metric::Stm) <= most, "{alg}");
    }
}

#[test]
fn whatever_moves_can_do_is_found() {
    for seed in 0..24 {
        let goal = Permutation::of(&any_moves(size(2 + seed % 6), 1 + seed / 2, seed as u64));
        let metric = Metric::ALL[seed % 5];
        let solver = if goal.size().get() % 2 == 1 { cycler() } else { cycler().metric(metric) };
        assert_does(
            &solver.time(std::time::Duration::ZERO).cycle(&goal).unwrap().alg().clone(),
            &goal,
        );
    }
}

#[test]
fn an_impossible_request_is_mended_by_the_addition_that_it_names() {
    let mut below = dice(3);
    let mut refused = 0;
    for _ in 0..40 {
        let size = size(2 + below(6));
        let mut requests = vec![format!("{}:(A K)", 1 + below(size.stickers() / 24))];
        requests.extend((below(3) == 0).then(|| "corners:(UBL)+".to_owned()));
        let text = requests.join(" ");
        let Err(error) = cycler().cycle(&cycles(&text, size)) else { continue };
        assert_eq!(error.kind(), ErrorKind::Impossible);
        let mended = cycles(
            &format!("{text} {}", error.to_string().split_once("addition is ").unwrap().1),
            size,
        );
        assert_does(cycler().cycle(&mended).unwrap().alg(), &mended);
        refused += 1;
    }
    assert!(refused > 30);
    let reason = |text, n| cycler().cycle(&cycles(text, size(n))).unwrap_err().to_string();
    assert!(reason("5:(A B)", 7).contains("parity") && reason("(UF)+", 3).contains("flip"));
    assert!(reason("(UFR)+", 3).contains("twist") && reason("(U F)", 3).contains("rotation"));
}

#[test]
fn by_colour_the_centres_take_up_the_parity() {
    let goal = cycles("(UFR UBR) (UR UL)", size(3));
    assert!(cycler().cycle(&goal).is_err());
    let state = State::from_scramble(cycler().cycle_by_colour(&goal).unwrap().alg());
    assert_eq!(state, State::from_scramble(&sign("R U R' U' R' F R2 U' R' U' R U R' F'", size(3))));
    assert!(cycler().cycle_by_colour(&cycles("6:(A I)", size(7))).is_ok());
}

#[test]
fn by_colour_centres_that_change_face_make_the_pattern_and_solve_its_inverse() {
    let named = ["(A F)", "(A B E)", "(A E)(B I)", "(A E B F)"]
        .map(|text| cycles(&format!("4:{text}"), size(4)));
    let made = [("R 2U F' 2L2", 4), ("2R U 3F D", 7), ("M U 2R", 5)]
        .map(|(moves, n)| Permutation::of(&sign(moves, size(n))));
    for goal in named.iter().chain(&made) {
        let effect = Permutation::of(cycler().cycle_by_colour(goal).unwrap().alg());
        for index in 0..goal.size().stickers() {
            let sticker = Facelet::new(goal.size(), index).unwrap();
            let faces = |way: &Permutation| {
                [way, &way.inverse()].map(|way| way.destination(sticker).face())
            };
            assert_eq!(faces(&effect), faces(goal), "{goal}");
        }
    }
}

#[test]
fn an_even_permutation_splits_into_the_fewest_three_cycles() {
    for (text, count) in [
        ("5:(A B C D E F G)", 3),
        ("5:(A B)(C D E F)", 3),
        ("(UFR)+ (UBR)-", 2),
        ("(UF UR UB) 6:(A B C)", 2),
    ] {
        let goal = cycles(text, size(7));
        let parts = goal.three_cycles().unwrap();
        let joined = parts.iter().fold(sign("", size(7)), |all, part| {
            all.then(cycler().cycle(part).unwrap().alg()).unwrap()
        });
        assert_does(&joined, &goal);
        assert_eq!(parts.len(), count);
    }
    assert!(cycles("5:(A B)", size(7)).three_cycles().is_err());
}
