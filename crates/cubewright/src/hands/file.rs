//! Reads the costs of turning from their file.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;

use super::{Grips, HOME, Hands, LAYERS, Trick, WRISTS, layer, least, number};
use crate::cube::{Alg, Axis, Move, Size, Symmetry};
use crate::error::{Error, Result, refuse};
use crate::notation::choose;
use crate::zones::{Several, from_toml};

const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 16;
const MOST_TRICKS: usize = 200;
/// The most characters in a finger's name, which a fingering repeats at each use.
const LONGEST_NAME: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    #[serde(rename = "version")]
    _version: Option<u32>,
    /// With it, each trick has a mirror image for the left hand, which costs this much more.
    left: Option<f32>,
    regrip: f32,
    idle_regrip: f32,
    start: f32,
    same_finger: f32,
    unsteady: f32,
    other: f32,
    tricks: Vec<TrickSettings>,
    pairs: BTreeMap<String, f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrickSettings {
    r#move: String,
    by: String,
    #[serde(default)]
    turns: i8,
    costs: Several<f32>,
}

/// Just so many moves, and their mirror images.
fn moves<const COUNT: usize>(text: &str) -> Result<[[Move; COUNT]; 2]> {
    let given = Vec::from_iter(Alg::parse_short(text, Size::THREE)?.moves());
    let Ok(own) = <[Move; COUNT]>::try_from(given) else {
        refuse!(Usage, "{text:?} must be {COUNT} of the 3x3x3's moves");
    };
    Ok([own.map(|turn| Symmetry::mirror(Axis::X).map_move(Size::THREE, turn)), own])
}

impl Hands {
    pub fn from_toml(text: &str) -> Result<Self> {
        let file: Settings = from_toml(text, "hands", VERSION, MOST_BYTES)?;
        let Settings { left, regrip, idle_regrip, start, same_finger, unsteady, other, .. } = file;
        let extras =
            [left.unwrap_or(0.0), regrip, idle_regrip, start, same_finger, unsteady, other];
        let mut costs = extras.into_iter().chain(file.pairs.values().map(|own| own.abs()));
        if !costs.all(|own| (0.0..=1e3).contains(&own)) {
            refuse!(Usage, "each cost is from 0 to 1000, and only a pair's may be below 0");
        } else if !(1..=MOST_TRICKS).contains(&file.tricks.len()) {
            refuse!(Usage, "give 1 to {MOST_TRICKS} tricks");
        } else if file.tricks.iter().any(|own| own.by.chars().count() > LONGEST_NAME) {
            refuse!(Limit, "a finger's name is over the limit of {LONGEST_NAME} characters");
        }
        let bent = |wrist: usize| wrist.abs_diff(HOME) as f32;
        let mut tricks = vec![Vec::new(); 3 * LAYERS];
        for own in &file.tricks {
            let (name, turns) = (&own.r#move, isize::from(own.turns));
            let cost = |wrist: usize| match wrist.wrapping_add_signed(turns) {
                ..WRISTS => own.costs.all()[wrist % own.costs.all().len()],
                _ => f32::INFINITY,
            };
            let is_cost = |cost: &f32| (0.0..=1e3).contains(cost) || *cost == f32::INFINITY;
            if ![1, WRISTS].contains(&own.costs.all().len())
                || !own.costs.all().iter().all(is_cost)
                || (0..WRISTS).all(|wrist| cost(wrist).is_infinite())
                || (own.by == "both" && cost(HOME).is_infinite())
            {
                refuse!(
                    Usage,
                    "the trick {name:?} needs one cost or four, from 0 to 1000 or inf, and a grip that allows it"
                );
            }
            let finger = file.tricks.iter().take_while(|other| other.by != own.by).count();
            for (hand, [turn]) in
                moves(name)?.into_iter().enumerate().skip(usize::from(left.is_none()))
            {
                let extra = if hand == 0 && own.by != "both" { left.unwrap_or(0.0) } else { 0.0 };
                let costs: Grips = from_fn(|l| {
                    from_fn(|r| match (&*own.by, [l, r]) {
                        ("both", _) => cost(HOME),
                        (_, grip) => cost(grip[hand]) + extra + unsteady * bent(grip[1 - hand]),
                    })
                });
                let limb =
                    if ["wrist", "both"].contains(&&*own.by) { 0 } else { 1 + 2 * finger + hand };
                let (hand, finger) = ((own.by != "both").then_some(hand), own.by.clone());
                tricks[number(Size::THREE, turn)].push(Trick { hand, finger, limb, turns, costs });
            }
        }
        let with_least = |mut tricks: Vec<Trick>| {
            let costs = [[other; WRISTS]; WRISTS];
            let any = Trick { hand: None, finger: "both".into(), limb: 0, turns: 0, costs };
            tricks.extend(tricks.is_empty().then_some(any));
            let least = tricks.iter().map(|trick| least(&trick.costs)).fold(f32::MAX, f32::min);
            (tricks, least)
        };
        let mut pairs = [[0.0; LAYERS]; LAYERS];
        for (text, &cost) in &file.pairs {
            for pair in moves::<2>(text)?.into_iter().skip(usize::from(left.is_none())) {
                let [a, b] = pair.map(|turn| layer(Size::THREE, turn));
                (pairs[a][b], pairs[b][a]) = (cost, cost);
            }
        }
        let tricks = tricks.into_iter().map(with_least).collect();
        let start = from_fn(|l| from_fn(|r| start * (bent(l) + bent(r))));
        Ok(Self { tricks, pairs, regrip, idle_regrip, same_finger, start })
    }
}

impl FromStr for Hands {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let (two, one) = (include_str!("two.toml"), include_str!("one.toml"));
        Self::from_toml(choose(
            "hands",
            name,
            &[("two", two), ("one", one), ("2", two), ("1", one)],
        )?)
    }
}
