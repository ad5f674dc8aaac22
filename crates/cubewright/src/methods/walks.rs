//! A stage that is done by intuition: the shortest ways to its goal in some moves.
//!
//! It is searched for once or more in every solve, so unlike the general search it sets nothing up:
//! its guides are small tables that the stickers index directly.

use super::goal::Goal;
use super::letter::Word;
use super::recipe::Task;
use super::stickers::{COUNT, LAYOUT, Stickers, mask_of};
use crate::zones::Turns;

/// A search gives up after this many positions, which take a few seconds.
const MOST_NODES: u32 = 1 << 25;
/// How many pieces one guide follows.
const GROUP: usize = 4;

/// The exact distances of a few pieces, or of the orientations of all edges or all corners.
struct Guide {
    /// For each sticker that it follows, that sticker's part of the index at each place.
    parts: Vec<(usize, [u32; COUNT])>,
    distances: Vec<u8>,
}

impl Guide {
    fn of_pieces(stickers: &[usize], goals: &[Goal], task: &Task) -> Self {
        let mut digits = [0; COUNT];
        let centres: Vec<usize> = (4..COUNT).step_by(9).collect();
        for orbit in [LAYOUT.edges.as_flattened(), LAYOUT.corners.as_flattened(), &centres] {
            (0..).zip(orbit).for_each(|(digit, &place)| digits[place] = digit);
        }
        let part = |(k, &sticker)| (sticker, digits.map(|digit| digit * 24u32.pow(k)));
        let mut ends = Vec::new();
        for goal in goals {
            let mut placings = vec![[0; 12]];
            for (k, &sticker) in stickers.iter().enumerate() {
                let places = super::stickers::each(goal.allowed[sticker]);
                let with = |mut placing: [u8; 12], place| {
                    placing[k] = place as u8;
                    placing
                };
                let longer = |placing| places.clone().map(move |place| with(placing, place));
                placings = placings.into_iter().flat_map(longer).collect();
            }
            ends.extend(placings);
        }
        let count = 24usize.pow(stickers.len() as u32);
        Self::new((0..).zip(stickers).map(part).collect(), count, ends, task)
    }

    /// The guide to the orientations of these pieces, if the goals ask for all of them.
    fn of_orientations<const K: usize>(
        pieces: &[[usize; K]],
        goals: &[Goal],
        task: &Task,
    ) -> Option<Self> {
        let upright = mask_of(pieces.iter().map(|piece| piece[0]));
        let asks = |goal: &Goal| pieces.iter().all(|piece| goal.allowed[piece[0]] & !upright == 0);
        let (mut part, mut end) = ([0; COUNT], [0; 12]);
        for (slot, piece) in pieces.iter().enumerate() {
            (0..).zip(piece).for_each(|(turn, &k)| part[k] = turn * K.pow(slot as u32) as u32);
            end[slot] = piece[0] as u8;
        }
        let (parts, count) = (pieces.iter().map(|p| (p[0], part)), K.pow(pieces.len() as u32));
        goals.iter().all(asks).then(|| Self::new(parts.collect(), count, vec![end], task))
    }

    /// A breadth-first search from `ends`, which give the place of each sticker that is followed.
    fn new(
        parts: Vec<(usize, [u32; COUNT])>,
        count: usize,
        mut ends: Vec<[u8; 12]>,
        task: &Task,
    ) -> Self {
        let index = |places: &[u8; 12], effect: &Stickers| {
            let each = parts.iter().zip(places);
            each.map(|(part, &place)| part.1[effect.place(place.into())]).sum::<u32>() as usize
        };
        let (mut distances, mut distance) = (vec![u8::MAX; count], 0u8);
        ends.iter().for_each(|end| distances[index(end, &Stickers::SOLVED)] = 0);
        while !ends.is_empty() {
            distance = (distance + 1).min(u8::MAX - 1);
            for places in std::mem::take(&mut ends) {
                for effect in task.letters.iter().map(|letter| &letter.effects[0]) {
                    let known = &mut distances[index(&places, effect)];
                    if *known == u8::MAX {
                        *known = distance;
                        ends.push(places.map(|place| effect.place(place.into()) as u8));
                    }
                }
            }
        }
        Self { parts, distances }
    }

