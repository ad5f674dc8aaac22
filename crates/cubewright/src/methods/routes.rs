//! A stage that is done with algorithms: which of them to use on each arrangement of its pieces.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::goal::Goal;
use super::letter::Word;
use super::recipe::Task;
use super::stickers::{COUNT, Stickers, each};
use crate::error::{Result, refuse};
use crate::work::Work;

/// What an algorithm costs besides its moves, so that a route uses as few as it can.
const ALGORITHM: u32 = 200;
/// What one costs more in another slot, where it only serves to free a piece.
const DETOUR: u32 = 2000;
/// No longer algorithm of a case is used for that, unless the sheet has no other.
const LONGEST_DETOUR: usize = 3;
const MOST_STATES: usize = 100_000;
/// The most routes of one cost that are kept for an arrangement.
const MOST_ROUTES: usize = 8;

pub(super) struct Routes {
    /// The letters that keep what is solved, each with its cost.
    usable: Vec<(u16, u32)>,
    /// For each sticker of the goal, its part of an arrangement's key at each place. Stickers of
    /// which the same is asked have the same parts, and so are not told apart.
    parts: Vec<(usize, [u64; COUNT])>,
    known: FxHashMap<u64, Known>,
}

struct Known {
    cost: u32,
    /// The cheapest routes, and those of one move more.
    words: [OnceLock<Vec<Word>>; 2],
}

impl Routes {
    /// `goal` is all that must hold after the stage, and `focus` has the stickers that it solves.
    pub fn new(task: &Task, goal: &Goal, focus: u64, work: &Work) -> Result<Self> {
        let kept = each(goal.named & !task.goal.named).map(|sticker| goal.allowed[sticker]);
        let lengths = task.algorithms.iter().map(|algorithm| algorithm.moves.moves().len());
        let detour = lengths.min().unwrap_or(0).max(LONGEST_DETOUR);
        let usable = (0..).zip(&task.letters).filter_map(|(number, letter)| {
            let (effect, length) = (&letter.effects[0], letter.moves[0].len());
            let extra = match letter.algorithm {
                None => 0,
                Some(_) if !effect.keeps(focus) || task.slots.is_none() => ALGORITHM,
                Some(_) if task.has_cases && length > detour => return None,
                Some(_) => DETOUR,
            };
            let keeps = kept.clone().all(|mask| effect.places(mask) == mask);
            keeps.then_some((number, extra + length as u32))
        });
        let parts = |sticker: usize| {
            let part = |place: usize| xxh3_64_with_seed(&[place as u8], goal.allowed[sticker]);
            (sticker, std::array::from_fn(part))
        };
        let mut routes = Self {
            usable: usable.collect(),
            parts: each(task.goal.named).map(parts).collect(),
            known: FxHashMap::default(),
        };
        routes.fill(task, work)?;
        Ok(routes)
    }

    /// The key of a cube after some moves.
    fn key(&self, cube: &Stickers, effect: &Stickers) -> u64 {
        let part =
            |(sticker, parts): &(usize, [u64; COUNT])| parts[effect.place(cube.place(*sticker))];
        self.parts.iter().map(part).fold(0, u64::wrapping_add)
    }

    /// Dijkstra's search, backwards from the goal.
    fn fill(&mut self, task: &Task, work: &Work) -> Result<()> {
        let undo =
            |&(k, cost): &(u16, u32)| (task.letters[usize::from(k)].effects[0].inverse(), cost);
        let steps: Vec<(Stickers, u32)> = self.usable.iter().map(undo).collect();
        let (mut cubes, mut queue) = (task.modulo.clone(), BinaryHeap::new());
        for (number, cube) in cubes.iter().enumerate() {
            let key = self.key(cube, &Stickers::SOLVED);
            self.known.insert(key, Known { cost: 0, words: Default::default() });
            queue.push(Reverse((0, number, key)));
        }
        while let Some(Reverse((cost, number, key))) = queue.pop() {
            if self.known[&key].cost < cost {
                continue;
            }
            work.check()?;
            if self.known.len() > MOST_STATES {
                let name = &task.name;
                refuse!(Limit, "stage {name:?} has more than {MOST_STATES} cases: split it");
            }
            let cube = cubes[number];
            for (effect, more) in &steps {
                let (key, cost) = (self.key(&cube, effect), cost + more);
                if self.known.get(&key).is_none_or(|known| cost < known.cost) {
                    self.known.insert(key, Known { cost, words: Default::default() });
                    queue.push(Reverse((cost, cubes.len(), key)));
                    cubes.push(cube.then(effect));
                }
            }
        }
        Ok(())
    }

    /// The cheapest routes from a cube, and with `slack`, those of one move more.
    pub fn from(&self, task: &Task, cube: &Stickers, slack: bool) -> impl Iterator<Item = &Word> {
        let known = self.known.get(&self.key(cube, &Stickers::SOLVED));
        let words = |extra: usize| {
            let known = known.filter(|_| extra == 0 || slack)?;
            Some(known.words[extra].get_or_init(|| {
                let mut words = Vec::new();
                self.list(task, cube, Word::default(), known.cost + extra as u32, &mut words);
                words
            }))
        };
        [words(0), words(1)].into_iter().flatten().flatten()
    }

    /// Lists the ways to go on from `word` that cost exactly `left`.
    fn list(&self, task: &Task, cube: &Stickers, word: Word, left: u32, words: &mut Vec<Word>) {
        let letter = |number: u16| &task.letters[usize::from(number)];
        let is_set_up = word.last().is_some_and(|&last| letter(last).algorithm.is_none());
        for &(number, cost) in &self.usable {
            if words.len() == MOST_ROUTES || word.len() == Word::LONGEST {
                return;
            }
            if cost > left || (is_set_up && letter(number).algorithm.is_none()) {
                continue;
            }
            let (effect, left) = (&letter(number).effects[0], left - cost);
            match self.known.get(&self.key(cube, effect)).map(|known| known.cost) {
                Some(0) => words.extend((left == 0).then(|| word.with(number))),
                Some(rest) if rest <= left => {
                    self.list(task, &cube.then(effect), word.with(number), left, words);
                }
                _ => {}
            }
        }
    }
}
