use std::time::Duration;

use cubewright_learn::{Backend, Network};

use super::beam::Pass;
use super::depth::depth;
use super::practice::untrained;
use super::walks::Walker;
use super::*;
use crate::cube::{Metric, Size};
use crate::error::ErrorKind;
use crate::platform::Deadline;
use crate::puzzles::Definition;
use crate::resources::Resources;
use crate::search::beam::Pace;
use crate::solve::Solver;
use crate::work::Work;

fn cube(n: usize, metric: Metric) -> Game {
    Solver::new().game(Size::new(n).unwrap(), metric).unwrap().0
}

/// What a beam makes of 20 random states, each checked by replay.
fn solved(game: &Game, model: &Model) -> Vec<Vec<usize>> {
    let network = Network::new(&Backend::cpu(), &model.weights).unwrap();
    let pass = Pass { pace: Pace::fixed(512), end: Deadline::NEVER, levels: 0.0, longest: 40 };
    let (mut walker, work) = (Walker::new(game, 1, 7), Work::default());
    let solve = |_| {
        let mut state = walker.wander(101);
        let steps = pass.run(game, &network, std::slice::from_ref(&state), &work).unwrap().0?;
        for &step in &steps {
            assert!(game.step(&state.clone(), step, &mut state));
        }
        assert_eq!(state, game.goal);
        Some(steps)
    };
    (0..20).filter_map(solve).collect()
}

#[test]
fn a_small_puzzle_is_learned_in_seconds() {
    let (game, resources) = (cube(2, Metric::Qtm), Resources::default());
    let mut model = untrained(&game, Some(48), 0.0, 1).unwrap();
    assert!(solved(&game, &model).len() <= 2);
    // It is allowed so many samples, and not so much time, so that a slow machine learns as much.
    while solved(&game, &model).len() < 18 {
        assert!(
            model.curve.last().is_none_or(|last| last.samples < 2_000_000),
            "{:?}",
            model.curve
        );
        let lesson = Lesson {
            game: &game,
            time: Duration::from_secs(2),
            seed: 1,
            model: Some(model),
            width: None,
        };
        model = practise(lesson, &resources, &|_, _| Ok(())).unwrap();
    }
    assert!(model.curve.is_sorted_by_key(|own| own.samples));
}

#[test]
fn a_beam_that_holds_every_state_is_shortest_on_any_threads() {
    // 40,320 states, and no more than 28 steps between any two.
    let steps =
        [vec![1, 2, 3, 4, 5, 6, 7, 0], vec![7, 0, 1, 2, 3, 4, 5, 6], vec![1, 0, 2, 3, 4, 5, 6, 7]];
    let goal = Vec::from_iter(0..8);
    let game = Game::new("it".into(), Metric::Qtm, &goal, &steps, &[]).unwrap();
    let learned = Learned::new(untrained(&game, Some(1), 0.0, 1).unwrap(), Some(40_320));
    let lengths = [1, 3].map(|threads| {
        let resources =
            Resources { work: Work { threads, ..Work::default() }, ..Resources::default() };
        let farthest = [vec![1, 0, 7, 6, 5, 4, 3, 2]].into_iter();
        learned.solve(&game, farthest, (None, None), &resources).unwrap().steps.len()
    });
    assert_eq!(lengths, [28, 28]);
}

#[test]
fn walks_are_labelled_with_their_steps_and_obey_bans() {
    let square1 = Definition::named("square1").unwrap().game(None).unwrap().0;
    for game in [cube(3, Metric::Htm), cube(4, Metric::Ssqtm), square1] {
        let samples = Walker::new(&game, 5, 3).samples(300);
        let rows = Vec::from_iter(samples.states.chunks(game.goal.len()).zip(&samples.steps));
        let mut after = game.goal.clone();
        for [(state, [steps, back, next]), (later, [more, ..])] in rows.array_windows() {
            assert!(
                game.step(state, *back as usize, &mut after)
                    && (*steps > 1.0 || after == game.goal)
            );
            assert!(game.step(state, *next as usize, &mut after));
            assert!(if *steps == 5.0 {
                *more == 1.0
            } else {
                *more == steps + 1.0 && after == *later
            });
        }
    }
}

#[test]
fn a_walk_is_about_as_long_as_a_solution() {
    for (n, metric, usual) in
        [(2, Metric::Qtm, 11), (3, Metric::Htm, 18), (3, Metric::Qtm, 21), (4, Metric::Ssqtm, 42)]
    {
        let depth = depth(&cube(n, metric));
        assert!((usual..2 * usual).contains(&depth), "{n} {metric}: {depth}");
    }
}

#[test]
fn a_model_reads_back_and_any_damage_is_refused() {
    let game = cube(2, Metric::Qtm);
    let model =
        Model { curve: vec![Checkpoint::default()], ..untrained(&game, Some(2), 0.0, 1).unwrap() };
    let file = model.to_file();
    assert_eq!(Model::from_file(&file), Ok(model.clone()));
    for at in 0..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 1;
        for damaged in [&flipped, &file[..at]] {
            assert_eq!(
                Model::from_file(damaged).map_err(|error| error.kind()),
                Err(ErrorKind::Usage)
            );
        }
    }
    assert_eq!(model.check(&game), Ok(()));
    let error = model.check(&cube(3, Metric::Htm)).unwrap_err();
    assert_eq!(error.to_string(), "the model is for the 2x2x2 in qtm, not for the 3x3x3 in htm");
}
