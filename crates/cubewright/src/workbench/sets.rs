//! A set of cases: the cubes that have some pieces solved, as far as a goal tells them apart.
//!
//! Cubes are one case if they differ only in what the goal ignores, or by turns of U before and after.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::case_names;
use crate::cube::{ANY, Alg, Axis, Face, Move, MoveSet, Random, Size, State, Symmetry, Zone};
use crate::error::{Error, Result, refuse};
use crate::methods::{
    COUNT, HOLDINGS, LONGEST, PIECES, StageGoal, Stickers, each, plain_name, shrunk,
};
use crate::notation::choose;
use crate::search::flood;
use crate::sorting::sorted_set;
use crate::zones::from_toml;

const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 20;
/// The most characters in a set's name, which its unnamed cases repeat.
const LONGEST_NAME: usize = 64;
/// The most cubes that a set's goal may tell apart, counting those that break the laws. The whole last
/// layer has three quarters as many.
const MOST_CUBES: usize = 1_000_000;
pub(crate) const MOST_SEARCHES: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: String,
    size: Option<usize>,
    before: String,
    goal: String,
    moves: Option<Vec<String>>,
    /// For the name of a case, moves that solve it.
    #[serde(default)]
    cases: BTreeMap<String, String>,
}

pub(crate) struct Case {
    pub name: String,
    pub cube: Stickers,
}

/// Some moves to search in, and the rotation of the cube that comes before them.
pub(crate) type Turning = (Alg, MoveSet);

pub(crate) struct CaseSet {
    pub name: String,
    pub size: Size,
    pub cases: Vec<Case>,
    pub turnings: Vec<Turning>,
    /// What is solved before, which an algorithm keeps.
    pub(super) zone: Zone,
    before: StageGoal,
    goal: StageGoal,
    /// The stickers of which the goal asks more.
    focus: u64,
    /// The turns of U, or if they would undo what is solved, only the empty one.
    pub(super) turns: Vec<Stickers>,
    /// For the key of a cube: its case, unless it is solved, and how far U has turned since.
    known: FxHashMap<u64, (Option<usize>, u8)>,
}

/// A change that a cube's laws need not allow, and what it adds to its twist, its flip and its parity.
type Tampering = (Stickers, [u8; 3]);
const LAWS: [u8; 3] = [3, 2, 2];

fn tampered((cube, faults): &Tampering, (change, more): &Tampering) -> Tampering {
    (cube.then(change), [0, 1, 2].map(|k| (faults[k] + more[k]) % LAWS[k]))
}

/// Twists and swaps of single pieces that make every cube that meets a goal, legal or not.
fn tamperings(goal: &StageGoal) -> Vec<Tampering> {
    let moving = |from: &[usize], to: &[usize], twist: usize| {
        let mut change = Stickers::SOLVED;
        for (k, &sticker) in from.iter().enumerate() {
            let place = to[(k + twist) % to.len()];
            (change.0[place], change.0[sticker]) =
                (if from == to { change.0[place] } else { sticker as u8 }, place as u8);
        }
        Some(change).filter(|change| goal.is_met(change))
    };
    let mut all = Vec::new();
    for (k, piece) in PIECES.pieces().enumerate() {
        let twist = if piece.len() == 3 { [1, 0, 0] } else { [0, 1, 0] };
        let earlier = PIECES.pieces().take(k).filter(|other| other.len() == piece.len());
        let mut swaps =
            earlier.flat_map(|other| (0..piece.len()).filter_map(move |k| moving(piece, other, k)));
        all.extend(moving(piece, piece, 1).map(|change| (change, twist)));
        all.extend(swaps.next().map(|change| (change, [0, 0, 1])));
    }
    all
}

pub(super) fn u_turn(quarters: u8) -> Option<Move> {
    Some(quarters % 4).filter(|&own| own > 0).map(|quarters| Move::layer(Axis::Y, 0, quarters))
}

