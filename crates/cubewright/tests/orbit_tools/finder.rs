use std::collections::{BTreeSet, HashMap};

use cubewright::finder::{Domain, Finder, Goal, Mask, Template};
use cubewright::orbits::{Namer, Naming, Orbit, Permutation, Shape};
use cubewright::{Cancel, Face, Metric, Size, Solver, State};

use crate::{cycles, rows, sign, size, sse};

#[test]
fn every_template_finds_what_the_fixture_counts() {
    let (seven, mut shorter) = (size(7), 0);
    for row in rows(include_str!("../fixtures/templates.tsv")) {
        let words: Vec<&str> = row["goal"].split([' ', ',']).collect();
        let number = words[words.iter().position(|&word| word == "in").unwrap() + 1];
        let orbit = Namer::new(seven).orbit(number).unwrap();
        let example = cycles(&format!("{number}:{}", row["example_effect"]), seven);
        let goal = match words[0] {
            "exactly" => Goal::exactly(&example),
            _ => {
                Goal::any(seven, orbit, words[2].trim_start_matches("3-").parse().unwrap()).unwrap()
            }
        };
        let domain =
            if row["domain"].starts_with("18") { Domain::Halves } else { Domain::Quarters };
        let found = Solver::new()
            .metric(Metric::Stm)
            .find(&Finder::new().domain(domain), &[row["template"].parse().unwrap()], &goal)
            .unwrap();

        let mut shortest = HashMap::new();
        for alg in &found.algs {
            shortest
                .entry(Permutation::of(alg).written_within(orbit, Naming::Letter))
                .or_insert(alg.length(Metric::Stm));
        }
        let counts =
            [found.tried, found.matches, shortest.len() as u64].map(|count| count.to_string());
        assert_eq!(counts, ["tried", "matches", "cases"].map(|column| row[column]), "{row:?}");
        // The fixture merges only adjacent turns, and the finder also those that commute into each other.
        let lengths: BTreeSet<usize> = shortest.into_values().collect();
        let listed: BTreeSet<usize> =
            row["lengths"].split(' ').map(|length| length.parse().unwrap()).collect();
        assert!(lengths.first() <= listed.first() && lengths.last() <= listed.last(), "{row:?}");
        shorter += usize::from(lengths != listed);
        let effect = Permutation::of(&sse(row["example"], seven));
        assert!(
            goal.is_met_by(&effect) && effect.cycles(orbit) == example.cycles(orbit),
            "{row:?}"
        );
    }
    assert_eq!(shorter, 7);
}

#[test]
fn masks_loosen_a_goal() {
    let template = ["(X Y) [(Z P Z'), MQ] (X Y)'".parse().unwrap()];
    let goal = Goal::exactly(&cycles("6:(D A B)", size(7)));
    let matches =
        |goal: Goal| Solver::new().find(&Finder::new(), &template, &goal).unwrap().matches;
    assert_eq!((matches(goal.clone()), matches(goal.ignoring(Mask::Centres))), (4, 6));

    let nothing = Goal::exactly(&Permutation::identity(Size::THREE));
    let found = Solver::new()
        .find(
            &Finder::new(),
            &["[X: [Y, Z]]".parse().unwrap()],
            &nothing.clone().ignoring(Mask::Layer(Face::U)),
        )
        .unwrap();
    assert!(found.algs.contains(&sign("F R U R' U' F'", Size::THREE)));
    let keeps = |mask, moves| {
        nothing.clone().ignoring(mask).is_met_by(&Permutation::of(&sign(moves, Size::THREE)))
    };
    assert!(keeps(Mask::AllBut(Face::F), "B") && !keeps(Mask::AllBut(Face::F), "R"));
    assert!(keeps(Mask::AllButCentres(Face::F), "R") && !keeps(Mask::AllButCentres(Face::F), "M"));
}

#[test]
fn a_goal_of_colours_finds_the_six_spot() {
    let spots = State::from_scramble(&sign("[S, M']", Size::THREE));
    let goal = Goal::showing(&spots.to_string()).unwrap();
    let found =
        Solver::new().find(&Finder::new(), &["MX MY MZ MP".parse().unwrap()], &goal).unwrap();
    assert!(
        !found.algs.is_empty() && found.algs.iter().all(|alg| State::from_scramble(alg) == spots)
    );
}

#[test]
fn templates_come_from_algorithms_and_vary() {
    let alg = sse("F R' NF' R F' R' N3F R NF N3F'", size(7));
    let goal = Goal::exactly(&Permutation::of(&alg));
    let found = Solver::new()
        .find(&Finder::new().slices([2, 3]), &[Template::of(&alg).unwrap()], &goal)
        .unwrap();
    assert!(found.algs.contains(&alg));

    let template: Template = "X [Y, MZ2] X'".parse().unwrap();
    assert_eq!(template.inverse().to_string(), "X MZ2 Y MZ2 Y' X'");
    assert_eq!(template.shifts().nth(1).unwrap().to_string(), "Y MZ2 Y' MZ2 X' X");
    let goal = Goal::exactly(&cycles("6:(D A B)", size(7)));
    let extended = Solver::new()
        .find(&Finder::new().domain(Domain::Extended), &["X Y".parse().unwrap()], &goal)
        .unwrap();
    assert_eq!(extended.tried, 55 * 55);
    assert!(["", "X R", "X3", "[X, Y"].iter().all(|text| text.parse::<Template>().is_err()));
}

#[test]
fn each_special_set_finds_its_shape() {
    let five = size(5);
    for (set, orbit, shape) in [
        ("niklas0", 3, Shape::Cycle),
        ("twists", 2, Shape::Twist),
        ("flips", 6, Shape::Flip),
        ("parity", 4, Shape::Swap),
        ("double-swaps", 3, Shape::DoubleSwap),
        ("double-flips", 6, Shape::DoubleFlip),
    ] {
        let goal = Goal::any(five, Orbit::numbered(five, orbit).ok(), shape).unwrap();
        assert!(
            !Solver::new()
                .find(&Finder::new(), &Template::set(set).unwrap(), &goal)
                .unwrap()
                .algs
                .is_empty(),
            "{set}"
        );
    }
    assert!(Template::set_names().all(|name| Template::set(name).is_ok()));
}

#[test]
fn a_cancelled_sweep_says_that_it_is_incomplete() {
    let cancel = Cancel::new();
    cancel.cancel();
    let goal = Goal::exactly(&Permutation::identity(Size::THREE));
    assert!(
        !Solver::new()
            .cancel(cancel)
            .find(&Finder::new(), &["X Y Z P Q V A G H K".parse().unwrap()], &goal)
            .unwrap()
            .is_complete
    );
}
