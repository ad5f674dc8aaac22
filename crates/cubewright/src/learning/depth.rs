//! How long the walks should be: a little longer than it takes them to reach any state.
//!
//! Shorter ones would leave the network ignorant of random states, and longer ones waste its samples
//! on them. Two things hold a walk back, and each gives a length.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Game;

/// How much longer than the counting bound a walk is.
const BEYOND: f64 = 1.25;
const DEPTHS: [usize; 2] = [4, 1000];

pub(super) fn depth(game: &Game) -> usize {
    let followers = game.steps.iter().map(|step| step.followers.len()).sum::<usize>();
    let branching = (followers as f64 / game.steps.len() as f64).max(1.5);
    let counted = (BEYOND * ln_states(game) / branching.ln()).round() as usize;
    counted.max(mixing(game)).clamp(DEPTHS[0], DEPTHS[1])
}

/// Numbers some keys as they come, so that equal ones share a number.
fn numbered<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    keys.map(number).collect()
}

/// The logarithm of the number of ways to place and to twist the pieces, whatever laws forbid some.
fn ln_states(game: &Game) -> f64 {
    // The places of a piece are those that no step parts: each moves all or none, to one piece.
    let mut pieces = vec![0; game.places.len()];
    loop {
        let mut keys = Vec::from_iter(pieces.iter().map(|&piece| vec![(usize::MAX, piece)]));
        for (number, step) in game.steps.iter().enumerate() {
            step.moved.iter().for_each(|&(place, source)| {
                keys[usize::from(place)].push((number, pieces[usize::from(source)]))
            });
        }
        let finer = numbered(keys.into_iter());
        if std::mem::replace(&mut pieces, finer) == pieces {
            break;
        }
    }
    let mut stickers = BTreeMap::<usize, Vec<(usize, u8)>>::new();
    for ((&piece, &(_, orbit)), &label) in pieces.iter().zip(&game.places).zip(&game.goal) {
        stickers.entry(piece).or_default().push((orbit, label));
    }
    // Each piece adds the choice of a place among those of its orbit so far, less its twins', and of a twist.
    let (mut placed, mut alike, mut sum) = (FxHashMap::default(), FxHashMap::default(), 0.0);
    for mut own in stickers.into_values() {
        own.sort_unstable();
        let mut twists = Vec::from_iter(own.iter().filter(|sticker| sticker.0 == own[0].0));
        twists.dedup();
        let places = *placed.entry(own[0].0).and_modify(|count| *count += 1.0).or_insert(1.0f64);
        let twists = twists.len() as f64;
        sum += (twists * places
            / *alike.entry(own).and_modify(|count| *count += 1.0).or_insert(1.0))
        .ln();
    }
    sum
}

/// The steps until no place tells much, by itself, about where a walk began: under 1 in χ² for all.
///
/// It follows the chance of each label at each place exactly, for a walk that takes any step each
/// time, and compares those with the chances after twice as many. Both counts are even, for parity.
fn mixing(game: &Game) -> usize {
    let (labels, share) = (game.labels, 1.0 / game.steps.len() as f64);
    let mut flows = FxHashMap::<(u16, u16), f64>::default();
    game.steps
        .iter()
        .flat_map(|step| &step.moved)
        .for_each(|&pair| *flows.entry(pair).or_default() += share);
    let stepped = |chances: Vec<f64>, _| {
        let mut after = chances.clone();
        for (&(place, source), flow) in &flows {
            let [place, source] = [place, source].map(|own| usize::from(own) * labels);
            (0..labels).for_each(|k| {
                after[place + k] += flow * (chances[source + k] - chances[place + k])
            });
        }
        after
    };
    let sure = |&own: &u8| (0..labels).map(move |label| f64::from(label == usize::from(own)));
    let mut chances = Vec::from_iter(game.goal.iter().flat_map(sure));
    let mut later = chances.clone();
    for depth in (2..DEPTHS[1]).step_by(2) {
        (chances, later) = ((0..2).fold(chances, stepped), (0..4).fold(later, stepped));
        let pairs = chances.iter().zip(&later).filter(|(_, later)| **later > 0.0);
        if pairs.map(|(now, later)| (now - later).powi(2) / later).sum::<f64>() < 1.0 {
            return depth;
        }
    }
    DEPTHS[1]
}