    /// The distance of a cube after some moves.
    #[inline]
    fn distance(&self, cube: &Stickers, effect: &Stickers) -> usize {
        let parts = self.parts.iter().map(|(k, parts)| parts[effect.place(cube.place(*k))]);
        self.distances[parts.sum::<u32>() as usize].into()
    }
}

pub(super) struct Walks {
    guides: Vec<Guide>,
}

impl Walks {
    /// The stage ends at any of `goals`, and `focus` has the stickers that it solves.
    pub fn new(task: &Task, goals: &[Goal], focus: u64) -> Self {
        let is_worth_following = |&sticker: &usize| {
            goals[0].named >> sticker & 1 == 1
                && goals[0].allowed[sticker].count_ones() <= 4
                && !task.letters.iter().all(|letter| letter.effects[0].keeps(1 << sticker))
        };
        let pieces = LAYOUT.pieces().map(|piece| piece[0]).chain((4..COUNT).step_by(9));
        let (own, kept): (Vec<usize>, Vec<usize>) =
            pieces.filter(is_worth_following).partition(|sticker| focus >> sticker & 1 == 1);
        // Few new pieces are followed together with each of those that they must not disturb.
        let groups: Vec<Vec<usize>> = if own.len() < GROUP && !kept.is_empty() {
            kept.chunks(GROUP - own.len()).map(|others| [&own, others].concat()).collect()
        } else {
            let all = [own, kept].concat();
            let group = |k: usize| all[k.min(all.len().saturating_sub(GROUP))..].iter().take(GROUP);
            (0..all.len()).step_by(GROUP).map(|k| group(k).copied().collect()).collect()
        };
        let mut guides: Vec<Guide> =
            groups.iter().map(|group| Guide::of_pieces(group, goals, task)).collect();
        guides.extend(Guide::of_orientations(&LAYOUT.edges, goals, task));
        guides.extend(Guide::of_orientations(&LAYOUT.corners, goals, task));
        guides.retain(|guide| guide.distances.iter().any(|d| (1..u8::MAX).contains(d)));
        Self { guides }
    }

    /// Up to `wanted` ways from a cube: the shortest, then those of up to `slack` moves more.
    pub fn from(
        &self,
        (task, turns): (&Task, &Turns),
        goals: &[Goal],
        cube: &Stickers,
        (wanted, slack): (usize, usize),
        is_stopped: &dyn Fn() -> bool,
    ) -> Vec<Word> {
        let (guides, words) = (&self.guides[..], Vec::new());
        let mut walk = Walk { guides, task, turns, goals, words, wanted, nodes: 0, is_stopped };
        let bound = guides.iter().map(|guide| guide.distance(cube, &Stickers::SOLVED)).max();
        let (mut length, mut longest) = (bound.unwrap_or(0).max(1), Word::LONGEST);
        while length <= longest && walk.descend(cube, Word::default(), length) {
            if !walk.words.is_empty() {
                longest = longest.min(length + slack);
            }
            length += 1;
        }
        walk.words
    }
}

/// One depth-first search.
struct Walk<'a> {
    guides: &'a [Guide],
    task: &'a Task,
    turns: &'a Turns,
    goals: &'a [Goal],
    words: Vec<Word>,
    wanted: usize,
    nodes: u32,
    is_stopped: &'a dyn Fn() -> bool,
}

impl Walk<'_> {
    /// Keeps each way that reaches a goal after just `left` more moves. Says whether to go on.
    fn descend(&mut self, cube: &Stickers, word: Word, left: usize) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1 << 12) && (self.nodes >= MOST_NODES || (self.is_stopped)()) {
            return false;
        }
        for &turn in self.turns.after(word.last().copied().unwrap_or(self.turns.none())) {
            let effect = &self.task.letters[usize::from(turn)].effects[0];
            if self.guides.iter().any(|guide| guide.distance(cube, effect) >= left) {
                continue;
            }
            let next = cube.then(effect);
            let goes_on = match (self.goals.iter().any(|goal| goal.is_met(&next)), left) {
                (true, 1) => {
                    self.words.push(word.with(turn));
                    self.words.len() < self.wanted
                }
                (false, 2..) => self.descend(&next, word.with(turn), left - 1),
                _ => true,
            };
            if !goes_on {
                return false;
            }
        }
        true
    }
}