/// Reads `R U D`, or `x: R U D` for those moves after a rotation.
pub(crate) fn turning(text: &str) -> Result<Turning> {
    let (rotation, moves) = text.split_once(':').unwrap_or(("", text));
    let rotation = Alg::parse_short(rotation, Size::THREE)?;
    if rotation.as_rotation().is_none() {
        refuse!(Usage, "only rotations, such as x, may come before the colon in {text:?}");
    }
    Ok((rotation, MoveSet::parse(moves, Size::THREE)?))
}

impl CaseSet {
    /// A built-in set, which is made once.
    pub fn named(name: &str) -> Result<Arc<Self>> {
        type Entry = (String, SetFile, OnceLock<Arc<CaseSet>>);
        static SETS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
            let files: BTreeMap<String, SetFile> =
                toml::from_str(include_str!("sets.toml")).expect("the sets are valid");
            files.into_iter().map(|(name, file)| (name, file, OnceLock::new())).collect()
        });
        let (name, file, set) =
            choose("set", name, &Vec::from_iter(SETS.iter().map(|own| (&*own.0, own))))?;
        let make = || Self::new(file, case_names::of(name)).expect("the sets are valid");
        Ok(set.get_or_init(|| Arc::new(make())).clone())
    }

    pub fn from_toml(text: &str) -> Result<Arc<Self>> {
        let file: SetFile = from_toml(text, "set", VERSION, MOST_BYTES)?;
        if file.name.chars().count() > LONGEST_NAME {
            refuse!(Limit, "the set's name is over the limit of {LONGEST_NAME} characters");
        }
        let mut set = Self::new(&file, Vec::new())?;
        let mut named = FxHashMap::default();
        for (name, moves) in &file.cases {
            let within = |error: Error| error.within(format_args!("in the case {name:?}, "));
            let moves = Alg::parse_short(moves, Size::THREE).map_err(within)?;
            if moves.moves().len() > LONGEST {
                refuse!(Limit, "the case {name:?} has more than {LONGEST} moves");
            }
            let (case, _) = set.solved_by(&moves).map_err(within)?;
            if let Some(other) = named.insert(case, name) {
                refuse!(Usage, "{name:?} and {other:?} are the same case");
            }
            set.cases[case].name = name.replace(char::is_control, " ");
        }
        Ok(Arc::new(set))
    }

    /// A set of the named cases, or with none, of all that there are.
    fn new(file: &SetFile, named: Vec<Case>) -> Result<Self> {
        let size = Size::new(file.size.unwrap_or(3))?;
        let read = |key, text| {
            StageGoal::parse(text).map_err(|error| error.within(format!("in \"{key}\", ")))
        };
        let (before, goal) = (read("before", &file.before)?, read("goal", &file.goal)?);
        let (mut zone, centres) =
            (Zone::parse(&file.before, Size::THREE)?, Zone::parse("centres", Size::THREE)?);
        let (before, goal) = match size {
            Size::TWO => (before.of_corners(), goal.and(&before).of_corners()),
            Size::THREE => {
                zone.orbits.extend(centres.orbits);
                let before = before.and(&StageGoal::parse("centres")?);
                (before.clone(), goal.and(&before))
            }
            _ => refuse!(Usage, "a set is for size 2 or 3, not {size}"),
        };
        let usual = ["R U".into(), "R U F".into(), "R U D".into()];
        let turnings = file.moves.as_deref().unwrap_or(&usual[..size.get()]);
        if !(1..=MOST_SEARCHES).contains(&turnings.len()) {
            refuse!(Limit, "give 1 to {MOST_SEARCHES} sets of moves");
        }
        let turns = (0..4).map(|quarters| Stickers::of_moves(u_turn(quarters)));
        let count = if before.is_met(&Stickers::of_moves(u_turn(1))) { 4 } else { 1 };
        let mut set = Self {
            name: file.name.replace(char::is_control, " "),
            size,
            cases: Vec::new(),
            turnings: turnings.iter().map(|text| turning(text)).collect::<Result<_>>()?,
            zone,
            focus: goal.beyond(&before),
            before,
            goal,
            turns: turns.take(count).collect(),
            known: FxHashMap::default(),
        };
        set.add(None, &Stickers::SOLVED);
        let unnamed = if named.is_empty() { set.all_cubes()? } else { Vec::new() };
        for Case { name, cube } in named
            .into_iter()
            .chain(unnamed.into_iter().map(|cube| Case { name: String::new(), cube }))
        {
            if !set.known.contains_key(&set.key(&cube)) {
                set.add(Some(set.cases.len()), &cube);
                let name = if name.is_empty() {
                    format!("{} {}", set.name, set.cases.len() + 1)
                } else {
                    name
                };
                set.cases.push(Case { name, cube });
            }
        }
        if set.cases.is_empty() {
            refuse!(Usage, "the set has no cases: its goal is met by what is solved before");
        }
        Ok(set)
    }

    /// Stickers of which the goal asks the same are not told apart.
    fn key(&self, cube: &Stickers) -> u64 {
        let part = |sticker: usize| {
            crate::search::Draws::mixed(
                self.goal.allowed[sticker] << 6 | cube.place(sticker) as u64,
            )
        };
        each(self.focus).map(part).fold(0, u64::wrapping_add)
    }

    fn add(&mut self, case: Option<usize>, cube: &Stickers) {
        for (turn, quarters) in self.turns.iter().zip(0..) {
            for renaming in &self.turns {
                let key = self.key(&renaming.then(cube).then(turn));
                self.known.entry(key).or_insert((case, quarters));
            }
        }
    }

    /// One legal cube for each key.
    fn all_cubes(&self) -> Result<Vec<Stickers>> {
        let (changes, start) = (tamperings(&self.before), (Stickers::SOLVED, [0; 3]));
        let (mut seen, mut legal) = (FxHashSet::default(), Vec::new());
        flood(vec![start], &vec![1; changes.len()], |cube, change, _| {
            let next =
                Some(tampered(cube, &changes[change])).filter(|_| seen.len() <= MOST_CUBES)?;
            let is_new = seen.insert((self.key(&next.0), next.1));
            legal.extend((is_new && next.1 == [0; 3]).then_some(next.0));
            is_new.then_some(next)
        });
        if seen.len() > MOST_CUBES {
            refuse!(
                Limit,
                "the set has too many cases: the limit is about those of the whole last layer"
            );
        }
        Ok(legal)
    }

    /// The case of a cube, and the quarters that U must turn from the case's own cube to show it.
    /// Only the pieces that the goal adds are looked at.
    pub(super) fn case_of(&self, cube: &Stickers) -> Option<(usize, u8)> {
        let &(case, quarters) = self.known.get(&self.key(cube))?;
        Some((case?, quarters))
    }

    /// Whether those pieces are solved, up to a turn of U.
    pub(super) fn is_solved(&self, cube: &Stickers) -> bool {
        self.known.get(&self.key(cube)).is_some_and(|known| known.0.is_none())
    }

    /// The case that moves solve, in any slot and however they leave the cube held, and its cube.
    pub fn solved_by(&self, moves: &Alg) -> Result<(usize, Stickers)> {
        let effect = Stickers::of_moves(moves.moves());
        let ends = HOLDINGS.iter().map(|holding| effect.then(&holding.effect).inverse());
        let mut cubes =
            ends.flat_map(|cube| (0..4).map(move |side| cube.rotated(Stickers::y(side))));
        let Some(cube) = cubes.find(|cube| self.before.is_met(cube)) else {
            refuse!(Impossible, "{moves} breaks what is solved before {}", self.name);
        };
        let Some((case, _)) = self.case_of(&cube) else {
            refuse!(Impossible, "{moves} solves no case of {}", self.name);
        };
        Ok((case, cube))
    }

    /// The case that has just this name, however it is spelled.
    pub fn called(&self, name: &str) -> Option<usize> {
        let names = [plain_name(name), plain_name(&format!("{} {name}", self.name))];
        let plain = |case: &Case| {
            [&case.name, &format!("{} {}", self.name, case.name)].map(|own| plain_name(own))
        };
        self.cases.iter().position(|case| plain(case).iter().any(|own| names.contains(own)))
    }

    /// The cases in a list with commas. Each is a name, or the start of several, such as `G` or `T BBFF`.
    pub fn chosen(&self, names: Option<&str>) -> Result<Vec<usize>> {
        let (all, mut chosen) = (0..self.cases.len(), Vec::new());
        let Some(names) = names else { return Ok(all.collect()) };
        for name in names.split(',').map(str::trim) {
            let (start, word) = (plain_name(name), format!("{} ", name.to_lowercase()));
            let those = |test: &dyn Fn(&str) -> bool| {
                Vec::from_iter(all.clone().filter(|&k| test(&self.cases[k].name)))
            };
            let ways = [
                those(&|own| own.to_lowercase().starts_with(&word)),
                Vec::from_iter(self.called(name)),
                those(&|own| !start.is_empty() && plain_name(own).starts_with(&start)),
            ];
            let Some(cases) = ways.into_iter().find(|cases| !cases.is_empty()) else {
                let [first, last] = [0, self.cases.len() - 1].map(|k| &self.cases[k].name);
                refuse!(
                    Usage,
                    "{} has no case {name:?}: they run from {first:?} to {last:?}",
                    self.name
                );
            };
            chosen.extend(cases);
        }
        Ok(sorted_set(chosen))
    }

    /// A uniformly random cube of a case.
    pub(super) fn random(&self, case: usize, random: &mut Random) -> Stickers {
        /// Enough to shuffle twelve pieces, one swap at a time.
        const STEPS: usize = 2000;
        let changes = tamperings(&self.goal);
        let mut walk = || {
            let steps = (0..STEPS).filter_map(|_| changes.get(random.below(changes.len() + 1)));
            steps.fold((Stickers::SOLVED, [0; 3]), |cube, change| tampered(&cube, change))
        };
        let ignored =
            std::iter::repeat_with(&mut walk).find(|own| own.1 == [0; 3]).expect("it has no end").0;
        let [after, before] = [(); 2].map(|()| &self.turns[random.below(self.turns.len())]);
        ignored.then(after).then(&self.cases[case].cube).then(before)
    }

    /// What each sticker of a cube of the set's size shows, given the home of one of the 3×3×3's.
    fn shown<T>(&self, cube: &Stickers, show: impl Fn(usize) -> T) -> impl Iterator<Item = T> {
        let (homes, size) = (cube.inverse(), self.size);
        (0..size.stickers()).map(move |place| show(homes.place(shrunk(size, place))))
    }

    pub(super) fn state(&self, cube: &Stickers) -> Result<State> {
        String::from_iter(self.shown(cube, |home| Face::ALL[home / 9].to_string())).parse()
    }

    /// The colours of a cube's diagram, in which those that do not matter are [`ANY`].
    pub fn colours(&self, cube: &Stickers) -> Vec<u8> {
        let matters = |home: usize| self.goal.allowed[home] & !(0o777 << (home / 9 * 9)) == 0;
        self.shown(cube, |home| if matters(home) { (home / 9) as u8 } else { ANY }).collect()
    }

    /// Whether its cases show in the top layer, and whether they only move its pieces about.
    pub fn is_last_layer(&self) -> (bool, bool) {
        let top = Stickers::of_moves(u_turn(1));
        let is_oriented = (0..COUNT / 6).all(|sticker| self.before.allowed[sticker] < 1 << 9);
        (each(self.focus).all(|sticker| top.place(sticker) != sticker), is_oriented)
    }
}

/// The effect of a rotation.
pub(super) fn rotation(rotation: Symmetry) -> &'static Stickers {
    let found = HOLDINGS.iter().find(|holding| holding.moves.as_rotation() == Some(rotation));
    &found.expect("every rotation is a holding").effect
}
