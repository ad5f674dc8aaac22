use cubewright::finder::Template;
use cubewright::text::{Link, Listing};
use cubewright::{Alg, Face, Metric, Move, Notation, Reader, Supercube};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::size;

fn algs() -> impl Strategy<Value = Alg> {
    let turns = prop::collection::vec((0..6usize, any::<usize>(), any::<usize>(), 1..4), 0..30);
    (1..=12usize, turns).prop_map(|(n, turns)| {
        let turn = |(face, a, b, quarters): (usize, usize, usize, i32)| {
            Move::new(size(n), Face::ALL[face], (a % n).min(b % n)..=(a % n).max(b % n), quarters)
        };
        Alg::new(size(n), turns.into_iter().filter_map(turn)).unwrap()
    })
}

fn played(alg: &Alg) -> Supercube {
    let mut cube = Supercube::solved(alg.size());
    cube.apply(alg).unwrap();
    cube
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn what_is_printed_reads_back_in_every_notation(alg in algs()) {
        prop_assert_eq!(&Alg::parse(&alg.to_string(), alg.size())?, &alg);
        prop_assert_eq!(&Reader::new().algs(&Link::new(&alg).to_string())?.into_alg()?, &alg);
        for name in ["sign", "sse", "slice", "prefix", "niss", "wca", "kaggle", "colour"] {
            let notation: Notation = name.parse()?;
            let read = Alg::parse_as(&alg.written(notation).to_string(), alg.size(), notation)?;
            // Three notations cannot spell every move as one, and colours drop rotations too.
            match name {
                "wca" | "kaggle" => prop_assert_eq!(played(&read), played(&alg)),
                "colour" => prop_assert!(played(&alg.inverse().then(&read)?).is_solved()),
                _ => prop_assert_eq!(&read, &alg),
            }
        }
    }

    #[test]
    fn a_printed_state_reads_back(alg in algs()) {
        let state = cubewright::State::from_scramble(&alg);
        prop_assert_eq!(state.to_string().parse(), Ok(state));
    }

    #[test]
    fn simplifying_keeps_the_effect(alg in algs()) {
        prop_assert_eq!(played(&alg.simplified(Metric::Htm)), played(&alg));
    }

    #[test]
    fn any_text_gets_a_result_or_an_error_within_it(text in "[RUwrxX0-3'’²é&#;:,./|^*@?\"()\\[\\]{}\n -]{0,24}") {
        let (reader, mut listing) = (Reader::new(), Listing::new());
        text.lines().for_each(|line| listing.push(Ok(line.into())));
        listing.finish();
        for error in [reader.cube(&text).err(), reader.state(&text).err(), text.parse::<Template>().err()] {
            prop_assert!(error.and_then(|error| error.span()).is_none_or(|span| text.get(span).is_some()));
        }
    }
}
