use cubewright::orbits::Facelet;
use cubewright::paint::Pattern;
use cubewright::{Alg, ErrorKind, Metric, State, Symmetry};

use crate::{size, solver};

/// Whether two cubes are the same, held in some way.
fn is_alike(a: &State, b: &State) -> bool {
    let colours: Vec<_> = b.stickers().collect();
    Symmetry::rotations().any(|rotation| {
        let there = |index| Facelet::new(a.size(), index).unwrap().transformed(rotation).index();
        a.stickers().enumerate().all(|(index, colour)| colours[there(index)] == colour)
    })
}

#[test]
fn every_pattern_is_a_legal_cube_on_all_its_sizes() {
    assert!(Pattern::all().len() >= 15);
    for (pattern, n) in Pattern::all().flat_map(|pattern| (1..=28).map(move |n| (pattern, size(n))))
    {
        match pattern.state(n) {
            Ok(state) => assert!(pattern.fits(n) && !state.is_solved(), "{pattern} {n}"),
            Err(error) => assert!(
                !pattern.fits(n) && error.kind() == ErrorKind::Impossible,
                "{pattern} {n}: {error}"
            ),
        }
    }
}

#[test]
fn the_classics_are_those_that_their_known_moves_make() {
    for (name, moves) in [
        ("Checkerboard", "M2 E2 S2"),
        ("superflip", "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"),
    ] {
        let known = State::from_scramble(&Alg::parse(moves, size(3)).unwrap());
        assert!(
            is_alike(&name.parse::<Pattern>().unwrap().state(size(3)).unwrap(), &known),
            "{name}"
        );
    }
}

#[test]
fn the_moves_make_the_pattern() {
    for (pattern, n) in Pattern::all()
        .flat_map(|pattern| [0, 3].map(|more| (pattern, size(pattern.smallest().get() + more))))
    {
        if pattern.fits(n) {
            let made =
                State::from_scramble(solver().metric(Metric::Stm).make(pattern, n).unwrap().alg());
            assert!(is_alike(&made, &pattern.state(n).unwrap()), "{pattern} {n}");
        }
    }
}

#[test]
fn a_simple_pattern_stays_short_on_a_big_cube() {
    for (name, n, most) in [
        ("six-spot", 40, 8),
        ("cube in a cube", 41, 20),
        ("stripes", 20, 10),
        ("checkerboard", 9, 12),
    ] {
        let solution = solver().metric(Metric::Stm).make(name.parse().unwrap(), size(n)).unwrap();
        assert!(solution.length() <= most, "{name}: {solution}");
    }
}
